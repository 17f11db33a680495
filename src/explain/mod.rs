//! Watching a program run: the tracer, and the trees that explain an answer, a failure or a search.
//!
//! The events come from the machine itself. In its traced mode, each of the program's rules is
//! compiled with every goal wrapped in `'$step'/2` (`instrument`), and its clauses are handed out
//! by `clauses`. A step runs its goal between the ports of a box (`ports`). Where the search stands
//! is kept on the heap (`frame`), so backtracking and exceptions restore it with no help.
//!
//! Each event goes to one observer: the `tracer`, or else a `recording`, which feeds `proof`,
//! `failure` and `search`. Those three make a [`Tree`], and `draw` gives it a format.
//!
//! With no observer the mode is off, and none of this costs anything.

mod clauses;
mod commands;
mod draw;
mod event;
mod failure;
mod frame;
mod instrument;
mod mismatch;
mod naming;
mod observers;
mod ports;
mod proof;
mod questions;
mod recording;
mod resolvent;
mod search;
mod selection;
mod tracer;
mod tree;
mod wording;

pub use commands::starts_observing;
pub use draw::Format;
pub use ports::observed_query;
pub use questions::{request, take_requested};
pub use recording::{MAX_NODES, Question, Settings};
pub use selection::Selection;
pub use tracer::{Mode, mode};
pub use tree::{Subject, Tree};

use crate::builtins::Chapter;

pub const CHAPTERS: &[Chapter] = &[commands::CHAPTER, questions::CHAPTER, ports::CHAPTER];
