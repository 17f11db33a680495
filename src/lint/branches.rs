//! Finding the variables of a rule that no one path through its body uses twice.

use rustc_hash::FxHashMap;

use crate::compile::Control;
use crate::heap::{Atom, Cell};

/// For each variable of `rule`, by its bits, whether all its uses are in different branches of
/// disjunctions. That is so if the innermost construct around each two uses in a row is one.
pub(super) fn used_apart(rule: Cell) -> FxHashMap<u64, bool> {
    let mut uses: FxHashMap<u64, (usize, bool)> = FxHashMap::default();
    // The constructs around the current goal: when each was entered, and if it is a disjunction.
    let mut around: Vec<(usize, bool)> = Vec::new();
    let (mut pending, mut now) = (vec![(rule, 0)], 0);
    while let Some((goal, depth)) = pending.pop() {
        now += 1;
        around.truncate(depth);
        let control = Control::of(goal);
        around.push((now, matches!(control, Some(Control::Or(..)))));
        let is_rule = depth == 0 && goal.as_compound().is_some_and(|rule| rule.arity() == 2 && is_neck(rule.name()));
        if let Some(construct) = goal.as_compound().filter(|_| is_rule || control.is_some()) {
            pending.extend(construct.args().rev().map(|part| (part, depth + 1)));
            continue;
        }
        for variable in goal.subterms().filter(|part| part.is_var()) {
            let is_apart = uses.get(&variable.bits()).is_none_or(|&(last, so_far)| {
                so_far && around[around.partition_point(|&(entered, _)| entered <= last) - 1].1
            });
            uses.insert(variable.bits(), (now, is_apart));
        }
    }
    uses.into_iter().map(|(variable, (_, is_apart))| (variable, is_apart)).collect()
}

fn is_neck(name: Atom) -> bool {
    matches!(name, Atom::NECK | Atom::GRAMMAR_RULE | Atom::MATCH_RULE)
}
