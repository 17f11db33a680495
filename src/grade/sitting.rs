//! One engine, in which files are loaded and then tests are run, each within the limits.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::{Finding, Row, TestResult, Verdict};
use crate::engine::{Engine, Running};
use crate::heap::{Atom, AtomMarks, Attributes, Cell, Stored};
use crate::plunit::{self, Registry, Test, Unit};
use crate::report::{self, Reports};
use crate::stream::Access;
use crate::term::Diagnostic;
use crate::vm::{Extension, Limit, Machine, Stop, Throws};

/// The conditions under which tests run. The limits hold for each test, and for loading each file.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    /// How long it may take.
    pub time_limit: Option<Duration>,
    /// How many calls it may make.
    pub inference_limit: Option<u64>,
    /// How many bytes the engine may use, if not an engine's default.
    pub memory_limit: Option<usize>,
    /// The files that the tests, and the code under test, may reach.
    pub access: Access,
    /// Whether what they write outside a test, or to standard error, goes to the process's streams.
    pub show_output: bool,
    /// Collects garbage at every step, to test Hornbook itself.
    #[doc(hidden)]
    pub stress_collector: bool,
}

/// Loads `files` into one engine and runs their tests. The row has the name of the last.
pub fn run_files(files: &[PathBuf], conditions: &Conditions) -> Row {
    let name = files.last().map(|path| path.display().to_string());
    let mut row = Row { name: name.unwrap_or_default(), ..Row::default() };
    match Sitting::new(conditions) {
        Ok(mut sitting) => {
            for file in files {
                row.diagnostics.extend(sitting.load_file(Atom::USER, file));
            }
            if !sitting.has_tests() {
                row.diagnostics.extend(sitting.load(|m| in_system(m, "load_test_files", &[Cell::NIL])));
            }
            row.diagnostics.extend(sitting.take_tests());
            row.results = (0..sitting.len()).map(|index| sitting.run(index)).collect();
            sitting.close_unit();
        }
        Err(error) => row.diagnostics.push(*error),
    }
    row
}

/// The tests, once they are out of the program's reach.
#[derive(Default)]
struct Paper {
    units: Vec<Unit>,
    /// What set_test_options/1 has set.
    settings: Option<Stored>,
    /// The unit whose setup has run, and what `'$open_unit'/4` gave.
    opened: Option<(usize, Result<Stored, Stop>)>,
}

impl Extension for Paper {
    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.units.iter().for_each(|unit| unit.mark_atoms(marks));
        let opened = self.opened.iter().flat_map(|(_, opened)| opened);
        opened.chain(&self.settings).for_each(|term| term.mark_atoms(marks));
    }
}

pub(super) struct Sitting<'a> {
    pub engine: Engine,
    conditions: &'a Conditions,
    /// Each test, with the number and the module of its unit.
    tests: Vec<(usize, Atom, Rc<Test>)>,
}

impl<'a> Sitting<'a> {
    pub fn new(conditions: &'a Conditions) -> Result<Sitting<'a>, Box<Diagnostic>> {
        let mut builder = Engine::builder().access(conditions.access.clone());
        if let Some(bytes) = conditions.memory_limit {
            builder = builder.memory_limit(bytes);
        }
        if conditions.show_output {
            builder = builder.stdout(io::stdout()).stderr(io::stderr());
        }
        let mut engine = (builder.build()).map_err(|error| Diagnostic::error(error.to_string()))?;
        engine.set_time_limit(conditions.time_limit);
        engine.set_inference_limit(conditions.inference_limit);
        engine.m.extensions.get::<Registry>().deferred = true;
        let tests = Vec::new();
        Ok(Sitting { engine, conditions, tests })
    }

    pub fn load_file(&mut self, module: Atom, path: &Path) -> Vec<Diagnostic> {
        self.load(|m| {
            let path = m.heap.atom(&path.to_string_lossy())?;
            let file = m.heap.compound(Atom::COLON, &[module.cell(), path])?;
            in_system(m, "ensure_loaded", &[file])
        })
    }

    /// Runs a goal that loads something, and returns what went wrong.
    pub fn load(&mut self, goal: impl FnOnce(&mut Machine) -> Throws<Cell>) -> Vec<Diagnostic> {
        self.collecting(|this| {
            let stop = this.solve(|m| Ok((goal(m)?, Cell::NIL)), |_, _| false).err()?;
            Some(match stop {
                Stop::Uncaught(ball) => report::describe_error(&mut this.engine.m, &ball),
                stop => Diagnostic::error(format!("loading stopped: {}", this.explain(stop))),
            })
        })
    }

    fn collecting(&mut self, work: impl FnOnce(&mut Self) -> Option<Diagnostic>) -> Vec<Diagnostic> {
        self.engine.m.extensions.get::<Reports>().collected = Some(Vec::new());
        let last = work(self);
        let collected = self.engine.m.extensions.get::<Reports>().collected.take();
        collected.into_iter().flatten().chain(last).collect()
    }

    fn has_tests(&mut self) -> bool {
        self.engine.m.extensions.get::<Registry>().has_units()
    }

    /// Takes the tests that have been loaded away from the program.
    pub fn take_tests(&mut self) -> Vec<Diagnostic> {
        let diagnostics = self.collecting(|this| {
            this.engine.m.extensions.get::<Paper>().units = plunit::take_units(&mut this.engine.m);
            None
        });
        for (number, unit) in self.engine.m.extensions.get::<Paper>().units.iter().enumerate() {
            self.tests.extend(unit.tests.iter().map(|test| (number, unit.module, test.clone())));
        }
        self.engine.m.extensions.get::<Paper>().settings = self.ask("$test_settings", |_| Ok(Vec::new())).ok();
        if self.conditions.stress_collector {
            self.engine.m.stress_collector();
        }
        diagnostics
    }

    pub fn len(&self) -> usize {
        self.tests.len()
    }

    /// The modules of the units.
    pub fn unit_modules(&mut self) -> Vec<Atom> {
        let units = &self.engine.m.extensions.get::<Paper>().units;
        units.iter().map(|unit| unit.module).collect()
    }

    pub fn test(&self, index: usize) -> (Atom, Rc<Test>) {
        let (_, module, test) = &self.tests[index];
        (*module, test.clone())
    }

    /// Runs a test, after its unit's setup if the last test was of another unit.
    pub fn run(&mut self, index: usize) -> TestResult {
        let (unit, module, test) = self.tests[index].clone();
        self.open_unit(unit);
        let start = Instant::now();
        let finding = self.run_cases(module, &test).unwrap_or_else(|stop| {
            let reason = self.explain(stop);
            Finding::stopped(&self.engine.m, &test, reason)
        });
        TestResult { title: test.title.clone(), finding, time: start.elapsed() }
    }

    /// The finding of the first case that fails, or else of the first that has something to say.
    fn run_cases(&mut self, module: Atom, test: &Test) -> Result<Finding, Stop> {
        let opened = match &self.engine.m.extensions.get::<Paper>().opened {
            Some((_, Ok(opened))) => opened.term(),
            Some((_, Err(stop))) => return Err(stop.clone()),
            None => unreachable!("the unit is open"),
        };
        if opened.unpack::<2>(self.engine.m.heap.atoms.constant("ready")).is_none() {
            let opened = load_opened(&mut self.engine.m).map_err(|error| self.engine.m.uncaught(error))?;
            return Ok(Finding::read(&mut self.engine.m, test, opened));
        }
        let mut worst: Option<Finding> = None;
        let goal = |m: &mut Machine| {
            let inherited = load_opened(m)?.arg(0).unwrap_or(Cell::NIL);
            let test = test.to_term(&mut m.heap)?;
            with_result(m, "$run_test", vec![module.cell(), test, inherited])
        };
        let weight = |finding: &Finding| (finding.verdict != Verdict::Passed, finding.diagnostic.is_some());
        self.solve(goal, |m, result| {
            let mut finding = Finding::read(m, test, result);
            // run_tests/0 only reports an error in a condition, but an exit status has to show it.
            if finding.verdict == Verdict::Skipped && finding.diagnostic.is_some() {
                finding.verdict = Verdict::Failed;
            }
            let goes_on = finding.verdict != Verdict::Failed;
            if worst.as_ref().is_none_or(|worst| weight(&finding) > weight(worst)) {
                worst = Some(finding);
            }
            goes_on
        })?;
        Ok(worst.unwrap_or_else(|| Finding::stopped(&self.engine.m, test, "it gave no result".into())))
    }

    fn open_unit(&mut self, number: usize) {
        if matches!(self.engine.m.extensions.get::<Paper>().opened, Some((open, _)) if open == number) {
            return;
        }
        self.close_unit();
        let opened = self.ask("$open_unit", |m| {
            let paper = m.extensions.get::<Paper>();
            let unit = &paper.units[number];
            let settings = paper.settings.as_ref().map_or(Ok(Cell::NIL), |list| m.heap.load(list))?;
            Ok(vec![unit.module.cell(), m.heap.load(&unit.options)?, settings])
        });
        self.engine.m.extensions.get::<Paper>().opened = Some((number, opened));
    }

    /// Runs the cleanup of the unit that is open. As in run_tests/0, it changes no verdict.
    pub fn close_unit(&mut self) {
        if matches!(self.engine.m.extensions.get::<Paper>().opened, Some((_, Ok(_)))) {
            let goal = |m: &mut Machine| {
                let opened = load_opened(m)?;
                Ok((in_system(m, "$close_unit", &[opened])?, Cell::NIL))
            };
            let _ = self.solve(goal, |_, _| false);
        }
        self.engine.m.extensions.get::<Paper>().opened = None;
    }

    /// Calls one of the system's predicates with one more argument, and gives that argument.
    fn ask(
        &mut self,
        name: &'static str,
        args: impl FnOnce(&mut Machine) -> Throws<Vec<Cell>>,
    ) -> Result<Stored, Stop> {
        let mut answer = None;
        self.solve(
            |m| args(m).and_then(|args| with_result(m, name, args)),
            |m, result| {
                answer = m.heap.store(result, Attributes::Drop).ok();
                false
            },
        )?;
        answer.ok_or_else(|| self.engine.m.uncaught(crate::term::OutOfMemory.into()))
    }

    /// Runs a goal within the limits, and shows `each` the goal's term after a solution for as long
    /// as it asks for more.
    fn solve(
        &mut self,
        goal: impl FnOnce(&mut Machine) -> Throws<(Cell, Cell)>,
        mut each: impl FnMut(&mut Machine, Cell) -> bool,
    ) -> Result<(), Stop> {
        let mut running = Running::open(&mut self.engine, |engine| goal(&mut engine.m))?;
        let m = &mut *self.engine.m;
        let ended = loop {
            match running.next_solution(m) {
                Ok(true) if each(m, running.run.kept()) => {}
                ended => break ended,
            }
        };
        let closed = running.close(m);
        ended.and(closed)
    }

    fn explain(&mut self, stop: Stop) -> String {
        match stop {
            Stop::Halt(_) => "it called halt".into(),
            Stop::Limit(Limit::Time) => {
                let seconds = self.conditions.time_limit.unwrap_or_default().as_secs_f64();
                format!("it did not end within the time limit of {seconds} s")
            }
            Stop::Limit(Limit::Inferences) => "it did not end within the inference limit".into(),
            Stop::Limit(Limit::Interrupt) => "it was interrupted".into(),
            Stop::OutputClosed => "its output was closed".into(),
            Stop::Uncaught(ball) => report::describe_error(&mut self.engine.m, &ball).message,
        }
    }
}

fn load_opened(m: &mut Machine) -> Throws<Cell> {
    match &m.extensions.get::<Paper>().opened {
        Some((_, Ok(opened))) => Ok(m.heap.load(opened)?),
        _ => Ok(Cell::NIL),
    }
}

/// The goal `system:name(args..., Result)`, and Result.
fn with_result(m: &mut Machine, name: &'static str, mut args: Vec<Cell>) -> Throws<(Cell, Cell)> {
    let result = m.heap.var()?;
    args.push(result);
    Ok((in_system(m, name, &args)?, result))
}

fn in_system(m: &mut Machine, name: &'static str, args: &[Cell]) -> Throws<Cell> {
    let goal = m.heap.structure(name, args)?;
    Ok(m.heap.compound(Atom::COLON, &[Atom::SYSTEM.cell(), goal])?)
}
