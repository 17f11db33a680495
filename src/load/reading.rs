//! The loader's loop, which reads terms and deals with them until one needs Prolog.

use super::expansion::Hooks;
use super::state::{self, Place, current, loader};
use super::{cells, clauses, imports, modules, texts, warnings};
use crate::builtins::{args, builtins};
use crate::heap::{Atom, Attributes, Cell};
use crate::syntax::{Reader, SyntaxErrorKind};
use crate::term::{Diagnostic, OutOfMemory, Span};
use crate::vm::{Exception, Machine, Outcome, Step, Throws};
use crate::{lint, report};

builtins! { "Loading";
    "$next_task(-Task)" => |m, [task]| Ok(next_task(m)?.is_some_and(|next| m.unify(task, next))), "", "";
    "$end_loads(+Depth)" => |m, [depth]| args::natural(depth).map(|depth| state::end_loads(m, depth)).map(|()| true), "", "";
    "$load_expanded(+Term)" => |m, terms: [Cell; 1]| take_next(m, &terms).map(|()| true), "", "";
    "$take_branch" => |m, []| Ok(loader(m).reading().map(|load| load.conditions.take()).is_some()), "", "";
    "$report_load_error(+Ball)" => |m, [ball]| report_ball(m, ball).map(|()| true), "", "";
    "$report_failure(+Kind)" => report_failure, "", "";
}

/// The loop lets the machine collect garbage and check its limits after this many terms.
const TERMS_AT_A_TIME: usize = 512;

/// What the hooks for expansion see before a file's first term. It is no clause.
const BEGIN_OF_FILE: &str = "begin_of_file";

/// Ends a built-in by carrying out the load that it has just begun.
pub(super) fn run(m: &mut Machine) -> Outcome {
    let depth = loader(m).loads.len() - 1;
    let outcome = next_task(m).and_then(|task| match task {
        Some(task) => m.call_system("$finish_load", &[Cell::count(depth), task]),
        None => Ok(Step::Succeed),
    });
    if !matches!(outcome, Ok(Step::Call)) {
        state::end_loads(m, depth);
    }
    outcome
}

/// Goes on with the innermost load until there is something for the driver to do, or it is over.
fn next_task(m: &mut Machine) -> Throws<Option<Cell>> {
    let (mut reader, mut hooks) = (Reader::new(), Hooks::find(m));
    for _ in 0..TERMS_AT_A_TIME {
        let Some(load) = loader(m).reading() else {
            return next_initialization(m);
        };
        let result = if let Some((stored, ())) = load.expanded.pop_front() {
            let term = m.heap.load(&stored)?;
            load_term(m, term, &mut hooks)
        } else if !std::mem::replace(&mut load.has_begun, true) && !load.is_cell {
            let start = m.heap.atoms.constant(BEGIN_OF_FILE).cell();
            if hooks.may_expand(start) { task(m, "expand", start) } else { Ok(None) }
        } else if let Some(term) = read_term(m, &mut reader)? {
            consider(m, term, &mut hooks)
        } else {
            continue;
        };
        match result {
            Ok(None) => {}
            Ok(task) => return Ok(task),
            Err(error) => report_exception(m, error)?,
        }
    }
    m.heap.fuel.exhaust();
    Ok(Some(Atom::TRUE.cell()))
}

/// The next term, which is `end_of_file` at the end, or `None` after a syntax error.
fn read_term(m: &mut Machine, reader: &mut Reader<Cell>) -> Throws<Option<Cell>> {
    let input = &current(m).input;
    let (source, mut offset, damaged) = (input.place.source.clone(), input.offset, input.damaged);
    let text = &source.text()[..input.end];
    let read = reader.read(text, &mut offset, &mut m.heap, m.scopes.for_reading(), &m.read_options);
    let load = current(m);
    load.input.offset = offset;
    let is_skipping = load.conditions.is_skipping();
    match read {
        Ok(None) => Ok(Some(Atom::END_OF_FILE.cell())),
        Ok(Some(clause)) => {
            load.input.place.span = clause.span;
            if !is_skipping {
                warnings::check_term(m, &source, &clause);
                if damaged {
                    warnings::check_bytes(m, &source, &clause);
                }
            }
            Ok(Some(clause.term))
        }
        Err(error) if error.kind == SyntaxErrorKind::OutOfMemory => Err(OutOfMemory.into()),
        Err(_) if is_skipping => Ok(None),
        Err(error) => {
            cells::report_error(m, error.ball(), error.to_diagnostic(&source));
            lint::note_unread(m, &source.text()[error.clause.range()]);
            Ok(None)
        }
    }
}

/// The goal of `:- Goal` or `?- Goal`.
fn directive(term: Cell) -> Option<Cell> {
    let [goal] = term.unpack(Atom::NECK).or_else(|| term.unpack(Atom::QUERY))?;
    Some(goal)
}

/// Deals with a term as it was read.
fn consider(m: &mut Machine, term: Cell, hooks: &mut Hooks) -> Throws<Option<Cell>> {
    if let Some(goal) = directive(term).and_then(Cell::as_callable) {
        let name = m.heap.text(goal.name());
        if let ("if" | "elif", 1) | ("else" | "endif", 0) = (&*name, goal.arity()) {
            return match branch(m, &name) {
                true => task(m, "condition", goal.arg(0)),
                false => Ok(None),
            };
        }
    }
    let load = current(m);
    if term == Atom::END_OF_FILE.cell() {
        if let Some(outer) = load.outer.pop() {
            load.input = outer;
            return Ok(None);
        }
        // A hook may replace the end of the text, but it sees the end only once.
        load.input.offset = load.input.end;
        if std::mem::replace(&mut load.is_at_end, true) {
            return load_term(m, term, hooks);
        }
    } else if load.conditions.is_skipping() {
        return Ok(None);
    }
    if hooks.may_expand(term) {
        return task(m, "expand", term);
    }
    load_term(m, term, hooks)
}

/// Follows a directive of conditional compilation. Returns whether to try its condition.
fn branch(m: &mut Machine, keyword: &str) -> bool {
    let load = current(m);
    let conditions = &mut load.conditions;
    let is_to_try = match keyword {
        "if" => Some(conditions.open(load.input.place.clone())),
        "elif" => conditions.next_branch(),
        "else" => conditions.next_branch().map(|_| conditions.take()).map(|()| false),
        _ => conditions.close().map(|_| false),
    };
    if is_to_try.is_none() {
        report_here(m, Diagnostic::error(format!("this `{keyword}` has no `:- if` before it")));
    }
    is_to_try == Some(true)
}

/// Deals with a term that needs no more expansion.
fn load_term(m: &mut Machine, term: Cell, hooks: &mut Hooks) -> Throws<Option<Cell>> {
    if term == Atom::END_OF_FILE.cell() {
        return finish(m).map(|()| None);
    }
    if term.as_atom().is_some_and(|name| &*m.heap.text(name) == BEGIN_OF_FILE) {
        return Ok(None);
    }
    if term.is_list() && term.is_acyclic() {
        return take_next(m, &args::list(term)?).map(|()| None);
    }
    let Some(goal) = directive(term) else {
        match clauses::add(m, term) {
            Ok(callee) if hooks.is_hook(callee) => *hooks = Hooks::find(m),
            Ok(_) => {}
            Err(error) => report_refusal(m, term, error)?,
        }
        return Ok(None);
    };
    let call = args::callable(goal)?;
    if current(m).is_cell {
        cells::settle(m)?;
    }
    match (&*m.heap.text(call.name()), call.arity()) {
        ("module", 2 | 3) => modules::declare(m, call.arg(0), call.arg(1))?,
        ("include", 1) => texts::include(m, call.arg(0))?,
        ("encoding", 1) => texts::set_encoding(m, call.arg(0))?,
        _ => return task(m, "directive", goal),
    }
    *hooks = Hooks::find(m);
    Ok(None)
}

/// `kind(Module:Term)`, for the driver.
fn task(m: &mut Machine, kind: &'static str, term: Cell) -> Throws<Option<Cell>> {
    let module = loader(m).module;
    let qualified = m.heap.compound(Atom::COLON, &[module.cell(), term])?;
    Ok(Some(m.heap.structure(kind, &[qualified])?))
}

/// Does what is left to do at the end of the text.
fn finish(m: &mut Machine) -> Throws<()> {
    state::restore_settings(m);
    if current(m).is_cell {
        cells::settle(m)?;
    }
    while let Some(place) = current(m).conditions.close() {
        let error = Diagnostic::error("this `if` has no `:- endif` after it");
        report::emit(m, error.at(&place.source, place.span, ""));
    }
    lint::check_rules(m);
    if current(m).is_cell {
        lint::check_cell(m);
    }
    // What goes wrong with an import is the fault of the directive that asked for it.
    let asking = loader(m).loads.iter().nth_back(1).map(|outer| outer.input.place.clone());
    let load = current(m);
    load.input.place = asking.unwrap_or_else(|| Place { span: Span::default(), ..load.input.place.clone() });
    let imports = load.imports.clone();
    match loader(m).file().and_then(|file| file.module) {
        Some(module) => {
            modules::check_exports(m, module)?;
            imports::import(m, &[module], &imports)
        }
        None => Ok(()),
    }
}

fn next_initialization(m: &mut Machine) -> Throws<Option<Cell>> {
    let Some(load) = loader(m).loads.last_mut() else {
        return Ok(None);
    };
    let Some((goal, place)) = load.initializations.pop_front() else {
        return Ok(None);
    };
    load.input.place = place;
    let goal = m.heap.load(&goal)?;
    Ok(Some(m.heap.structure("initialization", &[goal])?))
}

/// Has the loop take these terms before any others.
fn take_next(m: &mut Machine, terms: &[Cell]) -> Throws<()> {
    for &term in terms.iter().rev() {
        let stored = m.heap.store(term, Attributes::Drop)?;
        m.heap.charge(stored.bytes())?;
        if let Some(load) = loader(m).reading() {
            load.expanded.push_front(stored, ());
        }
    }
    Ok(())
}

/// Reports a diagnostic that concerns the term being loaded, if there is one.
pub(super) fn report_here(m: &mut Machine, diagnostic: Diagnostic) {
    let diagnostic = placed(m, diagnostic);
    report::emit(m, diagnostic);
}

fn placed(m: &mut Machine, diagnostic: Diagnostic) -> Diagnostic {
    match (loader(m).location(), &diagnostic.primary) {
        (None, _) => diagnostic,
        (Some((source, span)), None) => diagnostic.at(&source, span, ""),
        (Some((source, span)), Some(label)) => {
            match label.source == source && span.range().contains(&label.span.start) {
                true => diagnostic,
                false => diagnostic.with_label(&source, span, "while loading this"),
            }
        }
    }
}

/// Reports an error and goes on, unless it is one that stops the whole goal.
pub(super) fn report_exception(m: &mut Machine, error: Exception) -> Throws<()> {
    let ball = m.ball_of(error)??;
    m.backtrace = None;
    report_ball(m, ball)
}

/// Reports that `term` could not be added, as the slip that caused it if that is plain.
fn report_refusal(m: &mut Machine, term: Cell, error: Exception) -> Throws<()> {
    let Place { source, span, .. } = current(m).input.place.clone();
    lint::note_unread(m, &source.text()[span.range()]);
    let clause = m.heap.export(term)?;
    let Some(slip) = lint::misshapen(m, &source, span, &clause) else {
        return Err(error);
    };
    let ball = m.ball_of(error)??;
    let ball = m.heap.export(ball)?;
    cells::report_error(m, ball, slip);
    Ok(())
}

fn report_ball(m: &mut Machine, ball: Cell) -> Throws<()> {
    let ball = m.heap.export(ball)?;
    let place = loader(m).location();
    let directive = place.as_ref().map(|(source, span)| (source, span.start));
    let diagnostic = report::describe_error_in(m, &ball, directive);
    let diagnostic = placed(m, diagnostic);
    cells::report_error(m, ball, diagnostic);
    Ok(())
}

fn report_failure(m: &mut Machine, [kind]: [Cell; 1]) -> Throws<bool> {
    let message = format!("this {} failed", &*m.heap.text(args::atom(kind)?));
    report_here(m, Diagnostic::warning(message));
    Ok(true)
}
