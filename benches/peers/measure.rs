//! Runs a job, measures it, and keeps the measurement for later runs of the same program.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::program;
use crate::systems::{Job, scratch_folder};

pub type Outcome = Result<Measurement, Gap>;

#[derive(Default)]
pub struct Measurement {
    pub wall_seconds: f64,
    pub cpu_seconds: f64,
    pub peak_bytes: u64,
    /// A digest of standard output.
    pub answer: u64,
}

/// Why a row has no measurement on a system.
#[derive(Debug, thiserror::Error)]
pub enum Gap {
    /// The system, an input or a feature is not there. This is reported, and is no failure.
    #[error("not run: {0}")]
    Absent(String),
    #[error("FAILED: {0}")]
    Failed(String),
    #[error("FAILED: {0}")]
    Io(#[from] io::Error),
}

impl Gap {
    pub fn cannot_start(program: &str, error: &io::Error) -> Gap {
        match error.kind() {
            io::ErrorKind::NotFound => Gap::Absent(format!("{program} is not installed")),
            _ => Gap::Failed(format!("{program}: {error}")),
        }
    }
}

/// The measurement with the least CPU time among `attempts`.
pub fn best_of(job: &Job, attempts: u32, timeout: Duration) -> Outcome {
    let mut best = measure(job, timeout)?;
    for _ in 1..attempts {
        let next = measure(job, timeout)?;
        if next.cpu_seconds < best.cpu_seconds {
            best = next;
        }
    }
    Ok(best)
}

fn measure(job: &Job, timeout: Duration) -> Outcome {
    let (program, arguments) = job.words.split_first().ok_or(Gap::Failed("no command".into()))?;
    let mut mean = Measurement::default();
    for _ in 0..job.processes {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .envs(job.environment().iter().copied())
            .current_dir(&job.folder)
            .stdin(Stdio::null())
            .stdout(File::create(job.folder.join("stdout"))?)
            .stderr(File::create(job.folder.join("stderr"))?);
        let start = Instant::now();
        let mut child = command.spawn().map_err(|error| Gap::cannot_start(program, &error))?;
        let watchdog = kill_after(timeout, child.id());
        let ended = child.wait4()?;
        let wall = start.elapsed();
        drop(watchdog);
        if !ended.status.success() {
            let how = if wall >= timeout { "timed out".into() } else { ended.status.to_string() };
            return Err(Gap::Failed(format!("{how}; see {}/stderr", job.folder.display())));
        }
        let cpu = ended.rusage.utime + ended.rusage.stime;
        mean.wall_seconds += wall.as_secs_f64() / f64::from(job.processes);
        mean.cpu_seconds += cpu.as_secs_f64() / f64::from(job.processes);
        mean.peak_bytes = mean.peak_bytes.max(ended.rusage.maxrss);
    }
    mean.answer = digest(&job.folder.join("stdout"))?;
    Ok(mean)
}

/// Kills the process after `timeout`, unless the result is dropped first.
fn kill_after(timeout: Duration, process: u32) -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        if receiver.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout) {
            let kill = format!("kill -KILL {process}");
            if let Err(error) = Command::new("sh").args(["-c", &kill]).status() {
                eprintln!("cannot stop process {process}: {error}");
            }
        }
    });
    sender
}

fn digest(path: &Path) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for line in BufReader::new(File::open(path)?).split(b'\n') {
        line?.hash(&mut hasher);
    }
    Ok(hasher.finish())
}

impl Measurement {
    pub fn save(&self, job: &Job) -> io::Result<()> {
        let Measurement { wall_seconds, cpu_seconds, peak_bytes, answer } = self;
        let text = format!("{wall_seconds} {cpu_seconds} {peak_bytes} {answer}\n");
        fs::write(saved_path(job)?, text)
    }

    pub fn saved(job: &Job) -> Option<Measurement> {
        let text = fs::read_to_string(saved_path(job).ok()?).ok()?;
        let mut numbers = text.split_whitespace();
        Some(Measurement {
            wall_seconds: numbers.next()?.parse().ok()?,
            cpu_seconds: numbers.next()?.parse().ok()?,
            peak_bytes: numbers.next()?.parse().ok()?,
            answer: numbers.next()?.parse().ok()?,
        })
    }
}

/// The name holds a digest of the program, so a changed or resized row is measured afresh.
fn saved_path(job: &Job) -> io::Result<PathBuf> {
    let scratch = scratch_folder();
    let root = std::env::var_os("SAVED_PEERS").map_or_else(|| scratch.clone(), PathBuf::from);
    let folder = root.join(job.folder.strip_prefix(&scratch).unwrap_or(&job.folder));
    fs::create_dir_all(&folder)?;
    let mut hasher = DefaultHasher::new();
    digest(&job.folder.join(program::FILE))?.hash(&mut hasher);
    job.words.get(1..).hash(&mut hasher);
    Ok(folder.join(format!("saved-{:016x}", hasher.finish())))
}
