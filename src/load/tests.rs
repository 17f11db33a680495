//! What loading reports, and what SWI-Prolog does otherwise. The rest is in `tests/prolog`.

use std::fs;
use std::path::PathBuf;

use super::text_goal;
use crate::heap::Cell;
use crate::library::Standard;
use crate::report::Reports;
use crate::stream::{Access, Files};
use crate::term::{Severity, Source, Term};
use crate::vm::{Machine, Stop};

use Severity::{Error, Warning};

struct Program(Machine);

impl Program {
    fn new() -> Program {
        let mut m = Machine::new(1 << 28, &Standard).unwrap();
        m.files = Files::new(Access::Everything);
        m.extensions.get::<Reports>().collected = Some(Vec::new());
        Program(m)
    }

    fn try_load(&mut self, name: &str, text: &str) -> Result<Option<()>, Stop> {
        let goal = text_goal(&mut self.0, Source::new(name, text)).ok().unwrap();
        self.0.once(goal, Cell::NIL, |_, _| ())
    }

    /// Loads a text, and gives the severity and line of each diagnostic.
    fn load(&mut self, name: &str, text: &str) -> Vec<(Severity, usize)> {
        self.try_load(name, text).unwrap().unwrap();
        self.reported()
    }

    fn reported(&mut self) -> Vec<(Severity, usize)> {
        let reported = self.0.extensions.get::<Reports>().collected.replace(Vec::new()).unwrap();
        reported
            .iter()
            .map(|report| (report.severity, report.primary.as_ref().map_or(0, |at| at.position().line)))
            .collect()
    }

    #[track_caller]
    fn proves(&mut self, goal: &str) {
        let goal = self.0.heap.import(&goal.parse::<Term>().unwrap()).unwrap();
        self.0.once(goal, Cell::NIL, |_, _| ()).unwrap().unwrap();
    }

    /// A file with these bytes, which goes when the machine does.
    fn saved(&mut self, bytes: &[u8]) -> PathBuf {
        let path = self.0.files.tmp_file("load", "").unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    fn consult(&mut self, bytes: &[u8]) -> Vec<(Severity, usize)> {
        let path = self.saved(bytes);
        self.proves(&format!("consult({path:?})"));
        self.reported()
    }
}

#[test]
fn a_mistake_loses_only_its_clause() {
    let mut program = Program::new();
    let text = "p(1).\np(a b).\np(2) :- 3.\nlength(_, _).\n:- fail.\n:- nowhere.\n7.\np(3).";
    let expected = [(Error, 2), (Error, 3), (Error, 4), (Warning, 5), (Error, 6), (Error, 7)];
    assert_eq!(program.load("a", text), expected);
    program.proves("findall(X, p(X), [1, 3])");
}

#[test]
fn clauses_that_are_apart_are_kept() {
    let mut program = Program::new();
    let text = "p(1).\nq.\np(2).\n:- discontiguous r/0.\nr.\ns.\nr.\n:- style_check(-discontiguous).\nq.";
    assert_eq!(program.load("a", text), [(Warning, 3)]);
    program.proves("findall(X, p(X), [1, 2])");
    assert_eq!(program.load("b", "t.\nu.\nt."), [(Warning, 3)]);
}

#[test]
fn singletons_are_reported() {
    let text = "a(X).\nb(_X, _, __x).\nc(_X, _X).\nd :- ( a(_X) ; b(_X) ).\ne :- ( a(X) ; b(X) ).\n\
                f :- ( a(X) ; b(X) ), c(X).\ng(X) :- ( a(X) -> b ; c(X) ).";
    assert_eq!(Program::new().load("a", text), [(Warning, 1), (Warning, 3), (Warning, 5)]);
}

#[test]
fn a_second_file_replaces_a_predicate() {
    let mut program = Program::new();
    program.load("a", "p(1). q(1).");
    assert_eq!(program.load("b", "p(2).\np(3)."), [(Warning, 1)]);
    program.proves("findall(X, p(X), [2, 3]), q(1)");
    assert_eq!(program.load("b", "p(4)."), []);
}

#[test]
fn a_programs_own_definition_wins_after_a_call() {
    let mut program = Program::new();
    let text = "p(X) :- between(1, 2, X). q :- not(true). r :- forall(true, fail).
                :- p(_), \\+ q, \\+ r.
                between(_, _, mine). not(_). forall(_, _). append(_, _, mine).";
    assert_eq!(program.load("a", text), []);
    program.proves("q, r, findall(X, p(X), [mine]), numlist(1, 2, [1, 2]), append([[a], [b]], [a, b])");
    program.load("a", "q :- not(true).");
    program.proves("\\+ q, between(1, 1, 1)");
}

#[test]
fn a_load_that_is_cut_short_leaves_nothing_behind() {
    for ending in ["halt", "throw(out)"] {
        let mut program = Program::new();
        let text = format!(":- module(m, []). :- set_prolog_flag(double_quotes, atom). :- {ending}.");
        assert!(program.try_load("a", &text).is_err());
        assert_eq!(program.load("b", "p(\"a\")."), []);
        program.proves("p(X), string(X), \\+ source_location(_, _)");
    }
}

#[test]
fn conditions_have_to_balance() {
    let text = ":- endif.\n:- if(nowhere).\n:- else.\np.";
    assert_eq!(Program::new().load("a", text), [(Error, 1), (Error, 2), (Error, 2)]);
}

#[test]
fn files_load_however_they_are_saved() {
    let text = "#!/usr/bin/env prolog\r\np('é').\r\nq().";
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let latin1 = b"% \xe9.\n:- encoding(iso_latin_1).\np('\xe9'). q.".to_vec();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16, latin1] {
        let mut program = Program::new();
        assert_eq!(program.consult(&bytes), []);
        program.proves("p('é'), q");
    }
}

#[test]
fn bad_bytes_matter_only_outside_comments() {
    assert_eq!(Program::new().consult(b"% \xe9\np :- /* \xe9 */ q.\nq :- r('\xe9')."), [(Warning, 3)]);
}

#[test]
fn a_file_that_loads_itself_ends() {
    let mut program = Program::new();
    let text = b":- source_location(F, _), consult(F).\np.\nterm_expansion(me, (:- include(F))) :- source_location(F, _).\nme.";
    assert_eq!(program.consult(text), [(Error, 4)]);
    program.proves("findall(x, p, [x])");
}

#[test]
fn make_loads_what_has_changed() {
    let mut program = Program::new();
    let path = program.saved(b"p(1).");
    program.proves(&format!("consult({path:?})"));
    fs::write(&path, "p(2).").unwrap();
    let file = fs::File::options().write(true).open(&path).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    program.proves("make, findall(X, p(X), [2])");
}

#[test]
fn clauses_can_be_typed() {
    let mut program = Program::new();
    let typed = "p(1).\np(\n2). end_of_file.\nlater.\n";
    program.0.streams.set_stdin(Box::new(typed.as_bytes()), false);
    program.proves("[user], findall(X, p(X), [1, 2]), read(later)");
}

#[test]
fn what_is_left_out_is_named() {
    let mut program = Program::new();
    program.proves("catch(use_module(library(http/json)), error(unsupported(F), _), true), F == http");
    program.proves("catch(thread_create(true, _), error(unsupported(F), _), true), F == threads");
    program.proves("\\+ exists_source(library(chr)), exists_source(library(clpfd)), \\+ current_op(_, _, #=)");
    program.load("a", "shell(snail).");
    program.proves("shell(snail)");
}

#[test]
fn aliases_name_folders() {
    let mut program = Program::new();
    let path = program.saved(b"p.");
    let (folder, name) = (path.parent().unwrap(), path.file_name().unwrap());
    program.proves(&format!("assertz(file_search_path(mine, {folder:?})), consult(mine({name:?})), p"));
}

#[test]
fn long_texts_and_deep_rules_load() {
    let mut program = Program::new();
    let facts: String = (0..3000).map(|n| format!("n({n}).\n")).collect();
    let rule = format!("g --> {}[].\nr(G) :- {}G.", "[a], ".repeat(20_000), "G, ".repeat(20_000));
    assert_eq!(program.load("a", &(facts + &rule)), []);
    program.proves("aggregate_all(count, n(_), 3000), phrase(g, L), length(L, 20000), r(true)");
}
