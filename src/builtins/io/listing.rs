//! Showing clauses as a programmer would write them.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::handles::{self, put};
use super::write::{Request, append_term, bounded, put_with};
use crate::builtins::{args, builtins, matching};
use crate::compile::{Callee, has_goals};
use crate::database::{Clause, Origin, Procedure};
use crate::heap::{Atom, Cell, Compound, Functor};
use crate::report::Sources;
use crate::stream::StreamId;
use crate::syntax::{Names, Reader, WriteOptions, Writer};
use crate::vm::{Exception, Machine, Outcome, Throws, strip_module};

builtins! { "Listing";
    "portray_clause(@Clause)" => |m, [clause]| portray(m, m.streams.current_output(), clause, &Names::default()),
        "Writes a clause with a goal on each line, letters for variables and a full stop.",
        "with_output_to(string(S), portray_clause((p(X) :- q(X, _)))), S == \"p(A) :-\\n    q(A, _).\\n\"";
    "portray_clause(+Stream, @Clause)" => |m, [stream, clause]| portray(m, handles::output(m, stream)?, clause, &Names::default()),
        "As portray_clause/1, to Stream.", "with_output_to(string(S), portray_clause(current_output, f('A'))), S == \"f('A').\\n\"";
    "portray_clause(+Stream, @Clause, +Options)" => |m, [stream, clause, options]| portray(m, handles::output(m, stream)?, clause, &Request::parse(m, options)?.names),
        "As portray_clause/2, with the option variable_names.",
        "with_output_to(string(S), portray_clause(current_output, f(X), [variable_names(['X'=X])])), S == \"f(X).\\n\"";
    "listing" => |m, []| { let all = m.heap.var()?; listing(m, [all]) },
        "Lists the program's predicates.", "assertz(pet(cat)), with_output_to(string(S), listing), sub_string(S, _, _, _, \"pet(cat).\")";
    "listing(:Predicates)" => listing,
        "Lists the clauses of Name or Name/Arity, those that match a head, or those of each in a list.",
        "assertz(pet(cat)), with_output_to(string(S), listing(pet/1)), S == \":- dynamic pet/1.\\n\\npet(cat).\\n\\n\"";
    "listing(:Predicates, +Options)" => |m, [predicates, options]| args::list(options).and_then(|_| listing(m, [predicates])),
        "The same as listing/1. Options have no effect.",
        "assertz(pet(cat)), with_output_to(string(S), listing(pet/1, [])), sub_string(S, _, _, _, \"pet(cat).\")";
}

/// No predicate of the library has more arguments.
const MAX_LIBRARY_ARITY: usize = 12;

fn portray(m: &mut Machine, id: StreamId, clause: Cell, names: &Names<Cell>) -> Throws<bool> {
    put_with(m, id, |m, text| {
        let writer = Writer::new(&m.heap, m.writing_operators(), WriteOptions::PRINT).with_names(names);
        bounded(m, text, |out| writer.write_clause(out, clause.deref()))
    })
}

/// The predicates that a module defines, by name and arity.
fn own_predicates(m: &Machine, module: Atom) -> Vec<Rc<Procedure>> {
    let own = m.db.procedures().filter(|procedure| procedure.callee.module == module && procedure.has_clause_store());
    let mut own: Vec<_> = own.cloned().collect();
    own.sort_by_cached_key(|procedure| {
        let functor = procedure.callee.functor;
        (m.heap.text(functor.name()).to_string(), functor.arity())
    });
    own
}

/// The predicates that one item of listing/1 means: the module's own, or else any that it can call.
fn meant(m: &mut Machine, item: Cell, module: Atom) -> Throws<Vec<Rc<Procedure>>> {
    let (name, arity) = match item.unpack(Atom::SLASH) {
        _ if item.is_var() || item.as_atom().is_some() => (item, None),
        Some([name, arity]) if arity.is_var() => (name, None),
        Some([name, arity]) => (name, Some(args::natural(arity)?)),
        None => {
            let functor = match item.unpack::<2>(Atom::DOUBLE_SLASH) {
                Some(_) => args::indicator(item, module)?.functor,
                None => args::callable(item)?.functor,
            };
            (functor.name().cell(), Some(functor.arity()))
        }
    };
    let (name, module) = strip_module(name, module);
    let name = (!name.is_var()).then(|| args::atom(name)).transpose()?;
    let mut found = own_predicates(m, module);
    found.retain(|procedure| {
        let functor = procedure.callee.functor;
        name.is_none_or(|name| name == functor.name()) && arity.is_none_or(|arity| arity == functor.arity())
    });
    let Some(name) = name.filter(|_| found.is_empty()) else {
        return Ok(found);
    };
    for count in (0..=MAX_LIBRARY_ARITY).filter(|&count| arity.is_none_or(|arity| arity == count)) {
        found.extend(m.definition(Callee { module, functor: Functor::new(name, count) })?);
    }
    if found.is_empty() { Err(Exception::existence("procedure", item)) } else { Ok(found) }
}

/// Something to write. Names are qualified with the module if there is one.
enum Line {
    Heading(Option<Atom>, Rc<Procedure>),
    /// The flag is set for a `=>` rule.
    Clause(Option<Atom>, Rc<Clause>, bool),
    Blank,
    End,
}

/// Writes each line in a try of its own, so that backtracking frees the copy of each clause.
fn listing(m: &mut Machine, [predicates]: [Cell; 1]) -> Outcome {
    let mut lines = Vec::new();
    for (item, context) in args::declared_items(predicates, m.context())? {
        for procedure in meant(m, item, context)? {
            let Callee { module, functor } = procedure.callee;
            let module = (module != context).then_some(module);
            let pattern = item.as_compound().filter(|head| head.functor == functor && head.name() != Atom::SLASH);
            lines.push(Line::Heading(module, procedure.clone()));
            let mut clauses = procedure.clauses();
            let last_resort = matching::last_resort(m, procedure.callee);
            let is_matching = (clauses.pop_if(|last| last_resort.is_some_and(|it| Rc::ptr_eq(&it, last)))).is_some();
            for clause in clauses {
                let unifies = |head: Compound| m.heap.tentatively(|heap| clause.unify_head(heap, head.raw_args()));
                if pattern.map(unifies).transpose()?.is_none_or(|copy| copy.is_some()) {
                    lines.push(Line::Clause(module, clause, is_matching));
                }
            }
            lines.push(Line::Blank);
        }
        m.heap.ensure_room(size_of_val(&lines[..]))?;
    }
    let id = m.streams.current_output();
    m.for_each(lines.into_iter().chain([Line::End]), move |m, line| {
        match line {
            Line::Heading(module, procedure) => put_with(m, id, |m, text| heading(m, &procedure, module, text))?,
            Line::Clause(module, clause, is_matching) => list_clause(m, id, &clause, module, is_matching)?,
            Line::Blank => put(m, id, "\n")?,
            Line::End => return Ok(true),
        };
        Ok(false)
    })
}

/// `Module:Term`, where the library's modules go by the names that programs use.
fn qualify(m: &mut Machine, module: Option<Atom>, term: Cell) -> Throws<Cell> {
    let Some(module) = module else {
        return Ok(term);
    };
    let name = match m.heap.text(module).strip_prefix('$').filter(|_| m.db.is_library(module)) {
        Some(library) => m.heap.atom(library.split('/').next().unwrap_or(library))?,
        None => module.cell(),
    };
    Ok(m.heap.compound(Atom::COLON, &[name, term])?)
}

fn heading(m: &mut Machine, procedure: &Procedure, module: Option<Atom>, text: &mut String) -> Throws<()> {
    let plain = m.heap.indicator(procedure.callee.functor)?;
    let mut indicator = String::new();
    let qualified = qualify(m, module, plain)?;
    append_term(m, &mut indicator, qualified, WriteOptions::WRITEQ)?;
    if !procedure.has_clause_store() {
        *text += &format!("%   Foreign: {indicator}\n");
        return Ok(());
    }
    let properties = procedure.properties.get();
    for (holds, name) in [(properties.dynamic, "dynamic"), (properties.multifile, "multifile")] {
        if holds {
            *text += &format!(":- {name} {indicator}.\n");
        }
    }
    if procedure.is_tabled() && !properties.moded {
        *text += &format!(":- table {indicator} as variant.\n");
    }
    if !text.is_empty() {
        text.push('\n');
    }
    if procedure.is_tabled() && properties.moded {
        *text += "% tabled using answer subsumption\n";
    }
    Ok(())
}

fn list_clause(
    m: &mut Machine,
    id: StreamId,
    clause: &Clause,
    module: Option<Atom>,
    is_matching: bool,
) -> Throws<bool> {
    let mut term = m.heap.load(&clause.stored)?;
    if let Some([head, body]) = term.unpack(Atom::NECK).filter(|_| is_matching) {
        term = matching::rule_of(&mut m.heap, head, body)?.unwrap_or(term);
    }
    let names = source_names(m, clause.origin, term).unwrap_or_default();
    let shown = match term.unpack(Atom::NECK) {
        Some([head, body]) => {
            let head = qualify(m, module, head)?;
            m.heap.compound(Atom::NECK, &[head, body])?
        }
        None => qualify(m, module, term)?,
    };
    portray(m, id, shown, &names)
}

/// The names that the variables of `clause` have in its source, wherever the two have one shape.
fn source_names(m: &mut Machine, origin: Origin, clause: Cell) -> Option<Names<Cell>> {
    let source = m.extensions.find::<Sources>()?.get(origin.source).filter(|_| !clause.is_ground())?.clone();
    let read = Reader::new()
        .read(source.text(), &mut (origin.offset as usize), &mut m.heap, &m.operators, &m.read_options)
        .ok()??;
    let written: FxHashMap<Cell, &str> =
        read.variables.iter().map(|variable| (variable.node.deref(), variable.name)).collect();
    let (mut names, mut used, mut pending) = (
        Names::default(),
        FxHashSet::default(),
        match (read.term.unpack(Atom::GRAMMAR_RULE), clause.unpack(Atom::NECK)) {
            (Some(rule), Some(translated)) => grammar_counterparts(rule, translated),
            _ => vec![(read.term, clause)],
        },
    );
    while let Some((original, stored)) = pending.pop() {
        if let (Some(original), Some(stored)) = (original.as_compound(), stored.as_compound()) {
            if original.name() == stored.name() {
                pending.extend(original.args().zip(stored.args()));
            }
        } else if let Some(&name) = written.get(&original.deref())
            && stored.is_var()
            && used.insert(name)
        {
            names.insert(stored.deref(), name.to_string());
        }
    }
    Some(names)
}

/// Pairs the head and goals of a grammar rule with those of its clause, which come in the same order.
fn grammar_counterparts([head, body]: [Cell; 2], [new_head, new_body]: [Cell; 2]) -> Vec<(Cell, Cell)> {
    let goals = |body: Cell| {
        let is_control = |part: Cell| has_goals(part) || part.unpack::<1>(Atom::CURLY).is_some();
        let parts = body.subterms_where(is_control);
        parts.filter(move |&part| !is_control(part) && part.as_compound().is_some())
    };
    let name = |goal: Cell| goal.as_compound().map(Compound::name);
    let mut pairs = vec![(head.unpack(Atom::COMMA).map_or(head, |[head, _]| head), new_head)];
    let mut translated = goals(new_body);
    for goal in goals(body) {
        // A list of terminals has become the right side of a unification.
        let counterpart = translated.find_map(|new| match new.unpack(Atom::EQUALS) {
            Some([_, list]) if name(goal) == Some(Atom::CONS) => list.as_compound().map(|_| list),
            _ => (name(new) == name(goal)).then_some(new),
        });
        pairs.extend(counterpart.map(|new| (goal, new)));
    }
    pairs.reverse();
    pairs
}
