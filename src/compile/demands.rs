//! What a clause demands of a call before it does anything that could be noticed.

use std::collections::VecDeque;

use super::knowledge::{Knowledge, Probe};
use super::{Path, Relation, Test, conjuncts, head_and_body};
use crate::heap::{Atom, Cell, Heap, Tag};

/// How many positions of each head are considered.
pub(super) const POSITIONS: usize = 48;

/// How many guards of each body are considered.
const GUARDS: usize = 4;

/// A test that opens a body.
#[derive(Clone, Copy)]
pub(super) enum Guard {
    Order(Probe, Probe, Relation),
    Type(Path, Test),
}

/// What a clause's code need not check, because choosing the clause has shown it to hold.
#[derive(Default)]
pub struct Settled {
    /// The arguments that are the head's constants.
    pub args: Vec<usize>,
    pub guards: Vec<Cell>,
}

pub(super) struct Demands {
    pub args: Vec<Cell>,
    /// The positions where the head has something other than a variable.
    pub keyed: Vec<Path>,
    /// The pairs of positions that have the same variable.
    pub twins: Vec<[Path; 2]>,
    /// The tests that open the body, each with its goal.
    guards: Vec<(Guard, Cell)>,
    /// Whether matching is no more than `keyed`: no variable is repeated and no position left out.
    only_keys: bool,
    /// Whether a cut follows the guards.
    cuts: bool,
}

fn argument_paths(args: &[Cell]) -> impl Iterator<Item = (Path, Cell)> {
    (0..).map(Path::argument).zip(args.iter().copied())
}

impl Demands {
    pub fn of(heap: &Heap, clause: Cell) -> Demands {
        let (head, body) = head_and_body(clause);
        let mut args: Vec<Cell> = (head.as_compound().into_iter()).flat_map(|head| head.args()).collect();
        let mut goals = conjuncts(body).peekable();
        let mut places: Vec<_> = argument_paths(&args).collect();
        let place = |places: &[(Path, Cell)], term| {
            let found = places.iter().find(|place| place.1 == term);
            found.map(|place| place.0)
        };

        let mut only_keys = true;
        // `X = term` at the start of the body says as much as `term` in the head.
        while let Some([variable, term]) = goals.peek().and_then(|goal| goal.unpack(Atom::EQUALS)) {
            if let Some(path) = place(&places, variable).filter(|path| args[path.arg].is_var() && !term.is_var()) {
                args[path.arg] = term;
            }
            only_keys = false;
            goals.next();
        }
        let mut pending: VecDeque<_> = argument_paths(&args).collect();
        let (mut keyed, mut twins) = (Vec::new(), Vec::new());
        while let Some((path, term)) = pending.pop_front() {
            if keyed.len() == POSITIONS {
                only_keys = false;
                break;
            } else if term.is_var() {
                twins.extend(place(&places, term).filter(|&first| first != path).map(|first| [first, path]));
                places.push((path, term));
            } else {
                keyed.push(path);
                let expected = pending.len() + term.as_compound().map_or(0, |term| term.arity());
                pending.extend(path.children(term));
                only_keys &= pending.len() == expected;
            }
        }

        let probe = |term: Cell| match term.tag() {
            Tag::Int => Some(Probe::Int(term)),
            Tag::Ref => place(&places, term).map(Probe::At),
            _ => None,
        };
        let guard = |goal: Cell| {
            let call = goal.as_compound()?;
            let name = heap.text(call.name());
            match (call.arity(), probe(call.args().next()?)?) {
                (1, Probe::At(path)) => Some(Guard::Type(path, Test::named(&name)?)),
                (2, left) => Some(Guard::Order(left, probe(call.arg(1))?, Relation::named(&name)?)),
                _ => None,
            }
        };
        let mut guards = Vec::new();
        while let Some(found) = goals.peek().and_then(|&goal| Some((guard(goal)?, goal)))
            && guards.len() < GUARDS
        {
            guards.push(found);
            goals.next();
        }
        only_keys &= twins.is_empty();
        Demands { cuts: goals.next() == Some(Atom::CUT.cell()), guards, args, keyed, twins, only_keys }
    }

    /// Whether the head is sure to match, and to bind nothing.
    fn head_is_settled(&self, known: &Knowledge) -> bool {
        self.only_keys && self.keyed.iter().all(|&path| known.likeness(path).is_some())
    }

    /// The results of the guards, as far as the first that is not known: it might raise an error.
    fn results(&self, known: &Knowledge) -> impl Iterator<Item = bool> {
        self.guards.iter().map_while(|&(guard, _)| match guard {
            Guard::Order(left, right, relation) => Some(relation.holds(Some(known.order(left, right)?))),
            Guard::Type(path, test) if known.is_open(path) => self.head_is_settled(known).then_some(test == Test::Var),
            Guard::Type(path, test) => known.passes(path, test),
        })
    }

    pub fn may_pass_guards(&self, known: &Knowledge) -> bool {
        self.results(known).all(|holds| holds)
    }

    /// The first guard whose result is not known.
    pub fn next_guard(&self, known: &Knowledge) -> Option<Guard> {
        Some(self.guards.get(self.results(known).count())?.0)
    }

    /// Whether the clause, which is still possible, is sure to reach its cut.
    pub fn commits(&self, known: &Knowledge) -> bool {
        self.cuts && self.head_is_settled(known) && self.next_guard(known).is_none()
    }

    /// What is settled for the clause, which is still possible.
    pub fn settled(&self, known: &Knowledge) -> Settled {
        let is_settled = |&arg: &usize| self.args[arg].is_immediate() && known.likeness(Path::argument(arg)).is_some();
        let passed = self.guards.iter().take(self.results(known).count());
        Settled {
            args: (0..self.args.len()).filter(is_settled).collect(),
            guards: passed.map(|&(_, goal)| goal).collect(),
        }
    }
}
