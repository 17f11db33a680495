//! However an editor saves the sample programs, they load as the same clauses.

use std::fs;
use std::path::Path;

use hornbook::Engine;

/// Each way of saving a text, with its name.
fn saved_forms(text: &str) -> [(&'static str, Vec<u8>); 7] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [
        ("CR", text.replace('\n', "\r").into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("no final newline", text.trim_end().into()),
        ("a script", format!("#!/usr/bin/env hornbook\n{text}").into()),
        ("Latin-1", [b"% caf\xe9\n", text.as_bytes()].concat()),
        ("UTF-16", utf16),
        ("byte-order mark", windows.into()),
    ]
}

/// The number of warnings from loading these bytes, and the listing of the program.
fn loaded(bytes: &[u8]) -> (usize, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("program.pl");
    fs::write(&path, bytes).unwrap();
    let mut engine = Engine::new().unwrap();
    let warnings = engine.consult_file(&path).unwrap();
    let listing = engine.query("with_output_to(string(S), listing)").value("S");
    (warnings.len(), listing.unwrap())
}

#[test]
fn a_first_line_with_a_hash_is_skipped_with_a_warning() {
    assert_eq!(loaded(b"# Exercise 1\np(1).\n"), (1, loaded(b"p(1).\n").1));
}

#[test]
fn the_way_of_saving_changes_nothing() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs");
    // The others load a file or a large library.
    for name in ["hanoi.pl", "maze.pl", "missionaries.pl", "search.pl"] {
        let text = fs::read_to_string(folder.join(name)).unwrap();
        let clean = loaded(text.as_bytes());
        assert!(clean.1.as_ref().is_some_and(|listing| listing.contains(":-")));
        for (form, bytes) in saved_forms(&text) {
            assert_eq!(loaded(&bytes), clean, "{name} saved as {form}");
        }
    }
}

#[test]
fn a_text_may_start_with_a_hash_as_a_file_may() {
    let warnings = Engine::new().unwrap().consult_named("text", "# Title\np.");
    assert_eq!(warnings.unwrap().len(), 1);
}
