//! What `prelude/system/limits.pl` and `depth.pl` need of the machine.

use super::clauses::is_readable;
use super::io::seconds;
use super::{args, builtins, meta};
use crate::heap::{Atom, Cell};
use crate::vm::{Exception, Machine, Throws};

builtins! { "Limits";
    "$watch_alarms" => |m, []| { m.watch_alarms(); Ok(true) }, "", "";
    "$time_due(+Seconds, -Due)" => time_due, "", "";
    "$inferences_due(+Count, -Due)" => inferences_due, "", "";
    "$limit_count(+Count)" => |_, [count]| limit_count(count).map(|_| true), "", "";
    "$$level(-Level)" => |m, [level]| Ok(m.unify(level, m.level())), "", "";
    "$$as_defined(+Module, +Goal, -Home, -Head)" => as_defined, "", "";
}

fn limit_count(count: Cell) -> Throws<u64> {
    u64::try_from(args::integer(count)?).map_err(|_| Exception::domain("not_less_than_zero", count))
}

fn give_due(m: &mut Machine, now: u64, wait: u64, due: Cell) -> Throws<bool> {
    let reading = i64::try_from(now.saturating_add(wait)).unwrap_or(i64::MAX);
    let reading = m.heap.int(reading)?;
    Ok(m.unify(due, reading))
}

fn time_due(m: &mut Machine, [time, due]: [Cell; 2]) -> Throws<bool> {
    let wait = (seconds(time, "number")? * 1e6).ceil() as u64;
    give_due(m, m.microseconds(), wait, due)
}

fn inferences_due(m: &mut Machine, [count, due]: [Cell; 2]) -> Throws<bool> {
    give_due(m, m.inferences(), limit_count(count)?, due)
}

/// The module whose clauses a goal runs, and the goal as they see it. Fails for a built-in.
fn as_defined(m: &mut Machine, [module, goal, home, head]: [Cell; 4]) -> Throws<bool> {
    let (call, callee) = args::head(goal, args::atom(module)?)?;
    let Some(procedure) = m.definition(callee)?.filter(|found| is_readable(m, found)) else {
        return Ok(false);
    };
    let owner: Atom = procedure.callee.module;
    if m.heap.text(owner).starts_with("$clpfd") {
        return Ok(false);
    }
    let seen = if procedure.properties.get().meta_args == 0 {
        goal
    } else {
        let arguments = meta::qualified_arguments(m, &procedure, call, callee.module)?;
        m.heap.compound(call.name(), &arguments)?
    };
    Ok(m.unify(home, owner.cell()) && m.unify(head, seen))
}
