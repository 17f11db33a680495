//! The errors of tabled calls, which name the program's own predicate.

use super::modes::Cells;
use super::schedule::Filling;
use crate::compile::Callee;
use crate::heap::{Cell, Flat, Unfit};
use crate::term::OutOfMemory;
use crate::vm::{Exception, Machine, Obstacle, Throws};

/// For a call of `callee`, or an answer, whose arguments cannot go in a table.
pub fn unfit(m: &mut Machine, why: Unfit, callee: Callee, args: &[Cell]) -> Exception {
    let (expected, message) = match why {
        Unfit::Attributed => ("free_of_attvar", "a table cannot hold constraints"),
        Unfit::Cyclic => ("acyclic_term", "a table cannot hold cyclic terms"),
        Unfit::TooLarge => return OutOfMemory.into(),
    };
    match m.heap.goal(callee.functor.name(), args) {
        Ok(goal) => Exception::type_error(expected, goal).with_message(message).blaming(callee.functor),
        Err(error) => error.into(),
    }
}

/// The same, given the values of the call's variables.
#[cold]
pub fn unfit_answer(m: &mut Machine, why: Unfit, filling: &Filling, values: &[Cell]) -> Exception {
    match instance(m, filling, values) {
        Ok(args) => unfit(m, why, filling.predicate.callee, &args),
        Err(error) => error,
    }
}

/// The arguments of a table's call, with `values` for its variables.
fn instance(m: &mut Machine, filling: &Filling, values: &[Cell]) -> Throws<Cells> {
    let predicate = &filling.predicate;
    let arity = predicate.callee.functor.arity();
    let args: Cells = m.heap.load_flat(&filling.table.call, arity)?.collect();
    let mut flat = Flat::default();
    m.heap.flatten(&args, &mut flat).or(Err(OutOfMemory))?;
    let mut variables = Cells::from_vec(flat.variables);
    predicate.modes.put_last(&mut variables, &args, &args);
    for (&variable, &value) in variables.iter().zip(values) {
        m.heap.bind(variable, value);
    }
    Ok(args)
}

/// For a call that would have to wait for a table of `callee`, and cannot.
pub fn cannot_wait(m: &Machine, obstacle: Obstacle, callee: Callee) -> Exception {
    let action = match obstacle {
        Obstacle::Condition => "negate",
        Obstacle::Collection => "aggregate",
        Obstacle::Cleanup => "suspend",
    };
    Exception::permission(action, "incomplete_table", m.indicator(callee)).blaming(callee.functor)
}
