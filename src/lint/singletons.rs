//! Variables that occur once, or more often than their names promise. SWI-Prolog warns of the same.

use super::branches::used_apart;
use super::punctuation::early_full_stop;
use crate::heap::{Atom, Cell};
use crate::report::{self, words};
use crate::syntax::{Clause, Variable};
use crate::term::{Diagnostic, Source};
use crate::vm::Machine;

/// The most variables that one warning points at.
const SHOWN: usize = 8;

/// What follows the `_` of a name that says "this occurs once": `_Name` or `_1`, but not `_name`.
fn mark(variable: &Variable<Cell>) -> Option<char> {
    let next = variable.name.strip_prefix('_')?.chars().next();
    next.filter(|next| !next.is_lowercase())
}

/// Looks over a term that has just been read from `source`.
pub fn check_singletons(m: &mut Machine, source: &Source, clause: &Clause<Cell>) {
    let is_lone = |variable: &&Variable<Cell>| variable.occurrences == 1 && mark(variable).is_none();
    let lone: Vec<_> = clause.variables.iter().filter(is_lone).take(SHOWN).collect();
    if !lone.is_empty() {
        let warning = singletons(m, source, clause, &lone);
        report::emit(m, warning);
    }
    let apart = may_be_apart(source, clause).then(|| used_apart(clause.term));
    let is_apart = |variable: &Variable<Cell>| {
        (apart.as_ref()).is_some_and(|apart| apart.get(&variable.node.bits()) == Some(&true))
    };
    let is_split =
        |variable: &&Variable<Cell>| variable.occurrences > 1 && mark(variable).is_none() && is_apart(variable);
    for Variable { name, first, .. } in clause.variables.iter().filter(is_split).take(SHOWN) {
        let warning = Diagnostic::warning(format!("`{name}` is a singleton in each branch"))
            .at(source, *first, "this is its only use in this branch")
            .with_help("check its spelling, or write `_` if its value does not matter");
        report::emit(m, warning);
    }
    let is_repeated = |variable: &&Variable<Cell>| {
        variable.occurrences > 1 && mark(variable).is_some_and(|next| !next.is_numeric()) && !is_apart(variable)
    };
    for Variable { name, first, .. } in clause.variables.iter().filter(is_repeated).take(SHOWN) {
        let warning = Diagnostic::warning(format!("`{name}` is marked as a singleton, but appears more than once"))
            .at(source, *first, "")
            .with_help("if these are one variable, drop the `_`; if not, write `_` for each");
        report::emit(m, warning);
    }
}

/// A quick look at the text: such a variable starts in the body, and has a `;` between its uses.
fn may_be_apart(source: &Source, clause: &Clause<Cell>) -> bool {
    let text = &source.text()[clause.span.range()];
    let Some(last) = text.rfind(';') else {
        return false;
    };
    // Every neck has one of these characters.
    let body = text.find(['-', '=']).unwrap_or(0)..last;
    let branches = text.matches(';').count() + 1;
    clause.variables.iter().any(|variable| {
        (2..=branches).contains(&variable.occurrences) && body.contains(&(variable.first.start - clause.span.start))
    })
}

fn singletons(m: &Machine, source: &Source, clause: &Clause<Cell>, lone: &[&Variable<Cell>]) -> Diagnostic {
    let names = words::series(lone.iter().map(|one| format!("`{}`", one.name)), "and");
    let plural = if lone.len() == 1 { "" } else { "s" };
    let mut warning = Diagnostic::warning(format!("singleton variable{plural} {names}")).at(
        source,
        lone[0].first,
        "this is its only use in the clause",
    );
    for other in &lone[1..] {
        warning = warning.with_label(source, other.first, "");
    }
    let is_rule = clause.term.unpack::<2>(Atom::NECK).is_some();
    if let Some(stop) = early_full_stop(source, clause.span).filter(|_| !is_rule) {
        return warning.with_label(source, stop, "this ends the rule: should it be `,`?");
    }
    // Two spellings of one name are both singletons, and need only one suggestion.
    let slip = lone.iter().rev().find_map(|one| {
        let named = clause.variables.iter().filter(|other| !other.name.starts_with('_'));
        let is_numbered_twin = |other: &str| stem(other) == stem(one.name) && other != one.name;
        let meant = words::nearest(one.name, named.filter(|other| !is_numbered_twin(other.name)), |other| other.name)?;
        Some(format!("is `{}` a slip for `{}`?", one.name, meant.name))
    });
    let atom = || lone.iter().find_map(|one| as_atom(m, clause, one));
    warning.help.extend(slip.or_else(atom));
    warning.with_help("write `_` where the value does not matter")
}

/// A name without what tells `List1` from `List2`, and `Xs` from `X`.
fn stem(name: &str) -> &str {
    name.trim_end_matches(|last: char| last.is_numeric() || last == 's')
}

/// Advice for a variable that looks like a proper name.
fn as_atom(m: &Machine, clause: &Clause<Cell>, variable: &Variable<Cell>) -> Option<String> {
    let (name, lower) = (variable.name, variable.name.to_lowercase());
    let is_word = name.chars().count() > 2 && name.chars().skip(1).all(char::is_lowercase);
    let is_in_plain_fact = clause.term.unpack::<2>(Atom::NECK).is_none()
        && clause.variables.iter().all(|other| other.occurrences == 1)
        && clause.term.as_compound().is_some_and(|fact| fact.args().all(|arg| arg.as_compound().is_none()));
    let is_known = m.heap.atoms.find(&lower).is_some() && !matches!(&*lower, "head" | "tail" | "rest" | "list");
    (is_word && !name.starts_with('_') && (is_in_plain_fact || is_known))
        .then(|| format!("a capital starts a variable: did you mean the atom `{lower}`, or `'{name}'`?"))
}
