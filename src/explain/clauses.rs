//! Calling one of the program's predicates in traced mode: a clause at a time, each announced.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::event::{Event, Verdict};
use super::frame::{Kind, Site};
use super::observers::{count_unseen, notify, obey, observed};
use super::recording::Recordings;
use super::tracer::{self, Mode};
use super::{instrument, ports};
use crate::database::{Candidates, Clause, ClauseKind, Cursor};
use crate::heap::{AtomMarks, Cell};
use crate::vm::{Attempt, Generator, Machine, Outcome, Step, Throws, TraceHooks};

/// How many matching clauses are found ahead of the one that is tried, to show what a cut removes.
pub const AHEAD: usize = 4;

static HOOKS: TraceHooks = TraceHooks { call, thrown: ports::thrown };

/// Keeps the machine in traced mode for just as long as there is an observer.
pub fn update_traced_mode(m: &mut Machine) {
    let is_needed = tracer::mode(m) != Mode::Off || m.extensions.get::<Recordings>().is_busy();
    m.set_trace_hooks(is_needed.then_some(&HOOKS));
}

fn call(m: &mut Machine) -> Outcome {
    let (procedure, args) = (m.running(), m.arg_slice().to_vec());
    let (callee, context) = (procedure.callee, observed(m)?);
    if let Some(frame) = context.map(|context| context.frame()) {
        let is_this = |goal: Cell| goal.as_callable().map(|it| it.functor) == Some(callee.functor);
        // The library, and code from before the mode began, make calls that are no steps.
        if !(frame.kind() == Kind::Own && frame.clause().is_none() && is_this(frame.goal())) {
            let goal = m.heap.goal(callee.functor.name(), &args)?;
            return ports::step(m, goal, callee.module, Site::NONE);
        }
    } else if let verdict @ Verdict::FailTo(_) = count_unseen(m) {
        return obey(m, verdict, Step::Fail);
    }
    let (first, cursor) = match m.db.select(&procedure, &args) {
        Candidates::None => return Ok(Step::Fail),
        Candidates::One(clause) => (clause, None),
        Candidates::Several(clause, cursor) => (clause, Some(cursor)),
    };
    let ready = Vec::from_iter(matches(m, &first, &args)?.then_some(first));
    m.generate(Choices { ready, cursor, is_first: true, is_observed: context.is_some() })
}

/// Whether a head unifies with `args`, or raises an error in trying to.
fn matches(m: &mut Machine, clause: &Clause, args: &[Cell]) -> Throws<bool> {
    let copy = m.heap.tentatively(|heap| clause.unify_head(heap, args));
    Ok(m.heap.occurrence.take().is_some() | copy?.is_some())
}

/// The clauses that a call has yet to try.
struct Choices {
    /// The next few, whose heads match.
    ready: Vec<Rc<Clause>>,
    cursor: Option<Cursor>,
    is_first: bool,
    is_observed: bool,
}

impl Choices {
    fn look_ahead(&mut self, m: &mut Machine, args: &[Cell]) -> Throws<()> {
        while let Some(cursor) = self.cursor.as_mut().filter(|_| self.ready.len() <= AHEAD) {
            match cursor.next(args) {
                Some((clause, _)) if matches(m, &clause, args)? => self.ready.push(clause),
                Some(_) => {}
                None => self.cursor = None,
            }
        }
        Ok(())
    }

    fn announce(&mut self, m: &mut Machine, clause: &Rc<Clause>) -> Throws<Verdict> {
        let is_first = std::mem::take(&mut self.is_first);
        let Some(context) = observed(m)?.filter(|_| self.is_observed) else {
            return Ok(Verdict::Proceed);
        };
        context.frame().set_clause(&mut m.heap, clause.origin)?;
        let event = Event::Try { clause, later: &self.ready, is_first };
        notify(m, context.frame(), event)
    }
}

impl Generator for Choices {
    fn resume(&mut self, m: &mut Machine) -> Throws<Attempt> {
        let args = m.arg_slice().to_vec();
        self.look_ahead(m, &args)?;
        if self.ready.is_empty() {
            let (step, more) = (Step::Fail, false);
            return Ok(Attempt { step, more });
        }
        let clause = self.ready.remove(0);
        let step = match self.announce(m, &clause)? {
            // Tabling reads the code that it captures, to refuse recursion through a cut.
            Verdict::Proceed if clause.kind == ClauseKind::Rule && !m.is_filling_tables() => {
                m.run_rewritten(&clause, instrument::rule)?
            }
            Verdict::Proceed => m.run_clause(&clause)?,
            verdict => obey(m, verdict, Step::Fail)?,
        };
        let more = !self.ready.is_empty();
        Ok(Attempt { step, more })
    }

    fn mark_atoms(&self, marks: &mut AtomMarks, seen: &mut FxHashSet<usize>) {
        (self.ready.iter()).for_each(|clause| clause.stored.mark_atoms(marks));
        (self.cursor.iter()).for_each(|cursor| cursor.mark_atoms(marks, seen));
    }
}
