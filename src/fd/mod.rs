//! Finite-domain constraints: the built-ins under library(clpfd).
//!
//! Between two built-ins, all domains and constraints are ordinary terms in the attributes of
//! variables (`record`). So backtracking, copying, collection and the memory limit treat them like
//! any other term, and the machine knows nothing of them.
//!
//! A built-in works in a `session`: it loads the variables and constraints that a change reaches
//! into the `solver`, propagates there, and writes back what changed. Labeling loads all that is
//! connected just once, and searches in the solver from one solution to the next.

mod builtins;
mod labeling;
mod parse;
mod record;
mod session;
mod solver;
mod workspace;

use crate::builtins::Chapter;

/// The chapters of this layer.
pub const CHAPTERS: &[Chapter] = &[builtins::CHAPTER, labeling::CHAPTER];
