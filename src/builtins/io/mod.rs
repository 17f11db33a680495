//! Built-ins that reach outside the program: streams, terms as text, files, flags and the clock.

mod bytes;
pub mod characters;
mod clock;
mod dates;
mod files;
pub mod flags;
mod format;
pub mod handles;
mod journal;
mod listing;
pub mod operators;
pub mod options;
mod paths;
mod properties;
pub mod read;
mod streams;
#[cfg(test)]
mod tests;
pub mod write;

pub use clock::seconds;

use super::Chapter;

/// The chapters of this layer.
pub const CHAPTERS: &[Chapter] = &[
    write::CHAPTER,
    format::CHAPTER,
    read::CHAPTER,
    operators::CHAPTER,
    characters::CHAPTER,
    bytes::CHAPTER,
    streams::CHAPTER,
    properties::CHAPTER,
    files::CHAPTER,
    journal::CHAPTER,
    paths::CHAPTER,
    listing::CHAPTER,
    flags::CHAPTER,
    clock::CHAPTER,
    dates::CHAPTER,
];
