//! What the machine tells the compiler about the rest of the program.

use super::Machine;
use crate::compile::{Callee, Program};
use crate::heap::Heap;

/// The program, as the clauses of one predicate see it.
pub(super) struct Surroundings<'a> {
    m: &'a mut Machine,
    trusted: bool,
}

impl<'a> Surroundings<'a> {
    pub fn of(m: &'a mut Machine, callee: Callee) -> Self {
        let properties =
            m.db.find(callee)
                .map(|procedure| procedure.properties.get());
        let is_open = properties.is_some_and(|it| it.dynamic || it.multifile);
        let trusted = m.db.is_library(callee.module) && !is_open;
        Surroundings { m, trusted }
    }
}

impl Program for Surroundings<'_> {
    fn heap(&mut self) -> &mut Heap {
        &mut self.m.heap
    }

    fn is_built_in(&mut self, callee: Callee) -> bool {
        self.m
            .resolve_loaded(callee)
            .is_none_or(|procedure| self.m.db.is_library(procedure.callee.module))
    }

    fn is_imported(&mut self, callee: Callee) -> bool {
        self.m
            .resolve_loaded(callee)
            .is_some_and(|procedure| self.m.db.is_library(procedure.callee.module))
    }

    fn may_recurse(&mut self, callee: Callee) -> bool {
        self.trusted
            || match self.m.resolve_loaded(callee) {
                Some(procedure) => {
                    procedure.properties.get().meta_args != 0
                        || !self.m.db.is_library(procedure.callee.module)
                }
                None => self
                    .m
                    .declared(callee.functor)
                    .is_some_and(|declared| declared.meta_args != 0),
            }
    }

    fn is_trusted(&self) -> bool {
        self.trusted
    }

    fn has_coroutines(&self) -> bool {
        self.m.coroutines
    }
}
