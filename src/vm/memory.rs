//! The memory limit, and when to collect.

use std::rc::Rc;
use std::time::{Duration, Instant};

use super::clause_code::CELLS_PER_STEP;
use super::native::Attachment;
use super::roots::Running;
use super::{Machine, Throws};
use crate::heap::{CELL_BYTES, Generation, MARGIN};
use crate::term::OutOfMemory;

/// The steps in a slice of fuel.
const SLICE: u16 = 1024;
const _: () = assert!(SLICE as usize * CELLS_PER_STEP * CELL_BYTES <= MARGIN * 3 / 4);

/// The least that is allocated between two collections: about the size of a processor's own cache.
const NURSERY: usize = 1 << 20;

/// The least growth of the old generation, or of the atoms, that is worth a full collection.
const GROWTH: usize = 8 << 20;

/// The same for retired code, in units.
const RETIRED: usize = 2000;

/// Counts of what a machine has done.
#[derive(Clone, Copy, Default)]
pub struct Statistics {
    pub collections: u64,
    pub collected_bytes: u64,
    pub collection_time: Duration,
}

/// The memory limit, and the sizes at which the next collections are due.
pub(super) struct Budget {
    limit: usize,
    /// Whether to collect at every step, to test the collector.
    stress: bool,
    inferences: u64,
    statistics: Statistics,
    /// The growth of the heap and the trail that is due a collection of the young generation.
    nursery: usize,
    /// The size of the trail after the last collection.
    settled_trail: usize,
    /// The size of the heap after the last full collection.
    settled_terms: usize,
    /// The same for atoms and the program.
    settled_kept: usize,
    /// The growth since then that is worth another, when memory is nearly full.
    headroom: usize,
    terms_due: usize,
    atoms_due: usize,
    retired_due: usize,
    /// The most memory in use since any was last given back.
    peak: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Budget {
        Budget {
            limit,
            stress: false,
            inferences: 0,
            statistics: Statistics::default(),
            nursery: NURSERY,
            settled_trail: 0,
            settled_terms: 0,
            settled_kept: 0,
            headroom: limit / 16,
            terms_due: GROWTH,
            atoms_due: GROWTH,
            retired_due: RETIRED,
            peak: 0,
        }
    }

    /// The free memory that a program needs to go on.
    fn least_free(&self) -> usize {
        self.limit / 32
    }
}

impl Machine {
    pub fn memory_limit(&self) -> usize {
        self.budget.limit
    }

    /// The calls made so far.
    pub fn inferences(&self) -> u64 {
        self.budget.inferences + self.heap.fuel.calls()
    }

    /// Counts a built-in's own long work as calls, so that the inference limit bounds it too.
    pub fn count_inferences(&mut self, count: u64) {
        self.budget.inferences += count;
    }

    pub fn statistics(&self) -> Statistics {
        self.budget.statistics
    }

    /// Collects at every step from now on, which is slow and tests the collector.
    pub fn stress_collector(&mut self) {
        self.budget.stress = true;
    }

    /// Has everything collected at the next step.
    pub fn request_collection(&mut self) {
        self.budget.atoms_due = 0;
        self.heap.fuel.exhaust();
    }

    pub(super) fn refuel(&mut self) {
        self.budget.inferences = self.inferences();
        let allowed = (self.limits.last_inference.into_iter())
            .chain(self.last_quiet_inference())
            .min()
            .map_or(u64::MAX, |last| last.saturating_sub(self.budget.inferences));
        self.heap.fuel.fill(if self.budget.stress {
            0
        } else {
            // Half, so that there is a pause at which to start watching.
            allowed.div_ceil(2).min(SLICE.into()) as u16
        });
    }

    /// The memory that frames and choice points take.
    pub fn stack_bytes(&self) -> usize {
        self.stacks.bytes(self.registers.frame, self.choice)
    }

    fn kept_bytes(&self) -> usize {
        self.heap.atoms.bytes() + self.db.bytes()
    }

    /// All the memory that counts against the limit.
    pub fn bytes_in_use(&self) -> usize {
        let heap = self.heap.term_bytes() + self.heap.trail_bytes() + self.heap.atoms.bytes();
        let extensions: usize = self.extensions.iter().map(|extension| extension.bytes()).sum();
        let attachments = self.attachments.len() * size_of::<Attachment>() * 4;
        let bags = self.bag_bytes + 2 * size_of_val(&self.bags[..]);
        heap + self.stack_bytes() + self.db.bytes() + bags + self.streams.bytes_held() + attachments + extensions
    }

    /// Checks that `bytes` more could be kept for good, and still leave room to clean up afterwards.
    pub fn ensure_lasting_room(&self, bytes: usize) -> Result<(), OutOfMemory> {
        self.heap.ensure_room(bytes + self.budget.limit / 16)
    }

    /// The room that a buffer may take. If it took the rest, the cleanup that frees it could not run.
    pub fn spare_room(&self) -> usize {
        self.heap.room().saturating_sub(self.budget.least_free())
    }

    /// Collects, if it is due, while no goal is running. The host must hold no cells.
    pub fn tidy(&mut self) -> Throws<()> {
        self.registers.frame = self.stacks.bottom().frame();
        // Whatever the last goal kept alive is dead.
        self.budget.settled_terms = 0;
        self.manage_memory(Running::Arguments(0))
    }

    /// What the last full collection kept may all be dead by the next step, since unwinding does not
    /// shrink the old generation. If memory is tight, that step collects.
    pub(super) fn expect_garbage(&mut self) {
        self.budget.settled_terms = 0;
        self.heap.fuel.exhaust();
    }

    /// Notes that a term of so many bytes has been made in one go. It is live, so it is no reason to collect.
    #[inline]
    pub(super) fn expect_survivors(&mut self, bytes: usize) {
        self.budget.nursery = self.budget.nursery.max(bytes + bytes.min(self.heap.room() / 2) / 2);
    }

    /// Collects if it is due, checks the limit, and sets the room that built-ins have.
    pub(super) fn manage_memory(&mut self, running: Running) -> Throws<()> {
        let (budget, mut used) = (&self.budget, self.bytes_in_use());
        let (limit, terms) = (budget.limit, self.heap.term_bytes());
        let over = used > limit;
        let tight = used > limit - limit / 8 && terms > budget.settled_terms + budget.headroom;
        // Dead atoms and code must not take the room that a built-in is about to ask for.
        let littered = used > limit - limit / 4 && self.kept_bytes() > budget.settled_kept + limit / 16;
        let growth = self.heap.young_bytes() + self.heap.trail_bytes().saturating_sub(budget.settled_trail);
        let everything = over
            || tight
            || littered
            || self.heap.atoms.bytes() >= budget.atoms_due
            || self.db.retired.len() >= budget.retired_due
            || (budget.stress && budget.statistics.collections.is_multiple_of(8));
        self.budget.peak = self.budget.peak.max(used);
        if everything || growth >= self.budget.nursery || self.budget.stress {
            let old = terms - self.heap.young_bytes();
            let generation =
                if everything || old >= self.budget.terms_due { Generation::All } else { Generation::Young };
            self.collect(generation, everything, running);
            used = self.bytes_in_use();
        }
        self.heap.set_room(limit.saturating_sub(used));
        self.arith.max_bytes = self.heap.room();
        self.toll = self.toll(self.heap.term_bytes() + self.heap.atoms.bytes());
        // With next to nothing free, the program would do little but collect.
        if over && used > limit - self.budget.least_free() {
            self.request_collection();
            return Err(OutOfMemory.into());
        }
        Ok(())
    }

    pub(super) fn collect_heap(&mut self, running: Running) {
        self.collect(Generation::All, false, running);
    }

    fn collect(&mut self, generation: Generation, atoms_and_code: bool, running: Running) {
        let (started, before) = (Instant::now(), self.heap.term_bytes());
        let old = before - self.heap.young_bytes();
        let mut roots = self.roots(running, generation, atoms_and_code);
        roots.terms.extend(self.globals.values_mut().map(std::ptr::from_mut));
        self.known_ground.take_if(|_| generation == Generation::All);
        roots.terms.extend(self.traced.holder.iter_mut().chain(&mut self.known_ground).map(std::ptr::from_mut));
        // SAFETY: the roots are the live slots of all frames and the globals, each once, and at a
        // pause nothing else holds a term.
        unsafe { self.heap.collect(generation, &roots.terms, self.stacks.choices(self.choice)) };
        if atoms_and_code {
            if let Some(tabling) = &self.tabling {
                let tabler = &tabling.tabler;
                tabler.each_continuation(&mut |waiting| roots.units.extend(waiting.units()));
            }
            self.db.retired.retain(|code| roots.units.contains(&Rc::as_ptr(code).addr()));
            self.collect_atoms(running);
        }
        self.schedule(generation, running, old, before);
        let statistics = &mut self.budget.statistics;
        statistics.collections += 1;
        statistics.collected_bytes += (before - self.heap.term_bytes()) as u64;
        statistics.collection_time += started.elapsed();
    }

    /// Spaces collections so that their cost stays in proportion to the program's own work.
    fn schedule(&mut self, generation: Generation, running: Running, old: usize, before: usize) {
        let (terms, used) = (self.heap.term_bytes(), self.bytes_in_use());
        let scanned = self.stack_bytes() + self.heap.trail_bytes();
        let budget = &mut self.budget;
        let free = budget.limit.saturating_sub(used);
        if generation == Generation::All {
            let is_mostly_live = terms > before / 8 * 7;
            let factor = if terms > before / 4 * 3 { 3 } else { 1 };
            budget.headroom = budget.limit / if is_mostly_live { 8 } else { 16 };
            budget.settled_terms = terms;
            budget.terms_due = terms + (factor * terms + scanned).max(GROWTH);
        } else {
            budget.nursery = (16 * (terms - old)).min(32 * NURSERY).midpoint(budget.nursery);
        }
        budget.nursery = budget.nursery.max(2 * scanned).min(free / 2).max(NURSERY);
        budget.settled_trail = self.heap.trail_bytes();
        if budget.peak > 4 * used + 8 * GROWTH {
            budget.peak = used;
            self.heap.release_memory(GROWTH);
            // SAFETY: neither stack reaches further than the two together and the running frame.
            unsafe { self.stacks.release_after(self.stack_bytes() + running.frame_bytes() + GROWTH) };
        }
    }

    fn collect_atoms(&mut self, running: Running) {
        self.sweep_atoms(running);
        // Marking visits all that is in use, so that is what the next collection must pay for.
        let (atoms, used) = (self.heap.atoms.bytes(), self.bytes_in_use());
        self.budget.settled_kept = self.kept_bytes();
        self.budget.atoms_due = atoms + used.max(GROWTH);
        self.budget.retired_due = self.db.retired.len() + RETIRED + used / 1024;
    }
}
