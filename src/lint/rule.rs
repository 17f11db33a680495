//! A rule as the lints see it, and what they ask about the predicates that it calls.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::compile::{Callee, conjuncts, head_and_body};
use crate::database::{Clause, ClauseKind};
use crate::heap::{Atom, Cell, Compound, Functor};
use crate::vm::Machine;

/// A longer body was written by a program, and the lints that compare its goals would be slow.
const MOST_GOALS: usize = 200;

pub struct Rule {
    pub callee: Callee,
    pub clause: Rc<Clause>,
    pub head: Compound,
    pub body: Cell,
}

impl Rule {
    pub fn new(callee: Callee, clause: Rc<Clause>) -> Rule {
        let (head, body) = (clause.head(), head_and_body(clause.stored.term()).1);
        Rule { callee, clause, head, body }
    }

    /// The goals that run one after another.
    pub fn steps(&self) -> impl Iterator<Item = Cell> {
        conjuncts(self.body).take(MOST_GOALS)
    }

    /// What a goal of this rule calls.
    pub fn callee_of(&self, functor: Functor) -> Callee {
        Callee { module: self.callee.module, functor }
    }
}

pub fn mentions(term: Cell, variable: Cell) -> bool {
    term.subterms().any(|part| part == variable)
}

/// What the clauses of a predicate have in common.
#[derive(Default)]
pub struct Profile {
    /// It has clauses, and all are facts without variables.
    pub is_table: bool,
    /// The generation of its first clause that has a cut.
    pub first_cut: Option<u64>,
    /// For each argument: whether a clause has a number there, and none a compound.
    pub numeric: Vec<bool>,
}

/// Profiles, each made when it is first needed, so that no predicate is gone through twice.
#[derive(Default)]
pub struct Profiles(RefCell<FxHashMap<Callee, Rc<Profile>>>);

impl Profiles {
    /// The profile of what `callee` resolves to. That of a library predicate is empty.
    pub fn of(&self, m: &Machine, callee: Callee) -> Rc<Profile> {
        let mut known = self.0.borrow_mut();
        known.entry(callee).or_insert_with(|| Rc::new(profile(m, callee))).clone()
    }
}

fn profile(m: &Machine, callee: Callee) -> Profile {
    let own = m.resolve_loaded(callee).filter(|procedure| !m.db.is_library(procedure.callee.module));
    let clauses = own.map(|procedure| procedure.clauses()).unwrap_or_default();
    let is_datum = |clause: &Rc<Clause>| clause.kind != ClauseKind::Rule && clause.stored.term().is_ground();
    let cuts =
        |clause: &&Rc<Clause>| clause.kind == ClauseKind::Rule && mentions(clause.stored.term(), Atom::CUT.cell());
    let numeric = |index: usize| {
        let args = || clauses.iter().map(|clause| clause.head().arg(index));
        args().any(Cell::is_number) && args().all(|arg| arg.as_compound().is_none())
    };
    Profile {
        is_table: !clauses.is_empty() && clauses.iter().all(is_datum),
        first_cut: clauses.iter().find(cuts).map(|clause| clause.born),
        numeric: (0..callee.functor.arity()).map(numeric).collect(),
    }
}
