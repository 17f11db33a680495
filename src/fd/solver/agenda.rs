//! The propagators that wait to run, and what would wake the others.

use super::Event;

/// The number of a propagator in its network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PropagatorId(u32);

impl PropagatorId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The part of a propagator's state that backtracking restores.
#[derive(Clone, Copy, PartialEq)]
pub struct State {
    /// The events that wake it. An entailed propagator has none.
    pub wakes_on: Event,
    /// A number of the propagator's own, at first zero.
    pub progress: u32,
}

pub struct Slot {
    pub state: State,
    pub costly: bool,
    pub size: u32,
}

/// A queue whose length is a power of two, and more than it ever holds.
#[derive(Default)]
struct Ring {
    items: Vec<PropagatorId>,
    head: usize,
    tail: usize,
}

impl Ring {
    fn make_room(&mut self, count: usize) {
        if count >= self.items.len() {
            let waiting: Vec<_> = std::iter::from_fn(|| self.pop()).collect();
            *self = Ring { head: 0, tail: waiting.len(), items: waiting };
            self.items.resize((count + 1).next_power_of_two(), PropagatorId(0));
        }
    }

    #[inline]
    fn place(&mut self, position: usize) -> &mut PropagatorId {
        let mask = self.items.len() - 1;
        &mut self.items[position & mask]
    }

    #[inline]
    fn pop(&mut self) -> Option<PropagatorId> {
        (self.head != self.tail).then(|| {
            let id = *self.place(self.head);
            self.head = self.head.wrapping_add(1);
            id
        })
    }
}

/// Propagators that wait to run, the cheap ones first.
#[derive(Default)]
pub struct Agenda {
    pub slots: Vec<Slot>,
    /// What wakes each propagator now: nothing, while it is queued or running.
    listening: Vec<Event>,
    cheap: Ring,
    costly: Ring,
}

impl Agenda {
    /// Enters a propagator that is not queued.
    pub fn add(&mut self, slot: Slot) -> PropagatorId {
        let id = PropagatorId(self.slots.len() as u32);
        if slot.costly { &mut self.costly } else { &mut self.cheap }.make_room(self.slots.len() + 1);
        self.listening.push(slot.state.wakes_on);
        self.slots.push(slot);
        id
    }

    #[inline]
    pub fn wake(&mut self, id: PropagatorId, event: Event) {
        if self.listening[id.index()].meets(event) {
            self.listening[id.index()] = Event::NONE;
            let queue = if self.slots[id.index()].costly { &mut self.costly } else { &mut self.cheap };
            *queue.place(queue.tail) = id;
            queue.tail = queue.tail.wrapping_add(1);
        }
    }

    /// Wakes cheap propagators, each of which comes with whether it sees the event negated. Whether
    /// one is listening cannot be predicted, so this is written to compile without branches.
    #[inline]
    pub fn wake_cheap(&mut self, watchers: &[(PropagatorId, bool)], event: Event) {
        let events = [event, event.negated()];
        let (items, listening, mut tail) = (&mut self.cheap.items[..], &mut self.listening[..], self.cheap.tail);
        for &(id, negated) in watchers {
            let listening = &mut listening[id.index()];
            let woken = listening.meets(events[usize::from(negated)]);
            *listening = std::hint::select_unpredictable(woken, Event::NONE, *listening);
            items[tail & (items.len() - 1)] = id;
            tail = tail.wrapping_add(usize::from(woken));
        }
        self.cheap.tail = tail;
    }

    /// Puts a cheap propagator that is not queued at the head of the queue.
    pub fn hurry(&mut self, id: PropagatorId) {
        self.listening[id.index()] = Event::NONE;
        self.cheap.head = self.cheap.head.wrapping_sub(1);
        *self.cheap.place(self.cheap.head) = id;
    }

    #[inline]
    pub fn next(&mut self) -> Option<PropagatorId> {
        self.cheap.pop().or_else(|| self.costly.pop())
    }

    /// Lets a propagator that is not queued be woken again.
    #[inline]
    pub fn release(&mut self, id: PropagatorId) {
        self.listening[id.index()] = self.slots[id.index()].state.wakes_on;
    }

    pub fn clear(&mut self) {
        while self.next().is_some() {}
        self.slots.clear();
        self.listening.clear();
    }
}
