//! Noticing, at almost no cost, that a walk has met cycles or heavy sharing.

use std::hash::Hash;

use rustc_hash::FxHashSet;

const FIRST_SAMPLE: u32 = 256;

/// Tells a walk which nodes it can skip because it has been there.
///
/// Remembering every node would slow the usual walk, which is over a tree. So this remembers a
/// node now and then, at irregular gaps so as not to fall in step with a cycle, and starts to
/// remember them all once it meets one of those again.
pub(super) struct Revisits<K> {
    until_sample: u32,
    sampling: bool,
    seen: FxHashSet<K>,
}

impl<K: Hash + Eq> Revisits<K> {
    #[inline]
    pub fn new() -> Self {
        Revisits { until_sample: FIRST_SAMPLE, sampling: true, seen: FxHashSet::default() }
    }

    /// Whether the walk is known to have been at `node` before.
    #[inline]
    pub fn again(&mut self, node: K) -> bool {
        if self.until_sample > 0 {
            self.until_sample -= 1;
            return false;
        }
        self.record(node)
    }

    #[cold]
    fn record(&mut self, node: K) -> bool {
        let again = !self.seen.insert(node);
        self.sampling &= !again;
        if self.sampling {
            self.until_sample = (self.seen.len() as u32).wrapping_mul(0x9E37_79B9) >> 23;
        }
        again
    }

    /// Whether no node has been reported as met again.
    pub fn none_met(&self) -> bool {
        self.sampling
    }

    /// About how many of the machine's steps the walk so far is worth.
    #[inline]
    pub fn effort(&self) -> usize {
        self.seen.len() * 16
    }
}
