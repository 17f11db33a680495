//! The list of every predicate that comes with Hornbook.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Head, PreludeFile};
use crate::builtins::{self, Builtin, Chapter};

/// The chapters of built-ins of each layer.
const LAYERS: &[&[Chapter]] = &[
    builtins::CHAPTERS,
    crate::load::CHAPTERS,
    crate::plunit::CHAPTERS,
    builtins::io::CHAPTERS,
    crate::fd::CHAPTERS,
    crate::tabling::CHAPTERS,
    &[super::help::CHAPTER],
];

#[derive(Clone, Copy)]
pub enum Implementation {
    Rust(&'static Chapter, &'static Builtin),
    Prolog(&'static PreludeFile),
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub head: Head,
    pub implementation: Implementation,
}

impl Entry {
    /// Whether a program has to ask for the predicate with use_module/1.
    pub fn needs_import(&self) -> bool {
        matches!(self.implementation, Implementation::Prolog(file) if file.needs_import() && !self.head.is_internal())
    }
}

/// Every predicate, in the order of the manual.
pub fn entries() -> impl Iterator<Item = Entry> {
    let chapters = LAYERS.iter().copied().flatten();
    let rust = chapters.flat_map(|chapter| {
        chapter
            .builtins
            .iter()
            .map(move |builtin| (builtin.head, Implementation::Rust(chapter, builtin)))
    });
    let prolog = PreludeFile::ALL.iter().flat_map(|file| {
        file.heads
            .iter()
            .map(move |&head| (head, Implementation::Prolog(file)))
    });
    rust.chain(prolog).map(|(head, implementation)| Entry {
        head: Head::parse(head),
        implementation,
    })
}

/// The predicate of this name that needs no import.
pub fn find(name: &str, arity: usize) -> Option<Entry> {
    static BY_NAME: LazyLock<FxHashMap<(&str, usize), Entry>> = LazyLock::new(|| {
        entries()
            .filter(|entry| !entry.needs_import())
            .map(|entry| ((entry.head.name, entry.head.arity), entry))
            .collect()
    });
    let by_name: &FxHashMap<(&str, usize), Entry> = &BY_NAME;
    by_name.get(&(name, arity)).copied()
}
