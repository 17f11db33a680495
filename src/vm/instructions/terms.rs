//! Instructions that build terms and unify them.

use super::operand::{Arg, GENERAL, Kind, SHAPES, Shape, shape, shaped};
use crate::heap::{CELL_BYTES, Cell, Functor, OccursCheck, Stored, Tag};
use crate::vm::Machine;
use crate::vm::code::{Pc, Ref, Slot, Word};
use crate::vm::dispatch::{Flow, Handler, Instruction, Registers, opcode, slow_handler};

/// `target, source`
pub struct Assign;

impl Instruction for Assign {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let (target, source): (Slot, Arg) = (r.operand(), r.operand());
        let term = source.term(Kind::Any, r);
        r.frame.set(target, term);
        Flow::Next
    }
}

/// The operands `functor, args...` of an instruction whose shape is at index `S`.
struct Pattern<const S: usize> {
    functor: Functor,
    args: Pc,
}

impl<const S: usize> Pattern<S> {
    const SHAPE: Shape = SHAPES[S];

    #[inline(always)]
    fn read(r: &mut Registers) -> Self {
        let mut pattern = Pattern { functor: r.operand(), args: r.pc };
        pattern.args = r.operands(pattern.arity());
        pattern
    }

    /// Reads the operands `subject, functor, args...`.
    #[inline(always)]
    fn with_subject(r: &mut Registers) -> (Cell, Self) {
        let tag = if Self::SHAPE.list { Tag::List } else { Tag::Struct };
        (r.slot().deref_expecting(tag), Self::read(r))
    }

    #[inline(always)]
    fn arity(&self) -> usize {
        Self::SHAPE.count.unwrap_or(self.functor.arity())
    }

    #[inline(always)]
    fn is_list(&self) -> bool {
        Self::SHAPE.list || (Self::SHAPE.count.is_none() && self.functor == Functor::LIST)
    }

    #[inline(always)]
    fn arg(&self, index: usize) -> (Arg, Kind) {
        let arg: Arg = self.args.skip(index).read();
        (arg, arg.kind(Self::SHAPE.kind(index)))
    }

    #[inline(always)]
    fn build(&self, r: &mut Registers) -> Cell {
        let term = r.open_compound(self.functor, self.is_list());
        for index in 0..self.arity() {
            let (arg, kind) = self.arg(index);
            arg.push(kind, r);
        }
        term
    }

    /// The address of the arguments of `term`, if it has this functor.
    #[inline(always)]
    fn args_of(&self, term: Cell) -> Option<*mut Cell> {
        if self.is_list() {
            term.is(Tag::List).then(|| term.address_as(Tag::List))
        } else {
            let header = term.is(Tag::Struct).then(|| term.address_as(Tag::Struct))?;
            (Cell::at(header) == self.functor.header()).then(|| header.wrapping_add(1))
        }
    }

    /// Matches each operand with the argument that `address` gives for its index.
    #[inline(always)]
    fn take_apart<const SLOW: bool>(
        &self,
        m: &mut Machine,
        r: &Registers,
        address: impl Fn(usize) -> *mut Cell,
    ) -> Flow {
        for index in 0..self.arity() {
            let actual = Cell::at(address(index));
            match self.arg(index) {
                (arg, Kind::Fresh) => r.frame.set(arg.target(), actual),
                (arg, kind) => match unify::<SLOW>(m, actual, arg.get(kind, r), kind) {
                    Some(true) => {}
                    other => return other.into(),
                },
            }
        }
        Flow::Next
    }
}

/// `target, functor, args...`
pub struct Build<const S: usize>;

impl<const S: usize> Instruction for Build<S> {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let target: Slot = r.operand();
        let term = Pattern::<S>::read(r).build(r);
        r.frame.set(target, term);
        Flow::Next
    }
}

pub fn build_opcode(functor: Functor, args: &[Arg]) -> Word {
    shaped!(Build, Shape::of(args, functor == Functor::LIST))
}

/// `subject, functor, args...`: takes a compound apart, or binds a variable to a new one.
pub struct Match<const S: usize>;

impl<const S: usize> Instruction for Match<S> {
    // Lists are searched for compound terms often enough to be worth slow paths of their own.
    const SLOW: Handler = if SHAPES[S].list { slow_handler::<Self>() } else { slow_handler::<Match<GENERAL>>() };

    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (subject, pattern) = Pattern::<S>::with_subject(r);
        if let Some(args) = pattern.args_of(subject) {
            pattern.take_apart::<SLOW>(m, r, |index| args.wrapping_add(index))
        } else if subject.is(Tag::Ref) && m.heap.occurs_check == OccursCheck::Off {
            let term = pattern.build(r);
            m.heap.bind_plain(subject, term);
            Flow::Next
        } else if !subject.is_reference() {
            Flow::Fail
        } else if SLOW {
            Some(m.heap.unify(subject, pattern.build(r))).into()
        } else {
            Flow::Slow
        }
    }
}

pub fn match_opcode(functor: Functor, args: &[Arg]) -> Word {
    shaped!(Match, Shape::of(args, functor == Functor::LIST))
}

/// The most arguments that [`Pick`] looks at.
pub const MAX_PICKED: usize = 2;

/// `subject, functor, args..., positions...`: a [`Match`] that ignores the arguments elsewhere.
pub struct Pick<const S: usize>;

impl<const S: usize> Instruction for Pick<S> {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (mut subject, pattern) = Pattern::<S>::with_subject(r);
        let positions = r.operands(pattern.arity());
        if SLOW && subject.is_reference() {
            let term = r.push_skeleton(pattern.functor);
            m.heap.bind(std::mem::replace(&mut subject, term), term);
        }
        match pattern.args_of(subject) {
            Some(args) => pattern.take_apart::<SLOW>(m, r, |index| args.wrapping_add(positions.skip(index).read())),
            None if subject.is_reference() => Flow::Slow,
            None => Flow::Fail,
        }
    }
}

pub fn pick_opcode(_: Functor, args: &[Arg]) -> Word {
    const FIRST: usize = shape("");
    macro_rules! table {
        ($($index:literal)*) => { [$(opcode::<Pick<{ FIRST + $index }>>()),*] };
    }
    table!(0 1 2 3 4 5 6 7 8 9 10 11 12)[Shape::of(args, false) - FIRST]
}

#[inline(always)]
fn unify<const SLOW: bool>(m: &mut Machine, term: Cell, operand: Cell, kind: Kind) -> Option<bool> {
    match kind {
        _ if SLOW => Some(m.heap.unify_in_place(term, operand)),
        Kind::Const => m.heap.unify_constant_quickly(term, operand),
        _ => m.heap.unify_quickly(term, operand),
    }
}

/// `subject, other`
pub struct Unify<const CONSTANT: bool>;

impl<const CONSTANT: bool> Instruction for Unify<CONSTANT> {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let kind = if CONSTANT { Kind::Const } else { Kind::Value };
        let (subject, other): (Slot, Arg) = (r.operand(), r.operand());
        unify::<SLOW>(m, r.frame.get(subject), other.get(kind, r), kind).into()
    }
}

pub fn unify_opcode(other: Arg) -> Word {
    if other.kind(Kind::Any) == Kind::Const { opcode::<Unify<true>>() } else { opcode::<Unify<false>>() }
}

/// `target, term`: copies a stored term to the heap.
pub struct Load;

impl Instruction for Load {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (target, term): (Slot, Ref<Stored>) = (r.operand(), r.operand());
        match r.outside(m, |m| m.heap.load(&term)) {
            Ok(copy) => r.frame.set(target, copy),
            Err(error) => return m.raise(error.into()),
        }
        Flow::Next
    }
}

impl Registers {
    /// Starts a compound, whose arguments are to be pushed next.
    #[inline(always)]
    fn open_compound(&mut self, functor: Functor, is_list: bool) -> Cell {
        let start = self.top;
        if is_list {
            return Cell::pointer(Tag::List, start);
        }
        self.push(functor.header());
        Cell::pointer(Tag::Struct, start)
    }

    /// Makes a compound of new variables.
    #[inline(always)]
    pub(super) fn push_skeleton(&mut self, functor: Functor) -> Cell {
        let term = self.open_compound(functor, functor == Functor::LIST);
        for _ in 0..functor.arity() {
            self.push(Cell::pointer(Tag::Ref, self.top));
        }
        term
    }

    #[inline(always)]
    pub(super) fn push_float(&mut self, value: f64) -> Cell {
        let float = Cell::pointer(Tag::Boxed, self.top);
        self.push(Cell::FLOAT_HEADER);
        self.push(Cell::from_bits(value.to_bits()));
        float
    }
}

/// `target, value`
pub struct LoadFloat;

impl Instruction for LoadFloat {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let (target, value): (Slot, f64) = (r.operand(), r.operand());
        let float = r.push_float(value);
        r.frame.set(target, float);
        Flow::Next
    }
}

/// `cells`: checks that there is memory for code that takes more than one step's share.
pub struct Reserve;

impl Instruction for Reserve {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let cells: usize = r.operand();
        match r.outside(m, |m| m.heap.charge(cells * CELL_BYTES)) {
            Ok(()) => Flow::Next,
            Err(error) => m.raise(error.into()),
        }
    }
}
