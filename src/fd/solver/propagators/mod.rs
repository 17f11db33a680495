//! The propagators, and how each kind of constraint becomes one.
//!
//! A propagator removes only values that are in no solution of its constraint, and fails if all
//! its variables are fixed and the constraint is false. One variable may stand in several places.

mod arithmetic;
mod cardinality;
mod distinct;
mod division;
mod flow;
mod graph;
mod linear;
mod lookup;
mod matching;
mod order;
mod scalar;
mod schedule;

use arithmetic::Application;
use distinct::Differ;
pub use flow::Flow;
use linear::Linear;
pub use linear::{Terms, merge_terms};
use lookup::Table;
use order::Precedence;

use super::{Constraint, Event, Int, IntSet, Kind, Outcome, Relation, Store, Var};

/// What a propagator says of itself after a run.
#[derive(Clone, Copy)]
pub enum Status {
    /// The constraint holds whatever values remain.
    Entailed,
    /// It should run again after such an event, unless it caused the event itself.
    Stable(Event),
    /// It should run again after such an event, whatever caused it.
    Active(Event),
}

/// A constraint, ready to run.
pub enum Propagator {
    /// A linear constraint that cannot overflow a machine word.
    Linear(Linear<i64>),
    WideLinear(Box<Linear<Int>>),
    Precedence(Precedence),
    Differ(Differ),
    Distance(Var, Var, Box<IntSet>),
    Compare(Var, Var, Var),
    Application(Application),
    Member(Var, Var, Box<IntSet>),
    AllDifferent(Vec<Var>),
    AllDistinct(Vec<Var>),
    Circuit(Vec<Var>),
    Element(Vec<Var>),
    Table(Table),
    Cardinality {
        vars: Vec<Var>,
        keys: Vec<Int>,
        by_flow: bool,
    },
    Lexicographic(Vec<Var>),
    Cumulative(Vec<Var>, Int),
    Serialized(Vec<Var>, Vec<Int>),
}

impl Propagator {
    /// The propagator of a well-formed constraint. It may rely on the present domains.
    pub fn new(constraint: &Constraint, store: &mut Store) -> Outcome<Propagator> {
        use Relation::{AtMost, Equal};
        let (vars, ints) = (&constraint.vars[..], &constraint.ints[..]);
        let truth_values = match constraint.kind {
            Kind::Reified(_) | Kind::Member => &vars[..1],
            Kind::And | Kind::Or | Kind::Implies | Kind::Not => vars,
            Kind::Function(_) => &vars[3..],
            _ => &[],
        };
        for &var in truth_values {
            store.clamp(var, &Int::ZERO, &Int::ONE)?;
        }
        let connective = |ints: [i64; 3]| linear::new(AtMost, Some(vars[0]), &vars[1..], &ints.map(Int::Small), store);
        Ok(match constraint.kind {
            Kind::Linear(relation) => linear::new(relation, None, vars, ints, store),
            Kind::Reified(relation) => linear::new(relation, Some(vars[0]), &vars[1..], ints, store),
            Kind::Plus => linear::new(Equal, None, vars, &[0, 1, 1, -1].map(Int::Small), store),
            Kind::Not => linear::new(Equal, None, vars, &[1, 1, 1].map(Int::Small), store),
            Kind::And => connective([-2, -1, -1]),
            Kind::Or => connective([-1, -1, -1]),
            Kind::Implies => connective([0, 1, -1]),
            Kind::NotApart => distinct::distance(vars[0], vars[1], ints[0].clone(), ints[0].clone(), store),
            Kind::Apart => distinct::distance(vars[0], vars[1], Int::ZERO, ints[0].previous(), store),
            Kind::Compare => Propagator::Compare(vars[0], vars[1], vars[2]),
            Kind::Function(function) => Propagator::Application(Application::new(function, vars)),
            Kind::Member => {
                let set = ints.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect();
                Propagator::Member(vars[0], vars[1], Box::new(set))
            }
            Kind::AllDifferent => Propagator::AllDifferent(vars.to_vec()),
            Kind::AllDistinct => Propagator::AllDistinct(vars.to_vec()),
            Kind::Circuit => Propagator::Circuit(vars.to_vec()),
            Kind::Element => Propagator::Element(vars.to_vec()),
            Kind::Table => Propagator::Table(Table::new(vars, ints)),
            Kind::Cardinality | Kind::Counts => Propagator::Cardinality {
                vars: vars.to_vec(),
                keys: ints.to_vec(),
                by_flow: constraint.kind == Kind::Cardinality,
            },
            Kind::Lexicographic => Propagator::Lexicographic(vars.to_vec()),
            Kind::Cumulative => Propagator::Cumulative(vars.to_vec(), ints[0].clone()),
            Kind::Serialized => Propagator::Serialized(vars.to_vec(), ints.to_vec()),
        })
    }

    /// Whether it should wait until the cheap propagators are done.
    pub fn is_costly(&self) -> bool {
        use Propagator::*;
        matches!(self, AllDistinct(_) | Circuit(_) | Table(_) | Cardinality { .. } | Cumulative(..) | Serialized(..))
    }

    /// The variables that must all differ. Once it has run, the network keeps the value of each
    /// from the others.
    #[inline]
    pub fn distinct_vars(&self) -> &[Var] {
        match self {
            Propagator::AllDifferent(vars) | Propagator::AllDistinct(vars) | Propagator::Circuit(vars) => vars,
            _ => &[],
        }
    }

    /// If it is linear, visits its variables with whether each is subtracted, and says so. The
    /// events that such a propagator waits for are those of its terms.
    pub fn each_signed_var(&self, visit: impl FnMut(Var, bool)) -> bool {
        match self {
            Propagator::Linear(linear) => linear.each_signed_var(visit),
            Propagator::WideLinear(linear) => linear.each_signed_var(visit),
            Propagator::Precedence(precedence) => precedence.each_signed_var(visit),
            _ => return false,
        }
        true
    }

    /// Narrows domains. `progress` is a number of its own that backtracking restores.
    #[inline]
    pub fn run(&mut self, store: &mut Store, progress: &mut u32, flow: &mut Flow) -> Outcome<Status> {
        match self {
            Propagator::Linear(linear) => linear.run(store),
            Propagator::Precedence(precedence) => precedence.run(store),
            _ => self.run_other(store, progress, flow),
        }
    }

    #[inline(never)]
    fn run_other(&mut self, store: &mut Store, progress: &mut u32, flow: &mut Flow) -> Outcome<Status> {
        if *progress == 0 && !self.distinct_vars().is_empty() {
            *progress = 1;
            distinct::exclude_fixed(self.distinct_vars(), store)?;
        }
        match self {
            Propagator::Linear(linear) => linear.run(store),
            Propagator::WideLinear(linear) => linear.run(store),
            Propagator::Precedence(precedence) => precedence.run(store),
            Propagator::Differ(differ) => differ.run(store),
            Propagator::Distance(x, y, gaps) => distinct::avoid_gaps(*x, *y, gaps, store),
            Propagator::Compare(sign, x, y) => order::compare(*sign, *x, *y, store),
            Propagator::Application(application) => application.run(store),
            Propagator::Member(truth, var, set) => lookup::member(*truth, *var, set, store),
            Propagator::AllDifferent(_) => Ok(Status::Stable(Event::FIXED)),
            Propagator::AllDistinct(vars) => distinct::all_distinct(vars, store, flow),
            Propagator::Circuit(vars) => distinct::circuit(vars, store, flow),
            Propagator::Element(vars) => lookup::element(vars[0], vars[1], &vars[2..], store),
            Propagator::Table(table) => table.run(store, progress),
            Propagator::Cardinality { vars, keys, by_flow } => {
                let (items, counts) = vars.split_at(vars.len() - keys.len());
                cardinality::run(items, keys, counts, store, by_flow.then_some(flow))
            }
            Propagator::Lexicographic(vars) => order::lexicographic(vars, store),
            Propagator::Cumulative(vars, limit) => schedule::cumulative(vars, limit, store),
            Propagator::Serialized(starts, durations) => schedule::serialized(starts, durations, store),
        }
    }
}

/// Entailed if the variables were all fixed before the run that checked them.
fn entailed_if(checked: bool, event: Event) -> Status {
    if checked { Status::Entailed } else { Status::Active(event) }
}

fn all_fixed(vars: &[Var], store: &Store) -> bool {
    vars.iter().all(|&var| store.is_fixed(var))
}
