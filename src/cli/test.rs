//! `hornbook test`: runs plunit tests, on their own or against each of many submissions.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use indicatif::ProgressBar;

use super::batch::{Refusal, cannot_write, create, exit, files_in, has_extension, refusal, tell, write_junit};
use super::limits::LimitOptions;
use super::parallel::run_all;
use crate::grade::{self, Conditions, Exam, Indicator, Row, Table, Verdict};
use crate::repl::Status;
use crate::report::words::counted;
use crate::stream::Access;

/// The limits for a submission, unless the options set others. Every core holds one engine.
const GRADING_TIME: Duration = Duration::from_secs(5);
const GRADING_MEMORY: usize = 256 << 20;

/// Runs plunit tests, or grades submissions with them
#[derive(Parser)]
#[command(
    name = "hornbook test",
    bin_name = "hornbook test",
    after_help = "The limits hold for each test. With --each they are 5 seconds and 256M by default, in a sandbox."
)]
struct Options {
    /// Each .plt file runs in its own engine, after all the other files
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Run the tests against each of these .pl files, .ipynb files and folders of them
    #[arg(long, value_name = "SUBMISSION", num_args = 1..)]
    each: Vec<PathBuf>,

    /// A predicate that submissions must define although the library has it
    #[arg(long, value_name = "NAME/ARITY", requires = "each", value_parser = indicator, value_delimiter = ',')]
    exercise: Vec<Indicator>,

    /// Let tests and submissions read the files in FOLDER
    #[arg(long, value_name = "FOLDER", requires = "each")]
    data: Vec<PathBuf>,

    /// Write a record for each submission to FILE
    #[arg(long, value_name = "FILE", requires = "each")]
    csv: Option<PathBuf>,

    /// Write a JUnit report to FILE
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// How many engines run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Print no results
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    limits: LimitOptions,
}

pub fn main(arguments: &[OsString]) -> ExitCode {
    let options = Options::parse_from(arguments);
    let status = if options.each.is_empty() { options.test() } else { options.grade() };
    exit(status)
}

impl Options {
    fn test(&self) -> Result<Status, Refusal> {
        let (tests, programs): (Vec<_>, Vec<_>) =
            (self.files.iter().cloned()).partition(|file| has_extension(file, "plt"));
        let mut groups: Vec<_> = tests.into_iter().map(|file| [&programs[..], &[file]].concat()).collect();
        if groups.is_empty() {
            groups.push(programs);
        }
        let conditions = Conditions {
            access: if self.limits.sandbox { Access::None } else { Access::Everything },
            show_output: true,
            ..self.conditions()
        };
        let (junit, mut status) = (create(&self.junit)?, Status::Success);
        let rows = run_all(
            self.jobs,
            &groups,
            |files| grade::run_files(files, &conditions),
            |row| {
                let findings = row.results.iter().flat_map(|result| &result.finding.diagnostic);
                row.diagnostics.iter().chain(findings).for_each(tell);
                self.print(&grade::summary(row));
                let none_ran = row.count(Verdict::Passed) + row.count(Verdict::Failed) == 0;
                let is_broken = none_ran || row.errors().next().is_some();
                status = status.max(if is_broken { Status::Error } else { status_of(row) });
            },
        );
        write_junit(junit, || grade::junit(&rows)).map(|()| status)
    }

    fn grade(&self) -> Result<Status, Refusal> {
        let [tests] = &self.files[..] else {
            return Err(refusal("--each takes one file of tests, which may load others"));
        };
        let submissions = self.submissions(tests)?;
        let conditions = Conditions {
            time_limit: self.limits.time_limit.or(Some(GRADING_TIME)),
            memory_limit: self.limits.memory_limit.or(Some(GRADING_MEMORY)),
            access: Access::Read(self.data.clone()),
            ..self.conditions()
        };
        let exam = Exam::new(tests, conditions, self.exercise.clone())?;
        exam.warnings().iter().for_each(tell);
        let (csv, junit) = (create(&self.csv)?, create(&self.junit)?);

        let table = Table::new(submissions.iter().map(|path| path.display().to_string()));
        self.print(&table.heading());
        let progress = ProgressBar::new(submissions.len() as u64);
        let grade = |path: &PathBuf| {
            let row = exam.grade(path);
            progress.inc(1);
            row
        };
        let rows = run_all(self.jobs, &submissions, grade, |row| progress.suspend(|| self.print(&table.row(row))));
        progress.finish_and_clear();
        let clean = rows.iter().filter(|row| row.is_success()).count();
        self.print(&format!("{}, {clean} with no failure or error\n", counted(rows.len(), "submission")));

        if let Some((path, file)) = csv {
            grade::write_csv(file, exam.titles(), &rows).map_err(|error| cannot_write(path, &error))?;
        }
        write_junit(junit, || grade::junit(&rows))?;
        Ok(rows.iter().map(status_of).fold(Status::Success, Status::max))
    }

    fn conditions(&self) -> Conditions {
        Conditions {
            time_limit: self.limits.time_limit,
            inference_limit: self.limits.inference_limit,
            memory_limit: self.limits.memory_limit,
            stress_collector: self.limits.stress,
            ..Conditions::default()
        }
    }

    /// The files that --each names, and those in its folders but for hidden ones and the tests.
    fn submissions(&self, tests: &Path) -> Result<Vec<PathBuf>, Refusal> {
        let (mut found, tests) = (Vec::new(), tests.canonicalize().ok());
        for path in &self.each {
            if !path.is_dir() {
                found.push(path.clone());
                continue;
            }
            let before = found.len();
            let files = files_in(path, &["pl", "pro", "prolog", "ipynb"]);
            found.extend(files.filter(|file| file.is_symlink() || file.canonicalize().ok() != tests));
            if found.len() == before {
                return Err(refusal(format!("there is no .pl or .ipynb file in {}", path.display())));
            }
        }
        Ok(found)
    }

    fn print(&self, text: &str) {
        // The reports and the exit status are still wanted when nobody reads this.
        let _ = io::stdout().write_all(if self.quiet { b"" } else { text.as_bytes() });
    }
}

fn status_of(row: &Row) -> Status {
    if row.is_success() { Status::Success } else { Status::Failure }
}

fn indicator(text: &str) -> Result<Indicator, &'static str> {
    let parts =
        text.rsplit_once('/').and_then(|(name, arity)| Some((name.to_owned(), arity.parse::<u8>().ok()?.into())));
    parts.ok_or("expected a name and an arity, such as last/2")
}
