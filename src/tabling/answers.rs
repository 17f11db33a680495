//! The answers of a table that is being filled.

use smallvec::SmallVec;

use crate::heap::{AtomMarks, Cell, RowSet, Rows};

/// An answer is the values of the call's variables, with the moded arguments last.
#[derive(Default)]
pub struct Answers {
    /// The answers without their moded arguments.
    pub keys: RowSet,
    /// For a predicate with modes.
    best: Option<Box<Best>>,
}

/// The whole answer for each key, and the order in which they changed.
#[derive(Default)]
struct Best {
    answers: Vec<Kept>,
    /// Indexes of `answers`. Consumers go through these, and skip all but the last for an answer.
    changes: Vec<usize>,
    /// No consumer has got further than this in `changes`.
    seen: usize,
    bytes: usize,
}

struct Kept {
    row: SmallVec<[Cell; 3]>,
    last_change: usize,
}

impl Answers {
    #[inline]
    pub fn bytes(&self) -> usize {
        self.keys.bytes() + self.best.as_ref().map_or(0, |best| best.bytes)
    }

    /// How many answers have been offered to consumers, those since replaced included.
    #[inline]
    pub fn taken(&self) -> usize {
        (self.best.as_ref()).map_or(self.keys.len(), |best| best.changes.len())
    }

    /// The next answer for a consumer that has got as far as `cursor`, which starts at 0.
    #[inline(always)]
    pub fn next(&mut self, cursor: &mut usize) -> Option<&[Cell]> {
        let Some(best) = &mut self.best else {
            return self.keys.get(*cursor).inspect(|_| *cursor += 1);
        };
        loop {
            let kept = &best.answers[*best.changes.get(*cursor)?];
            *cursor += 1;
            if kept.last_change + 1 == *cursor {
                best.seen = best.seen.max(*cursor);
                return Some(&kept.row);
            }
        }
    }

    /// The answer for the key at `index`, if it has been given one.
    pub fn best(&self, index: usize) -> Option<&[Cell]> {
        Some(&self.best.as_ref()?.answers.get(index)?.row)
    }

    /// Makes `row` the answer for the key at `index`.
    pub fn set_best(&mut self, index: usize, row: &[Cell]) {
        let best = self.best.get_or_insert_default();
        let unseen = best.answers.get(index).map(|kept| kept.last_change);
        let last_change = unseen.filter(|&at| at >= best.seen).unwrap_or_else(|| {
            best.bytes += size_of::<usize>();
            best.changes.push(index);
            best.changes.len() - 1
        });
        best.bytes += size_of_val(row);
        let row = SmallVec::from_slice(row);
        if let Some(kept) = best.answers.get_mut(index) {
            best.bytes -= size_of_val(&kept.row[..]);
            *kept = Kept { row, last_change };
        } else {
            best.bytes += size_of::<Kept>();
            best.answers.push(Kept { row, last_change });
        }
    }

    /// The final answers, in the order in which their keys were found.
    pub fn finish(self) -> Rows {
        let Some(best) = self.best else {
            return self.keys.finish();
        };
        let mut rows = Rows::default();
        best.answers.iter().for_each(|kept| rows.push(&kept.row));
        rows
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.keys.mark_atoms(marks);
        let kept = self.best.iter().flat_map(|best| &best.answers);
        kept.for_each(|kept| marks.cells(&kept.row));
    }
}
