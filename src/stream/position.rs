//! Where a stream is: its counts of characters, lines, columns and bytes.

/// The parts of `'$stream_position'(Chars, Line, Column, Bytes)`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Position {
    /// Characters so far.
    pub chars: u64,
    /// The line, from 1.
    pub line: u64,
    /// The column, from 0.
    pub column: usize,
    /// Bytes so far.
    pub bytes: u64,
}

impl Position {
    /// Before the first character.
    pub const START: Self = Self { chars: 0, line: 1, column: 0, bytes: 0 };

    /// The position that `text` leads to, in UTF-8.
    #[must_use]
    pub fn after(mut self, text: &str) -> Self {
        self.advance_over(text, text.len());
        self
    }

    /// The same as [`Position::advance`], and quicker for a text that starts plainly.
    #[inline]
    pub(super) fn advance_over(&mut self, text: &str, bytes: usize) {
        let plain = text.bytes().take_while(|&byte| is_plain(byte)).count();
        self.chars += plain as u64;
        self.column = self.column.saturating_add(plain);
        self.advance(text[plain..].chars(), bytes);
    }

    /// Moves over `text`, which took `bytes` bytes in the stream.
    #[inline]
    pub(super) fn advance(&mut self, text: impl IntoIterator<Item = char>, bytes: usize) {
        self.bytes += bytes as u64;
        for character in text {
            self.chars += 1;
            self.line += u64::from(character == '\n');
            self.column = column_after(self.column, character);
        }
    }
}

/// Whether a byte is a whole character that takes one column.
#[inline]
pub(super) fn is_plain(byte: u8) -> bool {
    matches!(byte, b' '..=b'~')
}

/// The column reached by writing `character` at `column`.
#[inline]
pub fn column_after(column: usize, character: char) -> usize {
    match character {
        '\n' | '\r' => 0,
        '\t' => (column | 7).saturating_add(1),
        '\u{8}' => column.saturating_sub(1),
        _ => column.saturating_add(1),
    }
}
