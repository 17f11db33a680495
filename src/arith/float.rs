//! Conversions between integers and floats, and the check that every float result passes.

use dashu_int::IBig;

use super::{ArithError, Outcome};
use crate::term::Number::{self, Big, Float, Int};

/// The nearest float, which is infinite for a huge integer.
#[inline]
pub(super) fn nearest(number: &Number) -> f64 {
    match number {
        Int(value) => *value as f64,
        Big(value) => value.to_f64().value(),
        Float(value) => *value,
    }
}

/// A number as a finite float, as `float/1` gives it.
#[inline]
pub fn to_float(number: &Number) -> Result<f64, ArithError> {
    finite(nearest(number))
}

#[inline]
fn finite(value: f64) -> Outcome<f64> {
    if value.is_finite() {
        Ok(value)
    } else if value.is_nan() {
        Err(ArithError::UNDEFINED)
    } else {
        Err(ArithError::OVERFLOW)
    }
}

/// An operand: a float is taken as it is, and an integer must have a finite float.
#[inline]
pub(super) fn operand(number: &Number) -> Outcome<f64> {
    match number {
        Float(value) => Ok(*value),
        _ => to_float(number),
    }
}

#[inline]
pub(super) fn checked(result: f64) -> Outcome {
    finite(result).map(Float)
}

#[inline]
pub(super) fn unary(x: &Number, function: impl Fn(f64) -> f64) -> Outcome {
    checked(function(to_float(x)?))
}

#[inline]
pub(super) fn binary(x: &Number, y: &Number, function: impl Fn(f64, f64) -> f64) -> Outcome {
    checked(function(operand(x)?, operand(y)?))
}

/// Like [`binary`], but an infinite argument is an error even where the result would be finite.
pub(super) fn of_finite(x: &Number, y: &Number, function: fn(f64, f64) -> f64) -> Outcome {
    checked(function(to_float(x)?, to_float(y)?))
}

/// Rounds to an integer. Infinities and NaN stay as they are.
pub(super) fn to_integer(x: &Number, round: impl Fn(f64) -> f64) -> Outcome {
    let Float(value) = x else {
        return Ok(x.clone());
    };
    let whole = round(*value);
    if whole.abs() < i64::MAX as f64 {
        return Ok(Int(whole as i64));
    }
    Ok(IBig::try_from(whole).map_or(Float(whole), Number::from))
}

/// Applies `part` to a float; an integer has the part `of_integer`.
pub(super) fn part(x: &Number, part: fn(f64) -> f64, of_integer: &Number) -> Outcome {
    match x {
        Float(value) => checked(part(*value)),
        _ => Ok(of_integer.clone()),
    }
}
