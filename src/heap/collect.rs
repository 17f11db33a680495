//! The garbage collector: generational, marking, and sliding.
//!
//! Live cells keep their order, so a variable keeps its age and a choice point its part of the
//! heap. Marks go in a bitmap, and a cell's new address is the number of marks before it, so the
//! work is in proportion to what is live.
//!
//! Whatever survives a collection is old. The trail boundary never falls below the old cells, so
//! the trail names each old cell that may point at a young one, and a collection of the young
//! generation needs to look at no other.

use rustc_hash::FxHashSet;

use super::worklist::Worklist;
use super::{AtomMarks, CELL_BYTES, Cell, Heap, Mark, Tag, TrailEntry};

/// How much of the heap to collect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Generation {
    /// The cells made since the last collection.
    Young,
    All,
}

/// The part of the heap that is being collected, and which of its cells are live.
struct Space {
    start: *mut Cell,
    length: usize,
    marks: Vec<u64>,
    /// For each word of `marks`, the live cells before it.
    live_before: Vec<usize>,
    /// The cells before the first dead one, which stay where they are.
    unmoved: usize,
}

impl Space {
    /// The index of `address`, which is `length` or more for an old cell.
    #[inline(always)]
    fn index(&self, address: *mut Cell) -> usize {
        address.addr().wrapping_sub(self.start.addr()) / CELL_BYTES
    }

    #[inline(always)]
    fn holds(&self, cell: Cell) -> bool {
        !cell.is_immediate() && self.index(cell.address()) < self.length
    }

    /// Marks `count` cells from `index` on. Returns whether any was not marked before.
    #[inline(always)]
    fn claim(&mut self, mut index: usize, mut count: usize) -> bool {
        let mut fresh = 0;
        loop {
            let here = count.min(64 - index % 64);
            let (word, bits) = (&mut self.marks[index / 64], u64::MAX >> (64 - here) << (index % 64));
            fresh |= bits & !*word;
            *word |= bits;
            if here == count {
                return fresh != 0;
            }
            (index, count) = (index + here, count - here);
        }
    }

    #[inline(always)]
    fn is_live(&self, address: *mut Cell) -> bool {
        let index = self.index(address);
        index >= self.length || self.marks[index / 64] >> (index % 64) & 1 == 1
    }

    /// Marks everything that `root` reaches. The `stack` is empty before and after.
    fn mark(&mut self, root: Cell, stack: &mut Vec<Cell>) {
        if !self.holds(root) {
            return;
        }
        let mut pending = Worklist::new(root, stack);
        while let Some(cell) = pending.pop() {
            let (address, index) = (cell.address(), self.index(cell.address()));
            // A variable inside a compound may be marked before the rest, and is then followed twice.
            let terms = if cell.is(Tag::List) || cell.is(Tag::Attributed) {
                0..2
            } else if cell.is(Tag::Ref) {
                0..1
            } else if self.is_live(address) {
                continue;
            } else {
                1..1 + cell.target().cells_after_header()
            };
            if !self.claim(index, terms.end) || cell.is(Tag::Boxed) {
                continue;
            }
            for offset in terms.rev() {
                let term = Cell::at(address.wrapping_add(offset));
                if self.holds(term) {
                    pending.push(term);
                }
            }
        }
    }

    fn count_live(&mut self) {
        let mut live = 0;
        self.live_before.extend(self.marks.iter().map(|word| {
            let before = live;
            live += word.count_ones() as usize;
            before
        }));
        self.unmoved = 64 * self.marks.iter().take_while(|&&word| word == u64::MAX).count();
    }

    /// Where the first live cell at or after `address` will be.
    #[inline(always)]
    fn new_address(&self, address: *mut Cell) -> *mut Cell {
        let index = self.index(address);
        if index < self.unmoved || index > self.length {
            return address;
        }
        let earlier = self.marks[index / 64] & ((1 << (index % 64)) - 1);
        self.start.wrapping_add(self.live_before[index / 64] + earlier.count_ones() as usize)
    }

    #[inline(always)]
    fn moved(&self, cell: Cell) -> Cell {
        if cell.is_immediate() { cell } else { Cell::pointer(cell.tag(), self.new_address(cell.address())) }
    }

    /// Slides the live cells down. Returns the first free cell.
    fn slide(&self) -> *mut Cell {
        let end = self.start.wrapping_add(self.length);
        if self.new_address(end) == end {
            return end;
        }
        let mut free = self.start;
        let mut raw = 0;
        for (word_index, &word) in self.marks.iter().enumerate() {
            let mut remaining = word;
            while remaining != 0 {
                let index = word_index * 64 + remaining.trailing_zeros() as usize;
                remaining &= remaining - 1;
                // SAFETY: a marked cell is in the space, and `free` is never past it.
                unsafe {
                    let cell = *self.start.add(index);
                    *free = if raw > 0 {
                        raw -= 1;
                        cell
                    } else if cell.is(Tag::Header) {
                        raw = cell.raw_cells();
                        cell
                    } else {
                        self.moved(cell)
                    };
                    free = free.add(1);
                }
            }
        }
        free
    }
}

impl Heap {
    /// Frees the cells that `roots` cannot reach, and updates the roots and the `choices`, which
    /// are oldest first.
    ///
    /// # Safety
    /// `roots` are distinct places outside the heap, each holding a term, and they are all the
    /// terms that will be used afterwards.
    pub unsafe fn collect(&mut self, generation: Generation, roots: &[*mut Cell], choices: &mut [impl AsMut<Mark>]) {
        let start = if generation == Generation::All { self.base() } else { self.young };
        let length = (self.top.addr() - start.addr()) / CELL_BYTES;
        let marks = vec![0; length / 64 + 1];
        let mut space = Space { start, length, marks, live_before: Vec::new(), unmoved: 0 };
        let stack = &mut Vec::new();

        debug_assert!(self.woken.is_empty());
        let old_roots = self.old_cells_pointing_into(&space);
        self.drop_needless_entries(choices);
        for &root in roots.iter().chain(&old_roots) {
            // SAFETY: every root holds a term.
            space.mark(unsafe { *root }, stack);
        }
        for entry in self.trail_entries().iter().filter(|entry| !entry.is_plain_binding()) {
            space.mark(entry.old, stack);
        }

        space.count_live();
        for &root in roots.iter().chain(&old_roots) {
            // SAFETY: every root holds a term, and no place is listed twice.
            unsafe { *root = space.moved(*root) };
        }
        self.rewrite_trail(choices, |entry, _| {
            let moved = || TrailEntry { address: space.new_address(entry.address), old: space.moved(entry.old) };
            space.is_live(entry.address).then(moved)
        });
        for choice in choices {
            choice.as_mut().top = space.new_address(choice.as_mut().top);
        }
        self.lasting = space.new_address(self.lasting);
        self.top = space.slide();
        (self.young, self.floor, self.boundary) = (self.top, self.top, self.top);
        if cfg!(debug_assertions) {
            // SAFETY: the freed cells are in the heap. Headers there make a stale pointer panic.
            unsafe { self.top.write_bytes(0xF6, length - self.top.offset_from_unsigned(start)) };
        }
    }

    /// Whether collecting `generation` could move what `cell` points at.
    #[inline]
    pub fn would_collect(&self, generation: Generation, cell: Cell) -> bool {
        !cell.is_immediate() && (generation == Generation::All || cell.address() >= self.young)
    }

    fn trail_entries(&self) -> &[TrailEntry] {
        let start = self.trail.start::<TrailEntry>();
        // SAFETY: the entries below the top are initialised.
        unsafe { std::slice::from_raw_parts(start, self.trail_top.offset_from_unsigned(start)) }
    }

    fn old_cells_pointing_into(&mut self, space: &Space) -> Vec<*mut Cell> {
        let mut cells = std::mem::take(&mut self.remembered);
        let points_in = |&address: &*mut Cell| address < space.start && space.holds(Cell::at(address));
        cells.retain(points_in);
        cells.extend(self.trail_entries().iter().map(|entry| entry.address).filter(points_in));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Drops the entries for cells that backtracking frees anyway, and all but the first for a
    /// cell that changed several times under one choice point.
    fn drop_needless_entries(&mut self, choices: &mut [impl AsMut<Mark>]) {
        let lasting = self.lasting;
        let mut assigned = FxHashSet::default();
        self.rewrite_trail(choices, |entry, choice| {
            let choice = choice?;
            let needed = entry.address < choice.top.max(lasting)
                && (entry.is_plain_binding() || assigned.insert((entry.address, choice.trail_top)));
            needed.then_some(entry)
        });
    }

    /// Replaces or drops each trail entry, oldest first. `rewrite` also gets the choice point that
    /// the entry belongs to.
    fn rewrite_trail(
        &mut self,
        choices: &mut [impl AsMut<Mark>],
        mut rewrite: impl FnMut(TrailEntry, Option<Mark>) -> Option<TrailEntry>,
    ) {
        let mut next = self.trail.start::<TrailEntry>();
        let mut free = next;
        let mut owner = None;
        let mut end = self.tentative_mark();
        for mark in choices.iter_mut().map(AsMut::as_mut).chain([&mut end]) {
            while next < mark.trail_top {
                // SAFETY: `next` is below the top of the trail, and `free` is never past it.
                unsafe {
                    if let Some(entry) = rewrite(*next, owner) {
                        *free = entry;
                        free = free.add(1);
                    }
                    next = next.add(1);
                }
            }
            owner = Some(*mark);
            mark.trail_top = free;
        }
        self.trail_top = free;
    }

    /// Starts a collection of atoms, straight after collecting the whole heap, with the atoms of
    /// the heap and the trail marked.
    pub fn mark_atoms(&self) -> AtomMarks {
        let mut marks = self.atoms.marks();
        // SAFETY: after a full collection every cell below the top is part of a term.
        marks.cells(unsafe { std::slice::from_raw_parts(self.base(), self.term_bytes() / CELL_BYTES) });
        self.trail_entries().iter().for_each(|entry| marks.cells(&[entry.old]));
        marks
    }

    /// Gives unused memory back to the system, keeping `spare` bytes ready.
    pub fn release_memory(&mut self, spare: usize) {
        // SAFETY: nothing is in use above the top of the heap or of the trail.
        unsafe {
            self.cells.release_after(self.term_bytes() + spare);
            self.trail.release_after(self.trail_bytes() + spare);
        }
    }
}

impl TrailEntry {
    /// Whether the cell was an unbound variable without attributes.
    fn is_plain_binding(&self) -> bool {
        self.old == Cell::pointer(Tag::Ref, self.address)
    }
}
