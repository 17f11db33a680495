//! Evaluating arithmetic expressions.

use smallvec::{SmallVec, smallvec};

use super::{Exception, Machine, Throws};
use crate::arith::{self, Function};
use crate::compile::Relation;
use crate::heap::{Atom, Cell, Functor, Tag, View};
use crate::term::Number;

/// After this many steps an expression is checked for cycles, and the limits are looked at.
const LONG: usize = 1 << 14;

enum Task {
    Evaluate(Cell),
    Apply(Function),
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
                        let unknown = || Exception::type_error("evaluable", call.functor);
                        tasks.push(Task::Apply(
                            self.function(call.functor).ok_or_else(unknown)?,
                        ));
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
