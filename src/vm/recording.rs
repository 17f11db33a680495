//! The calls that a watched goal makes, and which of them each was made from.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::Slot;
use super::sketch::sketch;
use super::stack::FrameRef;
use super::{Effect, Machine, Step};
use crate::compile::Callee;
use crate::database::{Clause, Definition};
use crate::heap::{Cell, Heap};
use crate::term::{Number, Shape, Term, TermView};

/// The most pauses in a recording, and the most subterms that it looks at.
const STEPS: usize = 30_000;
const WORK: usize = 1_000_000;

/// The most subterms of an argument that are hashed, for the program's predicates and the library's.
const ARGUMENT_SIZE: usize = 4000;
const LIBRARY_ARGUMENT_SIZE: usize = 16;

/// The subterms of an argument that are kept to show, or searched for an earlier argument.
const TOP: usize = 24;

/// How far up to look for a caller.
const NEAR: usize = 64;

/// A call of one of the program's predicates, or of the library's with small arguments.
pub struct WatchedCall {
    pub callee: Callee,
    /// The recorded call that this one is part of, and how many such there are above it.
    pub parent: Option<usize>,
    pub depth: usize,
    /// The nearest goal of the program that waits for it, and whether that goal is the call itself.
    pub site: Option<(Rc<Clause>, Cell, bool)>,
    /// Equal for calls that are variants, unless an argument is too large.
    pub fingerprint: Option<u64>,
    pub arguments: Vec<WatchedArgument>,
    /// The height of the frame that it returns to.
    pub height: usize,
    /// The height of the lowest frame that was returned to since the call recorded before it.
    pub lowest_return: usize,
    /// Whether a built-in looked into a compound term since then, other than to print it.
    pub after_inspection: bool,
    /// How many pauses came before it.
    pub step: usize,
    /// How many collections came before it. An argument's cell means nothing after another.
    collections: u64,
}

pub struct WatchedArgument {
    pub top: Term,
    /// Equal for arguments that are variants, unless they are too large.
    pub fingerprint: Option<u64>,
    /// Its subterms, as far as they were counted.
    pub size: usize,
    /// Whether it is or contains the same argument of the nearest call of its predicate above it.
    pub holds_earlier: bool,
    cell: Cell,
}

impl WatchedArgument {
    /// Whether it was passed on as it is, as far as anything shows.
    pub fn is_same_term(&self, other: &WatchedArgument) -> bool {
        self.cell == other.cell && self.fingerprint == other.fingerprint && self.top == other.top
    }
}

pub(super) struct Recorder {
    pub calls: Vec<WatchedCall>,
    /// The innermost recorded call that is running.
    current: Option<usize>,
    /// What `current` was at the last call that used each frame.
    owners: FxHashMap<FrameRef, Option<usize>>,
    lowest_return: usize,
    inspected: bool,
    varying_results: u64,
    steps: usize,
    work: usize,
}

impl Recorder {
    pub fn new(m: &Machine) -> Recorder {
        Recorder {
            calls: Vec::new(),
            current: None,
            owners: FxHashMap::default(),
            lowest_return: usize::MAX,
            inspected: false,
            varying_results: m.arith.varying_results,
            steps: 0,
            work: 0,
        }
    }

    pub fn is_full(&self) -> bool {
        self.steps >= STEPS || self.work >= WORK
    }

    pub fn forget(&mut self) {
        self.calls.clear();
        self.owners.clear();
        self.current = None;
    }

    /// Notes the step that the machine is about to take, and says what it may do.
    pub fn note(&mut self, m: &Machine, step: Step) -> Effect {
        self.steps += 1;
        if std::mem::replace(&mut self.varying_results, m.arith.varying_results) != m.arith.varying_results {
            self.forget();
        }
        let frame = m.registers.frame;
        if step != Step::Call {
            // A frame that is still needed has had no other call since its own.
            self.current = self.owners.get(&frame).copied().flatten();
            if step != Step::Fail {
                self.lowest_return = self.lowest_return.min(height(m, frame));
            }
            return Effect::None;
        }
        let callee = m.callee.callee;
        let effect = match m.resolve_loaded(callee) {
            Some(target) if !matches!(target.definition(), Definition::Native(_)) => {
                self.current = self.record(m, target.callee).or(self.current);
                Effect::None
            }
            Some(target) if !m.db.is_library(target.callee.module) => Effect::Lasting,
            _ => {
                let effect = m.effect(callee.functor);
                let runs_goals = m.declared(callee.functor).is_some_and(|one| one.meta_args != 0);
                let has_compound = m.arg_slice().iter().any(|arg| arg.as_compound().is_some());
                self.inspected |= effect == Effect::None && !runs_goals && has_compound;
                effect
            }
        };
        self.owners.insert(frame, self.current);
        if effect == Effect::Lasting {
            self.forget();
        }
        effect
    }

    fn record(&mut self, m: &Machine, callee: Callee) -> Option<usize> {
        let (frame, args) = (m.registers.frame, m.arg_slice());
        let is_large = |arg: &Cell| arg.tree_size_exceeds(LIBRARY_ARGUMENT_SIZE);
        if args.len() > NEAR || (m.db.is_library(callee.module) && args.iter().any(is_large)) {
            return None;
        }
        let collections = m.statistics().collections;
        let ancestors = std::iter::successors(self.current, |&call| self.calls[call].parent);
        let earlier = (ancestors.take(NEAR).map(|call| &self.calls[call])).find(|call| call.callee == callee);
        let (mut whole, mut variables) = (DefaultHasher::new(), FxHashMap::default());
        callee.hash(&mut whole);
        let mut arguments = Vec::with_capacity(args.len());
        for (index, top) in sketch(&m.heap, args, TOP).into_iter().enumerate() {
            let cell = args[index].deref();
            let (fingerprint, size) = measure(&m.heap, cell, |variable| {
                let next = variables.len();
                variables.entry(variable).or_insert(next).hash(&mut whole);
            });
            fingerprint.hash(&mut whole);
            let holds = |earlier: &WatchedCall| {
                let (before, mut parts) = (&earlier.arguments[index], vec![cell]);
                for next in 0..TOP {
                    let compound = parts.get(next).and_then(|part| part.as_compound());
                    parts.extend(compound.into_iter().flat_map(|part| part.args().take(TOP)));
                }
                match earlier.collections == collections {
                    true => parts.contains(&before.cell),
                    false => size >= before.size,
                }
            };
            arguments.push(WatchedArgument { top, fingerprint, size, holds_earlier: earlier.is_some_and(holds), cell });
            self.work += size;
        }
        let is_whole = arguments.iter().all(|arg| arg.fingerprint.is_some());
        let site = frame.callers().take(NEAR).enumerate().find_map(|(distance, (waiting, pc))| {
            let (unit, (clause, goal)) = (pc.site().unit?, pc.site().goal?);
            // After a last call, the goal that waits is an earlier call's.
            let is_own = distance == 0 && self.owners.get(&waiting) == Some(&self.current);
            (!m.db.is_library(unit.callee.module)).then(|| (unit.clauses[clause].clone(), goal, is_own))
        });
        self.calls.push(WatchedCall {
            callee,
            parent: self.current,
            depth: self.current.map_or(0, |parent| self.calls[parent].depth + 1),
            site,
            fingerprint: is_whole.then(|| whole.finish()),
            arguments,
            height: height(m, frame.parent()),
            lowest_return: std::mem::replace(&mut self.lowest_return, usize::MAX),
            after_inspection: std::mem::take(&mut self.inspected),
            step: self.steps,
            collections,
        });
        Some(self.calls.len() - 1)
    }
}

fn height(m: &Machine, frame: FrameRef) -> usize {
    m.stacks.height(frame.address(Slot(0)))
}

/// A hash that variants share, and the size of the term. A term has no hash if it is too large, or
/// if a constraint makes it more than it seems.
fn measure(heap: &Heap, term: Cell, mut variable: impl FnMut(Cell)) -> (Option<u64>, usize) {
    let (mut hasher, mut numbers) = (DefaultHasher::new(), FxHashMap::default());
    let (mut pending, mut size) = (vec![term], 0);
    while let Some(term) = pending.pop() {
        let shape = heap.shape(term);
        size += match shape {
            Shape::Compound(_, arity) => arity,
            Shape::Atom(text) | Shape::String(text) => text.len() / 16,
            _ => 0,
        };
        if size > ARGUMENT_SIZE || term.attributes().is_some() {
            return (None, size.min(ARGUMENT_SIZE));
        }
        std::mem::discriminant(&shape).hash(&mut hasher);
        match shape {
            Shape::Var(_) => {
                let next = numbers.len();
                numbers.entry(term).or_insert(next).hash(&mut hasher);
                variable(term);
            }
            Shape::Nil => {}
            Shape::Atom(text) | Shape::String(text) => text.hash(&mut hasher),
            Shape::Number(Number::Int(value)) => value.hash(&mut hasher),
            Shape::Number(Number::Big(value)) => value.hash(&mut hasher),
            Shape::Number(Number::Float(value)) => value.to_bits().hash(&mut hasher),
            Shape::Compound(name, arity) => {
                (name, arity).hash(&mut hasher);
                pending.extend((0..arity).rev().map(|index| heap.arg(term, index)));
            }
        }
    }
    (Some(hasher.finish()), size)
}
