//! Clauses of one predicate with others between them.

use crate::compile::Callee;
use crate::report::words::{counted, nearest, predicate};
use crate::term::{Diagnostic, Source, Span};
use crate::vm::Machine;

/// The warning for the clause of `callee` at `here`, which follows one of `between`.
pub fn clauses_apart(
    m: &Machine,
    callee: Callee,
    between: Option<Callee>,
    here: (&Source, Span),
    first: (&Source, Span),
) -> Diagnostic {
    let first_line =
        |(source, span): (&Source, Span)| Span::new(span.start, span.end.min(source.line_span(span.start).end));
    let name = predicate(m, callee);
    let mut warning = Diagnostic::warning(format!("the clauses of {name} are not together"))
        .at(here.0, first_line(here), "")
        .with_label(first.0, first_line(first), "the first is here");
    if let Some(between) = between.filter(|&between| between != callee) {
        let (own, other) = (m.heap.text(callee.functor.name()), m.heap.text(between.functor.name()));
        let before = format!("the clause before this one is for {}", predicate(m, between));
        if *own == *other {
            let wanted = counted(callee.functor.arity(), "argument");
            warning = warning.with_help(format!("{before}: should it have {wanted}?"));
        } else if nearest(&own, [&*other], |other| other).is_some() {
            warning = warning.with_help(format!("{before}: is that misspelt?"));
        }
    }
    warning.with_help(format!("move them together, or declare `:- discontiguous {name}.`"))
}
