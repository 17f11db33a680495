//! Splits text into tokens. A token is a kind and a span: nothing is allocated for it.
//!
//! The lexer always moves past a token, even a faulty one, so that it can go on after an error.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while};
use nom::character::complete::anychar;
use nom::combinator::value;
use nom::{IResult, Parser};

use super::chars::{is_alphanumeric, is_layout, is_solo, is_symbol_char, starts_name, starts_variable};
use super::error::{Fault, SyntaxErrorKind as Kind};
use super::{numbers, quoted};
use crate::term::{Number, Span};

/// The result of a nom parser whose failure needs no description.
pub(super) type Parsed<'t, T> = IResult<&'t str, T, ()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// An atom without quotes.
    Name,
    Variable,
    /// Its value is in `Lexer::number`.
    Number,
    /// Text within these quotes, which the span includes.
    Quoted(u8),
    Open(u8),
    Close(u8),
    Comma,
    Bar,
    FullStop,
    EndOfText,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    pub(super) span: Span,
}

pub(super) struct Lexer<'t> {
    pub(super) text: &'t str,
    rest: &'t str,
    /// The value of the latest number token.
    pub(super) number: Number,
}

/// What follows the longest run of characters in `class`.
#[inline]
pub(super) fn skip_while(input: &str, class: impl Fn(char) -> bool) -> &str {
    let run: Parsed<&str> = take_while(class)(input);
    run.map_or(input, |(rest, _)| rest)
}

pub(super) fn skip_line(input: &str) -> &str {
    let line: Parsed<&str> = take_till(|c| c == '\n')(input);
    line.map_or(input, |(rest, _)| rest)
}

/// What follows the end of `depth` nested block comments, or else how many stay open.
pub(super) fn close_comment(mut input: &str, mut depth: usize) -> Result<&str, usize> {
    while depth > 0 {
        input = skip_while(input, |c| c != '*' && c != '/');
        // In `/*/` the star both opens a comment and closes it.
        let step: Parsed<isize> =
            alt((value(-1, tag("*/")), value(0, tag("/*/")), value(1, tag("/*")), value(0, anychar))).parse(input);
        let (rest, change) = step.map_err(|_| depth)?;
        (input, depth) = (rest, depth.saturating_add_signed(change));
    }
    Ok(input)
}

/// What follows white space and comments. The error is the comment that is never closed.
pub(super) fn skip_layout(mut input: &str) -> Result<&str, &str> {
    loop {
        input = skip_while(input, is_layout);
        input = match input.as_bytes() {
            [b'%', ..] => skip_line(input),
            [b'/', b'*', ..] => close_comment(&input[2..], 1).map_err(|_| input)?,
            _ => return Ok(input),
        };
    }
}

impl<'t> Lexer<'t> {
    pub(super) fn new(text: &'t str, offset: usize) -> Self {
        let rest = match text.get(offset..) {
            Some(script) if offset == 0 && script.starts_with("#!") => skip_line(script),
            rest => rest.unwrap_or(""),
        };
        let number = Number::Int(0);
        Lexer { text, rest, number }
    }

    #[inline]
    pub(super) fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// The byte right after the latest token.
    #[inline]
    pub(super) fn peek(&self) -> Option<u8> {
        self.rest.bytes().next()
    }

    /// Takes `byte`, an ASCII character, if it comes right after the latest token.
    #[inline]
    pub(super) fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        if found {
            self.rest = &self.rest[1..];
        }
        found
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Result<Token, Fault> {
        while self.eat(b' ') || self.eat(b'\n') {}
        if !matches!(self.peek(), Some(b'!'..=b'$' | b'&'..=b'.' | b'0'..=b'~')) {
            self.skip_layout()?;
        }
        let (input, start) = (self.rest, self.offset());
        let word = || skip_while(input, is_alphanumeric);
        let (rest, kind) = match self.peek() {
            None => (input, Ok(TokenKind::EndOfText)),
            Some(b'a'..=b'z') => (word(), Ok(TokenKind::Name)),
            Some(b'A'..=b'Z' | b'_') => (word(), Ok(TokenKind::Variable)),
            Some(b',') => (&input[1..], Ok(TokenKind::Comma)),
            Some(b'|') => (&input[1..], Ok(TokenKind::Bar)),
            Some(byte @ (b'(' | b'[' | b'{')) => (&input[1..], Ok(TokenKind::Open(byte))),
            Some(byte @ (b')' | b']' | b'}')) => (&input[1..], Ok(TokenKind::Close(byte))),
            Some(b'0'..=b'9') => {
                let (rest, number) = numbers::unsigned(input);
                let kind = number.map(|number| self.number = number);
                (rest, kind.map(|()| TokenKind::Number))
            }
            Some(quote @ (b'\'' | b'"' | b'`')) => match quoted::close(&input[1..], quote) {
                Some(rest) => (rest, Ok(TokenKind::Quoted(quote))),
                None => ("", Err(Kind::EndOfFileInQuoted(quote.into()))),
            },
            Some(b'.') if ends_clause(&input[1..]) => (&input[1..], Ok(TokenKind::FullStop)),
            Some(_) => other_token(input),
        };
        self.rest = rest;
        let span = Span::new(start, self.offset());
        kind.map(|kind| Token { kind, span }).map_err(|kind| kind.at(span))
    }

    fn skip_layout(&mut self) -> Result<(), Fault> {
        let skipped = skip_layout(self.rest);
        self.rest = skipped.unwrap_or("");
        skipped.map(drop).map_err(|comment| {
            let start = self.text.len() - comment.len();
            Kind::EndOfFileInBlockComment.at(Span::new(start, start + 2))
        })
    }
}

/// Whether a dot is a full stop when `rest` follows it.
#[inline]
fn ends_clause(rest: &str) -> bool {
    rest.chars().next().is_none_or(|c| is_layout(c) || c == '%')
}

/// Symbols, and whatever starts outside ASCII.
fn other_token(input: &str) -> (&str, Result<TokenKind, Kind>) {
    let mut chars = input.chars();
    let first = chars.next().unwrap_or_default();
    let rest = chars.as_str();
    if is_symbol_char(first) {
        (skip_while(rest, is_symbol_char), Ok(TokenKind::Name))
    } else if starts_variable(first) {
        (skip_while(rest, is_alphanumeric), Ok(TokenKind::Variable))
    } else if starts_name(first) {
        (skip_while(rest, is_alphanumeric), Ok(TokenKind::Name))
    } else if is_solo(first) {
        (rest, Ok(TokenKind::Name))
    } else {
        (rest, Err(Kind::IllegalCharacter))
    }
}
