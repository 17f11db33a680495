//! Terms kept outside the heap, where backtracking and collection leave them alone.

use super::{AtomMarks, Attributes, CELL_BYTES, Cell, Heap, Tag};
use crate::term::OutOfMemory;

/// A term in a block of its own, laid out as on the heap.
///
/// [`Stored::term`] can be read like any term, but never bound or built into a heap term: for that,
/// [`Heap::load`] makes a copy. The owner marks its atoms when atoms are collected.
pub struct Stored(Vec<Cell>);

/// A list that grows outside the heap and is moved there in one go, as findall/3 needs.
#[derive(Default)]
pub struct StoredList {
    /// Pointers are relative to the first cell. Each item is a list cell followed by its term.
    cells: Vec<Cell>,
    last_tail: usize,
}

/// Writes `source` at `target`, with `shift` added to every pointer.
///
/// # Safety
/// `target` has room for `source`, which consists of whole terms.
#[inline]
unsafe fn relocate(source: &[Cell], target: *mut Cell, shift: u64) {
    const POINTERS: u64 = !(1 << Tag::Int as u8 | 1 << Tag::Atom as u8 | 1 << Tag::Header as u8);
    let mut index = 0;
    while let Some(&cell) = source.get(index) {
        let moved = cell.bits().wrapping_add(shift * (POINTERS >> cell.tag() as u8 & 1));
        // SAFETY: the caller promises the room, and a box's raw cells follow its header.
        unsafe {
            *target.add(index) = Cell::from_bits(moved);
            index += 1;
            if let raw @ 1.. = cell.raw_cells() {
                target.add(index).copy_from_nonoverlapping(source.as_ptr().add(index), raw);
                index += raw;
            }
        }
    }
}

/// Adds `block` to `cells`, for a reader who will find the first of `cells` at address `origin`.
#[inline]
fn append(cells: &mut Vec<Cell>, block: &[Cell], origin: usize) {
    cells.reserve(block.len());
    let shift = (origin + cells.len() * CELL_BYTES).wrapping_sub(block.as_ptr().addr());
    // SAFETY: the room was just reserved, and `relocate` fills it.
    unsafe {
        relocate(block, cells.as_mut_ptr().add(cells.len()), shift as u64);
        cells.set_len(cells.len() + block.len());
    }
}

impl Stored {
    /// The term, for reading only.
    #[inline]
    pub fn term(&self) -> Cell {
        self.0[0]
    }

    /// The memory that the term takes.
    pub fn bytes(&self) -> usize {
        self.0.len() * CELL_BYTES
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.cells(&self.0);
    }
}

impl StoredList {
    /// The memory that the list takes.
    pub fn bytes(&self) -> usize {
        self.cells.len() * CELL_BYTES
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.cells(&self.cells);
    }

    /// Empties the list and keeps its memory.
    pub fn clear(&mut self) {
        self.cells.clear();
    }
}

impl Heap {
    /// Copies a term out of the heap.
    pub fn store(&mut self, term: Cell, attributes: Attributes) -> Result<Stored, OutOfMemory> {
        let stored = self.scratch(|heap| {
            let block = heap.copy_block(term, attributes)?;
            let mut cells = Vec::<Cell>::with_capacity(block.len());
            let origin = cells.as_mut_ptr() as usize;
            append(&mut cells, block, origin);
            Ok(Stored(cells))
        })?;
        self.charge(stored.bytes())?;
        Ok(stored)
    }

    /// Copies a stored term to the heap, with new variables.
    #[inline]
    pub fn load(&mut self, stored: &Stored) -> Result<Cell, OutOfMemory> {
        let start = self.load_block(&stored.0, stored.0.as_ptr().addr())?;
        Ok(Cell::at(start))
    }

    #[inline]
    pub(super) fn load_block(&mut self, block: &[Cell], origin: usize) -> Result<*mut Cell, OutOfMemory> {
        let start = self.allocate(block.len())?;
        // SAFETY: that many cells were just allocated.
        unsafe { relocate(block, start, start.addr().wrapping_sub(origin) as u64) };
        self.fuel.spend(block.len() / 64);
        Ok(start)
    }

    /// Adds a copy of `term` to the end of `list`.
    pub fn push_stored(&mut self, list: &mut StoredList, term: Cell) -> Result<(), OutOfMemory> {
        let (term, pair) = (term.deref(), list.cells.len());
        if term.is_immediate() {
            list.cells.extend([term, Cell::NIL]);
        } else {
            self.scratch(|heap| {
                let block = heap.copy_block(term, Attributes::Keep)?;
                // The block goes after the head cell, so that its own first cell can be the tail.
                list.cells.push(Cell::NIL);
                append(&mut list.cells, block, 0);
                Ok(())
            })?;
            list.cells.swap(pair, pair + 1);
            if list.cells[pair].is(Tag::Ref) {
                list.cells[pair] = Cell::from_bits((pair * CELL_BYTES) as u64);
            }
        }
        if pair > 0 {
            list.cells[list.last_tail] = Cell::from_bits((pair * CELL_BYTES) as u64 + Tag::List as u64);
        }
        list.last_tail = pair + 1;
        self.charge((list.cells.len() - pair) * CELL_BYTES)
    }

    /// Copies a stored list to the heap, ending in `tail`.
    pub fn load_list(&mut self, list: &StoredList, tail: Cell) -> Result<Cell, OutOfMemory> {
        if list.cells.is_empty() {
            return Ok(tail);
        }
        let start = self.load_block(&list.cells, 0)?;
        // SAFETY: the last tail is one of the cells just loaded.
        unsafe { *start.add(list.last_tail) = tail };
        Ok(Cell::pointer(Tag::List, start))
    }
}
