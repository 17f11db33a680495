//! Text in, events out: what the command line, the REPL, notebooks and the kernel share.
//!
//! A front end reads a [`Question`] and [asks](Question::ask) it of an engine. The events are
//! lazy, so the front end decides whether to search on.

mod answer;
pub mod cell;
mod completion;
mod question;

pub use answer::ShownAnswer;
pub use completion::{Completer, Completions};
pub use question::{AnswerLimit, Event, Question, query_spans};

/// How long a search runs before a person who is waiting is told that it loops.
pub const HINT_AFTER: std::time::Duration = std::time::Duration::from_secs(2);
