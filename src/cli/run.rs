//! The command without a subcommand: load the files, run the goals, answer the queries.

use std::process::ExitCode;

use super::batch::write_diagnostic;
use super::options::{Action, Options};
use crate::builtins::io::flags::set_arguments;
use crate::engine::Error;
use crate::repl::{Exit, Status, Toplevel};
use crate::report::Reports;
use crate::term::{Diagnostic, Source, Span, Term};

/// What shells report for a process that SIGINT has ended.
const INTERRUPTED: u8 = 130;

pub fn main(options: &Options) -> ExitCode {
    let engine = match options.limits.builder().build() {
        Ok(engine) => engine,
        Err(error) => return ExitCode::from(complain(&error)),
    };
    let may_converse = options.queries.is_empty() && options.toplevel_goal().is_none();
    let toplevel = match Toplevel::new(engine, options.limit, may_converse) {
        Ok(toplevel) => toplevel,
        Err(error) => return ExitCode::from(complain(&error)),
    };
    let mut run = Run { options, toplevel };
    let ending = run.everything().and_then(|status| run.halt(status));
    let status = run.exit_status(ending);
    // Freeing a large program takes time that nobody needs to wait for. Its files are flushed, and
    // the temporary ones go here.
    drop(std::mem::take(&mut run.toplevel.engine.m.files));
    std::mem::forget(run);
    ExitCode::from(status)
}

/// Reports an error that is not the program's, and gives the exit status.
fn complain(error: &dyn std::fmt::Display) -> u8 {
    write_diagnostic(&Diagnostic::error(error.to_string()), "\n");
    Status::Error as u8
}

struct Run<'a> {
    options: &'a Options,
    toplevel: Toplevel,
}

impl Run<'_> {
    fn everything(&mut self) -> Result<Status, Exit> {
        let options = self.options;
        self.load()?;
        let (errors, warnings) = (self.reports().errors, self.reports().warnings);
        if (errors > 0 && options.on_error == Some(Action::Halt))
            || (warnings > 0 && options.on_warning == Action::Halt)
        {
            return Ok(Status::Success);
        }
        for goal in &options.goals {
            match self.goal("-g", goal)? {
                Status::Success => {}
                status => return Ok(status),
            }
        }
        if !options.queries.is_empty() {
            let mut worst = Status::Success;
            for query in &options.queries {
                let status = self.toplevel.answer_all(query)?;
                worst = worst.max(status.unwrap_or_else(|| {
                    self.toplevel.say(Diagnostic::error("-e was given no query"));
                    Status::Error
                }));
            }
            return Ok(worst);
        }
        if let Some(status) = self.main_goal()? {
            return Ok(status);
        }
        match options.toplevel_goal() {
            None if self.toplevel.has_session() => {
                // A person has seen these errors, and they say nothing of the command as a whole.
                let before = self.reports().load_errors;
                let ending = self.toplevel.converse(options.quiet);
                self.reports().load_errors = before;
                ending
            }
            None => self.toplevel.converse(options.quiet),
            Some(goal) => self.goal("-t", goal),
        }
    }

    /// Runs the goals of at_halt/1, for a program that has not halted by itself.
    fn halt(&mut self, status: Status) -> Result<Status, Exit> {
        match self.toplevel.engine.query(Term::atom("halt")).holds() {
            Ok(_) | Err(Error::Halt(0)) => Ok(status),
            Err(error) => self.toplevel.report(error),
        }
    }

    fn reports(&mut self) -> &mut Reports {
        self.toplevel.engine.m.extensions.get::<Reports>()
    }

    fn load(&mut self) -> Result<(), Exit> {
        let m = &mut *self.toplevel.engine.m;
        let set = set_arguments(m, "argv", &self.options.argv())
            .and_then(|()| set_arguments(m, "os_argv", &self.options.command_line));
        if let Err(error) = set {
            let error = Error::raised(m, error);
            self.toplevel.report(error)?;
        }
        self.toplevel.load(self.options.files())
    }

    /// Runs the goal of `option` once.
    fn goal(&mut self, option: &str, text: &str) -> Result<Status, Exit> {
        let engine = &mut self.toplevel.engine;
        let source = Source::new(option, text);
        let prepared = crate::engine::Prepared::read(engine, source.clone(), 0..text.len());
        let solved = prepared.and_then(|goal| engine.query(goal).holds());
        let whole = Span::new(0, text.len());
        self.conclude(solved, || Diagnostic::warning("the goal failed").at(&source, whole, ""))
    }

    /// Runs the goal of `initialization(Goal, main)`, if a file has one.
    fn main_goal(&mut self) -> Result<Option<Status>, Exit> {
        let engine = &mut self.toplevel.engine;
        let take = Term::compound("$main_goal", [Term::var("Goal")]);
        let goal: Term = match engine.query(take).value("Goal") {
            Ok(Some(goal)) => goal,
            Ok(None) => return Ok(None),
            Err(error) => return self.toplevel.report(error).map(Some),
        };
        let solved = engine.query(&goal).holds();
        let failure = || Diagnostic::warning(format!("the main goal `{goal}` failed"));
        self.conclude(solved, failure).map(Some)
    }

    fn conclude(&mut self, solved: Result<bool, Error>, failure: impl FnOnce() -> Diagnostic) -> Result<Status, Exit> {
        match solved {
            Ok(true) => Ok(Status::Success),
            Ok(false) => {
                self.toplevel.say(failure());
                Ok(Status::Failure)
            }
            Err(error) => self.toplevel.report(error),
        }
    }

    fn exit_status(&mut self, ending: Result<Status, Exit>) -> u8 {
        let m = &mut *self.toplevel.engine.m;
        let flushed = (m.streams.flush_all()).map_err(|error| Error::raised(m, error));
        let flushed = flushed.map_or_else(|error| self.toplevel.report(error), |()| Ok(Status::Success));
        let status = match ending {
            Ok(status) => status,
            Err(Exit::Halt(0) | Exit::OutputClosed) => Status::Success,
            Err(Exit::Halt(status)) => return status as u8,
            Err(Exit::Interrupted) => return INTERRUPTED,
            Err(Exit::Io(error)) => return complain(&error),
        };
        (status.max(flushed.unwrap_or(Status::Success))).max(self.status_of_reports()) as u8
    }

    /// The least status that the errors and warnings so far allow.
    fn status_of_reports(&mut self) -> Status {
        let (errors, warnings) = (self.reports().errors, self.reports().warnings);
        let (on_error, on_warning) = (self.options.on_error, self.options.on_warning);
        if on_error != Some(Action::Print) && self.reports().load_errors > 0 {
            Status::Error
        } else if (errors > 0 && on_error.is_some_and(|action| action != Action::Print))
            || (warnings > 0 && on_warning != Action::Print)
        {
            Status::Failure
        } else {
            Status::Success
        }
    }
}
