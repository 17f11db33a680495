//! What a built-in is to the machine, and what it can ask of it.

use std::any::Any;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::code::{ProcedureRef, Slot};
use super::delimited::Remaining;
use super::stack::frame_bytes;
use super::{Exception, Machine, Throws};
use crate::database::{Cursor, Procedure};
use crate::heap::{Atom, AtomMarks, Cell, StoredList};

/// What the machine does after a built-in. It is as wide as an exception, so that an [`Outcome`]
/// comes back in registers: a handler that passed memory for it could not end in a jump.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(usize)]
pub enum Step {
    Succeed,
    Fail,
    /// Enter the goal that [`Machine::call`] has set up.
    Call,
    /// Go on from the machine's registers.
    Resume,
}

impl From<bool> for Step {
    #[inline(always)]
    fn from(succeeded: bool) -> Step {
        if succeeded { Step::Succeed } else { Step::Fail }
    }
}

pub type Outcome = Throws<Step>;

/// A built-in. It finds its arguments with [`Machine::args`].
pub type NativeFn = fn(&mut Machine) -> Outcome;

/// The definition of a predicate that is written in Rust.
pub struct Native {
    pub function: NativeFn,
    /// Whatever the function needs to tell it from other predicates that share it.
    pub state: Box<dyn Any>,
}

/// One try of a generator.
pub struct Attempt {
    pub step: Step,
    /// Whether to try again on backtracking.
    pub more: bool,
}

/// The rest of a built-in that has several solutions. Collections happen between its tries, so it
/// keeps no cells, and gets the arguments afresh from [`Machine::args`] each time.
pub trait Generator: 'static {
    fn resume(&mut self, m: &mut Machine) -> Throws<Attempt>;

    /// Marks the atoms that it holds. `seen` is for generators that share large things.
    fn mark_atoms(&self, _marks: &mut AtomMarks, _seen: &mut FxHashSet<usize>) {}
}

impl<F: FnMut(&mut Machine) -> Throws<Attempt> + 'static> Generator for F {
    fn resume(&mut self, m: &mut Machine) -> Throws<Attempt> {
        self(m)
    }
}

/// What a choice point has that the stack cannot hold, or that has to know when it goes.
pub(super) enum Attachment {
    /// The rest of a table's clauses.
    Cursor(Cursor),
    Generator(Box<dyn Generator>),
    Answers(Remaining),
    /// The choice point's frame holds a cleanup.
    Cleanup,
}

impl Machine {
    /// The running built-in's arguments, with their bindings followed.
    #[inline(always)]
    pub fn args<const N: usize>(&self) -> [Cell; N] {
        assert!(N <= self.callee.callee.functor.arity());
        // `array::from_fn` is left as a call when there are many.
        let mut args = [Cell::NIL; N];
        for (index, arg) in args.iter_mut().enumerate() {
            *arg = self.registers.frame.get(Slot::at(index)).deref();
        }
        args
    }

    /// The same, however many there are and as they are.
    #[inline]
    pub fn arg_slice(&self) -> &[Cell] {
        self.registers.frame.args(self.callee.callee.functor.arity())
    }

    /// The running built-in, as the calling module knows it.
    pub fn running(&self) -> Rc<Procedure> {
        self.db.find(self.callee.callee).cloned().expect("a running predicate is in the database")
    }

    /// The module from which the running built-in was called.
    #[inline]
    pub fn context(&self) -> Atom {
        self.callee.callee.module
    }

    #[inline]
    pub fn unify(&mut self, left: Cell, right: Cell) -> bool {
        self.heap.unify(left, right)
    }

    /// Ends a built-in, which has bound nothing so far, by handing over to a generator.
    pub fn generate(&mut self, generator: impl Generator) -> Outcome {
        self.push_retry(Attachment::Generator(Box::new(generator)));
        Ok(Step::Fail)
    }

    /// The same, with a solution for each item that `accept` accepts.
    pub fn for_each<T: 'static>(
        &mut self,
        items: impl Iterator<Item = T> + 'static,
        mut accept: impl FnMut(&mut Machine, T) -> Throws<bool> + 'static,
    ) -> Outcome {
        let mut items = items.peekable();
        self.generate(move |m: &mut Machine| {
            let accepted = items.next().map_or(Ok(false), |item| accept(m, item))?;
            Ok(Attempt { step: accepted.into(), more: items.peek().is_some() })
        })
    }

    /// Ends a built-in by unifying `target` with each of `terms` in turn.
    pub fn unify_each(&mut self, target: Cell, terms: &[Cell]) -> Outcome {
        let terms: Vec<Cell> = terms.iter().copied().filter(|&term| target.may_unify(term)).collect();
        if let [] | [_] = terms[..] {
            return Ok(terms.first().is_some_and(|&only| self.unify(target, only)).into());
        }
        let list = self.heap.list(&terms)?;
        self.call_system("member", &[target, list])
    }

    /// Pushes a choice point for the instruction after the built-in's, which will retry it.
    pub(super) fn push_retry(&mut self, attachment: Attachment) {
        self.registers.top = self.heap.top;
        self.push_choice(&{ self.registers }, self.registers.pc, frame_bytes(self.callee.callee.functor.arity()));
        self.attach(attachment);
    }

    #[inline]
    pub(super) fn attach(&mut self, attachment: Attachment) {
        self.attachments.push((self.choice, attachment));
        self.watched = self.choice;
    }

    /// Takes the newest attachment.
    #[inline]
    pub(super) fn detach(&mut self) -> Option<Attachment> {
        let (_, attachment) = self.attachments.pop()?;
        self.watched = self.attachments.last().map_or(self.stacks.bottom(), |&(choice, _)| choice);
        Some(attachment)
    }

    /// The action for backtracking into a built-in.
    pub(super) fn retry(&mut self) -> Outcome {
        let Some(Attachment::Generator(mut generator)) = self.detach() else {
            unreachable!("a built-in's retry has a generator");
        };
        let attempt = generator.resume(self)?;
        match attempt.more {
            true => self.attach(Attachment::Generator(generator)),
            false => self.pop_to(self.choice.older()),
        }
        Ok(attempt.step)
    }

    /// Keeps a built-in's exception for the pause that throws it.
    #[cold]
    #[inline(never)]
    pub(super) fn hold_exception(&mut self, error: Exception) {
        let culprit: ProcedureRef = self.callee;
        self.thrown = Some(error.blaming(culprit.callee.functor));
    }

    /// Starts collecting the results of a findall/3.
    pub fn open_bag(&mut self) {
        self.bags.push((self.choice, std::mem::take(&mut self.spare_bag)));
    }

    /// Adds a copy of `term` to the newest bag.
    pub fn add_to_bag(&mut self, term: Cell) -> Throws<()> {
        if let Some((_, bag)) = self.bags.last_mut() {
            self.bag_bytes -= bag.bytes();
            let added = self.heap.push_stored(bag, term);
            self.bag_bytes += bag.bytes();
            added?;
        }
        Ok(())
    }

    /// The contents of the newest bag, which is closed, as a list that ends in `tail`.
    pub fn close_bag(&mut self, tail: Cell) -> Throws<Cell> {
        /// A bag no larger than this is worth using again.
        const SMALL: usize = 1 << 16;
        let mut bag = self.pop_bag();
        let list = self.heap.load_list(&bag, tail)?;
        self.expect_survivors(bag.bytes());
        if bag.bytes() <= SMALL {
            bag.clear();
            self.spare_bag = bag;
        }
        Ok(list)
    }

    pub(super) fn pop_bag(&mut self) -> StoredList {
        let bag = self.bags.pop().map(|(_, bag)| bag).unwrap_or_default();
        self.bag_bytes -= bag.bytes();
        bag
    }
}
