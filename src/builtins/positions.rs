//! Finding the nth character of a text, which is UTF-8, in constant time.
//!
//! A short text is simply scanned. The last few long ones keep an index, which is known by the
//! address of the text: that cannot be reused before the next collection, since only a collection
//! frees an atom, and indexing a string freezes the heap.

use std::collections::VecDeque;
use std::rc::Rc;

use super::text::Chars;
use crate::vm::{Extension, Machine};

/// A text of more bytes than this is worth an index.
const LONG: usize = 256;
/// The characters from one entry of an index to the next.
const STRIDE: usize = 16;
const REMEMBERED: usize = 8;

struct Index {
    address: usize,
    bytes: usize,
    count: usize,
    /// Where every `STRIDE`th character starts. Empty for ASCII.
    offsets: Vec<usize>,
}

#[derive(Default)]
struct Indexes {
    collections: u64,
    recent: VecDeque<Rc<Index>>,
}

impl Extension for Indexes {}

/// A text whose characters can be had by position.
pub(super) struct Positions<'t> {
    text: &'t str,
    /// How many characters there are.
    pub count: usize,
    index: Option<Rc<Index>>,
}

impl<'t> Positions<'t> {
    #[inline(always)]
    pub fn of(m: &mut Machine, text: &'t Chars) -> Positions<'t> {
        let index = (text.len() > LONG && matches!(text, Chars::Shared(_))).then(|| index(m, text));
        let count = match &index {
            Some(index) => index.count,
            None if text.is_ascii() => text.len(),
            None => text.chars().count(),
        };
        Positions { text, count, index }
    }

    /// The text from the character at `position` on.
    #[inline]
    pub fn from(&self, position: usize) -> Option<&'t str> {
        if self.count == self.text.len() {
            return self.text.get(position..);
        }
        if position >= self.count {
            return (position == self.count).then_some("");
        }
        let (start, skipped) = match &self.index {
            Some(index) => (index.offsets[position / STRIDE], position % STRIDE),
            None => (0, position),
        };
        let mut chars = self.text[start..].chars();
        chars.by_ref().take(skipped).for_each(drop);
        Some(chars.as_str())
    }

    /// The `length` characters that follow the first `before`.
    #[inline(always)]
    pub fn slice(&self, before: usize, length: usize) -> Option<&'t str> {
        if self.count == self.text.len() {
            return self.text.get(before..)?.get(..length);
        }
        let (rest, after) = (self.from(before)?, self.from(before.checked_add(length)?)?);
        Some(&rest[..rest.len() - after.len()])
    }
}

fn index(m: &mut Machine, text: &str) -> Rc<Index> {
    let (address, collections) = (text.as_ptr().addr(), m.statistics().collections);
    let indexes = m.extensions.get::<Indexes>();
    if std::mem::replace(&mut indexes.collections, collections) != collections {
        indexes.recent.clear();
    }
    let is_this = |index: &&Rc<Index>| index.address == address && index.bytes == text.len();
    if let Some(known) = indexes.recent.iter().find(is_this) {
        return Rc::clone(known);
    }
    let count = text.chars().count();
    let mut offsets = Vec::new();
    if count != text.len() {
        offsets.extend(text.char_indices().step_by(STRIDE).map(|(offset, _)| offset));
    }
    let index = Rc::new(Index { address, bytes: text.len(), count, offsets });
    indexes.recent.truncate(REMEMBERED - 1);
    indexes.recent.push_front(Rc::clone(&index));
    m.heap.freeze();
    m.heap.fuel.spend(text.len() / 1024);
    index
}
