//! The goal that raised an error, as its author wrote it: its place, its variables and its callers.

use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::Located;
use super::words::{counted, excerpt, predicate, show_goal, show_named};
use crate::compile::head_and_body;
use crate::heap::Cell;
use crate::term::{Diagnostic, Shape, Source, Span, Term, TermView};
use crate::vm::{Backtrace, Machine, TracePoint};

/// The most callers that are listed.
const CALLERS: usize = 6;

/// How far a goal's own subterms are searched.
const REACH: usize = 5000;

/// A variable of the clause or the query, where it is written.
pub struct Mention {
    pub name: String,
    pub span: Span,
    /// The argument of the goal that it is in, if it is in the goal.
    pub argument: Option<usize>,
    pub in_head: bool,
    /// Its value, if that is still known.
    pub value: Option<Term>,
}

#[derive(Default)]
pub struct Scene {
    /// The goal as it is written, or else as it was called.
    pub goal: Option<String>,
    /// The goal's name and arity.
    pub called: Option<(String, usize)>,
    /// The arguments that the built-in was given.
    pub arguments: Vec<Term>,
    pub place: Option<(Source, Span)>,
    /// Every variable written in the clause or the query.
    pub mentions: Vec<Mention>,
    /// Whether the goal was typed as a query or a directive.
    pub in_query: bool,
    pub in_directive: bool,
    /// Whether `place` is only the goal before which the culprit was woken.
    woken: bool,
    callers: Option<String>,
}

impl Scene {
    /// `query` is where the text of the host's goal starts, if it has one.
    pub fn new(m: &Machine, backtrace: &Backtrace, query: Option<(&Source, usize)>) -> Scene {
        let mut scene = Scene { callers: callers(m, backtrace), ..Scene::default() };
        if let Some((name, args)) = &backtrace.call {
            scene.called = Some((name.clone(), args.len()));
            scene.arguments.clone_from(args);
            scene.goal = Some(show_goal(m, name, args.clone()));
        }
        let query = query.filter(|_| !backtrace.inside_query);
        if let Some(point) = backtrace.points.first().filter(|_| query.is_none()) {
            match backtrace.woken {
                true => scene.set_waking_clause(m, point),
                false => scene.set_clause(m, point),
            }
        } else if let Some((source, offset)) = query {
            let text = source.text().get(offset..).unwrap_or_default();
            scene.in_directive = text.starts_with(":-") || text.starts_with("?-");
            let goal = backtrace.query.clone().unwrap_or_else(Term::nil);
            scene.set_query(&Located::query(m, source, offset, &goal), &goal);
        }
        scene
    }

    /// The goal at `point` has not begun, so it is not to blame.
    fn set_waking_clause(&mut self, m: &Machine, point: &TracePoint) {
        self.woken = true;
        self.place = Located::clause(m, &point.clause)
            .map(|located| (located.source.clone(), located.span_or_whole(point.goal)));
    }

    fn set_clause(&mut self, m: &Machine, point: &TracePoint) {
        let located = Located::clause(m, &point.clause);
        // A built-in that was reached through call/1 or the like is written inside the goal.
        let goal = self.find_call(&m.heap, point.goal, |_| true);
        let mut values = point.values.clone();
        match goal.and_then(Cell::as_compound) {
            Some(call) => {
                (call.args().zip(&self.arguments)).for_each(|(written, value)| values_in(written, value, &mut values))
            }
            None => self.arguments.clear(),
        }
        let goal = goal.unwrap_or(point.goal);
        self.called = (goal.as_callable()).map(|call| (m.heap.text(call.name()).to_string(), call.arity()));
        let names = located.as_ref().map(Located::names).unwrap_or_default();
        self.goal = Some(show_named(m, &m.heap, goal, names));
        if let Some(located) = located {
            let head = located.span(head_and_body(point.clause.stored.term()).0);
            self.set_text(&located, &m.heap, Some(goal), head, |variable| {
                let known = values.iter().find(|(known, _)| *known == variable);
                known.map(|(_, value)| value.clone())
            });
        }
    }

    fn set_query(&mut self, located: &Located<crate::term::NodeId>, query: &Term) {
        let is_the_call = |node| {
            located.span(node).is_some()
                && query.at(node).args().zip(&self.arguments).all(|(own, given)| is_identical(&own, given))
        };
        let goal = self.find_call(query, query.root(), is_the_call);
        self.in_query = true;
        if goal.is_none() {
            self.goal = None;
            self.arguments.clear();
        }
        self.set_text(located, query, goal, None, |node| Some(query.at(node)));
    }

    /// The first subterm of `root` that has the name and the arity of the call, and is accepted.
    fn find_call<V: TermView>(&self, view: &V, root: V::Node, accept: impl Fn(V::Node) -> bool) -> Option<V::Node> {
        let (name, arity) = self.called.as_ref()?;
        subterms(view, root).into_iter().find(|&node| {
            let fits = match view.shape(node) {
                Shape::Atom(own) => own == name && *arity == 0,
                shape => shape == Shape::Compound(name, *arity),
            };
            fits && accept(node)
        })
    }

    fn set_text<V: TermView<Node: Hash>>(
        &mut self,
        located: &Located<V::Node>,
        view: &V,
        goal: Option<V::Node>,
        head: Option<Span>,
        value: impl Fn(V::Node) -> Option<Term>,
    ) {
        let span = goal.and_then(|goal| located.span(goal));
        self.place = Some((located.source.clone(), span.unwrap_or(located.whole)));
        if let Some(span) = span {
            self.goal = Some(excerpt(located.text(span)));
        }
        let arguments: Vec<FxHashSet<V::Node>> = match goal.map(|goal| (goal, view.shape(goal))) {
            Some((goal, Shape::Compound(_, arity))) => {
                (0..arity.min(64)).map(|index| subterms(view, view.arg(goal, index)).into_iter().collect()).collect()
            }
            Some((goal, _)) => vec![FxHashSet::from_iter([goal])],
            None => Vec::new(),
        };
        let within = |outer: Option<Span>, inner: Span| outer.is_some_and(|outer| outer.range().contains(&inner.start));
        let mention = |&(node, at): &(V::Node, Span)| Mention {
            name: located.text(at).to_owned(),
            span: at,
            // In `N is N+1`, the variable belongs to the side that is evaluated.
            argument: (arguments.iter().rposition(|nodes| nodes.contains(&node))).filter(|_| within(span, at)),
            in_head: within(head, at),
            value: value(node),
        };
        self.mentions = located.mentions().iter().take(REACH).map(mention).collect();
    }

    /// The variables of the goal, each at its last place there.
    pub fn variables(&self) -> impl Iterator<Item = &Mention> {
        let inside = || self.mentions.iter().filter(|one| one.argument.is_some());
        inside().filter(move |one| {
            let later = |other: &Mention| other.name == one.name && other.span.start > one.span.start;
            one.name == "_" || !inside().any(later)
        })
    }

    /// `` in `Goal` ``, to end a sentence with.
    pub fn in_goal(&self) -> String {
        (self.goal.as_ref()).map_or_else(String::new, |goal| format!(" in `{goal}`"))
    }

    pub fn is_call_of(&self, names: &[&str], arity: usize) -> bool {
        (self.called.as_ref()).is_some_and(|(name, own)| *own == arity && names.contains(&&**name))
    }

    /// Points at `span`, or else at the goal.
    pub fn point(&self, diagnostic: Diagnostic, span: Option<Span>, label: &str) -> Diagnostic {
        match &self.place {
            Some((source, goal)) if self.woken => {
                diagnostic.at(source, *goal, "a delayed goal or a constraint woke here")
            }
            Some((source, goal)) => diagnostic.at(source, span.unwrap_or(*goal), label),
            None => diagnostic,
        }
    }

    /// Adds a label beside the main one.
    pub fn label(&self, diagnostic: Diagnostic, span: Span, label: &str) -> Diagnostic {
        match &self.place {
            Some((source, _)) => diagnostic.with_label(source, span, label),
            None => diagnostic,
        }
    }

    /// Adds the callers, and the place if the diagnostic has none.
    pub fn complete(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        if diagnostic.primary.is_none() {
            diagnostic = self.point(diagnostic, None, "");
        }
        diagnostic.notes.extend(self.callers.clone());
        diagnostic
    }
}

/// The first subterms of `root`, depth first.
pub fn subterms<V: TermView>(view: &V, root: V::Node) -> Vec<V::Node> {
    let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![root]);
    while let Some(node) = pending.pop().filter(|_| found.len() < REACH) {
        if seen.insert(node) {
            found.push(node);
            if let Shape::Compound(_, arity) = view.shape(node) {
                pending.extend((0..arity.min(REACH)).rev().map(|index| view.arg(node, index)));
            }
        }
    }
    found
}

/// `==`, for two parts of one sketch. The arithmetic of a compiled construct is built again from its leaves.
fn is_identical(left: &Term, right: &Term) -> bool {
    let variables = |term: &Term| {
        let nodes = subterms(term, term.root()).into_iter();
        nodes.filter(|&node| term.at(node).is_var()).collect::<Vec<_>>()
    };
    left == right && variables(left) == variables(right)
}

/// Adds the values that the variables of `written` have in `value`.
fn values_in(written: Cell, value: &Term, values: &mut Vec<(Cell, Term)>) {
    let mut pending = vec![(written, value.clone())];
    while let Some((written, value)) = pending.pop().filter(|_| values.len() < REACH) {
        match written.as_compound() {
            Some(compound) => pending.extend(compound.args().zip(value.args())),
            None if written.is_var() => values.push((written, value)),
            None => {}
        }
    }
}

/// The goals that were waiting, a line each, with a goal that recursed given once.
fn callers(m: &Machine, backtrace: &Backtrace) -> Option<String> {
    let mut lines = Vec::new();
    for (index, point) in backtrace.points.iter().enumerate() {
        let is_query = m.heap.text(point.callee.module).starts_with('$');
        if is_query || (index == 0 && point.count == 1 && Located::clause(m, &point.clause).is_some()) {
            continue;
        }
        if lines.len() == CALLERS {
            lines.push("and others".to_owned());
            break;
        }
        let verb = if index == 0 { "in" } else { "called from" };
        lines.push(format!("{verb} {}", waiting(m, backtrace, point)));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// The predicate and the place of a goal in a backtrace.
pub fn waiting(m: &Machine, backtrace: &Backtrace, point: &TracePoint) -> String {
    let place = Located::clause(m, &point.clause).map_or_else(
        || "in an asserted clause".to_owned(),
        |located| format!("at {}", located.line_of(located.span_or_whole(point.goal))),
    );
    let depth = match point.count {
        1 => String::new(),
        count if backtrace.truncated => format!(", over {} deep", counted(count, "call")),
        count => format!(", {} deep", counted(count, "call")),
    };
    format!("{} {place}{depth}", predicate(m, point.callee))
}
