//! Attributed variables. A variable's attributes are a chain `att(Module, Value, More)`.

use super::{args, builtins, globals};
use crate::heap::{Atom, Cell, Compound};
use crate::vm::{Exception, Machine, Throws};

builtins! { "Attributed variables";
    "attvar(@Term)" => |_, [term]| Ok(term.attributes().is_some()), "Term is a variable with attributes.", "put_attr(X, m, 1), attvar(X)";
    "put_attr(+Var, +Module, +Value)" => |m, [var, module, value]| put_attribute(m, var, args::atom(module)?, value).map(|()| true),
        "Gives Var an attribute. Binding Var then calls Module:attr_unify_hook(Value, Other).",
        "put_attr(X, m, 1), get_attr(X, m, 1)";
    "get_attr(+Var, +Module, -Value)" => |m, [var, module, value]| Ok(attribute(var, args::atom(module)?).is_some_and(|found| m.unify(value, found))),
        "Var has this attribute.", "put_attr(X, m, 1), get_attr(X, m, V), V == 1";
    "del_attr(+Var, +Module)" => |m, [var, module]| remove_attribute(m, var, args::atom(module)?).map(|()| true),
        "Takes an attribute off Var.", "put_attr(X, m, 1), del_attr(X, m), \\+ attvar(X)";
    "get_attrs(+Var, -Attributes)" => |m, [var, all]| Ok(var.attributes().is_some_and(|found| m.unify(all, found))),
        "Attributes is the chain att(Module, Value, More) of all that Var has.", "put_attr(X, m, 1), get_attrs(X, att(m, 1, []))";
    "put_attrs(+Var, +Attributes)" => |m, [var, all]| note_change(m, var).and_then(|()| set_attributes(m, var, all)).map(|()| true),
        "Replaces all the attributes of Var.", "put_attrs(X, att(m, 1, [])), get_attr(X, m, 1)";
    "del_attrs(+Var)" => |m, [var]| Ok(!var.is_var() || set_attributes(m, var, Cell::NIL).map(|()| true)?),
        "Takes all attributes off Var.", "put_attr(X, m, 1), del_attrs(X), \\+ attvar(X)";
}

/// The links of a variable's chain of attributes.
#[inline]
pub fn links(var: Cell) -> impl Iterator<Item = Compound> {
    /// put_attrs/2 can make the chain cyclic.
    const MAX_LINKS: usize = 10_000;
    let link = |chain: Cell| chain.as_compound().filter(|link| link.name() == Atom::ATTRIBUTE && link.arity() == 3);
    std::iter::successors(var.attributes().and_then(link), move |previous| link(previous.arg(2))).take(MAX_LINKS)
}

/// The attribute that `module` has put on `var`.
#[inline]
pub fn attribute(var: Cell, module: Atom) -> Option<Cell> {
    links(var).find(|link| link.arg(0) == module.cell()).map(|link| link.arg(1))
}

pub fn put_attribute(m: &mut Machine, var: Cell, module: Atom, value: Cell) -> Throws<()> {
    note_change(m, var)?;
    let mut last = None;
    for link in links(var) {
        if link.arg(0) == module.cell() {
            return Ok(m.heap.set_arg(link, 1, value)?);
        }
        last = Some(link);
    }
    let link = m.heap.compound(Atom::ATTRIBUTE, &[module.cell(), value, Cell::NIL])?;
    match last {
        Some(last) => Ok(m.heap.set_arg(last, 2, link)?),
        None => set_attributes(m, var, link),
    }
}

fn set_attributes(m: &mut Machine, var: Cell, chain: Cell) -> Throws<()> {
    if !var.is_var() {
        return Err(Exception::uninstantiation(var));
    }
    m.enable_coroutines();
    Ok(m.heap.set_attributes(var, Some(chain).filter(|chain| !chain.is_nil()))?)
}

/// Lists `var` for call_residue_vars/2, if that is running.
fn note_change(m: &mut Machine, var: Cell) -> Throws<()> {
    if let Some(log) = globals::value(m, Atom::RESIDUE).and_then(Cell::as_compound).filter(|log| log.arity() == 1) {
        let changed = m.heap.list_with_tail(&[var], log.arg(0))?;
        m.heap.set_arg(log, 0, changed)?;
    }
    Ok(())
}

pub fn remove_attribute(m: &mut Machine, var: Cell, module: Atom) -> Throws<()> {
    let module = module.cell();
    let mut previous = None;
    for link in links(var) {
        if link.arg(0) == module {
            match previous {
                Some(previous) => m.heap.set_arg(previous, 2, link.arg(2))?,
                None => set_attributes(m, var, link.arg(2))?,
            }
            break;
        }
        previous = Some(link);
    }
    Ok(())
}
