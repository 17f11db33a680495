//! The instructions of a clause.

use std::cmp::Ordering;

use smallvec::SmallVec;

use crate::arith::Function;
use crate::heap::{Atom, Cell, Functor, Stored, Tag, View};

/// A value that lives in a slot of the frame. The first ones are the arguments.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Var(pub u32);

/// A place in the code. All jumps go forward.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Label(pub u32);

/// Where a failed test goes: to a label, or with `None` to the newest choice point.
pub type Branch = Option<Label>;

/// An argument of an instruction.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Operand {
    /// The first mention of a variable: it takes whatever is there, or is made unbound.
    Fresh(Var),
    Value(Var),
    /// An atom or a small integer.
    Const(Cell),
}

pub type Operands = SmallVec<[Operand; 4]>;

/// A predicate, as a module knows it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Callee {
    pub module: Atom,
    pub functor: Functor,
}

/// An arithmetic comparison.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    pub const ALL: [(Relation, &str); 6] = [
        (Relation::Less, "<"),
        (Relation::AtMost, "=<"),
        (Relation::Equal, "=:="),
        (Relation::Unequal, "=\\="),
        (Relation::AtLeast, ">="),
        (Relation::Greater, ">"),
    ];

    pub fn named(name: &str) -> Option<Relation> {
        Relation::ALL.iter().find(|(_, known)| *known == name).map(|&(relation, _)| relation)
    }

    #[inline(always)]
    pub fn between<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Relation::Less => left < right,
            Relation::AtMost => left <= right,
            Relation::Equal => left == right,
            Relation::Unequal => left != right,
            Relation::AtLeast => left >= right,
            Relation::Greater => left > right,
        }
    }

    /// Whether numbers in this order are related. `None` is the order of NaN.
    pub fn holds(self, order: Option<Ordering>) -> bool {
        order.map_or(self == Relation::Unequal, |order| self.between(order, Ordering::Equal))
    }
}

/// A test of what kind of term something is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Test {
    Var,
    Nonvar,
    Atom,
    Number,
    Integer,
    Float,
    Atomic,
    Compound,
    Callable,
}

impl Test {
    pub const ALL: [(Test, &str); 9] = [
        (Test::Var, "var"),
        (Test::Nonvar, "nonvar"),
        (Test::Atom, "atom"),
        (Test::Number, "number"),
        (Test::Integer, "integer"),
        (Test::Float, "float"),
        (Test::Atomic, "atomic"),
        (Test::Compound, "compound"),
        (Test::Callable, "callable"),
    ];

    pub fn named(name: &str) -> Option<Test> {
        Test::ALL.iter().find(|(_, known)| *known == name).map(|&(test, _)| test)
    }

    #[inline(always)]
    pub fn holds(self, term: Cell) -> bool {
        let term = term.deref();
        let is_atom = term.is(Tag::Atom) && term != Cell::NIL;
        let is_compound = term.is(Tag::List) || term.is(Tag::Struct);
        match self {
            Test::Var => term.is_reference(),
            Test::Nonvar => !term.is_reference(),
            Test::Atom => is_atom,
            Test::Number => term.is_number(),
            Test::Integer => term.is_integer(),
            Test::Float => matches!(term.view(), View::Float(_)),
            Test::Atomic => term.is_atomic(),
            Test::Compound => is_compound,
            Test::Callable => is_atom || is_compound,
        }
    }
}

/// The most arguments of a compound that [`Inspection::Skeleton`] makes.
pub const MAX_SKELETON: usize = 12;

/// A case of a built-in that needs no call, with its inputs and then its outputs.
#[derive(Clone, Copy)]
pub enum Inspection {
    /// An index and a compound; its argument.
    Argument,
    /// A term; its name and arity.
    NameAndArity,
    /// A name and an arity; a compound of new variables.
    Skeleton,
    /// An index, a compound, and an atom or a small integer to put there for good.
    SetArgument,
}

/// One step of a clause.
pub enum Instr {
    /// Puts an operand in `target`. `Fresh` makes a new variable.
    Assign {
        target: Var,
        source: Operand,
    },
    /// Makes a compound.
    Build {
        target: Var,
        functor: Functor,
        args: Operands,
    },
    /// Copies a term to the heap.
    Load {
        target: Var,
        term: Stored,
    },
    /// Unifies `subject` with a compound: takes it apart, or builds it.
    Match {
        subject: Var,
        functor: Functor,
        args: Operands,
    },
    /// Unifies `subject` with a value or a constant.
    Unify {
        subject: Var,
        other: Operand,
    },

    /// Applies a function to the values of `args`, of which there are at most two. The `overdue`
    /// values come earlier in the expression but are evaluated later: their errors go first.
    Evaluate {
        target: Var,
        function: Function,
        args: Operands,
        overdue: Vec<Var>,
    },
    /// Compares the values of two expressions.
    Compare {
        relation: Relation,
        left: Operand,
        right: Operand,
        otherwise: Branch,
    },
    /// Goes on if the test gives `expected`.
    Test {
        test: Test,
        subject: Var,
        expected: bool,
        otherwise: Branch,
    },
    /// Goes on if `==` gives `expected`.
    Identical {
        left: Var,
        right: Operand,
        expected: bool,
        otherwise: Branch,
    },
    /// Goes on if the terms, which have no attributed variables, do not unify.
    Distinct {
        left: Var,
        right: Operand,
        otherwise: Branch,
    },

    /// Goes to `done` with the outputs, which are `Fresh`, or else goes on without them.
    Inspect {
        inspection: Inspection,
        operands: Operands,
        done: Label,
    },
    /// Puts `<`, `=` or `>` in `target`, by the standard order.
    Order {
        target: Var,
        left: Operand,
        right: Operand,
    },

    /// Calls a predicate in a new frame.
    Call {
        callee: Callee,
        args: Operands,
    },
    /// Calls a predicate in place of this clause. `exclusive`: no choice point needs the frame.
    LastCall {
        callee: Callee,
        args: Operands,
        exclusive: bool,
    },
    /// Runs the goals that unification has woken, if there are any.
    Wake,
    Return,
    Fail,
    Jump(Label),
    /// Where a jump or a failed test arrives.
    Label(Label),

    /// Notes the newest choice point in `level`, then pushes one that leads to `alternative`.
    Try {
        level: Var,
        alternative: Label,
    },
    /// Where backtracking to a `Try` arrives. Removes its choice point.
    Alternative(Label),
    /// Notes the newest choice point, or with `entry` the one from before the clause was chosen.
    Level {
        target: Var,
        entry: bool,
    },
    /// Removes the choice points newer than a level, or with `None` all of this call's.
    Cut(Option<Var>),
    /// Disarms the choice point of the `Try` that noted this level, and leaves newer ones.
    SoftCut(Var),
}

impl Instr {
    /// What the instruction reads and writes, in order. What it writes is `Fresh`.
    pub fn operands(&self) -> Operands {
        use Operand::{Fresh, Value};
        let then = |args: &[Operand], last| args.iter().copied().chain([last]).collect();
        match *self {
            Instr::Assign { target, source: Fresh(_) }
            | Instr::Load { target, .. }
            | Instr::Try { level: target, .. }
            | Instr::Level { target, .. } => then(&[], Fresh(target)),
            Instr::Assign { target, source } => then(&[source], Fresh(target)),
            Instr::Build { target, ref args, .. } | Instr::Evaluate { target, ref args, .. } => {
                then(args, Fresh(target))
            }
            Instr::Match { subject, ref args, .. } => {
                [Value(subject)].into_iter().chain(args.iter().copied()).collect()
            }
            Instr::Unify { subject: left, other: right }
            | Instr::Identical { left, right, .. }
            | Instr::Distinct { left, right, .. } => then(&[Value(left)], right),
            Instr::Compare { left, right, .. } => then(&[left], right),
            Instr::Order { target, left, right } => then(&[left, right], Fresh(target)),
            Instr::Inspect { ref operands, .. } => operands.clone(),
            Instr::Test { subject: var, .. } | Instr::Cut(Some(var)) | Instr::SoftCut(var) => then(&[], Value(var)),
            Instr::Call { ref args, .. } | Instr::LastCall { ref args, .. } => args.clone(),
            Instr::Wake
            | Instr::Return
            | Instr::Fail
            | Instr::Jump(_)
            | Instr::Label(_)
            | Instr::Alternative(_)
            | Instr::Cut(None) => Operands::new(),
        }
    }

    /// The label that the instruction may lead to.
    pub fn branch(&self) -> Branch {
        match *self {
            Instr::Compare { otherwise, .. }
            | Instr::Test { otherwise, .. }
            | Instr::Identical { otherwise, .. }
            | Instr::Distinct { otherwise, .. } => otherwise,
            Instr::Jump(label) | Instr::Inspect { done: label, .. } | Instr::Try { alternative: label, .. } => {
                Some(label)
            }
            _ => None,
        }
    }

    /// Whether the next instruction can follow this one.
    pub fn falls_through(&self) -> bool {
        !matches!(self, Instr::LastCall { .. } | Instr::Return | Instr::Fail | Instr::Jump(_))
    }
}
