//! Option lists, and the kinds of argument that the built-ins of this folder share.

use crate::builtins::args;
use crate::heap::{Atom, Cell, Text};
use crate::vm::{Exception, Machine, Part, Throws};

/// The options whose name alone turns them on.
const SWITCHES: [&str; 7] = ["quoted", "ignore_ops", "numbervars", "portray", "fullstop", "nl", "force"];

/// One `name(Value)` or `name = Value`.
pub struct Setting {
    pub name: Text,
    pub value: Cell,
    pub whole: Cell,
}

impl Setting {
    pub fn parse(m: &Machine, whole: Cell) -> Throws<Setting> {
        let (name, value) = match (whole.unpack(Atom::EQUALS), whole.as_compound()) {
            (Some([name, value]), _) => (args::atom(name)?, value),
            (_, Some(option)) if option.arity() == 1 => (option.name(), option.arg(0)),
            _ => match whole.as_atom().filter(|&atom| SWITCHES.contains(&&*m.heap.text(atom))) {
                Some(switch) => (switch, Atom::TRUE.cell()),
                None => return Err(Exception::expected("option", whole)),
            },
        };
        Ok(Setting { name: m.heap.text(name), value, whole })
    }
}

/// The options in a list. Callers pass over those that they do not know.
pub fn settings(m: &Machine, list: Cell) -> Throws<Vec<Setting>> {
    args::list(list)?.into_iter().map(|option| Setting::parse(m, option)).collect()
}

/// The text of an atom.
pub fn name(m: &Machine, term: Cell) -> Throws<Text> {
    Ok(m.heap.text(args::atom(term)?))
}

/// What `meaning` makes of an atom, which has to be in its `domain`.
pub fn named<T>(m: &Machine, term: Cell, domain: &'static str, meaning: impl FnOnce(&str) -> Option<T>) -> Throws<T> {
    meaning(&name(m, term)?).ok_or_else(|| Exception::domain(domain, term))
}

/// The value that a table gives an atom.
pub fn one_of<T: Copy>(m: &Machine, term: Cell, domain: &'static str, table: &[(&str, T)]) -> Throws<T> {
    named(m, term, domain, |text| Some(table.iter().find(|(name, _)| *name == text)?.1))
}

/// The first name that a table has for `value`.
pub fn name_in<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|(_, entry)| *entry == value).map_or("", |(name, _)| name)
}

pub fn boolean(m: &Machine, term: Cell) -> Throws<bool> {
    match term.as_atom().map(|atom| m.heap.text(atom)).as_deref() {
        Some("true" | "on") => Ok(true),
        Some("false" | "off") => Ok(false),
        _ => Err(Exception::expected("bool", term)),
    }
}

pub fn truth(value: bool) -> Part {
    if value { Atom::TRUE } else { Atom::FALSE }.into()
}

pub fn count(value: u64) -> Part {
    crate::term::Number::Int(value as i64).into()
}

/// Unifies `target` with the term that `value` describes.
pub fn give(m: &mut Machine, target: Cell, value: impl Into<Part>) -> Throws<bool> {
    let value = value.into().build(&mut m.heap)?;
    Ok(m.unify(target, value))
}

/// Builds each of `parts`.
pub fn build_all(m: &mut Machine, parts: impl IntoIterator<Item = Part>) -> Throws<Vec<Cell>> {
    parts.into_iter().map(|part| Ok(part.build(&mut m.heap)?)).collect()
}
