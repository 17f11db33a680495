//! A node's text in the short lines of a picture, and its colours.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::explain::tree::{Node, Role};

/// The most columns in a line.
const COLUMNS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Goal,
    /// Goals that are done or waiting.
    Other,
    Binding,
    Note,
}

impl Style {
    pub fn colour(self) -> &'static str {
        match self {
            Style::Goal => "#111827",
            Style::Other | Style::Note => "#5b6472",
            Style::Binding => "#1d4ed8",
        }
    }

    /// The size of its type, in pixels.
    pub fn size(self) -> usize {
        if self == Style::Note { 11 } else { 13 }
    }
}

pub struct Line {
    pub style: Style,
    pub text: String,
}

impl Line {
    /// In pixels. No common monospaced face is wider than 0.61 of its size.
    pub fn width(&self) -> usize {
        (self.text.width() * self.style.size() * 61).div_ceil(100)
    }
}

/// How a box looks.
pub struct Look {
    pub fill: &'static str,
    pub border: &'static str,
    /// Whether it stands for something that did not run.
    pub is_dashed: bool,
}

pub fn look(role: Role) -> Look {
    let (fill, border) = match role {
        Role::Goal => ("#f8fafc", "#64748b"),
        Role::Success => ("#dcfce7", "#15803d"),
        Role::Failure => ("#fee2e2", "#dc2626"),
        Role::Mismatch | Role::Stopped => ("#ffffff", "#94a3b8"),
        Role::Pruned => ("#fff7ed", "#ea580c"),
        Role::Error => ("#fef9c3", "#a16207"),
    };
    let is_dashed = matches!(role, Role::Mismatch | Role::Stopped | Role::Pruned);
    Look { fill, border, is_dashed }
}

/// The lines on the edge that leads to a node.
pub fn label(node: &Node) -> Vec<Line> {
    let mut lines = wrap(Style::Note, &node.via);
    lines.extend((node.bindings.iter()).flat_map(|binding| wrap(Style::Binding, binding)));
    lines
}

/// The lines in a node's box.
pub fn contents(node: &Node) -> Vec<Line> {
    let mut lines = Vec::from_iter(node.done.iter().flat_map(|it| wrap(Style::Other, it)));
    lines.extend(wrap(Style::Goal, &format!("{}{}", node.role.sign(), node.text)));
    for goal in &node.waiting {
        let mut parts = wrap(Style::Other, goal).into_iter();
        let (first, is_longer) = (parts.next(), parts.len() > 0);
        lines.extend(first.map(|Line { style, text }| Line { style, text: text + if is_longer { " …" } else { "" } }));
    }
    lines.extend(node.notes.iter().flat_map(|note| wrap(Style::Note, note)));
    lines
}

/// Breaks `text` at spaces where it can, and inside a word where it must.
fn wrap(style: Style, mut text: &str) -> Vec<Line> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut width = if lines.is_empty() { 0 } else { 2 };
        let is_beyond = |&(_, character): &(usize, char)| {
            width += character.width().unwrap_or(1);
            width > COLUMNS
        };
        let end = match text.char_indices().find(is_beyond) {
            Some((end, _)) => (text[..end].rfind(' ').filter(|&at| at > end / 3)).unwrap_or(end),
            None => text.len(),
        };
        let indent = if lines.is_empty() { "" } else { "\u{a0}\u{a0}" };
        lines.push(Line { style, text: format!("{indent}{}", &text[..end]) });
        text = text[end..].trim_start();
    }
    lines
}
