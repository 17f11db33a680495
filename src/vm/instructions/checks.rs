//! Instructions that look at terms and branch.

use super::operand::{Arg, Kind};
use crate::compile::Test;
use crate::heap::Tag;
use crate::vm::Machine;
use crate::vm::code::Word;
use crate::vm::dispatch::{Flow, Instruction, Registers, opcode};

/// `otherwise, subject`, for the test at index `TEST` of [`Test::ALL`].
pub struct TypeTest<const TEST: usize, const EXPECTED: bool>;

impl<const TEST: usize, const EXPECTED: bool> Instruction for TypeTest<TEST, EXPECTED> {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let (otherwise, subject) = (r.operands(1), r.slot().deref());
        r.branch(const { Test::ALL[TEST].0 }.holds(subject) == EXPECTED, otherwise)
    }
}

pub fn type_test_opcode(test: Test, expected: bool) -> Word {
    macro_rules! table {
        ($($test:literal)*) => { [$([opcode::<TypeTest<$test, false>>(), opcode::<TypeTest<$test, true>>()]),*] };
    }
    let opcodes: [_; Test::ALL.len()] = table!(0 1 2 3 4 5 6 7 8);
    opcodes[test as usize][usize::from(expected)]
}

/// `otherwise, left, right`
pub struct Identical<const EXPECTED: bool>;

impl<const EXPECTED: bool> Instruction for Identical<EXPECTED> {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (otherwise, left) = (r.operands(1), r.slot().deref());
        let right = r.operand::<Arg>().get(Kind::Any, r).deref();
        let identical = if SLOW {
            m.heap.identical(left, right)
        } else if left == right {
            true
        } else if left.is_immediate() || left.is_reference() || left.tag() != right.tag() {
            false
        } else {
            return Flow::Slow;
        };
        r.branch(identical == EXPECTED, otherwise)
    }
}

pub fn identical_opcode(expected: bool) -> Word {
    if expected { opcode::<Identical<true>>() } else { opcode::<Identical<false>>() }
}

/// `otherwise, left, right`: goes on if the terms do not unify.
pub struct Distinct;

impl Instruction for Distinct {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (otherwise, left) = (r.operands(1), r.slot().deref());
        let right = r.operand::<Arg>().get(Kind::Any, r).deref();
        let distinct = if SLOW {
            let distinct = !r.outside(m, |m| m.heap.unifiable(left, right));
            if m.heap.occurrence.is_some() {
                return Flow::Fail;
            }
            distinct
        } else if left.is_immediate() || right.is_immediate() {
            left != right && !left.is(Tag::Ref) && !right.is(Tag::Ref)
        } else {
            return Flow::Slow;
        };
        r.branch(distinct, otherwise)
    }
}
