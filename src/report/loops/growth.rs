//! Cycles whose calls differ, but only in arguments that cannot bring them to an end.
//!
//! A count towards a bound looks just like one away from it, so numbers are judged by the
//! predicate's clauses: every test of one must be against a bound that it has already passed.

use rustc_hash::FxHashMap;

use super::cycle::{Chain, Cycle, ROUNDS};
use crate::arith::Function;
use crate::compile::{Relation, conjuncts, head_and_body};
use crate::database::ClauseKind;
use crate::heap::{Cell, Compound};
use crate::report::goals::{goals, same_predicate};
use crate::vm::{Effect, Machine, WatchedArgument, WatchedCall};

/// The most calls of its predicate in one time round a cycle.
const LONGEST: usize = 64;

/// A term that is smaller than this may yet grow to match one in a clause.
const LARGE: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trend {
    /// The same each time round.
    Periodic,
    /// An integer that moves by the same step each time.
    Counting { rising: bool },
    /// Any other number that changes.
    Varying,
    /// A term that holds what it was before.
    Wrapping,
    /// The same, where the term is an arithmetic expression.
    Unevaluated,
}

#[derive(Clone, Copy)]
pub struct Growth {
    pub argument: usize,
    pub trend: Trend,
}

pub fn find<'a>(m: &Machine, chain: &Chain<'a>) -> Option<Cycle<'a>> {
    // Half way down is past what led to the cycle, and before what it calls on its way.
    let middle = chain.links.len().checked_sub(1)? / 2;
    let own = (0..=middle).rfind(|&link| !m.db.is_library(chain.call(link).callee.module))?;
    let callee = chain.call(own).callee;
    let links: Vec<usize> = (0..chain.links.len())
        .filter(|&link| chain.call(link).callee == callee)
        .collect();
    let calls: Vec<&WatchedCall> = links.iter().map(|&link| chain.call(link)).collect();
    let periods = 1..=LONGEST.min((calls.len() - 1) / ROUNDS);
    let (period, trends) = periods
        .into_iter()
        .find_map(|period| Some((period, trends(&calls, period)?)))?;
    let (from, to) = (links[links.len() - 1 - period], links[links.len() - 1]);
    let is_inspected = chain
        .between(from, to)
        .iter()
        .any(|call| call.after_inspection);
    let only_wraps = trends
        .iter()
        .all(|trend| matches!(trend, Trend::Periodic | Trend::Wrapping));
    let is_endless = if only_wraps {
        !is_inspected
    } else {
        to - from == 1 && is_never_tested(m, calls[0], &trends)
    };
    let counter = trends
        .iter()
        .position(|trend| matches!(trend, Trend::Counting { .. }));
    let argument = counter.or_else(|| trends.iter().position(|&trend| trend != Trend::Periodic))?;
    let growth = Growth {
        argument,
        trend: trends[argument],
    };
    is_endless.then(|| chain.cycle(links[0], from, to, Some(growth)))
}

/// How each argument changes from one call to the one `period` later, if each round takes as many
/// steps as the last.
fn trends(calls: &[&WatchedCall], period: usize) -> Option<Vec<Trend>> {
    let mut durations = calls
        .iter()
        .zip(&calls[period..])
        .map(|(a, b)| b.step - a.step);
    let duration = durations.next()?;
    if durations.any(|other| other != duration) {
        return None;
    }
    let last = &calls.last()?.arguments;
    let trend = |index: usize| {
        let values: Vec<&WatchedArgument> =
            calls.iter().map(|call| &call.arguments[index]).collect();
        let pairs = || values.iter().zip(&values[period..]);
        if pairs().all(|(a, b)| a.fingerprint.is_some() && a.fingerprint == b.fingerprint) {
            return Some(Trend::Periodic);
        }
        let mut strides = pairs().map(|(a, b)| b.top.as_i64()?.checked_sub(a.top.as_i64()?));
        if let Some(stride) = strides.next()?
            && strides.all(|other| other == Some(stride))
        {
            return Some(Trend::Counting { rising: stride > 0 });
        }
        // A sketch leaves out the digits of a huge integer.
        let is_number = |value: &&WatchedArgument| {
            value.top.as_number().is_some()
                || (value.size == 0 && value.top.as_atom() == Some(crate::vm::ELLIPSIS))
        };
        if values.iter().all(is_number) {
            return Some(Trend::Varying);
        }
        let (top, size) = (&last[index].top, last[index].size);
        let outgrows = |other: &WatchedArgument| other.size < size || other.fingerprint.is_none();
        let wraps = size >= LARGE
            && values[1..].iter().all(|value| value.holds_earlier)
            && pairs().all(|(a, b)| !a.is_same_term(b))
            && (last.iter().enumerate()).all(|(other, value)| other == index || outgrows(value));
        let is_expression = Function::lookup(top.name()?, top.arity()).is_some();
        wraps.then_some(if is_expression {
            Trend::Unevaluated
        } else {
            Trend::Wrapping
        })
    };
    (0..last.len()).map(trend).collect()
}

/// Whether no clause of the call's predicate can act on the arguments that change.
fn is_never_tested(m: &Machine, call: &WatchedCall, trends: &[Trend]) -> bool {
    m.db.find(call.callee).is_some_and(|procedure| {
        procedure.clauses().iter().all(|clause| {
            let mut reader = ClauseReader {
                m,
                call,
                trends,
                parameters: FxHashMap::default(),
                changing: Vec::new(),
            };
            let (head, body) = head_and_body(clause.stored.term());
            reader.is_out_of_reach(clause.head())
                || (reader.head_ignores(clause.head())
                    && (clause.kind != ClauseKind::Rule || reader.body_ignores(head, body)))
        })
    })
}

struct ClauseReader<'a> {
    m: &'a Machine,
    call: &'a WatchedCall,
    trends: &'a [Trend],
    /// The variables that are arguments of the head.
    parameters: FxHashMap<Cell, usize>,
    /// The variables whose values change from round to round.
    changing: Vec<Cell>,
}

impl ClauseReader<'_> {
    fn has_passed(&self, index: usize, bound: Option<i64>) -> bool {
        match (
            self.trends[index],
            self.call.arguments[index].top.as_i64(),
            bound,
        ) {
            (Trend::Counting { rising: true }, Some(value), Some(bound)) => value > bound,
            (Trend::Counting { rising: false }, Some(value), Some(bound)) => value < bound,
            _ => false,
        }
    }

    /// The value of an integer, or of a parameter that is the same integer each time.
    fn constant(&self, term: Cell) -> Option<i64> {
        match self.parameters.get(&term) {
            Some(&index) if self.trends[index] == Trend::Periodic => {
                self.call.arguments[index].top.as_i64()
            }
            _ => term.as_i64(),
        }
    }

    fn changes(&self, term: Cell) -> bool {
        term.subterms().any(|part| self.changing.contains(&part))
    }

    /// Whether the head asks for a value that an argument will never have again.
    fn is_out_of_reach(&self, head: Compound) -> bool {
        head.args()
            .enumerate()
            .any(|(index, pattern)| match self.trends[index] {
                Trend::Wrapping | Trend::Unevaluated => pattern.is_atomic(),
                _ => self.has_passed(index, pattern.as_i64()),
            })
    }

    fn head_ignores(&mut self, head: Compound) -> bool {
        let patterns = || head.args().enumerate();
        for (index, pattern) in
            patterns().filter(|&(index, _)| self.trends[index] != Trend::Periodic)
        {
            if !pattern.is_var() || self.parameters.insert(pattern, index).is_some() {
                return false;
            }
            self.changing.push(pattern);
        }
        patterns()
            .filter(|&(index, _)| self.trends[index] == Trend::Periodic)
            .all(|(index, pattern)| {
                let value = &self.call.arguments[index].top;
                if !self.changes(pattern) {
                    self.parameters
                        .extend(pattern.is_var().then_some((pattern, index)));
                    return true;
                }
                value.is_var()
                    || self
                        .parameters
                        .get(&pattern)
                        .is_some_and(|&own| self.has_passed(own, value.as_i64()))
            })
    }

    /// Goals after the recursive call run only once that has a solution, so they end nothing.
    fn body_ignores(&mut self, head: Cell, body: Cell) -> bool {
        for conjunct in conjuncts(body) {
            if !goals(conjunct).all(|goal| self.goal_ignores(head, goal)) {
                return false;
            }
            if same_predicate(conjunct, head) {
                break;
            }
        }
        true
    }

    fn goal_ignores(&mut self, head: Cell, goal: Cell) -> bool {
        let Some(call) = goal.as_callable().filter(|_| self.changes(goal)) else {
            return !self.changes(goal);
        };
        if same_predicate(goal, head) {
            let mut args = call.args().zip(self.trends);
            return args.all(|(arg, &trend)| trend != Trend::Periodic || !self.changes(arg));
        }
        let name = self.m.heap.text(call.name());
        match (&*name, call.arity()) {
            ("is" | "=", 2)
                if self.is_free(head, call.arg(0)) && self.is_polynomial(call.arg(1)) =>
            {
                self.changing.push(call.arg(0));
                true
            }
            (name, 2)
                if matches!(name, "=" | "\\=" | "==" | "\\==")
                    || Relation::named(name).is_some() =>
            {
                let passed = |counter, bound| {
                    (self.parameters.get(&counter))
                        .is_some_and(|&index| self.has_passed(index, self.constant(bound)))
                };
                passed(call.arg(0), call.arg(1)) || passed(call.arg(1), call.arg(0))
            }
            _ => self.m.effect(call.functor) == Effect::Output,
        }
    }

    /// Whether `term` is a variable that the call gives no value.
    fn is_free(&self, head: Cell, term: Cell) -> bool {
        let args = head.as_callable().into_iter().flat_map(Compound::args);
        let mut holders = args
            .zip(&self.call.arguments)
            .filter(|(pattern, _)| pattern.variables().contains(&term));
        term.is_var()
            && !self.changing.contains(&term)
            && holders.all(|(_, value)| value.top.is_var())
    }

    /// Whether an expression has nothing, such as `mod`, that could bring a count back round.
    fn is_polynomial(&self, expression: Cell) -> bool {
        let mut functions = expression.subterms().filter_map(Cell::as_compound);
        functions.all(|function| matches!(&*self.m.heap.text(function.name()), "+" | "-" | "*"))
    }
}
