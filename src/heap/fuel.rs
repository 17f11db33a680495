//! The one counter that compiled code checks.

/// Counts down the steps of a slice of work and counts up the calls among them.
///
/// Both counts share a word, so a call costs one addition and one branch. The machine looks at
/// everything else (memory, time, interrupts, woken goals) when the fuel runs out, and whoever
/// needs it to look sooner calls [`Fuel::exhaust`].
#[derive(Default)]
pub struct Fuel(i64);

const STEP: i64 = 1 << 16;

impl Fuel {
    /// Starts a slice of `steps` steps, of which there are fewer than 2^16.
    pub fn fill(&mut self, steps: u16) {
        self.0 = i64::from(steps) * STEP;
    }

    /// Counts a call. Returns whether the slice goes on.
    #[inline(always)]
    pub fn call(&mut self) -> bool {
        self.0 += 1 - STEP;
        self.0 >= 0
    }

    /// How many more steps the slice has.
    #[inline(always)]
    pub fn steps_left(&self) -> usize {
        (self.0.max(0) / STEP) as usize
    }

    /// Counts no more calls than there are steps left.
    #[inline(always)]
    pub fn count_calls(&mut self, calls: usize) {
        self.0 += calls as i64 * (1 - STEP);
    }

    /// Counts a return or a failure. Returns whether the slice goes on.
    #[inline(always)]
    pub fn step(&mut self) -> bool {
        self.0 -= STEP;
        self.0 >= 0
    }

    /// Counts work done inside a built-in as `steps` steps.
    pub fn spend(&mut self, steps: usize) {
        if steps > 0 {
            self.0 = (self.0 - steps.min(1 << 16) as i64 * STEP).max(self.calls() as i64 - STEP);
        }
    }

    /// Counts `steps` steps, with no branch.
    #[inline(always)]
    pub fn pay(&mut self, steps: u16) {
        self.0 -= i64::from(steps) * STEP;
    }

    /// Ends the slice at the next step.
    pub fn exhaust(&mut self) {
        self.0 = self.calls() as i64 - STEP;
    }

    /// Calls made in this slice.
    pub fn calls(&self) -> u64 {
        (self.0 & (STEP - 1)) as u64
    }
}
