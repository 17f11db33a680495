//! Text arguments.

use crate::heap::{Cell, View};
use crate::vm::{Exception, Machine, Throws};

/// The text of an atom, a string, or a list of codes or characters.
pub fn textual(m: &Machine, term: Cell) -> Throws<String> {
    let item = |item: Cell| match item.view() {
        View::Int(code) => char::from_u32(code.try_into().ok()?),
        View::Atom(atom) => m.heap.text(atom).parse().ok(),
        _ => None,
    };
    match term.view() {
        _ if term.is_list() => term.items().map(item).collect(),
        View::Atom(atom) => Some(m.heap.text(atom).to_string()),
        View::String(text) => Some(text.to_string()),
        _ => None,
    }
    .ok_or_else(|| Exception::expected("text", term))
}

/// The same, or of a number.
pub fn any(m: &Machine, term: Cell) -> Throws<String> {
    term.number()
        .map_or_else(|| textual(m, term), |number| Ok(number.to_string()))
}
