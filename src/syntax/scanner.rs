//! Finds where a clause ends without parsing it, in text that may still be arriving.

use super::chars::is_layout;
use super::lexer::{Lexer, TokenKind, close_comment, skip_layout, skip_line, skip_while};
use super::quoted;

/// How much of a clause a text holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    /// Only white space and whole comments.
    Blank,
    /// The start of a clause or of a comment.
    Partial,
    /// A clause, well formed or not, whose full stop ends at this offset.
    Complete(usize),
}

/// Where the first token from `offset` on starts, or a comment that is never closed.
pub fn first_token(text: &str, offset: usize) -> usize {
    let (Ok(rest) | Err(rest)) = skip_layout(&text[offset..]);
    text.len() - rest.len()
}

#[derive(Clone, Copy, Debug, Default)]
enum Within {
    #[default]
    Code,
    Quote(u8),
    /// This many nested block comments.
    Comment(usize),
}

/// Looks for a full stop, visiting each byte once however often it is asked.
#[derive(Clone, Debug, Default)]
pub struct ClauseScanner {
    offset: usize,
    within: Within,
    seen_token: bool,
}

impl ClauseScanner {
    /// A scanner for the clause that starts at `offset`.
    pub fn new(offset: usize) -> Self {
        ClauseScanner { offset, ..Self::default() }
    }

    /// The quotation mark that the text so far has left open.
    pub fn open_quote(&self) -> Option<char> {
        match self.within {
            Within::Quote(quote) => Some(quote.into()),
            _ => None,
        }
    }

    /// Scans on. `text` is the text of the last call with whole lines added. After a complete
    /// clause, the next call looks for the one after it.
    pub fn scan(&mut self, text: &str) -> Scan {
        let mut rest = text.get(self.offset..).unwrap_or("");
        while !rest.is_empty() {
            (rest, self.within) = match self.within {
                Within::Quote(quote) => match quoted::close(rest, quote) {
                    Some(rest) => (rest, Within::Code),
                    None => ("", self.within),
                },
                Within::Comment(depth) => match close_comment(rest, depth) {
                    Ok(rest) => (rest, Within::Code),
                    Err(depth) => ("", Within::Comment(depth)),
                },
                Within::Code => match rest.as_bytes() {
                    _ if rest.starts_with(is_layout) => (skip_while(rest, is_layout), Within::Code),
                    [b'%', ..] => (skip_line(rest), Within::Code),
                    [b'#', b'!', ..] if rest.len() == text.len() => (skip_line(rest), Within::Code),
                    [b'/', b'*', ..] => (&rest[2..], Within::Comment(1)),
                    [quote @ (b'\'' | b'"' | b'`'), ..] => {
                        self.seen_token = true;
                        (&rest[1..], Within::Quote(*quote))
                    }
                    _ => {
                        self.seen_token = true;
                        let mut lexer = Lexer::new(text, text.len() - rest.len());
                        if lexer.next().is_ok_and(|token| token.kind == TokenKind::FullStop) {
                            *self = ClauseScanner::new(lexer.offset());
                            return Scan::Complete(self.offset);
                        }
                        (&text[lexer.offset()..], Within::Code)
                    }
                },
            };
        }
        self.offset = text.len();
        match self.within {
            Within::Code if !self.seen_token => Scan::Blank,
            _ => Scan::Partial,
        }
    }
}
