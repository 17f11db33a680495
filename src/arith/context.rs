//! The little state that arithmetic needs. Each engine owns one `Context`.

use std::time::{Instant, SystemTime};

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::{ArithError, Outcome};

/// An engine's random generator, clock and bound on the size of a number.
#[derive(Clone, Debug)]
pub struct Context {
    /// The memory that one result may take. A larger one is refused before it is computed.
    pub max_bytes: usize,
    /// When the engine started.
    pub started: Instant,
    /// How many results have come from the random generator or a clock.
    pub varying_results: u64,
    random: fastrand::Rng,
}

impl Default for Context {
    fn default() -> Self {
        Self::new(1 << 30)
    }
}

impl Context {
    /// A context with an unpredictable seed.
    pub fn new(max_bytes: usize) -> Self {
        Self {
            max_bytes,
            started: Instant::now(),
            varying_results: 0,
            random: fastrand::Rng::new(),
        }
    }

    /// Restarts the random sequence. Equal seeds give equal sequences.
    pub fn seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    /// The seed that continues the random sequence from where it is now.
    pub fn random_state(&self) -> u64 {
        self.random.get_seed()
    }

    /// A random float strictly between 0 and 1.
    pub fn random_float(&mut self) -> f64 {
        const STEPS: u64 = 1 << 53;
        self.random.u64(1..STEPS) as f64 / STEPS as f64
    }

    /// A random integer in `0..bound`, where `bound` is positive.
    pub(super) fn random_below(&mut self, bound: &UBig) -> UBig {
        if let Ok(bound) = u64::try_from(bound) {
            return self.random.u64(..bound).into();
        }
        let mut bytes = vec![0; bound.bit_len().div_ceil(8)];
        loop {
            self.random.fill(&mut bytes);
            let mut candidate = UBig::from_le_bytes(&bytes);
            candidate.clear_high_bits(bound.bit_len());
            if candidate < *bound {
                return candidate;
            }
        }
    }

    /// Checks that a result of this many bits is allowed.
    pub(super) fn admit(&self, bits: usize) -> Outcome<()> {
        // A saturated size stands for one too large to count.
        if bits == usize::MAX || bits / 8 > self.max_bytes {
            return Err(ArithError::TooLarge);
        }
        Ok(())
    }
}

/// Seconds since the start of 1970.
pub fn now() -> f64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs_f64()
}

/// The processor time that this thread has used.
pub fn cpu_time() -> std::time::Duration {
    cpu_time::ThreadTime::try_now()
        .map(|time| time.as_duration())
        .unwrap_or_default()
}
