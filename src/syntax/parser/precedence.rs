//! Decides which names are operators, and applies them in order of priority.

use super::{Bracket, Fault, Kind, Name, Parser, Pending};
use crate::syntax::operators::{Definitions, MAX_PRIORITY};
use crate::syntax::{Fixity, atom_needs_quotes, numbers};
use crate::term::{Span, TermSink};

impl<S: TermSink> Parser<'_, '_, S> {
    #[inline]
    pub(super) fn name(&mut self, name: Name, span: Span) -> Result<(), Fault> {
        if !self.after_operand {
            if self.lexer.eat(b'(') {
                self.open(Bracket::Arguments(name), span);
                return Ok(());
            }
            if matches!(self.lexer.peek(), Some(b'0'..=b'9')) && &self.lexer.text[span.range()] == "-" {
                let digits = self.lexer.next()?;
                let node = (self.sink).number(&numbers::negate(self.lexer.number.clone()))?;
                self.leaf(node, span.to(digits.span));
                return Ok(());
            }
        }
        let text = self.text(name);
        let definitions = match name {
            // Quotes that an atom does not need keep it from being an operator.
            Name::Decoded(_) if text == "." || !atom_needs_quotes(text) => Definitions::default(),
            _ if self.after_operand && text == "." => return Err(Kind::Dict.at(span)),
            _ => self.operators.definitions(text),
        };
        if self.operator(name, definitions, span)? {
            Ok(())
        } else if self.after_operand {
            Err(Kind::OperatorExpected.at(span))
        } else if self.lexer.peek() == Some(b'{') {
            Err(Kind::Dict.at(span))
        } else {
            self.atom(name, span)
        }
    }

    /// Takes `name` as an operator, if one of its definitions fits here.
    #[inline]
    pub(super) fn operator(&mut self, name: Name, definitions: Definitions, span: Span) -> Result<bool, Fault> {
        let pending = |operator| Pending { name, operator, span };
        if let (false, Some(prefix)) = (self.after_operand, definitions.prefix) {
            self.stacks.pending.push(pending(prefix));
            return Ok(true);
        }
        let Some(operator) = definitions.infix.or(definitions.postfix) else {
            return Ok(false);
        };
        self.supply_operand(operator.left_priority())?;
        if !self.after_operand {
            return Ok(false);
        }
        self.reduce(operator.left_priority())?;
        if operator.kind.fixity() == Fixity::Postfix {
            self.apply(pending(operator))?;
        } else {
            self.stacks.pending.push(pending(operator));
            self.after_operand = false;
        }
        Ok(true)
    }

    /// The latest operator that waits within the innermost bracket.
    #[inline]
    pub(super) fn waiting(&self) -> Option<Pending> {
        let floor = self.stacks.frames.last().map_or(0, |frame| frame.pending);
        self.stacks.pending[floor..].last().copied()
    }

    /// Where an operand is lacking, reads the waiting operator again as an atom or as postfix,
    /// provided that its priority is below `limit`.
    #[inline]
    pub(super) fn supply_operand(&mut self, limit: u16) -> Result<(), Fault> {
        if self.after_operand {
            return Ok(());
        }
        let Some(waiting) = self.waiting().filter(|w| w.operator.priority < limit) else {
            return Ok(());
        };
        if waiting.operator.kind.fixity() == Fixity::Prefix {
            self.stacks.pending.pop();
            self.atom(waiting.name, waiting.span)?;
        } else if let Some(operator) = self.operators.get(self.text(waiting.name), Fixity::Postfix) {
            self.stacks.pending.pop();
            self.reduce(operator.left_priority())?;
            self.apply(Pending { operator, ..waiting })?;
        }
        Ok(())
    }

    /// Applies the waiting operators whose priority is at most `limit`.
    #[inline]
    pub(super) fn reduce(&mut self, limit: u16) -> Result<(), Fault> {
        while let Some(waiting) = self.waiting().filter(|w| w.operator.priority <= limit) {
            self.stacks.pending.pop();
            self.apply(waiting)?;
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, Pending { name, operator, span }: Pending) -> Result<(), Fault> {
        let operands = &self.stacks.operands;
        let last = operands.len() - 1;
        let (left, right) = match operator.kind.fixity() {
            Fixity::Prefix => (None, Some(operands[last])),
            Fixity::Infix => (Some(operands[last - 1]), Some(operands[last])),
            Fixity::Postfix => (Some(operands[last]), None),
        };
        if left.is_some_and(|left| left.priority > operator.left_priority())
            || right.is_some_and(|right| right.priority > operator.right_priority())
        {
            return Err(Kind::OperatorClash.at(span));
        }
        let first = last - usize::from(left.is_some() && right.is_some());
        let whole = (left.map_or(span, |left| left.span)).to(right.map_or(span, |right| right.span));
        self.compound(name, first, operator.priority, whole)
    }

    /// Reduces what stands before `closer` to one operand.
    #[inline]
    pub(super) fn complete(&mut self, closer: char, span: Span) -> Result<(), Fault> {
        self.supply_operand(MAX_PRIORITY + 1)?;
        if self.after_operand {
            return self.reduce(MAX_PRIORITY);
        }
        let kind = match (self.waiting().map(|w| self.text(w.name)), closer) {
            (Some(","), _) => Kind::Punctuation(',', closer),
            (Some(";"), _) => Kind::Punctuation(';', closer),
            (Some(_), _) => Kind::OperatorBalance,
            (None, ',' | '|') => Kind::QuotedPunctuation,
            (None, '.') => Kind::EndOfClause,
            (None, _) => Kind::CannotStartTerm,
        };
        Err(kind.at(span))
    }
}
