//! The list of every predicate that comes with Hornbook.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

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
    crate::explain::CHAPTERS,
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

/// An entry whose head has not been parsed.
type Listing = (&'static &'static str, Implementation);

fn listings() -> impl Iterator<Item = Listing> {
    let chapters = LAYERS.iter().copied().flatten();
    let rust = chapters.flat_map(|chapter| {
        (chapter.builtins.iter()).map(move |builtin| (&builtin.head, Implementation::Rust(chapter, builtin)))
    });
    let prolog = (PreludeFile::ALL.iter())
        .flat_map(|file| (file.heads.iter()).map(move |head| (head, Implementation::Prolog(file))));
    rust.chain(prolog)
}

fn parse((head, implementation): Listing) -> Entry {
    let head = Head::parse(head);
    Entry { head, implementation }
}

/// Every predicate, in the order of the manual.
pub fn entries() -> impl Iterator<Item = Entry> {
    listings().map(parse)
}

/// The predicate of this name that needs no import.
pub fn find(name: &str, arity: usize) -> Option<Entry> {
    // Every process builds this table, so only the heads that are asked for get parsed.
    static BY_NAME: LazyLock<HashTable<Listing>> = LazyLock::new(|| {
        let mut table = HashTable::with_capacity(listings().count());
        listings().for_each(|listing| {
            table.insert_unique(name_hash(listing.0), listing, |other| name_hash(other.0));
        });
        table
    });
    let similar = BY_NAME.iter_hash(name_hash(name)).copied().map(parse);
    (similar.filter(|entry| !entry.needs_import())).find(|entry| (entry.head.name, entry.head.arity) == (name, arity))
}

/// The same for a name and for a head that starts with it.
fn name_hash(text: &str) -> u64 {
    let text = text.strip_prefix('\'').unwrap_or(text).as_bytes();
    let end = text.iter().position(|byte| matches!(byte, b'(' | b'\'' | b'/'));
    FxBuildHasher.hash_one(&text[..end.unwrap_or(text.len())])
}
