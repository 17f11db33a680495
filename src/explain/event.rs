//! What an observer is told, and what it can answer.

use std::rc::Rc;

use super::frame::Site;
use crate::database::Clause;
use crate::heap::Cell;

/// Something that happens to a frame.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    Call,
    /// The goal is about to be unified with a head that matches it.
    Try {
        clause: &'a Rc<Clause>,
        /// The next few clauses that match too.
        later: &'a [Rc<Clause>],
        is_first: bool,
    },
    Exit {
        /// Whether the goal has left choices.
        more: bool,
    },
    /// Backtracking has come back to a goal that has no clauses to show.
    Redo,
    Fail,
    /// The frame's body has passed a mark in this control construct.
    Passed(Mark, Cell, Site),
    /// A ball ends the frame, and all others that are newer than `level`.
    Thrown {
        ball: Cell,
        level: Cell,
    },
}

/// A point in a control construct.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Just after a cut.
    Cut,
    /// Before a disjunction or an if-then-else.
    Fork,
    Either,
    Or,
    If,
    /// The condition of `*->`, which leaves its choices.
    SoftIf,
    Then,
    Else,
    /// The end of a goal that a predicate of the library has called.
    Solved,
}

impl Mark {
    pub fn cell(self) -> Cell {
        Cell::count(self as usize)
    }

    pub fn of(cell: Cell) -> Option<Mark> {
        use Mark::*;
        let all = [Cut, Fork, Either, Or, If, SoftIf, Then, Else, Solved];
        all.into_iter().find(|mark| mark.cell() == cell)
    }
}

/// How the search goes on after an event.
#[derive(Clone, Copy)]
#[must_use]
pub enum Verdict {
    Proceed,
    /// By backtracking straight to this level.
    FailTo(Cell),
}
