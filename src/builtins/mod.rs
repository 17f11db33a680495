//! The predicates that are written in Rust: one file for each chapter of the manual.

pub mod args;
mod arithmetic;
pub mod attributes;
pub mod clauses;
mod comparison;
mod control;
mod declare;
pub mod define;
pub mod io;

pub(crate) use declare::builtins;
pub use declare::{Builtin, Chapter};

/// The chapters of this layer.
pub const CHAPTERS: &[Chapter] = &[
    control::CHAPTER,
    comparison::CHAPTER,
    arithmetic::CHAPTER,
    clauses::CHAPTER,
    attributes::CHAPTER,
];
