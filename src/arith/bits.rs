//! Bitwise functions. A negative integer is in two's complement, with endless leading ones.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use super::integer::{big, natural, positive, wide};
use super::operators::on_big;
use super::{Context, Function, Outcome};
use crate::term::Number::{self, Int};

#[inline]
pub(super) fn combine(
    x: &Number,
    y: &Number,
    function: Function,
    small: impl Fn(i64, i64) -> i64,
    large: impl Fn(&IBig, &IBig) -> IBig,
) -> Outcome {
    match (x, y) {
        (Int(x), Int(y)) => Ok(Int(small(*x, *y))),
        _ => on_big(x, y, function, |x, y| Ok(large(x, y).into())),
    }
}

pub(super) fn complement(x: &Number) -> Outcome {
    Ok((!&*big(x, Function::BitNot)?).into())
}

/// `<<` or `>>`. A negative count shifts the other way.
pub(super) fn shift(x: &Number, y: &Number, function: Function, context: &Context) -> Outcome {
    let left = function == Function::ShiftLeft;
    if let (Int(x), Int(count @ 0..64)) = (x, y) {
        return Ok(if left { wide(i128::from(*x) << count) } else { Int(x >> count) });
    }
    on_big(x, y, function, |x, y| {
        let count = usize::try_from(y.unsigned_abs()).unwrap_or(usize::MAX);
        if x.is_zero() {
            Ok(Int(0))
        } else if left == (*y > IBig::ZERO) {
            context.admit(x.bit_len().saturating_add(count))?;
            Ok((x << count).into())
        } else {
            Ok((x >> count.min(x.bit_len() + 1)).into())
        }
    })
}

pub(super) fn highest(x: &Number) -> Outcome {
    Ok(Int(positive(x, Function::Msb)?.bit_len() as i64 - 1))
}

pub(super) fn lowest(x: &Number) -> Outcome {
    Ok(Int(positive(x, Function::Lsb)?.trailing_zeros().unwrap_or(0) as i64))
}

pub(super) fn count(x: &Number) -> Outcome {
    Ok(Int(natural(x, Function::Popcount)?.count_ones() as i64))
}

pub(super) fn get(x: &Number, index: &Number) -> Outcome {
    let (x, index) = (natural(x, Function::GetBit)?, natural(index, Function::GetBit)?);
    Ok(Int(usize::try_from(index).is_ok_and(|index| x.bit(index)).into()))
}
