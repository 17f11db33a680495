//! Running the `hornbook` command, and comparing what it prints with a file.
#![cfg(feature = "cli")]

use std::io::{Read, Write};
use std::path::{MAIN_SEPARATOR, Path};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use tempfile::TempDir;

pub const HORNBOOK: &str = env!("CARGO_BIN_EXE_hornbook");

/// A temporary folder that holds these files, each a name and a text.
pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Both output streams, as a terminal would show them.
pub fn shown(program: &Path, options: &[&str], input: &str) -> String {
    let (mut output, writer) = io::pipe().unwrap();
    let mut child = Command::new(HORNBOOK)
        .args(options)
        .arg(program)
        .stdin(Stdio::piped())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    (child.stdin.take().unwrap().write_all(input.as_bytes())).unwrap();
    let mut text = String::new();
    output.read_to_string(&mut text).unwrap();
    child.wait().unwrap();
    without_folder(&text, program)
}

/// `text` as it would be if `program` were in the working directory.
pub fn without_folder(text: &str, program: &Path) -> String {
    let folder = program.parent().unwrap().display();
    text.replace(&format!("{folder}{MAIN_SEPARATOR}"), "")
}

/// Checks that the file holds `actual`. With `BLESS` in the environment, makes it so.
#[track_caller]
pub fn check_file(path: &Path, actual: &str) {
    if env::var_os("BLESS").is_some() {
        fs::write(path, actual).unwrap();
    }
    let expected = fs::read_to_string(path).unwrap();
    assert!(actual == expected, "{} is now:\n{actual}", path.display());
}
