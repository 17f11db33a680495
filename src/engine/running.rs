//! A goal on the machine, under the host's limits, with its output flushed whenever the host looks.

use std::time::{Duration, Instant};

use super::{Engine, Error, Result};
use crate::heap::Cell;
use crate::stream::StreamId;
use crate::vm::{Machine, Run, Stop, Throws};

/// What one goal may spend, over all its solutions.
#[derive(Clone, Copy, Default)]
pub(super) struct Allowance {
    pub time: Option<Duration>,
    pub inferences: Option<u64>,
}

impl Allowance {
    /// Does `work` under the limits, and takes its cost off them.
    fn spend<T>(&mut self, m: &mut Machine, work: impl FnOnce(&mut Machine) -> Result<T, Stop>) -> Result<T, Stop> {
        let (started, before) = (self.time.map(|_| Instant::now()), m.inferences());
        m.limits.deadline = (started.zip(self.time)).and_then(|(now, left)| now.checked_add(left));
        m.limits.last_inference = self.inferences.map(|left| before.saturating_add(left));
        let result = work(m);
        let labour = m.limits.labour.take();
        if let (Some(left), Some(started)) = (&mut self.time, started) {
            *left = left.saturating_sub(started.elapsed());
        }
        if let Some(left) = &mut self.inferences {
            *left = left.saturating_sub(m.inferences() - before + labour);
        }
        let flushed = m.streams.flush(StreamId::STDOUT);
        result.and_then(|value| match flushed {
            Ok(()) => Ok(value),
            Err(error) => Err(m.uncaught(error.into())),
        })
    }
}

/// An open goal. It must be closed.
pub(crate) struct Running {
    pub run: Run,
    left: Allowance,
}

impl Running {
    /// Opens the goal that `build` makes, which also gives the term to look at after a solution.
    pub fn open(engine: &mut Engine, build: impl FnOnce(&mut Engine) -> Throws<(Cell, Cell)>) -> Result<Running, Stop> {
        // A full memory is for the goal to meet: it may be the one that frees some.
        let _ = engine.m.tidy();
        let opened = build(engine).and_then(|(goal, keep)| engine.m.open(goal, keep));
        Ok(Running { run: opened.map_err(|error| engine.m.uncaught(error))?, left: engine.allowance })
    }

    pub fn next_solution(&mut self, m: &mut Machine) -> Result<bool, Stop> {
        self.left.spend(m, |m| m.next_solution(&mut self.run))
    }

    /// Does `work` between two solutions, at this goal's cost.
    pub fn aside<T>(&mut self, m: &mut Machine, work: impl FnOnce(&mut Machine) -> Result<T, Stop>) -> Result<T, Stop> {
        self.left.spend(m, work)
    }

    pub fn close(mut self, m: &mut Machine) -> Result<(), Stop> {
        self.left.spend(m, |m| m.close(self.run))
    }
}

impl Engine {
    /// Runs the goal that `build` makes to its first solution, and says whether there was one.
    pub(crate) fn run(&mut self, build: impl FnOnce(&mut Machine) -> Throws<Cell>) -> Result<bool> {
        let opened = Running::open(self, |engine| Ok((build(&mut engine.m)?, Cell::NIL)));
        let m = &mut *self.m;
        let mut running = opened.map_err(|stop| Error::stopped(m, stop, None))?;
        let solved = (running.next_solution(m)).map_err(|stop| Error::stopped(m, stop, None));
        let closed = (running.close(m)).map_err(|stop| Error::stopped(m, stop, None));
        solved.and_then(|solved| closed.map(|()| solved))
    }
}
