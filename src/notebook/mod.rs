//! Replays notebooks and compares each cell with its recorded output.
//!
//! `document` reads a file in either format, `check` runs its cells as the kernel would, `compare`
//! finds the differences, `update` rewrites them, and `report` tells of them.

mod check;
mod compare;
mod document;
mod export;
mod ipynb;
mod jswipl;
mod lossy;
mod report;
mod update;

pub use check::{Replay, check};
pub use compare::Difference;
pub use document::{Cell, Notebook, NotebookError, is_ipynb};
pub use report::{CellReport, Outcome, Report, Totals, Verdict, junit};
pub use update::UpdateError;
