//! `N is N+1`, written as if a variable could change.

use super::rule::{Profiles, Rule};
use crate::heap::{Atom, Cell};
use crate::report::Located;
use crate::term::Diagnostic;
use crate::vm::Machine;

pub(super) fn check(m: &Machine, _: &Profiles, rule: &Rule) -> Option<Diagnostic> {
    let (goal, variable) = rule.steps().find_map(|goal| Some((goal, stepped_variable(m, goal)?)))?;
    let located = Located::clause(m, &rule.clause)?;
    let (span, name) = (located.span(goal)?, located.names().remove(&variable)?);
    let warning = Diagnostic::warning(format!("`{}` can never succeed", located.text(span)))
        .at(&located.source, span, "a variable keeps its first value")
        .with_help(format!("put the result in a new one, such as `{name}1`"));
    Some(warning)
}

/// The variable of `X is X+Step` or `X is X-Step`, where the step is an integer other than 0.
fn stepped_variable(m: &Machine, goal: Cell) -> Option<Cell> {
    let call = (goal.as_compound()).filter(|call| call.arity() == 2 && &*m.heap.text(call.name()) == "is")?;
    let (result, value) = (call.arg(0), call.arg(1));
    let [old, step] = (value.unpack(Atom::PLUS)).or_else(|| value.unpack(Atom::MINUS))?;
    let moves = step.is_integer() && step != Cell::count(0);
    (result.is_var() && old == result && moves).then_some(result)
}
