//! dif/2, the constraint that two terms never become identical.
//!
//! Two terms are identical exactly when each equation of their unifier holds. So a constraint is a
//! set of open equations, each `equation(Open, Left, Right, Group)` and listed, newest first, in the
//! attribute `dif` of those of its two sides that are variables. A binding looks again at that
//! variable's equations alone, and replaces each by its own unifier. The constraint fails when no
//! equation is left, and is dropped when one cannot hold.
//!
//! `Group` is `group(Count, Equations)` with the number that are open, or `[]` for a lone equation.

use smallvec::SmallVec;

use super::attributes::{attribute, put_attribute, remove_attribute};
use super::variables::unifier;
use super::{args, builtins};
use crate::heap::{Atom, Cell};
use crate::vm::{Machine, Throws};

builtins! { "Disequality";
    "dif(?Left, ?Right)" => |m, [left, right]| require_difference(m, left, right, Cell::NIL),
        "The terms differ, now and however their variables are bound later.", "dif(X, a), member(X, [a, b]), X == b";
    "$dif_unified(+Equations, +Value)" => |m, [equations, value]| unified(m, equations, value), "", "";
}

const OPEN: usize = 0;
const LEFT: usize = 1;
const RIGHT: usize = 2;

const COUNT: usize = 0;
const EQUATIONS: usize = 1;

/// The two sides and the group of an equation that is open.
#[inline]
fn open_parts(equation: Cell) -> Option<[Cell; 3]> {
    let [open, left, right, group] = equation.unpack(Atom::EQUATION)?;
    (open == Atom::TRUE.cell()).then_some([left, right, group])
}

fn is_open(equation: Cell) -> bool {
    open_parts(equation).is_some()
}

/// A list of equations from its first open one.
fn from_first_open(equations: Cell) -> Cell {
    let mut items = equations.items();
    loop {
        let rest = items.rest();
        if items.next().is_none_or(is_open) {
            return rest;
        }
    }
}

/// Adds the unifier of two terms to `group`, in the place of an equation that has been closed.
fn require_difference(m: &mut Machine, left: Cell, right: Cell, mut group: Cell) -> Throws<bool> {
    let Some(bindings) = unifier(&mut m.heap, left, right) else {
        let others = group.arg(EQUATIONS).unwrap_or(Cell::NIL);
        for other in others.items().filter(|&other| is_open(other)) {
            close(m, other)?;
        }
        return Ok(true);
    };
    let others = group.arg(COUNT).map_or(Ok(1), args::natural)?;
    let count = others.saturating_sub(1) + bindings.len();
    if count > 1 && group.is_nil() {
        group = m.heap.structure("group", &[Cell::NIL, Cell::NIL])?;
    }
    let mut equations = group.arg(EQUATIONS).map(from_first_open);
    for [var, value] in bindings {
        let fields = [Atom::TRUE.cell(), var, value, group];
        let equation = m.heap.compound(Atom::EQUATION, &fields)?;
        for side in [var, value].into_iter().filter(|side| side.is_var()) {
            watch(m, side, equation)?;
        }
        if let Some(list) = &mut equations {
            *list = m.heap.list_with_tail(&[equation], *list)?;
        }
    }
    if let (Some(group), Some(equations)) = (group.as_compound(), equations) {
        m.heap.set_arg(group, COUNT, Cell::count(count))?;
        m.heap.set_arg(group, EQUATIONS, equations)?;
    }
    Ok(count > 0)
}

fn watch(m: &mut Machine, var: Cell, equation: Cell) -> Throws<()> {
    let earlier = attribute(var, Atom::DIF).unwrap_or(Cell::NIL);
    let equations = m.heap.list_with_tail(&[equation], earlier)?;
    put_attribute(m, var, Atom::DIF, equations)
}

/// Closes an equation. A variable that has no open one left loses its attribute.
fn close(m: &mut Machine, equation: Cell) -> Throws<()> {
    let equation = args::compound(equation)?;
    m.heap.set_arg(equation, OPEN, Atom::FALSE.cell())?;
    for side in [LEFT, RIGHT] {
        let var = equation.arg(side);
        match attribute(var, Atom::DIF).map(from_first_open) {
            Some(Cell::NIL) => remove_attribute(m, var, Atom::DIF)?,
            Some(open) => put_attribute(m, var, Atom::DIF, open)?,
            None => {}
        }
    }
    Ok(())
}

/// Takes no longer than the shorter list.
fn is_much_longer(equations: Cell, others: Option<Cell>) -> bool {
    /// Lists that differ by no more than this are joined in the order in which answers show them.
    const FEW: usize = 16;
    let mut own = equations.items().skip(FEW);
    let mut others = others.unwrap_or(Cell::NIL).items();
    others.all(|_| own.next().is_some()) && own.next().is_some()
}

/// The variable that had these equations has been bound to `value`.
fn unified(m: &mut Machine, mut equations: Cell, value: Cell) -> Throws<bool> {
    if value.is_var() && is_much_longer(equations, attribute(value, Atom::DIF)) {
        // An equation between the two variables is in both lists, so the shorter one will do.
        let shorter = attribute(value, Atom::DIF).unwrap_or(Cell::NIL);
        put_attribute(m, value, Atom::DIF, equations)?;
        equations = shorter;
    }
    let mut oldest_last = SmallVec::<[Cell; 16]>::new();
    for equation in equations.items() {
        // Most bindings that a search tries are refused, so that is found before anything changes.
        if let Some([left, right, group]) = open_parts(equation) {
            if left == right && group.is_nil() {
                return Ok(false);
            }
            oldest_last.push(equation);
        }
    }
    m.heap.fuel.spend(oldest_last.len());
    for &equation in oldest_last.iter().rev() {
        let Some([left, right, group]) = open_parts(equation) else {
            continue;
        };
        if left == right || !(left.is_var() || right.is_var()) {
            close(m, equation)?;
            if !require_difference(m, left, right, group)? {
                return Ok(false);
            }
        } else if value.is_var() {
            watch(m, value, equation)?;
        }
    }
    Ok(true)
}
