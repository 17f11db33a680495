//! Showing terms with the names that their variables have in the program.

use rustc_hash::FxHashSet;

use super::frame::{Frame, named};
use super::wording::{CONJUNCT, WHOLE, body};
use crate::heap::Cell;
use crate::report::words::show_operand;
use crate::syntax::Names;
use crate::vm::Machine;

/// How much of a term is searched for variables, which is more than is shown of it.
const REACH: usize = 400;

/// How many callers are asked for a variable's name.
const CALLERS: usize = 24;

/// The priority of a value after `=`.
const VALUE: u16 = 699;

/// Each occurrence of a variable near the top of `term`.
pub fn variables(term: Cell) -> impl Iterator<Item = Cell> {
    term.subterms().take(REACH).filter(|part| part.is_var())
}

/// Names for variables, each used once. Like a cell, it lasts only while a built-in runs.
#[derive(Default)]
pub struct Naming(Names<Cell>);

impl Naming {
    /// The names in the clause where `frame`'s goal is written. A variable of the goal that has
    /// none there takes one from a caller.
    pub fn around(frame: Frame) -> Naming {
        Naming::of(frame.site().scope()).with_callers(frame)
    }

    /// With names for the other variables of `frame`'s goal, from the nearest clause that has one.
    pub fn with_callers(mut self, frame: Frame) -> Naming {
        let wanted: FxHashSet<Cell> = variables(frame.goal()).collect();
        let callers = frame.upwards().take(if wanted.is_empty() { 0 } else { CALLERS });
        for (name, value) in callers.flat_map(|caller| named(caller.site().scope())) {
            if wanted.contains(&value) {
                self.offer(&name, value);
            }
        }
        self
    }

    pub fn of(scope: Cell) -> Naming {
        let mut naming = Naming::default();
        for (name, value) in named(scope).take(REACH) {
            naming.offer(&name, value);
        }
        naming
    }

    /// Gives `value` this name if it is a variable that has none, and the name is free.
    pub fn offer(&mut self, name: &str, value: Cell) {
        if value.is_var() && !self.0.values().any(|taken| taken == name) {
            self.0.entry(value).or_insert_with(|| name.to_owned());
        }
    }

    pub fn name(&self, variable: Cell) -> Option<&str> {
        self.0.get(&variable).map(String::as_str)
    }

    pub fn goal(&self, m: &Machine, goal: Cell) -> String {
        body(goal, WHOLE, &|part, priority| self.show(m, part, priority))
    }

    pub fn conjunct(&self, m: &Machine, goal: Cell) -> String {
        body(goal, CONJUNCT, &|part, priority| self.show(m, part, priority))
    }

    /// `Name = Value` for each variable of `scope` that is bound, or goes by another name.
    pub fn bindings(&self, m: &Machine, scope: Cell, most: usize) -> Vec<String> {
        let bound = named(scope).filter(|(name, value)| self.name(*value) != Some(name));
        (bound.take(most)).map(|(name, value)| format!("{} = {}", &*name, self.show(m, value, VALUE))).collect()
    }

    /// A variable without a name is `_`, or `_1` and so on if it comes twice.
    fn show(&self, m: &Machine, term: Cell, priority: u16) -> String {
        let (mut names, mut seen, mut count) = (Names::default(), FxHashSet::default(), 0);
        for variable in variables(term) {
            if let Some(name) = self.0.get(&variable) {
                names.insert(variable, name.clone());
            } else if !seen.insert(variable) && !names.contains_key(&variable) {
                count += 1;
                names.insert(variable, format!("_{count}"));
            }
        }
        show_operand(m, &m.heap, term, names, priority)
    }
}
