//! Code for a static predicate's decision tree, made a branch at a time.
//!
//! A branch that no call has taken leads to a stub. The first call to reach the stub makes the
//! branch's code and patches it in, so a clause is compiled only once it is tried. It is compiled
//! for the place where it is tried, without the checks that the tree has made on the way there.

use std::rc::Rc;

use super::assembler::Assembler;
use super::code::{Pc, Ref, Site, Slot, Unit, Word};
use super::instructions::{self as op, Action, Arg, FEW_KEYS, SwitchTable};
use super::stack::frame_bytes;
use super::{Machine, Outcome, Step, Throws};
use crate::compile::{Decision, Entry, Node, Path, Probe, Selector, Settled};
use crate::database::Procedure;
use crate::heap::{Cell, Functor, Tag};

/// A clause that has been compiled for this many places is shared by any others.
const MAX_COPIES: u8 = 6;

/// Code that is yet to be made.
#[derive(Clone)]
enum Plan {
    Decide(Node),
    /// The alternative that tries a node's clauses, from this position on.
    Retry(Rc<Node>, usize),
}

enum Branch {
    /// The plan, and the words that lead to its stub.
    Planned(Plan, Vec<Pc>),
    Made(Pc),
}

#[derive(Clone, Default)]
struct ClauseCode {
    copies: u8,
    /// The code that takes nothing as settled, for either way of entering it.
    shared: [Option<Pc>; 2],
}

pub struct Tree {
    selector: Selector,
    branches: Vec<Branch>,
    clauses: Vec<ClauseCode>,
}

/// Where a jump leads for now, and the branch that will take its place.
#[derive(Clone, Copy)]
struct Target(Pc, Option<usize>);

/// Assembles one block of a tree.
struct Grower<'a> {
    m: &'a mut Machine,
    unit: &'a Unit,
    tree: &'a mut Tree,
    assembler: Assembler,
    /// The positions of the words that lead to stubs, each with its branch.
    referrers: Vec<(usize, usize)>,
}

impl<'a> Grower<'a> {
    fn new(m: &'a mut Machine, unit: &'a Unit, tree: &'a mut Tree) -> Self {
        Grower { m, unit, tree, assembler: Assembler::default(), referrers: Vec::new() }
    }

    fn arity(&self) -> usize {
        self.unit.callee.functor.arity()
    }

    /// Makes the code for `plan`, which the call in the running frame has reached.
    fn grow(mut self, plan: Plan) -> Throws<Pc> {
        match plan {
            Plan::Decide(node) => self.decide(node),
            Plan::Retry(node, position) => {
                let site = Site::of_arguments(self.arity(), Some(self.unit));
                self.assembler.site(site);
                Ok(self.attempt(node, position)?.skip(1))
            }
        }
    }

    fn decide(mut self, node: Node) -> Throws<Pc> {
        let args = self.m.registers.frame.args(self.arity());
        let decision = self.tree.selector.decide(node, args);
        let Some((arg, list_case)) = list_case(&decision, args) else {
            return self.carry_out(decision);
        };
        let switch = Grower::new(self.m, self.unit, self.tree).carry_out(decision)?;
        let shortcut = self.assembler.op::<op::IfList>();
        shortcut.word(Slot::at(arg).0).code(switch);
        self.decide(list_case)
    }

    fn carry_out(mut self, decision: Decision) -> Throws<Pc> {
        match decision {
            Decision::Try(node) if node.clauses.is_empty() => _ = self.assembler.op::<op::Fail>(),
            Decision::Try(node) => return self.attempt(Rc::new(node), 0),
            Decision::Switch { path, cases, other, unknown } => self.switch(path, cases, other, unknown),
            Decision::Compare { sides, outcomes } => {
                let depth = |side| match side {
                    Probe::At(path) => path.depth(),
                    Probe::Int(_) => 0,
                };
                self.question(op::order_switch_opcode(sides.map(depth)), &sides, outcomes);
            }
            Decision::Glance { sides, outcomes } => {
                self.question(op::glance_opcode(sides.map(Path::depth)), &sides.map(Probe::At), outcomes)
            }
            Decision::Test { path, test, outcomes } => {
                self.question(op::type_switch_opcode(test, path.depth()), &[Probe::At(path)], outcomes)
            }
        }
        self.finish(|_, unit, assembler| Ok(unit.add(assembler.finish())))
    }

    /// An instruction that looks at `probes`, and its first targets.
    fn question(&mut self, opcode: Word, probes: &[Probe], outcomes: impl IntoIterator<Item = Node>) {
        self.assembler.opcode(opcode);
        for &probe in probes {
            self.assembler.words(match probe {
                Probe::At(path) => [Arg::value(Slot::at(path.arg)).0, path.steps as Word],
                Probe::Int(value) => [Arg::constant(value).0, 0],
            });
        }
        for node in outcomes {
            let target = self.target(Plan::Decide(node));
            self.refer(target);
        }
    }

    fn switch(&mut self, path: Path, cases: Vec<(u64, Node)>, other: Node, unknown: Node) {
        let mut keys: Vec<_> = cases.iter().map(|&(key, _)| key).collect();
        self.question(op::switch_opcode(keys.len(), path.depth()), &[Probe::At(path)], [unknown]);
        let other = self.target(Plan::Decide(other));
        let cases: Vec<_> = (cases.into_iter()).map(|(key, node)| (key, self.target(Plan::Decide(node)))).collect();
        if keys.len() <= FEW_KEYS {
            self.refer(other);
            keys.resize(keys.len().next_power_of_two().max(2), 0);
        } else {
            let table = SwitchTable::new(&keys);
            self.assembler.word(table.shift);
            keys = table.keys;
        }
        for key in keys {
            let case = cases.binary_search_by_key(&key, |case| case.0);
            self.assembler.word(key as Word);
            self.refer(case.map_or(other, |found| cases[found].1));
        }
    }

    /// Runs the node's clause at `position`, with those after it as the alternative.
    fn attempt(mut self, node: Rc<Node>, position: usize) -> Throws<Pc> {
        let (clause, is_first) = (node.clauses[position], position == 0);
        let settled = self.tree.selector.settled(&node, clause);
        if position + 1 == node.clauses.len() {
            if !is_first {
                self.assembler.op::<op::Discard>();
            }
            return self.clause(clause, Entry::Exclusive, settled);
        }
        if is_first {
            let bytes = frame_bytes(self.arity());
            self.assembler.op::<op::TryClause>().word(bytes);
        } else {
            self.assembler.op::<op::RetryClause>();
        }
        let alternative = self.target(Plan::Retry(node, position + 1));
        self.refer(alternative);
        self.clause(clause, Entry::Shared, settled)
    }

    fn clause(mut self, clause: usize, entry: Entry, settled: Settled) -> Throws<Pc> {
        let code = &mut self.tree.clauses[clause];
        if code.copies < MAX_COPIES {
            code.copies += 1;
            return self.finish(|m, unit, assembler| m.compile_clause(unit, clause, entry, settled, assembler));
        }
        let shared = match code.shared[entry as usize] {
            Some(shared) => shared,
            None => self.m.compile_clause(self.unit, clause, entry, Settled::default(), Assembler::default())?,
        };
        code.shared[entry as usize] = Some(shared);
        self.assembler.op::<op::Jump>().code(shared);
        self.finish(|_, unit, assembler| Ok(unit.add(assembler.finish())))
    }

    /// A stub for `plan`: `Outside`, followed by the operands that [`Machine::grow_tree`] reads.
    fn target(&mut self, plan: Plan) -> Target {
        let mut stub = Assembler::default();
        match &plan {
            Plan::Decide(node) if node.clauses.is_empty() => {
                return Target(self.m.routines.fail, None);
            }
            Plan::Decide(_) => {}
            Plan::Retry(..) => _ = stub.site(Site::of_arguments(self.arity(), Some(self.unit))),
        }
        let (start, branch) = (stub.position(), self.tree.branches.len());
        self.tree.branches.push(Branch::Planned(plan, Vec::new()));
        let operands = [Machine::grow_tree as Action as Word, Ref::new(self.unit).word(), branch];
        stub.op::<op::Outside<false>>().words(operands);
        Target(self.unit.add(stub.finish()).skip(start), Some(branch))
    }

    /// Adds a word that leads to `target`. Several words may lead to one.
    fn refer(&mut self, Target(code, branch): Target) {
        let position = self.assembler.position();
        self.referrers.extend(branch.map(|branch| (position, branch)));
        self.assembler.code(code);
    }

    /// Has `complete` turn what is assembled into a block, and tells the branches who refers to them.
    fn finish(self, complete: impl FnOnce(&mut Machine, &Unit, Assembler) -> Throws<Pc>) -> Throws<Pc> {
        let start = complete(self.m, self.unit, self.assembler)?;
        for (position, branch) in self.referrers {
            if let Branch::Planned(_, referrers) = &mut self.tree.branches[branch] {
                referrers.push(start.skip(position));
            }
        }
        Ok(start)
    }
}

impl Machine {
    /// Makes the root of a predicate's tree, for the call in the running frame.
    pub(super) fn plant_tree(&mut self, procedure: &Rc<Procedure>) -> Throws<Pc> {
        let unit = Unit::new(procedure, procedure.clauses());
        let terms = unit.clauses.iter().map(|clause| clause.stored.term());
        let (selector, root) = Selector::new(&self.heap, terms);
        let mut tree =
            Tree { selector, branches: Vec::new(), clauses: vec![ClauseCode::default(); unit.clauses.len()] };
        let entry = Grower::new(self, &unit, &mut tree).decide(root)?;
        unit.tree.replace(Some(tree));
        procedure.code_holds_clauses.set(true);
        procedure.keep(unit);
        Ok(entry)
    }

    /// The action of a stub. A choice point can still lead here after the branch is made.
    fn grow_tree(&mut self) -> Outcome {
        let (unit, index): (Ref<Unit>, usize) = (self.registers.operand(), self.registers.operand());
        let mut tree = unit.tree.borrow_mut();
        let tree = tree.as_mut().expect("a unit with stubs has a tree");
        let code = match &tree.branches[index] {
            Branch::Made(code) => *code,
            Branch::Planned(plan, _) => {
                let plan = plan.clone();
                Grower::new(self, &unit, tree).grow(plan)?
            }
        };
        if let Branch::Planned(_, referrers) = std::mem::replace(&mut tree.branches[index], Branch::Made(code)) {
            referrers.into_iter().for_each(|referrer| referrer.patch(code));
        }
        self.registers.pc = code;
        Ok(Step::Resume)
    }
}

/// The argument and the case, if `decision` is a switch where calls are likely to bring a list cell.
/// That case can be decided now if this call brings one, or if there is nothing left to decide.
fn list_case(decision: &Decision, args: &[Cell]) -> Option<(usize, Node)> {
    let Decision::Switch { path: Path { arg, steps: 0 }, cases, .. } = decision else {
        return None;
    };
    let (_, node) = cases.iter().find(|(key, _)| *key == Functor::LIST.header().bits())?;
    let brought = args[*arg].deref();
    (brought.is(Tag::List) || (brought.is_nil() && node.clauses.len() == 1)).then(|| (*arg, node.clone()))
}
