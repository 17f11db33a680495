//! Choosing the clauses that a call has to try: a decision tree that grows as calls need it.
//!
//! A [`Node`] is the set of clauses still possible. The first call to reach it decides what to ask
//! next: which key is at some position that this call binds, what one of the clauses' guards asks, or
//! whether the terms differ where a head repeats a variable, as member/2's does. Every question
//! has an answer for calls that do not bind the position.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::demands::{Demands, Guard, POSITIONS, Settled};
use super::knowledge::{Finding, Knowledge, Probe};
use super::{Path, Reach, Test};
use crate::heap::{Cell, Heap, Tag};

/// With more clauses than this, an argument is worth a look even if the first call leaves it unbound.
const FEW: usize = 4;

/// The most places that clauses with a variable may take in the cases of one switch.
const MAX_REPEATS: usize = 50_000;

/// The clauses that a call may still match, and what is known about it.
#[derive(Clone, Default)]
pub struct Node {
    pub clauses: Vec<usize>,
    known: Knowledge,
}

/// What to do at a node.
pub enum Decision {
    /// Try its clauses in turn.
    Try(Node),
    /// Go by the key at `path`: to its case, to `other` if it has none, or to `unknown`.
    Switch { path: Path, cases: Vec<(u64, Node)>, other: Node, unknown: Node },
    /// Go by the order of two small integers: less, equal, greater, or not both such integers.
    Compare { sides: [Probe; 2], outcomes: [Node; 4] },
    /// Go by a test: the term passes, fails, or is not bound.
    Test { path: Path, test: Test, outcomes: [Node; 3] },
    /// Go by a glance at two terms: one is a constant that the other is not, or else they may unify.
    Glance { sides: [Path; 2], outcomes: [Node; 2] },
}

/// Makes the decisions for one predicate.
pub struct Selector {
    clauses: Vec<Demands>,
    /// Questions that may still be added. It keeps the tree from growing exponentially.
    budget: usize,
}

/// How well a position tells clauses apart.
#[derive(Clone, Copy)]
struct Spread {
    /// Over calls like each clause's own head, how many clauses would remain in all.
    expected_tries: usize,
    all_keyed: bool,
}

/// The key at `path`, and the term that has it.
fn key_at(path: Path, args: &[Cell]) -> Option<(u64, Cell)> {
    match path.follow(args) {
        Reach::Term(term) => Some((term.key()?, term)),
        _ => None,
    }
}

fn is_integer(probe: Probe, args: &[Cell]) -> bool {
    match probe {
        Probe::At(path) => key_at(path, args).is_some_and(|(_, term)| term.is(Tag::Int)),
        Probe::Int(_) => true,
    }
}

impl Selector {
    /// A selector for these clauses, which must outlive it, and the root of its tree.
    pub fn new(heap: &Heap, clauses: impl Iterator<Item = Cell>) -> (Selector, Node) {
        let clauses: Vec<_> = clauses.map(|clause| Demands::of(heap, clause)).collect();
        let root = Node { clauses: (0..clauses.len()).collect(), ..Node::default() };
        let budget = 32 + 16 * clauses.len();
        (Selector { clauses, budget }, root)
    }

    /// What to do at `node`, which a call with `args` has reached.
    pub fn decide(&mut self, node: Node, args: &[Cell]) -> Decision {
        if node.clauses.len() < 2 || self.budget == 0 {
            return Decision::Try(node);
        }
        self.budget -= 1;
        let positions = self.positions(&node);
        let bound = positions.iter().filter(|(path, _)| key_at(*path, args).is_some());
        let best = bound.min_by_key(|(path, spread)| (spread.expected_tries, path.depth())).map(|&(path, _)| path);
        let (first, twins) = (&self.clauses[node.clauses[0]], self.twins_worth_asking(&node, args));
        // A switch comes first if it may rule out the first clause or leave it alone.
        if let Some(path) =
            best.filter(|path| twins.is_none() || first.keyed.contains(path) || node.clauses.len() > FEW)
        {
            return self.switch(&node, path);
        }
        match (self.guard_worth_asking(&node, args), twins) {
            (Some(Guard::Order(left, right, _)), _) => return self.compare(&node, left, right),
            (Some(Guard::Type(path, test)), _) => return self.test(&node, path, test),
            (None, Some(sides)) => return self.glance(&node, sides),
            (None, None) => {}
        }
        // This call binds nothing that helps, but the next one may.
        let likely = |(path, spread): &&(Path, Spread)| {
            path.depth() == 0 && (path.arg == 0 || spread.all_keyed || node.clauses.len() > FEW)
        };
        match positions.iter().find(likely) {
            Some(&(path, _)) => self.switch(&node, path),
            None => Decision::Try(node),
        }
    }

    /// What one of the node's clauses need not check when it is entered from there.
    pub fn settled(&self, node: &Node, clause: usize) -> Settled {
        self.clauses[clause].settled(&node.known)
    }

    fn demands(&self, node: &Node) -> impl Iterator<Item = &Demands> {
        node.clauses.iter().map(|&clause| &self.clauses[clause])
    }

    /// The positions, not yet asked about, where the node's clauses differ.
    fn positions(&self, node: &Node) -> Vec<(Path, Spread)> {
        let keyed = self.demands(node).flat_map(|demands| &demands.keyed);
        let mut paths: Vec<Path> = keyed.copied().collect();
        paths.sort_by_key(|path| (path.depth(), path.arg, path.steps));
        paths.dedup();
        paths.retain(|&path| !node.known.has_asked_key(path));
        paths.into_iter().take(2 * POSITIONS).filter_map(|path| Some((path, self.spread(node, path)?))).collect()
    }

    fn spread(&self, node: &Node, path: Path) -> Option<Spread> {
        let mut counts = FxHashMap::<u64, usize>::default();
        let mut open = 0;
        for demands in self.demands(node) {
            match key_at(path, &demands.args) {
                Some((key, _)) => *counts.entry(key).or_default() += 1,
                None => open += 1,
            }
        }
        let keyed_tries: usize = counts.values().map(|count| count * (count + open)).sum();
        (counts.len() + open.min(1) > 1 && counts.len() * open <= MAX_REPEATS)
            .then_some(Spread { expected_tries: keyed_tries + open * node.clauses.len(), all_keyed: open == 0 })
    }

    /// A guard that comes next in some clause, and that calls like this one can answer.
    fn guard_worth_asking(&self, node: &Node, args: &[Cell]) -> Option<Guard> {
        let known = &node.known;
        let mut guards = (self.demands(node)).filter_map(|demands| demands.next_guard(known));
        guards.find(|&guard| match guard {
            Guard::Order(left, right, _) => !known.incomparable && is_integer(left, args) && is_integer(right, args),
            Guard::Type(path, _) => !known.is_open(path),
        })
    }

    /// Twins of the first clause, for one of which this call brings an atom or a small integer.
    fn twins_worth_asking(&self, node: &Node, args: &[Cell]) -> Option<[Path; 2]> {
        let first = Some(&self.clauses[node.clauses[0]]).filter(|_| !node.known.has_alike_twins)?;
        let is_telling = |&[left, right]: &[Path; 2]| {
            let terms = key_at(left, args).zip(key_at(right, args));
            terms.is_some_and(|((_, left), (_, right))| left.is_immediate() || right.is_immediate())
        };
        first.twins.iter().copied().find(is_telling)
    }

    /// The node with those of `candidates` that are left once `learn` has added to what `node` knows.
    fn child(&self, node: &Node, candidates: &[usize], learn: impl FnOnce(&mut Knowledge)) -> Node {
        let (mut known, mut clauses) = (node.known.clone(), Vec::new());
        learn(&mut known);
        for &clause in candidates {
            if self.clauses[clause].may_pass_guards(&known) {
                clauses.push(clause);
                if self.clauses[clause].commits(&known) {
                    break;
                }
            }
        }
        Node { clauses, known }
    }

    fn having_found(&self, node: &Node, candidates: &[usize], path: Path, finding: Finding) -> Node {
        self.child(node, candidates, |known| known.findings.push((path, finding)))
    }

    fn switch(&self, node: &Node, path: Path) -> Decision {
        let (mut keyed, mut open) = (Vec::new(), Vec::new());
        for &clause in &node.clauses {
            match path.follow(&self.clauses[clause].args) {
                Reach::Term(term) if let Some(key) = term.key() => keyed.push((key, clause, term)),
                Reach::Term(_) | Reach::Unbound => open.push(clause),
                Reach::Blocked => {}
            }
        }
        keyed.sort_unstable();
        let case = |group: &[(u64, usize, Cell)]| {
            let (key, _, term) = group[0];
            let mut candidates: Vec<_> = group.iter().map(|member| member.1).chain(open.clone()).collect();
            candidates.sort();
            (key, self.having_found(node, &candidates, path, Finding::Like(term)))
        };
        Decision::Switch {
            path,
            cases: keyed.chunk_by(|a, b| a.0 == b.0).map(case).collect(),
            other: self.having_found(node, &open, path, Finding::Unlike),
            unknown: self.having_found(node, &node.clauses, path, Finding::Open),
        }
    }

    fn glance(&self, node: &Node, sides: [Path; 2]) -> Decision {
        let mut apart = node.clone();
        apart.clauses.retain(|&clause| !self.clauses[clause].twins.contains(&sides));
        let alike = self.child(node, &node.clauses, |known| known.has_alike_twins = true);
        Decision::Glance { sides, outcomes: [apart, alike] }
    }

    fn test(&self, node: &Node, path: Path, test: Test) -> Decision {
        let findings = [Finding::Typed(test, true), Finding::Typed(test, false), Finding::Open];
        Decision::Test {
            path,
            test,
            outcomes: findings.map(|finding| self.having_found(node, &node.clauses, path, finding)),
        }
    }

    fn compare(&self, node: &Node, left: Probe, right: Probe) -> Decision {
        let orders = [Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater), None];
        let outcome = |order| {
            let learn = |known: &mut Knowledge| match order {
                Some(order) => known.orders.push((left, right, order)),
                None => known.incomparable = true,
            };
            self.child(node, &node.clauses, learn)
        };
        Decision::Compare { sides: [left, right], outcomes: orders.map(outcome) }
    }
}
