//! An embeddable Prolog.

pub mod arith;
pub mod format;
pub mod stream;
pub mod syntax;
pub mod term;
