//! Every integration test, in one binary because each binary costs a link.

mod diagnostics;
mod grading;
mod prolog;
