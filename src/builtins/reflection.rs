//! Asking which predicates there are, and what they are like.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::clauses::is_readable;
use super::define::{general_head, is_protected, static_procedure, undefine};
use super::references::location;
use super::{args, builtins, meta};
use crate::compile::Callee;
use crate::database::{Candidates, ClauseKind, Definition, Procedure, Standing};
use crate::heap::{Atom, Cell, Functor};
use crate::vm::{Exception, Machine, Outcome, Step, Throws, strip_module};

builtins! { "Looking at the program";
    "current_predicate(:Indicator)" => current_predicate,
        "Name/Arity is a predicate that is defined.", "assertz(p(1)), current_predicate(p/N), N == 1";
    "predicate_property(:Head, ?Property)" => predicate_property,
        "The predicate has a property such as defined, dynamic, built_in, number_of_clauses(N) or file(F).",
        "assertz(p(1)), predicate_property(p(_), dynamic), predicate_property(write(_), built_in)";
    "abolish(:Indicator)" => |m, [indicator]| abolish(m, indicator),
        "Removes a predicate, with its clauses and declarations.", "assertz(p(1)), abolish(p/1), \\+ current_predicate(p/1)";
    "abolish(:Name, +Arity)" => |m, parts: [Cell; 2]| { let indicator = m.heap.compound(Atom::SLASH, &parts)?; abolish(m, indicator) },
        "The same as abolish(Name/Arity).", "assertz(p(1)), abolish(p, 1), \\+ current_predicate(p/1)";
}

fn abolish(m: &mut Machine, indicator: Cell) -> Throws<bool> {
    let callee = args::indicator(indicator, m.context())?;
    let own = m.db.find(callee).filter(|own| !matches!(own.definition(), Definition::Undefined)).cloned();
    if m.db.is_library(callee.module)
        || own.as_ref().is_some_and(|own| m.db.is_sealed(own))
        || is_protected(&m.heap.text(callee.functor.name()), callee.functor.arity())
    {
        return Err(static_procedure(m, callee));
    }
    if let Some(procedure) = own {
        undefine(m, &procedure);
    }
    Ok(true)
}

/// The name that programs know a module by: `lists` for `'$lists'`.
fn public_name(m: &Machine, module: Atom) -> String {
    let text = m.heap.text(module);
    match text.strip_prefix('$').filter(|_| m.db.is_library(module)) {
        Some(path) => path
            .strip_prefix("dcg/")
            .map_or_else(|| path.split('/').next().unwrap_or(path).into(), |name| format!("dcg_{name}")),
        None if m.db.standing(module) == Standing::Private => "user".into(),
        None => text.to_string(),
    }
}

fn is_built_in(m: &Machine, procedure: &Procedure) -> bool {
    let module = procedure.callee.module;
    !procedure.is_dynamic() && m.db.is_library(module) && public_name(m, module) == "system"
}

/// Whether a call of `callee` finds a definition. As with SWI-Prolog's autoloader, a predicate of
/// a library only counts once the module has used it.
fn is_current(m: &mut Machine, callee: Callee) -> Throws<bool> {
    let is_used =
        m.db.find(callee).is_some_and(|own| own.is_linked() || !matches!(own.definition(), Definition::Undefined));
    let is_known = m.db.find_module(callee.module).is_some();
    if m.resolve_loaded(callee).is_none() && m.declared(callee.functor).is_none() {
        return Ok(false);
    }
    Ok(m.definition(callee)?.is_some_and(|found| match is_known {
        true => is_used || !m.db.is_library(found.callee.module) || is_built_in(m, &found),
        false => public_name(m, found.callee.module) == *m.heap.text(callee.module),
    }))
}

/// The module, name and arity in a predicate indicator, any of which may be unbound.
fn indicator_parts(m: &Machine) -> Throws<[Cell; 3]> {
    let split = |term: Cell, module: Cell| {
        let (term, known) = strip_module(term, module.as_atom().unwrap_or(Atom::NIL));
        let module = if known == Atom::NIL { module } else { known.cell() };
        term.unpack(Atom::COLON).unwrap_or([module, term])
    };
    let [module, indicator] = split(m.args::<1>()[0], m.context().cell());
    let parts = indicator.unpack(Atom::SLASH).or_else(|| indicator.unpack(Atom::DOUBLE_SLASH));
    let [name, arity] = parts.ok_or_else(|| Exception::type_error("predicate_indicator", indicator))?;
    let [module, name] = split(name, module);
    let is_well_formed = [module, name].iter().all(|part| part.is_var() || part.as_atom().is_some())
        && (arity.is_var() || arity.is_integer());
    match is_well_formed {
        true => Ok([module, name, arity]),
        false => Err(Exception::type_error("predicate_indicator", indicator)),
    }
}

fn current_predicate(m: &mut Machine, [indicator]: [Cell; 1]) -> Outcome {
    let indicator = strip_module(indicator, m.context()).0;
    let indicator = indicator.unpack(Atom::COLON).map_or(indicator, |[_, plain]| plain);
    if indicator.is_var() {
        let general = m.heap.skeleton(Atom::SLASH, 2)?;
        m.unify(indicator, general);
    }
    let [module, name, arity] = indicator_parts(m)?;
    let hidden = if indicator.unpack::<2>(Atom::DOUBLE_SLASH).is_some() { 2 } else { 0 };
    if let (Some(module), Some(name), false) = (module.as_atom(), name.as_atom(), arity.is_var()) {
        let arity = arity
            .as_i64()
            .and_then(|arity| usize::try_from(arity).ok())
            .filter(|&arity| arity <= Functor::MAX_ARITY - hidden);
        let callee = arity.map(|arity| Callee { module, functor: Functor::new(name, arity + hidden) });
        return Ok(callee.map_or(Ok(false), |callee| is_current(m, callee))?.into());
    }
    // A name that is given is also looked for where the module inherits from.
    let inherits = |from: Atom| {
        !name.is_var()
            && std::iter::successors(module.as_atom().filter(|&module| m.db.find_module(module).is_some()), |&module| {
                m.db.parent(module)
            })
            .any(|module| module == from)
    };
    let mut seen = FxHashSet::default();
    let found: Vec<Callee> = (m.db.procedures())
        .filter(|own| name.is_var() || name == own.callee.functor.name().cell())
        .filter(|own| module.is_var() || module == own.callee.module.cell() || inherits(own.callee.module))
        .filter(|own| !module.is_var() || m.db.standing(own.callee.module) != Standing::Private)
        .filter(|own| own.callee.functor.arity() >= hidden && is_programs(m, own))
        .map(|own| Callee { module: module.as_atom().unwrap_or(own.callee.module), ..own.callee })
        .filter(|&callee| seen.insert(callee))
        .collect();
    m.for_each(found.into_iter(), move |m, callee| {
        let [module, name, arity] = indicator_parts(m)?;
        Ok(m.unify(module, callee.module.cell())
            && m.unify(name, callee.functor.name().cell())
            && m.unify(arity, Cell::count(callee.functor.arity() - hidden)))
    })
}

/// Whether this entry is for a predicate that the program has defined, here or in another module.
fn is_programs(m: &Machine, own: &Procedure) -> bool {
    !m.db.is_library(own.callee.module)
        && !matches!(own.definition(), Definition::Undefined)
        && m.resolve_loaded(own.callee).is_some_and(|found| !m.db.is_library(found.callee.module))
}

/// In the order in which they are enumerated.
#[rustfmt::skip]
const PROPERTIES: &[&str] = &[
    "interpreted", "visible", "built_in", "system", "foreign", "static", "dynamic", "exported", "imported_from",
    "meta_predicate", "transparent", "file", "line_count", "multifile", "discontiguous", "number_of_clauses",
    "number_of_rules", "iso", "defined", "tabled", "det",
];

fn predicate_property(m: &mut Machine, [head, wanted]: [Cell; 2]) -> Outcome {
    let (plain, module) = strip_module(head, m.context());
    if plain.is_var() || plain.unpack::<2>(Atom::COLON).is_some() {
        return m.call_system("$any_predicate_property", &[plain, module.cell(), wanted]);
    }
    let Some(call) = plain.as_callable() else {
        return Ok(Step::Fail);
    };
    let callee = Callee { module, functor: call.functor };
    let name = wanted.as_callable().map(|wanted| m.heap.text(wanted.name()));
    let names = match (&name, wanted.is_var()) {
        (Some(name), _) => &[&**name][..],
        (None, true) => PROPERTIES,
        (None, false) => &[],
    };
    let Some(procedure) = m.definition(callee)? else {
        return Ok((names == ["undefined"]).into());
    };
    let mut found = Vec::new();
    for name in names {
        found.extend(property(m, callee, &procedure, name)?);
    }
    m.unify_each(wanted, &found)
}

/// The property of this name of `procedure`, which is what `callee` means, if it has it.
fn property(m: &mut Machine, callee: Callee, procedure: &Rc<Procedure>, name: &str) -> Throws<Option<Cell>> {
    let (declared, Callee { module, functor }) = (procedure.properties.get(), procedure.callee);
    let has_clauses = is_readable(m, procedure);
    let holds = match name {
        "defined" | "visible" => true,
        "interpreted" => has_clauses,
        "foreign" => !has_clauses,
        "built_in" | "system" => is_built_in(m, procedure),
        "static" => !declared.dynamic,
        "dynamic" => declared.dynamic,
        "tabled" => procedure.is_tabled(),
        "det" => declared.det,
        "multifile" => declared.multifile,
        "discontiguous" => declared.discontiguous,
        "transparent" => declared.meta_args != 0,
        "iso" => is_protected(&m.heap.text(functor.name()), functor.arity()),
        "exported" => m.db.find_module(callee.module).is_some_and(|own| own.exports.contains(&callee.functor)),
        _ => false,
    };
    let value = match name {
        _ if holds => return Ok(Some(m.heap.atom(name)?)),
        "imported_from" if module != callee.module => Some(m.heap.atom(&public_name(m, module))?),
        "implementation_module" => Some(m.heap.atom(&public_name(m, module))?),
        "number_of_clauses" if has_clauses => Some(Cell::count(procedure.clause_count())),
        "number_of_rules" if has_clauses => {
            let clauses = procedure.clauses();
            Some(Cell::count(clauses.iter().filter(|clause| clause.kind == ClauseKind::Rule).count()))
        }
        "meta_predicate" if declared.meta_args != 0 => {
            let specifiers = meta::specifiers(m, procedure)?;
            Some(m.heap.compound(functor.name(), &specifiers)?)
        }
        "file" | "line_count" => {
            let general = general_head(m, functor)?;
            let first = match m.db.select(procedure, args::callable(general)?.raw_args()) {
                Candidates::None => None,
                Candidates::One(first) | Candidates::Several(first, _) => location(m, &first)?,
            };
            first.map(|(file, line)| if name == "file" { file } else { line })
        }
        _ => None,
    };
    let Some(value) = value else {
        return Ok(None);
    };
    let name = m.heap.intern(name)?;
    Ok(Some(m.heap.compound(name, &[value])?))
}
