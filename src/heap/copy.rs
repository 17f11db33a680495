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
    pub(super) fn copy_block(
        &mut self,
        term: Cell,
        attributes: Attributes,
    ) -> Result<&[Cell], OutOfMemory> {
        let start = self.allocate(1)?;
        // SAFETY: the first cell was just allocated, and what `scan` overwrites is put back here.
        unsafe {
            *start = term;
            let copied = self.scan(start, attributes);
            while let Some(TrailEntry { address, old }) = self.overwritten.pop() {
                *address = old;
            }
            if copied.is_err() {
                self.top = start;
            }
            let length = self.top.offset_from_unsigned(start);
            self.fuel.spend(length / 16);
            copied.map(|()| std::slice::from_raw_parts(start, length))
        }
    }

    /// Turns each cell from `start` up, which still points at an original, into its copy.
    ///
    /// # Safety
    /// The cells from `start` to the top hold terms, and the caller restores `overwritten`.
    unsafe fn scan(&mut self, start: *mut Cell, attributes: Attributes) -> Result<(), OutOfMemory> {
        let mut place = start;
        while place < self.top {
            // SAFETY: `place` is in the copy, and headers say how much to skip.
            unsafe {
                let cell = *place;
                if !cell.is_immediate() && !cell.is(Tag::Header) {
                    *place = self.copy_of(cell, place, start, attributes)?;
                }
                place = place.add(1 + cell.raw_cells());
            }
        }
        Ok(())
    }

    /// # Safety
    /// `cell` is a term, to be stored at `place` in the copy that begins at `start`.
    #[inline(always)]
    unsafe fn copy_of(
        &mut self,
        mut cell: Cell,
        place: *mut Cell,
        start: *mut Cell,
        attributes: Attributes,
    ) -> Result<Cell, OutOfMemory> {
        while !cell.is_immediate() {
            if (start..self.top).contains(&cell.address()) {
                break;
            }
            let (tag, first) = (cell.tag(), cell.target());
            let (copy, forward) = match tag {
                Tag::Ref | Tag::List if first.is(Tag::Header) => {
                    return Ok(Cell::pointer(tag, first.address()));
                }
                Tag::Ref | Tag::Attributed if first != cell => {
                    cell = first;
                    continue;
                }
                Tag::Struct | Tag::Boxed if !first.is(Tag::Header) => return Ok(first),
                Tag::Attributed if attributes == Attributes::Keep => {
                    let copy = Cell::pointer(tag, self.duplicate(cell, 2)?);
                    (copy, copy)
                }
                Tag::Ref | Tag::Attributed => (
                    Cell::pointer(Tag::Ref, place),
                    Cell::pointer(Tag::Ref, place),
                ),
                Tag::List => {
                    let pair = self.duplicate(cell, 2)?;
                    (Cell::pointer(tag, pair), Cell::pointer(Tag::Header, pair))
                }
                _ => {
                    let copy =
                        Cell::pointer(tag, self.duplicate(cell, 1 + first.cells_after_header())?);
                    (copy, copy)
                }
            };
            self.overwritten.push(TrailEntry {
                address: cell.address(),
                old: first,
            });
            // SAFETY: the original is alive, and its first cell has just been saved.
            unsafe { *cell.address() = forward };
            return Ok(copy);
        }
        Ok(cell)
    }

    /// Copies the `count` cells that `original` points at to the top of the heap, as they are.
    #[inline(always)]
    fn duplicate(&mut self, original: Cell, count: usize) -> Result<*mut Cell, OutOfMemory> {
        let copy = self.allocate(count)?;
        for index in 0..count {
            // SAFETY: both blocks have `count` cells. Volatile keeps this short loop from
            // becoming a call to `memcpy`.
            unsafe {
                copy.add(index)
                    .write_volatile(*original.address().add(index))
            };
        }
        Ok(copy)
    }
}
