//! Loads the teacher's tests so that a submission, loaded later, can neither change nor read them.
//!
//! The tests come first, so no operator, flag or expansion of the submission's touches their text.
//! They have a module of their own, which finds the library's names in the library and only the
//! others in `user`. Each unit has a private module with a name that cannot be guessed.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::sitting::Sitting;
use crate::builtins::define;
use crate::compile::Callee;
use crate::database::{Definition, End, Origin, Procedure, Standing};
use crate::heap::{Atom, Cell, Functor};
use crate::load::Loader;
use crate::plunit::Registry;
use crate::report::Sources;
use crate::stream::Access;
use crate::term::Diagnostic;
use crate::vm::{Exception, Machine, Throws};

/// A predicate's name and arity, which mean the same in every engine.
pub type Indicator = (String, usize);

/// Loads the tests, and takes them out of the database.
pub(super) fn load_tests(sitting: &mut Sitting, path: &Path) -> Vec<Diagnostic> {
    let m = &mut sitting.engine.m;
    let (module, access) = (tests_module(m), m.files.access().clone());
    m.extensions.get::<Registry>().module_prefix = format!("{:x}_", RandomState::new().hash_one(()));
    m.files.set_access(Access::Everything);
    let mut diagnostics = sitting.load_file(module, path);
    diagnostics.extend(sitting.take_tests());
    sitting.engine.m.share_operators(module);
    sitting.engine.m.files.set_access(access);
    diagnostics
}

fn tests_module(m: &mut Machine) -> Atom {
    m.heap.atoms.constant("hornbook_tests")
}

/// Shuts the tests away. They still call the submission for the library's names in `released`.
/// No module of the submission's can stand in for the `libraries`.
pub(super) fn seal(sitting: &mut Sitting, released: &[Indicator], libraries: &[String]) -> Throws<()> {
    let units = sitting.unit_modules();
    let m = &mut sitting.engine.m;
    let outermost = tests_module(m);
    *m.extensions.get::<Loader>() = Loader::default();
    m.extensions.get::<Sources>().clear();
    m.db.released = released.iter().map(|name| functor(m, name)).collect::<Throws<_>>()?;
    // Tests that add to the hook of `user` have chosen to share it.
    let portray = functor(m, &("portray".into(), 1))?;
    if is_submitted(m, portray) {
        m.db.released.extend([portray]);
    }
    m.seal_notation();

    let procedures: Vec<_> = m.db.procedures().cloned().collect();
    let modules: Vec<Atom> = m.db.modules().map(|(name, _)| name).collect();
    for module in modules {
        if module != Atom::USER && !m.db.is_library(module) {
            let is_unit = units.contains(&module);
            m.db.module(module).standing = if is_unit { Standing::Private } else { Standing::Trusted };
        }
    }
    for name in libraries {
        let module = m.heap.intern(name)?;
        if m.db.find_module(module).is_none() {
            m.db.module(module).standing = Standing::Reserved;
        }
    }
    procedures.iter().for_each(|procedure| release(m, procedure));
    m.db.sealed = true;
    for procedure in procedures {
        let (Callee { module, functor }, properties) = (procedure.callee, procedure.properties.get());
        if matches!(procedure.definition(), Definition::Undefined) {
            m.keep_library_name(&procedure);
        } else if !m.db.is_library(module) {
            procedure.sealed.set(!properties.dynamic && !properties.multifile);
        }
        // What the tests define outside their units, such as facts, is there for the submission too.
        if module == outermost && procedure.has_clause_store() {
            let offered = m.procedure(Callee { module: Atom::USER, functor });
            if matches!(offered.definition(), Definition::Undefined) {
                m.db.define(&offered, Definition::Import(procedure));
            }
        }
    }
    m.db.invalidate_all();
    Ok(())
}

/// An exercise is the submission's even where the tests import the library that has it too.
fn release(m: &mut Machine, procedure: &Procedure) {
    if m.db.released.contains(&procedure.callee.functor)
        && !m.db.is_library(procedure.callee.module)
        && matches!(procedure.definition(), Definition::Import(source) if source.callee.module == Atom::SYSTEM)
    {
        define::undefine(m, procedure);
    }
}

fn functor(m: &mut Machine, (name, arity): &Indicator) -> Throws<Functor> {
    if *arity > Functor::MAX_ARITY {
        return Err(Exception::representation("max_procedure_arity"));
    }
    let name = m.heap.intern(name)?;
    m.heap.atoms.pin(name);
    Ok(Functor::new(name, *arity))
}

/// Whether the submission, and not the library, gives this predicate its meaning in `user`.
fn is_submitted(m: &Machine, functor: Functor) -> bool {
    let found = m.resolve_loaded(Callee { module: Atom::USER, functor });
    found.is_some_and(|procedure| !m.db.is_library(procedure.callee.module))
}

/// The library's names that the submission has defined for itself.
pub(super) fn redefined(m: &Machine) -> Vec<Indicator> {
    let own = m.db.procedures().map(|procedure| procedure.callee);
    own.filter(|callee| callee.module == Atom::USER)
        .filter(|callee| m.declared(callee.functor).is_some() && is_submitted(m, callee.functor))
        .map(|Callee { functor, .. }| (m.heap.text(functor.name()).to_string(), functor.arity()))
        .collect()
}

/// Makes each of the `exercises` that the submission lacks an unknown procedure, even if the
/// library has it.
pub(super) fn require(m: &mut Machine, exercises: &[Indicator]) -> Throws<()> {
    m.tidy()?;
    for exercise in exercises {
        let functor = functor(m, exercise)?;
        if is_submitted(m, functor) {
            continue;
        }
        let head = define::general_head(m, functor)?;
        let ball = m.ball_of(Exception::existence("procedure", functor))?.unwrap_or(Cell::NIL);
        let body = m.heap.structure("throw", &[ball])?;
        let clause = m.heap.compound(Atom::NECK, &[head, body])?;
        let (callee, stored) = define::prepare(m, clause, Atom::USER)?;
        let procedure = define::own_procedure(m, callee)?;
        m.db.add_clause(&procedure, stored, Origin::default(), End::Back);
    }
    Ok(())
}
