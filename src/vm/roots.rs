//! Finding the terms, code and atoms that a collection must keep.

use rustc_hash::FxHashSet;

use super::Machine;
use super::code::{Pc, Slot, Unit};
use super::native::Attachment;
use super::stack::frame_bytes;
use crate::heap::{CELL_BYTES, Cell, Generation};

/// Which slots of the running frame hold terms.
#[derive(Clone, Copy)]
pub(super) enum Running {
    /// So many arguments.
    Arguments(usize),
    /// Those that are live at this continuation or alternative.
    At(Pc),
}

impl Running {
    pub fn frame_bytes(self) -> usize {
        match self {
            Running::Arguments(count) => frame_bytes(count),
            Running::At(pc) => pc.site().bytes,
        }
    }
}

/// What the stacks refer to.
#[derive(Default)]
pub(super) struct Roots {
    pub terms: Vec<*mut Cell>,
    /// The addresses of the units that some frame will go on in.
    pub units: FxHashSet<usize>,
}

impl Machine {
    /// Visits each frame with each place that it may go on from, and each live slot once.
    fn each_live_slot(&self, running: Running, mut place: impl FnMut(Pc), mut slot: impl FnMut(*mut Cell)) {
        let mut visited = vec![0_u64; self.stack_bytes() / CELL_BYTES / 64 + 1];
        let mut first_visit = |address: *mut Cell| {
            let height = self.stacks.height(address);
            visited.resize(visited.len().max(height / 64 + 1), 0);
            let (word, bit) = (&mut visited[height / 64], 1 << (height % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        let frame = self.registers.frame;
        let start = match running {
            Running::At(pc) => pc,
            Running::Arguments(count) => {
                (0..count)
                    .map(|index| frame.address(Slot::at(index)))
                    .filter(|&address| first_visit(address))
                    .for_each(&mut slot);
                self.routines.fail
            }
        };
        let choices = std::iter::successors(Some(self.choice), |choice| Some(choice.older()))
            .take(self.stacks.depth(self.choice));
        for (frame, pc) in
            [(frame, start)].into_iter().chain(choices.map(|choice| (choice.frame(), choice.alternative())))
        {
            for (frame, pc) in [(frame, pc)].into_iter().chain(frame.callers()) {
                place(pc);
                let live = pc.site().live.iter().map(|live| frame.address(live.slot));
                live.filter(|&address| first_visit(address)).for_each(&mut slot);
                if !first_visit(frame.address(Slot(0))) {
                    break;
                }
            }
        }
    }

    pub(super) fn roots(&self, running: Running, generation: Generation, with_units: bool) -> Roots {
        let Roots { mut terms, mut units } = Roots::default();
        let mut last = None;
        let place = |pc: Pc| {
            if with_units && last.replace(pc) != Some(pc) {
                units.extend(pc.site().unit.map(|unit| unit.word()));
            }
        };
        self.each_live_slot(running, place, |address| {
            if self.heap.would_collect(generation, Cell::at(address)) {
                terms.push(address);
            }
        });
        Roots { terms, units }
    }

    /// Frees the atoms that nothing mentions.
    pub(super) fn sweep_atoms(&mut self, running: Running) {
        let mut marks = self.heap.mark_atoms();
        self.each_live_slot(running, drop, |address| marks.cells(&[Cell::at(address)]));
        self.db.mark_atoms(&mut marks);
        self.constructs.mark_atoms(&mut marks);
        let retired =
            self.db.retired.iter().filter_map(|code| code.downcast_ref::<Unit>()).flat_map(|unit| &unit.clauses);
        let traced = self.backtrace.iter().flat_map(|backtrace| &backtrace.points).map(|point| &point.clause);
        retired.chain(traced).for_each(|clause| clause.stored.mark_atoms(&mut marks));
        self.globals.iter().for_each(|(name, &value)| marks.cells(&[name.cell(), value]));
        self.bags.iter().for_each(|(_, bag)| bag.mark_atoms(&mut marks));
        self.extensions.iter().for_each(|extension| extension.mark_atoms(&mut marks));
        let mut seen = FxHashSet::default();
        for (_, attachment) in &self.attachments {
            match attachment {
                Attachment::Cursor(cursor) => cursor.mark_atoms(&mut marks, &mut seen),
                Attachment::Generator(generator) => generator.mark_atoms(&mut marks, &mut seen),
                Attachment::Answers(answers) if seen.insert(answers.rows.word()) => {
                    answers.table.mark_atoms(&mut marks)
                }
                Attachment::Answers(..) | Attachment::Cleanup => {}
            }
        }
        self.heap.atoms.sweep(&marks);
    }
}
