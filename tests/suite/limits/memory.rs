//! Programs that grow for ever, and programs that must not grow.

use hornbook::Engine;

use super::{engine, holds, raises};

const PROGRAM: &str = "
    deeper(N) :- M is N + 1, deeper(M), M > N.
    branching :- ( branching ; true ).
    longer(List) :- longer([a|List]).
    doubled(Atom) :- atom_concat(Atom, Atom, Longer), doubled(Longer).
    doubled_string(String) :- string_concat(String, String, Longer), doubled_string(Longer).
    named(Name) :- between(1, inf, N), atom_concat(name, N, Name).
    long(Name) :- named(Short), format(atom(Name), '~w~50000|', [Short]).
    load(Text) :- setup_call_cleanup(open_string(Text, S), load_files(text, [stream(S)]), close(S)).
    skipping(Name) :- why(skipping(Name), [skip(Name)]).
    fills(Goal) :- catch((Goal, fail), error(resource_error(memory), _), throw(filled)).

    times(0, _) :- !.
    times(N, Goal) :- call(Goal, N), M is N - 1, times(M, Goal).
    garbage(_) :- length(_, 500).
    throwaway(N) :- atom_concat(a_name_that_is_used_once, N, _).
    asserted(N) :- assertz(fact(N)), retract(fact(N)).
    compiled(N) :- assertz((rule(X) :- X < N)), rule(0), retract((rule(_) :- _)).
    opened(_) :- open_string(text, Stream), close(Stream).
    limited(_) :- call_with_time_limit(1000, call_with_inference_limit(true, 10, _)).
";

/// What these take is freed once they are stopped.
const PASSING: &[&str] = &[
    "deeper(0)",
    "branching",
    "longer([])",
    "findall(x, repeat, _)",
    "doubled(a)",
    "doubled_string(\"a\")",
    "_ is 7^(10^13)",
    "_ is 1 << (10^13)",
    "N is 10^11, functor(_, f, N)",
    "length(_, 100000000000)",
    "format('~*c', [100000000000, 0'a])",
    "format('~t~*|', [100000000000])",
    "with_output_to(string(_), tab(100000000000))",
    "once(long(Name)), length(L, 1000), maplist(=(Name), L), nospy(L)",
    "once(long(Name)), skipping(Name)",
    "once(long(Name)), length(L, 1000), maplist(=(Name), L), op(0, xfx, L)",
];

const LASTING: &[&str] = &[
    "repeat, assertz(fact(a))",
    "repeat, recordz(key, a)",
    "repeat, open_string(text, _)",
    "named(Name), set_flag(Name, 1)",
    "named(Name), nb_setval(Name, 1)",
    "named(Name), create_prolog_flag(Name, 1, [])",
    "named(Name), op(200, xfx, Name)",
    "named(Name), dynamic(Name/0)",
    "named(Name), dynamic(Name:fact/0)",
    "named(Name), Name:true",
    "long(Name), spy(Name)",
    "named(Name), set_stream(user_output, alias(Name))",
    "named(Name), open_string('', S), load_files(Name, [stream(S)]), close(S)",
    "named(Name), catch(Name, error(existence_error(_, _), _), true)",
];

fn small_engine() -> Engine {
    engine(Engine::builder().memory_limit(2 << 20), PROGRAM)
}

#[test]
fn growth_is_an_error_that_the_engine_recovers_from() {
    let mut engine = small_engine();
    for goal in PASSING {
        raises(&mut engine, goal, "resource_error(memory)");
        holds(&mut engine, "numlist(1, 10000, _)");
    }
}

#[test]
fn all_that_lasts_is_counted() {
    for goal in LASTING {
        let mut engine = small_engine();
        let goal = format!("{goal}, fail");
        raises(&mut engine, &goal, "resource_error(memory)");
        assert!(engine.query("X = 1").holds().is_ok(), "after {goal}");
    }
}

#[test]
fn goals_that_wait_for_the_end_of_a_load_are_counted() {
    let goal = "catch((load(':- fills((repeat, initialization(true))).'), fail), filled, true)";
    holds(&mut small_engine(), goal);
}

#[test]
fn tables_and_constraints_are_counted() {
    let program = r"
        :- use_module(library(clpfd)).
        :- table square/2, best(_, max).
        square(N, Square) :- Square is N * N.
        best(N, N) :- between(1, inf, N).

        constrained(Post, X, N) :- call(Post, X, N), M is N + 1, constrained(Post, X, M), var(X).
        apart(X, N) :- X #\= _ + N.
        frozen(X, _) :- freeze(X, true).
        waiting(X, _) :- when(ground(X), true).
        labeled :- length(Digits, 50), Digits ins 0..9, label(Digits), labeled.
    ";
    for goal in [
        "between(1, inf, N), square(N, _), fail",
        "best(_, _)",
        "constrained(apart, _, 0)",
        "constrained(dif, _, 0)",
        "constrained(frozen, _, 0)",
        "constrained(waiting, _, 0)",
        "labeled",
    ] {
        let mut engine = engine(Engine::builder().memory_limit(2 << 20), program);
        raises(&mut engine, goal, "resource_error(memory)");
        holds(&mut engine, "abolish_all_tables, numlist(1, 10000, _)");
    }
}

#[test]
fn a_full_database_can_be_emptied() {
    let mut engine = small_engine();
    let endless = "repeat, assertz(fact(a)), fail";
    raises(&mut engine, endless, "resource_error(memory)");
    holds(&mut engine, "retractall(fact(_)), numlist(1, 10000, _)");
}

#[test]
fn an_integer_has_a_greatest_size() {
    let mut engine = engine(Engine::builder(), PROGRAM);
    holds(&mut engine, "33554431 is msb(1 << 33554431)");
    for goal in [
        "_ is 1 << 33554432",
        "_ is 7^(10^9)",
        "X is 1 << 3000000, _ is gcd(X + 1, X - 1)",
        "X is 1 << 100000, _ is powm(3, X, X + 1)",
    ] {
        raises(&mut engine, goal, "resource_error(memory)");
    }
}

/// Each loop makes several times as much garbage as the limit.
#[test]
fn garbage_does_not_pile_up() {
    let mut engine = small_engine();
    for (count, step) in [
        (5000, "garbage"),
        (100_000, "throwaway"),
        (100_000, "asserted"),
        (20_000, "compiled"),
        (20_000, "opened"),
        (20_000, "limited"),
    ] {
        holds(&mut engine, &format!("times({count}, {step})"));
    }
}

#[test]
fn a_clause_ends_in_a_last_call_of_a_predicate_that_is_defined_later() {
    let mut engine = small_engine();
    engine.consult("down(N) :- ( N =:= 0 -> true ; M is N - 1, again(M) ).").unwrap();
    holds(&mut engine, "down(0), assertz((again(N) :- down(N))), down(300000)");
}

#[test]
fn a_construct_ends_in_a_last_call_of_a_predicate_that_is_defined_later() {
    let mut engine = small_engine();
    holds(&mut engine, "assertz((down(N) :- call(( N =:= 0 -> true ; M is N - 1, again(M) )))), down(0)");
    holds(&mut engine, "assertz((again(N) :- down(N))), down(100000)");
}

#[cfg(all(target_os = "linux", feature = "cli"))]
mod process {
    use std::io::{Seek, Write};
    use std::process::{Command, Stdio};

    /// Runs the command under `ulimit -v 1000000`, and gives its peak of resident bytes. The peak
    /// that `wait` reports would include this process's own.
    fn peak(limit: &str, goal: &str) -> u64 {
        let goal = format!(
            "open('/proc/self/status', read, Status, [bom(false)]), catch(({goal}, fail), error(resource_error(_), _), true),
             read_string(Status, _, Text), write(Text)"
        );
        let output = Command::new("sh")
            .args(["-c", "ulimit -v 1000000 && exec \"$@\"", "sh"])
            .arg(env!("CARGO_BIN_EXE_hornbook"))
            .args(["--memory-limit", limit, "-g", &goal, "-t", "halt"])
            .stdin(Stdio::null())
            .output()
            .unwrap();
        assert!(output.status.success(), "{goal}: {output:?}");
        let status = String::from_utf8(output.stdout).unwrap();
        let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
        words.nth(1).unwrap().parse::<u64>().unwrap() << 10
    }

    #[test]
    fn it_stays_under_twice_the_limit() {
        let at_rest = peak("8M", "_ is 7^(10^13)");
        for goal in [
            "assertz((deeper :- deeper, deeper)), deeper",
            "findall(x, repeat, _)",
            "repeat, assertz(fact(a))",
            "assertz((doubled(A) :- atom_concat(A, A, B), doubled(B))), doubled(a)",
            "repeat, open_null_stream(_)",
            "between(1, inf, N), assertz((rule(N) :- atom(N) ; N > 0)), rule(N)",
            "consult('/dev/zero')",
        ] {
            let growth = peak("8M", goal).saturating_sub(at_rest);
            assert!(growth < 16 << 20, "{goal}: {growth}");
        }
    }

    #[test]
    fn tables_and_searches_stay_under_twice_the_limit() {
        let at_rest = peak("24M", "_ is 7^(10^13)");
        for goal in [
            "table(copy/2), assertz(copy(N, N)), between(1, inf, N), copy(N, _)",
            "use_module(library(clpfd)), assertz((more :- length(L, 50), ins(L, ..(0, 9)), label(L), more)), more",
        ] {
            let growth = peak("24M", goal).saturating_sub(at_rest);
            assert!(growth < 48 << 20, "{goal}: {growth}");
        }
    }

    #[test]
    fn a_printed_answer_is_bounded_as_a_whole() {
        let mut queries = tempfile::tempfile().unwrap();
        let query = "length(_Levels, 60), foldl([_, T, f(T, T)]>>true, _Levels, a, _Shared),
                     length(_Vars, 50), maplist(dif(_Shared), _Vars), X = g(_Shared), Y = h(_Shared).";
        writeln!(queries, "{query}").unwrap();
        queries.rewind().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_hornbook"));
        let output = command.args(["--memory-limit", "2M"]).stdin(queries).output();
        let answer = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(answer.contains("...,\nY = h(f(f("));
        assert!(answer.len() < 1 << 20, "{}", answer.len());
    }

    #[test]
    fn a_limit_of_128m_fits_an_address_space_of_1g() {
        let goal = "assertz((doubled(A) :- atom_concat(A, A, B), doubled(B))), doubled(a)";
        assert!(peak("128M", goal) < 256 << 20);
    }
}
