//! Code for `is` and the comparisons, which builds no term for the expression.

use super::generator::Generator;
use super::instr::Operands;
use super::terms::is_large;
use super::{Branch, Instr, Operand, Relation, Var};
use crate::arith::Function;
use crate::heap::{Cell, Tag};
use crate::term::OutOfMemory;

impl Generator<'_> {
    /// `result is expression`.
    pub fn is(&mut self, result: Cell, expression: Cell) -> Result<(), OutOfMemory> {
        let (function, args) = self.application(expression, &[])?;
        let (target, is_own) = self.receiver(result);
        self.emit(Instr::Evaluate { target, function, args, overdue: Vec::new() });
        if is_own { Ok(()) } else { self.match_term(target, result) }
    }

    pub fn compare(
        &mut self,
        relation: Relation,
        left: Cell,
        right: Cell,
        otherwise: Branch,
    ) -> Result<(), OutOfMemory> {
        let sides = self.expressions([left, right].into_iter(), &[])?;
        self.emit(Instr::Compare { relation, left: sides[0], right: sides[1], otherwise });
        Ok(())
    }

    /// Operands that evaluate to the same as `terms`, which count as evaluated in this order, after
    /// the `overdue` values.
    fn expressions(&mut self, terms: impl Iterator<Item = Cell>, overdue: &[Var]) -> Result<Operands, OutOfMemory> {
        let (mut operands, mut overdue) = (Operands::new(), overdue.to_vec());
        for term in terms {
            let operand = match self.application(term, &overdue)? {
                (Function::Eval, args) => args[0],
                (function, args) => Operand::Value(self.evaluate(function, args, &overdue)),
            };
            if let Operand::Value(var) = operand {
                overdue.push(var);
            }
            operands.push(operand);
        }
        Ok(operands)
    }

    /// The function at the top of `term` and its arguments. What is not a known function is left
    /// as a term, to be evaluated, or blamed, when the goal runs.
    fn application(&mut self, term: Cell, overdue: &[Var]) -> Result<(Function, Operands), OutOfMemory> {
        let heap = self.program.heap();
        let known =
            term.as_callable().and_then(|call| Some((call, Function::lookup(&heap.text(call.name()), call.arity())?)));
        let Some((call, function)) = known.filter(|(call, _)| call.arity() <= 2 && !is_large(term)) else {
            return Ok((Function::Eval, [self.expression_term(term)?].into_iter().collect()));
        };
        // Last to first, so that of two errors we raise the one that SWI-Prolog does.
        let mut args = self.expressions(call.args().rev(), overdue)?;
        args.reverse();
        Ok((function, args))
    }

    /// A constant operand is always an integer, which spares the instructions a test.
    fn expression_term(&mut self, term: Cell) -> Result<Operand, OutOfMemory> {
        if term.is(Tag::Int) { Ok(Operand::Const(term)) } else { self.var_holding(term).map(Operand::Value) }
    }

    fn evaluate(&mut self, function: Function, args: Operands, overdue: &[Var]) -> Var {
        let target = self.temporary();
        self.emit(Instr::Evaluate { target, function, args, overdue: overdue.to_vec() });
        target
    }
}
