//! Finding what a name means in a module: its own predicate, an import, a parent's or the library's.

use std::rc::Rc;

use super::code::ProcedureRef;
use super::{Machine, Part, Throws};
use crate::compile::{Callee, PRIVILEGED};
use crate::database::{Definition, Procedure, Standing};
use crate::heap::Atom;

/// A chain of imports and parents longer than this goes round in a circle.
const MAX_HOPS: usize = 256;

impl Machine {
    /// A module's entry for a predicate, which is made, undefined, if need be.
    pub fn procedure(&mut self, callee: Callee) -> Rc<Procedure> {
        if let Some(procedure) = self.db.find(callee) {
            return procedure.clone();
        }
        let procedure = self.db.procedure(callee);
        let privileged = self.heap.text(callee.functor.name()).starts_with(PRIVILEGED);
        procedure.declare(|properties| properties.privileged = privileged);
        self.keep_library_name(&procedure);
        procedure
    }

    /// Ties an undefined predicate of a trusted module to the library's of that name, for good.
    pub fn keep_library_name(&mut self, procedure: &Procedure) {
        if self.is_library_name(procedure.callee) {
            let (module, functor) = (Atom::SYSTEM, procedure.callee.functor);
            let source = self.procedure(Callee { module, functor });
            self.db.define(procedure, Definition::Import(source));
            procedure.sealed.set(true);
        }
    }

    fn is_library_name(&self, callee: Callee) -> bool {
        self.db.sealed
            && self.db.standing(callee.module) == Standing::Trusted
            && !self.db.released.contains(&callee.functor)
            && self.declared(callee.functor).is_some()
    }

    #[inline]
    pub(super) fn procedure_ref(&mut self, callee: Callee) -> ProcedureRef {
        let known = self.db.find(callee).map(|procedure| ProcedureRef::new(procedure));
        known.unwrap_or_else(|| ProcedureRef::new(&self.procedure(callee)))
    }

    /// The predicate that a call of `callee` runs, which is loaded if it is the library's.
    #[inline]
    pub fn definition(&mut self, callee: Callee) -> Throws<Option<Rc<Procedure>>> {
        let own = self.db.find(callee).filter(|procedure| procedure.has_clause_store());
        match own.cloned().or_else(|| self.resolve_loaded(callee)) {
            None => self.resolve(callee),
            found => Ok(found),
        }
    }

    /// The same, and `callee` is invalidated whenever anything on the way changes.
    pub(super) fn resolve(&mut self, callee: Callee) -> Throws<Option<Rc<Procedure>>> {
        let start = self.procedure(callee);
        let mut procedure = start.clone();
        for _ in 0..MAX_HOPS {
            let Callee { module, functor } = procedure.callee;
            if module == Atom::SYSTEM && matches!(procedure.definition(), Definition::Undefined) {
                self.unsealed(|m| m.library.define(m, &procedure))?;
            }
            procedure = match procedure.definition() {
                Definition::Clauses | Definition::Native(_) => return Ok(Some(procedure)),
                Definition::Import(source) => source,
                Definition::Undefined => {
                    let library =
                        if self.db.find_module(module).is_none() { self.library.module(self, module)? } else { None };
                    let Some(module) = library.or(self.db.parent(module)) else {
                        break;
                    };
                    self.procedure(Callee { module, functor })
                }
            };
            procedure.add_dependent(&start);
        }
        Ok(None)
    }

    /// The predicate that a call of `callee` runs, if that is known without loading anything.
    pub fn resolve_loaded(&self, mut callee: Callee) -> Option<Rc<Procedure>> {
        for _ in 0..MAX_HOPS {
            callee = match self.db.find(callee).map(|procedure| (procedure, procedure.definition())) {
                Some((procedure, Definition::Clauses | Definition::Native(_))) => {
                    return Some(procedure.clone());
                }
                Some((_, Definition::Import(source))) => source.callee,
                None if self.is_library_name(callee) => Callee { module: Atom::SYSTEM, ..callee },
                // A module that does not exist may stand for a library.
                _ => {
                    Callee { module: self.db.find_module(callee.module).and(self.db.parent(callee.module))?, ..callee }
                }
            };
        }
        None
    }

    /// `Name/Arity`, with the module in front if it is one of the program's other than `user`.
    pub fn indicator(&self, callee: Callee) -> Part {
        let plain = Part::from(callee.functor);
        if !self.db.is_named_in_errors(callee.module) { plain } else { plain.qualified(callee.module) }
    }
}
