//! Calls to predicates that nothing defines, and that nothing is about to.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::MOST;
use super::rule::Rule;
use crate::compile::{Callee, Control, head_and_body};
use crate::database::ClauseKind;
use crate::heap::{Atom, Cell, Functor};
use crate::report::goals::goals;
use crate::report::words::{counted, predicate};
use crate::report::{self, Located, Vocabulary};
use crate::term::Diagnostic;
use crate::vm::{Machine, Unknown, strip_module};

/// The most parts of one body that are looked at.
const REACH: usize = 10_000;

/// The arguments that a built-in calls. catch/3 is left out: it may be there for this very error.
fn called_arguments(name: &str, arity: usize) -> &'static [usize] {
    match (name, arity) {
        ("\\+" | "not" | "once" | "ignore" | "time", 1) | ("call", 1..) | ("maplist", 2..) | ("foldl", 4..) => &[0],
        ("include" | "exclude", 3) | ("partition", 4) | ("phrase", 2 | 3) => &[0],
        ("forall", 2) => &[0, 1],
        ("findall", 3 | 4) | ("bagof" | "setof" | "aggregate_all", 3) => &[1],
        _ => &[],
    }
}

/// How many arguments it adds to them.
fn added_arguments(name: &str, arity: usize) -> usize {
    match name {
        "call" | "maplist" | "foldl" => arity - 1,
        "include" | "exclude" | "partition" => 1,
        "phrase" => 2,
        _ => 0,
    }
}

/// Visits each goal or closure of a rule that has no definition, with what it calls.
fn each_undefined(m: &Machine, rule: &Rule, mut visit: impl FnMut(Callee, Cell)) {
    let mut pending = vec![(rule.body, 0)];
    for _ in 0..REACH {
        let Some((goal, added)) = pending.pop() else {
            return;
        };
        let Some(call) = goal.as_callable().filter(|_| !goal.is_nil() && !goal.is_list()) else {
            continue;
        };
        let name = m.heap.text(call.name());
        match Control::of(goal) {
            // Another module may be loaded later, and a grammar body has a syntax of its own.
            Some(Control::In(..)) => {}
            Some(_) if added > 0 => {}
            Some(_) => pending.extend(call.args().rev().map(|part| (part, 0))),
            None if (&*name, call.arity()) == ("^", 2) => pending.push((call.arg(1), added)),
            None if matches!(&*name, ":" | "=>" | ">>" | "\\" | "{}" | "[|]")
                || (added > 0 && matches!(&*name, "\\+" | "!")) => {}
            None => {
                let callee = rule.callee_of(Functor::new(call.name(), call.arity() + added));
                let own = m.resolve_loaded(callee).map(|found| !m.db.is_library(found.callee.module));
                if own.is_none() && m.declared(callee.functor).is_none() {
                    visit(callee, goal);
                } else if own != Some(true) && added == 0 {
                    let called = called_arguments(&name, call.arity()).iter();
                    pending.extend(called.map(|&index| (call.arg(index), added_arguments(&name, call.arity()))));
                }
            }
        }
    }
}

/// What a program's rules say about predicates that come into being while it runs.
#[derive(Default)]
struct Intentions {
    /// The heads that it asserts, retracts or asks about.
    functors: FxHashSet<Functor>,
    /// Whether it loads files or asserts what cannot be told in advance.
    is_open: bool,
}

impl Intentions {
    fn of(m: &Machine) -> Intentions {
        let mut intentions = Intentions::default();
        let own = m.db.procedures().filter(|procedure| !m.db.is_library(procedure.callee.module));
        for clause in own.flat_map(|procedure| procedure.clauses()) {
            if clause.kind == ClauseKind::Rule {
                let body = head_and_body(clause.stored.term()).1;
                intentions.is_open |= goals(body).any(|goal| goal.is_list());
                body.subterms().for_each(|part| intentions.note(m, part));
            }
        }
        intentions
    }

    fn note(&mut self, m: &Machine, part: Cell) {
        let Some(call) = part.as_compound().filter(|call| call.arity() > 0) else {
            return;
        };
        let name = m.heap.text(call.name());
        match &*name {
            "consult" | "reconsult" | "ensure_loaded" | "use_module" | "load_files" => self.is_open = true,
            "assert" | "asserta" | "assertz" | "retract" | "retractall" | "abolish" | "dynamic" | "clause"
            | "current_predicate" | "predicate_property" => {
                let head = head_and_body(strip_module(call.arg(0), Atom::USER).0).0;
                self.is_open |= head.is_var() && name.starts_with("assert");
                self.functors.extend(head.as_callable().map(|head| head.functor));
                for [name, arity] in call.arg(0).subterms().filter_map(|part| part.unpack(Atom::SLASH)) {
                    let arity = arity.as_i64().and_then(|arity| u8::try_from(arity).ok());
                    self.functors
                        .extend(name.as_atom().zip(arity).map(|(name, arity)| Functor::new(name, arity.into())));
                }
            }
            _ => {}
        }
    }
}

/// How much of the program has been loaded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// All of it, and what it may add as it runs does not count.
    Final,
    Whole,
    Part,
}

pub(super) fn check(m: &Machine, rules: &[Rule], unread: &FxHashSet<String>, extent: Extent) -> Vec<Diagnostic> {
    let mut calls = IndexMap::<Callee, (&Rule, Cell, usize)>::new();
    for rule in rules.iter().filter(|rule| m.unknown_in(rule.callee.module) == Unknown::Error) {
        each_undefined(m, rule, |callee, goal| calls.entry(callee).or_insert((rule, goal, 0)).2 += 1);
    }
    if calls.is_empty() {
        return Vec::new();
    }
    let intentions = if extent == Extent::Final { Intentions::default() } else { Intentions::of(m) };
    let vocabulary = Vocabulary::new(m);
    calls.retain(|Callee { functor, .. }, _| {
        !intentions.functors.contains(functor) && !unread.contains(&*m.heap.text(functor.name()))
    });
    let warn = |(callee, (rule, goal, count)): (Callee, (&Rule, Cell, usize))| {
        let (name, arity) = (m.heap.text(callee.functor.name()), callee.functor.arity());
        let label = match count {
            1 => String::new(),
            count => format!("the first of {}", counted(count, "call")),
        };
        let warning = Diagnostic::warning(format!("{} is called, but not defined", predicate(m, callee)));
        let warning = match Located::clause(m, &rule.clause) {
            Some(located) => warning.at(&located.source, located.span_or_whole(goal), label),
            None if extent == Extent::Final => warning.with_note(format!("{} calls it", predicate(m, rule.callee))),
            None => return None,
        };
        match vocabulary.suggest(&name, arity, warning) {
            Ok(warning) => Some(warning),
            // What is loaded or asserted later may define it, so only a likely slip is reported.
            Err(_) if intentions.is_open || extent == Extent::Part => None,
            Err(warning) => Some(warning.with_help(report::define_it(&name, arity))),
        }
    };
    calls.into_iter().take(10 * MOST).filter_map(warn).take(MOST).collect()
}
