//! What the machine tells the compiler about the rest of the program.

use super::Machine;
use super::constructs::OWNER;
use crate::compile::{Callee, Program};
use crate::heap::Heap;

/// The program, as the clauses of one predicate see it.
pub(super) struct Surroundings<'a> {
    m: &'a mut Machine,
    owner: Callee,
    trusted: bool,
    /// Whether no error is shown at a place in the clauses, so that a last call never needs their frame.
    is_hidden: bool,
}

impl<'a> Surroundings<'a> {
    pub fn of(m: &'a mut Machine, callee: Callee) -> Self {
        let properties = m.db.find(callee).map(|procedure| procedure.properties.get());
        let is_open = callee == OWNER || properties.is_some_and(|it| it.dynamic || it.multifile);
        let trusted = m.db.is_library(callee.module) && !is_open;
        Surroundings { m, owner: callee, trusted, is_hidden: trusted || callee == OWNER }
    }
}

impl Program for Surroundings<'_> {
    fn heap(&mut self) -> &mut Heap {
        &mut self.m.heap
    }

    fn is_built_in(&mut self, callee: Callee) -> bool {
        self.m.resolve_loaded(callee).is_none_or(|procedure| self.m.db.is_library(procedure.callee.module))
    }

    fn is_imported(&mut self, callee: Callee) -> bool {
        self.m.resolve_loaded(callee).is_some_and(|procedure| self.m.db.is_library(procedure.callee.module))
    }

    fn may_recurse(&mut self, callee: Callee) -> bool {
        /// These keep a frame of their own while their goals run, so one more changes no bound.
        #[rustfmt::skip]
        const LOOPS: &[&str] = &[
            "maplist", "foldl", "include", "exclude", "partition", "convlist", "predsort",
            "aggregate_all", "bagof", "setof", "max_member", "min_member",
        ];
        if self.is_hidden {
            return true;
        }
        let meta_args = match self.m.resolve_loaded(callee) {
            Some(procedure) if !self.m.db.is_library(procedure.callee.module) => return true,
            Some(procedure) => procedure.properties.get().meta_args,
            None if let Some(declared) = self.m.declared(callee.functor) => declared.meta_args,
            None => {
                // Until it is defined, the frame stays for the error to point at.
                let owner = self.m.procedure(self.owner);
                self.m.procedure(callee).add_dependent(&owner);
                0
            }
        };
        meta_args != 0 && !LOOPS.contains(&&*self.m.heap.text(callee.functor.name()))
    }

    fn is_trusted(&self) -> bool {
        self.trusted
    }

    fn has_coroutines(&self) -> bool {
        self.m.coroutines
    }
}
