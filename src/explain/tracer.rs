//! The observer that prints each port, and asks what to do there.

use super::event::{Event, Mark, Verdict};
use super::frame::{Field, Frame, Kind, text};
use super::naming::Naming;
use super::selection::Selection;
use super::wording::place;
use crate::builtins::io::characters::read_key;
use crate::builtins::io::handles::{metered, put};
use crate::heap::Atom;
use crate::vm::{Extension, Machine, Throws};

/// The most frames that are listed, as callers or as ended by an exception.
const FRAMES: usize = 10;

const HELP: &str = "\
c, space, Enter  creep    go to the next port
s                skip     go to the end of this goal
l                leap     go to the next spy point
r                retry    go back to the start of this goal
f                fail     make this goal fail
g                goals    list the goals that are waiting for this one
n                nodebug  go on with the tracer off
a                abort    stop the query
h, ?             help     list these keys
";

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Mode {
    #[default]
    Off,
    /// Each query runs until it meets a spy point.
    Debug,
    /// Each query is shown from its start.
    Trace,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Port {
    Call,
    Exit,
    Redo,
    Fail,
    Exception,
}

/// Which port is shown next.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Pace {
    Creep,
    /// The one that ends a goal at this depth.
    Skip(usize),
    /// One of a spied predicate.
    #[default]
    Leap,
}

#[derive(Default)]
pub struct Tracer {
    mode: Mode,
    pace: Pace,
    pub spied: Vec<Selection>,
    /// The ports that are shown without a question.
    pub unleashed: Vec<Port>,
    /// The ports that are not shown.
    pub hidden: Vec<Port>,
    /// The predicates of trace/1,2, each with the ports that are not printed.
    pub followed: Vec<(Selection, Vec<Port>)>,
    /// The frame that is failing only to be called again.
    retrying: Option<usize>,
}

impl Extension for Tracer {
    fn bytes(&self) -> usize {
        self.spied.iter().chain(self.followed.iter().map(|(selection, _)| selection)).map(Selection::bytes).sum()
    }
}

impl Tracer {
    /// Whether there is a predicate to wait for.
    pub fn has_points(&self) -> bool {
        !self.spied.is_empty() || !self.followed.is_empty()
    }

    /// The caller updates traced mode.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.pace = match mode {
            Mode::Trace => Pace::Creep,
            _ => Pace::Leap,
        };
    }
}

fn tracer(m: &mut Machine) -> &mut Tracer {
    m.extensions.get()
}

pub fn mode(m: &Machine) -> Mode {
    (m.extensions.find::<Tracer>()).map_or(Mode::Off, |tracer| tracer.mode)
}

/// Forgets a skip or a leap in the last query.
pub fn start_query(m: &mut Machine) {
    let mode = mode(m);
    tracer(m).set_mode(mode);
}

pub fn is_retrying(m: &mut Machine, frame: Frame) -> bool {
    tracer(m).retrying == Some(frame.id())
}

pub fn observe(m: &mut Machine, frame: Frame, event: Event) -> Throws<Verdict> {
    let is_negation = frame.kind() == Kind::Negation;
    match event {
        _ if mode(m) == Mode::Off => Ok(Verdict::Proceed),
        Event::Thrown { level, .. } => {
            let ended = frame.upwards().take_while(|it| it.is_newer_than(level));
            let mut shown = 0;
            for frame in ended.filter(|it| it.kind() != Kind::Negation) {
                if shown < FRAMES && is_shown(m, frame, Port::Exception) {
                    let line = line(m, frame, Port::Exception)?;
                    say(m, &(line + "\n"))?;
                    shown += 1;
                }
            }
            Ok(Verdict::Proceed)
        }
        // As in SWI-Prolog, taking a clause's second way is a Redo of the clause.
        Event::Exit { .. } if is_negation => redo_owner(m, frame),
        Event::Passed(Mark::Or | Mark::Else, ..) => redo_owner(m, frame),
        _ if is_negation || is_lone_built_in(m, frame) => Ok(Verdict::Proceed),
        Event::Call => visit(m, frame, Port::Call),
        Event::Exit { .. } => visit(m, frame, Port::Exit),
        Event::Try { is_first: true, .. } | Event::Passed(..) => Ok(Verdict::Proceed),
        Event::Try { .. } | Event::Redo => visit(m, frame, Port::Redo),
        Event::Fail => visit(m, frame, Port::Fail),
    }
}

/// As in SWI-Prolog, a built-in that is all of another's goal, as in `not(X = Y)`, has no ports.
fn is_lone_built_in(m: &Machine, frame: Frame) -> bool {
    let caller = frame.parent().filter(|it| it.kind() == Kind::Library);
    let call = caller.and_then(|caller| caller.goal().as_compound());
    call.is_some_and(|call| call.args().any(|goal| goal == frame.goal()))
        && frame.procedure(m).is_some_and(|it| it.callee.module == Atom::SYSTEM)
}

fn redo_owner(m: &mut Machine, frame: Frame) -> Throws<Verdict> {
    match frame.upwards().find(|it| it.kind() != Kind::Negation) {
        Some(owner) if owner.kind() == Kind::Own => visit(m, owner, Port::Redo),
        _ => Ok(Verdict::Proceed),
    }
}

fn is_spied(m: &Machine, frame: Frame) -> bool {
    let (tracer, call) = (m.extensions.find::<Tracer>(), frame.goal().as_callable());
    (tracer.zip(call)).is_some_and(|(tracer, call)| (tracer.spied.iter()).any(|spied| spied.includes(m, call.functor)))
}

fn is_followed(m: &Machine, frame: Frame, port: Port) -> bool {
    let mut followed = m.extensions.find::<Tracer>().into_iter().flat_map(|tracer| &tracer.followed);
    (frame.goal().as_callable()).is_some_and(|call| {
        followed.any(|(selection, left_out)| selection.includes(m, call.functor) && !left_out.contains(&port))
    })
}

fn is_shown(m: &mut Machine, frame: Frame, port: Port) -> bool {
    let is_shown = match tracer(m).pace {
        Pace::Creep => true,
        Pace::Skip(depth) => frame.depth() <= depth && port != Port::Redo,
        Pace::Leap => is_spied(m, frame),
    };
    if is_shown {
        tracer(m).pace = Pace::Creep;
    }
    is_shown && !tracer(m).hidden.contains(&port)
}

/// The port, the depth and the goal, with the clause that it runs or else the line that calls it.
fn line(m: &mut Machine, frame: Frame, port: Port) -> Throws<String> {
    // A built-in is redone before its bindings are undone, so it is shown as it was called.
    let goal = match text(frame.get(Field::Shown)) {
        Some(goal) if port == Port::Redo => goal.to_string(),
        _ => Naming::around(frame).goal(m, frame.goal()),
    };
    if port == Port::Call && frame.kind() != Kind::Own {
        let shown = m.heap.string(&goal)?;
        frame.set(&mut m.heap, Field::Shown, shown)?;
    }
    let place = match frame.clause() {
        Some(clause) => place(m, clause).map(|place| format!("  by {place}")),
        None => place(m, frame.site().place()).map(|place| format!("  at {place}")),
    };
    let (spy, depth) = (if is_spied(m, frame) { '*' } else { ' ' }, frame.depth());
    let place = place.unwrap_or_default();
    // The standard streams share a position, so this knows of a line that the program has begun.
    let is_mid_line = (m.streams.position(m.streams.user_error())).is_ok_and(|at| at.column > 0);
    let start = if is_mid_line { "\n" } else { "" };
    Ok(format!("{start} {spy} {port:?}: ({depth}) {goal}{place}"))
}

/// Writes to `user_error`, after what the program has written so far.
pub fn say(m: &mut Machine, text: &str) -> Throws<()> {
    let (output, error) = (m.streams.user_output(), m.streams.user_error());
    metered(m, |streams| streams.flush(output))?;
    put(m, error, text)?;
    metered(m, |streams| streams.flush(error))
}

fn visit(m: &mut Machine, frame: Frame, port: Port) -> Throws<Verdict> {
    let is_shown = is_shown(m, frame, port);
    if !is_shown && !is_followed(m, frame, port) {
        return Ok(Verdict::Proceed);
    }
    let line = line(m, frame, port)?;
    if !is_shown || tracer(m).unleashed.contains(&port) {
        return say(m, &(line + "\n")).map(|()| Verdict::Proceed);
    }
    loop {
        say(m, &format!("{line} ? "))?;
        let key = read_key(m)?;
        if let Some(verdict) = act(m, frame, port, key)? {
            return Ok(verdict);
        }
        m.poll()?;
    }
}

/// Does what a key says. Without a verdict, the question is asked again.
fn act(m: &mut Machine, frame: Frame, port: Port, key: Option<char>) -> Throws<Option<Verdict>> {
    let (mut verdict, restart) = (Verdict::Proceed, Verdict::FailTo(frame.get(Field::Level)));
    let word = match key {
        None | Some('c' | ' ' | '\n' | '\r' | '\x04') => "creep",
        Some('s') => {
            if matches!(port, Port::Call | Port::Redo) {
                tracer(m).pace = Pace::Skip(frame.depth());
            }
            "skip"
        }
        Some('l') => {
            tracer(m).pace = Pace::Leap;
            "leap"
        }
        Some('r') => {
            (tracer(m).retrying, verdict) = (Some(frame.id()), restart);
            "retry"
        }
        Some('f') => {
            verdict = restart;
            "fail"
        }
        Some('n') => {
            tracer(m).set_mode(Mode::Off);
            super::clauses::update_traced_mode(m);
            "nodebug"
        }
        Some('a') => return say(m, "abort\n").and_then(|()| m.abort()),
        Some('g') => return say(m, &format!("goals\n{}", callers(m, frame))).map(|()| None),
        Some('h' | '?') => return say(m, &format!("help\n{HELP}")).map(|()| None),
        Some(_) => return say(m, "no such key: h lists them\n").map(|()| None),
    };
    say(m, &format!("{word}\n")).map(|()| Some(verdict))
}

fn callers(m: &Machine, frame: Frame) -> String {
    let calls = (frame.upwards()).filter(|it| !matches!(it.kind(), Kind::Top | Kind::Negation));
    let line = |frame: Frame| {
        let goal = Naming::around(frame).goal(m, frame.goal());
        format!("         ({}) {goal}\n", frame.depth())
    };
    calls.take(FRAMES).map(line).collect()
}
