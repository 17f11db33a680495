//! Code for the goals that only look at terms, which become plain branches.

use super::body::Emitted;
use super::generator::Generator;
use super::inspection::standard_relation;
use super::{Branch, Instr, Label, Operand, Relation, Test, conjuncts};
use crate::heap::{Atom, Cell};
use crate::term::OutOfMemory;

/// A goal that binds nothing and so needs no choice point to be a condition.
#[derive(Clone, Copy)]
pub(super) enum Check {
    Compare(Relation, Cell, Cell),
    Type(Test, Cell, bool),
    Identical(Cell, Cell, bool),
    Distinct(Cell, Cell),
    /// Whether the standard order of two terms is, or is not, this one.
    Order(Cell, Cell, Atom, bool),
}

impl Generator<'_> {
    /// Emits `condition` as plain branches if it is made of checks, and says whether it is.
    pub(super) fn check_all(&mut self, condition: Cell, otherwise: Label) -> Result<bool, OutOfMemory> {
        let checks: Option<Vec<_>> = conjuncts(condition).map(|goal| Some((goal, self.as_check(goal)?))).collect();
        for &(goal, check) in checks.iter().flatten() {
            self.goal = goal;
            self.check(check, Some(otherwise))?;
        }
        Ok(checks.is_some())
    }

    pub(super) fn as_check(&mut self, goal: Cell) -> Option<Check> {
        let (goal, expected) = goal.unpack(Atom::NOT_PROVABLE).map_or((goal, true), |[inner]| (inner, false));
        let call = goal.as_compound()?;
        let name = self.program.heap().text(call.name());
        match (&*name, call.arity()) {
            (name, 1) => Some(Check::Type(Test::named(name)?, call.arg(0), expected)),
            ("==", 2) => Some(Check::Identical(call.arg(0), call.arg(1), expected)),
            ("\\==", 2) => Some(Check::Identical(call.arg(0), call.arg(1), !expected)),
            ("\\=" | "=", 2) if expected == (&*name == "\\=") && !self.state.coroutines => {
                Some(Check::Distinct(call.arg(0), call.arg(1)))
            }
            (name, 2) if let Some((order, just)) = standard_relation(name) => {
                Some(Check::Order(call.arg(0), call.arg(1), order, just == expected))
            }
            (name, 2) if expected => Some(Check::Compare(Relation::named(name)?, call.arg(0), call.arg(1))),
            _ => None,
        }
    }

    pub(super) fn check(&mut self, check: Check, otherwise: Branch) -> Emitted {
        let instr = match check {
            Check::Compare(relation, left, right) => {
                return self.compare(relation, left, right, otherwise);
            }
            Check::Type(test, term, expected) => {
                Instr::Test { test, subject: self.var_holding(term)?, expected, otherwise }
            }
            Check::Identical(left, right, expected) => {
                Instr::Identical { left: self.var_holding(left)?, right: self.value(right)?, expected, otherwise }
            }
            Check::Order(left, right, order, expected) => Instr::Identical {
                left: self.order_of(left, right)?,
                right: Operand::Const(order.cell()),
                expected,
                otherwise,
            },
            Check::Distinct(left, right) => {
                Instr::Distinct { left: self.var_holding(left)?, right: self.value(right)?, otherwise }
            }
        };
        self.emit(instr);
        Ok(())
    }
}
