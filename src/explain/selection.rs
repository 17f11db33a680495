//! Predicates that a user has picked out, to spy on or to skip.

use std::fmt;

use crate::builtins::args;
use crate::heap::{Atom, Cell, Functor};
use crate::report::words::indicator;
use crate::term::Term;
use crate::vm::{Machine, Throws};

/// The predicates of a name in any module, and of any arity unless one is given.
#[derive(Clone, PartialEq, Eq)]
pub struct Selection {
    name: String,
    arity: Option<usize>,
}

impl Selection {
    /// From `Name`, `Name/Arity` or a list of those.
    pub fn all(m: &mut Machine, specification: Cell) -> Throws<Vec<Selection>> {
        let select = |(item, module): (Cell, Atom)| {
            let (name, arity) = match item.as_atom() {
                Some(name) => (name, None),
                None => {
                    let functor = args::indicator(item, module)?.functor;
                    (functor.name(), Some(functor.arity()))
                }
            };
            let name = m.heap.text(name).to_string();
            let selection = Selection { name, arity };
            m.heap.charge(selection.bytes())?;
            Ok(selection)
        };
        let items = args::declared_items(specification, Atom::USER)?;
        items.into_iter().map(select).collect()
    }

    /// The memory that it takes in a list.
    pub fn bytes(&self) -> usize {
        2 * size_of::<Selection>() + self.name.len()
    }

    pub fn includes(&self, m: &Machine, functor: Functor) -> bool {
        self.arity.is_none_or(|arity| arity == functor.arity()) && *m.heap.text(functor.name()) == *self.name
    }

    /// Whether the two have a predicate in common.
    pub fn overlaps(&self, other: &Selection) -> bool {
        self.name == other.name && (self.arity.zip(other.arity)).is_none_or(|(a, b)| a == b)
    }
}

impl From<&str> for Selection {
    /// From `name` or `name/arity`, without quotes.
    fn from(text: &str) -> Selection {
        let split = text.rsplit_once('/');
        let split = split.and_then(|(name, arity)| Some((name, Some(arity.parse().ok()?))));
        let (name, arity) = split.unwrap_or((text, None));
        let name = name.to_owned();
        Selection { name, arity }
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.arity {
            Some(arity) => f.write_str(&indicator(&self.name, arity)),
            None => Term::atom(&self.name).fmt(f),
        }
    }
}
