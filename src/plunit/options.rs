//! Checking the options of tests and units as they load.

use super::outcome::brief;
use crate::heap::Cell;
use crate::term::Diagnostic;
use crate::vm::Machine;

/// What an option is for. The options of a test may expect only one kind of result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It may be given for a whole unit too.
    Shared,
    Manner,
    /// The test succeeds, and this holds. There may be several.
    Check,
    OtherResult,
}

/// The options in a list, or a single option.
pub fn each(options: Cell) -> Vec<Cell> {
    if options.is_list() { options.items().collect() } else { vec![options] }
}

fn role(m: &Machine, option: Cell) -> Option<Role> {
    let option = option.as_callable()?;
    let compares = |term: Cell| term.as_compound().is_some_and(|comparison| comparison.arity() == 2);
    match (&*m.heap.text(option.name()), option.arity()) {
        ("setup" | "cleanup" | "condition" | "blocked" | "occurs_check" | "timeout", 1) => Some(Role::Shared),
        ("sto" | "concurrent" | "jobs", 1) => Some(Role::Shared),
        ("nondet", 0) | ("forall" | "fixme", 1) => Some(Role::Manner),
        ("true", 0 | 1) | ("==" | "=" | "=:=" | "=@=", 2) => Some(Role::Check),
        ("fail" | "false", 0) | ("throws" | "exception", 1) | ("error", 1 | 2) => Some(Role::OtherResult),
        ("all" | "set", 1) if compares(option.arg(0)) => Some(Role::OtherResult),
        _ => None,
    }
}

/// The goal that an option runs, if it has one.
pub fn goal(m: &Machine, option: Cell) -> Option<Cell> {
    let option = option.as_compound().filter(|option| option.arity() == 1)?;
    let name = m.heap.text(option.name());
    matches!(&*name, "true" | "setup" | "cleanup" | "condition" | "forall").then(|| option.arg(0))
}

pub fn suits_unit(m: &Machine, option: Cell) -> bool {
    role(m, option) == Some(Role::Shared)
}

/// What is wrong with a test's options, if anything is.
pub fn fault(m: &Machine, options: Cell) -> Option<Diagnostic> {
    let mut expected: Option<(Cell, Role)> = None;
    for option in each(options) {
        match (role(m, option), expected) {
            (None, _) => {
                let message = format!("`{}` is not an option of a test", brief(m, option));
                return Some(Diagnostic::error(message).with_help(
                    "say what to expect with `true(Goal)`, `all(X == List)`, `set(X == List)`, \
                     `fail`, `throws(Ball)` or `error(Formal)`",
                ));
            }
            (Some(Role::Shared | Role::Manner), _) | (Some(Role::Check), Some((_, Role::Check))) => {}
            (Some(role), None) => expected = Some((option, role)),
            (Some(_), Some((first, _))) => {
                let (first, second) = (brief(m, first), brief(m, option));
                return Some(Diagnostic::error(format!("a test cannot expect both `{first}` and `{second}`")));
            }
        }
    }
    None
}
