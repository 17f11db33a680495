//! Cycles whose calls differ, but only in arguments that cannot bring them to an end.

use super::bounds::{Member, is_never_tested};
use super::cycle::{Chain, Cycle, Growth, ROUNDS, Trend};
use crate::arith::Function;
use crate::vm::{ELLIPSIS, Machine, WatchedArgument, WatchedCall};

/// The most calls of its predicate in one time round a cycle.
const LONGEST: usize = 64;

/// A term that is smaller than this may yet grow to match one in a clause.
const LARGE: usize = 50;

pub fn find<'a>(m: &Machine, chain: &Chain<'a>) -> Option<Cycle<'a>> {
    // Half way down is past what led to the cycle, and before what it calls on its way.
    let middle = chain.links.len().checked_sub(1)? / 2;
    let own = (0..=middle).rfind(|&link| !m.db.is_library(chain.call(link).callee.module))?;
    let callee = chain.call(own).callee;
    let links: Vec<usize> = (0..chain.links.len()).filter(|&link| chain.call(link).callee == callee).collect();
    let calls: Vec<&WatchedCall> = links.iter().map(|&link| chain.call(link)).collect();
    let periods = 1..=LONGEST.min((calls.len() - 1) / ROUNDS);
    let (period, trends) = periods.into_iter().find_map(|period| Some((period, trends(&calls, period)?)))?;
    let (from, to) = (links[links.len() - 1 - period], links[links.len() - 1]);
    let is_inspected = chain.between(from, to).iter().any(|call| call.after_inspection);
    let only_wraps = trends.iter().all(|trend| matches!(trend, Trend::Periodic | Trend::Wrapping));
    let is_endless = if only_wraps {
        !is_inspected
    } else {
        period == 1 && members(chain, from, to).is_some_and(|all| is_never_tested(m, &all))
    };
    let counter = trends.iter().position(|trend| matches!(trend, Trend::Counting { .. }));
    let argument = counter.or_else(|| trends.iter().position(|&trend| trend != Trend::Periodic))?;
    let growth = Growth { argument, trend: trends[argument] };
    is_endless.then(|| chain.cycle(links[0], from, to, Some(growth)))
}

/// The predicates from link `from` to link `to`, if each is called once a round.
fn members<'a>(chain: &Chain<'a>, from: usize, to: usize) -> Option<Vec<Member<'a>>> {
    let member = |link: usize| {
        let all = (0..chain.links.len()).map(|link| chain.call(link));
        let calls: Vec<_> = all.filter(|call| call.callee == chain.call(link).callee).collect();
        let trends = trends(&calls, 1).filter(|_| calls.len() > ROUNDS)?;
        Some(Member { call: calls[0], trends })
    };
    (to - from <= LONGEST).then(|| (from..to).map(member).collect())?
}

/// How each argument changes from one call to the one `period` later, if each round takes as many
/// steps as the last.
fn trends(calls: &[&WatchedCall], period: usize) -> Option<Vec<Trend>> {
    let mut durations = calls.iter().zip(&calls[period..]).map(|(a, b)| b.step - a.step);
    let duration = durations.next()?;
    if durations.any(|other| other != duration) {
        return None;
    }
    let last = &calls.last()?.arguments;
    let trend = |index: usize| {
        let values: Vec<&WatchedArgument> = calls.iter().map(|call| &call.arguments[index]).collect();
        let pairs = || values.iter().zip(&values[period..]);
        if pairs().all(|(a, b)| a.fingerprint.is_some() && a.fingerprint == b.fingerprint) {
            return Some(Trend::Periodic);
        }
        let mut strides = pairs().map(|(a, b)| b.top.as_i64()?.checked_sub(a.top.as_i64()?));
        if let Some(stride) = strides.next()?
            && strides.all(|other| other == Some(stride))
        {
            return Some(Trend::Counting { rising: stride > 0 });
        }
        // A sketch leaves out the digits of a huge integer.
        let is_number = |value: &&WatchedArgument| {
            value.top.as_number().is_some() || (value.size == 0 && value.top.as_atom() == Some(ELLIPSIS))
        };
        if values.iter().all(is_number) {
            return Some(Trend::Varying);
        }
        let (top, size) = (&last[index].top, last[index].size);
        let outgrows = |other: &WatchedArgument| other.size < size || other.fingerprint.is_none();
        let wraps = size >= LARGE
            && values[1..].iter().all(|value| value.holds_earlier)
            && pairs().all(|(a, b)| !a.is_same_term(b))
            && (last.iter().enumerate()).all(|(other, value)| other == index || outgrows(value));
        let is_expression = Function::lookup(top.name()?, top.arity()).is_some();
        wraps.then_some(if is_expression { Trend::Unevaluated } else { Trend::Wrapping })
    };
    (0..last.len()).map(trend).collect()
}
