//! The instruction that goes through the answers of a complete table.

use super::calls::leave;
use crate::vm::Machine;
use crate::vm::code::Slot;
use crate::vm::dispatch::{Flow, Instruction, Registers};
use crate::vm::native::Attachment;

/// No operands: unifies the arguments of the term in the first slot with the choice point's next
/// answer, and returns. It leaves the last answer, and any that needs a copy, to the next instruction.
pub struct NextAnswer;

impl Instruction for NextAnswer {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let template = r.frame.get(Slot::at(0)).as_compound();
        let (Some(template), Some((_, Attachment::Answers(answers)))) = (template, m.attachments.last_mut()) else {
            return Flow::Next;
        };
        let row = answers.rows.even_row(answers.next).filter(|_| answers.next + 1 < answers.rows.len());
        let Some(unified) = row.and_then(|row| m.heap.unify_constants(template.cells(), row)) else {
            return Flow::Next;
        };
        answers.next += 1;
        if unified { leave(m, r) } else { Flow::Fail }
    }
}
