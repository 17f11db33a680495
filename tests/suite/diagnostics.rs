//! Transcripts of diagnostics, in `tests/diagnostics`.
//!
//! `NAME.txt` has what loading `NAME.pl` prints, and then each query after `?- ` with what it
//! prints. `BLESS=1 cargo test --test suite diagnostics` writes the transcripts anew.
#![cfg(feature = "cli")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hornbook::{Engine, Error, Term};

use crate::command::{HORNBOOK, check_file, folder_with, shown, without_folder};
use crate::support::in_project;

const LIMIT: [&str; 2] = ["--inference-limit", "3000"];

fn folder() -> PathBuf {
    in_project("tests/diagnostics")
}

fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let pattern = format!("{}/*.pl", glob::Pattern::escape(folder.to_str().unwrap()));
    let programs: Vec<_> = glob::glob(&pattern).unwrap().map(Result::unwrap).collect();
    assert!(!programs.is_empty());
    programs
}

fn queries(transcript: &str) -> impl Iterator<Item = &str> {
    transcript.lines().filter_map(|line| line.strip_prefix("?- "))
}

#[test]
fn transcripts_match_with_queries_as_options_and_from_a_pipe() {
    for program in programs_in(&folder()) {
        let path = program.with_extension("txt");
        let expected = fs::read_to_string(&path).unwrap();
        let loading = shown(&program, &[], "");
        let mut actual = loading.clone();
        for query in queries(&expected) {
            let output = shown(&program, &[LIMIT[0], LIMIT[1], "-e", query], "");
            assert_eq!(shown(&program, &LIMIT, query), output);
            actual += &format!("\n?- {query}\n{}", output.strip_prefix(&loading).unwrap());
        }
        check_file(&path, &actual);
    }
}

#[test]
fn the_api_says_what_the_command_says() {
    for program in programs_in(&folder()) {
        let transcript = fs::read_to_string(program.with_extension("txt")).unwrap();
        let mut parts = transcript.split("\n?- ");
        let mut engine = Engine::new().unwrap();
        let (Ok(diagnostics) | Err(Error::Load { diagnostics })) = engine.consult_file(&program) else {
            panic!("{} was not loaded", program.display());
        };
        let loading: String = diagnostics.iter().map(|one| format!("{one}\n")).collect();
        assert_eq!(Some(&*without_folder(&loading, &program)), parts.next());
        let exchanges = parts.map(|part| part.split_once('\n').unwrap());
        for (query, output) in exchanges.filter(|(_, output)| !output.contains("limit")) {
            let error = engine.query(query).holds().unwrap_err();
            assert_eq!(without_folder(&error.to_string(), &program), output.trim_end());
        }
    }
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let load = |text: &str| match Engine::new().unwrap().consult_named("program", text) {
        Ok(diagnostics) | Err(Error::Load { diagnostics }) => {
            (diagnostics.iter().map(ToString::to_string)).collect::<Vec<_>>()
        }
        Err(error) => panic!("{error}"),
    };
    for program in programs_in(&folder()) {
        let text = fs::read_to_string(program).unwrap();
        let foreign = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
        assert_eq!(load(&foreign), load(&text));
    }
}

#[test]
fn a_loop_is_found_at_every_kind_of_limit() {
    for [limit, value] in [["--memory-limit", "4M"], ["--time-limit", "0.5"]] {
        let options = [limit, value, "-e", "ancestor(tom, Who)"];
        let output = shown(&folder().join("left_recursion.pl"), &options, "");
        let verdict = "ancestor/2 is calling itself in a loop: left recursion";
        assert!(output.contains(verdict), "{output}");
    }
}

#[test]
fn a_query_that_loads_a_file_gives_its_warnings_before_its_answer() {
    let file = Term::atom(folder().join("undefined.pl").to_str().unwrap());
    let warnings = fs::read_to_string(folder().join("undefined.txt")).unwrap();
    let output = shown(&folder().join("silent.pl"), &[], &format!("consult({file})."));
    assert_eq!(output, warnings + "true.\n");
}

#[test]
#[cfg(unix)]
fn a_file_that_was_named_by_a_relative_path_is_shown_by_one() {
    let folder = folder_with(&[
        ("work/main.pl", ":- consult('../lib/other')."),
        ("lib/other.pl", ":- include(part).\nother(X)."),
        ("lib/part.pl", "part(X)."),
    ]);
    let places = |arguments: &[&str]| {
        let mut command = Command::new(HORNBOOK);
        let output = command.args(arguments).args(["-t", "halt"]).current_dir(folder.path().join("work")).output();
        let errors = String::from_utf8(output.unwrap().stderr).unwrap();
        Vec::from_iter(errors.lines().filter_map(|line| Some(line.split_once("--> ")?.1.to_owned())))
    };
    assert_eq!(places(&["./main.pl"]), ["../lib/part.pl:1:6", "../lib/other.pl:2:7"]);
    let again = "source_file(other(_), File), is_absolute_file_name(File), consult(File)";
    assert_eq!(places(&["main.pl", "-g", again]), [places(&["main"]), places(&["main"])].concat());
    let full = places(&[folder.path().join("work/main.pl").to_str().unwrap()]);
    assert!(full.len() == 2 && full.iter().all(|place| place.starts_with('/')), "{full:?}");
}

#[test]
fn the_example_programs_load_in_silence() {
    for program in programs_in(&in_project("programs")) {
        assert_eq!(shown(&program, &[], ""), "");
    }
}
