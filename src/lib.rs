//! An embeddable Prolog.

pub mod arith;
pub mod term;
