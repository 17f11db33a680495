//! The domains of the variables, the log that undoes their changes, and the changes not yet seen.
//!
//! A domain is never empty, and has the first of these forms that fits it: a word of bits, a range
//! without holes, a list of intervals. Only the last can hold what is not *small*: values of 61
//! bits or more and infinities. `min` and `max` then lie outside the true bounds, and at least one
//! of them is an extreme of `i64`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::event::Changes;
use super::set::{members, ones, rebase};
use super::{Event, Halt, Int, IntSet, Outcome};
use crate::arith::Context;

/// The magnitude up to which sums of a few values cannot overflow.
pub const SMALL: i64 = 1 << 60;

/// How often one propagation passes on changes to a domain that stays infinite. Without a limit,
/// `X #> 0, X #< Y, Y #< X` would raise lower bounds for ever.
const INFINITE_CHANGES: u8 = 12;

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
        Domain {
            min,
            max,
            bits: bits >> skipped,
            set: NONE,
            logged: NONE,
        }
    }

    #[inline]
    fn from_range(min: i64, max: i64) -> Domain {
        let bits = if max - min < 64 { ones(max - min) } else { 0 };
        Domain {
            min,
            max,
            bits,
            set: NONE,
            logged: NONE,
        }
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
        let (min, max) = set
            .bounds()
            .map_or((0, 0), |(min, max)| (min.saturated(), max.saturated()));
        let min = if min < -SMALL {
            i64::MIN
        } else {
            min.min(SMALL)
        };
        let max = if max > SMALL {
            i64::MAX
        } else {
            max.max(-SMALL)
        };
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
        Domain {
            min,
            max,
            bits: 0,
            set: slot,
            logged: NONE,
        }
    }

    fn owns(&self, slot: u32) -> bool {
        slot != NONE
            && self
                .levels
                .last()
                .is_none_or(|level| slot as usize >= level.sets)
    }
}

/// Reading domains.
impl Store {
    pub fn len(&self) -> usize {
        self.domains.len()
    }

    #[inline]
    pub fn is_small(&self, var: Var) -> bool {
        let (min, max) = self.small_bounds(var);
        min != i64::MIN && max != i64::MAX
    }

    /// The bounds of a small variable.
    #[inline]
    pub fn small_bounds(&self, var: Var) -> (i64, i64) {
        let domain = &self.domains[var.index()];
        (domain.min, domain.max)
    }

    #[inline]
    pub fn bounds(&self, var: Var) -> (Int, Int) {
        let (min, max) = self.small_bounds(var);
        match self.list(var).and_then(IntSet::bounds) {
            Some((min, max)) => (min.clone(), max.clone()),
            None => (min.into(), max.into()),
        }
    }

    pub fn min(&self, var: Var) -> Int {
        self.bounds(var).0
    }

    pub fn max(&self, var: Var) -> Int {
        self.bounds(var).1
    }

    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        match self.domains[var.index()].bits {
            0 => self
                .list(var)
                .and_then(IntSet::bounds)
                .is_some_and(|(min, max)| min == max),
            bits => bits == 1,
        }
    }

    #[inline]
    pub fn value(&self, var: Var) -> Option<Int> {
        self.is_fixed(var).then(|| self.min(var))
    }

    /// The least value and the bits that count from it, if the domain has that form.
    #[inline]
    pub fn bits(&self, var: Var) -> Option<(i64, u64)> {
        let domain = &self.domains[var.index()];
        (domain.bits != 0).then_some((domain.min, domain.bits))
    }

    pub fn has_holes(&self, var: Var) -> bool {
        match self.bits(var) {
            Some((_, bits)) => bits & bits.wrapping_add(1) != 0,
            None => self.list(var).is_some_and(|set| set.intervals().len() > 1),
        }
    }

    #[inline]
    pub fn size(&self, var: Var) -> Int {
        match self.bits(var) {
            Some((_, bits)) => i64::from(bits.count_ones()).into(),
            None => self.set(var).size(),
        }
    }

    #[inline]
    pub fn contains(&self, var: Var, value: &Int) -> bool {
        let (domain, near) = (&self.domains[var.index()], value.saturated());
        (domain.min..=domain.max).contains(&near)
            && match domain.bits {
                0 => self.list(var).is_none_or(|set| set.contains(value)),
                bits => bits >> (near - domain.min) & 1 == 1,
            }
    }

    pub fn set(&self, var: Var) -> Cow<'_, IntSet> {
        let Domain { min, max, bits, .. } = self.domains[var.index()];
        match self.list(var) {
            Some(set) => Cow::Borrowed(set),
            None if bits == 0 => Cow::Owned(IntSet::range(min.into(), max.into())),
            None => Cow::Owned(IntSet::from_bits(min, bits)),
        }
    }

    /// Visits the values of a small variable in ascending order.
    #[inline]
    pub fn each_value(&self, var: Var, mut visit: impl FnMut(i64)) {
        if let Some((base, bits)) = self.bits(var) {
            members(bits).for_each(|position| visit(base + position as i64));
        } else {
            for (min, max) in self.set(var).intervals() {
                (min.saturated()..=max.saturated()).for_each(&mut visit);
            }
        }
    }

    #[inline]
    fn list(&self, var: Var) -> Option<&IntSet> {
        self.sets.get(self.domains[var.index()].set as usize)
    }
}

/// Narrowing domains. Each of these fails rather than leave a domain empty.
impl Store {
    /// Keeps the values of a small variable from `min` to `max`.
    #[inline]
    pub fn clamp_small(&mut self, var: Var, min: i64, max: i64) -> Outcome {
        let old = self.domains[var.index()];
        let (min, max) = (min.max(old.min), max.min(old.max));
        if min > max {
            Err(Halt::Fail)
        } else if (min, max) == (old.min, old.max) {
            Ok(())
        } else if old.bits != 0 {
            self.shrink_bits(var, old.bits & ones(max - min) << (min - old.min))
        } else if old.set == NONE {
            self.update(var, Domain::from_range(min, max));
            Ok(())
        } else {
            self.intersect(var, &IntSet::range(min.into(), max.into()))
        }
    }

    pub fn clamp(&mut self, var: Var, min: &Int, max: &Int) -> Outcome {
        if self.is_small(var) {
            self.clamp_small(var, min.saturated(), max.saturated())
        } else {
            self.intersect(var, &IntSet::range(min.clone(), max.clone()))
        }
    }

    pub fn at_least(&mut self, var: Var, min: &Int) -> Outcome {
        self.clamp(var, min, &Int::Sup)
    }

    pub fn at_most(&mut self, var: Var, max: &Int) -> Outcome {
        self.clamp(var, &Int::Inf, max)
    }

    pub fn fix(&mut self, var: Var, value: &Int) -> Outcome {
        self.clamp(var, value, value)
    }

    #[inline]
    pub fn remove(&mut self, var: Var, value: &Int) -> Outcome {
        let Some((min, bits)) = self.bits(var) else {
            return self.remove_wide(var, value);
        };
        let gone = bits & rebase(1, value.saturated(), min);
        if gone == 0 {
            Ok(())
        } else {
            self.shrink_bits(var, bits ^ gone)
        }
    }

    /// Takes out `base + i` for each bit `i`.
    #[inline]
    pub fn remove_bits(&mut self, var: Var, base: i64, bits: u64) -> Outcome {
        if let Some((min, old)) = self.bits(var) {
            let gone = old & rebase(bits, base, min);
            return if gone == 0 {
                Ok(())
            } else {
                self.shrink_bits(var, old ^ gone)
            };
        }
        members(bits)
            .try_for_each(|position| self.remove_wide(var, &(base + position as i64).into()))
    }

    /// Keeps only `base + i` for each bit `i`.
    #[inline]
    pub fn keep_bits(&mut self, var: Var, base: i64, bits: u64) -> Outcome {
        match self.bits(var) {
            Some((min, _)) => self.remove_bits(var, min, !rebase(bits, base, min)),
            None => self.intersect(var, &IntSet::from_bits(base, bits)),
        }
    }

    #[inline(never)]
    pub fn intersect(&mut self, var: Var, allowed: &IntSet) -> Outcome {
        if let Some((min, _)) = self.bits(var) {
            return self.remove_bits(var, min, !allowed.to_bits(min));
        }
        let old = self.set(var);
        let new = old.intersection(allowed);
        if new == *old {
            return Ok(());
        }
        let ((min, max), (old_min, old_max)) = new.bounds().zip(old.bounds()).ok_or(Halt::Fail)?;
        let event = Event::change(min != old_min, max != old_max, min == max);
        self.shrink_set(var, new, event);
        Ok(())
    }

    #[inline(never)]
    fn remove_wide(&mut self, var: Var, value: &Int) -> Outcome {
        if !self.contains(var, value) {
            return Ok(());
        }
        let (min, max) = self.bounds(var);
        if min == max {
            return Err(Halt::Fail);
        }
        let slot = self.domains[var.index()].set;
        let mut set = if self.owns(slot) {
            std::mem::take(&mut self.sets[slot as usize])
        } else {
            self.set(var).into_owned()
        };
        set.remove(value);
        let fixed = set.bounds().is_some_and(|(min, max)| min == max);
        self.shrink_set(var, set, Event::change(*value == min, *value == max, fixed));
        Ok(())
    }

    #[inline]
    fn shrink_bits(&mut self, var: Var, bits: u64) -> Outcome {
        if bits == 0 {
            return Err(Halt::Fail);
        }
        self.update(var, Domain::from_bits(self.small_bounds(var).0, bits));
        Ok(())
    }

    fn shrink_set(&mut self, var: Var, set: IntSet, event: Event) {
        let finite = set
            .bounds()
            .is_some_and(|(min, max)| min.is_finite() && max.is_finite());
        let new = self.represent(set, self.domains[var.index()].set);
        self.write(var, new);
        let announced = finite || {
            let changes = self.infinite_changes.entry(var).or_default();
            *changes = changes.saturating_add(1);
            *changes <= INFINITE_CHANGES
        };
        if announced {
            self.changes.add(var, event);
        }
    }

    /// Gives a small variable a narrower domain.
    #[inline(always)]
    fn update(&mut self, var: Var, new: Domain) {
        let (min, max) = self.small_bounds(var);
        self.write(var, new);
        self.changes.add(
            var,
            Event::change(new.min != min, new.max != max, new.bits == 1),
        );
    }

    #[inline]
    fn write(&mut self, var: Var, new: Domain) {
        let logged = self.levels.len() as u32;
        let domain = &mut self.domains[var.index()];
        if domain.logged != logged {
            self.log.push((var, *domain));
        }
        *domain = Domain { logged, ..new };
    }

    /// Notes that two variables are equal in all solutions, so that Prolog can unify them.
    pub fn alias(&mut self, x: Var, y: Var) {
        if self.levels.is_empty() {
            self.aliases.push((x, y));
        }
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
        self.levels.push(Level {
            log: self.log.len(),
            sets: self.sets.len(),
        });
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
        let sample: usize = self
            .sets
            .iter()
            .rev()
            .step_by(stride)
            .map(IntSet::bytes)
            .sum();
        sample * stride
            + (self.domains.capacity() + self.log.capacity()) * size_of::<(Var, Domain)>()
    }
}
