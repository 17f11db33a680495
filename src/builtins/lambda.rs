//! library(yall): anonymous predicates, written `Parameters>>Body` or `{Shared}/Parameters>>Body`.

use smallvec::SmallVec;

use super::renaming::renamed;
use super::{args, builtins};
use crate::heap::{Atom, Attributes, Cell, Compound};
use crate::vm::{Exception, Machine, Outcome, Step, Throws, strip_module};

builtins! { "Lambdas";
    ">>(+Parameters, :Body)" => lambda::<2>,
        "A lambda. A call unifies its arguments with a copy of the list Parameters and runs the copy of Body. With {X}/Parameters, X is not copied.",
        "maplist([X, Y]>>(Y is 2 * X), [1, 2], [2, 4])";
    ">>(+Parameters, :Body, ?A)" => lambda::<3>,
        "Calls a lambda with one argument.", "call([X]>>(X == 1), 1)";
    ">>(+Parameters, :Body, ?A, ?B)" => lambda::<4>,
        "Calls a lambda with two arguments.", "call([_, X]>>(X == 2), 1, 2)";
    ">>(+Parameters, :Body, ?A, ?B, ?C)" => lambda::<5>,
        "Calls a lambda with three arguments.", "call([_, _, X]>>(X == 3), 1, 2, 3)";
    ">>(+Parameters, :Body, ?A, ?B, ?C, ?D)" => lambda::<6>,
        "Calls a lambda with four arguments.", "call([_, _, _, X]>>(X == 4), 1, 2, 3, 4)";
    ">>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E)" => lambda::<7>,
        "Calls a lambda with five arguments.", "call([_, _, _, _, X]>>(X == 5), 1, 2, 3, 4, 5)";
    ">>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F)" => lambda::<8>,
        "Calls a lambda with six arguments.", "call([_, _, _, _, _, X]>>(X == 6), 1, 2, 3, 4, 5, 6)";
    ">>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F, ?G)" => lambda::<9>,
        "Calls a lambda with seven arguments.", "call([_, _, _, _, _, _, X]>>(X == 7), 1, 2, 3, 4, 5, 6, 7)";
    "/(+Shared, :Body)" => sharing::<2>,
        "Runs a copy of Body that shares the variables in {...} with it.", "{X}/(X = 1, Y = 2), X == 1, var(Y)";
    "/(+Shared, :Body, ?A)" => sharing::<3>,
        "As (/)/2, with one argument added to Body.", "call({X}/call, X = 1), X == 1";
    "/(+Shared, :Body, ?A, ?B)" => sharing::<4>,
        "As (/)/2, with two arguments added to Body.", "call({X}/call, =(X), 1), X == 1";
    "/(+Shared, :Body, ?A, ?B, ?C)" => sharing::<5>,
        "As (/)/2, with three arguments added to Body.", "call({X}/call, call, =(X), 1), X == 1";
    "/(+Shared, :Body, ?A, ?B, ?C, ?D)" => sharing::<6>,
        "As (/)/2, with four arguments added to Body.", "call({X}/call, call, call, =(X), 1), X == 1";
    "/(+Shared, :Body, ?A, ?B, ?C, ?D, ?E)" => sharing::<7>,
        "As (/)/2, with five arguments added to Body.", "call({X}/call, call, call, call, =(X), 1), X == 1";
    "/(+Shared, :Body, ?A, ?B, ?C, ?D, ?E, ?F)" => sharing::<8>,
        "As (/)/2, with six arguments added to Body.", "call({X}/call, call, call, call, call, =(X), 1), X == 1";
    "/(+Shared, :Body, ?A, ?B, ?C, ?D, ?E, ?F, ?G)" => sharing::<9>,
        "As (/)/2, with seven arguments added to Body.", "call({X}/call, call, call, call, call, call, =(X), 1), X == 1";
}

/// A shared term with more subterms than this is kept whole.
const LARGE: usize = 64;

/// A copy of `lambda` with new variables, except for those in `shared`, which is `{X, Y}`.
fn copy_sharing(m: &mut Machine, lambda: Cell, shared: Cell) -> Throws<Cell> {
    let is_braces = |term: Compound| term.name() == Atom::CURLY && term.arity() <= 1;
    if !shared.as_callable().is_some_and(is_braces) {
        return Err(Exception::expected("lambda_free", shared));
    }
    let kept = match shared.tree_size_exceeds(LARGE) {
        true => kept_of_large(m, lambda, shared)?,
        false => shared.subterms().filter(|part| part.is_var()).collect(),
    };
    Ok(renamed(&mut m.heap, lambda, &kept, Attributes::Drop)?)
}

/// The large terms in `shared`, and those of its variables that `lambda` has outside them. A large
/// term that is ground is walked once, and not on every call.
fn kept_of_large(m: &mut Machine, lambda: Cell, shared: Cell) -> Throws<SmallVec<[Cell; 8]>> {
    let is_whole =
        |part: Cell| part != shared && part.unpack::<2>(Atom::COMMA).is_none() && part.tree_size_exceeds(LARGE);
    let parts = shared.subterms_where(|part| !is_whole(part));
    let mut kept: SmallVec<[Cell; 8]> = parts.filter(|&part| part.is_var() || is_whole(part)).collect();
    let mut open = SmallVec::<[Cell; 4]>::new();
    for &part in kept.iter().filter(|part| !part.is_var()) {
        if !m.is_ground_remembering(part)? {
            open.push(part);
        }
    }
    if !open.is_empty() {
        let outside = lambda.subterms_where(|part| !kept.contains(&part));
        let mut own: SmallVec<[Cell; 8]> = outside.filter(|part| part.is_var()).collect();
        own.sort_unstable_by_key(|var| var.bits());
        let is_own = |part: &Cell| part.is_var() && own.binary_search_by_key(&part.bits(), |var| var.bits()).is_ok();
        kept.extend(open.into_iter().flat_map(Cell::subterms).filter(is_own));
    }
    Ok(kept)
}

fn lambda<const N: usize>(m: &mut Machine, args: [Cell; N]) -> Outcome {
    let (head, module) = strip_module(args[0], m.context());
    let (parameters, shared) = match head.unpack(Atom::SLASH) {
        Some([shared, parameters]) => (parameters, Some(shared)),
        None => (head, None),
    };
    let (count, rest) = parameters.skip_list();
    args::list_end(parameters, rest)?;
    let Some((bound, extra)) = args[2..].split_at_checked(count) else {
        let body = m.heap.compound(Atom::COLON, &[module.cell(), args[1]])?;
        let whole = m.heap.structure(">>", &[head, body])?;
        return Err(Exception::domain("lambda_parameters", whole));
    };
    let original = m.heap.list_with_tail(&[args[1]], parameters)?;
    let copy = match shared {
        Some(shared) => copy_sharing(m, original, shared)?,
        None => renamed(&mut m.heap, original, &[], Attributes::Drop)?,
    };
    let mut copy = copy.items();
    let body = copy.next().expect("a copy of a list is a list");
    if !copy.zip(bound).all(|(parameter, &argument)| m.unify(parameter, argument)) {
        return Ok(Step::Fail);
    }
    m.call_with(body, module, extra)
}

fn sharing<const N: usize>(m: &mut Machine, args: [Cell; N]) -> Outcome {
    let (shared, module) = strip_module(args[0], m.context());
    let body = copy_sharing(m, args[1], shared)?;
    m.call_with(body, module, &args[2..])
}
