//! Taking terms apart, building them, copying them and changing them in place.

use smallvec::SmallVec;

use super::renaming::renamed;
use super::{args, builtins};
use crate::heap::{Atom, Attributes, Cell, Compound, View};
use crate::vm::{Exception, Machine, Outcome, Throws};

builtins! { "Taking terms apart and building them";
    "functor(?Term, ?Name, ?Arity)" => functor,
        "Term has this name and this many arguments.", "functor(f(a, b), Name, Arity), Name/Arity == f/2";
    "functor(?Term, ?Name, ?Arity, ?Type)" => functor_of_type,
        "As functor/3, where Type is atom, compound, callable or atomic.", "functor(T, f, 0, compound), T == f()";
    "arg(?Index, +Term, ?Argument)" => arg, "Argument is the argument of Term at Index, counted from 1.", "arg(2, f(a, b), X), X == b";
    "=..(?Term, ?List)" => univ, "List is the name of Term and then its arguments.", "f(a, b) =.. List, List == [f, a, b]";
    "compound_name_arity(?Compound, ?Name, ?Arity)" => compound_name_arity,
        "As functor/3, for compounds only, which may have no arguments.", "compound_name_arity(T, f, 0), T == f()";
    "compound_name_arguments(?Compound, ?Name, ?Arguments)" => compound_name_arguments,
        "Compound has this name and this list of arguments.", "compound_name_arguments(T, f, [a]), T == f(a)";
    "copy_term(+Term, -Copy)" => |m, args| copy_term(m, args, Attributes::Keep),
        "Copy is Term with new variables.", "copy_term(f(X, X), f(A, B)), A == B, A \\== X";
    "copy_term_nat(+Term, -Copy)" => |m, args| copy_term(m, args, Attributes::Drop),
        "As copy_term/2, without the attributes of variables.", "put_attr(X, m, 1), copy_term_nat(X, Y), \\+ attvar(Y)";
    "copy_term(+Variables, +Term, -NewVariables, -Copy)" => |m, args| rename(m, args, Attributes::Keep),
        "Copy is Term with new variables for those in Variables only.", "copy_term([X], f(X, Y), [Z], C), C == f(Z, Y), Z \\== X";
    "copy_term_nat(+Variables, +Term, -NewVariables, -Copy)" => |m, args| rename(m, args, Attributes::Drop),
        "As copy_term/4, without the attributes of variables.", "copy_term_nat([X], f(X, Y), [Z], C), C == f(Z, Y)";
    "duplicate_term(+Term, -Copy)" => duplicate_term,
        "As copy_term/2, and setarg/3 on the copy never changes Term.", "T = f(a), duplicate_term(T, C), setarg(1, C, b), T == f(a)";
    "setarg(+Index, +Term, +Value)" => setarg,
        "Replaces an argument of Term, until backtracking.", "T = f(a), setarg(1, T, b), T == f(b)";
    "nb_setarg(+Index, +Term, +Value)" => |m, args| set_for_good(m, args, true),
        "Replaces an argument of Term with a copy of Value. Backtracking does not undo it.", "T = f(a), \\+ \\+ nb_setarg(1, T, b), T == f(b)";
    "nb_linkarg(+Index, +Term, +Value)" => |m, args| set_for_good(m, args, false),
        "As nb_setarg/3, without copying Value.", "T = f(a), \\+ \\+ nb_linkarg(1, T, b), T == f(b)";
    "blob(@Term, ?Type)" => blob, "Term is an atom, of Type text or ucs_text, or [], of Type reserved_symbol.", "blob(a, Type), Type == text";
}

/// A number of arguments.
fn arity(term: Cell) -> Throws<usize> {
    let count = term.as_i64().ok_or_else(|| match term.is_integer() {
        true => Exception::representation("size_t"),
        false => Exception::expected("integer", term),
    })?;
    usize::try_from(count).map_err(|_| Exception::domain("not_less_than_zero", term))
}

/// functor/3 and =../2 could not tell `f()` from `f`.
fn with_arguments(term: Cell) -> Throws<Option<Compound>> {
    match term.as_compound() {
        Some(compound) if compound.arity() == 0 => Err(Exception::domain("compound_non_zero_arity", term)),
        other => Ok(other),
    }
}

fn unify_functor(m: &mut Machine, [term, name, count]: [Cell; 3]) -> bool {
    let (own_name, own_count) = (term.as_compound()).map_or((term, 0), |own| (own.name().cell(), own.arity()));
    m.unify(name, own_name) && m.unify(count, Cell::count(own_count))
}

fn functor(m: &mut Machine, [term, name, count]: [Cell; 3]) -> Throws<bool> {
    if !term.is_var() {
        with_arguments(term)?;
        return Ok(unify_functor(m, [term, name, count]));
    }
    if !name.is_atomic() {
        return Err(Exception::expected("atomic", name));
    }
    let built = match arity(count)? {
        0 => name,
        count => m.heap.skeleton(args::atom(name)?, count)?,
    };
    Ok(m.unify(term, built))
}

fn functor_of_type(m: &mut Machine, [term, name, count, kind]: [Cell; 4]) -> Throws<bool> {
    let wanted = kind.as_atom().map(|kind| m.heap.text(kind));
    let wanted = wanted.as_deref();
    let related = match (term.is_var(), name.as_atom().is_some(), wanted) {
        (false, ..) => unify_functor(m, [term, name, count]),
        (_, true, Some("compound")) => compound_name_arity(m, [term, name, count])?,
        (_, true, None) if arity(count)? == 0 => return Err(Exception::expected("atom", kind)),
        _ => functor(m, [term, name, count])?,
    };
    let own = match term.view() {
        View::Compound(_) => "compound",
        View::Atom(_) => "atom",
        _ => "atomic",
    };
    if wanted == Some("callable") {
        return Ok(related && own != "atomic");
    }
    let own = m.heap.atom(own)?;
    Ok(related && m.unify(kind, own))
}

/// The place, counted from 0, that `index` names in `compound`, if it has one.
#[inline]
fn place(index: Cell, compound: Compound) -> Throws<Option<usize>> {
    match index.view() {
        View::Int(..0) => Err(Exception::domain("not_less_than_zero", index)),
        View::Int(index) => Ok((index as usize).checked_sub(1).filter(|&place| place < compound.arity())),
        View::Big => Ok(None),
        _ => Err(Exception::expected("integer", index)),
    }
}

fn arg(m: &mut Machine, [index, term, value]: [Cell; 3]) -> Outcome {
    let compound = args::compound(term)?;
    if !index.is_var() {
        let found = place(index, compound)?;
        return Ok(found.is_some_and(|place| m.unify(value, compound.arg(place))).into());
    }
    m.for_each(0..compound.arity(), |m, place| {
        let [index, term, value] = m.args();
        Ok(term.arg(place).is_some_and(|arg| m.unify(value, arg)) && m.unify(index, Cell::count(place + 1)))
    })
}

/// Unifies `list` with `expected`. A mismatch because `list` is not a list is an error.
pub(super) fn unify_list(m: &mut Machine, list: Cell, expected: Cell) -> Throws<bool> {
    if list.is_var() {
        return Ok(m.unify(list, expected));
    }
    let (mut given, mut expected) = (list, expected);
    while let (Some([a, more_given]), Some([b, more_expected])) =
        (given.unpack(Atom::CONS), expected.unpack(Atom::CONS))
    {
        if !m.unify(a, b) {
            return Ok(false);
        }
        (given, expected) = (more_given.deref(), more_expected);
    }
    if given.is_var() || given.is_nil() || given.unpack::<2>(Atom::CONS).is_some() {
        return Ok(m.unify(given, expected));
    }
    Err(Exception::type_error("list", given))
}

/// The elements of `list`, without an allocation when they are few.
fn arguments(list: Cell) -> Throws<SmallVec<[Cell; 8]>> {
    let mut items = list.items();
    let elements = items.by_ref().collect();
    args::list_end(list, items.rest()).map(|()| elements)
}

fn univ(m: &mut Machine, [term, list]: [Cell; 2]) -> Throws<bool> {
    if !term.is_var() {
        let parts = match with_arguments(term)? {
            Some(compound) => {
                let arguments = m.heap.list(compound.raw_args())?;
                m.heap.list_with_tail(&[compound.name().cell()], arguments)?
            }
            None => m.heap.list(&[term])?,
        };
        return unify_list(m, list, parts);
    }
    // A wrong name is reported even if the rest of the list is unbound.
    if let Some([name, rest]) = list.unpack(Atom::CONS)
        && !rest.is_nil()
    {
        args::atom(name)?;
    }
    let built = match arguments(list)?[..] {
        [] => return Err(Exception::domain("non_empty_list", list)),
        [only] if only.is_atomic() => only,
        [only] => return Err(Exception::expected("atomic", only)),
        [name, ref arguments @ ..] => m.heap.compound(args::atom(name)?, arguments)?,
    };
    Ok(m.unify(term, built))
}

fn compound_name_arity(m: &mut Machine, [term, name, count]: [Cell; 3]) -> Throws<bool> {
    if !term.is_var() {
        args::compound(term)?;
        return Ok(unify_functor(m, [term, name, count]));
    }
    let built = m.heap.skeleton(args::atom(name)?, arity(count)?)?;
    Ok(m.unify(term, built))
}

fn compound_name_arguments(m: &mut Machine, [term, name, list]: [Cell; 3]) -> Throws<bool> {
    if term.is_var() {
        let built = m.heap.compound(args::atom(name)?, &arguments(list)?)?;
        return Ok(m.unify(term, built));
    }
    let compound = args::compound(term)?;
    let arguments = m.heap.list(compound.raw_args())?;
    Ok(m.unify(name, compound.name().cell()) && unify_list(m, list, arguments)?)
}

fn copy_term(m: &mut Machine, [term, copy]: [Cell; 2], attributes: Attributes) -> Throws<bool> {
    let made = renamed(&mut m.heap, term, &[], attributes)?;
    Ok(m.unify(copy, made))
}

fn duplicate_term(m: &mut Machine, [term, copy]: [Cell; 2]) -> Throws<bool> {
    let made = m.heap.copy(term, Attributes::Keep)?;
    Ok(m.unify(copy, made))
}

fn rename(m: &mut Machine, [variables, term, new_variables, copy]: [Cell; 4], attributes: Attributes) -> Throws<bool> {
    let original = m.heap.compound(Atom::MINUS, &[variables, term])?;
    let kept = original.variables().split_off(variables.variables().len());
    let made = renamed(&mut m.heap, original, &kept, attributes)?;
    let wanted = m.heap.compound(Atom::MINUS, &[new_variables, copy])?;
    Ok(m.unify(wanted, made))
}

/// The argument that setarg/3 and its like are to replace.
fn target(index: Cell, term: Cell) -> Throws<Option<(Compound, usize)>> {
    let Some(place) = arity(index)?.checked_sub(1) else {
        return Ok(None);
    };
    let compound = (term.as_callable()).ok_or_else(|| Exception::expected("compound", term))?;
    Ok((place < compound.arity()).then_some((compound, place)))
}

fn setarg(m: &mut Machine, [index, term, value]: [Cell; 3]) -> Throws<bool> {
    let Some((compound, place)) = target(index, term)? else {
        return Ok(false);
    };
    if compound.arg(place).is_var() {
        return Ok(m.unify(compound.arg(place), value));
    }
    m.note_replacement(value);
    m.heap.set_arg(compound, place, value)?;
    Ok(true)
}

fn set_for_good(m: &mut Machine, [index, term, value]: [Cell; 3], copied: bool) -> Throws<bool> {
    let Some((compound, place)) = target(index, term)? else {
        return Ok(false);
    };
    let value = match copied {
        true => m.heap.copy(value, Attributes::Keep)?,
        false => value,
    };
    m.note_replacement(value);
    m.heap.set_arg_lasting(compound, place, value);
    Ok(true)
}

fn blob(m: &mut Machine, [term, kind]: [Cell; 2]) -> Throws<bool> {
    let own = match term.as_atom() {
        None => return Ok(false),
        Some(Atom::NIL) => "reserved_symbol",
        Some(atom) if m.heap.text(atom).chars().all(|c| c <= '\u{ff}') => "text",
        Some(_) => "ucs_text",
    };
    let own = m.heap.atom(own)?;
    Ok(m.unify(kind, own))
}
