//! The tracer and `hornbook explain`, on the programs in `tests/explanations`.
//!
//! `NAME.txt` has queries for `NAME.pl`, each after `?- ` with what it prints. The tracer's keys
//! follow `% keys: `. `BLESS=1 cargo test --test suite explanations` writes the transcripts and the
//! picture in docs/ anew.
#![cfg(feature = "cli")]

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use crate::command::{HORNBOOK, check_file, shown};
use crate::support::in_project;

fn folder() -> PathBuf {
    in_project("tests/explanations")
}

fn check_transcript(name: &str) {
    let (program, mut actual) = (folder().join(name).with_extension("pl"), Vec::new());
    let path = program.with_extension("txt");
    for line in fs::read_to_string(&path).unwrap().lines() {
        let Some(query) = line.strip_prefix("?- ") else {
            continue;
        };
        let (query, keys) = query.split_once("% keys: ").unwrap_or((query, ""));
        let input = format!("{query}\n{}", keys.replace(' ', "\n"));
        let output = shown(&program, &[], &input);
        // Whatever an observer holds has to survive a collection.
        assert_eq!(shown(&program, &["--stress"], &input), output);
        actual.push(format!("{line}\n{output}"));
    }
    assert!(!actual.is_empty());
    check_file(&path, &actual.join("\n"));
}

#[test]
fn the_tracer_shows_the_ports_of_each_construct() {
    check_transcript("ports");
}

#[test]
fn the_tracer_obeys_its_keys_and_spy_points() {
    check_transcript("keys");
}

#[test]
fn answers_and_failures_are_explained() {
    check_transcript("family");
}

#[test]
fn search_trees_show_dead_ends_cuts_and_budgets() {
    check_transcript("search");
}

#[test]
fn a_program_keeps_its_own_why_and_trace() {
    check_transcript("expert");
}

fn explain(arguments: &[&str]) -> Output {
    let mut command = Command::new(HORNBOOK);
    let command = command.arg("explain").args(arguments).current_dir(folder());
    command.output().unwrap()
}

fn printed(arguments: &[&str]) -> String {
    let output = explain(arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_picture_in_the_docs_is_what_the_command_draws() {
    let picture = printed(&["cut.pl", "-e", "pick(X)", "--tree", "--format", "svg"]);
    check_file(&in_project("docs/search-tree.svg"), &picture);
}

#[test]
fn the_command_chooses_what_to_explain_and_runs_the_goal_once() {
    let first_line = |goal| {
        let text = printed(&["search.pl", "-e", goal, "--steps", "500"]);
        text.lines().take(2).collect::<Vec<_>>().join(" | ")
    };
    assert_eq!(first_line("write(a), 1 < 2"), "a | write(a), 1<2");
    assert_eq!(first_line("write(a), 2 < 1"), "a | ✗ write(a), 2<1");
    let endless = printed(&["search.pl", "-e", "walk(a, z)", "--steps", "500"]);
    assert!(endless.contains("stopped here") && endless.contains("after 500 calls"));
}

#[test]
fn the_status_says_whether_the_explanation_is_the_one_expected() {
    for (arguments, status) in [
        (&["-e", "true", "--why"][..], 0),
        (&["-e", "fail", "--why"], 1),
        (&["-e", "fail", "--why-not"], 0),
        (&["-e", "true", "--why-not"], 1),
        (&["-e", "true", "--why", "--tree"], 2),
        (&["-e", "true", "--nodes", "0"], 2),
        (&["-e", "a b"], 2),
        (&["-e", "X"], 2),
        (&["-e", "nowhere", "--tree"], 2),
        (&["-e", "halt"], 2),
        (&["missing.pl", "-e", "true"], 2),
        (&["-e", "true", "-o", "tree.png"], 2),
        (&["cut.pl", "-e", "true", "--format", "text", "-o", "./cut.pl"], 2),
    ] {
        let output = explain(arguments);
        assert_eq!(output.status.code(), Some(status), "{arguments:?}");
        assert_eq!(output.stderr.is_empty(), status != 2, "{output:?}");
    }
}

/// The left, top, right and bottom of each node in a picture.
fn boxes(picture: &str) -> Vec<[i64; 4]> {
    let document = roxmltree::Document::parse(picture).unwrap();
    let boxes = (document.descendants()).filter_map(|node| node.attribute("data-box"));
    let edges = |text: &str| {
        let numbers: Vec<i64> = text.split(' ').map(|it| it.parse().unwrap()).collect();
        let [x, y, half, height] = numbers[..].try_into().unwrap();
        [x - half, y, x + half, y + height]
    };
    boxes.map(edges).collect()
}

#[test]
fn pictures_keep_to_the_budget_and_no_boxes_overlap() {
    let program = in_project("programs/missionaries.pl");
    for question in ["--tree", "--why"] {
        for budget in [1, 2, 7, 150] {
            let (program, nodes) = (program.to_str().unwrap(), budget.to_string());
            let options = [question, "--nodes", &nodes, "--format", "svg"];
            let boxes = boxes(&printed(&[&[program, "-e", "solve3(L)"], &options[..]].concat()));
            assert!((budget / 2..=budget).contains(&boxes.len()), "{options:?}");
            for (index, a) in boxes.iter().enumerate() {
                let is_apart = |b: &[i64; 4]| a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
                assert!(a[0] >= 0 && boxes[..index].iter().all(is_apart), "{options:?}");
            }
        }
    }
}

#[test]
fn a_program_s_text_stays_text_in_every_format() {
    let (folder, goal) = (tempfile::tempdir().unwrap(), r#"X = '<script>&amp;"\\\x1\', write(X)"#);
    let written = |name: &str| {
        let path = folder.path().join(name);
        printed(&["-e", goal, "--tree", "-o", path.to_str().unwrap()]);
        fs::read_to_string(path).unwrap()
    };
    let picture = written("tree.SVG");
    assert_eq!(printed(&["-e", goal, "--tree", "--format", "svg"]), picture);
    let document = roxmltree::Document::parse(&picture).unwrap();
    let mut texts = document.descendants().filter_map(|node| node.text());
    assert!(texts.any(|text| text.contains(r#"'<script>&amp;"\\"#)));
    let page = written("tree.html");
    assert!(page.contains(&picture));
    assert_eq!(page.matches("<script").count(), 1);
    assert!(written("tree.dot").contains(r#"'<script>&amp;amp;\"\\\\"#));
}
