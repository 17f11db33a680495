//! Machine words and integers of any size behind one trait, so that a propagator is written once.

use crate::fd::solver::{Int, Outcome, Store, Var};

/// The numbers that a linear propagator computes with.
pub trait Scalar: Clone + Ord + From<i64> + Into<Int> {
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn floor(&self, divisor: &Self) -> Self;
    fn ceil(&self, divisor: &Self) -> Self;
    fn is_finite(&self) -> bool;
    fn bounds(store: &Store, var: Var) -> (Self, Self);
    fn clamp_var(store: &mut Store, var: Var, min: &Self, max: &Self) -> Outcome;
}

impl Scalar for i64 {
    #[inline]
    fn plus(&self, other: &i64) -> i64 {
        self + other
    }
    #[inline]
    fn minus(&self, other: &i64) -> i64 {
        self - other
    }
    #[inline]
    fn times(&self, other: &i64) -> i64 {
        self * other
    }
    #[inline]
    fn floor(&self, divisor: &i64) -> i64 {
        match divisor {
            1 | -1 => self * divisor,
            _ => (self * divisor.signum()).div_euclid(divisor.abs()),
        }
    }
    #[inline]
    fn ceil(&self, divisor: &i64) -> i64 {
        -(-self).floor(divisor)
    }
    #[inline]
    fn is_finite(&self) -> bool {
        true
    }
    #[inline]
    fn bounds(store: &Store, var: Var) -> (i64, i64) {
        store.small_bounds(var)
    }
    #[inline]
    fn clamp_var(store: &mut Store, var: Var, min: &i64, max: &i64) -> Outcome {
        store.clamp_small(var, *min, *max)
    }
}

impl Scalar for Int {
    fn plus(&self, other: &Int) -> Int {
        self + other
    }
    fn minus(&self, other: &Int) -> Int {
        self - other
    }
    fn times(&self, other: &Int) -> Int {
        self * other
    }
    fn floor(&self, divisor: &Int) -> Int {
        self.div_floor(divisor)
    }
    fn ceil(&self, divisor: &Int) -> Int {
        self.div_ceil(divisor)
    }
    fn is_finite(&self) -> bool {
        Int::is_finite(self)
    }
    fn bounds(store: &Store, var: Var) -> (Int, Int) {
        store.bounds(var)
    }
    fn clamp_var(store: &mut Store, var: Var, min: &Int, max: &Int) -> Outcome {
        store.clamp(var, min, max)
    }
}
