//! The operators that take integers and floats alike. Big integers stay out of line.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRem, EstimatedLog2};

use super::float::{self, checked, nearest, operand};
use super::integer::{big, wide};
use super::{ArithError, Context, Function, Outcome};
use crate::term::Number::{self, Big, Float, Int};

#[inline]
pub(super) fn add(x: &Number, y: &Number) -> Outcome {
    match (x, y) {
        (Int(x), Int(y)) => Ok(wide(i128::from(*x) + i128::from(*y))),
        (Float(_), _) | (_, Float(_)) => float::binary(x, y, |x, y| x + y),
        _ => on_big(x, y, Function::Add, |x, y| Ok((x + y).into())),
    }
}

#[inline]
pub(super) fn subtract(x: &Number, y: &Number) -> Outcome {
    match (x, y) {
        (Int(x), Int(y)) => Ok(wide(i128::from(*x) - i128::from(*y))),
        (Float(_), _) | (_, Float(_)) => float::binary(x, y, |x, y| x - y),
        _ => on_big(x, y, Function::Subtract, |x, y| Ok((x - y).into())),
    }
}

#[inline]
pub(super) fn multiply(x: &Number, y: &Number, context: &Context) -> Outcome {
    match (x, y) {
        (Int(x), Int(y)) => Ok(wide(i128::from(*x) * i128::from(*y))),
        (Float(_), _) | (_, Float(_)) => float::binary(x, y, |x, y| x * y),
        _ => on_big(x, y, Function::Multiply, |x, y| {
            context.admit(x.bit_len().saturating_add(y.bit_len()))?;
            Ok((x * y).into())
        }),
    }
}

/// Applies `operation` to two integers of any size.
#[inline(never)]
pub(super) fn on_big(
    x: &Number,
    y: &Number,
    function: Function,
    operation: impl FnOnce(&IBig, &IBig) -> Outcome,
) -> Outcome {
    operation(&*big(x, function)?, &*big(y, function)?)
}

/// An integer if both are integers and the division is exact, and otherwise a float.
pub(super) fn divide(x: &Number, y: &Number) -> Outcome {
    const BY_ZERO: fn() -> ArithError = || ArithError::zero_divisor(Function::Divide);
    match (x, y) {
        (Int(_) | Big(_), Int(0)) => Err(BY_ZERO()),
        (Int(x), Int(-1)) => Ok(wide(-i128::from(*x))),
        (Int(x), Int(y)) if x % y == 0 => Ok(Int(x / y)),
        (Int(x), Int(y)) => Ok(Float(*x as f64 / *y as f64)),
        (Int(_) | Big(_), Float(y)) if y.is_infinite() => Ok(Int(0)),
        (Float(_), _) | (_, Float(_)) => {
            let (x, y) = (operand(x)?, operand(y)?);
            if y == 0.0 && x != 0.0 && x.is_finite() {
                return Err(BY_ZERO());
            }
            checked(x / y)
        }
        _ => on_big(x, y, Function::Divide, |a, b| match a.div_rem(b) {
            (quotient, rest) if rest.is_zero() => Ok(quotient.into()),
            _ => float::binary(x, y, |x, y| x / y),
        }),
    }
}

pub(super) fn negate(x: &Number) -> Number {
    match x {
        Int(x) => wide(-i128::from(*x)),
        Big(x) => (-x).into(),
        Float(x) if x.is_nan() => Float(*x),
        Float(x) => Float(-x),
    }
}

fn is_negative(x: &Number) -> bool {
    nearest(x).is_sign_negative()
}

pub(super) fn abs(x: &Number) -> Number {
    if is_negative(x) { negate(x) } else { x.clone() }
}

pub(super) fn sign(x: &Number) -> Number {
    match x {
        Int(x) => Int(x.signum()),
        Big(x) => x.signum().into(),
        Float(x) if *x == 0.0 => Float(0.0),
        Float(x) => Float(x.signum()),
    }
}

pub(super) fn copy_sign(x: &Number, y: &Number) -> Number {
    if is_negative(x) == is_negative(y) { x.clone() } else { negate(x) }
}

/// `**` and `^`, which are the same function.
pub(super) fn power(x: &Number, y: &Number, context: &Context) -> Outcome {
    let exponent = nearest(y);
    match (x, y) {
        (Int(1), _) => Ok(Int(1)),
        _ if exponent == 0.0 => Ok(Int(1)),
        _ if exponent < 0.0 && nearest(x) == 0.0 => Err(ArithError::zero_divisor(Function::Power)),
        (Int(0), _) if exponent > 0.0 => Ok(Int(0)),
        (Int(-1), Int(_) | Big(_)) => Ok(Int(if big(y, Function::Power)?.bit(0) { -1 } else { 1 })),
        (Int(_) | Big(_), Int(exponent @ 0..)) => integer_power(x, *exponent, context),
        (Int(_) | Big(_), Big(_)) if exponent > 0.0 => Err(ArithError::TooLarge),
        _ => float::of_finite(x, y, f64::powf),
    }
}

fn integer_power(base: &Number, exponent: i64, context: &Context) -> Outcome {
    if let (Int(base), Ok(exponent)) = (base, u32::try_from(exponent))
        && let Some(result) = base.checked_pow(exponent)
    {
        return Ok(Int(result));
    }
    let base = big(base, Function::Power)?;
    context.admit((f64::from(base.log2_bounds().1) * exponent as f64) as usize)?;
    Ok(base.pow(exponent as usize).into())
}
