//! Watching a goal for a moment, to find out afterwards whether it was going round in circles.
//!
//! Last calls reuse frames, so the stacks do not show a loop. When a goal is about to be stopped,
//! the machine runs on without fuel for a while: every call, return and failure then pauses, and
//! `recording` notes it. The code is the same and so are the answers. An inference limit and the
//! memory limit are watched as they come near. A time limit or an interrupt waits a moment
//! instead, but never for a call that could change anything.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::recording::{Recorder, WatchedCall};
use super::{Effect, Machine, Step, Throws};

/// How long a time limit or an interrupt may wait, and how long a hint may hold up a goal.
const PATIENCE: Duration = Duration::from_millis(50);

/// On a busy computer the goal may not get to run in that time. Then it has this much more, until
/// enough calls have been seen.
const MORE_PATIENCE: Duration = Duration::from_millis(450);
const ENOUGH_CALLS: usize = 200;

/// A goal that has made fewer calls than this is stopped at once.
const SHORT_RUN: u64 = 2000;

/// How many calls before an inference limit the watch starts.
const LEAD: u64 = 10_000;

/// Reports on the calls, if they show anything, and says whether they did.
pub type Hinter = fn(&mut Machine, &[WatchedCall]) -> bool;

/// Why the goal is being watched.
#[derive(Clone, Copy)]
enum Reason {
    /// It is overdue, and stops when the watch ends, by this time at the latest.
    Overdue(Instant),
    Hint(Instant),
    NearLimit,
}

/// What is known of the search for one solution.
#[derive(Default)]
pub(super) struct Watch {
    /// The count of inferences, and the free memory, at the start.
    first_inference: u64,
    first_room: usize,
    near_memory_limit: bool,
    near_inference_limit: bool,
    /// When the next hint is due, and how long the wait for it is.
    hint: Option<(Instant, Duration)>,
    active: Option<(Reason, Box<Recorder>)>,
    /// What the last watch before a limit saw.
    seen: Vec<WatchedCall>,
    /// Whether an instruction has changed a term for good since the last step that was watched.
    pub has_missed_change: bool,
}

impl Watch {
    /// Something has happened that makes the calls so far no guide to those that follow.
    pub fn forget(&mut self) {
        if let Some((_, recorder)) = &mut self.active {
            recorder.forget();
        }
    }

    /// The calls that led up to a limit.
    pub fn take_calls(&mut self) -> Vec<WatchedCall> {
        match self.active.take() {
            Some((_, recorder)) => recorder.calls,
            None => std::mem::take(&mut self.seen),
        }
    }
}

impl Machine {
    /// Starts afresh, for the search for another solution.
    pub(super) fn reset_watch(&mut self) {
        self.watch = Watch {
            first_inference: self.inferences(),
            first_room: self.heap.room(),
            hint: (self.limits.hint).map(|(delay, _)| (Instant::now() + delay, delay)),
            ..Watch::default()
        };
    }

    /// As [`Machine::poll`], at a pause before `step`, and watches the goal if that is due.
    #[inline]
    pub(super) fn poll_and_watch(&mut self, step: Step) -> Throws<()> {
        if self.watch.active.is_none() {
            let Some(reason) = self.reason_to_watch() else {
                return self.poll();
            };
            self.watch.active = Some((reason, Box::new(Recorder::new(self))));
            self.watch.has_missed_change = false;
        }
        self.keep_watching(step)
    }

    fn is_overdue(&self) -> bool {
        self.limits.interrupt.load(Ordering::Relaxed)
            || (self.limits.deadline).is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn reason_to_watch(&mut self) -> Option<Reason> {
        let (now, room) = (self.inferences(), self.heap.room());
        let done = now - self.watch.first_inference;
        let left = (self.limits.last_inference).map(|last| last.saturating_sub(now));
        if self.stopping.is_some() {
            return None;
        }
        if done >= SHORT_RUN && self.is_overdue() {
            return Some(Reason::Overdue(Instant::now() + PATIENCE));
        }
        let watch = &mut self.watch;
        if !watch.near_inference_limit && left.is_some_and(|left| left <= done.min(LEAD)) {
            watch.near_inference_limit = true;
            return Some(Reason::NearLimit);
        }
        if !watch.near_memory_limit && room < watch.first_room / 4 {
            watch.near_memory_limit = true;
            return Some(Reason::NearLimit);
        }
        if watch.near_memory_limit && room > watch.first_room / 2 {
            (watch.near_memory_limit, watch.seen) = (false, Vec::new());
        }
        let (due, _) = watch.hint?;
        (Instant::now() >= due).then(|| Reason::Hint(Instant::now() + PATIENCE))
    }

    #[cold]
    fn keep_watching(&mut self, step: Step) -> Throws<()> {
        let Some((reason, mut recorder)) = self.watch.active.take() else {
            return Ok(());
        };
        let has_changed = std::mem::take(&mut self.watch.has_missed_change);
        if has_changed {
            recorder.forget();
        }
        let effect = recorder.note(self, step);
        let is_past = |end: Instant| match recorder.calls.len() {
            ENOUGH_CALLS.. => Instant::now() >= end,
            _ => Instant::now() >= end + MORE_PATIENCE,
        };
        let is_over = recorder.is_full()
            || match reason {
                Reason::Overdue(end) => has_changed || effect == Effect::Lasting || is_past(end),
                Reason::Hint(end) => is_past(end),
                Reason::NearLimit => false,
            };
        if !is_over {
            self.heap.fuel.exhaust();
            self.watch.active = Some((reason, recorder));
            if matches!(reason, Reason::Overdue(_)) {
                return Ok(());
            }
        } else if let (Reason::Hint(_), Some((_, hinter))) = (reason, self.limits.hint) {
            // A goal may fall into a loop later, so it is looked at again, less and less often.
            let again = self.watch.hint.filter(|_| !hinter(self, &recorder.calls));
            self.watch.hint = again.map(|(due, wait)| (due + wait, wait * 2));
            // An interrupt that has come meanwhile gets a watch of its own, at the next pause.
            self.heap.fuel.exhaust();
            return Ok(());
        } else {
            self.watch.seen = recorder.calls;
        }
        self.poll()
    }
}
