//! Cuts a cell into clauses, directives and queries, without parsing them: a directive may change
//! how the text after it is read.

use crate::session::query_spans;
use crate::syntax::{ClauseScanner, Scan, first_token, is_alphanumeric};
use crate::term::Span;

/// What a piece of a cell asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Clause,
    Directive,
    Query,
}

/// A clause, directive or query, from its first token to its full stop.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub span: Span,
    /// Only the last piece of a cell can lack its full stop.
    pub is_complete: bool,
}

impl Piece<'_> {
    pub fn kind(&self) -> Kind {
        match self.text.as_bytes() {
            [b'?', b'-', ..] => Kind::Query,
            [b':', b'-', ..] => Kind::Directive,
            _ => Kind::Clause,
        }
    }

    /// Whether it is part of the program, and not a use of it.
    pub fn is_definition(&self) -> bool {
        if self.kind() == Kind::Clause {
            return true;
        }
        let goal = &self.text[first_token(self.text, 2)..];
        let name = goal.split(|c| !is_alphanumeric(c)).next().unwrap_or_default();
        goal.starts_with('[') || DECLARATIONS.contains(&name)
    }
}

/// The goals that only declare or load something.
#[rustfmt::skip]
const DECLARATIONS: &[&str] = &[
    "consult", "discontiguous", "dynamic", "elif", "else", "endif", "ensure_loaded", "if", "include",
    "meta_predicate", "multifile", "op", "set_prolog_flag", "style_check", "table", "use_module",
];

/// The pieces of `code` in order.
pub fn pieces(code: &str) -> impl Iterator<Item = Piece<'_>> {
    query_spans(code).map(|Span { start, end }| {
        let span = Span::new(first_token(code, start).min(end), end);
        let is_complete = end < code.len() || ClauseScanner::new(start).scan(code) != Scan::Partial;
        Piece { text: code[span.range()].trim_end(), span, is_complete }
    })
}

/// `code` without the pieces that are not `wanted`. The others stay on their lines.
pub fn only(code: &str, wanted: impl Fn(&Piece) -> bool) -> String {
    let (mut kept, mut copied) = (String::new(), 0);
    for Piece { span, .. } in pieces(code).filter(|piece| !wanted(piece)) {
        kept += &code[copied..span.start];
        kept.extend(code[span.range()].matches('\n'));
        copied = span.end;
    }
    kept + &code[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_full_stop_ends_a_piece() {
        let code = "% a. b\na('x. y', 0'., 1.5). /* c. */ :- b.\n?- X =.. Y,\n\n  c {2}.\n?- d";
        let found: Vec<_> = pieces(code).map(|p| (p.kind(), p.text, p.is_complete)).collect();
        let expected = [
            (Kind::Clause, "a('x. y', 0'., 1.5).", true),
            (Kind::Directive, ":- b.", true),
            (Kind::Query, "?- X =.. Y,\n\n  c {2}.", true),
            (Kind::Query, "?- d", false),
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn definitions_stay_on_their_lines() {
        let code = "?- a,\n b.\n:- dynamic c/1.\n:- main.\n?- [d].\ne.";
        assert_eq!(only(code, |piece| piece.is_definition()), "\n\n:- dynamic c/1.\n\n?- [d].\ne.");
    }
}
