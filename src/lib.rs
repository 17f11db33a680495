//! An embeddable Prolog that runs SWI-Prolog's programs, and that a host can hand a stranger's code.
//!
//! ```
//! use hornbook::Engine;
//!
//! let mut engine = Engine::new()?;
//! engine.add_facts("parent", [("Ann", "Bob"), ("Bob", "Cy")])?;
//! engine.consult(
//!     "ancestor(X, Y) :- parent(X, Y).
//!      ancestor(X, Z) :- parent(X, Y), ancestor(Y, Z).",
//! )?;
//! engine.define_function("shout", |name: String| Ok(name.to_uppercase()))?;
//!
//! let query = engine.query("ancestor(Who, Young), shout(Who, Loud)");
//! assert_eq!(query.bind("Young", "Cy").values::<String>("Loud")?, ["BOB", "ANN"]);
//! # Ok::<(), hornbook::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Choose limits, streams and file access | [`Engine::builder`], [`Access`], [`CancelHandle`] |
//! | Load programs and data | [`Engine::consult`], [`Engine::consult_file`], [`Engine::add_facts`] |
//! | Ask, once or many times | [`Engine::query`], [`Engine::prepare`], [`Query`], [`Answer`] |
//! | Call Rust from Prolog | [`Engine::define_test`], [`Engine::define_function`], [`Engine::define_relation`] |
//! | Convert values | [`ToTerm`], [`FromTerm`], [`Term`], and `Serde` for your own types |
//! | Learn what went wrong | [`Error`], [`Diagnostic`] |
//!
//! A new engine reaches no file, reads no input, discards its output and may use 1 GB. It shares
//! nothing with other engines, and is `Send`. `halt/1` comes back as [`Error::Halt`].
//!
//! # Features
//!
//! With `default-features = false` the crate is only the library. The feature `serde` converts your
//! own structs and enums, and the others build the `hornbook` command.

#![deny(missing_docs)]
// The layers keep a few things that only the front ends use. A build with them all finds dead code.
#![cfg_attr(not(feature = "jupyter"), allow(dead_code, unused_imports))]

mod arith;
mod builtins;
#[cfg(feature = "cli")]
pub mod cli;
mod compile;
mod database;
mod engine;
mod explain;
mod fd;
mod format;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(feature = "cli")]
mod grade;
mod heap;
#[cfg(feature = "cli")]
mod junit;
#[cfg(feature = "jupyter")]
mod kernel;
mod library;
mod lint;
mod load;
#[cfg(feature = "cli")]
mod notebook;
mod plunit;
#[cfg(feature = "cli")]
mod repl;
mod report;
#[cfg(feature = "cli")]
mod session;
mod stream;
mod syntax;
mod tabling;
mod term;
mod vm;

pub use dashu_int::IBig;
#[cfg(feature = "serde")]
pub use engine::Serde;
pub use engine::{
    Answer, Builder, CancelHandle, Engine, Error, FromTerm, OutputBuffer, Prepared, Query, Result, ToQuery, ToTerm,
};
pub use stream::Access;
pub use syntax::SyntaxError;
pub use term::{Diagnostic, Label, Number, Position, Severity, Shape, Source, Span, Term};
pub use vm::Limit;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;
