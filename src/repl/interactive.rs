//! The loop that reads queries from a person at a terminal.

use console::Style;

use super::answers::{Audience, KEYS};
use super::console::paint;
use super::keyboard::{Keyboard, Typed};
use super::{Exit, Status, Toplevel};
use crate::explain::{self, Mode};
use crate::session::Completer;
use crate::syntax::{ClauseScanner, Scan};

impl Toplevel {
    /// Answers the queries of standard input until it ends, with a person if there is one.
    pub fn converse(&mut self, quiet: bool) -> Result<Status, Exit> {
        let Some(keyboard) = self.keyboard.clone() else {
            return self.answer_piped();
        };
        self.console.fresh_line()?;
        if !quiet {
            self.console.put(&banner())?;
        }
        keyboard.load_history();
        loop {
            self.ctrl_c.forget();
            keyboard.set_completer(Completer::new(&self.engine));
            let Some(text) = self.read_queries(&keyboard)? else {
                return Ok(Status::Success);
            };
            // What the last query left unread is not for this one.
            self.engine.m.streams.set_stdin(Box::new(keyboard.input()), true);
            if self.answer_each(text.trim(), Audience::Person)?.is_some() {
                self.console.fresh_line()?;
                self.console.put("\n")?;
            }
        }
    }

    /// Reads lines until they end in a full stop. `None` is the end of the session.
    fn read_queries(&self, keyboard: &Keyboard) -> Result<Option<String>, Exit> {
        let (mut text, mut scanner) = (String::new(), ClauseScanner::new(0));
        loop {
            let prompt = match (text.is_empty(), explain::mode(&self.engine.m)) {
                (false, _) => "|    ",
                (_, Mode::Off) => "?- ",
                (_, Mode::Debug) => "[debug] ?- ",
                (_, Mode::Trace) => "[trace] ?- ",
            };
            let line = match keyboard.read_line(prompt, &text)? {
                Typed::Line(line) => line,
                Typed::CtrlD => return Ok(None),
                Typed::CtrlC => return Ok(Some(String::new())),
            };
            text.extend([&line, "\n"]);
            let mut scan = scanner.scan(&text);
            while let Scan::Complete(_) = scan {
                scan = scanner.scan(&text);
            }
            if scan == Scan::Blank {
                keyboard.remember(text.trim());
                return Ok(Some(text));
            }
            if line.trim().is_empty() {
                self.console.remark(&match scanner.open_quote() {
                    Some(quote) => format!("A {quote} is still open. Ctrl-C abandons the query."),
                    None => "A query ends with a full stop. Ctrl-C abandons it.".into(),
                })?;
            }
        }
    }
}

fn banner() -> String {
    let name = paint(concat!("Hornbook ", env!("CARGO_PKG_VERSION")), Style::new().bold());
    format!(
        "{name}. End each query with a full stop. `help.` helps, and Ctrl-D leaves.\n\
         Press {KEYS}.\n\n"
    )
}
