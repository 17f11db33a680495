//! Which file owns which clauses: adding them, and taking them away when a file is loaded again.

use std::rc::Rc;

use super::reading::report_here;
use super::state::{current, loader};
use super::{cells, grammar, warnings};
use crate::builtins::{define, matching};
use crate::compile::Callee;
use crate::database::{Definition, End, Procedure};
use crate::heap::{Atom, Cell};
use crate::lint;
use crate::report::Sources;
use crate::report::words::predicate;
use crate::term::{Diagnostic, Span};
use crate::vm::{Machine, Throws, strip_module};

/// Adds a clause, a grammar rule or a `=>` rule of the text being loaded, and says to what.
pub(super) fn add(m: &mut Machine, term: Cell) -> Throws<Callee> {
    let (mut clause, module) = strip_module(term, loader(m).module);
    if let Some([head, body]) = clause.unpack(Atom::GRAMMAR_RULE) {
        clause = grammar::compile_rule(&mut m.heap, head, body)?;
    }
    let rule = clause.unpack(Atom::MATCH_RULE);
    if let Some([head, body]) = rule {
        clause = matching::translate_rule(&mut m.heap, head, body)?;
    }
    let (callee, stored) = define::prepare(m, clause, module)?;
    m.ensure_lasting_room(stored.bytes())?;
    let procedure = match current(m).is_cell {
        true => cells::hold(m, callee)?,
        false => Some(procedure_for(m, callee)?),
    };
    let Some(procedure) = procedure else {
        return Ok(callee);
    };
    let origin = current(m).input.place.origin();
    let added = m.db.add_clause(&procedure, stored, origin, End::Back);
    m.outdate_tables();
    lint::note_clause(m, procedure.callee, &added);
    if rule.is_some() {
        matching::add_last_resort(m, &procedure, origin)?;
    }
    Ok(callee)
}

/// The predicate that takes the file's next clause for `callee`.
fn procedure_for(m: &mut Machine, callee: Callee) -> Throws<Rc<Procedure>> {
    if current(m).layout.last == Some(callee)
        && let Some(procedure) = m.db.find(callee).filter(|known| known.has_clause_store())
    {
        return Ok(procedure.clone());
    }
    let procedure = claim(m, callee)?;
    let had_clauses = loader(m).file().and_then(|file| file.predicates.insert(procedure.callee, true));
    if had_clauses != Some(true) && !procedure.properties.get().multifile && procedure.callee == callee {
        take_over(m, &procedure);
    }
    warnings::check_together(m, &procedure);
    Ok(procedure)
}

/// The predicate that a program means by `callee` in a clause or a declaration. The file that is
/// being loaded, if any, notes its part in it.
pub fn claim(m: &mut Machine, callee: Callee) -> Throws<Rc<Procedure>> {
    let before = m.db.find(callee).map(|procedure| procedure.definition());
    let procedure = define::own_procedure(m, callee)?;
    cells::ledger(m).undeclared.remove(&callee);
    if let Some(Definition::Import(source)) = &before
        && procedure.callee == callee
        && !m.db.is_library(source.callee.module)
    {
        let (name, module) = (predicate(m, callee), m.heap.text(source.callee.module));
        let message = format!("this {name} replaces the one imported from the module {}", &*module);
        report_here(m, Diagnostic::warning(message));
    }
    if let Some(number) = loader(m).reading().map(|load| load.number) {
        if procedure.callee == callee && !matches!(before, Some(Definition::Clauses)) {
            procedure.declare(|properties| properties.source = number);
        }
        if let Some(file) = loader(m).file() {
            file.predicates.entry(procedure.callee).or_default();
        }
    }
    Ok(procedure)
}

/// The number of the text that is being loaded, or 0.
pub fn current_text(m: &mut Machine) -> u32 {
    loader(m).reading().map_or(0, |load| load.number)
}

/// Erases the clauses of a predicate that another file has defined, with a warning.
fn take_over(m: &mut Machine, procedure: &Procedure) {
    let clauses = procedure.clauses();
    let Some(first) = clauses.iter().find(|clause| clause.origin.source != 0) else {
        return;
    };
    let name = predicate(m, procedure.callee);
    let mut warning = Diagnostic::warning(format!("this replaces the definition of {name} from another file"))
        .with_help(format!("to keep the clauses of both files, declare `:- multifile {name}.` in each"));
    if let Some(source) = m.extensions.get::<Sources>().get(first.origin.source) {
        let start = first.origin.offset as usize;
        warning = warning.with_label(source, Span::new(start, source.line_span(start).end), "it was defined here");
    }
    report_here(m, warning);
    m.db.erase_all(procedure);
}

/// Takes away all that a file has defined. Returns whether it had been loaded.
pub(super) fn unload(m: &mut Machine, name: &str) -> bool {
    let Some(file) = loader(m).files.shift_remove(name) else {
        return false;
    };
    m.outdate_tables();
    for &callee in file.predicates.keys() {
        let procedure = m.procedure(callee);
        for clause in procedure.clauses() {
            if file.texts.contains(&clause.origin.source) {
                m.db.erase(&procedure, &clause);
            }
        }
        // Declarations go with the file that first made them, unless others still have a use for them.
        let declared = procedure.properties.get();
        if declared.tabled == Some(file.texts[0]) {
            procedure.declare(|properties| properties.tabled = None);
            m.db.invalidate(&procedure);
        }
        procedure.declare(|properties| properties.det &= declared.source != file.texts[0]);
        let is_kept =
            declared.multifile || procedure.is_tabled() || (declared.dynamic && declared.source != file.texts[0]);
        if !is_kept && procedure.has_clause_store() && procedure.clause_count() == 0 && !m.db.is_library(callee.module)
        {
            define::undefine(m, &procedure);
        }
    }
    if let Some(module) = file.module {
        m.db.module(module).exports.clear();
        m.scopes.exported.remove(&module);
    }
    let sources = m.extensions.get::<Sources>();
    file.texts.iter().for_each(|&number| sources.remove(number));
    true
}
