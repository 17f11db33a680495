//! Variables that must differ. The network itself takes the value of a newly fixed variable from
//! the others, so these propagators see to what was fixed before they came, and reason further.

use smallvec::SmallVec;

use super::flow::ensure_room_for_values;
use super::matching::keep_matchable;
use super::{Flow, Propagator, Status};
use crate::fd::solver::{Event, Halt, Int, IntSet, Outcome, SMALL, Store, Var};

type Vars = SmallVec<[Var; 16]>;

/// `x ≠ y + offset` for each offset, all of them small.
pub struct Differ {
    pub x: Var,
    pub y: Var,
    pub offsets: SmallVec<[i64; 2]>,
}

impl Differ {
    pub fn new(x: Var, y: Var, offsets: &[Int], store: &Store) -> Option<Differ> {
        let offsets: SmallVec<_> = offsets.iter().map(Int::saturated).collect();
        let small = offsets.iter().all(|offset| (-SMALL..=SMALL).contains(offset));
        (small && x != y && store.is_small(x) && store.is_small(y)).then_some(Differ { x, y, offsets })
    }

    /// Whether the variables can no longer be too close.
    pub fn is_entailed(&self, store: &Store) -> bool {
        let ((x_min, x_max), (y_min, y_max)) = (store.small_bounds(self.x), store.small_bounds(self.y));
        x_min == x_max || y_min == y_max || self.offsets[..] == [0] && (x_max < y_min || y_max < x_min)
    }

    pub fn run(&self, store: &mut Store) -> Outcome<Status> {
        for (from, to, sign) in [(self.y, self.x, 1), (self.x, self.y, -1)] {
            if let Some((value, 1)) = store.bits(from) {
                for offset in &self.offsets {
                    store.remove_bits(to, value + sign * offset, 1)?;
                }
            }
        }
        Ok(Status::Stable(Event::FIXED))
    }
}

/// The best propagator for: `|x - y|` is not from `least` to `most`.
pub fn distance(x: Var, y: Var, least: Int, most: Int, store: &Store) -> Propagator {
    let least = least.max(Int::ZERO);
    if &most - &least < Int::Small(32) {
        let offsets: SmallVec<[Int; 4]> =
            (least.saturated()..=most.saturated()).flat_map(|it| [it.into(), it.saturating_neg().into()]).collect();
        if let Some(differ) = Differ::new(x, y, &offsets, store).filter(|_| !offsets.is_empty()) {
            return Propagator::Differ(differ);
        }
    }
    Propagator::Distance(x, y, Box::new(IntSet::range(least, most).mirrored()))
}

/// `x - y` is none of the `gaps`, which are symmetric about zero.
pub fn avoid_gaps(x: Var, y: Var, gaps: &IntSet, store: &mut Store) -> Outcome<Status> {
    if x == y && gaps.contains(&Int::ZERO) {
        return Err(Halt::Fail);
    } else if x == y || gaps.bounds().is_none() {
        return Ok(Status::Entailed);
    }
    for (from, to) in [(x, y), (y, x)] {
        if let Some(value) = store.value(from) {
            store.intersect(to, &gaps.shifted(&value).complement())?;
            return Ok(Status::Entailed);
        }
    }
    Ok(Status::Stable(Event::FIXED))
}

/// Takes the values of the fixed variables from the others.
pub fn exclude_fixed(vars: &[Var], store: &mut Store) -> Outcome {
    let (fixed, open): (Vars, Vars) = vars.iter().copied().partition(|&var| store.is_fixed(var));
    match fixed[..] {
        [] => return Ok(()),
        [var] => {
            let value = store.min(var);
            return open.iter().try_for_each(|&other| store.remove(other, &value));
        }
        _ => {}
    }
    let taken: IntSet = fixed.iter().map(|&var| store.bounds(var)).collect();
    if taken.size() != Int::Small(fixed.len() as i64) {
        return Err(Halt::Fail);
    }
    let free = taken.complement();
    open.iter().try_for_each(|&var| store.intersect(var, &free))
}

/// Keeps the values that are part of some matching of the open variables (Régin's method).
pub fn all_distinct(vars: &[Var], store: &mut Store, flow: &mut Flow) -> Outcome<Status> {
    let open: Vars = vars.iter().copied().filter(|&var| !store.is_fixed(var)).collect();
    let bounds = open.iter().map(|&var| store.small_bounds(var));
    let (min, max) = bounds.fold((i64::MAX, i64::MIN), |(min, max), (low, high)| (min.min(low), max.max(high)));
    if max.saturating_sub(min) < 64 {
        let words = open.iter().filter_map(|&var| store.bits(var));
        let mut domains: SmallVec<[u64; 16]> = words.map(|(base, bits)| bits << (base - min)).collect();
        keep_matchable(&mut domains)?;
        open.iter().zip(domains).try_for_each(|(&var, bits)| store.keep_bits(var, min, bits))?;
    } else {
        match_by_flow(&open, store, flow)?;
    }
    Ok(Status::Stable(Event::ANY))
}

/// A variable with as many values as there are variables can always be matched last. It stays out
/// of the graph, and only loses the values that the others cannot do without.
fn match_by_flow(vars: &[Var], store: &mut Store, flow: &mut Flow) -> Outcome {
    let count = Int::Small(vars.len() as i64);
    let (tight, roomy): (Vars, Vars) =
        vars.iter().copied().partition(|&var| store.is_small(var) && store.size(var) < count);
    ensure_room_for_values(&tight, store)?;
    flow.begin();
    for &var in &tight {
        store.each_value(var, |value| {
            let bin = flow.bin_for_value(value);
            flow.allow(bin);
        });
        flow.end_item();
    }
    flow.solve()?;
    for (item, bin) in flow.impossible() {
        store.remove(tight[item], &flow.value_of_bin(bin).into())?;
    }
    for bin in flow.always_full() {
        let value = flow.value_of_bin(bin).into();
        roomy.iter().try_for_each(|&var| store.remove(var, &value))?;
    }
    Ok(())
}

/// The successors form one cycle: they differ, and every node can reach every other.
pub fn circuit(successors: &[Var], store: &mut Store, flow: &mut Flow) -> Outcome<Status> {
    let nodes = Int::Small(successors.len() as i64);
    for (node, &var) in (1..).zip(successors) {
        store.clamp(var, &Int::ONE, &nodes)?;
        if successors.len() > 1 {
            store.remove(var, &Int::Small(node))?;
        }
    }
    ensure_room_for_values(successors, store)?;
    all_distinct(successors, store, flow)?;
    let graph = &mut flow.graph;
    graph.clear();
    for &var in successors {
        store.each_value(var, |next| graph.add_edge(next as usize - 1));
        graph.end_node();
    }
    if graph.find_components() > 1 { Err(Halt::Fail) } else { Ok(Status::Active(Event::ANY)) }
}
