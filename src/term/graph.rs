//! The storage behind owned terms: a flat table of cells that refer to each other by position.
//!
//! Nothing here points at anything, so sharing and cycles are free and dropping never recurses.
//! An integer that fits 64 bits is always a `Cell::Int`, and a list cell is always a `Cell::Cons`.

use dashu_int::IBig;

use super::{LIST_FUNCTOR, Number, OutOfMemory, Shape, Term, TermSink, TermView};

/// A position in the graph of a [`Term`] or a [`TermBuilder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// Every graph starts with the empty list.
    pub(super) const NIL: NodeId = NodeId(0);

    /// A number below [`Term::node_count`], for side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A range of the graph's text.
#[derive(Clone, Copy, Default)]
pub(super) struct Text {
    start: u32,
    end: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Cell {
    /// The name is empty unless the host gave one.
    Var(Text),
    Nil,
    Atom(Text),
    Int(i64),
    Big(u32),
    Float(f64),
    String(Text),
    Cons([NodeId; 2]),
    Compound {
        name: Text,
        first: u32,
        arity: u32,
    },
}

/// Builds owned terms from the leaves up, in linear time whatever their depth.
#[derive(Clone)]
pub struct TermBuilder {
    cells: Vec<Cell>,
    args: Vec<NodeId>,
    text: String,
    bigs: Vec<IBig>,
    big_bytes: usize,
    /// The variables that have a name.
    pub(super) named: Vec<NodeId>,
}

fn narrow(size: usize) -> Result<u32, OutOfMemory> {
    u32::try_from(size).map_err(|_| OutOfMemory)
}

impl Default for TermBuilder {
    fn default() -> Self {
        let mut cells = Vec::with_capacity(8);
        cells.push(Cell::Nil);
        TermBuilder { cells, args: Vec::new(), text: String::new(), bigs: Vec::new(), big_bytes: 0, named: Vec::new() }
    }
}

impl TermBuilder {
    /// An empty builder.
    pub fn new() -> Self {
        Self::default()
    }

    /// The term at `root`. [`Term::at`] reaches the other nodes that were built.
    pub fn finish(self, root: NodeId) -> Term {
        Term::new(self, root)
    }

    /// A new variable that is written as `name`.
    pub fn named_var(&mut self, name: &str) -> Result<NodeId, OutOfMemory> {
        let text = self.store(name)?;
        let node = self.push(Cell::Var(text))?;
        self.named.extend((!name.is_empty()).then_some(node));
        Ok(node)
    }

    pub(super) fn node_count(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.cells) + size_of_val(&*self.args) + self.text.len() + self.big_bytes
    }

    pub(super) fn cell(&self, node: NodeId) -> Cell {
        self.cells[node.index()]
    }

    pub(super) fn text(&self, text: Text) -> &str {
        &self.text[text.start as usize..text.end as usize]
    }

    pub(super) fn args(&self, node: NodeId) -> &[NodeId] {
        match &self.cells[node.index()] {
            Cell::Cons(pair) => pair,
            &Cell::Compound { first, arity, .. } => &self.args[first as usize..][..arity as usize],
            _ => &[],
        }
    }

    pub(super) fn args_mut(&mut self, node: NodeId) -> &mut [NodeId] {
        match &mut self.cells[node.index()] {
            Cell::Cons(pair) => pair,
            &mut Cell::Compound { first, arity, .. } => &mut self.args[first as usize..][..arity as usize],
            _ => &mut [],
        }
    }

    pub(super) fn push(&mut self, cell: Cell) -> Result<NodeId, OutOfMemory> {
        let node = NodeId(narrow(self.cells.len())?);
        self.cells.push(cell);
        Ok(node)
    }

    pub(super) fn store(&mut self, text: &str) -> Result<Text, OutOfMemory> {
        let start = narrow(self.text.len())?;
        let end = narrow(self.text.len() + text.len())?;
        self.text.push_str(text);
        Ok(Text { start, end })
    }

    /// A compound, other than a list cell, whose arguments are still to be filled in.
    pub(super) fn open(&mut self, name: Text, arity: usize) -> Result<NodeId, OutOfMemory> {
        let first = narrow(self.args.len())?;
        self.args.resize(self.args.len() + arity, NodeId::NIL);
        let arity = narrow(arity)?;
        self.push(Cell::Compound { name, first, arity })
    }
}

impl TermView for TermBuilder {
    type Node = NodeId;

    fn shape(&self, node: NodeId) -> Shape<'_> {
        match self.cell(node) {
            Cell::Var(_) => Shape::Var(node.0.into()),
            Cell::Nil => Shape::Nil,
            Cell::Atom(name) => Shape::Atom(self.text(name)),
            Cell::Int(value) => Shape::Number(Number::Int(value)),
            Cell::Big(at) => Shape::Number(Number::Big(self.bigs[at as usize].clone())),
            Cell::Float(value) => Shape::Number(Number::Float(value)),
            Cell::String(text) => Shape::String(self.text(text)),
            Cell::Cons(_) => Shape::Compound(LIST_FUNCTOR, 2),
            Cell::Compound { name, arity, .. } => Shape::Compound(self.text(name), arity as usize),
        }
    }

    fn arg(&self, node: NodeId, index: usize) -> NodeId {
        self.args(node)[index]
    }
}

impl TermSink for TermBuilder {
    type Node = NodeId;

    fn var(&mut self) -> Result<NodeId, OutOfMemory> {
        self.push(Cell::Var(Text::default()))
    }

    fn nil(&mut self) -> NodeId {
        NodeId::NIL
    }

    fn atom(&mut self, name: &str) -> Result<NodeId, OutOfMemory> {
        let name = self.store(name)?;
        self.push(Cell::Atom(name))
    }

    fn number(&mut self, value: &Number) -> Result<NodeId, OutOfMemory> {
        let cell = match value {
            Number::Int(value) => Cell::Int(*value),
            Number::Float(value) => Cell::Float(*value),
            Number::Big(value) => match i64::try_from(value) {
                Ok(small) => Cell::Int(small),
                Err(_) => {
                    self.big_bytes += size_of_val(value.as_sign_words().1);
                    self.bigs.push(value.clone());
                    Cell::Big(narrow(self.bigs.len() - 1)?)
                }
            },
        };
        self.push(cell)
    }

    fn string(&mut self, text: &str) -> Result<NodeId, OutOfMemory> {
        let text = self.store(text)?;
        self.push(Cell::String(text))
    }

    fn compound(&mut self, name: &str, args: &[NodeId]) -> Result<NodeId, OutOfMemory> {
        if let (LIST_FUNCTOR, &[head, tail]) = (name, args) {
            return self.push(Cell::Cons([head, tail]));
        }
        let name = self.store(name)?;
        let node = self.open(name, args.len())?;
        self.args_mut(node).copy_from_slice(args);
        Ok(node)
    }
}
