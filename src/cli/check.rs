//! `hornbook check`: replays notebooks, and compares their cells with the recorded output.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;

use super::batch::{Refusal, create, exit, files_in, refusal, tell, write_junit};
use super::limits::LimitOptions;
use super::parallel::run_all;
use crate::notebook::{self, NotebookError, Outcome, Replay, Report, Totals};
use crate::repl::Status;
use crate::stream::Access;
use crate::term::Diagnostic;

const QUERY_TIME: Duration = Duration::from_secs(60);

/// Replays notebooks, and compares each cell with its recorded output
#[derive(Parser)]
#[command(
    name = "hornbook check",
    bin_name = "hornbook check",
    after_help = "Each query may take 60 seconds by default. A notebook may read the files under its folder, and write none."
)]
struct Options {
    /// .ipynb files, notebooks saved as text, and folders of them
    #[arg(value_name = "NOTEBOOK", required = true)]
    paths: Vec<PathBuf>,

    /// Rewrite the outputs that differ
    #[arg(long)]
    update: bool,

    /// Write a JUnit report to FILE
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// How many notebooks run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Let a notebook write files under its folder
    #[arg(long, conflicts_with = "sandbox")]
    allow_write: bool,

    /// Let a notebook reach any file, and the environment
    #[arg(long, conflicts_with = "sandbox")]
    no_sandbox: bool,

    #[command(flatten)]
    limits: LimitOptions,
}

/// A file to check, and whether it was only found in a folder.
type Job = (PathBuf, bool);

pub fn main(arguments: &[OsString]) -> ExitCode {
    exit(Options::parse_from(arguments).check())
}

impl Options {
    fn check(&self) -> Result<Status, Refusal> {
        let time_limit = self.limits.time_limit.unwrap_or(QUERY_TIME);
        let replay = Replay {
            engine: &|| self.limits.builder().time_limit(time_limit),
            access: self.access(),
            update: self.update,
        };
        let (jobs, junit) = (self.files()?, create(&self.junit)?);
        let work = |(path, was_found): &Job| {
            let outcome = notebook::check(path, &replay).unwrap_or_else(|why| match why {
                NotebookError::Io(_) | NotebookError::Start(_) => Outcome::Failed(why),
                _ if *was_found => Outcome::Skipped(why),
                _ => Outcome::Failed(why),
            });
            Report { path: path.clone(), outcome }
        };
        let mut totals = Totals::default();
        let reports = run_all(self.jobs, &jobs, work, |report| {
            totals.add(report);
            show(report);
        });
        print(&format!("{totals}\n"));
        write_junit(junit, || notebook::junit(&reports))?;
        match totals {
            Totals { errors: 1.., .. } => Ok(Status::Error),
            Totals { checked: 0, .. } => Err(refusal("no notebook could be checked")),
            Totals { differing: 1.., .. } => Ok(Status::Failure),
            _ => Ok(Status::Success),
        }
    }

    fn access(&self) -> fn(Vec<PathBuf>) -> Access {
        match self {
            Options { no_sandbox: true, .. } => |_| Access::Everything,
            Options { allow_write: true, .. } => Access::ReadWrite,
            _ if self.limits.sandbox => |_| Access::None,
            _ => Access::Read,
        }
    }

    fn files(&self) -> Result<Vec<Job>, Refusal> {
        let mut jobs = Vec::new();
        for path in &self.paths {
            let before = jobs.len();
            match path.is_dir() {
                true => jobs.extend(files_in(path, &["ipynb", "txt"]).map(|file| (file, true))),
                false => jobs.push((path.clone(), false)),
            }
            if jobs.len() == before {
                return Err(refusal(format!("there is no notebook in {}", path.display())));
            }
        }
        Ok(jobs)
    }
}

fn show(report: &Report) {
    let complain = |why: String| tell(&Diagnostic::error(format!("{}: {why}", report.path.display())));
    match &report.outcome {
        Outcome::Failed(why) => complain(why.to_string()),
        Outcome::Checked { update_error: Some(why), .. } => {
            print(&report.to_string());
            complain(format!("not updated: {why}"));
        }
        _ => print(&report.to_string()),
    }
}

fn print(text: &str) {
    // The reports and the exit status are still wanted when nobody reads this.
    let _ = io::stdout().write_all(text.as_bytes());
}
