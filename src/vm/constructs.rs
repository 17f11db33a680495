//! Running a control construct that is called as a term, as by `call((A, B))` or aggregate_all/3.
//!
//! A construct's *shape* is its control structure, the names of its goals and the top of their
//! arithmetic. Each shape is compiled once, as a clause whose arguments are all the rest, its *leaves*.
//! The library's interpreter takes what is too large or too odd, and shapes that come too fast.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::assembler::Assembler;
use super::code::{Pc, ProcedureRef, Site, Slot, Unit};
use super::{Exception, Machine, Outcome, Step, Throws};
use crate::compile::{Callee, Entry, Settled, non_callable_parts};
use crate::database::{Clause, Origin};
use crate::heap::{Atom, AtomMarks, Attributes, Cell, Compound, Functor, Heap};
use crate::term::OutOfMemory;

/// The most cells in a shape. It bounds the recursion here, and the size of a frame.
const MAX_SHAPE: usize = 96;

/// How many levels of an expression belong to the shape. More would give each datum its own.
const EXPRESSION_DEPTH: u32 = 2;

/// The most shapes that are kept. With one more, all are forgotten.
const MAX_SHAPES: usize = 256;

/// Beyond the first shapes, one may be compiled for so many inferences, which take longer.
const INFERENCES_PER_SHAPE: u64 = 10_000;

/// Stands for a leaf in a shape.
const LEAF: Cell = Cell::count(0);

/// The predicate that owns the code. No program can give call/1 clauses, so no other clause is compiled for it.
pub(super) const OWNER: Callee = Callee { module: Atom::SYSTEM, functor: Functor::new(Atom::CALL, 1) };

#[derive(Default)]
pub(super) struct Constructs {
    code: FxHashMap<Box<[Cell]>, Pc>,
    owner: Option<ProcedureRef>,
    compiled: u64,
    /// The construct being called, kept to spare the allocations.
    parts: Parts,
}

#[derive(Default)]
struct Parts {
    /// The construct's module, and then its atoms, headers and [`LEAF`]s, each before its arguments.
    shape: Vec<Cell>,
    leaves: Vec<Cell>,
}

impl Constructs {
    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.code.keys().for_each(|shape| marks.cells(shape));
    }
}

impl Parts {
    /// Takes `construct` apart, and says whether it has a shape.
    fn fill(&mut self, construct: Cell, module: Atom) -> bool {
        self.shape.clear();
        self.leaves.clear();
        self.shape.push(module.cell());
        self.add_goal(construct).is_some()
    }

    fn add_goal(&mut self, mut term: Cell) -> Option<()> {
        loop {
            let Some(goal) = term.as_compound() else {
                match term.as_atom() {
                    Some(name) => self.shape.push(name.cell()),
                    None => term.is_var().then(|| self.add_leaf(term))?,
                }
                return Some(());
            };
            if self.shape.len() + goal.arity() > MAX_SHAPE {
                return None;
            }
            self.shape.push(goal.functor.header());
            match (goal.name(), goal.raw_args()) {
                (Atom::COMMA | Atom::SEMICOLON | Atom::ARROW | Atom::SOFT_ARROW | Atom::FORALL, &[first, last]) => {
                    self.add_goal(first)?;
                    term = last;
                }
                (Atom::NOT_PROVABLE, &[inner]) => term = inner,
                (Atom::COLON, &[module, inner]) => {
                    self.shape.push(module.as_atom()?.cell());
                    term = inner;
                }
                (Atom::BAR, [_, _]) | (_, []) => return None,
                _ => break self.add_arguments(goal),
            }
        }
        Some(())
    }

    #[inline]
    fn add_arguments(&mut self, goal: Compound) {
        match (goal.name(), goal.raw_args()) {
            (Atom::IS, &[result, expression]) => {
                self.add_leaf(result);
                self.add_expression(expression, EXPRESSION_DEPTH);
            }
            (
                Atom::LESS | Atom::AT_MOST | Atom::EQUAL | Atom::UNEQUAL | Atom::AT_LEAST | Atom::GREATER,
                sides @ [_, _],
            ) => {
                sides.iter().for_each(|&side| self.add_expression(side, EXPRESSION_DEPTH));
            }
            (_, args) => args.iter().for_each(|&arg| self.add_leaf(arg)),
        }
    }

    fn add_expression(&mut self, term: Cell, depth: u32) {
        match term.as_compound() {
            Some(call) if depth > 0 && matches!(call.arity(), 1 | 2) => {
                self.shape.push(call.functor.header());
                call.args().for_each(|arg| self.add_expression(arg, depth - 1));
            }
            _ => self.add_leaf(term),
        }
    }

    #[inline(always)]
    fn add_leaf(&mut self, term: Cell) {
        self.shape.push(LEAF);
        self.leaves.push(term);
    }
}

/// The next term of `shape`, with a new variable for each leaf.
fn generalised(heap: &mut Heap, shape: &mut &[Cell], leaves: &mut Vec<Cell>) -> Result<Cell, OutOfMemory> {
    let cell = *shape.split_off_first().expect("a shape is whole");
    match Functor::of_header(cell) {
        Some(functor) => {
            let args = (0..functor.arity()).map(|_| generalised(heap, shape, leaves));
            let args = args.collect::<Result<SmallVec<[Cell; 4]>, _>>()?;
            heap.compound(functor.name(), &args)
        }
        None if cell == LEAF => Ok(*leaves.push_mut(heap.var()?)),
        None => Ok(cell),
    }
}

impl Machine {
    /// Ends a built-in by running a control construct in its place.
    pub(super) fn call_construct(&mut self, construct: Cell, module: Atom) -> Outcome {
        if self.enter_shape(construct, module)? {
            return Ok(Step::Resume);
        }
        let mut interpreter = "$$call";
        for part in non_callable_parts(construct) {
            if !part.is_var() {
                return Err(Exception::type_error("callable", construct));
            }
            interpreter = "$$call_with_variables";
        }
        self.call_system(interpreter, &[construct, module.cell(), self.level()])
    }

    /// Puts the code for the shape of `goal` in place of the running built-in, if it can.
    pub(super) fn enter_shape(&mut self, goal: Cell, module: Atom) -> Throws<bool> {
        let Constructs { code, owner, parts, .. } = &mut self.constructs;
        if !parts.fill(goal, module) {
            return Ok(false);
        }
        let is_current = owner.is_some_and(|owner| owner.code_holds_clauses.get());
        let known = code.get(&parts.shape[..]).copied().filter(|_| is_current);
        let Some(entry) = known.map_or_else(|| self.compile_shape(is_current), |entry| Ok(Some(entry)))? else {
            return Ok(false);
        };
        self.replace_frame(&[]);
        self.registers.frame.fill(0, &self.constructs.parts.leaves);
        self.registers.pc = entry;
        Ok(true)
    }

    /// Without `is_current`, the database has retired the code of the other shapes.
    #[cold]
    fn compile_shape(&mut self, is_current: bool) -> Throws<Option<Pc>> {
        let allowance = MAX_SHAPES as u64 + self.inferences() / INFERENCES_PER_SHAPE;
        if self.constructs.compiled >= allowance || self.ensure_lasting_room(0).is_err() {
            return Ok(None);
        }
        let owner = self.procedure_ref(OWNER);
        if !is_current || self.constructs.code.len() == MAX_SHAPES {
            self.db.invalidate(&owner);
            self.constructs.code.clear();
        }
        let shape: Box<[Cell]> = self.constructs.parts.shape[..].into();
        let stored = self.heap.scratch(|heap| {
            let mut leaves = Vec::new();
            let body = generalised(heap, &mut &shape[1..], &mut leaves)?;
            let parts = [heap.goal(Atom::CALL, &leaves)?, heap.compound(Atom::COLON, &[shape[0], body])?];
            let clause = heap.compound(Atom::NECK, &parts)?;
            heap.store(clause, Attributes::Drop)
        })?;
        let unit = Unit::new(&owner, vec![Rc::new(Clause::new(stored, Origin::default(), 0))]);
        let mut assembler = Assembler::default();
        assembler.site(Site::of_arguments(self.constructs.parts.leaves.len(), Some(&unit)));
        let entry = self.compile_clause(&unit, 0, Entry::Preserving, Settled::default(), assembler)?.skip(1);
        owner.keep(unit);
        owner.code_holds_clauses.set(true);
        self.constructs.owner = Some(owner);
        self.constructs.compiled += 1;
        self.constructs.code.insert(shape, entry);
        Ok(Some(entry))
    }

    /// The goal as it was called, if the running frame is a construct's and has raised an error at `place`.
    pub(super) fn goal_in_construct(&mut self, place: Pc) -> Option<Compound> {
        let site = place.site();
        let unit = site.unit.filter(|unit| unit.callee == OWNER)?;
        self.with_leaves(site.goal?.1, unit.clauses[0].head()).ok()?.as_callable()
    }

    /// Only the running goal's leaves are sure to be terms still.
    fn with_leaves(&mut self, term: Cell, head: Compound) -> Result<Cell, OutOfMemory> {
        let Some(compound) = term.as_compound() else {
            let position = head.args().position(|leaf| leaf == term);
            return Ok(position.map_or(term, |index| self.registers.frame.get(Slot::at(index))));
        };
        let args = compound.args().map(|arg| self.with_leaves(arg, head)).collect::<Result<Vec<_>, _>>()?;
        self.heap.compound(compound.name(), &args)
    }
}
