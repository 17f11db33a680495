//! Running a dynamic or very large predicate straight from its clause store.
//!
//! A fact is matched from its stored term, so asserting one compiles nothing. A rule is compiled
//! when it is first tried. One of moderate size that is called often and has stopped changing gets a tree.

use std::rc::Rc;

use super::assembler::Assembler;
use super::code::{Pc, Unit};
use super::native::Attachment;
use super::{Machine, Outcome, Step, Throws};
use crate::compile::{Entry, Settled, head_and_body};
use crate::database::{Candidates, Clause, ClauseKind, Procedure};
use crate::heap::{Cell, Heap};

/// A static predicate with no more clauses than this gets a tree at its first call.
const FEW_CLAUSES: usize = 400;

/// A predicate with more clauses than this never gets one.
const MAX_TREE_CLAUSES: usize = 4000;

impl Procedure {
    /// Whether it is small and static, or has been called so often without a change that compiling
    /// it will have cost little even if it changes next.
    #[inline]
    pub(super) fn deserves_tree(&self) -> bool {
        let count = self.clause_count();
        let has_settled = self.tries_since_change.get() >= 1000 + 100 * count;
        (has_settled && count <= MAX_TREE_CLAUSES) || (!self.is_dynamic() && count <= FEW_CLAUSES)
    }
}

impl Clause {
    /// Unifies `args` with the head of a copy of the clause. Returns the copy if they unify.
    #[inline(always)]
    pub fn unify_head(&self, heap: &mut Heap, args: &[Cell]) -> Throws<Option<Cell>> {
        // A flat fact needs no copy, and any atom does to stand for it: it has no body to look at.
        if self.kind == ClauseKind::Flat {
            return Ok(heap.unify_row(args.iter().copied(), self.arguments())?.then_some(Cell::NIL));
        }
        let copy = heap.load(&self.stored)?;
        let head = head_and_body(copy).0.as_callable().expect("a clause's head is callable");
        Ok(args.iter().enumerate().all(|(index, &arg)| heap.unify(head.arg(index), arg)).then_some(copy))
    }
}

impl Machine {
    pub(super) fn call_table(&mut self) -> Outcome {
        let procedure = self.callee;
        procedure.tries_since_change.update(|tries| tries + 1);
        if procedure.deserves_tree() {
            self.db.invalidate(&procedure);
        }
        match self.db.select(&self.callee, self.arg_slice()) {
            Candidates::None => Ok(Step::Fail),
            Candidates::One(clause) => self.run_clause(&clause),
            Candidates::Several(clause, cursor) => {
                self.push_retry(Attachment::Cursor(cursor));
                self.run_clause(&clause)
            }
        }
    }

    /// The action for backtracking into a table.
    pub(super) fn retry_table(&mut self) -> Outcome {
        // A call that needed a cursor has cost about twice as much.
        self.callee.tries_since_change.update(|tries| tries + 2);
        let args = self.registers.frame.args(self.callee.callee.functor.arity());
        let Some((_, Attachment::Cursor(cursor))) = self.attachments.last_mut() else {
            unreachable!("a table's retry has a cursor");
        };
        let next = cursor.next(args);
        if !matches!(next, Some((_, true))) {
            self.detach();
            self.pop_to(self.choice.older());
        }
        next.map_or(Ok(Step::Fail), |(clause, _)| self.run_clause(&clause))
    }

    /// Ends a try of the running predicate by entering one of its clauses.
    #[inline(always)]
    pub fn run_clause(&mut self, clause: &Rc<Clause>) -> Outcome {
        if clause.kind == ClauseKind::Rule {
            self.registers.pc = clause.entry().map_or_else(|| self.compile_rule(clause), |entry| Ok(Pc(entry)))?;
            return Ok(Step::Resume);
        }
        let args = self.registers.frame.args(self.callee.callee.functor.arity());
        Ok(clause.unify_head(&mut self.heap, args)?.is_some().into())
    }

    /// Compiles the one clause of `unit`, for a call that may have others to try.
    pub(super) fn compile_alone(&mut self, unit: &Unit) -> Throws<Pc> {
        let (settled, assembler) = (Settled::default(), Assembler::default());
        self.compile_clause(unit, 0, Entry::Shared, settled, assembler)
    }

    #[inline(never)]
    fn compile_rule(&mut self, clause: &Rc<Clause>) -> Throws<Pc> {
        let procedure = self.callee;
        let unit = Unit::new(&procedure, vec![clause.clone()]);
        let entry = self.compile_alone(&unit)?;
        if clause.is_erased() {
            self.db.retired.push(unit);
        } else {
            procedure.set_clause_code(clause, entry.0, unit);
        }
        Ok(entry)
    }
}
