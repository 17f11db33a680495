//! Transcripts of the `hornbook` command, away from a terminal.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::command::{HORNBOOK, folder_with};

const FILES: &[(&str, &str)] = &[
    (
        "ok.pl",
        "p(1). p(2).\nargs :- current_prolog_flag(argv, A), print(A), nl.\nloop :- loop.\ndeep(s(X)) :- deep(X), p(_).",
    ),
    ("bad.pl", "q(1).\nq(a b).\nq(3).\n"),
    ("portray.pl", "portray(card(_)) :- write('a card').\n"),
    ("calls.pl", "outer :- inner, nl.\ninner :- backtrace(5), nl.\nlater :- assertz(made(1)), made(_).\n"),
    ("vast.pl", "vast(0, a).\nvast(N, f(T, T)) :- N > 0, M is N - 1, vast(M, T).\n"),
    ("warn.pl", "r(Lonely).\n"),
    ("halts.pl", "q(a b).\n:- initialization(halt).\n"),
    (
        "script",
        "#!/usr/bin/env hornbook\n:- initialization(main, main).\nmain([no]) :- !, fail.\nmain([oops]) :- throw(oops).\nmain(A) :- print(A), nl.\n",
    ),
];

fn start(arguments: &[&str]) -> (Child, TempDir) {
    let folder = folder_with(FILES);
    let mut command = Command::new(HORNBOOK);
    command.args(arguments).current_dir(&folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    (command.spawn().unwrap(), folder)
}

/// Checks the status, all of standard output, and a part of standard error or that it is empty.
#[track_caller]
fn piped(arguments: &[&str], input: &str, status: i32, stdout: &str, stderr: &str) {
    let (mut child, _folder) = start(arguments);
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    let actual = (output.status.code(), &*String::from_utf8_lossy(&output.stdout));
    assert_eq!(actual, (Some(status), stdout), "{errors}");
    assert!(errors.contains(stderr) && errors.is_empty() == stderr.is_empty(), "{errors}");
}

/// The same with no input. Two spaces separate the arguments if any has a space in it.
#[track_caller]
fn run(line: &str, status: i32, stdout: &str, stderr: &str) {
    let separator = if line.contains("  ") { "  " } else { " " };
    piped(&Vec::from_iter(line.split(separator)), "", status, stdout, stderr);
}

#[test]
fn answers_are_printed_as_the_toplevel_prints_them() {
    let maze = concat!(env!("CARGO_MANIFEST_DIR"), "/programs/maze.pl");
    let route = "L = [a-b, b-c, c-d, d-j, j-r, r-u].\n";
    piped(&[maze, "-e", "solve(L)"], "", 0, route, "");
    run("ok.pl -e p(X) -e p(1).", 0, "X = 1 ;\nX = 2.\ntrue.\n", "");
    run("ok.pl -e p(3) -e true", 1, "false.\ntrue.\n", "");
    run("ok.pl -e p(X),write(X)", 0, "1\nX = 1 ;\n2\nX = 2.\n", "");
    run("-e X=Y,Z=f(Y,_,\"s\",'A')", 0, "X = Y,\nZ = f(Y, _, \"s\", 'A').\n", "");
    run("-e X=1;throw(up)", 2, "X = 1 ;\n", "`up`");
    run("-e foo(", 2, "", "syntax error");
    run("-e %", 2, "", "no query");
}

#[test]
fn stopping_early_is_announced() {
    let ten = String::from_iter((1..10).map(|n| format!("X = {n} ;\n"))) + "X = 10 .\n";
    run("-e between(1,inf,X)", 0, &ten, "stopped after 10 answers");
    run("--limit 1 -e repeat", 0, "true .\n", "stopped after 1 answer,");
    run("--limit 2 ok.pl -e p(X)", 0, "X = 1 ;\nX = 2.\n", "");
    run("--limit  1  ok.pl  -e  ?- p(X) {-1}.", 0, "X = 1 ;\nX = 2.\n", "");
    run("--limit some", 2, "", "expected a count");
}

#[test]
fn piped_queries_print_the_same_way() {
    piped(&["ok.pl"], "p(\nX).\n% note\n?- p(2). true", 0, "X = 1 ;\nX = 2.\ntrue.\ntrue.\n", "");
    piped(&["ok.pl"], "\u{feff}p(1).\r\np(3).\r\n", 1, "true.\nfalse.\n", "");
    piped(&[], "foo bar.\nread(X).\nhello.\nhalt(4).\nfail.\n", 4, "X = hello.\n", "syntax error");
    piped(&[], "[user].\nf(1).\nend_of_file.\nf(X).\n", 0, "true.\nX = 1.\n", "");
    piped(&[], "likes(ann, bob).\n", 2, "", "does not add a fact");
}

#[test]
fn answers_are_written_by_the_programs_portray() {
    let queries = "X = card(1), Y = card(2), Z = card(1).\ndif(X, [card(1), a]).\nX = card(X).\n";
    let answers = "X = Z, Z = a card,\nY = a card.\ndif(X, [a card, a]).\nX = card(X).\n";
    piped(&["portray.pl"], queries, 0, answers, "");
}

#[test]
fn a_program_can_list_its_callers_and_what_it_lacks() {
    piped(&["calls.pl"], "outer.", 0, "\n\ntrue.\n", "  in inner/0 at calls.pl:2\n  in outer/0 at calls.pl:1\n");
    piped(&["calls.pl"], "list_undefined.", 0, "true.\n", "made/1 is called, but not defined");
    piped(&[], "assertz((p :- q)), check.", 0, "true.\n", "p/0 calls it");
}

#[test]
fn a_missing_file_in_a_list_does_not_keep_the_others_from_loading() {
    piped(&[], "[missing, portray], print(card(1)), nl.", 0, "a card\ntrue.\n", "missing");
    piped(&[], "catch([missing], error(E, _), true).", 0, "E = existence_error(source_sink, missing).\n", "");
}

#[test]
fn a_predicate_that_needs_an_import_is_found_under_its_librarys_own_name() {
    piped(&["-e", "label([])"], "", 2, "", "use_module(library(clpfd))");
}

#[test]
fn swipl_options_work_before_and_after_the_files() {
    run("-q -g args -t halt ok.pl", 0, "[]\n", "");
    run("ok.pl -g write(a) -g args -t halt -- x -g", 0, "a[x,'-g']\n", "");
    run("-s ok.pl -f none --quiet=true --tty=false -O -t args -- b.pl", 0, "['b.pl']\n", "");
    run("-f ok.pl -g args", 0, "[]\n", "");
    run("-g args ok.pl a -x --y b.pl", 0, "[a,'-x','--y','b.pl']\n", "");
    run("ok.pl --limt 3", 2, "", "--limit");
}

#[test]
fn the_status_tells_failure_from_error() {
    run("-g fail -g write(never)", 1, "", "the goal failed");
    run("-t fail", 1, "", "the goal failed");
    run("-g throw(up)", 2, "", "`up`");
    run("-g write(a),halt(7)", 7, "a", "");
    run("missing.pl -g halt", 2, "", "missing.pl");
    run("warn.pl -g halt", 0, "", "singleton");
    run("warn.pl --on-warning=status -g halt", 1, "", "singleton");
}

#[test]
fn goals_run_after_a_load_error_but_the_status_shows_it() {
    run("bad.pl -e q(X)", 2, "X = 1 ;\nX = 3.\n", "bad.pl:2:");
    run("bad.pl --on-error=status -g halt", 2, "", "bad.pl:2:");
    run("bad.pl --on-error=print -g write(a),halt", 0, "a", "bad.pl:2:");
    run("bad.pl --on-error=halt -g write(a)", 2, "", "bad.pl:2:");
    run("-g consult(bad) -t halt", 2, "", "bad.pl:2:");
    run("halts.pl", 2, "", "halts.pl:1:");
    run("ok.pl -g print_message(error,format(x,[]))", 0, "", "x");
}

#[test]
fn a_script_gets_all_that_follows_its_name() {
    run("script a.pl -q --help", 0, "['a.pl','-q','--help']\n", "");
    run("--time-limit 60 script -- -g", 0, "['-g']\n", "");
    run("script no", 1, "", "failed");
    run("script oops", 2, "", "`oops`");
}

#[test]
fn limits_stop_a_goal_and_the_next_one_runs() {
    run("ok.pl --time-limit 0.2 -e catch(loop,_,true) -e true", 2, "true.\n", "time limit");
    run("ok.pl --inference-limit 50000 -g loop", 2, "", "calling itself");
    run("ok.pl --memory-limit 8M -e deep(_) -e true", 2, "true.\n", "memory");
    run("ok.pl --sandbox -e p(1) -e open('ok.pl',read,_)", 2, "true.\n", "sandbox");
    run("--memory-limit lots", 2, "", "expected a size");
    run("--time-limit 0", 2, "", "positive");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for arguments in [["-g", "repeat, catch(writeln(y), _, true), fail"], ["-e", "repeat {-1}"]] {
        let (mut child, _folder) = start(&arguments);
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
    }
}

#[test]
fn a_flag_lists_variables_that_start_with_an_underscore() {
    let input = "_X = 1, Y = _X.\nset_prolog_flag(toplevel_print_anon, true).\n_X = 1, Y = _X.\n";
    piped(&[], input, 0, "Y = 1.\ntrue.\n_X = Y, Y = 1.\n", "");
}

#[test]
fn a_failed_assertion_shows_the_start_of_a_vast_goal() {
    let goal = "vast(40, T), catch(assertion(T == a), error(assertion_error(fail, _), _), true)";
    let (child, _folder) = start(&["-g", goal, "-t", "halt", "vast.pl"]);
    let output = child.wait_with_output().unwrap();
    let shown = String::from_utf8(output.stderr).unwrap();
    assert!(shown.starts_with("Assertion failed: ") && shown.ends_with("...\n") && shown.len() < 1000, "{shown:.1000}");
}

#[test]
fn a_syntax_error_in_a_file_that_is_read_names_its_line() {
    piped(&["-g", "read_file_to_terms('bad.pl', _, [])", "-t", "halt"], "", 2, "", "the fault is on line 2 of ");
}

#[test]
fn an_uncaught_assertion_is_described() {
    piped(&["-g", "assertion(a == b)", "-t", "halt"], "", 2, "", "error: assertion failed: `a==b`");
}
