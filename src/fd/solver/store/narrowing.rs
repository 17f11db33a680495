//! Taking values out of domains. Each function fails rather than leave a domain empty.

use super::{Domain, NONE, Store, Var};
use crate::fd::solver::set::{members, ones, rebase};
use crate::fd::solver::{Event, Halt, Int, IntSet, Outcome};

/// How often one propagation passes on changes to a domain that stays infinite. Without a limit,
/// `X #> 0, X #< Y, Y #< X` would raise lower bounds for ever.
const INFINITE_CHANGES: u8 = 12;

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

    /// Like `clamp` if that fails or makes an infinite domain finite. Otherwise it narrows nothing.
    pub fn confine(&mut self, var: Var, min: &Int, max: &Int) -> Outcome {
        let (low, high) = self.bounds(var);
        let (min, max) = (min.max(&low), max.min(&high));
        let ends_infinity = !self.is_finite(var) && min.is_finite() && max.is_finite();
        if min > max || ends_infinity { self.clamp(var, min, max) } else { Ok(()) }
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
        if gone == 0 { Ok(()) } else { self.shrink_bits(var, bits ^ gone) }
    }

    /// Takes out `base + i` for each bit `i`.
    #[inline]
    pub fn remove_bits(&mut self, var: Var, base: i64, bits: u64) -> Outcome {
        if let Some((min, old)) = self.bits(var) {
            let gone = old & rebase(bits, base, min);
            return if gone == 0 { Ok(()) } else { self.shrink_bits(var, old ^ gone) };
        }
        members(bits).try_for_each(|position| self.remove_wide(var, &(base + position as i64).into()))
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
        let mut set =
            if self.owns(slot) { std::mem::take(&mut self.sets[slot as usize]) } else { self.set(var).into_owned() };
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
        let finite = set.bounds().is_some_and(|(min, max)| min.is_finite() && max.is_finite());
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
        self.changes.add(var, Event::change(new.min != min, new.max != max, new.bits == 1));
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
