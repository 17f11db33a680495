//! Which operators each module sees.
//!
//! An operator belongs to the module that declares or imports it, and to the modules that inherit
//! from that one. Text is read with those of the source module, and written with those of `user`.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Machine;
use crate::heap::Atom;
use crate::syntax::{Fixity, OperatorError, OperatorType, Operators};
use crate::term::OutOfMemory;

/// What remembering a declaration costs beyond its name.
const ENTRY_BYTES: usize = 256;

/// The arguments of op/3.
#[derive(Clone, PartialEq)]
pub struct OperatorDeclaration {
    pub priority: i64,
    pub kind: OperatorType,
    pub name: String,
}

impl OperatorDeclaration {
    pub fn apply(&self, table: &mut Operators) -> Result<(), OperatorError> {
        table.define(self.priority, self.kind, &self.name)
    }
}

type Declarations = IndexMap<(String, Fixity), OperatorDeclaration, FxBuildHasher>;

/// The operators of each module.
#[derive(Default)]
pub struct Scopes {
    user: Operators,
    /// The source module and its table, unless that is `user`.
    source: Option<(Atom, Operators)>,
    declared: FxHashMap<Atom, Declarations>,
    /// What each module hands to those that import it.
    pub exported: FxHashMap<Atom, Vec<OperatorDeclaration>>,
}

impl Scopes {
    pub(super) fn of_user(&self) -> &Operators {
        &self.user
    }

    pub fn for_reading(&self) -> &Operators {
        self.source.as_ref().map_or(&self.user, |(_, table)| table)
    }

    pub fn source_module(&self) -> Atom {
        (self.source.as_ref()).map_or(Atom::USER, |&(module, _)| module)
    }

    pub fn export(&mut self, module: Atom, declaration: OperatorDeclaration) {
        let exported = self.exported.entry(module).or_default();
        if !exported.contains(&declaration) {
            exported.push(declaration);
        }
    }
}

/// The memory that a program's operators take.
#[derive(Default)]
struct Charged(usize);

impl super::Extension for Charged {
    fn bytes(&self) -> usize {
        self.0
    }
}

impl Machine {
    /// Does what op/3 does for one name in `module`.
    pub fn declare_operator(
        &mut self,
        module: Atom,
        declaration: &OperatorDeclaration,
    ) -> Result<Result<(), OperatorError>, OutOfMemory> {
        let key = (declaration.name.clone(), declaration.kind.fixity());
        let known = self.scopes.declared.get(&module);
        if known.is_none_or(|known| !known.contains_key(&key)) {
            let bytes = 4 * key.0.len() + ENTRY_BYTES;
            self.ensure_lasting_room(bytes)?;
            self.extensions.get::<Charged>().0 += bytes;
        }
        if let Err(error) = declaration.apply(&mut self.operators) {
            return Ok(Err(error));
        }
        self.db.module(module);
        let declared = self.scopes.declared.entry(module).or_default();
        declared.insert(key, declaration.clone());
        if matches!(module, Atom::USER | Atom::SYSTEM) {
            _ = declaration.apply(&mut self.scopes.user);
            self.extend_sealed_notation(declaration);
        }
        match &mut self.scopes.source {
            Some((source, table)) if *source == module => _ = declaration.apply(table),
            _ => self.read_operators_of(self.scopes.source_module()),
        }
        Ok(Ok(()))
    }

    /// The operators that `module` sees.
    pub fn operators_of(&self, module: Atom) -> Operators {
        let lineage: Vec<Atom> =
            (self.db.lineage(module)).take_while(|&module| !matches!(module, Atom::USER | Atom::SYSTEM)).collect();
        let mut table = self.scopes.user.clone();
        let declared = (lineage.iter().rev()).filter_map(|module| self.scopes.declared.get(module));
        for declaration in declared.flat_map(Declarations::values) {
            _ = declaration.apply(&mut table);
        }
        table
    }

    /// Gives `user`, and so every module, the operators that `module` has declared.
    pub fn share_operators(&mut self, module: Atom) {
        self.scopes.user = self.operators_of(module);
    }

    /// Has text read with the operators of `module` from now on.
    pub fn read_operators_of(&mut self, module: Atom) {
        self.scopes.source = (module != Atom::USER).then(|| (module, self.operators_of(module)));
    }
}
