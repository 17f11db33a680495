//! Negation before the goal that binds its variable. `\+` binds nothing, and with a variable still
//! unbound it asks "is there no such thing at all?".

use super::rule::{Profiles, Rule, mentions};
use crate::compile::Control;
use crate::heap::{Cell, Compound};
use crate::report::Located;
use crate::report::words::excerpt;
use crate::term::Diagnostic;
use crate::vm::Machine;

pub(super) fn check(m: &Machine, profiles: &Profiles, rule: &Rule) -> Option<Diagnostic> {
    let negated = |goal: Cell| {
        let call = goal.as_compound()?;
        match (&*m.heap.text(call.name()), call.arity()) {
            ("\\+" | "not", 1) => call.arg(0).as_compound(),
            ("\\=", 2) => Some(call),
            _ => None,
        }
    };
    rule.steps().find_map(negated)?;
    let steps: Vec<Cell> = rule.steps().collect();
    let is_table = |call: Compound| profiles.of(m, rule.callee_of(call.functor)).is_table;
    for (index, &goal) in steps.iter().enumerate() {
        let Some(inner) = negated(goal) else { continue };
        let is_late = |variable: Cell| {
            if steps[..index].iter().any(|&earlier| mentions(earlier, variable)) {
                return None;
            }
            let &later =
                steps[index + 1..].iter().find(|&&later| negated(later).is_none() && mentions(later, variable))?;
            let binder = later.as_compound().filter(|call| Control::of(later).is_none() && call.arity() > 0)?;
            if !rule.head.args().any(|arg| mentions(arg, variable)) {
                return Some((variable, later, false));
            }
            // The caller may bind it, so this is only for rules that look made to list answers.
            let is_listed = is_table(binder) && binder.args().any(|arg| arg == variable);
            let is_plain = rule.head.args().all(Cell::is_var)
                && (is_table(inner) || Some(inner.functor) == goal.as_compound().map(|own| own.functor));
            (is_listed && is_plain).then_some((variable, later, true))
        };
        if let Some((variable, later, in_head)) = inner.args().filter(|arg| arg.is_var()).find_map(is_late) {
            return warning(m, rule, goal, variable, later, in_head);
        }
    }
    None
}

fn warning(m: &Machine, rule: &Rule, goal: Cell, variable: Cell, later: Cell, in_head: bool) -> Option<Diagnostic> {
    let located = Located::clause(m, &rule.clause)?;
    let (name, span, later) = (located.names().remove(&variable)?, located.span(goal)?, located.span(later)?);
    let when = if in_head { format!("if the caller leaves `{name}` unbound, this") } else { "this".to_owned() };
    let warning = Diagnostic::warning(format!("`{}` runs before `{name}` has a value", excerpt(located.text(span))))
        .at(&located.source, span, format!("{when} fails as soon as any `{name}` fits"))
        .with_label(&located.source, later, format!("`{name}` is bound here"))
        .with_help("negation binds nothing: move it after the goal that does");
    Some(warning)
}
