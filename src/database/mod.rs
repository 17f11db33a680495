//! The program: modules, their predicates, clauses and indexes.
//!
//! The database holds compiled code without knowing what it is. When a change makes code stale, the
//! code is retired, not freed, since frames may still be running it.

mod clause;
mod index;
mod list;
mod module;
mod procedure;
mod seal;
mod store;

pub use clause::{Clause, ClauseKind, Origin};
pub use list::{Candidates, Cursor};
pub use module::{Module, ModuleKind};
pub use procedure::{Code, CodePointer, Definition, Meter, Procedure, Properties};
pub use seal::Standing;
pub use store::{ClauseStore, End};

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::compile::Callee;
use crate::heap::{Atom, AtomMarks, Functor, Stored};

/// What a predicate or a module costs before it has any clauses.
const ENTRY_BYTES: usize = 512;

/// Every predicate of an engine.
pub struct Database {
    procedures: Vec<Rc<Procedure>>,
    by_name: FxHashMap<Callee, Rc<Procedure>>,
    modules: IndexMap<Atom, Module, FxBuildHasher>,
    /// Counts the changes to clauses. A call sees the clauses of the generation it began in.
    generation: u64,
    /// The memory that predicates, clauses and indexes take.
    bytes: std::cell::Cell<usize>,
    code_meter: Meter,
    /// Stale code, until the machine finds that nothing runs it.
    pub retired: Vec<Code>,
    /// The instruction that links a predicate on its first call.
    link_instruction: usize,
    /// Whether the library, and the predicates that are marked as sealed, refuse to be changed.
    pub sealed: bool,
    /// The library's names that trusted modules look up in `user` all the same. They are pinned.
    pub released: Vec<Functor>,
}

impl Database {
    pub fn new(link_instruction: usize) -> Database {
        let modules = [(Atom::SYSTEM, ModuleKind::Library), (Atom::USER, ModuleKind::User)];
        Database {
            procedures: Vec::new(),
            by_name: FxHashMap::default(),
            modules: modules.into_iter().map(|(name, kind)| (name, Module::new(kind))).collect(),
            generation: 0,
            bytes: 0.into(),
            code_meter: Meter::default(),
            retired: Vec::new(),
            link_instruction,
            sealed: false,
            released: Vec::new(),
        }
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The memory that the program takes.
    pub fn bytes(&self) -> usize {
        let entries = self.procedures.len() + self.modules.len();
        self.bytes.get() + self.code_meter.get() + entries * ENTRY_BYTES
    }

    /// The module of this name, which is made if need be.
    pub fn module(&mut self, name: Atom) -> &mut Module {
        self.modules.entry(name).or_insert_with(|| Module::new(ModuleKind::User))
    }

    pub fn find_module(&self, name: Atom) -> Option<&Module> {
        (self.modules.get(&name)).filter(|module| module.standing != Standing::Reserved)
    }

    /// The modules, in the order in which they were made, but for the private ones.
    pub fn modules(&self) -> impl Iterator<Item = (Atom, &Module)> {
        let all = self.modules.iter().map(|(&name, module)| (name, module));
        all.filter(|(_, module)| module.standing != Standing::Private)
    }

    /// Whether `module` is part of Hornbook itself.
    pub fn is_library(&self, module: Atom) -> bool {
        self.find_module(module).is_some_and(|module| module.kind == ModuleKind::Library)
    }

    /// Where `module` looks for what it does not define. The library never looks in `user`, so a
    /// program's own append/3 changes nothing there.
    pub fn parent(&self, module: Atom) -> Option<Atom> {
        match module {
            Atom::SYSTEM => None,
            _ if module == Atom::USER || self.is_library(module) => Some(Atom::SYSTEM),
            _ => Some(self.find_module(module).and_then(|module| module.parent).unwrap_or(Atom::USER)),
        }
    }

    /// `module` and all that it inherits from, nearest first.
    pub fn lineage(&self, module: Atom) -> impl Iterator<Item = Atom> {
        std::iter::successors(Some(module), |&module| self.parent(module))
    }

    #[inline]
    pub fn find(&self, callee: Callee) -> Option<&Rc<Procedure>> {
        self.by_name.get(&callee)
    }

    /// A module's entry for a predicate, which is made, undefined, if need be.
    pub fn procedure(&mut self, callee: Callee) -> Rc<Procedure> {
        let make =
            || self.procedures.push_mut(Procedure::new(callee, self.link_instruction, self.code_meter.clone())).clone();
        self.by_name.entry(callee).or_insert_with(make).clone()
    }

    /// Every entry outside the private modules, defined or not, in the order in which they were made.
    pub fn procedures(&self) -> impl Iterator<Item = &Rc<Procedure>> {
        self.procedures.iter().filter(|entry| !self.sealed || self.standing(entry.callee.module) != Standing::Private)
    }

    /// Gives a predicate a new definition. The clauses that it had are erased.
    pub fn define(&mut self, procedure: &Procedure, definition: Definition) {
        if self.is_sealed(procedure) {
            return;
        }
        self.erase_all(procedure);
        procedure.set_definition(definition);
        self.invalidate(procedure);
    }

    /// Makes a predicate one that is defined by clauses, if it is not, with none so far.
    pub fn define_by_clauses(&mut self, procedure: &Procedure) {
        if !procedure.has_clause_store() {
            self.module(procedure.callee.module);
            self.define(procedure, Definition::Clauses);
        }
    }

    /// Adds a fact or a rule, which has been checked, at one end of a predicate.
    pub fn add_clause(&mut self, procedure: &Procedure, term: Stored, origin: Origin, end: End) -> Rc<Clause> {
        self.define_by_clauses(procedure);
        self.generation += 1;
        let clause = Rc::new(Clause::new(term, origin, self.generation));
        if !self.is_sealed(procedure) {
            self.changing(procedure, |store| store.add(&clause, end));
        }
        clause
    }

    /// Erases a clause of `procedure`. Returns whether it had not been erased before.
    pub fn erase(&mut self, procedure: &Procedure, clause: &Rc<Clause>) -> bool {
        if clause.is_erased() || self.is_sealed(procedure) {
            return false;
        }
        self.generation += 1;
        clause.erase(self.generation);
        self.retired.extend(clause.take_code());
        self.changing(procedure, |store| store.note_erased(clause));
        true
    }

    pub fn erase_all(&mut self, procedure: &Procedure) {
        if procedure.clause_count() == 0 || self.is_sealed(procedure) {
            return;
        }
        self.generation += 1;
        for clause in procedure.clauses() {
            clause.erase(self.generation);
            self.retired.extend(clause.take_code());
        }
        self.changing(procedure, |store| *store = ClauseStore::default());
    }

    /// The clauses of `procedure` that a call with these arguments may match.
    #[inline(always)]
    pub fn select(&self, procedure: &Procedure, args: &[crate::heap::Cell]) -> Candidates {
        loop {
            let store = procedure.store.borrow();
            if let Some(candidates) = store.select(args, self.generation) {
                return candidates;
            }
            drop(store);
            if !self.measuring(procedure, |store| store.add_index(args)) {
                return procedure.store.borrow().select_among_many(args, self.generation);
            }
        }
    }

    #[inline]
    fn measuring<T>(&self, procedure: &Procedure, work: impl FnOnce(&mut ClauseStore) -> T) -> T {
        let mut store = procedure.store.borrow_mut();
        let others = self.bytes.get() - store.bytes();
        let result = work(&mut store);
        self.bytes.set(others + store.bytes());
        result
    }

    #[inline]
    fn changing(&mut self, procedure: &Procedure, change: impl FnOnce(&mut ClauseStore)) {
        self.measuring(procedure, change);
        procedure.tries_since_change.set(0);
        if procedure.code_holds_clauses.get() {
            self.invalidate(procedure);
        }
    }

    /// Makes the next call of a predicate link it afresh, in every module that reaches it.
    pub fn invalidate(&mut self, procedure: &Procedure) {
        let mut pending = procedure.unlink(&mut self.retired);
        while let Some(dependent) = pending.pop() {
            pending.extend(dependent.unlink(&mut self.retired));
        }
    }

    /// Retires all code, because something that the compiler relied on has changed.
    pub fn invalidate_all(&mut self) {
        for procedure in &self.procedures {
            procedure.unlink(&mut self.retired);
            if procedure.clauses_hold_code.replace(false) {
                self.retired.extend(procedure.clauses().iter().filter_map(|clause| clause.take_code()));
            }
        }
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        for (&name, module) in &self.modules {
            marks.atom(name);
            module.exports.iter().for_each(|functor| marks.atom(functor.name()));
        }
        for (callee, procedure) in &self.by_name {
            marks.atom(callee.module);
            marks.atom(callee.functor.name());
            procedure.store.borrow().mark_atoms(marks);
        }
    }
}

impl Drop for Database {
    /// Code and clauses refer to each other, and so may predicates, so those links are cut first.
    fn drop(&mut self) {
        self.invalidate_all();
        self.procedures.iter().for_each(|procedure| procedure.set_definition(Definition::Undefined));
    }
}
