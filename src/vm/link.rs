//! Giving a predicate its code on its first call.

use std::rc::Rc;

use super::assembler::Assembler;
use super::code::{Pc, ProcedureRef, Site, Unit, Word};
use super::instructions::{Action, Jump, Outside, Qualify, call_closure_opcode};
use super::{Exception, Machine, Native, Outcome, Part, Step, Throws};
use crate::compile::Callee;
use crate::database::{Definition, Procedure, Standing};
use crate::heap::Atom;

/// What a call to an undefined predicate does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    Error,
    /// Warns, and fails.
    Warning,
    Fail,
}

impl Machine {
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
            if let Some(feature) = self.library.unsupported(&self.heap.text(functor.name()), functor.arity()) {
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
                let native = native.downcast_ref::<Native>().expect("native definitions are of one type");
                let is_call = target.callee.module == Atom::SYSTEM && target.callee.functor.name() == Atom::CALL;
                let code = action_code(&procedure, [native.function, Machine::retry]);
                if is_call { closure_code(&procedure, code) } else { code }
            }
            _ => {
                if !target.is_linked() {
                    self.link_clauses(&target)?;
                }
                let (mut module, home) = (procedure.callee.module, target.callee.module);
                let is_outsider = self.db.standing(home) == Standing::Open && !self.db.is_library(home);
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
            Some(unit) if !self.db.is_library(unit.callee.module) => error.in_context(self.indicator(unit.callee)),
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
        procedure.entry.set(qualifying(procedure, procedure.callee.module, procedure, entry).0);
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
        assembler.opcode(call_closure_opcode(functor.arity() - 1)).words(operands).op::<Jump>().code(general);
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
    assembler.op::<Outside<true>>().word(action as Word).word(ProcedureRef::new(procedure).word()).site(site);
}

/// `entry`, after code that ties `target`'s goal arguments to `module`. It belongs to `procedure`.
fn qualifying(procedure: &Procedure, module: Atom, target: &Procedure, entry: Pc) -> Pc {
    let positions = target.properties.get().meta_args;
    if positions == 0 {
        return entry;
    }
    install(procedure, |assembler, _| {
        assembler.op::<Qualify>().word(module.cell().bits() as Word).word(positions as Word).code(entry);
    })
}
