//! What a node of the search tree says: its goals and bindings, with one name for each variable
//! all the way down a branch.

use rustc_hash::FxHashSet;

use super::frame::{Context, Field, Frame, Kind, Site, State, first_few, named, scope};
use super::naming::{Naming, variables};
use super::tree::{Node, Role};
use crate::heap::Cell;
use crate::vm::{Machine, Throws};

/// The most variables that keep their names, and the most whose values go on an edge.
const NAMES: usize = 100;
pub const BINDINGS: usize = 8;

/// The node for a goal in `caller`, and the list of the goals that wait for it.
pub fn goal_node(m: &mut Machine, context: Context, goal: Cell, site: Site, caller: Frame) -> Throws<(Node, Cell)> {
    let (naming, bindings) = rename(m, context, site.scope())?;
    let outer = caller.get(Field::Waiting).items();
    let outer = outer.filter(|_| caller.kind() == Kind::Own);
    let waiting = first_few(&mut m.heap, site.waiting().chain(outer));
    let mut own = Vec::new();
    for named in variables(goal).filter_map(|it| Some((naming.name(it)?, it))) {
        if !own.contains(&named) {
            own.push(named);
        }
    }
    let pending = scope(&mut m.heap, own)?;
    context.set(&mut m.heap, State::Pending, pending)?;
    let node = Node {
        bindings,
        waiting: waiting.iter().map(|&it| naming.conjunct(m, it)).collect(),
        ..Node::new(Role::Goal, naming.conjunct(m, goal))
    };
    Ok((node, m.heap.list(&waiting)?))
}

/// Names the new variables of `clause`, a scope, and forgets those that are bound. Gives the names,
/// and the bindings since the last node.
pub fn rename(m: &mut Machine, context: Context, clause: Cell) -> Throws<(Naming, Vec<String>)> {
    let (query, known) = (context.top().site().scope(), context.get(State::Names));
    let mut all: Vec<_> = (named(query).chain(named(known)).chain(named(context.get(State::Pending))))
        .map(|(name, value)| (name.to_string(), value))
        .collect();
    let mut naming = Naming::default();
    (all.iter()).for_each(|(name, value)| naming.offer(name, *value));
    for (name, value) in named(clause).take(NAMES) {
        if value.is_var() && naming.name(value).is_none() {
            let name = fresh_name(&name, all.iter().map(|(taken, _)| &**taken));
            naming.offer(&name, value);
            all.push((name, value));
        }
    }
    let mut seen = FxHashSet::default();
    all.retain(|(name, value)| naming.name(*value) == Some(name) && seen.insert(*value));
    let newest = all.iter().skip(all.len().saturating_sub(NAMES));
    let names = scope(&mut m.heap, newest.map(|(name, value)| (&**name, *value)))?;
    context.set(&mut m.heap, State::Names, names)?;
    let bindings = naming.bindings(m, context.get(State::Pending), BINDINGS);
    Ok((naming, bindings))
}

/// `Next`, or else `Next_2`, `Next_3` and so on: one more than any that is taken.
fn fresh_name<'a>(name: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let number = |other: &str| match other.strip_prefix(name)? {
        "" => Some(1),
        suffix => suffix.strip_prefix('_')?.parse::<u32>().ok(),
    };
    match taken.filter_map(number).max() {
        Some(last) => format!("{name}_{}", u64::from(last) + 1),
        None => name.to_owned(),
    }
}
