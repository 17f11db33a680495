//! Finding what a name means in a module, and giving a predicate its code on its first call.

use std::rc::Rc;

use super::assembler::Assembler;
use super::code::{Pc, ProcedureRef, Site, Unit, Word};
use super::instructions::{Action, CallClosure, Jump, Outside, Qualify};
use super::{Exception, Machine, Native, Outcome, Part, Step, Throws};
use crate::compile::{Callee, PRIVILEGED};
use crate::database::{Definition, Procedure, Standing};
use crate::heap::{Atom, Functor};

/// A chain of imports and parents longer than this goes round in a circle.
const MAX_HOPS: usize = 256;

/// What a call to an undefined predicate does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    Error,
    /// Warns, and fails.
    Warning,
    Fail,
}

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

    /// The feature that this predicate is part of, if it is one that is left out.
    fn unsupported(&self, name: &str, arity: usize) -> Option<&'static str>;
}

impl Machine {
    /// A module's entry for a predicate, which is made, undefined, if need be.
    pub fn procedure(&mut self, callee: Callee) -> Rc<Procedure> {
        if let Some(procedure) = self.db.find(callee) {
            return procedure.clone();
        }
        let procedure = self.db.procedure(callee);
        let privileged = self
            .heap
            .text(callee.functor.name())
            .starts_with(PRIVILEGED);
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
        let known = self
            .db
            .find(callee)
            .map(|procedure| ProcedureRef::new(procedure));
        known.unwrap_or_else(|| ProcedureRef::new(&self.procedure(callee)))
    }

    /// The predicate that a call of `callee` runs, which is loaded if it is the library's.
    #[inline]
    pub fn definition(&mut self, callee: Callee) -> Throws<Option<Rc<Procedure>>> {
        let own = self
            .db
            .find(callee)
            .filter(|procedure| procedure.has_clause_store());
        match own.cloned().or_else(|| self.resolve_loaded(callee)) {
            None => self.resolve(callee),
            found => Ok(found),
        }
    }

    /// The same, and `callee` is invalidated whenever anything on the way changes.
    fn resolve(&mut self, callee: Callee) -> Throws<Option<Rc<Procedure>>> {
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
                    let library = if self.db.find_module(module).is_none() {
                        self.library.module(self, module)?
                    } else {
                        None
                    };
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
            callee = match self
                .db
                .find(callee)
                .map(|procedure| (procedure, procedure.definition()))
            {
                Some((procedure, Definition::Clauses | Definition::Native(_))) => {
                    return Some(procedure.clone());
                }
                Some((_, Definition::Import(source))) => source.callee,
                None if self.is_library_name(callee) => Callee {
                    module: Atom::SYSTEM,
                    ..callee
                },
                // A module that does not exist may stand for a library.
                _ => Callee {
                    module: self
                        .db
                        .find_module(callee.module)
                        .and(self.db.parent(callee.module))?,
                    ..callee
                },
            };
        }
        None
    }

    /// Does the library's own work on its predicates.
    pub fn unsealed<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> T {
        let sealed = std::mem::replace(&mut self.db.sealed, false);
        let result = work(self);
        self.db.sealed = sealed;
        result
    }

    /// What the library declares under this name, whether or not a program has its own.
    pub fn declared(&self, functor: Functor) -> Option<Declared> {
        self.library
            .declared(&self.heap.text(functor.name()), functor.arity())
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

    /// `Name/Arity`, with the module in front if it is one of the program's other than `user`.
    pub fn indicator(&self, callee: Callee) -> Part {
        let plain = Part::from(callee.functor);
        if !self.db.is_named_in_errors(callee.module) {
            plain
        } else {
            plain.qualified(callee.module)
        }
    }

    /// The action for calling a predicate that is not linked.
    pub(super) fn link(&mut self) -> Outcome {
        let procedure = self.running();
        let target = self.resolve(procedure.callee)?;
        // Merely calling a new name, or into a new module, makes an entry that lasts.
        if target.is_none() || self.db.find_module(procedure.callee.module).is_none() {
            self.ensure_lasting_room(0)?;
        }
        let Some(target) = target else {
            let functor = procedure.callee.functor;
            if let Some(feature) = self
                .library
                .unsupported(&self.heap.text(functor.name()), functor.arity())
            {
                return Err(Exception::unsupported(feature));
            }
            return match self.unknown_in(procedure.callee.module) {
                Unknown::Fail => Ok(Step::Fail),
                Unknown::Warning => {
                    let indicator = self.indicator(procedure.callee).build(&mut self.heap)?;
                    self.call_system("$warn_unknown", &[indicator])
                }
                Unknown::Error => Err(self.unknown_procedure(procedure.callee)),
            };
        };
        let entry = match target.definition() {
            Definition::Native(native) => {
                let native = native
                    .downcast_ref::<Native>()
                    .expect("native definitions are of one type");
                let is_call = target.callee.module == Atom::SYSTEM
                    && target.callee.functor.name() == Atom::CALL;
                let code = action_code(&procedure, [native.function, Machine::retry]);
                if is_call {
                    closure_code(&procedure, code)
                } else {
                    code
                }
            }
            _ => {
                if !target.is_linked() {
                    self.link_clauses(&target)?;
                }
                let (mut module, home) = (procedure.callee.module, target.callee.module);
                let is_outsider =
                    self.db.standing(home) == Standing::Open && !self.db.is_library(home);
                if is_outsider && self.db.standing(module) == Standing::Private {
                    module = Atom::USER;
                }
                qualifying(&procedure, module, &target, Pc(target.entry.get()))
            }
        };
        procedure.entry.set(entry.0);
        self.registers.pc = entry;
        Ok(Step::Resume)
    }

    /// The flag `unknown` of `module`, or else of the nearest module that it inherits from.
    pub fn unknown_in(&self, module: Atom) -> Unknown {
        let chosen = (self.db.lineage(module)).find_map(|module| self.unknown.get(&module));
        chosen.copied().unwrap_or(Unknown::Error)
    }

    /// The error's context names the predicate that is waiting for the call.
    fn unknown_procedure(&self, callee: Callee) -> Exception {
        let error = Exception::existence("procedure", self.indicator(callee));
        let waiting = self.registers.frame.callers().next();
        match waiting.and_then(|(_, pc)| pc.site().unit) {
            Some(unit) if !self.db.is_library(unit.callee.module) => {
                error.in_context(self.indicator(unit.callee))
            }
            _ => error.blaming(Part::indicator("catch", 3)),
        }
    }

    fn link_clauses(&mut self, procedure: &Rc<Procedure>) -> Throws<()> {
        let traced = (self.traced.hooks).filter(|_| self.is_traceable(procedure.callee));
        let mut entry = if let Some(hooks) = traced {
            action_code(procedure, [hooks.call, Machine::retry])
        } else if procedure.deserves_tree() {
            self.plant_tree(procedure)?
        } else {
            action_code(procedure, [Machine::call_table, Machine::retry_table])
        };
        if procedure.is_tabled() {
            entry = wrapped(procedure, Machine::call_tabled, entry);
        } else if procedure.properties.get().det {
            entry = wrapped(procedure, Machine::enter_deterministic, entry);
        }
        procedure
            .entry
            .set(qualifying(procedure, procedure.callee.module, procedure, entry).0);
        Ok(())
    }
}

/// Adds the assembled code to `procedure`'s own.
fn install(procedure: &Procedure, assemble: impl FnOnce(&mut Assembler, &Unit)) -> Pc {
    let (unit, mut assembler) = (Unit::new(procedure, Vec::new()), Assembler::default());
    assemble(&mut assembler, &unit);
    let entry = unit.add(assembler.finish());
    procedure.keep(unit);
    entry
}

/// Code that runs the first action. The second is the alternative of any choice point that it pushes.
fn action_code(procedure: &Procedure, actions: [Action; 2]) -> Pc {
    install(procedure, |assembler, unit| {
        for action in actions {
            add_action(assembler, unit, procedure, action);
        }
    })
}

/// The code of call/N, which goes on to `general` when it has no shortcut.
fn closure_code(procedure: &Procedure, general: Pc) -> Pc {
    let Callee { module, functor } = procedure.callee;
    install(procedure, |assembler, _| {
        let operands = [module.cell().bits() as Word, functor.arity() - 1];
        assembler
            .op::<CallClosure>()
            .words(operands)
            .op::<Jump>()
            .code(general);
    })
}

/// Code that hands the call to `action`, followed by the way to the `clauses`.
fn wrapped(procedure: &Procedure, action: Action, clauses: Pc) -> Pc {
    install(procedure, |assembler, unit| {
        add_action(assembler, unit, procedure, action);
        assembler.op::<Jump>().code(clauses);
    })
}

fn add_action(assembler: &mut Assembler, unit: &Unit, procedure: &Procedure, action: Action) {
    let site = Site::of_arguments(procedure.callee.functor.arity(), Some(unit));
    assembler
        .op::<Outside<true>>()
        .word(action as Word)
        .word(ProcedureRef::new(procedure).word())
        .site(site);
}

/// `entry`, after code that ties `target`'s goal arguments to `module`. It belongs to `procedure`.
fn qualifying(procedure: &Procedure, module: Atom, target: &Procedure, entry: Pc) -> Pc {
    let positions = target.properties.get().meta_args;
    if positions == 0 {
        return entry;
    }
    install(procedure, |assembler, _| {
        assembler
            .op::<Qualify>()
            .word(module.cell().bits() as Word)
            .word(positions as Word)
            .code(entry);
    })
}
