//! The types of characters, for char_type/2 and code_type/2.

use super::atoms::{to_lower, to_upper};
use super::builtins;
use super::text::{self, Kind};
use crate::heap::{Cell, Heap};
use crate::syntax::{is_alphanumeric, is_printable, is_symbol_char, starts_name, starts_variable};
use crate::term::OutOfMemory;
use crate::vm::{Exception, Machine, Outcome, Step, Throws};

builtins! { "Types of characters";
    "char_type(?Char, ?Type)" => |m, args| char_type(m, args, Kind::Chars),
        "Char is of Type, such as alpha, alnum, csym, space, white, punct, upper(Lower), lower(Upper) or digit(Weight).",
        "char_type('7', digit(Weight)), Weight == 7";
    "code_type(?Code, ?Type)" => |m, args| char_type(m, args, Kind::Codes),
        "As char_type/2, with character codes.", "code_type(Code, upper(97)), Code == 65";
}

/// How to tell the characters of a type.
#[derive(Clone, Copy)]
enum Test {
    Plain(fn(char) -> bool),
    /// The type has a related character as its argument. The second function goes back from it.
    Related(fn(char) -> Option<char>, fn(char) -> Option<char>),
    /// The type has the value of a digit as its argument.
    Weight(fn(char) -> Option<u32>),
}

use Test::{Plain, Related, Weight};

/// In the order in which they are enumerated.
const TYPES: &[(&str, Test)] = &[
    ("alnum", Plain(is_alnum)),
    ("alpha", Plain(|c| is_alnum(c) && !c.is_ascii_digit())),
    ("csym", Plain(|c| is_alnum(c) || c == '_')),
    ("csymf", Plain(|c| (is_alnum(c) && !c.is_ascii_digit()) || c == '_')),
    ("prolog_var_start", Plain(starts_variable)),
    ("prolog_atom_start", Plain(starts_name)),
    ("prolog_identifier_continue", Plain(is_alphanumeric)),
    ("prolog_symbol", Plain(is_symbol_char)),
    ("decimal", Plain(is_decimal)),
    ("decimal", Weight(decimal_weight)),
    ("ascii", Plain(|c| c.is_ascii())),
    ("white", Plain(|c| c == ' ' || c == '\t')),
    ("cntrl", Plain(is_control)),
    ("digit", Plain(|c| c.is_ascii_digit())),
    ("print", Plain(is_print)),
    ("space", Plain(is_space)),
    ("graph", Plain(is_graph)),
    ("lower", Plain(is_lower)),
    ("upper", Plain(is_upper)),
    ("punct", Plain(|c| is_graph(c) && !is_alnum(c))),
    ("end_of_line", Plain(|c| ('\n'..='\r').contains(&c))),
    ("newline", Plain(|c| c == '\n')),
    ("period", Plain(|c| matches!(c, '.' | '?' | '!'))),
    ("quote", Plain(|c| matches!(c, '\'' | '"' | '`'))),
    ("lower", Related(capital, small)),
    ("upper", Related(small, capital)),
    ("to_lower", Related(|c| Some(to_upper(c)), |c| Some(to_lower(c)))),
    ("to_upper", Related(|c| Some(to_lower(c)), |c| Some(to_upper(c)))),
    ("paren", Related(|c| counterpart(c, "([{", ")]}"), |c| counterpart(c, ")]}", "([{"))),
    ("digit", Weight(|c| c.to_digit(10))),
    ("xdigit", Weight(|c| c.to_digit(16))),
];

fn is_decimal(c: char) -> bool {
    // Numerals that may continue a name, less those that are letters or have no zero.
    c.is_numeric() && is_alphanumeric(c) && !c.is_alphabetic() && !matches!(c, '\u{1369}'..='\u{1371}' | '\u{19da}')
}

/// Unicode keeps the digits of each script together, in order from zero.
fn decimal_weight(c: char) -> Option<u32> {
    let run = ('\0'..=c).rev().take_while(|&earlier| is_decimal(earlier));
    Some((run.count() as u32).checked_sub(1)? % 10)
}

fn is_alnum(c: char) -> bool {
    c.is_alphabetic() || is_decimal(c)
}

fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// The spaces that do not break a line do not count.
fn is_space(c: char) -> bool {
    c.is_whitespace() && !matches!(c, '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}')
}

fn is_print(c: char) -> bool {
    !is_control(c) && (is_printable(c) || c.is_whitespace())
}

fn is_graph(c: char) -> bool {
    is_print(c) && !is_space(c)
}

fn is_lower(c: char) -> bool {
    c.is_lowercase() || (!c.is_ascii() && to_upper(c) != c)
}

fn is_upper(c: char) -> bool {
    c.is_uppercase() || (!c.is_ascii() && to_lower(c) != c)
}

fn capital(c: char) -> Option<char> {
    is_lower(c).then(|| to_upper(c))
}

fn small(c: char) -> Option<char> {
    is_upper(c).then(|| to_lower(c))
}

fn counterpart(c: char, from: &str, to: &str) -> Option<char> {
    to.chars().nth(from.find(c)?)
}

impl Test {
    fn arity(self) -> usize {
        usize::from(!matches!(self, Plain(_)))
    }

    fn holds(self, c: char) -> bool {
        match self {
            Plain(test) => test(c),
            Related(related, _) => related(c).is_some(),
            Weight(weight) => weight(c).is_some(),
        }
    }

    /// Whether `c` is of this type, whose argument, if it has one, is then unified.
    fn unify(self, m: &mut Machine, c: char, argument: Option<Cell>, kind: Kind) -> Throws<bool> {
        let own = match (self, argument) {
            (Related(related, inverse), Some(given)) if !given.is_var() => {
                let given = character(&m.heap, given)?;
                return Ok(given.is_some_and(|given| related(c) == Some(given) || inverse(given) == Some(c)));
            }
            (Related(related, _), _) => related(c).map(|c| build(&mut m.heap, c, kind)).transpose()?,
            (Weight(weight), _) => weight(c).map(|weight| Cell::count(weight as usize)),
            (Plain(test), _) => return Ok(test(c)),
        };
        Ok(own.zip(argument).is_some_and(|(own, argument)| m.unify(argument, own)))
    }
}

/// A character given in any form, or `None` for the end of a file.
fn character(heap: &Heap, term: Cell) -> Throws<Option<char>> {
    if let Some(c) = text::as_char(heap, term) {
        return Ok(Some(c));
    }
    let found = match term.as_i64() {
        Some(-1) => return Ok(None),
        Some(_) => text::as_code(term),
        None => match text::not_number(heap, term).as_deref() {
            Ok("end_of_file") => return Ok(None),
            text => text.ok().and_then(text::only_char),
        },
    };
    found.map(Some).ok_or_else(|| Exception::expected("character", term))
}

fn build(heap: &mut Heap, c: char, kind: Kind) -> Result<Cell, OutOfMemory> {
    if kind == Kind::Chars { heap.char(c) } else { Ok(text::code(c)) }
}

fn char_type(m: &mut Machine, [subject, class]: [Cell; 2], kind: Kind) -> Outcome {
    if class.is_var() {
        return each_type(m, subject, class, kind);
    }
    let unknown = || Exception::type_error("char_type", class);
    let wanted = class.as_callable().ok_or_else(unknown)?;
    let (name, argument) = (m.heap.text(wanted.name()), class.arg(0));
    if &*name == "end_of_file" && argument.is_none() {
        let end = if kind == Kind::Chars { class } else { m.heap.int(-1)? };
        return Ok(match subject.is_var() {
            true => m.unify(subject, end).into(),
            false => character(&m.heap, subject)?.is_none().into(),
        });
    }
    // The names are so short that a loop compares them sooner than a call does.
    let is_named = |own: &str| own.len() == name.len() && own.bytes().eq(name.bytes());
    let is_wanted = |(own, test): &&(&str, Test)| is_named(own) && test.arity() == wanted.arity();
    let &(_, test) = TYPES.iter().find(is_wanted).ok_or_else(unknown)?;
    if !subject.is_var() {
        let c = character(&m.heap, subject)?;
        return c.map_or(Ok(false), |c| test.unify(m, c, argument, kind)).map(Step::from);
    }
    let only = match (test, argument.filter(|argument| !argument.is_var())) {
        (Related(_, inverse), Some(related)) => character(&m.heap, related)?.and_then(inverse),
        (Weight(_), Some(weight)) => (weight.as_i64())
            .and_then(|weight| char::from_digit(weight.try_into().ok()?, 16))
            .filter(|&digit| test.holds(digit)),
        _ => return each_character(m, test, kind),
    };
    let only = only.map(|c| build(&mut m.heap, c, kind)).transpose()?;
    Ok(only.is_some_and(|only| m.unify(subject, only)).into())
}

fn each_character(m: &mut Machine, test: Test, kind: Kind) -> Outcome {
    // Most types lie within ASCII, and a search of all the rest would take milliseconds.
    const WITNESSES: [char; 7] = ['é', 'É', '€', '٣', '\u{80}', '\u{3000}', '\u{2028}'];
    let last = if WITNESSES.into_iter().any(|c| test.holds(c)) { char::MAX } else { '\x7f' };
    m.for_each(('\0'..=last).filter(move |&c| test.holds(c)), move |m, c| {
        let [subject, class] = m.args();
        let own = build(&mut m.heap, c, kind)?;
        Ok(m.unify(subject, own) && test.unify(m, c, class.arg(0), kind)?)
    })
}

fn each_type(m: &mut Machine, subject: Cell, class: Cell, kind: Kind) -> Outcome {
    let Some(c) = character(&m.heap, subject)? else {
        return Kind::Atom.unify(m, class, "end_of_file").map(Step::from);
    };
    let mut types = Vec::new();
    for &(name, test) in TYPES.iter().filter(|(_, test)| test.holds(c)) {
        let (name, argument) = (m.heap.atoms.constant(name), m.heap.var()?);
        test.unify(m, c, Some(argument), kind)?;
        types.push(m.heap.goal(name, &[argument.deref()][..test.arity()])?);
    }
    m.unify_each(class, &types)
}
