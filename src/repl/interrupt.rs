//! Ctrl-C, which stops the running goal so that it can be told what it was doing.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::engine::Engine;

pub(super) struct CtrlC {
    /// The engine's own flag, which it clears when it stops.
    unanswered: Arc<AtomicBool>,
    pressed: Arc<AtomicBool>,
    /// Set while no goal could notice, so that Ctrl-C ends the process in the usual way.
    is_fatal: Arc<AtomicBool>,
}

impl CtrlC {
    /// With no `session` to keep, a second Ctrl-C ends the process.
    pub fn catch(engine: &Engine, session: bool) -> io::Result<CtrlC> {
        let this = CtrlC {
            unanswered: Arc::clone(&engine.m.limits.interrupt),
            pressed: Arc::default(),
            is_fatal: Arc::default(),
        };
        if !session {
            flag::register_conditional_default(SIGINT, Arc::clone(&this.is_fatal))?;
            flag::register(SIGINT, Arc::clone(&this.is_fatal))?;
        }
        flag::register(SIGINT, Arc::clone(&this.pressed))?;
        flag::register(SIGINT, Arc::clone(&this.unanswered))?;
        Ok(this)
    }

    pub fn was_pressed(&self) -> bool {
        self.pressed.load(Ordering::Relaxed)
    }

    pub fn forget(&self) {
        self.pressed.store(false, Ordering::Relaxed);
        self.unanswered.store(false, Ordering::Relaxed);
    }

    /// Standard input, which may keep the process waiting for ever.
    pub fn stdin(&self) -> impl Read + Send + 'static {
        Waiting(Arc::clone(&self.is_fatal))
    }
}

struct Waiting(Arc<AtomicBool>);

impl Read for Waiting {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let was_fatal = self.0.swap(true, Ordering::Relaxed);
        let count = io::stdin().read(bytes);
        self.0.store(was_fatal, Ordering::Relaxed);
        count
    }
}
