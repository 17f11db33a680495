//! Compound terms. A list cell is two cells with no header; any other compound is a functor header
//! and its arguments.

use super::{Atom, Cell, Tag};

/// A name and an arity, in the form of a compound's header cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(transparent)]
pub struct Functor(pub(super) u64);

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

    /// The functor, if `cell` is the header of a compound.
    pub fn of_header(cell: Cell) -> Option<Functor> {
        (cell.0 & 15 == Tag::Header as u64).then_some(Functor(cell.0))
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

    /// The argument cells as they are when each is reached.
    #[inline(always)]
    pub fn cells(self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        (0..self.arity()).map(move |index| Cell::at(self.args.wrapping_add(index)))
    }

    /// The argument cells as they are. Let go of the slice before binding anything.
    #[inline]
    pub fn raw_args(&self) -> &[Cell] {
        self.into_raw_args()
    }

    /// The same, for as long as the caller holds the term.
    #[inline]
    pub fn into_raw_args<'a>(self) -> &'a [Cell] {
        // SAFETY: `args` points at as many live cells as the functor says.
        unsafe { std::slice::from_raw_parts(self.args, self.arity()) }
    }

    pub(super) fn arg_address(self, index: usize) -> *mut Cell {
        assert!(index < self.arity());
        self.args.wrapping_add(index)
    }
}

impl Cell {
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
            Compound { functor: Functor(Cell::at(header).0), args: header.wrapping_add(1) }
        } else {
            Compound { functor: Functor::LIST, args: self.address_as(Tag::List) }
        }
    }

    /// An atom or a compound as a goal: its name, arity and arguments.
    #[inline(always)]
    pub fn as_callable(self) -> Option<Compound> {
        let cell = self.deref();
        cell.as_compound()
            .or_else(|| Some(Compound { functor: Functor::new(cell.as_atom()?, 0), args: std::ptr::dangling_mut() }))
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
        let compound = self.as_compound().filter(|c| c.functor == Functor::new(name, N))?;
        Some(std::array::from_fn(|index| compound.arg(index)))
    }
}
