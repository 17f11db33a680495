//! The terminal's input: edited lines for queries and for the program's own reads, and single keys.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use console::{Key, Style, Term};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Context, Editor};

use super::console::{Console, has_colour, paint};
use crate::session::Completer;
use crate::stream::StreamError;
use crate::syntax::bracket_pairs;

const HISTORY_SIZE: usize = 2000;

/// What came of asking for a line.
pub(super) enum Typed {
    Line(String),
    CtrlC,
    CtrlD,
}

/// A handle on the line editor. There is only one, since it holds what was typed ahead.
#[derive(Clone)]
pub(super) struct Keyboard {
    editor: Arc<Mutex<Editor<Assistant, FileHistory>>>,
    console: Console,
}

impl Keyboard {
    pub fn new(console: Console) -> io::Result<Keyboard> {
        let colour = match has_colour(&io::stdout()) {
            true => ColorMode::Enabled,
            false => ColorMode::Disabled,
        };
        let config = Config::builder().completion_type(CompletionType::List).color_mode(colour);
        let editor = (config.max_history_size(HISTORY_SIZE)).and_then(|config| Editor::with_config(config.build()));
        let mut editor = editor.map_err(io::Error::other)?;
        editor.set_helper(Some(Assistant::default()));
        let editor = Arc::new(Mutex::new(editor));
        Ok(Keyboard { editor, console })
    }

    fn editor(&self) -> MutexGuard<'_, Editor<Assistant, FileHistory>> {
        self.editor.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads the queries of earlier sessions. There may have been none.
    pub fn load_history(&self) {
        let _ = history_file().map(|file| self.editor().load_history(&file));
    }

    /// Saves a query at once, so that it outlives a kill. A read-only home is no reason to stop.
    pub fn remember(&self, query: &str) {
        let mut editor = self.editor();
        let _ = editor.add_history_entry(query);
        let _ = history_file().map(|file| editor.append_history(&file));
    }

    pub fn set_completer(&self, completer: Completer) {
        if let Some(assistant) = self.editor().helper_mut() {
            assistant.completer = Some(completer);
        }
    }

    /// Reads a line that continues `earlier`. The prompt replaces what is on the cursor's line.
    pub fn read_line(&self, prompt: &str, earlier: &str) -> io::Result<Typed> {
        let mut editor = self.editor();
        if let Some(assistant) = editor.helper_mut() {
            earlier.clone_into(&mut assistant.earlier);
        }
        let typed = editor.readline(prompt);
        self.console.line_has_ended();
        match typed {
            Ok(line) => Ok(Typed::Line(line)),
            Err(ReadlineError::Interrupted) => Ok(Typed::CtrlC),
            Err(ReadlineError::Eof) => Ok(Typed::CtrlD),
            // A byte that is not UTF-8 costs only its line.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                self.console.remark("That was not UTF-8 text.")?;
                Ok(Typed::CtrlC)
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }

    /// Standard input for the program.
    pub fn input(&self) -> impl Read + Send + 'static {
        Input { keyboard: self.clone(), unread: VecDeque::new() }
    }
}

/// `$HORNBOOK_HISTORY`, or else `~/.hornbook_history`.
fn history_file() -> Option<PathBuf> {
    let chosen = std::env::var_os("HORNBOOK_HISTORY").map(PathBuf::from);
    chosen.or_else(|| Some(std::env::home_dir()?.join(".hornbook_history")))
}

fn interrupted() -> io::Error {
    io::Error::other(StreamError::Interrupted)
}

/// Waits for one key, without showing it. Keys that are no character, such as arrows, are ignored.
pub(super) fn read_key() -> io::Result<char> {
    loop {
        return Ok(match Term::stdout().read_key_raw()? {
            Key::Char(key) => key,
            Key::Enter => '\r',
            Key::Tab => '\t',
            Key::Backspace => '\x7f',
            Key::Escape => '\x1b',
            Key::CtrlC => return Err(interrupted()),
            _ => continue,
        });
    }
}

struct Input {
    keyboard: Keyboard,
    unread: VecDeque<u8>,
}

impl Read for Input {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            let prompt = self.keyboard.console.line_as_prompt()?;
            match self.keyboard.read_line(&prompt, "")? {
                Typed::Line(line) => self.unread.extend(line.bytes().chain(*b"\n")),
                Typed::CtrlC => return Err(interrupted()),
                Typed::CtrlD => {}
            }
        }
        self.unread.read(bytes)
    }
}

/// Completes names and matches brackets.
#[derive(Default)]
struct Assistant {
    completer: Option<Completer>,
    /// The lines of the query before the one that is being edited.
    earlier: String,
    /// The offset in the line of the bracket to light up.
    partner: std::cell::Cell<Option<usize>>,
}

impl Assistant {
    /// The partner of the bracket before the cursor, or else under it.
    fn find_partner(&self, line: &str, cursor: usize) -> Option<usize> {
        let pairs = bracket_pairs(&format!("{}{line}", self.earlier));
        let partner = |at: usize| {
            let &(open, close) = pairs.iter().find(|&&(open, close)| open == at || close == at)?;
            (open + close - at).checked_sub(self.earlier.len())
        };
        let cursor = self.earlier.len() + cursor;
        (cursor.checked_sub(1).and_then(partner)).or_else(|| partner(cursor))
    }
}

impl rustyline::completion::Completer for Assistant {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = format!("{}{}", self.earlier, &line[..cursor]);
        let found = self.completer.as_ref().and_then(|completer| {
            let found = completer.complete(&typed);
            Some((found.start.checked_sub(self.earlier.len())?, found.candidates))
        });
        Ok(found.unwrap_or_default())
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let parts = self.partner.get().and_then(|at| {
            let (before, rest) = line.split_at_checked(at)?;
            Some((before, rest.strip_prefix(['(', ')', '[', ']', '{', '}'])?))
        });
        parts.map_or(line.into(), |(before, after)| {
            let bracket = paint(&line[before.len()..][..1], Style::new().bold().cyan());
            format!("{before}{bracket}{after}").into()
        })
    }

    fn highlight_char(&self, line: &str, cursor: usize, kind: CmdKind) -> bool {
        // The line is drawn once more when it is accepted, and should then be left plain.
        let partner = self.find_partner(line, cursor).filter(|_| kind != CmdKind::ForcedRefresh);
        self.partner.replace(partner).or(partner).is_some()
    }
}

impl rustyline::hint::Hinter for Assistant {
    type Hint = String;
}

impl rustyline::validate::Validator for Assistant {}

impl rustyline::Helper for Assistant {}
