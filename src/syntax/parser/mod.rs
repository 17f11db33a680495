//! Turns tokens into a term by operator precedence, on explicit stacks.
//!
//! Operands and operators wait on a stack each, and every open bracket marks where its part of
//! both begins. An operator is applied once a weaker one, or the end of the bracket, follows.
//! A prefix operator that turns out to have no operand becomes an atom.

mod brackets;
mod operands;
mod precedence;

use rustc_hash::FxHashMap;

use super::error::{Fault, SyntaxErrorKind as Kind};
use super::lexer::{Lexer, Token, TokenKind};
use super::{Clause, Operator, Operators, ReadOptions, SpanId, SpanTree, Variable, quoted};
use crate::term::{Span, TermSink};

/// Where the text of an atom is.
#[derive(Clone, Copy)]
enum Name {
    Source(Span),
    Decoded(Span),
    Fixed(&'static str),
}

impl Name {
    #[inline]
    fn text<'a>(self, source: &'a str, decoded: &'a str) -> &'a str {
        match self {
            Name::Source(span) => &source[span.range()],
            Name::Decoded(span) => &decoded[span.range()],
            Name::Fixed(text) => text,
        }
    }
}

#[derive(Clone, Copy)]
struct Operand {
    priority: u16,
    /// With any brackets around it.
    span: Span,
    id: SpanId,
}

#[derive(Clone, Copy)]
struct Pending {
    name: Name,
    operator: Operator,
    span: Span,
}

#[derive(Clone, Copy)]
enum Bracket {
    Round,
    Curly,
    Arguments(Name),
    List,
    /// A list, after its `|`.
    Tail,
}

#[derive(Clone, Copy)]
struct Frame {
    bracket: Bracket,
    start: usize,
    /// The heights of the stacks when the bracket opened.
    operands: usize,
    pending: usize,
}

/// The parser's buffers, kept from one clause to the next.
pub(super) struct Stacks<N> {
    /// The terms of `operands`, apart so that the sink can take them as a slice.
    nodes: Vec<N>,
    operands: Vec<Operand>,
    pending: Vec<Pending>,
    frames: Vec<Frame>,
    /// The meanings of quoted tokens.
    decoded: String,
}

impl<N> Default for Stacks<N> {
    fn default() -> Self {
        Stacks {
            nodes: Vec::new(),
            operands: Vec::new(),
            pending: Vec::new(),
            frames: Vec::new(),
            decoded: String::new(),
        }
    }
}

pub(super) struct Parser<'t, 'a, S: TermSink> {
    lexer: Lexer<'t>,
    sink: &'a mut S,
    operators: &'a Operators,
    options: &'a ReadOptions,
    stacks: &'a mut Stacks<S::Node>,
    /// Whether a whole operand has just been read.
    after_operand: bool,
    variables: Vec<Variable<'t, S::Node>>,
    variable_index: FxHashMap<&'t str, usize>,
    spans: Option<SpanTree>,
}

/// A clause, if there was one, and the offset after it.
type Outcome<'t, N> = (Option<Clause<'t, N>>, usize);

impl<'t, 'a, S: TermSink> Parser<'t, 'a, S> {
    pub(super) fn new(
        text: &'t str,
        offset: usize,
        sink: &'a mut S,
        operators: &'a Operators,
        options: &'a ReadOptions,
        stacks: &'a mut Stacks<S::Node>,
    ) -> Self {
        stacks.nodes.clear();
        stacks.operands.clear();
        stacks.pending.clear();
        stacks.frames.clear();
        stacks.decoded.clear();
        Parser {
            lexer: Lexer::new(text, offset),
            sink,
            operators,
            options,
            stacks,
            after_operand: false,
            variables: Vec::new(),
            variable_index: FxHashMap::default(),
            spans: options.spans.then(SpanTree::default),
        }
    }

    pub(super) fn clause(mut self) -> Result<Outcome<'t, S::Node>, Fault> {
        loop {
            let token = self.lexer.next()?;
            let span = token.span;
            match token.kind {
                TokenKind::Name => self.name(Name::Source(span), span)?,
                TokenKind::Quoted(b'\'') => {
                    let name = self.decode(span)?;
                    self.name(name, span)?;
                }
                TokenKind::Comma | TokenKind::Bar => self.separator(token)?,
                TokenKind::Close(byte) => self.close(byte, span)?,
                TokenKind::FullStop | TokenKind::EndOfText => return self.finish(token),
                _ if self.after_operand => return Err(Kind::OperatorExpected.at(span)),
                TokenKind::Variable => self.variable(span)?,
                TokenKind::Number => {
                    let node = self.sink.number(&self.lexer.number)?;
                    self.leaf(node, span);
                }
                TokenKind::Quoted(b'"') => self.quoted(self.options.double_quotes, span)?,
                TokenKind::Quoted(_) => self.quoted(self.options.back_quotes, span)?,
                TokenKind::Open(b'(') => self.open(Bracket::Round, span),
                TokenKind::Open(b'[') => self.open(Bracket::List, span),
                TokenKind::Open(_) => self.open(Bracket::Curly, span),
            }
        }
    }

    fn finish(mut self, token: Token) -> Result<Outcome<'t, S::Node>, Fault> {
        let end = token.span.end;
        if token.kind == TokenKind::EndOfText {
            if self.is_empty() && self.stacks.frames.is_empty() {
                return Ok((None, end));
            }
            if !self.options.optional_full_stop {
                return Err(Kind::EndOfFile.at(token.span));
            }
        }
        if !self.stacks.frames.is_empty() {
            let kind = match self.after_operand {
                true => Kind::OperatorExpected,
                false => Kind::EndOfClause,
            };
            return Err(kind.at(token.span));
        }
        self.complete('.', token.span)?;
        let clause = Clause {
            term: self.stacks.nodes[0],
            span: self.stacks.operands[0].span,
            variables: self.variables,
            spans: self.spans,
        };
        Ok((Some(clause), end))
    }

    #[inline]
    fn text(&self, name: Name) -> &str {
        name.text(self.lexer.text, &self.stacks.decoded)
    }

    #[inline]
    fn decode(&mut self, span: Span) -> Result<Name, Fault> {
        let decoded = &mut self.stacks.decoded;
        let start = decoded.len();
        quoted::decode(self.lexer.text, span, decoded)?;
        Ok(Name::Decoded(Span::new(start, decoded.len())))
    }
}
