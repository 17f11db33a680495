//! Where a running program's terms live: cells, the trail, unification, copying and collection.
//!
//! The heap is one block of address space that never moves, filled from the bottom up, so a
//! term's address is its age. Every variable lives here; frames only point in.
//!
//! # The rule for holding a term
//!
//! A [`Cell`], [`Compound`], [`Text`] or [`Atom`] is good until the next collection or until
//! backtracking undoes its creation. Neither happens while a built-in runs, so a built-in may use
//! them freely, and must not keep them. What has to last is a [`Stored`] term, a pinned atom or a
//! root that the machine hands to the collector.
#![allow(unsafe_code)]

mod access;
mod atom;
mod boxed;
mod bulk;
mod cell;
mod collect;
mod compare;
mod compound;
mod construct;
mod copy;
mod flat;
mod fuel;
mod pairs;
mod region;
mod revisit;
mod rows;
mod stored;
mod trail;
mod unify;
mod walk;
mod worklist;

pub use atom::{Atom, AtomMarks, Atoms};
pub use bulk::{BulkMap, BulkTable};
pub use cell::{Cell, Tag, Text, View, keep_branch};
pub use collect::Generation;
pub use compound::{Compound, Functor};
pub use copy::Attributes;
pub use flat::{Flat, Unfit};
pub use fuel::Fuel;
pub use region::Region;
pub use rows::{RowSet, Rows, hash_of_row, same_row};
pub use stored::{Stored, StoredList};
pub use trail::Mark;
pub use unify::OccursCheck;

use bulk::{Bulk, BulkVec};
use trail::TrailEntry;

use crate::term::OutOfMemory;

/// Bytes in a cell.
pub const CELL_BYTES: usize = size_of::<Cell>();

/// Bytes past the memory limit that compiled code may fill between two checks.
pub const MARGIN: usize = 4 << 20;

/// An attributed variable that has been bound and whose hooks have yet to run.
#[derive(Clone, Copy)]
pub struct Woken {
    pub attributes: Cell,
    pub value: Cell,
}

/// The terms, trail and atoms of one engine.
///
/// `base <= young <= floor <= boundary <= top` always holds.
#[repr(C)]
pub struct Heap {
    /// Work left before the machine must pause.
    pub fuel: Fuel,
    /// The first free cell.
    pub(crate) top: *mut Cell,
    /// A change to a cell below this goes on the trail.
    pub(crate) boundary: *mut Cell,
    /// The first free trail entry.
    trail_top: *mut TrailEntry,
    /// Backtracking frees nothing below this.
    floor: *mut Cell,
    /// Whether unification may make a cyclic term.
    pub occurs_check: OccursCheck,
    /// Cells below this have survived a collection.
    young: *mut Cell,
    /// Cells below this may be reachable from a value that survives backtracking.
    lasting: *mut Cell,
    /// Checked allocation stops here.
    limit: *mut Cell,
    /// Bindings of attributed variables, oldest first.
    pub woken: Vec<Woken>,
    /// The variable and term of a unification that `OccursCheck::Error` refused.
    pub occurrence: Option<(Cell, Cell)>,
    /// The atom table.
    pub atoms: Atoms,
    /// Cells that were changed without a trail entry since the last collection.
    remembered: Vec<*mut Cell>,
    /// Unification's work list, kept to spare its allocation.
    pairs: Vec<pairs::Pairs>,

    cells: Region,
    trail: Region,
}

impl Heap {
    /// Reserves address space for a heap that may grow to `capacity` bytes.
    pub fn new(capacity: usize) -> std::io::Result<Heap> {
        let cells = Region::reserve(capacity + MARGIN)?;
        // One unification can bind every cell, and an entry is two cells wide.
        let trail = Region::reserve(2 * (capacity + MARGIN))?;
        let base = cells.start::<Cell>();
        Ok(Heap {
            fuel: Fuel::default(),
            top: base,
            boundary: base,
            trail_top: trail.start(),
            floor: base,
            occurs_check: OccursCheck::Off,
            young: base,
            lasting: base,
            limit: base.wrapping_byte_add(capacity),
            woken: Vec::new(),
            occurrence: None,
            atoms: Atoms::new(),
            remembered: Vec::new(),
            pairs: Vec::new(),

            cells,
            trail,
        })
    }

    fn base(&self) -> *mut Cell {
        self.cells.start()
    }

    /// Bytes of terms, live or not.
    pub fn term_bytes(&self) -> usize {
        self.top.addr() - self.base().addr()
    }

    /// Bytes of terms made since the last collection.
    pub fn young_bytes(&self) -> usize {
        self.top.addr() - self.young.addr()
    }

    /// Bytes of trail.
    pub fn trail_bytes(&self) -> usize {
        self.trail_top.addr() - self.trail.start::<u8>().addr() + self.remembered.len() * CELL_BYTES
    }

    /// Bytes that may still be allocated, here or elsewhere, under the memory limit.
    pub fn room(&self) -> usize {
        self.limit.addr().saturating_sub(self.top.addr())
    }

    /// Lets checked allocation take `bytes` more, as far as the reserved space allows.
    pub fn set_room(&mut self, bytes: usize) {
        let reserved = self.cells.len() - MARGIN / 4;
        self.limit = self.base().wrapping_byte_add((self.term_bytes() + bytes).min(reserved));
    }

    /// Checks that `bytes` could be allocated: call it before building a large Rust value.
    pub fn ensure_room(&self, bytes: usize) -> Result<(), OutOfMemory> {
        if bytes <= self.room() { Ok(()) } else { Err(OutOfMemory) }
    }

    /// Takes `bytes` from the room that is left, for something kept outside the heap.
    pub fn charge(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        self.ensure_room(bytes)?;
        self.limit = self.limit.wrapping_byte_sub(bytes);
        self.fuel.spend(bytes / 1024);
        Ok(())
    }

    /// The address of `count` new cells, which the caller fills.
    #[inline]
    fn allocate(&mut self, count: usize) -> Result<*mut Cell, OutOfMemory> {
        self.ensure_room(count.saturating_mul(CELL_BYTES))?;
        let start = self.top;
        self.top = start.wrapping_add(count);
        Ok(start)
    }
}
