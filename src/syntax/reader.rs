//! Reads one clause at a time into any [`TermSink`].

use std::str::FromStr;

use super::error::{SyntaxError, SyntaxErrorKind};
use super::explain::explain;
use super::parser::{Parser, Stacks};
use super::{Operators, SpanTree};
use crate::term::{Span, Term, TermBuilder, TermSink};

/// What quoted text reads as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quotes {
    /// A list of character codes.
    Codes,
    /// A list of one-character atoms.
    Chars,
    /// An atom.
    Atom,
    /// A string.
    String,
}

impl Quotes {
    /// The meaning that the `double_quotes` flag calls `name`.
    pub fn from_name(name: &str) -> Option<Quotes> {
        let all = [Quotes::Codes, Quotes::Chars, Quotes::Atom, Quotes::String];
        all.into_iter().find(|quotes| quotes.name() == name)
    }

    /// The value of the `double_quotes` flag.
    pub fn name(self) -> &'static str {
        ["codes", "chars", "atom", "string"][self as usize]
    }
}

/// The flags that affect reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadOptions {
    /// What `"text"` reads as.
    pub double_quotes: Quotes,
    /// What `` `text` `` reads as.
    pub back_quotes: Quotes,
    /// Whether the end of the text also ends a clause, as for `term_to_atom/2`.
    pub optional_full_stop: bool,
    /// Whether to fill in [`Clause::spans`].
    pub spans: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        ReadOptions {
            double_quotes: Quotes::String,
            back_quotes: Quotes::Codes,
            optional_full_stop: false,
            spans: false,
        }
    }
}

/// A named variable of a clause. `_` has no name.
#[derive(Clone, Copy, Debug)]
pub struct Variable<'t, N> {
    /// Its name.
    pub name: &'t str,
    /// The variable itself.
    pub node: N,
    /// How often it occurs.
    pub occurrences: usize,
    /// Where it first occurs.
    pub first: Span,
}

/// A term that was read from the text `'t`.
#[derive(Clone, Debug)]
pub struct Clause<'t, N> {
    /// The term.
    pub term: N,
    /// From its first token to its last, without the full stop.
    pub span: Span,
    /// Its named variables, in order of appearance.
    pub variables: Vec<Variable<'t, N>>,
    /// The spans of its subterms, if [`ReadOptions::spans`] asked for them.
    pub spans: Option<SpanTree>,
}

/// Reads terms whose handles are `N`. Between clauses it holds only spare buffers.
pub struct Reader<N> {
    stacks: Stacks<N>,
}

impl<N> Default for Reader<N> {
    fn default() -> Self {
        let stacks = Stacks::default();
        Reader { stacks }
    }
}

impl<N: Copy> Reader<N> {
    /// A reader. It allocates nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the clause at `offset`, or gives `None` if only layout is left.
    ///
    /// `offset` moves just past the full stop, after an error too, so the next call reads the next
    /// clause. Spans count from the start of `text`.
    pub fn read<'t, S: TermSink<Node = N>>(
        &mut self,
        text: &'t str,
        offset: &mut usize,
        sink: &mut S,
        operators: &Operators,
        options: &ReadOptions,
    ) -> Result<Option<Clause<'t, N>>, SyntaxError> {
        let parser = Parser::new(text, *offset, sink, operators, options, &mut self.stacks);
        match parser.clause() {
            Ok((clause, end)) => {
                *offset = end;
                Ok(clause)
            }
            Err(fault) => {
                let error = explain(text, *offset, fault, operators);
                *offset = error.clause.end;
                Err(error)
            }
        }
    }

    /// Reads the clause at `offset`, which must be there and be the last.
    pub fn read_only<'t, S: TermSink<Node = N>>(
        &mut self,
        text: &'t str,
        mut offset: usize,
        sink: &mut S,
        operators: &Operators,
        options: &ReadOptions,
    ) -> Result<Clause<'t, N>, SyntaxError> {
        let mut read = || self.read(text, &mut offset, sink, operators, options);
        let fault = match (read()?, read()?) {
            (Some(clause), None) => return Ok(clause),
            (_, Some(extra)) => SyntaxErrorKind::EndOfClauseExpected.at(extra.span),
            (None, None) => SyntaxErrorKind::EndOfFile.at(Span::at(text.len())),
        };
        Err(explain(text, fault.span.start, fault, operators))
    }
}

impl FromStr for Term {
    type Err = SyntaxError;

    /// Reads one term with the default operators. The full stop is optional.
    fn from_str(text: &str) -> Result<Term, SyntaxError> {
        let options = ReadOptions { optional_full_stop: true, ..ReadOptions::default() };
        let mut builder = TermBuilder::new();
        let clause = Reader::new().read_only(text, 0, &mut builder, &Operators::new(), &options)?;
        Ok(builder.finish(clause.term))
    }
}
