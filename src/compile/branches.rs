//! Code for the goals that may leave a choice point in a clause: disjunction, if-then-else,
//! negation and findall/3.

use super::body::{Emitted, Scope};
use super::generator::{Generator, State};
use super::{Control, Instr, Var};
use crate::heap::{Atom, Cell};
use crate::term::OutOfMemory;

/// One way through a disjunction.
#[derive(Clone, Copy)]
pub(super) struct Arm {
    condition: Option<Cell>,
    /// Whether the condition keeps its choice points.
    soft: bool,
    then: Cell,
}

impl Arm {
    pub(super) fn when(condition: Cell, then: Atom) -> Arm {
        Arm { condition: Some(condition), soft: false, then: then.cell() }
    }

    pub(super) fn plain(then: Cell) -> Arm {
        Arm { condition: None, soft: false, then }
    }

    fn of(goal: Cell) -> Arm {
        match Control::of(goal) {
            Some(Control::IfThen { condition, then, soft }) => Arm { condition: Some(condition), soft, then },
            _ => Arm::plain(goal),
        }
    }
}

/// The arms of a disjunction or an if-then, ending in one without a condition.
pub(super) fn arms(mut goal: Cell) -> Vec<Arm> {
    let mut arms = Vec::new();
    while let Some(Control::Or(first, rest)) = Control::of(goal) {
        arms.push(Arm::of(first));
        goal = rest;
    }
    let last = Arm::of(goal);
    arms.push(last);
    arms.extend(last.condition.map(|_| Arm::plain(Atom::FAIL.cell())));
    arms
}

impl Generator<'_> {
    /// A goal whose cuts stay inside it.
    pub(super) fn opaque(&mut self, goal: Cell, scope: Scope) -> Emitted {
        let target = self.temporary();
        self.emit(Instr::Level { target, entry: false });
        self.goal(goal, Scope { cut: Some(target), exclusive_after_cut: false, last: false, ..scope })
    }

    /// Runs `attempt` under a choice point, and goes on when it has failed, as it must in the end.
    /// It is given the level from before the choice point.
    fn until_failure(&mut self, attempt: impl FnOnce(&mut Self, Var) -> Emitted) -> Emitted {
        self.wake();
        let (before, checkpoint, goal) = (self.state, self.checkpoint(), self.goal);
        let (level, alternative) = (self.temporary(), self.label());
        self.emit(Instr::Try { level, alternative });
        attempt(self, level)?;
        self.fail();
        self.forget_since(checkpoint);
        (self.state, self.goal) = (before, goal);
        self.emit(Instr::Alternative(alternative));
        Ok(())
    }

    /// Succeeds if the code that `attempt` emits fails.
    pub(super) fn negation(&mut self, scope: Scope, attempt: impl FnOnce(&mut Self, Scope) -> Emitted) -> Emitted {
        self.until_failure(|this, level| {
            attempt(this, scope.before_more())?;
            this.cut(Some(level), false);
            Ok(())
        })
    }

    pub(super) fn findall(&mut self, template: Cell, goal: Cell, list: Cell, scope: Scope) -> Emitted {
        self.call_system("$$open_bag", &[], scope)?;
        self.until_failure(|this, _| {
            this.opaque(goal, scope)?;
            this.call_system("$$add_to_bag", &[template], scope)
        })?;
        self.call_system("$$close_bag", &[list, Cell::NIL], scope)
    }

    /// Tries each arm in turn. The last has no condition.
    pub(super) fn disjunction(&mut self, whole: Cell, arms: &[Arm], scope: Scope) -> Emitted {
        self.wake();
        let (before, checkpoint, end) = (self.state, self.checkpoint(), self.label());
        // Every arm gives a value to each variable that any of them brings in; the unused go later.
        let mut introduced = if scope.last { Vec::new() } else { whole.variables() };
        introduced.retain(|&variable| self.is_fresh(variable));
        let mut after = State { reachable: false, ..before };
        for (index, &arm) in arms.iter().enumerate() {
            let is_final = index + 1 == arms.len();
            let next = if is_final { None } else { Some(self.enter(arm, scope)?) };
            self.goal(arm.then, scope)?;
            for &variable in &introduced {
                self.value(variable)?;
            }
            after = after.join(self.state);
            if let Some(next) = next {
                self.emit(Instr::Jump(end));
                self.forget_since(checkpoint);
                self.state = before;
                self.emit(next);
            }
        }
        self.state = after;
        self.emit(Instr::Label(end));
        Ok(())
    }

    /// Emits what commits to `arm`. Returns the instruction that the next arm starts with.
    fn enter(&mut self, arm: Arm, scope: Scope) -> Result<Instr, OutOfMemory> {
        let next = self.label();
        if let Some(condition) = arm.condition
            && self.check_all(condition, next)?
        {
            return Ok(Instr::Label(next));
        }
        let (level, exclusive) = (self.temporary(), self.state.exclusive);
        self.emit(Instr::Try { level, alternative: next });
        if let Some(condition) = arm.condition {
            self.opaque(condition, scope)?;
            if arm.soft {
                self.wake();
                self.emit(Instr::SoftCut(level));
            } else {
                self.cut(Some(level), exclusive);
            }
        }
        Ok(Instr::Alternative(next))
    }
}
