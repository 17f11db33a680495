//! Goals that have to succeed exactly once: det/1, `$/0` and `$/1`.
//!
//! Such a goal runs above a choice point, which it reaches if it fails, and returns to a frame that
//! sees whether that choice point is the newest.

use smallvec::SmallVec;

use super::code::Slot;
use super::{Exception, Machine, Outcome, Part, Step, Throws};
use crate::heap::Cell;

const CULPRIT: Slot = Slot::at(0);
const CLAIM: Slot = Slot::at(1);

impl Machine {
    /// Ends a built-in by running `goal`. The error names `culprit`, and the kind of `claim` it broke.
    pub fn call_deterministic(&mut self, goal: Cell, culprit: Cell, claim: &'static str) -> Outcome {
        let module = self.context();
        if self.needs_check() {
            self.expect_one_solution(culprit, claim);
        }
        self.call(goal, module)
    }

    /// Ends a built-in by having the rest of the clause that called it checked. That clause has just cut.
    pub fn guard_caller(&mut self, culprit: Cell) -> Step {
        let pc = self.registers.frame.continuation();
        (self.registers.frame, self.registers.pc) = (self.registers.frame.parent(), pc);
        if self.needs_check() {
            let live = &pc.site().live;
            let terms: SmallVec<[Cell; 8]> = live.iter().map(|live| self.registers.frame.get(live.slot)).collect();
            self.expect_one_solution(culprit, "guard");
            live.iter().zip(terms).for_each(|(live, term)| self.registers.frame.set(live.slot, term));
        }
        Step::Resume
    }

    /// The action for calling a predicate of det/1. The instruction after it leads to the clauses.
    pub(super) fn enter_deterministic(&mut self) -> Outcome {
        if self.needs_check() {
            let callee = self.callee.callee;
            let culprit = self.indicator(callee).build(&mut self.heap)?;
            let arguments = self.registers.frame.args(callee.functor.arity());
            let arguments = SmallVec::<[Cell; 8]>::from_slice(arguments);
            self.expect_one_solution(culprit, "property");
            self.registers.frame.fill(0, &arguments);
        }
        Ok(Step::Resume)
    }

    /// The last call of a goal that is being checked needs no check of its own, so loops take no
    /// space. The tracer and the tabler fail and leave choice points for reasons of their own.
    fn needs_check(&self) -> bool {
        let frame = self.registers.frame;
        let is_checked =
            frame.continuation() == self.routines.exit_deterministic && self.choice.older() == frame.parent().cut();
        !(is_checked || self.is_traced() || self.is_filling_tables())
    }

    fn expect_one_solution(&mut self, culprit: Cell, claim: &'static str) {
        let claim = self.heap.atoms.constant(claim).cell();
        self.replace_frame(&[culprit, claim]);
        self.push_marker(self.routines.fail_deterministic);
        self.push_frame(self.routines.exit_deterministic);
    }

    pub(super) fn exit_deterministic(&mut self) -> Outcome {
        if self.choice.older() == self.registers.frame.cut() {
            self.pop_to(self.choice.older());
        } else {
            self.refuse("nondet")?;
        }
        Ok(Step::Succeed)
    }

    pub(super) fn fail_deterministic(&mut self) -> Outcome {
        self.pop_to(self.choice.older());
        self.refuse("fail").map(|()| Step::Fail)
    }

    fn refuse(&self, found: &'static str) -> Throws<()> {
        // Tracing may have begun inside the goal.
        if self.is_traced() {
            return Ok(());
        }
        let [culprit, claim] = [CULPRIT, CLAIM].map(|slot| self.registers.frame.get(slot));
        let details = [culprit.into(), "det".into(), found.into(), claim.into()];
        let context = match claim.as_atom().map(|claim| self.heap.text(claim)).as_deref() {
            Some("goal") => Part::indicator("$", 1),
            _ => culprit.into(),
        };
        Err(Exception::formal("determinism_error", details).in_context(context))
    }
}
