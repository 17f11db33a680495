//! The syntax of numbers, for the lexer and for conversions from text.

use dashu_int::IBig;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{anychar, char, digit1, line_ending, one_of};
use nom::combinator::{opt, recognize, value};

use super::chars::is_alphanumeric;
use super::error::SyntaxErrorKind as Kind;
use super::lexer::{Parsed, skip_layout, skip_while};
use super::quoted;
use crate::term::Number;

/// What follows a number, and its value.
type Lexed<'t> = (&'t str, Result<Number, Kind>);

/// The number that is the whole of `text`, with an optional sign, as for `atom_number/2`.
pub fn parse_number(text: &str) -> Result<Number, Kind> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(Kind::IllegalNumber);
    }
    match unsigned(digits) {
        ("", number) if text.starts_with('-') => number.map(negate),
        ("", number) => number,
        _ => Err(Kind::IllegalNumber),
    }
}

/// Like [`parse_number`], but white space may come first, as for `number_codes/2`.
pub fn parse_number_after_layout(text: &str) -> Result<Number, Kind> {
    parse_number(text.trim_start())
}

/// The negative of a number that was read without a sign.
pub(super) fn negate(number: Number) -> Number {
    match number {
        Number::Int(value) => Number::Int(-value),
        Number::Big(value) => Number::from(-value),
        Number::Float(value) => Number::Float(-value),
    }
}

/// Reads a number from `input`, which starts with a digit.
#[inline]
pub(super) fn unsigned(input: &str) -> Lexed<'_> {
    let rest = skip_while(input, |c| c.is_ascii_digit());
    let digits = &input[..input.len() - rest.len()];
    let special = match (digits, rest.as_bytes()) {
        (_, [b'.', b'0'..=b'9', ..] | [b'e' | b'E', ..]) => float(input),
        ("0", [b'\'', ..]) => Some(character(&rest[1..])),
        ("0", [b'x', ..]) => Some(prefixed(&rest[1..], 16)),
        ("0", [b'o', ..]) => Some(prefixed(&rest[1..], 8)),
        ("0", [b'b', ..]) => Some(prefixed(&rest[1..], 2)),
        (_, [b'\'', next, ..]) => (digits.parse().ok())
            .filter(|&radix| (2..=36).contains(&radix) && char::from(*next).is_digit(radix))
            .map(|radix| integer(&rest[1..], radix)),
        (_, [b'r', b'0'..=b'9', ..]) => Some((skip_while(rest, is_alphanumeric), Err(Kind::Rational))),
        (_, [b'_' | b' ', ..]) => None,
        _ => digits.parse().ok().map(|value| (rest, Ok(Number::Int(value)))),
    };
    special.unwrap_or_else(|| integer(input, 10))
}

fn prefixed(input: &str, radix: u32) -> Lexed<'_> {
    if input.starts_with(|c: char| c.is_digit(radix)) {
        integer(input, radix)
    } else {
        (input, Err(Kind::IllegalNumber))
    }
}

/// Groups of digits, joined by one space or by an underscore and any layout.
fn integer(mut input: &str, radix: u32) -> Lexed<'_> {
    let is_digit = |c: char| c.is_digit(radix);
    let mut digits = std::borrow::Cow::Borrowed("");
    let rest = loop {
        let rest = skip_while(input, is_digit);
        digits += &input[..input.len() - rest.len()];
        let next = match rest.as_bytes() {
            [b'_', ..] => skip_layout(&rest[1..]).unwrap_or(""),
            [b' ', ..] if radix <= 10 => &rest[1..],
            _ => "",
        };
        if !next.starts_with(is_digit) {
            break rest;
        }
        input = next;
    };
    if digits.len() > 64 && digits.len() as f64 * f64::from(radix).log2() > Number::MAX_BITS as f64 {
        return (rest, Err(Kind::OutOfMemory));
    }
    let number = i64::from_str_radix(&digits, radix)
        .map(Number::Int)
        .or_else(|_| IBig::from_str_radix(&digits, radix).map(Number::from));
    (rest, number.map_err(|_| Kind::IllegalNumber))
}

fn float(input: &str) -> Option<Lexed<'_>> {
    let exponent = || (one_of("eE"), opt(one_of("+-")), digit1);
    let fraction = recognize((char('.'), digit1, opt(exponent())));
    let literal: Parsed<&str> = recognize((digit1, alt((fraction, recognize(exponent()))))).parse(input);
    let (rest, literal) = literal.ok()?;
    let special: Parsed<f64> = alt((value(f64::INFINITY, tag("Inf")), value(f64::NAN, tag("NaN")))).parse(rest);
    Some(match (special, literal.parse::<f64>().ok()?) {
        (Ok((rest, value)), _) => (rest, Ok(Number::Float(value))),
        (_, value) if value.is_finite() => (rest, Ok(Number::Float(value))),
        _ => (rest, Err(Kind::FloatOverflow)),
    })
}

/// What follows `0'`.
fn character(input: &str) -> Lexed<'_> {
    let code = |c: char| Number::Int(u32::from(c).into());
    if let Some(sequence) = input.strip_prefix('\\') {
        let (rest, meaning) = quoted::escape(sequence);
        return (rest, meaning.ok().flatten().map(code).ok_or(Kind::IllegalNumber));
    }
    let plain: Parsed<char> = alt((value('\'', tag("''")), value('\n', line_ending), anychar)).parse(input);
    plain.map_or((input, Err(Kind::EndOfFile)), |(rest, c)| (rest, Ok(code(c))))
}
