//! The goals of a clause's body, in the order in which they are written.

use crate::compile::Control;
use crate::heap::{Atom, Cell};

/// The most goals that are looked at. An asserted body can share its parts, and so be vast.
const MOST: usize = 10_000;

/// The goals inside the control constructs of `body`, negation included.
pub fn goals(body: Cell) -> impl Iterator<Item = Cell> {
    let mut pending = vec![body.deref()];
    let next = move || loop {
        let goal = pending.pop()?;
        match (Control::of(goal), goal.unpack(Atom::NOT_PROVABLE)) {
            (Some(Control::And(first, second) | Control::Or(first, second)), _) => pending.extend([second, first]),
            (Some(Control::IfThen { condition, then, .. }), _) => pending.extend([then, condition]),
            (Some(Control::In(_, inner)), _) | (None, Some([inner])) => pending.push(inner),
            (None, None) => return Some(goal),
        }
    };
    std::iter::from_fn(next).take(MOST)
}

/// Whether `goal` calls the predicate that `head` is for, going by name and arity.
pub fn same_predicate(goal: Cell, head: Cell) -> bool {
    (goal.as_callable().zip(head.as_callable())).is_some_and(|(goal, head)| goal.functor == head.functor)
}
