//! The public API: an engine, its queries, and the conversions between Rust values and terms.
//!
//! A host only ever holds owned terms. Every goal, a load included, runs through `running`, which
//! applies the limits. While no goal is open the engine holds no cells, so it may collect.

mod answer;
mod builder;
mod consult;
mod convert;
mod error;
mod goal;
mod host;
mod query;
mod running;
#[cfg(feature = "serde")]
mod serde;

#[cfg(feature = "serde")]
pub use self::serde::Serde;
pub use answer::Answer;
pub use builder::{Builder, OutputBuffer};
pub use convert::{FromTerm, ToTerm};
pub use error::{Error, Result};
pub use goal::{Prepared, ToQuery};
pub use query::Query;
pub(crate) use running::Running;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::term::Source;
use crate::vm::Machine;
use running::Allowance;

/// A Prolog system with its own clauses, flags and streams. Engines share nothing, and are `Send`.
///
/// ```
/// let mut engine = hornbook::Engine::new()?;
/// engine.consult("mortal(X) :- human(X).")?;
/// engine.add_fact("human", "socrates")?;
/// assert_eq!(engine.query("mortal(Who)").values::<String>("Who")?, ["socrates"]);
/// # Ok::<(), hornbook::Error>(())
/// ```
pub struct Engine {
    pub(crate) m: Box<Machine>,
    allowance: Allowance,
    compiled: goal::Compiled,
    /// How many texts have been consulted without a name.
    unnamed_texts: usize,
}

impl Engine {
    /// An engine with 1 GB of memory at most, and no access to files or the standard streams.
    pub fn new() -> Result<Engine> {
        Engine::builder().build()
    }

    /// Starts to describe an engine with other limits, streams or file access.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// A lazy iterator over the answers to `goal`, which is text, a [`Prepared`] query or a
    /// [`Term`](crate::Term). Any error, a syntax error included, is the iterator's last item.
    ///
    /// ```
    /// # let mut engine = hornbook::Engine::new()?;
    /// for answer in engine.query("member(X, List)").bind("List", [1, 2, 3]) {
    ///     assert!(answer?.get::<i64>("X")? <= 3);
    /// }
    /// # Ok::<(), hornbook::Error>(())
    /// ```
    pub fn query(&mut self, goal: impl ToQuery) -> Query<'_> {
        let prepared = goal.to_query(self);
        Query::new(self, prepared)
    }

    /// Reads a query once, to run it many times. The full stop is optional.
    ///
    /// ```
    /// # let mut engine = hornbook::Engine::new()?;
    /// let square = engine.prepare("Y is X*X")?;
    /// for x in 0..100 {
    ///     assert_eq!(engine.query(&square).bind("X", x).value("Y")?, Some(x * x));
    /// }
    /// # Ok::<(), hornbook::Error>(())
    /// ```
    pub fn prepare(&self, text: &str) -> Result<Prepared> {
        Prepared::read(self, Source::new("query", text), 0..text.len())
    }

    /// Limits the running time of each later query or consult. The host's own time between two
    /// answers does not count.
    pub fn set_time_limit(&mut self, limit: Option<Duration>) {
        self.allowance.time = limit;
    }

    /// Limits the calls that each later query or consult may make.
    pub fn set_inference_limit(&mut self, limit: Option<u64>) {
        self.allowance.inferences = limit;
    }

    /// A handle with which any thread can stop this engine's query.
    pub fn cancel_handle(&self) -> CancelHandle {
        CancelHandle(Arc::clone(&self.m.limits.interrupt))
    }

    /// The most bytes that programs may use.
    pub fn memory_limit(&self) -> usize {
        self.m.memory_limit()
    }

    /// The bytes that count against the memory limit now, garbage included.
    pub fn memory_used(&self) -> usize {
        self.m.bytes_in_use()
    }

    /// The calls made since the engine was built.
    pub fn inferences(&self) -> u64 {
        self.m.inferences()
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

/// Stops an engine's query from any thread. No program can catch that.
#[derive(Clone, Debug)]
pub struct CancelHandle(Arc<AtomicBool>);

impl CancelHandle {
    /// Ends the running query with [`Limit::Interrupt`](crate::Limit). If none is running, it ends
    /// the next one, so that a request that races with the query's start is not lost.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Withdraws a request that no query has met.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}
