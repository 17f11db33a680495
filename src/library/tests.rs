//! Checks of the whole catalogue.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::manual::{self, FUNCTIONS, Topic};
use super::{PreludeFile, Standard, entries, help_text};
use crate::compile::{Callee, head_and_body};
use crate::database::{Definition, Procedure};
use crate::heap::Cell;
use crate::stream::{Access, Files};
use crate::syntax::{ReadOptions, Reader};
use crate::vm::{Machine, strip_module};

fn machine() -> Machine {
    let mut m = Machine::new(1 << 28, &Standard).unwrap();
    m.files = Files::new(Access::Everything);
    m
}

fn run(m: &mut Machine, text: &str) -> Result<(), String> {
    let options = ReadOptions { optional_full_stop: true, ..ReadOptions::default() };
    let read = Reader::new().read(text, &mut 0, &mut m.heap, m.scopes.for_reading(), &options);
    let goal = read.map_err(|error| error.to_string())?.ok_or("there is no example")?;
    let solved = m.once(goal.term, Cell::NIL, |_, _| ()).map_err(|stop| format!("{stop:?}"))?;
    Ok(solved.ok_or("the example fails")?)
}

fn run_example(topic: &Topic) -> Result<(), String> {
    if topic.help.is_empty() {
        return Err("there is no help".into());
    }
    let mut m = machine();
    if let Some(library) = topic.import {
        run(&mut m, &format!("use_module(library({library}))"))?;
    }
    run(&mut m, &topic.example)
}

#[test]
fn every_example_succeeds_in_a_fresh_engine() {
    let predicates = manual::topics().filter(|topic| topic.section != FUNCTIONS);
    let faults: Vec<_> =
        predicates.filter_map(|topic| Some(format!("{}: {}", topic.head, run_example(&topic).err()?))).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn nothing_is_declared_twice() {
    let mut seen = FxHashSet::default();
    let again = entries().filter(|entry| !seen.insert((entry.head.name, entry.head.arity)));
    assert_eq!(again.map(|entry| entry.head.text).collect::<Vec<_>>(), [""; 0]);
}

/// The arguments of a built-in that are goals as they stand.
fn goal_arguments(name: &str, arity: usize) -> &'static [usize] {
    match (name, arity) {
        ("," | ";" | "->" | "*->" | "forall" | "call_cleanup", 2) => &[0, 1],
        ("\\+" | "once" | "ignore" | "call", 1) => &[0],
        ("findall", 3 | 4) | ("with_output_to", 2) => &[1],
        ("catch" | "catch_with_backtrace", 3) => &[0, 2],
        ("setup_call_cleanup", 3) => &[0, 1, 2],
        _ => &[],
    }
}

#[test]
fn every_goal_in_the_prelude_is_defined() {
    let mut m = machine();
    let mut missing = Vec::new();
    for file in PreludeFile::ALL {
        let module = file.load(&mut m).ok().expect("the file loads");
        let own = m.db.procedures().filter(|procedure| procedure.callee.module == module);
        let clauses: Vec<_> = own.flat_map(|procedure| procedure.clauses()).collect();
        let mut goals: Vec<Cell> = clauses.iter().map(|clause| head_and_body(clause.stored.term()).1).collect();
        while let Some(goal) = goals.pop() {
            // A goal in another module is a hook for programs to define.
            let (goal, context) = strip_module(goal, module);
            let Some(goal) = goal.as_callable().filter(|_| context == module) else {
                continue;
            };
            let name = m.heap.text(goal.name()).to_string();
            goals.extend(goal_arguments(&name, goal.arity()).iter().map(|&index| goal.arg(index)));
            if !matches!(m.definition(Callee { module, functor: goal.functor }), Ok(Some(_))) {
                missing.push(format!("{} calls {name}/{}", file.name, goal.arity()));
            }
        }
        let undefined = m.db.module(module).exports.clone().into_iter();
        let is_there =
            |found: &Rc<Procedure>| found.has_clause_store() || matches!(found.definition(), Definition::Import(_));
        let undefined = undefined.filter(|&functor| !m.db.find(Callee { module, functor }).is_some_and(is_there));
        missing
            .extend(undefined.map(|functor| {
                format!("{} declares {}/{}", file.name, &*m.heap.text(functor.name()), functor.arity())
            }));
    }
    missing.sort();
    missing.dedup();
    assert!(missing.is_empty(), "undefined:\n{}", missing.join("\n"));
}

#[test]
fn help_covers_rust_prolog_and_functions() {
    assert_eq!(
        help_text("once", None).unwrap(),
        "once(:Goal)\n    Runs Goal for its first solution only.\n    ?- findall(X, once(member(X, [1, 2])), [1]).\n"
    );
    assert!(help_text("write", Some(2)).unwrap().starts_with("write(+Stream, @Term)\n"));
    assert!(help_text("mod", None).unwrap().starts_with("mod(X, Y)  (an arithmetic function)\n"));
    assert!(help_text("blanks", None).unwrap().contains(":- use_module(library(dcg/basics))."));
    assert_eq!(help_text("$open_bag", None), None);
    assert!(manual::topics().any(|topic| topic.name == "findall"));
}
