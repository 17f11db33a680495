//! Terms as text and text as terms, for every built-in that takes or gives text.
//!
//! Text is an atom, a string, a number, or a list of codes or of characters. `[]` is the empty list
//! here, never an atom.

use std::ops::Deref;

use crate::heap::{Atom, Cell, Heap, Text};
use crate::term::OutOfMemory;
use crate::vm::{Exception, Machine, Throws};

/// The characters of a term. Like a cell, they are good until the built-in returns.
pub enum Chars {
    Shared(Text),
    Made(String),
}

impl Deref for Chars {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        match self {
            Chars::Shared(text) => text,
            Chars::Made(text) => text,
        }
    }
}

/// A way to hold text in a term.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Atom,
    String,
    Codes,
    Chars,
}

impl Kind {
    /// `text` as a term of this kind.
    #[inline(always)]
    pub fn build(self, heap: &mut Heap, text: &str) -> Result<Cell, OutOfMemory> {
        match self {
            Kind::Atom => heap.atom(text),
            Kind::String => heap.string(text),
            Kind::Codes => codes(heap, text),
            Kind::Chars => chars(heap, text),
        }
    }

    /// The text of an atomic argument where one of this kind is usual.
    #[inline(always)]
    pub fn operand(self, heap: &Heap, term: Cell) -> Throws<Chars> {
        atomic(heap, term, if self == Kind::Atom { "atom" } else { "string" })
    }

    /// Unifies `target` with `text` as a term of this kind.
    #[inline(always)]
    pub fn unify(self, m: &mut Machine, target: Cell, text: &str) -> Throws<bool> {
        let term = self.build(&mut m.heap, text)?;
        Ok(m.unify(target, term))
    }

    /// The same, except that a `target` that is text of any kind matches by its characters.
    #[inline(always)]
    pub fn matches(self, m: &mut Machine, target: Cell, text: &str) -> Throws<bool> {
        if !target.is_var()
            && let Ok(given) = any(&m.heap, target, "text")
        {
            return Ok(*given == *text);
        }
        self.unify(m, target, text)
    }
}

#[inline(never)]
fn codes(heap: &mut Heap, text: &str) -> Result<Cell, OutOfMemory> {
    match text.is_ascii() {
        true => heap.byte_list(text.as_bytes(), |byte| code(byte.into())),
        false => heap.list_of(text.chars(), |_, c| Ok(code(c))),
    }
}

#[inline(never)]
fn chars(heap: &mut Heap, text: &str) -> Result<Cell, OutOfMemory> {
    match text.is_ascii() {
        true => heap.byte_list(text.as_bytes(), |byte| Atom::ascii(byte).cell()),
        false => heap.list_of(text.chars(), Heap::char),
    }
}

/// The code of a character, as a term.
#[inline]
pub fn code(character: char) -> Cell {
    Cell::count(character as usize)
}

/// The character of a code.
#[inline(always)]
pub fn as_code(term: Cell) -> Option<char> {
    char::from_u32(term.as_i64()?.try_into().ok()?)
}

/// The character of a one-character atom.
#[inline(always)]
pub fn as_char(heap: &Heap, term: Cell) -> Option<char> {
    let atom = term.as_atom()?;
    atom.as_ascii().or_else(|| only_char(&heap.text(atom)))
}

/// The character of a text that has exactly one.
#[inline]
pub fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.as_str().is_empty())
}

/// The text of an atom, a string or a number.
#[inline(always)]
pub fn as_atomic(heap: &Heap, term: Cell) -> Option<Chars> {
    match (term.as_atom(), term.as_string()) {
        (Some(Atom::NIL), _) => None,
        (Some(atom), _) => Some(Chars::Shared(heap.text(atom))),
        (_, Some(text)) => Some(Chars::Shared(text)),
        _ if term.is_atomic() => digits(term).map(Chars::Made),
        _ => None,
    }
}

#[inline(never)]
fn digits(number: Cell) -> Option<String> {
    Some(match number.as_i64() {
        Some(value) => itoa::Buffer::new().format(value).to_owned(),
        None => number.number()?.to_string(),
    })
}

/// Lends `work` an empty string, which is kept for the next time unless it grows large.
#[inline(always)]
pub fn with_buffer<T>(m: &mut Machine, work: impl FnOnce(&mut Machine, &mut String) -> T) -> T {
    const LARGE: usize = 1 << 16;
    let mut buffer = std::mem::take(&mut m.streams.spare_text);
    let result = work(m, &mut buffer);
    if buffer.capacity() <= LARGE {
        buffer.clear();
        m.streams.spare_text = buffer;
    }
    result
}

/// The same, or else an error that asks for the type `expected`.
#[inline(always)]
pub fn atomic(heap: &Heap, term: Cell, expected: &'static str) -> Throws<Chars> {
    match as_atomic(heap, term) {
        Some(text) => Ok(text),
        None => Err(Exception::expected(expected, term)),
    }
}

/// Text of any kind, or else an error that asks for the type `expected`.
#[inline(always)]
pub fn any(heap: &Heap, term: Cell, expected: &'static str) -> Throws<Chars> {
    match as_atomic(heap, term) {
        Some(text) => Ok(text),
        None => of_list(heap, term, expected).map(Chars::Made),
    }
}

/// Text of any kind but a number.
#[inline(always)]
pub fn not_number(heap: &Heap, term: Cell) -> Throws<Chars> {
    match term.is_number() {
        true => Err(Exception::type_error("text", term)),
        false => any(heap, term, "text"),
    }
}

/// The text of a list of codes or of characters, or of a string that stands for one.
#[inline(always)]
pub fn listed(heap: &Heap, term: Cell) -> Throws<Chars> {
    match term.as_string() {
        Some(text) => Ok(Chars::Shared(text)),
        None => of_list(heap, term, "list").map(Chars::Made),
    }
}

/// The first element decides whether a list is of codes or of characters.
fn of_list(heap: &Heap, list: Cell, expected: &'static str) -> Throws<String> {
    let mut items = list.items();
    let of_chars = (items.clone().next()).is_some_and(|first| as_char(heap, first).is_some());
    let mut text = String::with_capacity(40);
    for item in items.by_ref() {
        text.push(match of_chars {
            true => as_char(heap, item).ok_or_else(|| Exception::expected("character", item))?,
            false => as_code(item).ok_or_else(|| Exception::expected("character_code", item))?,
        });
    }
    match items.rest() {
        Cell::NIL => Ok(text),
        rest if rest.is_var() => Err(Exception::instantiation()),
        _ => Err(Exception::type_error(expected, list)),
    }
}
