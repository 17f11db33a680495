//! Writes terms from any [`TermView`] as SWI-Prolog does, on an explicit stack.
//!
//! Writing stops at the first error from the output, which is how callers bound it.

mod bounded;
mod layout;
mod options;
mod output;
mod run;

use std::fmt::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use super::chars::is_variable_name;
use super::cycles::cycle_points_until;
use super::{Operator, Operators};
use crate::term::{Number, Shape, Term, TermView};
pub use bounded::write_bounded;
pub use options::WriteOptions;
use run::{Place, Run};

/// Names for variables. A compound may have one too, and is then written in full only when it is
/// the whole term: naming its [`cycle_points`](super::cycle_points) gives `X = f(X)`.
pub type Names<N> = FxHashMap<N, String>;

/// Writes the terms of one view.
pub struct Writer<'a, V: TermView> {
    view: &'a V,
    operators: &'a Operators,
    options: WriteOptions,
    names: Option<&'a Names<V::Node>>,
}

impl<'a, V: TermView> Writer<'a, V> {
    /// A writer that calls variables `_123`.
    pub fn new(view: &'a V, operators: &'a Operators, options: WriteOptions) -> Self {
        Writer { view, operators, options, names: None }
    }

    /// Uses `names` for the nodes that have one.
    pub fn with_names(mut self, names: &'a Names<V::Node>) -> Self {
        self.names = Some(names);
        self
    }

    /// Writes `node`. A cyclic term is written as `@(Template, Substitutions)`.
    pub fn write(&self, out: &mut dyn Write, node: V::Node) -> fmt::Result {
        let mut names = match self.options.letter_variables {
            true => self.letter_names(node),
            false => Names::default(),
        };
        let cycles = match self.options.max_depth {
            0 => cycle_points_until(self.view, &[node], |arg| self.name(arg).is_some()),
            _ => Vec::new(),
        };
        let prefix = if self.options.numbervars { "S_" } else { "_S" };
        names.extend((cycles.iter().zip(1..)).map(|(&point, n)| (point, format!("{prefix}{n}"))));
        let mut run = Run::new(self, out, &names);
        if cycles.is_empty() {
            run.whole(node, Place::of(&self.options))?;
        } else {
            run.cyclic(node, &cycles)?;
        }
        if self.options.full_stop {
            run.out.token(".")?;
        }
        Ok(())
    }

    /// The text of `node`, which ends in an ellipsis after `most_bytes`. Depth alone is no bound on
    /// a term with much sharing.
    pub fn text(&self, node: V::Node, most_bytes: usize) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = write_bounded(&mut text, most_bytes, |out| self.write(out, node));
        text
    }

    fn name(&self, node: V::Node) -> Option<&'a str> {
        self.names?.get(&node).map(String::as_str)
    }

    /// Letters for the unnamed variables of `root` in order, and `_` for those that occur once.
    fn letter_names(&self, root: V::Node) -> Names<V::Node> {
        // A compound is entered at most twice, which is enough to see its variables repeat.
        let mut visits: FxHashMap<V::Node, u8> = FxHashMap::default();
        let mut variables = Vec::new();
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            let shape = self.view.shape(node);
            if let Shape::Var(_) | Shape::Compound(..) = shape {
                let count = visits.entry(node).or_default();
                *count = count.saturating_add(1);
                match (shape, *count) {
                    (Shape::Var(_), 1) if self.name(node).is_none() => variables.push(node),
                    (Shape::Compound(_, arity), 1 | 2) => {
                        pending.extend((0..arity).rev().map(|index| self.view.arg(node, index)));
                    }
                    _ => {}
                }
            }
        }
        let taken: FxHashSet<&String> = self.names.into_iter().flat_map(Names::values).collect();
        let mut letters = (0..).map(letter_name).filter(|name| !taken.contains(name));
        let name = |variable| {
            let letter = (visits[&variable] > 1).then(|| letters.next()).flatten();
            (variable, letter.unwrap_or_else(|| "_".to_owned()))
        };
        variables.into_iter().map(name).collect()
    }

    /// The variable that the `'$VAR'/1` term at `node` stands for.
    fn numbered_variable(&self, node: V::Node) -> Option<String> {
        match self.view.shape(self.view.arg(node, 0)) {
            _ if !self.options.numbervars => None,
            Shape::Number(Number::Int(n @ 0..)) => Some(letter_name(n.unsigned_abs())),
            Shape::Number(Number::Int(n)) => Some(format!("S_{}", n.unsigned_abs())),
            Shape::Atom(name) if is_variable_name(name) => Some(name.to_owned()),
            _ => None,
        }
    }

    /// Writes a term that is known to have no cycle.
    fn write_finite(&self, out: &mut dyn Write, node: V::Node) -> fmt::Result {
        Run::new(self, out, &Names::default()).whole(node, Place::of(&self.options))
    }

    /// The operator with which a compound is written, if any.
    fn operator(&self, name: &str, arity: usize) -> Option<Operator> {
        // With a dot the term would read as a dict, and `{}` never reads as an operator.
        if self.options.ignore_ops || !(1..=2).contains(&arity) || matches!(name, "." | "{}") {
            return None;
        }
        let definitions = self.operators.definitions(name);
        match arity {
            1 => definitions.prefix.or(definitions.postfix),
            _ => definitions.infix,
        }
    }
}

/// `A` to `Z`, then `A1` and so on.
fn letter_name(number: u64) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    match number / 26 {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

/// The most that is formatted of the terms in one graph.
pub fn most_text_bytes(term: &Term) -> usize {
    const SPARE_BYTES: usize = 16 << 20;
    /// No byte of a term takes more to write: the worst is a control character, as in `\x1F\`.
    const EXPANSION: usize = 8;
    term.graph_bytes().saturating_mul(EXPANSION).saturating_add(SPARE_BYTES)
}

impl fmt::Display for Term {
    /// Writes the term as `writeq/1` does with the default operators.
    ///
    /// A term that shares its parts can stand for more text than any memory holds. So the text ends
    /// in `...` once it is 16 MB longer than that of a term of this size without sharing could be.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = (self.named_variables()).map(|(node, name)| (node, name.to_owned())).collect();
        let operators = Operators::new();
        let writer = Writer::new(self, &operators, WriteOptions::WRITEQ).with_names(&names);
        write_bounded(f, most_text_bytes(self), |out| writer.write(out, self.root()))
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
