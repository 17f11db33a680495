//! The built-ins of labeling: a whole search inside the solver, or one choice for Prolog to make.

use super::record::{LISTS, damaged};
use super::session::{Break, Done, Session, elements};
use super::solver::{Branching, Candidate, Network, Search, Selection, Strategy, Var};
use super::workspace::Lease;
use crate::builtins::builtins;
use crate::heap::{Atom, Cell, Compound};
use crate::vm::{Attempt, Exception, Machine, Outcome, Step, Throws};

/// How many arguments of constraints are worth loading for each variable to label.
const LOADING_BUDGET: usize = 4000;

builtins! { "Labeling";
    "'$fd_finite'(+Variables)" => finite,
        "Checks that labeling can give each a value.",
        "'$fd_finite'([1])";
    "'$fd_gather'(+Variables, -Network)" => gather,
        "Finds the variables and constraints connected to some.",
        "\\+ '$fd_gather'([1], _)";
    "'$fd_search'(+Strategy, +Variables, +Network)" => search,
        "Labels the variables of a gathered network.",
        "'$fd_in'([X, Y], {1, 2}), '$fd_gather'([X, Y], N), '$fd_search'(s(down), [X, Y], N), X == 2";
    "'$fd_minimum'(+Strategy, +Variables, +Network, ?Cost, -Least)" => minimum,
        "Finds the least cost of any labeling, and binds nothing else.",
        "'$fd_in'([X, Y], {1, 2}), '$fd_gather'([X, Y], N), '$fd_minimum'(s(up), [X, Y], N, X, 1)";
    "'$fd_choose'(+Strategy, +Variables, -Open, -Variable, -Range)" => choose,
        "Gives the variable to branch on and the values to try first. Open drops leading integers.",
        "'$fd_in'([X], {1, 2}), '$fd_choose'(s(up), [0, X], [_], Y, _), X == Y";
}

fn finite(m: &mut Machine, [variables]: [Cell; 1]) -> Outcome {
    let variables = elements(variables)?;
    Session::run(m, |session| {
        for term in variables.filter(|term| !term.is_integer()) {
            let var = session.var(term)?;
            if !session.network.store.is_finite(var) {
                let hint = "each variable needs a finite domain, as from in/2 or ins/2";
                return Err(Exception::instantiation().with_message(hint).into());
            }
        }
        Ok(())
    })
}

/// Fails if the variables are better labeled one choice at a time: if one in reach has an attribute
/// of another kind, or if loading them all would cost more than the search is likely to.
fn gather(m: &mut Machine, [roots, network]: [Cell; 2]) -> Outcome {
    Session::run(m, |session| {
        let (names, seen) = (session.bridge.names, &mut session.bridge.ties.seen);
        let mut variables: Vec<Cell> = roots.items().filter(|&term| term.is_var() && seen.insert(term)).collect();
        let open = variables.len();
        if open < 2 {
            return Err(Break::Fail);
        }
        let mut budget = (open - 1).saturating_mul(LOADING_BUDGET + 16 * open);
        let (mut constraints, mut next) = (Vec::new(), 0);
        while let Some(&variable) = variables.get(next) {
            next += 1;
            if names.has_other_attributes(variable) {
                return Err(Break::Fail);
            }
            let attribute = names.attribute(variable)?.ok_or(Break::Fail)?;
            let live = LISTS.into_iter().flat_map(|list| attribute.live(list));
            for constraint in live {
                if !seen.insert(constraint) {
                    continue;
                }
                constraints.push(constraint);
                for term in names.read_constraint(constraint)?.variables.items() {
                    budget = budget.checked_sub(1).ok_or(Break::Fail)?;
                    variables.extend(Some(term).filter(|&term| term.is_var() && seen.insert(term)));
                }
            }
        }
        // The newest react first, as they do outside a search.
        constraints.sort_unstable_by(|a, b| b.cmp(a));
        let heap = &mut session.bridge.m.heap;
        let parts = [heap.compound(Atom::COMMA, &variables)?, heap.compound(Atom::COMMA, &constraints)?];
        let gathered = heap.compound(Atom::MINUS, &parts)?;
        session.unify(network, gathered)
    })
}

fn search(m: &mut Machine, [strategy, variables, network]: [Cell; 3]) -> Outcome {
    let mut lease = Lease::new(m);
    let prepared = Session::resume(&mut lease, m, |session| session.prepare(strategy, variables, network))?;
    let Some(mut search) = prepared else {
        return Ok(Step::Fail);
    };
    m.generate(move |m: &mut Machine| {
        let [_, _, network] = m.args();
        let found = Session::resume(&mut lease, m, |session| {
            search.next(session.network, &mut session.bridge)?;
            session.write_solution(network)
        })?;
        lease.count_bytes();
        Ok(Attempt { step: found.is_some().into(), more: found.is_some() && !search.is_exhausted() })
    })
}

fn minimum(m: &mut Machine, [strategy, variables, network, cost, least]: [Cell; 5]) -> Outcome {
    Session::run(m, |session| {
        let mut search = session.prepare(strategy, variables, network)?;
        let cost = session.var(cost)?;
        let value = search.minimum(session.network, cost, &mut session.bridge)?;
        let value = session.bridge.names.bound(&mut session.bridge.m.heap, &value)?;
        session.unify(least, value)
    })
}

fn choose(m: &mut Machine, [strategy, variables, open, variable, range]: [Cell; 5]) -> Outcome {
    let strategy = read_strategy(m, strategy)?;
    let mut items = variables.items();
    let mut rest = variables;
    while items.next().is_some_and(|term| !term.is_var()) {
        rest = items.rest();
    }
    Session::run(m, |session| {
        let considered = if strategy.selection == Selection::Leftmost { 1 } else { usize::MAX };
        let terms: Vec<Cell> = rest.items().filter(|term| term.is_var()).take(considered).collect();
        let candidates = session.candidates(terms.iter().copied())?;
        let chosen = strategy.selection.choose(&session.network.store, &candidates).ok_or(Break::Fail)?;
        let (min, max) = strategy.first_range(&session.network.store, candidates[chosen].var);
        let (heap, names) = (&mut session.bridge.m.heap, session.bridge.names);
        let bounds = [names.bound(heap, &min)?, names.bound(heap, &max)?];
        let first = heap.structure("..", &bounds)?;
        [(open, rest), (variable, terms[chosen]), (range, first)].into_iter().try_for_each(|(a, b)| session.unify(a, b))
    })
}

/// Reads `strategy(Selection, Order, Branching)`, whose options the library has checked.
fn read_strategy(m: &Machine, term: Cell) -> Throws<Strategy> {
    let mut strategy = Strategy { selection: Selection::Leftmost, descending: false, branching: Branching::Step };
    let options = term.as_compound().ok_or_else(|| damaged(term))?;
    for option in options.args().filter_map(Cell::as_atom) {
        match &*m.heap.text(option) {
            "ff" => strategy.selection = Selection::SmallestDomain,
            "ffc" => strategy.selection = Selection::MostConstrained,
            "min" => strategy.selection = Selection::LeastMin,
            "max" => strategy.selection = Selection::GreatestMax,
            "down" => strategy.descending = true,
            "enum" => strategy.branching = Branching::Enumerate,
            "bisect" => strategy.branching = Branching::Bisect,
            _ => {}
        }
    }
    Ok(strategy)
}

/// The variables and the constraints of a gathered network.
fn read_network(term: Cell) -> Throws<(Compound, Compound)> {
    let parts = term.unpack(Atom::MINUS);
    parts
        .and_then(|[variables, constraints]| variables.as_compound().zip(constraints.as_compound()))
        .ok_or_else(|| damaged(term))
}

impl Session<'_> {
    fn candidates(&mut self, variables: impl Iterator<Item = Cell>) -> Throws<Vec<Candidate>> {
        let candidate = |variable: Cell| {
            let degree = self.bridge.names.attribute(variable)?.map_or(0, |attribute| attribute.degree());
            Ok(Candidate { var: self.var(variable)?, degree: degree as u32 })
        };
        variables.map(candidate).collect()
    }

    /// Loads a gathered network. Its variables and constraints are numbered by their places in it.
    fn prepare(&mut self, strategy: Cell, labeled: Cell, network: Cell) -> Done<Search> {
        let (variables, constraints) = read_network(network)?;
        for (number, variable) in (0..).zip(variables.args()) {
            if !variable.is_var() || self.var(variable)? != Var(number) {
                return Err(damaged(network).into());
            }
        }
        for constraint in constraints.args() {
            self.bridge.load_constraint(self.network, constraint, Network::restore)?;
        }
        let candidates = self.candidates(labeled.items().filter(|term| term.is_var()))?;
        // With all of it loaded, nothing is left for a change to load.
        self.bridge.ties.vars.clear();
        self.network.propagate(&mut self.bridge)?;
        Ok(Search::new(candidates, read_strategy(self.bridge.m, strategy)?))
    }

    fn write_solution(&mut self, network: Cell) -> Done {
        let (variables, constraints) = read_network(network)?;
        let (m, names) = (&mut *self.bridge.m, self.bridge.names);
        let mut all_fixed = true;
        for (number, variable) in (0..).zip(variables.args()) {
            all_fixed &= names.write_variable(m, variable, &self.network.store, Var(number))?;
        }
        m.heap.fuel.spend(variables.arity() / 8);
        if !all_fixed {
            let loaded = constraints.args().zip(&self.bridge.ties.loaded);
            let entailed = loaded.filter(|(_, (_, id))| self.network.is_entailed(*id));
            entailed.for_each(|(constraint, _)| names.mark_entailed(&mut m.heap, constraint));
        }
        Ok(())
    }
}
