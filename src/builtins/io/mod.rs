//! Built-ins that reach outside the program: streams, terms as text, files, flags and the clock.

mod characters;
pub mod flags;
mod format;
pub mod handles;
mod operators;
mod options;
mod properties;
pub mod read;
mod streams;
mod text;
pub mod write;

use super::Chapter;

/// The chapters of this layer.
pub const CHAPTERS: &[Chapter] = &[
    write::CHAPTER,
    format::CHAPTER,
    read::CHAPTER,
    operators::CHAPTER,
    characters::CHAPTER,
    streams::CHAPTER,
    properties::CHAPTER,
    flags::CHAPTER,
];
