//! The cells that the collector has yet to follow.

use super::Cell;

/// About as many reads as a processor can wait for at once.
const QUEUE: usize = 16;

/// A stack behind a short queue. What a cell points at is fetched while the cell waits its turn,
/// since survivors lie scattered and would otherwise be waited for one by one.
pub(super) struct Worklist<'a> {
    queue: [Cell; QUEUE],
    taken: usize,
    queued: usize,
    stack: &'a mut Vec<Cell>,
}

impl<'a> Worklist<'a> {
    #[inline(always)]
    pub fn new(first: Cell, stack: &'a mut Vec<Cell>) -> Self {
        Worklist { queue: [first; QUEUE], taken: 0, queued: 1, stack }
    }

    #[inline(always)]
    pub fn push(&mut self, cell: Cell) {
        if self.queued - self.taken < QUEUE { self.enqueue(cell) } else { self.stack.push(cell) }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Cell> {
        while self.queued - self.taken < QUEUE
            && let Some(cell) = self.stack.pop()
        {
            self.enqueue(cell);
        }
        (self.taken < self.queued).then(|| {
            self.taken += 1;
            self.queue[(self.taken - 1) % QUEUE]
        })
    }

    #[inline(always)]
    fn enqueue(&mut self, cell: Cell) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every such processor has the instruction, and it is harmless at any address.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(cell.address().cast());
        }
        self.queue[self.queued % QUEUE] = cell;
        self.queued += 1;
    }
}
