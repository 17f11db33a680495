//! Code for a static predicate's decision tree, made a node at a time.
//!
//! A branch that no call has taken leads to a stub. The first call to reach the stub makes the
//! branch's code and patches it in, so a clause is compiled only once it is tried.

use std::rc::Rc;

use super::assembler::Assembler;
use super::code::{Pc, Ref, Site, Slot, Unit, Word};
use super::instructions::{
    Action, Arg, Fail, IfList, LastClause, Outside, RetryClause, Switch, SwitchOnOrder,
    SwitchTable, TryClause,
};
use super::stack::frame_bytes;
use super::{Machine, Outcome, Step, Throws};
use crate::compile::{Decision, Entry, Node, Path, Probe, Selector};
use crate::database::Procedure;
use crate::heap::{Cell, Functor, Tag};

/// Code that is yet to be made.
#[derive(Clone)]
enum Branch {
    Node(Node),
    Clause(usize, Entry),
}

pub struct Tree {
    selector: Selector,
    /// What each stub stands for, and its code once that exists.
    branches: Vec<Result<Pc, Branch>>,
    /// Each clause's code for either way of entering it.
    clauses: Vec<[Option<Pc>; 2]>,
}

/// Assembles one node.
struct NodeAssembler<'a> {
    assembler: Assembler,
    unit: &'a Unit,
    tree: &'a mut Tree,
    fail: Pc,
    /// For each stub, the word that leads to it and its branch.
    stubs: Vec<(usize, usize)>,
}

impl NodeAssembler<'_> {
    fn add_branch(&mut self, branch: Branch) -> usize {
        self.tree.branches.push(Err(branch));
        self.tree.branches.len() - 1
    }

    /// A word that leads to a branch. Several words may lead to one branch.
    fn target(&mut self, branch: usize) {
        if matches!(&self.tree.branches[branch], Err(Branch::Node(node)) if node.clauses.is_empty())
        {
            self.assembler.code(self.fail);
        } else {
            self.stubs.push((self.assembler.position(), branch));
            self.assembler.label(self.stubs.len() - 1);
        }
    }

    fn new_target(&mut self, branch: Branch) {
        let branch = self.add_branch(branch);
        self.target(branch);
    }

    fn chain(&mut self, clauses: &[usize]) {
        let arity = self.unit.callee.functor.arity();
        for (position, &clause) in clauses.iter().enumerate() {
            if position + 1 == clauses.len() {
                self.assembler.op::<LastClause>();
                return self.new_target(Branch::Clause(clause, Entry::Exclusive));
            }
            if position == 0 {
                self.assembler.op::<TryClause>()
            } else {
                self.assembler.op::<RetryClause>()
            };
            self.new_target(Branch::Clause(clause, Entry::Shared));
            self.assembler
                .words((position == 0).then_some(frame_bytes(arity)));
            self.assembler
                .site(Site::of_arguments(arity, Some(self.unit)));
        }
    }

    fn probe(&mut self, probe: Probe) {
        match probe {
            Probe::At(path) => self
                .assembler
                .word(Arg::value(Slot::at(path.arg)).0)
                .word(path.steps as Word),
            Probe::Int(value) => self.assembler.word(Arg::constant(value).0).word(0),
        };
    }

    fn switch(&mut self, path: Path, cases: Vec<(u64, Node)>, other: Node, unknown: Node) {
        let table = SwitchTable::new(&cases.iter().map(|&(key, _)| key).collect::<Vec<_>>());
        let cases: Vec<_> = cases
            .into_iter()
            .map(|(key, node)| (key, self.add_branch(Branch::Node(node))))
            .collect();
        let other = self.add_branch(Branch::Node(other));
        let branch_for = |key| {
            cases
                .binary_search_by_key(&key, |case| case.0)
                .map_or(other, |found| cases[found].1)
        };
        if path.steps == 0 {
            self.assembler.op::<Switch<false>>()
        } else {
            self.assembler.op::<Switch<true>>()
        };
        self.probe(Probe::At(path));
        self.new_target(Branch::Node(unknown));
        self.assembler.word(table.shift);
        for key in table.keys {
            self.assembler.word(key as Word);
            self.target(branch_for(key));
        }
    }

    fn compare(&mut self, sides: [Probe; 2], outcomes: [Node; 4]) {
        let deep = sides
            .iter()
            .any(|side| matches!(side, Probe::At(path) if path.steps != 0));
        if deep {
            self.assembler.op::<SwitchOnOrder<true>>()
        } else {
            self.assembler.op::<SwitchOnOrder<false>>()
        };
        sides.into_iter().for_each(|side| self.probe(side));
        outcomes
            .into_iter()
            .for_each(|node| self.new_target(Branch::Node(node)));
    }

    fn decision(mut self, decision: Decision) -> Pc {
        match decision {
            Decision::Try(clauses) if clauses.is_empty() => _ = self.assembler.op::<Fail>(),
            Decision::Try(clauses) => self.chain(&clauses),
            Decision::Switch {
                path,
                cases,
                other,
                unknown,
            } => self.switch(path, cases, other, unknown),
            Decision::Compare {
                left,
                right,
                outcomes,
            } => self.compare([left, right], outcomes),
        }
        self.finish()
    }

    /// Each stub is `Outside`, followed by the operands that [`Machine::grow_tree`] reads.
    fn finish(mut self) -> Pc {
        for (label, &(referrer, branch)) in self.stubs.iter().enumerate() {
            self.assembler
                .place(label)
                .op::<Outside<false>>()
                .word(Machine::grow_tree as Action as Word);
            self.assembler
                .word(Ref::new(self.unit).word())
                .word(branch)
                .address_of(referrer);
        }
        self.unit.add(self.assembler.finish())
    }
}

impl Machine {
    /// Makes the root of a predicate's tree, for the call in the running frame.
    pub(super) fn plant_tree(&mut self, procedure: &Rc<Procedure>) -> Throws<Pc> {
        let unit = Unit::new(procedure.callee, procedure.clauses());
        let (selector, root) = Selector::new(
            &self.heap,
            unit.clauses.iter().map(|clause| clause.stored.term()),
        );
        let mut tree = Tree {
            selector,
            branches: Vec::new(),
            clauses: vec![[None; 2]; unit.clauses.len()],
        };
        let entry = self.branch_code(&unit, &mut tree, Branch::Node(root), Assembler::default())?;
        unit.tree.replace(Some(tree));
        procedure.code_holds_clauses.set(true);
        procedure.keep(unit);
        Ok(entry)
    }

    /// The action of a stub.
    fn grow_tree(&mut self) -> Outcome {
        let r = &mut self.registers;
        let (unit, index, referrer): (Ref<Unit>, usize, Pc) =
            (r.operand(), r.operand(), r.operand());
        let mut tree = unit.tree.borrow_mut();
        let tree = tree.as_mut().expect("a unit with stubs has a tree");
        let code = tree.branches[index]
            .clone()
            .or_else(|branch| self.branch_code(&unit, tree, branch, Assembler::default()))?;
        tree.branches[index] = Ok(code);
        referrer.patch(code);
        self.registers.pc = code;
        Ok(Step::Resume)
    }

    /// Makes a branch's code, after any instructions that `assembler` holds.
    fn branch_code(
        &mut self,
        unit: &Unit,
        tree: &mut Tree,
        branch: Branch,
        mut assembler: Assembler,
    ) -> Throws<Pc> {
        let args = self.registers.frame.args(unit.callee.functor.arity());
        let decision = match branch {
            Branch::Node(node) => tree.selector.decide(node, args),
            Branch::Clause(clause, entry) if assembler.position() > 0 => {
                return self.compile_clause(unit, clause, entry, assembler);
            }
            Branch::Clause(clause, entry) => {
                let code = &mut tree.clauses[clause][entry as usize];
                return Ok(*code.insert(
                    code.map_or_else(|| self.compile_clause(unit, clause, entry, assembler), Ok)?,
                ));
            }
        };
        let fail = self.routines.fail;
        if let Decision::Try(clauses) = &decision
            && let [only] = clauses[..]
        {
            return self.branch_code(
                unit,
                tree,
                Branch::Clause(only, Entry::Exclusive),
                assembler,
            );
        }
        let Some((arg, list_case)) = list_case(&decision, args) else {
            return Ok(NodeAssembler {
                assembler,
                unit,
                tree,
                fail,
                stubs: Vec::new(),
            }
            .decision(decision));
        };
        let switch = NodeAssembler {
            assembler: Assembler::default(),
            unit,
            tree,
            fail,
            stubs: Vec::new(),
        }
        .decision(decision);
        assembler.op::<IfList>().word(Slot::at(arg).0).code(switch);
        self.branch_code(unit, tree, Branch::Node(list_case), assembler)
    }
}

/// The argument and the case, if `decision` is a switch where calls are likely to bring a list cell.
/// That case can be decided now if this call brings one, or if there is nothing left to decide.
fn list_case(decision: &Decision, args: &[Cell]) -> Option<(usize, Node)> {
    let Decision::Switch {
        path: Path { arg, steps: 0 },
        cases,
        ..
    } = decision
    else {
        return None;
    };
    let (_, node) = cases
        .iter()
        .find(|(key, _)| *key == Functor::LIST.header().bits())?;
    let brought = args[*arg].deref();
    (brought.is(Tag::List) || (brought.is_nil() && node.clauses.len() == 1))
        .then(|| (*arg, node.clone()))
}
