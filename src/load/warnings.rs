//! The warnings that loading gives about a text's style.

use rustc_hash::FxHashMap;

use super::state::{Place, current, loader};
use crate::compile::Callee;
use crate::database::Procedure;
use crate::heap::{Cell, View};
use crate::syntax::Clause;
use crate::term::{Diagnostic, Source, Span};
use crate::vm::Machine;
use crate::{lint, report};

/// The checks that style_check/1 turns on and off.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub singleton: bool,
    pub discontiguous: bool,
}

impl Default for Style {
    fn default() -> Style {
        Style { singleton: true, discontiguous: true }
    }
}

/// Where a file's predicates stand in it.
#[derive(Default)]
pub(super) struct Layout {
    /// The predicate of the last clause.
    pub last: Option<Callee>,
    first_clauses: FxHashMap<Callee, Place>,
}

/// Looks over a term that has just been read from `source`.
pub(super) fn check_term(m: &mut Machine, source: &Source, clause: &Clause<Cell>) {
    if !clause.variables.is_empty() && loader(m).style.singleton {
        lint::check_singletons(m, source, clause);
    }
    lint::check_full_stop(m, source, clause);
}

/// Notes that the term being loaded starts a run of clauses for `procedure`.
pub(super) fn check_together(m: &mut Machine, procedure: &Procedure) {
    let (callee, properties) = (procedure.callee, procedure.properties.get());
    let wanted = loader(m).style.discontiguous && !properties.discontiguous && !properties.multifile;
    let load = current(m);
    let place = load.input.place.clone();
    let between = load.layout.last.replace(callee);
    if between == Some(callee) {
        return;
    }
    let Some(first) = load.layout.first_clauses.get(&callee).cloned() else {
        load.layout.first_clauses.insert(callee, place);
        return;
    };
    if wanted {
        let (here, first) = ((&place.source, place.span), (&first.source, first.span));
        let warning = lint::clauses_apart(m, callee, between, here, first);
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

/// Where the clauses of a file start. As in SWI-Prolog, any `#` at its very start acts like `#!`.
pub(super) fn hash_line_end(m: &mut Machine, source: &Source) -> usize {
    if !source.text().starts_with('#') || source.text().starts_with("#!") {
        return 0;
    }
    let line = source.line_span(0);
    let warning = Diagnostic::warning("`#` does not start a comment, except on the first line")
        .with_help("start a comment with `%`");
    report::emit(m, warning.at(source, line, "this line is skipped"));
    line.end
}
