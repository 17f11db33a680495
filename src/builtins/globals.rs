//! Global variables, and the counters of flag/3.
//!
//! A global variable is the one argument of a holder in `Machine::globals`. A holder that holds
//! itself has no value, which is how backtracking undoes the first b_setval/2.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{args, builtins};
use crate::heap::{Atom, AtomMarks, Attributes, Cell, Compound, Functor, Heap, View};
use crate::term::{Number, OutOfMemory};
use crate::vm::{Exception, Extension, Machine, Outcome, Throws};

builtins! { "Global variables";
    "b_setval(+Name, +Value)" => b_setval, "Gives the global variable Name a value, until backtracking.", "b_setval(v, 1), b_getval(v, 1)";
    "b_getval(+Name, -Value)" => getval, "Value is that of the global variable Name.", "b_setval(v, 1), b_getval(v, X), X == 1";
    "nb_setval(+Name, +Value)" => nb_setval,
        "Gives the global variable Name a copy of Value. Backtracking does not undo it.", "\\+ \\+ nb_setval(v, 1), nb_getval(v, 1)";
    "nb_linkval(+Name, +Value)" => nb_linkval, "As nb_setval/2, without copying Value.", "T = f(a), nb_linkval(v, T), nb_getval(v, V), same_term(T, V)";
    "nb_getval(+Name, -Value)" => getval, "The same as b_getval/2.", "nb_setval(v, 1), nb_getval(v, X), X == 1";
    "nb_current(?Name, ?Value)" => nb_current, "The global variable Name has Value.", "nb_setval(v, 1), nb_current(v, 1), \\+ nb_current(unset, _)";
    "nb_delete(+Name)" => nb_delete, "Removes the global variable Name.", "nb_setval(v, 1), nb_delete(v), \\+ nb_current(v, _)";
    "flag(+Key, -Old, +New)" => flag,
        "Old is the value kept under Key, at first 0, and becomes the atom or the value of the expression New.", "flag(n, _, 1), flag(n, N, N + 1), get_flag(n, 2)";
    "get_flag(+Key, -Value)" => get_flag, "Value is what flag/3 keeps under Key.", "get_flag(unused, V), V == 0";
    "set_flag(+Key, +Value)" => set_flag, "Keeps an atom or a number under Key.", "set_flag(n, 5), get_flag(n, 5)";
    "current_flag(?Key)" => current_flag, "flag/3 keeps a value under Key.", "set_flag(n, 5), current_flag(n)";
}

/// What an entry of a hash table costs, about.
const ENTRY_BYTES: usize = 64;

fn holder(m: &mut Machine, name: Cell) -> Throws<Compound> {
    let name = args::atom(name)?;
    if let Some(&holder) = m.globals.get(&name) {
        return args::compound(holder);
    }
    m.ensure_lasting_room(ENTRY_BYTES)?;
    let holder = m.heap.compound(name, &[Cell::NIL])?;
    let compound = args::compound(holder)?;
    m.heap.set_arg_lasting(compound, 0, holder);
    m.globals.insert(name, holder);
    Ok(compound)
}

/// The value of a global variable.
pub fn value(m: &Machine, name: Atom) -> Option<Cell> {
    let holder = *m.globals.get(&name)?;
    holder.arg(0).filter(|&value| value != holder)
}

fn b_setval(m: &mut Machine, [name, value]: [Cell; 2]) -> Throws<bool> {
    let holder = holder(m, name)?;
    m.heap.set_arg(holder, 0, value)?;
    Ok(true)
}

fn nb_setval(m: &mut Machine, [name, value]: [Cell; 2]) -> Throws<bool> {
    let copy = m.heap.copy(value, Attributes::Keep)?;
    nb_linkval(m, [name, copy])
}

fn nb_linkval(m: &mut Machine, [name, value]: [Cell; 2]) -> Throws<bool> {
    let holder = holder(m, name)?;
    m.heap.set_arg_lasting(holder, 0, value);
    Ok(true)
}

fn getval(m: &mut Machine, [name, result]: [Cell; 2]) -> Throws<bool> {
    let found = value(m, args::atom(name)?).ok_or_else(|| Exception::existence("variable", name))?;
    Ok(m.unify(result, found))
}

fn nb_current(m: &mut Machine, [name, result]: [Cell; 2]) -> Outcome {
    if !name.is_var() {
        let found = value(m, args::atom(name)?);
        return Ok(found.is_some_and(|found| m.unify(result, found)).into());
    }
    let all: Vec<[Cell; 2]> = (m.globals.keys()).filter_map(|&name| Some([name.cell(), value(m, name)?])).collect();
    let pairs = (all.iter().map(|pair| m.heap.compound(Atom::MINUS, pair))).collect::<Result<Vec<_>, _>>()?;
    let wanted = m.heap.compound(Atom::MINUS, &[name, result])?;
    m.unify_each(wanted, &pairs)
}

fn nb_delete(m: &mut Machine, [name]: [Cell; 1]) -> Throws<bool> {
    m.globals.remove(&args::atom(name)?);
    Ok(true)
}

/// Of a compound, only the name and arity count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Int(i64),
    Atom(Atom),
    Functor(Functor),
}

impl Key {
    fn of(term: Cell) -> Throws<Key> {
        match term.view() {
            View::Int(value) => Ok(Key::Int(value)),
            View::Atom(atom) => Ok(Key::Atom(atom)),
            View::Compound(compound) => Ok(Key::Functor(compound.functor)),
            _ => Err(Exception::expected("key", term)),
        }
    }

    fn build(self, heap: &mut Heap) -> Result<Cell, OutOfMemory> {
        match self {
            Key::Int(value) => heap.int(value),
            Key::Atom(atom) => Ok(atom.cell()),
            Key::Functor(functor) => heap.skeleton(functor.name(), functor.arity()),
        }
    }
}

#[derive(Clone, Copy)]
enum Value {
    Int(i64),
    Float(f64),
    Atom(Atom),
}

#[derive(Default)]
struct Counters(IndexMap<Key, Value, FxBuildHasher>);

impl Extension for Counters {
    fn bytes(&self) -> usize {
        self.0.len() * ENTRY_BYTES
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        for (key, value) in &self.0 {
            match *key {
                Key::Int(_) => {}
                Key::Atom(atom) => marks.atom(atom),
                Key::Functor(functor) => marks.atom(functor.name()),
            }
            if let Value::Atom(atom) = *value {
                marks.atom(atom);
            }
        }
    }
}

fn get_flag(m: &mut Machine, [key, result]: [Cell; 2]) -> Throws<bool> {
    let value = match m.extensions.get::<Counters>().0.get(&Key::of(key)?) {
        None => Cell::count(0),
        Some(&Value::Int(value)) => m.heap.int(value)?,
        Some(&Value::Float(value)) => m.heap.float(value)?,
        Some(&Value::Atom(atom)) => atom.cell(),
    };
    Ok(m.unify(result, value))
}

fn set_flag(m: &mut Machine, [key, value]: [Cell; 2]) -> Throws<bool> {
    let key = Key::of(key)?;
    let value = match value.view() {
        View::Atom(atom) => Value::Atom(atom),
        View::Float(value) => Value::Float(value),
        View::Int(_) | View::Big => Value::Int(args::integer(value)?),
        _ => return Err(Exception::expected("flag_value", value)),
    };
    if !m.extensions.get::<Counters>().0.contains_key(&key) {
        m.ensure_lasting_room(ENTRY_BYTES)?;
        m.heap.charge(ENTRY_BYTES)?;
    }
    m.extensions.get::<Counters>().0.insert(key, value);
    Ok(true)
}

fn flag(m: &mut Machine, [key, old, new]: [Cell; 3]) -> Throws<bool> {
    if !get_flag(m, [key, old])? {
        return Ok(false);
    }
    if new.as_atom().is_some() {
        return set_flag(m, [key, new]);
    }
    let number: Number = m.evaluate(new)?;
    let number = m.heap.number(&number)?;
    set_flag(m, [key, number])
}

fn current_flag(m: &mut Machine, [key]: [Cell; 1]) -> Outcome {
    let keys = m.extensions.get::<Counters>().0.keys();
    let keys = (keys.map(|key| key.build(&mut m.heap))).collect::<Result<Vec<_>, _>>()?;
    m.unify_each(key, &keys)
}
