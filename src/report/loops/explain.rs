//! A cycle in plain words: its goals, the clause that keeps it going, and the way out.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cycle::Cycle;
use super::growth::{Growth, Trend};
use crate::compile::{conjuncts, head_and_body};
use crate::database::{Clause, ClauseKind};
use crate::heap::Cell;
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

/// Adds the cycle to `diagnostic`, whose message says what became of the goal.
pub fn explain(m: &Machine, cycle: &Cycle, mut diagnostic: Diagnostic) -> Diagnostic {
    let is_own = |call: &&WatchedCall| !m.db.is_library(call.callee.module);
    let mut calls: Vec<&WatchedCall> = cycle.calls.iter().copied().filter(is_own).collect();
    if calls.is_empty() {
        return library_generator(m, cycle.calls[0], diagnostic);
    }
    let again = calls
        .pop_if(|_| is_own(&cycle.calls[0]))
        .unwrap_or(calls[0]);
    let growing = cycle.growth.map(|growth| growth.argument);
    // Where the watch began is chance, so the cycle is told from its first goal in the alphabet.
    if growing.is_none() {
        let first = (0..calls.len()).min_by_key(|&index| text(m, calls[index], None));
        calls.rotate_left(first.unwrap_or(0));
    }
    let next = |index: usize| {
        calls
            .get(index + 1)
            .copied()
            .unwrap_or(if growing.is_some() { again } else { calls[0] })
    };
    let mut sites = Vec::<Site>::new();
    for site in (0..calls.len().min(GOALS)).filter_map(|index| site(m, calls[index], next(index))) {
        if !sites
            .iter()
            .any(|(clause, goal)| Rc::ptr_eq(clause, &site.0) && *goal == site.1)
        {
            sites.push(site);
        }
    }
    let name = predicate(m, calls[0].callee);
    let is_left = growing.is_none() && !sites.is_empty() && sites.iter().all(is_left_recursion);
    let verdict = match cycle.growth {
        _ if cycle.has_solutions => format!("{name} has infinitely many solutions"),
        Some(Growth { argument, trend }) => {
            let change = match trend {
                Trend::Counting { rising: true } => "rises",
                Trend::Counting { rising: false } => "falls",
                Trend::Varying => "changes",
                _ => "grows",
            };
            format!(
                "{name} is calling itself in a loop, and its argument {} {change} without end",
                argument + 1
            )
        }
        None if is_left => format!("{name} is calling itself in a loop: left recursion"),
        None => format!("`{}` is calling itself in a loop", text(m, calls[0], None)),
    };
    diagnostic.message = format!("{}: {verdict}", diagnostic.message);
    for (clause, goal) in sites.iter().take(CLAUSES) {
        let label = if is_left {
            "this is called before anything else is tried"
        } else {
            "this call keeps it going"
        };
        diagnostic = add_label(m, diagnostic, clause, *goal, label);
    }
    let unevaluated = cycle
        .growth
        .is_some_and(|growth| growth.trend == Trend::Unevaluated);
    let counts = cycle
        .growth
        .is_some_and(|growth| matches!(growth.trend, Trend::Counting { .. } | Trend::Varying));
    let table = format!("`:- table {name}.`");
    let help = if unevaluated {
        "an argument is not evaluated: write `M is N-1` first, and pass `M`".to_owned()
    } else if cycle.has_solutions && (calls.len() == 1 || counts) {
        "the search ends only if a later goal accepts one of them: give it a bound".to_owned()
    } else if counts {
        "no base case is ever reached: guard the recursive clause with a test such as `N > 0`"
            .to_owned()
    } else if is_left {
        format!("start the clause with a goal that makes progress, or add {table}")
    } else if growing.is_some() && calls.len() == 1 {
        "each call should pass on something smaller, so that a base case is reached".to_owned()
    } else if growing.is_some() {
        "test each step against a visited list, with `\\+ member(Next, Visited)`".to_owned()
    } else if sites
        .iter()
        .all(|(clause, goal)| head_and_body(clause.stored.term()).1 == *goal)
    {
        format!("keep the facts under another name than the rule, or add {table}")
    } else if calls.len() == 1 {
        format!(
            "the call is the same each time: pass on something that has changed, or add {table}"
        )
    } else {
        format!("keep a visited list, and skip what is in it, or add {table}")
    };
    diagnostic
        .with_note(listing(m, &calls, again, cycle.growth))
        .with_help(help)
}

/// The goals of the cycle, in a sentence.
fn listing(
    m: &Machine,
    calls: &[&WatchedCall],
    again: &WatchedCall,
    growth: Option<Growth>,
) -> String {
    // A term that wraps is large by now, and would hide the rest.
    let hidden = growth.filter(|growth| growth.trend == Trend::Wrapping && calls.len() > 1);
    let mut texts: Vec<String> = (calls.iter().take(GOALS))
        .map(|call| {
            text(
                m,
                call,
                hidden
                    .filter(|_| call.callee == again.callee)
                    .map(|growth| growth.argument),
            )
        })
        .collect();
    if calls.len() > GOALS {
        texts.push(counted(calls.len() - GOALS, "more goal"));
    }
    match &texts[..] {
        [only] if growth.is_some() => format!("{only} calls {}, and so on", text(m, again, None)),
        [only] => format!("{only} calls {only} again"),
        _ => format!("the cycle is {} and back", texts.join(", ")),
    }
}

/// A call as a goal, perhaps without one of its arguments.
fn text(m: &Machine, call: &WatchedCall, hidden: Option<usize>) -> String {
    let name = m.heap.text(call.callee.functor.name());
    let args = call
        .arguments
        .iter()
        .enumerate()
        .map(|(index, arg)| match Some(index) == hidden {
            true => Term::atom(ELLIPSIS),
            false => arg.top.clone(),
        });
    show_goal(m, &name, args.collect())
}

/// A library predicate, such as append/3 with too little bound, whose search has no end.
fn library_generator(m: &Machine, call: &WatchedCall, mut diagnostic: Diagnostic) -> Diagnostic {
    let site = call
        .site
        .as_ref()
        .filter(|(clause, ..)| !clause.is_erased());
    let written = site.and_then(|(clause, goal, _)| {
        let located = Located::clause(m, clause)?;
        Some(format!("`{}`", excerpt(located.text(located.span(*goal)?))))
    });
    let is_public = m.declared(call.callee.functor).is_some();
    let goal = written.or_else(|| is_public.then(|| format!("`{}`", text(m, call, None))));
    let goal = goal.unwrap_or_else(|| "a call of the library".to_owned());
    diagnostic.message = format!("{}: {goal} can be retried for ever", diagnostic.message);
    if let Some((clause, goal, _)) = site {
        diagnostic = add_label(
            m,
            diagnostic,
            clause,
            *goal,
            "backtracking keeps coming back here",
        );
    }
    diagnostic.with_help("the search ends only if a later goal accepts one of its solutions: bind more of its arguments first")
}

fn add_label(
    m: &Machine,
    diagnostic: Diagnostic,
    clause: &Clause,
    goal: Cell,
    label: &str,
) -> Diagnostic {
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

/// The goal by which `caller` made `call`. A last call leaves no trace, so it is looked for.
fn site(m: &Machine, caller: &WatchedCall, call: &WatchedCall) -> Option<Site> {
    let calls_it = |goal: Cell| {
        goal.as_callable()
            .is_some_and(|goal| goal.functor == call.callee.functor)
    };
    if let Some((clause, goal, true)) = &call.site
        && !clause.is_erased()
        && calls_it(*goal)
    {
        return Some((clause.clone(), *goal));
    }
    let clauses = m.db.find(caller.callee)?.clauses();
    clauses
        .into_iter()
        .filter(|clause| clause.kind == ClauseKind::Rule)
        .find_map(|clause| {
            let (head, body) = head_and_body(clause.stored.term());
            let mut bindings = FxHashMap::default();
            let is_tried = could_match(m, head, caller, &mut bindings);
            let parts = goals(body)
                .flat_map(|goal| goal.subterms())
                .filter(|&part| is_tried && calls_it(part));
            let mut fitting: Vec<Cell> = parts
                .filter(|&goal| could_match(m, goal, call, &mut bindings.clone()))
                .collect();
            // Of two recursive calls that fit, the one that leaves no trace is the last.
            let goal = fitting
                .pop_if(|goal| same_predicate(*goal, head))
                .or(fitting.first().copied())?;
            Some((clause, goal))
        })
}

/// Whether a clause's head or goal could stand for `call`, going by the tops of their terms.
fn could_match(
    m: &Machine,
    written: Cell,
    call: &WatchedCall,
    bindings: &mut FxHashMap<Cell, Term>,
) -> bool {
    let args = written
        .as_callable()
        .into_iter()
        .flat_map(|written| written.args());
    let mut pending: Vec<(Cell, Term)> = args
        .zip(call.arguments.iter().map(|arg| arg.top.clone()))
        .collect();
    while let Some((pattern, value)) = pending.pop() {
        if matches!(value.top(), Shape::Var(_) | Shape::Atom(ELLIPSIS)) {
            continue;
        }
        let fits = match pattern.is_var() {
            true => {
                bindings
                    .entry(pattern)
                    .or_insert_with(|| value.clone())
                    .top()
                    == value.top()
            }
            false => m.heap.shape(pattern) == value.top(),
        };
        if !fits {
            return false;
        }
        pending.extend(
            pattern
                .as_compound()
                .into_iter()
                .flat_map(|pattern| pattern.args())
                .zip(value.args()),
        );
    }
    true
}
