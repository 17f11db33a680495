//! What a program can ask, and say, about the text that is being loaded and the files that were.

use std::path::Path;

use super::state::loader;
use crate::builtins::{args, builtins};
use crate::heap::{Atom, Attributes, Cell};
use crate::vm::{Exception, Machine, Outcome, Step, Throws};

builtins! { "The text being loaded";
    "initialization(:Goal)" => after_load,
        "Runs Goal once the file has been loaded, or now if none is loading.", "initialization(assertz(ready)), ready";
    "initialization(:Goal, +When)" => initialization,
        "Runs Goal now, after_load, or with main as the whole program, which halts after it.",
        "initialization(assertz(ready), now), ready";
    "prolog_load_context(?Key, ?Value)" => load_context,
        "Tells the module, file, source, directory, dialect or reloading of the text being loaded.",
        "prolog_load_context(module, M), atom(M)";
    "source_location(-File, -Line)" => source_location,
        "The term being loaded starts on this line of this file.", "( source_location(_, Line) -> Line > 0 ; true )";
    "source_file(?File)" => source_file, "File is the absolute name of a loaded file.", "\\+ source_file(never_loaded)";
    "style_check(+Change)" => style_check,
        "Turns the warning singleton or discontiguous on (+), or off (-), until the end of the file.",
        "style_check(-singleton), \\+ style_check(?(singleton))";
    "db_detach" => |m, []| m.call_system("$db_detach", &[m.context().cell()]),
        "For library(persistency): stops using the calling module's file, and forgets its persistent facts.", "db_detach";
    "$main_goal(-Goal)" => main_goal, "", "";
}

fn qualified(m: &mut Machine, goal: Cell) -> Throws<Cell> {
    Ok(m.heap.compound(Atom::COLON, &[m.context().cell(), goal])?)
}

fn after_load(m: &mut Machine, [goal]: [Cell; 1]) -> Outcome {
    args::callable(goal)?;
    let goal = qualified(m, goal)?;
    let stored = m.heap.store(goal, Attributes::Drop)?;
    m.ensure_lasting_room(stored.bytes())?;
    let Some(load) = loader(m).reading() else {
        return m.call_system("$initialize", &[goal]);
    };
    load.initializations.push_back(stored, load.input.place.clone());
    Ok(Step::Succeed)
}

fn initialization(m: &mut Machine, [goal, when]: [Cell; 2]) -> Outcome {
    args::callable(goal)?;
    let goal = qualified(m, goal)?;
    match &*m.heap.text(args::atom(when)?) {
        "now" => m.call_system("$initialize", &[goal]),
        "after_load" | "program" => after_load(m, [goal]),
        "main" => {
            loader(m).main = Some(m.heap.store(goal, Attributes::Drop)?);
            Ok(Step::Succeed)
        }
        "restore" | "restore_state" | "prepare_state" => Ok(Step::Succeed),
        _ => Err(Exception::domain("initialization_type", when)),
    }
}

/// Takes the goal of `initialization(Goal, main)`, which is the command line's to run.
fn main_goal(m: &mut Machine, [goal]: [Cell; 1]) -> Throws<bool> {
    let Some(stored) = loader(m).main.take() else {
        return Ok(false);
    };
    let main = m.heap.load(&stored)?;
    Ok(m.unify(goal, main))
}

fn load_context(m: &mut Machine, [key, _]: [Cell; 2]) -> Outcome {
    let module = loader(m).module;
    let mut facts = vec![("module", m.heap.text(module).to_string()), ("dialect", "swi".into())];
    if let Some(load) = loader(m).reading() {
        let (source, file, is_reload) = (load.name.clone(), load.input.place.source.name().to_string(), load.is_reload);
        let path = m.files.absolute(&file);
        let directory = path.parent().unwrap_or(Path::new("/")).display().to_string();
        facts.extend([("source", source), ("file", file), ("directory", directory)]);
        facts.extend(is_reload.then(|| ("reloading", "true".into())));
    }
    facts.retain(|(name, _)| key.is_var() || key.as_atom().is_some_and(|key| &*m.heap.text(key) == *name));
    m.for_each(facts.into_iter(), move |m, (name, text)| {
        let [key, value] = m.args();
        let (name, text) = (m.heap.atom(name)?, m.heap.atom(&text)?);
        Ok(m.unify(key, name) && m.unify(value, text))
    })
}

fn source_location(m: &mut Machine, [file, line]: [Cell; 2]) -> Throws<bool> {
    let Some(place) = loader(m).reading().map(|load| load.input.place.clone()) else {
        return Ok(false);
    };
    let name = m.heap.atom(place.source.name())?;
    Ok(m.unify(file, name) && m.unify(line, Cell::count(place.source.line(place.span.start))))
}

fn source_file(m: &mut Machine, [file]: [Cell; 1]) -> Outcome {
    if !file.is_var() {
        let name = file.as_atom().map(|name| m.heap.text(name));
        return Ok(name.is_some_and(|name| loader(m).files.contains_key(&*name)).into());
    }
    let names: Vec<String> = loader(m).files.keys().cloned().collect();
    let names = names.iter().map(|name| m.heap.atom(name)).collect::<Result<Vec<_>, _>>()?;
    m.unify_each(file, &names)
}

fn style_check(m: &mut Machine, [changes]: [Cell; 1]) -> Throws<bool> {
    for (change, _) in args::declared_items(changes, Atom::USER)? {
        let sign = change.as_compound().filter(|sign| sign.arity() == 1);
        let sign = sign.ok_or_else(|| Exception::expected("style_check", change))?;
        let (name, mut unchecked) = (m.heap.text(args::atom(sign.arg(0))?), false);
        let style = &mut loader(m).style;
        let setting = match &*name {
            "singleton" => &mut style.singleton,
            "discontiguous" => &mut style.discontiguous,
            "no_effect" | "var_branches" | "charset" | "atom" | "dollar" | "string" => &mut unchecked,
            _ => return Err(Exception::domain("style_name", sign.arg(0))),
        };
        match sign.name() {
            Atom::PLUS | Atom::MINUS => *setting = sign.name() == Atom::PLUS,
            _ if *setting => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}
