//! Who is watching, and so is told of each event.

use super::event::{Event, Verdict};
use super::frame::{Context, Frame, Kind};
use super::recording::Recordings;
use super::tracer::{self, Mode};
use crate::heap::Cell;
use crate::vm::{Machine, Step, Throws};

/// The context of the running goal, if anyone is to hear of what it does.
pub fn observed(m: &mut Machine) -> Throws<Option<Context>> {
    let is_tracing = tracer::mode(m) != Mode::Off;
    Ok(match Context::current(m) {
        // A captured frame would outlive its choice point.
        _ if m.is_filling_tables() => None,
        Some(context) if context.frame().kind() == Kind::Closed => None,
        Some(context) => (is_tracing || context.recording().is_some()).then_some(context),
        // A directive or a host's goal has started the tracer.
        None if is_tracing => {
            let top = Frame::top(&mut m.heap, Cell::NIL, Cell::NIL)?;
            Some(Context::enter(m, top, Cell::NIL)?)
        }
        None => None,
    })
}

pub fn notify(m: &mut Machine, frame: Frame, event: Event) -> Throws<Verdict> {
    match Context::current(m).and_then(|context| Some((context, context.recording()?))) {
        Some((context, id)) => {
            let verdict = Recordings::with(m, id, |m, it| it.observe(m, context, frame, event));
            verdict.unwrap_or(Ok(Verdict::Proceed))
        }
        None => tracer::observe(m, frame, event),
    }
}

/// Counts a call that nobody is told of against the budget of the recording that it is in.
pub fn count_unseen(m: &mut Machine) -> Verdict {
    let counted = Context::current(m)
        .and_then(|context| Recordings::with(m, context.recording()?, |_, it| it.count_step(context)));
    counted.unwrap_or(Verdict::Proceed)
}

/// Ends a built-in with `step`, unless the observer has said otherwise.
pub fn obey(m: &mut Machine, verdict: Verdict, step: Step) -> Throws<Step> {
    match verdict {
        Verdict::Proceed => Ok(step),
        // This takes a call of its own, as a generator may not remove its own choice point.
        Verdict::FailTo(level) => m.call_system("$$fail_to", &[level]),
    }
}
