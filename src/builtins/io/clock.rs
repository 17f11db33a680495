//! The time, and what the program has used.

use std::time::{Duration, Instant};

use super::options::{count, give, name};
use crate::arith::{cpu_time, now};
use crate::builtins::builtins;
use crate::heap::Cell;
use crate::term::Number;
use crate::vm::{Exception, Extension, Machine, Throws};

builtins! { "Time and statistics";
    "get_time(-Stamp)" => |m, [stamp]| give(m, stamp, Number::Float(now())),
        "Stamp is the time in seconds since the start of 1970.", "get_time(T), T > 1.0e9";
    "sleep(+Seconds)" => sleep, "Waits.", "get_time(T0), sleep(0.01), get_time(T), T > T0";
    "statistics(+Key, -Value)" => statistics,
        "Gives cputime in seconds, inferences, or memory in bytes. For runtime and walltime, Value is [Total, SinceLastTime] in milliseconds.",
        "statistics(inferences, N), integer(N)";
    "abort" => |m, []| m.abort::<bool>(),
        "Stops the query, as Ctrl-C does. Cleanups run, and catch/3 cannot prevent it.", "( true ; abort )";
}

/// How long a sleep goes without a look at the limits.
const NAP: Duration = Duration::from_millis(10);

/// A number as a float.
pub fn seconds(term: Cell, expected: &'static str) -> Throws<f64> {
    match term.number() {
        Some(Number::Float(value)) => Ok(value),
        Some(Number::Int(value)) => Ok(value as f64),
        Some(Number::Big(value)) => Ok(value.to_f64().value()),
        None => Err(Exception::expected(expected, term)),
    }
}

fn sleep(m: &mut Machine, [time]: [Cell; 1]) -> Throws<bool> {
    let length = Duration::try_from_secs_f64(seconds(time, "float")?.max(0.0)).unwrap_or(Duration::MAX);
    m.streams.flush(m.streams.user_output())?;
    let start = Instant::now();
    while let Some(left) = length.checked_sub(start.elapsed()) {
        std::thread::sleep(left.min(NAP));
        m.labour(left.min(NAP).as_micros() as u64)?;
    }
    Ok(true)
}

/// What each clock said when it was last read.
#[derive(Default)]
struct Readings {
    runtime: u64,
    walltime: u64,
    real_time: u64,
}

impl Extension for Readings {}

fn statistics(m: &mut Machine, [key, value]: [Cell; 2]) -> Throws<bool> {
    let (wall, collector) = (m.arith.started.elapsed(), m.statistics());
    let milliseconds = |time: Duration| time.as_millis() as u64;
    let lap = |last: &mut u64, total: u64| vec![total, total.saturating_sub(std::mem::replace(last, total))];
    let (used, limit) = (m.bytes_in_use() as u64, m.memory_limit() as u64);
    let with_free = |bytes: usize| vec![bytes as u64, limit.saturating_sub(used)];
    let list = match &*name(m, key)? {
        "cputime" | "process_cputime" => {
            return give(m, value, Number::Float(cpu_time().as_secs_f64()));
        }
        "epoch" | "process_epoch" => {
            return give(m, value, Number::Float(now() - wall.as_secs_f64()));
        }
        "runtime" => lap(&mut m.extensions.get::<Readings>().runtime, milliseconds(cpu_time())),
        "walltime" => lap(&mut m.extensions.get::<Readings>().walltime, milliseconds(wall)),
        "real_time" => lap(&mut m.extensions.get::<Readings>().real_time, now() as u64),
        // The time in the system is part of `runtime`.
        "system_time" => vec![0, 0],
        "memory" | "core" => with_free(m.bytes_in_use()),
        "program" | "heap" => with_free(m.db.bytes()),
        "global_stack" => with_free(m.heap.term_bytes()),
        "local_stack" => with_free(m.stack_bytes()),
        "stacks" => vec![m.heap.term_bytes() as u64, m.stack_bytes() as u64],
        "garbage_collection" => {
            vec![
                collector.collections,
                collector.collected_bytes,
                milliseconds(collector.collection_time),
                limit.saturating_sub(used),
            ]
        }
        other => {
            let amount = match other {
                "inferences" => m.inferences(),
                "atoms" => m.heap.atoms.count() as u64,
                "predicates" => m.db.procedures().count() as u64,
                "modules" => m.db.modules().count() as u64,
                "collections" => collector.collections,
                "collected" => collector.collected_bytes,
                "global" | "globalused" => m.heap.term_bytes() as u64,
                "local" | "localused" => m.stack_bytes() as u64,
                "trail" | "trailused" => m.heap.trail_bytes() as u64,
                "stack" => (m.heap.term_bytes() + m.stack_bytes() + m.heap.trail_bytes()) as u64,
                "heapused" | "program_space" => m.db.bytes() as u64,
                "stack_limit" | "globallimit" | "locallimit" | "traillimit" => limit,
                "threads" => 1,
                _ => return Err(Exception::domain("statistics_key", key)),
            };
            return give(m, value, count(amount));
        }
    };
    let list = m.heap.list_of(list, |heap, item| heap.int(item as i64))?;
    Ok(m.unify(value, list))
}
