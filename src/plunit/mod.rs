//! The Rust half of library(plunit): the tests that have been loaded, and their results in words.
//!
//! A unit is a module, and its tests load as ordinary clauses of test/1,2. When the unit ends they
//! move out of the database into the [`Registry`]. `prelude/system/test.pl` runs them.

mod builtins;
mod options;
mod outcome;
mod registry;

pub use outcome::{Finding, Verdict};
pub use registry::{Registry, Test, Unit, take_units};

/// The chapters of this layer.
pub const CHAPTERS: &[crate::builtins::Chapter] = &[builtins::CHAPTER];
