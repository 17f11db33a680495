//! Instructions that make and remove choice points.

use crate::vm::Machine;
use crate::vm::code::{Pc, Slot};
use crate::vm::dispatch::{Flow, Instruction, Registers};
use crate::vm::stack::ChoiceRef;

impl Machine {
    /// Pushes a choice point that keeps `bytes` of the running frame.
    #[inline(always)]
    pub(in crate::vm) fn push_choice(&mut self, r: &Registers, alternative: Pc, bytes: usize) {
        let protected = r.frame.end(bytes).max(self.choice.protected());
        self.choice = self.choice.push(self.heap.mark_at(r.top), alternative, r.frame, protected);
    }

    /// Removes the choice points newer than `level`, none of which has an attachment.
    #[inline(always)]
    pub(in crate::vm) fn pop_to(&mut self, level: ChoiceRef) {
        self.choice = level;
        self.heap.protect(level.mark());
    }
}

/// `target`
pub struct Jump;

impl Instruction for Jump {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        Flow::Jump(r.operand())
    }
}

/// No operands.
pub struct Fail;

impl Instruction for Fail {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, _: &mut Registers) -> Flow {
        Flow::Fail
    }
}

/// `alternative, level, bytes`: pushes a choice point within a clause.
pub struct Try;

impl Instruction for Try {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (alternative, level, bytes): (Pc, Slot, usize) = (r.operand(), r.operand(), r.operand());
        r.frame.set(level, m.choice.as_level());
        m.push_choice(r, alternative, bytes);
        Flow::Next
    }
}

/// No operands: removes the choice point that led here.
pub struct Discard;

impl Instruction for Discard {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, _: &mut Registers) -> Flow {
        m.pop_to(m.choice.older());
        Flow::Next
    }
}

/// `bytes, alternative`: pushes a choice point for a predicate's other clauses.
pub struct TryClause;

impl Instruction for TryClause {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (bytes, alternative) = (r.operand(), r.operand());
        // A frame that has just been entered is on top of the stack.
        m.choice = m.choice.push(m.heap.mark_at(r.top), alternative, r.frame, r.frame.end(bytes));
        Flow::Next
    }
}

/// `alternative`: the same, with the choice point that led here.
pub struct RetryClause;

impl Instruction for RetryClause {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        m.choice.set_alternative(r.operand());
        Flow::Next
    }
}

/// `target`: notes the newest choice point, or the one from the predicate's `ENTRY`.
pub struct Level<const ENTRY: bool>;

impl<const ENTRY: bool> Instruction for Level<ENTRY> {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let target = r.operand();
        r.frame.set(target, if ENTRY { r.frame.cut() } else { m.choice }.as_level());
        Flow::Next
    }
}

/// `level`, or no operands for a cut to the predicate's `ENTRY`.
pub struct Cut<const ENTRY: bool>;

impl<const ENTRY: bool> Instruction for Cut<ENTRY> {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let level = if ENTRY { r.frame.cut() } else { ChoiceRef::from_level(r.frame.get(r.operand())) };
        if SLOW {
            if let Err(error) = r.outside(m, |m| m.cut_to(level)) {
                return m.raise(error);
            }
        } else if m.watched > level {
            return Flow::Slow;
        } else if m.choice > level {
            m.pop_to(level);
        }
        Flow::Next
    }
}

/// `level`: disarms the choice point after that one.
pub struct SoftCut;

impl Instruction for SoftCut {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let level = ChoiceRef::from_level(r.frame.get(r.operand()));
        if m.choice == level.newer() {
            m.pop_to(level);
        } else if m.choice > level {
            level.newer().set_alternative(m.routines.discard);
        }
        Flow::Next
    }
}
