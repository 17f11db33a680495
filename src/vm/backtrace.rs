//! What was running when an exception was thrown. It is taken only if someone is to be told.

use std::rc::Rc;

use super::code::{Pc, Slot};
use super::sketch::sketch;
use super::stack::FrameRef;
use super::throw::REPORTED_GOAL;
use super::{Machine, WatchedCall};
use crate::compile::Callee;
use crate::database::{Clause, Standing};
use crate::heap::{Atom, Cell};
use crate::term::Term;

/// How many different goals a backtrace has, and how many frames it looks at.
const POINTS: usize = 16;
const DEPTH: usize = 1_000_000;

/// How many subterms are kept of each value, and of the host's goal.
const VALUE_SIZE: usize = 200;
const QUERY_SIZE: usize = 2000;

/// Where an exception came from. Its terms are cut short with [`super::ELLIPSIS`].
#[derive(Default)]
pub struct Backtrace {
    /// The exception that this belongs to, or `None` if a limit stopped the goal.
    pub ball: Option<Term>,
    /// The goals of the program's own clauses that were running, innermost first.
    pub points: Vec<TracePoint>,
    /// Whether the first of `points` is part of `query`, and not waiting for the catch/3.
    pub inside_query: bool,
    /// Whether the exception came from a delayed goal, woken before the first of `points` began.
    pub woken: bool,
    /// Whether there were more frames than were looked at.
    pub truncated: bool,
    /// The call of a built-in, or of an unknown procedure, that raised the error: its name and
    /// its arguments.
    pub call: Option<(String, Vec<Term>)>,
    /// The goal of the catch/3, or else the host's, as far as it was bound. It shares its
    /// variables with `call`.
    pub query: Option<Term>,
    /// See [`super::Tabler::largest_incomplete`].
    pub largest_table: Option<(Callee, usize)>,
    /// The calls that were watched before a limit was reached.
    pub calls: Vec<WatchedCall>,
}

/// A goal that was running.
pub struct TracePoint {
    pub callee: Callee,
    pub clause: Rc<Clause>,
    /// The goal, which is part of the clause's term.
    pub goal: Cell,
    /// In how many frames it was running.
    pub count: usize,
    /// The variables that were still in use in the innermost of them, with their values.
    pub values: Vec<(Cell, Term)>,
}

impl Machine {
    /// The goals that wait for the running built-in.
    pub fn running_goals(&self) -> Backtrace {
        self.trace(None, None, None, None)
    }

    /// `catcher` is the frame of the catch/3 that takes `ball`.
    /// `place` is where the running clause is, if the exception came from one of its instructions.
    /// `call` is the built-in that it came from, and its arguments.
    pub(super) fn trace(
        &self,
        ball: Option<Cell>,
        catcher: Option<FrameRef>,
        place: Option<Pc>,
        call: Option<(Atom, &[Cell])>,
    ) -> Backtrace {
        let frame = self.registers.frame;
        let mut places = (place.map(|pc| (frame, pc)).into_iter()).chain(frame.callers());
        let mut points = Vec::<(Pc, TracePoint)>::new();
        let (mut inside_query, mut woken) = (false, false);
        for (frame, pc) in places.by_ref().take(DEPTH) {
            woken |= points.is_empty() && self.is_waking(pc);
            if let Some((_, point)) = points.iter_mut().find(|(seen, _)| *seen == pc) {
                point.count += 1;
            } else if points.len() < POINTS {
                points.extend(self.trace_point(frame, pc).map(|point| (pc, point)));
                inside_query |= !points.is_empty() && Some(frame) > catcher;
            }
        }
        let mut roots = Vec::from(call.map_or(&[][..], |(_, args)| args));
        let pair = (self.barrier != self.stacks.bottom()).then(|| self.barrier.frame().get(Slot::at(0)).deref());
        let goal = (catcher.map(|frame| frame.get(REPORTED_GOAL))).or_else(|| pair?.arg(0));
        roots.extend(goal);
        let mut terms = sketch(&self.heap, &roots, QUERY_SIZE);
        Backtrace {
            ball: ball.and_then(|ball| self.heap.export(ball).ok()),
            points: points.into_iter().map(|(_, point)| point).collect(),
            inside_query,
            woken,
            largest_table: (self.tabling.as_ref()).and_then(|own| own.tabler.largest_incomplete()),
            calls: Vec::new(),
            truncated: places.next().is_some(),
            query: goal.and_then(|_| terms.pop()),
            call: call.map(|(name, _)| (self.heap.text(name).to_string(), terms)),
        }
    }

    /// Whether `pc` is in the prelude's loop over woken goals.
    fn is_waking(&self, pc: Pc) -> bool {
        pc.site().unit.is_some_and(|unit| {
            self.db.is_library(unit.callee.module) && &*self.heap.text(unit.callee.functor.name()) == "wake_all"
        })
    }

    /// The running built-in and its arguments. One that runs goals may have left its frame by now.
    pub(super) fn intact_call(&self) -> Option<(Atom, &[Cell])> {
        let callee = self.callee.callee;
        let runs_goals = self.heap.text(callee.functor.name()).starts_with('$')
            || (self.declared(callee.functor)).is_some_and(|declared| declared.meta_args != 0);
        (!runs_goals).then(|| (callee.functor.name(), self.arg_slice()))
    }

    /// The goal that `frame` is running at `pc`, if that is in one of the program's own clauses.
    pub(super) fn trace_point(&self, frame: FrameRef, pc: Pc) -> Option<TracePoint> {
        let site = pc.site();
        let (clause, goal) = site.goal?;
        let unit = (site.unit).filter(|unit| {
            let module = unit.callee.module;
            !self.db.is_library(module) && self.db.standing(module) == Standing::Open
        })?;
        let named = site.live.iter().filter(|live| live.variable != Cell::NIL);
        let (variables, values): (Vec<_>, Vec<_>) = named.map(|live| (live.variable, frame.get(live.slot))).unzip();
        let values = sketch(&self.heap, &values, VALUE_SIZE);
        Some(TracePoint {
            callee: unit.callee,
            clause: unit.clauses[clause].clone(),
            goal,
            count: 1,
            values: variables.into_iter().zip(values).collect(),
        })
    }
}
