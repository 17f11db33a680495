//! Evaluating arithmetic expressions.

use smallvec::{SmallVec, smallvec};

use super::{Exception, Machine, Part, Throws};
use crate::arith::{self, Function};
use crate::compile::Relation;
use crate::heap::{Atom, Cell, Functor, Tag, View};
use crate::term::Number;

/// After this many steps an expression is checked for cycles, and the limits are looked at.
const LONG: usize = 1 << 14;

/// Integers of more bytes than this take longer to work on than the clock takes to read.
const LARGE: usize = 1 << 12;

/// The memory that a number takes beyond its own size.
#[inline]
fn big_bytes(number: &Number) -> usize {
    match number {
        Number::Big(value) => size_of_val(value.as_sign_words().1),
        _ => 0,
    }
}

enum Task {
    Evaluate(Cell),
    Apply(Function),
    Refuse(Functor),
}

impl Machine {
    /// The value of an expression.
    #[inline(always)]
    pub fn evaluate(&mut self, expression: Cell) -> Throws<Number> {
        let expression = expression.deref();
        if expression.is(Tag::Struct)
            && let Some(value) = self.evaluate_quickly(expression)
        {
            return Ok(value.into());
        }
        expression.number().map_or_else(|| self.evaluate_compound(expression), Ok)
    }

    /// As in SWI-Prolog, an error in the arguments of an unknown function goes first. The function
    /// is the likelier mistake, so the error's context names it.
    fn evaluate_compound(&mut self, expression: Cell) -> Throws<Number> {
        let mut unknown = None;
        self.run_tasks(expression, &mut unknown).map_err(|error| match unknown {
            Some(functor) => error.with_detail(Part::Compound("not_evaluable", vec![Part::from(functor)])),
            None => error,
        })
    }

    /// Takes arguments last to first, as SWI-Prolog does.
    fn run_tasks(&mut self, expression: Cell, unknown: &mut Option<Functor>) -> Throws<Number> {
        let mut tasks: SmallVec<[Task; 16]> = smallvec![Task::Evaluate(expression)];
        let mut values = SmallVec::<[Number; 8]>::new();
        let mut held = 0;
        for step in 1.. {
            self.heap.ensure_room(held)?;
            match tasks.pop() {
                None => break,
                Some(Task::Evaluate(term)) => match term.as_callable() {
                    Some(call) if call.functor != Functor::LIST && !term.is_nil() => {
                        let function = self.function(call.functor);
                        *unknown = unknown.or(function.is_none().then_some(call.functor));
                        tasks.push(function.map_or(Task::Refuse(call.functor), Task::Apply));
                        tasks.extend(call.args().map(Task::Evaluate));
                    }
                    _ => {
                        let value = self.leaf(term)?;
                        held += big_bytes(&value);
                        values.push(value);
                    }
                },
                Some(Task::Refuse(functor)) => {
                    unknown.take_if(|first| *first == functor);
                    return Err(Exception::type_error("evaluable", functor));
                }
                Some(Task::Apply(function)) => {
                    let first = values.len() - function.arity();
                    values[first..].reverse();
                    let value = self.operate(function, &values[first..])?;
                    held += big_bytes(&value);
                    held -= values[first..].iter().map(big_bytes).sum::<usize>();
                    values.truncate(first);
                    values.push(value);
                }
            }
            if step == LONG && !expression.is_acyclic() {
                return Err(Exception::type_error("expression", expression).with_message("cyclic term"));
            } else if step % LONG == 0 {
                self.labour(LONG as u64)?;
            }
        }
        Ok(values.swap_remove(0))
    }

    /// Applies a function. One on large integers can take long, so the limits are looked at after it.
    #[inline]
    pub fn operate(&mut self, function: Function, operands: &[Number]) -> Throws<Number> {
        let value = function.apply(operands, &mut self.arith)?;
        let bytes = big_bytes(&value) + operands.iter().map(big_bytes).sum::<usize>();
        if bytes > LARGE || function == Function::Powm {
            self.labour((bytes / LARGE) as u64)?;
        }
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn function(&mut self, functor: Functor) -> Option<Function> {
        self.functions.get(functor).or_else(|| {
            std::hint::cold_path();
            let function = Function::lookup(&self.heap.text(functor.name()), functor.arity())?;
            self.heap.atoms.pin(functor.name());
            self.functions.put(functor, function);
            Some(function)
        })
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
        let code_of = |text: &str| text.parse::<char>().ok().map(|character| Number::Int(u32::from(character).into()));
        match (term.view(), term.unpack(Atom::CONS)) {
            (View::String(text), _) => code_of(&text).ok_or_else(not_one),
            (_, Some([item, rest])) => match item.view() {
                View::Int(code @ 0..=0x10_FFFF) => Some(Number::Int(code)),
                View::Atom(name) => code_of(&self.heap.text(name)),
                _ => None,
            }
            .ok_or_else(|| Exception::expected("character", item))
            .and_then(|code| rest.is_nil().then_some(code).ok_or_else(not_one)),
            _ => Err(Exception::expected("evaluable", term)),
        }
    }

    /// Whether the values of two expressions are related.
    #[inline(always)]
    pub fn compare_values(&mut self, relation: Relation, left: Cell, right: Cell) -> Throws<bool> {
        match left.both_are(Tag::Int, right) {
            true => Ok(relation.between(left.int_value(), right.int_value())),
            false => self.compare_in_full(relation, left, right),
        }
    }

    fn compare_in_full(&mut self, relation: Relation, left: Cell, right: Cell) -> Throws<bool> {
        if let (Some(x), Some(y)) = (left.words(&mut 0), right.words(&mut 0)) {
            return Ok(relation.holds(Some(x.compare(y))));
        }
        let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
        Ok(relation.holds(arith::compare(&left, &right)))
    }

    /// The slow path of the instruction that compares. With `None` an exception is being held.
    #[inline(never)]
    pub(super) fn relate(&mut self, relation: Relation, left: Cell, right: Cell) -> Option<bool> {
        self.compare_in_full(relation, left, right).map_err(|error| self.thrown = Some(error)).ok()
    }

    /// The slow path of the instruction that applies a function of at most two arguments.
    #[inline(never)]
    pub(super) fn apply(&mut self, function: Function, left: Cell, right: Cell) -> Option<Cell> {
        self.on_words(function, left, right).or_else(|| self.apply_in_full(function, left, right))
    }

    #[inline(never)]
    fn apply_in_full(&mut self, function: Function, left: Cell, right: Cell) -> Option<Cell> {
        let mut attempt = || -> Throws<Cell> {
            let value = match function.arity() {
                0 => function.apply(&[], &mut self.arith)?,
                1 => {
                    let operand = self.evaluate(left)?;
                    self.operate(function, &[operand])?
                }
                _ => {
                    let right = self.evaluate(right)?;
                    let operands = [self.evaluate(left)?, right];
                    self.operate(function, &operands)?
                }
            };
            Ok(self.heap.number(&value)?)
        };
        attempt().map_err(|error| self.hold_first_error(error)).ok()
    }

    #[cold]
    fn hold_first_error(&mut self, error: Exception) {
        let (frame, site) = (self.registers.frame, self.registers.pc.site());
        let earlier = site.overdue.iter().find_map(|&slot| self.evaluate(frame.get(slot)).err());
        self.thrown = earlier.or(Some(error));
    }
}
