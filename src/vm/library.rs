//! What the machine asks of the library, which a layer above supplies.

use std::rc::Rc;

use super::{Machine, Throws};
use crate::database::Procedure;
use crate::heap::{Atom, Functor};

/// What the library says of one of its predicates without loading it.
#[derive(Clone, Copy)]
pub struct Declared {
    /// Bit `i` is set if argument `i` is a goal or a closure.
    pub meta_args: u64,
    /// The name and the arguments with their modes, as in `atom_length(+Text, -Length)`.
    pub head: &'static str,
}

/// What a built-in may do besides binding its arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    None,
    /// It writes, which changes nothing for the program.
    Output,
    /// It reads input or changes state, or nothing is known of it.
    Lasting,
}

/// A predicate in the manual.
#[derive(Clone, Copy)]
pub struct Offered {
    pub name: &'static str,
    pub arity: usize,
    /// The library that a program has to ask for first, if any.
    pub import: Option<&'static str>,
}

/// The built-ins and the prelude, which the machine takes from as programs need them.
pub trait Library: Sync {
    /// The predicate of this name that needs no import, if there is one.
    fn declared(&self, name: &str, arity: usize) -> Option<Declared>;

    /// Every predicate in the manual.
    fn offered(&self) -> Vec<Offered>;

    /// What the predicate of this name does itself, apart from the goals that it calls.
    fn effect(&self, name: &str, arity: usize) -> Effect;

    /// Defines `procedure`, an undefined one of the module `system`, if it is declared.
    fn define(&self, m: &mut Machine, procedure: &Rc<Procedure>) -> Throws<()>;

    /// The library module, now loaded, that a program means by `name`, as in `lists:append/3`.
    fn module(&self, m: &mut Machine, name: Atom) -> Throws<Option<Atom>>;

    /// Whether there is a `library(name)`.
    fn has(&self, name: &str) -> bool;

    /// Makes `library(name)` ready for use, if there is one, and gives the modules to import from.
    fn open(&self, m: &mut Machine, name: &str) -> Throws<Option<Vec<Atom>>>;

    /// The names and arities in `library(name)` that programs have without asking for it.
    fn unasked(&self, name: &str) -> Vec<(&'static str, usize)>;

    /// The feature that this predicate is part of, if it is one that is left out.
    fn unsupported(&self, name: &str, arity: usize) -> Option<&'static str>;
}

impl Machine {
    /// Does the library's own work on its predicates.
    pub fn unsealed<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> T {
        let sealed = std::mem::replace(&mut self.db.sealed, false);
        let result = work(self);
        self.db.sealed = sealed;
        result
    }

    /// What the library declares under this name, whether or not a program has its own.
    pub fn declared(&self, functor: Functor) -> Option<Declared> {
        self.library.declared(&self.heap.text(functor.name()), functor.arity())
    }

    /// See [`Library::module`].
    pub fn library_module(&mut self, name: Atom) -> Throws<Option<Atom>> {
        self.library.module(self, name)
    }

    /// See [`Library::has`].
    pub fn has_library(&self, name: &str) -> bool {
        self.library.has(name)
    }

    /// See [`Library::open`].
    pub fn open_library(&mut self, name: &str) -> Throws<Option<Vec<Atom>>> {
        self.library.open(self, name)
    }

    /// See [`Library::unasked`].
    pub fn unasked_of_library(&mut self, name: &str) -> Vec<Functor> {
        let heads = self.library.unasked(name).into_iter();
        heads.map(|(name, arity)| Functor::new(self.heap.atoms.constant(name), arity)).collect()
    }

    /// See [`Library::effect`].
    pub fn effect(&self, functor: Functor) -> Effect {
        (self.library).effect(&self.heap.text(functor.name()), functor.arity())
    }

    /// What the library declares under this name.
    pub fn declared_as(&self, name: &str, arity: usize) -> Option<Declared> {
        self.library.declared(name, arity)
    }

    /// Every predicate in the manual.
    pub fn offered(&self) -> Vec<Offered> {
        self.library.offered()
    }
}
