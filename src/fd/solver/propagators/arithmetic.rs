//! `z = f(x, y)`: products, powers, absolute values and extremes. Division has a file of its own.

use super::lookup::member;
use super::order::{at_most, equate};
use super::{Status, division};
use crate::fd::solver::{Event, Function, Halt, Int, IntSet, Outcome, Store, Var};

/// A bound with more bits than this is not worth computing.
const BOUND_BITS: usize = 1 << 16;

const TWO: Int = Int::Small(2);

/// `z = function(x, y)`, if `defined` is absent or true.
pub struct Application {
    function: Function,
    x: Var,
    y: Var,
    z: Var,
    defined: Option<Var>,
}

impl Application {
    pub fn new(function: Function, vars: &[Var]) -> Application {
        Application { function, x: vars[0], y: vars[1], z: vars[2], defined: vars.get(3).copied() }
    }

    pub fn run(&self, store: &mut Store) -> Outcome<Status> {
        let Application { function, x, y, z, defined } = *self;
        if let (Some(x), Some(y)) = (store.value(x), store.value(y)) {
            let value = function.apply(&x, &y, &mut store.arith)?;
            match defined {
                Some(defined) => store.fix(defined, &i64::from(value.is_some()).into())?,
                None if value.is_none() => return Err(Halt::Fail),
                None => {}
            }
            store.fix(z, &value.unwrap_or(Int::ZERO))?;
            return Ok(Status::Entailed);
        }
        if let Some(defined) = defined {
            if let Some(known) = self.is_defined(store) {
                store.fix(defined, &i64::from(known).into())?;
            }
            if store.value(defined) != Some(Int::ONE) {
                return Ok(Status::Active(Event::ANY));
            }
        }
        match function {
            Function::Times if x == y => constant_power(x, 2, z, store),
            Function::Times => times(x, y, z, store),
            Function::Power => power(x, y, z, store),
            Function::Abs => abs(x, z, store),
            Function::Min => extreme(x, y, z, false, store),
            Function::Max => extreme(x, y, z, true, store),
            Function::ShiftLeft => shift(x, y, z, true, store),
            Function::ShiftRight => shift(x, y, z, false, store),
            _ if function.divides() => {
                store.remove(y, &Int::ZERO)?;
                match function {
                    Function::Exact => times(y, z, x, store),
                    Function::Mod | Function::Rem => division::remainder(x, y, z, function == Function::Mod, store),
                    _ => division::quotient(x, y, z, function == Function::Div, store),
                }
            }
            _ => Ok(Status::Active(Event::FIXED)),
        }
    }

    /// Whether the function has a value, if the domains settle that.
    fn is_defined(&self, store: &Store) -> Option<bool> {
        match self.function {
            Function::Power => (!store.min(self.y).is_negative()).then_some(true),
            function if !function.divides() => None,
            _ if store.value(self.y) == Some(Int::ZERO) => Some(false),
            Function::Exact => None,
            _ => (!store.contains(self.y, &Int::ZERO)).then_some(true),
        }
    }
}

/// The least and greatest of some values.
pub fn hull(values: impl IntoIterator<Item = Int>) -> (Int, Int) {
    let widen = |(min, max): (Int, Int), value: Int| (min.min(value.clone()), max.max(value));
    values.into_iter().fold((Int::Sup, Int::Inf), widen)
}

/// The greatest absolute value of a variable.
pub fn magnitude(var: Var, store: &Store) -> Int {
    let (min, max) = store.bounds(var);
    min.abs().max(max.abs())
}

/// The negative and the positive part of a variable's range, those that are not empty.
pub fn signed_parts(var: Var, store: &Store) -> impl Iterator<Item = (Int, Int)> + use<> {
    let (min, max) = store.bounds(var);
    let parts = [(min.clone(), max.clone().min(Int::MINUS_ONE)), (min.max(Int::ONE), max)];
    parts.into_iter().filter(|(min, max)| min <= max)
}

fn times(x: Var, y: Var, z: Var, store: &mut Store) -> Outcome<Status> {
    for (factor, other) in [(x, y), (y, x)] {
        if let Some(factor) = store.value(factor) {
            return multiple(&factor, other, z, store);
        }
    }
    if !store.contains(z, &Int::ZERO) {
        store.remove(x, &Int::ZERO)?;
        store.remove(y, &Int::ZERO)?;
    }
    let ((a, b), (c, d)) = (store.bounds(x), store.bounds(y));
    if [&a, &b, &c, &d].iter().all(|bound| bound.bits() < BOUND_BITS) {
        let (min, max) = hull([&a * &c, &a * &d, &b * &c, &b * &d]);
        store.clamp(z, &min, &max)?;
    }
    bound_factor(x, y, z, store)?;
    bound_factor(y, x, z, store)?;
    Ok(Status::Active(Event::ANY))
}

/// Bounds `x` in `x·y = z`.
fn bound_factor(x: Var, y: Var, z: Var, store: &mut Store) -> Outcome {
    if store.contains(y, &Int::ZERO) && store.contains(z, &Int::ZERO) {
        return Ok(());
    }
    let (low, high) = store.bounds(z);
    let (mut min, mut max) = (Int::Sup, Int::Inf);
    for (from, to) in signed_parts(y, store) {
        for (product, divisor) in [(&low, &from), (&low, &to), (&high, &from), (&high, &to)] {
            min = min.min(product.div_ceil(divisor));
            max = max.max(product.div_floor(divisor));
        }
    }
    store.clamp(x, &min, &max)
}

/// `z = factor·x`, interval by interval.
fn multiple(factor: &Int, x: Var, z: Var, store: &mut Store) -> Outcome<Status> {
    if factor.is_zero() {
        store.fix(z, &Int::ZERO)?;
        return Ok(Status::Entailed);
    } else if x == z && *factor != Int::ONE {
        store.fix(x, &Int::ZERO)?;
        return Ok(Status::Entailed);
    } else if factor.abs() == Int::ONE {
        return equate(z, x, factor.is_negative(), &Int::ZERO, store);
    }
    let factors = store.set(z).map(|min, max| {
        let (from, to) = if factor.is_negative() { (max, min) } else { (min, max) };
        (from.div_ceil(factor), to.div_floor(factor))
    });
    store.intersect(x, &factors)?;
    let products = store.set(x).map(|min, max| hull([min * factor, max * factor]));
    store.intersect(z, &products)?;
    Ok(super::entailed_if(store.is_fixed(x), Event::ANY))
}

fn abs(x: Var, z: Var, store: &mut Store) -> Outcome<Status> {
    store.at_least(z, &Int::ZERO)?;
    store.intersect(z, &store.set(x).mirrored())?;
    store.intersect(x, &store.set(z).mirrored())?;
    Ok(super::entailed_if(store.is_fixed(z), Event::ANY))
}

/// `z` is the greater of `x` and `y`, or else the lesser.
fn extreme(x: Var, y: Var, z: Var, greater: bool, store: &mut Store) -> Outcome<Status> {
    let checked = store.is_fixed(z);
    for var in [x, y] {
        if greater { at_most(var, z, store) } else { at_most(z, var, store) }?;
    }
    if greater {
        store.at_most(z, &store.max(x).max(store.max(y)))?;
    } else {
        store.at_least(z, &store.min(x).min(store.min(y)))?;
    }
    // Whether `a` is certain to fall short of `b`.
    let short = |a: Var, b: Var, store: &Store| {
        if greater { store.max(a) < store.min(b) } else { store.min(a) > store.max(b) }
    };
    for (one, other) in [(x, y), (y, x)] {
        let rival = if store.is_fixed(z) { z } else { other };
        if store.is_fixed(one) && short(one, rival, store) {
            return equate(z, other, false, &Int::ZERO, store);
        } else if store.is_fixed(one) && checked {
            return Ok(Status::Entailed);
        } else if short(one, z, store) {
            store.confine(other, &store.min(z), &store.max(z))?;
        }
    }
    Ok(Status::Active(Event::BOUNDS))
}

/// A power, unless it is too large to serve as a bound. The exponent is not negative.
fn bounded_power(base: &Int, exponent: &Int) -> Option<Int> {
    let exponent = exponent.saturated() as usize;
    let digits = if base.is_finite() { base.bits().saturating_sub(1) } else { 0 };
    (exponent < i64::MAX as usize && digits.saturating_mul(exponent) <= BOUND_BITS).then(|| base.pow(exponent))
}

fn power(x: Var, y: Var, z: Var, store: &mut Store) -> Outcome<Status> {
    if store.value(x) == Some(Int::ONE) || store.value(y) == Some(Int::ZERO) {
        store.fix(z, &Int::ONE)?;
        return Ok(Status::Entailed);
    } else if let Some(Int::Small(exponent @ 1..)) = store.value(y) {
        return constant_power(x, exponent as usize, z, store);
    } else if store.value(x) == Some(Int::ZERO) {
        store.at_least(y, &Int::ZERO)?;
        store.clamp(z, &Int::ZERO, &Int::ONE)?;
        return member(z, y, &IntSet::single(Int::ZERO), store);
    } else if store.max(y).is_negative() {
        store.confine(x, &Int::MINUS_ONE, &Int::ONE)?;
    }
    let (least_base, largest) = (store.min(x), magnitude(z, store));
    let solving = least_base >= TWO && store.is_fixed(z);
    if least_base >= TWO {
        bound_exponent(x, y, z, store)?;
    }
    let (least_exponent, greatest_exponent) = store.bounds(y);
    if least_exponent.is_positive() {
        let root = largest.root_floor(least_exponent.saturated() as usize);
        if solving { store.at_most(x, &root) } else { store.confine(x, &-&root, &root) }?;
    }
    let most = bounded_power(&magnitude(x, store).max(Int::ONE), &greatest_exponent.max(Int::ZERO)).unwrap_or(Int::Sup);
    let least = match least_base.saturated().signum() {
        1 => bounded_power(&least_base, (&least_exponent).max(&Int::ZERO)).unwrap_or(Int::ONE),
        0 => Int::ZERO,
        _ => -&most,
    };
    if least_base.is_positive() && store.is_fixed(x) && !least_exponent.is_negative() {
        store.clamp(z, &least, &most)?;
    } else if least_base.is_positive() && least_exponent.is_positive() {
        store.at_least(z, &least)?;
    }
    store.confine(z, &least, &most)?;
    Ok(Status::Active(Event::BOUNDS))
}

/// Bounds `y` in `z = x^y`, where `x` is at least 2.
fn bound_exponent(x: Var, y: Var, z: Var, store: &mut Store) -> Outcome {
    let ((least_base, greatest_base), (low, high)) = (store.bounds(x), store.bounds(z));
    let most = high.max(Int::ONE).log_floor(&least_base);
    let least = match low > Int::ONE {
        true if greatest_base.is_finite() => low.previous().log_floor(&greatest_base).next(),
        above_one => i64::from(above_one).into(),
    };
    store.confine(y, &least, &most)?;
    match (store.is_fixed(x), store.is_fixed(z)) {
        (true, true) => store.clamp(y, &least, &most),
        (false, true) => store.clamp(y, &least.min(Int::ONE), &most),
        (true, false) => store.at_most(y, &most),
        (false, false) => Ok(()),
    }
}

/// `z = x·2^y` if `left`, and else `z = x div 2^y`.
fn shift(x: Var, y: Var, z: Var, left: bool, store: &mut Store) -> Outcome<Status> {
    let (least, most) = store.bounds(y);
    let scale = |places: &Int| bounded_power(&TWO, places).filter(|_| !least.is_negative());
    match scale(&least.clone().max(Int::ZERO)) {
        Some(factor) if least == most && left => multiple(&factor, x, z, store),
        Some(divisor) if least == most => division::quotient_by(&divisor, x, z, true, store),
        Some(smallest) => {
            let (min, max) = store.bounds(x);
            let scales = [smallest, scale(&most).unwrap_or(Int::Sup)];
            let shifted = |value: &Int, scale: &Int| match left {
                true => value * scale,
                false => value.div_floor(scale),
            };
            let corners = scales.iter().flat_map(|it| [shifted(&min, it), shifted(&max, it)]);
            let (from, to) = hull(corners);
            store.confine(z, &from, &to)?;
            Ok(Status::Active(Event::BOUNDS))
        }
        None => Ok(Status::Active(Event::BOUNDS)),
    }
}

/// `z = x^exponent`, for a positive exponent.
fn constant_power(x: Var, exponent: usize, z: Var, store: &mut Store) -> Outcome<Status> {
    if exponent == 1 {
        return equate(z, x, false, &Int::ZERO, store);
    }
    let even = exponent.is_multiple_of(2);
    if even {
        store.at_least(z, &Int::ZERO)?;
    }
    let checked = store.is_fixed(z);
    let (min, max) = store.bounds(z);
    let roots = IntSet::range(min.root_ceil(exponent), max.root_floor(exponent));
    store.intersect(x, &if even { roots.mirrored() } else { roots })?;
    let (mut min, mut max) = store.bounds(x);
    if even {
        let sizes = store.set(x).mirrored().intersection(&IntSet::range(Int::ZERO, Int::Sup));
        (min, max) = sizes.bounds().map(|(min, max)| (min.clone(), max.clone())).ok_or(Halt::Fail)?;
    }
    let raise = |base: &Int| bounded_power(base, &Int::Small(exponent as i64));
    store.clamp(z, &raise(&min).unwrap_or(Int::Inf), &raise(&max).unwrap_or(Int::Sup))?;
    Ok(super::entailed_if(checked, Event::BOUNDS))
}
