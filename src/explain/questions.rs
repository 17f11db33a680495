//! The built-ins that ask for an explanation, and the host's way to ask.

use super::clauses::update_traced_mode;
use super::draw::Format;
use super::frame::{Context, Field, Frame, Kind, Site, is_newer, scope};
use super::instrument;
use super::naming::{Naming, variables};
use super::observers::obey;
use super::recording::{MAX_NODES, Question, Recording, Recordings, Settings};
use super::selection::Selection;
use super::tree::Tree;
use crate::builtins::io::handles::{metered, put};
use crate::builtins::io::options::settings;
use crate::builtins::{args, builtins};
use crate::compile::non_callable_parts;
use crate::heap::{Atom, Cell};
use crate::report::RichOutput;
use crate::vm::{Exception, Machine, Outcome, Step, Throws, strip_module};

builtins! { "Explanations";
    "why(:Goal)" => |m, [goal]| ask(m, Question::Why, goal, Cell::NIL),
        "Runs Goal, and prints the proof of each answer. If there is none, it prints why not and fails.",
        "with_output_to(string(S), why(1 < 2)), sub_string(S, _, _, _, \"built in\")";
    "why(:Goal, +Options)" => |m, [goal, options]| ask(m, Question::Why, goal, options),
        "The same, with the options of search_tree/2.", "with_output_to(string(_), why(1 < 2, [nodes(10)]))";
    "why_not(:Goal)" => |m, [goal]| ask(m, Question::WhyNot, goal, Cell::NIL),
        "Prints where each clause for Goal fails, and the nearest facts. It binds nothing.",
        "with_output_to(string(S), why_not(2 < 1)), S == \"✗ 2<1\\n\"";
    "why_not(:Goal, +Options)" => |m, [goal, options]| ask(m, Question::WhyNot, goal, options),
        "The same, with the options of search_tree/2.", "with_output_to(string(_), why_not(2 < 1, [nodes(10)]))";
    "search_tree(:Goal)" => |m, [goal]| ask(m, Question::SearchTree, goal, Cell::NIL),
        "Prints the search for all answers to Goal, with its dead ends and what cuts remove. It binds nothing.",
        "with_output_to(string(S), search_tree((X = 1 ; X = 2))), sub_string(S, _, _, _, \"2 answers\")";
    "search_tree(:Goal, +Options)" => |m, [goal, options]| ask(m, Question::SearchTree, goal, options),
        "The same, with at most nodes(N) nodes and steps(N) calls, and with each of skip(Predicates) as one step.",
        "with_output_to(string(_), search_tree(repeat, [nodes(10)]))";
    "$$record(+Id, +Question, +Goal, +Options, -Steps, -Outer)" => record, "", "";
    "$$answered(+Outer, -Last)" => answered, "", "";
    "$$searched(+Id)" => searched, "", "";
    "$close_recording(+Id)" => close, "", "";
}

const QUESTIONS: [Question; 3] = [Question::Why, Question::WhyNot, Question::SearchTree];

/// Has the next query explained, with the tree kept for [`take_requested`].
pub fn request(m: &mut Machine, question: Question, settings: Settings) {
    m.extensions.get::<Recordings>().request = Some((question, settings));
    update_traced_mode(m);
}

pub fn take_requested(m: &mut Machine) -> Option<Tree> {
    m.extensions.get::<Recordings>().requested.take()
}

fn ask(m: &mut Machine, question: Question, goal: Cell, options: Cell) -> Outcome {
    parse_settings(m, options)?;
    Recordings::call(m, Cell::count(question as usize), goal, options)
}

fn parse_settings(m: &mut Machine, options: Cell) -> Throws<Settings> {
    let mut parsed = Settings::DEFAULT;
    for option in settings(m, options)? {
        let refusal = || Exception::domain("explanation_option", option.whole);
        match &*option.name {
            "nodes" => match args::natural(option.value)? {
                nodes @ 1..=MAX_NODES => parsed.nodes = nodes,
                _ => {
                    return Err(refusal().with_message(format!("a tree has 1 to {MAX_NODES} nodes")));
                }
            },
            "steps" => parsed.steps = args::natural(option.value)?,
            "skip" => parsed.skipped.extend(Selection::all(m, option.value)?),
            _ => return Err(refusal().with_message("the options are nodes, steps and skip")),
        }
    }
    Ok(parsed)
}

/// The variables of `goal` as a scope, with the names that they have where it is called.
fn goal_scope(m: &mut Machine, goal: Cell) -> Throws<Cell> {
    let (caller, called) = (Context::current(m).map(Context::frame), (goal, Atom::USER));
    let frame = Frame::new(&mut m.heap, called, Site::NONE, Kind::Top, 0, caller)?;
    let (naming, mut named) = (Naming::around(frame), Vec::<(String, Cell)>::new());
    // A query names all its variables but `_`. A clause's names are not known here.
    let is_query = caller.is_some_and(|it| it.kind() == Kind::Top && !it.goal().is_nil());
    for variable in variables(goal) {
        let made_up = || (!is_query).then(|| format!("_V{}", named.len() + 1));
        if let Some(name) = naming.name(variable).map(str::to_owned).or_else(made_up)
            && named.iter().all(|&(_, known)| known != variable)
        {
            named.push((name, variable));
        }
    }
    scope(&mut m.heap, named.iter().map(|(name, it)| (&**name, *it)))
}

fn record(m: &mut Machine, [id, question, goal, options, steps, outer]: [Cell; 6]) -> Throws<bool> {
    let (goal, module) = strip_module(goal, Atom::USER);
    let own = question.as_i64().and_then(|it| QUESTIONS.get(it as usize));
    let (question, settings) = match own {
        Some(&question) => (question, parse_settings(m, options)?),
        None => match m.extensions.get::<Recordings>().request.take() {
            Some(request) => request,
            None => return Ok(false),
        },
    };
    args::callable(goal)?;
    if !non_callable_parts(goal).all(Cell::is_var) {
        return Err(Exception::type_error("callable", goal));
    }
    let (scope, level, before) = (goal_scope(m, goal)?, m.level(), m.trace_state());
    let top = Frame::top(&mut m.heap, goal, scope)?;
    top.set(&mut m.heap, Field::Level, level)?;
    Context::enter(m, top, id)?;
    let mut recording = Recording::new(question, settings, top, Naming::of(scope).goal(m, goal));
    recording.is_requested = own.is_none();
    (m.extensions.get::<Recordings>().open).insert(args::natural(id)?, Box::new(recording));
    update_traced_mode(m);
    let run = instrument::goal(&mut m.heap, goal, top.site())?;
    let run = m.heap.compound(Atom::COLON, &[module.cell(), run])?;
    Ok(m.unify(steps, run) && m.unify(outer, before))
}

/// Only why/1 has answers of its own. The others go on searching, or stop.
fn answered(m: &mut Machine, [outer, last]: [Cell; 2]) -> Outcome {
    let Some((context, id)) = Context::current(m).and_then(|it| Some((it, it.recording()?))) else {
        return Ok(Step::Fail);
    };
    let answer = |m: &mut Machine, recording: &mut Recording| {
        let proof = recording.answer(m, context)?;
        show(m, recording, proof)?;
        if recording.question != Question::Why {
            let verdict = recording.verdict(context);
            return obey(m, verdict, Step::Fail);
        }
        m.set_trace_state(outer)?;
        let more = is_newer(m.level(), context.top().get(Field::Level));
        Ok((more || m.unify(last, Atom::TRUE.cell())).into())
    };
    Recordings::with(m, id, answer).unwrap_or(Ok(Step::Fail))
}

fn searched(m: &mut Machine, [id]: [Cell; 1]) -> Throws<bool> {
    let conclude = |m: &mut Machine, recording: &mut Recording| {
        let tree = recording.conclusion(m);
        show(m, recording, tree).map(|()| recording.question != Question::Why)
    };
    Recordings::with(m, args::natural(id)?, conclude).unwrap_or(Ok(false))
}

/// A search tree is worth showing even if an error or a limit has ended it.
fn close(m: &mut Machine, [id]: [Cell; 1]) -> Throws<bool> {
    let closed = (m.extensions.get::<Recordings>().open).remove(&args::natural(id)?);
    update_traced_mode(m);
    if let Some(mut recording) = closed.filter(|it| it.question == Question::SearchTree) {
        let tree =
            recording.conclusion(m).map(|tree| Tree { summary: "An error ended the search.".to_owned(), ..tree });
        show(m, &recording, tree)?;
    }
    Ok(true)
}

/// Hands a tree to the host, or to the front end as a picture, or else prints it.
fn show(m: &mut Machine, recording: &Recording, tree: Option<Tree>) -> Throws<()> {
    let Some(tree) = tree.filter(|tree| !tree.nodes.is_empty()) else {
        return Ok(());
    };
    if recording.is_requested {
        m.extensions.get::<Recordings>().requested = Some(tree);
        return Ok(());
    }
    let output = m.streams.current_output();
    metered(m, |streams| streams.flush(output))?;
    let is_redirected = output != m.streams.user_output();
    if let Some(show) = (m.extensions.get::<RichOutput>().0.as_mut()).filter(|_| !is_redirected) {
        show("image/svg+xml", &Format::Svg.draw(&tree));
        return Ok(());
    }
    let is_mid_line = m.streams.position(output).is_ok_and(|at| at.column > 0);
    let start = if is_mid_line { "\n" } else { "" };
    put(m, output, &format!("{start}{}", Format::Text.draw(&tree))).map(drop)
}
