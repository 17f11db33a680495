//! Lists and sets of rows of flattened terms, packed together.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::heap::{AtomMarks, CELL_BYTES, Cell};

/// Up to this many rows, searching beats hashing.
const FEW: usize = 8;

/// Rows in the order in which they were added.
#[derive(Default)]
pub struct Rows {
    cells: SmallVec<[Cell; 2]>,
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

    #[inline]
    pub fn push(&mut self, row: &[Cell]) {
        if self.count == 0 {
            self.first_length = row.len();
        }
        if self.ends.is_empty() && row.len() != self.first_length {
            self.ends = (1..=self.count).map(|n| n * self.first_length).collect();
        }
        self.cells.extend_from_slice(row);
        if !self.ends.is_empty() {
            self.ends.push(self.cells.len());
        }
        self.count += 1;
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.cells(&self.cells);
    }
}

/// Rows that are all different.
#[derive(Default)]
pub struct RowSet {
    pub rows: Rows,
    /// Each row's hash and index, once there are more than a few.
    index: HashTable<(u32, u32)>,
}

#[inline]
pub fn hash_of(row: &[Cell]) -> u64 {
    FxBuildHasher.hash_one(row)
}

/// A hash table looks at both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// The same as `==`, without a call for the short rows that most are.
#[inline]
pub fn same(left: &[Cell], right: &[Cell]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| left == right)
}

impl RowSet {
    /// What a row costs beyond its cells, at most.
    pub const ROW_BYTES: usize = 32;

    /// Adds `row`, unless it is there already: then gives its index.
    #[inline]
    pub fn insert(&mut self, row: &[Cell]) -> Option<usize> {
        let (rows, count) = (&self.rows, self.rows.len());
        if count < FEW {
            let found = (0..count).find(|&index| same(rows.row(index), row));
            return found.or_else(|| self.push_unindexed(row));
        }
        let hash = hash_of(row) as u32;
        let is_match =
            |&(known, index): &(u32, u32)| known == hash && same(rows.row(index as usize), row);
        match (self.index).entry(widened(hash), is_match, |entry| widened(entry.0)) {
            Entry::Occupied(found) => return Some(found.get().1 as usize),
            Entry::Vacant(place) => place.insert((hash, count as u32)),
        };
        self.rows.push(row);
        None
    }

    fn push_unindexed(&mut self, row: &[Cell]) -> Option<usize> {
        self.rows.push(row);
        if self.rows.len() == FEW {
            self.index = HashTable::with_capacity(3 * FEW);
            for index in 0..FEW {
                let hash = hash_of(self.rows.row(index)) as u32;
                let entry = (hash, index as u32);
                (self.index).insert_unique(widened(hash), entry, |entry| widened(entry.0));
            }
        }
        None
    }

    /// The rows, in no more memory than they need.
    pub fn finish(self) -> Rows {
        let mut rows = self.rows;
        rows.cells.shrink_to_fit();
        rows.ends.shrink_to_fit();
        rows
    }
}
