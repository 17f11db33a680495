//! An ordered list of clauses that can change while calls go through it.
//!
//! A call sees the clauses of the generation in which it began. So an erased clause stays in a list
//! for as long as a cursor shares the list; when erased clauses pile up, the owner moves on to a
//! new list and leaves the old one to its cursors.

use std::cell::{self, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::{Clause, ClauseKind, End};
use crate::heap::{AtomMarks, Cell};

/// How many clauses a cursor rejects, looking for a next match, before it settles for "maybe".
const LOOK_AHEAD: usize = 32;

#[derive(Default)]
struct Items {
    clauses: VecDeque<Rc<Clause>>,
    /// How many clauses have been put in front, so that a cursor's position stays put.
    prepended: usize,
    erased: usize,
    /// How many clauses at the front are erased.
    leading_erased: usize,
    /// How often an erased clause has been stepped over. Enough of that pays for a new list.
    wasted: cell::Cell<usize>,
}

/// The list, which spends no allocation on a single clause.
#[derive(Default)]
pub(super) enum ClauseList {
    #[default]
    Empty,
    One(Rc<Clause>),
    Many(Shared),
}

#[derive(Clone)]
pub(super) struct Shared(Rc<RefCell<Items>>);

/// The clauses that a call has to try.
pub enum Candidates {
    None,
    /// The only one.
    One(Rc<Clause>),
    /// The first, and a cursor that may find more.
    Several(Rc<Clause>, Cursor),
}

/// A call's place in a list of clauses.
pub struct Cursor {
    items: Shared,
    position: usize,
    generation: u64,
    /// Whether the clause at `position` is known to fit.
    is_at_match: bool,
}

impl FromIterator<Rc<Clause>> for ClauseList {
    fn from_iter<T: IntoIterator<Item = Rc<Clause>>>(clauses: T) -> Self {
        let clauses: VecDeque<_> = clauses.into_iter().collect();
        match clauses.len() {
            0 => ClauseList::Empty,
            1 => ClauseList::One(clauses[0].clone()),
            _ => ClauseList::Many(Shared(Rc::new(RefCell::new(Items { clauses, ..Items::default() })))),
        }
    }
}

impl ClauseList {
    /// How many clauses are not erased.
    #[inline]
    pub fn count(&self) -> usize {
        match self {
            ClauseList::Empty => 0,
            ClauseList::One(_) => 1,
            ClauseList::Many(Shared(items)) => items.borrow().clauses.len() - items.borrow().erased,
        }
    }

    /// The clauses that are not erased.
    pub fn existing(&self) -> Vec<Rc<Clause>> {
        match self {
            ClauseList::Empty => Vec::new(),
            ClauseList::One(clause) => vec![clause.clone()],
            ClauseList::Many(Shared(items)) => {
                items.borrow().clauses.iter().filter(|clause| !clause.is_erased()).cloned().collect()
            }
        }
    }

    pub fn add(&mut self, clause: &Rc<Clause>, end: End) {
        if end == End::Front {
            self.trim();
        }
        match (&*self, end) {
            (ClauseList::Empty, _) => *self = ClauseList::One(clause.clone()),
            (ClauseList::One(only), End::Front) => *self = [clause.clone(), only.clone()].into_iter().collect(),
            (ClauseList::One(only), End::Back) => *self = [only.clone(), clause.clone()].into_iter().collect(),
            (ClauseList::Many(Shared(items)), End::Back) => items.borrow_mut().clauses.push_back(clause.clone()),
            (ClauseList::Many(Shared(items)), End::Front) => {
                let mut items = items.borrow_mut();
                items.clauses.push_front(clause.clone());
                items.prepended += 1;
                let hidden = std::mem::take(&mut items.leading_erased);
                *items.wasted.get_mut() += hidden;
            }
        }
    }

    /// Takes note that one of the list's clauses has been erased.
    pub fn note_erased(&mut self) {
        let ClauseList::Many(Shared(shared)) = self else {
            return *self = ClauseList::Empty;
        };
        let mut items = shared.borrow_mut();
        items.erased += 1;
        while items.clauses.get(items.leading_erased).is_some_and(|clause| clause.is_erased()) {
            items.leading_erased += 1;
        }
        let length = items.clauses.len();
        let is_stale = 2 * items.erased > length || items.wasted.get() > 2 * length;
        drop(items);
        if is_stale {
            *self = self.existing().into_iter().collect();
        } else {
            self.trim();
        }
    }

    /// Drops the erased clauses at both ends, if no cursor can see them.
    fn trim(&mut self) {
        let ClauseList::Many(Shared(shared)) = self else {
            return;
        };
        let mut items = shared.borrow_mut();
        if Rc::strong_count(shared) == 1 {
            let length = items.clauses.len();
            for _ in 0..std::mem::take(&mut items.leading_erased) {
                items.clauses.pop_front();
            }
            while items.clauses.back().is_some_and(|clause| clause.is_erased()) {
                items.clauses.pop_back();
            }
            items.erased -= length - items.clauses.len();
        }
    }

    /// The clauses that a call with `args` may match, in the current `generation`.
    #[inline(always)]
    pub fn candidates(&self, args: &[Cell], generation: u64) -> Candidates {
        match self {
            ClauseList::One(clause) if clause.kind == ClauseKind::Flat || clause.may_match(args) => {
                Candidates::One(clause.clone())
            }
            ClauseList::Empty | ClauseList::One(_) => Candidates::None,
            ClauseList::Many(shared) => {
                let position = shared.0.borrow().leading_erased.wrapping_sub(shared.0.borrow().prepended);
                let mut cursor = Cursor { items: shared.clone(), position, generation, is_at_match: false };
                match cursor.next(args) {
                    None => Candidates::None,
                    Some((clause, false)) => Candidates::One(clause),
                    Some((clause, true)) => Candidates::Several(clause, cursor),
                }
            }
        }
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        match self {
            ClauseList::Empty => {}
            ClauseList::One(clause) => clause.stored.mark_atoms(marks),
            ClauseList::Many(shared) => shared.mark_atoms(marks),
        }
    }
}

impl Shared {
    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.0.borrow().clauses.iter().for_each(|clause| clause.stored.mark_atoms(marks));
    }
}

impl Cursor {
    /// The next clause that may match `args`, and whether there may be another.
    #[inline(always)]
    pub fn next(&mut self, args: &[Cell]) -> Option<(Rc<Clause>, bool)> {
        let items = self.items.0.borrow();
        let fits = |clause: &Clause| clause.exists_in(self.generation) && clause.may_match(args);
        let mut index = self.position.wrapping_add(items.prepended);
        while !self.is_at_match && !fits(items.clauses.get(index)?) {
            if items.erased > 0 && items.clauses[index].is_erased() {
                items.wasted.update(|wasted| wasted + 1);
            }
            index += 1;
        }
        let found = items.clauses[index].clone();
        let horizon = index + LOOK_AHEAD;
        let more = loop {
            index += 1;
            match items.clauses.get(index) {
                // Clauses at the back are in order of birth, so none after a newer one is visible.
                Some(clause) if clause.born > self.generation => break false,
                Some(clause) if index == horizon || fits(clause) => break true,
                Some(_) => {}
                None => break false,
            }
        };
        (self.position, self.is_at_match) = (index.wrapping_sub(items.prepended), more && index < horizon);
        Some((found, more))
    }

    /// Marks the atoms of clauses that perhaps only this cursor can still reach.
    pub fn mark_atoms(&self, marks: &mut AtomMarks, seen: &mut rustc_hash::FxHashSet<usize>) {
        if seen.insert(Rc::as_ptr(&self.items.0).addr()) {
            self.items.mark_atoms(marks);
        }
    }
}
