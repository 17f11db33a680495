//! Puts items into bins that each take a least and a greatest number, and finds the placements
//! that no such assignment uses. Items are variables, and bins are values.

use rustc_hash::FxHashMap;

use super::graph::Graph;
use crate::fd::solver::{Halt, Int, Outcome, Store, Var};

const NONE: usize = usize::MAX;

/// Checks that graphs with an edge for each value of each variable fit under the memory limit.
pub fn ensure_room_for_values(vars: &[Var], store: &Store) -> Outcome {
    /// An edge is in two graphs, whose lists grow by doubling.
    const EDGE_BYTES: usize = 4 * size_of::<u32>();
    let edges = vars.iter().fold(Int::ZERO, |sum, &var| &sum + &store.size(var));
    let most = (store.arith.max_bytes / EDGE_BYTES).min(u32::MAX as usize);
    if edges > Int::Small(most as i64) {
        return Err(Halt::TooBig);
    }
    Ok(())
}

#[derive(Default)]
struct Bin {
    least: usize,
    most: usize,
    value: i64,
    items: Vec<usize>,
    /// The search that last reached the bin, and the item that it would move here.
    visit: (usize, usize),
}

/// An assignment problem. It keeps its memory from one use to the next.
#[derive(Default)]
pub struct Flow {
    /// From each item to the bins it may go into.
    allowed: Graph,
    /// Only the first `bin_count` are in use.
    bins: Vec<Bin>,
    bin_count: usize,
    bins_by_value: FxHashMap<i64, usize>,
    placement: Vec<usize>,
    queue: Vec<usize>,
    search: usize,
    /// From each bin to those that could take one of its items, with a last node for spare room.
    pub(super) graph: Graph,
}

impl Flow {
    pub fn begin(&mut self) {
        self.allowed.clear();
        self.bins_by_value.clear();
        self.bin_count = 0;
    }

    pub fn add_bin(&mut self, least: usize, most: usize) -> usize {
        if self.bin_count == self.bins.len() {
            self.bins.push(Bin::default());
        }
        let bin = &mut self.bins[self.bin_count];
        (bin.least, bin.most) = (least, most);
        bin.items.clear();
        self.bin_count += 1;
        self.bin_count - 1
    }

    /// The bin that stands for a value which at most one item may take.
    #[inline]
    pub fn bin_for_value(&mut self, value: i64) -> usize {
        let bin = *self.bins_by_value.entry(value).or_insert(self.bin_count);
        if bin == self.bin_count {
            self.add_bin(0, 1);
            self.bins[bin].value = value;
        }
        bin
    }

    pub fn value_of_bin(&self, bin: usize) -> i64 {
        self.bins[bin].value
    }

    /// Lets the item under construction go into a bin.
    #[inline]
    pub fn allow(&mut self, bin: usize) {
        self.allowed.add_edge(bin);
    }

    pub fn end_item(&mut self) {
        self.allowed.end_node();
    }

    /// Finds an assignment, or fails.
    pub fn solve(&mut self) -> Outcome {
        let items = self.allowed.len();
        self.placement.clear();
        self.placement.resize(items, NONE);
        self.search += 1;
        // Moving items along a path empties no bin, so the least numbers can be met first.
        let mut missing: usize = self.bins[..self.bin_count].iter().map(|bin| bin.least).sum();
        for item in 0..items {
            if missing > 0 && self.place(item, |bin| bin.least) {
                missing -= 1;
            }
        }
        self.search += 1;
        if missing > 0 || !(0..items).all(|item| self.placement[item] != NONE || self.place(item, |bin| bin.most)) {
            return Err(Halt::Fail);
        }
        self.link_bins();
        Ok(())
    }

    /// Places an item, moving others along the shortest path to a bin with room.
    fn place(&mut self, item: usize, capacity: impl Fn(&Bin) -> usize) -> bool {
        self.queue.clear();
        self.queue.push(item);
        let mut next = 0;
        while let Some(&mover) = self.queue.get(next) {
            next += 1;
            let mut with_room = None;
            for index in self.allowed.edges(mover) {
                let bin = &mut self.bins[index];
                if bin.visit.0 != self.search {
                    bin.visit = (self.search, mover);
                    if bin.items.len() < capacity(bin) {
                        with_room = Some(index);
                        break;
                    }
                    self.queue.extend(&bin.items);
                }
            }
            if let Some(bin) = with_room {
                self.shift_into(bin);
                // The marks of a search that failed stay true until an item moves.
                self.search += 1;
                return true;
            }
        }
        false
    }

    fn shift_into(&mut self, mut bin: usize) {
        while bin != NONE {
            let mover = self.bins[bin].visit.1;
            self.bins[bin].items.push(mover);
            bin = std::mem::replace(&mut self.placement[mover], bin);
            if let Some(left) = self.bins.get_mut(bin) {
                left.items.retain(|&item| item != mover);
            }
        }
    }

    fn link_bins(&mut self) {
        let (graph, bins) = (&mut self.graph, &self.bins[..self.bin_count]);
        graph.clear();
        for bin in bins {
            for &item in &bin.items {
                self.allowed.edges(item).for_each(|other| graph.add_edge(other));
            }
            if bin.items.len() < bin.most {
                graph.add_edge(bins.len());
            }
            graph.end_node();
        }
        for (index, bin) in bins.iter().enumerate() {
            if bin.items.len() > bin.least {
                graph.add_edge(index);
            }
        }
        graph.end_node();
        graph.find_components();
    }

    /// The pairs of an item and a bin that are allowed but in no assignment.
    pub fn impossible(&self) -> impl Iterator<Item = (usize, usize)> {
        self.placement.iter().enumerate().flat_map(move |(item, &home)| {
            let cut_off = self.allowed.edges(item).filter(move |&bin| !self.graph.connected(home, bin));
            cut_off.map(move |bin| (item, bin))
        })
    }

    /// The bins for values that every assignment fills.
    pub fn always_full(&self) -> impl Iterator<Item = usize> {
        let spare = self.bin_count;
        (0..spare).filter(move |&bin| !self.bins[bin].items.is_empty() && !self.graph.connected(bin, spare))
    }
}
