//! Unification.

use super::pairs::Pairs;
use super::revisit::Revisits;
use super::{Cell, Heap, Tag, keep_branch};

/// What unification does about binding a variable to a term that contains it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u8)]
pub enum OccursCheck {
    /// Makes a cyclic term.
    Off,
    /// Fails.
    Fail,
    /// Fails, and leaves the culprits in `Heap::occurrence` for the machine to raise.
    Error,
}

/// How many cells `may_unify` looks at before it gives the benefit of the doubt.
const GLANCE: isize = 32;

/// The arguments that a unification may look at before it guards against cycles and depth.
const SMALL: isize = 200;
const CLASH: isize = -1;
const UNDECIDED: isize = -2;

impl Heap {
    /// Unifies two terms. After a failure some bindings may stand until backtracking.
    #[inline]
    pub fn unify(&mut self, left: Cell, right: Cell) -> bool {
        self.unify_quickly(left, right).unwrap_or_else(|| self.unify_apart(left, right))
    }

    #[inline(never)]
    fn unify_apart(&mut self, left: Cell, right: Cell) -> bool {
        self.unify_in_place(left, right)
    }

    /// The same as [`Heap::unify`], for where compounds are likely and a call costs too much.
    #[inline(always)]
    pub fn unify_in_place(&mut self, left: Cell, right: Cell) -> bool {
        let (left, right) = (left.deref(), right.deref());
        if left == right {
            return true;
        } else if left.is_reference() || right.is_reference() {
            return self.unify_variable(left, right);
        }
        match self.unify_small(left, right, SMALL) {
            UNDECIDED => self.match_terms(left, right, Heap::unify_variable),
            budget => budget != CLASH,
        }
    }

    #[inline(never)]
    fn unify_nested(&mut self, left: Cell, right: Cell, budget: isize) -> isize {
        self.unify_small(left, right, budget)
    }

    /// Unifies two bound terms by plain bindings, looking at no more than `budget` arguments. Returns
    /// what is left of that, or else `CLASH` or `UNDECIDED`. The budget bounds the recursion too.
    #[inline(always)]
    fn unify_small(&mut self, mut left: Cell, mut right: Cell, mut budget: isize) -> isize {
        loop {
            let Some(pairs) = Pairs::of_arguments(left, right) else {
                return if left.is(Tag::Boxed) { UNDECIDED } else { CLASH };
            };
            budget -= pairs.len() as isize;
            if budget < 0 {
                return UNDECIDED;
            } else if pairs.len() > 2 && { pairs }.any(|(a, b)| a.is_other_constant(b)) {
                // Most attempts on records fail, and this finds out before anything is bound.
                return CLASH;
            }
            // The last pair of compounds waits: constants may clash first, and it then needs no call.
            let mut waiting = None;
            for (a, b) in pairs {
                match self.unify_quickly(a, b) {
                    Some(true) => continue,
                    Some(false) => return CLASH,
                    None => {}
                }
                let (a, b) = (a.deref(), b.deref());
                if a.is_reference() || b.is_reference() {
                    return UNDECIDED;
                } else if let Some((a, b)) = waiting.replace((a, b)) {
                    budget = self.unify_nested(a, b, budget);
                    if budget < 0 {
                        return budget;
                    }
                }
            }
            let Some(next) = waiting else {
                return budget;
            };
            (left, right) = next;
        }
    }

    /// Unifies two terms if that takes no more than one plain binding, and so calls nothing.
    #[inline(always)]
    pub fn unify_quickly(&mut self, left: Cell, right: Cell) -> Option<bool> {
        let (left, right) = (left.deref(), right.deref());
        let (var, value) = if left.is_reference() {
            // Bind a plain variable before an attributed one, and else the younger.
            if right.is(Tag::Ref) && (right > left || !left.is(Tag::Ref)) {
                keep_branch();
                (right, left)
            } else if left == right {
                return Some(true);
            } else {
                (left, right)
            }
        } else if right.is_reference() {
            keep_branch();
            (right, left)
        } else if left == right {
            return Some(true);
        } else {
            return (left.is_immediate() || right.is_immediate()).then_some(false);
        };
        if !var.is(Tag::Ref) || self.occurs_check != OccursCheck::Off {
            std::hint::cold_path();
            return None;
        }
        self.bind_plain(var, value);
        Some(true)
    }

    /// Unifies a term with an atom or a small integer, unless it is an attributed variable.
    #[inline(always)]
    pub fn unify_constant_quickly(&mut self, term: Cell, constant: Cell) -> Option<bool> {
        let term = term.deref();
        if term.is(Tag::Ref) {
            self.bind_plain(term, constant);
            return Some(true);
        }
        (term == constant || !term.is(Tag::Attributed)).then_some(term == constant)
    }

    /// Unifies two different terms of which at least one is an unbound variable.
    #[inline(always)]
    fn unify_variable(&mut self, left: Cell, right: Cell) -> bool {
        if left.is_reference() && right.is_reference() {
            // Bind a plain variable before an attributed one, and else the younger.
            let bind_left = if left.tag() == right.tag() { left > right } else { left.is(Tag::Ref) };
            if bind_left {
                self.bind(left, right)
            } else {
                self.bind(right, left)
            }
            return true;
        }
        let (var, value) = if left.is_reference() { (left, right) } else { (right, left) };
        if self.occurs_check != OccursCheck::Off && self.refuses_cycle(var, value) {
            return false;
        }
        self.bind(var, value);
        true
    }

    #[cold]
    fn refuses_cycle(&mut self, var: Cell, value: Cell) -> bool {
        let occurs = value.subterms().any(|subterm| subterm == var);
        if occurs && self.occurs_check == OccursCheck::Error {
            self.occurrence = Some((var, value));
            self.fuel.exhaust();
        }
        occurs
    }

    /// Whether two terms are the same, as by `==`.
    #[inline]
    pub fn identical(&mut self, left: Cell, right: Cell) -> bool {
        let (left, right) = (left.deref(), right.deref());
        left == right
            || (left.tag() == right.tag() && !left.is_immediate() && self.match_terms(left, right, |_, _, _| false))
    }

    /// Walks two terms together, left to right, asking `variable` wherever they differ and one is
    /// unbound.
    #[inline(never)]
    fn match_terms(&mut self, left: Cell, right: Cell, variable: impl Fn(&mut Heap, Cell, Cell) -> bool) -> bool {
        let mut revisits = Revisits::new();
        // The pair in hand, and those that follow it in the same compounds.
        let (mut left, mut right, mut rest) = (left, right, Pairs::NONE);
        let matched = 'walk: loop {
            if left == right {
            } else if left.is_reference() || right.is_reference() {
                if !variable(self, left, right) {
                    break false;
                }
            } else if let Some(inner) = Pairs::of_arguments(left, right) {
                if !revisits.again((left, right)) {
                    if !rest.is_empty() {
                        self.pairs.push(rest);
                    }
                    rest = inner;
                }
            } else if !(left.is(Tag::Boxed) && right.is(Tag::Boxed) && left.same_box(right)) {
                break false;
            }
            (left, right) = loop {
                match rest.next() {
                    Some((a, b)) if a == b => {}
                    Some((a, b)) => break (a.deref(), b.deref()),
                    None => match self.pairs.pop() {
                        Some(outer) => rest = outer,
                        None => break 'walk true,
                    },
                }
            };
        };
        self.pairs.clear();
        self.fuel.spend(revisits.effort());
        matched
    }

    /// Whether two terms unify, leaving aside the hooks of attributed variables. Binds nothing.
    pub fn unifiable(&mut self, left: Cell, right: Cell) -> bool {
        self.tentatively(|heap| heap.unify(left, right))
    }
}

impl Cell {
    /// Whether both cells are atoms or small integers, and differ.
    #[inline(always)]
    fn is_other_constant(self, other: Cell) -> bool {
        Cell(self.0 & other.0).is_immediate() && self != other
    }
    /// A quick look near the top of two terms: `false` means that they do not unify.
    #[inline]
    pub fn may_unify(self, other: Cell) -> bool {
        glance(self, other, GLANCE) != CLASH
    }
}

/// Looks at no more than `budget` arguments. Returns what is left of that, or else `CLASH`.
fn glance(left: Cell, right: Cell, mut budget: isize) -> isize {
    let (mut left, mut right) = (left.deref(), right.deref());
    if left == right || left.is_reference() || right.is_reference() {
        return budget;
    }
    loop {
        let Some(pairs) = Pairs::of_arguments(left, right) else {
            return if left.both_are(Tag::Boxed, right) && left.same_box(right) { budget } else { CLASH };
        };
        let mut waiting = None;
        for (a, b) in pairs.take(budget as usize) {
            if a == b {
                continue;
            }
            let (a, b) = (a.deref(), b.deref());
            if a == b || a.is_reference() || b.is_reference() {
                continue;
            } else if a.is_immediate() || b.is_immediate() {
                return CLASH;
            } else if let Some((a, b)) = waiting.replace((a, b)) {
                budget = glance(a, b, (budget - 1).max(0));
                if budget == CLASH {
                    return CLASH;
                }
            }
        }
        budget = (budget - pairs.len() as isize).max(0);
        let Some(next) = waiting else {
            return budget;
        };
        (left, right) = next;
    }
}
