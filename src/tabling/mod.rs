//! Tabling: a predicate remembers its answers, and so ends on cyclic data and left recursion.
//!
//! The first call of each variant gets a `table`, and runs the clauses to the last answer before it
//! returns any. A call whose table is still being filled cannot run them again. It becomes a
//! *consumer*: the machine captures the frames that wait for it, and they are resumed once for each
//! answer that the table ever gets. Tables that wait for each other are complete together, when no
//! consumer has an answer left to see. `schedule` keeps track of that, and `evaluate` acts on it.
//!
//! Calls and answers are [`crate::heap::Rows`] of flattened terms, in which variants are equal. With `modes`, a
//! table keeps only the best of the `answers` that agree in their other arguments.
//!
//! The machine's part is in `vm/delimited.rs`.

mod answers;
mod builtins;
mod evaluate;
mod modes;
mod refusals;
mod schedule;
mod table;

use crate::builtins::Chapter;

/// The chapters of this layer.
pub const CHAPTERS: &[Chapter] = &[builtins::CHAPTER];
