//! Conditional compilation: `if`, `elif`, `else` and `endif`.

use super::state::Place;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    /// Skipped, and a later branch may be taken.
    Waiting,
    /// Skipped, like all later branches.
    Over,
}

/// The `if` directives that are open, innermost last.
#[derive(Default)]
pub(super) struct Conditions(Vec<(Branch, Place)>);

impl Conditions {
    pub fn is_skipping(&self) -> bool {
        self.0.last().is_some_and(|(branch, _)| *branch != Branch::Taken)
    }

    /// Begins an `if`. Returns whether its condition has to be tried.
    pub fn open(&mut self, place: Place) -> bool {
        let skipping = self.is_skipping();
        self.0.push((if skipping { Branch::Over } else { Branch::Waiting }, place));
        !skipping
    }

    /// Begins an `elif` or an `else`. Returns whether it may be taken, or `None` outside an `if`.
    pub fn next_branch(&mut self) -> Option<bool> {
        let (branch, _) = self.0.last_mut()?;
        if *branch == Branch::Taken {
            *branch = Branch::Over;
        }
        Some(*branch == Branch::Waiting)
    }

    /// Takes the branch that has just begun.
    pub fn take(&mut self) {
        if let Some((branch @ Branch::Waiting, _)) = self.0.last_mut() {
            *branch = Branch::Taken;
        }
    }

    /// Ends the innermost `if`, and says where it began.
    pub fn close(&mut self) -> Option<Place> {
        self.0.pop().map(|(_, place)| place)
    }
}
