//! `M = N-1`, or `N-1` as an argument, where a number is wanted: only `is` evaluates.

use super::rule::{Profiles, Rule, mentions};
use crate::compile::Relation;
use crate::heap::{Atom, Cell, Compound};
use crate::report::Located;
use crate::report::goals::goals;
use crate::report::words::{excerpt, predicate};
use crate::term::Diagnostic;
use crate::vm::Machine;

/// The built-ins that take a number and do not evaluate it, with the arguments where they do.
#[rustfmt::skip]
const NUMERIC: &[(&str, usize, &[usize])] = &[
    ("arg", 3, &[0]), ("between", 3, &[0, 1, 2]), ("functor", 3, &[2]), ("length", 2, &[1]),
    ("nth0", 3, &[0]), ("nth0", 4, &[0]), ("nth1", 3, &[0]), ("nth1", 4, &[0]),
    ("numlist", 3, &[0, 1]), ("plus", 3, &[0, 1, 2]), ("random_between", 3, &[0, 1]), ("succ", 2, &[0, 1]),
];

pub(super) fn check(m: &Machine, profiles: &Profiles, rule: &Rule) -> Option<Diagnostic> {
    // A rule that takes expressions apart means to build them too.
    if rule.head.args().any(|arg| is_expression(m, arg)) {
        return None;
    }
    // The unifications so far, as (goal, variable, expression).
    let mut made = Vec::<(Cell, Cell, Cell)>::new();
    for goal in goals(rule.body) {
        let Some(call) = goal.as_compound() else {
            continue;
        };
        if let Some([variable, expression]) = goal.unpack(Atom::EQUALS) {
            if variable.is_var() && is_expression(m, expression) && made.len() < 16 {
                made.push((goal, variable, expression));
            }
            continue;
        }
        for (index, arg) in call.args().enumerate() {
            let unification = made.iter().find(|&&(_, variable, _)| variable == arg);
            // `Key-Value` is a pair, unless a number takes part.
            let expression = unification.map_or(arg, |&(.., expression)| expression);
            let has_number = is_expression(m, expression) && expression.subterms().any(Cell::is_number);
            let recurses = call.functor == rule.head.functor;
            // The program's other predicates may well evaluate what is written as their argument.
            let is_suspect = unification.is_some() || (has_number && (recurses || !is_own(m, rule, call)));
            let steps_counter = || recurses && has_number && is_counter(m, rule, index, expression);
            if (is_suspect && wants_number(m, profiles, rule, call, index))
                || (unification.is_some() && steps_counter())
            {
                return warning(m, rule, call, arg, unification.copied());
            }
        }
    }
    // The result of a count, as in `len([_|T], N) :- len(T, M), N = M+1`.
    let (index, &unification) = rule
        .head
        .args()
        .enumerate()
        .find_map(|(index, arg)| Some((index, made.iter().find(|&&(_, variable, _)| variable == arg)?)))?;
    let recurses = |goal: Cell| {
        let call = goal.as_compound().filter(|call| call.functor == rule.head.functor);
        call.is_some_and(|call| call.arg(index).is_var() && mentions(unification.2, call.arg(index)))
    };
    let is_count = goals(rule.body).any(recurses) && wants_number(m, profiles, rule, rule.head, index);
    is_count.then(|| warning(m, rule, rule.head, unification.1, Some(unification))).flatten()
}

/// Whether the term is made of the four operations, on numbers and variables.
fn is_expression(m: &Machine, term: Cell) -> bool {
    let fits = |part: Cell| match part.as_compound() {
        Some(call) => call.arity() == 2 && matches!(&*m.heap.text(call.name()), "+" | "-" | "*" | "/" | "//" | "mod"),
        None => part.is_var() || part.is_number(),
    };
    term.as_compound().is_some() && term.subterms().all(fits)
}

/// Whether `expression` is made from argument `index` of the head, which the rule compares.
fn is_counter(m: &Machine, rule: &Rule, index: usize, expression: Cell) -> bool {
    let counter = rule.head.arg(index);
    let compares =
        |call: Compound| Relation::named(&m.heap.text(call.name())).is_some() && call.args().any(|arg| arg == counter);
    counter.is_var() && mentions(expression, counter) && goals(rule.body).filter_map(Cell::as_compound).any(compares)
}

fn is_own(m: &Machine, rule: &Rule, call: Compound) -> bool {
    (m.resolve_loaded(rule.callee_of(call.functor))).is_some_and(|found| !m.db.is_library(found.callee.module))
}

fn wants_number(m: &Machine, profiles: &Profiles, rule: &Rule, call: Compound, index: usize) -> bool {
    if is_own(m, rule, call) {
        return profiles.of(m, rule.callee_of(call.functor)).numeric[index];
    }
    let name = m.heap.text(call.name());
    (NUMERIC.iter()).any(|&(known, arity, at)| known == &*name && arity == call.arity() && at.contains(&index))
}

fn warning(
    m: &Machine,
    rule: &Rule,
    call: Compound,
    arg: Cell,
    unification: Option<(Cell, Cell, Cell)>,
) -> Option<Diagnostic> {
    let located = Located::clause(m, &rule.clause)?;
    let name = predicate(m, rule.callee_of(call.functor));
    let span = located.span(unification.map_or(arg, |(.., expression)| expression))?;
    let expression = excerpt(located.text(span));
    let warning = Diagnostic::warning(format!("`{expression}` is not evaluated, but {name} wants a number"));
    Some(match unification {
        Some((goal, variable, _)) => {
            let variable = located.names().remove(&variable)?;
            (warning.at(
                &located.source,
                located.span(goal)?,
                format!("this makes `{variable}` the term `{expression}`"),
            ))
            .with_help(format!("write `{variable} is {expression}`"))
        }
        None => (warning.at(&located.source, span, "this is passed as a term"))
            .with_help(format!("write `Value is {expression}` before this goal, and pass `Value`")),
    })
}
