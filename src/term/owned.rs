//! The term that hosts hold: a handle on one node of a shared, immutable graph.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::capture::Capture;
use super::graph::Cell;
use super::{NodeId, Number, OutOfMemory, Shape, TermBuilder, TermView};

/// A Prolog term that belongs to no engine. It may share subterms and be cyclic.
///
/// Cloning it or taking a subterm copies nothing. Two terms are equal when they are the same
/// apart from the names of their variables, as with `=@=`.
#[derive(Clone)]
pub struct Term {
    pub(super) graph: Arc<TermBuilder>,
    pub(super) node: NodeId,
}

impl Term {
    pub(super) fn new(graph: TermBuilder, node: NodeId) -> Term {
        let graph = Arc::new(graph);
        Term { graph, node }
    }

    /// A copy of `node`. It fails only past 4 GB of text or 2^32 subterms.
    pub(crate) fn from_view<V: TermView>(view: &V, node: V::Node) -> Result<Term, OutOfMemory> {
        let mut capture = Capture::new(view);
        let root = capture.copy(node, |_| "")?;
        Ok(capture.into_graph().finish(root))
    }

    /// Copies of `roots` in one graph, so that what they share stays shared.
    pub(crate) fn from_view_all<V: TermView>(
        view: &V,
        roots: impl IntoIterator<Item = V::Node>,
    ) -> Result<Vec<Term>, OutOfMemory> {
        let mut capture = Capture::new(view);
        let copies: smallvec::SmallVec<[NodeId; 8]> =
            roots.into_iter().map(|root| capture.copy(root, |_| "")).collect::<Result<_, _>>()?;
        let whole = capture.into_graph().finish(NodeId::NIL);
        Ok(copies.iter().map(|&copy| whole.at(copy)).collect())
    }

    /// Where this term starts, for use with its [`TermView`] methods.
    pub(crate) fn root(&self) -> NodeId {
        self.node
    }

    /// The term at another node of the same graph.
    pub(crate) fn at(&self, node: NodeId) -> Term {
        let graph = Arc::clone(&self.graph);
        Term { graph, node }
    }

    /// A bound on [`NodeId::index`] for this term's graph.
    pub(crate) fn node_count(&self) -> usize {
        self.graph.node_count()
    }

    /// The memory that this term's graph takes.
    pub(crate) fn graph_bytes(&self) -> usize {
        self.graph.bytes()
    }

    /// The name that the variable at `node` was given, if any.
    pub(crate) fn var_name_at(&self, node: NodeId) -> Option<&str> {
        match self.graph.cell(node) {
            Cell::Var(name) => Some(self.graph.text(name)).filter(|name| !name.is_empty()),
            _ => None,
        }
    }

    /// The variables of this term's graph that were given a name.
    pub(crate) fn named_variables(&self) -> impl Iterator<Item = (NodeId, &str)> {
        (self.graph.named.iter()).filter_map(|&node| Some((node, self.var_name_at(node)?)))
    }

    /// The top of the term, to match on.
    pub fn top(&self) -> Shape<'_> {
        self.graph.shape(self.node)
    }

    /// Whether this is an unbound variable.
    pub fn is_var(&self) -> bool {
        matches!(self.graph.cell(self.node), Cell::Var(_))
    }

    /// Whether this is the empty list.
    pub fn is_nil(&self) -> bool {
        self.node == NodeId::NIL
    }

    /// The name of an atom or a compound.
    pub fn name(&self) -> Option<&str> {
        match self.top() {
            Shape::Atom(name) | Shape::Compound(name, _) => Some(name),
            _ => None,
        }
    }

    /// The number of arguments, which is 0 for anything but a compound.
    pub fn arity(&self) -> usize {
        self.graph.args(self.node).len()
    }

    /// An argument, counted from 0.
    pub fn arg(&self, index: usize) -> Option<Term> {
        let &node = self.graph.args(self.node).get(index)?;
        Some(self.at(node))
    }

    /// The arguments in order.
    pub fn args(&self) -> impl ExactSizeIterator<Item = Term> + DoubleEndedIterator + '_ {
        self.graph.args(self.node).iter().map(|&arg| self.at(arg))
    }

    /// The arguments, if this is a compound with this name and `N` of them.
    pub fn as_compound<const N: usize>(&self, name: &str) -> Option<[Term; N]> {
        let args = self.graph.args(self.node);
        (self.top() == Shape::Compound(name, N)).then(|| std::array::from_fn(|i| self.at(args[i])))
    }

    /// The text of an atom.
    pub fn as_atom(&self) -> Option<&str> {
        match self.top() {
            Shape::Atom(name) => Some(name),
            _ => None,
        }
    }

    /// The text of an atom or a string.
    pub fn as_str(&self) -> Option<&str> {
        match self.top() {
            Shape::Atom(text) | Shape::String(text) => Some(text),
            _ => None,
        }
    }

    /// The value of any number.
    pub fn as_number(&self) -> Option<Number> {
        match self.top() {
            Shape::Number(value) => Some(value),
            _ => None,
        }
    }

    /// The value of an integer that fits 64 bits.
    pub fn as_i64(&self) -> Option<i64> {
        match self.graph.cell(self.node) {
            Cell::Int(value) => Some(value),
            _ => None,
        }
    }

    /// The value of a float.
    pub fn as_f64(&self) -> Option<f64> {
        match self.graph.cell(self.node) {
            Cell::Float(value) => Some(value),
            _ => None,
        }
    }

    /// The items of a list that ends in `[]`. A partial or cyclic list gives `None`.
    pub fn as_list(&self) -> Option<Vec<Term>> {
        let mut items = Vec::new();
        let mut rest = self.node;
        while let Cell::Cons([head, tail]) = self.graph.cell(rest) {
            if items.len() == self.node_count() {
                return None;
            }
            items.push(self.at(head));
            rest = tail;
        }
        (rest == NodeId::NIL).then_some(items)
    }
}

impl TermView for Term {
    type Node = NodeId;

    fn shape(&self, node: NodeId) -> Shape<'_> {
        self.graph.shape(node)
    }

    fn arg(&self, node: NodeId, index: usize) -> NodeId {
        self.graph.arg(node, index)
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        let mut assumed = FxHashSet::default();
        let mut forth = FxHashMap::default();
        let mut back = FxHashMap::default();
        let mut pending = vec![(self.node, other.node)];
        while let Some((left, right)) = pending.pop() {
            let same = match (self.shape(left), other.shape(right)) {
                (Shape::Var(a), Shape::Var(b)) => *forth.entry(a).or_insert(b) == b && *back.entry(b).or_insert(a) == a,
                (Shape::Number(Number::Float(a)), Shape::Number(Number::Float(b))) => a.to_bits() == b.to_bits(),
                (a, b) => a == b,
            };
            if !same {
                return false;
            }
            let (lefts, rights) = (self.graph.args(left), other.graph.args(right));
            if !lefts.is_empty() && assumed.insert((left, right)) {
                pending.extend(lefts.iter().copied().zip(rights.iter().copied()));
            }
        }
        true
    }
}

impl Eq for Term {}

impl Hash for Term {
    /// Hashes the first nodes of the unfolded tree, which equal terms have in common.
    fn hash<H: Hasher>(&self, state: &mut H) {
        const NODES: usize = 256;
        let mut queue = vec![self.node];
        let mut next = 0;
        while let Some(&node) = queue.get(next) {
            next += 1;
            match self.shape(node) {
                Shape::Var(_) => state.write_u8(0),
                Shape::Nil => state.write_u8(1),
                Shape::Atom(text) | Shape::String(text) => text.hash(state),
                Shape::Number(Number::Int(value)) => value.hash(state),
                Shape::Number(Number::Big(value)) => value.hash(state),
                Shape::Number(Number::Float(value)) => value.to_bits().hash(state),
                Shape::Compound(name, arity) => (name, arity).hash(state),
            }
            queue.extend(self.graph.args(node).iter().take(NODES - queue.len()));
        }
    }
}
