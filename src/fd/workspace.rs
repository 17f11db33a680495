//! The memory that built-ins solve in. It is reused, and counts against the limit while a search
//! holds on to it.

use std::cell::{Cell as Slot, OnceCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::record::{Names, Parts};
use super::solver::{Constraint, Expression, Network, PropagatorId, Var};
use crate::heap::Cell;
use crate::vm::{Extension, Machine};

/// A workspace that has grown past this is freed rather than reused.
const REUSED_BYTES: usize = 1 << 19;

/// What a variable of the store stands for.
#[derive(Clone, Copy)]
pub struct Tie {
    /// The Prolog variable. A constant has none, and an intermediate value none until it needs one.
    pub variable: Option<Cell>,
    /// How many of its lists of constraints are loaded, `OnChange` first.
    pub loaded: u8,
}

/// A new constraint, with the terms that it was read from if there are any.
pub struct Posted {
    pub constraint: Constraint,
    pub id: PropagatorId,
    pub parts: Option<Parts>,
}

/// How a network relates to the heap. The cells are good for one built-in only.
#[derive(Default)]
pub struct Ties {
    /// By variable of the store. It may be shorter than the store.
    pub vars: Vec<Tie>,
    pub numbers: FxHashMap<Cell, Var>,
    pub seen: FxHashSet<Cell>,
    pub loaded: Vec<(Cell, PropagatorId)>,
    pub posted: Vec<Posted>,
}

#[derive(Default)]
pub struct Workspace {
    pub network: Network,
    pub expression: Expression,
    pub ties: Ties,
}

impl Workspace {
    fn bytes(&self) -> usize {
        let cells = self.ties.numbers.capacity() + self.ties.seen.capacity();
        size_of::<Workspace>() + self.network.bytes() + self.expression.bytes() + 32 * cells
    }

    fn clear(&mut self) {
        let Ties { vars, numbers, seen, loaded, posted } = &mut self.ties;
        vars.clear();
        numbers.clear();
        seen.clear();
        loaded.clear();
        posted.clear();
        self.network.clear();
    }
}

/// What an engine keeps for its constraint built-ins.
#[derive(Default)]
struct Pool {
    names: OnceCell<Names>,
    spare: Slot<Option<Box<Workspace>>>,
    held_bytes: Slot<usize>,
}

impl Extension for Rc<Pool> {
    fn bytes(&self) -> usize {
        self.held_bytes.get()
    }
}

/// The use of an empty workspace, which goes back to its engine when this is dropped.
pub struct Lease {
    pool: Rc<Pool>,
    workspace: Option<Box<Workspace>>,
    counted: usize,
}

impl Lease {
    pub fn new(m: &mut Machine) -> Lease {
        let pool = m.extensions.get::<Rc<Pool>>().clone();
        pool.names.get_or_init(|| {
            m.enable_coroutines();
            Names::new(&mut m.heap)
        });
        let mut workspace = pool.spare.take().unwrap_or_default();
        workspace.network.store.arith.max_bytes = m.heap.room();
        Lease { pool, workspace: Some(workspace), counted: 0 }
    }

    pub fn parts(&mut self) -> (&Names, &mut Workspace) {
        let names = self.pool.names.get().expect("a lease starts by making the names");
        (names, self.workspace.as_mut().expect("only dropping takes the workspace"))
    }

    /// Counts the workspace's present size against the memory limit, until it is dropped.
    pub fn count_bytes(&mut self) {
        let bytes = self.parts().1.bytes();
        self.pool.held_bytes.set(self.pool.held_bytes.get() - self.counted + bytes);
        self.counted = bytes;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.pool.held_bytes.set(self.pool.held_bytes.get() - self.counted);
        if let Some(mut workspace) = self.workspace.take().filter(|it| it.bytes() <= REUSED_BYTES) {
            workspace.clear();
            self.pool.spare.set(Some(workspace));
        }
    }
}
