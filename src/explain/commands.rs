//! The built-ins that control the tracer.

use super::clauses::update_traced_mode;
use super::selection::Selection;
use super::tracer::{Mode, Port, Tracer, mode, say};
use crate::builtins::io::options::one_of;
use crate::builtins::{args, builtins};
use crate::heap::{Atom, Cell};
use crate::term::{Shape, Term};
use crate::vm::{Machine, Throws};

builtins! { "Tracer";
    "trace" => |m, []| set_mode(m, Mode::Trace),
        "Shows each port of each goal from here on, and asks what to do there. The key h lists the keys.", "trace, tracing, notrace";
    "notrace" => notrace, "Stops showing ports, until a spy point.", "notrace, \\+ tracing";
    "tracing" => |m, []| Ok(mode(m) == Mode::Trace), "trace/0 is in force.", "\\+ tracing";
    "debug" => |m, []| set_mode(m, Mode::Debug), "Runs without showing ports, until a spy point.", "debug, nodebug";
    "nodebug" => |m, []| set_mode(m, Mode::Off), "Turns the tracer off, and ignores the spy points.", "trace, nodebug, \\+ tracing";
    "debugging" => debugging, "Prints whether the tracer is on, and the spy points.", "debugging";
    "spy(+Predicates)" => spy,
        "Starts to trace at each call of Name, Name/Arity or any in a list of those.", "spy(parent/2), nospyall";
    "nospy(+Predicates)" => nospy, "Removes spy points.", "spy(parent/2), nospy(parent)";
    "nospyall" => |m, []| remove_spy_points(m, |_| true), "Removes every spy point.", "nospyall";
    "leash(+Ports)" => leash,
        "Says where the tracer asks: +Port adds and -Port removes call, exit, redo, fail or all. A plain port, or a list of them, replaces the rest.",
        "leash(-all), leash([+call, +fail])";
    "visible(+Ports)" => visible, "Says which ports the tracer shows, in the words of leash/1.", "visible(-all), visible(+call)";
    "trace(+Predicates)" => |m, [predicates]| follow(m, predicates, |_, _| Ok(Vec::new())),
        "Prints each port of these predicates, named as for spy/1, and never asks.", "trace(parent/2), nodebug";
    "trace(+Predicates, +Ports)" => |m, [predicates, ports]| follow(m, predicates, |m, old| left_out(m, ports, old)),
        "As trace/1, for the ports that are named as for leash/1. With -all, it stops.", "trace(parent, [call, fail]), trace(parent, -all)";
}

/// Whether a goal starts an observer.
fn is_start(name: &str, arity: usize) -> bool {
    matches!(
        (name, arity),
        ("trace" | "debug", 0) | ("spy" | "trace", 1) | ("trace", 2) | ("why" | "why_not" | "search_tree", 1 | 2)
    )
}

/// Whether a built-in speaks to an observer, and so is not part of what is observed.
pub fn is_command(name: &str, arity: usize) -> bool {
    is_start(name, arity)
        || matches!(
            (name, arity),
            ("notrace" | "nodebug" | "debugging" | "nospyall" | "halt", 0) | ("nospy" | "leash" | "visible", 1)
        )
}

/// The constructs of a query that are searched for such a goal.
#[rustfmt::skip]
const HOLDERS: &[&str] = &[
    ",", ";", "->", "*->", "\\+", "once", "ignore", "forall", "findall", "catch", "time", "with_output_to",
];

/// Whether a query that has been read has a goal of its own that starts an observer.
pub fn starts_observing(query: &Term) -> bool {
    let (mut next, mut pending) = (Some(query.clone()), Vec::new());
    while let Some(goal) = next.take().or_else(|| pending.pop()) {
        match goal.top() {
            Shape::Compound(name, _) if HOLDERS.contains(&name) => pending.extend(goal.args()),
            _ if (goal.name()).is_some_and(|name| is_start(name, goal.arity())) => return true,
            _ => {}
        }
    }
    false
}

fn set_mode(m: &mut Machine, mode: Mode) -> Throws<bool> {
    m.extensions.get::<Tracer>().set_mode(mode);
    update_traced_mode(m);
    Ok(true)
}

/// With no spy point to wait for, the program goes back to full speed.
fn notrace(m: &mut Machine, []: [Cell; 0]) -> Throws<bool> {
    let is_idle = mode(m) == Mode::Off || !m.extensions.get::<Tracer>().has_points();
    set_mode(m, if is_idle { Mode::Off } else { Mode::Debug })
}

fn debugging(m: &mut Machine, []: [Cell; 0]) -> Throws<bool> {
    let state = match mode(m) {
        Mode::Off => "is off",
        Mode::Debug => "waits for a spy point",
        Mode::Trace => "is on",
    };
    let spied = m.extensions.get::<Tracer>().spied.iter();
    let points = String::from_iter(spied.map(|spied| format!("% Spy point on {spied}\n")));
    say(m, &format!("% The tracer {state}\n{points}")).map(|()| true)
}

fn spy(m: &mut Machine, [predicates]: [Cell; 1]) -> Throws<bool> {
    for selection in Selection::all(m, predicates)? {
        say(m, &format!("% Spy point on {selection}\n"))?;
        let spied = &mut m.extensions.get::<Tracer>().spied;
        if !spied.contains(&selection) {
            spied.push(selection);
        }
    }
    Ok(mode(m) != Mode::Off || set_mode(m, Mode::Debug)?)
}

fn nospy(m: &mut Machine, [predicates]: [Cell; 1]) -> Throws<bool> {
    for unwanted in Selection::all(m, predicates)? {
        m.poll()?;
        remove_spy_points(m, |spied| unwanted.overlaps(spied))?;
    }
    Ok(true)
}

fn remove_spy_points(m: &mut Machine, is_unwanted: impl Fn(&Selection) -> bool) -> Throws<bool> {
    let spied = &mut m.extensions.get::<Tracer>().spied;
    spied.retain(|spied| !is_unwanted(spied));
    Ok(mode(m) != Mode::Debug || notrace(m, [])?)
}

const ALL_PORTS: &[Port] = &[Port::Call, Port::Exit, Port::Redo, Port::Fail];

/// The tracer never asks at the ports `unify` and `exception`.
const PORTS: &[(&str, &[Port])] = &[
    ("call", &[Port::Call]),
    ("exit", &[Port::Exit]),
    ("redo", &[Port::Redo]),
    ("fail", &[Port::Fail]),
    ("all", ALL_PORTS),
    ("full", ALL_PORTS),
    ("tight", &[Port::Call, Port::Redo, Port::Fail]),
    ("half", &[Port::Call, Port::Redo]),
    ("loose", &[Port::Call]),
    ("none", &[]),
    ("off", &[]),
    ("unify", &[]),
    ("exception", &[]),
];

/// The ports that are left out, once `ports` has been said of a choice that left out `old`.
fn left_out(m: &Machine, ports: Cell, old: Vec<Port>) -> Throws<Vec<Port>> {
    let items = match ports.is_list() {
        true => args::list(ports)?,
        false => vec![ports],
    };
    let mut left_out = if items.iter().all(|item| item.as_atom().is_some()) { ALL_PORTS.to_vec() } else { old };
    for item in items {
        let (removed, added) = (item.unpack(Atom::MINUS), item.unpack(Atom::PLUS));
        let [name] = removed.or(added).unwrap_or([item]);
        let named = one_of(m, name, "port", PORTS)?;
        left_out.retain(|port| !named.contains(port));
        left_out.extend(named.iter().filter(|_| removed.is_some()));
    }
    Ok(left_out)
}

fn leash(m: &mut Machine, [ports]: [Cell; 1]) -> Throws<bool> {
    let old = m.extensions.get::<Tracer>().unleashed.clone();
    m.extensions.get::<Tracer>().unleashed = left_out(m, ports, old)?;
    Ok(true)
}

fn visible(m: &mut Machine, [ports]: [Cell; 1]) -> Throws<bool> {
    let old = m.extensions.get::<Tracer>().hidden.clone();
    m.extensions.get::<Tracer>().hidden = left_out(m, ports, old)?;
    Ok(true)
}

/// Has the ports of some predicates printed. `choose` gives those to leave out, from those that were.
fn follow(
    m: &mut Machine,
    predicates: Cell,
    choose: impl Fn(&Machine, Vec<Port>) -> Throws<Vec<Port>>,
) -> Throws<bool> {
    for selection in Selection::all(m, predicates)? {
        m.poll()?;
        let old = m.extensions.get::<Tracer>().followed.iter().find(|(other, _)| *other == selection);
        let old = old.map_or(ALL_PORTS, |(_, left_out)| left_out).to_vec();
        let left_out = choose(m, old)?;
        let followed = &mut m.extensions.get::<Tracer>().followed;
        followed.retain(|(other, _)| !selection.overlaps(other));
        followed.extend((left_out.len() < ALL_PORTS.len()).then_some((selection, left_out)));
    }
    let has_points = m.extensions.get::<Tracer>().has_points();
    Ok(mode(m) == Mode::Trace || set_mode(m, if has_points { Mode::Debug } else { Mode::Off })?)
}
