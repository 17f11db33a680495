//! Where each subterm of a clause stands in its text.

use crate::term::Span;

/// A subterm in a [`SpanTree`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpanId(usize);

#[derive(Clone, Debug)]
struct Entry {
    span: Span,
    args: std::ops::Range<usize>,
}

/// The spans of a term and its subterms, in the shape of the term.
///
/// A list is a chain of cells with two arguments. Quoted text is a leaf, even when it reads as a
/// list. Brackets around a term are no part of its span.
#[derive(Clone, Debug, Default)]
pub struct SpanTree {
    /// A term comes after its arguments, so the whole term is last.
    entries: Vec<Entry>,
    args: Vec<SpanId>,
}

impl SpanTree {
    /// The whole term.
    pub fn root(&self) -> SpanId {
        SpanId(self.entries.len().saturating_sub(1))
    }

    /// Where a subterm stands.
    pub fn span(&self, id: SpanId) -> Span {
        self.entries[id.0].span
    }

    /// An argument of a subterm, counted from 0.
    pub fn arg(&self, id: SpanId, index: usize) -> Option<SpanId> {
        self.args[self.entries[id.0].args.clone()].get(index).copied()
    }

    pub(super) fn add(&mut self, span: Span, args: impl IntoIterator<Item = SpanId>) -> SpanId {
        let first = self.args.len();
        self.args.extend(args);
        let args = first..self.args.len();
        self.entries.push(Entry { span, args });
        self.root()
    }
}
