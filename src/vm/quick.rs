//! The quick forms of the commonest arithmetic: on integers and floats, with no error.
//! Whatever these leave, `evaluate` does in full.

use smallvec::SmallVec;

use super::Machine;
use crate::arith::Function;
use crate::heap::{Cell, Tag};
use crate::term::Number;

/// A longer expression may be cyclic, and the limits need a look.
const MAX_STEPS: usize = 1 << 14;

/// `function` of two cells tagged `Int`, if it is quick and its result is such a cell too. A
/// function of one argument ignores the second.
#[inline(always)]
pub fn on_small_integers(function: Function, left: Cell, right: Cell) -> Option<Cell> {
    const TAG: i64 = Tag::Int as i64;
    // Sums and bitwise operations work on the tagged words, whose overflow is the cells' own.
    let (a, b) = (left.bits() as i64, right.bits() as i64);
    let (x, y) = (left.int_value(), right.int_value());
    let word = match function {
        Function::Eval => a,
        Function::Add => a.checked_add(b - TAG)?,
        Function::Subtract => a.checked_sub(b - TAG)?,
        Function::Multiply => x.checked_mul(b - TAG)? + TAG,
        Function::Min => a.min(b),
        Function::Max => a.max(b),
        Function::BitAnd => a & b,
        Function::BitOr => a | b,
        Function::Xor => a ^ b | TAG,
        Function::ShiftLeft if (0..60).contains(&y) => (a - TAG).checked_mul(1 << y)? + TAG,
        _ => {
            return Cell::small_int(match function {
                Function::Negate => -x,
                Function::Abs => x.abs(),
                Function::ShiftRight if (0..64).contains(&y) => x >> y,
                Function::Sign => x.signum(),
                Function::IntDivide if y != 0 => x / y,
                Function::Rem if y != 0 => x % y,
                Function::Div if y > 0 => x.div_euclid(y),
                Function::Power | Function::Caret if y == 2 => x.checked_mul(x)?,
                Function::Divide if y != 0 && x % y == 0 => x / y,
                Function::Mod if y > 0 => x.rem_euclid(y),
                _ => return None,
            });
        }
    };
    Some(Cell::from_bits(word as u64))
}

/// A float, or an integer that a float holds exactly.
#[inline(always)]
pub fn as_float(term: Cell) -> Option<f64> {
    if term.is(Tag::Int) { i32::try_from(term.int_value()).ok().map(f64::from) } else { term.float_value() }
}

/// `function` of two numbers, at least one of them a float, if it is quick and raises no error.
#[inline(always)]
pub fn on_floats(function: Function, x: f64, y: f64) -> Option<f64> {
    let result = match function {
        Function::Add => x + y,
        Function::Subtract => x - y,
        Function::Multiply => x * y,
        Function::Divide => x / y,
        Function::Negate => -x,
        Function::Abs => x.abs(),
        Function::Sqrt => x.sqrt(),
        Function::Sin => x.sin(),
        Function::Cos => x.cos(),
        Function::Exp => x.exp(),
        Function::Log => x.ln(),
        _ => return None,
    };
    result.is_finite().then_some(result)
}

#[derive(Clone, Copy)]
pub enum Quick {
    Small(Cell),
    Float(f64),
}

impl Quick {
    #[inline(always)]
    fn of(term: Cell) -> Option<Quick> {
        if term.is(Tag::Int) { Some(Quick::Small(term)) } else { term.float_value().map(Quick::Float) }
    }

    #[inline(always)]
    fn float(self) -> Option<f64> {
        match self {
            Quick::Small(term) => as_float(term),
            Quick::Float(value) => Some(value),
        }
    }

    #[inline(always)]
    fn apply(self, function: Function, right: Quick) -> Option<Quick> {
        match (self, right) {
            (Quick::Small(left), Quick::Small(right)) => on_small_integers(function, left, right).map(Quick::Small),
            _ => on_floats(function, self.float()?, right.float()?).map(Quick::Float),
        }
    }
}

impl From<Quick> for Number {
    #[inline(always)]
    fn from(value: Quick) -> Number {
        match value {
            Quick::Small(term) => Number::Int(term.int_value()),
            Quick::Float(value) => Number::Float(value),
        }
    }
}

/// What a function is waiting for.
#[derive(Clone, Copy)]
enum Waiting {
    Only,
    /// Its first argument, and then the value of this term.
    First(Cell),
    /// Its second argument, to go with this.
    Second(Quick),
}

impl Machine {
    /// `function` of two terms, if they are integers of any size and it is quick.
    #[inline(always)]
    pub(super) fn on_words(&mut self, function: Function, left: Cell, right: Cell) -> Option<Cell> {
        let [left_word, right_word] = &mut [0; 2];
        let (x, y) = (left.words(left_word)?, right.words(right_word)?);
        let result = self.arith.scratch.apply(function, x, y)?;
        self.heap.fuel.spend(x.magnitude.len() * y.magnitude.len().min(32) / 64);
        self.heap.integer(result).ok()
    }

    /// The value of an expression, if each step of it has a quick form.
    #[inline]
    pub(super) fn evaluate_quickly(&mut self, mut term: Cell) -> Option<Quick> {
        let mut waiting = SmallVec::<[(Function, Waiting); 8]>::new();
        for _ in 0..MAX_STEPS {
            let Some(mut value) = Quick::of(term) else {
                let call = term.as_compound()?;
                let wait = match call.arity() {
                    1 => Waiting::Only,
                    2 => Waiting::First(call.arg(1)),
                    _ => return None,
                };
                waiting.push((self.function(call.functor)?, wait));
                term = call.arg(0);
                continue;
            };
            term = loop {
                let Some((function, wait)) = waiting.pop() else {
                    return Some(value);
                };
                let (left, right) = match wait {
                    Waiting::Only => (value, value),
                    Waiting::Second(left) => (left, value),
                    Waiting::First(second) => match Quick::of(second) {
                        Some(right) => (value, right),
                        None => {
                            waiting.push((function, Waiting::Second(value)));
                            break second;
                        }
                    },
                };
                value = left.apply(function, right)?;
            };
        }
        None
    }
}
