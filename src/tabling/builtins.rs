//! Declaring tabled predicates, and abolishing their tables.

use std::rc::Rc;

use super::evaluate::Tables;
use super::modes::Modes;
use super::table::{Predicate, Table};
use crate::builtins::{args, builtins, define};
use crate::compile::Callee;
use crate::heap::{Atom, Cell, Compound, Heap};
use crate::load;
use crate::vm::{Exception, Machine, Outcome, Throws, strip_module};

builtins! { "Tabling";
    "table(:Predicates)" => table,
        "The predicates remember their answers, and so end on cyclic data and left recursion. Each is Name/Arity, Name//Arity or a head with modes, as in path(_, _, min).",
        "table(p/1), assertz((p(X) :- p(X))), assertz(p(1)), findall(X, p(X), [1])";
    "untable(:Predicates)" => untable, "The predicates are no longer tabled.",
        "table(p/1), untable(p/1), \\+ predicate_property(p(_), tabled)";
    "tnot(:Goal)" => tnot, "Goal, which is tabled and does not depend on this call, has no solution.",
        "table(p/1), assertz(p(1)), tnot(p(2))";
    "abolish_all_tables" => abolish_all, "Forgets the answers of all tabled predicates.",
        "table(p/1), assertz(p(1)), \\+ p(2), assertz(p(2)), abolish_all_tables, p(2)";
    "abolish_module_tables(+Module)" => abolish_module, "Forgets the answers of the tabled predicates in Module.",
        "table(p/1), assertz(p(1)), \\+ p(2), assertz(p(2)), abolish_module_tables(user), p(2)";
    "abolish_table_subgoals(:Goal)" => abolish_subgoals, "Forgets the answers of the calls that unify with Goal.",
        "table(p/1), assertz(p(1)), \\+ p(2), assertz(p(2)), abolish_table_subgoals(p(_)), p(2)";
    "current_table(:Goal, -Table)" => current_table,
        "There is a table for a variant of Goal, or for each Goal in turn if it is unbound. Table is an integer that identifies it.",
        "table(p/1), assertz(p(1)), p(_), current_table(p(_), _), \\+ current_table(p(1), _)";
    "$$set_answer(+Values, +Table, +Index)" => set_answer, "", "";
}

/// Options that change no answer here.
const HARMLESS: &[&str] = &["variant", "subsumptive", "shared", "private", "opaque"];

/// Options that would.
#[rustfmt::skip]
const UNSUPPORTED: &[&str] = &[
    "incremental", "monotonic", "lazy", "max_answers", "subgoal_abstract", "answer_abstract",
];

struct Declaration {
    callee: Callee,
    modes: Modes,
    is_dynamic: bool,
}

/// What a term declares, which may have `as Options` after any part.
fn declarations(m: &mut Machine, term: Cell) -> Throws<Vec<Declaration>> {
    let with_options = m.heap.atoms.constant("as");
    let items = |term, module, is_dynamic| -> Throws<_> {
        let items = args::declared_items(term, module)?.into_iter().rev();
        Ok(items.map(move |(item, module)| (item, module, is_dynamic)))
    };
    let (mut found, mut pending) = (Vec::new(), Vec::from_iter(items(term, m.context(), false)?));
    while let Some((item, module, is_dynamic)) = pending.pop() {
        if let Some([inner, options]) = item.unpack(with_options) {
            pending.extend(items(inner, module, asks_dynamic(m, options)? || is_dynamic)?);
            continue;
        }
        let (head, callee) = args::head(item, module)?;
        let (callee, modes) = match (head.name(), head.arity()) {
            (Atom::SLASH | Atom::DOUBLE_SLASH, 2) => (args::indicator(item, module)?, Modes::default()),
            _ => (callee, Modes::of(m, head, module)?),
        };
        found.push(Declaration { callee, modes, is_dynamic });
    }
    Ok(found)
}

/// Checks the options, and says whether `dynamic` is among them.
fn asks_dynamic(m: &Machine, options: Cell) -> Throws<bool> {
    let mut is_dynamic = false;
    for (option, _) in args::declared_items(options, Atom::USER)? {
        match &*m.heap.text(args::callable(option)?.name()) {
            "dynamic" => is_dynamic = true,
            name if HARMLESS.contains(&name) => {}
            name if UNSUPPORTED.contains(&name) => {
                let advice = "use a plain table, and abolish_all_tables when its facts change";
                let error = Exception::unsupported(format!("tables `as {name}`"));
                return Err(error.with_message(advice));
            }
            _ => return Err(Exception::domain("table_option", option)),
        }
    }
    Ok(is_dynamic)
}

fn table(m: &mut Machine, [predicates]: [Cell; 1]) -> Throws<bool> {
    let tables = Tables::of(m);
    for declared in declarations(m, predicates)? {
        m.ensure_lasting_room(0)?;
        let (procedure, text) = (load::claim(m, declared.callee)?, load::current_text(m));
        let callee = procedure.callee;
        if m.db.is_sealed(&procedure) {
            return Err(define::static_procedure(m, callee));
        }
        procedure.declare(|properties| {
            properties.tabled = Some(text);
            properties.moded = !declared.modes.is_empty();
            properties.dynamic |= declared.is_dynamic;
        });
        m.db.invalidate(&procedure);
        let predicates = &mut tables.state().predicates;
        if (predicates.get(&callee)).is_none_or(|known| known.modes != declared.modes) {
            predicates.insert(callee, Predicate::new(callee, declared.modes));
        }
    }
    Ok(true)
}

fn untable(m: &mut Machine, [predicates]: [Cell; 1]) -> Throws<bool> {
    for declared in declarations(m, predicates)? {
        let Some(procedure) = m.resolve_loaded(declared.callee) else {
            continue;
        };
        if procedure.is_tabled() {
            if m.db.is_sealed(&procedure) {
                return Err(define::static_procedure(m, procedure.callee));
            }
            procedure.declare(|properties| properties.tabled = None);
            m.db.invalidate(&procedure);
            let is_its_own = |callee| callee == procedure.callee;
            Tables::of(m).state().abolish(is_its_own, |_| true);
        }
    }
    Ok(true)
}

fn tnot(m: &mut Machine, [goal]: [Cell; 1]) -> Outcome {
    let (_, callee) = args::head(goal, m.context())?;
    if m.definition(callee)?.is_some_and(|found| !found.is_tabled()) {
        let culprit = m.indicator(callee);
        return Err(Exception::permission("tnot", "non_tabled_procedure", culprit));
    }
    let negation = m.heap.compound(Atom::NOT_PROVABLE, &[goal])?;
    m.call(negation, m.context())
}

fn abolish_all(m: &mut Machine, []: [Cell; 0]) -> Throws<bool> {
    m.outdate_tables();
    Ok(true)
}

fn abolish_module(m: &mut Machine, [module]: [Cell; 1]) -> Throws<bool> {
    let module = args::atom(module)?;
    (Tables::of(m).state()).abolish(|callee| callee.module == module, |_| true);
    Ok(true)
}

fn abolish_subgoals(m: &mut Machine, [goal]: [Cell; 1]) -> Throws<bool> {
    let (goal, callee) = args::head(goal, m.context())?;
    if let Some(procedure) = m.resolve_loaded(callee) {
        Tables::of(m).state().abolish(
            |callee| callee == procedure.callee,
            |table| m.heap.tentatively(|heap| unifies(heap, table, goal)),
        );
    }
    Ok(true)
}

fn current_table(m: &mut Machine, [goal, identity]: [Cell; 2]) -> Outcome {
    let (goal, module) = strip_module(goal, m.context());
    let wanted = match goal.is_var() {
        true => None,
        false => {
            let (_, callee) = args::head(goal, module)?;
            Some(m.resolve_loaded(callee).map_or(callee, |found| found.callee))
        }
    };
    let predicates: Vec<_> = (Tables::of(m).state().predicates.values())
        .filter(|own| wanted.map_or(own.callee.module == module, |it| it == own.callee))
        .cloned()
        .collect();
    let mut pairs = Vec::new();
    for predicate in predicates {
        let functor = predicate.callee.functor;
        for table in predicate.tables() {
            let arguments: Vec<_> = m.heap.load_flat(&table.call, functor.arity())?.collect();
            let call = m.heap.goal(functor.name(), &arguments)?;
            if goal.is_var() || m.heap.variant(call, goal) {
                let address = Cell::count(Rc::as_ptr(&table).addr());
                pairs.push(m.heap.compound(Atom::MINUS, &[call, address])?);
            }
        }
    }
    let pattern = m.heap.compound(Atom::MINUS, &[goal, identity])?;
    m.unify_each(pattern, &pairs)
}

/// Whether the table's call unifies with `goal`. One that there is no room to look at may as well go.
fn unifies(heap: &mut Heap, table: &Table, goal: Compound) -> bool {
    let call = heap.load_flat(&table.call, goal.arity()).ok();
    call.is_none_or(|call| call.zip(goal.args()).all(|(own, arg)| heap.unify(own, arg)))
}

fn set_answer(m: &mut Machine, [values, table, index]: [Cell; 3]) -> Throws<bool> {
    let (table, index) = (args::natural(table)?, args::natural(index)?);
    let values = args::compound(values)?;
    (Tables::of(m).state()).set_best(m, values.raw_args(), table, index)?;
    Ok(true)
}
