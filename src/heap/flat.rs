//! Terms in a form in which variants are equal cell for cell, so that they can be hashed.
//!
//! A row of terms is laid out as on the heap, breadth first and with nothing shared. Its first
//! cells are the terms, and its pointers count from its start.

use super::{CELL_BYTES, Cell, Heap, Tag};
use crate::term::OutOfMemory;

/// A row with more cells than this is checked for cycles, and its memory is not used again.
const LONG: usize = 1 << 20;

/// No address has this bit. It marks a variable that has been met, and holds its place in the row.
const MET: u64 = 1 << 63;

/// A row of terms, as [`Heap::flatten`] left it.
#[derive(Default)]
pub struct Flat {
    pub cells: Vec<Cell>,
    /// The terms' variables on the heap, in an order that all variants share.
    pub variables: Vec<Cell>,
}

/// Why terms have no flat form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unfit {
    Attributed,
    Cyclic,
    TooLarge,
}

fn relative(tag: Tag, index: usize) -> Cell {
    Cell::from_bits((index * CELL_BYTES) as u64 + tag as u64)
}

impl Heap {
    /// Replaces the contents of `flat` with `terms`.
    #[inline]
    pub fn flatten(&mut self, terms: &[Cell], flat: &mut Flat) -> Result<(), Unfit> {
        if flat.cells.capacity() > LONG {
            *flat = Flat::default();
        }
        flat.cells.clear();
        flat.variables.clear();
        flat.cells.extend(terms.iter().map(|term| term.deref()));
        if flat.cells.iter().all(|cell| cell.is_immediate()) {
            return Ok(());
        }
        self.flatten_subterms(terms, flat)
    }

    fn flatten_subterms(&mut self, terms: &[Cell], flat: &mut Flat) -> Result<(), Unfit> {
        let room = self.room() / CELL_BYTES;
        let mut result = flat.scan(room.min(LONG));
        if result == Err(Unfit::TooLarge) {
            if !terms.iter().all(|term| term.is_acyclic()) {
                return Err(Unfit::Cyclic);
            }
            (flat.cells, flat.variables) = (terms.to_vec(), Vec::new());
            result = flat.scan(room);
        }
        self.fuel.spend(flat.cells.len() / 16);
        result
    }

    /// Copies a row of `count` terms to the heap, with new variables.
    #[inline]
    pub fn load_flat(&mut self, row: &[Cell], count: usize) -> Result<impl Iterator<Item = Cell> + use<>, OutOfMemory> {
        assert!(count <= row.len());
        let start = self.load_block(row, 0)?;
        Ok((0..count).map(move |index| Cell::at(start.wrapping_add(index))))
    }
}

impl Flat {
    /// Turns each cell, which still points into the heap, into a pointer into the row.
    fn scan(&mut self, limit: usize) -> Result<(), Unfit> {
        let (mut index, mut result) = (0, Ok(()));
        while index < self.cells.len() && result.is_ok() {
            let cell = self.cells[index].deref();
            if cell.is_immediate() {
                self.cells[index] = cell;
            } else if cell.is(Tag::Header) {
                index += cell.raw_cells();
            } else {
                result = (self.place(cell, index, limit)).map(|placed| self.cells[index] = placed);
            }
            index += 1;
        }
        for &variable in &self.variables {
            // SAFETY: the variable is alive, and was unbound before `place` marked it.
            unsafe { *variable.address() = variable };
        }
        result
    }

    /// The cell for `term` at `index`. The top of a compound or a box goes to the end of the row.
    #[inline(always)]
    fn place(&mut self, term: Cell, index: usize, limit: usize) -> Result<Cell, Unfit> {
        let count = match term.tag() {
            Tag::List if term.bits() & MET != 0 => {
                return Ok(Cell::from_bits(term.bits() - MET - Tag::List as u64));
            }
            Tag::Ref => {
                self.variables.push(term);
                let mark = Cell::from_bits(relative(Tag::List, index).bits() + MET);
                // SAFETY: the variable is alive, and `scan` unbinds it before it returns.
                unsafe { *term.address() = mark };
                return Ok(relative(Tag::Ref, index));
            }
            Tag::Attributed => return Err(Unfit::Attributed),
            Tag::List => 2,
            _ => 1 + term.target().cells_after_header(),
        };
        let end = self.cells.len();
        if end + count > limit {
            return Err(Unfit::TooLarge);
        }
        for offset in 0..count {
            self.cells.push(Cell::at(term.address().wrapping_add(offset)));
        }
        Ok(relative(term.tag(), end))
    }
}
