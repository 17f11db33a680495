//! Building terms. Everything here checks the memory limit before it allocates.

use dashu_int::{IBig, Sign};

use super::atom::ATOM_OVERHEAD;
use super::boxed::BoxKind;
use super::{Atom, Cell, Functor, Heap, Tag, Text};
use crate::arith::Words;
use crate::term::{Number, OutOfMemory};

type Built = Result<Cell, OutOfMemory>;

impl Heap {
    /// The characters of an atom.
    #[inline]
    pub fn text(&self, atom: Atom) -> Text {
        self.atoms.text(atom)
    }

    /// The atom with this text.
    #[inline(never)]
    pub fn intern(&mut self, text: &str) -> Result<Atom, OutOfMemory> {
        if let Some(atom) = self.atoms.find(text) {
            return Ok(atom);
        }
        self.charge(text.len() + ATOM_OVERHEAD)?;
        Ok(self.atoms.insert(text.into()))
    }

    /// The atom with this text, as a term.
    #[inline]
    pub fn atom(&mut self, text: &str) -> Built {
        match *text.as_bytes() {
            [code] => Ok(Atom::ascii(code).cell()),
            _ => self.intern(text).map(Atom::cell),
        }
    }

    /// The one-character atom.
    #[inline(always)]
    pub fn char(&mut self, character: char) -> Built {
        match character.is_ascii() {
            true => Ok(Atom::ascii(character as u8).cell()),
            false => self.atom(character.encode_utf8(&mut [0; 4])),
        }
    }

    /// Allocates `count` cells, each made from its index and address.
    #[inline]
    fn fill(&mut self, count: usize, mut cell: impl FnMut(usize, *mut Cell) -> Cell) -> Result<*mut Cell, OutOfMemory> {
        let start = self.allocate(count)?;
        for index in 0..count {
            let address = start.wrapping_add(index);
            // SAFETY: the address is within the cells just allocated.
            unsafe { *address = cell(index, address) };
        }
        Ok(start)
    }

    /// A new variable.
    #[inline]
    pub fn var(&mut self) -> Built {
        let address = self.fill(1, |_, address| Cell::pointer(Tag::Ref, address))?;
        Ok(Cell::pointer(Tag::Ref, address))
    }

    pub(super) fn attributed_var(&mut self, attributes: Cell) -> Built {
        let address = self.fill(2, |index, address| [Cell::pointer(Tag::Attributed, address), attributes][index])?;
        Ok(Cell::pointer(Tag::Attributed, address))
    }

    #[inline]
    pub fn int(&mut self, value: i64) -> Built {
        Cell::small_int(value).map_or_else(|| self.big(&value.into()), Ok)
    }

    #[inline]
    pub fn float(&mut self, value: f64) -> Built {
        let address = self.fill(2, |index, _| [Cell::FLOAT_HEADER, Cell::from_bits(value.to_bits())][index])?;
        Ok(Cell::pointer(Tag::Boxed, address))
    }

    #[inline]
    pub fn number(&mut self, value: &Number) -> Built {
        match value {
            Number::Int(value) => self.int(*value),
            Number::Float(value) => self.float(*value),
            Number::Big(value) => self.big(value),
        }
    }

    fn big(&mut self, value: &IBig) -> Built {
        let (sign, magnitude) = value.as_sign_words();
        self.integer(Words::new(sign == Sign::Negative, magnitude))
    }

    /// An integer of any size.
    #[inline(always)]
    pub fn integer(&mut self, value: Words) -> Built {
        match value.to_i64().and_then(Cell::small_int) {
            Some(small) => Ok(small),
            None if value.negative => self.boxed(BoxKind::NegativeBig, value.magnitude),
            None => self.boxed(BoxKind::PositiveBig, value.magnitude),
        }
    }

    #[inline]
    pub fn string(&mut self, text: &str) -> Built {
        self.boxed(BoxKind::String, text.as_bytes())
    }

    #[inline]
    fn boxed<T: Copy>(&mut self, kind: BoxKind, contents: &[T]) -> Built {
        let header = Cell::box_header(kind, size_of_val(contents));
        let start = self.allocate(1 + header.raw_cells())?;
        // SAFETY: the header and the contents, padded to whole cells, are what was allocated.
        unsafe {
            *start.add(header.raw_cells()) = Cell::from_bits(0);
            *start = header;
            start.add(1).cast::<T>().copy_from_nonoverlapping(contents.as_ptr(), contents.len());
        }
        self.fuel.spend(header.raw_cells() / 64);
        Ok(Cell::pointer(Tag::Boxed, start))
    }

    /// A compound with any number of arguments. `'[|]'` with two makes a list cell.
    #[inline]
    pub fn compound(&mut self, name: Atom, args: &[Cell]) -> Built {
        self.compound_from(name, args.len(), |index, _| args[index])
    }

    /// A compound with a name that the engine itself uses.
    pub fn structure(&mut self, name: &'static str, args: &[Cell]) -> Built {
        let name = self.atoms.constant(name);
        self.compound(name, args)
    }

    /// A compound whose arguments are new variables.
    pub fn skeleton(&mut self, name: Atom, arity: usize) -> Built {
        self.compound_from(name, arity, |_, address| Cell::pointer(Tag::Ref, address))
    }

    /// A goal: the atom itself when there are no arguments.
    pub fn goal(&mut self, name: Atom, args: &[Cell]) -> Built {
        if args.is_empty() { Ok(name.cell()) } else { self.compound(name, args) }
    }

    /// `Name/Arity`.
    pub fn indicator(&mut self, functor: Functor) -> Built {
        self.compound(Atom::SLASH, &[functor.name().cell(), Cell::count(functor.arity())])
    }

    #[inline]
    fn compound_from(&mut self, name: Atom, arity: usize, mut arg: impl FnMut(usize, *mut Cell) -> Cell) -> Built {
        if arity > Functor::MAX_ARITY {
            return Err(OutOfMemory);
        }
        let functor = Functor::new(name, arity);
        if functor == Functor::LIST {
            return Ok(Cell::pointer(Tag::List, self.fill(2, arg)?));
        }
        let start = self.fill(1 + arity, |index, address| match index {
            0 => functor.header(),
            _ => arg(index - 1, address),
        })?;
        Ok(Cell::pointer(Tag::Struct, start))
    }

    /// The list of `items`.
    #[inline]
    pub fn list(&mut self, items: &[Cell]) -> Built {
        self.list_with_tail(items, Cell::NIL)
    }

    /// The list of `items` that ends in `tail`.
    pub fn list_with_tail(&mut self, items: &[Cell], tail: Cell) -> Built {
        self.list_from(items.len(), tail, |index, _| items[index])
    }

    /// A list of `length` new variables.
    pub fn var_list(&mut self, length: usize) -> Built {
        self.list_from(length, Cell::NIL, |_, address| Cell::pointer(Tag::Ref, address))
    }

    /// The list of what `item` makes of each byte.
    #[inline]
    pub fn byte_list(&mut self, bytes: &[u8], item: impl Fn(u8) -> Cell) -> Built {
        self.list_from(bytes.len(), Cell::NIL, |index, _| item(bytes[index]))
    }

    /// The list of what `build` makes of each item.
    pub fn list_of<T, E: From<OutOfMemory>>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut build: impl FnMut(&mut Heap, T) -> Result<Cell, E>,
    ) -> Result<Cell, E> {
        let mut list = Cell::NIL;
        let mut tail = &raw mut list;
        for item in items {
            let head = build(self, item)?;
            let pair = self.fill(2, |index, _| [head, Cell::NIL][index])?;
            // SAFETY: `tail` is `list` or the second cell of the pair made just before.
            unsafe { *tail = Cell::pointer(Tag::List, pair) };
            tail = pair.wrapping_add(1);
        }
        Ok(list)
    }

    fn list_from(&mut self, length: usize, tail: Cell, mut item: impl FnMut(usize, *mut Cell) -> Cell) -> Built {
        if length == 0 {
            return Ok(tail);
        }
        let start = self.allocate(length.saturating_mul(2))?;
        for index in 0..length {
            let pair = start.wrapping_add(2 * index);
            let next = Cell::pointer(Tag::List, pair.wrapping_add(2));
            // SAFETY: the pair is within the cells just allocated.
            unsafe { *pair.cast() = [item(index, pair), next] };
        }
        // SAFETY: so is the tail of the last pair.
        unsafe { *start.add(2 * length - 1) = tail };
        self.fuel.spend(length / 16);
        Ok(Cell::pointer(Tag::List, start))
    }
}
