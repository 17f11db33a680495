//! A tree as a picture. It has attributes and no style sheet, so that it looks the same in a
//! notebook or on a slide, and each node has the `data-` that `page.js` needs to move it.

use super::layout::{Block, LINE, PADDING, place, width};
use super::lines::{Line, Style, look};
use crate::explain::tree::{Node, Role, Tree};
use crate::report::escape_markup;

const MARGIN: i64 = 12;

/// From the top of a line to its baseline.
const BASELINE: i64 = 12;

const FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";
const DASHES: &str = r#" stroke-dasharray="5 3""#;
const DOTS: &str = r#" stroke-dasharray="1 4" stroke-linecap="round""#;

pub fn draw(tree: &Tree) -> String {
    let blocks = place(&tree.nodes);
    let caption =
        Vec::from_iter((!tree.summary.is_empty()).then(|| Line { style: Style::Note, text: tree.summary.clone() }));
    let right = blocks.iter().map(|it| it.x + it.half_width()).max();
    let bottom = blocks.iter().map(|it| it.y + it.height()).max().unwrap_or(0);
    let width = right.unwrap_or(0).max(width(&caption)) + 2 * MARGIN;
    let height = bottom + caption.len() as i64 * (LINE + PADDING) + 2 * MARGIN;
    let groups = tree.nodes.iter().zip(&blocks);
    let groups = String::from_iter(groups.map(|(node, block)| group(node, block, &blocks)));
    let (title, caption) = (escape_markup(&tree.title), texts(&caption, 0, bottom + PADDING));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{MARGIN} -{MARGIN} {width} {height}" font-family="{FONTS}" aria-label="{title}">
<rect x="-{MARGIN}" y="-{MARGIN}" width="100%" height="100%" fill="#fff"/>
{groups}<g class="caption">{caption}</g>
</svg>
"##
    )
}

fn group(node: &Node, block: &Block, blocks: &[Block]) -> String {
    let (look, half, height) = (look(node.role), block.half_width(), block.height());
    let dashes = if look.is_dashed { DASHES } else { "" };
    let edge = node.parent.map_or_else(String::new, |index| {
        let parent = &blocks[index];
        let (x, y) = (parent.x - block.x, parent.y + parent.height() - block.y);
        let colour = match node.role {
            Role::Pruned => look.border,
            _ => "#64748b",
        };
        let dashes = if node.is_aside { DOTS } else { dashes };
        format!(r#"<line x2="{x}" y2="{y}" stroke="{colour}" stroke-width="1.5"{dashes}/>"#)
    });
    let parent = node.parent.map_or_else(String::new, |index| format!(r#" data-parent="{index}""#));
    let (width, top) = (block.box_width(), block.box_top());
    let (label, contents) =
        (texts(&block.label, 0, PADDING / 2), texts(&block.contents, PADDING - width / 2, top + PADDING / 2));
    let Block { x, y, .. } = block;
    format!(
        r#"<g class="node" transform="translate({x} {y})"{parent} data-box="{x} {y} {half} {height}">{edge}
<g text-anchor="middle">{label}</g>
<g class="box"><rect x="{}" y="{top}" width="{width}" height="{}" rx="5" fill="{}" stroke="{}"{dashes}/>{contents}</g></g>
"#,
        -width / 2,
        height - top,
        look.fill,
        look.border,
    )
}

fn texts(lines: &[Line], x: i64, top: i64) -> String {
    let text = |(Line { style, text }, row): (&Line, i64)| {
        let (y, size, colour) = (top + row * LINE + BASELINE, style.size(), style.colour());
        let weight = match style {
            Style::Goal => r#" font-weight="bold""#,
            _ => "",
        };
        let text = escape_markup(text);
        format!(r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{weight}>{text}</text>"#)
    };
    lines.iter().zip(0..).map(text).collect()
}
