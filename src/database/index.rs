//! A hash index on some positions of a predicate's heads.

use std::hash::Hasher;
use std::rc::Rc;

use hashbrown::hash_map::Entry;
use rustc_hash::FxHasher;
use smallvec::SmallVec;

use super::list::ClauseList;
use super::{Clause, End};
use crate::compile::{Path, Reach};
use crate::heap::{BulkMap, Cell};

/// How many subterms of a ground term go into its hash.
pub(super) const HASHED_SUBTERMS: usize = 256;

/// One position of an index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Column {
    pub path: Path,
    /// Whether the whole term there is hashed, and not just its top.
    pub whole: bool,
}

pub(super) type Columns = SmallVec<[Column; 4]>;

impl Column {
    /// A word that is the same for terms that unify, or `None` if a variable is in the way.
    #[inline]
    pub fn key(self, args: &[Cell]) -> Option<u64> {
        match self.path.follow(args) {
            Reach::Unbound => None,
            Reach::Blocked => Some(0),
            Reach::Term(term) if self.whole => combine(term.subterms().take(HASHED_SUBTERMS).map(Cell::key)),
            Reach::Term(term) => term.key(),
        }
    }
}

#[inline]
fn combine(keys: impl Iterator<Item = Option<u64>>) -> Option<u64> {
    let mut hasher = FxHasher::default();
    for key in keys {
        // An atom's number is in the high bits, which multiplication alone would not spread.
        let key = key?;
        hasher.write_u64(key ^ key >> 29);
    }
    Some(hasher.finish())
}

pub(super) struct Index {
    pub columns: Columns,
    /// The argument, if the only column is the top of one.
    argument: Option<usize>,
    buckets: BulkMap<u64, ClauseList>,
    /// The clauses with a variable in a column. They are in every bucket too.
    open: ClauseList,
}

impl Index {
    pub fn new(columns: Columns, clauses: &[Rc<Clause>]) -> Index {
        let argument = match columns[..] {
            [Column { path: Path { arg, steps: 0 }, whole: false }] => Some(arg),
            _ => None,
        };
        let mut index = Index { columns, argument, buckets: BulkMap::default(), open: ClauseList::Empty };
        clauses.iter().for_each(|clause| index.add(clause, End::Back));
        index
    }

    #[inline(always)]
    fn key(&self, args: &[Cell]) -> Option<u64> {
        match self.argument {
            Some(argument) => combine([args[argument].key()].into_iter()),
            None => self.key_of_columns(args),
        }
    }

    fn key_of_columns(&self, args: &[Cell]) -> Option<u64> {
        combine(self.columns.iter().map(|column| column.key(args)))
    }

    /// The clauses that a call may match, if it binds every column.
    #[inline(always)]
    pub fn bucket(&self, args: &[Cell]) -> Option<&ClauseList> {
        Some(self.buckets.get(&self.key(args)?).unwrap_or(&self.open))
    }

    pub fn add(&mut self, clause: &Rc<Clause>, end: End) {
        if let Some(key) = self.key(clause.head().raw_args()) {
            match self.buckets.entry(key) {
                Entry::Occupied(bucket) => bucket.into_mut().add(clause, end),
                // A bucket's place is rarely in the cache, so it is written without being read.
                Entry::Vacant(place) if self.open.count() == 0 => {
                    place.insert(ClauseList::One(clause.clone()));
                }
                Entry::Vacant(place) => {
                    let open = self.open.existing().into_iter().collect();
                    place.insert(open).add(clause, end);
                }
            }
        } else {
            self.buckets.values_mut().chain([&mut self.open]).for_each(|list| list.add(clause, end));
        }
    }

    pub fn note_erased(&mut self, clause: &Clause) {
        let Some(key) = self.key(clause.head().raw_args()) else {
            return self.buckets.values_mut().chain([&mut self.open]).for_each(ClauseList::note_erased);
        };
        if let Some(bucket) = self.buckets.get_mut(&key) {
            bucket.note_erased();
            if bucket.count() == self.open.count() {
                self.buckets.remove(&key);
            }
        }
    }

    /// How many places in buckets the clauses with variables take.
    pub fn repeats(&self) -> usize {
        self.open.count() * self.buckets.len()
    }
}
