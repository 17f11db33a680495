//! Calling a term as a goal, and running the goals that unification and cuts leave pending.

use super::code::{Pc, ProcedureRef, Slot};
use super::stack::ChoiceRef;
use super::{Exception, Machine, Outcome, Step, Throws};
use crate::compile::Callee;
use crate::heap::{Atom, CELL_BYTES, Cell, Functor};

/// A frame with no more arguments than this fits in the margin of the stack.
const FEW_ARGUMENTS: usize = 64;

/// `term` without its `Module:` qualifiers, and the innermost of them, or else `module`.
#[inline(always)]
pub fn strip_module(mut term: Cell, mut module: Atom) -> (Cell, Atom) {
    // Brent's cycle check, as for lists.
    let (mut landmark, mut count) = (Cell::NIL, 0_usize);
    while let Some([qualifier, inner]) = term.unpack(Atom::COLON)
        && let Some(name) = qualifier.as_atom()
        && term != landmark
    {
        count += 1;
        if count.is_power_of_two() {
            landmark = term;
        }
        (term, module) = (inner, name);
    }
    (term.deref(), module)
}

impl Machine {
    /// Ends a built-in by calling `goal` in its place.
    pub fn call(&mut self, goal: Cell, module: Atom) -> Outcome {
        self.call_with(goal, module, &[])
    }

    /// The same, with `extra` arguments added to the goal, as by call/N.
    pub fn call_with(&mut self, goal: Cell, module: Atom, extra: &[Cell]) -> Outcome {
        let (goal, module) = strip_module(goal, module);
        let call = goal.as_callable().ok_or_else(|| Exception::expected("callable", goal))?;
        let (own, arity) = (call.raw_args(), call.arity() + extra.len());
        let callee = Callee { module, functor: Functor::new(call.name(), arity) };
        let procedure = match (self.called.get(callee), call.name(), arity) {
            (Some(procedure), ..) => procedure,
            (_, Atom::COMMA | Atom::SEMICOLON | Atom::BAR | Atom::ARROW | Atom::SOFT_ARROW, 2) => {
                let construct = match extra {
                    [] => goal,
                    _ => self.heap.compound(call.name(), &[own, extra].concat())?,
                };
                return self.call_construct(construct, module);
            }
            (_, Atom::FORALL, 2) if extra.is_empty() && self.enter_shape(goal, module)? => return Ok(Step::Resume),
            _ => self.admit_call(callee)?,
        };
        let step = self.tail_call(procedure, own);
        self.registers.frame.fill(own.len(), extra);
        Ok(step)
    }

    /// Checks that a goal may call `callee`, and notes that for next time if it always may.
    #[cold]
    fn admit_call(&mut self, callee: Callee) -> Throws<ProcedureRef> {
        let (procedure, functor) = (self.procedure_ref(callee), callee.functor);
        if procedure.properties.get().privileged {
            return Err(Exception::permission("access", "private_procedure", functor));
        } else if functor.arity() > FEW_ARGUMENTS {
            self.heap.charge(functor.arity() * CELL_BYTES)?;
        } else if functor.name() != Atom::COLON {
            self.called.put(callee, procedure);
        }
        Ok(procedure)
    }

    /// Ends a built-in by calling one of the system's predicates in its place.
    pub fn call_system(&mut self, name: &'static str, args: &[Cell]) -> Outcome {
        let key = (name.as_ptr().addr(), name.len(), args.len());
        let procedure = self.system_calls.get(key).unwrap_or_else(|| {
            let functor = Functor::new(self.heap.atoms.constant(name), args.len());
            let procedure = self.procedure_ref(Callee { module: Atom::SYSTEM, functor });
            self.system_calls.put(key, procedure);
            procedure
        });
        Ok(self.tail_call(procedure, args))
    }

    #[inline(always)]
    fn tail_call(&mut self, procedure: ProcedureRef, args: &[Cell]) -> Step {
        self.replace_frame(args);
        self.callee = procedure;
        Step::Call
    }

    /// Moves to a frame, in place of the running one, that holds `slots`.
    #[inline(always)]
    pub(super) fn replace_frame(&mut self, slots: &[Cell]) {
        let frame = self.registers.frame.replace(self.choice);
        frame.fill(0, slots);
        self.registers.frame = frame;
    }

    /// Moves to a new frame that will return to `continuation` in the running one.
    pub(super) fn push_frame(&mut self, continuation: Pc) {
        self.registers.frame = self.registers.frame.push(continuation.site().bytes, continuation, self.choice);
    }

    /// What [`Machine::cut`] needs to remove the choice points made from now on.
    pub fn level(&self) -> Cell {
        self.choice.as_level()
    }

    /// Removes the choice points newer than `level`, which came from `'$$call'/3`'s last argument.
    pub fn cut(&mut self, level: Cell) -> Throws<()> {
        self.cut_to(ChoiceRef::from_level(level))
    }

    /// Removes the choice points newer than `level`. Their cleanups run at the next pause.
    #[inline(never)]
    pub(super) fn cut_to(&mut self, level: ChoiceRef) -> Throws<()> {
        while self.watched > level {
            if let Some(cleanup) = self.detach_cleanup(Atom::CUT.cell())? {
                self.cleanups.push(cleanup);
                self.heap.fuel.exhaust();
            }
        }
        self.pop_to(level.min(self.choice));
        Ok(())
    }

    /// One goal that runs the pending cleanups and then the woken goals, if there are any.
    pub(super) fn pending_goal(&mut self) -> Throws<Option<Cell>> {
        if self.cleanups.is_empty() && self.heap.woken.is_empty() {
            return Ok(None);
        }
        let (cleanups, woken) = (std::mem::take(&mut self.cleanups), std::mem::take(&mut self.heap.woken));
        let cleanups = self.heap.list(&cleanups)?;
        let woken =
            self.heap.list_of(woken, |heap, woken| heap.compound(Atom::MINUS, &[woken.attributes, woken.value]))?;
        Ok(Some(self.heap.compound(Atom::MINUS, &[cleanups, woken])?))
    }

    /// Runs `pending`, and then goes on at `continuation` in the running frame.
    pub(super) fn run_pending(&mut self, pending: Cell, continuation: Pc) -> Outcome {
        self.push_frame(continuation);
        self.call_system("$run_pending", &[pending])
    }

    /// Runs `pending`, and then makes the call that was about to be made.
    pub(super) fn run_pending_before_call(&mut self, pending: Cell) -> Outcome {
        let args = self.heap.compound(Atom::CALL, self.registers.frame.args(self.callee.callee.functor.arity()))?;
        self.replace_frame(&[args, self.callee.as_cell()]);
        self.run_pending(pending, self.routines.resume_call)
    }

    pub(super) fn resume_call(&mut self) -> Outcome {
        let frame = self.registers.frame;
        let args = frame.get(Slot::at(0)).as_compound().expect("the arguments were saved in a compound");
        Ok(self.tail_call(ProcedureRef::from_cell(frame.get(Slot::at(1))), args.raw_args()))
    }
}
