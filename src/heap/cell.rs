//! The 64-bit cell: its tags, and safe ways to look at the term behind it.
//!
//! The low three bits are the tag. An unbound variable is a cell that points at itself. A list
//! cell is two cells with no header; any other compound is a functor header and its arguments. A
//! float, big integer or string is a box: a header with its kind and size, then raw bytes padded
//! with zeros.

use std::hash::BuildHasher;
use std::ops::Deref;
use std::sync::atomic::{Ordering, compiler_fence};

use dashu_int::IBig;
use rustc_hash::FxBuildHasher;

use super::Atom;
use crate::arith::Words;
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
const TAG_MASK: u64 = 7;
const BOX_FLAG: u64 = 8;

/// What a box holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BoxKind {
    Float,
    PositiveBig,
    NegativeBig,
    String,
}

/// A term, or a pointer to one. `==` compares the cells, not the terms.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
#[repr(transparent)]
pub struct Cell(u64);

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
        if shifted >> TAG_BITS == value {
            Some(Cell(shifted as u64 | Tag::Int as u64))
        } else {
            None
        }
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
        (cell.is(Tag::Boxed) && cell.target().box_kind() == BoxKind::String)
            .then(|| cell.box_text())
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

    /// An integer whose bindings have been followed. The word of a small one is put in `spare`.
    #[inline(always)]
    pub fn words<'a>(&'a self, spare: &'a mut u64) -> Option<Words<'a>> {
        if self.is(Tag::Int) {
            *spare = self.int_value().unsigned_abs();
            return Some(Words::new(
                self.int_value() < 0,
                std::slice::from_ref(spare),
            ));
        }
        match self.is(Tag::Boxed).then(|| self.target().box_kind())? {
            BoxKind::Float | BoxKind::String => None,
            kind => Some(Words::new(kind == BoxKind::NegativeBig, self.box_words())),
        }
    }

    /// The value of a float whose bindings have been followed.
    #[inline(always)]
    pub fn float_value(self) -> Option<f64> {
        (self.is(Tag::Boxed) && self.target() == Cell::FLOAT_HEADER)
            .then(|| f64::from_bits(Cell::at(self.address_as(Tag::Boxed).wrapping_add(1)).0))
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

    #[inline(always)]
    pub fn as_compound(self) -> Option<Compound> {
        let cell = self.deref();
        (cell.is(Tag::Struct) || cell.is(Tag::List)).then(|| cell.compound())
    }

    /// What a cell tagged `Struct` or `List` points at.
    #[inline(always)]
    pub(super) fn compound(self) -> Compound {
        if self.is(Tag::Struct) {
            let header = self.address_as(Tag::Struct);
            Compound {
                functor: Functor(Cell::at(header).0),
                args: header.wrapping_add(1),
            }
        } else {
            Compound {
                functor: Functor::LIST,
                args: self.address_as(Tag::List),
            }
        }
    }

    /// An atom or a compound as a goal: its name, arity and arguments.
    #[inline(always)]
    pub fn as_callable(self) -> Option<Compound> {
        let cell = self.deref();
        cell.as_compound().or_else(|| {
            Some(Compound {
                functor: Functor::new(cell.as_atom()?, 0),
                args: std::ptr::dangling_mut(),
            })
        })
    }

    /// An argument, counted from 0, of a compound whose bindings have been followed.
    #[inline(always)]
    pub fn arg(self, index: usize) -> Option<Cell> {
        let first = if self.is(Tag::List) && index < 2 {
            self.address_as(Tag::List)
        } else if self.is(Tag::Struct) && index < self.compound().arity() {
            self.compound().args
        } else {
            return None;
        };
        Some(Cell::at(first.wrapping_add(index)).deref())
    }

    /// The arguments, if the term is `name` with `N` of them.
    #[inline(always)]
    pub fn unpack<const N: usize>(self, name: Atom) -> Option<[Cell; N]> {
        let compound = self
            .as_compound()
            .filter(|c| c.functor == Functor::new(name, N))?;
        Some(std::array::from_fn(|index| compound.arg(index)))
    }

    /// The attributes of an attributed variable.
    pub fn attributes(self) -> Option<Cell> {
        let cell = self.deref();
        cell.is(Tag::Attributed)
            .then(|| Cell::pointer(Tag::Ref, cell.address().wrapping_add(1)).deref())
    }

    /// A word for the top of the term, or `None` for a variable. Terms that unify have equal keys.
    #[inline(always)]
    pub fn key(self) -> Option<u64> {
        let cell = self.deref();
        if cell.is(Tag::Boxed) {
            Some(cell.box_key())
        } else {
            cell.unboxed_key()
        }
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

    #[inline(never)]
    fn box_key(self) -> u64 {
        // A call must not cost as much as its argument is long, so only the ends are hashed.
        const END: usize = 128;
        let words = self.box_words();
        let (front, rest) = words.split_at(words.len().min(END));
        let back = &rest[rest.len().saturating_sub(END)..];
        let hash = match back {
            [] => FxBuildHasher.hash_one(front),
            _ => FxBuildHasher.hash_one((front, back, words.len())),
        };
        hash & !TAG_MASK | Tag::Boxed as u64
    }

    pub(crate) const FLOAT_HEADER: Cell = Cell::box_header(BoxKind::Float, 8);

    pub(super) const fn box_header(kind: BoxKind, bytes: usize) -> Cell {
        Cell((bytes as u64) << 8 | (kind as u64) << 4 | BOX_FLAG | Tag::Header as u64)
    }

    #[inline(always)]
    fn box_kind(self) -> BoxKind {
        match self.0 >> 4 & 3 {
            0 => BoxKind::Float,
            1 => BoxKind::PositiveBig,
            2 => BoxKind::NegativeBig,
            _ => BoxKind::String,
        }
    }

    #[inline(always)]
    fn box_bytes(self) -> usize {
        (self.0 >> 8) as usize
    }

    /// How many cells of raw bytes follow this one: none unless it is a box header.
    #[inline(always)]
    pub(super) fn raw_cells(self) -> usize {
        if self.0 & 15 == BOX_FLAG | Tag::Header as u64 {
            self.box_bytes().div_ceil(8)
        } else {
            0
        }
    }

    /// How many cells follow this header in its compound or box.
    #[inline(always)]
    pub(super) fn cells_after_header(self) -> usize {
        if self.0 & BOX_FLAG == 0 {
            Functor(self.0).arity()
        } else {
            self.raw_cells()
        }
    }

    #[inline(always)]
    fn box_words(&self) -> &[u64] {
        // SAFETY: a box's header is followed by as many words as it says.
        unsafe {
            std::slice::from_raw_parts(self.address().add(1).cast(), self.target().raw_cells())
        }
    }

    #[inline(always)]
    fn box_text(self) -> Text {
        let start = self.address().wrapping_add(1).cast::<u8>();
        Text(std::ptr::slice_from_raw_parts(start, self.target().box_bytes()) as *const str)
    }

    /// Whether two cells tagged `Boxed` hold the same thing.
    pub(super) fn same_box(self, other: Cell) -> bool {
        self.target() == other.target() && self.box_words() == other.box_words()
    }

    pub(super) fn big(self) -> IBig {
        let negative = self.target().box_kind() == BoxKind::NegativeBig;
        IBig::from_sign_words(negative.into(), self.box_words())
    }

    /// The atom that an atom cell or a functor header names.
    #[inline]
    pub(super) fn mentioned_atom(self) -> Option<Atom> {
        (self.is(Tag::Atom) || self.0 & 15 == Tag::Header as u64).then(|| Atom::of(self.0))
    }
}

/// A name and an arity, in the form of a compound's header cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(transparent)]
pub struct Functor(u64);

impl Functor {
    /// The most arguments that a compound can have.
    pub const MAX_ARITY: usize = (1 << 28) - 1;

    /// `'[|]'/2`.
    pub const LIST: Functor = Functor::new(Atom::CONS, 2);

    #[inline(always)]
    pub const fn new(name: Atom, arity: usize) -> Functor {
        debug_assert!(arity <= Functor::MAX_ARITY);
        Functor(name.high_bits() | (arity as u64) << 4 | Tag::Header as u64)
    }

    #[inline(always)]
    pub const fn name(self) -> Atom {
        Atom::of(self.0)
    }

    #[inline(always)]
    pub const fn arity(self) -> usize {
        (self.0 as u32 >> 4) as usize
    }

    /// The header cell, whose bits are also the [key](Cell::key) of such compounds.
    #[inline(always)]
    pub const fn header(self) -> Cell {
        Cell(self.0)
    }
}

/// A compound's functor and arguments.
#[derive(Clone, Copy)]
pub struct Compound {
    pub functor: Functor,
    args: *mut Cell,
}

impl Compound {
    #[inline]
    pub fn name(self) -> Atom {
        self.functor.name()
    }

    #[inline]
    pub fn arity(self) -> usize {
        self.functor.arity()
    }

    /// An argument, counted from 0, with its bindings followed.
    #[inline(always)]
    pub fn arg(self, index: usize) -> Cell {
        self.raw_args()[index].deref()
    }

    /// The arguments, with their bindings followed.
    #[inline]
    pub fn args(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.arity()).map(move |index| self.arg(index))
    }

    /// The argument cells as they are. Let go of the slice before binding anything.
    #[inline]
    pub fn raw_args(&self) -> &[Cell] {
        // SAFETY: `args` points at as many live cells as the functor says.
        unsafe { std::slice::from_raw_parts(self.args, self.arity()) }
    }

    pub(super) fn arg_address(self, index: usize) -> *mut Cell {
        assert!(index < self.arity());
        self.args.wrapping_add(index)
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
