//! Terms that read well but cannot be clauses, because of a slip of punctuation or spelling.

use super::punctuation::early_full_stop;
use crate::report::Located;
use crate::report::words::excerpt;
use crate::term::{Diagnostic, NodeId, Source, Span, Term};
use crate::vm::Machine;

/// The slip in `clause`, which was read at `span` and has been refused, if it is a known one.
pub fn misshapen(m: &Machine, source: &Source, span: Span, clause: &Term) -> Option<Diagnostic> {
    let rule = clause.as_compound(":-").or(clause.as_compound("-->"));
    if let Some(stop) = early_full_stop(source, span).filter(|_| rule.is_none()) {
        let error = Diagnostic::error("a full stop ends the rule too early")
            .at(source, stop, "this should be `,`")
            .with_label(source, span, "so this is read as a clause of its own");
        return Some(error.with_help(JOINING));
    }
    let located = Located::query(m, source, span.start, clause);
    let head = rule.map_or_else(|| clause.clone(), |[head, _]| head);
    if head.is_var() {
        let span = located.span(head.root())?;
        let name = excerpt(located.text(span));
        let error = Diagnostic::error(format!("`{name}` is a variable, so it cannot name a predicate"));
        let label = "a name that starts with a capital or `_` is a variable";
        return Some((error.at(source, span, label)).with_help("start it with a small letter"));
    }
    let operator = head.name().filter(|_| head.arity() == 2)?;
    let at = infix_span(&located, &head, operator)?;
    Some(match operator {
        "," => Diagnostic::error("a clause ends with a comma instead of a full stop")
            .at(source, at, "this should be `.`, or `:-` if a rule's body follows")
            .with_help(JOINING),
        ":" | "=" | "->" if head.arg(0)?.arity() > 0 && head == *clause => {
            Diagnostic::error(format!("`{operator}` does not define a predicate"))
                .at(source, at, "")
                .with_help("a rule is written `Head :- Body`, with no space inside `:-`")
        }
        _ => return None,
    })
}

const JOINING: &str = "a comma joins goals within a clause, and a full stop ends the clause";

/// Where `operator` is written between the two arguments of `term`.
fn infix_span(located: &Located<NodeId>, term: &Term, operator: &str) -> Option<Span> {
    let (whole, left) = (located.span(term.root())?, located.span(term.arg(0)?.root())?);
    let rest = located.text(Span::new(left.end.min(whole.end), whole.end));
    let after = rest.trim_start().strip_prefix(operator)?;
    let end = whole.end - after.len();
    (left.start == whole.start).then_some(Span::new(end - operator.len(), end))
}
