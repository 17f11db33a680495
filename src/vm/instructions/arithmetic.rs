//! Instructions for `is` and the comparisons. Small integers and floats are dealt with on the spot.

use super::operand::{Arg, Kind};
use crate::arith::Function;
use crate::compile::Relation;
use crate::heap::{Cell, Tag};
use crate::vm::Machine;
use crate::vm::code::{Pc, Slot, Word};
use crate::vm::dispatch::{Flow, Handler, Instruction, Pause, Registers, opcode, slow_handler};
use crate::vm::quick::{as_float, on_floats, on_small_integers};

/// What is known of two operands: two slots, a slot and a constant, or nothing.
const OPERANDS: [[Kind; 2]; 3] = [[Kind::Value, Kind::Value], [Kind::Value, Kind::Const], [Kind::Any, Kind::Any]];

fn operands_index(args: [Arg; 2]) -> usize {
    OPERANDS[..2].iter().position(|&known| known == args.map(|arg| arg.kind(Kind::Any))).unwrap_or(2)
}

/// Reads two operands, follows their bindings, and says whether both are small integers.
#[inline(always)]
fn operands<const K: usize>(r: &mut Registers) -> (Cell, Cell, bool) {
    let [left, right] = OPERANDS[K];
    let is_constant = right == Kind::Const;
    let both_small = |left: Cell, right: Cell| match is_constant {
        true => left.is(Tag::Int),
        false => left.both_are(Tag::Int, right),
    };
    let (left, right) = (r.operand::<Arg>().get(left, r), r.operand::<Arg>().get(right, r));
    if both_small(left, right) {
        return (left, right, true);
    }
    std::hint::cold_path();
    let (left, right) = (left.deref(), if is_constant { right } else { right.deref() });
    (left, right, both_small(left, right))
}

/// `target, function, left, right, site`, where `F` is the function's index in
/// [`Function::ALL`], if it has a quick form. A function of one argument is given it twice.
pub struct Evaluate<const F: usize, const K: usize>;

/// For `F`, a function that has no quick form.
const OTHER: usize = Function::Powm as usize;

impl<const F: usize, const K: usize> Instruction for Evaluate<F, K> {
    const SLOW: Handler = slow_handler::<Evaluate<OTHER, 2>>();

    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (target, index): (Slot, usize) = (r.operand(), r.operand());
        let (left, right, both_small) = operands::<K>(r);
        r.operands(1);
        let function = const { Function::ALL[F].function };
        let result = if SLOW {
            match r.outside(m, |m| m.apply(Function::ALL[index].function, left, right)) {
                Some(result) => result,
                None => return Flow::Pause(Pause::ThrowingInClause),
            }
        } else if both_small {
            let Some(result) = on_small_integers(function, left, right) else {
                return Flow::Slow;
            };
            result
        } else {
            let floats = as_float(left).zip(as_float(right));
            let Some(result) = floats.and_then(|(x, y)| on_floats(function, x, y)) else {
                return Flow::Slow;
            };
            r.push_float(result)
        };
        r.frame.set(target, result);
        Flow::Next
    }
}

pub fn evaluate_opcode(function: Function, args: [Arg; 2]) -> Word {
    macro_rules! by_function {
        ($($name:ident)*) => {
            match function {
                $(Function::$name => by_operands::<{ Function::$name as usize }>(args),)*
                _ => Evaluate::<OTHER, 2>::SLOW as Word,
            }
        };
    }
    fn by_operands<const F: usize>(args: [Arg; 2]) -> Word {
        [opcode::<Evaluate<F, 0>>(), opcode::<Evaluate<F, 1>>(), opcode::<Evaluate<F, 2>>()][operands_index(args)]
    }
    by_function!(Add Subtract Multiply Divide IntDivide Mod Min Max BitAnd BitOr Xor ShiftLeft ShiftRight Eval Negate Abs Rem Div Sign Power Caret Sqrt Sin Cos Exp Log)
}

/// `otherwise, relation, left, right, site`, where `R` is the relation's index in [`Relation::ALL`].
pub struct Compare<const R: usize, const K: usize>;

impl<const R: usize, const K: usize> Instruction for Compare<R, K> {
    const SLOW: Handler = slow_handler::<Compare<0, 2>>();

    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (otherwise, index): (Pc, usize) = (r.operands(1), r.operand());
        let (left, right, both_small) = operands::<K>(r);
        r.operands(1);
        let relation = const { Relation::ALL[R].0 };
        let holds = if SLOW {
            match r.outside(m, |m| m.relate(Relation::ALL[index].0, left, right)) {
                Some(holds) => holds,
                None => return Flow::Pause(Pause::ThrowingInClause),
            }
        } else if both_small {
            relation.between(left.bits() as i64, right.bits() as i64)
        } else {
            let Some((left, right)) = as_float(left).zip(as_float(right)) else {
                return Flow::Slow;
            };
            relation.between(left, right)
        };
        r.branch(holds, otherwise)
    }
}

pub fn compare_opcode(relation: Relation, args: [Arg; 2]) -> Word {
    macro_rules! table {
        ($($r:literal)*) => { [$([opcode::<Compare<$r, 0>>(), opcode::<Compare<$r, 1>>(), opcode::<Compare<$r, 2>>()]),*] };
    }
    let opcodes: [_; Relation::ALL.len()] = table!(0 1 2 3 4 5);
    opcodes[relation as usize][operands_index(args)]
}
