//! Terms kept outside the heap, where backtracking and collection leave them alone.

use super::flat::relative;
use super::{AtomMarks, Attributes, Bulk, BulkVec, CELL_BYTES, Cell, Heap, Tag};
use crate::term::OutOfMemory;

/// A term in a block of its own, laid out as on the heap.
///
/// [`Stored::term`] can be read like any term, but never bound or built into a heap term: for that,
/// [`Heap::load`] makes a copy. The owner marks its atoms when atoms are collected.
pub struct Stored(Place);

enum Place {
    /// The term's own cell, and then all that it points at.
    Block(Box<[Cell]>),
    /// A header and its arguments, which are atoms and small integers, and then `[]`.
    Record([Cell; 5]),
}

/// A list that grows outside the heap and is moved there in one go, as findall/3 needs.
pub struct StoredList {
    /// Pointers are relative to the first cell. Each item is a list cell followed by its term.
    cells: BulkVec<Cell>,
    last_tail: usize,
}

impl Default for StoredList {
    fn default() -> StoredList {
        StoredList { cells: BulkVec::new_in(Bulk), last_tail: 0 }
    }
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

/// Adds `block` to `cells`, with pointers that count from the first of them.
#[inline]
fn append(cells: &mut BulkVec<Cell>, block: &[Cell]) {
    cells.reserve(block.len());
    let shift = (cells.len() * CELL_BYTES).wrapping_sub(block.as_ptr().addr());
    // SAFETY: the room was just reserved, and `relocate` fills it.
    unsafe {
        relocate(block, cells.as_mut_ptr().add(cells.len()), shift as u64);
        cells.set_len(cells.len() + block.len());
    }
}

impl Stored {
    /// `term` as a *record*, with no block of its own, if it is a small compound of atoms and small integers.
    #[inline]
    pub fn record(term: Cell) -> Option<Stored> {
        let compound = term.as_compound().filter(|_| term.deref().is(Tag::Struct))?;
        let mut cells = [compound.functor.header(), Cell::NIL, Cell::NIL, Cell::NIL, Cell::NIL];
        for (cell, arg) in cells.get_mut(1..=compound.arity())?.iter_mut().zip(compound.args()) {
            *cell = arg.is_immediate().then_some(arg)?;
        }
        Some(Stored(Place::Record(cells)))
    }

    /// The term, for reading only. A record's is good only until this value moves.
    #[inline(always)]
    pub fn term(&self) -> Cell {
        match &self.0 {
            Place::Block(cells) => cells[0],
            Place::Record(cells) => Cell::pointer(Tag::Struct, cells.as_ptr()),
        }
    }

    /// The arguments of a record, perhaps with more cells after them.
    #[inline(always)]
    pub fn fields(&self) -> Option<&[Cell]> {
        match &self.0 {
            Place::Block(_) => None,
            Place::Record(cells) => Some(&cells[1..]),
        }
    }

    /// The memory that the term takes, beyond this value's own.
    #[inline]
    pub fn bytes(&self) -> usize {
        match &self.0 {
            Place::Block(cells) => size_of_val(&**cells),
            Place::Record(_) => 0,
        }
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.cells(match &self.0 {
            Place::Block(cells) => cells,
            Place::Record(cells) => cells,
        });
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
            let mut cells = Box::<[Cell]>::new_uninit_slice(block.len());
            let start = cells.as_mut_ptr().cast::<Cell>();
            // SAFETY: there is room for the block, and `relocate` fills it.
            unsafe {
                relocate(block, start, start.addr().wrapping_sub(block.as_ptr().addr()) as u64);
                Ok(Stored(Place::Block(cells.assume_init())))
            }
        })?;
        self.charge(stored.bytes())?;
        Ok(stored)
    }

    /// Copies a stored term to the heap, with new variables.
    #[inline]
    pub fn load(&mut self, stored: &Stored) -> Result<Cell, OutOfMemory> {
        Ok(match &stored.0 {
            Place::Block(cells) => Cell::at(self.load_block(cells, cells.as_ptr().addr())?),
            Place::Record(cells) => Cell::pointer(Tag::Struct, self.load_block(cells, 0)?),
        })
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
            list.cells.push(term);
            list.cells.push(Cell::NIL);
        } else if let Some(Stored(Place::Record(cells))) = Stored::record(term) {
            list.cells.push(relative(Tag::Struct, pair + 2));
            list.cells.push(Cell::NIL);
            cells[..=term.compound().arity()].iter().for_each(|&cell| list.cells.push(cell));
        } else {
            self.scratch(|heap| {
                let block = heap.copy_block(term, Attributes::Keep)?;
                // The block goes after the head cell, so that its own first cell can be the tail.
                list.cells.push(Cell::NIL);
                append(&mut list.cells, block);
                Ok(())
            })?;
            list.cells.swap(pair, pair + 1);
            if list.cells[pair].is(Tag::Ref) {
                list.cells[pair] = relative(Tag::Ref, pair);
            }
        }
        if pair > 0 {
            list.cells[list.last_tail] = relative(Tag::List, pair);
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
