//! Where the parts of a term stand in the text that it was read from, and its variables' names.
//!
//! Nothing of this is kept while a program runs. The text is read again, and walked beside the
//! term. Where they differ, as after a grammar rule's translation, each goal is matched on its own.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Sources;
use crate::database::Clause;
use crate::heap::Cell;
use crate::syntax::{Names, ReadOptions, Reader, SpanId, SpanTree};
use crate::term::{LIST_FUNCTOR, NodeId, Shape, Source, Span, Term, TermBuilder, TermView};
use crate::vm::{ELLIPSIS, Machine};

/// The most pairs of subterms that are tried for a term that differs from its text.
const ATTEMPTS: usize = 10_000;

/// The arguments that translation adds to a nonterminal.
const HIDDEN_ARGUMENTS: usize = 2;

/// The text of a clause or a query whose subterms are `N`.
pub struct Located<N> {
    pub source: Source,
    /// The whole text, without its full stop.
    pub whole: Span,
    spans: FxHashMap<N, Span>,
    /// What stands in the term for each variable in the text, in order.
    mentions: Vec<(N, Span)>,
}

impl Located<Cell> {
    /// The text of a clause, whose subterms are those of its stored term. An asserted one has none.
    pub fn clause(m: &Machine, clause: &Clause) -> Option<Self> {
        let source = m.extensions.find::<Sources>()?.get(clause.origin.source)?;
        let (root, offset) = (clause.stored.term().deref(), clause.origin.offset as usize);
        Some(Located::new(m, source, offset, &m.heap, root, false))
    }
}

impl Located<NodeId> {
    /// The text at `offset` of a query or a directive, whose variables may be bound in `goal`.
    pub fn query(m: &Machine, source: &Source, offset: usize, goal: &Term) -> Self {
        Located::new(m, source, offset, goal, goal.root(), true)
    }
}

impl<N: Copy + Eq + Hash> Located<N> {
    fn new<V: TermView<Node = N>>(m: &Machine, source: &Source, offset: usize, view: &V, root: N, bound: bool) -> Self {
        let mut located = Located {
            source: source.clone(),
            whole: Span::new(offset, source.line_span(offset).end.max(offset)),
            spans: FxHashMap::default(),
            mentions: Vec::new(),
        };
        let options = ReadOptions { optional_full_stop: true, spans: true, ..ReadOptions::default() };
        let (mut text, mut end) = (TermBuilder::new(), offset);
        // This fails only if the operators have changed since.
        if source.text().is_char_boundary(offset)
            && let Ok(Some(read)) = Reader::new().read(source.text(), &mut end, &mut text, &m.operators, &options)
            && let Some(spans) = &read.spans
        {
            located.whole = read.span;
            let mut aligner =
                Aligner { view, text: &text, spans, bound, variables: FxHashMap::default(), located: &mut located };
            if !aligner.align(root, (read.term, spans.root())) {
                aligner.align_parts(root, (read.term, spans.root()));
            }
            located.mentions.sort_by_key(|(_, span)| span.start);
        }
        located
    }

    /// Where a subterm stands. Of an atom that occurs twice, it is the first that is a goal.
    pub fn span(&self, node: N) -> Option<Span> {
        self.spans.get(&node).copied()
    }

    /// The same, or else the whole text.
    pub fn span_or_whole(&self, node: N) -> Span {
        self.span(node).unwrap_or(self.whole)
    }

    pub fn text(&self, span: Span) -> &str {
        self.source.text().get(span.range()).unwrap_or_default()
    }

    /// Each place where the text has a variable, `_` included, with the subterm for it.
    pub fn mentions(&self) -> &[(N, Span)] {
        &self.mentions
    }

    /// The variables' names, for the writer.
    pub fn names(&self) -> Names<N> {
        let mentions = self.mentions.iter().rev();
        mentions.map(|&(node, span)| (node, self.text(span).to_owned())).collect()
    }

    /// `file:line`.
    pub fn line_of(&self, span: Span) -> String {
        format!("{}:{}", self.source.shown_name(), self.source.line(span.start))
    }
}

/// A subterm of the text.
type Written = (NodeId, SpanId);

struct Aligner<'a, V: TermView> {
    view: &'a V,
    text: &'a TermBuilder,
    spans: &'a SpanTree,
    /// Whether a variable of the text may be anything in the term.
    bound: bool,
    variables: FxHashMap<NodeId, V::Node>,
    located: &'a mut Located<V::Node>,
}

impl<V: TermView> Aligner<'_, V> {
    /// Records the places of `root` and its subterms if it is what is written, and says whether so.
    fn align(&mut self, root: V::Node, written: Written) -> bool {
        let (mut places, mut mentions) = (Vec::new(), Vec::new());
        let mut pending = vec![(root, written, true)];
        while let Some((node, (text, id), is_goal)) = pending.pop() {
            let span = self.spans.span(id);
            let hidden = |arity, own| node == root && arity == own + HIDDEN_ARGUMENTS;
            match (self.view.shape(node), self.text.shape(text)) {
                (shape, Shape::Var(_)) => {
                    let is_free = |&known: &V::Node| known == node;
                    let fits = matches!(shape, Shape::Var(_)) && self.variables.get(&text).is_none_or(is_free);
                    if !fits && !self.bound {
                        return false;
                    }
                    mentions.push((text, node, span));
                }
                (Shape::Compound(name, arity), Shape::Compound(same, own))
                    if name == same && (arity == own || hidden(arity, own)) =>
                {
                    for (index, arg) in self.args((text, id)).into_iter().enumerate().rev() {
                        let is_goal = is_goal && holds_goal(name, index);
                        pending.push((self.view.arg(node, index), arg, is_goal));
                    }
                }
                (Shape::Compound(name, arity), Shape::Atom(same)) if name == same && hidden(arity, 0) => {}
                // What quoted text reads as depends on a flag.
                (_, Shape::String(_)) | (Shape::Atom(ELLIPSIS), _) => {}
                (Shape::Atom(name), Shape::Compound(same, 0)) if name == same => {}
                (shape, same) if shape == same => {}
                _ => return false,
            }
            places.push((node, span, is_goal));
        }
        places.sort_by_key(|&(.., is_goal)| !is_goal);
        for (node, span, _) in places {
            self.located.spans.entry(node).or_insert(span);
        }
        for (text, node, span) in mentions {
            self.variables.insert(text, node);
            self.located.mentions.push((node, span));
        }
        true
    }

    /// Matches each of the largest parts of `root` that are written somewhere, first to first.
    fn align_parts(&mut self, root: V::Node, whole: Written) {
        let (view, text) = (self.view, self.text);
        let mut unclaimed = FxHashMap::<&str, Vec<Written>>::default();
        let mut pending = vec![whole];
        while let Some(written) = pending.pop() {
            if let Some(name) = goal_name(text.shape(written.0)) {
                unclaimed.entry(name).or_default().push(written);
                pending.extend(self.args(written).into_iter().rev());
            }
        }
        let (mut pending, mut seen, mut attempts) = (vec![root], FxHashSet::default(), 0);
        while let Some(node) = pending.pop().filter(|_| attempts < ATTEMPTS) {
            let shape = view.shape(node);
            let Some(name) = goal_name(shape.clone()).filter(|_| seen.insert(node)) else {
                continue;
            };
            let candidates = unclaimed.entry(name).or_default();
            attempts += candidates.len();
            if let Some(found) = (candidates.iter()).position(|&text| self.align(node, text)) {
                candidates.remove(found);
            } else if let Shape::Compound(_, arity) = shape {
                pending.extend((0..arity).rev().map(|index| view.arg(node, index)));
            }
        }
    }

    fn args(&self, (text, id): Written) -> Vec<Written> {
        let spans = (0..).map_while(|index| Some((index, self.spans.arg(id, index)?)));
        spans.map(|(index, id)| (self.text.arg(text, index), id)).collect()
    }
}

fn goal_name(shape: Shape<'_>) -> Option<&str> {
    match shape {
        Shape::Atom(name) | Shape::Compound(name, _) if name != LIST_FUNCTOR => Some(name),
        _ => None,
    }
}

fn holds_goal(name: &str, index: usize) -> bool {
    match name {
        ":-" | ":" => index == 1,
        _ => matches!(name, "," | ";" | "|" | "->" | "*->" | "\\+"),
    }
}
