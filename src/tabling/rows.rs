//! Lists and sets of rows of flattened terms, packed together.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::heap::{AtomMarks, CELL_BYTES, Cell};

/// Up to this many rows, searching beats hashing.
const FEW: usize = 8;

/// From this many rows on, a set is too large for the processor's nearest caches.
const MANY: usize = 4096;

/// The most rows in a batch, and the most cells in each.
const BATCH: usize = 64;

/// Rows in the order in which they were added.
#[derive(Default)]
pub struct Rows {
    cells: Vec<Cell>,
    /// Where each row ends. This is empty while all rows are as long as the first.
    ends: Vec<usize>,
    first_length: usize,
    count: usize,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        (self.cells.len() + self.ends.len()) * CELL_BYTES
    }

    #[inline]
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
        match *row {
            // Spelt out, since a copy of unknown length is a call.
            [only] => self.cells.push(only),
            [first, second] => self.cells.extend([first, second]),
            _ => self.cells.extend_from_slice(row),
        }
        if !self.ends.is_empty() {
            self.ends.push(self.cells.len());
        }
        self.count += 1;
    }

    fn clear(&mut self) {
        self.cells.clear();
        self.ends.clear();
        self.count = 0;
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.cells(&self.cells);
    }
}

/// Rows that are all different.
///
/// A large set spends most of its time waiting for memory. So it has a hash table of its own, in
/// which a search reads one place, and rows can wait in a batch whose places are fetched together.
#[derive(Default)]
pub struct RowSet {
    rows: Rows,
    /// The high half of a row's hash and then its index plus one, or 0. The highest bits of the
    /// hash say where a search starts. This is empty while there are only a few rows.
    places: Vec<u64>,
    batch: Option<Box<Batch>>,
}

#[derive(Default)]
struct Batch {
    rows: Rows,
    hashes: Vec<u64>,
}

const INDEX_BITS: u64 = u32::MAX as u64;

/// All bits of the hash depend on the whole row.
#[inline]
pub fn hash_of(row: &[Cell]) -> u64 {
    let hash = FxBuildHasher.hash_one(row);
    let mixed = u128::from(hash) * 0x9E37_79B9_7F4A_7C15;
    (mixed >> 64) as u64 ^ mixed as u64
}

/// The same as `==`, without a call for the short rows that most are.
#[inline]
pub fn same(left: &[Cell], right: &[Cell]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| left == right)
}

/// Where the search for `hash` starts among so many places, a power of two.
#[inline]
fn start(hash: u64, places: usize) -> usize {
    (hash >> (places.leading_zeros() + 1)) as usize
}

impl RowSet {
    /// How many rows there are, without any in the batch.
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.rows.bytes() + size_of_val(&self.places[..])
    }

    #[inline]
    pub fn get(&mut self, index: usize) -> Option<&[Cell]> {
        if index >= self.len() {
            self.add_batch();
        }
        (index < self.len()).then(|| self.rows.row(index))
    }

    /// Adds `row`, unless it is there already: then gives its index. It goes before the batch.
    #[inline]
    pub fn insert(&mut self, row: &[Cell]) -> Option<usize> {
        if self.len() >= FEW {
            return self.insert_hashed(hash_of(row), row);
        }
        let found = (0..self.len()).find(|&index| same(self.rows.row(index), row));
        if found.is_none() {
            self.rows.push(row);
        }
        found
    }

    /// Adds `row`, unless it is there already, by the time that anyone asks for it.
    #[inline]
    pub fn insert_later(&mut self, row: &[Cell]) {
        if self.len() < MANY || row.len() > BATCH {
            self.add_batch();
            self.insert(row);
            return;
        }
        let batch = self.batch.get_or_insert_default();
        batch.rows.push(row);
        batch.hashes.push(hash_of(row));
        if batch.hashes.len() == BATCH {
            self.add_batch();
        }
    }

    fn add_batch(&mut self) {
        let Some(mut batch) = self.batch.take() else {
            return;
        };
        let starts = batch.hashes.iter();
        let starts = starts.map(|&hash| self.places[start(hash, self.places.len())]);
        std::hint::black_box(starts.fold(0, |all, place| all | place));
        for (index, hash) in batch.hashes.drain(..).enumerate() {
            self.insert_hashed(hash, batch.rows.row(index));
        }
        batch.rows.clear();
        self.batch = Some(batch);
    }

    #[inline(always)]
    fn insert_hashed(&mut self, hash: u64, row: &[Cell]) -> Option<usize> {
        if self.len() >= self.places.len() / 8 * 5 {
            self.grow();
        }
        let mut at = start(hash, self.places.len());
        while self.places[at] != 0 {
            let index = (self.places[at] & INDEX_BITS) as usize - 1;
            if self.places[at] ^ hash <= INDEX_BITS && same(self.rows.row(index), row) {
                return Some(index);
            }
            at = (at + 1) & (self.places.len() - 1);
        }
        self.rows.push(row);
        self.places[at] = hash & !INDEX_BITS | self.len() as u64;
        None
    }

    /// Places are nearly in order of their hashes, so this goes through memory in order too.
    #[cold]
    fn grow(&mut self) {
        let mut old = std::mem::take(&mut self.places);
        if old.is_empty() {
            let place = |index| hash_of(self.rows.row(index)) & !INDEX_BITS | (index as u64 + 1);
            old.extend((0..self.len()).map(place));
        }
        let size = old.len() * if old.len() < MANY / 4 { 4 } else { 2 };
        // Writing the zeros spares the system a fault for reading each page before it is written.
        self.places.resize(size, 0);
        let mut count = 0;
        for index in 0..old.len() {
            old[count] = old[index];
            count += usize::from(old[count] != 0);
        }
        for &place in &old[..count] {
            let mut at = start(place, size);
            while self.places[at] != 0 {
                at = (at + 1) & (size - 1);
            }
            self.places[at] = place;
        }
    }

    /// The rows, in no more memory than they need.
    pub fn finish(mut self) -> Rows {
        self.add_batch();
        self.rows.cells.shrink_to_fit();
        self.rows.ends.shrink_to_fit();
        self.rows
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.rows.mark_atoms(marks);
        (self.batch.iter()).for_each(|batch| batch.rows.mark_atoms(marks));
    }
}
