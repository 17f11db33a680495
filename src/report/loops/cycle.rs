//! Finding a cycle among the calls that lead to the deepest one.

use rustc_hash::FxHashMap;

use crate::vm::{Machine, WatchedCall};

/// How many times a cycle must have been gone round, unless the first time proves it.
pub const ROUNDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trend {
    /// The same each time round.
    Periodic,
    /// An integer that moves by the same step each time.
    Counting { rising: bool },
    /// Any other number that changes.
    Varying,
    /// A term that holds what it was before.
    Wrapping,
    /// The same, where the term is an arithmetic expression.
    Unevaluated,
}

#[derive(Clone, Copy)]
pub struct Growth {
    pub argument: usize,
    pub trend: Trend,
}

pub struct Cycle<'a> {
    /// One time round: each call makes the next, and the last is like the first.
    pub calls: Vec<&'a WatchedCall>,
    /// The argument that differs each time round, if there is one.
    pub growth: Option<Growth>,
    /// Whether it gives solutions as it goes, so that one of them could still end the search.
    pub has_solutions: bool,
}

/// Calls each of which is part of the one before it.
pub struct Chain<'a> {
    pub all: &'a [WatchedCall],
    /// Indexes into `all`.
    pub links: Vec<usize>,
}

impl<'a> Chain<'a> {
    /// The calls that lead to the deepest of `all`.
    pub fn deepest(all: &'a [WatchedCall]) -> Self {
        let deepest = (0..all.len()).max_by_key(|&call| all[call].depth);
        let mut links: Vec<usize> = std::iter::successors(deepest, |&call| all[call].parent).collect();
        links.reverse();
        Chain { all, links }
    }

    pub fn call(&self, link: usize) -> &'a WatchedCall {
        &self.all[self.links[link]]
    }

    /// Every call that was made after link `from`, up to link `to`.
    pub fn between(&self, from: usize, to: usize) -> &'a [WatchedCall] {
        &self.all[self.links[from] + 1..=self.links[to]]
    }

    /// The cycle from link `from` to link `to`, the last time round of one that `first` began.
    ///
    /// A solution of `first` is made from a solution that the call below it gave one round
    /// earlier. So after a round in which `first` gave none, it never will again.
    pub fn cycle(&self, first: usize, from: usize, to: usize, growth: Option<Growth>) -> Cycle<'a> {
        let height = self.call(first).height;
        Cycle {
            calls: (from..=to).map(|link| self.call(link)).collect(),
            growth,
            has_solutions: (self.between(from, to).iter()).any(|call| call.lowest_return <= height),
        }
    }
}

/// The cycle of the outermost call that comes again as a variant. A table would end any cycle.
pub fn repetition<'a>(m: &Machine, chain: &Chain<'a>) -> Option<Cycle<'a>> {
    let mut variants = FxHashMap::<u64, Vec<usize>>::default();
    let is_tabled = |link| (m.db.find(chain.call(link).callee)).is_some_and(|own| own.is_tabled());
    let last_tabled = (0..chain.links.len()).rfind(|&link| is_tabled(link));
    for link in last_tabled.map_or(0, |link| link + 1)..chain.links.len() {
        if let Some(fingerprint) = chain.call(link).fingerprint {
            variants.entry(fingerprint).or_default().push(link);
        }
    }
    let repeated = variants.into_values().filter(|links| links.len() > 1);
    let links = repeated.min_by_key(|links| links[0])?;
    let &[from, to] = links.last_chunk()?;
    let cycle = chain.cycle(links[0], from, to, None);
    (!cycle.has_solutions || links.len() > ROUNDS).then_some(cycle)
}
