//! A tree as text, as a picture, as a graph for Graphviz, or as a page.

mod dot;
mod layout;
mod lines;
mod svg;
mod text;

use super::tree::Tree;
use crate::report::escape_markup;

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    #[cfg_attr(feature = "cli", value(alias = "txt"))]
    Text,
    Svg,
    #[cfg_attr(feature = "cli", value(alias = "gv"))]
    Dot,
    #[cfg_attr(feature = "cli", value(alias = "htm"))]
    Html,
}

impl Format {
    pub fn draw(self, tree: &Tree) -> String {
        match self {
            Format::Text => text::draw(tree),
            Format::Svg => svg::draw(tree),
            Format::Dot => dot::draw(tree),
            Format::Html => format!(
                include_str!("page.html"),
                title = escape_markup(&tree.title),
                style = include_str!("page.css"),
                picture = svg::draw(tree),
                script = include_str!("page.js"),
            ),
        }
    }
}
