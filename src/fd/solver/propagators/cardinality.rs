//! How often each value occurs among some variables.

use super::flow::ensure_room_for_values;
use super::{Flow, Status, all_fixed, entailed_if};
use crate::fd::solver::{Event, Int, IntSet, Outcome, Store, Var};

/// Each item is one of the ascending keys, and each key occurs as often as its count says. With a
/// flow to work in, every value left to an item fits the bounds of the counts.
pub fn run(items: &[Var], keys: &[Int], counts: &[Var], store: &mut Store, flow: Option<&mut Flow>) -> Outcome<Status> {
    let checked = all_fixed(items, store);
    let allowed: IntSet = keys.iter().map(|key| (key.clone(), key.clone())).collect();
    items.iter().try_for_each(|&item| store.intersect(item, &allowed))?;
    if flow.is_some() {
        ensure_room_for_values(items, store)?;
    }
    for (key, &count) in keys.iter().zip(counts) {
        bound_by_occurrences(items, key, count, store)?;
    }
    if let Some(flow) = flow {
        share_total(items.len() as i64, counts, store)?;
        flow.begin();
        for &count in counts {
            let (least, most) = store.small_bounds(count);
            flow.add_bin(least as usize, most as usize);
        }
        for &item in items {
            let possible = keys.iter().enumerate().filter(|(_, key)| store.contains(item, key));
            possible.for_each(|(bin, _)| flow.allow(bin));
            flow.end_item();
        }
        flow.solve()?;
        flow.impossible().try_for_each(|(item, bin)| store.remove(items[item], &keys[bin]))?;
    }
    Ok(entailed_if(checked, Event::ANY))
}

fn bound_by_occurrences(items: &[Var], key: &Int, count: Var, store: &mut Store) -> Outcome {
    let (mut certain, mut open) = (0, Vec::new());
    for &item in items.iter().filter(|&&item| store.contains(item, key)) {
        if store.is_fixed(item) {
            certain += 1;
        } else {
            open.push(item);
        }
    }
    let possible = certain + open.len() as i64;
    store.clamp(count, &certain.into(), &possible.into())?;
    match store.small_bounds(count) {
        (_, most) if most == certain => open.iter().try_for_each(|&item| store.remove(item, key)),
        (least, _) if least == possible => open.iter().try_for_each(|&item| store.fix(item, key)),
        _ => Ok(()),
    }
}

/// The counts add up to the number of items.
fn share_total(total: i64, counts: &[Var], store: &mut Store) -> Outcome {
    let bounds: Vec<_> = counts.iter().map(|&count| store.small_bounds(count)).collect();
    let (low, high) = bounds.iter().fold((0, 0), |(low, high), (least, most)| (low + least, high + most));
    let mut shares = counts.iter().zip(bounds);
    shares
        .try_for_each(|(&count, (least, most))| store.clamp_small(count, total - (high - most), total - (low - least)))
}
