//! School arithmetic on natural numbers, as slices of words with the lowest first.
//!
//! An operand has no zero at the top. A result is written to `out`, and may have some.

use std::cmp::Ordering;

use num_modular::{Normalized2by1Divisor, Normalized3by2Divisor};

#[inline]
fn join(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

#[inline]
fn split(both: u128) -> (u64, u64) {
    ((both >> 64) as u64, both as u64)
}

#[inline]
pub fn compare(x: &[u64], y: &[u64]) -> Ordering {
    (x.len().cmp(&y.len())).then_with(|| x.iter().rev().cmp(y.iter().rev()))
}

/// Adds or subtracts word by word, and returns the last carry.
#[inline(always)]
fn ripple(long: &[u64], short: &[u64], out: &mut [u64], step: impl Fn(u64, u64, bool) -> (u64, bool)) -> bool {
    let mut carry = false;
    // Within a block the carry stays in the processor's flag.
    let (blocks, _) = short.as_chunks::<4>();
    let operands = long.as_chunks::<4>().0.iter().zip(blocks);
    for (out, (x, y)) in out.as_chunks_mut::<4>().0.iter_mut().zip(operands) {
        for index in 0..4 {
            (out[index], carry) = step(x[index], y[index], carry);
        }
    }
    for index in 4 * blocks.len()..long.len() {
        (out[index], carry) = step(long[index], short.get(index).map_or(0, |&y| y), carry);
    }
    carry
}

/// `out` has one word more than `long`.
pub fn add<'o>(long: &[u64], short: &[u64], out: &'o mut [u64]) -> &'o [u64] {
    out[long.len()] = ripple(long, short, out, u64::carrying_add).into();
    out
}

/// `out` is as long as `larger`.
pub fn subtract<'o>(larger: &[u64], smaller: &[u64], out: &'o mut [u64]) -> &'o [u64] {
    ripple(larger, smaller, out, u64::borrowing_sub);
    out
}

/// `out` is as long as both factors together.
pub fn multiply<'o>(long: &[u64], short: &[u64], out: &'o mut [u64]) -> &'o [u64] {
    let Some(&first) = short.first() else {
        return &[];
    };
    let mut carry = 0;
    for (out, word) in out.iter_mut().zip(long) {
        (*out, carry) = word.carrying_mul(first, carry);
    }
    out[long.len()] = carry;
    for (place, &factor) in short.iter().enumerate().skip(1) {
        out[place + long.len()] = add_product(&mut out[place..], long, factor);
    }
    out
}

/// Adds `x * factor` to as many words of `sum` as `x` has, and returns the carry.
#[inline(always)]
fn add_product(sum: &mut [u64], x: &[u64], factor: u64) -> u64 {
    let mut carry = 0;
    for (sum, word) in sum.iter_mut().zip(x) {
        // The carry comes in last, so that the rest need not wait for it.
        let (low, high) = word.carrying_mul(factor, *sum);
        let (low, overflow) = low.overflowing_add(carry);
        (*sum, carry) = (low, high + u64::from(overflow));
    }
    carry
}

/// Takes `x * factor` from as many words of `rest` as `x` has, and returns the borrow.
#[inline(always)]
fn subtract_product(rest: &mut [u64], x: &[u64], factor: u64) -> u64 {
    let mut borrow = 0;
    for (rest, word) in rest.iter_mut().zip(x) {
        let (low, high) = word.carrying_mul(factor, 0);
        let (low, first) = rest.overflowing_sub(low);
        let (low, second) = low.overflowing_sub(borrow);
        (*rest, borrow) = (low, high + u64::from(first) + u64::from(second));
    }
    borrow
}

/// What a shift up by `bits`, of which there are fewer than 64, moves out of `word`.
#[inline(always)]
fn spill(word: u64, bits: u32) -> u64 {
    word >> 1 >> (63 - bits)
}

/// Fills as many words as `x` has, and returns what is shifted out of them.
#[inline]
pub fn shift_up(x: &[u64], bits: u32, out: &mut [u64]) -> u64 {
    let mut carry = 0;
    for (out, &word) in out.iter_mut().zip(x) {
        (*out, carry) = (word << bits | carry, spill(word, bits));
    }
    carry
}

/// `out` is at least as long as `x`.
#[inline]
pub fn shift_down<'o>(x: &[u64], bits: u32, out: &'o mut [u64]) -> &'o [u64] {
    let out = &mut out[..x.len()];
    for (out, pair) in out.iter_mut().zip(x.windows(2)) {
        *out = pair[0] >> bits | pair[1] << 1 << (63 - bits);
    }
    if let (Some(out), Some(top)) = (out.last_mut(), x.last()) {
        *out = top >> bits;
    }
    out
}

/// `out` has one word more than both operands together.
pub fn quotient<'o>(x: &[u64], divisor: &[u64], out: &'o mut [u64]) -> &'o [u64] {
    match *divisor {
        _ if x.len() < divisor.len() => &[],
        [word] if word.is_power_of_two() => shift_down(x, word.trailing_zeros(), out),
        [word] => quotient_by_word(x, word, &mut out[..x.len()]),
        _ => divide(x, divisor, out).0,
    }
}

fn quotient_by_word<'o>(x: &[u64], divisor: u64, out: &'o mut [u64]) -> &'o [u64] {
    /// From this many words on, it pays to divide the two halves side by side.
    const LONG: usize = 12;
    let bits = divisor.leading_zeros();
    let scaled = Normalized2by1Divisor::<u64>::new(divisor << bits);
    let step = |rest: &mut u64, word: &mut u64| {
        (*word, *rest) = scaled.div_rem_2by1(join(*rest, *word));
    };
    let mut upper_rest = shift_up(x, bits, out);
    let half = if x.len() < LONG { 0 } else { x.len() / 2 };
    let (lower, upper) = out.split_at_mut(half);
    let mut upper = upper.iter_mut().rev();
    // Each step waits for the one before, so two chains of steps take no longer than one.
    if half > 0 {
        let mut lower_rest = remainder_by_word(&x[half..], divisor) << bits | spill(x[half - 1], bits);
        for (low, high) in lower.iter_mut().rev().zip(&mut upper) {
            step(&mut lower_rest, low);
            step(&mut upper_rest, high);
        }
    }
    upper.for_each(|word| step(&mut upper_rest, word));
    out
}

/// `out` has one word more than both operands together.
pub fn remainder<'o>(x: &[u64], divisor: &[u64], out: &'o mut [u64]) -> &'o [u64] {
    match *divisor {
        _ if x.len() < divisor.len() => shift_down(x, 0, out),
        [word] => {
            out[0] = remainder_by_word(x, word);
            &out[..1]
        }
        _ => divide(x, divisor, out).1,
    }
}

#[inline]
fn remainder_by_word(x: &[u64], divisor: u64) -> u64 {
    if divisor.is_power_of_two() {
        return x[0] & (divisor - 1);
    }
    let reduce = |value: u128| (value % u128::from(divisor)) as u64;
    if x.len() <= 2 {
        return reduce(join(x.get(1).map_or(0, |&high| high), x[0]));
    }
    // With the remainders of the powers of 2^64, words fold into two with no division. The sum of
    // the remainders in use is below 2^64, so nothing overflows.
    let times = |word: u64, power: u64| u128::from(word) * u128::from(power);
    let first = divisor.wrapping_neg() % divisor;
    let second = reduce(times(first, first));
    let (mut rest, mut folded) = (x, 0);
    if divisor < 1 << 62 {
        let third = reduce(times(first, second));
        while let [lower @ .., a, b] = rest {
            let (d, c) = split(folded);
            folded = u128::from(*a) + times(*b, first) + times(c, second) + times(d, third);
            rest = lower;
        }
    }
    reduce(rest.iter().rfold(folded, |folded, &a| {
        let (c, b) = split(folded);
        u128::from(a) + times(b, first) + times(c, second)
    }))
}

/// The quotient and the remainder, by Knuth's algorithm D. The divisor has at least two words, and
/// no more than `x`.
fn divide<'o>(x: &[u64], divisor: &[u64], out: &'o mut [u64]) -> (&'o [u64], &'o [u64]) {
    let length = divisor.len();
    let bits = divisor[length - 1].leading_zeros();
    // Both are scaled until the divisor's top bit is set. The quotient takes the words that the
    // dividend gives up.
    let (scaled, rest) = out.split_at_mut(length);
    shift_up(divisor, bits, scaled);
    rest[x.len()] = shift_up(x, bits, rest);
    let leading = join(scaled[length - 1], scaled[length - 2]);
    let estimator = Normalized3by2Divisor::<u64, u128>::new(leading);
    for place in (0..=x.len() - length).rev() {
        let window = &mut rest[place..=place + length];
        let top = join(window[length], window[length - 1]);
        let (mut digit, overdrawn);
        if top < leading {
            // The estimate comes with what it leaves of the top words.
            let left;
            (digit, left) = estimator.div_rem_3by2(window[length - 2], top);
            let borrow = subtract_product(window, &scaled[..length - 2], digit);
            let (left, below_zero) = left.overflowing_sub(borrow.into());
            ((window[length - 1], window[length - 2]), overdrawn) = (split(left), below_zero);
        } else {
            digit = u64::MAX;
            overdrawn = subtract_product(window, scaled, digit) > window[length];
        }
        // The estimate is right, or rarely one too large.
        if overdrawn {
            add_product(window, scaled, 1);
            digit -= 1;
        }
        window[length] = digit;
    }
    let (remainder, quotient) = rest.split_at(length);
    (quotient, shift_down(remainder, bits, scaled))
}
