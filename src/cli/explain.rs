//! `hornbook explain`: the proof of a goal, the reasons why it fails, or its search tree.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::RangedU64ValueParser;
use clap::{Parser, ValueEnum};

use super::batch::{Refusal, cannot_write, exit, refusal};
use super::limits::LimitOptions;
use crate::explain::{self, Format, MAX_NODES, Question, Selection, Settings, Subject, Tree};
use crate::repl::{Exit, Status, Toplevel};
use crate::report::Reports;
use crate::session::AnswerLimit;
use crate::stream::{Buffering, StreamId};
use crate::term::Diagnostic;

/// Shows why a goal succeeds, why it fails, or how Prolog searches
#[derive(Parser)]
#[command(
    name = "hornbook explain",
    bin_name = "hornbook explain",
    after_help = "Left to itself, it shows the proof of the first answer, or why there is none, or the start of a search that does not end."
)]
struct Options {
    /// Files to load
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The goal to explain
    #[arg(short = 'e', value_name = "GOAL", allow_hyphen_values = true)]
    goal: String,

    /// Expect a proof: the status is 1 if there is none
    #[arg(long, group = "question")]
    why: bool,

    /// Expect a failure: the status is 1 if there is none
    #[arg(long, group = "question")]
    why_not: bool,

    /// Show the search for all answers
    #[arg(long, group = "question", alias = "search-tree")]
    tree: bool,

    /// Write to a .svg, .dot, .html or .txt file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format, whatever the file's name
    #[arg(long)]
    format: Option<Format>,

    /// The most nodes in the tree
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT.nodes)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_NODES as u64))]
    nodes: usize,

    /// The most calls to make in search of an answer
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT.steps)]
    steps: usize,

    /// Show each call of these predicates as one step
    #[arg(long, value_name = "NAME[/ARITY]", value_delimiter = ',')]
    skip: Vec<Selection>,

    #[command(flatten)]
    limits: LimitOptions,
}

pub fn main(arguments: &[OsString]) -> ExitCode {
    exit(Options::parse_from(arguments).run())
}

impl Options {
    fn run(&self) -> Result<Status, Refusal> {
        let format = self.chosen_format()?;
        let engine = (self.limits.builder().build()).map_err(|it| refusal(it.to_string()))?;
        let mut toplevel =
            (Toplevel::new(engine, AnswerLimit::DEFAULT, false)).map_err(|error| refusal(error.to_string()))?;
        // A picture on standard output has to be all that is there.
        if format != Format::Text && self.output.is_none() {
            let streams = &mut toplevel.engine.m.streams;
            streams.set_stdout(Box::new(io::stderr()), Buffering::None);
        }
        let tree = match self.explain(&mut toplevel) {
            Ok(tree) => tree,
            Err(Exit::Halt(_)) => {
                return Err(refusal("the program halted before it was explained"));
            }
            Err(Exit::Io(error)) => return Err(refusal(error.to_string())),
            Err(Exit::OutputClosed | Exit::Interrupted) => return Ok(Status::Error),
        };
        let m = &mut *toplevel.engine.m;
        let is_mid_line = (m.streams.position(StreamId::STDOUT)).is_ok_and(|at| at.column > 0);
        if let Some(tree) = &tree {
            self.write(&format.draw(tree), is_mid_line && format == Format::Text)?;
        }
        Ok(match tree.map(|tree| tree.subject) {
            _ if m.extensions.get::<Reports>().errors > 0 => Status::Error,
            Some(subject) if self.why && subject != Subject::Proof => Status::Failure,
            Some(subject) if self.why_not && subject != Subject::Failure => Status::Failure,
            Some(_) => Status::Success,
            None => Status::Error,
        })
    }

    fn chosen_format(&self) -> Result<Format, Refusal> {
        let Some(path) = &self.output else {
            return Ok(self.format.unwrap_or(Format::Text));
        };
        let real = |path: &Path| path.canonicalize().ok();
        if real(path).is_some_and(|it| self.files.iter().any(|file| real(file) == Some(it.clone()))) {
            return Err(refusal(format!("{} is one of the program's files", path.display())));
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        (self.format.or(Format::from_str(&extension, true).ok())).ok_or_else(|| {
            let message = format!("the name {} does not say which format to write", path.display());
            vec![Diagnostic::error(message).with_help("end it in .svg, .dot, .html or .txt, or add `--format`")]
        })
    }

    /// Errors are reported here. A search tree may have been made in spite of one.
    fn explain(&self, toplevel: &mut Toplevel) -> Result<Option<Tree>, Exit> {
        toplevel.load(self.files.iter())?;
        // To explain what is left of a broken program would mislead.
        if toplevel.engine.m.extensions.get::<Reports>().errors > 0 {
            return Ok(None);
        }
        let question = match self.tree {
            true => Question::SearchTree,
            false => Question::WhyNot,
        };
        let settings = Settings { nodes: self.nodes, steps: self.steps, skipped: self.skip.clone() };
        explain::request(&mut toplevel.engine.m, question, settings);
        if let Err(error) = toplevel.engine.query(&self.goal).holds() {
            toplevel.report(error)?;
        }
        Ok(explain::take_requested(&mut toplevel.engine.m))
    }

    fn write(&self, text: &str, is_mid_line: bool) -> Result<(), Refusal> {
        if let Some(path) = &self.output {
            return std::fs::write(path, text).map_err(|error| cannot_write(path, &error));
        }
        let start = if is_mid_line { "\n" } else { "" };
        match write!(io::stdout(), "{start}{text}") {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(refusal(error.to_string())),
            _ => Ok(()),
        }
    }
}
