//! Prolog's arithmetic: pure functions on [`Number`](crate::term::Number).
//!
//! Results and errors are those of SWI-Prolog with its default flags. Integers that fit 64 bits
//! and floats never allocate, and the size of a big result is checked before it is computed.

mod bits;
mod context;
mod error;
mod float;
mod function;
mod integer;
mod magnitude;
mod operators;
mod order;
#[cfg(test)]
mod tests;
mod twister;
mod words;

pub use context::{Context, cpu_time, now};
pub use error::ArithError;
pub use function::Function;
pub use order::{compare, standard_order};
pub use twister::Twister;
pub use words::{Scratch, Words};

type Outcome<T = crate::term::Number> = Result<T, ArithError>;
