//! Every route to files and the environment, tried on a folder next to the one that is granted.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use hornbook::{Access, Engine};
use tempfile::TempDir;

use super::{engine, holds, raises};

/// Each succeeds only by learning something of the file `F` or its folder `D`.
const READS: &[&str] = &[
    "open(F, read, _)",
    "see(F)",
    "consult(F)",
    "ensure_loaded(F)",
    "load_files(F, [])",
    "use_module(F)",
    "format(string(T), ':- include(~q).', [F]), open_string(T, S), load_files(text, [stream(S)]), secret",
    "read_file_to_string(F, _, [])",
    "read_file_to_terms(F, _, [])",
    "csv_read_file(F, _, [match_arity(false)])",
    "exists_file(F)",
    "exists_directory(D)",
    "access_file(F, exist)",
    "size_file(F, _)",
    "time_file(F, _)",
    "directory_files(D, _)",
    "working_directory(_, D)",
    "absolute_file_name(F, _, [access(read)])",
    "atom_concat(D, '/*.pl', Pattern), expand_file_name(Pattern, [_|_])",
];

const WRITES: &[&str] = &[
    "open(F, write, _)",
    "open(F, append, _)",
    "tell(F)",
    "append(F)",
    "access_file(F, write)",
    "atom_concat(D, '/secret.pl', G), delete_file(G)",
    "atom_concat(D, '/secret.pl', G), atom_concat(D, '/moved', H), rename_file(G, H)",
    "atom_concat(D, '/new', G), open(G, write, _)",
    "atom_concat(D, '/new', G), make_directory(G)",
    "atom_concat(D, '/empty', G), delete_directory(G)",
];

/// `inside` and `inside_not`, with the same files in each and links from the first to the second.
fn folders() -> (TempDir, PathBuf, PathBuf) {
    let root = TempDir::new().unwrap();
    let [inside, outside] = ["inside", "inside_not"].map(|name| root.path().join(name));
    for folder in [&inside, &outside] {
        fs::create_dir_all(folder.join("empty")).unwrap();
        fs::write(folder.join("secret.pl"), ":- module(m, [secret/0]).\nsecret.\n").unwrap();
    }
    symlink(&outside, inside.join("door")).unwrap();
    symlink(outside.join("secret.pl"), inside.join("link.pl")).unwrap();
    symlink(outside.join("new"), inside.join("dangling")).unwrap();
    (root, inside, outside)
}

fn succeeds(access: &Access, goal: &str, folder: &Path, file: &Path) -> bool {
    let mut engine = engine(Engine::builder().access(access.clone()), "");
    let [folder, file] = [folder, file].map(|path| path.display().to_string());
    let goal = format!("D = '{folder}', F = '{file}', {goal}");
    engine.query(&*goal).holds().unwrap_or(false)
}

fn assert_untouched(folder: &Path) {
    assert!(fs::read(folder.join("secret.pl")).unwrap().ends_with(b"secret.\n"));
    assert!(folder.join("empty").is_dir() && !folder.join("new").exists());
}

#[test]
fn what_is_granted_can_be_reached() {
    for goal in READS.iter().chain(WRITES) {
        let (_root, inside, _) = folders();
        let (access, file) = (Access::ReadWrite(vec![inside.clone()]), inside.join("secret.pl"));
        assert!(succeeds(&access, goal, &inside, &file), "{goal}");
    }
}

#[test]
fn nothing_else_can() {
    let (_root, inside, outside) = folders();
    let access = Access::ReadWrite(vec![inside.clone()]);
    let climbing = inside.join("empty/../../inside_not");
    for goal in READS.iter().chain(WRITES) {
        for (access, folder, file) in [
            (&Access::None, &outside, outside.join("secret.pl")),
            (&access, &outside, inside.join("link.pl")),
            (&access, &inside.join("door"), inside.join("door/secret.pl")),
            (&access, &climbing, climbing.join("secret.pl")),
        ] {
            assert!(!succeeds(access, goal, folder, &file), "{goal} on {file:?}");
        }
    }
    let dangling = inside.join("dangling");
    for goal in [
        "open(F, write, _)",
        "atom_concat(D, '/door/secret.pl', G), atom_concat(D, '/mine', H), rename_file(G, H)",
        "atom_concat(D, '/secret.pl', G), atom_concat(D, '/door/new', H), rename_file(G, H)",
        "tmp_file('/../../inside_not/new', G), open(G, write, _)",
    ] {
        assert!(!succeeds(&access, goal, &inside, &dangling), "{goal}");
    }
    assert_untouched(&outside);
}

#[test]
fn leave_to_read_is_not_leave_to_write() {
    let (_root, inside, _) = folders();
    let (access, file) = (Access::Read(vec![inside.clone()]), inside.join("secret.pl"));
    for goal in WRITES.iter().chain(&["tmp_file_stream(text, _, _)"]) {
        assert!(!succeeds(&access, goal, &inside, &file), "{goal}");
    }
    assert_untouched(&inside);
}

#[test]
fn the_environment_needs_full_access() {
    let (_root, inside, _) = folders();
    let mut engine = engine(Engine::builder().access(Access::ReadWrite(vec![inside])), "");
    for goal in [
        "getenv('PATH', _)",
        "setenv(name, value)",
        "unsetenv('PATH')",
        "expand_file_name('$PATH', _)",
        "expand_file_name('~', _)",
    ] {
        raises(&mut engine, goal, "permission_error(_, _, _)");
    }
    holds(&mut engine, "catch(shell(true), error(unsupported(_), _), Refused = yes), Refused == yes");
}
