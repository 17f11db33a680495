//! Independent jobs on several threads, with their results in the order of the jobs.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// Does the jobs on this many threads or else on all cores, and shows each result once all before
/// it have been shown.
pub fn run_all<J: Sync, R: Send>(
    threads: Option<NonZeroUsize>,
    jobs: &[J],
    work: impl Fn(&J) -> R + Sync,
    mut show: impl FnMut(&R),
) -> Vec<R> {
    let threads = threads.or_else(|| thread::available_parallelism().ok());
    let (taken, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for sender in vec![sender; threads.map_or(1, NonZeroUsize::get).min(jobs.len())] {
            scope.spawn(move || {
                loop {
                    let index = taken.fetch_add(1, Ordering::Relaxed);
                    let Some(job) = jobs.get(index) else { break };
                    if sender.send((index, work(job))).is_err() {
                        break;
                    }
                }
            });
        }
        let (mut early, mut results) = (HashMap::new(), Vec::new());
        for (index, result) in finished {
            early.insert(index, result);
            while let Some(result) = early.remove(&results.len()) {
                show(&result);
                results.push(result);
            }
        }
        results
    })
}
