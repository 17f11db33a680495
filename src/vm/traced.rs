//! Traced mode, in which a layer above picks the clauses of the program's own predicates and has
//! them compiled with calls to itself. Nothing looks at the mode but linking and throwing.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::{Pc, Unit};
use super::stack::ChoiceRef;
use super::{Extension, Machine, NativeFn, Outcome, Step, Throws};
use crate::compile::Callee;
use crate::database::{Clause, Standing};
use crate::heap::{Atom, AtomMarks, Cell, Stored};

/// The code of a rule takes about this many times the memory of its term.
const CODE_FACTOR: usize = 8;

/// What the machine calls in traced mode.
pub struct TraceHooks {
    /// Runs in place of each predicate that [`Machine::is_traceable`].
    pub call: NativeFn,
    /// Is given each ball, and the level that it unwinds to.
    pub thrown: fn(&mut Machine, Cell, Cell),
}

#[derive(Default)]
pub(super) struct Traced {
    pub hooks: Option<&'static TraceHooks>,
    /// A root of the collector, whose argument is [`Machine::trace_state`].
    pub holder: Option<Cell>,
}

/// The code of rewritten rules, by the generation that added the original.
#[derive(Default)]
struct Rewritten {
    rules: FxHashMap<u64, (Pc, Rc<Unit>)>,
    bytes: usize,
}

impl Extension for Rewritten {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        let clauses = self.rules.values().flat_map(|(_, unit)| &unit.clauses);
        clauses.for_each(|clause| clause.stored.mark_atoms(marks));
    }
}

impl Machine {
    /// Enters or leaves traced mode. Frames that are running go on in the code that they have.
    pub fn set_trace_hooks(&mut self, hooks: Option<&'static TraceHooks>) {
        if self.is_traced() == hooks.is_some() {
            return;
        }
        self.traced.hooks = hooks;
        self.db.invalidate_all();
        let rewritten = std::mem::take(self.extensions.get::<Rewritten>());
        let units = rewritten.rules.into_values().map(|(_, unit)| unit as _);
        self.db.retired.extend(units);
    }

    #[inline]
    pub fn is_traced(&self) -> bool {
        self.traced.hooks.is_some()
    }

    /// Whether a predicate is the program's own, and not the library's, a test's or generated.
    pub fn is_traceable(&self, Callee { module, functor }: Callee) -> bool {
        let is_internal = |name| self.heap.text(name).starts_with('$');
        !self.db.is_library(module)
            && self.db.standing(module) == Standing::Open
            && !is_internal(module)
            && !is_internal(functor.name())
    }

    /// Ends a try of the running predicate by entering what `rewrite` makes of one of its rules.
    pub fn run_rewritten(&mut self, rule: &Clause, rewrite: fn(&mut Machine, &Clause) -> Throws<Stored>) -> Outcome {
        if let Some(&(entry, _)) = self.extensions.get::<Rewritten>().rules.get(&rule.born) {
            self.registers.pc = entry;
            return Ok(Step::Resume);
        }
        let clause = Clause::new(rewrite(self, rule)?, rule.origin, rule.born);
        let bytes = CODE_FACTOR * clause.stored.bytes();
        let unit = Unit::new(&self.callee, vec![Rc::new(clause)]);
        let entry = self.compile_alone(&unit)?;
        let rewritten = self.extensions.get::<Rewritten>();
        rewritten.rules.insert(rule.born, (entry, unit));
        rewritten.bytes += bytes;
        self.registers.pc = entry;
        Ok(Step::Resume)
    }

    /// A term that lasts until backtracking, and that no program can reach. At first it is `[]`.
    pub fn trace_state(&self) -> Cell {
        (self.traced.holder.and_then(|holder| holder.arg(0))).unwrap_or(Cell::NIL)
    }

    pub fn set_trace_state(&mut self, state: Cell) -> Throws<()> {
        if self.traced.holder.is_none() {
            self.traced.holder = Some(self.heap.compound(Atom::CALL, &[Cell::NIL])?);
            self.heap.freeze();
        }
        let holder = self.traced.holder.and_then(Cell::as_compound);
        Ok((self.heap).set_arg(holder.expect("the holder is a compound"), 0, state)?)
    }

    /// Ends a built-in by backtracking straight to `level`, whose choice point must still exist.
    pub fn fail_to(&mut self, level: Cell) -> Outcome {
        let level = ChoiceRef::from_level(level);
        self.cut_to(level)?;
        self.forget_since(level);
        Ok(Step::Fail)
    }
}
