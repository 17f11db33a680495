//! Runs plunit tests from Rust: a project's own, or a teacher's against many submissions.
//!
//! `sitting` runs tests in one engine and decides their verdicts. It takes the tests out of the
//! engine first, so no Prolog code keeps the score. `exam` grades: `enclosure` shuts the tests away,
//! `submission` reads a student's file, and `report` writes the marks.

mod enclosure;
mod exam;
#[cfg(test)]
mod prolog_tests;
mod report;
mod row;
mod sitting;
mod submission;
mod survey;

pub use crate::plunit::{Finding, Verdict};
pub use enclosure::Indicator;
pub use exam::Exam;
pub use report::{Table, junit, summary, write_csv};
pub use row::{Row, TestResult};
pub use sitting::{Conditions, run_files};
