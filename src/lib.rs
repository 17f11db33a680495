//! An embeddable Prolog.

pub mod arith;
pub mod builtins;
pub mod compile;
pub mod database;
pub mod fd;
pub mod format;
pub mod grade;
pub mod heap;
pub mod library;
pub mod load;
pub mod plunit;
pub mod report;
pub mod stream;
pub mod syntax;
pub mod term;
pub mod vm;
