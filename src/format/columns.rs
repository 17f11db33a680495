//! The text being made, with its bound on size and its column stops.
//!
//! The column is brought up to date only when a directive asks for it.

use compact_str::CompactString;
use smallvec::SmallVec;

use super::FormatError;
use crate::stream::column_after;

pub(super) struct Page<'a> {
    pub text: &'a mut String,
    max_bytes: usize,
    /// The column at the offset `measured` of the text.
    column: usize,
    measured: usize,
    /// The column of the last stop.
    stop: usize,
    /// The offset and character of each `~t` since the last stop.
    fills: SmallVec<[(usize, char); 2]>,
}

impl<'a> Page<'a> {
    pub fn new(text: &'a mut String, column: usize, max_bytes: usize) -> Self {
        Self { measured: text.len(), text, max_bytes, column, stop: 0, fills: SmallVec::new() }
    }

    /// How many more bytes fit.
    pub fn room(&self) -> usize {
        self.max_bytes.saturating_sub(self.text.len())
    }

    /// Checks that the text, and this many more bytes, fit.
    #[inline]
    pub fn admit(&self, bytes: usize) -> Result<(), FormatError> {
        if self.text.len().saturating_add(bytes) > self.max_bytes { Err(FormatError::TooLarge) } else { Ok(()) }
    }

    #[inline]
    pub fn repeat(&mut self, character: char, count: usize) -> Result<(), FormatError> {
        self.admit(count.saturating_mul(character.len_utf8()))?;
        (0..count).for_each(|_| self.text.push(character));
        Ok(())
    }

    pub fn column(&mut self) -> usize {
        self.column = self.text[self.measured..].chars().fold(self.column, advance);
        self.measured = self.text.len();
        self.column
    }

    /// `~t`: padding may go here.
    pub fn fill(&mut self, character: char) {
        self.fills.push((self.text.len(), character));
    }

    /// `~+`: a stop this far after the last one.
    pub fn stop_after(&mut self, width: usize) -> Result<(), FormatError> {
        self.stop_at(self.stop.saturating_add(width))
    }

    /// `~|`: pads to a column. The fills share it, and take what is over in turn from the middle.
    pub fn stop_at(&mut self, column: usize) -> Result<(), FormatError> {
        let padding = column.saturating_sub(self.column());
        if self.fills.is_empty() {
            self.fill(' ');
        }
        let fills = std::mem::take(&mut self.fills);
        let (start, count) = (fills[0].0, fills.len());
        let cell = CompactString::new(&self.text[start..]);
        self.text.truncate(start);
        let mut copied = 0;
        for (index, (offset, character)) in fills.into_iter().enumerate() {
            self.text.push_str(&cell[copied..offset - start]);
            copied = offset - start;
            let turn = (index + count - count / 2) % count;
            self.repeat(character, padding / count + usize::from(turn < padding % count))?;
        }
        self.text.push_str(&cell[copied..]);
        self.measured = self.text.len();
        // Text that overran the stop pushes the later columns along.
        (self.column, self.stop) = (column, column);
        Ok(())
    }
}

/// SWI-Prolog's column stops count a tab one short of where the stream does.
fn advance(column: usize, character: char) -> usize {
    if character == '\t' { column.saturating_add(1) | 7 } else { column_after(column, character) }
}
