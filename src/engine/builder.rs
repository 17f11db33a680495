//! The choices that a host makes before an engine exists.

use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::running::Allowance;
use super::{Engine, Error, Result};
use crate::library::Standard;
use crate::stream::{Access, Buffering, Files};
use crate::vm::Machine;

const DEFAULT_MEMORY: usize = 1 << 30;

/// The range of memory limits. Less leaves the library no room to load, and more cannot be reserved.
const LEAST_MEMORY: usize = 1 << 20;
const MOST_MEMORY: usize = usize::MAX / 8;

/// Describes an engine. By default it has no limit but 1 GB of memory, reaches no file, reads an
/// empty input and discards its output.
///
/// ```
/// use hornbook::{Engine, Error, Limit};
///
/// let mut engine = Engine::builder().memory_limit(64 << 20).inference_limit(100_000).build()?;
/// let stopped = engine.query("catch((repeat, fail), _, true)").holds();
/// assert!(matches!(stopped, Err(Error::Limit { limit: Limit::Inferences, .. })));
/// # Ok::<(), Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Builder {
    memory: Option<usize>,
    allowance: Allowance,
    access: Access,
    stdin: Option<Box<dyn Read + Send>>,
    stdout: Option<Box<dyn Write + Send>>,
    stderr: Option<Box<dyn Write + Send>>,
    constant_collection: bool,
}

impl Builder {
    /// The most bytes that programs may use, at least 1 MB. Going over is a catchable resource error.
    ///
    /// The engine reserves five times as much address space, which costs no memory. Where that is
    /// refused, as under `ulimit -v`, the default shrinks to what fits and a chosen limit is an error.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// See [`Engine::set_time_limit`].
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.allowance.time = Some(limit);
        self
    }

    /// See [`Engine::set_inference_limit`].
    pub fn inference_limit(mut self, limit: u64) -> Self {
        self.allowance.inferences = Some(limit);
        self
    }

    /// What programs may do with files and the environment.
    pub fn access(mut self, access: Access) -> Self {
        self.access = access;
        self
    }

    /// What `user_input` reads.
    pub fn stdin(mut self, reader: impl Read + Send + 'static) -> Self {
        self.stdin = Some(Box::new(reader));
        self
    }

    /// Where `user_output` goes. It is flushed after each line, and before each answer.
    pub fn stdout(mut self, writer: impl Write + Send + 'static) -> Self {
        self.stdout = Some(Box::new(writer));
        self
    }

    /// Where `user_error` goes, with the warnings that a query causes.
    pub fn stderr(mut self, writer: impl Write + Send + 'static) -> Self {
        self.stderr = Some(Box::new(writer));
        self
    }

    /// Uses the process's own three streams.
    pub fn inherit_stdio(self) -> Self {
        self.stdin(io::stdin()).stdout(io::stdout()).stderr(io::stderr())
    }

    /// Collects garbage at every step. That is very slow, and tests the collector.
    pub fn constant_collection(mut self, on: bool) -> Self {
        self.constant_collection = on;
        self
    }

    /// Makes the engine.
    pub fn build(self) -> Result<Engine> {
        let mut m = Box::new(match self.memory {
            Some(bytes) => machine(bytes)?,
            None => machine(DEFAULT_MEMORY).or_else(|_| largest_machine())?,
        });
        m.files = Files::new(self.access);
        if let Some(reader) = self.stdin {
            m.streams.set_stdin(reader, false);
        }
        if let Some(writer) = self.stdout {
            m.streams.set_stdout(writer, Buffering::Line);
        }
        if let Some(writer) = self.stderr {
            m.streams.set_stderr(writer);
        }
        if self.constant_collection {
            m.stress_collector();
        }
        Ok(Engine { m, allowance: self.allowance, compiled: Default::default(), unnamed_texts: 0 })
    }
}

fn machine(bytes: usize) -> Result<Machine> {
    let made = match bytes {
        ..LEAST_MEMORY => Err(io::Error::other("the least is 1 MB")),
        MOST_MEMORY.. => Err(io::ErrorKind::OutOfMemory.into()),
        _ => Machine::new(bytes, &Standard),
    };
    made.map_err(|source| Error::MemoryLimit { bytes, source })
}

/// A machine that fits the address space, and leaves some for its clauses and atoms.
fn largest_machine() -> Result<Machine> {
    let mut bytes = DEFAULT_MEMORY;
    while bytes > 2 * LEAST_MEMORY && machine(bytes).is_err() {
        bytes -= bytes / 8;
    }
    machine(bytes / 3 * 2)
}

/// Collects what an engine writes. Clones share one buffer, which no limit bounds.
///
/// ```
/// let output = hornbook::OutputBuffer::default();
/// let mut engine = hornbook::Engine::builder().stdout(output.clone()).build()?;
/// engine.query("write(hello)").holds()?;
/// assert_eq!(output.take(), "hello");
/// # Ok::<(), hornbook::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct OutputBuffer(Arc<Mutex<Vec<u8>>>);

impl OutputBuffer {
    /// What has been written since the last call.
    pub fn take(&self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut *self.bytes())).into_owned()
    }

    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for OutputBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
