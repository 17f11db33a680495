//! What the text of the tests says about their use of the library.

use super::sitting::Sitting;
use crate::builtins::define::is_protected;
use crate::compile::Callee;
use crate::heap::{Atom, Cell, Functor};
use crate::library::PreludeFile;
use crate::plunit::Test;
use crate::vm::Machine;

/// The predicates that a test calls and that a program could define, if all are the library's.
pub(super) fn library_calls(m: &Machine, module: Atom, test: &Test) -> Option<Vec<Functor>> {
    let (mut called, mut pending) = (Vec::new(), test.goals(m));
    while let Some(goal) = pending.pop() {
        let goal = goal.as_callable()?;
        let (functor, declared) = (goal.functor, m.declared(goal.functor)?);
        if m.resolve_loaded(Callee { module, functor }).is_some_and(|own| !m.db.is_library(own.callee.module)) {
            return None;
        }
        let args = goal.args().zip(0..u64::BITS);
        pending.extend(args.filter(|(_, index)| declared.meta_args >> index & 1 == 1).map(|(arg, _)| arg));
        if !is_protected(&m.heap.text(functor.name()), functor.arity()) && !called.contains(&functor) {
            called.push(functor);
        }
    }
    Some(called)
}

/// The libraries that are reached by name: by the tests, as in `lists:append/3`, or by the
/// attributes of variables.
pub(super) fn named_libraries(sitting: &Sitting) -> Vec<String> {
    let m = &sitting.engine.m;
    let own = m.db.procedures().filter(|procedure| !m.db.is_library(procedure.callee.module));
    let mut clauses: Vec<_> = own.flat_map(|procedure| procedure.clauses()).collect();
    clauses.extend((0..sitting.len()).map(|index| sitting.test(index).1.clause.clone()));
    let qualifier = |term: Cell| {
        let [module, goal] = term.unpack(Atom::COLON)?;
        m.declared(goal.as_callable()?.functor)?;
        PreludeFile::named(&m.heap.text(module.as_atom()?))
    };
    let named = clauses.iter().flat_map(|clause| clause.stored.term().subterms()).filter_map(qualifier);
    let hooked = PreludeFile::ALL.iter().filter(|file| file.text.contains("\nattr_unify_hook("));
    let mut names: Vec<_> = named.chain(hooked).map(|file| file.name.to_owned()).collect();
    names.sort();
    names.dedup();
    names
}
