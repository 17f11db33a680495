//! Runs each file in `tests/prolog` in an engine of its own.
//!
//! `PLT=lists cargo test prolog` runs only the files whose names contain `lists`.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use super::{Conditions, Row, Verdict, run_files};
use crate::stream::Access;

#[test]
fn tests_pass() {
    run_all(false);
}

#[test]
fn tests_pass_with_a_collection_at_every_step() {
    run_all(true);
}

fn run_all(stress_collector: bool) {
    let conditions = Conditions {
        // Only so that a loop is reported, and does not hang the run.
        time_limit: Some(Duration::from_secs(120)),
        access: Access::Everything,
        stress_collector,
        ..Conditions::default()
    };
    let failures: Vec<String> = thread::scope(|scope| {
        let start = |file: PathBuf| {
            let thread = thread::Builder::new().name(file.display().to_string());
            let conditions = &conditions;
            thread.spawn_scoped(scope, move || run_files(&[file], conditions)).unwrap()
        };
        let threads: Vec<_> = files().into_iter().map(start).collect();
        let rows = threads.into_iter().map(|thread| thread.join().unwrap());
        rows.filter(|row| !row.is_success()).map(|row| describe(&row)).collect()
    });
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

fn files() -> Vec<PathBuf> {
    let wanted = env::var("PLT").unwrap_or_default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/prolog");
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut files: Vec<_> = entries
        .filter(|entry| entry.file_name().to_string_lossy().contains(&wanted))
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|end| end == "plt"))
        .collect();
    assert!(!files.is_empty(), "no file of tests has {wanted:?} in its name");
    files.sort();
    files
}

fn describe(row: &Row) -> String {
    let findings = row.results.iter().map(|result| &result.finding);
    let failed = findings.filter(|finding| finding.verdict == Verdict::Failed);
    let diagnostics = row.errors().chain(failed.flat_map(|finding| &finding.diagnostic));
    let passed = row.count(Verdict::Passed);
    let mut lines = vec![format!("{}: {passed} of {} passed", row.name, row.results.len())];
    lines.extend(diagnostics.map(ToString::to_string));
    lines.join("\n")
}
