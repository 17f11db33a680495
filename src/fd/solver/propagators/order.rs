//! Equality and order between variables, and between rows of them.

use super::Status;
use crate::fd::solver::{Event, Int, Outcome, Store, Var};

/// `x = y + offset`, or `x = offset - y` if `negated`, value by value.
pub fn equate(x: Var, y: Var, negated: bool, offset: &Int, store: &mut Store) -> Outcome<Status> {
    if x == y && !negated && offset.is_zero() {
        return Ok(Status::Entailed);
    }
    project(y, x, negated, offset, store)?;
    project(
        x,
        y,
        negated,
        &if negated { offset.clone() } else { -offset },
        store,
    )?;
    if store.is_fixed(x) {
        return Ok(Status::Entailed);
    }
    if !negated && offset.is_zero() {
        store.alias(x, y);
    }
    Ok(Status::Stable(Event::Hole))
}

/// Keeps the values of `to` that are `offset` plus, or minus, a value of `from`.
#[inline]
fn project(from: Var, to: Var, negated: bool, offset: &Int, store: &mut Store) -> Outcome {
    if let (Some((min, bits)), Int::Small(offset)) = (store.bits(from), offset)
        && offset.unsigned_abs() < 1 << 61
    {
        return if negated {
            store.keep_bits(to, offset - min - 63, bits.reverse_bits())
        } else {
            store.keep_bits(to, offset + min, bits)
        };
    }
    if store.has_holes(from) {
        let set = store.set(from);
        let image = if negated {
            set.negated().shifted(offset)
        } else {
            set.shifted(offset)
        };
        return store.intersect(to, &image);
    }
    let (min, max) = store.bounds(from);
    if negated {
        store.clamp(to, &(offset - &max), &(offset - &min))
    } else {
        store.clamp(to, &(offset + &min), &(offset + &max))
    }
}

/// `x ≤ y`, by bounds.
pub fn at_most(x: Var, y: Var, store: &mut Store) -> Outcome {
    store.at_most(x, &store.max(y))?;
    store.at_least(y, &store.min(x))
}

/// The first half of `vars` is lexicographically at most the second.
pub fn lexicographic(vars: &[Var], store: &mut Store) -> Outcome<Status> {
    let (xs, ys) = vars.split_at(vars.len() / 2);
    for (&x, &y) in xs.iter().zip(ys).filter(|(x, y)| x != y) {
        at_most(x, y, store)?;
        if store.max(x) < store.min(y) {
            break;
        } else if !store.is_fixed(x) || !store.is_fixed(y) {
            return Ok(Status::Active(Event::Bounds));
        }
    }
    Ok(Status::Entailed)
}
