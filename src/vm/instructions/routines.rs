//! Leaving the instructions for Rust code, and the few routines that belong to no predicate.

use super::calls::{enter, leave};
use super::{Discard, Fail};
use crate::heap::keep_branch;
use crate::vm::assembler::Assembler;
use crate::vm::code::{Block, Pc, ProcedureRef, Site, Word};
use crate::vm::dispatch::{Flow, Instruction, Pause, Registers, opcode};
use crate::vm::{Exception, Machine, Outcome, Step};

/// Rust code that an [`Outside`] instruction runs, with the program counter after that instruction.
pub type Action = fn(&mut Machine) -> Outcome;

impl Machine {
    /// Pauses to throw an error that no goal is to be blamed for.
    #[inline(always)]
    pub(super) fn raise(&mut self, error: Exception) -> Flow {
        self.thrown = Some(error);
        Flow::Pause(Pause::Throwing)
    }
}

#[inline(always)]
fn act(m: &mut Machine, r: &mut Registers, action: Action) -> Flow {
    m.heap.fuel.pay(m.toll);
    let step = r.outside(m, |m| action(m).map_err(|error| m.hold_exception(error)).ok());
    if step == Some(Step::Succeed) {
        return leave(m, r);
    }
    keep_branch();
    match step {
        Some(Step::Fail) => Flow::Fail,
        Some(Step::Call) => enter(m, m.callee),
        Some(_) => Flow::Next,
        None => Flow::Pause(Pause::Throwing),
    }
}

/// `action`, or with `NAMED`, `action, procedure, site`: runs Rust code on the frame's slots. The
/// procedure is the predicate that the code stands for.
pub struct Outside<const NAMED: bool>;

impl<const NAMED: bool> Instruction for Outside<NAMED> {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let action = r.operand();
        if NAMED {
            m.callee = r.operand::<ProcedureRef>();
            r.operands(1);
        }
        act(m, r, action)
    }
}

/// No operands: the code of a predicate that is not linked.
struct Link;

impl Instruction for Link {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        m.callee = r.pc.back(1).stub_owner();
        act(m, r, Machine::link)
    }
}

pub fn link_instruction() -> Word {
    opcode::<Link>()
}

/// No operands: hands control back to the host, for the reason at index `WHY`.
struct Finish<const WHY: usize>;

impl<const WHY: usize> Instruction for Finish<WHY> {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, _: &mut Registers) -> Flow {
        Flow::Pause([Pause::Solved, Pause::Exhausted, Pause::Stopped][WHY])
    }
}

/// The machine's own continuations and alternatives.
pub struct Routines {
    /// Where a failed test goes. Also a continuation that fails.
    pub fail: Pc,
    /// The alternative of a choice point that has none.
    pub discard: Pc,
    /// The continuation of the host's goal, in a frame that holds a term for the host.
    pub solved: Pc,
    /// The alternative below the host's goal.
    pub exhausted: Pc,
    /// The continuation of the cleanups of a goal that is being stopped.
    pub stopped: Pc,
    /// The continuation and the alternative of catch/3's goal. The frame holds the catcher, the
    /// recovery goal, its module and, if a backtrace is wanted, the goal.
    pub exit_catch: Pc,
    pub fail_catch: Pc,
    /// The same for a goal with a cleanup. The frame holds the catcher and the cleanup.
    pub exit_cleanup: Pc,
    pub fail_cleanup: Pc,
    /// The same for a goal that has to succeed once. The frame holds two parts of the error.
    pub exit_deterministic: Pc,
    pub fail_deterministic: Pc,
    /// The continuation of woken goals that came before a call. The frame holds the call's
    /// arguments, in a term, and its procedure.
    pub resume_call: Pc,
    _code: Vec<Block>,
}

impl Routines {
    pub fn new() -> Routines {
        let outside = |action: Action| [opcode::<Outside<false>>(), action as Word];
        let discard = [opcode::<Discard>(), opcode::<Fail>()];
        let mut blocks = Vec::new();
        let mut routine = |slots, words: &[Word]| {
            let mut assembler = Assembler::default();
            assembler.site(Site::of_arguments(slots, None)).words(words.iter().copied());
            blocks.push_mut(assembler.finish()).start().skip(1)
        };
        Routines {
            fail: routine(0, &[opcode::<Fail>()]),
            discard: routine(0, &discard),
            solved: routine(1, &[opcode::<Finish<0>>()]),
            exhausted: routine(1, &[opcode::<Finish<1>>()]),
            stopped: routine(1, &[opcode::<Finish<2>>()]),
            exit_catch: routine(4, &outside(Machine::exit_catch)),
            fail_catch: routine(4, &discard),
            exit_cleanup: routine(2, &outside(Machine::exit_cleanup)),
            fail_cleanup: routine(2, &outside(Machine::fail_cleanup)),
            exit_deterministic: routine(2, &outside(Machine::exit_deterministic)),
            fail_deterministic: routine(2, &outside(Machine::fail_deterministic)),
            resume_call: routine(2, &outside(Machine::resume_call)),
            _code: blocks,
        }
    }
}
