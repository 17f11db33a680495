//! `hornbook check`, on notebooks that the tests write.
#![cfg(feature = "cli")]

use std::fs;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command::{HORNBOOK, folder_with};

const EXAMPLE: &str = include_str!("../../programs/river_crossing.ipynb");

fn written(text: &str) -> Value {
    json!({ "name": "stdout", "output_type": "stream", "text": text })
}

fn answers(text: &str) -> Value {
    json!({ "data": { "text/plain": text }, "execution_count": 1, "metadata": {}, "output_type": "execute_result" })
}

fn error(name: &str, value: &str, report: &str) -> Value {
    json!({ "ename": name, "evalue": value, "output_type": "error", "traceback": [report] })
}

/// A notebook of cells with these execution counts, where 0 is none.
fn counted(cells: &[(u64, &str, &[Value])]) -> String {
    let cells = cells.iter().map(|&(count, code, outputs)| {
        let count = Some(count).filter(|&count| count > 0);
        json!({ "cell_type": "code", "execution_count": count, "metadata": {}, "outputs": outputs, "source": code })
    });
    format!("{:#}", json!({ "cells": Value::from_iter(cells), "metadata": {}, "nbformat": 4, "nbformat_minor": 2 }))
}

fn notebook(cells: &[(&str, &[Value])]) -> String {
    counted(&Vec::from_iter((1..).zip(cells).map(|(count, &(code, outputs))| (count, code, outputs))))
}

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        Folder(folder_with(files))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Checks the exit status of the command, and gives all that it printed.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> String {
        let mut command = Command::new(HORNBOOK);
        command.args(arguments.split(' ')).current_dir(&self.0).stdin(Stdio::null());
        let output = command.output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{text}");
        text
    }
}

#[track_caller]
fn check(notebook: &str, status: i32) -> String {
    Folder::with(&[("n.ipynb", notebook)]).run("check n.ipynb --inference-limit 200000", status)
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[test]
fn the_example_gives_its_recorded_answers_however_it_was_saved() {
    for text in [EXAMPLE.to_owned(), format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n"))] {
        assert_has(&Folder::with(&[("n.ipynb", &text)]).run("check n.ipynb", 0), "14 cells as recorded\n");
    }
}

#[test]
fn a_wrong_missing_extra_or_reordered_answer_is_a_difference() {
    let recorded = |text| notebook(&[("p(1). p(2).", &[]), ("?- p(X).", &[written(text)])]);
    check(&recorded("X = 1 ;\nX = 2 ."), 0);
    for text in ["X = 1 ;\nX = 3 .", "X = 1 .", "X = 1 ;\nX = 2 ;\nX = 2 .", "X = 2 ;\nX = 1 .", "false.", ""] {
        let report = check(&recorded(text), 1);
        assert_has(&report, "cell 2 (In [2]): ?- p(X).\n    recorded: ");
        assert_has(&report, "actual:   X = 1 ;\n              X = 2.\n");
    }
}

#[test]
fn cells_follow_the_rules_of_the_course() {
    let ten = (1..=10).map(|n| format!("X = {n}")).collect::<Vec<_>>().join(" ;\n") + " .";
    let unknown = "ERROR: Caused by: 'p(X)'. Returned: 'error(existence_error(procedure, /(p, 1)), _1)'.";
    let cells = counted(&[
        (1, "p(1).\nlast(_, mine).", &[written("Added 2 clauses(s).")]),
        (0, "p(never).", &[]),
        (2, "  p(1).\np(2).\n?- p(X).", &[written("Added 1 clauses(s).\nX = 1 ;\nX = 2 .")]),
        (3, "?- last([a], X).\n?- between(1, inf, X) {1}.", &[written("X = mine .\nX = 1 .")]),
        (4, "?- between(1, inf, X).", &[written(&ten)]),
        (1, "?- p(X).", &[error("", "", unknown)]),
    ]);
    assert_has(&check(&cells, 0), "5 cells as recorded, 1 skipped");
    assert_has(&check(&cells.replace("Added 1", "Added 2"), 1), "clauses added");
}

#[test]
fn our_own_outputs_are_compared_with_what_was_written() {
    let cells = notebook(&[
        ("?- write(f(_)), X = 'A b'.", &[written("f(_G99)"), answers("X = 'A b'.")]),
        (":- write(loaded).", &[written("loaded")]),
        (
            "?- member(X, [1, a]), Y is X.",
            &[answers("X = Y, Y = 1 ;"), error("type_error", "type_error(evaluable,a/0)", "")],
        ),
        ("p(a b).", &[error("syntax_error", "", "")]),
    ]);
    assert_has(&check(&cells, 0), "4 cells as recorded");
    for (old, new) in
        [("f(_G99)", "g(_G99)"), ("\"X = 'A b'", "\"X = A b"), ("\"loaded", "\""), ("a/0", "b/0"), ("p(a b)", "p(a)")]
    {
        assert_has(&check(&cells.replace(old, new), 1), "3 cells as recorded, 1 different");
    }
}

#[test]
fn a_looping_cell_is_reported_and_kept_and_the_rest_still_run() {
    let cells = notebook(&[("?- repeat, fail.", &[written("false.")]), ("?- X = 1.", &[written("X = 2 .")])]);
    let folder = Folder::with(&[("n.ipynb", &cells)]);
    let report = folder.run("check n.ipynb --time-limit 0.5 --update", 1);
    assert_has(&report, "1 different, 1 updated");
    assert_has(&report, "time limit");
    assert_has(&folder.read("n.ipynb"), "\"false.\"");
}

#[test]
fn cells_run_on_after_memory_has_run_out() {
    let (full, holds) = ([error("resource_error", "", "")], [answers("true.")]);
    let runaway = "app([], Q, Q).\napp([H|P], Q, [H|R]) :- app(P, Q, R).
        pre(X, Z) :- app(X, _, Z).\nsuf(Y, Z) :- app(_, Y, Z).";
    let cells = notebook(&[
        (runaway, &[]),
        ("?- catch((suf([a], _X), pre(_X, [b])), _, true), assertz(p(0)).", &holds),
        ("?- suf([a], X), pre(X, [b]).", &full),
        ("p(1).\n?- p(1).", &holds),
        ("?- numlist(1, 1000, L), repeat, assertz(q(L)), fail.", &full),
        ("?- retractall(q(_)).", &holds),
        ("p(2).\n?- p(2).", &holds),
    ]);
    Folder::with(&[("n.ipynb", &cells)]).run("check n.ipynb --memory-limit 4M --time-limit 1200", 0);
}

#[test]
fn answers_are_bounded_however_little_of_them_is_shown() {
    let cells = notebook(&[("?- numlist(1, 5000, _L), repeat {-1}.", &[])]);
    let report = Folder::with(&[("n.ipynb", &cells)]).run("check n.ipynb --memory-limit 2M --time-limit 1200", 1);
    assert_has(&report, "stopped after 2 MB of answers");
}

#[test]
fn a_ball_that_is_wide_and_shared_is_cut_short() {
    let program = "wide(0, a).\nwide(N, T) :- succ(M, N), wide(M, S), T = f(S, S, S, S, S, S, S, S, S).";
    let cells = notebook(&[(program, &[]), ("?- wide(30, T), throw(T).", &[])]);
    assert!(Folder::with(&[("n.ipynb", &cells)]).run("check n.ipynb", 1).len() < 20_000);
}

#[test]
fn cells_that_needed_their_user_are_skipped_but_keep_their_clauses() {
    let cells = notebook(&[
        ("p(1).\n?- repeat, fail.", &[error("interrupted", "", "")]),
        ("?- repeat, read(X), X == stop.\np(2).", &[answers("X = stop.")]),
        ("?- p(X).", &[answers("X = 1 ;\nX = 2.")]),
    ]);
    assert_has(&check(&cells, 0), "1 cell as recorded, 2 skipped");
}

#[test]
fn a_text_export_is_checked_and_never_rewritten() {
    let text = "Facts\nIn\u{a0}[1]:\np(a).\n\np(b).\nAdded 2 clauses(s).\nAsk.\nIn\u{a0}[2]:\n?- p(X).\nX = a ;\nX = b .\nDone.";
    let stale = text.replace("X = b", "X = c");
    let folder = Folder::with(&[("good.txt", text), ("stale.txt", &stale)]);
    assert_has(&folder.run("check good.txt", 0), "2 cells as recorded");
    assert_has(&folder.run("check stale.txt --update", 2), "cannot be updated");
    assert_eq!(folder.read("stale.txt"), stale);
}

#[test]
fn nothing_passes_silently() {
    let python = notebook(&[("print(1)", &[written("1")])]);
    let never_run = counted(&[(0, "?- true.", &[])]);
    let only_clauses = notebook(&[("p(1).", &[])]);
    for (text, why) in [
        (&*python, "not a Prolog notebook"),
        (&never_run, "no code cell has been run"),
        (&only_clauses, "nothing to compare"),
        (&EXAMPLE[..500], "not a Jupyter notebook"),
        ("", "not a Jupyter notebook"),
        (&EXAMPLE.replacen("\"code\"", "\"Code\"", 1), "cell 3 has no valid \"cell_type\""),
    ] {
        assert_has(&check(text, 2), why);
        assert_has(&Folder::with(&[("n.ipynb", text)]).run("check .", 2), "no notebook could be checked");
    }
    assert_has(&Folder::with(&[]).run("check missing.ipynb", 2), "cannot be read");
    assert_has(&Folder::with(&[]).run("check .", 2), "there is no notebook");
}

#[test]
fn a_folder_is_reported_in_order_and_as_junit() {
    let slow = notebook(&[("?- forall(between(1, 50000, _), true).", &[written("true.")])]);
    let wrong = notebook(&[("?- X = '<&>'.", &[written("X = \u{1b}]]> .")])]);
    let files = [("a.ipynb", &*slow), ("b/c.ipynb", &wrong), ("d.txt", "prose"), (".old/e.ipynb", &wrong)];
    let folder = Folder::with(&files);
    let report = folder.run("check . --jobs 3 --junit out.xml", 1);
    let words = report.lines().filter_map(|line| line.split(' ').next()).filter(|word| !word.is_empty());
    assert_eq!(Vec::from_iter(words), ["ok", "DIFFERS", "skipped", "2"]);
    let junit = folder.read("out.xml");
    assert_has(&junit, "tests=\"3\"");
    assert_has(&junit, "failures=\"1\"");
    assert_has(&junit, "&lt;&amp;&gt;");
    assert!(!junit.contains('\u{1b}'));
}

#[test]
fn update_changes_only_the_outputs_that_differ() {
    let stale = EXAMPLE.replace("Ten = 914", "Ten = 915");
    let folder = Folder::with(&[("fresh.ipynb", EXAMPLE), ("stale.ipynb", &stale)]);
    let modified = || fs::metadata(folder.0.path().join("fresh.ipynb")).unwrap().modified().unwrap();
    let before = modified();
    assert_has(&folder.run("check . --update", 0), "27 cells as recorded, 1 updated");
    assert_eq!(modified(), before);
    let (wrong, updated) = (stale.find("Ten = 915").unwrap(), folder.read("stale.ipynb"));
    let start = stale[..wrong].rfind("\"outputs\"").unwrap();
    let end = wrong + stale[wrong..].find("\"source\"").unwrap();
    assert!(updated.starts_with(&stale[..start]) && updated.ends_with(&stale[end..]));
    assert_has(&folder.run("check .", 0), "28 cells as recorded\n");
}

#[test]
fn a_notebook_reads_under_its_folder_and_writes_nothing() {
    let doing = |query| notebook(&[(query, &[written("true.")])]);
    let (inside, outside, writes) =
        (doing("?- [data], p."), doing("?- ['../above'], p."), doing("?- tell(out), told."));
    let folder = Folder::with(&[
        ("above.pl", "p."),
        ("n/data.pl", "p."),
        ("n/inside.ipynb", &inside),
        ("n/outside.ipynb", &outside),
        ("n/writes.ipynb", &writes),
    ]);
    let has_written = || folder.0.path().join("n/out").exists();
    folder.run("check n/inside.ipynb", 0);
    folder.run("check n/inside.ipynb --sandbox", 1);
    folder.run("check n/outside.ipynb --allow-write", 1);
    folder.run("check n/outside.ipynb --no-sandbox", 0);
    assert_has(&folder.run("check n/writes.ipynb --update", 2), "--allow-write");
    assert!(folder.read("n/writes.ipynb") == writes && !has_written());
    folder.run("check n/writes.ipynb --allow-write", 0);
    assert!(has_written());
}

#[test]
fn a_graded_notebook_means_what_it_means_in_the_kernel() {
    let tests = ":- begin_tests(t).\ntest(all, all(X == [1, 2])) :- p(X).\ntest(taken) :- take.\n:- end_tests(t).";
    let cells = notebook(&[
        ("p(1).\nq(1).\n?- repeat, fail.", &[]),
        ("oops('", &[]),
        ("?- op(700, xfx, is_in).\np(1).\np(2).\na is_in b.\ntake :- retract(q(1)).", &[]),
    ]);
    let report = Folder::with(&[("t.plt", tests), ("s.ipynb", &cells)]).run("test t.plt --each s.ipynb", 1);
    assert_has(&report, "2/2");
    assert_has(&report, "cell 2");
}
