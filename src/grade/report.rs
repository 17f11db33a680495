//! Rows of results as a table, as CSV and as JUnit XML. Names and reasons come from submissions,
//! so each format keeps them from meaning anything.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus};

use super::submission;
use super::{Row, TestResult, Verdict};
use crate::junit::{junit_suite, with_message};
use crate::report::words::counted;
use crate::term::Diagnostic;

/// A line with a file's name and its count of each verdict.
pub fn summary(row: &Row) -> String {
    let counts = Verdict::ALL.map(|verdict| (row.count(verdict), verdict.word()));
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let mut parts: Vec<_> = counts.map(|(count, word)| format!("{count} {word}")).collect();
    if row.count(Verdict::Passed) + row.count(Verdict::Failed) == 0 {
        parts.push("no test ran".into());
    }
    if let errors @ 1.. = row.errors().count() {
        parts.push(format!("{} while loading", counted(errors, "error")));
    }
    let word = if row.is_success() { "ok" } else { "FAILED" };
    format!("{word:8}{}: {}\n", printable(&row.name), parts.join(", "))
}

/// A table that is printed a row at a time.
pub struct Table {
    name_width: usize,
}

impl Table {
    /// A table for rows with these names.
    pub fn new(names: impl Iterator<Item = String>) -> Table {
        let widths = names.map(|name| printable(&name).chars().count());
        Table { name_width: widths.fold("submission".len(), usize::max) }
    }

    /// The first line.
    pub fn heading(&self) -> String {
        format!("{:1$}  {2:>7}  tests\n", "submission", self.name_width, "passed")
    }

    /// A line with a mark for each test, and under it a line for each error and each test not passed.
    pub fn row(&self, row: &Row) -> String {
        let mark = |result: &TestResult| match result.finding.verdict {
            Verdict::Passed => '.',
            Verdict::Failed => 'F',
            Verdict::Blocked | Verdict::Fixme | Verdict::Skipped => '-',
        };
        let marks: String = row.results.iter().map(mark).collect();
        let score = format!("{}/{}", row.count(Verdict::Passed), row.total());
        let mut text = format!("{:1$}  {score:>7}  {marks}\n", printable(&row.name), self.name_width);
        for error in row.errors() {
            let _ = writeln!(text, "    error: {}", one_line(error));
        }
        for TestResult { title, finding, .. } in &row.results {
            if !matches!(finding.verdict, Verdict::Passed | Verdict::Blocked) {
                let (word, reason) = (finding.verdict.word(), printable(&finding.reason));
                let _ = writeln!(text, "    {} {word}: {reason}", printable(title));
            }
        }
        text
    }
}

/// Writes a record for each row: its name, its score, its errors, and a verdict and a reason for
/// each of the tests with these `titles`.
///
/// # Errors
///
/// `out` could not be written.
pub fn write_csv(out: impl io::Write, titles: &[String], rows: &[Row]) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let mut write = |fields: Vec<String>| csv.write_record(fields.iter().map(|field| spreadsheet_text(field)));
    let mut heading = ["submission", "passed", "total", "errors"].map(String::from).to_vec();
    heading.extend(titles.iter().flat_map(|title| [title.clone(), format!("{title} reason")]));
    write(heading)?;
    for row in rows {
        let errors = row.errors().map(one_line).collect::<Vec<_>>().join("; ");
        let mut record =
            vec![row.name.clone(), row.count(Verdict::Passed).to_string(), row.total().to_string(), errors];
        let findings = row.results.iter().map(|result| &result.finding);
        record.extend(findings.flat_map(|finding| [finding.verdict.word().into(), finding.reason.clone()]));
        write(record)?;
    }
    csv.flush()
}

/// A spreadsheet would run a field that starts like a formula, unless it has a quote in front.
fn spreadsheet_text(field: &str) -> String {
    let field = printable(field);
    let is_formula = field.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{field}", if is_formula { "'" } else { "" })
}

/// A JUnit report, with a suite for each row and a case for each test.
pub fn junit(rows: &[Row]) -> quick_junit::Report {
    let suite = |row: &Row| {
        let errors: Vec<_> = row.errors().map(one_line).collect();
        let error = TestCaseStatus::non_success(NonSuccessKind::Error);
        let loading = (!errors.is_empty()).then(|| TestCase::new("loading", with_message(error, &errors.join("; "))));
        junit_suite(&printable(&row.name), loading.into_iter().chain(row.results.iter().map(case)))
    };
    let mut report = quick_junit::Report::new("hornbook test");
    report.add_test_suites(rows.iter().map(suite));
    report
}

fn case(TestResult { title, finding, time }: &TestResult) -> TestCase {
    let reason = printable(&finding.reason);
    let status = match finding.verdict {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Failed => with_message(TestCaseStatus::non_success(NonSuccessKind::Failure), &reason),
        Verdict::Blocked | Verdict::Fixme | Verdict::Skipped => with_message(TestCaseStatus::skipped(), &reason),
    };
    let mut case = TestCase::new(&*printable(title), status);
    case.set_time(*time);
    case
}

fn one_line(error: &Diagnostic) -> String {
    let place = error.primary.as_ref().map(submission::place);
    place.map_or(String::new(), |place| place + ": ") + &printable(&error.message)
}

/// Text on one line that cannot move a terminal's cursor, or forge a row.
fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let shown = |c: char| {
        if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() }
    };
    text.chars().map(shown).collect()
}
