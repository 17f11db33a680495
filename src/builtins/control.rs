//! Calling goals, exceptions and cleanups. The rest of control is in `prelude/system/control.pl`.

use super::{args, builtins};
use crate::heap::Cell;
use crate::vm::{Exception, Machine, Outcome, Stop, Throws};

builtins! { "Control";
    "true" => |_, []| Ok(true), "Succeeds.", "true";
    "fail" => |_, []| Ok(false), "Fails.", "\\+ fail";
    "false" => |_, []| Ok(false), "Fails.", "\\+ false";
    "!" => |_, []| Ok(true),
        "The cut: commits to the clause that it is in, and to the choices made since.",
        "findall(X, (member(X, [1, 2]), !), [1])";
    "call(:Goal)" => call::<1>, "Runs Goal. A cut in it stays inside it.", "G = true, call(G)";
    "call(:Closure, ?A)" => call::<2>, "Runs Closure with one more argument.", "call(atom, a)";
    "call(:Closure, ?A, ?B)" => call::<3>, "Runs Closure with two more arguments.", "call(=, X, 1), X == 1";
    "call(:Closure, ?A, ?B, ?C)" => call::<4>, "Runs Closure with three more arguments.", "call(compare, <, 1, 2)";
    "call(:Closure, ?A, ?B, ?C, ?D)" => call::<5>, "Runs Closure with four more arguments.", "call(call, compare, <, 1, 2)";
    "call(:Closure, ?A, ?B, ?C, ?D, ?E)" => call::<6>,
        "Runs Closure with five more arguments.", "call(call, call, compare, <, 1, 2)";
    "call(:Closure, ?A, ?B, ?C, ?D, ?E, ?F)" => call::<7>,
        "Runs Closure with six more arguments.", "call(call, call, call, compare, <, 1, 2)";
    "call(:Closure, ?A, ?B, ?C, ?D, ?E, ?F, ?G)" => call::<8>,
        "Runs Closure with seven more arguments.", "call(call, call, call, call, compare, <, 1, 2)";
    "call(:Closure, ?A, ?B, ?C, ?D, ?E, ?F, ?G, ?H)" => call::<9>,
        "Runs Closure with eight more arguments.", "call(call, call, call, call, call, compare, <, 1, 2)";
    "call(:Closure, ?A, ?B, ?C, ?D, ?E, ?F, ?G, ?H, ?I)" => call::<10>,
        "Runs Closure with nine more arguments.", "call(call, call, call, call, call, call, compare, <, 1, 2)";
    "call(:Closure, ?A, ?B, ?C, ?D, ?E, ?F, ?G, ?H, ?I, ?J)" => call::<11>,
        "Runs Closure with ten more arguments.", "call(call, call, call, call, call, call, call, compare, <, 1, 2)";
    ":(+Module, :Goal)" => |m, [module, goal]| m.call(goal, args::atom(module)?),
        "Runs Goal in Module.", "lists:append([a], [b], [a, b])";
    "apply(:Closure, +Arguments)" => apply,
        "Runs Closure with the arguments in a list.", "apply(compare, [<, 1, 2])";
    "catch(:Goal, ?Catcher, :Recovery)" => |m, [goal, catcher, recovery]| m.catch(goal, catcher, recovery, false),
        "Runs Goal, and Recovery instead if it throws a ball that unifies with Catcher.",
        "catch(throw(oops), Ball, true), Ball == oops";
    "catch_with_backtrace(:Goal, ?Catcher, :Recovery)" => |m, [goal, catcher, recovery]| m.catch(goal, catcher, recovery, true),
        "As catch/3, and printing the error then shows where it came from.",
        "catch_with_backtrace(throw(oops), oops, true)";
    "throw(+Ball)" => throw,
        "Leaves for the nearest catch/3 that takes Ball.", "catch(throw(oops), oops, true)";
    "halt" => |m, []| halt(m, [Cell::count(0)]), "Ends the program with status 0.", "( true ; halt )";
    "halt(+Status)" => halt, "Ends the program with this exit status.", "( true ; halt(1) )";
    "garbage_collect" => garbage_collect, "Frees all the memory that is no longer in use.", "garbage_collect";
    "$exit(+Status)" => exit, "", "";
    "$(:Goal)" => |m, [goal]| m.call_deterministic(goal, goal, "goal"),
        "Runs Goal, and raises an error if it fails or leaves a choice point.", "$(X = 1), X == 1";
    "$" => |_, []| Ok(true),
        "In a clause, a cut after which the goals that follow have to succeed exactly once.",
        "assertz((p(X) :- member(X, [1, 2]), $, true)), findall(X, p(X), [1])";
    "$guarded(:Goal, +Indicator)" => |m, [goal, indicator]| m.call_deterministic(goal, indicator, "guard"), "", "";
    "$$guard_caller(+Indicator)" => |m, [indicator]| Ok(m.guard_caller(indicator)), "", "";
    "$call_in(+Module, :Goal)" => |m, [module, goal]| m.call(goal, args::atom(module)?), "", "";
    "$$cut(+Level)" => |m, [level]| m.cut(level).map(|()| true), "", "";
    "$call_with_cleanup(:Goal, ?Catcher, :Cleanup)" => |m, [goal, catcher, cleanup]| m.call_with_cleanup(goal, catcher, cleanup), "", "";
    "$$open_bag" => open_bag, "", "";
    "$$add_to_bag(+Term)" => |m, [term]| m.add_to_bag(term).map(|()| true), "", "";
    "$$close_bag(-List, ?Tail)" => close_bag, "", "";
}

fn call<const N: usize>(m: &mut Machine, args: [Cell; N]) -> Outcome {
    m.call_with(args[0], m.context(), &args[1..])
}

fn apply(m: &mut Machine, [closure, arguments]: [Cell; 2]) -> Outcome {
    m.call_with(closure, m.context(), &args::list(arguments)?)
}

fn throw(_: &mut Machine, [ball]: [Cell; 1]) -> Outcome {
    Err(if ball.is_var() { Exception::instantiation() } else { Exception::ball(ball) })
}

fn halt(m: &mut Machine, [status]: [Cell; 1]) -> Outcome {
    args::integer(status)?;
    match m.heap.atoms.find("$system/halting") {
        Some(_) => m.call_system("$halt_after_goals", &[status]),
        None => exit(m, [status]),
    }
}

fn exit(_: &mut Machine, [status]: [Cell; 1]) -> Outcome {
    Err(Stop::Halt(args::integer(status)? as i32).into())
}

fn garbage_collect(m: &mut Machine, []: [Cell; 0]) -> Throws<bool> {
    m.request_collection();
    Ok(true)
}

fn open_bag(m: &mut Machine, []: [Cell; 0]) -> Throws<bool> {
    m.open_bag();
    Ok(true)
}

fn close_bag(m: &mut Machine, [list, tail]: [Cell; 2]) -> Throws<bool> {
    let results = m.close_bag(tail)?;
    Ok(m.unify(list, results))
}
