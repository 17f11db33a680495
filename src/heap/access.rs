//! The heap as the reader, the writer and owned terms see it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Atom, CELL_BYTES, Cell, Heap, View};
use crate::term::{NodeId, Number, OutOfMemory, Shape, Term, TermSink, TermView};

impl TermView for Heap {
    /// A cell whose bindings have been followed.
    type Node = Cell;

    fn is_known_finite(&self, node: Cell) -> bool {
        node.is_acyclic()
    }

    #[inline(always)]
    fn shape(&self, node: Cell) -> Shape<'_> {
        match node.view() {
            View::Var => {
                Shape::Var((node.deref().address().addr().wrapping_sub(self.base().addr()) / CELL_BYTES) as u64)
            }
            View::Atom(Atom::NIL) => Shape::Nil,
            View::Atom(atom) => Shape::Atom(self.atoms.name(atom)),
            // SAFETY: a string's bytes stay where they are for as long as the heap is borrowed.
            View::String(text) => Shape::String(unsafe { &*text.0 }),
            View::Compound(compound) => Shape::Compound(self.atoms.name(compound.name()), compound.arity()),
            View::Int(value) => Shape::Number(Number::Int(value)),
            View::Float(value) => Shape::Number(Number::Float(value)),
            View::Big => Shape::Number(node.deref().big().into()),
        }
    }

    #[inline(always)]
    fn arg(&self, node: Cell, index: usize) -> Cell {
        node.deref().arg(index).expect("the index is below the compound's arity")
    }
}

impl TermSink for Heap {
    type Node = Cell;

    fn var(&mut self) -> Result<Cell, OutOfMemory> {
        Heap::var(self)
    }

    fn nil(&mut self) -> Cell {
        Cell::NIL
    }

    fn atom(&mut self, name: &str) -> Result<Cell, OutOfMemory> {
        Heap::atom(self, name)
    }

    fn number(&mut self, value: &Number) -> Result<Cell, OutOfMemory> {
        Heap::number(self, value)
    }

    fn string(&mut self, text: &str) -> Result<Cell, OutOfMemory> {
        Heap::string(self, text)
    }

    fn compound(&mut self, name: &str, args: &[Cell]) -> Result<Cell, OutOfMemory> {
        let name = self.intern(name)?;
        Heap::compound(self, name, args)
    }

    fn list(&mut self, items: &[Cell], tail: Cell) -> Result<Cell, OutOfMemory> {
        self.list_with_tail(items, tail)
    }
}

impl Heap {
    /// An owned copy of a term, without its variables' attributes.
    pub fn export(&self, term: Cell) -> Result<Term, OutOfMemory> {
        Term::from_view(self, term.deref())
    }

    /// Copies an owned term to the heap, with new variables.
    pub fn import(&mut self, term: &Term) -> Result<Cell, OutOfMemory> {
        self.import_sharing(term, &mut FxHashMap::default())
    }

    /// The same, where `copies` holds the variables and compounds of the term's graph that are on
    /// the heap already. It gains the others.
    pub fn import_sharing(&mut self, term: &Term, copies: &mut FxHashMap<NodeId, Cell>) -> Result<Cell, OutOfMemory> {
        let mut unfilled = SmallVec::<[(NodeId, Cell); 8]>::new();
        let mut top_of = |heap: &mut Heap, unfilled: &mut SmallVec<_>, node| {
            let copy = match (term.shape(node), copies.get(&node)) {
                (_, Some(&copy)) => return Ok(copy),
                (Shape::Nil, _) => return Ok(Cell::NIL),
                (Shape::Atom(name), _) => return heap.atom(name),
                (Shape::Number(value), _) => return heap.number(&value),
                (Shape::String(text), _) => return heap.string(text),
                (Shape::Var(_), _) => heap.var()?,
                (Shape::Compound(name, arity), _) => {
                    let name = heap.intern(name)?;
                    let copy = heap.skeleton(name, arity)?;
                    unfilled.push((node, copy));
                    copy
                }
            };
            copies.insert(node, copy);
            Ok(copy)
        };
        let root = top_of(self, &mut unfilled, term.root())?;
        while let Some((node, copy)) = unfilled.pop() {
            for (index, place) in copy.as_compound().into_iter().flat_map(|copy| copy.args()).enumerate() {
                let arg = top_of(self, &mut unfilled, TermView::arg(term, node, index))?;
                self.bind_plain(place, arg);
            }
        }
        Ok(root)
    }
}
