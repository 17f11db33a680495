//! Turns tokens into a term by operator precedence, on explicit stacks.
//!
//! Operands and operators wait on a stack each, and every open bracket marks where its part of
//! both begins. An operator is applied once a weaker one, or the end of the bracket, follows.
//! A prefix operator that turns out to have no operand becomes an atom.

use rustc_hash::FxHashMap;

use super::chars::atom_needs_quotes;
use super::error::{Fault, SyntaxErrorKind as Kind};
use super::lexer::{Lexer, Token, TokenKind};
use super::operators::{Definitions, MAX_PRIORITY};
use super::{Clause, Fixity, Operator, Operators, Quotes, ReadOptions, SpanId, SpanTree, Variable};
use super::{numbers, quoted};
use crate::term::{Number, Span, TermSink};

/// Up to this many variables, a search is quicker than a hash table.
const FEW_VARIABLES: usize = 16;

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

    // Operands

    #[inline]
    fn push(&mut self, node: S::Node, operand: Operand) {
        self.stacks.nodes.push(node);
        self.stacks.operands.push(operand);
        self.after_operand = true;
    }

    #[inline]
    fn leaf(&mut self, node: S::Node, span: Span) {
        let id = (self.spans.as_mut()).map_or(SpanId::default(), |tree| tree.add(span, []));
        let priority = 0;
        self.push(node, Operand { priority, span, id });
    }

    #[inline]
    fn atom(&mut self, name: Name, span: Span) -> Result<(), Fault> {
        let node = (self.sink).atom(name.text(self.lexer.text, &self.stacks.decoded))?;
        self.leaf(node, span);
        Ok(())
    }

    fn variable(&mut self, span: Span) -> Result<(), Fault> {
        let name = &self.lexer.text[span.range()];
        if self.lexer.peek() == Some(b'{') {
            return Err(Kind::Dict.at(span));
        }
        let mut few = self.variables.iter().take(FEW_VARIABLES);
        let known = (few.position(|variable| variable.name == name))
            .or_else(|| self.variable_index.get(name).copied());
        let node = match known {
            Some(index) => {
                self.variables[index].occurrences += 1;
                self.variables[index].node
            }
            None => self.sink.var()?,
        };
        if known.is_none() && name != "_" {
            if self.variables.len() >= FEW_VARIABLES {
                self.variable_index.insert(name, self.variables.len());
            }
            self.variables.push(Variable {
                name,
                node,
                occurrences: 1,
                first: span,
            });
        }
        self.leaf(node, span);
        Ok(())
    }

    fn quoted(&mut self, meaning: Quotes, span: Span) -> Result<(), Fault> {
        let text = self.decode(span)?.text("", &self.stacks.decoded);
        let (sink, nodes) = (&mut *self.sink, &mut self.stacks.nodes);
        let node = match meaning {
            Quotes::String => sink.string(text)?,
            Quotes::Atom => sink.atom(text)?,
            Quotes::Codes | Quotes::Chars => {
                let first = nodes.len();
                for c in text.chars() {
                    nodes.push(match meaning {
                        Quotes::Codes => sink.number(&Number::Int(u32::from(c).into()))?,
                        _ => sink.atom(c.encode_utf8(&mut [0; 4]))?,
                    });
                }
                let nil = sink.nil();
                sink.list(nodes.drain(first..).as_slice(), nil)?
            }
        };
        self.leaf(node, span);
        Ok(())
    }

    /// Replaces the operands from `first` on with the compound that has them as arguments.
    #[inline]
    fn compound(
        &mut self,
        name: Name,
        first: usize,
        priority: u16,
        span: Span,
    ) -> Result<(), Fault> {
        let stacks = &mut *self.stacks;
        let name = name.text(self.lexer.text, &stacks.decoded);
        let node = self.sink.compound(name, &stacks.nodes[first..])?;
        let args = stacks.operands[first..].iter().map(|arg| arg.id);
        let id = (self.spans.as_mut()).map_or(SpanId::default(), |tree| tree.add(span, args));
        stacks.nodes.truncate(first);
        stacks.operands.truncate(first);
        self.push(node, Operand { priority, span, id });
        Ok(())
    }

    /// Replaces the operands from `first` on, of which the last is the tail, with a list.
    fn list(&mut self, first: usize, span: Span) -> Result<(), Fault> {
        let stacks = &mut *self.stacks;
        let last = stacks.nodes.len() - 1;
        let node = (self.sink).list(&stacks.nodes[first..last], stacks.nodes[last])?;
        let mut id = stacks.operands[last].id;
        if let Some(tree) = &mut self.spans {
            for (index, item) in stacks.operands[first..last].iter().enumerate().rev() {
                let cell = if index == 0 { span } else { item.span.to(span) };
                id = tree.add(cell, [item.id, id]);
            }
        }
        stacks.nodes.truncate(first);
        stacks.operands.truncate(first);
        let priority = 0;
        self.push(node, Operand { priority, span, id });
        Ok(())
    }

    // Operators

    #[inline]
    fn name(&mut self, name: Name, span: Span) -> Result<(), Fault> {
        if !self.after_operand {
            if self.lexer.eat(b'(') {
                self.open(Bracket::Arguments(name), span);
                return Ok(());
            }
            if matches!(self.lexer.peek(), Some(b'0'..=b'9'))
                && &self.lexer.text[span.range()] == "-"
            {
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
    fn operator(
        &mut self,
        name: Name,
        definitions: Definitions,
        span: Span,
    ) -> Result<bool, Fault> {
        let pending = |operator| Pending {
            name,
            operator,
            span,
        };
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
    fn waiting(&self) -> Option<Pending> {
        let floor = self.stacks.frames.last().map_or(0, |frame| frame.pending);
        self.stacks.pending[floor..].last().copied()
    }

    /// Where an operand is lacking, reads the waiting operator again as an atom or as postfix,
    /// provided that its priority is below `limit`.
    #[inline]
    fn supply_operand(&mut self, limit: u16) -> Result<(), Fault> {
        if self.after_operand {
            return Ok(());
        }
        let Some(waiting) = self.waiting().filter(|w| w.operator.priority < limit) else {
            return Ok(());
        };
        if waiting.operator.kind.fixity() == Fixity::Prefix {
            self.stacks.pending.pop();
            self.atom(waiting.name, waiting.span)?;
        } else if let Some(operator) = self.operators.get(self.text(waiting.name), Fixity::Postfix)
        {
            self.stacks.pending.pop();
            self.reduce(operator.left_priority())?;
            self.apply(Pending {
                operator,
                ..waiting
            })?;
        }
        Ok(())
    }

    /// Applies the waiting operators whose priority is at most `limit`.
    #[inline]
    fn reduce(&mut self, limit: u16) -> Result<(), Fault> {
        while let Some(waiting) = self.waiting().filter(|w| w.operator.priority <= limit) {
            self.stacks.pending.pop();
            self.apply(waiting)?;
        }
        Ok(())
    }

    fn apply(
        &mut self,
        Pending {
            name,
            operator,
            span,
        }: Pending,
    ) -> Result<(), Fault> {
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
        let whole =
            (left.map_or(span, |left| left.span)).to(right.map_or(span, |right| right.span));
        self.compound(name, first, operator.priority, whole)
    }

    /// Reduces what stands before `closer` to one operand.
    #[inline]
    fn complete(&mut self, closer: char, span: Span) -> Result<(), Fault> {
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

    // Brackets

    #[inline]
    fn open(&mut self, bracket: Bracket, span: Span) {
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
    fn is_empty(&self) -> bool {
        let floor = self.stacks.frames.last().map_or(0, |frame| frame.operands);
        self.stacks.operands.len() == floor && self.waiting().is_none()
    }

    #[inline]
    fn separator(&mut self, Token { kind, span }: Token) -> Result<(), Fault> {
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

    fn close(&mut self, closer: u8, at: Span) -> Result<(), Fault> {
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
