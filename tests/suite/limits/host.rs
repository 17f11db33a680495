//! Programs that try to outlast the host's limits.

use std::thread;
use std::time::Duration;

use hornbook::{Engine, Error, Limit};

use super::{engine, holds};

const PROGRAM: &str = "
    loop :- loop.
    stubborn :- catch(loop, _, stubborn).
    cleaning :- setup_call_cleanup(true, loop, cleaning).
    sum(0, 1) :- !.
    sum(N, Half + Half) :- M is N - 1, sum(M, Half).
";

const ENDLESS: &[&str] = &[
    "stubborn",
    "cleaning",
    "call_cleanup(member(_, [1, 2]), loop), !",
    "call_with_time_limit(1000, stubborn)",
    "repeat, call_with_inference_limit(loop, 1000000000000, _), fail",
    "call_with_depth_limit(( repeat, fail ), 1000, _)",
    "sleep(1.0e9)",
    "tab(1000000000000000)",
    "sum(99, Sum), _ is Sum",
    "sum(99, Sum), term_hash(Sum, _)",
    "X is 1 << 100000, repeat, _ is X * X, fail",
];

fn each_is_stopped(engine: &mut Engine, expected: Limit, before: impl Fn()) {
    for goal in ENDLESS {
        before();
        let result = engine.query(*goal).holds();
        let is_stopped = matches!(result, Err(Error::Limit { limit, .. }) if limit == expected);
        assert!(is_stopped, "{goal}: {result:?}");
    }
    engine.set_time_limit(None);
    holds(engine, "sum(2, Sum), 4 is Sum");
}

#[test]
fn nothing_outlasts_the_time_limit() {
    let mut engine = engine(Engine::builder(), PROGRAM);
    engine.set_time_limit(Some(Duration::from_millis(50)));
    each_is_stopped(&mut engine, Limit::Time, || ());
}

#[test]
fn nothing_outlasts_the_inference_limit() {
    let mut engine = engine(Engine::builder().inference_limit(1000), PROGRAM);
    each_is_stopped(&mut engine, Limit::Inferences, || ());
}

#[test]
fn nothing_outlasts_the_cancel_handle() {
    let mut engine = engine(Engine::builder(), PROGRAM);
    let handle = engine.cancel_handle();
    each_is_stopped(&mut engine, Limit::Interrupt, || {
        let handle = handle.clone();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(50));
            handle.cancel();
        });
    });
}
