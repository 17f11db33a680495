//! The toplevel: it answers queries from the command line, from a pipe or from a terminal.
//!
//! `batch` and `interactive` get the queries, and `answers` prints what comes of them. The program
//! shares the screen (`console`) and the line editor (`keyboard`) with the toplevel.

mod answers;
mod batch;
mod console;
mod interactive;
mod interrupt;
mod keyboard;

pub use console::has_colour;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use self::console::Console;
use crate::engine::{Engine, Error};
use crate::report::{self, Reports};
use crate::session::{AnswerLimit, HINT_AFTER};
use crate::stream::{Buffering, StreamId};
use crate::term::Diagnostic;
use crate::vm::Limit;
use interrupt::CtrlC;
use keyboard::Keyboard;

/// How a goal or a run of queries went. A worse one is greater, and each is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    Failure = 1,
    Error = 2,
}

/// Why the process has to end now.
#[derive(Debug)]
pub enum Exit {
    Halt(i32),
    /// Ctrl-C, with no prompt to go back to.
    Interrupted,
    /// Nobody reads the output any more.
    OutputClosed,
    /// The terminal or standard output cannot be used.
    Io(io::Error),
}

impl From<io::Error> for Exit {
    fn from(error: io::Error) -> Exit {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Exit::OutputClosed,
            _ => Exit::Io(error),
        }
    }
}

/// An engine on the process's standard streams.
pub struct Toplevel {
    pub engine: Engine,
    /// How many answers to print where nobody is asked.
    limit: AnswerLimit,
    console: Console,
    /// There is one if both standard input and standard output are a terminal.
    keyboard: Option<Keyboard>,
    ctrl_c: CtrlC,
    /// Whether there is a prompt for Ctrl-C to go back to.
    has_session: bool,
}

impl Toplevel {
    /// `may_converse` says whether [`Toplevel::converse`] is to come.
    pub fn new(mut engine: Engine, limit: AnswerLimit, may_converse: bool) -> io::Result<Toplevel> {
        let (typed, shown) = (io::stdin().is_terminal(), io::stdout().is_terminal());
        let console = Console::new(shown && io::stderr().is_terminal());
        let keyboard = (typed && shown).then(|| Keyboard::new(console.clone())).transpose()?;
        let has_session = may_converse && keyboard.is_some();
        let ctrl_c = CtrlC::catch(&engine, has_session)?;
        let m = &mut *engine.m;
        match &keyboard {
            Some(keyboard) => {
                m.streams.set_stdin(Box::new(keyboard.input()), true);
                m.streams.key_reader = Some(keyboard::read_key);
                m.limits.hint = Some((HINT_AFTER, report::hint));
            }
            None => m.streams.set_stdin(Box::new(ctrl_c.stdin()), typed),
        }
        let buffering = if shown { Buffering::None } else { Buffering::Full };
        m.streams.set_stdout(Box::new(console.clone()), buffering);
        if let Ok(stdout) = m.streams.get_mut(StreamId::STDOUT) {
            stdout.settings.terminal = shown;
            stdout.settings.colour = has_colour(&io::stdout());
        }
        m.streams.set_stderr(Box::new(console.errors()));
        m.extensions.get::<Reports>().colour = has_colour(&io::stderr());
        Ok(Toplevel { engine, limit, console, keyboard, ctrl_c, has_session })
    }

    /// Whether [`Toplevel::converse`] will have a person to talk to.
    pub fn has_session(&self) -> bool {
        self.has_session
    }

    /// Loads files, reports what is wrong with them, and then checks the whole program.
    pub fn load<'a>(&mut self, files: impl Iterator<Item = &'a PathBuf>) -> Result<(), Exit> {
        for file in files {
            if let Err(error) = self.engine.load_file(file) {
                let reports = self.engine.m.extensions.get::<Reports>();
                reports.load_errors += usize::from(error.diagnostic().is_some());
                self.report(error)?;
            }
        }
        crate::lint::check_program(&mut self.engine.m);
        Ok(())
    }

    /// Writes a diagnostic to standard error.
    pub fn say(&mut self, diagnostic: Diagnostic) {
        report::emit(&mut self.engine.m, diagnostic);
    }

    /// Reports an error, unless it is a reason to exit.
    pub fn report(&mut self, error: Error) -> Result<Status, Exit> {
        match error {
            Error::Halt(status) => return Err(Exit::Halt(status)),
            Error::OutputClosed => return Err(Exit::OutputClosed),
            _ => {}
        }
        let by_ctrl_c = self.ctrl_c.was_pressed() && matches!(error, Error::Limit { limit: Limit::Interrupt, .. });
        self.console.make_way(by_ctrl_c)?;
        let diagnostic = error.diagnostic().cloned();
        self.say(diagnostic.unwrap_or_else(|| Diagnostic::error(error.to_string())));
        match by_ctrl_c && !self.has_session {
            true => Err(Exit::Interrupted),
            false => Ok(Status::Error),
        }
    }
}
