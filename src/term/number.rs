//! Prolog's numbers: unbounded integers and floats.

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

impl From<IBig> for Number {
    fn from(value: IBig) -> Self {
        i64::try_from(&value).map_or(Number::Big(value), Number::Int)
    }
}
