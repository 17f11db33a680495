//! Terms as every layer sees them, wherever they are stored.

mod access;
mod number;

pub use access::{OutOfMemory, Shape, TermSink, TermView};
pub use number::Number;
