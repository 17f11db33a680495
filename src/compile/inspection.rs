//! Code for arg/3, nb_setarg/3, functor/3 and compare/3, which does their usual cases without a call.

use super::generator::Generator;
use super::{Inspection, Instr, Operand, Operands, Var};
use crate::heap::{Atom, Cell};
use crate::term::OutOfMemory;

type Emitted<T = ()> = Result<T, OutOfMemory>;

/// For `@<` and its kin: an order, and whether the relation holds for just that one or all others.
pub fn standard_relation(name: &str) -> Option<(Atom, bool)> {
    match name {
        "@<" => Some((Atom::LESS, true)),
        "@>" => Some((Atom::GREATER, true)),
        "@>=" => Some((Atom::LESS, false)),
        "@=<" => Some((Atom::GREATER, false)),
        _ => None,
    }
}

impl Generator<'_> {
    /// Emits `inspection`, and whatever `call` emits for the cases that it leaves.
    pub fn inspect(
        &mut self,
        inspection: Inspection,
        inputs: &[Cell],
        outputs: &[Cell],
        call: impl FnOnce(&mut Self) -> Emitted,
    ) -> Emitted {
        let is_given = |&term: &Cell| term.is_immediate() || (term.is_var() && !self.is_fresh(term));
        if !inputs.iter().all(is_given) {
            return call(self);
        }
        self.wake();
        let mut operands: Operands = self.operands(inputs)?;
        let (before, checkpoint) = (self.state, self.checkpoint());
        let targets: Vec<_> = outputs.iter().map(|&output| self.receiver(output)).collect();
        operands.extend(targets.iter().map(|&(target, _)| Operand::Fresh(target)));
        let (done, end) = (self.label(), self.label());
        self.emit(Instr::Inspect { inspection, operands, done });

        self.forget_since(checkpoint);
        call(self)?;
        let after = self.state;
        self.emit(Instr::Jump(end));

        self.forget_since(checkpoint);
        self.state = before;
        self.emit(Instr::Label(done));
        for (&output, _) in outputs.iter().zip(&targets).filter(|(_, target)| target.1) {
            self.mention(output);
        }
        for (&output, &(target, _)) in outputs.iter().zip(&targets).filter(|(_, target)| !target.1) {
            self.match_term(target, output)?;
        }
        self.state = after.join(self.state);
        self.emit(Instr::Label(end));
        Ok(())
    }

    /// Whether compare/3 is sure to accept `order`.
    pub fn is_order(&self, order: Cell) -> bool {
        self.is_fresh(order) || matches!(order.as_atom(), Some(Atom::LESS | Atom::EQUALS | Atom::GREATER))
    }

    /// `compare(order, left, right)`.
    pub fn compare_terms(&mut self, order: Cell, left: Cell, right: Cell) -> Emitted {
        self.wake();
        let (left, right) = (self.value(left)?, self.value(right)?);
        let (target, is_own) = self.receiver(order);
        self.emit(Instr::Order { target, left, right });
        if is_own { Ok(()) } else { self.match_term(target, order) }
    }

    /// A value that holds the standard order of two terms.
    pub fn order_of(&mut self, left: Cell, right: Cell) -> Emitted<Var> {
        let (left, right, target) = (self.value(left)?, self.value(right)?, self.temporary());
        self.emit(Instr::Order { target, left, right });
        Ok(target)
    }
}
