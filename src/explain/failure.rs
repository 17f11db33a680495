//! Why a goal has no answer: for each clause that it tried, the goals there that had none either.
//!
//! A call's record is dropped when it exits, and becomes a branch of its caller's when it fails.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::event::Event;
use super::frame::{Frame, Kind, named};
use super::mismatch::nearest;
use super::naming::{Naming, variables};
use super::proof::is_negation;
use super::tree::{Node, Role, unfold};
use super::wording::{clause_node, place};
use crate::database::{Clause, ClauseKind, Procedure};
use crate::heap::AtomMarks;
use crate::report::words::{counted, series};
use crate::term::Term;
use crate::vm::{Machine, sketch};

/// The most failures that are kept for a clause. Those that got furthest win.
const FAILURES: usize = 4;

/// The most variables whose values are shown, and the most subterms that are kept of a goal.
const VALUES: usize = 6;
const GOAL_SIZE: usize = 100;

/// Of a long chain of failures, so many calls are kept at the top and at the bottom.
const TOP_CALLS: usize = 4;
const BOTTOM_CALLS: usize = 4;

/// About what a record and a failure take.
const RECORD_BYTES: usize = 200;
const FAILURE_BYTES: usize = 1000;

/// A call that had no answer.
struct Failure {
    node: Node,
    /// How far into its clause it is.
    position: usize,
    record: Record,
    /// The goal and the clauses that there were, if it called the program.
    called: Option<(Term, Rc<Procedure>, u64)>,
    /// How many calls between it and its parent are left out.
    elided: usize,
}

/// What a call has tried so far.
#[derive(Default)]
struct Record {
    attempts: Vec<Attempt>,
    /// The matching clauses that it has yet to try.
    later: Vec<Rc<Clause>>,
    /// For a negation, what was proved.
    witness: Option<Node>,
    /// How many failures it holds in all, and in its longest chain.
    size: usize,
    height: usize,
}

#[derive(Default)]
struct Attempt {
    /// A goal that the library calls is in no clause.
    clause: Option<Rc<Clause>>,
    failures: Vec<Failure>,
    left_out: usize,
}

pub struct Failures {
    budget: usize,
    records: FxHashMap<usize, Record>,
    /// The clauses in the records, whose atoms must outlast their erasure.
    clauses: FxHashMap<u64, Rc<Clause>>,
    size: usize,
}

impl Failures {
    pub fn new(top: Frame, budget: usize) -> Failures {
        Failures {
            budget,
            records: FxHashMap::from_iter([(top.id(), Record::default())]),
            clauses: FxHashMap::default(),
            size: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        (self.records.len() + self.clauses.len()) * RECORD_BYTES + self.size * FAILURE_BYTES
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        (self.clauses.values()).for_each(|clause| clause.stored.mark_atoms(marks));
    }

    pub fn observe(&mut self, m: &Machine, frame: Frame, event: Event) {
        match event {
            Event::Call => _ = self.records.insert(frame.id(), Record::default()),
            Event::Try { clause, later, .. } => {
                let Some(record) = self.records.get_mut(&frame.id()) else {
                    return;
                };
                let all = later.iter().chain([clause]);
                (self.clauses).extend(all.map(|clause| (clause.born, clause.clone())));
                record.later = later.to_vec();
                record.attempts.push(Attempt { clause: Some(clause.clone()), ..Attempt::default() });
            }
            Event::Exit { .. } => {
                self.take(frame);
                self.note_witness(m, frame);
            }
            Event::Fail => self.note_failure(m, frame),
            _ => {}
        }
    }

    fn take(&mut self, frame: Frame) -> Option<Record> {
        (self.records.remove(&frame.id())).inspect(|record| self.size -= record.size)
    }

    fn note_witness(&mut self, m: &Machine, frame: Frame) {
        let negation = frame.parent().filter(|&parent| is_negation(m, parent));
        if let Some((negation, record)) = negation.and_then(|it| Some((it, self.records.get_mut(&it.id())?))) {
            let proved = negation.goal().arg(0).unwrap_or(frame.goal());
            let mut node = Node::new(Role::Success, Naming::around(negation).goal(m, proved));
            let clause = frame.clause().filter(|_| proved == frame.goal());
            node.notes.extend(clause.and_then(|it| place(m, it)));
            record.witness = Some(node);
        }
    }

    fn note_failure(&mut self, m: &Machine, frame: Frame) {
        let Some(record) = self.take(frame) else {
            return;
        };
        let Some(caller) = (frame.parent()).and_then(|it| self.records.get_mut(&it.id())) else {
            return;
        };
        let failure = Failure::new(m, frame, record).shortened(frame.depth());
        self.size -= caller.size;
        caller.add(failure, self.budget);
        self.size += caller.size;
    }

    /// The explanation, once the goal that reads as `text` has failed.
    pub fn nodes(&mut self, m: &Machine, text: &str) -> Vec<Node> {
        let mut record = self.records.remove(&0).unwrap_or_default();
        let root = match &mut record.attempts[..] {
            [only] if only.failures.len() == 1 && only.failures[0].node.text == text => only.failures.remove(0),
            _ => Failure { node: Node::new(Role::Failure, text), position: 0, record, called: None, elided: 0 },
        };
        unfold(Part::Call(Box::new(root)), self.budget, |part| match part {
            Part::Call(failure) => failure.expand(m),
            Part::Clause(node, attempt) => attempt.expand(node),
            Part::Leaf(node) => (node, Vec::new()),
        })
    }
}

impl Record {
    fn add(&mut self, failure: Failure, budget: usize) {
        if self.attempts.is_empty() {
            self.attempts.push(Attempt::default());
        }
        let attempt = self.attempts.last_mut().expect("there is an attempt");
        let is_full = attempt.failures.len() == FAILURES || self.size > budget;
        if is_full && !attempt.failures.is_empty() {
            attempt.left_out += 1;
            let kept = attempt.failures.iter().enumerate().rev();
            match kept.min_by_key(|(_, kept)| kept.position) {
                Some((index, kept)) if kept.position < failure.position => {
                    self.size -= 1 + attempt.failures.remove(index).record.size;
                }
                _ => return,
            }
        }
        self.size += 1 + failure.record.size;
        self.height = self.height.max(1 + failure.record.height);
        attempt.failures.push(failure);
    }
}

/// A part of the explanation that has yet to be unfolded.
enum Part {
    Call(Box<Failure>),
    Clause(Node, Attempt),
    Leaf(Node),
}

impl Attempt {
    fn expand(self, mut node: Node) -> (Node, Vec<Part>) {
        if self.left_out > 0 {
            let others = counted(self.left_out, "other failure");
            node.notes.push(format!("… {others} left out"));
        }
        let failures = self.failures.into_iter().map(Box::new);
        (node, failures.map(Part::Call).collect())
    }
}

impl Failure {
    fn new(m: &Machine, frame: Frame, record: Record) -> Failure {
        let (naming, goal, site) = (Naming::around(frame), frame.goal(), frame.site());
        let mut node = Node::new(Role::Failure, naming.goal(m, goal));
        node.bindings = naming.bindings(m, site.scope(), VALUES);
        if is_negation(m, frame) {
            let free: Vec<_> = variables(goal).collect();
            let unbound = named(site.scope()).filter(|(_, value)| free.contains(value));
            let unbound: Vec<_> = unbound.take(VALUES).map(|it| it.0.to_string()).collect();
            node.notes.push(match unbound[..] {
                [] => "the negated goal is true".to_owned(),
                _ => format!("it asks about any value, with {} unbound", series(unbound, "and")),
            });
        }
        let called = frame.procedure(m).filter(|_| frame.kind() == Kind::Own);
        let called = called.and_then(|procedure| {
            let goal = sketch(&m.heap, &[goal], GOAL_SIZE).pop()?;
            Some((goal, procedure, m.db.generation()))
        });
        Failure { node, position: site.position(), record, called, elided: 0 }
    }

    /// In the middle of a long chain, the deepest failure below stands in for this one.
    fn shortened(mut self, depth: usize) -> Failure {
        if depth <= TOP_CALLS || self.record.height < BOTTOM_CALLS {
            return self;
        }
        let below = self.record.attempts.drain(..).flat_map(|it| it.failures);
        match below.max_by_key(|failure| failure.record.height) {
            Some(deepest) => Failure { elided: deepest.elided + 1, position: self.position, ..deepest },
            None => self,
        }
    }

    fn expand(mut self, m: &Machine) -> (Node, Vec<Part>) {
        if self.elided > 0 {
            self.node.via = format!("{} further down", counted(self.elided, "call"));
        }
        let Record { attempts, later, witness, .. } = self.record;
        let Some((goal, procedure, generation)) = self.called else {
            return match witness {
                Some(witness) => (self.node, vec![Part::Leaf(witness)]),
                None => (attempts.into_iter().next().unwrap_or_default()).expand(self.node),
            };
        };
        let mut parts = Vec::new();
        for mut attempt in attempts {
            let Some(clause) = attempt.clause.take() else {
                continue;
            };
            let mut node = clause_node(m, &clause, Role::Goal);
            if attempt.failures.is_empty() {
                node.role = Role::Failure;
                node = node.with_note("a constraint or a delayed goal rejects the head");
            }
            parts.push((clause, Part::Clause(node, attempt)));
        }
        let is_cut = !later.is_empty();
        for clause in later {
            let node = clause_node(m, &clause, Role::Pruned).with_note("cut off");
            parts.push((clause, Part::Leaf(node)));
        }
        let mut others = procedure.clauses();
        let order: FxHashMap<u64, usize> = others.iter().map(|it| it.born).zip(0..).collect();
        let is_listed: FxHashSet<u64> = parts.iter().map(|(clause, _)| clause.born).collect();
        // Past those that were looked at, a cut leaves it open whether a clause matches.
        let last = (parts.last()).and_then(|(it, _)| order.get(&it.born));
        others.truncate(last.filter(|_| is_cut).map_or(usize::MAX, |&last| last));
        others.retain(|clause| clause.exists_in(generation) && !is_listed.contains(&clause.born));
        // Beside a fact that matched, no other is near.
        if parts.iter().any(|(clause, _)| clause.kind != ClauseKind::Rule) && !is_cut {
            others.retain(|clause| clause.kind == ClauseKind::Rule);
        }
        let (unmatched, left_out) = nearest(m, others, &goal);
        if parts.is_empty() {
            self.node.notes.push(match (unmatched.len(), left_out) {
                (0, _) => "it has no clauses".to_owned(),
                (_, 0) => "no clause matches".to_owned(),
                (shown, _) => format!("none of its {} matches", counted(shown + left_out, "clause")),
            });
        }
        parts.extend((unmatched.into_iter()).map(|(clause, node)| (clause, Part::Leaf(node))));
        parts.sort_by_key(|(clause, _)| order.get(&clause.born).copied());
        (self.node, parts.into_iter().map(|(_, part)| part).collect())
    }
}
