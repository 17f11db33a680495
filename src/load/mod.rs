//! Loading programs: consult, directives, expansion, grammar rules, declarations and imports.
//!
//! The loader never runs Prolog. It reads and adds clauses in a loop (`reading`), and stops with a
//! task when it meets a directive or a term that a hook may expand. The driver in
//! `prelude/system/loading.pl` performs the task and asks for the next. A text with no such task
//! loads without the driver. Loads nest, and their state (`state`) is a stack that the driver's
//! cleanup pops however a load ends.

mod cells;
mod clauses;
mod conditions;
mod context;
mod declarations;
mod expansion;
mod files;
pub mod grammar;
mod imports;
mod inspection;
mod locate;
mod modules;
mod reading;
mod state;
#[cfg(test)]
mod tests;
mod texts;
mod warnings;

pub use cells::{begin_cell, cell_goal, notebook_goal, running_cell};
pub use clauses::{claim, current_text};
pub use state::Loader;

use crate::builtins::Chapter;
use crate::heap::Cell;
use crate::report::Sources;
use crate::term::Source;
use crate::vm::{Machine, Throws};

/// The chapters of this layer.
pub const CHAPTERS: &[Chapter] = &[
    files::CHAPTER,
    reading::CHAPTER,
    context::CHAPTER,
    declarations::CHAPTER,
    modules::CHAPTER,
    grammar::CHAPTER,
    expansion::CHAPTER,
    inspection::CHAPTER,
];

/// A goal that loads a text into `user`, as consult/1 loads a file. The text replaces any that was
/// loaded under the same name. Only the host calls this, while no goal is running.
pub fn text_goal(m: &mut Machine, source: Source) -> Throws<Cell> {
    state::end_loads(m, 0);
    m.ensure_lasting_room(source.text().len())?;
    let number = m.extensions.get::<Sources>().add(source);
    Ok(m.heap.structure("$load_text", &[Cell::count(number as usize)])?)
}
