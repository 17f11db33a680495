//! Terms as every layer sees them, wherever they are stored, and diagnostics about their text.

mod access;
mod capture;
mod construct;
mod diagnostic;
mod graph;
mod number;
mod owned;
mod source;
#[cfg(test)]
mod tests;

pub use access::{OutOfMemory, Shape, TermSink, TermView};
pub use diagnostic::{Diagnostic, Label, Severity};
pub use graph::{NodeId, TermBuilder};
pub use number::Number;
pub use owned::Term;
pub use source::{Position, Source, Span};

/// The name of a list cell.
pub const LIST_FUNCTOR: &str = "[|]";
