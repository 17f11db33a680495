//! An explanation as text in a tree, ready for any format.

use std::collections::VecDeque;

use crate::report::words::counted;

/// What a tree shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Proof,
    Failure,
    Search,
}

pub struct Tree {
    pub subject: Subject,
    pub title: String,
    /// In the order in which things happened, so each comes after its parent and elder siblings.
    pub nodes: Vec<Node>,
    /// A sentence to go under the tree, or nothing.
    pub summary: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Role {
    #[default]
    Goal,
    Success,
    Failure,
    /// A clause whose head does not match.
    Mismatch,
    /// A branch that a cut has removed.
    Pruned,
    /// Where the search was stopped, or a branch that it had yet to take.
    Stopped,
    Error,
}

impl Role {
    /// What goes before a node's text.
    pub fn sign(self) -> &'static str {
        match self {
            Role::Goal => "",
            Role::Success => "✓ ",
            Role::Failure => "✗ ",
            Role::Mismatch => "≠ ",
            Role::Pruned => "✂ ",
            Role::Stopped => "… ",
            Role::Error => "⚠ ",
        }
    }
}

#[derive(Default)]
pub struct Node {
    pub parent: Option<usize>,
    pub role: Role,
    /// Whether it starts a search of its own inside its parent's goal, as under a negation.
    pub is_aside: bool,
    /// On the edge from its parent: the clause or the branch that leads here, and what that binds.
    pub via: String,
    pub bindings: Vec<String>,
    /// Built-ins that ran just before, each with what it bound.
    pub done: Vec<String>,
    pub text: String,
    /// The goals that wait for this one.
    pub waiting: Vec<String>,
    pub notes: Vec<String>,
}

impl Node {
    pub fn new(role: Role, text: impl Into<String>) -> Node {
        Node { role, text: text.into(), ..Node::default() }
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Node {
        self.notes.push(note.into());
        self
    }
}

/// The children of each node.
pub fn children(nodes: &[Node]) -> Vec<Vec<usize>> {
    let mut children = vec![Vec::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        if let Some(parent) = node.parent {
            children[parent].push(index);
        }
    }
    children
}

/// The topmost `budget` nodes of the tree that `expand` unfolds from `root`, depth first.
pub fn unfold<T>(root: T, budget: usize, mut expand: impl FnMut(T) -> (Node, Vec<T>)) -> Vec<Node> {
    let (mut nodes, mut queue) = (Vec::new(), VecDeque::from([(None, root)]));
    while let Some((parent, item)) = queue.pop_front() {
        let (mut node, below) = expand(item);
        let room = budget.saturating_sub(nodes.len() + 1 + queue.len());
        if below.len() > room {
            let left_out = counted(below.len() - room, "more step");
            node.notes.push(format!("… {left_out} left out"));
        }
        queue.extend((below.into_iter().take(room)).map(|item| (Some(nodes.len()), item)));
        nodes.push(Node { parent, ..node });
    }
    let (children, mut ordered, mut pending) = (children(&nodes), Vec::new(), vec![(None, 0)]);
    while let Some((parent, index)) = pending.pop() {
        pending.extend((children[index].iter().rev()).map(|&child| (Some(ordered.len()), child)));
        let node = std::mem::take(&mut nodes[index]);
        ordered.push(Node { parent, ..node });
    }
    ordered
}
