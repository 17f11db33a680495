//! Functions of integers alone: division, divisors, modular powers and random choice.

use std::borrow::Cow;

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::operators::{abs, multiply, on_big};
use super::{ArithError, Context, Function, Outcome, float};
use crate::term::Number::{self, Big, Float, Int};

/// The cost of a greatest common divisor is the square of the smaller number's size.
const MAX_GCD_BITS: usize = 1 << 21;

/// A modular power costs about the exponent's bits, times the modulus's to the power 1.5.
const MAX_POWM_COST: f64 = 1e11;

/// The number for the exact result of an operation on two `i64`s.
#[inline]
pub(super) fn wide(value: i128) -> Number {
    i64::try_from(value).map_or_else(|_| Big(value.into()), Int)
}

/// An argument that must be an integer.
pub(super) fn big(number: &Number, function: Function) -> Outcome<Cow<'_, IBig>> {
    match number {
        Int(value) => Ok(Cow::Owned((*value).into())),
        Big(value) => Ok(Cow::Borrowed(value)),
        Float(_) => float::to_float(number).and(Err(ArithError::not_a("integer", number, function))),
    }
}

/// An argument that must be an integer of zero or more.
pub(super) fn natural(number: &Number, function: Function) -> Outcome<UBig> {
    UBig::try_from(big(number, function)?.into_owned())
        .map_err(|_| ArithError::outside("not_less_than_zero", number, function))
}

/// An argument that must be an integer of one or more.
pub(super) fn positive(number: &Number, function: Function) -> Outcome<UBig> {
    UBig::try_from(big(number, function)?.into_owned())
        .ok()
        .filter(|value| !value.is_zero())
        .ok_or_else(|| ArithError::outside("not_less_than_one", number, function))
}

/// Quotient and remainder. The quotient rounds down for `div` and `mod`, and otherwise to zero.
#[inline]
pub(super) fn divide(x: &Number, y: &Number, function: Function) -> Outcome<(Number, Number)> {
    let floored = matches!(function, Function::Div | Function::Mod);
    if let (Int(x), Int(y)) = (x, y)
        && let Some(quotient) = x.checked_div(*y)
    {
        let remainder = x % y;
        if floored && remainder != 0 && (remainder < 0) != (*y < 0) {
            return Ok((Int(quotient - 1), Int(remainder + y)));
        }
        return Ok((Int(quotient), Int(remainder)));
    }
    divide_big(x, y, function, floored)
}

#[inline(never)]
fn divide_big(x: &Number, y: &Number, function: Function, floored: bool) -> Outcome<(Number, Number)> {
    let (x, y) = (&*big(x, function)?, &*big(y, function)?);
    if y.is_zero() {
        return Err(ArithError::zero_divisor(function));
    }
    let (quotient, remainder) = x.div_rem(y);
    if floored && !remainder.is_zero() && remainder.sign() != y.sign() {
        return Ok(((quotient - IBig::ONE).into(), (remainder + y).into()));
    }
    Ok((quotient.into(), remainder.into()))
}

pub(super) fn gcd(x: &Number, y: &Number, function: Function) -> Outcome {
    on_big(x, y, function, |x, y| {
        if x.bit_len().min(y.bit_len()) > MAX_GCD_BITS {
            return Err(ArithError::TooLarge);
        }
        let divisor = if x.is_zero() { y.unsigned_abs() } else { x.gcd(y) };
        Ok(IBig::from(divisor).into())
    })
}

pub(super) fn lcm(x: &Number, y: &Number, context: &Context) -> Outcome {
    match gcd(x, y, Function::Lcm)? {
        Int(0) => Ok(Int(0)),
        divisor => Ok(abs(&multiply(&divide(x, &divisor, Function::Lcm)?.0, y, context)?)),
    }
}

pub(super) fn modular_power(base: &Number, exponent: &Number, modulus: &Number) -> Outcome {
    let base = natural(base, Function::Powm)?;
    let exponent = natural(exponent, Function::Powm)?;
    let modulus = positive(modulus, Function::Powm)?;
    if modulus.is_one() {
        return Ok(Int(0));
    }
    if exponent.bit_len() as f64 * (modulus.bit_len() as f64).powf(1.5) > MAX_POWM_COST {
        return Err(ArithError::TooLarge);
    }
    let ring = ConstDivisor::new(modulus);
    Ok(IBig::from(ring.reduce(base).pow(&exponent).residue()).into())
}

pub(super) fn random(bound: &Number, context: &mut Context) -> Outcome {
    let bound = match bound {
        Float(value) if value.fract() == 0.0 => &float::to_integer(bound, f64::trunc)?,
        _ => bound,
    };
    Ok(IBig::from(context.random().below(&positive(bound, Function::Random)?)).into())
}

const NO_RATIONALS: ArithError = ArithError::Unsupported("rational numbers");

/// `rational/1` and `rationalize/1`, as far as integers reach.
pub(super) fn rational(x: &Number) -> Outcome {
    match x {
        Float(value) if value.fract() != 0.0 => float::to_float(x).and(Err(NO_RATIONALS)),
        _ => float::to_integer(x, f64::trunc),
    }
}

/// `rdiv/2`, as far as integers reach.
pub(super) fn exact_quotient(x: &Number, y: &Number) -> Outcome {
    let (x, y) = (numerator(x, Function::Rdiv)?, numerator(y, Function::Rdiv)?);
    match divide(&x, &y, Function::Divide)? {
        (quotient, Int(0)) => Ok(quotient),
        _ => Err(NO_RATIONALS),
    }
}

pub(super) fn numerator(x: &Number, function: Function) -> Outcome {
    match x {
        Float(_) => Err(ArithError::not_a("rational", x, function)),
        _ => Ok(x.clone()),
    }
}
