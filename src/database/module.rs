//! Modules.

use super::Standing;
use crate::heap::{Atom, Functor};

/// Whose code a module holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ModuleKind {
    /// Hornbook's own.
    Library,
    /// A program's.
    User,
}

/// What is known of a module besides its predicates.
pub struct Module {
    pub kind: ModuleKind,
    pub exports: Vec<Functor>,
    /// The module that it inherits from, if not the usual one.
    pub parent: Option<Atom>,
    pub standing: Standing,
}

impl Module {
    pub(super) fn new(kind: ModuleKind) -> Module {
        Module { kind, exports: Vec::new(), parent: None, standing: Standing::Open }
    }
}
