//! Telling people what went wrong, and where.

mod errors;
mod sink;
mod sources;

pub use errors::describe_error;
pub use sink::{Reports, emit};
pub use sources::Sources;
