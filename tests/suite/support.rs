//! What several files of the suite need.

use std::path::{Path, PathBuf};

use hornbook::{Builder, Engine};

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// An engine that has loaded `program` without a warning.
#[track_caller]
pub fn engine_with(program: &str, builder: Builder) -> Engine {
    let mut engine = builder.build().unwrap();
    let warnings = engine.consult(program).unwrap();
    assert!(warnings.is_empty(), "{warnings:?}");
    engine
}
