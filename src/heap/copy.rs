//! Copying a term to the top of the heap, with its sharing and its cycles.
//!
//! This is Cheney's algorithm: the copy is its own work list. Each original is overwritten with
//! the address of its copy for the duration, so nothing is copied twice. A list cell has no header
//! to overwrite, so its head cell is, with a header-tagged address that no term can be taken for.

use super::{Cell, Heap, Tag, TrailEntry};
use crate::term::OutOfMemory;

/// What a copy does with the attributes of variables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attributes {
    Keep,
    Drop,
}

impl Heap {
    /// A copy of `term` with new variables.
    pub fn copy(&mut self, term: Cell, attributes: Attributes) -> Result<Cell, OutOfMemory> {
        let term = term.deref();
        if term.is_immediate() {
            return Ok(term);
        }
        Ok(self.copy_block(term, attributes)?[0])
    }

    /// Copies `term` into a block of cells that points at nothing outside itself and whose first
    /// cell is the term.
    pub(super) fn copy_block(&mut self, term: Cell, attributes: Attributes) -> Result<&[Cell], OutOfMemory> {
        let start = self.allocate(1)?;
        let mut copier = Copier { start, top: self.top, limit: self.limit, saved: self.trail_top, attributes };
        // SAFETY: the first cell was just allocated. The trail has room for an entry for each cell
        // of the heap, and what `scan` overwrites is put back here.
        unsafe {
            *start = term;
            let copied = copier.scan();
            while copier.saved != self.trail_top {
                copier.saved = copier.saved.sub(1);
                *(*copier.saved).address = (*copier.saved).old;
            }
            self.top = if copied.is_ok() { copier.top } else { start };
            let length = self.top.offset_from_unsigned(start);
            self.fuel.spend(length / 16);
            copied.map(|()| std::slice::from_raw_parts(start, length))
        }
    }
}

/// A copy in progress, apart from the heap so that it can stay in the processor's registers.
struct Copier {
    start: *mut Cell,
    top: *mut Cell,
    limit: *mut Cell,
    /// Where the next overwritten cell is saved, in the free part of the trail.
    saved: *mut TrailEntry,
    attributes: Attributes,
}

impl Copier {
    /// Turns each cell of the copy, which still points at an original, into its copy.
    ///
    /// # Safety
    /// The cells of the copy hold terms, and the caller restores the saved cells.
    #[inline(always)]
    unsafe fn scan(&mut self) -> Result<(), OutOfMemory> {
        let mut place = self.start;
        while place < self.top {
            // SAFETY: `place` is in the copy, and headers say how much to skip.
            unsafe {
                let cell = *place;
                if cell.is(Tag::Header) {
                    place = place.add(cell.raw_cells());
                } else if !cell.is_immediate() && !self.is_copy(cell) {
                    *place = self.copy_of(cell, place)?;
                }
                place = place.add(1);
            }
        }
        Ok(())
    }

    /// Whether `cell` points into the copy, as a variable does once it has been copied.
    #[inline(always)]
    fn is_copy(&self, cell: Cell) -> bool {
        (self.start..self.top).contains(&cell.address())
    }

    /// # Safety
    /// `cell` points at an original term, and its copy is to be stored at `place` in the copy.
    #[inline(always)]
    unsafe fn copy_of(&mut self, mut cell: Cell, place: *mut Cell) -> Result<Cell, OutOfMemory> {
        let (copy, forward) = loop {
            let first = cell.target();
            if cell.is(Tag::List) {
                if first.is(Tag::Header) {
                    return Ok(Cell::pointer(Tag::List, first.address()));
                }
                let pair = self.duplicate(cell, 2)?;
                break (Cell::pointer(Tag::List, pair), Cell::pointer(Tag::Header, pair));
            } else if !cell.is_reference() {
                if !first.is(Tag::Header) {
                    return Ok(first);
                }
                let copy = Cell::pointer(cell.tag(), self.duplicate(cell, 1 + first.cells_after_header())?);
                break (copy, copy);
            } else if first.is(Tag::Header) {
                return Ok(Cell::pointer(Tag::Ref, first.address()));
            } else if first.is_immediate() || self.is_copy(first) {
                return Ok(first);
            } else if first != cell {
                cell = first;
            } else if cell.is(Tag::Attributed) && self.attributes == Attributes::Keep {
                let copy = Cell::pointer(Tag::Attributed, self.duplicate(cell, 2)?);
                break (copy, copy);
            } else {
                break (Cell::pointer(Tag::Ref, place), Cell::pointer(Tag::Ref, place));
            }
        };
        let address = cell.address();
        // SAFETY: the original is alive, and there is room to save its first cell.
        unsafe {
            *self.saved = TrailEntry { address, old: *address };
            self.saved = self.saved.add(1);
            *address = forward;
        }
        Ok(copy)
    }

    /// Adds to the copy the `count` cells that `original` points at, as they are.
    #[inline(always)]
    fn duplicate(&mut self, original: Cell, count: usize) -> Result<*mut Cell, OutOfMemory> {
        let copy = self.top;
        self.top = copy.wrapping_add(count);
        if self.top > self.limit {
            return Err(OutOfMemory);
        }
        for index in 0..count {
            // SAFETY: both blocks have `count` cells. Volatile keeps this short loop from
            // becoming a call to `memcpy`.
            unsafe { copy.add(index).write_volatile(*original.address().add(index)) };
        }
        Ok(copy)
    }
}
