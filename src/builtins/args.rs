//! Checking a built-in's arguments, with the errors that SWI-Prolog raises.

use rustc_hash::FxHashSet;

use crate::compile::Callee;
use crate::heap::{Atom, Cell, Compound, Functor};
use crate::vm::{Exception, Machine, Outcome, Step, Throws, strip_module};

/// Calls a built-in's function with its arguments.
#[inline(always)]
pub fn apply<const N: usize, T: Into<Step>>(
    m: &mut Machine,
    function: impl FnOnce(&mut Machine, [Cell; N]) -> Throws<T>,
) -> Outcome {
    let args = m.args();
    function(m, args).map(Into::into)
}

/// An integer that fits 64 bits.
#[inline]
pub fn integer(term: Cell) -> Throws<i64> {
    term.as_i64().ok_or_else(|| match term.is_integer() {
        true => Exception::representation("int64_t"),
        false => Exception::expected("integer", term),
    })
}

/// An integer that is not negative.
#[inline]
pub fn natural(term: Cell) -> Throws<usize> {
    usize::try_from(integer(term)?).map_err(|_| Exception::type_error("not_less_than_zero", term))
}

/// An atom, which may be `[]`.
#[inline]
pub fn atom(term: Cell) -> Throws<Atom> {
    term.as_atom().ok_or_else(|| Exception::expected("atom", term))
}

#[inline]
pub fn compound(term: Cell) -> Throws<Compound> {
    term.as_compound().ok_or_else(|| Exception::expected("compound", term))
}

#[inline]
pub fn callable(term: Cell) -> Throws<Compound> {
    term.as_callable().ok_or_else(|| Exception::expected("callable", term))
}

/// The elements of a list.
pub fn list(term: Cell) -> Throws<Vec<Cell>> {
    let mut items = term.items();
    let elements = items.by_ref().collect();
    list_end(term, items.rest()).map(|()| elements)
}

/// Checks that `rest`, which is what follows the elements of `list`, makes it a list.
#[inline]
pub fn list_end(list: Cell, rest: Cell) -> Throws<()> {
    match rest {
        Cell::NIL => Ok(()),
        _ if rest.is_var() => Err(Exception::instantiation()),
        _ => Err(Exception::type_error("list", list)),
    }
}

/// A goal or a head, and the predicate that it names from `module`.
#[inline(always)]
pub fn head(term: Cell, module: Atom) -> Throws<(Compound, Callee)> {
    let (term, module) = strip_module(term, module);
    let head = callable(term)?;
    if head.functor == Functor::new(Atom::COLON, 2) {
        return Err(Exception::expected("module", head.arg(0)));
    }
    Ok((head, Callee { module, functor: head.functor }))
}

/// The predicate that `Name/Arity` or `Name//Arity` names from `module`.
pub fn indicator(term: Cell, module: Atom) -> Throws<Callee> {
    let (term, module) = strip_module(term, module);
    let plain = term.unpack(Atom::SLASH).map(|parts| (parts, 0));
    let ([name, arity], hidden) = plain
        .or_else(|| Some((term.unpack(Atom::DOUBLE_SLASH)?, 2)))
        .ok_or_else(|| Exception::expected("predicate_indicator", term))?;
    let (name, module) = strip_module(name, module);
    if name.is_var() || arity.is_var() {
        return Err(Exception::instantiation());
    }
    let count = usize::try_from(integer(arity)?).map_err(|_| Exception::domain("not_less_than_zero", arity))?;
    if count > Functor::MAX_ARITY - hidden {
        return Err(Exception::representation("max_procedure_arity"));
    }
    Ok(Callee { module, functor: Functor::new(atom(name)?, count + hidden) })
}

/// Each term in a nest of lists and conjunctions, as declarations take them, with its module. A
/// part of the nest that is shared comes once.
pub fn declared_items(term: Cell, module: Atom) -> Throws<Vec<(Cell, Atom)>> {
    if !term.is_acyclic() {
        return Err(Exception::representation("acyclic_term"));
    }
    let (mut items, mut pending) = (Vec::new(), vec![(term, module)]);
    let mut seen = FxHashSet::default();
    while let Some((term, module)) = pending.pop() {
        let (term, module) = strip_module(term, module);
        match term.unpack(Atom::COMMA).or_else(|| term.unpack(Atom::CONS)) {
            Some(_) if !seen.insert((term, module)) => {}
            Some([first, rest]) => pending.extend([(rest, module), (first, module)]),
            None if term.is_nil() => {}
            None => items.push((term, module)),
        }
    }
    Ok(items)
}
