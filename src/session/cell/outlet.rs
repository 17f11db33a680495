//! The one way out for all that a cell shows, so that it arrives in order and within bounds.
//!
//! Written text is gathered until something else is shown, the cell ends, or any thread flushes.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Output;

/// The most text that a cell may write, and the most that a query's answers may take. A browser
/// stalls on much more.
pub const MAX_MEGABYTES: usize = 10;

#[derive(Clone)]
pub struct Outlet(Arc<Mutex<State>>);

struct State {
    show: Box<dyn FnMut(Output) + Send>,
    /// How much more the cell may write, or `None` once it has been told that it wrote too much.
    room: Option<usize>,
    /// Text that has been written to `channel` and not yet shown.
    written: Vec<u8>,
    channel: Channel,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Channel {
    Stdout,
    Stderr,
}

impl State {
    fn flush(&mut self) {
        if !self.written.is_empty() {
            let text = String::from_utf8_lossy(&self.written).into_owned();
            self.written.clear();
            (self.show)(if self.channel == Channel::Stdout { Output::Stdout(text) } else { Output::Stderr(text) });
        }
    }

    fn show(&mut self, output: Output) {
        self.flush();
        (self.show)(output);
    }

    /// Takes `bytes` off the cell's room, and says how many of them fit.
    fn spend(&mut self, bytes: usize) -> usize {
        let Some(room) = self.room else { return 0 };
        self.room = room.checked_sub(bytes);
        if self.room.is_none() {
            let warning = format!("warning: this cell writes over {MAX_MEGABYTES} MB, and the rest is not shown\n");
            self.show(Output::Stderr(warning));
        }
        room.min(bytes)
    }
}

impl Outlet {
    pub fn new(show: impl FnMut(Output) + Send + 'static) -> Outlet {
        let state = State { show: Box::new(show), room: None, written: Vec::new(), channel: Channel::Stdout };
        Outlet(Arc::new(Mutex::new(state)))
    }

    pub fn start_cell(&self) {
        self.state().room = Some(MAX_MEGABYTES << 20);
    }

    pub fn show(&self, output: Output) {
        self.state().show(output);
    }

    /// Shows the text that has been written so far.
    pub fn flush(&self) {
        self.state().flush();
    }

    /// Shows a sentence that is no result.
    pub fn remark(&self, text: &str) {
        self.show(Output::Display { text: format!("% {text}."), picture: None });
    }

    /// Shows a document of this MIME type, which counts as written text.
    pub fn draw(&self, format: &str, document: &str) {
        let state = &mut *self.state();
        if state.spend(document.len()) == document.len() {
            let picture = Some((format.to_owned(), document.to_owned()));
            state.show(Output::Display { text: "% A picture.".to_owned(), picture });
        }
    }

    /// A writer whose text is shown as that of `channel`.
    pub fn stream(&self, channel: Channel) -> impl Write + Send + 'static {
        Stream(self.clone(), channel)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Stream(Outlet, Channel);

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let state = &mut *self.0.state();
        let fitting = &bytes[..state.spend(bytes.len())];
        if state.channel != self.1 {
            state.flush();
            state.channel = self.1;
        }
        state.written.extend_from_slice(fitting);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
