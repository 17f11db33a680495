//! Tasks that share a resource.

use super::{Status, all_fixed, entailed_if};
use crate::fd::solver::{Event, Halt, Int, Outcome, Store, Var};

/// A stretch of time, up to but without `to`, in which at least `used` of the resource is taken.
struct Stretch {
    from: Int,
    to: Int,
    used: Int,
}

/// What is certain about a task: it runs from its latest start to its earliest end.
fn compulsory_part(task: &[Var], store: &Store) -> Stretch {
    Stretch { from: store.max(task[0]), to: store.min(task[1]), used: store.min(task[2]) }
}

/// The use of the resource over time, from the compulsory parts.
fn profile(parts: &[Stretch]) -> Vec<Stretch> {
    let parts = parts.iter().filter(|part| part.from < part.to);
    let mut steps: Vec<_> = parts.flat_map(|part| [(&part.from, part.used.clone()), (&part.to, -&part.used)]).collect();
    steps.sort_unstable();
    let mut used = Int::ZERO;
    let stretches = steps.windows(2).filter_map(|pair| {
        used = &used + &pair[0].1;
        let (from, to) = (pair[0].0.clone(), pair[1].0.clone());
        (from < to && used.is_positive()).then(|| Stretch { from, to, used: used.clone() })
    });
    stretches.collect()
}

/// Each three variables are the start and end of a task and what it uses; together the tasks never
/// use more than `limit`. Other constraints keep each start before its end.
pub fn cumulative(vars: &[Var], limit: &Int, store: &mut Store) -> Outcome<Status> {
    let checked = all_fixed(vars, store);
    vars.chunks(3).try_for_each(|task| store.clamp(task[2], &Int::ZERO, limit))?;
    let parts: Vec<_> = vars.chunks(3).map(|task| compulsory_part(task, store)).collect();
    let profile = profile(&parts);
    if profile.iter().any(|stretch| stretch.used > *limit) {
        return Err(Halt::Fail);
    }
    for (task, own) in vars.chunks(3).zip(&parts) {
        let (start, end, used) = (task[0], task[1], task[2]);
        for stretch in &profile {
            let room = limit - &stretch.used;
            if own.from <= stretch.from && stretch.to <= own.to {
                store.at_most(used, &(&room + &own.used))?;
            } else if own.used > room {
                // The task must be clear of each moment that it cannot end before or start after.
                if own.to > stretch.from {
                    store.at_least(start, (&stretch.to).min(&own.to))?;
                }
                if own.from < stretch.to {
                    store.at_most(end, (&stretch.from).max(&own.from))?;
                }
            }
        }
    }
    Ok(entailed_if(checked, Event::BOUNDS))
}

/// Of any two tasks, one ends before the other starts.
pub fn serialized(starts: &[Var], durations: &[Int], store: &mut Store) -> Outcome<Status> {
    let mut entailed = true;
    for (task, (&start, duration)) in starts.iter().zip(durations).enumerate() {
        for (&other, other_duration) in starts.iter().zip(durations).take(task) {
            let orders = [(start, duration, other, other_duration), (other, other_duration, start, duration)];
            if orders.iter().any(|&(first, lasts, second, _)| &store.max(first) + lasts <= store.min(second)) {
                continue;
            }
            entailed = false;
            for (first, lasts, second, second_lasts) in orders {
                if &store.min(second) + second_lasts > store.max(first) {
                    store.at_least(second, &(&store.min(first) + lasts))?;
                    store.at_most(first, &(&store.max(second) - lasts))?;
                }
            }
        }
    }
    Ok(entailed_if(entailed, Event::BOUNDS))
}
