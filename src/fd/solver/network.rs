//! Propagators on a store: who watches which variable, the queue, and the run to a fixed point.

use super::agenda::{Agenda, PropagatorId, Slot, State};
use super::propagators::{Flow, Propagator, Status};
use super::{Constraint, Event, Halt, Kind, Outcome, Store, Var};

/// The work, roughly in variables visited, between two polls of the host.
pub const POLL_INTERVAL: usize = 1 << 15;

/// What a network needs from the system around it.
pub trait Host {
    /// Adds the constraints that `event` on `var` concerns, if the network lacks them.
    fn load(&mut self, network: &mut Network, var: Var, event: Event) -> Outcome;

    /// Stops the work if it has taken too long, or if `bytes` is too much memory.
    fn poll(&mut self, bytes: usize) -> Outcome;
}

/// What to do when a variable is fixed. Disequalities are so common, and so simple, that they
/// bypass the queue.
#[derive(Clone, Copy)]
enum Reaction {
    /// Take `value + offset + i` from the other variable, for each bit `i`.
    Exclude {
        other: Var,
        offset: i64,
        bits: u64,
    },
    /// Take the value from the variables of a propagator, but for the one at `position`.
    ExcludeFromRest {
        id: PropagatorId,
        position: u32,
    },
    Schedule(PropagatorId),
}

#[derive(Default)]
struct Watchers {
    on_fix: Vec<Reaction>,
    /// Each with whether the propagator sees the variable negated.
    on_change: Vec<(PropagatorId, bool)>,
    /// The costly propagators, which `on_change` leaves out.
    costly: Vec<PropagatorId>,
}

/// Variables with constraints on them.
#[derive(Default)]
pub struct Network {
    pub store: Store,
    propagators: Vec<Propagator>,
    /// By variable. It may be shorter than the store, or longer and empty there.
    watchers: Vec<Watchers>,
    agenda: Agenda,
    newly_fixed: Vec<Var>,
    log: Vec<(PropagatorId, State)>,
    levels: Vec<usize>,
    flow: Flow,
    work: usize,
    propagator_bytes: usize,
}

impl Network {
    /// Adds a constraint, which the next `propagate` enforces. No level may be open.
    pub fn add(&mut self, constraint: &Constraint) -> Outcome<PropagatorId> {
        let id = self.insert(constraint, Event::ANY)?;
        self.agenda.wake(id, Event::ANY);
        Ok(id)
    }

    /// Adds a constraint that an earlier propagation has enforced. A linear one sleeps until a bound
    /// moves, as it would have there.
    pub fn restore(&mut self, constraint: &Constraint) -> Outcome<PropagatorId> {
        // Nobody watches a variable that is fixed by now, so the news of that would be lost.
        let newly_fixed = |&var: &Var| self.store.is_narrowed(var) && self.store.is_fixed(var);
        if matches!(constraint.kind, Kind::Plus | Kind::Linear(_)) && !constraint.vars.iter().any(newly_fixed) {
            self.insert(constraint, Event::BOUNDS | Event::FIXED)
        } else if constraint.waits_for_values() {
            // It stands in for reactions, which bypass the queue.
            self.insert(constraint, Event::ANY).inspect(|&id| self.agenda.hurry(id))
        } else {
            self.add(constraint)
        }
    }

    fn insert(&mut self, constraint: &Constraint, wakes_on: Event) -> Outcome<PropagatorId> {
        let propagator = Propagator::new(constraint, &mut self.store)?;
        let size = constraint.vars.len() + constraint.ints.len();
        let state = State { wakes_on, progress: 0 };
        let id = self.agenda.add(Slot { state, costly: propagator.is_costly(), size: size as u32 });
        if self.watchers.len() < self.store.len() {
            self.watchers.resize_with(self.store.len(), Watchers::default);
        }
        self.subscribe(id, &propagator, constraint);
        self.propagator_bytes += size_of::<Propagator>() + 32 * size;
        self.propagators.push(propagator);
        Ok(id)
    }

    fn subscribe(&mut self, id: PropagatorId, propagator: &Propagator, constraint: &Constraint) {
        if let Propagator::Differ(differ) = propagator {
            for &offset in &differ.offsets {
                self.exclude_on_fix(differ.y, differ.x, offset);
                self.exclude_on_fix(differ.x, differ.y, -offset);
            }
            return;
        }
        if !constraint.waits_for_values()
            && propagator.each_signed_var(|var, negated| self.watchers[var.index()].on_change.push((id, negated)))
        {
            return;
        }
        let distinct = !propagator.distinct_vars().is_empty();
        for (position, &var) in (0..).zip(&constraint.vars) {
            if self.store.is_fixed(var) {
                continue;
            }
            let watchers = &mut self.watchers[var.index()];
            if distinct {
                watchers.on_fix.push(Reaction::ExcludeFromRest { id, position });
            }
            if propagator.is_costly() {
                watchers.costly.push(id);
            } else if !constraint.waits_for_values() {
                watchers.on_change.push((id, false));
            } else if !distinct {
                watchers.on_fix.push(Reaction::Schedule(id));
            }
        }
    }

    /// Successive disequalities between the same two variables share one reaction.
    fn exclude_on_fix(&mut self, var: Var, target: Var, distance: i64) {
        let reactions = &mut self.watchers[var.index()].on_fix;
        if let Some(Reaction::Exclude { other, offset, bits }) = reactions.last_mut()
            && *other == target
        {
            let least = distance.min(*offset);
            if distance.max(*offset + i64::from(bits.ilog2())) - least < 64 {
                *bits = *bits << (*offset - least) | 1 << (distance - least);
                *offset = least;
                return;
            }
        }
        reactions.push(Reaction::Exclude { other: target, offset: distance, bits: 1 });
    }

    /// Whether a propagator has nothing left to say, after a `propagate` that succeeded.
    pub fn is_entailed(&self, id: PropagatorId) -> bool {
        match &self.propagators[id.index()] {
            Propagator::Differ(differ) => differ.is_entailed(&self.store),
            _ => self.agenda.slots[id.index()].state.wakes_on == Event::NONE,
        }
    }

    /// Narrows domains until no propagator can narrow them further.
    pub fn propagate(&mut self, host: &mut impl Host) -> Outcome {
        let outcome = self.run_to_fixed_point(host);
        self.store.settle();
        self.newly_fixed.clear();
        while let Some(id) = self.agenda.next() {
            self.agenda.release(id);
        }
        outcome
    }

    fn run_to_fixed_point(&mut self, host: &mut impl Host) -> Outcome {
        loop {
            self.wake_watchers(host)?;
            self.spend(1, host)?;
            if let Some(var) = self.newly_fixed.pop() {
                self.react(var)?;
            } else if let Some(id) = self.agenda.next() {
                let outcome = self.run(id, host);
                self.agenda.release(id);
                outcome?;
            } else {
                return Ok(());
            }
        }
    }

    /// Counts work, and polls the host when enough is done.
    #[inline]
    pub fn spend(&mut self, work: usize, host: &mut impl Host) -> Outcome {
        self.work += work;
        if self.work < POLL_INTERVAL { Ok(()) } else { self.poll(host) }
    }

    #[cold]
    fn poll(&mut self, host: &mut impl Host) -> Outcome {
        self.work = 0;
        host.poll(self.bytes())
    }

    #[inline(always)]
    fn wake_watchers(&mut self, host: &mut impl Host) -> Outcome {
        while let Some((var, event)) = self.store.changes.take() {
            host.load(self, var, event)?;
            let Some(watchers) = self.watchers.get(var.index()) else {
                continue;
            };
            if event.meets(Event::FIXED) && !watchers.on_fix.is_empty() {
                self.newly_fixed.push(var);
            }
            if !watchers.on_change.is_empty() {
                self.agenda.wake_cheap(&watchers.on_change, event);
            }
            watchers.costly.iter().for_each(|&id| self.agenda.wake(id, event));
        }
        Ok(())
    }

    #[inline]
    fn react(&mut self, var: Var) -> Outcome {
        let value = self.store.min(var);
        let small = value.saturated();
        let reactions = &self.watchers[var.index()].on_fix;
        self.work += reactions.len();
        for &reaction in reactions {
            match reaction {
                Reaction::Exclude { other, offset, bits } => {
                    self.store.remove_bits(other, small + offset, bits)?;
                }
                Reaction::ExcludeFromRest { id, position } => {
                    let vars = self.propagators[id.index()].distinct_vars();
                    self.work += vars.len();
                    let (before, rest) = vars.split_at(position as usize);
                    for others in [before, &rest[1..]] {
                        for &other in others {
                            self.store.remove(other, &value)?;
                        }
                    }
                }
                Reaction::Schedule(id) => self.agenda.wake(id, Event::FIXED),
            }
        }
        Ok(())
    }

    #[inline]
    fn run(&mut self, id: PropagatorId, host: &mut impl Host) -> Outcome {
        let index = id.index();
        let slot = &mut self.agenda.slots[index];
        let size = slot.size as usize;
        self.work += if slot.costly { size * size.min(64) } else { size };
        let mut state = slot.state;
        let status = self.propagators[index].run(&mut self.store, &mut state.progress, &mut self.flow)?;
        let searching = !self.levels.is_empty();
        state.wakes_on = match status {
            Status::Entailed => Event::NONE,
            // Outside a search it pays to notice entailment, which either bound can bring.
            Status::Stable(event) | Status::Active(event) if !searching => event | event.negated(),
            Status::Stable(event) | Status::Active(event) => event,
        };
        if state != slot.state {
            if searching {
                self.log.push((id, slot.state));
            }
            slot.state = state;
        }
        match status {
            // Its own changes are announced while it is not listening.
            Status::Stable(_) => self.wake_watchers(host),
            _ => Ok(()),
        }
    }

    /// Says that no constraint will be added any more, which spares some bookkeeping.
    pub fn seal(&mut self) {
        for (number, watchers) in (0..self.store.len() as u32).zip(&self.watchers) {
            if watchers.on_change.is_empty() && watchers.costly.is_empty() {
                self.store.changes.want_only_value(Var(number));
            }
        }
    }

    #[inline]
    pub fn push_level(&mut self) {
        self.store.push_level();
        self.levels.push(self.log.len());
    }

    /// Undoes all changes since the matching `push_level`.
    #[inline]
    pub fn pop_level(&mut self) {
        self.store.pop_level();
        let start = self.levels.pop().unwrap_or(0);
        for (id, state) in self.log.drain(start..).rev() {
            self.agenda.slots[id.index()].state = state;
            self.agenda.release(id);
        }
    }

    /// Removes all variables and constraints, and keeps the memory for the next use.
    pub fn clear(&mut self) {
        for watchers in self.watchers.iter_mut().take(self.store.len()) {
            watchers.on_fix.clear();
            watchers.on_change.clear();
            watchers.costly.clear();
        }
        self.agenda.clear();
        self.store.clear();
        self.propagators.clear();
        self.log.clear();
        self.levels.clear();
        self.propagator_bytes = 0;
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        self.store.bytes()
            + self.propagator_bytes
            + self.watchers.capacity() * size_of::<Watchers>()
            + self.log.capacity() * size_of::<(PropagatorId, State)>()
    }
}

/// Whether an outcome is success or failure, when it is one of them.
pub fn holds(outcome: Outcome) -> Outcome<bool> {
    match outcome {
        Ok(()) => Ok(true),
        Err(Halt::Fail) => Ok(false),
        Err(halt) => Err(halt),
    }
}
