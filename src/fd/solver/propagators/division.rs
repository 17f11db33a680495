//! Quotients and remainders. The divisor `y` is never zero, and `floored` tells whether the
//! quotient is rounded down or towards zero.

use super::arithmetic::{hull, magnitude, signed_parts};
use super::{Status, entailed_if};
use crate::fd::solver::{Event, Int, IntSet, Outcome, Store, Var};

fn divide(dividend: &Int, divisor: &Int, floored: bool) -> Int {
    if floored { dividend.div_floor(divisor) } else { dividend.div_trunc(divisor) }
}

/// The dividends that give a quotient from `min` to `max`.
fn dividends(min: &Int, max: &Int, divisor: &Int, floored: bool) -> (Int, Int) {
    let step = divisor.abs();
    let spare = step.previous();
    let below = if floored || min.is_positive() { &Int::ZERO } else { &spare };
    let above = if floored || !max.is_negative() { &spare } else { &Int::ZERO };
    let (from, to) = (&(min * &step) - below, &(max * &step) + above);
    if divisor.is_negative() { (-&to, -&from) } else { (from, to) }
}

/// `z = x / divisor`, interval by interval.
pub fn quotient_by(divisor: &Int, x: Var, z: Var, floored: bool, store: &mut Store) -> Outcome<Status> {
    let quotients = store.set(x).map(|min, max| hull([min, max].map(|end| divide(end, divisor, floored))));
    store.intersect(z, &quotients)?;
    let checked = store.is_fixed(z);
    store.intersect(x, &store.set(z).map(|min, max| dividends(min, max, divisor, floored)))?;
    Ok(entailed_if(checked, Event::ANY))
}

/// `z = x / y`.
pub fn quotient(x: Var, y: Var, z: Var, floored: bool, store: &mut Store) -> Outcome<Status> {
    if let Some(divisor) = store.value(y) {
        return quotient_by(&divisor, x, z, floored, store);
    } else if x == y {
        store.fix(z, &Int::ONE)?;
        return Ok(Status::Entailed);
    }
    let (low, high) = store.bounds(x);
    let divisors = || signed_parts(y, store).flat_map(|(from, to)| [from, to]);
    let (min, max) = hull(divisors().flat_map(|divisor| [&low, &high].map(|end| divide(end, &divisor, floored))));
    store.clamp(z, &min, &max)?;
    let (min, max) = store.bounds(z);
    if magnitude(y, store).is_finite() {
        let divisors = signed_parts(y, store).flat_map(|(from, to)| [from, to]);
        let (from, to) = hull(divisors.flat_map(|divisor| <[Int; 2]>::from(dividends(&min, &max, &divisor, floored))));
        store.clamp(x, &from, &to)?;
    }
    if min.is_positive() || max.is_negative() {
        // A quotient that is not zero gives the divisor a sign, and mostly keeps it small too.
        if !low.is_negative() || !high.is_positive() {
            if min.is_positive() == high.is_positive() {
                store.at_least(y, &Int::ONE)?;
            } else {
                store.at_most(y, &Int::MINUS_ONE)?;
            }
        }
        if !floored || min.is_positive() {
            let largest = magnitude(x, store).div_trunc(&min.abs().min(max.abs()));
            store.clamp(y, &-&largest, &largest)?;
        }
    }
    let least_dividend = low.max(-&high).max(Int::ZERO);
    let too_small = least_dividend.div_trunc(&magnitude(z, store).next());
    store.intersect(y, &IntSet::range(-&too_small, too_small).complement())?;
    Ok(Status::Active(Event::BOUNDS))
}

/// `z` is what is left of `x` after division by `y`.
pub fn remainder(x: Var, y: Var, z: Var, floored: bool, store: &mut Store) -> Outcome<Status> {
    let ((low, high), (least_divisor, greatest_divisor)) = (store.bounds(x), store.bounds(y));
    let limit = magnitude(y, store).previous();
    if floored {
        store.clamp(z, &least_divisor.next().min(Int::ZERO), &greatest_divisor.previous().max(Int::ZERO))?;
        if !low.is_negative() && least_divisor.is_positive() {
            store.at_most(z, &high)?;
        }
    } else {
        store.clamp(z, &(-&limit).max(low.clone()).min(Int::ZERO), &limit.min(high.clone()).max(Int::ZERO))?;
    }
    let (min, max) = store.bounds(z);
    match (floored, min.is_positive(), max.is_negative()) {
        (true, true, _) => store.at_least(y, &min.next())?,
        (true, _, true) => store.at_most(y, &max.previous())?,
        (false, true, _) => store.at_least(x, &min)?,
        (false, _, true) => store.at_most(x, &max)?,
        _ => {}
    }
    if let Some(divisor) = store.value(y) {
        let step = divisor.abs();
        // How far an end of `x` has to move in, when it is so far past where a remainder starts.
        let inwards = |past: Int| match past.is_finite().then(|| past.modulo(&step)) {
            Some(past) if past > &max - &min => &step - &past,
            _ => Int::ZERO,
        };
        store.clamp(x, &(&low + &inwards(&low - &min)), &(&high - &inwards(&max - &high)))?;
        let whole = divide(&low, &divisor, floored);
        if whole.is_finite() && whole == divide(&high, &divisor, floored) {
            let taken = &whole * &divisor;
            store.clamp(z, &(&low - &taken), &(&high - &taken))?;
        }
    }
    Ok(Status::Active(Event::BOUNDS))
}
