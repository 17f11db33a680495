//! Constructors of owned terms for hosts.
//!
//! Each compound gets a graph of its own, into which its arguments are copied. A very deep term
//! is therefore better made with a [`TermBuilder`].

use std::sync::Arc;

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::capture::Capture;
use super::{NodeId, Number, OutOfMemory, Shape, Term, TermBuilder, TermSink, TermView};

const TOO_LARGE: &str = "a term holds at most 4 GB of text and 2^32 subterms";

fn build(mut graph: TermBuilder, root: impl FnOnce(&mut TermBuilder) -> Result<NodeId, OutOfMemory>) -> Term {
    let root = root(&mut graph).expect(TOO_LARGE);
    graph.finish(root)
}

impl Term {
    /// An atom.
    pub fn atom(name: &str) -> Term {
        build(TermBuilder::new(), |graph| graph.atom(name))
    }

    /// An integer.
    pub fn int(value: i64) -> Term {
        Term::number(Number::Int(value))
    }

    /// An integer of any size.
    pub fn big_int(value: impl Into<IBig>) -> Term {
        Term::number(value.into().into())
    }

    /// A float.
    pub fn float(value: f64) -> Term {
        Term::number(Number::Float(value))
    }

    /// Any number.
    pub fn number(value: Number) -> Term {
        build(TermBuilder::new(), |graph| graph.number(&value))
    }

    /// A string.
    pub fn string(text: &str) -> Term {
        build(TermBuilder::new(), |graph| graph.string(text))
    }

    /// The empty list.
    pub fn nil() -> Term {
        TermBuilder::new().finish(NodeId::NIL)
    }

    /// A variable. Within a term, variables of one name are one variable, except for `_`.
    pub fn var(name: &str) -> Term {
        let name = if name == "_" { "" } else { name };
        build(TermBuilder::new(), |graph| graph.named_var(name))
    }

    /// A compound.
    pub fn compound(name: &str, args: impl IntoIterator<Item = Term>) -> Term {
        let (graph, args) = merge(args);
        build(graph, |graph| graph.compound(name, &args))
    }

    /// A list that ends in `[]`.
    pub fn list(items: impl IntoIterator<Item = Term>) -> Term {
        let (graph, items) = merge(items);
        build(graph, |graph| graph.list(&items, NodeId::NIL))
    }

    /// A list that ends in `tail`.
    pub fn list_with_tail(items: impl IntoIterator<Item = Term>, tail: Term) -> Term {
        let (graph, nodes) = merge([tail].into_iter().chain(items));
        build(graph, |graph| graph.list(&nodes[1..], nodes[0]))
    }
}

/// Copies `terms` into one graph.
fn merge(terms: impl IntoIterator<Item = Term>) -> (TermBuilder, Vec<NodeId>) {
    let terms: Vec<Term> = terms.into_iter().collect();
    let mut firsts = FxHashMap::default();
    let roots: Vec<Place> = (terms.iter().enumerate())
        .map(|(at, term)| {
            let first = *firsts.entry(Arc::as_ptr(&term.graph)).or_insert(at);
            (first, term.node)
        })
        .collect();
    let forest = Forest { terms: &terms, named: Default::default() };
    let mut capture = Capture::new(&forest);
    let var_name = |(term, node): Place| terms[term].var_name_at(node).unwrap_or("");
    let copies = (roots.into_iter()).map(|root| capture.copy(forest.resolve(root), var_name)).collect::<Result<_, _>>();
    (capture.into_graph(), copies.expect(TOO_LARGE))
}

/// The first of the merged terms that lives in a graph, and a node of that graph.
type Place = (usize, NodeId);

/// Several graphs seen as one, in which variables of the same name coincide.
struct Forest<'a> {
    terms: &'a [Term],
    named: std::cell::RefCell<FxHashMap<&'a str, Place>>,
}

impl Forest<'_> {
    fn resolve(&self, place: Place) -> Place {
        match self.terms[place.0].var_name_at(place.1) {
            Some(name) => *self.named.borrow_mut().entry(name).or_insert(place),
            None => place,
        }
    }
}

impl TermView for Forest<'_> {
    type Node = Place;

    fn shape(&self, (term, node): Place) -> Shape<'_> {
        self.terms[term].shape(node)
    }

    fn arg(&self, (term, node): Place, index: usize) -> Place {
        self.resolve((term, self.terms[term].graph.arg(node, index)))
    }
}
