//! Domains and constraints as terms.
//!
//! A variable's `clpfd` attribute is `fd(Domain, Degree, SweepAt, OnFix, OnChange)`:
//! - `Domain` is `bits(Min, Low, High)` or `intervals(Min, Max, ...)`.
//! - `Degree` counts the constraints ever attached. When it reaches `SweepAt`, those that are
//!   entailed are dropped from the lists, which so stay in proportion to the live ones.
//! - `OnFix` lists the constraints that wait for a value, and `OnChange` the others.
//!
//! A constraint is `constraint(State, Kind, Variables, Integers)`, and `State` is unbound until it
//! is entailed. A program can forge these terms, so reading one checks it.

use super::solver::{Function, Int, IntSet, Kind, Relation, SMALL, Store, Var};
use crate::builtins::attributes::{attribute, links, put_attribute, remove_attribute};
use crate::heap::{Atom, Cell, Compound, Functor, Heap, View};
use crate::term::OutOfMemory;
use crate::vm::{Exception, Machine, Throws};

type Built<T = Cell> = Result<T, OutOfMemory>;

const DOMAIN: usize = 0;
const DEGREE: usize = 1;
const SWEEP_AT: usize = 2;

/// The constraints that may be attached before the first sweep, and at least between two.
const SWEEP_INTERVAL: usize = 32;

/// The names of the kinds of constraint, other than functions.
const KINDS: [(&str, Kind); 25] = [
    ("#\\=", Kind::Linear(Relation::Unequal)),
    ("#=", Kind::Linear(Relation::Equal)),
    ("#=<", Kind::Linear(Relation::AtMost)),
    ("is_unequal", Kind::Reified(Relation::Unequal)),
    ("is_equal", Kind::Reified(Relation::Equal)),
    ("is_at_most", Kind::Reified(Relation::AtMost)),
    ("plus", Kind::Plus),
    ("not_apart", Kind::NotApart),
    ("apart", Kind::Apart),
    ("compare", Kind::Compare),
    ("and", Kind::And),
    ("or", Kind::Or),
    ("implies", Kind::Implies),
    ("not", Kind::Not),
    ("member", Kind::Member),
    ("all_different", Kind::AllDifferent),
    ("all_distinct", Kind::AllDistinct),
    ("circuit", Kind::Circuit),
    ("element", Kind::Element),
    ("table", Kind::Table),
    ("cardinality", Kind::Cardinality),
    ("counts", Kind::Counts),
    ("lexicographic", Kind::Lexicographic),
    ("cumulative", Kind::Cumulative),
    ("serialized", Kind::Serialized),
];

/// One of a variable's two lists of constraints. The value is its place in the attribute.
#[derive(Clone, Copy)]
pub enum List {
    OnFix = 3,
    OnChange = 4,
}

/// Both lists. Any change to a domain concerns the first.
pub const LISTS: [List; 2] = [List::OnChange, List::OnFix];

/// The value of a `clpfd` attribute.
#[derive(Clone, Copy)]
pub struct Attribute(Compound);

impl Attribute {
    pub fn degree(self) -> usize {
        self.count(DEGREE)
    }

    fn count(self, place: usize) -> usize {
        self.0.arg(place).as_i64().map_or(0, |count| count.clamp(0, u32::MAX.into()) as usize)
    }

    /// The constraints of a list that are not entailed.
    pub fn live(self, list: List) -> impl Iterator<Item = Cell> {
        let constraints = self.0.arg(list as usize).items();
        constraints.filter(|constraint| constraint.arg(0).is_some_and(Cell::is_var))
    }

    /// Adds a constraint to a list, unless it was the last to be added.
    pub fn attach(self, heap: &mut Heap, list: List, constraint: Cell) -> Built<()> {
        let old = self.0.arg(list as usize);
        if old.arg(0) == Some(constraint) {
            return Ok(());
        }
        let new = heap.list_with_tail(&[constraint], old)?;
        heap.set_arg(self.0, list as usize, new)
    }

    /// Takes over the constraints of a variable that was unified with this one.
    pub fn inherit(self, heap: &mut Heap, other: Attribute) -> Built<()> {
        for list in LISTS {
            let live: Vec<Cell> = other.live(list).collect();
            let joined = heap.list_with_tail(&live, self.0.arg(list as usize))?;
            heap.set_arg(self.0, list as usize, joined)?;
        }
        self.raise_degree(heap, other.degree())
    }

    pub fn raise_degree(self, heap: &mut Heap, count: usize) -> Built<()> {
        let degree = self.degree() + count;
        heap.set_arg(self.0, DEGREE, Cell::count(degree))?;
        if degree < self.count(SWEEP_AT) {
            return Ok(());
        }
        let mut kept = 0;
        for list in LISTS {
            let live: Vec<Cell> = self.live(list).collect();
            kept += live.len();
            let live = heap.list(&live)?;
            heap.set_arg(self.0, list as usize, live)?;
        }
        heap.set_arg(self.0, SWEEP_AT, Cell::count(degree + kept.max(SWEEP_INTERVAL)))
    }
}

/// The parts of a constraint's term.
pub struct Parts {
    pub kind: Cell,
    pub variables: Cell,
    pub integers: Cell,
}

/// The atoms of these terms in one engine.
pub struct Names {
    module: Atom,
    alarm: Atom,
    attribute: Atom,
    constraint: Atom,
    entailed: Atom,
    bits: Atom,
    intervals: Atom,
    inf: Atom,
    sup: Atom,
    kinds: Vec<(Atom, Kind)>,
}

impl Names {
    pub fn new(heap: &mut Heap) -> Names {
        let functions = Function::ALL.iter().map(|&it| (it.evaluable().name(), Kind::Function(it)));
        let mut atom = |name| heap.atoms.constant(name);
        Names {
            module: atom("clpfd"),
            alarm: atom("$clpfd/propagator"),
            attribute: atom("fd"),
            constraint: atom("constraint"),
            entailed: atom("entailed"),
            bits: atom("bits"),
            intervals: atom("intervals"),
            inf: atom("inf"),
            sup: atom("sup"),
            kinds: KINDS.into_iter().chain(functions).map(|(name, kind)| (atom(name), kind)).collect(),
        }
    }

    /// A bound of a domain: an integer, `inf` or `sup`.
    #[inline]
    pub fn read_bound(&self, term: Cell) -> Option<Int> {
        match term.view() {
            View::Int(value) => Some(Int::Small(value)),
            View::Atom(name) if name == self.inf => Some(Int::Inf),
            View::Atom(name) if name == self.sup => Some(Int::Sup),
            _ => term.number().and_then(Int::from_number),
        }
    }

    #[inline]
    pub fn bound(&self, heap: &mut Heap, value: &Int) -> Built {
        match value {
            Int::Small(value) => heap.int(*value),
            Int::Inf => Ok(self.inf.cell()),
            Int::Sup => Ok(self.sup.cell()),
            Int::Big(_) => heap.number(&value.to_number()),
        }
    }

    /// The least and the greatest value of each interval.
    pub fn bounds(&self, heap: &mut Heap, set: &IntSet) -> Built<Vec<Cell>> {
        let bounds = set.intervals().iter().flat_map(|(min, max)| [min, max]);
        bounds.map(|bound| self.bound(heap, bound)).collect()
    }

    pub fn as_attribute(&self, term: Cell) -> Throws<Attribute> {
        let compound = term.as_compound().filter(|it| it.functor == Functor::new(self.attribute, 5));
        compound.map(Attribute).ok_or_else(|| damaged(term))
    }

    /// The attribute of a variable, if it has one.
    #[inline]
    pub fn attribute(&self, variable: Cell) -> Throws<Option<Attribute>> {
        attribute(variable, self.module).map(|value| self.as_attribute(value)).transpose()
    }

    pub fn has_other_attributes(&self, variable: Cell) -> bool {
        links(variable).any(|link| link.arg(0) != self.module.cell())
    }

    /// The attribute of a variable, which gets one with the domain of `var` if need be.
    pub fn ensure_attribute(&self, m: &mut Machine, variable: Cell, store: &Store, var: Var) -> Throws<Attribute> {
        if let Some(attribute) = self.attribute(variable)? {
            return Ok(attribute);
        }
        let heap = &mut m.heap;
        let (domain, sweep_at) = (self.domain(heap, store, var)?, Cell::count(SWEEP_INTERVAL));
        let value = heap.compound(self.attribute, &[domain, Cell::count(0), sweep_at, Cell::NIL, Cell::NIL])?;
        put_attribute(m, variable, self.module, value)?;
        self.as_attribute(value)
    }

    /// Makes a variable of the store with the attribute's domain.
    #[inline]
    pub fn read_domain(&self, attribute: Attribute, store: &mut Store) -> Throws<Var> {
        let term = attribute.0.arg(DOMAIN);
        self.try_read_domain(term, store).ok_or_else(|| damaged(term))
    }

    #[inline]
    fn try_read_domain(&self, term: Cell, store: &mut Store) -> Option<Var> {
        if let Some([min, low, high]) = term.unpack(self.bits) {
            let (min, bits) = (min.as_i64()?, (high.as_i64()? << 32 | low.as_i64()?) as u64);
            return (bits != 0 && (-SMALL..=SMALL).contains(&min)).then(|| store.new_bits(min, bits));
        }
        let bounds = term.as_compound().filter(|it| it.name() == self.intervals && it.arity() % 2 == 0)?;
        let interval = |at| Some((self.read_bound(bounds.arg(at))?, self.read_bound(bounds.arg(at + 1))?));
        if bounds.arity() == 2 {
            return interval(0).filter(|(min, max)| min < max).map(|(min, max)| store.new_range(min, max));
        }
        let set: IntSet = (0..bounds.arity()).step_by(2).map(interval).collect::<Option<_>>()?;
        set.bounds().is_some().then(|| store.new_var(set))
    }

    fn domain(&self, heap: &mut Heap, store: &Store, var: Var) -> Built {
        if let Some((min, bits)) = store.bits(var) {
            let [low, high] = [bits as u32, (bits >> 32) as u32].map(|half| Cell::count(half as usize));
            let min = heap.int(min)?;
            return heap.compound(self.bits, &[min, low, high]);
        } else if !store.has_holes(var) {
            let (min, max) = store.bounds(var);
            let bounds = [self.bound(heap, &min)?, self.bound(heap, &max)?];
            return heap.compound(self.intervals, &bounds);
        }
        let bounds = self.bounds(heap, &store.set(var))?;
        heap.compound(self.intervals, &bounds)
    }

    /// Gives an unbound variable the value or the domain of `var`. Returns whether it is a value.
    #[inline]
    pub fn write_variable(&self, m: &mut Machine, variable: Cell, store: &Store, var: Var) -> Throws<bool> {
        if let Some(value) = store.value(var) {
            let value = self.bound(&mut m.heap, &value)?;
            if self.has_other_attributes(variable) {
                remove_attribute(m, variable, self.module)?;
                m.heap.bind(variable.deref(), value);
            } else {
                m.heap.bind_silently(variable.deref(), value);
            }
            return Ok(true);
        }
        match self.attribute(variable)? {
            Some(attribute) if store.is_narrowed(var) => {
                let domain = self.domain(&mut m.heap, store, var)?;
                m.heap.set_arg(attribute.0, DOMAIN, domain)?;
                self.ring_alarm(m, variable);
            }
            Some(_) => {}
            None => _ = self.ensure_attribute(m, variable, store, var)?,
        }
        Ok(false)
    }

    /// Wakes the propagators that a program has put on a variable, if there are any.
    fn ring_alarm(&self, m: &mut Machine, variable: Cell) {
        if let Some(alarm) = attribute(variable, self.alarm).and_then(|it| it.arg(0)).filter(|it| it.is_var()) {
            m.heap.bind(alarm, Cell::NIL);
        }
    }

    pub fn read_kind(&self, name: Cell) -> Throws<Kind> {
        let found = self.kinds.iter().find(|(atom, _)| atom.cell() == name);
        found.map(|&(_, kind)| kind).ok_or_else(|| damaged(name))
    }

    pub fn kind(&self, kind: Kind) -> Cell {
        self.kinds.iter().find(|(_, named)| *named == kind).map_or(Cell::NIL, |(atom, _)| atom.cell())
    }

    pub fn read_constraint(&self, term: Cell) -> Throws<Parts> {
        let [_, kind, variables, integers] = term.unpack(self.constraint).ok_or_else(|| damaged(term))?;
        Ok(Parts { kind, variables, integers })
    }

    pub fn constraint(&self, heap: &mut Heap, parts: &Parts) -> Built {
        let state = heap.var()?;
        heap.compound(self.constraint, &[state, parts.kind, parts.variables, parts.integers])
    }

    pub fn mark_entailed(&self, heap: &mut Heap, constraint: Cell) {
        if let Some(state) = constraint.arg(0).filter(|state| state.is_var()) {
            heap.bind(state, self.entailed.cell());
        }
    }
}

/// The error for a term that the library did not make.
#[cold]
pub fn damaged(term: Cell) -> Exception {
    Exception::type_error("clpfd_attribute", term)
}
