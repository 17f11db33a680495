//! Which tables are incomplete, who waits for them, and when they are done.
//!
//! Incomplete tables form a stack, in the order of their first calls. As in Tarjan's algorithm, a
//! call that has run its clauses is a *leader* if nothing since it began has waited for an older
//! table. It then feeds the consumers until all have seen every answer, and its table and the newer
//! ones are complete. Any other call leaves its table to an older leader, and becomes a consumer.
//!
//! While a call is being evaluated, only its own table and newer ones get answers. So all that it
//! adds to the stacks here is on top, and an exception can simply take that off again.

use std::rc::Rc;

use smallvec::SmallVec;

use super::answers::Answers;
use super::table::{Charge, Predicate, Table};
use crate::heap::AtomMarks;
use crate::vm::{Complete, Continuation, Machine, Throws};

/// Empty stacks keep room for this many entries.
const KEPT: usize = 1 << 12;

/// An incomplete table.
pub struct Filling {
    pub table: Rc<Table>,
    pub predicate: Rc<Predicate>,
    pub answers: Answers,
    /// Whether the call has no variables, and so can have just one answer.
    pub is_ground: bool,
    /// Whether its predicate has modes.
    pub is_moded: bool,
    /// Whether it is to go as soon as it is complete.
    pub is_abolished: bool,
    bytes_without_answers: usize,
    /// The consumers that have seen every answer so far.
    idle: SmallVec<[usize; 2]>,
}

impl Filling {
    /// What an incomplete table costs beyond a complete one.
    pub const BYTES: usize = size_of::<Filling>() + size_of::<Evaluation>();

    /// Counts its answers against the memory limit.
    #[inline(always)]
    pub fn charge(&self, m: &mut Machine) -> Throws<()> {
        self.table.charge.cover(m, self.bytes_without_answers + self.answers.bytes())
    }

    /// Whether a consumer has to be told of the next answer.
    #[inline]
    pub fn is_awaited(&self) -> bool {
        !self.idle.is_empty()
    }

    /// Whether it has the only answer that it can have.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.is_ground && self.answers.taken() > 0
    }
}

/// A call that waits for the answers of an incomplete table.
pub struct Consumer {
    pub continuation: Continuation,
    /// The position of the table that it waits for.
    pub source: usize,
    /// The position of the table that its own answers go to.
    pub target: usize,
    /// How far it has got in the source's answers.
    pub cursor: usize,
    pub _charge: Charge,
}

/// The first call of a table, for as long as its delimiter is there.
pub struct Evaluation {
    position: usize,
    /// The position of the oldest table that has been waited for since it began, or else its own.
    oldest: usize,
    /// The depth of its delimiter.
    depth: usize,
    first_consumer: usize,
    /// Where its part of the queue starts, and how far it has got there.
    first_ready: usize,
    next_ready: usize,
    /// The consumer that it is feeding, which has a delimiter of its own.
    pub feeding: Option<usize>,
}

#[derive(Default)]
pub struct Schedule {
    pub tables: Vec<Filling>,
    pub consumers: Vec<Consumer>,
    evaluations: Vec<Evaluation>,
    /// The consumers with answers to see. First come, first served finds short paths early.
    ready: Vec<usize>,
}

impl Schedule {
    /// The innermost evaluation.
    #[inline]
    pub fn current(&mut self) -> &mut Evaluation {
        self.evaluations.last_mut().expect("a table is being filled")
    }

    /// Starts the evaluation of a new table.
    pub fn begin(&mut self, table: Rc<Table>, of: Rc<Predicate>, is_ground: bool, depth: usize) {
        self.evaluations.push(Evaluation {
            position: table.position,
            oldest: table.position,
            depth,
            first_consumer: self.consumers.len(),
            first_ready: self.ready.len(),
            next_ready: self.ready.len(),
            feeding: None,
        });
        self.tables.push(Filling {
            bytes_without_answers: table.charge.bytes(),
            table,
            is_moded: !of.modes.is_empty(),
            predicate: of,
            answers: Answers::default(),
            is_ground,
            is_abolished: false,
            idle: SmallVec::new(),
        });
    }

    /// The position of the table that the running clauses are finding answers for.
    pub fn target(&mut self) -> usize {
        let Evaluation { position, feeding, .. } = *self.current();
        feeding.map_or(position, |consumer| self.consumers[consumer].target)
    }

    pub fn add_consumer(&mut self, consumer: Consumer) {
        self.depend_on(consumer.source);
        let source = &mut self.tables[consumer.source];
        if source.answers.taken() == 0 {
            source.idle.push(self.consumers.len());
        } else {
            self.ready.push(self.consumers.len());
        }
        self.consumers.push(consumer);
    }

    fn depend_on(&mut self, position: usize) {
        let current = self.current();
        current.oldest = current.oldest.min(position);
    }

    /// Tells the consumers that wait for the table at `position` of a new answer.
    #[inline]
    pub fn announce(&mut self, position: usize) {
        let filling = &mut self.tables[position];
        if filling.is_awaited() {
            self.ready.extend(filling.idle.drain(..));
        }
    }

    /// Notes that the consumer being fed has seen every answer so far.
    pub fn stop_feeding(&mut self) {
        if let Some(consumer) = self.current().feeding.take() {
            let source = self.consumers[consumer].source;
            self.tables[source].idle.push(consumer);
        }
    }

    /// The next consumer to feed, if the current evaluation is a leader and has one.
    pub fn next_consumer(&mut self) -> Option<usize> {
        let current = self.evaluations.last_mut()?;
        let (first, next) = (current.first_ready, current.next_ready);
        let is_leader = current.oldest == current.position;
        if !is_leader || next - first >= self.ready.len() - next {
            self.ready.drain(first..next);
            current.next_ready = first;
        }
        let consumer = *self.ready.get(current.next_ready).filter(|_| is_leader)?;
        current.next_ready += 1;
        Some(consumer)
    }

    /// Ends the current evaluation, which has no consumer to feed. Returns its table, which is
    /// complete if it was a leader's.
    pub fn end(&mut self) -> Rc<Table> {
        let ended = self.evaluations.pop().expect("a table is being filled");
        let table = self.tables[ended.position].table.clone();
        if ended.oldest < ended.position {
            self.depend_on(ended.oldest);
            return table;
        }
        self.consumers.truncate(ended.first_consumer);
        let group = &self.tables[ended.position..];
        let is_abolished = group.iter().any(|filling| filling.is_abolished);
        for filling in self.tables.drain(ended.position..) {
            filling.table.complete(filling.answers.finish());
            if is_abolished {
                filling.predicate.remove(&filling.table);
            }
        }
        self.release_memory();
        table
    }

    /// Forgets the evaluations whose delimiters were deeper than `depth`, and all that they began.
    pub fn unwind(&mut self, depth: usize) {
        let kept = (self.evaluations).partition_point(|evaluation| evaluation.depth <= depth);
        let Some(first) = self.evaluations.drain(kept..).next() else {
            return;
        };
        self.ready.truncate(first.first_ready);
        for consumer in self.consumers.drain(first.first_consumer..) {
            let idle = &mut self.tables[consumer.source].idle;
            idle.truncate(idle.len() - usize::from(idle.last() >= Some(&first.first_consumer)));
        }
        for filling in self.tables.drain(first.position..) {
            filling.predicate.remove(&filling.table);
        }
        self.release_memory();
    }

    fn release_memory(&mut self) {
        if self.tables.is_empty() {
            self.tables.shrink_to(KEPT);
            self.consumers.shrink_to(KEPT);
            self.evaluations.shrink_to(KEPT);
            self.ready.shrink_to(KEPT);
        }
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        for filling in &self.tables {
            filling.table.mark_atoms(marks);
            filling.answers.mark_atoms(marks);
        }
        for consumer in &self.consumers {
            consumer.continuation.mark_atoms(marks);
        }
    }
}
