//! The predicates that are written in Rust: one file for each chapter of the manual.
//!
//! | Subject | Chapters | What they share |
//! |---|---|---|
//! | Any built-in | | `declare` (start here), `args`, `effects` |
//! | Control | `control`, `meta`, `lambda`, `grouping` (bagof/3), `limits`, `messages` | |
//! | Terms | `comparison`, `inspection`, `variables`, `hashing`, `lists`, `sorting` | `renaming` |
//! | Numbers | `arithmetic`, `numbers` | |
//! | Text | `atoms`, `subtext`, `joining`, `characters` | `text`, `positions` |
//! | The database | `clauses`, `references`, `reflection`, `globals` | `define`, `matching` (`=>` rules) |
//! | Coroutines | `attributes`, `dif` | |
//! | Streams, files, flags and the clock | `io` | |

pub mod args;
mod arithmetic;
mod atoms;
pub mod attributes;
mod characters;
pub mod clauses;
mod comparison;
mod control;
mod declare;
pub mod define;
mod dif;
mod effects;
pub mod globals;
mod grouping;
mod hashing;
mod inspection;
pub mod io;
mod joining;
mod lambda;
mod limits;
mod lists;
pub mod matching;
mod messages;
pub mod meta;
mod numbers;
mod positions;
mod references;
mod reflection;
mod renaming;
mod sorting;
mod subtext;
pub mod text;
pub mod variables;

pub(crate) use declare::builtins;
pub use declare::{Builtin, Chapter};
pub use effects::effect;

/// The chapters of this layer.
pub const CHAPTERS: &[Chapter] = &[
    control::CHAPTER,
    comparison::CHAPTER,
    arithmetic::CHAPTER,
    numbers::CHAPTER,
    inspection::CHAPTER,
    variables::CHAPTER,
    lists::CHAPTER,
    sorting::CHAPTER,
    grouping::CHAPTER,
    lambda::CHAPTER,
    hashing::CHAPTER,
    atoms::CHAPTER,
    subtext::CHAPTER,
    joining::CHAPTER,
    characters::CHAPTER,
    globals::CHAPTER,
    clauses::CHAPTER,
    references::CHAPTER,
    reflection::CHAPTER,
    meta::CHAPTER,
    limits::CHAPTER,
    attributes::CHAPTER,
    dif::CHAPTER,
    messages::CHAPTER,
];
