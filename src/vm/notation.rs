//! The operators and quotes with which the running built-in reads and writes terms.
//!
//! They are the program's, except under a seal. Tests often compare a term's text, or read the term
//! that they expect, so for them a later program can add operators but change nothing.

use super::{Machine, OperatorDeclaration};
use crate::database::Standing;
use crate::syntax::{Operators, ReadOptions};

/// The notation of the code that was loaded before the seal.
pub(super) struct Notation {
    at_seal: Operators,
    operators: Operators,
    read_options: ReadOptions,
}

impl Machine {
    /// Keeps the present notation for the code that has been loaded so far.
    pub fn seal_notation(&mut self) {
        let (operators, read_options) = (self.scopes.of_user().clone(), self.read_options);
        self.sealed_notation = Some(Box::new(Notation { at_seal: operators.clone(), operators, read_options }));
    }

    /// Whether there is a seal, and the running built-in may be working for the code under it.
    #[inline]
    pub fn is_called_under_seal(&self) -> bool {
        self.db.sealed && (self.db.standing(self.context()) != Standing::Open || self.db.is_library(self.context()))
    }

    #[inline]
    fn notation(&self) -> Option<&Notation> {
        self.sealed_notation.as_deref().filter(|_| self.is_called_under_seal())
    }

    #[inline]
    pub fn writing_operators(&self) -> &Operators {
        self.notation().map_or(self.scopes.of_user(), |notation| &notation.operators)
    }

    /// The options for reading, and the operators if they are not those of the source module.
    pub fn reading_notation(&self) -> (ReadOptions, Option<Operators>) {
        let sealed = |notation: &Notation| (notation.read_options, Some(notation.operators.clone()));
        self.notation().map_or((self.read_options, None), sealed)
    }

    pub fn change_read_options(&mut self, change: impl Fn(&mut ReadOptions)) {
        change(&mut self.read_options);
        if self.is_called_privately()
            && let Some(notation) = &mut self.sealed_notation
        {
            change(&mut notation.read_options);
        }
    }

    /// Follows a declaration in `user`, unless it is the later program's and would change an operator.
    pub(super) fn extend_sealed_notation(&mut self, declaration: &OperatorDeclaration) {
        let is_own = self.is_called_privately();
        if let Some(notation) = &mut self.sealed_notation
            && (is_own || !notation.at_seal.contains(&declaration.name))
        {
            _ = declaration.apply(&mut notation.operators);
        }
    }

    /// Any other module can be named by the later program.
    fn is_called_privately(&self) -> bool {
        self.db.standing(self.context()) == Standing::Private
    }
}
