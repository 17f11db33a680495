//! An embeddable Prolog.

pub mod arith;
pub mod syntax;
pub mod format;
pub mod stream;
pub mod term;
