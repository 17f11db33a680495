//! Code for the relations of library(clpfd), such as `N #= M*F`, that is plain arithmetic whenever
//! the operands turn out to be integers. Otherwise it calls the library.

use super::generator::Generator;
use super::terms::is_large;
use super::{Instr, Label, Relation, Test};
use crate::arith::Function;
use crate::heap::Cell;
use crate::term::OutOfMemory;

/// The comparison that a relation of library(clpfd) is on integers.
pub fn comparison(name: &str) -> Option<Relation> {
    match name.strip_prefix('#')? {
        "=" => Some(Relation::Equal),
        "\\=" => Some(Relation::Unequal),
        "=:=" | "=\\=" => None,
        order => Relation::named(order),
    }
}

/// What must hold for is/2 to give an expression the value that the library gives it.
enum Guard {
    Integer(Cell),
    /// An expression, and how it must compare with zero.
    Sign(Cell, Relation),
}

impl Generator<'_> {
    /// Emits the arithmetic where it can apply, and whatever `call` emits for the other cases.
    pub fn constraint(
        &mut self,
        relation: Relation,
        [left, right]: [Cell; 2],
        call: impl FnOnce(&mut Self) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let swapped = self.is_fresh(right) || !left.is_var();
        let (result, expression) = if swapped { (right, left) } else { (left, right) };
        let assigns = relation == Relation::Equal && result.is_var();
        let mut guards = Vec::new();
        let operands = if assigns { &[expression][..] } else { &[left, right] };
        if !operands.iter().all(|&it| !is_large(it) && self.add_guards(it, &mut guards)) {
            return call(self);
        }
        self.wake();
        let (before, checkpoint) = (self.state, self.checkpoint());
        let (general, end) = (self.label(), self.label());
        for guard in guards {
            match guard {
                Guard::Integer(term) => self.branch_unless(Test::Integer, true, term, general)?,
                Guard::Sign(term, sign) => self.compare(sign, term, Cell::count(0), Some(general))?,
            }
        }
        if assigns {
            if !self.is_fresh(result) {
                let plain = self.label();
                self.branch_unless(Test::Var, false, result, plain)?;
                self.branch_unless(Test::Integer, true, result, general)?;
                self.emit(Instr::Label(plain));
            }
            self.is(result, expression)?;
        } else {
            self.compare(relation, left, right, None)?;
        }
        let after = self.state;
        self.emit(Instr::Jump(end));
        self.forget_since(checkpoint);
        self.state = before;
        self.emit(Instr::Label(general));
        call(self)?;
        self.state = after.join(self.state);
        self.emit(Instr::Label(end));
        Ok(())
    }

    fn branch_unless(&mut self, test: Test, expected: bool, term: Cell, label: Label) -> Result<(), OutOfMemory> {
        let subject = self.var_holding(term)?;
        self.emit(Instr::Test { test, subject, expected, otherwise: Some(label) });
        Ok(())
    }

    /// Adds the guards of an expression, inner ones first. Returns whether they can ever hold.
    fn add_guards(&mut self, term: Cell, guards: &mut Vec<Guard>) -> bool {
        use Function::*;
        let Some(call) = term.as_compound() else {
            guards.extend(term.is_var().then_some(Guard::Integer(term)));
            return term.is_integer() || term.is_var() && !self.is_fresh(term);
        };
        let sign = match Function::lookup(&self.program.heap().text(call.name()), call.arity()) {
            Some(Add | Subtract | Multiply | Negate | Abs | Min | Max) => None,
            Some(BitAnd | BitOr | Xor | BitNot | ShiftLeft | ShiftRight) => None,
            Some(IntDivide | Div | Mod | Rem) => Some(Relation::Unequal),
            Some(Caret) => Some(Relation::AtLeast),
            _ => return false,
        };
        let possible = call.args().all(|arg| self.add_guards(arg, guards));
        guards.extend(sign.map(|sign| Guard::Sign(call.arg(1), sign)));
        possible
    }
}
