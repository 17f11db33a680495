//! Every integration test, in one binary because each binary costs a link.

mod diagnostics;
mod api;
mod api_serde;
mod command_line;
mod grading;
mod prolog;
mod terminal;
