//! Frames and choice points.
//!
//! Both stacks grow upward and never move. A new frame goes above its parent and above whatever
//! the newest choice point protects, so the running frame is on top unless a choice point is newer.
//!
//! A [`FrameRef`] or [`ChoiceRef`] is only ever made from a live frame or choice point, and the
//! stacks have a margin for all that one slice of fuel can push. The accessors here rely on that.

use std::cmp::Ordering;

use super::code::{Pc, Slot};
use crate::heap::{CELL_BYTES, Cell, MARGIN, Mark, Region, Tag};

/// The start of a frame. Its slots follow.
#[repr(C)]
struct Frame {
    parent: FrameRef,
    /// Where the parent goes on.
    continuation: Pc,
    /// The newest choice point when the predicate was called.
    cut: ChoiceRef,
}

/// Bytes before a frame's first slot.
pub const HEADER_BYTES: usize = size_of::<Frame>();

/// The size of a frame with this many slots.
#[inline(always)]
pub const fn frame_bytes(slots: usize) -> usize {
    HEADER_BYTES + slots * CELL_BYTES
}

#[repr(C)]
pub struct Choice {
    mark: Mark,
    alternative: Pc,
    frame: FrameRef,
    /// The frames below this must stay as they are.
    protected: FrameRef,
}

pub const CHOICE_BYTES: usize = size_of::<Choice>();

impl AsMut<Mark> for Choice {
    fn as_mut(&mut self) -> &mut Mark {
        &mut self.mark
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct FrameRef(*mut Frame);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct ChoiceRef(*mut Choice);

impl FrameRef {
    #[inline(always)]
    fn header(&self) -> &Frame {
        // SAFETY: the frame is live.
        unsafe { &*self.0 }
    }

    #[inline(always)]
    pub fn parent(self) -> FrameRef {
        self.header().parent
    }

    #[inline(always)]
    pub fn continuation(self) -> Pc {
        self.header().continuation
    }

    #[inline(always)]
    pub fn cut(self) -> ChoiceRef {
        self.header().cut
    }

    #[inline(always)]
    pub fn address(self, slot: Slot) -> *mut Cell {
        self.0.wrapping_byte_add(slot.offset()).cast()
    }

    #[inline(always)]
    pub fn get(self, slot: Slot) -> Cell {
        // SAFETY: code reads only slots of its own frame that it has written.
        unsafe { *self.address(slot) }
    }

    #[inline(always)]
    pub fn set(self, slot: Slot, value: Cell) {
        // SAFETY: a frame has room for every slot that its code names.
        unsafe { *self.address(slot) = value }
    }

    /// Puts `terms` in the slots from `first` on.
    #[inline(always)]
    pub fn fill(self, first: usize, terms: &[Cell]) {
        for (index, &term) in (first..).zip(terms) {
            // SAFETY: as for `set`. Volatile keeps this short loop from becoming a call to `memcpy`.
            unsafe { self.address(Slot::at(index)).write_volatile(term) }
        }
    }

    /// Moves `count` slots that start at index `from` to start at `to`.
    #[inline(always)]
    pub fn shift(self, from: usize, to: usize, count: usize) {
        let step = |index| self.fill(to + index, &[self.get(Slot::at(from + index))]);
        match to.cmp(&from) {
            Ordering::Less => (0..count).for_each(step),
            Ordering::Equal => {}
            Ordering::Greater => (0..count).rev().for_each(step),
        }
    }

    /// The first `count` slots. Let go of them before writing to any.
    #[inline(always)]
    pub fn args<'a>(self, count: usize) -> &'a [Cell] {
        // SAFETY: the caller of a predicate has written its arguments.
        unsafe { std::slice::from_raw_parts(self.address(Slot::at(0)), count) }
    }

    #[inline(always)]
    fn start(self, parent: FrameRef, continuation: Pc, cut: ChoiceRef) -> FrameRef {
        // SAFETY: this is free space on the stack, or a frame that is done with.
        unsafe { *self.0 = Frame { parent, continuation, cut } };
        self
    }

    #[inline(always)]
    pub fn end(self, bytes: usize) -> FrameRef {
        FrameRef(self.0.wrapping_byte_add(bytes))
    }

    /// A frame for a call from this one, which needs to keep `bytes` bytes.
    #[inline(always)]
    pub fn push(self, bytes: usize, continuation: Pc, newest: ChoiceRef) -> FrameRef {
        self.end(bytes).max(newest.protected()).start(self, continuation, newest)
    }

    /// A frame that takes this one's place: the same one, unless a choice point needs it.
    #[inline(always)]
    pub fn replace(self, newest: ChoiceRef) -> FrameRef {
        self.max(newest.protected()).start(self.parent(), self.continuation(), newest)
    }

    /// The frames that wait for this one, innermost first, each with where it goes on.
    pub fn callers(self) -> impl Iterator<Item = (FrameRef, Pc)> {
        let mut frame = self;
        std::iter::from_fn(move || {
            let child = std::mem::replace(&mut frame, FrameRef(std::ptr::null_mut()));
            frame = Some(child).filter(|child| !child.0.is_null())?.parent();
            (!frame.0.is_null()).then(|| (frame, child.continuation()))
        })
    }
}

impl ChoiceRef {
    #[inline(always)]
    fn get(&self) -> &Choice {
        // SAFETY: the choice point is live.
        unsafe { &*self.0 }
    }

    #[inline(always)]
    pub fn mark(&self) -> &Mark {
        &self.get().mark
    }

    #[inline(always)]
    pub fn alternative(self) -> Pc {
        self.get().alternative
    }

    #[inline(always)]
    pub fn set_alternative(self, alternative: Pc) {
        // SAFETY: the choice point is live.
        unsafe { (*self.0).alternative = alternative }
    }

    #[inline(always)]
    pub fn frame(self) -> FrameRef {
        self.get().frame
    }

    #[inline(always)]
    pub fn protected(self) -> FrameRef {
        self.get().protected
    }

    #[inline(always)]
    pub fn older(self) -> ChoiceRef {
        ChoiceRef(self.0.wrapping_sub(1))
    }

    /// The place after this one, which may or may not be in use.
    #[inline(always)]
    pub fn newer(self) -> ChoiceRef {
        ChoiceRef(self.0.wrapping_add(1))
    }

    /// Pushes a choice point on this one, the newest.
    #[inline(always)]
    pub fn push(self, mark: Mark, alternative: Pc, frame: FrameRef, protected: FrameRef) -> ChoiceRef {
        // SAFETY: the place after the newest choice point is free.
        unsafe { *self.newer().0 = Choice { mark, alternative, frame, protected } };
        self.newer()
    }

    /// The choice point as an integer, to keep in a slot.
    #[inline(always)]
    pub fn as_level(self) -> Cell {
        Cell::from_bits(self.0 as u64 + Tag::Int as u64)
    }

    #[inline(always)]
    pub fn from_level(level: Cell) -> ChoiceRef {
        ChoiceRef(level.address_as(Tag::Int).cast())
    }
}

/// The memory of both stacks.
pub struct Stacks {
    frames: Region,
    choices: Region,
}

impl Stacks {
    pub fn new(capacity: usize) -> std::io::Result<Stacks> {
        Ok(Stacks { frames: Region::reserve(capacity + MARGIN)?, choices: Region::reserve(capacity + MARGIN)? })
    }

    /// Makes the frame and the choice point that are always at the bottom.
    pub fn first_choice(&self, mark: Mark, alternative: Pc) -> ChoiceRef {
        let first = ChoiceRef(self.choices.start());
        let frame = FrameRef(self.frames.start()).start(FrameRef(std::ptr::null_mut()), alternative, first);
        first.older().push(mark, alternative, frame, frame.end(HEADER_BYTES))
    }

    pub fn bottom(&self) -> ChoiceRef {
        ChoiceRef(self.choices.start())
    }

    /// How many choice points there are up to `newest`.
    pub fn depth(&self, newest: ChoiceRef) -> usize {
        (newest.0.addr() - self.bottom().0.addr()) / CHOICE_BYTES + 1
    }

    /// The choice points up to `newest`, oldest first.
    pub fn choices(&mut self, newest: ChoiceRef) -> &mut [Choice] {
        // SAFETY: every choice point up to the newest is live.
        unsafe { std::slice::from_raw_parts_mut(self.bottom().0, self.depth(newest)) }
    }

    /// How far up the stack of frames a slot or a frame is, in cells.
    pub fn height(&self, address: *mut Cell) -> usize {
        (address.addr() - self.frames.start::<u8>().addr()) / CELL_BYTES
    }

    /// The bytes in use when `frame` is running and `newest` is the newest choice point.
    pub fn bytes(&self, frame: FrameRef, newest: ChoiceRef) -> usize {
        self.height(frame.max(newest.protected()).0.cast()) * CELL_BYTES + self.depth(newest) * CHOICE_BYTES
    }

    /// Gives back to the system what lies past the first `keep` bytes of each stack.
    ///
    /// # Safety
    /// Neither stack is in use beyond that.
    pub unsafe fn release_after(&self, keep: usize) {
        // SAFETY: the caller's promise.
        unsafe {
            self.frames.release_after(keep);
            self.choices.release_after(keep);
        }
    }
}
