//! A tree as indented lines.

use crate::explain::tree::{Node, Subject, Tree, children};

/// Goals that wait are left out of a list that would be wider than this.
const GOALS_WIDTH: usize = 70;

pub fn draw(tree: &Tree) -> String {
    let (children, mut text) = (children(&tree.nodes), String::new());
    // Each node, with what goes before its first line and before all that follow.
    let mut pending = vec![(0, String::new(), String::new())];
    while let Some((index, mut start, indent)) = pending.pop() {
        for line in lines(&tree.nodes[index]) {
            text.extend([&start, &line, "\n"]);
            start.clone_from(&indent);
        }
        for (position, &child) in children[index].iter().rev().enumerate() {
            let is_aside = tree.nodes[child].is_aside;
            // A search that goes on in just one way stays in its column, as it may go very deep.
            let is_chain = tree.subject == Subject::Search && children[index].len() == 1;
            let (branch, below) = match (position, is_aside) {
                (0, false) if is_chain => ("", ""),
                (0, false) => ("└─ ", "   "),
                (0, true) => ("└╌ ", "   "),
                (_, false) => ("├─ ", "│  "),
                (_, true) => ("├╌ ", "│  "),
            };
            pending.push((child, format!("{indent}{branch}"), format!("{indent}{below}")));
        }
    }
    if !tree.summary.is_empty() {
        text.extend(["% ", &tree.summary, "\n"]);
    }
    text
}

fn lines(node: &Node) -> Vec<String> {
    let mut last = format!("{}{}", node.role.sign(), node.text);
    for goal in &node.waiting {
        if last.len() + goal.len() > GOALS_WIDTH {
            last.push_str(", ...");
            break;
        }
        last.extend([", ", goal]);
    }
    if !node.notes.is_empty() {
        last = format!("{last}  % {}", node.notes.join("; "));
    }
    let mut lines = node.done.clone();
    lines.push(last);
    let edge = std::iter::once(&node.via).chain(&node.bindings);
    let edge = Vec::from_iter(edge.filter(|part| !part.is_empty()).cloned());
    if !edge.is_empty() {
        lines[0] = format!("{} → {}", edge.join(", "), lines[0]);
    }
    lines
}
