//! Quoted text: where it ends, and what its escape sequences mean.
//!
//! CRLF counts as one newline, so a file means the same however it was saved.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, hex_digit1, line_ending, oct_digit1};
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use super::chars::is_layout;
use super::error::{Fault, SyntaxErrorKind as Kind};
use super::lexer::{Parsed, skip_while};
use crate::term::Span;

/// The digits and the radix of `x41\` or `101\`. The closing backslash is optional.
fn numeric_escape(input: &str) -> Parsed<'_, (&str, u32)> {
    let hexadecimal = preceded(char('x'), hex_digit1).map(|digits| (digits, 16));
    let octal = oct_digit1.map(|digits| (digits, 8));
    terminated(alt((hexadecimal, octal)), opt(char('\\'))).parse(input)
}

/// What follows the closing `quote`, given what follows the opening one.
#[inline]
pub(super) fn close(mut input: &str, quote: u8) -> Option<&str> {
    loop {
        let at = input.bytes().position(|b| b == quote || b == b'\\')?;
        let rest = &input[at + 1..];
        input = if input.as_bytes()[at] == b'\\' {
            escape(rest).0
        } else if rest.as_bytes().first() == Some(&quote) {
            &rest[1..]
        } else {
            return Some(rest);
        };
    }
}

/// Reads what follows a backslash. Some sequences only skip layout, and give no character.
pub(super) fn escape(input: &str) -> (&str, Result<Option<char>, Kind>) {
    let code = |digits, radix| {
        let c = u32::from_str_radix(digits, radix).ok().and_then(char::from_u32);
        c.map(Some).ok_or(Kind::IllegalCharacterCode)
    };
    if let Ok((rest, (digits, radix))) = numeric_escape(input) {
        return (rest, code(digits, radix));
    }
    if let Ok((rest, _)) = line_ending::<_, ()>(input) {
        let indent = |c| is_layout(c) && c != '\n' && c != '\r';
        return (skip_while(rest, indent), Ok(None));
    }
    let mut chars = input.chars();
    let Some(letter) = chars.next() else {
        return (input, Err(Kind::EndOfFile));
    };
    let rest = chars.as_str();
    let meaning = match letter {
        'a' => '\x07',
        'b' => '\x08',
        'e' => '\x1b',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        's' => ' ',
        't' => '\t',
        'v' => '\x0b',
        '\\' | '\'' | '"' | '`' => letter,
        'c' => return (skip_while(rest, is_layout), Ok(None)),
        'u' | 'U' => {
            let count = if letter == 'u' { 4 } else { 8 };
            let digits: Parsed<&str> = take_while_m_n(count, count, |c: char| c.is_ascii_hexdigit())(rest);
            return match digits {
                Ok((rest, digits)) => (rest, code(digits, 16)),
                Err(_) => (rest, Err(Kind::IllegalUnicodeEscape)),
            };
        }
        _ => return (rest, Err(Kind::UndefinedCharEscape(letter))),
    };
    (rest, Ok(Some(meaning)))
}

/// Appends the meaning of the quoted token at `span` to `out`.
#[inline]
pub(super) fn decode(text: &str, span: Span, out: &mut String) -> Result<(), Fault> {
    let quote = text.as_bytes()[span.start];
    let end = span.end - 1;
    let mut input = &text[span.start + 1..end];
    let special = |b| b == quote || b == b'\\' || b == b'\r';
    while let Some(at) = input.bytes().position(special) {
        out.push_str(&input[..at]);
        let rest = &input[at + 1..];
        input = match input.as_bytes()[at] {
            b'\\' => {
                let (after, meaning) = escape(rest);
                let place = Span::new(end - rest.len() - 1, end - after.len());
                out.extend(meaning.map_err(|kind| kind.at(place))?);
                after
            }
            b'\r' => {
                out.extend((!rest.starts_with('\n')).then_some('\r'));
                rest
            }
            _ => {
                out.push(quote.into());
                &rest[1..]
            }
        };
    }
    out.push_str(input);
    Ok(())
}
