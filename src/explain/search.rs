//! The search tree: a node for each list of goals, and an edge for each way to go on from it.
//!
//! Backtracking restores the node that the next one hangs from. A branch that is still to be tried
//! belongs to a choice point, so it has been cut off when that is found to be gone.

use super::clauses::AHEAD;
use super::event::{Event, Mark};
use super::frame::{Context, Field, Frame, Kind, Site, State, is_newer};
use super::naming::Naming;
use super::resolvent::{BINDINGS, goal_node, rename};
use super::tree::{Node, Role};
use super::wording::{clause_node, clause_place};
use crate::heap::{Atom, Cell};
use crate::vm::{Machine, Throws};

/// The most built-ins in a row that share a node.
const RUN: usize = 8;

/// What is said of a branch that the library has cut, as once/1 and negation do.
const NOT_NEEDED: &str = "not needed";

/// The branches of a node that are still to be tried.
struct Open {
    node: usize,
    level: Cell,
    branches: Vec<Node>,
}

pub struct Search {
    budget: usize,
    pub nodes: Vec<Node>,
    /// For each node, whether the search has gone on from it.
    has_gone_on: Vec<bool>,
    open: Vec<Open>,
    /// The clause or the branch that leads to the next node.
    via: String,
    /// The node of a built-in that has just exited for good, and its caller's id.
    finished: Option<(usize, usize)>,
    pub is_stopped: bool,
}

fn index(cell: Cell) -> Option<usize> {
    cell.as_i64().map(|index| index as usize)
}

impl Search {
    pub fn new(budget: usize) -> Search {
        Search {
            budget,
            nodes: Vec::new(),
            has_gone_on: Vec::new(),
            open: Vec::new(),
            via: String::new(),
            finished: None,
            is_stopped: false,
        }
    }

    pub fn observe(&mut self, m: &mut Machine, context: Context, frame: Frame, event: Event) -> Throws<()> {
        let (finished, here) = (self.finished.take(), index(context.get(State::Node)));
        match event {
            _ if self.is_stopped => {}
            Event::Call => self.call(m, context, frame, finished)?,
            Event::Try { clause, later, .. } => {
                self.close(here);
                let mut branches: Vec<_> =
                    (later.iter().take(AHEAD - 1)).map(|clause| clause_node(m, clause, Role::Pruned)).collect();
                branches.extend(later.get(AHEAD - 1).map(|_| Node::new(Role::Pruned, "more clauses")));
                self.via = clause_place(m, clause.origin);
                self.keep_open(m, context, branches);
            }
            Event::Exit { more } => self.exit(m, context, frame, more)?,
            Event::Redo => self.close(index(frame.get(Field::Node))),
            Event::Fail => {
                self.prune(m, NOT_NEEDED);
                if let Some(node) = index(frame.get(Field::Node)).filter(|&it| !self.has_gone_on[it]) {
                    self.nodes[node].role = Role::Failure;
                }
            }
            Event::Passed(mark, construct, site) => self.pass(m, context, mark, construct, site)?,
            Event::Thrown { ball, level } => {
                self.open.retain(|open| !is_newer(open.level, level));
                let ball = ball.unpack(Atom::ERROR).map_or(ball, |[formal, _]| formal);
                let text = Naming::of(context.get(State::Names)).goal(m, ball);
                self.attach(context, Node::new(Role::Error, text).with_note("thrown"));
            }
        }
        Ok(())
    }

    pub fn answer(&mut self, m: &mut Machine, context: Context) -> Throws<()> {
        let (naming, bindings) = rename(m, context, Cell::NIL)?;
        let answer = naming.bindings(m, context.top().site().scope(), BINDINGS);
        let text = match answer[..] {
            [] => "true".to_owned(),
            _ => answer.join(", "),
        };
        let node = Node { bindings, ..Node::new(Role::Success, text) };
        self.attach(context, node);
        Ok(())
    }

    /// Marks where the search is, and the branches that it has not reached.
    pub fn stop(&mut self, context: Context) {
        if std::mem::replace(&mut self.is_stopped, true) {
            return;
        }
        self.push(context, Node::new(Role::Stopped, "stopped here"));
        while let Some(open) = self.open.pop() {
            self.give_up(open, Role::Stopped, "not reached");
        }
    }

    /// Whether the budget allows `count` more nodes, and one to say so later. If not, it stops.
    fn has_room(&mut self, context: Context, count: usize) -> bool {
        let reserved: usize = self.open.iter().map(|open| open.branches.len()).sum();
        if self.nodes.len() + reserved + count >= self.budget {
            self.stop(context);
        }
        !self.is_stopped
    }

    fn attach(&mut self, context: Context, node: Node) -> Option<usize> {
        self.has_room(context, 1).then(|| self.push(context, node))
    }

    fn push(&mut self, context: Context, node: Node) -> usize {
        let (parent, is_aside) = (index(context.get(State::Node)), context.get(State::Aside));
        // An error that a built-in raises itself is no search inside it.
        let is_aside = is_aside == Atom::TRUE.cell() && node.role != Role::Error;
        if let Some(parent) = parent {
            self.has_gone_on[parent] |= !is_aside;
        }
        self.has_gone_on.push(false);
        self.nodes.push(Node { parent, is_aside, via: std::mem::take(&mut self.via), ..node });
        self.nodes.len() - 1
    }

    /// Notes the branches that the newest choice point leads to.
    fn keep_open(&mut self, m: &Machine, context: Context, branches: Vec<Node>) {
        if let Some(node) = index(context.get(State::Node)).filter(|_| !branches.is_empty())
            && self.has_room(context, branches.len())
        {
            let level = m.level();
            self.open.push(Open { node, level, branches });
        }
    }

    /// Backtracking has come back to `node`.
    fn close(&mut self, node: Option<usize>) {
        if let Some(own) = self.open.iter().rposition(|open| Some(open.node) == node) {
            for open in self.open.split_off(own).into_iter().skip(1).rev() {
                self.give_up(open, Role::Pruned, NOT_NEEDED);
            }
        }
        self.via.clear();
    }

    fn prune(&mut self, m: &Machine, note: &str) {
        while let Some(open) = self.open.pop_if(|open| is_newer(open.level, m.level())) {
            self.give_up(open, Role::Pruned, note);
        }
    }

    fn give_up(&mut self, open: Open, role: Role, note: &str) {
        for branch in open.branches {
            self.has_gone_on.push(false);
            self.nodes.push(Node { parent: Some(open.node), role, ..branch.with_note(note) });
        }
    }

    fn call(
        &mut self,
        m: &mut Machine,
        context: Context,
        frame: Frame,
        finished: Option<(usize, usize)>,
    ) -> Throws<()> {
        let caller = frame.parent().unwrap_or(frame);
        let (mut node, waiting) = goal_node(m, context, frame.goal(), frame.site(), caller)?;
        frame.set(&mut m.heap, Field::Waiting, waiting)?;
        frame.set(&mut m.heap, Field::Variables, context.get(State::Pending))?;
        let run = finished.filter(|&(last, id)| {
            frame.kind() == Kind::Library && id == caller.id() && self.nodes[last].done.len() < RUN
        });
        let index = match run {
            Some((last, _)) => {
                let shared = &mut self.nodes[last];
                std::mem::swap(&mut shared.text, &mut node.text);
                shared.waiting = node.waiting;
                shared.done.push(match node.bindings[..] {
                    [] => node.text,
                    _ => format!("{}  ⇒ {}", node.text, node.bindings.join(", ")),
                });
                last
            }
            None => match self.attach(context, node) {
                Some(index) => index,
                None => return Ok(()),
            },
        };
        frame.set_count(&mut m.heap, Field::Node, index);
        go_to(m, context, Cell::count(index), frame.kind() != Kind::Own)
    }

    fn exit(&mut self, m: &mut Machine, context: Context, frame: Frame, more: bool) -> Throws<()> {
        let caller = frame.parent().unwrap_or(frame);
        if let Some(node) = index(frame.get(Field::Node)).filter(|_| frame.kind() != Kind::Own) {
            let is_plain = self.nodes.iter().skip(node).all(|it| !(it.is_aside && it.parent == Some(node)));
            self.prune(m, NOT_NEEDED);
            self.via.clear();
            go_to(m, context, Cell::count(node), false)?;
            context.set(&mut m.heap, State::Pending, frame.get(Field::Variables))?;
            if more && is_plain {
                self.keep_open(m, context, vec![Node::new(Role::Pruned, "any other answers")]);
            } else if is_plain && frame.kind() == Kind::Library && !self.has_gone_on[node] {
                self.finished = Some((node, caller.id()));
            }
        }
        // A call from the library has no mark after it.
        match frame.site().0.is_nil() && !matches!(caller.kind(), Kind::Own | Kind::Top) {
            true => self.solved(m, context, caller),
            false => Ok(()),
        }
    }

    /// A goal that `caller`, of the library, has called has an answer.
    fn solved(&mut self, m: &mut Machine, context: Context, caller: Frame) -> Throws<()> {
        let node = Node { bindings: rename(m, context, Cell::NIL)?.1, ..Node::new(Role::Goal, "□") };
        self.attach(context, node);
        context.set(&mut m.heap, State::Pending, Cell::NIL)?;
        match caller.get(Field::Node) {
            node if node.is_nil() => Ok(()),
            node => go_to(m, context, node, true),
        }
    }

    fn pass(&mut self, m: &mut Machine, context: Context, mark: Mark, construct: Cell, site: Site) -> Throws<()> {
        let (first, second) = match mark {
            Mark::Cut | Mark::Fork => {
                let (node, _) = goal_node(m, context, construct, site, context.frame())?;
                if let Some(index) = self.attach(context, node) {
                    self.prune(m, "cut off");
                    go_to(m, context, Cell::count(index), false)?;
                }
                return Ok(());
            }
            Mark::Solved => return self.solved(m, context, context.frame()),
            Mark::Then => {
                self.prune(m, "the condition held");
                return Ok(());
            }
            Mark::Either => ("either", Some("or")),
            Mark::If => ("if", Some("else")),
            Mark::SoftIf => ("if", None),
            Mark::Or => ("or", None),
            Mark::Else => ("else", None),
        };
        self.close(index(context.get(State::Node)));
        self.via = first.to_owned();
        let branch = second.filter(|_| !construct.is_nil()).map(|via| Node {
            via: via.to_owned(),
            ..Node::new(Role::Pruned, Naming::of(context.get(State::Names)).goal(m, construct))
        });
        self.keep_open(m, context, Vec::from_iter(branch));
        Ok(())
    }
}

fn go_to(m: &mut Machine, context: Context, node: Cell, is_aside: bool) -> Throws<()> {
    let is_aside = if is_aside { Atom::TRUE } else { Atom::FALSE };
    context.set(&mut m.heap, State::Node, node)?;
    context.set(&mut m.heap, State::Aside, is_aside.cell())
}
