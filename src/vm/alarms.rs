//! The limits that a program sets on its own goals, which throw a ball that it can catch.
//!
//! The alarms in force are lists of `Due-Ball`, soonest at the head, in two backtrackable global
//! variables. So failure and exceptions take an alarm away, and backtracking into its goal brings
//! it back. `prelude/system/limits.pl` keeps the lists.

use std::cell::Cell as Mutable;

use super::{Exception, Machine, Throws};
use crate::heap::{Atom, Cell};

/// For each kind of alarm, the reading at which one last rang. An alarm rings once.
#[derive(Default)]
pub(super) struct Alarms {
    time: Mutable<u64>,
    inferences: Mutable<u64>,
}

impl Machine {
    /// Has the alarms looked at from now on. One for inferences that has rung may ring again.
    pub fn watch_alarms(&mut self) {
        self.limits.alarms.get_or_insert_default().inferences.set(0);
        self.heap.fuel.exhaust();
    }

    /// The clock that alarms go by.
    pub fn microseconds(&self) -> u64 {
        self.arith.started.elapsed().as_micros() as u64
    }

    fn alarms_in(&self, variable: Atom) -> impl Iterator<Item = (u64, Cell)> {
        let list = self.globals.get(&variable).and_then(|holder| holder.arg(0));
        list.unwrap_or(Cell::NIL).items().filter_map(|alarm| {
            let [due, ball] = alarm.unpack(Atom::MINUS)?;
            Some((u64::try_from(due.as_i64()?).ok()?, ball))
        })
    }

    /// The last count of inferences before an alarm rings.
    pub(super) fn last_quiet_inference(&self) -> Option<u64> {
        let rung = self.limits.alarms.as_ref()?.inferences.get();
        let (due, _) = self.alarms_in(Atom::INFERENCE_ALARMS).next()?;
        (due > rung).then(|| due - 1)
    }

    /// Throws the ball of an alarm that is due.
    pub(super) fn ring_alarms(&self) -> Throws<()> {
        let Some(rung) = &self.limits.alarms else {
            return Ok(());
        };
        self.ring(Atom::TIME_ALARMS, &rung.time, Machine::microseconds)?;
        self.ring(Atom::INFERENCE_ALARMS, &rung.inferences, Machine::inferences)
    }

    fn ring(&self, variable: Atom, rung: &Mutable<u64>, read: fn(&Machine) -> u64) -> Throws<()> {
        let mut alarms = self.alarms_in(variable).peekable();
        let Some(&(soonest, _)) = alarms.peek() else {
            return Ok(());
        };
        let now = read(self);
        if soonest > now {
            return Ok(());
        }
        let ringing = alarms.filter(|&(due, _)| rung.get() < due && due <= now);
        let Some((due, ball)) = ringing.min_by_key(|&(due, _)| due) else {
            return Ok(());
        };
        rung.set(due);
        Err(Exception::ball(ball))
    }
}
