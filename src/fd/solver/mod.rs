//! A finite-domain solver that knows nothing of Prolog.
//!
//! Propagators prune about as much as SWI-Prolog's do, even where more would be easy: labeling by
//! domain size visits solutions in an order that depends on it. What they know beyond that goes to
//! `Store::confine`, since failing early leaves the order alone.

mod agenda;
mod constraint;
mod event;
mod expression;
mod function;
mod int;
mod network;
mod propagators;
mod search;
mod set;
mod store;

pub use agenda::PropagatorId;
pub use constraint::{Constraint, Kind, Relation};
pub use event::Event;
pub use expression::Expression;
pub use function::Function;
pub use int::Int;
pub use network::{Host, Network, POLL_INTERVAL};
pub use search::{Branching, Candidate, Search, Selection, Strategy};
pub use set::IntSet;
pub use store::{SMALL, Store, Var};

/// Why the solver stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The constraints have no solution.
    Fail,
    /// An integer or a graph would pass the memory limit.
    TooBig,
    /// A solution leaves the value to optimise open.
    OpenCost,
    /// The host said so, and knows why.
    Host,
}

/// The result of work that may fail or be stopped.
pub type Outcome<T = ()> = Result<T, Halt>;
