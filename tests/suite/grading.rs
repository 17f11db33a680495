//! `hornbook test`, run on the files in `tests/grading`.
