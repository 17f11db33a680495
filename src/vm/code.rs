//! Machine code: words, the things that they stand for, and who owns them.
//!
//! A [`Pc`] always points into the block of a [`Unit`] that is alive: the database keeps retired
//! units until `memory` has found no frame or choice point that leads into them.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use super::stack::frame_bytes;
use super::tree::Tree;
use crate::compile::Callee;
use crate::database::{Clause, CodePointer, Meter, Procedure};
use crate::heap::{Cell, Stored};

pub type Word = usize;

/// The address of an instruction, or of an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Pc(pub CodePointer);

impl Pc {
    /// The word here, as the operand that the assembler put there.
    #[inline(always)]
    pub fn read<T: Copy>(self) -> T {
        const { assert!(size_of::<T>() == size_of::<Word>()) };
        // SAFETY: the code is alive, and each instruction reads the operands it was assembled with.
        unsafe { *self.0.cast::<T>() }
    }

    /// Replaces the jump target here.
    pub fn patch(self, target: Pc) {
        // SAFETY: the code is alive, and its words are in cells, which may change while shared.
        unsafe { *self.0.cast::<Pc>().cast_mut() = target }
    }

    #[inline(always)]
    #[must_use]
    pub fn skip(self, words: usize) -> Pc {
        Pc(self.0.wrapping_add(words))
    }

    #[inline(always)]
    #[must_use]
    pub fn back(self, words: usize) -> Pc {
        Pc(self.0.wrapping_sub(words))
    }

    /// The site in the word before. Every continuation and alternative has one, and so has the end
    /// of every instruction that can raise an error.
    #[inline]
    pub fn site<'a>(self) -> &'a Site {
        self.back(1).read::<Ref<Site>>().get()
    }

    /// The procedure whose stub this is.
    pub fn stub_owner(self) -> ProcedureRef {
        Ref(self.0.wrapping_byte_sub(Procedure::STUB_OFFSET).cast())
    }
}

/// A pointer, usually in code, to something that outlives whatever holds the pointer.
#[repr(transparent)]
pub struct Ref<T>(*const T);

pub type ProcedureRef = Ref<Procedure>;

impl<T> Clone for Ref<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ref<T> {}

impl<T> Ref<T> {
    pub fn new(target: &T) -> Self {
        Ref(target)
    }

    pub fn word(self) -> Word {
        self.0 as Word
    }

    #[inline(always)]
    pub fn get<'a>(self) -> &'a T {
        // SAFETY: procedures and the tabler live as long as the engine, rows as long as their table,
        // and all else as long as its unit.
        unsafe { &*self.0 }
    }
}

impl ProcedureRef {
    /// The procedure as an integer, to keep in a slot.
    pub fn as_cell(self) -> Cell {
        Cell::count(self.word())
    }

    pub fn from_cell(cell: Cell) -> ProcedureRef {
        Ref::from_word(cell.int_value() as Word)
    }

    pub fn from_word(word: Word) -> ProcedureRef {
        Ref(word as *const Procedure)
    }
}

impl<T> Deref for Ref<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.get()
    }
}

/// A slot, as its distance in bytes from the start of the frame.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Slot(pub Word);

impl Slot {
    #[inline(always)]
    pub const fn at(index: usize) -> Slot {
        Slot(frame_bytes(index))
    }

    #[inline(always)]
    pub const fn offset(self) -> usize {
        self.0
    }
}

/// A slot that holds a term, and the variable of the clause that it is, or `[]`.
#[derive(Clone, Copy)]
pub struct Live {
    pub slot: Slot,
    pub variable: Cell,
}

/// What is known about a frame that is at a certain point of its code.
pub struct Site {
    /// The size of the frame in bytes.
    pub bytes: usize,
    pub live: Box<[Live]>,
    /// For arithmetic, the slots whose errors go before its own.
    pub overdue: Box<[Slot]>,
    /// Whether the clause draws a conclusion from the failure of the call that returns here.
    pub in_condition: bool,
    /// Whether the clause may go on to cut, and then overwrite the frame.
    pub is_reused: bool,
    pub unit: Option<Ref<Unit>>,
    /// The index of a clause in the unit, and the goal in that clause's term.
    pub goal: Option<(usize, Cell)>,
}

impl Site {
    /// The site of a frame that holds just its first `count` slots.
    pub fn of_arguments(count: usize, unit: Option<&Unit>) -> Site {
        let live = (0..count).map(|index| Live { slot: Slot::at(index), variable: Cell::NIL }).collect();
        Site {
            bytes: frame_bytes(count),
            live,
            overdue: Box::default(),
            in_condition: false,
            is_reused: false,
            unit: unit.map(Ref::new),
            goal: None,
        }
    }
}

/// A run of code, and what its words point at.
pub struct Block {
    pub words: Vec<std::cell::Cell<Word>>,
    pub sites: Vec<Site>,
    pub terms: Vec<Stored>,
}

impl Block {
    pub fn start(&self) -> Pc {
        Pc(self.words.as_ptr().cast())
    }

    fn bytes(&self) -> usize {
        /// The block's share of its unit, and the allocator's of both.
        const OVERHEAD: usize = 512;
        let live = self.sites.iter().map(|site| size_of_val(&*site.live));
        let pointed_at: usize = live.chain(self.terms.iter().map(Stored::bytes)).sum();
        OVERHEAD + self.words.capacity() * size_of::<Word>() + self.sites.capacity() * size_of::<Site>() + pointed_at
    }
}

/// Blocks that refer to each other, and so are freed together.
pub struct Unit {
    pub callee: Callee,
    pub clauses: Vec<Rc<Clause>>,
    pub tree: RefCell<Option<Tree>>,
    blocks: RefCell<Vec<Block>>,
    meter: Meter,
}

impl Unit {
    pub fn new(procedure: &Procedure, clauses: Vec<Rc<Clause>>) -> Rc<Unit> {
        Rc::new(Unit {
            callee: procedure.callee,
            meter: procedure.code_meter.clone(),
            clauses,
            tree: RefCell::default(),
            blocks: RefCell::default(),
        })
    }

    /// Adds a block, and returns its first instruction.
    pub fn add(&self, block: Block) -> Pc {
        let start = block.start();
        self.meter.update(|bytes| bytes + block.bytes());
        self.blocks.borrow_mut().push(block);
        start
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        let freed: usize = self.blocks.get_mut().iter().map(Block::bytes).sum();
        self.meter.update(|bytes| bytes - freed);
    }
}
