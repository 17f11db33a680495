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

/// Terms that can be gone through more than once.
pub trait Terms: ExactSizeIterator<Item = Cell> + Clone {}

impl<T: ExactSizeIterator<Item = Cell> + Clone> Terms for T {}

/// A pointer that counts from the start of its block.
pub(super) fn relative(tag: Tag, index: usize) -> Cell {
    Cell::from_bits((index * CELL_BYTES) as u64 + tag as u64)
}

impl Heap {
    /// Replaces the contents of `flat` with `terms`.
    #[inline(always)]
    pub fn flatten(&mut self, terms: &[Cell], flat: &mut Flat) -> Result<(), Unfit> {
        if flat.cells.capacity() > LONG {
            *flat = Flat::default();
        }
        flat.cells.clear();
        flat.variables.clear();
        let mut are_immediate = true;
        for term in terms.iter().map(|term| term.deref()) {
            are_immediate &= term.is_immediate();
            flat.cells.push(term);
        }
        if are_immediate { Ok(()) } else { self.flatten_subterms(terms, flat) }
    }

    #[inline(never)]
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

    /// Unifies each of `terms` with a copy of the one in its place in `row`.
    #[inline(always)]
    pub fn unify_row(&mut self, terms: impl Terms, row: &[Cell]) -> Result<bool, OutOfMemory> {
        self.unify_constants(terms.clone(), row).map_or_else(|| self.unify_loaded(terms, row), Ok)
    }

    /// The same, as far as that takes only plain bindings to atoms and small integers.
    #[inline(always)]
    pub fn unify_constants(&mut self, terms: impl Terms, row: &[Cell]) -> Option<bool> {
        for (term, &own) in terms.zip(row) {
            if !own.is_immediate().then(|| self.unify_constant_quickly(term, own))?? {
                return Some(false);
            }
        }
        Some(true)
    }

    #[inline(never)]
    fn unify_loaded(&mut self, terms: impl Terms, row: &[Cell]) -> Result<bool, OutOfMemory> {
        let copies = self.load_flat(row, terms.len())?;
        Ok(terms.zip(copies).all(|(term, copy)| self.unify(term, copy)))
    }
}

impl Flat {
    /// Turns each cell, which still points into the heap, into a pointer into the row.
    fn scan(&mut self, limit: usize) -> Result<(), Unfit> {
        // A row of its own can stay in the processor's registers.
        let mut cells = std::mem::take(&mut self.cells);
        let mut index = 0;
        let result = loop {
            let Some(cell) = cells.get(index).map(|cell| cell.deref()) else {
                break Ok(());
            };
            let end = cells.len();
            cells[index] = match cell.tag() {
                _ if cell.is_immediate() => cell,
                _ if end + 2 > limit => break Err(Unfit::TooLarge),
                Tag::List if cell.bits() & MET == 0 => {
                    let head = cell.address_as(Tag::List);
                    cells.push(Cell::at(head));
                    cells.push(Cell::at(head.wrapping_add(1)));
                    relative(Tag::List, end)
                }
                Tag::List => Cell::from_bits(cell.bits() - MET - Tag::List as u64),
                Tag::Ref => {
                    self.variables.push(cell);
                    // SAFETY: the variable is alive, and is unbound again below.
                    unsafe { *cell.address() = Cell::from_bits(relative(Tag::List, index).bits() + MET) };
                    relative(Tag::Ref, index)
                }
                Tag::Header => {
                    index += 1 + cell.raw_cells();
                    continue;
                }
                Tag::Attributed => break Err(Unfit::Attributed),
                tag => {
                    let count = 1 + cell.target().cells_after_header();
                    if end + count > limit {
                        break Err(Unfit::TooLarge);
                    }
                    (0..count).for_each(|offset| cells.push(Cell::at(cell.address().wrapping_add(offset))));
                    relative(tag, end)
                }
            };
            index += 1;
        };
        self.cells = cells;
        for &variable in &self.variables {
            // SAFETY: the variable is alive, and was unbound before it was marked.
            unsafe { *variable.address() = variable };
        }
        result
    }
}
