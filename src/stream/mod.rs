//! Streams, and the engine's only way to the file system and the environment.
//!
//! [`Streams`] is an engine's table of open streams. [`Files`] opens files for it and enforces the
//! host's [`Access`] policy: no other part of the engine touches the file system.

mod access;
mod durable;
mod encoding;
mod error;
mod files;
mod input;
mod output;
mod position;
mod reading;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod writing;

pub use access::Access;
pub use encoding::Encoding;
pub use error::{FileError, StreamError};
pub use files::{Files, SourceText};
pub use output::Buffering;
pub use position::{Position, column_after};
pub use reading::{EndOfStream, Lookahead};
pub use state::{EofAction, Mode, OpenOptions, Settings, Stream, StreamId};
pub use table::Streams;
