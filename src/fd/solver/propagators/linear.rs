//! Linear constraints, plain and reified.
//!
//! They reason on bounds, until an equation is down to `x = ±y + c`: that carries holes over too,
//! but only a change of bounds wakes it.
//! The code is written once, for machine words and for integers of any size with infinities.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::order::{Precedence, equate};
use super::scalar::Scalar;
use super::{Differ, Propagator, Status};
use crate::fd::solver::{Event, Halt, Int, Outcome, Relation, SMALL, Store, Var};

/// Coefficients and their variables.
pub type Terms = SmallVec<[(Int, Var); 8]>;

/// `Σ coefficient·var` stands in a relation to a constant. No variable is in two terms.
pub struct Linear<N> {
    terms: SmallVec<[(N, Var); 3]>,
    constant: N,
    relation: Relation,
    /// The variable that tells whether the relation holds, if it need not.
    truth: Option<Var>,
}

/// The best propagator for a linear constraint. `ints` is the constant, then the coefficients.
pub fn new(relation: Relation, truth: Option<Var>, vars: &[Var], ints: &[Int], store: &Store) -> Propagator {
    let mut constant = ints[0].clone();
    let mut terms = Terms::new();
    for (coefficient, &var) in ints[1..].iter().zip(vars) {
        match store.value(var) {
            Some(value) => constant = &constant - &(coefficient * &value),
            None => terms.push((coefficient.clone(), var)),
        }
    }
    merge_terms(&mut terms);
    let divisor = terms.iter().fold(Int::ZERO, |gcd, (coefficient, _)| gcd.gcd(coefficient));
    if divisor > Int::ONE {
        if relation == Relation::AtMost || constant.modulo(&divisor).is_zero() {
            constant = constant.div_floor(&divisor);
            terms.iter_mut().for_each(|(coefficient, _)| *coefficient = coefficient.div_trunc(&divisor));
        } else {
            // The sides can never be equal, as in 0 = 1.
            (terms, constant) = (Terms::new(), Int::ONE);
        }
    }
    if let (Relation::Unequal, None, [(a, x), (b, y)]) = (relation, truth, &terms[..])
        && *a == -b
        && let Some(differ) = Differ::new(*x, *y, &[a * &constant], store)
    {
        return Propagator::Differ(differ);
    }
    let magnitude = |value: i64| value.unsigned_abs();
    let reach = terms.iter().fold(magnitude(constant.saturated()), |reach, (coefficient, var)| {
        let (min, max) = store.small_bounds(*var);
        let term = magnitude(coefficient.saturated()).saturating_mul(magnitude(min).max(magnitude(max)));
        reach.saturating_add(term)
    });
    if reach <= magnitude(SMALL) {
        if let (
            Relation::AtMost,
            [(Int::Small(1), x), (Int::Small(-1), y)] | [(Int::Small(-1), y), (Int::Small(1), x)],
        ) = (relation, &terms[..])
        {
            return Propagator::Precedence(Precedence { x: *x, y: *y, slack: constant.saturated(), truth });
        }
        let terms = terms.iter().map(|(coefficient, var)| (coefficient.saturated(), *var)).collect();
        Propagator::Linear(Linear { terms, constant: constant.saturated(), relation, truth })
    } else {
        Propagator::WideLinear(Box::new(Linear { terms: terms.into_iter().collect(), constant, relation, truth }))
    }
}

/// Adds up the terms of each variable at its first place, and drops those that come to zero.
pub fn merge_terms(terms: &mut Terms) {
    let mut places = FxHashMap::default();
    for at in 0..terms.len() {
        let var = terms[at].1;
        let first = if terms.len() <= 24 {
            terms[..at].iter().position(|term| term.1 == var).unwrap_or(at)
        } else {
            *places.entry(var).or_insert(at)
        };
        if first != at {
            let coefficient = std::mem::replace(&mut terms[at].0, Int::ZERO);
            terms[first].0 = &terms[first].0 + &coefficient;
        }
    }
    terms.retain(|(coefficient, _)| !coefficient.is_zero());
}

/// One end of the range of a sum: a finite part, and a count of the terms that are infinite.
struct End<N> {
    finite: N,
    infinite: u32,
}

impl<N: Scalar> End<N> {
    #[inline]
    fn add(&mut self, term: &N) {
        if term.is_finite() {
            self.finite = self.finite.plus(term);
        } else {
            self.infinite += 1;
        }
    }

    #[inline]
    fn total(&self) -> Option<&N> {
        (self.infinite == 0).then_some(&self.finite)
    }

    /// The end of the sum of the other terms, if that is finite.
    #[inline]
    fn without(&self, term: &N) -> Option<N> {
        if term.is_finite() {
            self.total().map(|total| total.minus(term))
        } else {
            (self.infinite == 1).then(|| self.finite.clone())
        }
    }
}

/// The range of a sum, and how many of its variables are not fixed.
struct Range<N> {
    low: End<N>,
    high: End<N>,
    open: u32,
}

impl<N: Scalar> Linear<N> {
    pub fn each_signed_var(&self, mut visit: impl FnMut(Var, bool)) {
        self.truth.into_iter().for_each(|truth| visit(truth, false));
        self.terms.iter().for_each(|(coefficient, var)| visit(*var, *coefficient < N::from(0)));
    }

    #[inline]
    pub fn run(&self, store: &mut Store) -> Outcome<Status> {
        let range = self.range(store);
        let holds = match self.truth.map(|truth| (truth, store.small_bounds(truth))) {
            None | Some((_, (1, 1))) => true,
            Some((_, (0, 0))) => false,
            Some((truth, _)) => {
                let Some(holds) = self.decide(&range, store) else {
                    let by_value = self.relation != Relation::AtMost && range.open == 1;
                    return Ok(Status::Stable(if by_value { Event::ANY } else { Event::BOUNDS }));
                };
                store.clamp_small(truth, holds.into(), holds.into())?;
                return Ok(Status::Entailed);
            }
        };
        match (self.relation, holds) {
            (Relation::AtMost, true) => self.bound(&range, None, Some(&self.constant), store),
            (Relation::AtMost, false) => self.bound(&range, Some(&self.constant.plus(&1.into())), None, store),
            (Relation::Equal, true) | (Relation::Unequal, false) => self.equal(&range, store),
            (Relation::Equal, false) | (Relation::Unequal, true) => self.unequal(&range, store),
        }
    }

    #[inline]
    fn term_range((coefficient, var): &(N, Var), store: &Store) -> (N, N) {
        let (min, max) = N::bounds(store, *var);
        let (a, b) = (coefficient.times(&min), coefficient.times(&max));
        if a <= b { (a, b) } else { (b, a) }
    }

    #[inline]
    fn range(&self, store: &Store) -> Range<N> {
        let zero = || End { finite: N::from(0), infinite: 0 };
        let mut range = Range { low: zero(), high: zero(), open: 0 };
        for term in &self.terms {
            let (low, high) = Self::term_range(term, store);
            range.low.add(&low);
            range.high.add(&high);
            range.open += u32::from(low != high);
        }
        range
    }

    /// Whether the relation holds, if the domains settle that.
    #[inline]
    fn decide(&self, range: &Range<N>, store: &Store) -> Option<bool> {
        let above = range.low.total().is_some_and(|low| *low > self.constant);
        let high = range.high.total();
        if self.relation == Relation::AtMost {
            let within = high.is_some_and(|high| *high <= self.constant);
            return (above || within).then_some(within);
        }
        let never = above
            || high.is_some_and(|high| *high < self.constant)
            || range.open == 1 && self.solve_for_last(range, store).is_none();
        (never || range.open == 0).then_some(never == (self.relation == Relation::Unequal))
    }

    /// The only open variable and the value of it that makes the sides equal, if it has that.
    fn solve_for_last(&self, range: &Range<N>, store: &Store) -> Option<(Var, Int)> {
        let term @ (coefficient, var) = self.terms.iter().find(|term| !store.is_fixed(term.1))?;
        let rest = self.constant.minus(&range.low.without(&Self::term_range(term, store).0)?);
        let value = rest.floor(coefficient);
        let exact = value.times(coefficient) == rest;
        Some((*var, value.into())).filter(|(var, value)| exact && store.contains(*var, value))
    }

    fn unequal(&self, range: &Range<N>, store: &mut Store) -> Outcome<Status> {
        match range.open {
            0 if range.low.finite == self.constant => return Err(Halt::Fail),
            0 => {}
            1 => {
                if let Some((var, value)) = self.solve_for_last(range, store) {
                    store.remove(var, &value)?;
                }
            }
            _ => return Ok(Status::Stable(Event::FIXED)),
        }
        Ok(Status::Entailed)
    }

    #[inline]
    fn equal(&self, range: &Range<N>, store: &mut Store) -> Outcome<Status> {
        if range.open == 1 {
            let (var, value) = self.solve_for_last(range, store).ok_or(Halt::Fail)?;
            store.fix(var, &value)?;
            return Ok(Status::Entailed);
        }
        if range.open == 2 {
            let mut rest = self.constant.clone();
            let mut open = [&self.terms[0]; 2];
            for term @ (coefficient, var) in &self.terms {
                match N::bounds(store, *var) {
                    (min, max) if min == max => rest = rest.minus(&coefficient.times(&min)),
                    _ => open = [open[1], term],
                }
            }
            let [(a, x), (b, y)] = open;
            let is_unit = |coefficient: &N| *coefficient == N::from(1) || *coefficient == N::from(-1);
            if is_unit(a) && is_unit(b) {
                let offset: Int = rest.times(a).into();
                return Ok(match equate(*x, *y, a == b, &offset, store)? {
                    Status::Stable(_) if a == b || !offset.is_zero() => Status::Stable(Event::BOUNDS),
                    status => status,
                });
            }
        }
        self.bound(range, Some(&self.constant), Some(&self.constant), store)
    }

    /// Keeps the sum from `least` to `most`.
    #[inline(always)]
    fn bound(&self, range: &Range<N>, least: Option<&N>, most: Option<&N>, store: &mut Store) -> Outcome<Status> {
        let (low, high) = (range.low.total(), range.high.total());
        if low.zip(most).is_some_and(|(low, most)| low > most)
            || high.zip(least).is_some_and(|(high, least)| high < least)
        {
            return Err(Halt::Fail);
        }
        if least.is_none_or(|least| low.is_some_and(|low| low >= least))
            && most.is_none_or(|most| high.is_some_and(|high| high <= most))
        {
            return Ok(Status::Entailed);
        }
        let mut stable = true;
        for term @ (coefficient, var) in &self.terms {
            let (low, high) = Self::term_range(term, store);
            let raised = least.and_then(|least| Some(least.minus(&range.high.without(&high)?))).filter(|it| *it > low);
            let lowered = most.and_then(|most| Some(most.minus(&range.low.without(&low)?))).filter(|it| *it < high);
            if raised.is_none() && lowered.is_none() {
                continue;
            }
            let wanted = (raised.unwrap_or(low), lowered.unwrap_or(high));
            let (from, to) = if *coefficient > N::from(0) { (&wanted.0, &wanted.1) } else { (&wanted.1, &wanted.0) };
            N::clamp_var(store, *var, &from.ceil(coefficient), &to.floor(coefficient))?;
            // Rounding or a hole may have moved a bound further, which the other terms must hear.
            stable &= wanted.0 != wanted.1 && Self::term_range(term, store) == wanted;
        }
        let event = match (least, most) {
            (None, _) => Event::RISE | Event::FIXED,
            (_, None) => Event::FALL | Event::FIXED,
            _ => Event::BOUNDS,
        };
        Ok(match (range.open, stable) {
            (1, _) => Status::Entailed,
            (_, true) => Status::Stable(event),
            (_, false) => Status::Active(event),
        })
    }
}
