//! Declaring modules, and asking about them.

use super::imports::{self, Imports};
use super::reading::report_exception;
use super::state::{loader, set_module};
use crate::builtins::io::operators;
use crate::builtins::{args, builtins};
use crate::compile::Callee;
use crate::database::Standing;
use crate::heap::{Atom, Cell};
use crate::report;
use crate::report::words::predicate;
use crate::syntax::ReadOptions;
use crate::term::Diagnostic;
use crate::vm::{Exception, Machine, Outcome, Throws, strip_module};

builtins! { "Modules";
    "module(+Module)" => |m, [module]| choose(m, module),
        "Makes Module the one that queries are run in.", "module(user)";
    "export(:Indicators)" => export,
        "Adds predicates to those that the module exports.", "m:export(p/1), module_property(m, exports([p/1]))";
    "import(:Indicator)" => import,
        "Imports the predicate Module:Name/Arity.", "assertz(m:p(1)), import(m:p/1), p(1)";
    "current_module(?Module)" => current_module, "Module is a module.", "current_module(user)";
    "context_module(-Module)" => |m, [module]| Ok(m.unify(module, m.context().cell())),
        "Module is the module that this goal is called in.", "m:context_module(M), M == m";
    "strip_module(:Term, -Module, -Plain)" => strip,
        "Plain is Term without the modules in front, and Module is the innermost or else the caller's.",
        "strip_module(a:b:c, M, T), M-T == b-c";
    "import_module(+Module, -Parent)" => import_module,
        "Module inherits the predicates of Parent.", "import_module(user, P), P == system";
    "add_import_module(+Module, +Parent, +End)" => |m, [module, parent, _]| inherit(m, module, parent),
        "Makes Module inherit the predicates of Parent, in place of those of its parent so far.",
        "assertz(base:p), add_import_module(m, base, start), m:p";
    "delete_import_module(+Module, +Parent)" => delete_import_module,
        "Undoes add_import_module/3.", "add_import_module(m, base, start), delete_import_module(m, base), import_module(m, user)";
    "$set_source_module(+Module)" => |m, [module]| choose(m, module), "", "";
    "$set_source_module(-Old, +New)" => |m, [old, new]| Ok(source_module(m, [old])? && choose(m, new)?), "", "";
    "$current_source_module(-Module)" => source_module, "", "";
    "$current_typein_module(-Module)" => source_module, "", "";
    "$module_properties(+Module, -Properties)" => properties, "", "";
}

/// The directive module/2.
pub(super) fn declare(m: &mut Machine, name: Cell, exports: Cell) -> Throws<()> {
    let (module, exports) = (args::atom(name)?, args::list(exports)?);
    if m.db.is_library(module) {
        return Err(Exception::permission("create", "module", name));
    }
    set_module(m, module);
    m.read_options = ReadOptions::default();
    if let Some(file) = loader(m).file() {
        file.module = Some(module);
    }
    for item in exports {
        if let Err(error) = add_export(m, item, module) {
            report_exception(m, error)?;
        }
    }
    Ok(())
}

fn add_export(m: &mut Machine, item: Cell, module: Atom) -> Throws<()> {
    if let Some(arguments) = item.unpack(m.heap.atoms.constant("op")) {
        for declaration in operators::declare(m, arguments)? {
            m.scopes.export(module, declaration);
        }
        return Ok(());
    }
    let Callee { module, functor } = args::indicator(item, module)?;
    if m.db.is_library(module) {
        return Err(Exception::permission("modify", "module", module));
    }
    let exports = &mut m.db.module(module).exports;
    if !exports.contains(&functor) {
        exports.push(functor);
    }
    Ok(())
}

/// Reports what a module exports and does not define.
pub(super) fn check_exports(m: &mut Machine, module: Atom) -> Throws<()> {
    for functor in m.db.module(module).exports.clone() {
        let callee = Callee { module, functor };
        if m.definition(callee)?.is_none() {
            let message = format!(
                "the module {} exports {}, but does not define it",
                &*m.heap.text(module),
                predicate(m, callee)
            );
            report::emit(m, Diagnostic::error(message));
        }
    }
    Ok(())
}

fn choose(m: &mut Machine, module: Cell) -> Throws<bool> {
    set_module(m, args::atom(module)?);
    Ok(true)
}

fn source_module(m: &mut Machine, [module]: [Cell; 1]) -> Throws<bool> {
    let current = loader(m).module;
    Ok(m.unify(module, current.cell()))
}

fn export(m: &mut Machine, [indicators]: [Cell; 1]) -> Throws<bool> {
    for (item, module) in args::declared_items(indicators, m.context())? {
        add_export(m, item, module)?;
    }
    Ok(true)
}

fn import(m: &mut Machine, [indicator]: [Cell; 1]) -> Throws<bool> {
    let source = args::indicator(indicator, m.context())
        .or_else(|_| args::head(indicator, m.context()).map(|(_, callee)| callee))?;
    imports::import_one(m, source, source.functor.name(), &Imports::all(m.context())).map(|()| true)
}

fn current_module(m: &mut Machine, [module]: [Cell; 1]) -> Outcome {
    if let Some(name) = module.as_atom() {
        return Ok((m.db.find_module(name).is_some() || m.library_module(name)?.is_some()).into());
    }
    let names = m.db.modules().map(|(name, _)| name);
    let names: Vec<Cell> = names.filter(|&name| !m.heap.text(name).starts_with('$')).map(Atom::cell).collect();
    m.unify_each(module, &names)
}

fn strip(m: &mut Machine, [term, module, plain]: [Cell; 3]) -> Throws<bool> {
    let (inner, innermost) = strip_module(term, m.context());
    Ok(m.unify(module, innermost.cell()) && m.unify(plain, inner))
}

fn import_module(m: &mut Machine, [module, parent]: [Cell; 2]) -> Throws<bool> {
    let found = m.db.parent(args::atom(module)?).filter(|&found| m.db.standing(found) != Standing::Private);
    Ok(found.is_some_and(|found| m.unify(parent, found.cell())))
}

/// Whether a program may not change what `module` inherits from.
fn is_fixed(m: &Machine, module: Atom) -> bool {
    module == Atom::USER || m.db.is_library(module) || (m.db.sealed && m.db.standing(module) != Standing::Open)
}

fn inherit(m: &mut Machine, module: Cell, parent: Cell) -> Throws<bool> {
    let (child, ancestor) = (args::atom(module)?, args::atom(parent)?);
    let is_circular = m.db.lineage(ancestor).any(|module| module == child);
    if is_circular || is_fixed(m, child) {
        return Err(Exception::permission("add_import", "module", parent));
    }
    let ancestor = match m.db.find_module(ancestor) {
        Some(_) => ancestor,
        None => m.library_module(ancestor)?.unwrap_or(ancestor),
    };
    m.db.module(ancestor);
    m.db.module(child).parent = Some(ancestor);
    m.db.invalidate_all();
    Ok(true)
}

fn delete_import_module(m: &mut Machine, [module, parent]: [Cell; 2]) -> Throws<bool> {
    let module = args::atom(module)?;
    if is_fixed(m, module) || m.db.parent(module) != Some(args::atom(parent)?) {
        return Ok(false);
    }
    m.db.module(module).parent = None;
    m.db.invalidate_all();
    Ok(true)
}

fn properties(m: &mut Machine, [module, properties]: [Cell; 2]) -> Throws<bool> {
    let mut name = args::atom(module)?;
    if m.db.find_module(name).is_none() {
        name = m.library_module(name)?.unwrap_or(name);
    }
    let Some(exports) = m.db.find_module(name).map(|module| module.exports.clone()) else {
        return Ok(false);
    };
    let class = match name {
        Atom::SYSTEM => "system",
        _ if m.db.is_library(name) => "library",
        _ => "user",
    };
    let mut found = vec![
        ("class", m.heap.atom(class)?),
        ("exports", m.heap.list_of(exports, |heap, functor| heap.indicator(functor))?),
    ];
    let file = loader(m).files.iter().find(|(_, file)| file.module == Some(name));
    if let Some(file) = file.map(|(file, _)| file.clone()) {
        found.push(("file", m.heap.atom(&file)?));
    }
    let list = m.heap.list_of(found, |heap, (name, value)| heap.structure(name, &[value]))?;
    Ok(m.unify(properties, list))
}
