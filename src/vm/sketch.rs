//! Owned copies of just the tops of terms, for messages. Their cost does not grow with the terms.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::heap::{Cell, Heap};
use crate::term::{Number, Shape, Term, TermView};

/// The atom that stands for what a sketch leaves out.
pub const ELLIPSIS: &str = "...";

/// The most characters of an atom or a string that a sketch keeps.
const TEXT: usize = 200;

/// The heap, with only some of its compounds.
struct Tops<'a> {
    heap: &'a Heap,
    kept: FxHashSet<Cell>,
}

impl TermView for Tops<'_> {
    type Node = Cell;

    fn shape(&self, node: Cell) -> Shape<'_> {
        let start = |text: &str| text.char_indices().nth(TEXT).map_or(text.len(), |c| c.0);
        match self.heap.shape(node) {
            Shape::Compound(..) if !self.kept.contains(&node) => Shape::Atom(ELLIPSIS),
            Shape::Number(Number::Big(value)) if value.to_f64().value().is_infinite() => Shape::Atom(ELLIPSIS),
            Shape::Atom(text) => Shape::Atom(&text[..start(text)]),
            Shape::String(text) => Shape::String(&text[..start(text)]),
            shape => shape,
        }
    }

    fn arg(&self, node: Cell, index: usize) -> Cell {
        self.heap.arg(node, index).deref()
    }
}

/// Copies of `roots` that share their variables, each cut off after its topmost `size` subterms.
pub fn sketch(heap: &Heap, roots: &[Cell], size: usize) -> Vec<Term> {
    let mut kept = FxHashSet::default();
    for root in roots {
        let (mut queue, mut left) = (VecDeque::from([root.deref()]), size);
        while let Some(term) = queue.pop_front() {
            if let Some(compound) = term.as_compound().filter(|top| top.arity() <= left) {
                left -= compound.arity();
                kept.insert(term);
                queue.extend(compound.args());
            }
        }
    }
    Term::from_view_all(&Tops { heap, kept }, roots.iter().map(|root| root.deref())).expect("a sketch is small")
}
