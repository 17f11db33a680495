//! Running a dynamic or very large predicate straight from its clause store.
//!
//! A fact is matched from its stored term, so asserting one compiles nothing. A rule is compiled
//! when it is first tried.

use std::rc::Rc;

use super::assembler::Assembler;
use super::code::{Pc, Unit};
use super::native::Attachment;
use super::{Attempt, Machine, Outcome, Step, Throws};
use crate::compile::{Entry, Settled, head_and_body};
use crate::database::{Candidates, Clause, ClauseKind, Cursor};
use crate::heap::{Cell, Heap};

impl Clause {
    /// Unifies `args` with the head of a copy of the clause. Returns the copy if they unify.
    #[inline]
    pub fn unify_head(&self, heap: &mut Heap, args: &[Cell]) -> Throws<Option<Cell>> {
        // A flat fact needs no copy, and any atom does to stand for it: it has no body to look at.
        let (copy, head) = if self.kind == ClauseKind::Flat {
            (Cell::NIL, self.head())
        } else {
            let copy = heap.load(&self.stored)?;
            (
                copy,
                head_and_body(copy)
                    .0
                    .as_callable()
                    .expect("a clause's head is callable"),
            )
        };
        Ok(args
            .iter()
            .enumerate()
            .all(|(index, &arg)| heap.unify(head.arg(index), arg))
            .then_some(copy))
    }
}

impl Machine {
    pub(super) fn call_table(&mut self) -> Outcome {
        match self.db.select(&self.callee, self.arg_slice()) {
            Candidates::None => Ok(Step::Fail),
            Candidates::One(clause) => self.run_clause(&clause),
            Candidates::Several(clause, cursor) => {
                self.push_retry(Attachment::Cursor(cursor));
                self.run_clause(&clause)
            }
        }
    }

    pub(super) fn next_in_table(&mut self, cursor: &mut Cursor) -> Throws<Attempt> {
        Ok(match cursor.next(self.arg_slice()) {
            Some((clause, more)) => Attempt {
                step: self.run_clause(&clause)?,
                more,
            },
            None => Attempt {
                step: Step::Fail,
                more: false,
            },
        })
    }

    #[inline]
    fn run_clause(&mut self, clause: &Rc<Clause>) -> Outcome {
        if clause.kind == ClauseKind::Rule {
            self.registers.pc = clause
                .entry()
                .map_or_else(|| self.compile_rule(clause), |entry| Ok(Pc(entry)))?;
            return Ok(Step::Resume);
        }
        let args = self
            .registers
            .frame
            .args(self.callee.callee.functor.arity());
        Ok(clause.unify_head(&mut self.heap, args)?.is_some().into())
    }

    #[inline(never)]
    fn compile_rule(&mut self, clause: &Rc<Clause>) -> Throws<Pc> {
        let procedure = self.callee;
        let unit = Unit::new(procedure.callee, vec![clause.clone()]);
        let entry = self.compile_clause(
            &unit,
            0,
            Entry::Shared,
            Settled::default(),
            Assembler::default(),
        )?;
        if clause.is_erased() {
            self.db.retired.push(unit);
        } else {
            procedure.set_clause_code(clause, entry.0, unit);
        }
        Ok(entry)
    }
}
