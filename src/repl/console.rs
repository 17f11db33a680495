//! The process's standard output and error, shared by the program and the toplevel.
//!
//! An answer is shown at once, but whether `;` or `.` follows is known only after more search. So
//! its line stays open, and if the program writes meanwhile, the `;` goes in first.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use console::Style;

/// The most bytes of an unfinished line that can serve as a prompt.
const LONGEST_PROMPT: usize = 70;

#[derive(Default)]
struct Screen {
    /// Standard output and standard error are both a terminal, and so have one cursor.
    is_shared: bool,
    /// The last thing written was an answer, without its `;` or `.`.
    answer_is_open: bool,
    /// The start of the line that is unfinished.
    line: Vec<u8>,
}

impl Screen {
    fn note(&mut self, written: &[u8]) {
        let newline = written.iter().rposition(|&byte| byte == b'\n');
        if newline.is_some() {
            self.line.clear();
        }
        let rest = &written[newline.map_or(0, |at| at + 1)..];
        self.line.extend(rest.iter().take(LONGEST_PROMPT + 1 - self.line.len()));
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        if std::mem::take(&mut self.answer_is_open) {
            stdout.write_all(b" ;\n")?;
            self.line.clear();
        }
        self.note(bytes);
        stdout.write_all(bytes)?;
        stdout.flush()
    }
}

/// A handle on standard output.
#[derive(Clone)]
pub struct Console(Arc<Mutex<Screen>>);

impl Console {
    pub fn new(is_shared: bool) -> Console {
        Console(Arc::new(Mutex::new(Screen { is_shared, ..Screen::default() })))
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A writer to standard error that keeps off an answer's line.
    pub fn errors(&self) -> impl Write + Send + 'static {
        Errors(self.clone())
    }

    pub(super) fn put(&self, text: &str) -> io::Result<()> {
        self.screen().put(text.as_bytes())
    }

    /// Ends the line that the program has left unfinished, if there is one.
    pub(super) fn fresh_line(&self) -> io::Result<()> {
        let mut screen = self.screen();
        screen.put(b"")?;
        if !screen.line.is_empty() {
            screen.put(b"\n")?;
        }
        Ok(())
    }

    /// Moves to a fresh line if a diagnostic would otherwise follow output, or the `^C` that the
    /// terminal has echoed.
    pub(super) fn make_way(&self, after_ctrl_c: bool) -> io::Result<()> {
        let is_shared = self.screen().is_shared;
        match (is_shared, after_ctrl_c) {
            (true, true) => self.put("\n"),
            (true, false) => self.fresh_line(),
            (false, _) => Ok(()),
        }
    }

    /// The unfinished line, which the line editor will draw again. One that it could not is ended.
    pub(super) fn line_as_prompt(&self) -> io::Result<String> {
        self.put("")?;
        let line = String::from_utf8(self.screen().line.clone()).ok();
        match line.filter(|line| line.len() <= LONGEST_PROMPT && !line.contains('\r')) {
            Some(line) => Ok(line),
            None => self.fresh_line().map(|()| String::new()),
        }
    }

    /// The line editor has moved to a new line.
    pub(super) fn line_has_ended(&self) {
        self.screen().line.clear();
    }

    /// Writes a line of guidance that is neither an answer nor a diagnostic.
    pub(super) fn remark(&self, text: &str) -> io::Result<()> {
        self.put(&(paint(&format!("% {text}"), Style::new().dim()) + "\n"))
    }

    /// Writes an answer on a fresh line, and leaves it open.
    pub(super) fn open_answer(&self, text: &str) -> io::Result<()> {
        self.fresh_line()?;
        self.put(text)?;
        self.screen().answer_is_open = true;
        Ok(())
    }

    /// Ends the open answer's line with `ending`, and says whether there was one.
    pub(super) fn close_answer(&self, ending: &str) -> io::Result<bool> {
        let was_open = std::mem::take(&mut self.screen().answer_is_open);
        if was_open {
            self.put(&format!("{ending}\n"))?;
        }
        Ok(was_open)
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.screen().put(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Errors(Console);

impl Write for Errors {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A closed standard output is no reason to lose a diagnostic.
        let mut screen = self.0.screen();
        let _ = screen.put(b"");
        if screen.is_shared {
            screen.note(bytes);
        }
        io::stderr().write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether to write colours to `stream`: see <https://no-color.org>.
pub fn has_colour(stream: &impl IsTerminal) -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    stream.is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
}

/// `text` in `style`, if standard output has colour.
pub(super) fn paint(text: &str, style: Style) -> String {
    let style = style.force_styling(has_colour(&io::stdout()));
    style.apply_to(text).to_string()
}
