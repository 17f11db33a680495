//! The one way out for all that a cell shows, so that it arrives in order and within bounds.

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
}

impl Outlet {
    pub fn new(show: impl FnMut(Output) + Send + 'static) -> Outlet {
        Outlet(Arc::new(Mutex::new(State {
            show: Box::new(show),
            room: None,
        })))
    }

    pub fn start_cell(&self) {
        self.state().room = Some(MAX_MEGABYTES << 20);
    }

    pub fn show(&self, output: Output) {
        (self.state().show)(output);
    }

    /// Shows a sentence that is no result.
    pub fn remark(&self, text: &str) {
        self.show(Output::Display {
            text: format!("% {text}."),
            svg: None,
        });
    }

    /// A writer whose text is shown as outputs of this kind.
    pub fn stream(&self, kind: fn(String) -> Output) -> impl Write + Send + 'static {
        Stream(self.clone(), kind)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Stream(Outlet, fn(String) -> Output);

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let state = &mut *self.0.state();
        if let Some(room) = state.room {
            let text = String::from_utf8_lossy(&bytes[..room.min(bytes.len())]);
            (state.show)(self.1(text.into_owned()));
            state.room = room.checked_sub(bytes.len());
            if state.room.is_none() {
                let warning = format!(
                    "warning: this cell has written {MAX_MEGABYTES} MB, and the rest is not shown\n"
                );
                (state.show)(Output::Stderr(warning));
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
