//! Unifying terms, comparing them and testing their types.

use super::builtins;
use crate::compile::Test;
use crate::heap::{Atom, Cell, OccursCheck, View};
use crate::vm::{Exception, Machine, Throws};

builtins! { "Comparing terms and testing types";
    "=(?Left, ?Right)" => |m, [left, right]| Ok(m.unify(left, right)), "Unifies two terms.", "f(X, b) = f(a, Y), X-Y == a-b";
    "unify_with_occurs_check(?Left, ?Right)" => unify_with_occurs_check,
        "Unifies two terms, unless that would make a cyclic term.", "\\+ unify_with_occurs_check(X, f(X))";
    "==(@Left, @Right)" => |m, [left, right]| Ok(m.heap.identical(left, right)), "The terms are the same.", "f(X) == f(X)";
    "\\==(@Left, @Right)" => |m, [left, right]| Ok(!m.heap.identical(left, right)), "The terms are not the same.", "f(_) \\== f(_)";
    "@<(@Left, @Right)" => |m, [left, right]| Ok(m.heap.compare(left, right).is_lt()),
        "Left comes before Right in the standard order.", "1 @< a";
    "@=<(@Left, @Right)" => |m, [left, right]| Ok(m.heap.compare(left, right).is_le()),
        "Left does not come after Right in the standard order.", "a @=< a";
    "@>(@Left, @Right)" => |m, [left, right]| Ok(m.heap.compare(left, right).is_gt()),
        "Left comes after Right in the standard order.", "f(a) @> b";
    "@>=(@Left, @Right)" => |m, [left, right]| Ok(m.heap.compare(left, right).is_ge()),
        "Left does not come before Right in the standard order.", "b @>= a";
    "compare(?Order, @Left, @Right)" => compare,
        "Order is <, = or >, in the standard order: variables, numbers, strings, atoms, compounds.",
        "compare(Order, 1, a), Order == (<)";
    "=@=(@Left, @Right)" => |m, [left, right]| Ok(m.heap.variant(left, right)),
        "The terms are the same but for the names of their variables.", "f(X, X) =@= f(Y, Y)";
    "\\=@=(@Left, @Right)" => |m, [left, right]| Ok(!m.heap.variant(left, right)),
        "The terms differ in more than the names of their variables.", "f(X, X) \\=@= f(_, _)";
    "same_term(@Left, @Right)" => |m, [left, right]| Ok(left == right || (left.is_atomic() && m.heap.identical(left, right))),
        "The terms are one and the same, so that setarg/3 on one changes the other.", "X = f(a), same_term(X, X)";
    "var(@Term)" => |_, [term]| Ok(Test::Var.holds(term)), "Term is an unbound variable.", "var(_)";
    "nonvar(@Term)" => |_, [term]| Ok(Test::Nonvar.holds(term)), "Term is not an unbound variable.", "nonvar(f(_))";
    "atom(@Term)" => |_, [term]| Ok(Test::Atom.holds(term)), "Term is an atom, which [] is not.", "atom(a), \\+ atom([])";
    "number(@Term)" => |_, [term]| Ok(Test::Number.holds(term)), "Term is an integer or a float.", "number(1.5)";
    "integer(@Term)" => |_, [term]| Ok(Test::Integer.holds(term)), "Term is an integer.", "integer(3)";
    "rational(@Term)" => |_, [term]| Ok(Test::Integer.holds(term)), "Term is an integer: there are no fractions.", "rational(3)";
    "float(@Term)" => |_, [term]| Ok(Test::Float.holds(term)), "Term is a float.", "float(3.0)";
    "atomic(@Term)" => |_, [term]| Ok(Test::Atomic.holds(term)), "Term is neither a variable nor a compound.", "atomic(\"text\")";
    "compound(@Term)" => |_, [term]| Ok(Test::Compound.holds(term)), "Term is a compound.", "compound([a])";
    "callable(@Term)" => |_, [term]| Ok(Test::Callable.holds(term)), "Term is an atom or a compound.", "callable(f(x))";
    "string(@Term)" => |_, [term]| Ok(matches!(term.view(), View::String(_))), "Term is a string.", "string(\"text\")";
    "is_list(@Term)" => |_, [term]| Ok(term.is_list()), "Term is a list that ends in [].", "is_list([a]), \\+ is_list([a|_])";
    "ground(@Term)" => |_, [term]| Ok(term.is_ground()), "Term has no unbound variable.", "ground(f(a))";
    "acyclic_term(@Term)" => |_, [term]| Ok(term.is_acyclic()), "No part of Term contains itself.", "acyclic_term(f(_))";
    "cyclic_term(@Term)" => |_, [term]| Ok(!term.is_acyclic()), "Some part of Term contains itself.", "X = f(X), cyclic_term(X)";
}

fn unify_with_occurs_check(m: &mut Machine, [left, right]: [Cell; 2]) -> Throws<bool> {
    let setting = std::mem::replace(&mut m.heap.occurs_check, OccursCheck::Fail);
    let unified = m.unify(left, right);
    m.heap.occurs_check = setting;
    Ok(unified)
}

fn compare(m: &mut Machine, [order, left, right]: [Cell; 3]) -> Throws<bool> {
    match order.view() {
        View::Var | View::Atom(Atom::LESS | Atom::EQUALS | Atom::GREATER) => {}
        View::Atom(_) => return Err(Exception::domain("order", order)),
        _ => return Err(Exception::type_error("atom", order)),
    }
    let name = Atom::for_order(m.heap.compare(left, right));
    Ok(m.unify(order, name.cell()))
}
