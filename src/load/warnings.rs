//! The warnings that loading gives about a text's style.

use rustc_hash::FxHashMap;

use super::branches::used_apart;
use super::state::{Place, current, loader};
use crate::compile::Callee;
use crate::database::Procedure;
use crate::heap::{Cell, View};
use crate::report;
use crate::syntax::Clause;
use crate::term::{Diagnostic, Source, Span};
use crate::vm::Machine;

/// The checks that style_check/1 turns on and off.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub singleton: bool,
    pub discontiguous: bool,
}

impl Default for Style {
    fn default() -> Style {
        Style {
            singleton: true,
            discontiguous: true,
        }
    }
}

/// Where a file's predicates stand in it.
#[derive(Default)]
pub(super) struct Layout {
    /// The predicate of the last clause.
    pub last: Option<Callee>,
    first_clauses: FxHashMap<Callee, Place>,
}

/// `name/arity`, for a message.
pub(super) fn predicate_name(m: &Machine, callee: Callee) -> String {
    format!(
        "{}/{}",
        &*m.heap.text(callee.functor.name()),
        callee.functor.arity()
    )
}

/// Looks over a term that has just been read from `source`.
pub(super) fn check_term(m: &mut Machine, source: &Source, clause: &Clause<Cell>) {
    if clause.variables.is_empty() || !loader(m).style.singleton {
        return;
    }
    let may_branch = source.text()[clause.span.range()].contains(';');
    let apart = if may_branch {
        used_apart(clause.term)
    } else {
        FxHashMap::default()
    };
    for variable in &clause.variables {
        let name = variable.name;
        let is_apart = apart.get(&variable.node.bits()) == Some(&true);
        let after_mark = name.strip_prefix('_').and_then(|rest| rest.chars().next());
        let is_marked = after_mark.is_some_and(|next| !next.is_lowercase());
        let warning = match variable.occurrences {
            1 if !is_marked => Diagnostic::warning(format!("singleton variable `{name}`"))
                .at(source, variable.first, "this is its only use in the clause")
                .with_help("check its spelling, or write `_` if its value does not matter"),
            2.. if is_apart && !is_marked => {
                Diagnostic::warning(format!("`{name}` is a singleton in each branch"))
                    .at(
                        source,
                        variable.first,
                        "this is its only use in this branch",
                    )
                    .with_help("check its spelling, or write `_` if its value does not matter")
            }
            2.. if is_marked && !is_apart && !after_mark.is_some_and(char::is_numeric) => {
                Diagnostic::warning(format!(
                    "`{name}` is marked as a singleton, but appears more than once"
                ))
                .at(source, variable.first, "")
            }
            _ => continue,
        };
        report::emit(m, warning);
    }
}

/// Notes that the term being loaded starts a run of clauses for `procedure`.
pub(super) fn check_together(m: &mut Machine, procedure: &Procedure) {
    let (callee, properties) = (procedure.callee, procedure.properties.get());
    let wanted =
        loader(m).style.discontiguous && !properties.discontiguous && !properties.multifile;
    let load = current(m);
    let place = load.input.place.clone();
    if load.layout.last.replace(callee) == Some(callee) {
        return;
    }
    let Some(first) = load.layout.first_clauses.get(&callee).cloned() else {
        load.layout.first_clauses.insert(callee, place);
        return;
    };
    if wanted {
        let name = predicate_name(m, callee);
        let warning = Diagnostic::warning(format!("the clauses of {name} are not together"))
            .at(&place.source, place.span, "")
            .with_label(&first.source, first.span, "the first is here")
            .with_help(format!(
                "move them together, or declare `:- discontiguous {name}.`"
            ));
        report::emit(m, warning);
    }
}

/// Warns if bytes that could not be decoded ended up in `term`, and not just in a comment.
pub(super) fn check_bytes(m: &mut Machine, source: &Source, clause: &Clause<Cell>) {
    const MARK: char = char::REPLACEMENT_CHARACTER;
    let Some(offset) = source.text()[clause.span.range()].find(MARK) else {
        return;
    };
    let is_damaged = |part: Cell| match part.view() {
        View::Atom(atom) => m.heap.text(atom).contains(MARK),
        View::Compound(compound) => m.heap.text(compound.name()).contains(MARK),
        View::String(text) => text.contains(MARK),
        View::Int(code) => code == MARK as i64,
        _ => false,
    };
    if clause.term.subterms().any(is_damaged) {
        let start = clause.span.start + offset;
        let warning = Diagnostic::warning("this text has bytes that are not UTF-8")
            .at(source, Span::new(start, start + MARK.len_utf8()), "")
            .with_help("save the file as UTF-8, or start it with `:- encoding(iso_latin_1).`");
        report::emit(m, warning);
    }
}
