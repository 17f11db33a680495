//! Writes tokens, with a space between two only where they would otherwise read differently.

use std::fmt::{self, Write};

use super::WriteOptions;
use crate::syntax::chars::{atom_needs_quotes, is_alphanumeric, is_printable, is_symbol_char};
use crate::term::Number;

/// What the latest token asks of the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum After {
    Token,
    /// A bracket would make it a functor.
    PrefixOperator,
    /// A digit would, besides, make it a sign.
    PrefixMinus,
}

pub(super) struct Output<'a> {
    out: &'a mut dyn Write,
    options: &'a WriteOptions,
    last: char,
    pub(super) after: After,
    /// Whether the latest token needed a space before it.
    pub(super) spaced: bool,
}

impl<'a> Output<'a> {
    pub(super) fn new(out: &'a mut dyn Write, options: &'a WriteOptions) -> Self {
        Output { out, options, last: ' ', after: After::Token, spaced: false }
    }

    /// Prepares for a token that runs from `first` to `last`.
    #[inline(always)]
    fn separate(&mut self, first: char, last: char) -> fmt::Result {
        let before = std::mem::replace(&mut self.last, last);
        self.spaced = match (std::mem::replace(&mut self.after, After::Token), first) {
            (After::PrefixOperator | After::PrefixMinus, '(' | '{') | (After::PrefixMinus, '0'..='9') => true,
            (_, '\'') => before == '\'' || before.is_ascii_digit(),
            (_, '"') => before == '"',
            _ if before == ' ' => false,
            _ => {
                (is_alphanumeric(before) && is_alphanumeric(first)) || (is_symbol_char(before) && is_symbol_char(first))
            }
        };
        if self.spaced {
            self.out.write_char(' ')?;
        }
        Ok(())
    }

    pub(super) fn token(&mut self, text: &str) -> fmt::Result {
        let (Some(first), Some(last)) = (text.chars().next(), text.chars().next_back()) else {
            self.spaced = false;
            return Ok(());
        };
        self.separate(first, last)?;
        self.out.write_str(text)
    }

    /// Brackets and separators, which never join what is next to them.
    pub(super) fn punctuation(&mut self, text: &str) -> fmt::Result {
        (self.last, self.after) = (' ', After::Token);
        self.out.write_str(text)
    }

    /// A variable's name, made of `prefix` and any `number`.
    pub(super) fn numbered(&mut self, prefix: &str, number: Option<u64>) -> fmt::Result {
        self.token(prefix)?;
        number.map_or(Ok(()), |number| {
            self.last = '0';
            write!(self.out, "{number}")
        })
    }

    pub(super) fn number(&mut self, number: &Number) -> fmt::Result {
        let negative = match number {
            Number::Int(value) => *value < 0,
            Number::Big(value) => *value < dashu_int::IBig::ZERO,
            Number::Float(value) => value.is_sign_negative() && !value.is_nan(),
        };
        self.separate(if negative { '-' } else { '0' }, '0')?;
        match number {
            Number::Int(value) => self.out.write_str(itoa::Buffer::new().format(*value)),
            _ => write!(self.out, "{number}"),
        }
    }

    pub(super) fn atom(&mut self, name: &str) -> fmt::Result {
        let wide = || self.options.quote_wide && name.chars().any(|c| c > '\u{ff}');
        if self.options.quoted && (atom_needs_quotes(name) || wide()) {
            self.quoted(name, '\'')
        } else {
            self.token(name)
        }
    }

    pub(super) fn string(&mut self, text: &str) -> fmt::Result {
        if self.options.quoted {
            self.quoted(text, '"')
        } else {
            // The text of a string is never set apart from what comes before it.
            (self.last, self.after) = (text.chars().next_back().unwrap_or(self.last), After::Token);
            self.out.write_str(text)
        }
    }

    fn quoted(&mut self, mut text: &str, quote: char) -> fmt::Result {
        self.separate(quote, quote)?;
        self.out.write_char(quote)?;
        let special = |&(_, c): &(usize, char)| c == quote || c == '\\' || !is_printable(c);
        while let Some((at, c)) = text.char_indices().find(special) {
            self.out.write_str(&text[..at])?;
            self.escape(c)?;
            text = &text[at + c.len_utf8()..];
        }
        self.out.write_str(text)?;
        self.out.write_char(quote)
    }

    fn escape(&mut self, c: char) -> fmt::Result {
        let code = u32::from(c);
        match c {
            '\\' | '\'' | '"' => write!(self.out, "\\{c}"),
            '\x07'..='\r' => write!(self.out, "\\{}", char::from(b"abtnvfr"[code as usize - 7])),
            _ if !self.options.unicode_escapes => write!(self.out, "\\x{code:X}\\"),
            '\0'..='\u{ffff}' => write!(self.out, "\\u{code:04X}"),
            _ => write!(self.out, "\\U{code:08X}"),
        }
    }
}
