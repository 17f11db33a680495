//! Whether anything could stop a count.
//!
//! A count towards a bound looks just like one away from it, so numbers are judged by the clauses
//! of the cycle's predicates: every test of one must be against a bound that it has already passed.

use rustc_hash::FxHashMap;

use super::cycle::Trend;
use crate::compile::{Relation, conjuncts, head_and_body};
use crate::database::ClauseKind;
use crate::heap::{Cell, Compound};
use crate::report::goals::goals;
use crate::vm::{Effect, Machine, WatchedCall};

/// A predicate of the cycle: its earliest call, and how its arguments change.
pub struct Member<'a> {
    pub call: &'a WatchedCall,
    pub trends: Vec<Trend>,
}

/// Whether no clause of the cycle's predicates can act on the arguments that change.
pub fn is_never_tested(m: &Machine, members: &[Member]) -> bool {
    members.iter().all(|Member { call, trends }| {
        m.db.find(call.callee).is_some_and(|procedure| {
            procedure.clauses().iter().all(|clause| {
                let mut reader =
                    ClauseReader { m, members, call, trends, parameters: FxHashMap::default(), changing: Vec::new() };
                let (head, body) = head_and_body(clause.stored.term());
                reader.is_out_of_reach(clause.head())
                    || (reader.head_ignores(clause.head())
                        && (clause.kind != ClauseKind::Rule || reader.body_ignores(head, body)))
            })
        })
    })
}

struct ClauseReader<'a> {
    m: &'a Machine,
    members: &'a [Member<'a>],
    call: &'a WatchedCall,
    trends: &'a [Trend],
    /// The variables that are arguments of the head.
    parameters: FxHashMap<Cell, usize>,
    /// The variables whose values change from round to round.
    changing: Vec<Cell>,
}

impl ClauseReader<'_> {
    fn has_passed(&self, index: usize, bound: Option<i64>) -> bool {
        match (self.trends[index], self.call.arguments[index].top.as_i64(), bound) {
            (Trend::Counting { rising: true }, Some(value), Some(bound)) => value > bound,
            (Trend::Counting { rising: false }, Some(value), Some(bound)) => value < bound,
            _ => false,
        }
    }

    /// The value of an integer, or of a parameter that is the same integer each time.
    fn constant(&self, term: Cell) -> Option<i64> {
        match self.parameters.get(&term) {
            Some(&index) if self.trends[index] == Trend::Periodic => self.call.arguments[index].top.as_i64(),
            _ => term.as_i64(),
        }
    }

    fn member_called(&self, goal: Cell) -> Option<&Member<'_>> {
        let functor = goal.as_callable()?.functor;
        (self.members.iter()).find(|member| member.call.callee.functor == functor)
    }

    fn changes(&self, term: Cell) -> bool {
        term.subterms().any(|part| self.changing.contains(&part))
    }

    /// Whether the head asks for a value that an argument will never have again.
    fn is_out_of_reach(&self, head: Compound) -> bool {
        head.args().enumerate().any(|(index, pattern)| match self.trends[index] {
            Trend::Wrapping | Trend::Unevaluated => pattern.is_atomic(),
            _ => self.has_passed(index, pattern.as_i64()),
        })
    }

    fn head_ignores(&mut self, head: Compound) -> bool {
        let patterns = || head.args().enumerate();
        for (index, pattern) in patterns().filter(|&(index, _)| self.trends[index] != Trend::Periodic) {
            if !pattern.is_var() || self.parameters.insert(pattern, index).is_some() {
                return false;
            }
            self.changing.push(pattern);
        }
        patterns().filter(|&(index, _)| self.trends[index] == Trend::Periodic).all(|(index, pattern)| {
            let value = &self.call.arguments[index].top;
            if !self.changes(pattern) {
                self.parameters.extend(pattern.is_var().then_some((pattern, index)));
                return true;
            }
            value.is_var() || self.parameters.get(&pattern).is_some_and(|&own| self.has_passed(own, value.as_i64()))
        })
    }

    /// Goals after the recursive call run only once that has a solution, so they end nothing.
    fn body_ignores(&mut self, head: Cell, body: Cell) -> bool {
        for conjunct in conjuncts(body) {
            if !goals(conjunct).all(|goal| self.goal_ignores(head, goal)) {
                return false;
            }
            if self.member_called(conjunct).is_some() {
                break;
            }
        }
        true
    }

    fn goal_ignores(&mut self, head: Cell, goal: Cell) -> bool {
        let Some(call) = goal.as_callable().filter(|_| self.changes(goal)) else {
            return !self.changes(goal);
        };
        if let Some(member) = self.member_called(goal) {
            let mut args = call.args().zip(&member.trends);
            return args.all(|(arg, &trend)| trend != Trend::Periodic || !self.changes(arg));
        }
        let name = self.m.heap.text(call.name());
        match (&*name, call.arity()) {
            ("is" | "=", 2) if self.is_free(head, call.arg(0)) && self.is_polynomial(call.arg(1)) => {
                self.changing.push(call.arg(0));
                true
            }
            (name, 2) if matches!(name, "=" | "\\=" | "==" | "\\==") || Relation::named(name).is_some() => {
                let passed = |counter, bound| {
                    (self.parameters.get(&counter)).is_some_and(|&index| self.has_passed(index, self.constant(bound)))
                };
                passed(call.arg(0), call.arg(1)) || passed(call.arg(1), call.arg(0))
            }
            _ => self.m.effect(call.functor) == Effect::Output,
        }
    }

    /// Whether `term` is a variable that the call gives no value.
    fn is_free(&self, head: Cell, term: Cell) -> bool {
        let args = head.as_callable().into_iter().flat_map(Compound::args);
        let mut holders = args.zip(&self.call.arguments).filter(|(pattern, _)| pattern.variables().contains(&term));
        term.is_var() && !self.changing.contains(&term) && holders.all(|(_, value)| value.top.is_var())
    }

    /// Whether an expression has nothing, such as `mod`, that could bring a count back round.
    fn is_polynomial(&self, expression: Cell) -> bool {
        let mut functions = expression.subterms().filter_map(Cell::as_compound);
        functions.all(|function| matches!(&*self.m.heap.text(function.name()), "+" | "-" | "*"))
    }
}
