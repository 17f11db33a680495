//! Finding the hooks term_expansion/2,4 and goal_expansion/2,4. `prelude/system/expansion.pl` runs them.

use std::rc::Rc;

use indexmap::IndexSet;

use super::state::loader;
use crate::builtins::{args, builtins, meta};
use crate::compile::Callee;
use crate::database::{Clause, Procedure};
use crate::heap::{Atom, Cell, Compound, Functor};
use crate::vm::{Machine, Throws};

builtins! { "Expansion";
    "$hooks(+Name, +Module, -Hooks)" => hooks, "", "";
    "$meta_arguments(+Goal, -Declaration)" => meta_arguments, "", "";
}

/// Predicates with more clauses than this are not searched for one that may match.
const FEW_CLAUSES: usize = 32;

/// The hooks of this name that apply in `module`, in the order in which they are tried.
fn defined(m: &Machine, name: Atom, module: Atom) -> Vec<Rc<Procedure>> {
    let inherited = m.db.lineage(module).chain([Atom::USER, Atom::SYSTEM]);
    let modules: IndexSet<Atom> = inherited.collect();
    let callees = modules
        .into_iter()
        .flat_map(|module| [4, 2].map(|arity| Callee { module, functor: Functor::new(name, arity) }));
    callees.filter_map(|callee| m.db.find(callee)).filter(|hook| hook.clause_count() > 0).cloned().collect()
}

/// The hooks that apply to the text being loaded.
pub(super) struct Hooks {
    names: [Atom; 2],
    /// The clauses of the hooks for terms, or `None` if they are too many to look through.
    for_terms: Option<Vec<Rc<Clause>>>,
    for_goals: bool,
}

impl Hooks {
    pub fn find(m: &mut Machine) -> Hooks {
        let names = ["term_expansion", "goal_expansion"].map(|name| m.heap.atoms.constant(name));
        let module = loader(m).module;
        let [for_terms, for_goals] = names.map(|name| defined(m, name, module));
        let are_few = for_terms.iter().all(|hook| hook.clause_count() <= FEW_CLAUSES);
        let for_terms = are_few.then(|| for_terms.iter().flat_map(|hook| hook.clauses()).collect());
        Hooks { names, for_terms, for_goals: !for_goals.is_empty() }
    }

    pub fn is_hook(&self, callee: Callee) -> bool {
        self.names.contains(&callee.functor.name())
    }

    pub fn may_expand(&self, term: Cell) -> bool {
        let has_goals = |rule: Compound| {
            matches!(rule.name(), Atom::NECK | Atom::QUERY | Atom::GRAMMAR_RULE | Atom::MATCH_RULE | Atom::COLON)
        };
        (self.for_goals && term.as_compound().is_some_and(has_goals))
            || self.for_terms.as_ref().is_none_or(|clauses| clauses.iter().any(|clause| clause.may_match(&[term])))
    }
}

/// Each hook is `Module/Arity`.
fn hooks(m: &mut Machine, [name, module, hooks]: [Cell; 3]) -> Throws<bool> {
    let found = defined(m, args::atom(name)?, args::atom(module)?);
    let list = m.heap.list_of(found, |heap, hook| {
        heap.compound(Atom::SLASH, &[hook.callee.module.cell(), Cell::count(hook.callee.functor.arity())])
    })?;
    Ok(m.unify(hooks, list))
}

/// What meta_predicate/1 says of each argument of the goal.
fn meta_arguments(m: &mut Machine, [goal, kinds]: [Cell; 2]) -> Throws<bool> {
    let (_, callee) = args::head(goal, m.context())?;
    // The declaration may come before the clauses.
    let Some(procedure) = m.definition(callee)?.or_else(|| m.db.find(callee).cloned()) else {
        return Ok(false);
    };
    let specifiers = meta::specifiers(m, &procedure)?;
    let list = m.heap.list(&specifiers)?;
    Ok(!specifiers.is_empty() && m.unify(kinds, list))
}
