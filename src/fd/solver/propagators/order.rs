//! Equality and order between variables, and between rows of them.

use super::Status;
use crate::fd::solver::{Event, Int, Outcome, Store, Var};

/// `x ≤ y + slack` on two small variables: the commonest linear constraint, without the loops.
pub struct Precedence {
    pub x: Var,
    pub y: Var,
    pub slack: i64,
    /// The variable that tells whether it holds, if it need not.
    pub truth: Option<Var>,
}

impl Precedence {
    pub fn each_signed_var(&self, mut visit: impl FnMut(Var, bool)) {
        self.truth.into_iter().for_each(|truth| visit(truth, false));
        visit(self.x, false);
        visit(self.y, true);
    }

    #[inline(always)]
    pub fn run(&self, store: &mut Store) -> Outcome<Status> {
        let Precedence { x, y, slack, truth } = *self;
        let (x, y, slack, event) = match truth.map(|truth| (truth, store.small_bounds(truth))) {
            None | Some((_, (1, 1))) => (x, y, slack, Event::RISE),
            Some((_, (0, 0))) => (y, x, -slack - 1, Event::FALL),
            Some((truth, _)) => {
                let ((x_min, x_max), (y_min, y_max)) = (store.small_bounds(x), store.small_bounds(y));
                let holds = x_max <= y_min + slack;
                if !holds && x_min <= y_max + slack {
                    return Ok(Status::Stable(Event::BOUNDS));
                }
                store.clamp_small(truth, holds.into(), holds.into())?;
                return Ok(Status::Entailed);
            }
        };
        let ((x_min, x_max), (y_min, y_max)) = (store.small_bounds(x), store.small_bounds(y));
        if x_max > y_max + slack {
            store.clamp_small(x, x_min, y_max + slack)?;
        }
        if y_min < x_min - slack {
            store.clamp_small(y, x_min - slack, y_max)?;
        }
        let entailed = store.small_bounds(x).1 <= store.small_bounds(y).0 + slack;
        Ok(if entailed { Status::Entailed } else { Status::Stable(event | Event::FIXED) })
    }
}

/// `x = y + offset`, or `x = offset - y` if `negated`, value by value.
pub fn equate(x: Var, y: Var, negated: bool, offset: &Int, store: &mut Store) -> Outcome<Status> {
    if x == y && !negated && offset.is_zero() {
        return Ok(Status::Entailed);
    }
    project(y, x, negated, offset, store)?;
    project(x, y, negated, &if negated { offset.clone() } else { -offset }, store)?;
    if store.is_fixed(x) {
        return Ok(Status::Entailed);
    }
    if !negated && offset.is_zero() {
        store.alias(x, y);
    }
    Ok(Status::Stable(Event::ANY))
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
        let image = if negated { set.negated().shifted(offset) } else { set.shifted(offset) };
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

/// `sign` is that of `x - y`.
pub fn compare(sign: Var, x: Var, y: Var, store: &mut Store) -> Outcome<Status> {
    let order = |a: Int, b: Int| if x == y { 0 } else { a.cmp(&b) as i64 };
    let least = order(store.min(x), store.max(y));
    let most = order(store.max(x), store.min(y));
    store.clamp(sign, &least.into(), &most.into())?;
    let (lesser, greater) = match store.small_bounds(sign) {
        _ if least == most => return Ok(Status::Entailed),
        (0, 0) => return equate(x, y, false, &Int::ZERO, store),
        (-1, -1) => (x, y),
        (1, 1) => (y, x),
        _ => return Ok(Status::Stable(Event::BOUNDS)),
    };
    store.at_most(lesser, &store.max(greater).previous())?;
    store.at_least(greater, &store.min(lesser).next())?;
    Ok(Status::Active(Event::BOUNDS))
}

/// The first half of `vars` is lexicographically at most the second.
pub fn lexicographic(vars: &[Var], store: &mut Store) -> Outcome<Status> {
    let (xs, ys) = vars.split_at(vars.len() / 2);
    for (&x, &y) in xs.iter().zip(ys).filter(|(x, y)| x != y) {
        at_most(x, y, store)?;
        if store.max(x) < store.min(y) {
            break;
        } else if !store.is_fixed(x) || !store.is_fixed(y) {
            return Ok(Status::Active(Event::BOUNDS));
        }
    }
    Ok(Status::Entailed)
}
