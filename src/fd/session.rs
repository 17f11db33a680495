//! One built-in's work: loading terms into the solver, and writing the outcome back.
//!
//! Nothing on the heap is narrowed or bound before `commit`. A variable's constraints are loaded
//! when its domain first changes, so the cost follows the propagation and not the size of the
//! problem.

use super::record::{Attribute, LISTS, List, Names, Parts, damaged};
use super::solver::{
    Constraint, Event, Expression, Halt, Host, Int, IntSet, Kind, Network, Outcome, POLL_INTERVAL, PropagatorId, Store,
    Var,
};
use super::workspace::{Lease, Posted, Tie, Ties};
use crate::heap::Cell;
use crate::term::OutOfMemory;
use crate::vm::{self, Exception, Machine, Step, Throws};

/// The solver's units of work that count as one inference.
const WORK_PER_INFERENCE: usize = 8;

/// Why a built-in does not succeed.
pub enum Break {
    Fail,
    Throw(Exception),
}

/// The result of a step of a built-in.
pub type Done<T = ()> = Result<T, Break>;

impl From<Exception> for Break {
    fn from(exception: Exception) -> Break {
        Break::Throw(exception)
    }
}

impl From<OutOfMemory> for Break {
    fn from(error: OutOfMemory) -> Break {
        Break::Throw(error.into())
    }
}

impl From<Halt> for Break {
    fn from(halt: Halt) -> Break {
        match halt {
            Halt::Fail | Halt::Host => Break::Fail,
            Halt::TooBig => OutOfMemory.into(),
            Halt::OpenCost => Exception::instantiation().into(),
        }
    }
}

/// How a constraint joins a network.
type Add = fn(&mut Network, &Constraint) -> Outcome<PropagatorId>;

/// The heap's side of a session.
pub struct Bridge<'a> {
    pub m: &'a mut Machine,
    pub names: &'a Names,
    pub ties: &'a mut Ties,
    /// Why it made the solver halt.
    error: Option<Exception>,
}

/// A workspace in use by a built-in.
pub struct Session<'a> {
    pub bridge: Bridge<'a>,
    pub network: &'a mut Network,
    pub expression: &'a mut Expression,
}

impl Session<'_> {
    /// Does the work of a built-in in a new workspace.
    pub fn run(m: &mut Machine, work: impl FnOnce(&mut Session) -> Done) -> vm::Outcome {
        Session::resume(&mut Lease::new(m), m, work).map(|done| Step::from(done.is_some()))
    }

    /// Works in a workspace that may be in use already. Gives `None` for failure.
    pub fn resume<T>(
        lease: &mut Lease,
        m: &mut Machine,
        work: impl FnOnce(&mut Session) -> Done<T>,
    ) -> Throws<Option<T>> {
        let (names, workspace) = lease.parts();
        let bridge = Bridge { m, names, ties: &mut workspace.ties, error: None };
        let mut session = Session { bridge, network: &mut workspace.network, expression: &mut workspace.expression };
        match work(&mut session) {
            Ok(value) => Ok(Some(value)),
            Err(Break::Fail) => session.bridge.error.map_or(Ok(None), Err),
            Err(Break::Throw(exception)) => Err(exception),
        }
    }

    /// The store's variable for a variable or an integer.
    #[inline]
    pub fn var(&mut self, term: Cell) -> Throws<Var> {
        self.bridge.var(&mut self.network.store, term)
    }

    /// Fails unless the terms unify.
    pub fn unify(&mut self, left: Cell, right: Cell) -> Done {
        if self.bridge.m.unify(left, right) { Ok(()) } else { Err(Break::Fail) }
    }

    /// Adds a new constraint.
    pub fn post(&mut self, constraint: Constraint, parts: Option<Parts>) -> Done {
        let id = self.network.add(&constraint)?;
        self.bridge.ties.posted.push(Posted { constraint, id, parts });
        Ok(())
    }

    /// Adds the constraints of the finished expression, and commits.
    pub fn post_expression(&mut self) -> Done {
        let mut constraints = std::mem::take(&mut self.expression.constraints);
        constraints.drain(..).try_for_each(|constraint| self.post(constraint, None))?;
        self.expression.constraints = constraints;
        self.commit()
    }

    /// Keeps a variable or an integer within a set.
    pub fn restrict(&mut self, term: Cell, set: &IntSet) -> Done {
        let store = &mut self.network.store;
        let var = self.bridge.var_within(store, term, Some(set))?;
        match set.intervals() {
            [(min, max)] => Ok(store.clamp(var, min, max)?),
            _ => Ok(store.intersect(var, set)?),
        }
    }

    pub fn unify_bounds(&mut self, target: Cell, set: &IntSet) -> Done {
        let heap = &mut self.bridge.m.heap;
        let bounds = self.bridge.names.bounds(heap, set)?;
        let list = heap.list(&bounds)?;
        self.unify(target, list)
    }

    /// Propagates, and writes the outcome to the heap.
    pub fn commit(&mut self) -> Done {
        self.network.propagate(&mut self.bridge)?;
        let (bridge, network) = (&mut self.bridge, &*self.network);
        let store = &network.store;
        let mut posted = std::mem::take(&mut bridge.ties.posted);
        // Answers show variables in the order in which they got attributes, and a truth value early.
        if let [_, .., Posted { constraint: Constraint { kind: Kind::Reified(_), vars, .. }, .. }] = &posted[..] {
            bridge.attribute(store, vars[0])?;
        }
        for posted in posted.drain(..) {
            let entailed = network.is_entailed(posted.id);
            bridge.record(store, posted, entailed)?;
        }
        bridge.ties.posted = posted;
        let mut aliases = Vec::new();
        for &(x, y) in store.aliases() {
            aliases.push((bridge.term(store, x)?, bridge.term(store, y)?));
        }
        for (number, tie) in (0..).zip(&bridge.ties.vars) {
            if let Some(variable) = tie.variable {
                bridge.names.write_variable(bridge.m, variable, store, Var(number))?;
            }
        }
        for &(constraint, id) in &bridge.ties.loaded {
            if network.is_entailed(id) {
                bridge.names.mark_entailed(&mut bridge.m.heap, constraint);
            }
        }
        bridge.m.heap.fuel.spend(bridge.ties.vars.len() / 4);
        aliases.into_iter().try_for_each(|(x, y)| self.unify(x, y))
    }
}

impl Bridge<'_> {
    #[inline]
    fn var(&mut self, store: &mut Store, term: Cell) -> Throws<Var> {
        self.var_within(store, term, None)
    }

    /// A variable that has no domain yet may start out with the bounds of `set`.
    fn var_within(&mut self, store: &mut Store, term: Cell, set: Option<&IntSet>) -> Throws<Var> {
        if !term.is_var() {
            return Ok(store.constant(integer(term)?));
        } else if let Some(&var) = self.ties.numbers.get(&term) {
            return Ok(var);
        }
        let var = match self.names.attribute(term)? {
            Some(attribute) => self.names.read_domain(attribute, store)?,
            None => match set.and_then(IntSet::bounds) {
                Some((min, max)) => store.new_range(min.clone(), max.clone()),
                None => store.new_var(IntSet::all()),
            },
        };
        self.ties.numbers.insert(term, var);
        self.tie(var, term, 0);
        Ok(var)
    }

    #[inline]
    fn tie(&mut self, var: Var, variable: Cell, loaded: u8) {
        let vars = &mut self.ties.vars;
        if vars.len() <= var.index() {
            vars.resize(var.index() + 1, Tie { variable: None, loaded: 0 });
        }
        vars[var.index()] = Tie { variable: Some(variable), loaded };
    }

    /// The value of a variable of the store, or else a Prolog variable for it.
    fn term(&mut self, store: &Store, var: Var) -> Throws<Cell> {
        if let Some(value) = store.value(var) {
            return Ok(self.names.bound(&mut self.m.heap, &value)?);
        } else if let Some(variable) = self.ties.vars.get(var.index()).and_then(|tie| tie.variable) {
            return Ok(variable);
        }
        let variable = self.m.heap.var()?;
        self.tie(var, variable, 2);
        Ok(variable)
    }

    /// The constraint that some terms stand for.
    pub fn read(&mut self, store: &mut Store, parts: &Parts) -> Throws<Constraint> {
        let mut constraint = Constraint::new(self.names.read_kind(parts.kind)?, &[], &[]);
        for term in parts.variables.items() {
            constraint.vars.push(self.var(store, term)?);
        }
        for term in parts.integers.items() {
            constraint.ints.push(self.names.read_bound(term).ok_or_else(|| damaged(term))?);
        }
        if constraint.is_well_formed() { Ok(constraint) } else { Err(damaged(parts.variables)) }
    }

    /// Adds a constraint from the heap to the network.
    pub fn load_constraint(&mut self, network: &mut Network, term: Cell, add: Add) -> Done {
        let constraint = self.read(&mut network.store, &self.names.read_constraint(term)?)?;
        let id = add(network, &constraint)?;
        self.ties.loaded.push((term, id));
        Ok(network.spend(constraint.vars.len() + constraint.ints.len(), self)?)
    }

    /// Adds those constraints of some lists that the network lacks. The ones that wait for a value
    /// come first, as they would react first in a search.
    pub fn load_lists(&mut self, network: &mut Network, attribute: Attribute, lists: &[List], add: Add) -> Done {
        for term in lists.iter().rev().flat_map(|&list| attribute.live(list)) {
            if self.ties.seen.insert(term) {
                self.load_constraint(network, term, add)?;
            }
        }
        Ok(())
    }

    /// The attribute of a variable of the store, unless it has a value.
    fn attribute(&mut self, store: &Store, var: Var) -> Throws<Option<Attribute>> {
        if store.is_fixed(var) {
            return Ok(None);
        }
        let variable = self.term(store, var)?;
        self.names.ensure_attribute(self.m, variable, store, var).map(Some)
    }

    /// Counts a new constraint in the degrees of its open variables, and lists it there unless it is
    /// entailed.
    fn record(&mut self, store: &Store, Posted { constraint, parts, .. }: Posted, entailed: bool) -> Throws<()> {
        if entailed && constraint.vars.len() < 2 {
            return Ok(());
        }
        let term = match parts {
            _ if entailed => None,
            Some(parts) => Some(self.names.constraint(&mut self.m.heap, &parts)?),
            None => Some(self.write(store, &constraint)?),
        };
        let list = if constraint.waits_for_values() { List::OnFix } else { List::OnChange };
        for (place, &var) in constraint.vars.iter().enumerate() {
            if let Some(attribute) = self.attribute(store, var)? {
                term.map_or(Ok(()), |term| attribute.attach(&mut self.m.heap, list, term))?;
                attribute.raise_degree(&mut self.m.heap, constraint.weight(place, store))?;
            }
        }
        Ok(())
    }

    /// The term for a constraint.
    fn write(&mut self, store: &Store, constraint: &Constraint) -> Throws<Cell> {
        let terms = constraint.vars.iter().map(|&var| self.term(store, var));
        let terms = terms.collect::<Throws<smallvec::SmallVec<[Cell; 8]>>>()?;
        let (heap, names) = (&mut self.m.heap, self.names);
        let integers = heap.list_of(&constraint.ints, |heap, value| names.bound(heap, value))?;
        let parts = Parts { kind: names.kind(constraint.kind), variables: heap.list(&terms)?, integers };
        Ok(names.constraint(heap, &parts)?)
    }

    /// Keeps an exception for the end of the session, since the solver cannot carry one.
    fn halt(&mut self, reason: Break) -> Halt {
        match reason {
            Break::Fail if self.error.is_none() => return Halt::Fail,
            Break::Fail => {}
            Break::Throw(exception) => self.error = Some(exception),
        }
        Halt::Host
    }
}

impl Host for Bridge<'_> {
    #[inline]
    fn load(&mut self, network: &mut Network, var: Var, event: Event) -> Outcome {
        let wanted = if event.meets(Event::FIXED) { 2 } else { 1 };
        let Some(Tie { variable: Some(variable), loaded }) = self.ties.vars.get_mut(var.index()) else {
            return Ok(());
        };
        if *loaded >= wanted {
            return Ok(());
        }
        let (variable, before) = (*variable, std::mem::replace(loaded, wanted));
        let lists = &LISTS[usize::from(before)..usize::from(wanted)];
        let loaded = self.names.attribute(variable).map_err(Break::from).and_then(|attribute| {
            attribute.map_or(Ok(()), |attribute| self.load_lists(network, attribute, lists, Network::restore))
        });
        loaded.map_err(|reason| self.halt(reason))
    }

    fn poll(&mut self, bytes: usize) -> Outcome {
        self.m.count_inferences((POLL_INTERVAL / WORK_PER_INFERENCE) as u64);
        let checked = self.m.poll().and_then(|()| Ok(self.m.heap.ensure_room(bytes)?));
        checked.map_err(|exception| self.halt(exception.into()))
    }
}

/// The value of a term that must be an integer.
#[inline]
pub fn integer(term: Cell) -> Throws<Int> {
    term.number().and_then(Int::from_number).ok_or_else(|| Exception::expected("integer", term))
}

/// The elements of a term that must be a list.
pub fn elements(list: Cell) -> Throws<impl Iterator<Item = Cell>> {
    match list.skip_list().1 {
        rest if rest.is_nil() => Ok(list.items()),
        rest if rest.is_var() => Err(Exception::instantiation()),
        _ => Err(Exception::type_error("list", list)),
    }
}
