//! Making one module's predicates visible in another.

use std::rc::Rc;

use super::reading::report_here;
use crate::builtins::args;
use crate::builtins::define::{is_protected, static_procedure};
use crate::compile::{Callee, is_inlined};
use crate::database::Definition;
use crate::heap::{Atom, Cell, Functor, Heap};
use crate::report::words::predicate;
use crate::term::Diagnostic;
use crate::vm::{Exception, Machine, Throws};

/// What a module wants of another.
#[derive(Clone)]
pub(super) struct Imports {
    pub target: Atom,
    /// Whether it wants the exports that are not listed.
    others: bool,
    operators: bool,
    /// Predicates, each with its new name if it has one. The atoms are pinned.
    listed: Vec<(Functor, Option<Atom>)>,
    pub reexport: bool,
}

impl Imports {
    pub fn all(target: Atom) -> Imports {
        Imports { target, others: true, operators: true, listed: Vec::new(), reexport: false }
    }

    /// What the calling module asks for with `all`, a list or `except(List)`.
    pub fn listed(m: &mut Machine, request: Cell) -> Throws<Imports> {
        let [all, except, renaming, op] = ["all", "except", "as", "op"].map(|name| m.heap.atoms.constant(name));
        let mut imports = Imports::all(m.context());
        if request == all.cell() {
            return Ok(imports);
        }
        let exceptions = request.unpack(except).map(|[list]| list);
        imports.others = exceptions.is_some();
        imports.operators = imports.others;
        for item in args::list(exceptions.unwrap_or(request))? {
            if item.unpack::<3>(op).is_some() {
                imports.operators = true;
                continue;
            }
            let (indicator, name) = match item.unpack(renaming) {
                Some([indicator, name]) => (indicator, Some(args::atom(name)?)),
                None => (item, None),
            };
            let functor = args::indicator(indicator, Atom::USER)?.functor;
            name.into_iter().chain([functor.name()]).for_each(|atom| m.heap.atoms.pin(atom));
            imports.listed.push((functor, name));
        }
        Ok(imports)
    }

    /// The term that [`Imports::listed`] reads.
    pub fn to_term(&self, heap: &mut Heap) -> Throws<Cell> {
        let mut list = heap.list_of(&self.listed, |heap, &(functor, name)| {
            let indicator = heap.indicator(functor)?;
            name.map_or(Ok(indicator), |name| heap.structure("as", &[indicator, name.cell()]))
        })?;
        if self.operators && !self.others {
            let op = heap.atoms.constant("op");
            let any = heap.skeleton(op, 3)?;
            list = heap.compound(Atom::CONS, &[any, list])?;
        }
        Ok(if self.others { heap.structure("except", &[list])? } else { list })
    }

    pub fn reexported(self) -> Imports {
        Imports { reexport: true, ..self }
    }
}

/// Imports from `library(name)`, and says whether Hornbook has it.
pub(super) fn import_library(m: &mut Machine, name: &str, imports: &Imports) -> Throws<bool> {
    let Some(mut modules) = m.open_library(name)? else {
        return Ok(false);
    };
    // What needs no import is in `system`, which exports nothing.
    modules.push(Atom::SYSTEM);
    // A module inherits from `user`, where the program may have its own of the same names.
    let unasked = if imports.target == Atom::USER { Vec::new() } else { m.unasked_of_library(name) };
    let exported = unasked.into_iter().map(|functor| Callee { module: Atom::SYSTEM, functor }).collect();
    import_also(m, exported, &modules, imports).map(|()| true)
}

/// Imports from the exports of `modules`. What none of them exports is looked for in the last.
pub(super) fn import(m: &mut Machine, modules: &[Atom], imports: &Imports) -> Throws<()> {
    import_also(m, Vec::new(), modules, imports)
}

/// The same, as if they also exported `exported`.
fn import_also(m: &mut Machine, mut exported: Vec<Callee>, modules: &[Atom], imports: &Imports) -> Throws<()> {
    for &module in modules {
        if imports.operators {
            import_operators(m, module, imports)?;
        }
        exported.extend(m.db.module(module).exports.iter().map(|&functor| Callee { module, functor }));
    }
    for &source in exported.iter().filter(|_| imports.others) {
        if !imports.listed.iter().any(|&(functor, _)| functor == source.functor) {
            import_one(m, source, source.functor.name(), imports)?;
        }
    }
    for &(functor, name) in imports.listed.iter().filter(|(_, name)| name.is_some() || !imports.others) {
        let private = modules.last().map(|&module| Callee { module, functor });
        if let Some(source) = exported.iter().copied().find(|source| source.functor == functor).or(private) {
            import_one(m, source, name.unwrap_or(functor.name()), imports)?;
        }
    }
    Ok(())
}

fn import_operators(m: &mut Machine, module: Atom, imports: &Imports) -> Throws<()> {
    for declaration in m.scopes.exported.get(&module).cloned().unwrap_or_default() {
        // It was checked when it was exported.
        _ = m.declare_operator(imports.target, &declaration)?;
        if imports.reexport {
            m.scopes.export(imports.target, declaration);
        }
    }
    Ok(())
}

/// Imports one predicate under `name`, unless the target has one of its own.
pub(super) fn import_one(m: &mut Machine, source: Callee, name: Atom, imports: &Imports) -> Throws<()> {
    let callee = Callee { module: imports.target, functor: Functor::new(name, source.functor.arity()) };
    if m.db.is_library(callee.module) {
        return Err(Exception::permission("import_into", "module", callee.module));
    }
    let exports = &mut m.db.module(callee.module).exports;
    if imports.reexport && !exports.contains(&callee.functor) {
        exports.push(callee.functor);
    }
    if callee == source {
        return Ok(());
    }
    let (procedure, imported) = (m.procedure(callee), m.procedure(source));
    let is_library = m.db.is_library(source.module);
    let clash = match procedure.definition() {
        Definition::Undefined => None,
        Definition::Import(earlier) if Rc::ptr_eq(&earlier, &imported) => return Ok(()),
        Definition::Import(earlier) if m.db.is_library(earlier.callee.module) => None,
        _ if is_library => return Ok(()),
        Definition::Import(earlier) => match [earlier.callee, source].map(|callee| m.resolve_loaded(callee)) {
            [Some(first), Some(second)] if Rc::ptr_eq(&first, &second) => return Ok(()),
            [None, _] => None,
            _ => Some(format!("it is already imported from {}", &*m.heap.text(earlier.callee.module))),
        },
        _ => Some(format!("{} has its own", &*m.heap.text(callee.module))),
    };
    if let Some(reason) = clash {
        let (name, module) = (predicate(m, callee), m.heap.text(source.module));
        report_here(m, Diagnostic::warning(format!("{name} is not imported from {}: {reason}", &*module)));
        return Ok(());
    }
    let (text, arity) = (m.heap.text(name), callee.functor.arity());
    if is_protected(&text, arity) {
        return if is_library { Ok(()) } else { Err(static_procedure(m, callee)) };
    }
    m.db.define(&procedure, Definition::Import(imported));
    if is_inlined(&text, arity) {
        m.db.invalidate_all();
    }
    Ok(())
}
