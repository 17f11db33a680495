//! Code that builds terms and matches them: heads, arguments and `=`.

use super::generator::Generator;
use super::instr::Operands;
use super::{Instr, Operand, Var};
use crate::heap::{Atom, Attributes, Cell, Compound, Functor};
use crate::term::OutOfMemory;

/// A term with more subterms than this is copied whole, which also bounds the recursion here.
const LARGE: usize = 96;

/// A ground term with more subterms than this is quicker to copy than to build.
const WORTH_COPYING: usize = 10;

pub(super) fn is_large(term: Cell) -> bool {
    term.tree_size_exceeds(LARGE)
}

type Emitted<T = ()> = Result<T, OutOfMemory>;

impl Generator<'_> {
    pub fn head(&mut self, head: Cell) -> Emitted {
        self.goal = head;
        let args = || head.as_compound().into_iter().flat_map(Compound::args).zip((0..).map(Var));
        // Naming the arguments first spares a copy of each.
        let mut patterns = Vec::new();
        for (arg, argument) in args() {
            if self.is_fresh(arg) {
                self.name_argument(arg, argument)
            } else if !(arg.is_immediate() && self.settled.args.contains(&(argument.0 as usize))) {
                patterns.push((arg, argument))
            }
        }
        patterns.into_iter().try_for_each(|(arg, argument)| self.match_term(argument, arg))
    }

    /// `left = right`.
    pub fn unify(&mut self, left: Cell, right: Cell) -> Emitted {
        let stands_alone =
            |variable: Cell, term: Cell| self.is_fresh(variable) && !term.subterms().any(|part| part == variable);
        if stands_alone(left, right) {
            self.assign(left, right)
        } else if stands_alone(right, left) {
            self.assign(right, left)
        } else {
            let (subject, pattern) = if right.is_var() { (right, left) } else { (left, right) };
            let subject = self.var_holding(subject)?;
            self.match_term(subject, pattern)
        }
    }

    /// Gives a fresh variable its value.
    fn assign(&mut self, variable: Cell, value: Cell) -> Emitted {
        let (Operand::Fresh(target) | Operand::Value(target)) = self.mention(variable) else {
            return Ok(());
        };
        if value.is_var() || value.is_immediate() {
            let source = self.value(value)?;
            self.emit(Instr::Assign { target, source });
            return Ok(());
        }
        self.build(target, value)
    }

    /// Unifies `subject` with `pattern`.
    pub fn match_term(&mut self, subject: Var, pattern: Cell) -> Emitted {
        match pattern.as_compound() {
            Some(compound) if !is_large(pattern) => self.match_compound(subject, compound),
            _ => {
                match self.operand(pattern)? {
                    Operand::Fresh(target) => self.emit(Instr::Assign { target, source: Operand::Value(subject) }),
                    other => self.emit(Instr::Unify { subject, other }),
                }
                Ok(())
            }
        }
    }

    fn match_compound(&mut self, subject: Var, pattern: Compound) -> Emitted {
        let mut nested = Vec::new();
        let mut args = Operands::new();
        for arg in pattern.args() {
            args.push(if arg.is_var() || arg.is_immediate() {
                self.operand(arg)?
            } else {
                let part = self.temporary();
                nested.push((part, arg));
                Operand::Fresh(part)
            });
        }
        self.emit(Instr::Match { subject, functor: pattern.functor, args });
        nested.into_iter().try_for_each(|(part, arg)| self.match_term(part, arg))
    }

    /// An operand for `term`. If it is `Fresh`, the next instruction must be the one that has it.
    fn operand(&mut self, term: Cell) -> Emitted<Operand> {
        if term.is_immediate() {
            Ok(Operand::Const(term))
        } else if term.is_var() {
            Ok(self.mention(term))
        } else {
            let target = self.temporary();
            self.build(target, term)?;
            Ok(Operand::Value(target))
        }
    }

    /// Operands for the arguments of one instruction, which must come next.
    pub fn operands(&mut self, terms: &[Cell]) -> Emitted<Operands> {
        // Compounds are built first, so a variable in one of them is not fresh at this level.
        let mut operands = Operands::from_elem(Operand::Const(Cell::NIL), terms.len());
        for variables in [false, true] {
            for (operand, &term) in operands.iter_mut().zip(terms).filter(|(_, term)| term.is_var() == variables) {
                *operand = self.operand(term)?;
            }
        }
        Ok(operands)
    }

    /// An operand for `term` that is not `Fresh`.
    pub fn value(&mut self, term: Cell) -> Emitted<Operand> {
        let operand = self.operand(term)?;
        let Operand::Fresh(target) = operand else {
            return Ok(operand);
        };
        self.emit(Instr::Assign { target, source: operand });
        Ok(Operand::Value(target))
    }

    pub fn var_holding(&mut self, term: Cell) -> Emitted<Var> {
        let source = self.value(term)?;
        let Operand::Value(var) = source else {
            let target = self.temporary();
            self.emit(Instr::Assign { target, source });
            return Ok(target);
        };
        Ok(var)
    }

    /// Puts a compound or a box in `target`.
    fn build(&mut self, target: Var, term: Cell) -> Emitted {
        match term.as_compound() {
            Some(compound) if !term.tree_size_exceeds(WORTH_COPYING) || !(is_large(term) || term.is_ground()) => {
                let args = self.operands(&compound.args().collect::<Vec<_>>())?;
                self.emit(Instr::Build { target, functor: compound.functor, args });
                Ok(())
            }
            _ => self.copy_whole(target, term),
        }
    }

    /// Copies `term` to the heap in one go, and then ties the copy's variables to the clause's.
    fn copy_whole(&mut self, target: Var, term: Cell) -> Emitted {
        let mut parts = term.variables();
        let heap = self.program.heap();
        if parts.is_empty() {
            let term = heap.store(term, Attributes::Drop)?;
            self.emit(Instr::Load { target, term });
            return Ok(());
        }
        parts.push(term);
        let bundle = heap.scratch(|heap| {
            let bundle = heap.compound(Atom::CALL, &parts)?;
            heap.store(bundle, Attributes::Drop)
        })?;
        let subject = self.temporary();
        self.emit(Instr::Load { target: subject, term: bundle });
        let mut args = self.operands(&parts[..parts.len() - 1])?;
        args.push(Operand::Fresh(target));
        // Only the copy's own new variables get bound, so this wakes nothing.
        let woken = self.state.woken;
        self.emit(Instr::Match { subject, functor: Functor::new(Atom::CALL, parts.len()), args });
        self.state.woken = woken;
        Ok(())
    }
}
