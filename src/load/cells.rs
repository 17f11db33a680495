//! The clauses of notebook cells. They accumulate as by assertz/1, and a text is added only once.
//!
//! A cell that is run again lets go of what it held and keeps its rank among the cells. So whatever
//! was edited, the clauses are those that running the cells in rank order would give, in that order.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::imports::Imports;
use super::state::{Input, current, end_loads, loader};
use super::{clauses, files, reading};
use crate::builtins::{args, define, matching};
use crate::compile::Callee;
use crate::database::{Clause, End, Origin, Procedure};
use crate::heap::{Atom, Attributes, Cell};
use crate::report::{self, Sources, words};
use crate::term::{Diagnostic, Source, Span, Term};
use crate::vm::{Extension, Machine, Outcome, Step, Throws};

/// A cell's rank, and the count of a clause within it.
type Rank = (usize, usize);

/// The text of a clause that some cell holds.
struct Held {
    /// Marks what was made of the text: after expansion, any number of clauses.
    origin: Origin,
    predicates: Vec<Callee>,
    holders: Vec<Rank>,
}

/// What the running cell has done so far.
#[derive(Default)]
pub struct CellLoad {
    rank: usize,
    /// The numbers of its texts in `Sources`.
    texts: Vec<u32>,
    /// How many clauses it holds, new or not.
    pub clauses: usize,
    /// How many of them were new.
    pub added: usize,
    /// The predicates that they belong to, each as it is told to the user.
    pub predicates: IndexMap<Callee, String, FxBuildHasher>,
    /// The errors in its clauses and directives, each with its ball, while the host is taking them.
    pub errors: Option<Vec<(Term, Diagnostic)>>,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub running: CellLoad,
    /// By the id of a cell, its rank and the texts of its last run.
    known: FxHashMap<String, (usize, Vec<u32>)>,
    cell_count: usize,
    /// By text, with each line trimmed.
    held: FxHashMap<String, Held>,
    /// The predicates that exist only because cells have clauses for them.
    pub undeclared: FxHashSet<Callee>,
    /// The predicates that may be out of order, each with its number of asserted clauses in front.
    unsettled: FxHashMap<Callee, usize>,
}

impl Extension for Ledger {}

pub(super) fn ledger(m: &mut Machine) -> &mut Ledger {
    m.extensions.get()
}

/// Begins a cell. If a cell of this `id` has run before, its clauses are taken back.
pub fn begin_cell(m: &mut Machine, id: Option<&str>, texts: &[Source]) -> Throws<()> {
    // The last cell may have been interrupted before it settled.
    settle(m)?;
    let sources = m.extensions.get::<Sources>();
    let texts: Vec<u32> = texts.iter().map(|text| sources.add(text.clone())).collect();
    let ledger = ledger(m);
    ledger.unsettled.clear();
    let earlier = id.and_then(|id| ledger.known.remove(id));
    let rank = earlier.as_ref().map_or(ledger.cell_count, |(rank, _)| *rank);
    ledger.known.extend(id.map(|id| (id.to_owned(), (rank, texts.clone()))));
    ledger.running = CellLoad { rank, texts, ..CellLoad::default() };
    let Some((_, old_texts)) = earlier else {
        ledger.cell_count += 1;
        return Ok(());
    };
    release(m, rank);
    untable(m, &old_texts);
    settle(m)
}

/// A goal that loads a stretch, which holds no query, of the running cell's text of this index.
pub fn cell_goal(m: &mut Machine, index: usize, span: Span) -> Throws<Cell> {
    end_loads(m, 0);
    Ok(m.heap.structure("$load_cell", &[index, span.start, span.end].map(Cell::count))?)
}

/// A goal that loads the cells of a whole notebook, which hold no queries.
pub fn notebook_goal(m: &mut Machine, cells: &[Source]) -> Throws<Cell> {
    begin_cell(m, None, cells)?;
    (cells.iter().enumerate()).try_rfold(Atom::TRUE.cell(), |rest, (index, cell)| {
        let goal = cell_goal(m, index, Span::new(0, cell.text().len()))?;
        Ok(m.heap.compound(Atom::COMMA, &[goal, rest])?)
    })
}

pub(super) fn load_cell(m: &mut Machine, [index, start, end]: [Cell; 3]) -> Outcome {
    let (offset, end) = (args::natural(start)?, args::natural(end)?);
    let number = running_cell(m).texts.get(args::natural(index)?).copied().unwrap_or_default();
    let source = m.extensions.get::<Sources>().get(number).cloned();
    let source = source.filter(|source| source.text().get(offset..end).is_some());
    let Some(source) = source.filter(|_| loader(m).loads.is_empty()) else {
        return Ok(Step::Fail);
    };
    let (name, imports) = (source.name().to_owned(), Imports::all(m.context()));
    let input = Input { offset, end, ..Input::new(source, number, false) };
    files::push_load(m, name, input, imports).is_cell = true;
    reading::run(m)
}

/// What the cell that was begun last has loaded.
pub fn running_cell(m: &mut Machine) -> &mut CellLoad {
    &mut ledger(m).running
}

/// Reports an error of the load in progress. A cell's own errors are among its results.
pub(super) fn report_error(m: &mut Machine, ball: Term, diagnostic: Diagnostic) {
    let is_cell = loader(m).loads.last().is_some_and(|load| load.is_cell);
    match &mut running_cell(m).errors {
        Some(errors) if is_cell => errors.push((ball, diagnostic)),
        _ => report::emit(m, diagnostic),
    }
}

fn release(m: &mut Machine, rank: usize) {
    let (mut touched, mut unheld) = (FxHashSet::<Callee>::default(), FxHashSet::default());
    ledger(m).held.retain(|_, held| {
        if held.holders.extract_if(.., |holder| holder.0 == rank).count() > 0 {
            touched.extend(&held.predicates);
        }
        if held.holders.is_empty() {
            unheld.insert(held.origin);
        }
        !held.holders.is_empty()
    });
    for callee in touched {
        m.outdate_tables();
        let procedure = m.procedure(callee);
        unsettle(m, &procedure);
        for clause in procedure.clauses().iter().filter(|clause| unheld.contains(&clause.origin)) {
            m.db.erase(&procedure, clause);
        }
        if procedure.clause_count() == 0 && ledger(m).undeclared.remove(&callee) {
            define::undefine(m, &procedure);
        }
    }
}

/// Takes back the table declarations of these texts, as reloading a file does.
fn untable(m: &mut Machine, texts: &[u32]) {
    let is_theirs =
        |procedure: &&Rc<Procedure>| (procedure.properties.get().tabled).is_some_and(|text| texts.contains(&text));
    for procedure in Vec::from_iter(m.db.procedures().filter(is_theirs).cloned()) {
        procedure.declare(|properties| properties.tabled = None);
        m.db.invalidate(&procedure);
        m.outdate_tables();
    }
}

/// Notes that the running cell holds the clause being loaded. Returns the predicate to add it to,
/// unless it is there already.
pub(super) fn hold(m: &mut Machine, callee: Callee) -> Throws<Option<Rc<Procedure>>> {
    let is_new = m.db.find(callee).is_none_or(|known| !known.has_clause_store());
    let is_undeclared = is_new || ledger(m).undeclared.contains(&callee);
    clauses::claim(m, callee)?;
    let procedure = define::dynamic_procedure(m, callee)?;
    let mut name = words::predicate(m, procedure.callee);
    // It may be a query that lacks its `?-`.
    if procedure.callee == callee && m.declared(callee.functor).is_some() {
        name += " (in place of the library's)";
    }
    let place = current(m).input.place.clone();
    let lines: Vec<_> = place.source.text()[place.span.range()].lines().map(str::trim).collect();
    if ledger(m).running.rank + 1 < ledger(m).cell_count {
        unsettle(m, &procedure);
    }

    let Ledger { running, held, undeclared, .. } = ledger(m);
    if is_undeclared && procedure.callee == callee {
        undeclared.insert(callee);
    }
    let origin = place.origin();
    let new = || Held { origin, predicates: Vec::new(), holders: Vec::new() };
    let held = held.entry(lines.join("\n")).or_insert_with(new);
    held.holders.push((running.rank, running.clauses));
    if !held.predicates.contains(&procedure.callee) {
        held.predicates.push(procedure.callee);
    }
    let is_first = held.origin == origin;
    running.clauses += 1;
    running.added += usize::from(is_first);
    running.predicates.insert(procedure.callee, name);
    Ok(is_first.then_some(procedure))
}

/// Called before a predicate's clauses change in a way that may upset their order.
fn unsettle(m: &mut Machine, procedure: &Procedure) {
    let is_asserted = |clause: &&Rc<Clause>| clause.origin == Origin::default();
    let in_front = || procedure.clauses().iter().take_while(is_asserted).count();
    ledger(m).unsettled.entry(procedure.callee).or_insert_with(in_front);
}

/// Puts the cells' clauses in rank order, between those asserted before and after them.
pub(super) fn settle(m: &mut Machine) -> Throws<()> {
    let ledger = ledger(m);
    if ledger.unsettled.is_empty() {
        return Ok(());
    }
    let first_holder = |held: &Held| Some((held.origin, *held.holders.iter().min()?));
    let ranks: FxHashMap<_, _> = ledger.held.values().filter_map(first_holder).collect();
    for (callee, in_front) in ledger.unsettled.clone() {
        let procedure = m.procedure(callee);
        let has_rules = matching::remove_last_resort(m, &procedure);
        let present = procedure.clauses().split_off(in_front.min(procedure.clause_count()));
        let mut wanted = present.clone();
        wanted.sort_by_key(|clause| ranks.get(&clause.origin).copied().unwrap_or((usize::MAX, 0)));
        let in_place = present.iter().zip(&wanted).take_while(|(a, b)| Rc::ptr_eq(a, b)).count();
        for clause in &wanted[in_place..] {
            let copy = m.heap.scratch(|heap| {
                let term = heap.load(&clause.stored)?;
                heap.store(term, Attributes::Drop)
            })?;
            m.db.add_clause(&procedure, copy, clause.origin, End::Back);
            m.db.erase(&procedure, clause);
        }
        if let Some(last) = wanted.last().filter(|_| has_rules) {
            matching::add_last_resort(m, &procedure, last.origin)?;
        }
    }
    Ok(())
}
