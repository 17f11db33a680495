//! The ways to order numbers, and the functions that choose by them.

use std::cmp::Ordering;

use dashu_int::IBig;

use super::float::nearest;
use crate::term::Number::{self, Big, Float, Int};

/// Arithmetic comparison: an integer meets a float as a float. `None` if either is NaN.
#[inline]
pub fn compare(x: &Number, y: &Number) -> Option<Ordering> {
    match (x, y) {
        (Int(x), Int(y)) => Some(x.cmp(y)),
        (Big(x), Big(y)) => Some(x.cmp(y)),
        (Big(x), Int(y)) => Some(x.cmp(&IBig::from(*y))),
        (Int(x), Big(y)) => Some(IBig::from(*x).cmp(y)),
        _ => nearest(x).partial_cmp(&nearest(y)),
    }
}

/// Comparison by exact value. `None` if either is NaN.
pub(super) fn exact(x: &Number, y: &Number) -> Option<Ordering> {
    let rounded = compare(x, y)?;
    // Rounding can only make different numbers look equal, and only when the float is whole.
    let against = |integer: &Number, float: f64| match IBig::try_from(float) {
        Ok(whole) => compare(integer, &whole.into()),
        Err(_) => 0.0.partial_cmp(&float),
    };
    match (x, y) {
        _ if rounded.is_ne() => Some(rounded),
        (Int(_) | Big(_), Float(y)) => against(x, *y),
        (Float(x), Int(_) | Big(_)) => against(y, *x).map(Ordering::reverse),
        _ => Some(rounded),
    }
}

/// The standard order of terms: by exact value, with NaN first, `-0.0` before `0.0`, and a float
/// before an equal integer.
#[inline]
pub fn standard_order(x: &Number, y: &Number) -> Ordering {
    if let (Int(x), Int(y)) = (x, y) {
        return x.cmp(y);
    }
    match exact(x, y) {
        Some(order) => order.then_with(|| rank(x).cmp(&rank(y))),
        None => is_nan(y).cmp(&is_nan(x)),
    }
}

/// Orders numbers of equal value.
fn rank(number: &Number) -> u8 {
    match number {
        Float(value) if *value == 0.0 && value.is_sign_negative() => 0,
        Float(_) => 1,
        _ => 2,
    }
}

fn is_nan(number: &Number) -> bool {
    matches!(number, Float(value) if value.is_nan())
}

/// `max/2` or `min/2`: the number on the `wanted` side. NaN wins, and a float wins a tie.
pub(super) fn extreme(x: &Number, y: &Number, wanted: Ordering) -> Number {
    let first = match compare(x, y) {
        None => is_nan(x),
        Some(Ordering::Equal) if rank(x) == 0 || rank(y) == 0 => rank(x).cmp(&rank(y)) == wanted,
        Some(Ordering::Equal) => matches!(x, Float(_)),
        Some(order) => order == wanted,
    };
    if first { x.clone() } else { y.clone() }
}

/// `maxr/2` or `minr/2`: by exact value. NaN loses, and an integer wins a tie.
pub(super) fn exact_extreme(x: &Number, y: &Number, wanted: Ordering) -> Number {
    let first = match (exact(x, y), x, y) {
        (None, ..) => is_nan(y),
        (Some(Ordering::Equal), Float(x), Float(y)) => x.total_cmp(y) == wanted,
        (Some(Ordering::Equal), ..) => matches!(y, Float(_)),
        (Some(order), ..) => order == wanted,
    };
    if first { x.clone() } else { y.clone() }
}
