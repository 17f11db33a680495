//! What checking found, and how it is told: as text for people, and as JUnit XML for CI.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Difference, NotebookError, UpdateError};
use crate::junit::{junit_suite, with_message};
use crate::report::words::counted;

/// What became of one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It does what was recorded.
    Same,
    /// It does not.
    Differs(Vec<Difference>),
    /// It did not, and its outputs were rewritten.
    Updated(Vec<Difference>),
    /// Its queries were not run, for this reason.
    Skipped(&'static str),
}

/// A cell that was compared or skipped.
#[derive(Clone, Debug)]
pub struct CellReport {
    /// How to find it, such as `cell 12 (In [5])`.
    pub label: String,
    /// What became of it.
    pub verdict: Verdict,
    /// How long it ran.
    pub time: Duration,
}

/// What became of one file.
#[derive(Debug)]
pub enum Outcome {
    /// It was replayed.
    Checked {
        /// Its cells.
        cells: Vec<CellReport>,
        /// Why the cells that differ could not be rewritten.
        update_error: Option<UpdateError>,
    },
    /// It was found in a folder, and cannot be checked.
    Skipped(NotebookError),
    /// It was asked for by name and cannot be checked, or it cannot be read.
    Failed(NotebookError),
}

/// The result for one file. It displays as a line, followed by each difference.
#[derive(Debug)]
pub struct Report {
    /// The file.
    pub path: PathBuf,
    /// What became of it.
    pub outcome: Outcome,
}

/// Counts over any number of reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Notebooks that were replayed.
    pub checked: usize,
    /// Files in folders that were passed over.
    pub skipped_files: usize,
    /// Files that could not be checked or updated.
    pub errors: usize,
    /// Cells that do what was recorded.
    pub same: usize,
    /// Cells that do not.
    pub differing: usize,
    /// Cells that were rewritten.
    pub updated: usize,
    /// Cells that were not run.
    pub skipped: usize,
}

impl Totals {
    /// Counts one more report.
    pub fn add(&mut self, report: &Report) {
        match &report.outcome {
            Outcome::Skipped(_) => self.skipped_files += 1,
            Outcome::Failed(_) => self.errors += 1,
            Outcome::Checked { cells, update_error } => {
                self.checked += 1;
                self.errors += usize::from(update_error.is_some());
                for cell in cells {
                    *match cell.verdict {
                        Verdict::Same => &mut self.same,
                        Verdict::Differs(_) => &mut self.differing,
                        Verdict::Updated(_) => &mut self.updated,
                        Verdict::Skipped(_) => &mut self.skipped,
                    } += 1;
                }
            }
        }
    }

    fn cells(&self) -> String {
        let Totals { differing, updated, skipped, .. } = *self;
        counted(self.same, "cell")
            + " as recorded"
            + &unless_zero(&[(differing, "different"), (updated, "updated"), (skipped, "skipped")])
    }
}

fn unless_zero(counts: &[(usize, &str)]) -> String {
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    counts.map(|(count, words)| format!(", {count} {words}")).collect()
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let files = unless_zero(&[(self.skipped_files, "skipped"), (self.errors, "with errors")]);
        write!(f, "{} checked{files}: {}", counted(self.checked, "notebook"), self.cells())
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let recorded: Vec<_> = self.recorded.lines().collect();
        let actual: Vec<_> = self.actual.lines().collect();
        // Long results are shown from just before the first line that differs.
        let same = recorded.iter().zip(&actual).take_while(|(a, b)| a == b).count();
        let is_long = recorded.len().max(actual.len()) > SHOWN_LINES;
        let from = if is_long { same.saturating_sub(2) } else { 0 };
        writeln!(f, "{}", self.subject.replace('\n', "\n    "))?;
        write_side(f, "recorded:", &recorded, from)?;
        write_side(f, "actual:", &actual, from)
    }
}

/// The most lines shown of either side of a difference.
const SHOWN_LINES: usize = 100;

fn write_side(f: &mut fmt::Formatter, heading: &str, lines: &[&str], from: usize) -> fmt::Result {
    let rest = &lines[from..];
    let (shown, cut) = rest.split_at(rest.len().min(SHOWN_LINES));
    let before = (from > 0).then(|| format!("({} the same)", counted(from, "line")));
    let after = (!cut.is_empty()).then(|| format!("({} more)", counted(cut.len(), "line")));
    let all: Vec<_> = before.as_deref().into_iter().chain(shown.iter().copied()).chain(after.as_deref()).collect();
    let text = if all.is_empty() { "(nothing)".to_owned() } else { all.join(&format!("\n{:14}", "")) };
    writeln!(f, "    {heading:10}{text}")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let path = self.path.display();
        let cells = match &self.outcome {
            Outcome::Skipped(why) => return writeln!(f, "skipped  {path}: {why}"),
            Outcome::Failed(why) => return writeln!(f, "error: {path}: {why}"),
            Outcome::Checked { cells, .. } => cells,
        };
        let mut totals = Totals::default();
        totals.add(self);
        let word = match (totals.differing, totals.updated) {
            (0, 0) => "ok",
            (0, _) => "updated",
            _ => "DIFFERS",
        };
        writeln!(f, "{word:9}{path}: {}", totals.cells())?;
        for cell in cells {
            if let Verdict::Differs(differences) | Verdict::Updated(differences) = &cell.verdict {
                for difference in differences {
                    write!(f, "  {}: {difference}", cell.label)?;
                }
            }
        }
        Ok(())
    }
}

/// A JUnit report, with a suite for each file and a case for each cell.
pub fn junit(reports: &[Report]) -> quick_junit::Report {
    let mut junit = quick_junit::Report::new("hornbook check");
    junit.add_test_suites(reports.iter().map(suite));
    junit
}

fn suite(report: &Report) -> TestSuite {
    let path = report.path.display().to_string();
    let error = TestCaseStatus::non_success(NonSuccessKind::Error);
    let whole_file = |status, why: String| TestCase::new("notebook", with_message(status, &why));
    let cases = match &report.outcome {
        Outcome::Skipped(why) => vec![whole_file(TestCaseStatus::skipped(), why.to_string())],
        Outcome::Failed(why) => vec![whole_file(error, why.to_string())],
        Outcome::Checked { cells, update_error } => {
            let not_updated = update_error.as_ref().map(|why| whole_file(error, why.to_string()));
            cells.iter().map(case).chain(not_updated).collect()
        }
    };
    junit_suite(&path, cases)
}

fn case(cell: &CellReport) -> TestCase {
    let status = match &cell.verdict {
        Verdict::Same | Verdict::Updated(_) => TestCaseStatus::success(),
        Verdict::Skipped(why) => with_message(TestCaseStatus::skipped(), why),
        Verdict::Differs(differences) => {
            let mut failure = TestCaseStatus::non_success(NonSuccessKind::Failure);
            failure.set_description(differences.iter().map(|d| d.to_string()).collect::<String>());
            with_message(failure, "the cell differs from its recorded output")
        }
    };
    let mut case = TestCase::new(&cell.label, status);
    case.set_time(cell.time);
    case
}
