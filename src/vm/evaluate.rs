//! Evaluating arithmetic expressions, and the quick forms of the commonest functions.

use smallvec::{SmallVec, smallvec};

use super::{Exception, Machine, Throws};
use crate::arith::{self, Function};
use crate::compile::Relation;
use crate::heap::{Atom, Cell, Functor, Tag, View};
use crate::term::Number;

/// After this many steps an expression is checked for cycles, and the limits are looked at.
const LONG: usize = 1 << 14;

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
                Function::IntDivide if y > 0 => x / y,
                Function::Divide if y > 0 && x % y == 0 => x / y,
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
    if term.is(Tag::Int) {
        i32::try_from(term.int_value()).ok().map(f64::from)
    } else {
        term.float_value()
    }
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
        _ => return None,
    };
    result.is_finite().then_some(result)
}

enum Task {
    Evaluate(Cell),
    Apply(Function),
}

impl Machine {
    /// The value of an expression.
    #[inline]
    pub fn evaluate(&mut self, expression: Cell) -> Throws<Number> {
        expression
            .number()
            .map_or_else(|| self.evaluate_compound(expression), Ok)
    }

    /// Takes arguments last to first, as SWI-Prolog does.
    fn evaluate_compound(&mut self, expression: Cell) -> Throws<Number> {
        let mut tasks: SmallVec<[Task; 16]> = smallvec![Task::Evaluate(expression)];
        let mut values = SmallVec::<[Number; 8]>::new();
        for step in 1.. {
            match tasks.pop() {
                None => break,
                Some(Task::Evaluate(term)) => match term.as_callable() {
                    Some(call) if call.functor != Functor::LIST && !term.is_nil() => {
                        tasks.push(Task::Apply(self.function(call.functor)?));
                        tasks.extend(call.args().map(Task::Evaluate));
                    }
                    _ => values.push(self.leaf(term)?),
                },
                Some(Task::Apply(function)) => {
                    let first = values.len() - function.arity();
                    values[first..].reverse();
                    let value = function.apply(&values[first..], &mut self.arith)?;
                    values.truncate(first);
                    values.push(value);
                }
            }
            if step == LONG && !expression.is_acyclic() {
                return Err(
                    Exception::type_error("expression", expression).with_message("cyclic term")
                );
            } else if step % LONG == 0 || matches!(values.last(), Some(Number::Big(_))) {
                self.poll()?;
            }
        }
        Ok(values.swap_remove(0))
    }

    fn function(&mut self, functor: Functor) -> Throws<Function> {
        if let Some(&function) = self.functions.get(&functor) {
            return Ok(function);
        }
        let function = Function::lookup(&self.heap.text(functor.name()), functor.arity());
        let function = function.ok_or_else(|| Exception::type_error("evaluable", functor))?;
        self.heap.atoms.pin(functor.name());
        self.functions.insert(functor, function);
        Ok(function)
    }

    /// A number, or a character written as `"a"` or `[a]`.
    fn leaf(&self, term: Cell) -> Throws<Number> {
        if let Some(number) = term.number() {
            return Ok(number);
        }
        let not_one = || {
            Exception::formal("type_error", [Cell::NIL.into(), term.into()])
                .with_message("\"x\" must hold one character")
        };
        let code_of = |text: &str| {
            text.parse::<char>()
                .ok()
                .map(|character| Number::Int(u32::from(character).into()))
        };
        match (term.view(), term.unpack(Atom::CONS)) {
            (View::String(text), _) => code_of(&text).ok_or_else(not_one),
            (_, Some([item, Cell::NIL])) => match item.view() {
                View::Int(code @ 0..=0x10_FFFF) => Some(Number::Int(code)),
                View::Atom(name) => code_of(&self.heap.text(name)),
                _ => None,
            }
            .ok_or_else(|| Exception::expected("character", item)),
            (_, Some(_)) => Err(not_one()),
            _ => Err(Exception::expected("evaluable", term)),
        }
    }

    /// Whether the values of two expressions are related.
    pub fn compare_values(&mut self, relation: Relation, left: Cell, right: Cell) -> Throws<bool> {
        let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
        Ok(relation.holds(arith::compare(&left, &right)))
    }

    /// The slow path of the instruction that compares. With `None` an exception is being held.
    #[inline(never)]
    pub(super) fn relate(&mut self, relation: Relation, left: Cell, right: Cell) -> Option<bool> {
        self.compare_values(relation, left, right)
            .map_err(|error| self.thrown = Some(error))
            .ok()
    }

    /// The slow path of the instruction that applies a function of at most two arguments.
    #[inline(never)]
    pub(super) fn apply(&mut self, function: Function, left: Cell, right: Cell) -> Option<Cell> {
        let mut attempt = || -> Throws<Cell> {
            let value = match function.arity() {
                0 => function.apply(&[], &mut self.arith)?,
                1 => function.apply(&[self.evaluate(left)?], &mut self.arith)?,
                _ => {
                    let right = self.evaluate(right)?;
                    function.apply(&[self.evaluate(left)?, right], &mut self.arith)?
                }
            };
            Ok(self.heap.number(&value)?)
        };
        attempt().map_err(|error| self.hold_first_error(error)).ok()
    }

    #[cold]
    fn hold_first_error(&mut self, error: Exception) {
        let (frame, site) = (self.registers.frame, self.registers.pc.site());
        let earlier = site
            .overdue
            .iter()
            .find_map(|&slot| self.evaluate(frame.get(slot)).err());
        self.thrown = earlier.or(Some(error));
    }
}
