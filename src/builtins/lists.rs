//! The list predicates that are not in library(lists): length and deterministic membership.

use super::{args, builtins};
use crate::heap::{Cell, View};
use crate::term::{Number, OutOfMemory};
use crate::vm::{Exception, Machine, Outcome, Step, Throws};

builtins! { "Lists";
    "length(?List, ?Length)" => length,
        "List has Length elements. With neither known, gives ever longer lists.", "length([a, b], N), N == 2";
    "memberchk(?Element, +List)" => memberchk,
        "Unifies Element with the first element of List that it can.", "memberchk(b-X, [a-1, b-2, b-3]), X == 2";
    "$skip_list(-Length, +List, -Rest)" => skip_list, "", "";
}

fn length(m: &mut Machine, [list, length]: [Cell; 2]) -> Outcome {
    let wanted = match length.number() {
        None if length.is_var() => None,
        Some(Number::Int(wanted @ 0..)) => Some(wanted as usize),
        Some(Number::Big(wanted)) if wanted > 0.into() => Some(usize::MAX),
        _ if length.is_integer() => return Err(Exception::domain("not_less_than_zero", length)),
        _ => return Err(Exception::type_error("integer", length)),
    };
    let (count, rest) = list.skip_list();
    match (rest.view(), wanted) {
        _ if rest == Cell::NIL => Ok(m.unify(length, Cell::count(count)).into()),
        (View::Var, Some(usize::MAX)) => Err(OutOfMemory.into()),
        (View::Var, Some(wanted)) if wanted >= count => {
            let more = m.heap.var_list(wanted - count)?;
            Ok(m.unify(rest, more).into())
        }
        (View::Var, None) if rest != length => m.call_system("$longer_lists", &[rest, Cell::count(count), length]),
        (View::Var, _) => Ok(Step::Fail),
        _ => Err(Exception::type_error("list", list)),
    }
}

fn memberchk(m: &mut Machine, [element, list]: [Cell; 2]) -> Outcome {
    // Most searches are for a constant, or for a pair or record by a constant first argument.
    let key = element.arg(0).filter(|key| key.is_immediate());
    let mut items = list.items();
    for item in items.by_ref() {
        if item == element {
            return Ok(Step::Succeed);
        }
        let clashes = match key {
            Some(key) => item.arg(0).is_some_and(|own| own != key && own.is_immediate()),
            None => item.is_immediate() && element.is_immediate(),
        };
        if clashes || !element.may_unify(item) {
            continue;
        }
        let (unifies, wakes) = m.heap.tentatively(|heap| (heap.unify(element, item), !heap.woken.is_empty()));
        match (unifies, wakes) {
            (false, _) => {}
            (true, false) => return Ok(m.unify(element, item).into()),
            // A hook may yet refuse this element, and only Prolog can run it.
            (true, true) => return m.call_system("$first_member", &[element, list]),
        }
    }
    let rest = items.rest();
    if !rest.is_var() {
        return args::list_end(rest, rest).map(|()| Step::Fail);
    }
    if rest.attributes().is_some() {
        return m.call_system("$first_member", &[element, rest]);
    }
    let tail = m.heap.var()?;
    let extension = m.heap.list_with_tail(&[element], tail)?;
    Ok(m.unify(rest, extension).into())
}

fn skip_list(m: &mut Machine, [length, list, rest]: [Cell; 3]) -> Throws<bool> {
    let (count, after) = list.skip_list();
    Ok(m.unify(rest, after) && m.unify(length, Cell::count(count)))
}
