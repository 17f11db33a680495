//! Direct left recursion: a rule whose first goal asks its own question again.

use super::rule::{Profiles, Rule, mentions};
use crate::heap::{Atom, Cell};
use crate::report::Located;
use crate::report::words::predicate;
use crate::term::Diagnostic;
use crate::vm::Machine;

pub(super) fn check(m: &Machine, profiles: &Profiles, rule: &Rule) -> Option<Diagnostic> {
    let first = rule.steps().next()?;
    let call = first.as_compound().filter(|call| call.functor == rule.head.functor)?;
    let is_passed_on = |arg: Cell| rule.head.args().any(|own| own == arg);
    let is_new = |arg: Cell| arg.is_var() && !rule.head.args().any(|own| mentions(own, arg));
    // With nothing passed on, it is the usual way to count for ever: `nat(N) :- nat(M), N is M+1`.
    if !call.args().all(|arg| is_passed_on(arg) || is_new(arg)) || !call.args().any(is_passed_on) {
        return None;
    }
    // What the head asks of an argument must be there again, or the clause is not tried again.
    let fits = |(own, arg): (Cell, Cell)| own.is_var() || own == arg || is_new(arg);
    let counts_up = |goal: Cell| (goal.as_compound()).is_some_and(|goal| &*m.heap.text(goal.name()) == "is");
    if !rule.head.args().zip(call.args()).all(fits) || rule.steps().nth(1).is_some_and(counts_up) {
        return None;
    }
    // A cut in an earlier clause, or right after the call, may be what ends the recursion.
    let is_cut_off = (profiles.of(m, rule.callee).first_cut).is_some_and(|born| born < rule.clause.born);
    let is_tabled = m.db.find(rule.callee).is_some_and(|own| own.is_tabled());
    if is_cut_off || rule.steps().nth(1) == Some(Atom::CUT.cell()) || is_tabled {
        return None;
    }
    let (located, name) = (Located::clause(m, &rule.clause)?, predicate(m, rule.callee));
    let cure = match rule.steps().nth(1) {
        Some(_) => "start the clause with a goal that makes progress",
        None => "keep the facts under another name than the rule",
    };
    let warning = Diagnostic::warning(format!("left recursion: {name} calls itself before it does anything else"))
        .at(&located.source, located.span_or_whole(first), "nothing has got smaller since the head")
        .with_note("once its answers run out, or if it has none, it loops")
        .with_help(format!("{cure}, or add `:- table {name}.`"));
    Some(warning)
}
