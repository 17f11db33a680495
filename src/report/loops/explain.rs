//! A cycle in plain words: its goals, the clause that keeps it going, and the way out.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cycle::{Cycle, Growth, Trend};
use crate::compile::{conjuncts, head_and_body};
use crate::database::{Clause, ClauseKind};
use crate::heap::{Atom, Cell};
use crate::report::Located;
use crate::report::goals::{goals, same_predicate};
use crate::report::words::{counted, excerpt, predicate, show_goal};
use crate::term::{Diagnostic, Shape, Term, TermView};
use crate::vm::{ELLIPSIS, Machine, WatchedCall};

/// The most goals of a cycle that are listed, and the most clauses that are shown.
const GOALS: usize = 12;
const CLAUSES: usize = 4;

/// A goal of a clause.
type Site = (Rc<Clause>, Cell);

/// Whether the call is of one of the program's predicates.
pub fn is_own(m: &Machine, call: &WatchedCall) -> bool {
    let module = call.callee.module;
    !m.db.is_library(module) && !m.heap.text(module).starts_with('$')
}

/// Adds the cycle to `diagnostic`, whose message says what became of the goal.
pub fn explain(m: &Machine, cycle: &Cycle, mut diagnostic: Diagnostic) -> Diagnostic {
    let mut calls = cycle.calls.clone();
    calls.retain(|call| is_own(m, call));
    if calls.is_empty() {
        return library_generator(m, cycle.calls[0], diagnostic);
    }
    let mut again = (calls.pop_if(|_| is_own(m, cycle.calls[0]))).unwrap_or(calls[0]);
    // Where the watch began is chance, so the cycle is told from its first goal in the alphabet.
    if cycle.growth.is_none() {
        let first = (0..calls.len()).min_by_key(|&index| text(m, calls[index], None));
        calls.rotate_left(first.unwrap_or(0));
        again = calls[0];
    }
    let sites = sites(m, &calls, again);
    let is_left = cycle.growth.is_none()
        && !sites.is_empty()
        && sites.iter().all(is_left_recursion)
        && !is_generating(&calls, &sites);
    diagnostic.message += &format!(": {}", verdict(m, cycle, calls[0], is_left));
    let label = match is_left {
        true => "this is called before anything else is tried",
        false => "this call keeps it going",
    };
    for (clause, goal) in sites.iter().take(CLAUSES) {
        diagnostic = add_label(m, diagnostic, clause, *goal, label);
    }
    diagnostic.with_note(listing(m, &calls, again, cycle.growth)).with_help(cure(m, cycle, &calls, &sites, is_left))
}

/// The different goals by which each call made the next, and the last made `again`.
fn sites(m: &Machine, calls: &[&WatchedCall], again: &WatchedCall) -> Vec<Site> {
    let called = calls[1..].iter().copied().chain([again]);
    let steps = calls.iter().zip(called).take(GOALS);
    let mut sites = Vec::<Site>::new();
    for site in steps.filter_map(|(caller, call)| site(m, caller, call)) {
        if !sites.iter().any(|(clause, goal)| Rc::ptr_eq(clause, &site.0) && *goal == site.1) {
            sites.push(site);
        }
    }
    sites
}

fn verdict(m: &Machine, cycle: &Cycle, first: &WatchedCall, is_left: bool) -> String {
    let name = predicate(m, first.callee);
    match cycle.growth {
        _ if cycle.has_solutions => format!("{name} has infinitely many solutions"),
        Some(Growth { argument, trend }) => {
            let change = match trend {
                Trend::Counting { rising: true } => "rises",
                Trend::Counting { rising: false } => "falls",
                Trend::Varying => "changes",
                _ => "grows",
            };
            let which = match ["first", "second", "third", "fourth", "fifth"].get(argument) {
                _ if first.arguments.len() == 1 => "argument".to_owned(),
                Some(ordinal) => format!("{ordinal} argument"),
                None => format!("argument {}", argument + 1),
            };
            format!("{name} is calling itself in a loop, and its {which} {change} without end")
        }
        None if is_left => format!("{name} is calling itself in a loop: left recursion"),
        None => format!("`{}` is calling itself in a loop", text(m, first, None)),
    }
}

fn cure(m: &Machine, cycle: &Cycle, calls: &[&WatchedCall], sites: &[Site], is_left: bool) -> String {
    let trend = cycle.growth.map(|growth| growth.trend);
    let counts = matches!(trend, Some(Trend::Counting { .. } | Trend::Varying));
    let is_alone = calls.len() == 1;
    let only_restates = (sites.iter()).all(|(clause, goal)| head_and_body(clause.stored.term()).1 == *goal);
    let or_table = |cure: &str| format!("{cure}, or add `:- table {}.`", predicate(m, calls[0].callee));
    match trend {
        Some(Trend::Unevaluated) => "an argument is not evaluated: write `M is N-1` first, and pass `M`".into(),
        _ if cycle.has_solutions && (is_alone || counts) => {
            "the search ends only if a later goal accepts one of them: give it a bound".into()
        }
        Some(Trend::Counting { rising: false }) => {
            "nothing stops the count: guard the recursive clause with a test such as `N > 0`".into()
        }
        _ if counts => "nothing stops it: guard the recursive clause with a test such as `N < Limit`".into(),
        Some(_) if is_alone => "each call should pass on something smaller, so that a base case is reached".into(),
        Some(_) => "test each step against a visited list, with `\\+ member(Next, Visited)`".into(),
        None if is_left => or_table("start the clause with a goal that makes progress"),
        None if is_generating(calls, sites) => {
            "an argument is unbound, and each call builds more of it: put the base case first, or bind it with length/2"
                .into()
        }
        None if is_alone => or_table("the call is the same each time: pass on something that has changed"),
        None if only_restates && sites.len() > 1 => {
            or_table("these rules define each other: define one of them by facts alone")
        }
        None if only_restates => or_table("keep the facts under another name than the rule"),
        None => or_table("keep a visited list, and skip what is in it"),
    }
}

/// The goals of the cycle, in a sentence.
fn listing(m: &Machine, calls: &[&WatchedCall], again: &WatchedCall, growth: Option<Growth>) -> String {
    // A term that wraps is large by now, and would hide the rest.
    let hidden = growth.filter(|growth| growth.trend == Trend::Wrapping && calls.len() > 1);
    let mut texts: Vec<String> = (calls.iter().take(GOALS))
        .map(|call| text(m, call, hidden.filter(|_| call.callee == again.callee).map(|growth| growth.argument)))
        .collect();
    if calls.len() > GOALS {
        texts.push(counted(calls.len() - GOALS, "more goal"));
    }
    match &texts[..] {
        [only] if growth.is_some() => match text(m, again, None) {
            next if next == *only => format!("it has reached {only}"),
            next => format!("{only} calls {next}, and so on"),
        },
        [only] => format!("{only} calls {only} again"),
        _ if growth.is_some() && hidden.is_none() => {
            format!("the calls are {}, {} and so on", texts.join(", "), text(m, again, None))
        }
        _ => format!("the cycle is {} and back", texts.join(", ")),
    }
}

/// A call as a goal, perhaps without one of its arguments.
pub fn text(m: &Machine, call: &WatchedCall, hidden: Option<usize>) -> String {
    let name = m.heap.text(call.callee.functor.name());
    let args = call.arguments.iter().enumerate().map(|(index, arg)| match Some(index) == hidden {
        true => Term::atom(ELLIPSIS),
        false => arg.top.clone(),
    });
    show_goal(m, &name, args.collect())
}

/// A library predicate, such as append/3 with too little bound, whose search has no end.
fn library_generator(m: &Machine, call: &WatchedCall, mut diagnostic: Diagnostic) -> Diagnostic {
    let site = call.site.as_ref().filter(|(clause, ..)| !clause.is_erased());
    let written = site.and_then(|(clause, goal, _)| {
        let located = Located::clause(m, clause)?;
        Some(format!("`{}`", excerpt(located.text(located.span(*goal)?))))
    });
    let is_public = m.declared(call.callee.functor).is_some();
    let goal = written.or_else(|| is_public.then(|| format!("`{}`", text(m, call, None))));
    let goal = goal.unwrap_or_else(|| "a call of the library".to_owned());
    diagnostic.message = format!("{}: {goal} can be retried for ever", diagnostic.message);
    if let Some((clause, goal, _)) = site {
        diagnostic = add_label(m, diagnostic, clause, *goal, "backtracking keeps coming back here");
    }
    diagnostic.with_help(match call.arguments.len() {
        0 => "the search ends only when all the goals after it succeed",
        _ => "it ends only if a later goal accepts a solution: bind more of its arguments first",
    })
}

fn add_label(m: &Machine, diagnostic: Diagnostic, clause: &Clause, goal: Cell, label: &str) -> Diagnostic {
    match Located::clause(m, clause) {
        Some(located) if diagnostic.primary.is_none() => {
            diagnostic.at(&located.source, located.span_or_whole(goal), label)
        }
        Some(located) => diagnostic.with_label(&located.source, located.span_or_whole(goal), ""),
        None => diagnostic,
    }
}

fn is_left_recursion((clause, goal): &Site) -> bool {
    let body = head_and_body(clause.stored.term()).1;
    goals(body).next() == Some(*goal) && conjuncts(body).nth(1).is_some()
}

/// Whether the one clause of a loop gives a shape to an argument that its call leaves unbound.
fn is_generating(calls: &[&WatchedCall], sites: &[Site]) -> bool {
    let ([call], [(clause, goal)]) = (calls, sites) else {
        return false;
    };
    let earlier = || conjuncts(head_and_body(clause.stored.term()).1).take_while(|other| other != goal);
    let shapes = |arg: Cell| {
        let mut equations = earlier().filter_map(|other| other.unpack(Atom::EQUALS));
        equations.any(|[left, right]| left == arg && right.as_compound().is_some())
    };
    let is_passed_on = |arg: Cell| goal.subterms().any(|part| part == arg);
    let builds = |arg: Cell| {
        shapes(arg)
            || (arg.as_compound()).is_some_and(|term| term.args().any(|part| part.is_var() && is_passed_on(part)))
    };
    let mut arguments = clause.head().args().zip(&call.arguments);
    arguments.any(|(own, given)| given.top.is_var() && builds(own))
}

/// The goal by which `caller` made `call`. A last call leaves no trace, so it is looked for.
fn site(m: &Machine, caller: &WatchedCall, call: &WatchedCall) -> Option<Site> {
    let calls_it = |goal: Cell| goal.as_callable().is_some_and(|goal| goal.functor == call.callee.functor);
    if let Some((clause, goal, true)) = &call.site
        && !clause.is_erased()
        && calls_it(*goal)
    {
        return Some((clause.clone(), *goal));
    }
    let clauses = m.db.find(caller.callee)?.clauses();
    clauses.into_iter().filter(|clause| clause.kind == ClauseKind::Rule).find_map(|clause| {
        let (head, body) = head_and_body(clause.stored.term());
        let mut bindings = FxHashMap::default();
        let is_tried = could_match(m, head, caller, &mut bindings);
        let parts = goals(body).flat_map(|goal| goal.subterms()).filter(|&part| is_tried && calls_it(part));
        let mut fitting: Vec<Cell> = parts.filter(|&goal| could_match(m, goal, call, &mut bindings.clone())).collect();
        // Of two recursive calls that fit, the one that leaves no trace is the last.
        let goal = fitting.pop_if(|goal| same_predicate(*goal, head)).or(fitting.first().copied())?;
        Some((clause, goal))
    })
}

/// Whether a clause's head or goal could stand for `call`, going by the tops of their terms.
fn could_match(m: &Machine, written: Cell, call: &WatchedCall, bindings: &mut FxHashMap<Cell, Term>) -> bool {
    let args = written.as_callable().into_iter().flat_map(|written| written.args());
    let mut pending: Vec<(Cell, Term)> = args.zip(call.arguments.iter().map(|arg| arg.top.clone())).collect();
    while let Some((pattern, value)) = pending.pop() {
        if matches!(value.top(), Shape::Var(_) | Shape::Atom(ELLIPSIS)) {
            continue;
        }
        let fits = match pattern.is_var() {
            true => bindings.entry(pattern).or_insert_with(|| value.clone()).top() == value.top(),
            false => m.heap.shape(pattern) == value.top(),
        };
        if !fits {
            return false;
        }
        pending.extend(pattern.as_compound().into_iter().flat_map(|pattern| pattern.args()).zip(value.args()));
    }
    true
}
