//! What a store tells of a domain, whatever its form.

use std::borrow::Cow;

use super::{Domain, Store, Var};
use crate::fd::solver::set::members;
use crate::fd::solver::{Int, IntSet};

impl Store {
    pub fn len(&self) -> usize {
        self.domains.len()
    }

    #[inline]
    pub fn is_small(&self, var: Var) -> bool {
        let (min, max) = self.small_bounds(var);
        min != i64::MIN && max != i64::MAX
    }

    #[inline]
    pub fn is_finite(&self, var: Var) -> bool {
        self.is_small(var) || self.min(var).is_finite() && self.max(var).is_finite()
    }

    /// The bounds of a small variable.
    #[inline]
    pub fn small_bounds(&self, var: Var) -> (i64, i64) {
        let domain = &self.domains[var.index()];
        (domain.min, domain.max)
    }

    #[inline]
    pub fn bounds(&self, var: Var) -> (Int, Int) {
        let (min, max) = self.small_bounds(var);
        match self.list(var).and_then(IntSet::bounds) {
            Some((min, max)) => (min.clone(), max.clone()),
            None => (min.into(), max.into()),
        }
    }

    pub fn min(&self, var: Var) -> Int {
        self.bounds(var).0
    }

    pub fn max(&self, var: Var) -> Int {
        self.bounds(var).1
    }

    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        match self.domains[var.index()].bits {
            0 => self.list(var).and_then(IntSet::bounds).is_some_and(|(min, max)| min == max),
            bits => bits == 1,
        }
    }

    #[inline]
    pub fn value(&self, var: Var) -> Option<Int> {
        self.is_fixed(var).then(|| self.min(var))
    }

    /// The least value and the bits that count from it, if the domain has that form.
    #[inline]
    pub fn bits(&self, var: Var) -> Option<(i64, u64)> {
        let domain = &self.domains[var.index()];
        (domain.bits != 0).then_some((domain.min, domain.bits))
    }

    pub fn has_holes(&self, var: Var) -> bool {
        match self.bits(var) {
            Some((_, bits)) => bits & bits.wrapping_add(1) != 0,
            None => self.list(var).is_some_and(|set| set.intervals().len() > 1),
        }
    }

    #[inline]
    pub fn size(&self, var: Var) -> Int {
        match self.bits(var) {
            Some((_, bits)) => i64::from(bits.count_ones()).into(),
            None => self.set(var).size(),
        }
    }

    #[inline]
    pub fn contains(&self, var: Var, value: &Int) -> bool {
        let (domain, near) = (&self.domains[var.index()], value.saturated());
        (domain.min..=domain.max).contains(&near)
            && match domain.bits {
                0 => self.list(var).is_none_or(|set| set.contains(value)),
                bits => bits >> (near - domain.min) & 1 == 1,
            }
    }

    pub fn set(&self, var: Var) -> Cow<'_, IntSet> {
        let Domain { min, max, bits, .. } = self.domains[var.index()];
        match self.list(var) {
            Some(set) => Cow::Borrowed(set),
            None if bits == 0 => Cow::Owned(IntSet::range(min.into(), max.into())),
            None => Cow::Owned(IntSet::from_bits(min, bits)),
        }
    }

    /// Visits the values of a small variable in ascending order.
    #[inline]
    pub fn each_value(&self, var: Var, mut visit: impl FnMut(i64)) {
        if let Some((base, bits)) = self.bits(var) {
            members(bits).for_each(|position| visit(base + position as i64));
        } else {
            for (min, max) in self.set(var).intervals() {
                (min.saturated()..=max.saturated()).for_each(&mut visit);
            }
        }
    }

    #[inline]
    pub(super) fn list(&self, var: Var) -> Option<&IntSet> {
        self.sets.get(self.domains[var.index()].set as usize)
    }
}
