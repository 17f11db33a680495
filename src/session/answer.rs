//! An answer as the toplevel writes it, in SWI-Prolog's manner.
//!
//! Variables with identical values are chained: `X = Y, Y = 1`. Those that start with `_` are
//! listed only on request. A variable that the query did not name is `_` if it occurs once, and
//! else `_A`, `_B`.

use std::fmt;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtins::io::flags;
use crate::engine::Answer;
use crate::library::PreludeFile;
use crate::syntax::{Names, WriteOptions, Writer, cycle_points, is_symbol_char};
use crate::term::{NodeId, Term};
use crate::vm::Machine;

/// The most that is written of one answer. A term with much sharing can have no end in practice.
const MAX_BYTES: usize = 64 << 20;

/// What is still written of each value after that.
const GLIMPSE_BYTES: usize = 80;

/// The text of an answer.
pub struct ShownAnswer {
    /// The terms that it shows.
    pub terms: Answer,
    lines: Vec<Line>,
    /// The listed variables in order, each with the index of the line that has its value.
    variables: Vec<(String, Option<usize>)>,
}

/// `X = Y, Y = value`, or a residual goal with no names.
struct Line {
    names: Vec<String>,
    /// Empty for an unbound variable.
    value: String,
}

impl ShownAnswer {
    /// `portrayed` is what to write in place of `plain`, if anything.
    pub fn new(plain: &Answer, portrayed: Option<&Answer>, m: &mut Machine) -> ShownAnswer {
        let (lists_all, operators) = (flags::prints_anonymous(m), m.scopes.for_reading());
        let is_listed = |name: &str| lists_all || !name.starts_with('_');
        let answer = portrayed.unwrap_or(plain);
        let mut groups = groups(plain, answer, is_listed);
        let goals: Vec<Term> = answer.residual_goals().iter().map(unqualified).collect();
        let names = name_nodes(answer, is_listed, &mut groups, &goals);
        let mut room = MAX_BYTES.min(m.memory_limit() / 4);
        let mut write = |term: &Term, options| {
            let writer = Writer::new(term, operators, WriteOptions { portrayed: portrayed.is_some(), ..options })
                .with_names(&names);
            let text = writer.text(term.root(), room.max(GLIMPSE_BYTES));
            room = room.saturating_sub(text.len());
            text
        };
        let mut lines = Vec::new();
        let mut line_of = FxHashMap::default();
        for Group { names, value } in groups {
            if !value.is_var() || names.len() > 1 {
                line_of.extend(names.iter().map(|name| (name.clone(), lines.len())));
                let value = (!value.is_var()).then(|| write(&value, WriteOptions::ANSWER));
                let value = value.unwrap_or_default();
                lines.push(Line { names, value });
            }
        }
        let goal_options = WriteOptions { priority: 999, ..WriteOptions::ANSWER };
        lines.extend(goals.iter().map(|goal| Line { names: Vec::new(), value: write(goal, goal_options) }));
        let listed = answer.bindings().filter(|(name, _)| is_listed(name));
        let variables = listed.map(|(name, _)| (name.to_owned(), line_of.get(name).copied()));
        let variables = variables.collect();
        ShownAnswer { terms: plain.clone(), lines, variables }
    }

    /// Each listed variable and the text of its value, for a table. An unbound one has a name.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.variables.iter().map(|(name, line)| {
            let value = line.map(|line| match &self.lines[line] {
                Line { names, value } if value.is_empty() => &names[names.len() - 1],
                line => &line.value,
            });
            (&**name, &**value.unwrap_or(name))
        })
    }

    /// The text of each residual goal.
    pub fn goals(&self) -> impl Iterator<Item = &str> {
        let goals = self.lines.iter().filter(|line| line.names.is_empty());
        goals.map(|line| &*line.value)
    }

    /// Cuts each value down to `chars` characters. Returns the name of the first that was longer.
    pub fn shorten(&mut self, chars: usize) -> Option<String> {
        let mut first = None;
        for line in &mut self.lines {
            if let Some(name) = line.names.last()
                && let Some((end, _)) = line.value.char_indices().nth(chars)
            {
                let end = line.value[..end].rfind(", ").map_or(end, |comma| comma + 1);
                line.value.replace_range(end.., " ...");
                first.get_or_insert_with(|| name.clone());
            }
        }
        first
    }

    /// The full stop that can follow this answer without joining its last token.
    pub fn full_stop(&self) -> &'static str {
        match self.lines.last() {
            Some(line) if line.value.ends_with(is_symbol_char) => " .",
            _ => ".",
        }
    }
}

impl fmt::Display for ShownAnswer {
    /// Writes a binding or a goal on each line, or `true`, without the final `.` or `;`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.lines.is_empty() {
            return f.write_str("true");
        }
        for (index, Line { names, value }) in self.lines.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ",\n" })?;
            let sides = names.iter().chain(Some(value).filter(|v| !v.is_empty()));
            if names.is_empty() {
                f.write_str(value)?;
            }
            for (index, (left, right)) in sides.clone().zip(sides.skip(1)).enumerate() {
                write!(f, "{}{left} = {right}", if index == 0 { "" } else { ", " })?;
            }
        }
        Ok(())
    }
}

/// Variables whose values are identical.
struct Group {
    names: Vec<String>,
    value: Term,
}

fn groups(answer: &Answer, shown: &Answer, is_listed: impl Fn(&str) -> bool) -> Vec<Group> {
    let mut groups = IndexMap::<_, Group>::new();
    for ((name, value), (_, shown)) in answer.bindings().zip(shown.bindings()).filter(|((name, _), _)| is_listed(name))
    {
        // Terms are equal as variants, and identical if they also have the same variables.
        let variables: Vec<NodeId> = occurrences([value]).into_keys().collect();
        let group = (groups.entry((value.clone(), variables)))
            .or_insert_with(|| Group { names: Vec::new(), value: shown.clone() });
        group.names.push(name.to_owned());
    }
    groups.into_values().collect()
}

/// The variables of terms in one graph, in order, and whether each is written more than once.
fn occurrences<'a>(roots: impl IntoIterator<Item = &'a Term>) -> IndexMap<NodeId, bool> {
    let (mut variables, mut visits) = (IndexMap::new(), FxHashMap::<NodeId, u8>::default());
    for root in roots {
        let mut pending = vec![root.clone()];
        while let Some(term) = pending.pop() {
            if term.is_var() {
                let known = variables.entry(term.root());
                known.and_modify(|again| *again = true).or_insert(false);
            } else if term.arity() > 0 {
                // Entering a compound twice is enough to see its variables repeat.
                let count = visits.entry(term.root()).or_default();
                if *count < 2 {
                    *count += 1;
                    pending.extend(term.args().rev());
                }
            }
        }
    }
    variables
}

/// Names the variables and the cycles. A cycle that is no variable's value gains a group.
fn name_nodes(
    answer: &Answer,
    is_listed: impl Fn(&str) -> bool,
    groups: &mut Vec<Group>,
    goals: &[Term],
) -> Names<NodeId> {
    let unbound = || answer.bindings().filter(|(_, value)| value.is_var());
    let hidden = unbound().filter(|(name, _)| !is_listed(name));
    let mut names: Names<NodeId> = (hidden.chain(unbound().filter(|(name, _)| is_listed(name))))
        .map(|(name, value)| (value.root(), name.to_owned()))
        .collect();
    let shown: Vec<Term> = (groups.iter().map(|group| &group.value).chain(goals).cloned()).collect();
    let Some(graph) = shown.first() else {
        return names;
    };
    let taken: FxHashSet<&str> = answer.bindings().map(|(name, _)| name).collect();
    let is_free = |name: &String| !taken.contains(&**name);
    let mut letters = (0..).map(letter_name).filter(is_free);
    for (variable, again) in occurrences(&shown) {
        let fresh = || again.then(|| letters.next()).flatten().unwrap_or("_".into());
        names.entry(variable).or_insert_with(fresh);
    }
    let owners: Names<NodeId> =
        (groups.iter()).filter_map(|group| Some((group.value.root(), group.names.last()?.clone()))).collect();
    let mut cycle_names = (1..).map(|number| format!("_S{number}")).filter(is_free);
    for point in cycle_points(graph, &shown.iter().map(Term::root).collect::<Vec<_>>()) {
        let name = owners.get(&point).cloned().or_else(|| {
            let name = cycle_names.next()?;
            let (names, value) = (vec![name.clone()], graph.at(point));
            groups.push(Group { names, value });
            Some(name)
        });
        names.extend(name.map(|name| (point, name)));
    }
    names
}

/// `_A` to `_Z`, then `_A_1` and so on, which no cycle is called.
fn letter_name(number: usize) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    match number / 26 {
        0 => format!("_{letter}"),
        round => format!("_{letter}_{round}"),
    }
}

/// A residual goal without a module that the user need not type.
fn unqualified(goal: &Term) -> Term {
    let is_implied = |name: &str| name == "user" || PreludeFile::named(name).is_some();
    match goal.as_compound(":") {
        Some([module, inner]) if module.as_atom().is_some_and(is_implied) => inner,
        _ => goal.clone(),
    }
}
