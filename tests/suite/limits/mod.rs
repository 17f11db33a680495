//! No program crashes its host, outlasts the host's limits or leaves the sandbox.

mod depth;
mod host;
mod memory;
mod sandbox;

use hornbook::{Builder, Engine};

fn engine(builder: Builder, program: &str) -> Engine {
    let mut engine = builder.build().unwrap();
    engine.consult(program).unwrap();
    engine
}

#[track_caller]
fn holds(engine: &mut Engine, goal: &str) {
    let result = engine.query(goal).holds();
    assert!(matches!(result, Ok(true)), "{goal}: {result:?}");
}

/// The goal raises an error whose formal term matches `formal`.
#[track_caller]
fn raises(engine: &mut Engine, goal: &str, formal: &str) {
    let caught = format!("catch((({goal}) -> fail), error({formal}, _), true)");
    holds(engine, &caught);
}
