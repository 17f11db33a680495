//! Program text with a name, and places in it.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A range of bytes in a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: usize,
    /// The offset just past the last byte.
    pub end: usize,
}

impl Span {
    /// The bytes from `start` up to `end`.
    pub fn new(start: usize, end: usize) -> Span {
        Span { start, end }
    }

    /// The empty span at `offset`.
    pub fn at(offset: usize) -> Span {
        Span::new(offset, offset)
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span::new(self.start, last.end)
    }

    /// The span as a range, to slice with.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// A file, a cell or a query: a name and a text. Clones share both.
#[derive(Clone)]
pub struct Source(Arc<Contents>);

struct Contents {
    name: String,
    /// What diagnostics call it, if not `name`.
    short_name: Option<String>,
    text: String,
    /// Made when a line is first asked for.
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// A source that diagnostics call `name`.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source::of_file(name.into(), None, text.into())
    }

    pub(crate) fn of_file(name: String, short_name: Option<String>, text: String) -> Source {
        Source(Arc::new(Contents { name, short_name, text, line_starts: OnceLock::new() }))
    }

    /// The name, usually a full path.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The name in a printed diagnostic. It is a relative path if the file was asked for by one.
    pub fn shown_name(&self) -> &str {
        self.0.short_name.as_ref().unwrap_or(&self.0.name)
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The line and column of `offset`.
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.boundary(offset);
        let line = self.line(offset);
        let before = &self.text()[self.line_starts()[line - 1]..offset];
        let column = before.chars().count() + 1;
        Position { line, column }
    }

    /// The line that holds `offset`, without its line ending.
    pub fn line_span(&self, offset: usize) -> Span {
        let (starts, line) = (self.line_starts(), self.line(offset));
        let start = starts[line - 1];
        let end = starts.get(line).copied().unwrap_or(self.text().len());
        let content = self.text()[start..end].trim_end_matches(['\n', '\r']);
        Span::new(start, start + content.len())
    }

    /// The nearest character boundary at or before `offset`.
    pub(super) fn boundary(&self, offset: usize) -> usize {
        (0..=offset.min(self.text().len())).rfind(|&at| self.text().is_char_boundary(at)).unwrap_or(0)
    }

    fn line_starts(&self) -> &[usize] {
        self.0.line_starts.get_or_init(|| {
            let later = self.text().match_indices('\n').map(|(at, _)| at + 1);
            [0].into_iter().chain(later).collect()
        })
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Source) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.name(), self.text()) == (other.name(), other.text())
    }
}

impl Eq for Source {}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name()).finish()
    }
}
