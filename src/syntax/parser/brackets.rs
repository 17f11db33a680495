//! Brackets and the separators within them.

use super::{Bracket, Fault, Frame, Kind, Name, Parser, Token, TokenKind};
use crate::term::{Span, TermSink};

impl<S: TermSink> Parser<'_, '_, S> {
    #[inline]
    pub(super) fn open(&mut self, bracket: Bracket, span: Span) {
        self.stacks.frames.push(Frame {
            bracket,
            start: span.start,
            operands: self.stacks.operands.len(),
            pending: self.stacks.pending.len(),
        });
        self.after_operand = false;
    }

    /// Whether nothing has been read within the innermost bracket.
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        let floor = self.stacks.frames.last().map_or(0, |frame| frame.operands);
        self.stacks.operands.len() == floor && self.waiting().is_none()
    }

    #[inline]
    pub(super) fn separator(&mut self, Token { kind, span }: Token) -> Result<(), Fault> {
        let innermost = self.stacks.frames.len().wrapping_sub(1);
        match (self.stacks.frames.last().map(|frame| frame.bracket), kind) {
            (Some(Bracket::Arguments(_) | Bracket::List), TokenKind::Comma) => {
                self.complete(',', span)?;
            }
            (Some(Bracket::List), _) => {
                self.complete('|', span)?;
                self.stacks.frames[innermost].bracket = Bracket::Tail;
            }
            (Some(Bracket::Tail), _) => return Err(Kind::ListRest.at(span)),
            _ => {
                let name = Name::Source(span);
                if !self.operator(name, self.operators.definitions(self.text(name)), span)? {
                    return Err(Kind::QuotedPunctuation.at(span));
                }
            }
        }
        self.after_operand = false;
        Ok(())
    }

    pub(super) fn close(&mut self, closer: u8, at: Span) -> Result<(), Fault> {
        let matches = |frame: &&Frame| match frame.bracket {
            Bracket::Round | Bracket::Arguments(_) => closer == b')',
            Bracket::List | Bracket::Tail => closer == b']',
            Bracket::Curly => closer == b'}',
        };
        let Some(&frame) = self.stacks.frames.last().filter(matches) else {
            return Err(Kind::CannotStartTerm.at(at));
        };
        let empty = self.is_empty() && !matches!(frame.bracket, Bracket::Round);
        if !empty {
            self.complete(closer.into(), at)?;
        }
        self.stacks.frames.pop();
        let (span, first) = (Span::new(frame.start, at.end), frame.operands);
        match frame.bracket {
            Bracket::Arguments(name) => self.compound(name, first, 0, span)?,
            Bracket::Round => {
                let inner = &mut self.stacks.operands[first];
                (inner.priority, inner.span) = (0, span);
            }
            Bracket::Curly | Bracket::List if empty && self.lexer.eat(b'(') => {
                let name = if closer == b']' { "[]" } else { "{}" };
                self.open(Bracket::Arguments(Name::Fixed(name)), span);
            }
            Bracket::Curly if empty => self.atom(Name::Fixed("{}"), span)?,
            Bracket::Curly => self.compound(Name::Fixed("{}"), first, 0, span)?,
            Bracket::Tail => self.list(first, span)?,
            Bracket::List => {
                let nil = self.sink.nil();
                self.leaf(nil, if empty { span } else { at });
                if !empty {
                    self.list(first, span)?;
                }
            }
        }
        Ok(())
    }
}
