//! Operands that may be a slot, a new variable or a constant, and specialising code for them.
//!
//! An instruction can look at an [`Arg`] to see which it is. It is quicker if it already knows, so
//! the busiest instructions are generic over a [`Shape`], and the assembler picks the instance.

use crate::heap::{Cell, Tag};
use crate::vm::code::{Slot, Word};
use crate::vm::dispatch::Registers;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Any of the others: look at the operand.
    Any,
    Value,
    Fresh,
    Const,
}

/// A constant, or a slot's offset, plus one if the slot is to be filled.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Arg(pub Word);

impl Arg {
    pub fn value(slot: Slot) -> Arg {
        Arg(slot.0)
    }

    pub fn fresh(slot: Slot) -> Arg {
        Arg(slot.0 + 1)
    }

    pub fn constant(cell: Cell) -> Arg {
        Arg(cell.bits() as Word)
    }

    /// The operand's kind, which is `known` unless that is `Any`.
    #[inline(always)]
    pub fn kind(self, known: Kind) -> Kind {
        match known {
            Kind::Any if self.0 & 1 == 0 => Kind::Value,
            Kind::Any if self.0 & 2 == 0 => Kind::Fresh,
            Kind::Any => Kind::Const,
            known => known,
        }
    }

    /// The slot of a `Fresh` operand.
    #[inline(always)]
    pub fn target(self) -> Slot {
        Slot(self.0 - 1)
    }

    /// The term for an operand that is not `Fresh`.
    #[inline(always)]
    pub fn get(self, known: Kind, r: &Registers) -> Cell {
        if self.kind(known) == Kind::Value { r.frame.get(Slot(self.0)) } else { Cell::from_bits(self.0 as u64) }
    }

    /// Puts the operand's term in the next cell of the heap, and returns it.
    #[inline(always)]
    pub fn push(self, known: Kind, r: &mut Registers) -> Cell {
        let cell = if self.kind(known) == Kind::Fresh {
            let variable = Cell::pointer(Tag::Ref, r.top);
            r.frame.set(self.target(), variable);
            variable
        } else {
            self.get(known, r)
        };
        r.push(cell);
        cell
    }

    /// The operand's term, which is a new variable if the operand is `Fresh`.
    #[inline(always)]
    pub fn term(self, known: Kind, r: &mut Registers) -> Cell {
        if self.kind(known) == Kind::Fresh { self.push(Kind::Fresh, r) } else { self.get(known, r) }
    }
}

/// The most operands that a shape describes.
pub const MAX_SHAPED: usize = 8;

/// What an instance of an instruction knows about its list of operands.
#[derive(Clone, Copy)]
pub struct Shape {
    /// How many there are, or `None` if that must be looked up.
    pub count: Option<usize>,
    /// Whether they are known to be the head and tail of a list.
    pub list: bool,
    kinds: [Kind; MAX_SHAPED],
}

/// The shape that knows nothing. It is the last, and fits anything.
pub const GENERAL: usize = 71;

/// Every combination of up to three operands, then the usual ones of up to eight.
pub const SHAPES: [Shape; GENERAL + 1] = {
    const KINDS: [Kind; 3] = [Kind::Value, Kind::Fresh, Kind::Const];
    let mut shapes = [Shape { count: None, list: false, kinds: [Kind::Any; MAX_SHAPED] }; GENERAL + 1];
    let (mut next, mut group) = (0, 0);
    while group < 5 {
        let (count, list) = [(2, true), (0, false), (1, false), (2, false), (3, false)][group];
        let mut combination = 0;
        while combination < 3_usize.pow(count as u32) {
            let mut kinds = [Kind::Any; MAX_SHAPED];
            (kinds[0], kinds[1], kinds[2]) =
                (KINDS[combination % 3], KINDS[combination / 3 % 3], KINDS[combination / 9]);
            shapes[next] = Shape { count: Some(count), list, kinds };
            (next, combination) = (next + 1, combination + 1);
        }
        group += 1;
    }
    let mut count = 4;
    while count <= MAX_SHAPED {
        let mut one_result = [Kind::Value; MAX_SHAPED];
        one_result[count - 1] = Kind::Fresh;
        let usual = [[Kind::Value; MAX_SHAPED], [Kind::Fresh; MAX_SHAPED], one_result, [Kind::Any; MAX_SHAPED]];
        let mut which = 0;
        while which < usual.len() {
            shapes[next] = Shape { count: Some(count), list: false, kinds: usual[which] };
            (next, which) = (next + 1, which + 1);
        }
        count += 1;
    }
    shapes
};

impl Shape {
    #[inline(always)]
    pub fn kind(&self, index: usize) -> Kind {
        if self.count.is_some() { self.kinds[index] } else { Kind::Any }
    }

    /// The index of the first shape that fits.
    pub fn of(args: &[Arg], list: bool) -> usize {
        let fits = |shape: &Shape| {
            shape.count == Some(args.len())
                && shape.list == list
                && args.iter().zip(shape.kinds).all(|(arg, known)| arg.kind(known) == arg.kind(Kind::Any))
        };
        SHAPES.iter().position(fits).unwrap_or(GENERAL)
    }
}

/// The opcode of the instance of `$instruction` for the shape at `$index`.
macro_rules! shaped {
    ($instruction:ident, $index:expr) => {
        shaped!($instruction, $index, 0 8 16 24 32 40 48 56 64)
    };
    ($instruction:ident, $index:expr, $($row:literal)*) => {{
        const HANDLERS: &[[$crate::vm::dispatch::Handler; 8]] = &[$(shaped!(@row $instruction, $row, 0 1 2 3 4 5 6 7)),*];
        HANDLERS.as_flattened()[$index] as $crate::vm::code::Word
    }};
    (@row $instruction:ident, $row:literal, $($column:literal)*) => {
        [$(<$instruction<{ $row + $column }> as $crate::vm::dispatch::Instruction>::HANDLER),*]
    };
}
pub(super) use shaped;

/// The index of the shape written as a letter for each kind (`v`alue, `f`resh, `c`onstant, `a`ny),
/// in brackets for a list cell.
pub const fn shape(letters: &str) -> usize {
    let (letters, list) = match letters.as_bytes() {
        [b'[', inner @ .., b']'] => (inner, true),
        letters => (letters, false),
    };
    let mut index = 0;
    loop {
        let (shape, mut agreeing) = (SHAPES[index], 0);
        while agreeing < letters.len() && letters[agreeing] == b"avfc"[shape.kinds[agreeing] as usize] {
            agreeing += 1;
        }
        if matches!(shape.count, Some(count) if count == letters.len() && count == agreeing) && shape.list == list {
            return index;
        }
        index += 1;
    }
}
