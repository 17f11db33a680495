//! An embeddable Prolog.

pub mod arith;
pub mod builtins;
#[cfg(feature = "cli")]
pub mod cli;
pub mod compile;
pub mod database;
mod engine;
pub mod fd;
pub mod format;
#[cfg(feature = "cli")]
pub mod grade;
pub mod heap;
#[cfg(feature = "cli")]
mod junit;
pub mod library;
pub mod lint;
pub mod load;
#[cfg(feature = "cli")]
pub mod notebook;
#[cfg(feature = "cli")]
mod parallel;
pub mod plunit;
#[cfg(feature = "cli")]
mod repl;
pub mod report;
pub mod session;
pub mod stream;
pub mod syntax;
pub mod term;
pub mod vm;

pub use dashu_int::IBig;
pub use engine::{
    Answer, Builder, CancelHandle, Engine, Error, FromTerm, OutputBuffer, Prepared, Query, Result,
    ToQuery, ToTerm,
};
pub use stream::Access;
pub use term::{Diagnostic, Label, Number, Position, Severity, Shape, Source, Span, Term};
pub use vm::Limit;
