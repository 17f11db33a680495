//! What the questions asked so far have shown about a call's arguments.

use std::cmp::Ordering;

use super::{Path, Test};
use crate::heap::{Cell, Tag};

/// One side of a comparison.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Probe {
    At(Path),
    Int(Cell),
}

/// What is at a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finding {
    /// A term with the key of this one.
    Like(Cell),
    /// A term with a key that no clause has there.
    Unlike,
    /// A bound term that passes or fails a test.
    Typed(Test, bool),
    /// A variable, or nothing because the position does not exist.
    Open,
}

#[derive(Clone, Default)]
pub(super) struct Knowledge {
    pub findings: Vec<(Path, Finding)>,
    /// The pairs that are small integers.
    pub orders: Vec<(Probe, Probe, Ordering)>,
    /// Whether a pair was not, which ends the comparing.
    pub incomparable: bool,
    /// Whether two positions have been found that may unify. That ends the search for ones that do not.
    pub has_alike_twins: bool,
}

impl Knowledge {
    fn at(&self, path: Path) -> impl Iterator<Item = Finding> {
        let here = self.findings.iter().filter(move |(at, _)| *at == path);
        here.map(|&(_, finding)| finding)
    }

    /// Whether asking for the key at `path` would tell nothing new.
    pub fn has_asked_key(&self, path: Path) -> bool {
        self.at(path).any(|finding| !matches!(finding, Finding::Typed(..)))
    }

    /// A term that is the same at the top as the one at `path`. Boxes can share a key and differ.
    pub fn likeness(&self, path: Path) -> Option<Cell> {
        self.at(path).find_map(|finding| match finding {
            Finding::Like(term) if !term.is(Tag::Boxed) => Some(term),
            _ => None,
        })
    }

    pub fn is_open(&self, path: Path) -> bool {
        self.at(path).any(|finding| finding == Finding::Open)
    }

    /// The result of `test` on the term at `path`, if that is bound and the result is known.
    pub fn passes(&self, path: Path, test: Test) -> Option<bool> {
        let mut compared = self.orders.iter().flat_map(|&(left, right, _)| [left, right]);
        let integer = compared.any(|probe| probe == Probe::At(path));
        if let Some(term) = self.likeness(path).or(integer.then_some(Cell::count(0))) {
            return Some(test.holds(term));
        }
        self.at(path).find_map(|finding| match (finding, test) {
            (Finding::Open, _) => None,
            (_, Test::Var | Test::Nonvar) => Some(test == Test::Nonvar),
            (Finding::Typed(made, result), _) if made == test => Some(result),
            _ => None,
        })
    }

    pub fn order(&self, left: Probe, right: Probe) -> Option<Ordering> {
        self.orders.iter().find_map(|&(a, b, order)| {
            let reversed = ((b, a) == (left, right)).then_some(order.reverse());
            ((a, b) == (left, right)).then_some(order).or(reversed)
        })
    }
}
