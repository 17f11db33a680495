//! A module's entry for a predicate.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Clause, ClauseStore};
use crate::compile::Callee;

/// Keeps some of the machine's code alive.
pub type Code = Rc<dyn Any>;

/// The bytes that all of a machine's code takes.
pub type Meter = Rc<Cell<usize>>;

/// An address in the machine's code.
pub type CodePointer = *const usize;

/// What gives a predicate its meaning.
#[derive(Clone)]
pub enum Definition {
    /// Nothing here: a call looks in the module's parent.
    Undefined,
    Clauses,
    /// A predicate of another module.
    Import(Rc<Procedure>),
    /// Rust code, in a form that the machine knows.
    Native(Rc<dyn Any>),
}

/// What has been declared about a predicate.
#[derive(Clone, Copy, Default)]
pub struct Properties {
    pub dynamic: bool,
    pub discontiguous: bool,
    pub multifile: bool,
    /// A call has to succeed exactly once.
    pub det: bool,
    /// Only the library's clauses may call it: see [`crate::compile::PRIVILEGED`].
    pub privileged: bool,
    /// Bit `i` is set if argument `i` is a goal or closure, which carries its caller's module.
    pub meta_args: u64,
    /// The loader's number for the text that defined the predicate, or 0.
    pub source: u32,
    /// If the predicate is tabled, the same for the text that says so.
    pub tabled: Option<u32>,
    /// Whether its tables keep only the best answers.
    pub moded: bool,
}

/// A name and arity in one module. Code refers to it by address, so it lives as long as the engine.
#[repr(C)]
pub struct Procedure {
    /// The code that a call jumps to.
    pub entry: Cell<CodePointer>,
    /// The code while the predicate is not linked: one instruction, which finds the procedure from
    /// its own address.
    stub: usize,
    pub callee: Callee,
    pub properties: Cell<Properties>,
    /// Whether the linked code has the clauses built in, so that any change makes it stale.
    pub code_holds_clauses: Cell<bool>,
    /// Calls and retries, counted while the predicate runs from its clause store.
    pub tries_since_change: Cell<usize>,
    /// See [`super::Database::is_sealed`].
    pub sealed: Cell<bool>,
    pub(super) clauses_hold_code: Cell<bool>,
    definition: RefCell<Definition>,
    pub(super) store: RefCell<ClauseStore>,
    code: RefCell<Vec<Code>>,
    pub code_meter: Meter,
    /// The entries of other modules whose linking looked at this one.
    dependents: RefCell<Vec<Rc<Procedure>>>,
}

impl Procedure {
    /// Where the stub is in a procedure.
    pub const STUB_OFFSET: usize = std::mem::offset_of!(Procedure, stub);

    pub(super) fn new(callee: Callee, stub: usize, code_meter: Meter) -> Rc<Procedure> {
        let procedure = Rc::new(Procedure {
            entry: Cell::new(std::ptr::null()),
            stub,
            callee,
            properties: Cell::default(),
            code_holds_clauses: Cell::new(false),
            tries_since_change: Cell::new(0),
            sealed: Cell::new(false),
            clauses_hold_code: Cell::new(false),
            definition: RefCell::new(Definition::Undefined),
            store: RefCell::default(),
            code: RefCell::default(),
            code_meter,
            dependents: RefCell::default(),
        });
        procedure.entry.set(&raw const procedure.stub);
        procedure
    }

    pub fn definition(&self) -> Definition {
        self.definition.borrow().clone()
    }

    pub(super) fn set_definition(&self, definition: Definition) {
        *self.definition.borrow_mut() = definition;
    }

    /// Whether the predicate is defined here by clauses, even if it has none now.
    #[inline]
    pub fn has_clause_store(&self) -> bool {
        matches!(*self.definition.borrow(), Definition::Clauses)
    }

    /// Changes the properties. If the code depends on the change, invalidate it too.
    pub fn declare(&self, change: impl FnOnce(&mut Properties)) {
        let mut properties = self.properties.get();
        change(&mut properties);
        if !self.sealed.get() {
            self.properties.set(properties);
        }
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.properties.get().dynamic
    }

    pub fn is_tabled(&self) -> bool {
        self.properties.get().tabled.is_some()
    }

    /// The clauses that exist now, in order.
    pub fn clauses(&self) -> Vec<Rc<Clause>> {
        self.store.borrow().clauses()
    }

    #[inline]
    pub fn clause_count(&self) -> usize {
        self.store.borrow().count()
    }

    pub fn is_linked(&self) -> bool {
        !std::ptr::eq(self.entry.get(), &raw const self.stub)
    }

    /// Keeps `code` until the predicate is invalidated.
    pub fn keep(&self, code: Code) {
        self.code.borrow_mut().push(code);
    }

    /// Gives one of the predicate's clauses, which is not erased, code of its own.
    pub fn set_clause_code(&self, clause: &Clause, entry: CodePointer, code: Code) {
        self.clauses_hold_code.set(true);
        clause.set_code(entry, code);
    }

    /// Has `dependent` invalidated whenever this is.
    pub fn add_dependent(&self, dependent: &Rc<Procedure>) {
        let mut dependents = self.dependents.borrow_mut();
        if !dependents.iter().any(|known| Rc::ptr_eq(known, dependent)) {
            dependents.push(dependent.clone());
        }
    }

    /// Moves the code to `retired`. Returns the dependents, which need the same.
    pub(super) fn unlink(&self, retired: &mut Vec<Code>) -> Vec<Rc<Procedure>> {
        self.entry.set(&raw const self.stub);
        self.code_holds_clauses.set(false);
        retired.append(&mut self.code.borrow_mut());
        self.dependents.take()
    }
}
