//! The commonest arithmetic on big integers, on their words where they lie.
//!
//! Most big integers are a few dozen words long, and then copying them into a [`Number`] costs more
//! than the operation. Whatever is rare, large or an error is left to [`Function::apply`].
//!
//! [`Number`]: crate::term::Number

use std::cmp::Ordering;

use super::{Function, magnitude};

/// No operand or shift is longer than this many words, which bounds the result.
const MAX_WORDS: usize = 1 << 14;

/// Up to this many words in the shorter factor or the divisor, the school methods are the quickest.
const SCHOOL_WORDS: usize = 24;

/// A borrowed integer.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    /// Whether it is below zero. This means nothing for zero.
    pub negative: bool,
    /// Its size, lowest word first and with no zero at the top.
    pub magnitude: &'a [u64],
}

impl<'a> Words<'a> {
    /// The integer with this sign and size. Zeros at the top are left out.
    #[inline]
    pub fn new(negative: bool, mut magnitude: &'a [u64]) -> Self {
        while let [lower @ .., 0] = magnitude {
            magnitude = lower;
        }
        Words { negative, magnitude }
    }

    /// The value, if it fits.
    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        match *self.magnitude {
            [] => Some(0),
            [size] if self.negative => 0_i64.checked_sub_unsigned(size),
            [size] => size.try_into().ok(),
            _ => None,
        }
    }

    /// The order of two integers.
    #[inline]
    pub fn compare(self, other: Words) -> Ordering {
        let sign = |x: Words| i8::from(!x.magnitude.is_empty()) * if x.negative { -1 } else { 1 };
        let sizes = || magnitude::compare(self.magnitude, other.magnitude);
        match sign(self).cmp(&sign(other)) {
            Ordering::Equal if self.negative => sizes().reverse(),
            Ordering::Equal => sizes(),
            order => order,
        }
    }
}

/// Room for one result at a time, which only ever grows.
#[derive(Clone, Debug, Default)]
pub struct Scratch(Vec<u64>);

impl Scratch {
    /// `function` of two integers, if it has a quick form.
    #[inline]
    pub fn apply(&mut self, function: Function, x: Words, y: Words) -> Option<Words<'_>> {
        let (a, b) = (x.magnitude, y.magnitude);
        let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
        if long.len() > MAX_WORDS {
            return None;
        }
        let same_sign = x.negative == y.negative;
        let divides = (1..=SCHOOL_WORDS).contains(&b.len());
        let (negative, magnitude) = match function {
            Function::Add | Function::Subtract if same_sign == (function == Function::Add) => {
                let sum = self.take(long.len() + 1);
                (x.negative, magnitude::add(long, short, sum))
            }
            Function::Add | Function::Subtract => {
                let flips = magnitude::compare(a, b).is_lt();
                let (larger, smaller) = if flips { (b, a) } else { (a, b) };
                let difference = magnitude::subtract(larger, smaller, self.take(larger.len()));
                (x.negative != flips, difference)
            }
            Function::Multiply if short.len() <= SCHOOL_WORDS => {
                let product = self.take(a.len() + b.len());
                (!same_sign, magnitude::multiply(long, short, product))
            }
            Function::IntDivide | Function::Div if divides && (same_sign || function == Function::IntDivide) => {
                let room = self.take(a.len() + b.len() + 1);
                (!same_sign, magnitude::quotient(a, b, room))
            }
            Function::Rem | Function::Mod if divides && (same_sign || function == Function::Rem) => {
                let room = self.take(a.len() + b.len() + 1);
                (x.negative, magnitude::remainder(a, b, room))
            }
            Function::ShiftLeft => {
                let (words, bits) = shift_count(y)?;
                let result = self.take(words + a.len() + 1);
                result[..words].fill(0);
                result[words + a.len()] = magnitude::shift_up(a, bits, &mut result[words..]);
                (x.negative, &*result)
            }
            Function::ShiftRight if !x.negative => {
                let (words, bits) = shift_count(y)?;
                let kept = a.get(words..)?;
                let result = self.take(kept.len());
                (false, magnitude::shift_down(kept, bits, result))
            }
            Function::BitAnd | Function::BitOr | Function::Xor if !x.negative && !y.negative => {
                (false, self.combine(function, long, short))
            }
            _ => return None,
        };
        Some(Words::new(negative, magnitude))
    }

    fn combine(&mut self, function: Function, long: &[u64], short: &[u64]) -> &[u64] {
        let kept = match function {
            Function::BitAnd => &long[..short.len()],
            _ => long,
        };
        let result = self.take(kept.len());
        result.copy_from_slice(kept);
        for (word, other) in result.iter_mut().zip(short) {
            match function {
                Function::BitAnd => *word &= other,
                Function::BitOr => *word |= other,
                _ => *word ^= other,
            }
        }
        result
    }

    /// So many words, with whatever they held before.
    #[inline]
    fn take(&mut self, count: usize) -> &mut [u64] {
        if self.0.len() < count {
            self.0.resize(count, 0);
        }
        &mut self.0[..count]
    }
}

/// The whole words and the further bits of a shift.
#[inline]
fn shift_count(count: Words) -> Option<(usize, u32)> {
    let bits = usize::try_from(count.to_i64()?).ok()?;
    (bits / 64 <= MAX_WORDS).then_some((bits / 64, (bits % 64) as u32))
}
