//! Running a goal for the host: the loop around the instructions, and what it does at each pause.

use super::code::{Pc, Slot};
use super::dispatch::Pause;
use super::roots::Running;
use super::stack::ChoiceRef;
use super::{Exception, Machine, Outcome, Step, Stop, Throws};
use crate::heap::{Atom, Cell};

/// A goal that the host is running. It must be given to [`Machine::close`], newest first.
#[must_use]
pub struct Run {
    /// The choice point below the goal, whose frame holds the goal and the host's term.
    barrier: ChoiceRef,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    NotStarted,
    Solved,
    Over,
}

impl Run {
    /// Whether the goal has no choice points left after its last solution.
    pub fn is_finished(&self, m: &Machine) -> bool {
        self.progress == Progress::Over || (self.progress == Progress::Solved && m.choice == self.barrier)
    }

    /// The term that the host asked to keep, with the bindings of the last solution.
    pub fn kept(&self) -> Cell {
        self.barrier.frame().get(Slot::at(0)).deref().arg(1).expect("the barrier holds a pair")
    }
}

impl Machine {
    /// Prepares to run `goal`, in `user` unless it names a module. `keep` is any term that the host
    /// wants to see after each solution. No built-in may be running, though another goal may be
    /// waiting after a solution.
    pub fn open(&mut self, goal: Cell, keep: Cell) -> Throws<Run> {
        let pair = self.heap.compound(Atom::MINUS, &[goal, keep])?;
        self.registers.frame = self.stacks.bottom().frame();
        self.push_frame(self.routines.fail);
        self.replace_frame(&[pair]);
        self.push_marker(self.routines.exhausted);
        Ok(Run { barrier: self.choice, progress: Progress::NotStarted })
    }

    /// Finds the goal's next solution, and says whether there is one.
    pub fn next_solution(&mut self, run: &mut Run) -> Result<bool, Stop> {
        self.barrier = run.barrier;
        self.registers.frame = run.barrier.frame();
        self.backtrace = None;
        self.reset_watch();
        let first = match std::mem::replace(&mut run.progress, Progress::Over) {
            Progress::Over => return Ok(false),
            Progress::Solved => Ok(Step::Fail),
            Progress::NotStarted => {
                let goal = self.registers.frame.get(Slot::at(0)).deref().arg(0).expect("the barrier holds a pair");
                self.push_frame(self.routines.solved);
                self.call(goal, Atom::USER)
            }
        };
        let solved = self.run_from(first)?;
        if solved {
            run.progress = Progress::Solved;
        }
        Ok(solved)
    }

    /// Cuts the goal, runs its cleanups and undoes its bindings.
    pub fn close(&mut self, run: Run) -> Result<(), Stop> {
        self.barrier = run.barrier;
        self.registers.frame = run.barrier.frame();
        let result = match self.cut_to(run.barrier) {
            Ok(()) if self.cleanups.is_empty() => Ok(()),
            cut => self.run_from(cut.map(|()| Step::Fail)).map(drop),
        };
        self.abandon(run.barrier);
        self.pop_to(run.barrier.older());
        result
    }

    /// Runs `goal` to its first solution, and gives `answer` the term `keep` as it then is.
    pub fn once<T>(
        &mut self,
        goal: Cell,
        keep: Cell,
        answer: impl FnOnce(&mut Machine, Cell) -> T,
    ) -> Result<Option<T>, Stop> {
        let mut run = self.open(goal, keep).map_err(|error| self.uncaught(error))?;
        let answer = self.next_solution(&mut run).map(|solved| solved.then(|| answer(self, run.kept())));
        let closed = self.close(run);
        answer.and_then(|answer| closed.map(|()| answer))
    }

    /// Pushes a choice point that keeps the slots of the running frame that `alternative` needs.
    pub(super) fn push_marker(&mut self, alternative: Pc) {
        self.registers.top = self.heap.top;
        self.push_choice(&{ self.registers }, alternative, alternative.site().bytes);
    }

    fn run_from(&mut self, mut outcome: Outcome) -> Result<bool, Stop> {
        let mut pause = Pause::Step;
        loop {
            match outcome.and_then(|step| self.attend(step)) {
                Ok(()) => {
                    pause = self.dispatch();
                    outcome = match pause {
                        Pause::Calling => Ok(Step::Call),
                        Pause::Returning | Pause::Step => Ok(Step::Resume),
                        Pause::Failing => Ok(Step::Fail),
                        Pause::Throwing | Pause::ThrowingInClause => {
                            Err(self.thrown.take().expect("an exception is held"))
                        }
                        Pause::Solved => return Ok(true),
                        Pause::Exhausted => return Ok(false),
                        Pause::Stopped => return Err(self.finish_stopping()),
                    };
                }
                Err(exception) => outcome = self.throw(exception, std::mem::replace(&mut pause, Pause::Step))?,
            }
        }
    }

    /// Does all that instructions leave undone, and gets ready to go on with `step`.
    fn attend(&mut self, mut step: Step) -> Throws<()> {
        self.refuel();
        if step == Step::Fail {
            self.heap.woken.clear();
            if let Some((variable, term)) = self.heap.occurrence.take() {
                return Err(Exception::formal("occurs_check", [variable.into(), term.into()]));
            }
        }
        if let Some(pending) = self.pending_goal()? {
            self.watch.forget();
            step = match step {
                Step::Call => self.run_pending_before_call(pending)?,
                Step::Fail => self.run_pending(pending, self.routines.fail)?,
                _ => self.run_pending(pending, self.registers.pc)?,
            };
        }
        if step == Step::Fail {
            let registers = self.restore_choice();
            self.save(registers);
        }
        let running = match step {
            Step::Call => Running::Arguments(self.callee.callee.functor.arity()),
            _ => Running::At(self.registers.pc),
        };
        self.poll_and_watch(step)?;
        self.manage_memory(running)?;
        if step == Step::Call {
            self.registers.pc = Pc(self.callee.entry.get());
        }
        Ok(())
    }
}
