//! Sets of integers as lists of intervals.
//!
//! The intervals ascend, none is empty, and a gap separates each from the next.

use smallvec::{SmallVec, smallvec};

use super::Int;

/// The least and the greatest member of a run of integers.
pub type Interval = (Int, Int);

/// A set of integers, which may be infinite.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IntSet(SmallVec<[Interval; 2]>);

impl IntSet {
    pub fn all() -> IntSet {
        IntSet(smallvec![(Int::Inf, Int::Sup)])
    }

    pub fn range(min: Int, max: Int) -> IntSet {
        let mut set = IntSet::default();
        set.append(min, max);
        set
    }

    pub fn single(value: Int) -> IntSet {
        IntSet::range(value.clone(), value)
    }

    /// The set that has `base + i` for each bit `i` of `bits`.
    pub fn from_bits(mut base: i64, mut bits: u64) -> IntSet {
        let mut set = IntSet::default();
        while bits != 0 {
            let gap = bits.trailing_zeros();
            let run = (bits >> gap).trailing_ones();
            let min = base + i64::from(gap);
            base = min + i64::from(run);
            set.0.push((min.into(), (base - 1).into()));
            bits = bits.unbounded_shr(gap + run);
        }
        set
    }

    /// The members from `base` to `base + 63`, as bits.
    pub fn to_bits(&self, base: i64) -> u64 {
        let window = self.0.iter().skip(self.position(&base.into()));
        window
            .map(|(min, max)| (min.saturated().max(base), max.saturated().min(base + 63)))
            .take_while(|(min, max)| min <= max)
            .fold(0, |bits, (min, max)| bits | ones(max - min) << (min - base))
    }

    pub fn intervals(&self) -> &[Interval] {
        &self.0
    }

    /// The least and greatest member, unless the set is empty.
    pub fn bounds(&self) -> Option<(&Int, &Int)> {
        Some((&self.0.first()?.0, &self.0.last()?.1))
    }

    pub fn size(&self) -> Int {
        let sizes = self.0.iter().map(|(min, max)| (max - min).next());
        sizes.fold(Int::ZERO, |total, size| &total + &size)
    }

    pub fn contains(&self, value: &Int) -> bool {
        self.0.get(self.position(value)).is_some_and(|(min, _)| min <= value)
    }

    pub fn intersection(&self, other: &IntSet) -> IntSet {
        let mut common = IntSet::default();
        let (mut left, mut right) = (self.intervals(), other.intervals());
        while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
            common.append((&a.0).max(&b.0).clone(), (&a.1).min(&b.1).clone());
            if a.1 < b.1 {
                left = left_rest;
            } else {
                right = right_rest;
            }
        }
        common
    }

    pub fn complement(&self) -> IntSet {
        let mut gaps = IntSet::default();
        let mut start = Int::Inf;
        for (min, max) in &self.0 {
            gaps.append(start, min.previous());
            start = max.next();
        }
        gaps.append(start, Int::Sup);
        gaps
    }

    /// Takes one value out.
    pub fn remove(&mut self, value: &Int) {
        let at = self.position(value);
        match self.0.get_mut(at) {
            Some((min, max)) if min == value && max == value => drop(self.0.remove(at)),
            Some((min, _)) if min == value => *min = value.next(),
            Some((_, max)) if max == value => *max = value.previous(),
            Some((min, max)) if *min < *value => {
                let above = (value.next(), std::mem::replace(max, value.previous()));
                self.0.insert(at + 1, above);
            }
            _ => {}
        }
    }

    /// The union of what `image` makes of each interval.
    pub fn map(&self, image: impl Fn(&Int, &Int) -> Interval) -> IntSet {
        self.0.iter().map(|(min, max)| image(min, max)).collect()
    }

    pub fn negated(&self) -> IntSet {
        self.map(|min, max| (-max, -min))
    }

    pub fn shifted(&self, offset: &Int) -> IntSet {
        self.map(|min, max| (min + offset, max + offset))
    }

    /// The members and their negations.
    pub fn mirrored(&self) -> IntSet {
        self.negated().0.into_iter().chain(self.0.iter().cloned()).collect()
    }

    /// Roughly the memory that the set takes.
    pub fn bytes(&self) -> usize {
        let digits = self.bounds().map_or(0, |(min, max)| (min.bits() + max.bits()) / 8);
        size_of::<IntSet>() + self.0.len() * size_of::<Interval>() + digits
    }

    /// The index of the first interval that does not end before `value`.
    fn position(&self, value: &Int) -> usize {
        self.0.partition_point(|(_, max)| max < value)
    }

    /// Adds an interval, perhaps empty, that starts no earlier than the last one.
    fn append(&mut self, min: Int, max: Int) {
        if min > max || min == Int::Sup || max == Int::Inf {
            return;
        }
        match self.0.last_mut() {
            Some((_, last)) if min <= last.next() => *last = max.max(last.clone()),
            _ => self.0.push((min, max)),
        }
    }
}

/// The union of intervals in any order.
impl FromIterator<Interval> for IntSet {
    fn from_iter<I: IntoIterator<Item = Interval>>(intervals: I) -> IntSet {
        let mut intervals: SmallVec<[Interval; 8]> = intervals.into_iter().collect();
        intervals.sort_unstable();
        let mut set = IntSet::default();
        for (min, max) in intervals {
            set.append(min, max);
        }
        set
    }
}

/// The bits from 0 to `last`, which is at most 63.
#[inline]
pub fn ones(last: i64) -> u64 {
    u64::MAX >> (63 - last)
}

/// The positions of the bits that are set, in ascending order.
#[inline]
pub fn members(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// Bits that count from `from`, made to count from `to`. Those that fall outside are lost.
#[inline]
pub fn rebase(bits: u64, from: i64, to: i64) -> u64 {
    let distance = from.saturating_sub(to);
    let size = distance.unsigned_abs();
    // Written to compile without branches, which could not be predicted here.
    let moved = if distance < 0 { bits >> (size % 64) } else { bits << (size % 64) };
    moved & u64::from(size < 64).wrapping_neg()
}
