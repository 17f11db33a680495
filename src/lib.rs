//! An embeddable Prolog.

pub mod term;
