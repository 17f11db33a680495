//! Carries out a template's directives.

use std::fmt::Write;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::FormatError;
use super::columns::Page;
use super::numbers::{self, Real};
use super::template::{Parameter, Piece, Pieces};
use crate::term::Number;

/// How an argument is to be written.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Style {
    /// `~w`: as `write/1`.
    Write,
    /// `~q`: as `writeq/1`.
    Quoted,
    /// `~k`: as `write_canonical/1`.
    Canonical,
    /// `~W`: as `write_term/2`, with the argument after this one as its options.
    Options,
    /// `~a`: the text of an atom, string or number. `[]` is not one.
    Atomic,
    /// `~s`: the text of an atom, a string, or a list of codes or characters.
    Text,
    /// `~p`: as `print/1`. See [`callbacks`].
    Print,
    /// `~@`: the output of the argument, called as a goal. See [`callbacks`].
    Call,
}

/// The arguments of one call of `format/2`, by index from 0.
pub trait Arguments {
    /// What the caller raises.
    type Error: From<FormatError>;

    /// How many there are.
    fn count(&self) -> usize;

    /// The argument, if it is an integer that fits. It is not evaluated.
    fn integer(&self, index: usize) -> Option<i64>;

    /// The argument's value, evaluated as by `is/2`.
    fn evaluate(&mut self, index: usize) -> Result<Number, Self::Error>;

    /// Appends the argument to `out`, and should raise an error rather than add much more than
    /// `room` bytes. Returns false if the argument has the wrong type for `Atomic` or `Text`.
    fn write(&mut self, index: usize, style: Style, out: &mut String, room: usize) -> Result<bool, Self::Error>;
}

/// The index and style of each argument that only Prolog can write, in order. A faulty template
/// is followed as far as its fault, and an index may be past the last argument.
pub fn callbacks(template: &str) -> Vec<(usize, Style)> {
    let mut found = Vec::new();
    let mut next = 0;
    for piece in Pieces(template) {
        let Ok(Piece::Directive(parameter, letter)) = piece else {
            continue;
        };
        next += usize::from(parameter == Parameter::Argument);
        match letter {
            'p' => found.push((next, Style::Print)),
            '@' => found.push((next, Style::Call)),
            _ => {}
        }
        let Some(taken) = arguments_taken(letter) else {
            break;
        };
        next += taken;
    }
    found
}

/// How many arguments a directive takes. `None` if there is no such directive.
#[inline]
fn arguments_taken(letter: char) -> Option<usize> {
    match letter {
        '~' | 'n' | 'N' | 't' | '|' | '+' => Some(0),
        'w' | 'q' | 'k' | 'p' | '@' | 'a' | 's' | 'c' | 'i' => Some(1),
        'd' | 'D' | 'I' | 'r' | 'R' | 'f' | 'e' | 'E' | 'g' | 'G' => Some(1),
        'W' => Some(2),
        _ => None,
    }
}

/// Appends the filled template to `out`, for a stream that is at `column`. `out` may grow to
/// `max_bytes`. After an error it holds the text that came before the fault.
pub fn format<A: Arguments>(
    template: &str,
    arguments: &mut A,
    column: usize,
    max_bytes: usize,
    out: &mut String,
) -> Result<(), A::Error> {
    let mut run = Run { arguments, next: 0, page: Page::new(out, column, max_bytes) };
    for piece in Pieces(template) {
        match piece? {
            Piece::Text(text) => run.page.text.push_str(text),
            Piece::Directive(parameter, letter) => run.directive(parameter, letter)?,
        }
        run.page.admit(0)?;
    }
    if run.next < run.arguments.count() {
        return Err(FormatError::Format("too many arguments").into());
    }
    Ok(())
}

struct Run<'a, A> {
    arguments: &'a mut A,
    next: usize,
    page: Page<'a>,
}

impl<A: Arguments> Run<'_, A> {
    /// Takes some arguments, and returns the index of the first.
    fn take(&mut self, count: usize) -> Result<usize, FormatError> {
        self.next += count;
        if self.next > self.arguments.count() {
            return Err(FormatError::Format("not enough arguments"));
        }
        Ok(self.next - count)
    }

    fn natural(&self, index: usize) -> Option<usize> {
        self.arguments.integer(index)?.try_into().ok()
    }

    fn directive(&mut self, parameter: Parameter, letter: char) -> Result<(), A::Error> {
        let size = match parameter {
            Parameter::Absent => None,
            Parameter::Given(size) => Some(size),
            Parameter::Argument => {
                let index = self.take(1)?;
                let fault = FormatError::Format("no or negative integer for `*' argument");
                Some(self.natural(index).ok_or(fault)?)
            }
        };
        let index = self.take(arguments_taken(letter).ok_or(FormatError::UnknownDirective(letter))?)?;
        let wrong_type = FormatError::ArgumentType { directive: letter, index };
        let style = match letter {
            'w' => Style::Write,
            'q' => Style::Quoted,
            'k' => Style::Canonical,
            'W' => Style::Options,
            'a' => Style::Atomic,
            's' => Style::Text,
            'p' => Style::Print,
            '@' => Style::Call,
            'i' => return Ok(()),
            'c' => {
                let code = self.natural(index).ok_or(wrong_type)?;
                return Ok(self.page.repeat(character(code)?, size.unwrap_or(1))?);
            }
            'd' if let (None, Some(value)) = (size, self.arguments.integer(index)) => {
                self.page.text.push_str(itoa::Buffer::new().format(value));
                return Ok(());
            }
            'd' | 'D' | 'I' | 'r' | 'R' => {
                let value = as_integer(self.arguments.evaluate(index)?).ok_or(wrong_type)?;
                return Ok(integer(&mut self.page, letter, size, &value)?);
            }
            'f' | 'e' | 'E' | 'g' | 'G' => {
                let value = self.arguments.evaluate(index)?;
                return Ok(float(&mut self.page, letter, size.unwrap_or(6), value)?);
            }
            _ => return Ok(layout(&mut self.page, letter, size)?),
        };
        let (start, room) = (self.page.text.len(), self.page.room());
        let text = &mut *self.page.text;
        if !self.arguments.write(index, style, text, room)? {
            return Err(wrong_type.into());
        }
        if let (Style::Text, Some(size)) = (style, size)
            && let Some((end, _)) = text[start..].char_indices().nth(size)
        {
            text.truncate(start + end);
        }
        Ok(())
    }
}

fn character(code: usize) -> Result<char, FormatError> {
    u32::try_from(code).ok().and_then(char::from_u32).ok_or(FormatError::CodePoint)
}

fn as_integer(number: Number) -> Option<IBig> {
    match number {
        Number::Int(value) => Some(value.into()),
        Number::Big(value) => Some(value),
        Number::Float(_) => None,
    }
}

/// The directives that take no argument.
fn layout(page: &mut Page, letter: char, size: Option<usize>) -> Result<(), FormatError> {
    match letter {
        'N' if page.column() == 0 => Ok(()),
        'n' | 'N' => page.repeat('\n', size.unwrap_or(1)),
        't' => character(size.unwrap_or(' ' as usize)).map(|fill| page.fill(fill)),
        '|' => {
            let column = size.unwrap_or_else(|| page.column());
            page.stop_at(column)
        }
        '+' => page.stop_after(size.unwrap_or(8)),
        _ => page.repeat(letter, 1),
    }
}

fn integer(page: &mut Page, letter: char, size: Option<usize>, value: &IBig) -> Result<(), FormatError> {
    if let 'r' | 'R' = letter {
        let radix = size.unwrap_or(8);
        if !(2..=36).contains(&radix) {
            return Err(FormatError::Radix(radix));
        }
        page.admit(value.bit_len() / (radix.ilog2() as usize + 1))?;
        let digits = value.in_radix(radix as _);
        let _ = if letter == 'r' { write!(page.text, "{digits}") } else { write!(page.text, "{digits:#}") };
        return Ok(());
    }
    let (decimals, groups) = match letter {
        'I' => (0, Some((size.unwrap_or(3), '_'))),
        'D' => (size.unwrap_or(0), Some((3, ','))),
        _ => (size.unwrap_or(0), None),
    };
    page.admit(decimals.max(value.bit_len() / 4))?;
    match i64::try_from(value) {
        Ok(small) => numbers::integer(page.text, itoa::Buffer::new().format(small), decimals, groups),
        Err(_) => numbers::integer(page.text, &value.to_string(), decimals, groups),
    }
    Ok(())
}

fn float(page: &mut Page, letter: char, size: usize, number: Number) -> Result<(), FormatError> {
    let value = match &number {
        Number::Float(value) => Real::Float(*value),
        Number::Int(value) => Real::Integer(&IBig::from(*value)),
        Number::Big(value) => Real::Integer(value),
    };
    let whole_digits = if let Real::Integer(value) = value { value.bit_len() / 4 } else { 0 };
    page.admit(size.saturating_add(whole_digits))?;
    let start = page.text.len();
    match (letter, value) {
        (_, Real::Float(value)) if !value.is_finite() => page.text.push_str(&value.to_string().to_lowercase()),
        ('f', _) => value.fixed(page.text, size),
        ('e' | 'E', _) => value.scientific(page.text, size),
        _ => value.general(page.text, size),
    }
    if letter.is_uppercase() {
        page.text[start..].make_ascii_uppercase();
    }
    Ok(())
}
