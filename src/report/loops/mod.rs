//! Saying whether a goal that has run too long is in a loop, from the calls that the machine
//! recorded just before: see `vm/watch.rs`.
//!
//! A call that is a variant of one that it is part of, with nothing lasting done in between, will
//! do the same again, for ever. So will one that differs only in arguments that nothing looks at.
//! Anything less certain than that is not called a loop.

mod bounds;
mod cycle;
mod explain;
mod growth;

use super::scene::Scene;
use super::{emit, words};
use crate::term::{Diagnostic, Severity, Source};
use crate::vm::{Backtrace, Limit, Machine, WatchedCall};
use cycle::{Chain, Cycle};

/// Says that a limit has stopped the goal, and why it ran so long. It uses up the backtrace.
/// `query` is the source of the goal and where it starts.
pub fn describe_limit(m: &mut Machine, limit: Limit, query: Option<(&Source, usize)>) -> Diagnostic {
    let backtrace = m.backtrace.take().unwrap_or_default();
    if std::mem::take(&mut m.limits.is_abort) && limit == Limit::Interrupt {
        return Diagnostic::error("execution was aborted");
    }
    let diagnostic = Diagnostic::error(match limit {
        Limit::Time => "the time limit was reached",
        Limit::Inferences => "the inference limit was reached",
        Limit::Interrupt => "interrupted",
    });
    diagnose(m, &backtrace, &Scene::new(m, &backtrace, query), diagnostic)
}

/// Adds to `diagnostic`, which says that the goal was stopped, what it was doing.
pub(super) fn diagnose(m: &Machine, backtrace: &Backtrace, scene: &Scene, diagnostic: Diagnostic) -> Diagnostic {
    /// A recursion this deep is worth a mention.
    const DEEP: usize = 100_000;
    /// So is an incomplete table with this many answers.
    const MANY: usize = 500;
    if let Some(cycle) = find_cycle(m, &backtrace.calls) {
        return explain::explain(m, &cycle, diagnostic);
    }
    if let Some((callee, answers)) = backtrace.largest_table.filter(|table| table.1 >= MANY) {
        let predicate = words::predicate(m, callee);
        return (scene.complete(scene.point(diagnostic, None, "this was running")))
            .with_note(format!("the table of {predicate} had taken {answers} answers, and was not complete"))
            .with_help("a tabled call returns once it has all its answers: bound them, or keep only the best with a mode such as `min` or `first`");
    }
    if backtrace.calls.is_empty() && backtrace.points.is_empty() {
        return diagnostic;
    }
    let mut diagnostic = scene.complete(scene.point(diagnostic, None, "this was running"));
    match backtrace.points.iter().find(|point| point.count >= DEEP) {
        Some(point) => diagnostic.with_help(format!(
            "check that each call of {} comes closer to its base case",
            words::predicate(m, point.callee)
        )),
        None => {
            let mut calls = backtrace.calls.iter();
            let last = calls.rfind(|call| explain::is_own(m, call));
            let last = last.map(|call| format!("the last call was {}", explain::text(m, call, None)));
            diagnostic.notes.extend(last);
            diagnostic.with_note("no goal was seen to repeat: the search may just be long, or have endless candidates")
        }
    }
}

/// Reports a loop while the goal goes on, if the calls show one. For `Limits::hint`.
pub fn hint(m: &mut Machine, calls: &[WatchedCall]) -> bool {
    let Some(cycle) = find_cycle(m, calls) else {
        return false;
    };
    let diagnostic = explain::explain(m, &cycle, Diagnostic::new(Severity::Note, "still running"));
    emit(m, diagnostic);
    true
}

fn find_cycle<'a>(m: &Machine, calls: &'a [WatchedCall]) -> Option<Cycle<'a>> {
    let chain = Chain::deepest(calls);
    cycle::repetition(m, &chain).or_else(|| growth::find(m, &chain))
}
