//! The steps of bagof/3 and setof/3, which are in `prelude/system/bagof.pl`.

use rustc_hash::FxHashSet;

use super::builtins;
use super::sorting::{self, Order};
use crate::heap::{Atom, Cell};
use crate::vm::{Exception, Machine, Throws, strip_module};

builtins! { "Grouping solutions";
    "$free_variables(+Template, +Quantified, -Goal, -Witness)" => free_variables, "", "";
    "$group_by_witness(+Pairs, -Groups)" => group_by_witness, "", "";
}

/// Takes the `Var^` off a goal. The witness is `v` with the variables that stay free as arguments.
fn free_variables(m: &mut Machine, [template, quantified, goal, witness]: [Cell; 4]) -> Throws<bool> {
    let mut bound: FxHashSet<Cell> = template.variables().into_iter().collect();
    let (mut inner, mut module) = strip_module(quantified, Atom::USER);
    while let Some([variables, rest]) = inner.unpack(Atom::CARET) {
        if !bound.insert(inner) {
            return Err(Exception::type_error("acyclic_term", quantified));
        }
        bound.extend(variables.variables());
        (inner, module) = strip_module(rest, module);
    }
    let mut free = inner.variables();
    free.retain(|var| !bound.contains(var));
    let name = m.heap.atoms.constant("v");
    let free = m.heap.goal(name, &free)?;
    let inner = m.heap.compound(Atom::COLON, &[module.cell(), inner])?;
    Ok(m.unify(goal, inner) && m.unify(witness, free))
}

/// Turns `Witness-Item` pairs into a `Witness-Items` pair for each witness, in the standard order.
fn group_by_witness(m: &mut Machine, [pairs, groups]: [Cell; 2]) -> Throws<bool> {
    // With the same variables in the same order, witnesses that were variants become identical.
    let mut shared = Vec::new();
    for pair in pairs.items() {
        for (index, var) in sorting::pair_key(pair)?.variables().into_iter().enumerate() {
            if index == shared.len() {
                shared.push(m.heap.var()?);
            }
            match var.deref() {
                var if var == shared[index] => {}
                var if var.is_var() && var.attributes().is_none() => m.heap.bind(var, shared[index]),
                _ if m.unify(var, shared[index]) => shared[index] = var.deref(),
                _ => return Ok(false),
            }
        }
    }
    let entries = sorting::sorted(m, pairs, Order::BAG, sorting::pair_key)?;
    let runs: Vec<_> = entries.chunk_by(|a, b| m.heap.compare(a.key, b.key).is_eq()).collect();
    let list = m.heap.list_of(runs, |heap, run| {
        let items = run.iter().filter_map(|entry| entry.item.arg(1));
        let items = heap.list_of(items, |_, item| Throws::Ok(item))?;
        Throws::Ok(heap.compound(Atom::MINUS, &[run[0].key, items])?)
    })?;
    Ok(m.unify(groups, list))
}
