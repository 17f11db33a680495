//! References to clauses. One is the term `'$clause'(N)`, where N is the generation that added it.

use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::clauses::{assert, for_each_clause, head_and_body_arguments, is_readable, readable};
use super::define::general_head;
use super::{args, builtins};
use crate::compile::head_and_body;
use crate::database::{Clause, ClauseKind, End, Procedure, Standing};
use crate::heap::{Atom, Cell};
use crate::report::Sources;
use crate::vm::{Exception, Extension, Machine, Outcome, Part, Step, Throws, strip_module};

builtins! { "References to clauses";
    "assertz(:Clause, -Reference)" => |m, arguments| assert_referring(m, arguments, End::Back),
        "As assertz/1, and gives a reference to the clause.", "assertz(n(1), Ref), erase(Ref), \\+ n(1)";
    "assert(:Clause, -Reference)" => |m, arguments| assert_referring(m, arguments, End::Back),
        "The same as assertz/2.", "assert(n(1), Ref), erase(Ref), \\+ n(1)";
    "asserta(:Clause, -Reference)" => |m, arguments| assert_referring(m, arguments, End::Front),
        "As asserta/1, and gives a reference to the clause.", "assertz(n(2)), asserta(n(1), Ref), nth_clause(n(_), 1, Ref)";
    "clause(:Head, ?Body, ?Reference)" => clause,
        "As clause/2, with a reference to the clause.", "assertz(n(1), Ref), clause(Head, true, Ref), Head == n(1)";
    "erase(+Reference)" => erase, "Removes a clause or a record.", "assertz(n(1), Ref), erase(Ref), \\+ n(1)";
    "nth_clause(:Head, ?Number, ?Reference)" => nth_clause,
        "Reference is the clause with this number, counted from 1, of the predicate of Head.",
        "assertz(n(a)), assertz(n(b), Ref), nth_clause(_, N, Ref), N == 2";
    "clause_property(+Reference, ?Property)" => clause_property,
        "The clause has the property fact, erased, predicate(Indicator), module(M), file(F) or line_count(N).",
        "assertz(n(1), Ref), clause_property(Ref, fact)";
}

/// What a reference costs in the table.
const REFERENCE_BYTES: usize = 48 + size_of::<Clause>();

type Referent = (Rc<Procedure>, Rc<Clause>);

/// The clauses that references have been made to, by their generation.
#[derive(Default)]
struct References {
    clauses: FxHashMap<u64, (Rc<Procedure>, Weak<Clause>)>,
    /// The size at which to forget the clauses that are gone.
    next_sweep: usize,
}

impl Extension for References {
    fn bytes(&self) -> usize {
        self.clauses.len() * REFERENCE_BYTES
    }
}

fn reference(m: &mut Machine, procedure: &Rc<Procedure>, clause: &Rc<Clause>) -> Throws<Cell> {
    let table = m.extensions.get::<References>();
    if table.clauses.len() >= table.next_sweep {
        table.clauses.retain(|_, (_, clause)| clause.strong_count() > 0);
        table.next_sweep = 2 * table.clauses.len() + 64;
    }
    table.clauses.insert(clause.born, (procedure.clone(), Rc::downgrade(clause)));
    Ok(m.heap.structure("$clause", &[Cell::count(clause.born as usize)])?)
}

/// The clause that `reference` refers to, unless it is erased.
fn referent(m: &mut Machine, reference: Cell) -> Throws<Option<Referent>> {
    let born = reference.unpack(m.heap.atoms.constant("$clause")).and_then(|[born]| born.as_i64());
    let born = born.ok_or_else(|| Exception::expected("db_reference", reference))?;
    let found = m.extensions.get::<References>().clauses.get(&(born as u64));
    let found = found.and_then(|(procedure, clause)| Some((procedure.clone(), clause.upgrade()?)));
    // A reference can be guessed, and must not give away the name of a private module.
    let is_hidden = |module| module != m.context() && m.db.standing(module) == Standing::Private;
    Ok(found.filter(|(procedure, clause)| !clause.is_erased() && !is_hidden(procedure.callee.module)))
}

fn assert_referring(m: &mut Machine, [clause, result]: [Cell; 2], end: End) -> Throws<bool> {
    if !result.is_var() {
        return Err(Exception::uninstantiation(result));
    }
    let (procedure, clause) = assert(m, clause, end)?;
    let reference = reference(m, &procedure, &clause)?;
    Ok(m.unify(result, reference))
}

/// Unifies a head that may have a module in front with `own`, a head of `procedure`.
fn unify_head(m: &mut Machine, head: Cell, procedure: &Procedure, own: Cell) -> Throws<bool> {
    let (head, module) = strip_module(head, m.context());
    let home = procedure.callee.module;
    if (head.is_var() && module != home) || head.unpack::<2>(Atom::COLON).is_some() {
        let qualified = m.heap.compound(Atom::COLON, &[home.cell(), own])?;
        return Ok(m.unify(head, qualified));
    }
    Ok(m.unify(head, own))
}

fn clause(m: &mut Machine, [head, body, known]: [Cell; 3]) -> Outcome {
    if !known.is_var() {
        let Some((procedure, clause)) = referent(m, known)? else {
            return Ok(Step::Fail);
        };
        let (own_head, own_body) = head_and_body(m.heap.load(&clause.stored)?);
        return Ok((unify_head(m, head, &procedure, own_head)? && m.unify(body, own_body)).into());
    }
    let Some(procedure) = readable(m, head, body)? else {
        return Ok(Step::Fail);
    };
    for_each_clause(m, procedure, head_and_body_arguments, |m, procedure, clause| {
        let reference = reference(m, procedure, clause)?;
        Ok(m.unify(m.args::<3>()[2], reference))
    })
}

fn erase(m: &mut Machine, [reference]: [Cell; 1]) -> Throws<bool> {
    Ok(referent(m, reference)?.is_some_and(|(procedure, clause)| m.db.erase(&procedure, &clause)))
}

fn nth_clause(m: &mut Machine, [head, number, known]: [Cell; 3]) -> Outcome {
    if !known.is_var() {
        let Some((procedure, clause)) = referent(m, known)? else {
            return Ok(Step::Fail);
        };
        let before = procedure.clauses().iter().take_while(|other| !Rc::ptr_eq(other, &clause)).count();
        let general = general_head(m, procedure.callee.functor)?;
        return Ok((unify_head(m, head, &procedure, general)? && m.unify(number, Cell::count(before + 1))).into());
    }
    let (_, callee) = args::head(head, m.context())?;
    let Some(procedure) = m.definition(callee)?.filter(|procedure| is_readable(m, procedure)) else {
        return Ok(Step::Fail);
    };
    let wanted = if number.is_var() { None } else { Some(args::integer(number)?) };
    let numbered =
        (1..).zip(procedure.clauses()).filter(move |&(index, _)| wanted.is_none_or(|wanted| wanted == index));
    m.for_each(numbered, move |m, (index, clause)| {
        let [_, number, result] = m.args();
        let reference = reference(m, &procedure, &clause)?;
        Ok(!clause.is_erased() && m.unify(number, Cell::count(index as usize)) && m.unify(result, reference))
    })
}

/// The file and line of a clause that was loaded.
pub(super) fn location(m: &mut Machine, clause: &Clause) -> Throws<Option<(Cell, Cell)>> {
    let Some(source) = m.extensions.get::<Sources>().get(clause.origin.source).cloned() else {
        return Ok(None);
    };
    Ok(Some((m.heap.atom(source.name())?, Cell::count(source.line(clause.origin.offset as usize)))))
}

fn clause_property(m: &mut Machine, [reference, property]: [Cell; 2]) -> Outcome {
    let Some((procedure, clause)) = referent(m, reference)? else {
        let erased = m.heap.atom("erased")?;
        return Ok(m.unify(property, erased).into());
    };
    let (module, functor) = (procedure.callee.module, procedure.callee.functor);
    let mut values = Vec::new();
    if let Some((file, line)) = location(m, &clause)? {
        values.extend([("line_count", line), ("file", file), ("source", file)]);
    }
    let indicator = Part::from(functor).qualified(module).build(&mut m.heap)?;
    values.extend([("predicate", indicator), ("module", module.cell())]);
    let mut properties = Vec::new();
    if clause.kind != ClauseKind::Rule {
        properties.push(m.heap.atom("fact")?);
    }
    for (name, value) in values {
        properties.push(m.heap.structure(name, &[value])?);
    }
    m.unify_each(property, &properties)
}
