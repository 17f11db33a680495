//! A tree in the language of Graphviz, for those who want its layouts.

use super::lines::{Line, Style, contents, label, look};
use crate::explain::tree::Tree;

/// Graphviz reads both its own escapes and HTML's entities in a string.
fn escape(text: &str) -> String {
    let text = text.replace('\\', r"\\").replace('"', "\\\"");
    text.replace('&', "&amp;").replace(char::is_control, "\u{fffd}")
}

/// Lines that are set flush left.
fn flush_left(lines: Vec<Line>) -> String {
    lines.iter().map(|it| escape(&it.text) + r"\l").collect()
}

pub fn draw(tree: &Tree) -> String {
    let (title, summary) = (escape(&tree.title), escape(&tree.summary));
    let blue = Style::Binding.colour();
    let mut text = format!(
        r#"digraph "{title}" {{
  graph [ordering=out, fontname=monospace, fontsize=10, label="{summary}"];
  node [shape=box, fontname=monospace, fontsize=11];
  edge [arrowhead=none, fontname=monospace, fontsize=10, fontcolor="{blue}"];
"#
    );
    for (index, node) in tree.nodes.iter().enumerate() {
        let (look, inside) = (look(node.role), flush_left(contents(node)));
        let stroke = if look.is_dashed { "dashed" } else { "solid" };
        text += &format!(
            "  n{index} [label=\"{inside}\", style=\"rounded,filled,{stroke}\", fillcolor=\"{}\", color=\"{}\"];\n",
            look.fill, look.border
        );
        if let Some(parent) = node.parent {
            let stroke = if node.is_aside { "dotted" } else { stroke };
            let label = flush_left(label(node));
            text += &format!("  n{parent} -> n{index} [label=\"{label}\", style={stroke}];\n");
        }
    }
    text + "}\n"
}
