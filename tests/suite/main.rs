//! Every integration test, in one binary because each binary costs a link.

mod grading;
mod prolog;
