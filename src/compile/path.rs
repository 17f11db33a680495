//! A position inside a goal's arguments.

use crate::heap::Cell;

/// An argument, and then up to 15 steps into it, each to one of a compound's first 15 arguments.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Path {
    pub arg: usize,
    /// Four bits a step, first step lowest: the argument's index plus one.
    pub steps: u64,
}

/// Where following a path ends.
#[derive(Clone, Copy)]
pub enum Reach {
    /// At its end, on this term, which may be a variable.
    Term(Cell),
    /// Early, on a variable.
    Unbound,
    /// Early, on a term that has no such argument.
    Blocked,
}

impl Path {
    pub fn argument(arg: usize) -> Path {
        Path { arg, steps: 0 }
    }

    pub fn depth(self) -> u32 {
        (u64::BITS - self.steps.leading_zeros()).div_ceil(4)
    }

    /// The paths to the arguments of `term`, which is at this path, with those arguments.
    pub fn children(self, term: Cell) -> impl Iterator<Item = (Path, Cell)> {
        let args = term.as_compound().filter(|_| self.depth() < 15).into_iter().flat_map(|compound| compound.args());
        (1..16).zip(args).map(move |(step, arg)| (Path { steps: self.steps | step << (4 * self.depth()), ..self }, arg))
    }

    #[inline]
    pub fn follow(self, args: &[Cell]) -> Reach {
        Path::follow_steps(args[self.arg], self.steps)
    }

    #[inline(always)]
    pub fn follow_steps(argument: Cell, mut steps: u64) -> Reach {
        let mut term = argument.deref();
        while steps != 0 {
            match term.arg((steps & 15) as usize - 1) {
                Some(arg) => term = arg,
                None if term.is_reference() => return Reach::Unbound,
                None => return Reach::Blocked,
            }
            steps >>= 4;
        }
        Reach::Term(term)
    }
}
