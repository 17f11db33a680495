//! The clauses of one predicate, with the indexes that its calls have turned out to need.

use std::rc::Rc;

use super::index::{Column, Columns, HASHED_SUBTERMS, Index};
use super::list::ClauseList;
use super::{Candidates, Clause};
use crate::compile::Path;
use crate::heap::{AtomMarks, Cell};

/// Going through this many clauses is as quick as using an index.
const SHORT: usize = 8;

const MAX_INDEXES: usize = 12;
const MAX_COLUMNS: usize = 8;
const MAX_DEPTH: u32 = 4;

/// What a clause costs in one index.
const INDEXED_BYTES: usize = 48;

/// An end of a predicate's list of clauses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Front,
    Back,
}

#[derive(Default)]
pub struct ClauseStore {
    /// Dropped before `all`, so that clauses are freed in the order in which they lie in memory.
    indexes: Vec<Index>,
    all: ClauseList,
    /// The sets of bound positions that have been considered, each with the number of clauses then.
    considered: Vec<(Columns, usize)>,
    count: usize,
    clause_bytes: usize,
}

impl ClauseStore {
    #[inline]
    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn clauses(&self) -> Vec<Rc<Clause>> {
        self.all.existing()
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.clause_bytes + self.indexes.len() * self.count * INDEXED_BYTES
    }

    pub(super) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.all.mark_atoms(marks);
    }

    pub(super) fn add(&mut self, clause: &Rc<Clause>, end: End) {
        self.count += 1;
        self.clause_bytes += clause.bytes();
        self.all.add(clause, end);
        let affordable = affordable_repeats(self.count);
        self.indexes.retain_mut(|index| {
            index.add(clause, end);
            index.repeats() <= 2 * affordable
        });
    }

    pub(super) fn note_erased(&mut self, clause: &Clause) {
        self.count -= 1;
        self.clause_bytes -= clause.bytes();
        self.all.note_erased();
        self.indexes.iter_mut().for_each(|index| index.note_erased(clause));
    }

    /// The candidates, unless there are so many that another index might help.
    #[inline(always)]
    pub(super) fn select(&self, args: &[Cell], generation: u64) -> Option<Candidates> {
        let (shortest, count) = self.shortest(args);
        (count <= SHORT).then(|| shortest.candidates(args, generation))
    }

    #[inline(never)]
    pub(super) fn select_among_many(&self, args: &[Cell], generation: u64) -> Candidates {
        self.shortest(args).0.candidates(args, generation)
    }

    /// The shortest list that has every clause that may match, and its length.
    #[inline(always)]
    fn shortest(&self, args: &[Cell]) -> (&ClauseList, usize) {
        let mut shortest = (&self.all, self.count);
        for index in &self.indexes {
            if shortest.1 <= SHORT / 2 {
                break;
            }
            let bucket = index.bucket(args).map(|bucket| (bucket, bucket.count()));
            shortest = bucket.filter(|bucket| bucket.1 < shortest.1).unwrap_or(shortest);
        }
        shortest
    }

    /// Considers a new index for calls like this one: first on one argument, which will serve other
    /// calls too, and then on all that the call binds. Returns whether there was any to consider.
    #[inline(never)]
    pub(super) fn add_index(&mut self, args: &[Cell]) -> bool {
        let bound = || {
            args.iter()
                .enumerate()
                .map(|(index, arg)| (Path::argument(index), arg.deref()))
                .filter(|(_, arg)| !arg.is_var())
        };
        let Some((first, _)) = bound().next() else {
            return false;
        };
        let single = Columns::from_slice(&[Column { path: first, whole: false }]);
        self.consider(single) || {
            let mut columns = Columns::new();
            bound().for_each(|(path, arg)| bound_columns(path, arg, &mut columns));
            self.consider(columns)
        }
    }

    fn consider(&mut self, bound: Columns) -> bool {
        match self.considered.iter().position(|(columns, _)| *columns == bound) {
            Some(known) if self.count < 2 * self.considered[known].1 => return false,
            Some(known) => self.considered[known].1 = self.count,
            None if self.considered.len() >= 4 * MAX_INDEXES => return false,
            None => self.considered.push((bound.clone(), self.count)),
        }
        if self.indexes.len() < MAX_INDEXES && !self.indexes.iter().any(|index| index.columns == bound) {
            let clauses = self.clauses();
            let columns: Columns = bound.into_iter().filter_map(|column| usable(column, &clauses)).collect();
            if !columns.is_empty() && !self.indexes.iter().any(|index| index.columns == columns) {
                self.indexes.push(Index::new(columns, &clauses));
            }
        }
        true
    }
}

fn affordable_repeats(clauses: usize) -> usize {
    1000 + 8 * clauses
}

/// `column`, or its top alone, if few enough clauses have a variable there.
fn usable(column: Column, clauses: &[Rc<Clause>]) -> Option<Column> {
    [column, Column { whole: false, ..column }].into_iter().find(|column| {
        let open = clauses.iter().filter(|clause| column.key(clause.head().raw_args()).is_none()).count();
        2 * open < clauses.len() && open * clauses.len() <= affordable_repeats(clauses.len())
    })
}

/// Adds the columns that describe what is bound in `term`, which is at `path` and is not a variable.
fn bound_columns(path: Path, term: Cell, columns: &mut Columns) {
    if columns.len() == MAX_COLUMNS {
        return;
    }
    let whole = !term.is_atomic() && term.subterms().take(HASHED_SUBTERMS).all(|part| !part.is_reference());
    columns.push(Column { path, whole });
    if !whole && path.depth() < MAX_DEPTH {
        for (path, arg) in path.children(term).filter(|(_, arg)| !arg.is_var()) {
            bound_columns(path, arg, columns);
        }
    }
}
