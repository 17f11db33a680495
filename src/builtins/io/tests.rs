//! What only a host can see: the sandbox, the limits and a closed pipe.

use std::io;
use std::time::{Duration, Instant};

use crate::heap::Cell;
use crate::library::Standard;
use crate::stream::Buffering;
use crate::term::Term;
use crate::vm::{Limit, Machine, Stop};

fn machine() -> Machine {
    Machine::new(1 << 22, &Standard).unwrap()
}

fn run(m: &mut Machine, goal: &str) -> Result<bool, Stop> {
    let goal = m.heap.import(&goal.parse::<Term>().unwrap()).unwrap();
    Ok(m.once(goal, Cell::NIL, |_, _| ())?.is_some())
}

fn assert_raises(goal: &str, formal: &str) {
    let result = run(&mut machine(), &format!("catch(({goal}, fail), error({formal}, _), true)"));
    assert!(matches!(result, Ok(true)), "{goal}: {result:?}");
}

/// Binds `T` to a small term whose text is a trillion characters long.
const VAST: &str = "numlist(1, 40, Ns), foldl([_, X, f(X, X)]>>true, Ns, a, T)";

#[test]
fn the_sandbox_holds() {
    let refused = [
        "open('Cargo.toml', read, _)",
        "see('Cargo.toml')",
        "tmp_file(a, _)",
        "directory_files('.', _)",
        "getenv('PATH', _)",
        "working_directory(_, src)",
    ];
    for goal in refused {
        assert_raises(goal, "permission_error(_, _, _)");
    }
    let hidden = "\\+ exists_file('Cargo.toml'), expand_file_name('*', [])";
    assert!(matches!(run(&mut machine(), hidden), Ok(true)));
}

#[test]
fn text_in_memory_obeys_the_memory_limit() {
    assert_raises("with_output_to(string(_), (repeat, tab(1000), fail))", "resource_error(_)");
    assert_raises("format(atom(_), '~*c', [1000000000, 97])", "resource_error(_)");
    assert_raises(&format!("{VAST}, write(T)"), "resource_error(_)");
    assert_raises(&format!("{VAST}, term_to_atom(T, _)"), "resource_error(_)");
}

#[test]
fn long_built_ins_obey_the_time_limit() {
    for goal in ["sleep(1000)", "tab(10 ** 15)"] {
        let mut m = machine();
        m.limits.deadline = Some(Instant::now() + Duration::from_millis(20));
        assert!(matches!(run(&mut m, goal), Err(Stop::Limit(Limit::Time))), "{goal}");
    }
}

#[test]
fn abort_cannot_be_caught_and_restores_the_output() {
    let mut m = machine();
    assert!(run(&mut m, "catch(with_output_to(atom(_), abort), _, true)").is_err());
    assert_eq!(m.streams.current_output(), m.streams.user_output());
    assert_eq!(m.streams.ids().count(), 3);
}

#[test]
fn a_closed_pipe_stops_the_goal() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let mut m = machine();
    m.streams.set_stdout(Box::new(writer), Buffering::Line);
    assert!(matches!(run(&mut m, "repeat, catch(nl, _, true), fail"), Err(Stop::OutputClosed)));
}

#[test]
fn time_keeps_every_solution() {
    assert!(matches!(run(&mut machine(), "findall(X, time(member(X, [a, b])), [a, b]), \\+ time(fail)"), Ok(true)));
}

#[test]
fn halt_runs_the_goals_of_at_halt() {
    let mut m = machine();
    let result = run(&mut m, "at_halt(assertz(n(1))), at_halt(assertz(n(2))), halt(3)");
    assert!(matches!(result, Err(Stop::Halt(3))));
    assert!(matches!(run(&mut m, "findall(N, n(N), [2, 1])"), Ok(true)));
}

#[test]
fn an_unknown_predicate_can_warn_and_fail() {
    let mut m = machine();
    m.extensions.get::<crate::report::Reports>().collected = Some(Vec::new());
    assert!(matches!(run(&mut m, "set_prolog_flag(unknown, warning), \\+ missing(1)"), Ok(true)));
    assert_eq!(m.extensions.get::<crate::report::Reports>().collected.as_ref().map(Vec::len), Some(1));
}
