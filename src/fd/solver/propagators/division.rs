//! Quotients and remainders. The divisor `y` is never zero, and `floored` tells whether the
//! quotient is rounded down or towards zero.

use super::arithmetic::{hull, magnitude, signed_parts};
use super::order::equate;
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
    let natural = !low.is_negative() && store.min(y).is_positive();
    let divisors = |store: &Store| signed_parts(y, store).flat_map(|(from, to)| [from, to]);
    let (min, max) = hull(divisors(store).flat_map(|divisor| [&low, &high].map(|end| divide(end, &divisor, floored))));
    if store.is_fixed(x) {
        store.clamp(z, &min, &max)?;
    } else {
        let largest = magnitude(x, store);
        store.clamp(z, &if natural { Int::ZERO } else { -&largest }, &largest)?;
        store.confine(z, &min, &max)?;
    }
    let (min, max) = store.bounds(z);
    let (from, to) = hull(divisors(store).flat_map(|it| <[Int; 2]>::from(dividends(&min, &max, &it, floored))));
    if natural && store.is_fixed(z) {
        store.clamp(x, &from, &to)?;
    } else if store.is_finite(y) {
        store.confine(x, &from, &to)?;
    }
    bound_divisor(x, y, z, floored, store)?;
    Ok(Status::Active(Event::BOUNDS))
}

/// Bounds `y` in `z = x / y`.
fn bound_divisor(x: Var, y: Var, z: Var, floored: bool, store: &mut Store) -> Outcome {
    let ((low, high), (min, max)) = (store.bounds(x), store.bounds(z));
    let (mut from, mut to) = (Int::Inf, Int::Sup);
    let nonzero = min.is_positive() || max.is_negative();
    // A quotient that is not zero mostly keeps the divisor small, and gives it a sign too.
    if nonzero && (!floored || min.is_positive()) {
        to = magnitude(x, store).div_trunc(&min.abs().min(max.abs()));
        from = -&to;
    }
    if nonzero && (!low.is_negative() || !high.is_positive()) {
        if min.is_positive() == high.is_positive() { from = Int::ONE } else { to = Int::MINUS_ONE }
    }
    if low != high || !nonzero && min != max {
        return store.confine(y, &from, &to);
    }
    store.clamp(y, &from, &to)?;
    let too_small = low.abs().div_trunc(&magnitude(z, store).next());
    store.intersect(y, &IntSet::range(-&too_small, too_small).complement())
}

/// `z` is what is left of `x` after division by `y`.
pub fn remainder(x: Var, y: Var, z: Var, floored: bool, store: &mut Store) -> Outcome<Status> {
    if x == y {
        store.fix(z, &Int::ZERO)?;
        return Ok(Status::Entailed);
    }
    let ((low, high), (least_divisor, greatest_divisor)) = (store.bounds(x), store.bounds(y));
    let (from, to) = if !floored {
        let limit = magnitude(y, store).previous();
        ((-&limit).max(low.clone()), limit.min(high.clone()))
    } else if !low.is_negative() && least_divisor.is_positive() {
        (Int::ZERO, greatest_divisor.previous().min(high.clone()))
    } else {
        (least_divisor.next(), greatest_divisor.previous())
    };
    let (from, to) = (from.min(Int::ZERO), to.max(Int::ZERO));
    if floored && !store.is_fixed(y) { store.confine(z, &from, &to) } else { store.clamp(z, &from, &to) }?;
    let (min, max) = store.bounds(z);
    match (floored, min.is_positive(), max.is_negative()) {
        (true, true, _) => store.confine(y, &min.next(), &Int::Sup)?,
        (true, _, true) => store.confine(y, &Int::Inf, &max.previous())?,
        (false, true, _) => store.confine(x, &min, &Int::Sup)?,
        (false, _, true) => store.confine(x, &Int::Inf, &max)?,
        _ => {}
    }
    if let Some(divisor) = store.value(y) {
        if [&low, &high].iter().all(|end| divide(end, &divisor, floored).is_zero()) {
            return equate(z, x, false, &Int::ZERO, store);
        }
        let step = divisor.abs();
        // How far an end of `x` has to move in, when it is so far past where a remainder starts.
        let inwards = |past: Int| match past.is_finite().then(|| past.modulo(&step)) {
            Some(past) if past > &max - &min => &step - &past,
            _ => Int::ZERO,
        };
        store.clamp(x, &(&low + &inwards(&low - &min)), &(&high - &inwards(&max - &high)))?;
    }
    Ok(Status::Active(Event::BOUNDS))
}
