//! The clauses that a goal does not match: the nearest of them, and where each differs.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::tree::{Node, Role};
use super::wording::{clause_node, names};
use crate::database::{Clause, ClauseKind};
use crate::heap::Cell;
use crate::report::words::{show, show_named};
use crate::term::{Shape, Term, TermView};
use crate::vm::{ELLIPSIS, Machine};

/// The most facts and rules that are listed.
const FACTS: usize = 3;
const RULES: usize = 6;

/// The most subterms of an argument that are compared.
const REACH: usize = 200;

/// Where a goal first differs from a head.
struct Clash {
    argument: usize,
    /// The part of the head, and that of the goal.
    wanted: Cell,
    given: Term,
    /// What `wanted`, a variable, already stands for.
    earlier: Option<Term>,
    is_whole: bool,
}

/// The arguments of `clause` that differ from those of `goal`, each with its first clash.
fn clashes(m: &Machine, clause: &Clause, goal: &Term) -> Vec<Clash> {
    let (mut values, mut found) = (FxHashMap::<Cell, Term>::default(), Vec::new());
    for (argument, whole) in clause.head().args().zip(goal.args()).enumerate() {
        let (mut pending, mut count) = (vec![whole], 0);
        while let Some((wanted, given)) = pending.pop().filter(|_| count < REACH) {
            count += 1;
            let earlier = match (m.heap.shape(wanted), given.top()) {
                (_, Shape::Var(_) | Shape::Atom(ELLIPSIS)) => continue,
                (Shape::Var(_), _) => match values.entry(wanted).or_insert(given.clone()) {
                    earlier if *earlier == given => continue,
                    earlier => Some(earlier.clone()),
                },
                (own, other) if own == other => {
                    let args = wanted.as_compound().into_iter().flat_map(|it| it.args());
                    let pairs: Vec<_> = args.zip(given.args()).collect();
                    pending.extend(pairs.into_iter().rev());
                    continue;
                }
                _ => None,
            };
            found.push(Clash { argument: argument + 1, wanted, given, earlier, is_whole: count == 1 });
            break;
        }
    }
    found
}

fn describe(m: &Machine, clause: &Clause, clash: &Clash) -> String {
    let wanted = show_named(m, &m.heap, clash.wanted, names(m, clause));
    let (given, argument) = (show(m, &clash.given), clash.argument);
    match &clash.earlier {
        Some(earlier) => format!("{wanted} cannot be both {} and {given}", show(m, earlier)),
        None if clash.is_whole => format!("argument {argument} is {wanted}, not {given}"),
        None => format!("argument {argument} has {wanted}, not {given}"),
    }
}

/// Lower for a fact that differs in fewer arguments, or only by a slip in spelling.
fn distance(m: &Machine, clashes: &[Clash]) -> (usize, usize) {
    let slips = clashes.iter().map(|clash| match (m.heap.shape(clash.wanted), clash.given.top()) {
        (Shape::Atom(own), Shape::Atom(other))
            if (4..REACH).contains(&own.len()) && own.len().abs_diff(other.len()) < 3 =>
        {
            strsim::osa_distance(own, other).min(3)
        }
        _ => 3,
    });
    (clashes.len(), slips.sum())
}

/// Nodes for the nearest of `clauses`, none of which matches `goal`, and how many are left out.
pub fn nearest(m: &Machine, clauses: Vec<Rc<Clause>>, goal: &Term) -> (Vec<(Rc<Clause>, Node)>, usize) {
    let count = clauses.len();
    let (rules, facts): (Vec<_>, Vec<_>) = (clauses.into_iter()).partition(|clause| clause.kind == ClauseKind::Rule);
    let distances = Vec::from_iter(facts.iter().map(|it| distance(m, &clashes(m, it, goal))));
    let least = distances.iter().min();
    let is_few = facts.len() <= FACTS;
    let facts = (facts.into_iter().zip(&distances))
        .filter_map(|(fact, distance)| (is_few || Some(distance) == least).then_some(fact));
    let listed = rules.into_iter().take(RULES).chain(facts.take(FACTS));
    let node = |clause: Rc<Clause>| {
        let note = (clashes(m, &clause, goal).first())
            .map_or_else(|| "the head does not match".to_owned(), |clash| describe(m, &clause, clash));
        let node = clause_node(m, &clause, Role::Mismatch).with_note(note);
        (clause, node)
    };
    let nodes: Vec<_> = listed.map(node).collect();
    let left_out = count - nodes.len();
    (nodes, left_out)
}
