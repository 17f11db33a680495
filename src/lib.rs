//! An embeddable Prolog.

pub mod arith;
pub mod syntax;
pub mod term;
