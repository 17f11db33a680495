//! The results of one submission, or of one file of tests.

use std::time::Duration;

use super::{Finding, Verdict};
use crate::term::{Diagnostic, Severity};

/// One test, and what came of it.
#[derive(Clone, Debug)]
pub struct TestResult {
    /// `unit:name`.
    pub title: String,
    /// Its verdict, and the reason for it.
    pub finding: Finding,
    /// How long it took.
    pub time: Duration,
}

/// The results of one submission, or of one file of tests.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The file's path.
    pub name: String,
    /// The errors and warnings from reading and loading it.
    pub diagnostics: Vec<Diagnostic>,
    /// Each test, in the order of the file.
    pub results: Vec<TestResult>,
}

impl Row {
    /// How many tests have this verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        let verdicts = self.results.iter().map(|result| result.finding.verdict);
        verdicts.filter(|&found| found == verdict).count()
    }

    /// How many tests there are to pass: all but the blocked ones.
    pub fn total(&self) -> usize {
        self.results.len() - self.count(Verdict::Blocked)
    }

    /// The errors from reading and loading the file.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        (self.diagnostics.iter()).filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Whether the file loaded without an error, some test passed, and none failed.
    pub fn is_success(&self) -> bool {
        self.errors().next().is_none() && self.count(Verdict::Passed) > 0 && self.count(Verdict::Failed) == 0
    }
}
