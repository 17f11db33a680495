//! Lists and sets of rows of flattened terms, packed together.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::{AtomMarks, Bulk, BulkVec, CELL_BYTES, Cell};

/// Up to this many rows, searching beats hashing.
const FEW: usize = 8;

/// From this many rows on, a set is too large for the processor's nearest caches.
const MANY: usize = 4096;

/// The most rows in a batch.
const BATCH: usize = 64;

/// Rows in the order in which they were added.
pub struct Rows {
    cells: BulkVec<Cell>,
    /// Where each row ends. This is empty while all rows are as long as the first.
    ends: Vec<usize>,
    first_length: usize,
    count: usize,
}

impl Default for Rows {
    fn default() -> Rows {
        Rows { cells: BulkVec::new_in(Bulk), ends: Vec::new(), first_length: 0, count: 0 }
    }
}

impl Rows {
    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        (self.cells.len() + self.ends.len()) * CELL_BYTES
    }

    /// The row at `index`, if there is one and all rows are as long.
    #[inline(always)]
    pub fn even_row(&self, index: usize) -> Option<&[Cell]> {
        let start = index * self.first_length;
        self.cells.get(start..start + self.first_length).filter(|_| self.ends.is_empty())
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> &[Cell] {
        match self.ends.get(index) {
            Some(&end) => &self.cells[index.checked_sub(1).map_or(0, |last| self.ends[last])..end],
            None => &self.cells[index * self.first_length..][..self.first_length],
        }
    }

    #[inline(always)]
    pub fn push(&mut self, row: &[Cell]) {
        if self.count == 0 {
            self.first_length = row.len();
        }
        if self.ends.is_empty() && row.len() != self.first_length {
            self.ends = (1..=self.count).map(|n| n * self.first_length).collect();
        }
        self.append(row);
        if !self.ends.is_empty() {
            self.ends.push(self.cells.len());
        }
        self.count += 1;
    }

    #[inline(always)]
    fn append(&mut self, row: &[Cell]) {
        match *row {
            // Spelt out, since a copy of unknown length is a call.
            [only] => self.cells.push(only),
            [first, second] => {
                self.cells.push(first);
                self.cells.push(second);
            }
            _ => {
                // This vector's `extend_from_slice` would go a cell at a time.
                self.cells.reserve(row.len());
                self.cells.spare_capacity_mut()[..row.len()].write_copy_of_slice(row);
                // SAFETY: those cells have just been written.
                unsafe { self.cells.set_len(self.cells.len() + row.len()) };
            }
        }
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.cells(&self.cells);
    }
}

/// Rows that are all different.
///
/// A large set spends most of its time waiting for memory. So it has a hash table of its own, in
/// which a search reads one place, and rows can wait in a batch whose places are fetched together.
pub struct RowSet {
    rows: Rows,
    /// A row's index plus one, or 0. The bits that no index needs are from the row's hash. This is
    /// empty while there are only a few rows.
    places: BulkVec<u32>,
    /// How many rows are in the batch. They follow the others, and are as long as all of those.
    waiting: usize,
}

/// All bits of the hash depend on the whole row.
#[inline(always)]
pub fn hash_of_row(row: &[Cell]) -> u64 {
    let mut hasher = FxHasher::default();
    let mut add = |cell: &Cell| hasher.write_u64(cell.bits());
    match row {
        // Spelt out, since the loop is unrolled for long rows.
        [only] => add(only),
        [first, second] => [first, second].into_iter().for_each(add),
        _ => row.iter().for_each(add),
    }
    let mixed = u128::from(hasher.finish()) * 0x9E37_79B9_7F4A_7C15;
    (mixed >> 64) as u64 ^ mixed as u64
}

/// The same as `==`, without a call for the short rows that most are.
#[inline(always)]
pub fn same_row(left: &[Cell], right: &[Cell]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| left == right)
}

impl Default for RowSet {
    fn default() -> RowSet {
        RowSet { rows: Rows::default(), places: BulkVec::new_in(Bulk), waiting: 0 }
    }
}

impl RowSet {
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.rows.bytes() + size_of_val(&self.places[..])
    }

    #[inline(always)]
    pub fn get(&mut self, index: usize) -> Option<&[Cell]> {
        if index >= self.len() {
            self.settle();
        }
        (index < self.len()).then(|| self.rows.row(index))
    }

    /// Adds `row`, unless it is there already: then gives its index.
    #[inline(always)]
    pub fn insert(&mut self, row: &[Cell]) -> Option<usize> {
        if self.len() < FEW {
            return self.insert_among_few(row);
        }
        self.settle();
        self.make_room(1);
        let found = find_or_place(&mut self.places, &self.rows, hash_of_row(row), row);
        if found.is_none() {
            self.rows.push(row);
        }
        found
    }

    #[inline(never)]
    fn insert_among_few(&mut self, row: &[Cell]) -> Option<usize> {
        let found = (0..self.len()).find(|&index| same_row(self.rows.row(index), row));
        if found.is_none() {
            self.rows.push(row);
        }
        found
    }

    /// Puts `row` in the batch, if that is worth while. It is inserted by the time that anyone asks.
    #[inline(always)]
    pub fn defer(&mut self, row: &[Cell]) -> bool {
        let fits = self.len() >= MANY && self.rows.ends.is_empty() && row.len() == self.rows.first_length;
        if fits {
            self.rows.append(row);
            self.waiting += 1;
            if self.waiting == BATCH {
                self.insert_batch();
            }
        }
        fits
    }

    #[inline(always)]
    fn settle(&mut self) {
        if self.waiting > 0 {
            self.insert_batch();
        }
    }

    #[inline(never)]
    fn insert_batch(&mut self) {
        let (first, waiting) = (self.len(), std::mem::take(&mut self.waiting));
        self.make_room(waiting);
        let RowSet { rows, places, .. } = self;
        let (length, hashes) = (rows.first_length, &mut [0; BATCH][..waiting]);
        for (hash, row) in hashes.iter_mut().zip(rows.cells[first * length..].chunks_exact(length)) {
            *hash = hash_of_row(row);
        }
        prefetch(places, hashes);
        for (index, &hash) in (first..).zip(&*hashes) {
            let span = index * length..(index + 1) * length;
            if find_or_place(places, rows, hash, &rows.cells[span.clone()]).is_none() {
                if rows.count < index {
                    rows.cells.copy_within(span, rows.count * length);
                }
                rows.count += 1;
            }
        }
        rows.cells.truncate(rows.count * length);
    }

    #[inline(always)]
    fn make_room(&mut self, rows: usize) {
        if self.len() + rows > self.places.len() / 2 {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let size = self.places.len().max(2 * FEW) * if self.len() < MANY { 4 } else { 2 };
        self.places = BulkVec::with_capacity_in(size, Bulk);
        // Writing the zeros spares the system a fault for reading each page before it is written.
        self.places.resize(size, 0);
        let (places, rows, mask) = (&mut self.places[..], &self.rows, size - 1);
        for first in (0..rows.len()).step_by(BATCH) {
            let hashes = &mut [0; BATCH][..BATCH.min(rows.len() - first)];
            (first..).zip(&mut *hashes).for_each(|(index, hash)| *hash = hash_of_row(rows.row(index)));
            prefetch(places, hashes);
            for (index, &hash) in (first..).zip(&*hashes) {
                let mut at = hash as usize & mask;
                while places[at] != 0 {
                    at = (at + 1) & mask;
                }
                places[at] = signature(hash, mask) + index as u32 + 1;
            }
        }
    }

    /// The rows, in no more memory than they need.
    pub fn finish(mut self) -> Rows {
        self.settle();
        self.rows.cells.shrink_to_fit();
        self.rows.ends.shrink_to_fit();
        self.rows
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.rows.mark_atoms(marks);
    }
}

/// Reads the first place of each hash. No read depends on another, so the processor waits for them all at once.
#[inline(always)]
fn prefetch(places: &[u32], hashes: &[u64]) {
    let mask = places.len() - 1;
    std::hint::black_box(hashes.iter().fold(0, |all, &hash| all | places[hash as usize & mask]));
}

/// The bits of `hash` that go in a place, beside an index of at most `mask`.
#[inline(always)]
fn signature(hash: u64, mask: usize) -> u32 {
    (hash >> 32) as u32 & !(mask as u32)
}

/// The index of `row` among `rows`. If it has none, it gets the place for the next.
#[inline(always)]
fn find_or_place(places: &mut [u32], rows: &Rows, hash: u64, row: &[Cell]) -> Option<usize> {
    let mask = places.len() - 1;
    let (mut at, signature) = (hash as usize & mask, signature(hash, mask));
    while places[at] != 0 {
        let index = (places[at] ^ signature) as usize;
        if index <= mask && same_row(rows.row(index - 1), row) {
            return Some(index - 1);
        }
        at = (at + 1) & mask;
    }
    places[at] = signature + rows.len() as u32 + 1;
    None
}
