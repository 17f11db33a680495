//! What the compiler knows as it goes through a clause, and the code so far.

use rustc_hash::FxHashMap;

use super::{Compiled, Entry, Instr, Label, Layout, Operand, Program, Settled, Var};
use crate::heap::Cell;

/// What holds at a point in the clause.
#[derive(Clone, Copy)]
pub(super) struct State {
    /// Control can get here.
    pub reachable: bool,
    /// No choice point refers to the frame.
    pub exclusive: bool,
    /// There may be attributed variables.
    pub coroutines: bool,
    /// A unification may have woken goals that have not run.
    pub woken: bool,
}

impl State {
    /// What holds where two paths meet.
    pub fn join(self, other: State) -> State {
        match (self.reachable, other.reachable) {
            (false, _) => other,
            (_, false) => self,
            _ => State {
                reachable: true,
                exclusive: self.exclusive && other.exclusive,
                coroutines: self.coroutines || other.coroutines,
                woken: self.woken || other.woken,
            },
        }
    }
}

pub(super) struct Generator<'a> {
    pub program: &'a mut dyn Program,
    pub state: State,
    /// The goal or head being compiled.
    pub goal: Cell,
    pub settled: Settled,
    code: Vec<(Instr, Cell)>,
    variables: FxHashMap<Cell, Var>,
    /// For each `Var`, whether it has a value on the path being compiled.
    defined: Vec<bool>,
    /// The clause's variables that have a value, in the order in which they got it.
    definitions: Vec<Var>,
    labels: u32,
}

impl<'a> Generator<'a> {
    pub fn new(program: &'a mut dyn Program, arity: usize, entry: Entry, settled: Settled) -> Self {
        let coroutines = program.has_coroutines();
        Generator {
            program,
            state: State { reachable: true, exclusive: entry == Entry::Exclusive, coroutines, woken: false },
            goal: Cell::NIL,
            settled,
            code: Vec::new(),
            variables: FxHashMap::default(),
            defined: vec![true; arity],
            definitions: Vec::new(),
            labels: 0,
        }
    }

    /// The code, with a slot for each `Var`.
    pub fn finish(mut self, arity: usize, entry: Entry) -> Compiled {
        Compiled {
            layout: Layout::new(&mut self.code, self.defined.len(), arity, entry),
            code: self.code,
            variables: self.variables.into_iter().collect(),
        }
    }

    pub fn emit(&mut self, instr: Instr) {
        if !self.state.reachable {
            return;
        }
        match instr {
            Instr::Match { .. } | Instr::Unify { .. } => self.state.woken |= self.state.coroutines,
            Instr::Call { .. } | Instr::Wake => {
                self.state = State { reachable: true, exclusive: false, coroutines: true, woken: false };
            }
            Instr::Try { .. } => self.state.exclusive = false,
            _ => self.state.reachable = instr.falls_through(),
        }
        self.code.push((instr, self.goal));
    }

    /// Runs woken goals before something that could tell that they have not run.
    pub fn wake(&mut self) {
        if self.state.woken {
            self.emit(Instr::Wake);
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    /// A `Var` for an intermediate value.
    pub fn temporary(&mut self) -> Var {
        self.defined.push(false);
        Var(self.defined.len() as u32 - 1)
    }

    /// Whether `term` is a variable that has no value yet.
    pub fn is_fresh(&self, term: Cell) -> bool {
        term.is_var() && self.variables.get(&term).is_none_or(|var| !self.defined[var.0 as usize])
    }

    /// Lets a variable of the head stand for an argument.
    pub fn name_argument(&mut self, variable: Cell, argument: Var) {
        self.variables.insert(variable, argument);
    }

    /// The operand for a mention of a variable, which has a value from here on.
    pub fn mention(&mut self, variable: Cell) -> Operand {
        let var = self.variables.get(&variable).copied().unwrap_or_else(|| self.temporary());
        self.variables.insert(variable, var);
        if std::mem::replace(&mut self.defined[var.0 as usize], true) {
            return Operand::Value(var);
        }
        self.definitions.push(var);
        Operand::Fresh(var)
    }

    /// Where an instruction is to put a value that must unify with `term`. If that is the term's own
    /// place, which the second part says, nothing is left to do.
    pub fn receiver(&mut self, term: Cell) -> (Var, bool) {
        match self.is_fresh(term).then(|| self.mention(term)) {
            Some(Operand::Fresh(own)) => (own, true),
            _ => (self.temporary(), false),
        }
    }

    /// A point that [`Generator::forget_since`] can return to.
    pub fn checkpoint(&self) -> usize {
        self.definitions.len()
    }

    /// Takes back the values given on a path that has ended.
    pub fn forget_since(&mut self, checkpoint: usize) {
        for var in self.definitions.drain(checkpoint..) {
            self.defined[var.0 as usize] = false;
        }
    }
}
