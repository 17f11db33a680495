//! Every integration test, in one binary because each binary costs a link.

mod api;
mod api_serde;
mod check;
mod command_line;
mod constraints;
mod diagnostics;
mod explanations;
mod grading;
mod kernel;
mod limits;
mod properties;
mod random_programs;
mod saving;
mod tabling;
mod terminal;
