//! Standard input in the kernel: when Prolog wants more, the front end asks its user for a line.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::json;
use tokio::sync::mpsc::UnboundedSender;

use super::sockets::Outgoing;
use super::wire::Origin;
use crate::session::cell::Outlet;
use crate::stream::StreamError;

/// The engine reads from one clone, and the worker tells another whom to ask.
#[derive(Clone)]
pub struct Keyboard(Arc<Mutex<State>>);

struct State {
    /// The running request, if its front end takes questions. Otherwise input is at its end.
    asker: Option<Origin>,
    unread: VecDeque<u8>,
    typed: Receiver<Option<String>>,
    outgoing: UnboundedSender<Outgoing>,
    outlet: Outlet,
}

impl Keyboard {
    pub fn new(typed: Receiver<Option<String>>, outgoing: UnboundedSender<Outgoing>, outlet: Outlet) -> Self {
        Keyboard(Arc::new(Mutex::new(State { asker: None, unread: VecDeque::new(), typed, outgoing, outlet })))
    }

    /// Forgets what was typed for earlier cells.
    pub fn start_cell(&self, asker: Option<Origin>) {
        let mut state = self.state();
        state.asker = asker;
        state.unread.clear();
        state.typed.try_iter().for_each(drop);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Read for Keyboard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let state = &mut *self.state();
        if let Some(asker) = state.asker.as_ref().filter(|_| state.unread.is_empty()) {
            let question = json!({ "prompt": "|: ", "password": false });
            state.outlet.flush();
            state.outgoing.send(Outgoing::Ask(asker.message("input_request", question))).ok();
            match state.typed.recv() {
                // A console sends Ctrl-D as its character.
                Ok(Some(line)) if line == "\u{4}" => {}
                Ok(Some(line)) => state.unread.extend(line.bytes().chain([b'\n'])),
                _ => return Err(io::Error::other(StreamError::Interrupted)),
            }
        }
        state.unread.read(buffer)
    }
}
