//! What tabling needs of the machine: to take over a predicate's calls, and to keep the frames
//! that wait for a call as data, so that they can run again and again.
//!
//! The tabler *delimits* a call with a choice point. On top of that it runs the predicate's
//! clauses, or resumes a continuation, under an *answer frame*: returning to that frame tells the
//! tabler of an answer. A continuation is the frames from the nearest answer frame up.
//!
//! To feed a continuation, its frames are put back once and a second delimiter is pushed on top of them.
//! Each answer then returns to them as a solution of any call would.

use std::rc::Rc;

use smallvec::SmallVec;

use super::assembler::Assembler;
use super::clause_code::CELLS_PER_STEP;
use super::code::{Block, Pc, ProcedureRef, Ref, Site, Slot, Word};
use super::dispatch::opcode;
use super::instructions::{Action, NextAnswer, Outside};
use super::native::Attachment;
use super::stack::{CHOICE_BYTES, ChoiceRef, FrameRef};
use super::{Machine, Outcome, Step, Throws};
use crate::compile::Callee;
use crate::database::Procedure;
use crate::heap::{Atom, AtomMarks, Attributes, CELL_BYTES, Cell, Functor, Rows, Stored};

/// The layer that runs tabled predicates.
pub trait Tabler {
    /// A tabled predicate has been called, as a built-in would be.
    fn call(&self, m: &mut Machine, predicate: Callee) -> Outcome;

    /// An answer frame has been reached. It holds two terms.
    fn answer(&self, m: &mut Machine) -> Outcome;

    /// Backtracking has come to a delimiter, which stays. Its frame holds one term.
    fn retry(&self, m: &mut Machine) -> Outcome;

    /// The same for a delimiter from [`Machine::restore`]. Its frame holds what that was given.
    fn feed(&self, m: &mut Machine) -> Outcome;

    /// An exception has removed the delimiters that were deeper than `depth`.
    fn unwound(&self, depth: usize);

    /// Whether any table is incomplete.
    fn is_filling(&self) -> bool;

    /// The program's text has changed.
    fn outdated(&self);

    /// The predicate of the incomplete table that has taken the most answers, and how many.
    fn largest_incomplete(&self) -> Option<(Callee, usize)>;

    /// Visits the continuations that may yet be resumed, whose code has to stay.
    fn each_continuation(&self, visit: &mut dyn FnMut(&Continuation));
}

/// A table whose answers are all known.
pub trait Complete {
    fn answers(&self) -> &Rows;

    fn mark_atoms(&self, marks: &mut AtomMarks);
}

/// The answers that a call has yet to give. They outlive their table's abolition.
pub(super) struct Remaining {
    pub table: Rc<dyn Complete>,
    pub rows: Ref<Rows>,
    pub next: usize,
}

/// The tabler, and the code that leads to it.
pub(super) struct Tabling {
    pub tabler: Rc<dyn Tabler>,
    answer: Pc,
    retry: Pc,
    feed: Pc,
    next_answer: Pc,
    _code: Block,
}

/// Frames that are waiting for a call, outermost first, and the terms in them.
pub struct Continuation {
    /// The tabler's own term, and then each frame's live slots.
    terms: Stored,
    frames: SmallVec<[Waiting; 2]>,
    /// How many frames come out of a run as they went in, and so serve for every answer.
    lasting: usize,
    /// At least what resuming it adds to the stacks.
    stack_bytes: usize,
}

#[derive(Clone, Copy)]
struct Waiting {
    pc: Pc,
    /// Where the interpreter of control constructs keeps the level that it cuts to.
    level: Option<Slot>,
}

/// Why frames cannot be run later instead of now.
#[derive(Clone, Copy)]
pub enum Obstacle {
    /// One of them would take the call's failure for an answer.
    Condition,
    /// One of them is collecting solutions.
    Collection,
    /// One of them has set something up for as long as the call runs.
    Cleanup,
}

impl Continuation {
    pub fn bytes(&self) -> usize {
        self.terms.bytes() + self.frames.len() * size_of::<Waiting>()
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.terms.mark_atoms(marks);
    }

    /// The predicates whose clauses are waiting.
    pub fn predicates(&self) -> impl Iterator<Item = Callee> {
        (self.frames.iter()).filter_map(|frame| Some(frame.pc.site().unit?.callee))
    }

    /// The addresses of the units that it goes on in.
    pub(super) fn units(&self) -> impl Iterator<Item = Word> {
        (self.frames.iter()).filter_map(|frame| Some(frame.pc.site().unit?.word()))
    }
}

impl Machine {
    /// Must be called before the first predicate is marked as tabled.
    pub fn set_tabler<T: Tabler + 'static>(&mut self, tabler: Rc<T>) {
        // These frames hold no arguments, so their errors belong to a predicate that has none.
        let functor = Functor::new(self.heap.atoms.constant("$tabling"), 0);
        let module = Atom::SYSTEM;
        let procedure: ProcedureRef = self.procedure_ref(Callee { module, functor });
        let mut assembler = Assembler::default();
        let mut routine = |slots, shortcut: Option<Word>, action: Action| {
            let position = assembler.site(Site::of_arguments(slots, None)).position();
            shortcut.into_iter().for_each(|opcode| _ = assembler.opcode(opcode));
            let (operands, site) = ([action as Word, procedure.word()], Site::of_arguments(slots, None));
            assembler.op::<Outside<true>>().words(operands).site(site).word(Ref::new(&*tabler).word());
            position
        };
        let positions = [
            routine(2, None, |m| m.registers.pc.read::<Ref<T>>().answer(m)),
            routine(1, None, |m| m.registers.pc.read::<Ref<T>>().retry(m)),
            routine(3, None, |m| m.registers.pc.read::<Ref<T>>().feed(m)),
            routine(1, Some(opcode::<NextAnswer>()), Machine::next_answer),
        ];
        let code = assembler.finish();
        let [answer, retry, feed, next_answer] = positions.map(|position| code.start().skip(position));
        self.tabling = Some(Box::new(Tabling { tabler, answer, retry, feed, next_answer, _code: code }));
    }

    #[inline]
    fn tabling(&self) -> &Tabling {
        self.tabling.as_ref().expect("there is a tabler")
    }

    /// The action for calling a tabled predicate. The instruction after it leads to the clauses.
    pub(super) fn call_tabled(&mut self) -> Outcome {
        let tabler = self.tabling().tabler.clone();
        tabler.call(self, self.callee.callee)
    }

    /// Whether the running frames may be captured.
    pub fn is_filling_tables(&self) -> bool {
        (self.tabling.as_ref()).is_some_and(|tabling| tabling.tabler.is_filling())
    }

    /// Says that clauses have been loaded or unloaded, so that no table can be trusted.
    #[inline]
    pub fn outdate_tables(&self) {
        if let Some(tabling) = &self.tabling {
            tabling.tabler.outdated();
        }
    }

    /// The terms in the running answer frame, or in the frame of a delimiter.
    #[inline(always)]
    pub fn held<const N: usize>(&self) -> [Cell; N] {
        std::array::from_fn(|index| self.registers.frame.get(Slot::at(index)))
    }

    /// Pushes a delimiter, with a frame in place of the running one. Returns its depth.
    pub fn delimit(&mut self, held: Cell) -> usize {
        self.replace_frame(&[held]);
        self.push_marker(self.tabling().retry);
        self.stacks.depth(self.choice)
    }

    /// Removes the delimiter that is being retried. Its frame goes on as the call that it replaced.
    pub fn undelimit(&mut self) {
        self.pop_to(self.choice.older());
    }

    /// Ends a call by unifying the arguments of `template` with each of a table's answers in turn.
    /// There is at least one.
    pub fn give_answers(&mut self, template: Cell, table: Rc<dyn Complete>) -> Step {
        self.replace_frame(&[template]);
        self.push_marker(self.tabling().next_answer);
        self.attach(Attachment::Answers(Remaining { rows: Ref::new(table.answers()), table, next: 0 }));
        Step::Fail
    }

    fn next_answer(&mut self) -> Outcome {
        let [template] = self.held();
        let Some((_, Attachment::Answers(Remaining { rows, next, .. }))) = self.attachments.last_mut() else {
            unreachable!("the newest choice point has answers");
        };
        let template = template.as_compound().expect("a template is a compound");
        let unified = self.heap.unify_row(template.cells(), rows.row(*next))?;
        *next += 1;
        if *next == rows.len() {
            self.detach();
            self.undelimit();
        }
        Ok(unified.into())
    }

    /// Ends a call, which has just been delimited, by running the predicate's clauses on `args`
    /// under an answer frame that holds `held`.
    pub fn run_clauses(&mut self, held: [Cell; 2], args: &[Cell]) -> Step {
        self.push_frame(self.routines.fail);
        self.replace_frame(&held);
        self.push_frame(self.tabling().answer);
        self.replace_frame(args);
        Step::Resume
    }

    /// From an answer frame, gives up looking for more answers under it.
    pub fn prune(&mut self) -> Throws<()> {
        self.cut_to(self.registers.frame.cut())
    }

    /// The frames that wait for the running call, which is under an answer frame, along with `own`.
    pub fn capture(&mut self, own: Cell) -> Throws<Result<Continuation, Obstacle>> {
        let answer = self.tabling().answer;
        let mut waiting = SmallVec::<[(FrameRef, Pc); 8]>::new();
        for (frame, pc) in self.registers.frame.callers() {
            waiting.push((frame, pc));
            if pc == answer {
                break;
            }
        }
        waiting.reverse();
        let delimiter = waiting[0].0.cut();
        if (self.bags.last()).is_some_and(|&(level, _)| level >= delimiter) {
            return Ok(Err(Obstacle::Collection));
        }
        let mut terms = SmallVec::<[Cell; 16]>::from_slice(&[own]);
        let mut frames = SmallVec::<[Waiting; 2]>::with_capacity(waiting.len());
        for (frame, pc) in waiting {
            if let Some(obstacle) = self.obstacle(frame, pc) {
                return Ok(Err(obstacle));
            }
            terms.extend(pc.site().live.iter().map(|live| frame.get(live.slot)));
            let level = self.interpreter_level(frame, pc, delimiter);
            frames.push(Waiting { pc, level });
        }
        let terms = self.heap.scratch(|heap| {
            let terms = heap.compound(Atom::CALL, &terms)?;
            heap.store(terms, Attributes::Keep)
        })?;
        let bytes = |frame: &Waiting| frame.pc.site().bytes + CHOICE_BYTES;
        let lasts = |frame: &&Waiting| !frame.pc.site().is_reused && frame.pc != self.routines.exit_catch;
        let lasting = frames.iter().take_while(lasts).count();
        Ok(Ok(Continuation { terms, lasting, stack_bytes: frames.iter().map(bytes).sum(), frames }))
    }

    fn obstacle(&self, frame: FrameRef, pc: Pc) -> Option<Obstacle> {
        let site = pc.site();
        let is_plain = site.unit.is_some()
            || pc == self.tabling().answer
            || pc == self.routines.exit_catch
            // The arguments of a privileged predicate may hide a level.
            || pc == self.routines.resume_call
                && !is_privileged(ProcedureRef::from_cell(frame.get(Slot::at(1))).get());
        match is_plain {
            true => site.in_condition.then_some(Obstacle::Condition),
            false => Some(Obstacle::Cleanup),
        }
    }

    /// The slot that holds a level, if the frame is one of `'$$call'/3` and its helpers.
    fn interpreter_level(&self, frame: FrameRef, pc: Pc, delimiter: ChoiceRef) -> Option<Slot> {
        let site = pc.site();
        let levels = delimiter.as_level()..=self.choice.as_level();
        let is_level = |cell: Cell| cell.is_integer() && levels.contains(&cell.deref());
        let mut slots = site.live.iter().map(|live| live.slot);
        let slot = slots.find(|&slot| is_level(frame.get(slot)))?;
        is_privileged(self.db.find(site.unit?.callee)?).then_some(slot)
    }

    /// From the retry of a delimiter, gets ready to resume `continuation` any number of times. It
    /// pushes another delimiter, whose frame holds a copy of the captured term, `label` and a third term.
    pub fn restore(&mut self, continuation: &Continuation, label: Cell) -> Throws<()> {
        let terms = self.heap.load(&continuation.terms)?;
        let cells = terms.as_compound().expect("the terms are in a compound");
        // The frames cut back to the delimiter, and it protects them: so it is pushed twice.
        self.delimit(terms);
        self.push_frame(self.routines.fail);
        self.rebuild(continuation, &continuation.frames[..continuation.lasting], &cells.raw_args()[1..])?;
        self.replace_frame(&[cells.arg(0), label, terms]);
        self.undelimit();
        self.push_marker(self.tabling().feed);
        Ok(())
    }

    /// Ends the retry of that delimiter by going on with `continuation`. A cut in its frames removes
    /// only the choices that are made from now on.
    #[inline(always)]
    pub fn resume(&mut self, continuation: &Continuation) -> Outcome {
        if continuation.lasting < continuation.frames.len() {
            self.rebuild_rest(continuation)?;
        }
        Ok(Step::Succeed)
    }

    #[inline(never)]
    fn rebuild_rest(&mut self, continuation: &Continuation) -> Throws<()> {
        let ([_, _, terms], frames) = (self.held(), &continuation.frames[continuation.lasting..]);
        let terms = terms.as_compound().expect("the terms are in a compound");
        let count: usize = frames.iter().map(|frame| frame.pc.site().live.len()).sum();
        self.rebuild(continuation, frames, &terms.raw_args()[terms.arity() - count..])
    }

    /// Puts `frames`, which hold `terms`, in place of the running frame, and an empty one on top.
    fn rebuild(&mut self, continuation: &Continuation, frames: &[Waiting], terms: &[Cell]) -> Throws<()> {
        if continuation.stack_bytes > CELLS_PER_STEP * CELL_BYTES / 2 {
            self.heap.charge(continuation.stack_bytes)?;
        }
        let mut terms = terms.iter();
        for &Waiting { pc, level } in frames {
            self.replace_frame(&[]);
            let frame = self.registers.frame;
            for (live, &term) in pc.site().live.iter().zip(&mut terms) {
                frame.set(live.slot, term);
            }
            if let Some(slot) = level {
                frame.set(slot, self.choice.as_level());
            }
            if pc == self.routines.exit_catch {
                self.push_marker(self.routines.fail_catch);
            }
            self.push_frame(pc);
        }
        Ok(())
    }
}

fn is_privileged(procedure: &Procedure) -> bool {
    procedure.properties.get().privileged
}
