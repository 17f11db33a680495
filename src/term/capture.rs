//! Copies terms out of any view into an owned graph, keeping variables, sharing and cycles.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::graph::{Cell, Text};
use super::{LIST_FUNCTOR, NodeId, Number, OutOfMemory, Shape, TermBuilder, TermSink, TermView};

/// Text up to this length is cheaper to repeat than to look up.
const SHORT_TEXT: usize = 24;
const FEW: usize = 16;

/// A map that neither hashes nor allocates while it is small.
struct Memo<K, V> {
    few: SmallVec<[(K, V); FEW]>,
    many: FxHashMap<K, V>,
}

impl<K: Copy + Eq + Hash, V: Copy> Memo<K, V> {
    fn new() -> Self {
        Memo { few: SmallVec::new(), many: FxHashMap::default() }
    }

    fn get(&self, key: K) -> Option<V> {
        if self.many.is_empty() {
            self.few.iter().find(|(k, _)| *k == key).map(|&(_, v)| v)
        } else {
            self.many.get(&key).copied()
        }
    }

    fn insert(&mut self, key: K, value: V) {
        if self.many.is_empty() && self.few.len() < FEW {
            self.few.push((key, value));
        } else {
            self.many.extend(self.few.drain(..));
            self.many.insert(key, value);
        }
    }
}

/// Copies any number of roots from one view into one graph.
pub(super) struct Capture<'a, V: TermView> {
    view: &'a V,
    graph: TermBuilder,
    copies: Memo<V::Node, NodeId>,
    /// Long texts by address and length, so that a repeated atom is stored once.
    texts: FxHashMap<(usize, usize), Text>,
    /// Compounds whose arguments are still to be copied.
    open: SmallVec<[(V::Node, NodeId); 8]>,
}

impl<'a, V: TermView> Capture<'a, V> {
    pub(super) fn new(view: &'a V) -> Self {
        Capture {
            view,
            graph: TermBuilder::new(),
            copies: Memo::new(),
            texts: FxHashMap::default(),
            open: SmallVec::new(),
        }
    }

    pub(super) fn into_graph(self) -> TermBuilder {
        self.graph
    }

    /// Copies `root`. `var_name` gives the name that a variable keeps, or an empty one.
    pub(super) fn copy(&mut self, root: V::Node, var_name: impl Fn(V::Node) -> &'a str) -> Result<NodeId, OutOfMemory> {
        let copy = self.copy_top(root, &var_name)?;
        while let Some((original, parent)) = self.open.pop() {
            for index in 0..self.graph.args(parent).len() {
                let arg = self.copy_top(self.view.arg(original, index), &var_name)?;
                self.graph.args_mut(parent)[index] = arg;
            }
        }
        Ok(copy)
    }

    fn copy_top(&mut self, node: V::Node, var_name: &impl Fn(V::Node) -> &'a str) -> Result<NodeId, OutOfMemory> {
        let shape = self.view.shape(node);
        let shareable = matches!(shape, Shape::Var(_) | Shape::Compound(..) | Shape::Number(Number::Big(_)));
        if shareable && let Some(copy) = self.copies.get(node) {
            return Ok(copy);
        }
        let copy = match shape {
            Shape::Var(_) => self.graph.named_var(var_name(node))?,
            Shape::Nil => NodeId::NIL,
            Shape::Number(value) => self.graph.number(&value)?,
            Shape::Atom(name) => {
                let name = self.store(name)?;
                self.graph.push(Cell::Atom(name))?
            }
            Shape::String(text) => {
                let text = self.store(text)?;
                self.graph.push(Cell::String(text))?
            }
            Shape::Compound(name, arity) => {
                let copy = if (name, arity) == (LIST_FUNCTOR, 2) {
                    self.graph.push(Cell::Cons([NodeId::NIL; 2]))?
                } else {
                    let name = self.store(name)?;
                    self.graph.open(name, arity)?
                };
                self.open.push((node, copy));
                copy
            }
        };
        if shareable {
            self.copies.insert(node, copy);
        }
        Ok(copy)
    }

    fn store(&mut self, text: &'a str) -> Result<Text, OutOfMemory> {
        if text.len() <= SHORT_TEXT {
            return self.graph.store(text);
        }
        let key = (text.as_ptr().addr(), text.len());
        if let Some(&stored) = self.texts.get(&key) {
            return Ok(stored);
        }
        let stored = self.graph.store(text)?;
        self.texts.insert(key, stored);
        Ok(stored)
    }
}
