//! Read-only walks over a term. All of them end on cyclic terms.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::revisit::Revisits;
use super::{Cell, Compound, Tag};

/// The subterms of a term, itself included, depth first and left to right. A subterm that the
/// term shares may come once or several times.
pub struct Subterms<F> {
    /// Whether to go into a compound.
    enter: F,
    pending: SmallVec<[Cell; 16]>,
    revisits: Revisits<Cell>,
}

impl<F: FnMut(Cell) -> bool> Iterator for Subterms<F> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let term = self.pending.pop()?.deref();
        if let Some(compound) = term.as_compound()
            && (self.enter)(term)
            && !self.revisits.again(term)
        {
            for &arg in compound.raw_args().iter().rev() {
                self.pending.push(arg);
            }
        }
        Some(term)
    }
}

/// The elements of a list, as far as it is one.
#[derive(Clone)]
pub struct ListItems {
    rest: Cell,
    /// Brent's cycle check: an earlier list cell, moved up at each power of two.
    landmark: Cell,
    count: usize,
}

impl ListItems {
    /// What has not been walked. At the end it is `[]` for a list, a variable for a partial list,
    /// and a list cell for a cyclic one.
    pub fn rest(&self) -> Cell {
        self.rest
    }
}

impl ListItems {
    /// Moves past the next list cell, and returns it.
    #[inline(always)]
    fn step(&mut self) -> Option<Cell> {
        let pair = Some(self.rest).filter(|&rest| rest.is(Tag::List) && rest != self.landmark)?;
        self.count += 1;
        if self.count & (self.count - 1) == 0 {
            std::hint::cold_path();
            self.landmark = pair;
        }
        self.rest = Cell::at(pair.address_as(Tag::List).wrapping_add(1)).deref_expecting(Tag::List);
        Some(pair)
    }
}

impl Iterator for ListItems {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        self.step().map(|pair| Cell::at(pair.address_as(Tag::List)).deref())
    }
}

impl Cell {
    #[inline]
    pub fn subterms(self) -> Subterms<impl FnMut(Cell) -> bool> {
        self.subterms_where(|_| true)
    }

    /// The subterms, without going into the compounds that `enter` refuses.
    #[inline]
    pub fn subterms_where<F: FnMut(Cell) -> bool>(self, enter: F) -> Subterms<F> {
        Subterms { enter, pending: smallvec![self], revisits: Revisits::new() }
    }

    /// Whether the term, with nothing shared, would have more than `limit` subterms.
    pub fn tree_size_exceeds(self, limit: usize) -> bool {
        let mut pending = SmallVec::<[Compound; 8]>::new();
        let (mut next, mut size) = (self.as_compound(), 1);
        while let Some(compound) = next.take().or_else(|| pending.pop()) {
            size += compound.arity();
            if size > limit {
                return true;
            }
            // The first compound among the arguments is next, and only the others wait.
            for &arg in compound.raw_args().iter().filter(|arg| !arg.is_immediate()) {
                match next {
                    None => next = arg.as_compound(),
                    Some(_) => pending.extend(arg.as_compound()),
                }
            }
        }
        false
    }

    #[inline]
    pub fn items(self) -> ListItems {
        ListItems { rest: self.deref(), landmark: Cell::NIL, count: 0 }
    }

    /// How many list cells the term starts with, and [what follows them](ListItems::rest).
    pub fn skip_list(self) -> (usize, Cell) {
        let mut items = self.items();
        while items.step().is_some() {}
        (items.count, items.rest)
    }

    /// Whether the term is a list that ends in `[]`.
    pub fn is_list(self) -> bool {
        self.skip_list().1 == Cell::NIL
    }

    #[inline]
    pub fn is_ground(self) -> bool {
        self.is_atomic() || !(self.is_var() || self.subterms().any(Cell::is_reference))
    }

    /// The term's variables, each once, in order of first appearance.
    pub fn variables(self) -> Vec<Cell> {
        /// Up to this many, searching beats hashing.
        const FEW: usize = 16;
        let mut found = Vec::new();
        let mut hashed = FxHashSet::default();
        let (mut oldest, mut youngest) = (u64::MAX, 0);
        for var in self.subterms().filter(|term| term.is_reference()) {
            // Variables tend to come in order of age, and then none needs looking up.
            let may_repeat = (oldest..=youngest).contains(&var.bits());
            (oldest, youngest) = (oldest.min(var.bits()), youngest.max(var.bits()));
            let repeats = may_repeat
                && if found.len() <= FEW {
                    found.contains(&var)
                } else {
                    hashed.extend(found[hashed.len()..].iter().copied());
                    hashed.contains(&var)
                };
            if !repeats {
                found.push(var);
            }
        }
        found
    }

    /// Whether the term has no cycle.
    pub fn is_acyclic(self) -> bool {
        if !self.tree_size_exceeds(64) {
            return true;
        }
        let mut subterms = self.subterms();
        subterms.by_ref().for_each(drop);
        subterms.revisits.none_met() || !self.has_cycle()
    }

    /// A depth-first search that tells a cycle from mere sharing.
    fn has_cycle(self) -> bool {
        let mut finished = FxHashMap::default();
        let mut pending = vec![(self.deref(), false)];
        while let Some((term, leaving)) = pending.pop() {
            let Some(compound) = term.as_compound() else {
                continue;
            };
            match finished.get(&term) {
                _ if leaving => drop(finished.insert(term, true)),
                Some(false) => return true,
                Some(true) => {}
                None => {
                    finished.insert(term, false);
                    pending.push((term, true));
                    pending.extend(compound.args().map(|arg| (arg, false)));
                }
            }
        }
        false
    }
}
