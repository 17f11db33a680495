//! The result of a test, from the term that `prelude/system/test.pl` gives to words for people.

use super::Test;
use crate::heap::{Atom, Cell};
use crate::report;
use crate::syntax::{WriteOptions, Writer, write_bounded};
use crate::term::{Diagnostic, Severity};
use crate::vm::{Machine, strip_module};

/// The most bytes shown of a term, and of what a test wrote.
const SHOWN_TERM: usize = 500;
const SHOWN_OUTPUT: usize = 2000;

/// How a test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It did what it should.
    Passed,
    /// It did not.
    Failed,
    /// It has the option `blocked`, and did not run.
    Blocked,
    /// It has the option `fixme`, and did not pass.
    Fixme,
    /// Its condition did not hold, or its generator gave no case.
    Skipped,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: [Verdict; 5] = [Self::Passed, Self::Failed, Self::Blocked, Self::Fixme, Self::Skipped];

    /// The verdict in one word.
    pub fn word(self) -> &'static str {
        ["passed", "failed", "blocked", "fixme", "skipped"][self as usize]
    }
}

/// What came of running a test.
#[derive(Clone, Debug)]
pub struct Finding {
    /// How it ended.
    pub verdict: Verdict,
    /// Why, in one line. It is empty for a pass.
    pub reason: String,
    /// What to show its author: an error for a failure, and a warning for a choice point left.
    pub diagnostic: Option<Diagnostic>,
}

impl Finding {
    pub(crate) fn new(verdict: Verdict, reason: impl Into<String>) -> Finding {
        Finding { verdict, reason: reason.into(), diagnostic: None }
    }

    /// A failure for a reason that the test itself did not give, such as a limit.
    pub(crate) fn stopped(m: &Machine, test: &Test, reason: String) -> Finding {
        let diagnostic = Diagnostic::error(format!("test {} failed: {reason}", test.title));
        Finding { diagnostic: Some(test.blame(m, diagnostic, None, "")), ..Finding::new(Verdict::Failed, reason) }
    }

    /// Reads `result(Outcome, Case, Output)`.
    pub(crate) fn read(m: &mut Machine, test: &Test, result: Cell) -> Finding {
        let part = |index| result.arg(index).unwrap_or(Cell::NIL);
        let (kind, args) = parts(m, part(0));
        match (kind.as_str(), &args[..]) {
            ("passed", []) => Finding::new(Verdict::Passed, ""),
            ("choicepoint", []) => {
                let warning = Diagnostic::warning(format!("test {} passed, but left a choice point", test.title))
                    .with_help("if more answers are expected, give the test the option `nondet`");
                Finding { diagnostic: Some(test.blame(m, warning, None, "")), ..Finding::new(Verdict::Passed, "") }
            }
            ("blocked", &[why]) => Finding::new(Verdict::Blocked, name(m, why)),
            ("fixme", &[why]) => Finding::new(Verdict::Fixme, name(m, why)),
            ("skipped", &[why]) => skipped(m, test, why),
            _ => failed(m, test, args.first().copied().unwrap_or(Cell::NIL), part(1), part(2)),
        }
    }
}

fn skipped(m: &mut Machine, test: &Test, why: Cell) -> Finding {
    let (kind, args) = parts(m, why);
    match (kind.as_str(), &args[..]) {
        ("raised", &[ball]) => {
            let cause = Cause::raised(m, ball);
            let reason = format!("its condition raised an exception: {}", cause.reason);
            let diagnostic = Diagnostic::error(format!("test {} did not run: {reason}", test.title));
            Finding { diagnostic: Some(test.blame(m, diagnostic, None, "")), ..Finding::new(Verdict::Skipped, reason) }
        }
        ("no_cases", _) => Finding::new(Verdict::Skipped, "its generator gave no case"),
        _ => Finding::new(Verdict::Skipped, "its condition does not hold"),
    }
}

fn failed(m: &mut Machine, test: &Test, why: Cell, case: Cell, output: Cell) -> Finding {
    let cause = Cause::of(m, why);
    let case = case.items().next().map(|case| format!(" for {}", brief(m, case)));
    let (mut reason, case) = (cause.reason, case.unwrap_or_default());
    let mut diagnostic = cause.error.unwrap_or_else(|| Diagnostic::error(""));
    diagnostic.severity = Severity::Error;
    diagnostic.message = format!("test {} failed{case}: {reason}", test.title);
    if diagnostic.primary.is_none() {
        diagnostic = test.blame(m, diagnostic, cause.goal, "");
    } else if let Some((source, span)) = test.place(m, None) {
        diagnostic = diagnostic.with_label(source, span, "in this test");
    }
    if let Some((expected, got)) = cause.contrast {
        diagnostic.notes.extend([format!("expected: {expected}"), format!("     got: {got}")]);
        reason = format!("{reason}: expected {expected}, got {got}");
    }
    let output = written(m, output, WriteOptions::WRITE, SHOWN_OUTPUT);
    if !output.trim().is_empty() {
        diagnostic.notes.push(format!("it wrote:\n{}", output.trim_end()));
    }
    Finding {
        verdict: Verdict::Failed,
        reason: if case.is_empty() { reason } else { format!("{}: {reason}", case.trim_start()) },
        diagnostic: Some(diagnostic),
    }
}

/// Why a test failed.
#[derive(Default)]
struct Cause {
    reason: String,
    /// What was expected, and what came instead.
    contrast: Option<(String, String)>,
    /// The number of the goal at fault in the test's body.
    goal: Option<usize>,
    /// The exception, explained.
    error: Option<Diagnostic>,
}

impl Cause {
    fn new(reason: impl Into<String>) -> Cause {
        Cause { reason: reason.into(), ..Cause::default() }
    }

    fn contrast(m: &Machine, reason: &str, expected: Cell, got: Cell) -> Cause {
        Cause { contrast: Some((brief(m, expected), brief(m, got))), ..Cause::new(reason) }
    }

    fn of(m: &mut Machine, why: Cell) -> Cause {
        let (kind, args) = parts(m, why);
        match (kind.as_str(), &args[..]) {
            ("goal", &[number, goal]) => {
                Cause { goal: number.as_i64().and_then(|number| number.try_into().ok()), ..Cause::false_goal(m, goal) }
            }
            ("check", &[goal]) => Cause::false_goal(m, goal),
            ("succeeded", &[goal]) => Cause::new(format!("it should fail, but `{}` is true", brief(m, goal))),
            ("answers", &[expected, got]) => Cause::contrast(m, "wrong answers", expected, got),
            ("no_exception", &[expected, got]) => Cause::contrast(m, "no exception", expected, got),
            ("wrong_exception", &[expected, got]) => Cause::contrast(m, "wrong exception", expected, got),
            ("raised", &[ball]) => Cause::raised(m, ball),
            ("assertion", []) => Cause::new("an assertion failed, and its exception was caught"),
            _ => Cause::new("its setup failed"),
        }
    }

    fn false_goal(m: &Machine, goal: Cell) -> Cause {
        let goal = strip_module(goal, Atom::USER).0;
        let (name, args) = parts(m, goal);
        match (name.as_str(), &args[..]) {
            ("==" | "=" | "=:=" | "=@=", &[got, expected]) => Cause::contrast(m, "wrong answer", expected, got),
            _ => Cause::new(format!("`{}` is false", brief(m, goal))),
        }
    }

    fn raised(m: &mut Machine, ball: Cell) -> Cause {
        if let Some([formal, _]) = ball.unpack(Atom::ERROR)
            && let (name, args) = parts(m, formal)
            && let ("assertion_error", &[why, goal]) = (name.as_str(), &args[..])
        {
            let cause = if why.as_atom().is_some() { Cause::false_goal(m, goal) } else { Cause::explained(m, why) };
            let reason = format!("in an assertion, {}", cause.reason);
            return Cause { reason, ..cause };
        }
        Cause::explained(m, ball)
    }

    fn explained(m: &mut Machine, ball: Cell) -> Cause {
        /// A larger ball is not worth the time that explaining it could take.
        const EXPLAINED_SIZE: usize = 10_000;
        let small = Some(ball).filter(|ball| !ball.tree_size_exceeds(EXPLAINED_SIZE));
        let Some(term) = small.and_then(|ball| m.heap.export(ball).ok()) else {
            return Cause::new(format!("it raised {}", brief(m, ball)));
        };
        let error = report::describe_error(m, &term);
        let (mut reason, line) = (String::new(), error.message.lines().next().unwrap_or_default());
        // Writing to a string cannot fail.
        let _ = write_bounded(&mut reason, SHOWN_TERM, |out| out.write_str(line));
        Cause { error: Some(error), ..Cause::new(reason) }
    }
}

/// The name and arguments of a term. The name is empty if it has none.
fn parts(m: &Machine, term: Cell) -> (String, Vec<Cell>) {
    let parts = |call: crate::heap::Compound| (m.heap.text(call.name()).to_string(), call.args().collect());
    term.as_callable().map(parts).unwrap_or_default()
}

/// A term as it would be typed, cut short if it is long.
pub(super) fn brief(m: &Machine, term: Cell) -> String {
    let options = WriteOptions { spacing: true, letter_variables: true, ..WriteOptions::PRINT };
    written(m, term, options, SHOWN_TERM)
}

/// A term that serves as a name, without quotes.
pub(super) fn name(m: &Machine, term: Cell) -> String {
    let options = WriteOptions { letter_variables: true, ..WriteOptions::WRITE };
    written(m, term, options, SHOWN_TERM)
}

fn written(m: &Machine, term: Cell, options: WriteOptions, room: usize) -> String {
    Writer::new(&m.heap, &m.operators, options).text(term, room)
}
