//! Every integration test, in one binary because each binary costs a link.

mod api;
mod api_serde;
mod check;
mod command;
mod command_line;
mod constraints;
mod diagnostics;
mod explanations;
mod grading;
mod kernel;
mod layers;
mod limits;
mod persistency;
mod properties;
mod random_programs;
mod saving;
mod support;
mod tabling;
mod terminal;
