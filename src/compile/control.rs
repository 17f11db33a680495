//! The control structure of a clause, as read off its term.

use smallvec::{SmallVec, smallvec};

use crate::heap::{Atom, Cell};

/// A clause's head and body. The body of a fact is `true`.
#[inline]
pub fn head_and_body(clause: Cell) -> (Cell, Cell) {
    clause.unpack(Atom::NECK).map_or((clause, Atom::TRUE.cell()), |[head, body]| (head, body))
}

/// A construct that a cut inside it can reach through.
#[derive(Clone, Copy)]
pub enum Control {
    And(Cell, Cell),
    Or(Cell, Cell),
    IfThen {
        condition: Cell,
        then: Cell,
        soft: bool,
    },
    /// `Module:Goal`, with the module known.
    In(Atom, Cell),
}

impl Control {
    pub fn of(goal: Cell) -> Option<Control> {
        let compound = goal.as_compound().filter(|compound| compound.arity() == 2)?;
        let (left, right) = (compound.arg(0), compound.arg(1));
        Some(match compound.name() {
            Atom::COMMA => Control::And(left, right),
            Atom::SEMICOLON | Atom::BAR => Control::Or(left, right),
            Atom::ARROW => Control::IfThen { condition: left, then: right, soft: false },
            Atom::SOFT_ARROW => Control::IfThen { condition: left, then: right, soft: true },
            Atom::COLON => Control::In(left.as_atom()?, right),
            _ => return None,
        })
    }
}

/// The goals of a conjunction, however it is bracketed. Endless if the conjunction is cyclic.
pub fn conjuncts(body: Cell) -> impl Iterator<Item = Cell> {
    let mut pending: SmallVec<[Cell; 4]> = smallvec![body.deref()];
    std::iter::from_fn(move || {
        let mut goal = pending.pop()?;
        while let Some([first, rest]) = goal.unpack(Atom::COMMA) {
            pending.push(rest);
            goal = first;
        }
        Some(goal)
    })
}

/// Whether `goal` is a control construct or a negation.
pub fn has_goals(goal: Cell) -> bool {
    Control::of(goal).is_some() || goal.unpack::<1>(Atom::NOT_PROVABLE).is_some()
}

/// What stands where `body` needs a goal and is not one yet: variables, numbers and strings.
pub fn non_callable_parts(body: Cell) -> impl Iterator<Item = Cell> {
    body.subterms_where(has_goals).filter(|part| part.as_callable().is_none())
}
