//! Plain words for the names that error terms use.

use super::words::{excerpt, series, show};
use crate::syntax::SyntaxErrorKind;
use crate::term::{LIST_FUNCTOR, Number, Shape, Term};
use crate::vm::Machine;

/// The types and domains whose names do not speak for themselves.
#[rustfmt::skip]
const EXPECTED: &[(&str, &str)] = &[
    ("acyclic_term", "a term that does not contain itself"),
    ("atomic", "an atom, a number or a string"),
    ("bool", "`true` or `false`"),
    ("boolean", "`true` or `false`"),
    ("byte", "a byte, from 0 to 255"),
    ("callable", "a goal"),
    ("character", "one character"),
    ("chars", "a list of characters"),
    ("codes", "a list of character codes"),
    ("compound", "a compound term"),
    ("compound_non_zero_arity", "a compound term with arguments"),
    ("expression", "an arithmetic expression"),
    ("free_of_attvar", "a term without constrained variables"),
    ("in_byte", "a byte or -1"),
    ("in_character", "a character or `end_of_file`"),
    ("io_mode", "`read`, `write`, `append` or `update`"),
    ("non_empty_list", "a list that is not empty"),
    ("nonneg", "an integer of 0 or more"),
    ("not_less_than_one", "an integer of 1 or more"),
    ("not_less_than_zero", "an integer of 0 or more"),
    ("operator_priority", "a priority from 0 to 1200"),
    ("operator_specifier", "`xfx`, `xfy`, `yfx`, `fx`, `fy`, `xf` or `yf`"),
    ("order", "`<`, `=` or `>`"),
    ("pair", "a pair `Key-Value`"),
    ("positive_integer", "an integer of 1 or more"),
    ("predicate_indicator", "`Name/Arity`"),
    ("prolog_flag", "the name of a flag"),
    ("source_sink", "a file name"),
    ("stream_or_alias", "a stream or a stream's alias"),
    ("tabled_mode", "`_`, `min`, `max`, `first`, `last`, `sum`, `lattice(Name/3)` or `po(Name/2)`"),
    ("text", "an atom, a string or a list of characters"),
    ("var", "an unbound variable"),
];

/// The text of an atom or a string, or else the term.
pub fn message(m: &Machine, term: &Term) -> String {
    term.as_str().map_or_else(|| show(m, term), excerpt)
}

/// The same, with `not_like_this` as `not like this`.
pub fn words(m: &Machine, term: &Term) -> String {
    match term.as_atom() {
        Some(name) if !name.contains(' ') => excerpt(name).replace('_', " "),
        _ => message(m, term),
    }
}

/// A type or a domain, with its article.
pub fn expected(m: &Machine, kind: &Term) -> String {
    let quote = |term: &Term| format!("`{}`", show(m, term));
    if let Some([low, high]) = kind.as_compound("between") {
        return format!("a number from {} to {}", show(m, &low), show(m, &high));
    }
    if let Some(choices) = kind.as_compound("oneof").and_then(|[list]| list.as_list()) {
        return series(choices.iter().take(20).map(quote), "or");
    }
    let Some(name) = kind.as_atom() else {
        return quote(kind);
    };
    match EXPECTED.iter().find(|(known, _)| *known == name) {
        Some((_, phrase)) => (*phrase).to_owned(),
        None if name.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {}", words(m, kind)),
        None => format!("a {}", words(m, kind)),
    }
}

/// What sort of term this is, with its article.
pub fn kind_of(term: &Term) -> &'static str {
    match term.top() {
        Shape::Var(_) => "an unbound variable",
        Shape::Nil => "the empty list",
        Shape::Atom(_) => "an atom",
        Shape::Number(Number::Float(_)) => "a float",
        Shape::Number(_) => "an integer",
        Shape::String(_) => "a string",
        Shape::Compound(LIST_FUNCTOR, 2) if term.as_list().is_some() => "a list",
        Shape::Compound(LIST_FUNCTOR, 2) => "a list that does not end in `[]`",
        Shape::Compound(..) => "a compound term",
    }
}

/// How to turn `found` into a term of the type `kind`.
pub fn conversion(kind: &Term, found: &Term, in_arithmetic: bool) -> Option<&'static str> {
    let is_numeric = |kind| matches!(kind, "integer" | "number" | "float" | "nonneg" | "positive_integer");
    Some(match (kind.as_atom()?, found.top()) {
        ("integer", Shape::Number(Number::Float(_))) if in_arithmetic => {
            "`/` can give a float: divide with `//`, or convert with `round/1` or `truncate/1`"
        }
        ("integer", Shape::Number(Number::Float(_))) => "convert it first, with `N is round(Float)`",
        (kind, Shape::Compound("+" | "-" | "*" | "/" | "//" | "mod", 2)) if is_numeric(kind) => {
            "only `is` and the comparisons evaluate: write `N is Expression` first, then pass `N`"
        }
        (kind, Shape::Atom(text) | Shape::String(text)) if is_numeric(kind) && text.parse::<f64>().is_ok() => {
            "this is text made of digits: convert it with `atom_number/2`"
        }
        ("list", Shape::Compound(LIST_FUNCTOR, 2)) => "what follows `|` must be a list: `[A, B]` has two items",
        ("list", Shape::String(_)) => "convert it with `string_chars/2` or `string_codes/2`",
        ("list", _) => "a list is written in square brackets, as in `[a, b]`",
        ("callable", _) => "a goal is an atom or a compound term, never a number or a string",
        ("atom", Shape::String(_)) => "an atom has single quotes: convert a string with `atom_string/2`",
        _ => return None,
    })
}

/// The argument of `representation_error/1`.
pub fn unrepresentable(m: &Machine, what: &Term) -> String {
    match what.as_atom() {
        Some("character_code" | "code_point" | "in_character_code") => "no character has this code".to_owned(),
        Some("cyclic_term" | "acyclic_term") => "the term contains itself".to_owned(),
        Some("max_arity" | "max_procedure_arity") => "too many arguments".to_owned(),
        _ => format!("cannot represent this {}", words(m, what)),
    }
}

/// The argument of `syntax_error/1`.
pub fn syntax(m: &Machine, what: &Term) -> String {
    use SyntaxErrorKind::*;
    let letter = |index| what.arg(index).and_then(|arg| arg.as_str()?.chars().next()).unwrap_or(' ');
    #[rustfmt::skip]
    let kinds = [
        OperatorExpected, OperatorClash, OperatorBalance, Punctuation(letter(0), letter(1)),
        CannotStartTerm, QuotedPunctuation, ListRest, EndOfClause, EndOfClauseExpected, EndOfFile,
        EndOfFileInQuoted(letter(0)), EndOfFileInBlockComment, UndefinedCharEscape(letter(0)),
        IllegalCharacter, IllegalNumber, FloatOverflow, Dict, Rational,
    ];
    let known = kinds.into_iter().find(|kind| kind.formal() == *what);
    known.map_or_else(|| words(m, what), |kind| kind.to_string())
}
