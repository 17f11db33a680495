//! Prolog's numbers: unbounded integers and floats.

use std::fmt;

use dashu_int::IBig;

/// A Prolog number.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    /// An integer that fits 64 bits.
    Int(i64),
    /// An integer that does not fit 64 bits. `Number::from` picks the right variant.
    Big(IBig),
    /// A double-precision float.
    Float(f64),
}

impl Number {
    /// The most bits in an integer, which is about ten million digits. No operation on integers
    /// can be interrupted, and this keeps each to a second or two.
    pub const MAX_BITS: usize = 1 << 25;
}

impl From<IBig> for Number {
    fn from(value: IBig) -> Self {
        i64::try_from(&value).map_or(Number::Big(value), Number::Int)
    }
}

impl fmt::Display for Number {
    /// Writes the number as `writeq/1` does.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number::Int(value) => value.fmt(f),
            Number::Big(value) => value.fmt(f),
            Number::Float(value) => write_float(f, *value),
        }
    }
}

/// The shortest digits that read back as `value`, always with a fraction.
fn write_float(f: &mut fmt::Formatter<'_>, value: f64) -> fmt::Result {
    if value.is_nan() {
        return f.write_str("1.5NaN");
    }
    if value.is_infinite() {
        return f.write_str(if value < 0.0 { "-1.0Inf" } else { "1.0Inf" });
    }
    let whole = value.fract() == 0.0;
    let size = value.abs();
    if size == 0.0 || (size >= 1e-4 && (size < 1e15 || !whole)) {
        return write!(f, "{value}{}", if whole { ".0" } else { "" });
    }
    let text = format!("{value:e}");
    let (digits, exponent) = text.split_once('e').ok_or(fmt::Error)?;
    let exponent: i32 = exponent.parse().map_err(|_| fmt::Error)?;
    let fraction = if digits.contains('.') { "" } else { ".0" };
    write!(f, "{digits}{fraction}e{exponent:+}")
}
