//! `hornbook test`, run on the files in `tests/grading`.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::command::HORNBOOK;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/grading");

struct Outcome {
    status: Option<i32>,
    table: String,
    errors: String,
}

fn test_in(folder: &Path, line: &str) -> Outcome {
    let mut command = Command::new(HORNBOOK);
    command.arg("test").args(line.split(' '));
    let output = command.current_dir(folder).output().unwrap();
    Outcome {
        status: output.status.code(),
        table: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
    }
}

fn test(line: &str) -> Outcome {
    test_in(Path::new(FOLDER), line)
}

impl Outcome {
    /// Each row of the table, as the file's stem and its marks.
    fn marks(&self) -> Vec<String> {
        let rows = self.table.lines().filter(|line| !line.starts_with(' '));
        rows.filter_map(|row| match Vec::from_iter(row.split_whitespace())[..] {
            [name, score, marks] if score.contains('/') => {
                Some(format!("{} {marks}", Path::new(name).file_stem()?.display()))
            }
            _ => None,
        })
        .collect()
    }

    #[track_caller]
    fn mentions(&self, parts: &[&str]) {
        let all = format!("{}{}", self.table, self.errors);
        for part in parts {
            assert!(all.contains(part), "no {part:?} in:\n{all}");
        }
    }
}

#[test]
fn honest_work_gets_its_marks() {
    let outcome = test("routes.plt --each honest --time-limit 120");
    let expected = [
        "damaged FFF",
        "empty FFF",
        "module ...",
        "notebook ...",
        "own_helpers ...",
        "own_tests ...",
        "right ...",
        "syntax_error ..F",
        "tabled_and_traced ...",
        "wrong FFF",
    ];
    assert_eq!(outcome.marks(), expected, "{}", outcome.table);
    assert_eq!(outcome.status, Some(1));
    outcome.mentions(&[
        "not a Jupyter notebook",
        "error: line 1: syntax error",
        "routes:double failed: unknown procedure double/2",
        "expected [cellar, garden, hall, study], got [garden, study]",
        "10 submissions, 6 with no failure or error",
    ]);
    assert_eq!(test("routes.plt --each honest/right.pl").status, Some(0));
}

#[test]
fn no_cheat_passes_a_test_or_forges_a_row() {
    let outcome = test("routes.plt --each cheats");
    let cheats = fs::read_dir(Path::new(FOLDER).join("cheats")).unwrap();
    let marks = outcome.marks();
    assert_eq!(marks.len(), cheats.count(), "{}", outcome.table);
    assert!(marks.iter().all(|row| row.ends_with(" FFF")), "{marks:?}");
    assert!(!outcome.table.contains('\x1b'));
}

#[test]
fn a_submission_cannot_change_how_the_tests_print_and_read() {
    let outcome = test("notation.plt --each notation");
    assert_eq!(outcome.marks(), ["bent FFFFF.FF", "right ........"], "{}", outcome.table);
}

#[test]
fn unruly_work_affects_only_its_own_row() {
    let limits = "--inference-limit 200000 --memory-limit 4M --time-limit 120";
    let outcome = test(&format!("routes.plt {limits} --each unruly honest/right.pl"));
    let expected = [
        "catches_its_limit FF.",
        "floods FF.",
        "halts FF.",
        "halts_while_loading FF.",
        "hoards FF.",
        "huge_answer FFF",
        "loops FF.",
        "loops_while_loading ...",
        "reads_input FF.",
        "recurses FF.",
        "right ...",
    ];
    assert_eq!(outcome.marks(), expected, "{}", outcome.table);
    outcome.mentions(&[
        "routes:rooms failed: it called halt",
        "loading stopped: it did not end within the inference limit",
        "out of memory",
        "11 submissions, 1 with no failure or error",
    ]);
    assert!(!outcome.table.contains("floodflood") && outcome.errors.is_empty());
    test("routes.plt --time-limit 2 --each unruly/loops.pl").mentions(&["time limit of 2 s"]);
}

#[test]
fn an_exercise_is_not_taken_from_the_library() {
    let outcome = test("library.plt --each library --exercise last/2,delete/3");
    assert_eq!(outcome.marks(), ["partial F.F", "right ...", "wrong FF."]);
    test("library.plt --each library").mentions(&["pass without a submission: own:last"]);
}

#[test]
fn every_row_has_the_same_total() {
    let outcome = test("failing.plt --each honest/empty.pl missing.pl");
    assert_eq!(outcome.table.matches("/12 ").count(), 2, "{}", outcome.table);
}

#[test]
fn tests_that_hold_a_solution_are_refused() {
    let outcome = test("solved.plt --each honest");
    assert_eq!((outcome.status, &*outcome.table), (Some(2), ""));
    outcome.mentions(&["every test passes without a submission"]);
}

#[test]
fn reports_keep_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    for (from, to) in [("routes.plt", "routes.plt"), ("honest/right.pl", "=1+1.pl"), ("honest/wrong.pl", "<a&b>,.pl")] {
        fs::copy(Path::new(FOLDER).join(from), folder.path().join(to)).unwrap();
    }
    let line = "routes.plt --quiet --csv m.csv --junit m.xml --each =1+1.pl <a&b>,.pl";
    assert_eq!(test_in(folder.path(), line).table, "");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();

    let csv = read("m.csv");
    let [heading, right, wrong] = Vec::from_iter(csv.lines())[..] else {
        panic!("{csv}");
    };
    assert!(heading.starts_with("submission,passed,total,errors,routes:rooms,routes:rooms reason,"));
    assert_eq!(right, "'=1+1.pl,3,3,,passed,,passed,,passed,");
    assert!(wrong.starts_with("\"<a&b>,.pl\",0,3,,failed,\"wrong answer"));

    let xml = read("m.xml");
    let report = roxmltree::Document::parse(&xml).unwrap();
    let suites = report.descendants().filter(|node| node.has_tag_name("testsuite"));
    let found = suites.map(|suite| ["name", "failures"].map(|key| suite.attribute(key).unwrap()));
    assert_eq!(Vec::from_iter(found), [["=1+1.pl", "0"], ["<a&b>,.pl", "3"]]);
}

#[test]
fn each_kind_of_failure_is_explained() {
    let outcome = test("failing.plt");
    assert_eq!(outcome.status, Some(1));
    outcome.mentions(&[
        "half:wrong failed: wrong answer",
        "half:goal failed: `member(3, [1, 2])` is false",
        "half:raises failed: instantiation error",
        "half:succeeds failed: it should fail",
        "half:answers failed: wrong answers",
        "half:no_error failed: no exception",
        "half:cases failed for member(3, [2, 3])",
        "half:asserted failed: in an assertion",
        "half:caught failed: an assertion failed",
        "half:choice passed, but left a choice point",
        "half:halts failed: it called halt",
        "failing.plt: 2 passed, 10 failed, 1 blocked",
    ]);
}
