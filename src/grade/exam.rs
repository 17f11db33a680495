//! A teacher's tests, checked once and then run against one submission after another.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::enclosure::{self, Indicator};
use super::sitting::Sitting;
use super::submission::Submission;
use super::{Conditions, Finding, Row, TestResult, Verdict, submission, survey};
use crate::report::{self, words};
use crate::term::{Diagnostic, Severity};
use crate::vm::{Machine, Stop, Throws};

/// A row keeps no more of a submission's errors than this.
const KEPT_ERRORS: usize = 5;

/// A file of tests that is fit to grade with.
pub struct Exam {
    path: PathBuf,
    conditions: Conditions,
    exercises: Vec<Indicator>,
    libraries: Vec<String>,
    titles: Vec<String>,
    /// The result of each test for a submission that cannot be loaded.
    not_run: Vec<TestResult>,
    /// The tests whose subject can only be a predicate that the library has too.
    library_tests: Vec<usize>,
    warnings: Vec<Diagnostic>,
}

impl Exam {
    /// Checks the tests in a file, by running them without a submission.
    ///
    /// The tests get the library's own `last/2`, say, even from a submission that defines it, unless
    /// it is among the `exercises`. If none are given, a test that could not otherwise depend on the
    /// submission gets the submission's.
    ///
    /// # Errors
    ///
    /// The file cannot be loaded, has no tests, or holds its own solution.
    pub fn new(path: &Path, conditions: Conditions, exercises: Vec<Indicator>) -> Result<Exam, Vec<Diagnostic>> {
        let mut sitting = Sitting::new(&conditions).map_err(|error| vec![*error])?;
        let mut warnings = enclosure::load_tests(&mut sitting, path);
        if warnings.iter().any(is_error) {
            return Err(warnings);
        }
        if sitting.len() == 0 {
            return Err(vec![
                Diagnostic::error(format!("{} has no tests", path.display()))
                    .with_help("put clauses of test/1 between `:- begin_tests(name).` and `:- end_tests(name).`"),
            ]);
        }
        // An undefined predicate is what the tests are there to ask for.
        warnings.retain(|warning| !warning.message.starts_with("unknown procedure"));
        let (m, tests) = (&sitting.engine.m, (0..sitting.len()).map(|index| sitting.test(index)));
        let (titles, calls): (_, Vec<_>) =
            tests.map(|(module, test)| (test.title.clone(), survey::library_calls(m, module, &test))).unzip();
        let is_plain = |functor| m.declared(functor).is_some_and(|declared| declared.meta_args == 0);
        let has_one_subject: Vec<_> =
            (calls.iter()).map(|calls| matches!(calls.as_deref(), Some(&[only]) if is_plain(only))).collect();
        let libraries = survey::named_libraries(&sitting);
        let (path, library_tests) = (path.to_owned(), Vec::new());
        let mut exam =
            Exam { path, conditions, exercises, libraries, titles, not_run: Vec::new(), library_tests, warnings };

        let (_, unaided, _) = exam.sit(None, &exam.exercises, &exam.all()).map_err(|error| vec![*error])?;
        let has = |index: usize, verdict| unaided[index].finding.verdict == verdict;
        if exam.all().iter().all(|&index| has(index, Verdict::Passed) && calls[index].is_none()) {
            return Err(vec![Diagnostic::error("every test passes without a submission").with_help(
                "if the tests load or contain a solution, take it out: each submission is loaded for them",
            )]);
        }
        let (mut free, mut doubtful) = (exam.all(), exam.all());
        free.retain(|&index| has(index, Verdict::Passed));
        exam.warn(&free, "these tests pass without a submission");
        if exam.exercises.is_empty() {
            doubtful.retain(|&index| has(index, Verdict::Failed) && calls[index].is_some() && !has_one_subject[index]);
            exam.warn(&doubtful, "these tests call only the library, and fail");
            exam.library_tests = exam.all();
            exam.library_tests.retain(|&index| has(index, Verdict::Passed) || has_one_subject[index]);
        }
        exam.not_run = unaided.into_iter().map(not_run).collect();
        Ok(exam)
    }

    /// `unit:name` for each test.
    pub fn titles(&self) -> &[String] {
        &self.titles
    }

    /// What the teacher should know about the tests.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Runs the tests against a `.pl` or `.ipynb` file, in an engine of its own.
    pub fn grade(&self, path: &Path) -> Row {
        let graded = panic::catch_unwind(AssertUnwindSafe(|| self.try_grade(path)));
        let graded = graded.unwrap_or_else(|_| Err(Box::new(Diagnostic::error("Hornbook failed on it"))));
        let (diagnostics, results) = graded.unwrap_or_else(|error| (vec![*error], self.not_run.clone()));
        Row { name: path.display().to_string(), diagnostics, results }
    }

    fn try_grade(&self, path: &Path) -> Result<(Vec<Diagnostic>, Vec<TestResult>), Box<Diagnostic>> {
        let source = submission::read(path)?;
        let (errors, mut results, redefined) = self.sit(Some(&source), &self.exercises, &self.all())?;
        if !redefined.is_empty() && !self.library_tests.is_empty() {
            let (_, again, _) = self.sit(Some(&source), &redefined, &self.library_tests)?;
            for (&index, result) in self.library_tests.iter().zip(again) {
                results[index] = result;
            }
        }
        Ok((errors, results))
    }

    /// Runs some of the tests. Returns the submission's errors, the results, and the library's names
    /// that it defines.
    fn sit(
        &self,
        source: Option<&Submission>,
        released: &[Indicator],
        tests: &[usize],
    ) -> Result<Sat, Box<Diagnostic>> {
        let (mut sitting, errors) = self.prepare(source, released)?;
        let (redefined, loaded) = (enclosure::redefined(&sitting.engine.m), kept_bytes(&mut sitting.engine.m));
        let mut results = Vec::new();
        for &index in tests {
            let result = sitting.run(index);
            // What a runaway test has asserted must not count against the next.
            if result.finding.verdict == Verdict::Failed
                && kept_bytes(&mut sitting.engine.m) > loaded + sitting.engine.m.memory_limit() / 8
            {
                drop(sitting);
                (sitting, _) = self.prepare(source, released)?;
            }
            results.push(result);
        }
        sitting.close_unit();
        Ok((errors, results, redefined))
    }

    /// An engine that holds the tests and then the submission, and the submission's errors.
    fn prepare(
        &self,
        source: Option<&Submission>,
        released: &[Indicator],
    ) -> Result<(Sitting<'_>, Vec<Diagnostic>), Box<Diagnostic>> {
        let mut sitting = Sitting::new(&self.conditions)?;
        let error = enclosure::load_tests(&mut sitting, &self.path).into_iter().find(is_error);
        if error.is_some() || sitting.len() != self.titles.len() {
            let changed = || Diagnostic::error("the tests have changed since grading began");
            return Err(Box::new(error.unwrap_or_else(changed)));
        }
        let sealed = enclosure::seal(&mut sitting, released, &self.libraries);
        described(&mut sitting.engine.m, sealed)?;
        let mut errors = Vec::new();
        if let Some(source) = source {
            let diagnostics = sitting.load(|m| source.goal(m));
            errors.extend(diagnostics.into_iter().filter(is_error).take(KEPT_ERRORS));
            errors.iter_mut().for_each(|error| error.message = words::excerpt(&error.message));
        }
        let required = enclosure::require(&mut sitting.engine.m, &self.exercises);
        described(&mut sitting.engine.m, required)?;
        Ok((sitting, errors))
    }

    fn all(&self) -> Vec<usize> {
        (0..self.titles.len()).collect()
    }

    fn warn(&mut self, tests: &[usize], what: &str) {
        if !tests.is_empty() {
            let titles = words::series(tests.iter().map(|&index| self.titles[index].clone()), "and");
            self.warnings.push(Diagnostic::warning(format!("{what}: {titles}")).with_help(
                "if the exercise is to write a predicate that the library has too, name it, as in `--exercise last/2`",
            ));
        }
    }
}

type Sat = (Vec<Diagnostic>, Vec<TestResult>, Vec<Indicator>);

/// A blocked test stays blocked, so that every row has the same total.
fn not_run(mut result: TestResult) -> TestResult {
    if result.finding.verdict != Verdict::Blocked {
        result.finding = Finding::new(Verdict::Failed, "the submission was not loaded");
    }
    result.time = Duration::ZERO;
    result
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}

/// The memory that is in use between goals.
fn kept_bytes(m: &mut Machine) -> usize {
    // An engine that is too full to tidy shows that in the count.
    let _ = m.tidy();
    m.bytes_in_use()
}

fn described(m: &mut Machine, result: Throws<()>) -> Result<(), Box<Diagnostic>> {
    result.map_err(|error| {
        Box::new(match m.uncaught(error) {
            Stop::Uncaught(ball) => report::describe_error(m, &ball),
            _ => Diagnostic::error("a limit was reached before the tests began"),
        })
    })
}
