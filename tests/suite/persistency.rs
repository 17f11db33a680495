//! library(persistency) loses nothing, whatever has happened to its file.

use std::fs;
use std::path::PathBuf;

use hornbook::{Access, Builder, Engine};
use tempfile::TempDir;

use crate::support::engine_with;

const PROGRAM: &str = ":- use_module(library(persistency)).
    :- persistent note(text:any).
    notes(Text) :- findall(Note, note(Note), Notes), format(string(Text), '~q', [Notes]).
    fault(Goal, Name) :- catch((Goal, Name = none), error(Formal, _), functor(Formal, Name, _)).";

struct Journal {
    folder: TempDir,
    path: PathBuf,
}

impl Journal {
    fn holding(bytes: &[u8]) -> Journal {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes.db");
        fs::write(&path, bytes).unwrap();
        Journal { folder, path }
    }

    fn writable(&self) -> Builder {
        Engine::builder().access(Access::ReadWrite(vec![self.folder.path().into()]))
    }

    /// A new engine, and the error of attaching the file to it.
    fn attach(&self, builder: Builder) -> (Engine, String) {
        let mut engine = engine_with(PROGRAM, builder.stderr(std::io::sink()));
        let fault = fault(&mut engine, &format!("db_attach({:?}, [])", self.path));
        (engine, fault)
    }

    fn notes(&self) -> String {
        notes(&mut self.attach(self.writable()).0)
    }
}

fn fault(engine: &mut Engine, goal: &str) -> String {
    engine.query(format!("fault(({goal}), Name)")).value("Name").unwrap().unwrap()
}

fn notes(engine: &mut Engine) -> String {
    engine.query("notes(Text)").value("Text").unwrap().unwrap()
}

#[test]
fn a_file_cut_anywhere_in_its_last_line_keeps_the_rest() {
    let (whole, last) = ("\u{feff}assert(note(a)).\r\n", "assert(note(f(1.5,'é).'))).");
    for cut in 0..last.len() {
        let journal = Journal::holding(&[whole.as_bytes(), &last.as_bytes()[..cut]].concat());
        let (mut engine, attaching) = journal.attach(journal.writable());
        assert_eq!([attaching, fault(&mut engine, "assert_note(b)")], ["none", "none"], "{cut}");
        assert_eq!(notes(&mut engine), "[a,b]");
        let torn =
            if cut == 0 { String::new() } else { format!("% {}\n", String::from_utf8_lossy(&last.as_bytes()[..cut])) };
        assert_eq!(fs::read_to_string(&journal.path).unwrap(), format!("{whole}{torn}assert(note(b)).\n"));
    }
}

#[test]
fn other_damage_is_an_error() {
    let cases: [(&[u8], _); 3] = [
        (b"assert(note('a)).\nassert(note(b)).", "syntax_error"),
        (b"assert(note(caf\xe9)).\n", "io_error"),
        (b"\xff\xfea\0.\0", "io_error"),
    ];
    for (bytes, expected) in cases {
        let journal = Journal::holding(bytes);
        assert_eq!(journal.attach(journal.writable()).1, expected);
    }
}

#[test]
fn the_sandbox_refuses_and_nothing_changes() {
    let journal = Journal::holding(b"assert(note(a)).\n");
    assert_eq!(journal.attach(Engine::builder()).1, "permission_error");
    let (mut engine, _) = journal.attach(Engine::builder().access(Access::Read(vec![journal.folder.path().into()])));
    for change in ["assert_note(b)", "retract_note(a)", "retractall_note(_)", "db_sync(gc(always))"] {
        assert_eq!([fault(&mut engine, change), notes(&mut engine)], ["permission_error", "[a]"]);
    }
    assert_eq!(journal.notes(), "[a]");
}

#[test]
fn a_relative_name_outlasts_a_change_of_directory() {
    let journal = Journal::holding(b"");
    let goal = format!(
        "working_directory(_, {:?}), db_attach('notes.db', []), make_directory(sub), working_directory(_, sub), assert_note(a)",
        journal.folder.path()
    );
    assert_eq!(fault(&mut engine_with(PROGRAM, journal.writable()), &goal), "none");
    assert_eq!(journal.notes(), "[a]");
}

#[test]
fn compacting_after_a_reload_that_was_stopped_keeps_everything() {
    let journal = Journal::holding(b"assert(note(a)). assert(note(b)). retract(note(a)). assert(note(c)).\n");
    let (mut engine, _) = journal.attach(journal.writable());
    let goal = "forall(between(1, 50, N), (Limit is 4 * N, call_with_inference_limit(db_sync(reload), Limit, _), db_sync(gc)))";
    assert_eq!(fault(&mut engine, goal), "none");
    assert_eq!(journal.notes(), "[b,c]");
}

#[cfg(unix)]
#[test]
fn compacting_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let journal = Journal::holding(b"assert(note(a)). assert(note(b)). retract(note(a)).\n");
    let real = journal.folder.path().join("real.db");
    fs::rename(&journal.path, &real).unwrap();
    symlink(&real, &journal.path).unwrap();
    fs::set_permissions(&real, PermissionsExt::from_mode(0o600)).unwrap();
    assert_eq!(fault(&mut journal.attach(journal.writable()).0, "db_sync(gc)"), "none");
    assert!(fs::read_to_string(&real).unwrap().ends_with(").\nassert(note(b)).\n"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(fs::read_dir(journal.folder.path()).unwrap().count(), 2);
}
