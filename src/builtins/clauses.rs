//! Adding, finding and removing clauses while a program runs.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{args, builtins, define, matching};
use crate::compile::head_and_body;
use crate::database::{Candidates, Clause, ClauseKind, Cursor, End, Origin, Procedure};
use crate::heap::{Atom, AtomMarks, Cell, Compound, Functor, Tag};
use crate::vm::{Attempt, Exception, Generator, Machine, Outcome, Step, Throws, strip_module};

builtins! { "The database";
    "assertz(+Clause)" => |m, [clause]| assert(m, clause, End::Back).map(|_| true),
        "Adds a clause after the others of its predicate.", "assertz(colour(red)), colour(red)";
    "assert(+Clause)" => |m, [clause]| assert(m, clause, End::Back).map(|_| true),
        "The same as assertz/1.", "assert(colour(red)), colour(red)";
    "asserta(+Clause)" => |m, [clause]| assert(m, clause, End::Front).map(|_| true),
        "Adds a clause before the others of its predicate.", "assertz(n(2)), asserta(n(1)), findall(X, n(X), [1, 2])";
    "retract(+Clause)" => retract,
        "Removes the first clause that unifies with Clause, and on backtracking the next.", "assertz(n(1)), retract(n(X)), X == 1";
    "retractall(+Head)" => retractall,
        "Removes every clause whose head unifies with Head.", "assertz(n(1)), retractall(n(_)), \\+ n(_)";
    "clause(+Head, ?Body)" => clause,
        "The program has the clause Head :- Body. The body of a fact is true.", "assertz((p :- q)), clause(p, Body), Body == q";
}

/// Adds a clause to a dynamic predicate.
pub fn assert(m: &mut Machine, clause: Cell, end: End) -> Throws<(Rc<Procedure>, Rc<Clause>)> {
    let (callee, stored) = define::prepare(m, clause, m.context())?;
    if callee.functor == Functor::new(Atom::MATCH_RULE, 2) {
        return assert_matching(m, clause, end);
    }
    let procedure = define::dynamic_procedure(m, callee)?;
    m.ensure_lasting_room(stored.bytes())?;
    let clause = m.db.add_clause(&procedure, stored, Origin::default(), end);
    Ok((procedure, clause))
}

#[cold]
fn assert_matching(m: &mut Machine, rule: Cell, end: End) -> Throws<(Rc<Procedure>, Rc<Clause>)> {
    let (rule, module) = strip_module(rule, m.context());
    let [head, body] = rule.unpack(Atom::MATCH_RULE).ok_or_else(|| Exception::domain("clause", rule))?;
    let clause = matching::translate_rule(&mut m.heap, head, body)?;
    let clause = m.heap.compound(Atom::COLON, &[module.cell(), clause])?;
    let (procedure, clause) = assert(m, clause, end)?;
    matching::add_last_resort(m, &procedure, clause.origin)?;
    Ok((procedure, clause))
}

/// Unifies a head's arguments and a body with a copy of `clause`.
pub fn unify_clause(m: &mut Machine, clause: &Clause, head: Compound, body: Cell) -> Throws<bool> {
    let Some(copy) = clause.unify_head(&mut m.heap, head.raw_args())? else {
        return Ok(false);
    };
    Ok(m.unify(body, if clause.kind == ClauseKind::Rule { head_and_body(copy).1 } else { Atom::TRUE.cell() }))
}

/// Finds a head and a body among a built-in's arguments.
pub type Pattern = fn(&Machine) -> Throws<(Compound, Cell)>;

/// What a built-in does with a clause that matches. It says whether that is a solution.
pub type Action = fn(&mut Machine, &Rc<Procedure>, &Rc<Clause>) -> Throws<bool>;

/// Ends a built-in with a solution for each clause of `procedure` that matches its pattern.
#[inline]
pub fn for_each_clause(m: &mut Machine, procedure: Rc<Procedure>, pattern: Pattern, action: Action) -> Outcome {
    let (head, body) = pattern(m)?;
    match m.db.select(&procedure, head.raw_args()) {
        Candidates::None => Ok(Step::Fail),
        Candidates::One(clause) => {
            Ok((unify_clause(m, &clause, head, body)? && action(m, &procedure, &clause)?).into())
        }
        Candidates::Several(first, cursor) => {
            m.generate(Search { procedure, first: Some(first), cursor, pattern, action })
        }
    }
}

struct Search {
    procedure: Rc<Procedure>,
    first: Option<Rc<Clause>>,
    cursor: Cursor,
    pattern: Pattern,
    action: Action,
}

impl Generator for Search {
    fn resume(&mut self, m: &mut Machine) -> Throws<Attempt> {
        let (head, body) = (self.pattern)(m)?;
        let Some((clause, more)) =
            self.first.take().map(|first| (first, true)).or_else(|| self.cursor.next(head.raw_args()))
        else {
            return Ok(Attempt { step: Step::Fail, more: false });
        };
        let found = unify_clause(m, &clause, head, body)? && (self.action)(m, &self.procedure, &clause)?;
        Ok(Attempt { step: found.into(), more })
    }

    fn mark_atoms(&self, marks: &mut AtomMarks, seen: &mut FxHashSet<usize>) {
        self.cursor.mark_atoms(marks, seen);
    }
}

fn retract(m: &mut Machine, [clause]: [Cell; 1]) -> Outcome {
    let (clause, module) = strip_module(clause, m.context());
    let (_, callee) = args::head(head_and_body(clause).0, module)?;
    let Some(procedure) = m.definition(callee)? else {
        return Ok(Step::Fail);
    };
    if !procedure.is_dynamic() {
        // A program may retract `time(_)` before it has asserted any, which would make the name its own.
        let is_free = m.db.is_library(procedure.callee.module)
            && !m.db.is_library(callee.module)
            && !define::is_protected(&m.heap.text(callee.functor.name()), callee.functor.arity());
        return if is_free { Ok(Step::Fail) } else { Err(define::static_procedure(m, callee)) };
    }
    let pattern: Pattern = |m| {
        let (head, body) = head_and_body(strip_module(m.args::<1>()[0], Atom::USER).0);
        Ok((args::head(head, Atom::USER)?.0, body))
    };
    for_each_clause(m, procedure, pattern, |m, procedure, clause| {
        // In the logical update view, a clause that has gone since the call began still counts.
        Ok(m.db.erase(procedure, clause) || clause.is_erased())
    })
}

fn retractall(m: &mut Machine, [term]: [Cell; 1]) -> Throws<bool> {
    let (head, callee) = args::head(term, m.context())?;
    let procedure = define::dynamic_procedure(m, callee)?;
    let is_general = || head.args().all(|arg| arg.is(Tag::Ref)) && head.arity() == term.variables().len();
    if procedure.clause_count() > 1 && is_general() {
        m.heap.fuel.spend(procedure.clause_count());
        m.db.erase_all(&procedure);
        return Ok(true);
    }
    let mut matches = Vec::new();
    let (first, mut cursor) = match m.db.select(&procedure, head.raw_args()) {
        Candidates::None => (None, None),
        Candidates::One(clause) => (Some(clause), None),
        Candidates::Several(clause, cursor) => (Some(clause), Some(cursor)),
    };
    for clause in first.into_iter().chain(std::iter::from_fn(|| Some(cursor.as_mut()?.next(head.raw_args())?.0))) {
        if m.heap.tentatively(|heap| clause.unify_head(heap, head.raw_args()))?.is_some() {
            matches.push(clause);
        }
    }
    // With no cursor open, the lists can drop erased clauses at once.
    drop(cursor);
    for clause in &matches {
        m.db.erase(&procedure, clause);
    }
    m.heap.fuel.spend(matches.len());
    Ok(true)
}

fn clause(m: &mut Machine, [head, body]: [Cell; 2]) -> Outcome {
    match readable(m, head, body)? {
        Some(procedure) => for_each_clause(m, procedure, head_and_body_arguments, |_, _, _| Ok(true)),
        None => Ok(Step::Fail),
    }
}

/// The pattern of clause/2 and clause/3.
pub(super) fn head_and_body_arguments(m: &Machine) -> Throws<(Compound, Cell)> {
    let [head, body] = m.args();
    Ok((args::head(head, Atom::USER)?.0, body))
}

/// Whether a program may see the predicate's clauses.
#[inline]
pub(super) fn is_readable(m: &Machine, procedure: &Procedure) -> bool {
    procedure.has_clause_store()
        && (procedure.is_dynamic() || !m.heap.text(procedure.callee.module).starts_with("$system"))
}

/// The predicate, if there is one, in which to look for the clause `head :- body`.
#[inline]
pub(super) fn readable(m: &mut Machine, head: Cell, body: Cell) -> Throws<Option<Rc<Procedure>>> {
    let (_, callee) = args::head(head, m.context())?;
    if !body.is_var() {
        args::callable(body)?;
    }
    match m.definition(callee)? {
        // A list that a meta-interpreter meets is data, although calling one loads files.
        Some(procedure) if !is_readable(m, &procedure) && callee.functor.name() == Atom::CONS => Ok(None),
        Some(procedure) if !is_readable(m, &procedure) => {
            Err(Exception::permission("access", "private_procedure", m.indicator(callee)))
        }
        found => Ok(found),
    }
}
