//! One way to look at a term and one way to build it, so that a single reader and a single
//! writer serve both the engine's heap and owned terms.

use std::hash::Hash;

use super::Number;

/// The top of a term.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape<'a> {
    /// An unbound variable, with a number that tells it from the others.
    Var(u64),
    /// The empty list, which is not the atom `'[]'`.
    Nil,
    /// An atom.
    Atom(&'a str),
    /// An integer or a float.
    Number(Number),
    /// A string.
    String(&'a str),
    /// A name and an arity, which may be 0. A list cell is `'[|]'` with arity 2.
    Compound(&'a str, usize),
}

/// Read-only access to terms, which may share subterms and be cyclic.
pub trait TermView {
    /// A handle on a subterm. Two handles on the very same compound or variable are equal.
    type Node: Copy + Eq + Hash;

    /// The top of `node`.
    fn shape(&self, node: Self::Node) -> Shape<'_>;

    /// The argument of a compound, counted from 0.
    fn arg(&self, node: Self::Node, index: usize) -> Self::Node;

    /// Whether `node` is sure to have no cycle. A view that can tell quickly spares a slower search.
    fn is_known_finite(&self, _node: Self::Node) -> bool {
        false
    }
}

/// Building something would pass the memory limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not enough memory")]
pub struct OutOfMemory;

/// Builds terms from the leaves up.
pub trait TermSink {
    /// A handle on a term that was built.
    type Node: Copy;

    /// A new variable.
    fn var(&mut self) -> Result<Self::Node, OutOfMemory>;

    /// The empty list.
    fn nil(&mut self) -> Self::Node;

    /// An atom.
    fn atom(&mut self, name: &str) -> Result<Self::Node, OutOfMemory>;

    /// An integer or a float.
    fn number(&mut self, value: &Number) -> Result<Self::Node, OutOfMemory>;

    /// A string.
    fn string(&mut self, text: &str) -> Result<Self::Node, OutOfMemory>;

    /// A compound. `'[|]'` with two arguments is a list cell.
    fn compound(&mut self, name: &str, args: &[Self::Node]) -> Result<Self::Node, OutOfMemory>;

    /// The list of `items` that ends in `tail`.
    fn list(&mut self, items: &[Self::Node], tail: Self::Node) -> Result<Self::Node, OutOfMemory> {
        items.iter().try_rfold(tail, |rest, &item| self.compound("[|]", &[item, rest]))
    }
}
