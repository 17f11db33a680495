//! The toplevel: it answers queries from the command line, from a pipe or from a terminal.

mod batch;
mod console;

pub use console::has_colour;

use std::io::{self, IsTerminal};

use crate::engine::{Engine, Error};
use crate::report::{self, Reports};
use crate::session::AnswerLimit;
use crate::stream::{Buffering, StreamId};
use crate::term::Diagnostic;
use console::Console;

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
    pub limit: AnswerLimit,
    console: Console,
}

impl Toplevel {
    pub fn new(mut engine: Engine, limit: AnswerLimit) -> Toplevel {
        let (console, m) = (Console::default(), &mut *engine.m);
        let buffering = match io::stdout().is_terminal() {
            true => Buffering::None,
            false => Buffering::Full,
        };
        (m.streams).set_stdin(Box::new(io::stdin()), io::stdin().is_terminal());
        m.streams.set_stdout(Box::new(console.clone()), buffering);
        if let Ok(stdout) = m.streams.get_mut(StreamId::STDOUT) {
            stdout.settings.terminal = io::stdout().is_terminal();
            stdout.settings.colour = has_colour(&io::stdout());
        }
        m.streams.set_stderr(Box::new(console.errors()));
        m.extensions.get::<Reports>().colour = has_colour(&io::stderr());
        Toplevel {
            engine,
            limit,
            console,
        }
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
        if io::stdout().is_terminal() {
            self.console.fresh_line()?;
        }
        let diagnostic = error.diagnostic().cloned();
        self.say(diagnostic.unwrap_or_else(|| Diagnostic::error(error.to_string())));
        Ok(Status::Error)
    }
}

/// Tells the program's streams that the toplevel has ended the line, so that columns count from 0.
fn reset_column(m: &mut crate::vm::Machine) {
    if let Ok(position) = m.streams.position_mut(StreamId::STDOUT) {
        position.column = 0;
    }
}
