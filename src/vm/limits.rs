//! The host's limits on a goal, which no program can catch.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::alarms::Alarms;
use super::watch::Hinter;
use super::{Machine, Stop, Throws};

/// How long the cleanups of a goal that has reached a limit may take.
const GRACE: Duration = Duration::from_millis(250);

/// A limit that a goal has reached.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Limit {
    /// It ran for longer than the time limit.
    Time,
    /// It made more calls than the inference limit.
    Inferences,
    /// The host cancelled it, or the user pressed Ctrl-C.
    Interrupt,
}

#[derive(Default)]
pub struct Limits {
    /// Any thread may set this to stop the goal. The machine clears it.
    pub interrupt: Arc<AtomicBool>,
    /// Whether the last interrupt was the program's own, and so needs no diagnosis.
    pub is_abort: bool,
    pub deadline: Option<Instant>,
    /// The count of inferences that may not be passed.
    pub last_inference: Option<u64>,
    /// How long the search for a solution runs before it is watched, and whom to tell what it did.
    pub hint: Option<(Duration, Hinter)>,
    /// Replaces the other two while cleanups run after one was reached.
    pub(super) grace: Option<Instant>,
    /// The long work of built-ins, which counts against `last_inference` but makes no calls.
    pub labour: Cell<u64>,
    /// There once the program has set a limit of its own.
    pub(super) alarms: Option<Alarms>,
}

impl Limits {
    pub(super) fn start_grace(&mut self) {
        self.grace = Some(Instant::now() + GRACE);
    }
}

impl Machine {
    /// Ends a built-in by stopping the goal, as an interrupt does.
    pub fn abort<T>(&mut self) -> Throws<T> {
        self.limits.is_abort = true;
        Err(Stop::Limit(Limit::Interrupt).into())
    }

    /// As [`Machine::poll`], for a built-in whose work the size of its arguments does not bound.
    /// Since it last looked, it has done as much as `inferences` calls would.
    pub fn labour(&self, inferences: u64) -> Throws<()> {
        self.limits.labour.update(|done| done + inferences);
        self.poll()
    }

    /// The steps that a built-in costs. Any of them may walk all the `bytes` of terms that there
    /// are, so the more there are, the sooner the clock is read.
    pub(super) fn toll(&self, bytes: usize) -> u16 {
        let is_timed = self.limits.deadline.is_some() || self.limits.alarms.is_some();
        (bytes >> if is_timed { 18 } else { 22 }).min(256) as u16
    }

    /// Stops the goal if it has reached a limit. A built-in that can take long calls this now and then.
    pub fn poll(&self) -> Throws<()> {
        let limits = &self.limits;
        let reached = if limits.interrupt.load(Ordering::Relaxed) && limits.interrupt.swap(false, Ordering::Relaxed) {
            Limit::Interrupt
        } else if limits.grace.or(limits.deadline).is_some_and(|deadline| Instant::now() >= deadline) {
            Limit::Time
        } else if limits.grace.is_none()
            && limits.last_inference.is_some_and(|last| self.inferences() + limits.labour.get() > last)
        {
            Limit::Inferences
        } else {
            return self.ring_alarms();
        };
        Err(Stop::Limit(reached).into())
    }
}
