//! Formatted text: the directives of `format/2`, and dates.
//!
//! [`format`] reaches its arguments through [`Arguments`], so it knows nothing of the heap. Two
//! directives, `~p` and `~@`, run Prolog: a caller asks [`callbacks`] which arguments those are,
//! renders them first, and hands over the text when [`Arguments::write`] asks for it.

mod columns;
pub mod date;
mod error;
mod numbers;
mod render;
mod template;
#[cfg(test)]
mod tests;

pub use error::FormatError;
pub use render::{Arguments, Style, callbacks, format};
