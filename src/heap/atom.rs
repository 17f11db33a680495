//! An engine's atoms: interned, and collected when no term mentions them.

use std::cmp::Ordering;
use std::hash::Hasher;
use std::ops;

use compact_str::CompactString;

use rustc_hash::FxHasher;

use super::{Bulk, BulkTable, Cell, Tag, Text};

/// An index into an engine's atom table.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Debug)]
pub struct Atom(u32);

/// Declares the atoms that have the same index in every engine.
macro_rules! well_known {
    ($($name:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Index { $($name,)* }
        impl Atom { $(pub const $name: Atom = Atom(Index::$name as u32);)* }
        const WELL_KNOWN: &[&str] = &[$($text,)*];
        $(const _: () = assert!($text.len() > 1, "one character is an `Atom::ascii`");)*
    };
}

// `NIL` is first: it is the empty list, which no text interns to.
well_known! {
    NIL = "[]",
    CONS = "[|]",
    CURLY = "{}",
    TRUE = "true",
    FALSE = "false",
    FAIL = "fail",
    ARROW = "->",
    SOFT_ARROW = "*->",
    NOT_PROVABLE = "\\+",
    NECK = ":-",
    QUERY = "?-",
    GRAMMAR_RULE = "-->",
    MATCH_RULE = "=>",
    DOUBLE_SLASH = "//",
    IS = "is",
    AT_MOST = "=<",
    EQUAL = "=:=",
    UNEQUAL = "=\\=",
    AT_LEAST = ">=",
    CALL = "call",
    FORALL = "forall",
    GUARDED = "$guarded",
    ERROR = "error",
    CONTEXT = "context",
    ATTRIBUTE = "att",
    DIF = "dif",
    EQUATION = "equation",
    RESIDUE = "$residue",
    END_OF_FILE = "end_of_file",
    USER = "user",
    SYSTEM = "system",
    TIME_ALARMS = "$time_alarms",
    INFERENCE_ALARMS = "$inference_alarms",
}

impl Atom {
    pub const CUT: Atom = Atom::ascii(b'!');
    pub const GUARD: Atom = Atom::ascii(b'$');
    pub const COMMA: Atom = Atom::ascii(b',');
    pub const SEMICOLON: Atom = Atom::ascii(b';');
    pub const BAR: Atom = Atom::ascii(b'|');
    pub const COLON: Atom = Atom::ascii(b':');
    pub const PLUS: Atom = Atom::ascii(b'+');
    pub const MINUS: Atom = Atom::ascii(b'-');
    pub const SLASH: Atom = Atom::ascii(b'/');
    pub const CARET: Atom = Atom::ascii(b'^');
    pub const EQUALS: Atom = Atom::ascii(b'=');
    pub const LESS: Atom = Atom::ascii(b'<');
    pub const GREATER: Atom = Atom::ascii(b'>');

    /// The atom of one ASCII character. These follow the well-known atoms, in order.
    #[inline(always)]
    pub const fn ascii(code: u8) -> Atom {
        debug_assert!(code.is_ascii());
        Atom(WELL_KNOWN.len() as u32 + code as u32)
    }

    /// The character, if the atom is one ASCII character.
    #[inline(always)]
    pub fn as_ascii(self) -> Option<char> {
        let code = self.0.wrapping_sub(Atom::ascii(0).0);
        (code < 128).then_some(char::from(code as u8))
    }

    /// `<`, `=` or `>`.
    #[inline(always)]
    pub fn for_order(order: Ordering) -> Atom {
        match order {
            Ordering::Less => Atom::LESS,
            Ordering::Equal => Atom::EQUALS,
            Ordering::Greater => Atom::GREATER,
        }
    }

    /// The atom as a term.
    #[inline(always)]
    pub const fn cell(self) -> Cell {
        Cell::from_bits(self.high_bits() | Tag::Atom as u64)
    }

    #[inline(always)]
    pub(super) const fn high_bits(self) -> u64 {
        (self.0 as u64) << 32
    }

    #[inline(always)]
    pub(super) const fn of(bits: u64) -> Atom {
        Atom((bits >> 32) as u32)
    }
}

/// What an atom costs beyond its text: its entry, its hash slot and the allocator's share.
pub(super) const ATOM_OVERHEAD: usize = 64;

struct Entry {
    text: CompactString,
    hash: u32,
    pinned: bool,
}

/// Entries in a chunk.
const CHUNK: usize = 512;

/// The entries, in chunks that never move: a short text is inside its entry, and a [`Text`] points there.
#[derive(Default)]
struct Entries(Vec<Vec<Entry>>);

impl Entries {
    fn len(&self) -> usize {
        self.0.last().map_or(0, |last| (self.0.len() - 1) * CHUNK + last.len())
    }

    fn push(&mut self, entry: Entry) -> Atom {
        let index = self.len();
        if index.is_multiple_of(CHUNK) {
            self.0.push(Vec::with_capacity(CHUNK));
        }
        self.0[index / CHUNK].push(entry);
        Atom(index as u32)
    }
}

impl ops::Index<Atom> for Entries {
    type Output = Entry;

    #[inline(always)]
    fn index(&self, Atom(index): Atom) -> &Entry {
        &self.0[index as usize / CHUNK][index as usize % CHUNK]
    }
}

impl ops::IndexMut<Atom> for Entries {
    fn index_mut(&mut self, Atom(index): Atom) -> &mut Entry {
        &mut self.0[index as usize / CHUNK][index as usize % CHUNK]
    }
}

/// The table of atoms.
pub struct Atoms {
    entries: Entries,
    by_text: BulkTable<Atom>,
    free: Vec<Atom>,
    text_bytes: usize,
}

/// The atoms found in use during a collection.
pub struct AtomMarks(Vec<bool>);

impl AtomMarks {
    pub fn atom(&mut self, atom: Atom) {
        self.0[atom.0 as usize] = true;
    }

    /// Marks the atoms in a block of whole terms.
    pub fn cells(&mut self, cells: &[Cell]) {
        let mut index = 0;
        while let Some(cell) = cells.get(index) {
            if let Some(atom) = cell.mentioned_atom() {
                self.atom(atom);
            }
            index += 1 + cell.raw_cells();
        }
    }
}

#[inline]
fn hash_of(text: &str) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish() as u32
}

/// The table takes its bucket from the low bits of a hash and its tag from the high ones.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Atoms {
    pub(super) fn new() -> Atoms {
        // These are found without the hash table.
        let unhashed = |text| Entry { text, hash: 0, pinned: true };
        let mut atoms = Atoms {
            entries: Entries::default(),
            by_text: BulkTable::with_capacity_in(256, Bulk),
            free: Vec::new(),
            text_bytes: 0,
        };
        atoms.entries.push(unhashed(WELL_KNOWN[0].into()));
        for text in &WELL_KNOWN[1..] {
            atoms.constant(text);
        }
        for character in '\0'..='\x7f' {
            atoms.entries.push(unhashed(CompactString::new(character.encode_utf8(&mut [0; 4]))));
        }
        atoms
    }

    /// The atom with this text, if there is one.
    #[inline(always)]
    pub fn find(&self, text: &str) -> Option<Atom> {
        if let [code] = *text.as_bytes() {
            return Some(Atom::ascii(code));
        }
        self.by_text.find(widen(hash_of(text)), |&atom| self.entries[atom].text == text).copied()
    }

    /// The atom for a name that the engine itself uses. It is never collected.
    pub fn constant(&mut self, text: &'static str) -> Atom {
        let atom = self.find(text).unwrap_or_else(|| self.insert(CompactString::const_new(text)));
        self.pin(atom);
        atom
    }

    pub(super) fn insert(&mut self, text: CompactString) -> Atom {
        self.text_bytes += text.len();
        let hash = hash_of(&text);
        let entry = Entry { text, hash, pinned: false };
        let atom = if let Some(atom) = self.free.pop() {
            self.entries[atom] = entry;
            atom
        } else {
            self.entries.push(entry)
        };
        self.by_text.insert_unique(widen(hash), atom, |&atom| widen(self.entries[atom].hash));
        atom
    }

    /// Keeps an atom for as long as the engine lives.
    pub fn pin(&mut self, atom: Atom) {
        self.entries[atom].pinned = true;
    }

    #[inline]
    pub fn text(&self, atom: Atom) -> Text {
        Text(self.name(atom))
    }

    #[inline]
    pub(super) fn name(&self, atom: Atom) -> &str {
        &self.entries[atom].text
    }

    /// How many atoms there are.
    pub fn count(&self) -> usize {
        self.entries.len() - self.free.len()
    }

    /// The memory that the atoms take.
    pub fn bytes(&self) -> usize {
        self.text_bytes + self.by_text.len() * ATOM_OVERHEAD
    }

    /// Starts a collection, with only the pinned atoms marked.
    pub(super) fn marks(&self) -> AtomMarks {
        AtomMarks(self.entries.0.iter().flatten().map(|entry| entry.pinned).collect())
    }

    /// Frees every atom that is not marked.
    pub fn sweep(&mut self, marks: &AtomMarks) {
        self.by_text.retain(|atom| marks.0[atom.0 as usize]);
        // Going by index keeps this, and the making of the next atoms, in the order of memory.
        self.free.clear();
        for index in (0..marks.0.len()).rev().filter(|&index| !marks.0[index]) {
            let atom = Atom(index as u32);
            self.text_bytes -= std::mem::take(&mut self.entries[atom].text).len();
            self.free.push(atom);
        }
    }
}
