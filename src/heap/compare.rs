//! The standard order of terms, and variance.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::pairs::Pairs;
use super::revisit::Revisits;
use super::{Atom, Cell, Heap, Tag, View};
use crate::arith;

fn rank(view: View) -> u8 {
    match view {
        View::Var => 0,
        View::Int(_) | View::Big | View::Float(_) => 1,
        View::String(_) => 2,
        View::Atom(_) => 3,
        View::Compound(_) => 4,
    }
}

impl Heap {
    /// Compares two terms in the standard order. Variables go by age.
    #[inline]
    pub fn compare(&self, left: Cell, right: Cell) -> Ordering {
        let (left, right) = (left.deref(), right.deref());
        if left.is(Tag::Int) && right.is(Tag::Int) {
            return left.int_value().cmp(&right.int_value());
        }
        self.compare_with::<false>(left, right, |a, b| a.cmp(&b))
    }

    /// Whether two terms are the same but for the names of their variables, as by `=@=`.
    /// Their attributes count.
    pub fn variant(&self, left: Cell, right: Cell) -> bool {
        let (mut forward, mut backward) = (FxHashMap::default(), FxHashMap::default());
        let order = self.compare_with::<true>(left.deref(), right.deref(), |a, b| {
            let consistent = *forward.entry(a).or_insert(b) == b && *backward.entry(b).or_insert(a) == a;
            if consistent { Ordering::Equal } else { Ordering::Less }
        });
        order.is_eq()
    }

    fn compare_atoms(&self, left: Atom, right: Atom) -> Ordering {
        if left == right {
            return Ordering::Equal;
        }
        // The empty list comes before every atom.
        (left != Atom::NIL, &*self.text(left)).cmp(&(right != Atom::NIL, &*self.text(right)))
    }

    /// With `RENAMING`, even a term that both sides share is walked, for its variables.
    fn compare_with<const RENAMING: bool>(
        &self,
        mut left: Cell,
        mut right: Cell,
        mut variables: impl FnMut(Cell, Cell) -> Ordering,
    ) -> Ordering {
        let (mut rest, mut pending) = (Pairs::NONE, SmallVec::<[Pairs; 8]>::new());
        let mut revisits = Revisits::new();
        loop {
            let order = match (left.view(), right.view()) {
                _ if left == right && !RENAMING => Ordering::Equal,
                (View::Var, View::Var) if RENAMING => {
                    let order = variables(left, right);
                    match (left.attributes(), right.attributes()) {
                        (Some(a), Some(b)) if order.is_eq() && !revisits.again((left, right)) => {
                            (left, right) = (a.deref(), b.deref());
                            continue;
                        }
                        (a, b) => order.then(a.is_some().cmp(&b.is_some())),
                    }
                }
                (View::Var, View::Var) => variables(left, right),
                (View::Int(a), View::Int(b)) => a.cmp(&b),
                (View::Atom(a), View::Atom(b)) => self.compare_atoms(a, b),
                (View::String(a), View::String(b)) => a.cmp(&b),
                _ if let Some(inner) = Pairs::of_arguments(left, right) => {
                    if !revisits.again((left, right)) {
                        if !rest.is_empty() {
                            pending.push(rest);
                        }
                        rest = inner;
                    }
                    Ordering::Equal
                }
                (View::Compound(a), View::Compound(b)) => {
                    a.arity().cmp(&b.arity()).then_with(|| self.compare_atoms(a.name(), b.name()))
                }
                (a, b) => match (left.number(), right.number()) {
                    (Some(a), Some(b)) => arith::standard_order(&a, &b),
                    _ => rank(a).cmp(&rank(b)),
                },
            };
            if order.is_ne() {
                return order;
            }
            if rest.is_empty() {
                rest = pending.pop().unwrap_or(Pairs::NONE);
            }
            let Some((a, b)) = rest.next() else {
                return order;
            };
            (left, right) = (a.deref(), b.deref());
        }
    }
}
