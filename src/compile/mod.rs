//! From clauses to instructions.
//!
//! A clause runs in one frame whose first slots hold its arguments. There are no registers: every
//! variable and intermediate value has a slot. `body` turns the clause into [`Instr`]s over as many
//! [`Var`]s as it likes, `slots` finds where each is live and gives it a slot, and `select` decides
//! which clauses of a predicate a call has to try.

mod arithmetic;
mod body;
mod branches;
mod checks;
mod control;
mod demands;
mod generator;
mod inspection;
mod instr;
mod knowledge;
mod path;
mod relations;
mod select;
mod slots;
mod terms;

pub use body::is_inlined;
pub use control::{Control, conjuncts, has_goals, head_and_body, non_callable_parts};
pub use demands::Settled;
pub use instr::{Branch, Callee, Inspection, Instr, Label, MAX_SKELETON, Operand, Operands, Relation, Test, Var};
pub use knowledge::Probe;
pub use path::{Path, Reach};
pub use select::{Decision, Node, Selector};
pub use slots::Layout;

use generator::Generator;

use crate::heap::{Atom, Cell, Heap};
use crate::term::OutOfMemory;

/// How the names start of predicates that could corrupt the machine if they were given made-up
/// arguments. Only the library's clauses can call them, and only directly.
pub const PRIVILEGED: &str = "$$";

/// What the compiler needs to know about the rest of the program.
pub trait Program {
    fn heap(&mut self) -> &mut Heap;

    /// Whether `callee` is the built-in of that name, and not a program's own definition.
    fn is_built_in(&mut self, callee: Callee) -> bool;

    /// Whether `callee` is a predicate of the library that the program has imported.
    fn is_imported(&mut self, callee: Callee) -> bool;

    /// Whether a last call to `callee` should give up the caller's frame. A predicate that never
    /// calls back gains nothing by it, and its errors can then name the goal that called it.
    fn may_recurse(&mut self, callee: Callee) -> bool;

    /// Whether the clause is the library's own, and so may call what starts with [`PRIVILEGED`].
    fn is_trusted(&self) -> bool;

    /// Whether attributed variables exist. Until they do, a clause's head cannot wake a goal.
    fn has_coroutines(&self) -> bool;
}

/// How a clause is entered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// Other clauses remain, so the arguments must stay as they are until a cut.
    Shared,
    /// No choice point refers to the frame, so the arguments' slots can be reused.
    Exclusive,
    /// The arguments keep their slots even after a cut, so that an error can show them.
    Preserving,
}

/// A compiled clause.
pub struct Compiled {
    /// Each instruction, with the goal or head that it comes from.
    pub code: Vec<(Instr, Cell)>,
    pub layout: Layout,
    /// The clause's variables, in no order.
    pub variables: Vec<(Cell, Var)>,
}

/// Compiles `clause`, a fact or a rule without cycles whose goals belong to `module`.
pub fn compile(
    program: &mut dyn Program,
    clause: Cell,
    module: Atom,
    entry: Entry,
    settled: Settled,
) -> Result<Compiled, OutOfMemory> {
    let (head, body) = head_and_body(clause);
    let arity = head.as_callable().map_or(0, |head| head.arity());
    let mut generator = Generator::new(program, arity, entry, settled);
    generator.head(head)?;
    generator.body(body, module)?;
    Ok(generator.finish(arity, entry))
}
