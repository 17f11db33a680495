//! Choosing the clauses that a call has to try: a decision tree that grows as calls need it.
//!
//! A [`Node`] is the set of clauses still possible. The first call to reach it decides what to ask
//! next: which key is at some position that this call binds, or how two integers compare that the
//! clauses' guards compare. Every question has an answer for calls that do not bind the position.

use std::cmp::Ordering;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Path, Reach, Relation, conjuncts, head_and_body};
use crate::heap::{Atom, Cell, Heap, Tag};

/// How many positions of each head are considered.
const POSITIONS: usize = 48;

/// With more clauses than this, an argument is worth a look even if the first call leaves it unbound.
const FEW: usize = 4;

/// One side of a comparison.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Probe {
    At(Path),
    Int(Cell),
}

/// What a clause demands before it does anything that could be noticed.
struct Demands {
    args: Vec<Cell>,
    /// The positions where the head has something other than a variable.
    keyed: Vec<Path>,
    /// The comparisons that open the body.
    guards: Vec<(Probe, Probe, Relation)>,
}

/// The clauses that a call may still match, and what has been asked about it.
#[derive(Clone, Default)]
pub struct Node {
    pub clauses: Vec<usize>,
    asked: Vec<Path>,
    /// The pairs that are known to be small integers.
    compared: Vec<(Probe, Probe)>,
    /// Whether a pair was not, which ends the comparing.
    incomparable: bool,
}

impl Node {
    fn has_compared(&self, left: Probe, right: Probe) -> bool {
        self.compared.contains(&(left, right)) || self.compared.contains(&(right, left))
    }
}

/// What to do at a node.
pub enum Decision {
    /// Try these clauses in turn.
    Try(Vec<usize>),
    /// Go by the key at `path`: to its case, to `other` if it has none, or to `unknown`.
    Switch {
        path: Path,
        cases: Vec<(u64, Node)>,
        other: Node,
        unknown: Node,
    },
    /// Go by the order of two small integers: less, equal, greater, or not both such integers.
    Compare {
        left: Probe,
        right: Probe,
        outcomes: [Node; 4],
    },
}

/// Makes the decisions for one predicate.
pub struct Selector {
    clauses: Vec<Demands>,
    /// Questions that may still be added. It keeps the tree from growing exponentially.
    budget: usize,
}

impl Demands {
    fn of(heap: &Heap, clause: Cell) -> Demands {
        let (head, body) = head_and_body(clause);
        let mut args: Vec<Cell> = head
            .as_compound()
            .into_iter()
            .flat_map(|head| head.args())
            .collect();
        let mut goals = conjuncts(body).peekable();
        let mut places = Vec::new();
        let place = |places: &[(Path, Cell)], term| {
            places
                .iter()
                .find(|place| place.1 == term)
                .map(|place| place.0)
        };

        places.extend(
            args.iter()
                .enumerate()
                .map(|(index, &arg)| (Path::argument(index), arg)),
        );
        // `X = term` at the start of the body says as much as `term` in the head.
        while let Some([variable, term]) = goals.peek().and_then(|goal| goal.unpack(Atom::EQUALS)) {
            if let Some(path) =
                place(&places, variable).filter(|path| args[path.arg].is_var() && !term.is_var())
            {
                args[path.arg] = term;
            }
            goals.next();
        }
        let mut pending: VecDeque<_> = args
            .iter()
            .enumerate()
            .map(|(index, &arg)| (Path::argument(index), arg))
            .collect();
        let mut keyed = Vec::new();
        while let Some((path, term)) = pending.pop_front().filter(|_| keyed.len() < POSITIONS) {
            if term.is_var() {
                places.push((path, term));
            } else {
                keyed.push(path);
                pending.extend(path.children(term));
            }
        }
        let probe = |term: Cell| match term.tag() {
            Tag::Int => Some(Probe::Int(term)),
            Tag::Ref => place(&places, term).map(Probe::At),
            _ => None,
        };
        let guards = goals.map_while(|goal| {
            let call = goal.as_compound().filter(|call| call.arity() == 2)?;
            Some((
                probe(call.arg(0))?,
                probe(call.arg(1))?,
                Relation::named(&heap.text(call.name()))?,
            ))
        });
        Demands {
            guards: guards.take(FEW).collect(),
            args,
            keyed,
        }
    }

    /// Whether a call that has `key` at `path` can match. `None` stands for a key no clause has.
    fn admits(&self, path: Path, key: Option<u64>) -> bool {
        match path.follow(&self.args) {
            Reach::Term(term) => term.key().is_none_or(|own| Some(own) == key),
            Reach::Unbound => true,
            Reach::Blocked => false,
        }
    }
}

fn key_at(path: Path, args: &[Cell]) -> Option<u64> {
    match path.follow(args) {
        Reach::Term(term) => term.key(),
        _ => None,
    }
}

fn is_integer(probe: Probe, args: &[Cell]) -> bool {
    match probe {
        Probe::At(path) => matches!(path.follow(args), Reach::Term(term) if term.is(Tag::Int)),
        Probe::Int(_) => true,
    }
}

impl Selector {
    /// A selector for these clauses, which must outlive it, and the root of its tree.
    pub fn new(heap: &Heap, clauses: impl Iterator<Item = Cell>) -> (Selector, Node) {
        let clauses: Vec<_> = clauses.map(|clause| Demands::of(heap, clause)).collect();
        let root = Node {
            clauses: (0..clauses.len()).collect(),
            ..Node::default()
        };
        (
            Selector {
                budget: 32 + 16 * clauses.len(),
                clauses,
            },
            root,
        )
    }

    /// What to do at `node`, which a call with `args` has reached.
    pub fn decide(&mut self, node: Node, args: &[Cell]) -> Decision {
        if node.clauses.len() < 2 || self.budget == 0 {
            return Decision::Try(node.clauses);
        }
        self.budget -= 1;
        let positions = self.positions(&node);
        let bound = positions
            .iter()
            .filter(|(path, _)| key_at(*path, args).is_some());
        if let Some(&(path, _)) =
            bound.min_by_key(|(path, spread)| (spread.expected_tries, path.depth()))
        {
            return self.switch(node, path);
        }
        if let Some((left, right)) = self.comparison(&node, args) {
            return self.compare(node, left, right);
        }
        // This call binds nothing that helps, but the next one may.
        let likely = |(path, spread): &&(Path, Spread)| {
            path.depth() == 0 && (path.arg == 0 || spread.all_keyed || node.clauses.len() > FEW)
        };
        match positions.iter().find(likely) {
            Some(&(path, _)) => self.switch(node, path),
            None => Decision::Try(node.clauses),
        }
    }

    /// The positions, not yet asked about, where the node's clauses differ.
    fn positions(&self, node: &Node) -> Vec<(Path, Spread)> {
        let mut paths: Vec<Path> = node
            .clauses
            .iter()
            .flat_map(|&clause| self.clauses[clause].keyed.iter().copied())
            .collect();
        paths.sort_by_key(|path| (path.depth(), path.arg, path.steps));
        paths.dedup();
        paths.retain(|path| !node.asked.contains(path));
        paths
            .into_iter()
            .take(2 * POSITIONS)
            .filter_map(|path| Some((path, self.spread(node, path)?)))
            .collect()
    }

    fn spread(&self, node: &Node, path: Path) -> Option<Spread> {
        let mut counts = FxHashMap::<u64, usize>::default();
        let mut open = 0;
        for demands in node.clauses.iter().map(|&clause| &self.clauses[clause]) {
            match key_at(path, &demands.args) {
                Some(key) => *counts.entry(key).or_default() += 1,
                None => open += 1,
            }
        }
        let expected_tries = counts
            .values()
            .map(|count| count * (count + open))
            .sum::<usize>()
            + open * node.clauses.len();
        (counts.len() + open.min(1) > 1).then_some(Spread {
            expected_tries,
            all_keyed: open == 0,
        })
    }

    fn narrowed(&self, node: &Node, keep: impl Fn(&Demands) -> bool) -> Node {
        let clauses = node
            .clauses
            .iter()
            .copied()
            .filter(|&clause| keep(&self.clauses[clause]))
            .collect();
        Node {
            clauses,
            asked: node.asked.clone(),
            compared: node.compared.clone(),
            ..*node
        }
    }

    fn switch(&self, mut node: Node, path: Path) -> Decision {
        node.asked.push(path);
        let mut keys: Vec<u64> = node
            .clauses
            .iter()
            .filter_map(|&clause| key_at(path, &self.clauses[clause].args))
            .collect();
        keys.sort_unstable();
        keys.dedup();
        let case = |key| self.narrowed(&node, |demands| demands.admits(path, key));
        let cases = keys.into_iter().map(|key| (key, case(Some(key)))).collect();
        Decision::Switch {
            path,
            cases,
            other: case(None),
            unknown: node,
        }
    }

    /// A comparison, not yet made, that comes next in some clause's guard.
    fn comparison(&self, node: &Node, args: &[Cell]) -> Option<(Probe, Probe)> {
        let is_new =
            |&(left, right): &(Probe, Probe)| !node.incomparable && !node.has_compared(left, right);
        let mut next_guards = node.clauses.iter().filter_map(|&clause| {
            self.clauses[clause]
                .guards
                .iter()
                .map(|&(left, right, _)| (left, right))
                .find(is_new)
        });
        next_guards.find(|&(left, right)| is_integer(left, args) && is_integer(right, args))
    }

    fn compare(&self, mut node: Node, left: Probe, right: Probe) -> Decision {
        // A guard decides only if those before it are known to be between integers: else one of
        // them might have raised an error.
        node.compared.push((left, right));
        let outcome = |order: Ordering| {
            self.narrowed(&node, |demands| {
                demands
                    .guards
                    .iter()
                    .take_while(|&&(a, b, _)| node.has_compared(a, b))
                    .all(|&(a, b, relation)| {
                        ((a, b) != (left, right) || relation.holds(Some(order)))
                            && ((a, b) != (right, left) || relation.holds(Some(order.reverse())))
                    })
            })
        };
        let [less, equal, greater] =
            [Ordering::Less, Ordering::Equal, Ordering::Greater].map(outcome);
        let unknown = Node {
            incomparable: true,
            ..node
        };
        Decision::Compare {
            left,
            right,
            outcomes: [less, equal, greater, unknown],
        }
    }
}

/// How well a position tells clauses apart.
#[derive(Clone, Copy)]
struct Spread {
    /// Over calls like each clause's own head, how many clauses would remain in all.
    expected_tries: usize,
    all_keyed: bool,
}
