//! Going through the arguments of two compounds side by side.

use super::{Cell, Tag};

/// The arguments that are left, as they are. The compounds must outlive it.
#[derive(Clone, Copy)]
pub(super) struct Pairs {
    left: *const Cell,
    right: *const Cell,
    count: usize,
}

impl Pairs {
    pub const NONE: Pairs = Pairs { left: std::ptr::null(), right: std::ptr::null(), count: 0 };

    /// The arguments, if both terms, whose bindings have been followed, have the same functor.
    #[inline(always)]
    pub fn of_arguments(left: Cell, right: Cell) -> Option<Pairs> {
        if left.is(Tag::List) {
            return right.is(Tag::List).then(|| Pairs { left: left.address(), right: right.address(), count: 2 });
        }
        (left.is(Tag::Struct) && right.is(Tag::Struct) && left.target() == right.target()).then(|| Pairs {
            left: left.address().wrapping_add(1),
            right: right.address().wrapping_add(1),
            count: left.compound().arity(),
        })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }
}

impl Iterator for Pairs {
    type Item = (Cell, Cell);

    #[inline(always)]
    fn next(&mut self) -> Option<(Cell, Cell)> {
        self.count = self.count.checked_sub(1)?;
        let pair = (Cell::at(self.left), Cell::at(self.right));
        (self.left, self.right) = (self.left.wrapping_add(1), self.right.wrapping_add(1));
        Some(pair)
    }
}
