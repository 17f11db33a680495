//! The little state that arithmetic needs. Each engine owns one `Context`.

use std::time::{Instant, SystemTime};

use super::{ArithError, Outcome, Scratch, Twister};
use crate::term::Number;

/// An engine's random generator, clock and bound on the size of a number.
#[derive(Clone, Debug)]
pub struct Context {
    /// The memory that one result may take. A larger one is refused before it is computed.
    pub max_bytes: usize,
    /// When the engine started.
    pub started: Instant,
    /// How many results have come from the random generator or a clock.
    pub varying_results: u64,
    /// Made when it is first needed, unless the program has chosen a seed.
    pub random: Option<Twister>,
    /// Where the quick forms on big integers work.
    pub scratch: Scratch,
}

impl Default for Context {
    fn default() -> Self {
        Self::new(1 << 30)
    }
}

impl Context {
    /// A context with an unpredictable seed.
    pub fn new(max_bytes: usize) -> Self {
        Self { max_bytes, started: Instant::now(), varying_results: 0, random: None, scratch: Scratch::default() }
    }

    /// The random generator.
    pub fn random(&mut self) -> &mut Twister {
        self.random.get_or_insert_with(Twister::unpredictable)
    }

    /// Checks that a result of this many bits is allowed.
    pub(super) fn admit(&self, bits: usize) -> Outcome<()> {
        if bits > Number::MAX_BITS || bits / 8 > self.max_bytes {
            return Err(ArithError::TooLarge);
        }
        Ok(())
    }
}

/// Seconds since the start of 1970.
pub fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

/// The processor time that this thread has used.
pub fn cpu_time() -> std::time::Duration {
    cpu_time::ThreadTime::try_now().map(|time| time.as_duration()).unwrap_or_default()
}
