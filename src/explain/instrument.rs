//! Rewriting goals so that they report what they do. The control constructs stay as they are, so
//! the compiler gives cuts and conditions their usual meaning.

use rustc_hash::FxHashMap;

use super::event::Mark;
use super::frame::{Site, first_few, scope};
use super::wording;
use crate::compile::{Control, head_and_body, non_callable_parts};
use crate::database::{Clause, Origin};
use crate::heap::{Atom, Attributes, Cell, Compound, Heap, Stored};
use crate::report::Located;
use crate::vm::{Machine, Throws};

/// Constructs that are nested deeper, and goals past this many, are left as they are. Their calls
/// to the program's predicates are still seen.
const MAX_DEPTH: usize = 48;
const MAX_GOALS: usize = 5000;

/// A rule with its body instrumented.
pub fn rule(m: &mut Machine, clause: &Clause) -> Throws<Stored> {
    let located = Located::clause(m, clause);
    let names = wording::names(m, clause);
    let (written, copy) = (clause.stored.term(), m.heap.load(&clause.stored)?);
    let offsets = written.subterms().zip(copy.subterms());
    let offsets = offsets.filter_map(|(own, part)| Some((part, located.as_ref()?.span(own)?.start as u32))).collect();
    let variables = written.variables().into_iter().zip(copy.variables());
    let variables = variables.map(|(own, variable)| (&*names[&own], variable));
    let heap = &mut m.heap;
    let names = scope(heap, variables.filter(|&(name, _)| name != "_"))?;
    let mut instrumenter =
        Instrumenter { scope: heap.var()?, heap, place: clause.origin, offsets, position: 0, goals: 0 };
    let (head, body) = head_and_body(copy);
    let (body, scope) = (instrumenter.goal(body, &[], 0)?, instrumenter.scope);
    // A call comes first, so that goals that the head wakes run whenever coroutines began.
    let naming = heap.compound(Atom::EQUALS, &[scope, names])?;
    let naming = heap.compound(Atom::CALL, &[naming])?;
    // And no call comes last, so that the frame stays for an error's backtrace.
    let body = conjunction(heap, &[naming, body, Atom::TRUE.cell()])?;
    let rule = heap.compound(Atom::NECK, &[head, body])?;
    Ok(heap.store(rule, Attributes::Drop)?)
}

/// A goal that is made at run time, instrumented as if it were written at `site`.
pub fn goal(heap: &mut Heap, goal: Cell, site: Site) -> Throws<Cell> {
    // The error for such a goal should show it as it is.
    if !non_callable_parts(goal).all(Cell::is_var) {
        return Ok(goal);
    }
    let waiting = first_few(heap, site.waiting());
    let mut instrumenter = Instrumenter {
        heap,
        scope: site.scope(),
        place: site.place(),
        offsets: FxHashMap::default(),
        position: site.position(),
        goals: 0,
    };
    instrumenter.goal(goal, &waiting, 0)
}

/// The same for a goal that a predicate of the library was given at `site`.
pub fn argument(heap: &mut Heap, argument: Cell, site: Site) -> Throws<Cell> {
    if argument.is_var() || !non_callable_parts(argument).all(Cell::is_var) {
        return Ok(argument);
    }
    let site = Site::new(heap, site.scope(), &[], site.place(), 0)?;
    let steps = [goal(heap, argument, site)?, passed(heap, Mark::Solved, Cell::NIL, site)?];
    conjunction(heap, &steps)
}

/// The arguments of a predicate of the library that it calls as they are.
fn goal_arguments(name: &str, arity: usize) -> &'static [usize] {
    match (name, arity) {
        ("\\+" | "not" | "once" | "ignore", 1) | ("call_cleanup", 2) => &[0],
        ("forall", 2) | ("setup_call_cleanup", 3) => &[0, 1],
        ("findall", 3 | 4) | ("limit" | "offset", 2) => &[1],
        ("bagof" | "setof" | "aggregate" | "aggregate_all", 3) => &[1],
        ("catch", 3) => &[0, 2],
        _ => &[],
    }
}

/// A call of the library with each of its goals in `'$steps'/1`, which instruments it later.
/// Doing so now would give bagof/3 more free variables.
pub fn library_call(heap: &mut Heap, goal: Cell, call: Compound) -> Throws<Cell> {
    let positions = goal_arguments(&heap.text(call.name()), call.arity());
    if positions.is_empty() {
        return Ok(goal);
    }
    let mut args: Vec<Cell> = call.args().collect();
    for &index in positions {
        args[index] = deferred(heap, args[index], 0)?;
    }
    Ok(heap.compound(call.name(), &args)?)
}

fn deferred(heap: &mut Heap, goal: Cell, depth: usize) -> Throws<Cell> {
    for prefix in [Atom::CARET, Atom::COLON] {
        match goal.unpack(prefix) {
            Some(_) if depth == MAX_DEPTH => return Ok(goal),
            Some([first, inner]) => {
                let inner = deferred(heap, inner, depth + 1)?;
                return Ok(heap.compound(prefix, &[first, inner])?);
            }
            None => {}
        }
    }
    Ok(match goal.as_callable() {
        Some(_) => heap.structure("$steps", &[goal])?,
        None => goal,
    })
}

fn passed(heap: &mut Heap, mark: Mark, construct: Cell, site: Site) -> Throws<Cell> {
    Ok(heap.structure("$passed", &[mark.cell(), construct, site.0])?)
}

fn conjunction(heap: &mut Heap, goals: &[Cell]) -> Throws<Cell> {
    let (&last, others) = goals.split_last().expect("a conjunction has a goal");
    (others.iter().rev()).try_fold(last, |rest, &goal| Ok(heap.compound(Atom::COMMA, &[goal, rest])?))
}

/// The goals of a conjunction, unless it is vast or cyclic.
fn few_conjuncts(whole: Cell) -> Option<Vec<Cell>> {
    let (mut goals, mut pending) = (Vec::new(), vec![whole]);
    while let Some(goal) = pending.pop() {
        match goal.unpack(Atom::COMMA) {
            _ if goals.len() + pending.len() > MAX_GOALS => return None,
            Some([first, rest]) => pending.extend([rest, first]),
            None => goals.push(goal),
        }
    }
    Some(goals)
}

struct Instrumenter<'a> {
    heap: &'a mut Heap,
    scope: Cell,
    /// The place of a goal that is not in `offsets`.
    place: Origin,
    offsets: FxHashMap<Cell, u32>,
    position: usize,
    goals: usize,
}

impl Instrumenter<'_> {
    /// `waiting` are the first few goals that follow.
    fn goal(&mut self, goal: Cell, waiting: &[Cell], depth: usize) -> Throws<Cell> {
        self.goals += 1;
        if depth > MAX_DEPTH || self.goals > MAX_GOALS {
            return Ok(goal);
        }
        match Control::of(goal) {
            Some(Control::And(..)) => self.sequence(goal, waiting, depth + 1),
            Some(Control::In(module, inner)) => {
                let inner = self.goal(inner, waiting, depth + 1)?;
                Ok(self.heap.compound(Atom::COLON, &[module.cell(), inner])?)
            }
            Some(Control::Or(first, second)) => self.fork(goal, first, Some(second), waiting, depth + 1),
            Some(Control::IfThen { .. }) => self.fork(goal, goal, None, waiting, depth + 1),
            None if goal == Atom::CUT.cell() => {
                let site = self.site(goal, waiting)?;
                let after = passed(self.heap, Mark::Cut, goal, site)?;
                conjunction(self.heap, &[goal, after])
            }
            None => {
                let site = self.site(goal, waiting)?;
                Ok(self.heap.structure("$step", &[goal, site.0])?)
            }
        }
    }

    fn site(&mut self, goal: Cell, waiting: &[Cell]) -> Throws<Site> {
        let offset = *self.offsets.get(&goal).unwrap_or(&self.place.offset);
        let place = Origin { offset, ..self.place };
        let position = self.position.min(MAX_GOALS) + self.goals;
        Site::new(self.heap, self.scope, waiting, place, position)
    }

    fn sequence(&mut self, whole: Cell, waiting: &[Cell], depth: usize) -> Throws<Cell> {
        let Some(goals) = few_conjuncts(whole) else {
            return Ok(whole);
        };
        let mut steps = Vec::new();
        for (index, &goal) in goals.iter().enumerate() {
            let following = goals[index + 1..].iter().chain(waiting).copied();
            let following = first_few(self.heap, following);
            steps.push(self.goal(goal, &following, depth)?);
        }
        conjunction(self.heap, &steps)
    }

    fn fork(&mut self, whole: Cell, first: Cell, second: Option<Cell>, waiting: &[Cell], depth: usize) -> Throws<Cell> {
        let site = self.site(whole, waiting)?;
        let fork = passed(self.heap, Mark::Fork, whole, site)?;
        let other = second.unwrap_or(Cell::NIL);
        let (mut choice, otherwise) = match Control::of(first) {
            Some(Control::IfThen { condition, then, soft }) => {
                let (start, arrow) = match soft {
                    true => (Mark::SoftIf, Atom::SOFT_ARROW),
                    false => (Mark::If, Atom::ARROW),
                };
                let following = first_few(self.heap, [then].iter().chain(waiting).copied());
                let condition = self.arm(start, other, condition, &following, depth)?;
                let then = self.arm(Mark::Then, Cell::NIL, then, waiting, depth)?;
                (self.heap.compound(arrow, &[condition, then])?, Mark::Else)
            }
            _ => (self.arm(Mark::Either, other, first, waiting, depth)?, Mark::Or),
        };
        if let Some(second) = second {
            let second = self.arm(otherwise, Cell::NIL, second, waiting, depth)?;
            choice = self.heap.compound(Atom::SEMICOLON, &[choice, second])?;
        }
        conjunction(self.heap, &[fork, choice])
    }

    /// `goal` after a mark, which is given the `other` arm if that is still to come.
    fn arm(&mut self, mark: Mark, other: Cell, goal: Cell, waiting: &[Cell], depth: usize) -> Throws<Cell> {
        let start = passed(self.heap, mark, other, Site::NONE)?;
        let steps = self.goal(goal, waiting, depth)?;
        conjunction(self.heap, &[start, steps])
    }
}
