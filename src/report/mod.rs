//! Telling people what went wrong, and where.

mod errors;
pub mod goals;
mod located;
mod loops;
mod phrases;
mod refusals;
mod rich;
mod scene;
mod sink;
mod sources;
mod unbound;
mod unknown;
pub mod words;

pub use errors::{describe_error, describe_error_in};
pub use located::Located;
pub use loops::{describe_limit, hint};
pub use rich::{RichOutput, escape_markup};
pub use scene::waiting;
pub use sink::{Reports, emit};
pub use sources::Sources;
pub use unknown::{Vocabulary, define_it};
