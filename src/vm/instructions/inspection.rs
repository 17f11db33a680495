//! Instructions for the usual cases of arg/3, nb_setarg/3, functor/3 and compare/3.

use super::operand::{Arg, Kind};
use crate::compile::{Inspection, MAX_SKELETON};
use crate::heap::{Atom, Cell, Functor, Tag};
use crate::vm::Machine;
use crate::vm::code::{Slot, Word};
use crate::vm::dispatch::{Flow, Instruction, Registers, jump, opcode};

/// Reads an operand that is a slot or a constant.
#[inline(always)]
fn input(r: &mut Registers) -> Cell {
    r.operand::<Arg>().get(Kind::Any, r).deref()
}

/// `done, index, term, argument`: jumps if the term has such an argument, and else goes on.
struct Argument;

impl Instruction for Argument {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let (done, index, term, target) = (r.operands(1), input(r), input(r), r.operand());
        match term.arg((index.int_value() - 1) as usize) {
            Some(argument) if index.is(Tag::Int) => r.frame.set(target, argument),
            _ => return Flow::Next,
        }
        jump(done)
    }
}

/// `done, index, term, value`: jumps if it can replace such an argument with no copy, and else goes on.
struct SetArgument;

impl Instruction for SetArgument {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (done, index, term, value) = (r.operands(1), input(r), input(r), input(r));
        let place = (index.int_value() - 1) as usize;
        match term.as_compound() {
            Some(term) if index.is(Tag::Int) && place < term.arity() && value.is_immediate() => {
                m.heap.set_arg_lasting(term, place, value);
                m.watch.has_missed_change = true;
            }
            _ => return Flow::Next,
        }
        jump(done)
    }
}

/// `done, term, name, arity`: jumps if the term is atomic or has arguments, and else goes on.
struct NameAndArity;

impl Instruction for NameAndArity {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let (done, term, targets) = (r.operands(1), input(r), [r.operand(), r.operand()]);
        let parts = match term.as_compound() {
            Some(compound) if compound.arity() > 0 => [compound.name().cell(), Cell::count(compound.arity())],
            None if !term.is_reference() => [term, Cell::count(0)],
            _ => return Flow::Next,
        };
        r.frame.set(targets[0], parts[0]);
        r.frame.set(targets[1], parts[1]);
        jump(done)
    }
}

/// `done, name, arity, term`: jumps if it can make a small compound of new variables, and else goes on.
struct Skeleton;

impl Instruction for Skeleton {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let (done, name, arity, target) = (r.operands(1), input(r), input(r), r.operand());
        let count = arity.int_value() as usize;
        let is_small = arity.is(Tag::Int) && (1..=MAX_SKELETON).contains(&count);
        let Some(name) = name.as_atom().filter(|_| is_small) else {
            return Flow::Next;
        };
        let term = r.push_skeleton(Functor::new(name, count));
        r.frame.set(target, term);
        jump(done)
    }
}

pub fn inspection_opcode(inspection: Inspection) -> Word {
    match inspection {
        Inspection::Argument => opcode::<Argument>(),
        Inspection::NameAndArity => opcode::<NameAndArity>(),
        Inspection::Skeleton => opcode::<Skeleton>(),
        Inspection::SetArgument => opcode::<SetArgument>(),
    }
}

/// `left, right, target`: puts `<`, `=` or `>` in the target, by the standard order.
pub struct Order;

impl Instruction for Order {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (left, right, target): (_, _, Slot) = (input(r), input(r), r.operand());
        let order = if SLOW {
            m.heap.compare(left, right)
        } else if left == right || (left.is(Tag::Int) && right.is(Tag::Int)) {
            left.int_value().cmp(&right.int_value())
        } else {
            return Flow::Slow;
        };
        r.frame.set(target, Atom::for_order(order).cell());
        Flow::Next
    }
}
