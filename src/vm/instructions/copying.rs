//! A recursion that copies one list cell a step, as append/3 does under any name, run as a loop.

use std::marker::PhantomData;

use super::calls::enter;
use super::operand::{Arg, Kind};
use crate::heap::{Cell, OccursCheck, Tag};
use crate::vm::Machine;
use crate::vm::code::{ProcedureRef, Slot, Word};
use crate::vm::dispatch::{Flow, Handler, Instruction, Registers};

/// Where the operands are in the code of a step, which is
/// `IfList source _; Match source [head|source]; Match copy [head|copy]; Shuffle procedure`.
const SOURCE: usize = 1;
const COPY: usize = 9;
const PROCEDURE: usize = 14;

/// Takes the place of `Step`, which is those four instructions fused.
pub struct CopyLoop<Step>(PhantomData<Step>);

impl<Step> CopyLoop<Step> {
    /// Whether the step in `code` has these operands.
    pub fn fits(code: &[Word]) -> bool {
        let [_, source, _, _, subject, _, head, rest, _, copy, _, first, more, ..] = *code else {
            return false;
        };
        let filled = [head, rest, more].map(|word| Arg(word).target().0);
        let arity = ProcedureRef::from_word(code[PROCEDURE]).callee.functor.arity();
        // The loop keeps the head in no slot, so it must not be an argument of the call.
        subject == source && source != copy && filled == [first, source, copy] && first >= Slot::at(arity).0
    }
}

impl<Step: Instruction> Instruction for CopyLoop<Step> {
    const SLOW: Handler = Step::SLOW;

    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let start = r.pc.back(1);
        let (source, copy): (Slot, Slot) = (start.skip(SOURCE).read(), start.skip(COPY).read());
        let procedure: ProcedureRef = start.skip(PROCEDURE).read();
        let (mut list, hole) = (r.frame.get(source).deref(), r.frame.get(copy).deref());
        let is_plain = hole.is(Tag::Ref) && m.heap.occurs_check == OccursCheck::Off;
        if !(list.is(Tag::List) && is_plain && procedure.entry.get() == start.0) {
            return Step::run::<false>(m, r);
        }
        m.heap.bind_plain(hole, Cell::pointer(Tag::List, r.top));
        let (allowed, mut calls) = (m.heap.fuel.steps_left(), 0);
        loop {
            let pair = list.address_as(Tag::List);
            r.push(Cell::at(pair));
            list = Cell::at(pair.wrapping_add(1)).deref();
            if !list.is(Tag::List) || calls == allowed {
                break;
            }
            r.push(Cell::pointer(Tag::List, r.top.wrapping_add(1)));
            calls += 1;
        }
        m.heap.fuel.count_calls(calls);
        r.frame.set(source, list);
        Arg::fresh(copy).push(Kind::Fresh, r);
        enter(m, procedure)
    }
}
