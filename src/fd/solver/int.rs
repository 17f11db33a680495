//! The integers with both infinities: the values and bounds of domains.
//!
//! `Big` never holds a value that fits `Small`. The sum of opposite infinities is not defined,
//! and callers never form it; zero times infinity is zero, as interval arithmetic needs.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, Gcd, NthRoot, UnsignedAbs};

use crate::term::Number;

/// An integer of any size, or an infinity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Int {
    Inf,
    Small(i64),
    Big(Arc<IBig>),
    Sup,
}

use Int::{Big, Inf, Small, Sup};

impl Int {
    pub const ZERO: Int = Small(0);
    pub const ONE: Int = Small(1);
    pub const MINUS_ONE: Int = Small(-1);

    pub fn is_finite(&self) -> bool {
        !matches!(self, Inf | Sup)
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Small(0))
    }

    pub fn is_negative(&self) -> bool {
        self.saturated() < 0
    }

    pub fn is_positive(&self) -> bool {
        self.saturated() > 0
    }

    /// The nearest 64-bit integer.
    #[inline]
    pub fn saturated(&self) -> i64 {
        match self {
            Small(value) => *value,
            Big(value) if **value > IBig::ZERO => i64::MAX,
            Sup => i64::MAX,
            Big(_) | Inf => i64::MIN,
        }
    }

    /// The value of a finite integer.
    pub fn to_big(&self) -> IBig {
        match self {
            Big(value) => (**value).clone(),
            other => IBig::from(other.saturated()),
        }
    }

    /// The value of a finite integer.
    pub fn to_number(&self) -> Number {
        match self {
            Big(value) => Number::Big((**value).clone()),
            other => Number::Int(other.saturated()),
        }
    }

    /// The number, if it is an integer.
    pub fn from_number(number: Number) -> Option<Int> {
        match number {
            Number::Int(value) => Some(Small(value)),
            Number::Big(value) => Some(value.into()),
            Number::Float(_) => None,
        }
    }

    /// How many bits the magnitude of a finite integer takes.
    pub fn bits(&self) -> usize {
        match self {
            Big(value) => value.bit_len(),
            other => other.saturated().unsigned_abs().bit_len(),
        }
    }

    pub fn abs(&self) -> Int {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn next(&self) -> Int {
        self + &Int::ONE
    }

    pub fn previous(&self) -> Int {
        self - &Int::ONE
    }

    /// The quotient rounded towards zero. The divisor is not zero; an infinite one gives zero.
    pub fn div_trunc(&self, divisor: &Int) -> Int {
        match (self, divisor) {
            (Small(a), Small(b)) if *a != i64::MIN => Small(a / b),
            (_, Inf | Sup) => Int::ZERO,
            (Inf | Sup, _) => self * divisor,
            _ => (self.to_big() / divisor.to_big()).into(),
        }
    }

    /// The quotient rounded down.
    pub fn div_floor(&self, divisor: &Int) -> Int {
        let quotient = self.div_trunc(divisor);
        let below_zero = self.is_negative() != divisor.is_negative();
        if below_zero && &quotient * divisor != *self { quotient.previous() } else { quotient }
    }

    /// The quotient rounded up.
    pub fn div_ceil(&self, divisor: &Int) -> Int {
        -&(-self).div_floor(divisor)
    }

    /// The remainder that has the sign of the divisor. Both are finite.
    pub fn modulo(&self, divisor: &Int) -> Int {
        self - &(&self.div_floor(divisor) * divisor)
    }

    /// The greatest common divisor of two finite integers.
    pub fn gcd(&self, other: &Int) -> Int {
        match (self, other) {
            (Small(0), value) | (value, Small(0)) => value.abs(),
            (Small(1 | -1), _) | (_, Small(1 | -1)) => Int::ONE,
            _ => IBig::from(self.to_big().gcd(other.to_big())).into(),
        }
    }

    pub fn pow(&self, exponent: usize) -> Int {
        match self {
            _ if exponent == 0 => Int::ONE,
            Inf if exponent % 2 == 1 => Inf,
            Inf | Sup => Sup,
            Small(base @ -1..=1) => Small(base.pow(2 - exponent as u32 % 2)),
            _ => self.to_big().pow(exponent).into(),
        }
    }

    /// The greatest integer whose power is at most `self`. An even root needs `self >= 0`.
    pub fn root_floor(&self, degree: usize) -> Int {
        if !self.is_finite() || self.is_zero() {
            self.clone()
        } else if self.is_negative() {
            -&(-self).root_ceil(degree)
        } else if degree >= self.bits() {
            Int::ONE
        } else {
            IBig::from(NthRoot::nth_root(&self.to_big().unsigned_abs(), degree)).into()
        }
    }

    /// The least integer whose power is at least `self`. An even root needs `self >= 0`.
    pub fn root_ceil(&self, degree: usize) -> Int {
        if self.is_positive() { self.previous().root_floor(degree).next() } else { -&(-self).root_floor(degree) }
    }

    /// The greatest exponent that keeps `base` at most `self`, for `self >= 1` and `base >= 2`.
    pub fn log_floor(&self, base: &Int) -> Int {
        if !self.is_finite() {
            return Sup;
        }
        let base = base.to_big().unsigned_abs();
        Small(self.to_big().unsigned_abs().ilog(&base) as i64)
    }

    #[cold]
    fn wide_sum(&self, other: &Int) -> Int {
        match (self, other) {
            (Inf | Sup, _) => self.clone(),
            (_, Inf | Sup) => other.clone(),
            _ => (self.to_big() + other.to_big()).into(),
        }
    }

    #[cold]
    fn wide_product(&self, other: &Int) -> Int {
        if self.is_zero() || other.is_zero() {
            Int::ZERO
        } else if self.is_finite() && other.is_finite() {
            (self.to_big() * other.to_big()).into()
        } else if self.is_negative() == other.is_negative() {
            Sup
        } else {
            Inf
        }
    }

    #[cold]
    fn wide_order(&self, other: &Int) -> Ordering {
        let rank = |value: &Int| match value {
            Inf => -2,
            Small(_) => 0,
            Big(_) => value.saturated().signum(),
            Sup => 2,
        };
        match (self, other) {
            (Big(a), Big(b)) => a.cmp(b),
            _ => rank(self).cmp(&rank(other)),
        }
    }
}

impl From<i64> for Int {
    fn from(value: i64) -> Int {
        Small(value)
    }
}

impl From<IBig> for Int {
    fn from(value: IBig) -> Int {
        i64::try_from(&value).map_or_else(|_| Big(Arc::new(value)), Small)
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Int) -> Ordering {
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => self.wide_order(other),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Int {
    type Output = Int;

    #[inline]
    fn add(self, other: &Int) -> Int {
        if let (Small(a), Small(b)) = (self, other)
            && let Some(sum) = a.checked_add(*b)
        {
            return Small(sum);
        }
        self.wide_sum(other)
    }
}

impl Sub for &Int {
    type Output = Int;

    #[inline]
    fn sub(self, other: &Int) -> Int {
        self.add(&-other)
    }
}

impl Mul for &Int {
    type Output = Int;

    #[inline]
    fn mul(self, other: &Int) -> Int {
        if let (Small(a), Small(b)) = (self, other)
            && let Some(product) = a.checked_mul(*b)
        {
            return Small(product);
        }
        self.wide_product(other)
    }
}

impl Neg for &Int {
    type Output = Int;

    #[inline]
    fn neg(self) -> Int {
        self * &Int::MINUS_ONE
    }
}
