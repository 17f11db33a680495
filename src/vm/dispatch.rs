//! How one instruction leads to the next.
//!
//! An instruction is written once, as [`Instruction::run`]. In an optimised build its handler ends
//! by calling the next handler, which the optimiser turns into a jump; otherwise it returns to a
//! loop. Should a call stay a call, the stack still unwinds at the end of each slice of fuel.

use super::Machine;
use super::code::{Pc, Slot, Word};
use super::stack::FrameRef;
use crate::heap::{Cell, Heap, keep_branch};

/// The state that instructions pass to each other in the processor's registers.
#[derive(Clone, Copy)]
pub struct Registers {
    pub pc: Pc,
    pub frame: FrameRef,
    /// The heap's first free cell. The heap's own copy is stale while instructions run.
    pub top: *mut Cell,
}

impl Registers {
    pub fn new(pc: Pc, frame: FrameRef, heap: &Heap) -> Registers {
        Registers { pc, frame, top: heap.top }
    }

    /// The instruction's next operand.
    #[inline(always)]
    pub fn operand<T: Copy>(&mut self) -> T {
        let operand = self.pc.read();
        self.pc = self.pc.skip(1);
        operand
    }

    /// Steps over `count` operands, and returns the address of the first.
    #[inline(always)]
    pub fn operands(&mut self, count: usize) -> Pc {
        let first = self.pc;
        self.pc = first.skip(count);
        first
    }

    /// What is in the slot that the next operand names.
    #[inline(always)]
    pub fn slot(&mut self) -> Cell {
        let slot: Slot = self.operand();
        self.frame.get(slot)
    }

    /// Puts a cell on the heap. The heap's margin has room for all that a slice can put there.
    #[inline(always)]
    pub fn push(&mut self, cell: Cell) {
        // SAFETY: see above; a clause that needs more than its share starts with `Reserve`.
        unsafe { *self.top = cell };
        self.top = self.top.wrapping_add(1);
    }

    /// Goes on here if `holds`, and else where the word at `otherwise` leads, or nowhere if it is 0.
    #[inline(always)]
    pub fn branch(&mut self, holds: bool, otherwise: Pc) -> Flow {
        match holds {
            true => Flow::Next,
            false if otherwise.read::<Word>() == 0 => Flow::Fail,
            false => jump(otherwise),
        }
    }

    /// Runs code that expects to find the registers in the machine, and may change them there.
    #[inline(always)]
    pub fn outside<T>(&mut self, m: &mut Machine, work: impl FnOnce(&mut Machine) -> T) -> T {
        m.save(*self);
        let result = work(m);
        *self = Registers { top: m.heap.top, ..m.registers };
        result
    }
}

/// Why instructions have stopped running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    /// An instruction is done, in a build without sibling calls.
    Step,
    /// The frame holds the arguments of `Machine::callee`, which is to be entered.
    Calling,
    /// The code is at a continuation.
    Returning,
    /// The machine is to backtrack.
    Failing,
    /// `Machine::thrown` is to be thrown.
    Throwing,
    /// The same, from an instruction of a clause, which ends at the program counter.
    ThrowingInClause,
    Solved,
    Exhausted,
    /// The cleanups of a goal that is being stopped are done.
    Stopped,
}

/// What follows an instruction.
pub enum Flow {
    /// The instruction at the program counter.
    Next,
    Jump(Pc),
    Fail,
    /// The same instruction again, on its slow path.
    Slow,
    /// The slow path of an instruction that was fused onto this one.
    SlowAt(Handler, Pc),
    Pause(Pause),
}

/// A jump to where the word at `place` leads.
#[inline(always)]
pub fn jump(place: Pc) -> Flow {
    let target = place.read();
    keep_branch();
    Flow::Jump(target)
}

impl From<Option<bool>> for Flow {
    /// From the result of a quick unification.
    #[inline(always)]
    fn from(unified: Option<bool>) -> Flow {
        match unified {
            Some(true) => Flow::Next,
            Some(false) => Flow::Fail,
            None => Flow::Slow,
        }
    }
}

pub type Handler = fn(&mut Machine, Pc, FrameRef, *mut Cell) -> Pause;

pub trait Instruction: Sized {
    const HANDLER: Handler = handler::<Self, false>;

    /// What [`Flow::Slow`] leads to. Specialisations of an instruction can share one.
    const SLOW: Handler = handler::<Self, true>;

    /// Reads the operands and acts on them. Without `SLOW` it should call no function, so that its
    /// handler needs no stack frame, and do nothing before `Flow::Slow` that cannot be done twice.
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow;
}

/// The word that starts an instruction.
pub fn opcode<I: Instruction>() -> Word {
    I::HANDLER as Word
}

/// The handler for an instruction's slow path.
pub const fn slow_handler<I: Instruction>() -> Handler {
    handler::<I, true>
}

#[inline(never)]
fn handler<I: Instruction, const SLOW: bool>(m: &mut Machine, pc: Pc, frame: FrameRef, top: *mut Cell) -> Pause {
    let mut r = Registers { pc: pc.skip(1), frame, top };
    match I::run::<SLOW>(m, &mut r) {
        Flow::Next => next(m, r),
        Flow::Jump(pc) => next(m, Registers { pc, ..r }),
        Flow::Fail => backtrack(m, r.pc, r.frame, r.top),
        Flow::Slow => I::SLOW(m, pc, frame, top),
        Flow::SlowAt(slow, pc) => slow(m, pc, r.frame, r.top),
        Flow::Pause(pause) => m.pause(r, pause),
    }
}

#[inline(always)]
fn next(m: &mut Machine, r: Registers) -> Pause {
    if cfg!(sibling_calls) { r.pc.read::<Handler>()(m, r.pc, r.frame, r.top) } else { m.pause(r, Pause::Step) }
}

#[inline(never)]
fn backtrack(m: &mut Machine, pc: Pc, frame: FrameRef, top: *mut Cell) -> Pause {
    if !m.heap.fuel.step() {
        return m.pause(Registers { pc, frame, top }, Pause::Failing);
    }
    let r = m.restore_choice();
    next(m, r)
}

impl Machine {
    #[inline(always)]
    pub(super) fn save(&mut self, r: Registers) {
        (self.registers.pc, self.registers.frame, self.heap.top) = (r.pc, r.frame, r.top);
    }

    #[inline(always)]
    fn pause(&mut self, r: Registers, pause: Pause) -> Pause {
        self.save(r);
        pause
    }

    /// Goes back to the newest choice point, which stays.
    #[inline(always)]
    pub(super) fn restore_choice(&mut self) -> Registers {
        let choice = self.choice;
        Registers { top: self.heap.undo(choice.mark()), pc: choice.alternative(), frame: choice.frame() }
    }

    /// Runs instructions until they pause.
    pub(super) fn dispatch(&mut self) -> Pause {
        loop {
            let Registers { pc, frame, .. } = self.registers;
            let pause = pc.read::<Handler>()(self, pc, frame, self.heap.top);
            if pause != Pause::Step {
                return pause;
            }
        }
    }
}
