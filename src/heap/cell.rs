//! The 64-bit cell: its tags, and safe ways to look at the term behind it.
//!
//! The low three bits are the tag. An unbound variable is a cell that points at itself. The
//! other pointers lead to a `compound` or to something `boxed`.

use std::ops::Deref;
use std::sync::atomic::{Ordering, compiler_fence};

use super::boxed::BoxKind;
use super::{Atom, Compound, Functor};
use crate::term::Number;

/// What the rest of a cell means.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u8)]
pub enum Tag {
    /// Points at another cell, or at itself when unbound.
    Ref = 0,
    /// Points at a head and a tail.
    List = 1,
    /// Points at a functor header.
    Struct = 2,
    /// A 61-bit integer.
    Int = 3,
    /// Like `Ref`, for a variable whose attributes are in the cell after it.
    Attributed = 4,
    /// Points at a box header.
    Boxed = 5,
    /// Opens a compound or a box, and is never a term itself.
    Header = 6,
    /// An atom.
    Atom = 7,
}

const TAG_BITS: u32 = 3;
pub(super) const TAG_MASK: u64 = 7;

/// A term, or a pointer to one. `==` compares the cells, not the terms.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
#[repr(transparent)]
pub struct Cell(pub(super) u64);

/// The top of a term.
#[derive(Clone, Copy)]
pub enum View {
    /// An unbound variable, with or without attributes.
    Var,
    /// An integer that fits a cell.
    Int(i64),
    /// An integer that does not: see [`Cell::number`].
    Big,
    Float(f64),
    /// An atom, or the empty list.
    Atom(Atom),
    String(Text),
    /// A compound, which may be a list cell.
    Compound(Compound),
}

/// Makes no code, and keeps the optimiser from trading the branch that leads here for arithmetic.
#[inline(always)]
pub fn keep_branch() {
    compiler_fence(Ordering::SeqCst);
}

impl Cell {
    /// The empty list.
    pub const NIL: Cell = Atom::NIL.cell();

    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Cell {
        Cell(bits)
    }

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn pointer(tag: Tag, address: *const Cell) -> Cell {
        Cell(address as u64 + tag as u64)
    }

    /// An integer, unless it needs a box.
    #[inline(always)]
    pub const fn small_int(value: i64) -> Option<Cell> {
        let shifted = value << TAG_BITS;
        if shifted >> TAG_BITS == value { Some(Cell(shifted as u64 | Tag::Int as u64)) } else { None }
    }

    /// A length, index or other count of things in memory, which always fits.
    #[inline(always)]
    pub const fn count(value: usize) -> Cell {
        Cell((value as u64) << TAG_BITS | Tag::Int as u64)
    }

    #[inline(always)]
    pub fn tag(self) -> Tag {
        // SAFETY: all eight values of three bits are tags.
        unsafe { std::mem::transmute((self.0 & TAG_MASK) as u8) }
    }

    /// Whether the tag is `tag`. The subtraction is shared with [`Cell::address_as`].
    #[inline(always)]
    pub fn is(self, tag: Tag) -> bool {
        self.0.wrapping_sub(tag as u64) & TAG_MASK == 0
    }

    /// Whether this and `other` have `tag`, with one branch.
    #[inline(always)]
    pub fn both_are(self, tag: Tag, other: Cell) -> bool {
        (self.0.wrapping_sub(tag as u64) | other.0.wrapping_sub(tag as u64)) & TAG_MASK == 0
    }

    /// Where a pointer cell points.
    #[inline(always)]
    pub(crate) fn address(self) -> *mut Cell {
        (self.0 & !TAG_MASK) as *mut Cell
    }

    /// Where a cell known to have `tag` points.
    #[inline(always)]
    pub(crate) fn address_as(self, tag: Tag) -> *mut Cell {
        debug_assert_eq!(self.tag(), tag);
        self.0.wrapping_sub(tag as u64) as *mut Cell
    }

    /// Whether this points at a variable's cell, bound or not.
    #[inline(always)]
    pub fn is_reference(self) -> bool {
        self.0 & 3 == 0
    }

    /// Whether the cell is the whole term: an atom or a small integer.
    #[inline(always)]
    pub fn is_immediate(self) -> bool {
        self.0 & 3 == 3
    }

    /// The cell that a pointer cell points at.
    #[inline(always)]
    pub(crate) fn target(self) -> Cell {
        debug_assert!(!self.is_immediate() && self.tag() != Tag::Header);
        Cell::at(self.address())
    }

    /// The cell at an address inside a live term.
    #[inline(always)]
    pub(crate) fn at(address: *const Cell) -> Cell {
        // SAFETY: by the rule for holding a term, the term that the address came from is alive.
        unsafe { *address }
    }

    /// The term after following bindings.
    #[inline(always)]
    #[must_use]
    pub fn deref(self) -> Cell {
        if !self.is_reference() {
            return self;
        }
        let mut cell = self.target();
        if !cell.is_reference() {
            return cell;
        }
        keep_branch();
        // Longer chains are rare, and keeping their loop out of the way shortens every handler.
        if cell != self {
            std::hint::cold_path();
            while cell.is_reference() && cell.target() != cell {
                cell = cell.target();
            }
        }
        cell
    }

    /// The same, and quicker if the cell already has `tag`, which is not that of a variable.
    #[inline(always)]
    #[must_use]
    pub fn deref_expecting(self, tag: Tag) -> Cell {
        if self.is(tag) {
            return self;
        }
        keep_branch();
        self.deref()
    }

    /// The top of the term.
    #[inline(always)]
    pub fn view(self) -> View {
        let cell = self.deref();
        match cell.tag() {
            Tag::Ref | Tag::Attributed => View::Var,
            Tag::Int => View::Int(cell.int_value()),
            Tag::Atom => View::Atom(Atom::of(cell.0)),
            Tag::List | Tag::Struct => View::Compound(cell.compound()),
            Tag::Boxed => match cell.target().box_kind() {
                BoxKind::Float => View::Float(f64::from_bits(cell.box_words()[0])),
                BoxKind::PositiveBig | BoxKind::NegativeBig => View::Big,
                BoxKind::String => View::String(cell.box_text()),
            },
            Tag::Header => unreachable!("a header is not a term"),
        }
    }

    /// The value of a cell tagged `Int`.
    #[inline(always)]
    pub fn int_value(self) -> i64 {
        self.0 as i64 >> TAG_BITS
    }

    #[inline]
    pub fn is_var(self) -> bool {
        self.deref().is_reference()
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        self.deref() == Cell::NIL
    }

    /// Whether the term is an integer of any size.
    #[inline]
    pub fn is_integer(self) -> bool {
        self.is(Tag::Int) || matches!(self.view(), View::Int(_) | View::Big)
    }

    #[inline]
    pub fn is_number(self) -> bool {
        matches!(self.view(), View::Int(_) | View::Big | View::Float(_))
    }

    /// Whether the term is neither a variable nor a compound.
    #[inline]
    pub fn is_atomic(self) -> bool {
        matches!(self.deref().tag(), Tag::Int | Tag::Atom | Tag::Boxed)
    }

    /// The atom, which may be [`Atom::NIL`].
    #[inline]
    pub fn as_atom(self) -> Option<Atom> {
        let cell = self.deref();
        cell.is(Tag::Atom).then(|| Atom::of(cell.0))
    }

    /// The characters of a string.
    #[inline(always)]
    pub fn as_string(self) -> Option<Text> {
        let cell = self.deref();
        (cell.is(Tag::Boxed) && cell.target().box_kind() == BoxKind::String).then(|| cell.box_text())
    }

    /// The integer, if it fits 64 bits.
    #[inline(always)]
    pub fn as_i64(self) -> Option<i64> {
        let cell = self.deref();
        match cell.is(Tag::Int) {
            true => Some(cell.int_value()),
            false => cell.words(&mut 0)?.to_i64(),
        }
    }

    #[inline]
    pub fn number(self) -> Option<Number> {
        match self.view() {
            View::Int(value) => Some(Number::Int(value)),
            View::Float(value) => Some(Number::Float(value)),
            View::Big => Some(self.deref().big().into()),
            _ => None,
        }
    }

    /// The attributes of an attributed variable.
    pub fn attributes(self) -> Option<Cell> {
        let cell = self.deref();
        cell.is(Tag::Attributed).then(|| Cell::pointer(Tag::Ref, cell.address().wrapping_add(1)).deref())
    }

    /// A word for the top of the term, or `None` for a variable. Terms that unify have equal keys.
    #[inline(always)]
    pub fn key(self) -> Option<u64> {
        let cell = self.deref();
        if cell.is(Tag::Boxed) { Some(cell.box_key()) } else { cell.unboxed_key() }
    }

    /// The key of a term whose bindings have been followed, unless it is a variable or a box.
    #[inline(always)]
    pub fn unboxed_key(self) -> Option<u64> {
        if self.is_immediate() {
            Some(self.0)
        } else if self.is(Tag::Struct) {
            Some(Cell::at(self.address_as(Tag::Struct)).0)
        } else {
            self.is(Tag::List).then_some(Functor::LIST.0)
        }
    }

    /// The atom that an atom cell or a functor header names.
    #[inline]
    pub(super) fn mentioned_atom(self) -> Option<Atom> {
        (self.is(Tag::Atom) || Functor::of_header(self).is_some()).then(|| Atom::of(self.0))
    }
}

/// The characters of an atom or a string, readable while the heap is being added to.
#[derive(Clone, Copy)]
pub struct Text(pub(super) *const str);

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        // SAFETY: by the rule for holding a term, the atom or string is alive; both hold UTF-8.
        unsafe { &*self.0 }
    }
}
