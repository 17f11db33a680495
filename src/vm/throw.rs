//! catch/3, cleanups, and unwinding to them.
//!
//! A catch/3 is active while a frame that is waiting for its goal is among the running frame's
//! callers. It also pushes a choice point, which is how the heap gets back to where it was.

use super::code::Slot;
use super::dispatch::Pause;
use super::native::Attachment;
use super::roots::Running;
use super::stack::{ChoiceRef, FrameRef};
use super::{Backtrace, Exception, Machine, Outcome, Step, Stop, Throws};
use crate::heap::{Atom, Attributes, Cell, Stored};
use crate::term::{OutOfMemory, Term};

/// The memory that is lent, past the limit, to throw an exception.
const SLACK: usize = 1 << 17;

const CATCHER: Slot = Slot::at(0);
const HANDLER: Slot = Slot::at(1);
const MODULE: Slot = Slot::at(2);
/// The goal of a catch that wants a backtrace, or else `[]`.
pub(super) const REPORTED_GOAL: Slot = Slot::at(3);

impl Machine {
    /// Ends a built-in by running catch/3. With `reporting`, an exception leaves a backtrace.
    pub fn catch(&mut self, goal: Cell, catcher: Cell, recovery: Cell, reporting: bool) -> Outcome {
        let module = self.context();
        self.replace_frame(&[catcher, recovery, module.cell(), if reporting { goal } else { Cell::NIL }]);
        self.push_marker(self.routines.fail_catch);
        self.push_frame(self.routines.exit_catch);
        self.call(goal, module)
    }

    pub(super) fn exit_catch(&mut self) -> Outcome {
        if self.choice.older() == self.registers.frame.cut() {
            self.pop_to(self.choice.older());
        }
        Ok(Step::Succeed)
    }

    /// Ends a built-in by running `goal`, and `cleanup` once that is over, if `catcher` unifies with
    /// the way in which it ended. Both name their modules.
    pub fn call_with_cleanup(&mut self, goal: Cell, catcher: Cell, cleanup: Cell) -> Outcome {
        self.replace_frame(&[catcher, cleanup]);
        self.push_marker(self.routines.fail_cleanup);
        self.attach(Attachment::Cleanup);
        self.push_frame(self.routines.exit_cleanup);
        self.call(goal, Atom::USER)
    }

    pub(super) fn exit_cleanup(&mut self) -> Outcome {
        if self.choice.older() != self.registers.frame.cut() {
            return Ok(Step::Succeed);
        }
        self.clean_up("exit", Atom::TRUE)
    }

    pub(super) fn fail_cleanup(&mut self) -> Outcome {
        self.clean_up("fail", Atom::FAIL)
    }

    fn clean_up(&mut self, how: &'static str, then: Atom) -> Outcome {
        let how = self.heap.atoms.constant(how).cell();
        let cleanup = self.detach_cleanup(how)?.expect("the choice point has a cleanup");
        self.pop_to(self.choice.older());
        self.call_system("$clean_up", &[cleanup, then.cell()])
    }

    /// Takes the newest attachment. If it is a cleanup, returns `cleanup(How, Catcher, Goal)`.
    #[inline]
    pub(super) fn detach_cleanup(&mut self, how: Cell) -> Result<Option<Cell>, OutOfMemory> {
        let frame = self.watched.frame();
        let cleanup = match self.attachments.last() {
            Some((_, Attachment::Cleanup)) => {
                Some(self.heap.structure("cleanup", &[how, frame.get(CATCHER), frame.get(HANDLER)])?)
            }
            _ => None,
        };
        self.detach();
        Ok(cleanup)
    }

    /// Unwinds to whatever catches `exception`, which came with `pause`. Returns how to go on there.
    pub(super) fn throw(&mut self, mut exception: Exception, pause: Pause) -> Result<Outcome, Stop> {
        let place = Some(self.registers.pc).filter(|_| pause == Pause::ThrowingInClause);
        if let Some(goal) = place.and_then(|pc| pc.site().goal?.1.as_callable()) {
            exception = exception.blaming(goal.functor);
        }
        let in_call = pause == Pause::Throwing && exception.is_about_arguments();
        if exception.is_resource_error() {
            self.expect_garbage();
        }
        self.heap.woken.clear();
        self.heap.occurrence = None;
        self.heap.set_room(self.heap.room() + SLACK);
        let thrown = self.ball_of(exception).and_then(|ball| match ball {
            Ok(ball) => Ok(Ok((ball, self.heap.store(ball, Attributes::Keep)?))),
            Err(stop) => Ok(Err(stop)),
        });
        let Ok(thrown) = thrown else {
            return Ok(Err(OutOfMemory.into()));
        };

        let catcher = thrown.as_ref().ok().and_then(|&(ball, _)| self.find_catcher(ball));
        if catcher.is_none_or(|frame| frame.get(REPORTED_GOAL) != Cell::NIL) && self.stopping.is_none() {
            let ball = thrown.as_ref().ok().map(|&(ball, _)| ball);
            let inlined = place.and_then(|pc| self.goal_in_construct(pc));
            let inlined = inlined.as_ref().map(|goal| (goal.name(), goal.raw_args()));
            let trace = self.trace(ball, catcher, place, if in_call { self.intact_call() } else { inlined });
            self.backtrace = Some(Backtrace { calls: self.watch.take_calls(), ..trace });
        }
        self.watch.forget();
        let ball = thrown.as_ref().map_or(self.heap.atoms.constant("$aborted").cell(), |&(ball, _)| ball);
        let target = catcher.map_or(self.barrier, |frame| frame.cut().newer());
        if let Some(hooks) = self.traced.hooks.filter(|_| thrown.is_ok()) {
            (hooks.thrown)(self, ball, target.as_level());
        }
        let cleanups = self.save_cleanups(target, ball);
        self.abandon(target);
        match (thrown, catcher) {
            (Ok((_, ball)), Some(_)) => Ok(self.recover(&ball, cleanups)),
            (Ok((_, ball)), None) => self.stop(Stop::Uncaught(self.exported(ball.term())), cleanups),
            (Err(stop), _) => self.stop(stop, cleanups),
        }
    }

    /// As in SWI-Prolog, a catcher is tested before any binding is undone.
    fn find_catcher(&mut self, ball: Cell) -> Option<FrameRef> {
        let exit_catch = self.routines.exit_catch;
        let mut catches = self.registers.frame.callers().filter(|&(_, continuation)| continuation == exit_catch);
        catches.find(|(frame, _)| self.heap.unifiable(frame.get(CATCHER), ball)).map(|(frame, _)| frame)
    }

    /// The list of cleanups that unwinding to `target` triggers, if there are any.
    fn save_cleanups(&mut self, target: ChoiceRef, ball: Cell) -> Option<Stored> {
        let mut cleanups = std::mem::take(&mut self.cleanups);
        if self.watched > target {
            let how = self.heap.structure("exception", &[ball]).ok()?;
            while self.watched > target {
                cleanups.extend(self.detach_cleanup(how).ok()?);
            }
        }
        let list = self.heap.list(&cleanups).ok().filter(|list| !list.is_nil())?;
        self.heap.store(list, Attributes::Keep).ok()
    }

    /// Goes back to `target`, which stays, with no regard for cleanups.
    pub(super) fn abandon(&mut self, target: ChoiceRef) {
        while self.watched > target {
            self.detach();
        }
        self.forget_since(target);
        self.pop_to(target);
        let registers = self.restore_choice();
        self.save(registers);
    }

    /// Forgets each findall/3 and each table that began to fill since `target` was pushed.
    pub(super) fn forget_since(&mut self, target: ChoiceRef) {
        while self.bags.last().is_some_and(|&(level, _)| level >= target) {
            self.pop_bag();
        }
        if let Some(tabling) = &self.tabling {
            tabling.tabler.unwound(self.stacks.depth(target));
        }
    }

    /// Copies terms saved before unwinding back to the heap, making room for them if need be.
    fn bring_back<const N: usize>(&mut self, terms: [Option<&Stored>; N]) -> Throws<[Cell; N]> {
        let bytes = SLACK + terms.iter().flatten().map(|term| term.bytes()).sum::<usize>();
        if self.heap.room() < bytes + SLACK {
            // The terms' atoms are not marked, so only the heap is collected.
            self.collect_heap(Running::At(self.registers.pc));
            self.heap.set_room(bytes);
        }
        let mut cells = [Cell::NIL; N];
        for (cell, term) in cells.iter_mut().zip(terms) {
            *cell = term.map_or(Ok(Cell::NIL), |term| self.heap.load(term))?;
        }
        Ok(cells)
    }

    fn recover(&mut self, ball: &Stored, cleanups: Option<Stored>) -> Outcome {
        let [ball, cleanups] = self.bring_back([Some(ball), cleanups.as_ref()])?;
        self.pop_to(self.choice.older());
        let frame = self.registers.frame;
        let (recovery, module) = (frame.get(HANDLER), frame.get(MODULE));
        if !self.unify(frame.get(CATCHER), ball) {
            return Ok(Step::Fail);
        }
        if cleanups.is_nil() {
            return self.call(recovery, module.as_atom().unwrap_or(Atom::USER));
        }
        let recovery = self.heap.compound(Atom::COLON, &[module, recovery])?;
        self.call_system("$clean_up_quietly", &[cleanups, recovery])
    }

    /// Stops the host's goal, after its cleanups unless they are what is being stopped.
    fn stop(&mut self, stop: Stop, cleanups: Option<Stored>) -> Result<Outcome, Stop> {
        let first = self.stopping.is_none();
        if first && matches!(stop, Stop::Limit(_)) {
            self.limits.start_grace();
        }
        self.stopping.get_or_insert(stop);
        let Some([cleanups]) = cleanups.filter(|_| first).and_then(|list| self.bring_back([Some(&list)]).ok()) else {
            return Err(self.finish_stopping());
        };
        self.push_frame(self.routines.stopped);
        Ok(self.call_system("$clean_up_quietly", &[cleanups, Atom::TRUE.cell()]))
    }

    pub(super) fn finish_stopping(&mut self) -> Stop {
        self.limits.grace = None;
        self.stopping.take().expect("a goal is being stopped")
    }

    /// How an exception from outside any goal stops the host.
    pub fn uncaught(&mut self, exception: Exception) -> Stop {
        self.heap.set_room(self.heap.room() + SLACK);
        match self.ball_of(exception) {
            Ok(Ok(ball)) => Stop::Uncaught(self.exported(ball)),
            Ok(Err(stop)) => stop,
            Err(OutOfMemory) => Stop::Uncaught(memory_error()),
        }
    }

    fn exported(&self, ball: Cell) -> Term {
        self.heap.export(ball).unwrap_or_else(|_| memory_error())
    }
}

fn memory_error() -> Term {
    Term::compound("error", [Term::compound("resource_error", [Term::atom("memory")]), Term::var("")])
}
