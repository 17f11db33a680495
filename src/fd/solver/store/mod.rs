//! The domains of the variables, the log that undoes their changes, and the changes not yet seen.
//!
//! A domain is never empty, and has the first of these forms that fits it: a word of bits, a range
//! without holes, a list of intervals. Only the last can hold what is not *small*: values of 61
//! bits or more and infinities. `min` and `max` then lie outside the true bounds, and at least one
//! of them is an extreme of `i64`.

mod narrowing;
mod reading;

use rustc_hash::FxHashMap;

use super::event::Changes;
use super::set::ones;
use super::{Int, IntSet};
use crate::arith::Context;

/// The magnitude up to which sums of a few values cannot overflow.
pub const SMALL: i64 = 1 << 60;

const NONE: u32 = u32::MAX;

/// A variable of a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub u32);

impl Var {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct Domain {
    min: i64,
    max: i64,
    /// Bit `i` stands for `min + i`. Zero in the other forms.
    bits: u64,
    /// An index into `Store::sets`, or `NONE`.
    set: u32,
    /// The depth at which the domain was last logged, so that each level logs it once.
    logged: u32,
}

impl Domain {
    #[inline]
    fn from_bits(base: i64, bits: u64) -> Domain {
        let skipped = bits.trailing_zeros();
        let (min, max) = (base + i64::from(skipped), base + i64::from(bits.ilog2()));
        Domain { min, max, bits: bits >> skipped, set: NONE, logged: NONE }
    }

    #[inline]
    fn from_range(min: i64, max: i64) -> Domain {
        let bits = if max - min < 64 { ones(max - min) } else { 0 };
        Domain { min, max, bits, set: NONE, logged: NONE }
    }
}

/// Where a level of search starts in the log and in the interval lists.
#[derive(Clone, Copy)]
struct Level {
    log: usize,
    sets: usize,
}

/// Variables and their domains.
#[derive(Default)]
pub struct Store {
    domains: Vec<Domain>,
    sets: Vec<IntSet>,
    log: Vec<(Var, Domain)>,
    levels: Vec<Level>,
    pub(super) changes: Changes,
    infinite_changes: FxHashMap<Var, u8>,
    aliases: Vec<(Var, Var)>,
    /// For computing the values of functions, within its limit on their size.
    pub arith: Context,
}

/// Making variables.
impl Store {
    /// A variable that takes the values of a set that is not empty.
    pub fn new_var(&mut self, set: IntSet) -> Var {
        let domain = self.represent(set, NONE);
        self.push(domain)
    }

    /// A variable that takes `base + i` for each bit `i`. The base is small and a bit is set.
    pub fn new_bits(&mut self, base: i64, bits: u64) -> Var {
        self.push(Domain::from_bits(base, bits))
    }

    /// A variable that takes a range that is not empty.
    pub fn new_range(&mut self, min: Int, max: Int) -> Var {
        match (min.saturated(), max.saturated()) {
            (min, max) if -SMALL <= min && max <= SMALL => self.push(Domain::from_range(min, max)),
            _ => self.new_var(IntSet::range(min, max)),
        }
    }

    pub fn constant(&mut self, value: Int) -> Var {
        self.new_range(value.clone(), value)
    }

    fn push(&mut self, domain: Domain) -> Var {
        self.domains.push(domain);
        self.changes.add_var();
        Var(self.domains.len() as u32 - 1)
    }

    /// The best form for a set. It may take over the list at `slot`, if this level made that.
    fn represent(&mut self, set: IntSet, mut slot: u32) -> Domain {
        let (min, max) = set.bounds().map_or((0, 0), |(min, max)| (min.saturated(), max.saturated()));
        let min = if min < -SMALL { i64::MIN } else { min.min(SMALL) };
        let max = if max > SMALL { i64::MAX } else { max.max(-SMALL) };
        if min != i64::MIN && max != i64::MAX {
            if set.intervals().len() == 1 {
                return Domain::from_range(min, max);
            } else if max - min < 64 {
                return Domain::from_bits(min, set.to_bits(min));
            }
        }
        if self.owns(slot) {
            self.sets[slot as usize] = set;
        } else {
            slot = self.sets.len() as u32;
            self.sets.push(set);
        }
        Domain { min, max, bits: 0, set: slot, logged: NONE }
    }

    fn owns(&self, slot: u32) -> bool {
        slot != NONE && self.levels.last().is_none_or(|level| slot as usize >= level.sets)
    }
}

/// Changes and backtracking.
impl Store {
    /// Ends a propagation, and forgets the changes that were not taken.
    #[inline]
    pub fn settle(&mut self) {
        while self.changes.take().is_some() {}
        if !self.infinite_changes.is_empty() {
            self.infinite_changes = FxHashMap::default();
        }
    }

    /// Whether a domain is narrower than when it was made.
    pub fn is_narrowed(&self, var: Var) -> bool {
        self.domains[var.index()].logged != NONE
    }

    pub fn aliases(&self) -> &[(Var, Var)] {
        &self.aliases
    }

    #[inline]
    pub fn push_level(&mut self) {
        self.levels.push(Level { log: self.log.len(), sets: self.sets.len() });
    }

    /// Undoes all changes since the matching `push_level`.
    #[inline]
    pub fn pop_level(&mut self) {
        let Some(level) = self.levels.pop() else {
            return;
        };
        for &(var, domain) in &self.log[level.log..] {
            self.domains[var.index()] = domain;
        }
        self.log.truncate(level.log);
        self.sets.truncate(level.sets);
    }

    /// Removes all variables, and keeps the memory for the next use.
    pub fn clear(&mut self) {
        self.settle();
        self.domains.clear();
        self.sets.clear();
        self.log.clear();
        self.levels.clear();
        self.changes.clear();
        self.aliases.clear();
    }

    /// Roughly the memory in use, from a sample of the interval lists.
    pub fn bytes(&self) -> usize {
        let stride = self.sets.len() / 64 + 1;
        let sample: usize = self.sets.iter().rev().step_by(stride).map(IntSet::bytes).sum();
        sample * stride + (self.domains.capacity() + self.log.capacity()) * size_of::<(Var, Domain)>()
    }
}
