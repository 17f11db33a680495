//! How places, goals and clauses are put to the reader.

use std::path::Path;

use super::tree::{Node, Role};
use crate::compile::{Control, head_and_body};
use crate::database::{Clause, ClauseKind, Origin};
use crate::heap::{Atom, Cell};
use crate::report::words::{excerpt, show_operand};
use crate::report::{Located, Sources};
use crate::syntax::Names;
use crate::vm::Machine;

/// The priorities of a goal on its own, and of one among others.
pub const WHOLE: u16 = 1200;
pub const CONJUNCT: u16 = 999;

/// Control constructs that are nested deeper than this are written as any other term.
const SPACED_DEPTH: usize = 7;

/// Goals with the spaces around their control constructs that people write. `show` writes the rest.
pub fn body(goals: Cell, priority: u16, show: &dyn Fn(Cell, u16) -> String) -> String {
    excerpt(&spaced(goals, priority, show, 0))
}

fn spaced(goal: Cell, priority: u16, show: &dyn Fn(Cell, u16) -> String, depth: usize) -> String {
    let part = |part, priority| spaced(part, priority, show, depth + 1);
    let infix = |left, operator, right, own: u16| {
        let text = format!("{}{operator}{}", part(left, own - 1), part(right, own));
        if own > priority { format!("({text})") } else { text }
    };
    match (Control::of(goal), goal.unpack(Atom::NOT_PROVABLE)) {
        _ if depth == SPACED_DEPTH => show(goal, priority),
        (Some(Control::And(left, right)), _) => infix(left, ", ", right, 1000),
        (Some(Control::Or(left, right)), _) => infix(left, " ; ", right, 1100),
        (Some(Control::IfThen { condition, then, soft }), _) => {
            infix(condition, if soft { " *-> " } else { " -> " }, then, 1050)
        }
        (_, Some([negated])) => format!("\\+ {}", part(negated, 900)),
        _ => show(goal, priority),
    }
}

/// `file:line`, without the file's folder.
pub fn place(m: &Machine, origin: Origin) -> Option<String> {
    let source = m.extensions.find::<Sources>()?.get(origin.source)?;
    let file = Path::new(source.name()).file_name()?.to_string_lossy();
    let line = source.line(origin.offset as usize);
    Some(format!("{}:{line}", excerpt(&file)))
}

/// The same for a clause, which may have been asserted.
pub fn clause_place(m: &Machine, origin: Origin) -> String {
    place(m, origin).unwrap_or_else(|| "asserted".to_owned())
}

/// A node for a clause. Its text is written afresh, so that it has no comments or line breaks.
pub fn clause_node(m: &Machine, clause: &Clause, role: Role) -> Node {
    let (head, goals) = head_and_body(clause.stored.term().deref());
    let names = names(m, clause);
    let show = |part, priority| show_operand(m, &m.heap, part, names.clone(), priority);
    let text = match clause.kind {
        ClauseKind::Rule => format!("{} :- {}", show(head, CONJUNCT), body(goals, WHOLE, &show)),
        _ => show(head, CONJUNCT),
    };
    Node { via: clause_place(m, clause.origin), ..Node::new(role, text) }
}

/// The names of a clause's variables. An asserted clause has none, and nor has what a grammar rule
/// adds, so those are numbered.
pub fn names(m: &Machine, clause: &Clause) -> Names<Cell> {
    let mut names = Located::clause(m, clause).map_or_else(Names::default, |text| text.names());
    for (index, variable) in clause.stored.term().variables().into_iter().enumerate() {
        names.entry(variable).or_insert_with(|| format!("_G{index}"));
    }
    names
}
