//! Replays one notebook.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::compare::compare;
use super::update::{self, Replacement, UpdateError};
use super::{Cell, CellReport, Notebook, NotebookError, Outcome, Verdict};
use crate::engine::Builder;
use crate::session::cell::{CellRun, CellRunner, End, INTERRUPTED, Output, only};
use crate::stream::{Access, StreamError};

/// How to replay notebooks.
pub struct Replay<'a> {
    /// Describes an engine with the limits for each query.
    pub engine: &'a (dyn Fn() -> Builder + Sync),
    /// What a notebook may do with files, given its folder.
    pub access: fn(Vec<PathBuf>) -> Access,
    /// Whether to rewrite the outputs that differ.
    pub update: bool,
}

/// Runs the notebook in the file `path`, and compares its cells with their outputs.
pub fn check(path: &Path, replay: &Replay) -> Result<Outcome, NotebookError> {
    let notebook = Notebook::read(path)?;
    if notebook.cells.iter().all(|cell| cell.count.is_none()) {
        return Err(NotebookError::NeverRun);
    }
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    let (mut cells, mut replacements) = (Vec::new(), Vec::new());
    let mut is_hampered = false;
    for session in notebook.cells.chunk_by(|_, next| next.count != Some(1)) {
        let mut kernel = Kernel::start(folder, replay)?;
        for cell in session {
            let started = Instant::now();
            let Some((verdict, outputs)) = kernel.replay(cell) else {
                continue;
            };
            replacements.extend(outputs.map(|outputs| (cells.len(), cell, outputs)));
            cells.push(CellReport { label: cell.label(), verdict, time: started.elapsed() });
        }
        is_hampered |= kernel.runner.engine.m.files.has_refused();
    }
    if cells.iter().all(|cell| matches!(cell.verdict, Verdict::Skipped(_))) {
        return Err(NotebookError::NoResults);
    }
    let mut update_error = None;
    if replay.update && !replacements.is_empty() {
        update_error = match is_hampered {
            true => Some(UpdateError::Sandbox),
            false => rewrite(&path, &notebook, &replacements).err(),
        };
        for &(index, ..) in replacements.iter().filter(|_| update_error.is_none()) {
            if let Verdict::Differs(differences) = &mut cells[index].verdict {
                cells[index].verdict = Verdict::Updated(std::mem::take(differences));
            }
        }
    }
    Ok(Outcome::Checked { cells, update_error })
}

fn rewrite(path: &Path, notebook: &Notebook, stale: &[(usize, &Cell, Vec<Output>)]) -> Result<(), UpdateError> {
    let replacements = stale.iter().map(|(_, cell, outputs)| {
        let outputs = outputs.iter().map(|output| output.to_saved(cell.count.unwrap_or_default()));
        Some(Replacement { at: cell.outputs_at.clone()?, outputs: outputs.collect() })
    });
    let replacements: Option<Vec<_>> = replacements.collect();
    update::rewrite(path, &notebook.text, &replacements.ok_or(UpdateError::TextExport)?)
}

/// Stands in for one run of a notebook's kernel.
struct Kernel {
    runner: CellRunner,
    /// What the running cell has shown.
    outputs: Arc<Mutex<Vec<Output>>>,
    /// How often it has asked for input.
    reads: Arc<AtomicUsize>,
}

impl Kernel {
    fn start(folder: &Path, replay: &Replay) -> Result<Kernel, NotebookError> {
        let builder = (replay.engine)().access(Access::Everything);
        let mut engine = builder.build().map_err(|error| NotebookError::Start(error.to_string()))?;
        let files = &mut engine.m.files;
        (files.set_directory(folder)).map_err(|error| NotebookError::Start(error.to_string()))?;
        files.set_access((replay.access)(vec![folder.to_owned()]));
        let reads = Arc::<AtomicUsize>::default();
        engine.m.streams.set_stdin(Box::new(NoInput(reads.clone())), false);
        let outputs = Arc::<Mutex<Vec<Output>>>::default();
        let shown = outputs.clone();
        let show = move |output| save(&mut shown.lock().unwrap_or_else(PoisonError::into_inner), output);
        Ok(Kernel { runner: CellRunner::new(engine, show), outputs, reads })
    }

    /// The verdict on a cell, unless it has nothing to compare, and outputs to replace stale ones.
    fn replay(&mut self, cell: &Cell) -> Option<(Verdict, Option<Vec<Output>>)> {
        let skipped = |why| Some((Verdict::Skipped(why), None));
        let Some(count) = cell.count else {
            return skipped("it was never run").filter(|_| !cell.source.trim().is_empty());
        };
        let definitions = || only(&cell.source, |piece| piece.is_definition());
        let is_interrupt = |output: &Output| matches!(output, Output::Error { name, .. } if name == INTERRUPTED);
        if cell.outputs.iter().any(is_interrupt) {
            self.run(&definitions(), count);
            return skipped("it was interrupted");
        }
        let (run, outputs) = self.run(&cell.source, count);
        let differences = compare(cell, &run, &outputs)?;
        if differences.is_empty() {
            return Some((Verdict::Same, None));
        }
        if self.reads.load(Ordering::Relaxed) > 0 {
            self.run(&definitions(), count);
            return skipped("it reads what its user types");
        }
        let is_true = run.steps.iter().all(|step| step.end != End::Stopped);
        Some((Verdict::Differs(differences), is_true.then_some(outputs)))
    }

    fn run(&mut self, code: &str, count: u64) -> (CellRun, Vec<Output>) {
        self.reads.store(0, Ordering::Relaxed);
        let run = self.runner.run(code, count, None);
        (run, std::mem::take(&mut self.outputs.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

fn save(outputs: &mut Vec<Output>, output: Output) {
    if !outputs.last_mut().is_some_and(|last| last.join(&output)) {
        outputs.push(output);
    }
}

/// Standard input, at its end. A cell that keeps asking is waiting for its user, and is stopped.
struct NoInput(Arc<AtomicUsize>);

impl Read for NoInput {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        match self.0.fetch_add(1, Ordering::Relaxed) {
            ..100 => Ok(0),
            _ => Err(io::Error::other(StreamError::Interrupted)),
        }
    }
}
