//! Slips of punctuation that happen to be valid syntax.

use super::rule::{Profiles, Rule};
use crate::compile::conjuncts;
use crate::heap::{Atom, Cell, Functor};
use crate::report::goals::{goals, same_predicate};
use crate::report::{self, Located};
use crate::syntax::Clause;
use crate::term::{Diagnostic, Source, Span};
use crate::vm::Machine;

/// Warns if a rule that has just been read ends in a comma and takes in the fact after it.
pub fn check_full_stop(m: &mut Machine, source: &Source, clause: &Clause<Cell>) {
    if let Some(comma) = comma_before_fact(source, clause) {
        let fact = Span::new(source.line_span(clause.span.end).start, clause.span.end);
        let warning = Diagnostic::warning("a comma instead of a full stop makes a fact part of the rule before it")
            .at(source, comma, "this should be `.`")
            .with_label(source, fact, "this is now the rule's last goal")
            .with_help("if it is meant as a goal, indent it");
        report::emit(m, warning);
    }
}

/// The last line of the rule stands at the margin, as no other does, and looks like a fact.
fn comma_before_fact(source: &Source, clause: &Clause<Cell>) -> Option<Span> {
    let [head, body] = clause.term.unpack(Atom::NECK)?;
    let (earlier, line) = source.text()[clause.span.range()].rsplit_once('\n')?;
    let at_margin = |line: &str| line.starts_with(char::is_alphanumeric);
    if !at_margin(line) || earlier.lines().skip(1).any(at_margin) {
        return None;
    }
    let last = conjuncts(body).skip(1).last()?;
    let (name, _) = line.split_once('(')?;
    let next_line = source.text()[clause.span.end..].lines().nth(1);
    let is_among_facts = next_line.is_some_and(|next| {
        next.split_once('(').is_some_and(|(same, _)| same == name)
            && next.trim_end().ends_with('.')
            && !next.contains(":-")
    });
    if !is_among_facts && !same_predicate(last, head) {
        return None;
    }
    let comma = clause.span.start + earlier.trim_end().strip_suffix(',')?.len();
    let own = last.variables();
    let shares = (clause.variables.iter()).any(|one| one.first.start < comma && own.contains(&one.node));
    (!shares).then_some(Span::new(comma, comma + 1))
}

/// The full stop before the clause at `span`, if that is indented like one more goal of a rule.
pub(super) fn early_full_stop(source: &Source, span: Span) -> Option<Span> {
    /// How far back the head of the rule is looked for.
    const LINES: usize = 50;
    let indent = |line: &str| line.len() - line.trim_start().len();
    let before = &source.text()[..span.start];
    let code = before.trim_end_matches([' ', '\t']);
    let (own, code) = (before.len() - code.len(), code.strip_suffix('\n')?);
    let stop = code.trim_end_matches([' ', '\t', '\r']).strip_suffix('.')?;
    let mut lines = stop.rsplit('\n').take(LINES).filter(|_| own > 0);
    let is_comment = |line: &str| line.contains('%');
    let head = lines.find(|line| indent(line) < own || is_comment(line) || line.trim_end().ends_with('.'))?;
    let is_rule = head.split_once(":-").is_some_and(|(head, _)| !head.trim().is_empty());
    (is_rule && indent(head) < own && !is_comment(head) && !head.trim_end().ends_with('.'))
        .then_some(Span::new(stop.len(), stop.len() + 1))
}

/// `( X => 3 -> ... )`, which reads as a call of `=>`.
pub(super) fn arrow_as_goal(m: &Machine, _: &Profiles, rule: &Rule) -> Option<Diagnostic> {
    let (goal, [left, _]) = goals(rule.body).find_map(|goal| Some((goal, goal.unpack::<2>(Atom::MATCH_RULE)?)))?;
    if m.resolve_loaded(rule.callee_of(Functor::new(Atom::MATCH_RULE, 2))).is_some() {
        return None;
    }
    let located = Located::clause(m, &rule.clause)?;
    let span = located.span(goal).or(located.span(left))?;
    let arrow = span.start + located.text(span).find("=>")?;
    let warning = Diagnostic::warning("`=>` does not compare numbers");
    Some(warning.at(&located.source, Span::new(arrow, arrow + 2), "write `>=`"))
}
