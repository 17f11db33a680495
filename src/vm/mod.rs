//! The machine that runs compiled clauses.
//!
//! Each call has a frame (`stack`) that holds its arguments and variables, so a choice point saves
//! no registers and the machine can pause at any call, return or failure. Code is a sequence of
//! words, each instruction starting with the function that carries it out (`dispatch`,
//! `instructions`). Instructions do only what is quick. Everything else happens when they pause,
//! once a slice of fuel or sooner (`run`): woken goals, collection, limits and exceptions.
//!
//! A built-in (`native`) never runs Prolog itself: it succeeds, fails, leaves a generator behind or
//! names a goal to take its place. So the native stack has a fixed depth whatever the program does.
//!
//! | Subject | Files |
//! |---|---|
//! | State | `stack` (frames and choice points), `code` (words and sites), `operators`, `notation`, `extension` (that of the layers above), `recent` and `ground` (caches) |
//! | Running | `run` (start here), `dispatch`, `instructions`, `call` (a term as a goal), `constructs` (a conjunction or the like as one), `table` (a call of stored clauses), `native` |
//! | From a name to code | `resolve`, `library`, `link`, `tree`, `clause_code`, `surroundings`, `assembler` |
//! | Arithmetic | `quick` (small integers and floats), `evaluate` (all the rest) |
//! | Exceptions | `error`, `throw`, `backtrace`, `sketch` (terms cut short for messages), `determinism` |
//! | Limits | `memory` (and when to collect), `roots`, `limits` (the host's), `alarms` (the program's own) |
//! | Hooks for the layers above | `delimited` (tabling), `traced` (the tracer), `watch` and `recording` (loop diagnosis) |

mod alarms;
mod assembler;
mod backtrace;
mod call;
mod clause_code;
#[allow(unsafe_code)]
mod code;
mod constructs;
mod delimited;
mod determinism;
#[allow(unsafe_code)]
mod dispatch;
mod error;
mod evaluate;
mod extension;
mod ground;
mod instructions;
mod library;
mod limits;
mod link;
#[allow(unsafe_code)]
mod memory;
mod native;
mod notation;
mod operators;
mod quick;
mod recent;
mod recording;
mod resolve;
mod roots;
mod run;
mod sketch;
#[allow(unsafe_code)]
mod stack;
mod surroundings;
mod table;
mod throw;
mod traced;
mod tree;
mod watch;

pub use backtrace::{Backtrace, TracePoint};
pub use call::strip_module;
pub use delimited::{Complete, Continuation, Obstacle, Tabler};
pub use error::{Exception, Part, Stop, Throws};
pub use extension::{Extension, Extensions};
pub use library::{Declared, Effect, Library, Offered};
pub use limits::{Limit, Limits};
pub use link::Unknown;
pub use native::{Attempt, Generator, Native, NativeFn, Outcome, Step};
pub use operators::OperatorDeclaration;
pub use recording::{WatchedArgument, WatchedCall};
pub use run::Run;
pub use sketch::{ELLIPSIS, sketch};
pub use traced::TraceHooks;

use rustc_hash::FxHashMap;

use crate::arith;
use crate::compile::Callee;
use crate::database::Database;
use crate::heap::{Atom, Cell, Functor, Heap, StoredList};
use crate::stream::{Files, Streams};
use crate::syntax::{Operators, ReadOptions};
use code::ProcedureRef;
use dispatch::Registers;
use instructions::Routines;
use memory::Budget;
use native::Attachment;
use recent::Recent;
use stack::{ChoiceRef, Stacks};

/// A Prolog engine's whole state.
#[repr(C)]
pub struct Machine {
    pub heap: Heap,
    /// The newest choice point.
    choice: ChoiceRef,
    /// The newest choice point that has an attachment, or else the oldest of all.
    watched: ChoiceRef,
    /// Where the machine is, while no instruction is running.
    registers: Registers,
    /// The predicate about to be entered, or the built-in that is running.
    callee: ProcedureRef,
    /// See [`Machine::toll`].
    toll: u16,

    pub db: Database,
    /// The operators of all modules together, for reading a source again and for diagnostics.
    pub operators: Operators,
    pub scopes: operators::Scopes,
    pub read_options: ReadOptions,
    pub streams: Streams,
    pub files: Files,
    pub arith: arith::Context,
    pub limits: Limits,
    /// What a call to an undefined predicate does, in each module that has chosen.
    pub unknown: FxHashMap<Atom, Unknown>,
    /// Terms on the heap that stay alive and up to date, by a name that they keep alive too. Each
    /// must be safe from backtracking: see [`Heap::freeze`].
    pub globals: FxHashMap<Atom, Cell>,
    /// State that belongs to the layers above.
    pub extensions: Extensions,
    /// Where the last exception that was to be reported came from.
    pub backtrace: Option<Backtrace>,

    stacks: Stacks,
    /// Where arguments wait on their way to a frame, kept to spare its allocation.
    arguments: Vec<Cell>,
    attachments: Vec<(ChoiceRef, Attachment)>,
    /// Cleanup goals that a cut has triggered and that run at the next pause.
    cleanups: Vec<Cell>,
    /// The results of each findall/3 in progress, with the choice point that it started from.
    bags: Vec<(ChoiceRef, StoredList)>,
    bag_bytes: usize,
    spare_bag: StoredList,
    /// The choice point below the goal that the host is running.
    barrier: ChoiceRef,
    /// What an instruction that paused to throw wants thrown.
    thrown: Option<Exception>,
    /// Why the goal is being stopped, while its cleanups run.
    stopping: Option<Stop>,
    watch: watch::Watch,
    traced: traced::Traced,
    /// See [`Machine::is_ground_remembering`].
    known_ground: Option<Cell>,
    sealed_notation: Option<Box<notation::Notation>>,
    coroutines: bool,
    functions: Recent<Functor, arith::Function>,
    /// The predicates that goals have called, and may call again without a check.
    called: Recent<Callee, ProcedureRef>,
    /// The system's predicates that Rust code has called, by the address and length of the name, and the arity.
    system_calls: Recent<(usize, usize, usize), ProcedureRef>,
    constructs: constructs::Constructs,
    budget: Budget,
    routines: Routines,
    tabling: Option<Box<delimited::Tabling>>,
    library: &'static dyn Library,
}

// SAFETY: every pointer and `Rc` in a machine refers to memory that the machine owns, none is
// handed out beyond the crate, and the host's closures and streams are `Send`.
#[allow(unsafe_code)]
unsafe impl Send for Machine {}

impl Machine {
    /// A machine that may use `memory_limit` bytes, and finds its built-ins in `library`.
    pub fn new(memory_limit: usize, library: &'static dyn Library) -> std::io::Result<Machine> {
        let mut heap = Heap::new(memory_limit)?;
        let routines = Routines::new();
        let stacks = Stacks::new(memory_limit)?;
        let choice = stacks.first_choice(heap.mark_at(heap.top), routines.fail);
        let mut db = Database::new(instructions::link_instruction());
        let functor = Functor::new(Atom::TRUE, 0);
        let callee = ProcedureRef::new(&db.procedure(Callee { module: Atom::SYSTEM, functor }));
        Ok(Machine {
            registers: Registers::new(routines.exhausted, choice.frame(), &heap),
            heap,
            choice,
            watched: choice,
            callee,
            toll: 0,
            db,
            operators: Operators::default(),
            scopes: operators::Scopes::default(),
            read_options: ReadOptions::default(),
            streams: Streams::default(),
            files: Files::default(),
            arith: arith::Context::new(memory_limit),
            limits: Limits::default(),
            unknown: FxHashMap::default(),
            globals: FxHashMap::default(),
            extensions: Extensions::default(),
            backtrace: None,
            stacks,
            arguments: Vec::new(),
            attachments: Vec::new(),
            cleanups: Vec::new(),
            bags: Vec::new(),
            bag_bytes: 0,
            spare_bag: StoredList::default(),
            barrier: choice,
            thrown: None,
            stopping: None,
            watch: watch::Watch::default(),
            traced: traced::Traced::default(),
            known_ground: None,
            sealed_notation: None,
            coroutines: false,
            functions: Recent::new(),
            called: Recent::new(),
            system_calls: Recent::new(),
            constructs: constructs::Constructs::default(),
            budget: Budget::new(memory_limit),
            routines,
            tabling: None,
            library,
        })
    }

    /// Whether an attributed variable has ever been made.
    pub fn has_coroutines(&self) -> bool {
        self.coroutines
    }

    /// Must be called before the first attributed variable is made: code compiled until then takes
    /// it that matching a clause's head wakes no goal.
    pub fn enable_coroutines(&mut self) {
        if !std::mem::replace(&mut self.coroutines, true) {
            self.db.invalidate_all();
        }
    }
}
