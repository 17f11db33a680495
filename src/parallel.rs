//! Does independent jobs on several threads, and hands over their results in the order of the jobs.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// Calls `work` on each job, and `deliver` on each result once all before it are delivered.
/// After `deliver` fails, the threads end with the jobs that they have begun.
pub fn in_order<J: Sync, R: Send, E>(
    jobs: &[J],
    threads: NonZeroUsize,
    work: impl Fn(&J) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (taken, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; threads.get().min(jobs.len())] {
            scope.spawn(move || {
                loop {
                    let index = taken.fetch_add(1, Ordering::Relaxed);
                    if jobs
                        .get(index)
                        .is_none_or(|job| sender.send((index, work(job))).is_err())
                    {
                        break;
                    }
                }
            });
        }
        let mut early = HashMap::new();
        let mut delivered = 0;
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&delivered) {
                deliver(result)?;
                delivered += 1;
            }
        }
        Ok(())
    })
}
