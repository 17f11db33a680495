//! Changing cells so that backtracking can change them back.

use super::{Cell, Compound, Heap, Tag, Woken};
use crate::term::OutOfMemory;

/// A cell and what it held before it was changed.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct TrailEntry {
    pub address: *mut Cell,
    pub old: Cell,
}

/// A moment that the heap can go back to.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Mark {
    pub(super) top: *mut Cell,
    pub(super) trail_top: *mut TrailEntry,
}

impl Heap {
    /// Marks this moment, when the first free cell is `top`, and trails all changes to older cells.
    #[inline(always)]
    pub(crate) fn mark_at(&mut self, top: *mut Cell) -> Mark {
        self.boundary = top;
        Mark { top, trail_top: self.trail_top }
    }

    /// Makes `mark` the newest moment that the heap may have to go back to.
    #[inline(always)]
    pub(crate) fn protect(&mut self, mark: &Mark) {
        self.boundary = mark.top.max(self.floor);
    }

    /// Undoes every change since `mark`, the protected one. Returns the new first free cell.
    #[inline(always)]
    pub(crate) fn undo(&mut self, mark: &Mark) -> *mut Cell {
        let mut entry = self.trail_top;
        let oldest = mark.trail_top;
        while entry != oldest {
            // SAFETY: the entries between a mark and the top are initialised and name heap cells.
            unsafe {
                entry = entry.sub(1);
                *(*entry).address = (*entry).old;
            }
        }
        self.trail_top = oldest;
        self.boundary
    }

    /// Runs `attempt`, then undoes its bindings and frees the terms that it made.
    pub fn tentatively<T>(&mut self, attempt: impl FnOnce(&mut Heap) -> T) -> T {
        let (boundary, woken) = (self.boundary, self.woken.len());
        let mark = self.mark_at(self.top);
        let result = attempt(self);
        self.top = self.undo(&mark);
        self.boundary = boundary.max(self.floor);
        self.woken.truncate(woken);
        result
    }

    /// Runs `attempt`, which binds nothing older than itself, then frees the terms that it made.
    #[inline]
    pub fn scratch<T>(&mut self, attempt: impl FnOnce(&mut Heap) -> T) -> T {
        let top = self.top;
        let result = attempt(self);
        self.top = top.max(self.boundary);
        result
    }

    /// The variables bound since `mark`, which came from [`Heap::tentative_mark`].
    pub fn bound_since(&self, mark: &Mark) -> Vec<Cell> {
        let count = (self.trail_top.addr() - mark.trail_top.addr()) / size_of::<TrailEntry>();
        // SAFETY: the entries between a mark and the top are initialised.
        let entries = unsafe { std::slice::from_raw_parts(mark.trail_top, count) };
        entries.iter().map(|entry| entry.old).collect()
    }

    /// This moment, for use inside [`Heap::tentatively`].
    pub fn tentative_mark(&self) -> Mark {
        Mark { top: self.top, trail_top: self.trail_top }
    }

    #[inline(always)]
    fn overwrite(&mut self, address: *mut Cell, old: Cell, new: Cell) {
        debug_assert!(address >= self.base() && address < self.base().wrapping_byte_add(self.cells.len()));
        // SAFETY: the address is a heap cell, and the trail has room to bind every heap cell.
        unsafe {
            *address = new;
            if address < self.boundary {
                *self.trail_top = TrailEntry { address, old };
                self.trail_top = self.trail_top.add(1);
            }
        }
    }

    /// Binds an unbound variable that has no attributes, with no occurs check.
    #[inline(always)]
    pub(crate) fn bind_plain(&mut self, var: Cell, value: Cell) {
        self.overwrite(var.address_as(Tag::Ref), var, value);
    }

    /// Binds an unbound variable with no occurs check, and queues its hooks if it has any.
    #[inline(always)]
    pub fn bind(&mut self, var: Cell, value: Cell) {
        if var.is(Tag::Ref) { self.bind_plain(var, value) } else { self.bind_attributed(var, value) }
    }

    #[cold]
    fn bind_attributed(&mut self, var: Cell, value: Cell) {
        self.woken.extend(var.attributes().map(|attributes| Woken { attributes, value }));
        self.fuel.exhaust();
        self.bind_silently(var, value);
    }

    /// Binds an unbound variable without running the hooks of its attributes.
    pub fn bind_silently(&mut self, var: Cell, value: Cell) {
        assert!(var.is_reference() && var.target() == var);
        self.overwrite(var.address(), var, value);
    }

    fn assign(&mut self, address: *mut Cell, value: Cell) -> Result<(), OutOfMemory> {
        self.charge(size_of::<TrailEntry>())?;
        self.overwrite(address, Cell::at(address), value.deref());
        Ok(())
    }

    /// Replaces an argument, counted from 0, until backtracking.
    pub fn set_arg(&mut self, compound: Compound, index: usize, value: Cell) -> Result<(), OutOfMemory> {
        self.assign(compound.arg_address(index), value)
    }

    /// Replaces an argument for good. `value` must not hold bindings that backtracking will undo.
    #[inline(always)]
    pub fn set_arg_lasting(&mut self, compound: Compound, index: usize, value: Cell) {
        let (address, value) = (compound.arg_address(index), value.deref());
        if !value.is_immediate() {
            self.freeze();
            if address < self.young && self.remembered.last() != Some(&address) {
                self.remembered.push(address);
            }
        }
        // SAFETY: the address is an argument of a live compound.
        unsafe { *address = value };
    }

    /// Keeps every term made so far from being freed by backtracking.
    pub fn freeze(&mut self) {
        (self.floor, self.boundary, self.lasting) = (self.top, self.top, self.top);
    }

    /// Gives an unbound variable these attributes, or none, until backtracking.
    pub fn set_attributes(&mut self, var: Cell, attributes: Option<Cell>) -> Result<(), OutOfMemory> {
        let var = var.deref();
        let replacement = match attributes {
            Some(attributes) if var.is(Tag::Attributed) => {
                return self.assign(var.address().wrapping_add(1), attributes);
            }
            Some(attributes) => self.attributed_var(attributes)?,
            None if var.is(Tag::Attributed) => self.var()?,
            None => return Ok(()),
        };
        self.bind_silently(var, replacement);
        Ok(())
    }
}
