//! Meta-predicates: those whose arguments carry the caller's module.

use rustc_hash::FxHashMap;

use super::{args, builtins, define};
use crate::compile::Callee;
use crate::database::Procedure;
use crate::heap::{Atom, Cell, Compound};
use crate::vm::{Exception, Extension, Machine, Outcome, Throws};

builtins! { "Meta-predicates";
    "meta_predicate(:Heads)" => meta_predicate,
        "The arguments marked 0 to 9, :, ^ or // are passed with the caller's module in front.",
        "meta_predicate(m:which(0, -)), assertz(m:which(G, G)), import(m:which/2), which(a, X), X == user:a";
    "@(:Goal, +Module)" => call_from,
        "Runs Goal as if it were called from Module.", "@(assertz(p(1)), m), m:p(1)";
}

/// `Module:Goal` finds its predicate in one module, and this gives it another as its caller.
fn call_from(m: &mut Machine, [goal, caller]: [Cell; 2]) -> Outcome {
    let (caller, (call, callee)) = (args::atom(caller)?, args::head(goal, m.context())?);
    let Some(procedure) = m.definition(callee)? else {
        return m.call(goal, m.context());
    };
    if procedure.callee.module == Atom::SYSTEM {
        return m.call_with(call.name().cell(), caller, call.raw_args());
    }
    let arguments = qualified_arguments(m, &procedure, call, caller)?;
    m.call_with(call.name().cell(), callee.module, &arguments)
}

/// The arguments of a call from `caller`, as the clauses of `procedure` get them.
pub(super) fn qualified_arguments(
    m: &mut Machine,
    procedure: &Procedure,
    call: Compound,
    caller: Atom,
) -> Throws<Vec<Cell>> {
    let mut arguments: Vec<Cell> = call.args().collect();
    for (index, argument) in arguments.iter_mut().enumerate() {
        if carries_module(procedure, index) && argument.unpack::<2>(Atom::COLON).is_none() {
            *argument = m.heap.compound(Atom::COLON, &[caller.cell(), *argument])?;
        }
    }
    Ok(arguments)
}

fn carries_module(procedure: &Procedure, index: usize) -> bool {
    index < 64 && procedure.properties.get().meta_args >> index & 1 == 1
}

/// The arguments of each meta_predicate/1 declaration: small integers and pinned atoms.
#[derive(Default)]
struct Specifiers(FxHashMap<Callee, Vec<Cell>>);

impl Extension for Specifiers {}

/// Which arguments of a meta_predicate/1 head carry a module: bit `i` for argument `i`.
pub fn meta_arguments(head: Compound) -> u64 {
    let has_module =
        |arg: Cell| arg.is_integer() || matches!(arg.as_atom(), Some(Atom::COLON | Atom::CARET | Atom::DOUBLE_SLASH));
    head.args().rev().fold(0, |bits, arg| bits << 1 | u64::from(has_module(arg)))
}

fn meta_predicate(m: &mut Machine, [heads]: [Cell; 1]) -> Throws<bool> {
    for (item, module) in args::declared_items(heads, m.context())? {
        let (head, callee) = args::head(item, module)?;
        for specifier in head.args() {
            let is_known = match specifier.as_atom() {
                Some(atom) => {
                    matches!(&*m.heap.text(atom), ":" | "^" | "//" | "?" | "+" | "-" | "*" | "@" | "++" | "--" | "!")
                }
                None => (0..=9).contains(&args::integer(specifier)?),
            };
            if !is_known {
                return Err(Exception::domain("meta_argument_specifier", specifier));
            }
            specifier.as_atom().into_iter().for_each(|atom| m.heap.atoms.pin(atom));
        }
        let procedure = m.procedure(callee);
        if m.db.is_library(callee.module)
            || m.db.is_sealed(&procedure)
            || define::is_protected(&m.heap.text(head.name()), head.arity())
        {
            return Err(define::static_procedure(m, callee));
        }
        m.db.module(callee.module);
        procedure.declare(|properties| properties.meta_args = meta_arguments(head));
        m.db.invalidate(&procedure);
        m.extensions.get::<Specifiers>().0.insert(callee, head.args().collect());
    }
    Ok(true)
}

/// What is declared of each argument of a meta-predicate, and nothing for any other predicate. The
/// library only says which arguments carry a module, so they are `:` here.
pub fn specifiers(m: &mut Machine, procedure: &Procedure) -> Throws<Vec<Cell>> {
    if procedure.properties.get().meta_args == 0 {
        return Ok(Vec::new());
    }
    if let Some(declared) = m.extensions.get::<Specifiers>().0.get(&procedure.callee) {
        return Ok(declared.clone());
    }
    let other = m.heap.atom("?")?;
    let specifier = |index: usize| {
        if carries_module(procedure, index) { Atom::COLON.cell() } else { other }
    };
    Ok((0..procedure.callee.functor.arity()).map(specifier).collect())
}
