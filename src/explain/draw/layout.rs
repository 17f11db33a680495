//! Placing a tree's nodes: each parent over its children, and subtrees as close as their outlines
//! allow. An outline has an entry for each band of height, so boxes may be of any size.

use super::lines::{Line, contents, label};
use crate::explain::tree::{Node, children};

/// In pixels. Every height is a multiple of `BAND`.
const BAND: i64 = 8;
pub const LINE: i64 = 16;
pub const PADDING: i64 = 8;
const SPACING: i64 = 14;

/// The length of an edge that goes straight down, and the height of those that fan out.
const DROP: i64 = 16;
const FAN: i64 = 32;

/// A node's label, with its box under it.
pub struct Block {
    pub label: Vec<Line>,
    pub contents: Vec<Line>,
    /// The middle of its top edge.
    pub x: i64,
    pub y: i64,
}

pub fn width(lines: &[Line]) -> i64 {
    lines.iter().map(Line::width).max().unwrap_or(0) as i64
}

impl Block {
    pub fn box_width(&self) -> i64 {
        width(&self.contents) + 2 * PADDING
    }

    pub fn box_top(&self) -> i64 {
        match self.label.len() as i64 {
            0 => 0,
            lines => lines * LINE + PADDING,
        }
    }

    pub fn height(&self) -> i64 {
        self.box_top() + self.contents.len() as i64 * LINE + PADDING
    }

    pub fn half_width(&self) -> i64 {
        (self.box_width().max(width(&self.label)) + 1) / 2
    }
}

/// The left and right edge of a subtree in each band, from the bottom up, before `shift` is added.
#[derive(Default)]
struct Outline {
    bands: Vec<(i64, i64)>,
    shift: i64,
}

impl Outline {
    fn add_on_top(&mut self, height: i64, left: i64, right: i64) {
        let band = (left - self.shift, right - self.shift);
        (self.bands).extend(std::iter::repeat_n(band, (height / BAND) as usize));
    }

    /// Puts `other` to the right with their tops level, and says how far it had to move.
    fn join(&mut self, mut other: Outline) -> i64 {
        let pairs = self.bands.iter().rev().zip(other.bands.iter().rev());
        let overlap = pairs.map(|(own, next)| (own.1 + self.shift) - (next.0 + other.shift));
        let distance = overlap.max().map_or(0, |overlap| overlap + SPACING);
        other.shift += distance;
        // Only the shorter is walked, which keeps a deep tree linear.
        if other.bands.len() > self.bands.len() {
            std::mem::swap(self, &mut other);
        }
        let shift = other.shift - self.shift;
        for (own, next) in self.bands.iter_mut().rev().zip(other.bands.iter().rev()) {
            *own = (own.0.min(next.0 + shift), own.1.max(next.1 + shift));
        }
        distance
    }
}

/// A block for each node. The leftmost starts at 0, and so does the top.
pub fn place(nodes: &[Node]) -> Vec<Block> {
    let block = |node| Block { label: label(node), contents: contents(node), x: 0, y: 0 };
    let (mut blocks, children) = (Vec::from_iter(nodes.iter().map(block)), children(nodes));
    let mut outlines = Vec::from_iter(nodes.iter().map(|_| Outline::default()));
    // First each block is placed from its parent, children first.
    for (index, children) in children.iter().enumerate().rev() {
        let mut outline = Outline::default();
        let offsets =
            Vec::from_iter((children.iter()).map(|&child| outline.join(std::mem::take(&mut outlines[child]))));
        let (half, height) = (blocks[index].half_width(), blocks[index].height());
        if let Some(last) = offsets.last() {
            let (middle, gap) = (last / 2, if offsets.len() == 1 { DROP } else { FAN });
            for (&child, offset) in children.iter().zip(&offsets) {
                (blocks[child].x, blocks[child].y) = (offset - middle, height + gap);
            }
            outline.shift -= middle;
            outline.add_on_top(gap, -middle, middle);
        }
        outline.add_on_top(height, -half, half);
        outlines[index] = outline;
    }
    for (index, node) in nodes.iter().enumerate() {
        if let Some((x, y)) = node.parent.map(|it| (blocks[it].x, blocks[it].y)) {
            blocks[index].x += x;
            blocks[index].y += y;
        }
    }
    let left = blocks.iter().map(|it| it.x - it.half_width()).min();
    (blocks.iter_mut()).for_each(|block| block.x -= left.unwrap_or(0));
    blocks
}
