//! `Head, Guard => Body` rules, which match a call without binding it and then commit.
//!
//! Each becomes a plain clause that tests its arguments, and the predicate ends in a clause that
//! raises an error.

use std::rc::{Rc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use super::args;
use super::define::general_head;
use crate::compile::Callee;
use crate::database::{Clause, End, Origin, Procedure};
use crate::heap::{Atom, Attributes, Cell, Heap};
use crate::vm::{Exception, Extension, Machine, Throws};

/// The clause for `left => body`.
pub fn translate_rule(heap: &mut Heap, left: Cell, body: Cell) -> Throws<Cell> {
    if !left.is_acyclic() {
        return Err(Exception::representation("cyclic_term"));
    }
    let (head, guard) = left.unpack(Atom::COMMA).map_or((left, None), |[head, guard]| (head, Some(guard)));
    let (module, head) = head.unpack(Atom::COLON).map_or((None, head), |[module, head]| (Some(module), head));
    let mut matcher = Matcher { heap, seen: FxHashSet::default(), pending: Vec::new() };
    args::callable(head)?;
    let mut general = matcher.generalise(head)?;
    let mut goals = Vec::new();
    while let Some((variable, pattern)) = matcher.pending.pop() {
        if pattern.as_compound().is_some() {
            let shape = matcher.generalise(pattern)?;
            goals.push(matcher.heap.structure("nonvar", &[variable])?);
            goals.push(matcher.heap.compound(Atom::EQUALS, &[variable, shape])?);
        } else {
            goals.push(matcher.heap.structure("==", &[variable, pattern])?);
        }
    }
    let goals = goals.into_iter().chain(guard).chain([Atom::CUT.cell()]);
    let body = goals.rev().try_fold(body, |rest, goal| heap.compound(Atom::COMMA, &[goal, rest]))?;
    if let Some(module) = module {
        general = heap.compound(Atom::COLON, &[module, general])?;
    }
    Ok(heap.compound(Atom::NECK, &[general, body])?)
}

/// The rule that `translate_rule` made this clause of. It binds the clause's variables.
pub fn rule_of(heap: &mut Heap, head: Cell, mut body: Cell) -> Throws<Option<Cell>> {
    let [nonvar, identical] = ["nonvar", "=="].map(|name| heap.atoms.constant(name));
    let mut left = head;
    while let Some([goal, rest]) = body.unpack(Atom::COMMA) {
        body = rest;
        if goal == Atom::CUT.cell() {
            return Ok(Some(heap.compound(Atom::MATCH_RULE, &[left, rest])?));
        }
        let shape = goal.unpack::<1>(nonvar).and(rest.unpack(Atom::COMMA));
        let (test, after) = match shape {
            Some([unification, after]) => (unification.unpack(Atom::EQUALS), after),
            None => (goal.unpack(identical), rest),
        };
        match test {
            Some([variable, pattern]) if variable.is_var() => {
                heap.unify(variable, pattern);
                body = after;
            }
            _ => left = heap.compound(Atom::COMMA, &[head, goal])?,
        }
    }
    Ok(None)
}

struct Matcher<'h> {
    heap: &'h mut Heap,
    /// The variables that the goals so far give a value.
    seen: FxHashSet<u64>,
    /// Fresh variables, each with the pattern that it has to match.
    pending: Vec<(Cell, Cell)>,
}

impl Matcher<'_> {
    /// `pattern` with only distinct, new variables for arguments.
    fn generalise(&mut self, pattern: Cell) -> Throws<Cell> {
        let Some(compound) = pattern.as_compound() else {
            return Ok(pattern);
        };
        let mut arguments: Vec<Cell> = compound.args().collect();
        for argument in &mut arguments {
            if !(argument.is_var() && self.seen.insert(argument.bits())) {
                let fresh = self.heap.var()?;
                self.pending.push((fresh, std::mem::replace(argument, fresh)));
            }
        }
        Ok(self.heap.compound(compound.name(), &arguments)?)
    }
}

/// The last clause of each predicate of `=>` rules.
#[derive(Default)]
struct LastResorts(FxHashMap<Callee, Weak<Clause>>);

impl Extension for LastResorts {}

/// The clause that raises the error, if `callee` is defined by `=>` rules.
pub fn last_resort(m: &Machine, callee: Callee) -> Option<Rc<Clause>> {
    m.extensions.find::<LastResorts>()?.0.get(&callee)?.upgrade()
}

/// Makes the clause that raises the error the last of `procedure`.
pub fn add_last_resort(m: &mut Machine, procedure: &Procedure, origin: Origin) -> Throws<()> {
    let callee = procedure.callee;
    let head = general_head(m, callee.functor)?;
    let heap = &mut m.heap;
    let kind = heap.atom("matching_rule")?;
    let formal = heap.structure("existence_error", &[kind, head])?;
    let context = [heap.indicator(callee.functor)?, heap.var()?];
    let context = heap.compound(Atom::CONTEXT, &context)?;
    let ball = heap.compound(Atom::ERROR, &[formal, context])?;
    let body = heap.structure("throw", &[ball])?;
    let clause = heap.compound(Atom::NECK, &[head, body])?;
    let stored = heap.store(clause, Attributes::Drop)?;
    let clause = m.db.add_clause(procedure, stored, origin, End::Back);
    remove_last_resort(m, procedure);
    let known = &mut m.extensions.get::<LastResorts>().0;
    known.insert(callee, Rc::downgrade(&clause));
    Ok(())
}

/// Erases the clause that raises the error, and says whether `procedure` had one.
pub fn remove_last_resort(m: &mut Machine, procedure: &Procedure) -> bool {
    let known = m.extensions.get::<LastResorts>().0.remove(&procedure.callee);
    let clause = known.and_then(|clause| clause.upgrade());
    clause.map(|clause| m.db.erase(procedure, &clause)).is_some()
}
