//! How places and clauses are put to the reader.

use std::path::Path;

use super::tree::{Node, Role};
use crate::compile::head_and_body;
use crate::database::{Clause, ClauseKind, Origin};
use crate::heap::Cell;
use crate::report::words::{excerpt, show_named};
use crate::report::{Located, Sources};
use crate::syntax::Names;
use crate::vm::Machine;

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
    let (names, (head, body)) = (
        names(m, clause),
        head_and_body(clause.stored.term().deref()),
    );
    let mut text = show_named(m, &m.heap, head, names.clone());
    if clause.kind == ClauseKind::Rule {
        text = format!("{text} :- {}", show_named(m, &m.heap, body, names));
    }
    Node {
        via: clause_place(m, clause.origin),
        ..Node::new(role, text)
    }
}

/// The names of a clause's variables. An asserted clause has none, and nor has what a grammar rule
/// adds, so those are numbered.
pub fn names(m: &Machine, clause: &Clause) -> Names<Cell> {
    let mut names = Located::clause(m, clause).map_or_else(Names::default, |text| text.names());
    for (index, variable) in clause.stored.term().variables().into_iter().enumerate() {
        names
            .entry(variable)
            .or_insert_with(|| format!("_G{index}"));
    }
    names
}
