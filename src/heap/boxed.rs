//! Floats, big integers and strings. Each is a box: a header with its kind and size, then raw bytes
//! padded with zeros.

use std::hash::BuildHasher;

use dashu_int::IBig;
use rustc_hash::FxBuildHasher;

use super::cell::TAG_MASK;
use super::{Cell, Functor, Tag, Text};
use crate::arith::Words;

/// Set in the header of a box, and not in that of a compound.
const BOX_FLAG: u64 = 8;

/// What a box holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BoxKind {
    Float,
    PositiveBig,
    NegativeBig,
    String,
}

impl Cell {
    /// An integer whose bindings have been followed. The word of a small one is put in `spare`.
    #[inline(always)]
    pub fn words<'a>(&'a self, spare: &'a mut u64) -> Option<Words<'a>> {
        if self.is(Tag::Int) {
            *spare = self.int_value().unsigned_abs();
            return Some(Words::new(self.int_value() < 0, std::slice::from_ref(spare)));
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

    #[inline(never)]
    pub(super) fn box_key(self) -> u64 {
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
    pub(super) fn box_kind(self) -> BoxKind {
        match self.0 >> 4 & 3 {
            0 => BoxKind::Float,
            1 => BoxKind::PositiveBig,
            2 => BoxKind::NegativeBig,
            _ => BoxKind::String,
        }
    }

    #[inline(always)]
    pub(super) fn box_bytes(self) -> usize {
        (self.0 >> 8) as usize
    }

    /// How many cells of raw bytes follow this one: none unless it is a box header.
    #[inline(always)]
    pub(super) fn raw_cells(self) -> usize {
        if self.0 & 15 == BOX_FLAG | Tag::Header as u64 { self.box_bytes().div_ceil(8) } else { 0 }
    }

    /// How many cells follow this header in its compound or box.
    #[inline(always)]
    pub(super) fn cells_after_header(self) -> usize {
        if self.0 & BOX_FLAG == 0 { Functor(self.0).arity() } else { self.raw_cells() }
    }

    #[inline(always)]
    pub(super) fn box_words(&self) -> &[u64] {
        // SAFETY: a box's header is followed by as many words as it says.
        unsafe { std::slice::from_raw_parts(self.address().add(1).cast(), self.target().raw_cells()) }
    }

    #[inline(always)]
    pub(super) fn box_text(self) -> Text {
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
}
