//! library(clpfd) against brute force, and under the engine's limits.

use std::time::Duration;

use hornbook::{Builder, Engine, Error, Limit};

use crate::support::engine_with;

const CHECKS: [&str; 4] = ["solutions", "arrivals", "copies", "optima"];

fn engine(builder: Builder) -> Engine {
    engine_with(include_str!("../clpfd/random.pl"), builder)
}

/// Runs each check on problems of its own.
fn check_random_problems(builder: Builder, count: usize) {
    let mut engine = engine(builder);
    for (index, check) in CHECKS.into_iter().enumerate() {
        let goal = format!("check_{check}({}, {})", index * count + 1, (index + 1) * count);
        assert!(engine.query(&goal).holds().unwrap(), "{goal}");
    }
}

#[test]
fn random_problems_agree_with_brute_force() {
    check_random_problems(Engine::builder(), 100);
}

#[test]
fn random_problems_agree_under_constant_collection() {
    check_random_problems(Engine::builder().constant_collection(true), 2);
}

/// Goals that spend ages inside one built-in.
const ENDLESS: [&str; 3] = [
    "[X, Y] ins 0..1000000000000000, X #< Y, Y #< X",
    "length(L, 30), L ins 1..29, all_different(L), label(L)",
    "length(L, 30), L ins 1..30, all_different(L), sum(L, #=, S), labeling([min(S)], L)",
];

#[test]
fn propagation_and_search_stop_at_a_limit() {
    let limited = [
        (Engine::builder().time_limit(Duration::from_millis(30)), Limit::Time),
        (Engine::builder().inference_limit(50_000), Limit::Inferences),
    ];
    for (builder, expected) in limited {
        let mut engine = builder.build().unwrap();
        engine.consult(":- use_module(library(clpfd)).").unwrap();
        for goal in ENDLESS {
            let error = engine.query(goal).holds().unwrap_err();
            assert!(matches!(error, Error::Limit { limit, .. } if limit == expected), "{goal}: {error}");
        }
    }
}

#[test]
fn large_integers_and_graphs_stop_at_the_memory_limit() {
    let mut engine = engine(Engine::builder().memory_limit(8 << 20));
    for goal in
        ["_ #= Y^1000000000, Y = 3", "length(L, 2000), circuit(L)", "length(L, 2000), L ins 2..2000, all_distinct(L)"]
    {
        let query = format!("catch(({goal}, fail), error(resource_error(_), _), true)");
        assert!(engine.query(&query).holds().unwrap(), "{goal}");
    }
}
