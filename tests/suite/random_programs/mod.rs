//! Random programs with cut, negation, exceptions and assert give the same results however they run.

mod generate;

use std::ops::Range;
use std::process::Command;

use hornbook::{Engine, OutputBuffer};

fn source(seeds: Range<u64>) -> String {
    let programs = seeds.map(generate::program);
    include_str!("driver.pl").to_owned() + &programs.collect::<String>()
}

/// All that can be seen of the programs when `solver` runs their queries, a line for each.
fn observe(source: &str, solver: &str, constant_collection: bool) -> String {
    output_of(source, &format!("run_cases({solver})"), constant_collection)
}

fn output_of(source: &str, query: &str, constant_collection: bool) -> String {
    let output = OutputBuffer::default();
    let builder = Engine::builder().stdout(output.clone());
    let mut engine = builder.constant_collection(constant_collection).build().unwrap();
    engine.consult(source).unwrap();
    assert!(engine.query(query).holds().unwrap());
    output.take()
}

fn differences<'a>(actual: &'a str, expected: &'a str) -> Vec<(&'a str, &'a str)> {
    assert!(!expected.is_empty());
    assert_eq!(actual.lines().count(), expected.lines().count());
    let pairs = actual.lines().zip(expected.lines());
    pairs.filter(|(actual, expected)| actual != expected).collect()
}

#[test]
fn compiled_clauses_mean_what_interpreted_ones_do() {
    let source = source(0..300);
    let (compiled, interpreted) = (observe(&source, "call", false), observe(&source, "interpreted", false));
    assert_eq!(differences(&compiled, &interpreted), []);
}

#[test]
fn collection_changes_no_result() {
    let source = source(300..320);
    let (collected, plain) = (observe(&source, "call", true), observe(&source, "call", false));
    assert_eq!(differences(&collected, &plain), []);
}

#[test]
fn being_observed_changes_no_result() {
    for (seeds, constant_collection) in [(320..360, false), (360..362, true)] {
        let source = source(seeds);
        let plain = observe(&source, "call", false);
        let traced = output_of(&source, "debug, run_cases(call)", constant_collection);
        assert_eq!(differences(&traced, &plain), []);
        let query = "why(run_cases(call), [nodes(1000)])";
        let explained = output_of(&source, query, constant_collection);
        assert!(explained.contains(&plain), "{explained}");
    }
}

#[test]
#[ignore = "needs swipl: cargo test --release --test suite random_programs -- --ignored"]
fn swi_prolog_agrees_on_100_000_programs() {
    const BATCH: u64 = 100;
    // Two evaluate `[X|T]` with T bound to `[]`, which SWI-Prolog refuses. One builds a term named `[]`.
    const KNOWN: [&str; 3] = ["46399:", "64760:", "53521:"];
    let file = tempfile::NamedTempFile::with_suffix(".pl").unwrap();
    let mut report = Vec::new();
    for batch in 0..100_000 / BATCH {
        let source = source(batch * BATCH..(batch + 1) * BATCH);
        std::fs::write(&file, &source).unwrap();
        let mut swipl = Command::new("swipl");
        swipl.args(["-q", "-g", "run_cases(call)", "-t", "halt"]).arg(file.path());
        let expected = String::from_utf8(swipl.output().unwrap().stdout).unwrap();
        let actual = observe(&source, "call", batch % 50 == 0);
        let is_new = |(ours, _): &(&str, &str)| !KNOWN.iter().any(|seed| ours.starts_with(seed));
        let found = differences(&actual, &expected).into_iter().filter(is_new);
        report.extend(found.map(|(ours, theirs)| format!("ours   {ours}\ntheirs {theirs}")));
    }
    assert!(report.is_empty(), "{} differences:\n{}", report.len(), report.join("\n"));
}
