//! What can happen to a domain, and the changes that the propagators have not heard of yet.

use std::collections::VecDeque;
use std::ops::BitOr;

use super::Var;

/// A set of things that happened to a domain, or that a propagator waits for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Event(u8);

impl Event {
    pub const NONE: Event = Event(0);
    /// A value went.
    pub const ANY: Event = Event(1);
    /// The least value went.
    pub const RISE: Event = Event(2);
    /// The greatest value went.
    pub const FALL: Event = Event(4);
    pub const BOUNDS: Event = Event(6);
    /// One value is left.
    pub const FIXED: Event = Event(8);

    /// All that one change makes happen.
    #[inline]
    pub fn change(rose: bool, fell: bool, fixed: bool) -> Event {
        Event(1 | u8::from(rose) << 1 | u8::from(fell) << 2 | u8::from(fixed) << 3)
    }

    #[inline]
    pub fn meets(self, other: Event) -> bool {
        self.0 & other.0 != 0
    }

    /// What the same change is to the variable's negation.
    #[inline]
    pub fn negated(self) -> Event {
        Event(self.0 & 9 | (self.0 & 2) << 1 | (self.0 & 4) >> 1)
    }
}

impl BitOr for Event {
    type Output = Event;

    #[inline]
    fn bitor(self, other: Event) -> Event {
        Event(self.0 | other.0)
    }
}

#[derive(Clone, Copy)]
struct Notice {
    pending: Event,
    wanted: Event,
}

/// A queue of the variables that have changed, each with all that happened to it.
#[derive(Default)]
pub struct Changes {
    queue: VecDeque<Var>,
    notices: Vec<Notice>,
}

impl Changes {
    pub fn add_var(&mut self) {
        self.notices.push(Notice { pending: Event::NONE, wanted: Event::ANY });
    }

    /// From now on, a change to the variable is queued only if it leaves one value.
    pub fn want_only_value(&mut self, var: Var) {
        self.notices[var.index()].wanted = Event::FIXED;
    }

    #[inline]
    pub fn add(&mut self, var: Var, event: Event) {
        let notice = &mut self.notices[var.index()];
        if event.meets(notice.wanted) {
            if notice.pending == Event::NONE {
                self.queue.push_back(var);
            }
            notice.pending = notice.pending | event;
        }
    }

    #[inline]
    pub fn take(&mut self) -> Option<(Var, Event)> {
        let var = self.queue.pop_front()?;
        Some((var, std::mem::take(&mut self.notices[var.index()].pending)))
    }

    pub fn clear(&mut self) {
        self.queue.clear();
        self.notices.clear();
    }
}
