//! Remembering that a large term has no variables, for built-ins that meet it again and again.
//!
//! The terms are the arguments of a holder, so backtracking forgets them along with the bindings
//! that made them ground. A full collection drops the holder, so it keeps nothing alive for long.

use super::{Machine, Throws};
use crate::heap::{Atom, Cell};

const REMEMBERED: usize = 4;

impl Machine {
    /// Whether `term` is ground. If it is, asking again soon costs nothing.
    pub fn is_ground_remembering(&mut self, term: Cell) -> Throws<bool> {
        if (self.known_ground.and_then(Cell::as_compound)).is_some_and(|known| known.args().any(|one| one == term)) {
            return Ok(true);
        }
        if !term.is_ground() {
            return Ok(false);
        }
        if self.known_ground.is_none() {
            self.known_ground = Some(self.heap.compound(Atom::CALL, &[Cell::NIL; REMEMBERED])?);
            self.heap.freeze();
        }
        let known = self.known_ground.and_then(Cell::as_compound).expect("the holder is a compound");
        for place in (1..REMEMBERED).rev() {
            self.heap.set_arg(known, place, known.arg(place - 1))?;
        }
        self.heap.set_arg(known, 0, term)?;
        Ok(true)
    }

    /// Must be called when a program puts `value` in place of an argument of one of its terms.
    #[inline]
    pub fn note_replacement(&mut self, value: Cell) {
        if !value.is_atomic() {
            self.known_ground = None;
        }
    }
}
