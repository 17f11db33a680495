//! The built-ins that instrumented code calls. `prelude/system/ports.pl` has their choice points.

use super::commands::is_command;
use super::event::{Event, Mark, Verdict};
use super::frame::{Context, Field, Frame, Kind, Site, State, is_newer, scope};
use super::observers::{count_unseen, notify, obey, observed};
use super::recording::Recordings;
use super::{instrument, tracer};
use crate::builtins::builtins;
use crate::compile::{Callee, Control};
use crate::heap::{Atom, Cell, Compound};
use crate::vm::{Extension, Machine, Outcome, Step, Throws, strip_module};

builtins! { "Ports";
    "$step(:Goal, +Site)" => |m, [goal, site]| step(m, goal, m.context(), Site(site)), "", "";
    "$steps(:Goal)" => steps, "", "";
    "$passed(+Mark, +Construct, +Site)" => passed, "", "";
    "$query(:Goal, +Scope)" => query, "", "";
    "$$called(+Frame)" => |m, [frame]| called(m, Frame::of(frame)), "", "";
    "$$exited(+Frame, -Left)" => |m, [frame, left]| exited(m, Frame::of(frame), left), "", "";
    "$$redone(+Frame)" => |m, [frame]| tell(m, Frame::of(frame), Event::Redo, Step::Fail), "", "";
    "$$failed(+Frame)" => |m, [frame]| failed(m, Frame::of(frame)), "", "";
    "$$fail_to(+Level)" => fail_to, "", "";
}

/// How many frames have been made.
#[derive(Default)]
struct Calls(usize);

impl Extension for Calls {}

/// A query as it has to be run for its own goals and the names of its variables to be seen.
pub fn observed_query<'a>(
    m: &mut Machine,
    goal: Cell,
    variables: impl Iterator<Item = (&'a str, Cell)>,
) -> Throws<Cell> {
    let scope = scope(&mut m.heap, variables)?;
    Ok(m.heap.structure("$query", &[goal, scope])?)
}

fn query(m: &mut Machine, [goal, scope]: [Cell; 2]) -> Outcome {
    let top = Frame::top(&mut m.heap, goal, scope)?;
    Context::enter(m, top, Cell::NIL)?;
    tracer::start_query(m);
    if m.extensions.get::<Recordings>().request.is_some() {
        return Recordings::call(m, Cell::NIL, goal, Cell::NIL);
    }
    let steps = instrument::goal(&mut m.heap, goal, top.site())?;
    m.call(steps, m.context())
}

/// Ends a built-in by calling a goal, in a box if it is observed.
pub fn step(m: &mut Machine, goal: Cell, module: Atom, site: Site) -> Outcome {
    let (goal, module) = strip_module(goal, module);
    let Some((context, call)) = observed(m)?.zip(goal.as_callable()) else {
        return match count_unseen(m) {
            Verdict::Proceed => m.call(goal, module),
            verdict => obey(m, verdict, Step::Fail),
        };
    };
    if let Some((inner, module)) = unwrapped(m, goal, call, module)? {
        let steps = instrument::goal(&mut m.heap, inner, site)?;
        return m.call(steps, module);
    }
    let kind = kind(m, context, call, module)?;
    let run = match kind {
        Kind::Library if is_command(&m.heap.text(call.name()), call.arity()) => {
            return m.call(goal, module);
        }
        Kind::Library | Kind::Negation => instrument::library_call(&mut m.heap, goal, call)?,
        _ => goal,
    };
    let calls = m.extensions.get::<Calls>();
    calls.0 += 1;
    let (id, parent) = (calls.0, Some(context.frame()));
    let frame = Frame::new(&mut m.heap, (goal, module), site, kind, id, parent)?;
    let run = m.heap.compound(Atom::COLON, &[module.cell(), run])?;
    m.call_system("$$box", &[run, frame.cell()])
}

/// What is called by a goal that has no ports itself: a control construct, or call/N.
fn unwrapped(m: &mut Machine, goal: Cell, call: Compound, module: Atom) -> Throws<Option<(Cell, Atom)>> {
    if Control::of(goal).is_some() || goal == Atom::CUT.cell() {
        return Ok(Some((goal, module)));
    }
    if call.name() != Atom::CALL || !(1..=8).contains(&call.arity()) {
        return Ok(None);
    }
    let (closure, module) = strip_module(call.arg(0), module);
    let Some(start) = closure.as_callable() else {
        return Ok(None);
    };
    let args: Vec<Cell> = start.args().chain(call.args().skip(1)).collect();
    Ok(Some((m.heap.goal(start.name(), &args)?, module)))
}

fn kind(m: &mut Machine, context: Context, call: Compound, module: Atom) -> Throws<Kind> {
    let functor = call.functor;
    let skips = |id| Recordings::skips(m, id, functor);
    if context.recording().is_some_and(skips) {
        return Ok(Kind::Closed);
    }
    Ok(match m.definition(Callee { module, functor })? {
        Some(found) if found.is_tabled() => Kind::Closed,
        Some(found) if found.has_clause_store() && m.is_traceable(found.callee) => Kind::Own,
        _ if functor.name() == Atom::NOT_PROVABLE && functor.arity() == 1 => Kind::Negation,
        _ => Kind::Library,
    })
}

fn steps(m: &mut Machine, [goal]: [Cell; 1]) -> Outcome {
    let steps = match observed(m)? {
        Some(context) => instrument::argument(&mut m.heap, goal, context.frame().site())?,
        None => goal,
    };
    m.call(steps, m.context())
}

fn tell(m: &mut Machine, frame: Frame, event: Event, step: Step) -> Outcome {
    let verdict = notify(m, frame, event)?;
    obey(m, verdict, step)
}

fn passed(m: &mut Machine, [mark, construct, site]: [Cell; 3]) -> Outcome {
    let Some((context, mark)) = observed(m)?.zip(Mark::of(mark)) else {
        return Ok(Step::Succeed);
    };
    let event = Event::Passed(mark, construct, Site(site));
    tell(m, context.frame(), event, Step::Succeed)
}

fn set_current(m: &mut Machine, frame: Option<Frame>) -> Throws<()> {
    (Context::current(m).zip(frame))
        .map_or(Ok(()), |(context, frame)| context.set(&mut m.heap, State::Frame, frame.cell()))
}

fn called(m: &mut Machine, frame: Frame) -> Outcome {
    let level = m.level();
    frame.set(&mut m.heap, Field::Level, level)?;
    set_current(m, Some(frame))?;
    tell(m, frame, Event::Call, Step::Succeed)
}

fn exited(m: &mut Machine, frame: Frame, left: Cell) -> Outcome {
    let more = is_newer(m.level(), frame.get(Field::Level));
    let choices = m.heap.atoms.constant(match frame.kind() {
        _ if !more => "nothing",
        Kind::Own => "clauses",
        _ => "others",
    });
    set_current(m, frame.parent())?;
    let step = m.unify(left, choices.cell()).into();
    tell(m, frame, Event::Exit { more }, step)
}

fn failed(m: &mut Machine, frame: Frame) -> Outcome {
    if !tracer::is_retrying(m, frame) {
        // The frame's choice point is gone, so there is nothing left to cut.
        let _ = notify(m, frame, Event::Fail)?;
    }
    if !tracer::is_retrying(m, frame) {
        return Ok(Step::Fail);
    }
    step(m, frame.goal(), frame.module(), frame.site())
}

/// The cleanups that this triggers run outside the recording, which would stop them too.
fn fail_to(m: &mut Machine, [level]: [Cell; 1]) -> Outcome {
    m.set_trace_state(Cell::NIL)?;
    m.fail_to(level)
}

/// The machine's hook for a ball that unwinds to `level`.
pub fn thrown(m: &mut Machine, ball: Cell, level: Cell) {
    let innermost = Context::current(m).map(Context::frame);
    if let Some(frame) = innermost.filter(|frame| frame.is_newer_than(level)) {
        // The ball that is on its way matters more than any trouble in showing it.
        let _ = notify(m, frame, Event::Thrown { ball, level });
    }
}
