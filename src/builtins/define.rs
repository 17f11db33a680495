//! Checking a clause and finding the predicate that it belongs to, for assert and consult alike.

use std::rc::Rc;

use super::args;
use crate::compile::{Callee, has_goals, head_and_body, is_inlined};
use crate::database::{Definition, Procedure, Properties};
use crate::heap::{Atom, Attributes, Cell, Functor, Heap, Stored};
use crate::vm::{Exception, Machine, Throws, strip_module};

/// The predicates that no program may redefine: those with the `iso` property in SWI-Prolog.
#[rustfmt::skip]
const PROTECTED: &[(&str, &[usize])] = &[
    ("!", &[0]), ("*->", &[2]), (",", &[2]), ("->", &[2]), (":", &[2]), (";", &[2]), ("<", &[2]), ("=", &[2]),
    ("=..", &[2]), ("=:=", &[2]), ("=<", &[2]), ("==", &[2]), ("=\\=", &[2]), (">", &[2]), (">=", &[2]), ("@<",
    &[2]), ("@=<", &[2]), ("@>", &[2]), ("@>=", &[2]), ("\\+", &[1]), ("\\=", &[2]), ("\\==", &[2]), ("abolish",
    &[1]), ("acyclic_term", &[1]), ("arg", &[3]), ("asserta", &[1]), ("assertz", &[1]), ("at_end_of_stream",
    &[0,1]), ("atom", &[1]), ("atom_chars", &[2]), ("atom_codes", &[2]), ("atom_concat", &[3]), ("atom_length",
    &[2]), ("atomic", &[1]), ("bagof", &[3]), ("call", &[1,2,3,4,5,6,7,8]), ("callable", &[1]), ("catch", &[3]),
    ("char_code", &[2]), ("char_conversion", &[2]), ("clause", &[2]), ("close", &[1,2]), ("compare", &[3]),
    ("compound", &[1]), ("copy_term", &[2]), ("current_char_conversion", &[2]), ("current_input", &[1]),
    ("current_op", &[3]), ("current_output", &[1]), ("current_predicate", &[1]), ("current_prolog_flag", &[2]),
    ("discontiguous", &[1]), ("dynamic", &[1]), ("fail", &[0]), ("false", &[0]), ("findall", &[3]), ("float",
    &[1]), ("flush_output", &[0,1]), ("functor", &[3]), ("get_byte", &[1,2]), ("get_char", &[1,2]), ("get_code",
    &[1,2]), ("ground", &[1]), ("halt", &[0,1]), ("initialization", &[1]), ("integer", &[1]), ("is", &[2]),
    ("keysort", &[2]), ("length", &[2]), ("multifile", &[1]), ("nl", &[0,1]), ("nonvar", &[1]), ("number", &[1]),
    ("number_chars", &[2]), ("number_codes", &[2]), ("numbervars", &[3]), ("once", &[1]), ("op", &[3]), ("open",
    &[3,4]), ("peek_byte", &[1,2]), ("peek_char", &[1,2]), ("peek_code", &[1,2]), ("phrase", &[2,3]),
    ("predicate_property", &[2]), ("put_byte", &[1,2]), ("put_char", &[1,2]), ("put_code", &[1,2]), ("read",
    &[1,2]), ("read_term", &[2,3]), ("repeat", &[0]), ("retract", &[1]), ("retractall", &[1]), ("set_input", &[1]),
    ("set_output", &[1]), ("set_prolog_flag", &[2]), ("set_stream_position", &[2]), ("setof", &[3]), ("sort",
    &[2]), ("stream_property", &[2]), ("sub_atom", &[5]), ("subsumes_term", &[2]), ("term_variables", &[2]),
    ("throw", &[1]), ("true", &[0]), ("unify_with_occurs_check", &[2]), ("var", &[1]), ("write", &[1,2]),
    ("write_canonical", &[1,2]), ("write_term", &[2,3]), ("writeq", &[1,2]),
];

/// The predicates of `user` and `system` that any file may add clauses to.
#[rustfmt::skip]
const HOOKS: &[(&str, &[usize])] = &[
    ("term_expansion", &[2,4]), ("goal_expansion", &[2,4]), ("portray", &[1]), ("message_hook", &[3]),
    ("file_search_path", &[2]), ("library_directory", &[1]), ("exception", &[3]),
];

fn is_listed(table: &[(&str, &[usize])], name: &str, arity: usize) -> bool {
    table.iter().any(|&(known, arities)| known == name && arities.contains(&arity))
}

/// Whether programs are forbidden their own definition of this predicate.
pub fn is_protected(name: &str, arity: usize) -> bool {
    is_listed(PROTECTED, name, arity)
}

/// A clause as it is stored, `Head` or `Head :- Body`, and the predicate that it names.
pub fn prepare(m: &mut Machine, clause: Cell, module: Atom) -> Throws<(Callee, Stored)> {
    let (clause, module) = strip_module(clause, module);
    let (head, body) = head_and_body(clause);
    let (call, callee) = args::head(head, module)?;
    let head = without_brackets(strip_module(head, module).0);
    if let Some(record) = Stored::record(head).filter(|_| body == Atom::TRUE.cell() && call.name() != Atom::NECK) {
        m.heap.charge(size_of::<Stored>())?;
        return Ok((callee, record));
    }
    let mut needs_rewriting = false;
    if body != Atom::TRUE.cell() {
        for part in body.subterms_where(has_goals) {
            match part.as_compound() {
                Some(goal) => needs_rewriting |= goal.arity() == 0 || goal.name() == Atom::BAR,
                None if part.is_var() || part == Atom::GUARD.cell() => needs_rewriting = true,
                None if part.as_callable().is_some() => {}
                None => return Err(Exception::type_error("callable", body)),
            }
        }
    }
    let is_flat = head == clause && call.args().all(Cell::is_atomic);
    if !is_flat && !clause.is_acyclic() {
        return Err(Exception::representation("cyclic_term"));
    }
    let body = if needs_rewriting { normalised(&mut m.heap, body, callee.functor)? } else { body };
    let stored = m.heap.scratch(|heap| {
        let term = if body == Atom::TRUE.cell() && call.name() != Atom::NECK {
            head
        } else {
            let body = if callee.module == module { body } else { heap.compound(Atom::COLON, &[module.cell(), body])? };
            heap.compound(Atom::NECK, &[head, body])?
        };
        heap.store(term, Attributes::Drop)
    })?;
    Ok((callee, stored))
}

/// `foo` for `foo()`.
fn without_brackets(goal: Cell) -> Cell {
    let empty = goal.as_compound().filter(|goal| goal.arity() == 0);
    empty.map_or(goal, |goal| goal.name().cell())
}

/// `body` as clause/2 has to show it: with `call(G)` for a variable, `;` for `|` and `foo` for `foo()`.
/// The guard `$` becomes a cut, and a check on the goals after it that blames `owner`.
fn normalised(heap: &mut Heap, body: Cell, owner: Functor) -> Throws<Cell> {
    let whole = heap.var()?;
    let mut pending = vec![(body, whole)];
    while let Some((goal, hole)) = pending.pop() {
        let result = match goal.as_compound().filter(|_| has_goals(goal)) {
            Some(and) if and.name() == Atom::COMMA && and.arg(0) == Atom::GUARD.cell() => {
                let [rest, culprit] = [heap.var()?, heap.indicator(owner)?];
                pending.push((and.arg(1), rest));
                let checked = heap.compound(Atom::GUARDED, &[rest, culprit])?;
                heap.compound(Atom::COMMA, &[Atom::CUT.cell(), checked])?
            }
            Some(construct) => {
                let name = match construct.name() {
                    Atom::BAR => Atom::SEMICOLON,
                    name => name,
                };
                let copy = heap.skeleton(name, construct.arity())?;
                pending.extend(construct.args().zip(args::compound(copy)?.args()));
                copy
            }
            None if goal.is_var() => heap.compound(Atom::CALL, &[goal])?,
            None if goal == Atom::GUARD.cell() => Atom::CUT.cell(),
            None => without_brackets(goal),
        };
        heap.bind(hole, result);
    }
    Ok(whole.deref())
}

/// The error for changing a predicate that may not be changed.
pub fn static_procedure(m: &Machine, callee: Callee) -> Exception {
    Exception::permission("modify", "static_procedure", m.indicator(callee))
}

/// The predicate that a program means when it gives `callee` clauses or declares it. It is defined
/// by clauses from now on, in place of any of the library's that the module used before.
#[inline]
pub fn own_procedure(m: &mut Machine, callee: Callee) -> Throws<Rc<Procedure>> {
    match m.db.find(callee) {
        Some(procedure) if procedure.is_dynamic() => Ok(procedure.clone()),
        _ => match claim(m, callee)? {
            procedure if m.db.is_sealed(&procedure) => Err(static_procedure(m, callee)),
            procedure => Ok(procedure),
        },
    }
}

fn claim(m: &mut Machine, callee: Callee) -> Throws<Rc<Procedure>> {
    let procedure = m.procedure(callee);
    let is_open = |procedure: &Procedure| procedure.is_dynamic() || procedure.properties.get().multifile;
    if procedure.has_clause_store() && (is_open(&procedure) || !m.db.is_library(callee.module)) {
        return Ok(procedure);
    }
    // An imported dynamic predicate is shared, and so is a hook that the library declares.
    let reaches_out = matches!(procedure.definition(), Definition::Import(_))
        || m.db.is_library(callee.module)
        || m.db.find_module(callee.module).is_none();
    if reaches_out
        && let Some(shared) = m.definition(callee)?.filter(|source| {
            is_open(source) && (source.callee == callee || !matches!(source.callee.module, Atom::USER | Atom::SYSTEM))
        })
    {
        return Ok(shared);
    }
    let (name, arity) = (m.heap.text(callee.functor.name()), callee.functor.arity());
    if is_protected(&name, arity) || (m.db.is_library(callee.module) && callee.module != Atom::SYSTEM) {
        return Err(static_procedure(m, callee));
    }
    if callee.module == Atom::SYSTEM {
        if m.definition(callee)?.is_some() {
            return Err(static_procedure(m, callee));
        }
        // What a program adds to `system` is open, and so is never trusted like the library's own.
        procedure.declare(|properties| properties.multifile = true);
    }
    define_hook(m, &procedure);
    m.db.define_by_clauses(&procedure);
    if is_inlined(&name, arity) {
        m.db.invalidate_all();
    }
    Ok(procedure)
}

/// The same, for assert and retract: a predicate that is new is made dynamic, and any other has to be.
#[inline]
pub fn dynamic_procedure(m: &mut Machine, callee: Callee) -> Throws<Rc<Procedure>> {
    let procedure = own_procedure(m, callee)?;
    if !procedure.is_dynamic() {
        if procedure.clause_count() > 0 {
            return Err(static_procedure(m, callee));
        }
        make_dynamic(m, &procedure);
    }
    Ok(procedure)
}

pub fn make_dynamic(m: &mut Machine, procedure: &Procedure) {
    procedure.declare(|properties| properties.dynamic = true);
    m.db.invalidate(procedure);
}

/// Removes a predicate's clauses and declarations, so that its name is free again.
pub fn undefine(m: &mut Machine, procedure: &Procedure) {
    if m.db.is_sealed(procedure) {
        return;
    }
    if procedure.is_tabled() {
        m.outdate_tables();
    }
    let privileged = procedure.properties.get().privileged;
    procedure.properties.set(Properties { privileged, ..Properties::default() });
    m.db.define(procedure, Definition::Undefined);
}

/// Defines `procedure` as a hook with no clauses, if it has the name of one.
pub fn define_hook(m: &mut Machine, procedure: &Procedure) {
    let Callee { module, functor } = procedure.callee;
    if matches!(module, Atom::USER | Atom::SYSTEM) && is_listed(HOOKS, &m.heap.text(functor.name()), functor.arity()) {
        m.db.define_by_clauses(procedure);
        procedure.declare(|properties| (properties.dynamic, properties.multifile) = (true, true));
    }
}

/// A goal with a new variable for each argument.
pub fn general_head(m: &mut Machine, functor: Functor) -> Throws<Cell> {
    Ok(match functor.arity() {
        0 => functor.name().cell(),
        arity => m.heap.skeleton(functor.name(), arity)?,
    })
}
