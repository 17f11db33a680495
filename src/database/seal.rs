//! Keeping trusted code safe from a program that is loaded after it, as a teacher's tests from a
//! submission.
//!
//! Every change to a predicate passes through [`Database`], which ignores those that the seal
//! forbids. Built-ins ask first, so as to raise an error, but the seal does not rely on that.

use super::{Database, Procedure};
use crate::heap::Atom;

/// How a module stands towards the rest of the program.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Standing {
    #[default]
    Open,
    /// The library's names mean the library's predicates here, whatever `user` defines.
    Trusted,
    /// Nothing tells the program its name: it is not listed, shown in errors or passed with goals.
    Private,
    /// It stays empty, so that its name goes on meaning a library.
    Reserved,
}

impl Database {
    pub fn standing(&self, module: Atom) -> Standing {
        (self.modules.get(&module)).map_or(Standing::Open, |module| module.standing)
    }

    /// Whether errors put `module` in front of the names of its predicates.
    pub fn is_named_in_errors(&self, module: Atom) -> bool {
        module != Atom::USER && !self.is_library(module) && self.standing(module) == Standing::Open
    }

    /// Whether the definition of a predicate is now fixed.
    #[inline]
    pub fn is_sealed(&self, procedure: &Procedure) -> bool {
        self.sealed
            && (procedure.sealed.get()
                || self.standing(procedure.callee.module) == Standing::Reserved
                || (self.is_library(procedure.callee.module) && !procedure.is_dynamic()))
    }
}
