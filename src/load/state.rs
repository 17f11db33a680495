//! What the loader knows: the files that it has loaded, and the loads in progress.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::conditions::Conditions;
use super::imports::Imports;
use super::warnings::{Layout, Style};
use crate::compile::Callee;
use crate::database::Origin;
use crate::heap::{Atom, AtomMarks, Stored};
use crate::syntax::ReadOptions;
use crate::term::{Source, Span};
use crate::vm::{Extension, Machine};

/// A file that has been loaded, or a text that stands for one.
pub(super) struct File {
    /// Its number in `Sources`, and then those of the files that it includes.
    pub texts: Vec<u32>,
    /// The files that it was read from, with the time of each one's last change.
    pub stamps: Vec<(String, f64)>,
    /// The module that it was loaded into.
    pub context: Atom,
    /// The module that it declares.
    pub module: Option<Atom>,
    /// The predicates that it declares or has clauses for, each with whether it has clauses.
    pub predicates: IndexMap<Callee, bool, FxBuildHasher>,
}

/// A stretch of a text.
#[derive(Clone)]
pub(super) struct Place {
    pub source: Source,
    /// The text's number in `Sources`.
    pub number: u32,
    pub span: Span,
}

impl Place {
    pub fn origin(&self) -> Origin {
        Origin { source: self.number, offset: self.span.start as u32 }
    }
}

/// A text that is being read.
pub(super) struct Input {
    /// The term that was read last.
    pub place: Place,
    pub offset: usize,
    /// Where to stop reading.
    pub end: usize,
    /// Whether decoding it replaced any bytes.
    pub damaged: bool,
}

impl Input {
    pub fn new(source: Source, number: u32, damaged: bool) -> Input {
        Input { end: source.text().len(), place: Place { source, number, span: Span::default() }, offset: 0, damaged }
    }
}

/// What a file's directives change only until its end.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub module: Atom,

    pub style: Style,
}

/// Terms that wait their turn, each with a note, and the memory that they take.
pub(super) struct Queue<Note> {
    entries: VecDeque<(Stored, Note)>,
    bytes: usize,
}

impl<Note> Queue<Note> {
    pub fn new() -> Self {
        Queue { entries: VecDeque::new(), bytes: 0 }
    }

    fn entry_bytes(term: &Stored) -> usize {
        term.bytes() + 2 * size_of::<(Stored, Note)>()
    }

    pub fn push_front(&mut self, term: Stored, note: Note) {
        self.bytes += Self::entry_bytes(&term);
        self.entries.push_front((term, note));
    }

    pub fn push_back(&mut self, term: Stored, note: Note) {
        self.bytes += Self::entry_bytes(&term);
        self.entries.push_back((term, note));
    }

    pub fn pop_front(&mut self) -> Option<(Stored, Note)> {
        let entry = self.entries.pop_front()?;
        self.bytes -= Self::entry_bytes(&entry.0);
        Some(entry)
    }

    fn terms(&self) -> impl Iterator<Item = &Stored> {
        self.entries.iter().map(|(term, _)| term)
    }
}

/// A load in progress.
pub(super) struct Load {
    /// The file's name in [`Loader::files`].
    pub name: String,
    /// The number of its own text, which marks the predicates that it defines.
    pub number: u32,
    /// The text that is being read, which may be an included one.
    pub input: Input,
    /// The texts that wait for an included one to end.
    pub outer: Vec<Input>,
    /// What a hook made of the last term, as far as it is not loaded yet.
    pub expanded: Queue<()>,
    pub conditions: Conditions,
    pub layout: Layout,
    /// The goals to run once the text is read.
    pub initializations: Queue<Place>,
    /// What to import, if the text turns out to be a module.
    pub imports: Imports,
    /// The settings to go back to. They are taken when the text has been read to its end.
    pub saved: Option<Settings>,
    pub is_reload: bool,
    /// Whether the text is part of a notebook's cell, which is no file.
    pub is_cell: bool,
    pub has_begun: bool,
    pub is_at_end: bool,
}

/// The loader's state in an engine.
pub struct Loader {
    /// By absolute name, in the order of loading.
    pub(super) files: IndexMap<String, File, FxBuildHasher>,
    pub(super) loads: Vec<Load>,
    /// The module that clauses go to, or while nothing is loading, the one that module/1 chose.
    pub module: Atom,
    pub(super) style: Style,
    /// The goal of `initialization(Goal, main)`.
    pub(super) main: Option<Stored>,
    /// The flags for reading of the other modules. Those of `module` are the machine's.
    read_options: FxHashMap<Atom, ReadOptions>,
}

impl Default for Loader {
    fn default() -> Loader {
        Loader {
            files: IndexMap::default(),
            loads: Vec::new(),
            module: Atom::USER,
            style: Style::default(),
            main: None,
            read_options: FxHashMap::default(),
        }
    }
}

/// Modules and predicates keep their own names alive, so only terms need marking.
impl Extension for Loader {
    fn bytes(&self) -> usize {
        let waiting = |load: &Load| load.initializations.bytes + load.expanded.bytes;
        self.loads.iter().map(waiting).sum()
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        let waiting = (self.loads.iter()).flat_map(|load| load.initializations.terms().chain(load.expanded.terms()));
        waiting.chain(&self.main).for_each(|term| term.mark_atoms(marks));
    }
}

impl Loader {
    /// The innermost load, while it has text left to read.
    pub(super) fn reading(&mut self) -> Option<&mut Load> {
        self.loads.last_mut().filter(|load| load.saved.is_some())
    }

    /// The file of the innermost load.
    pub(super) fn file(&mut self) -> Option<&mut File> {
        self.files.get_mut(&self.loads.last()?.name)
    }

    pub(super) fn is_loading(&self, name: &str) -> bool {
        self.loads.iter().any(|load| load.name == name)
    }

    /// The file and the span of the term that is being loaded.
    pub fn location(&self) -> Option<(Source, Span)> {
        let place = &self.loads.last()?.input.place;
        Some((place.source.clone(), place.span))
    }
}

pub(super) fn loader(m: &mut Machine) -> &mut Loader {
    m.extensions.get()
}

/// The innermost load, for code that only runs during one.
pub(super) fn current(m: &mut Machine) -> &mut Load {
    loader(m).loads.last_mut().expect("a load is in progress")
}

/// Makes `module`, which is created if need be, the one that clauses go to. Operators
/// and flags such as `double_quotes` belong to a module, so they change with it.
pub(super) fn set_module(m: &mut Machine, module: Atom) {
    m.db.module(module);
    let loader = m.extensions.get::<Loader>();
    if module != loader.module {
        loader.read_options.insert(loader.module, m.read_options);
        m.read_options = loader.read_options.remove(&module).unwrap_or_default();
        loader.module = module;
    }
    m.read_operators_of(module);
}

/// Undoes what the innermost load has done to the settings.
pub(super) fn restore_settings(m: &mut Machine) {
    let Some(load) = loader(m).loads.last_mut() else {
        return;
    };
    if let Some(saved) = load.saved.take() {
        // A cell's style_check/1 holds for the cells after it.
        if !load.is_cell {
            loader(m).style = saved.style;
        }
        set_module(m, saved.module);
    }
}

/// Ends loads, finished or not, until `depth` of them are left.
pub(super) fn end_loads(m: &mut Machine, depth: usize) {
    while loader(m).loads.len() > depth {
        restore_settings(m);
        loader(m).loads.pop();
    }
    m.extensions.get::<crate::report::Reports>().is_loading &= depth > 0;
}
