//! Which brackets belong together, in text that may be unfinished.

use super::lexer::{Lexer, TokenKind};

/// The offsets of each opening bracket and of the one that closes it. Brackets in quotes, comments
/// and character codes do not count.
pub fn bracket_pairs(text: &str) -> Vec<(usize, usize)> {
    let (mut lexer, mut open, mut pairs) = (Lexer::new(text, 0), Vec::new(), Vec::new());
    while let Ok(token) = lexer.next() {
        let offset = token.span.start;
        match token.kind {
            TokenKind::Open(_) => open.push(offset),
            TokenKind::Close(_) => pairs.extend(open.pop().map(|start| (start, offset))),
            TokenKind::EndOfText => break,
            _ => {}
        }
    }
    let bytes = text.as_bytes();
    pairs.retain(|&(start, end)| matches!(&[bytes[start], bytes[end]], b"()" | b"[]" | b"{}"));
    pairs
}

#[test]
fn only_brackets_of_the_code_are_paired() {
    assert_eq!(bracket_pairs("f(')', 0'(, [a] /*)*/)"), [(12, 14), (1, 21)]);
    assert_eq!(bracket_pairs("f([a), 'open"), []);
}
