//! The process's standard output and error, shared by the program and the toplevel.
//!
//! An answer is shown at once, but whether `;` or `.` follows is known only after more search. So
//! its line stays open, and if the program writes meanwhile, the `;` goes in first.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
struct Screen {
    /// The last thing written was an answer, without its `;` or `.`.
    answer_is_open: bool,
    /// Standard output is in the middle of a line.
    mid_line: bool,
}

impl Screen {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        if std::mem::take(&mut self.answer_is_open) {
            stdout.write_all(b" ;\n")?;
            self.mid_line = false;
        }
        self.mid_line = bytes.last().map_or(self.mid_line, |&last| last != b'\n');
        stdout.write_all(bytes)?;
        stdout.flush()
    }
}

/// A handle on standard output.
#[derive(Clone, Default)]
pub struct Console(Arc<Mutex<Screen>>);

impl Console {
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
        if screen.mid_line {
            screen.put(b"\n")?;
        }
        Ok(())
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
        let _ = self.0.screen().put(b"");
        io::stderr().write(bytes)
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
