//! A query that has been read, and its way to the heap.
//!
//! call/1 only interprets control constructs. So a query that is one becomes the body of a clause,
//! in a module of its own, for as long as the host keeps the query.

use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Engine, Error, Result};
use crate::builtins::define;
use crate::compile::Callee;
use crate::database::{End, Origin, Procedure};
use crate::explain;
use crate::heap::{Atom, Cell, Functor};
use crate::report::Sources;
use crate::syntax::{ReadOptions, Reader};
use crate::term::{NodeId, Shape, Source, Term, TermBuilder};
use crate::vm::{Machine, Throws};

/// The module of the clauses that queries become.
const QUERY_MODULE: &str = "$query";

/// A query that has been read, from [`Engine::prepare`]. Clones are cheap, and any engine can run it.
#[derive(Clone, Debug)]
pub struct Prepared(Arc<Goal>);

#[derive(Debug)]
struct Goal {
    term: Term,
    variables: Vec<(Box<str>, NodeId)>,
    /// The text, and where the goal starts in it.
    place: Option<(Source, usize)>,
    /// Whether it starts the tracer or asks for an explanation.
    observes: bool,
}

/// What [`Engine::query`] takes: text, a [`Prepared`] query, or a [`Term`] with named variables.
pub trait ToQuery {
    /// The query, read with `engine`'s operators and flags if it is text.
    fn to_query(&self, engine: &Engine) -> Result<Prepared>;
}

impl ToQuery for str {
    fn to_query(&self, engine: &Engine) -> Result<Prepared> {
        engine.prepare(self)
    }
}

impl ToQuery for String {
    fn to_query(&self, engine: &Engine) -> Result<Prepared> {
        engine.prepare(self)
    }
}

impl ToQuery for Prepared {
    fn to_query(&self, _: &Engine) -> Result<Prepared> {
        Ok(self.clone())
    }
}

impl ToQuery for Term {
    fn to_query(&self, _: &Engine) -> Result<Prepared> {
        let variables = self.named_variables();
        Ok(Prepared(Arc::new(Goal {
            term: self.clone(),
            variables: variables.map(|(node, name)| (name.into(), node)).collect(),
            place: None,
            observes: false,
        })))
    }
}

impl<T: ToQuery + ?Sized> ToQuery for &T {
    fn to_query(&self, engine: &Engine) -> Result<Prepared> {
        T::to_query(self, engine)
    }
}

impl Prepared {
    /// Reads the one query in `range` of `source`, with or without `?-` and the full stop.
    pub(crate) fn read(engine: &Engine, source: Source, range: Range<usize>) -> Result<Prepared> {
        let options = ReadOptions { optional_full_stop: true, ..engine.m.read_options };
        let (text, mut graph) = (&source.text()[..range.end], TermBuilder::new());
        let clause = Reader::new()
            .read_only(text, range.start, &mut graph, engine.m.scopes.for_reading(), &options)
            .map_err(|error| Error::syntax(&error, &source))?;
        let (mut term, mut start) = (graph.finish(clause.term), clause.span.start);
        for prompt in ["?-", ":-"] {
            if let Some([goal]) = term.as_compound(prompt)
                && text[start..].starts_with(prompt)
            {
                (term, start) = (goal, start + prompt.len());
            }
        }
        let variables = clause.variables.iter();
        Ok(Prepared(Arc::new(Goal {
            observes: explain::starts_observing(&term),
            term,
            variables: variables.map(|var| (var.name.into(), var.node)).collect(),
            place: Some((source, start)),
        })))
    }

    /// The goal.
    pub fn term(&self) -> &Term {
        &self.0.term
    }

    /// The names of the query's variables, in order of appearance.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.variables.iter().map(|(name, _)| &**name)
    }

    pub(super) fn index_of(&self, name: &str) -> Result<usize> {
        (self.variables().position(|own| own == name)).ok_or_else(|| Error::UnknownVariable(name.to_owned()))
    }

    pub(super) fn place(&self) -> Option<(&Source, usize)> {
        (self.0.place.as_ref()).map(|(source, start)| (source, *start))
    }

    /// The goal on the heap, with `values` for its variables.
    pub(super) fn instantiate(&self, engine: &mut Engine, values: &[Cell]) -> Throws<Cell> {
        let m = &mut *engine.m;
        if self.0.observes || (m.is_traced() && self.0.place.is_some()) {
            let goal = self.import(m, values)?;
            return explain::observed_query(m, goal, self.variables().zip(values.iter().copied()));
        }
        if !self.is_worth_compiling() {
            return self.import(m, values);
        }
        let name = engine.compiled.name_of(m, self)?;
        head(m, name, values)
    }

    fn is_worth_compiling(&self) -> bool {
        let is_control = matches!(
            self.0.term.top(),
            Shape::Compound("," | ";" | "|" | "->" | "*->" | "forall", 2)
                | Shape::Compound("\\+", 1)
                | Shape::Compound("findall", 3)
        );
        is_control && self.0.place.is_some()
    }

    fn import(&self, m: &mut Machine, values: &[Cell]) -> Throws<Cell> {
        let nodes = self.0.variables.iter().map(|&(_, node)| node);
        let mut copies = FxHashMap::with_capacity_and_hasher(values.len() + 1, Default::default());
        copies.extend(nodes.zip(values.iter().copied()));
        Ok(m.heap.import_sharing(&self.0.term, &mut copies)?)
    }
}

fn head(m: &mut Machine, name: Atom, args: &[Cell]) -> Throws<Cell> {
    let (module, goal) = (m.heap.atoms.constant(QUERY_MODULE), m.heap.goal(name, args)?);
    Ok(m.heap.compound(Atom::COLON, &[module.cell(), goal])?)
}

/// The clauses of an engine's queries.
#[derive(Default)]
pub(super) struct Compiled {
    /// By the address of the goal, which the weak reference keeps from being used again.
    clauses: FxHashMap<usize, QueryClause>,
    /// Names that are free again. A predicate lives as long as the engine, so they are reused.
    spare_names: Vec<Atom>,
    /// The number of clauses at which to look for queries that the host has dropped.
    sweep_due: usize,
}

struct QueryClause {
    goal: Weak<Goal>,
    functor: Functor,
    source: u32,
}

impl Compiled {
    /// The name of the predicate that runs `query`, which is defined if need be.
    fn name_of(&mut self, m: &mut Machine, query: &Prepared) -> Throws<Atom> {
        let key = Arc::as_ptr(&query.0).addr();
        if let Some(clause) = self.clauses.get(&key) {
            return Ok(clause.functor.name());
        }
        if self.clauses.len() >= self.sweep_due {
            self.sweep(m);
        }
        let name = match self.spare_names.pop() {
            Some(name) => name,
            None => m.heap.intern(&format!("query{}", self.clauses.len()))?,
        };
        m.heap.atoms.pin(name);
        let clause = add_clause(m, name, query).inspect_err(|_| self.spare_names.push(name))?;
        self.clauses.insert(key, clause);
        Ok(name)
    }

    fn sweep(&mut self, m: &mut Machine) {
        for (_, clause) in (self.clauses).extract_if(|_, clause| clause.goal.strong_count() == 0) {
            let procedure = procedure(m, clause.functor);
            m.db.erase_all(&procedure);
            m.extensions.get::<Sources>().remove(clause.source);
            self.spare_names.push(clause.functor.name());
        }
        self.sweep_due = 2 * self.clauses.len();
    }
}

fn procedure(m: &mut Machine, functor: Functor) -> Rc<Procedure> {
    let module = m.heap.atoms.constant(QUERY_MODULE);
    m.procedure(Callee { module, functor })
}

fn add_clause(m: &mut Machine, name: Atom, query: &Prepared) -> Throws<QueryClause> {
    let variables = (query.variables().map(|_| m.heap.var())).collect::<Result<SmallVec<[Cell; 8]>, _>>()?;
    let parts = [head(m, name, &variables)?, query.import(m, &variables)?];
    let clause = m.heap.compound(Atom::NECK, &parts)?;
    let (Callee { functor, .. }, stored) = define::prepare(m, clause, Atom::USER)?;
    let origin = query.place().map_or_else(Origin::default, |(text, start)| Origin {
        source: m.extensions.get::<Sources>().add(text.clone()),
        offset: start as u32,
    });
    let procedure = procedure(m, functor);
    m.db.add_clause(&procedure, stored, origin, End::Back);
    Ok(QueryClause { goal: Arc::downgrade(&query.0), functor, source: origin.source })
}
