//! The REPL on a pseudo-terminal.
#![cfg(all(unix, feature = "cli"))]

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};
use tempfile::TempDir;

use crate::command::HORNBOOK;

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const UP: &str = "\x1b[A";

/// The line editor switches bracketed paste on once it has the terminal.
const EDITING: &str = "\x1b[?2004h";

struct Terminal(PtySession);

impl Terminal {
    /// Starts the command in `home`, without colour.
    fn start(home: &Path, arguments: &[&str]) -> Terminal {
        Terminal::start_with(home, arguments, "1")
    }

    fn start_with(home: &Path, arguments: &[&str], no_colour: &str) -> Terminal {
        let mut command = Command::new(HORNBOOK);
        command.args(arguments).current_dir(home).env_remove("HORNBOOK_HISTORY");
        command.env("HOME", home).env("TERM", "xterm").env("NO_COLOR", no_colour);
        Terminal(spawn_command(command, Some(60_000)).unwrap())
    }

    /// Waits for `text`, and gives what came before it.
    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        self.0.exp_string(&text.replace('\n', "\r\n")).unwrap()
    }

    fn presses(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).and_then(|_| self.0.flush()).unwrap();
        self
    }

    /// Presses `keys` at the next `prompt`.
    #[track_caller]
    fn at(&mut self, prompt: &str, keys: &str) -> &mut Self {
        self.sees(EDITING);
        self.sees(prompt);
        self.presses(keys)
    }

    #[track_caller]
    fn asks(&mut self, query: &str) -> &mut Self {
        self.at("?- ", &format!("{query}\r"))
    }

    #[track_caller]
    fn exits_with(mut self, status: i32) {
        self.0.exp_eof().unwrap();
        let ending = self.0.process().wait().unwrap();
        assert!(matches!(ending, WaitStatus::Exited(_, code) if code == status), "{ending:?}");
    }
}

fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    let maze = "door(a, b). door(b, a).\nwander(X) :- door(X, Y), wander(Y).\n";
    fs::write(home.path().join("labyrinth.pl"), maze).unwrap();
    home
}

#[test]
fn the_tracer_takes_single_keys_and_shows_in_the_prompt() {
    let home = home();
    let mut repl = Terminal::start(home.path(), &["labyrinth.pl"]);
    repl.asks("trace, wander(a).").sees("Call: (1) wander(a) ? ");
    repl.presses("\r").sees("creep\n   Call: (2) door(a, Y)  at labyrinth.pl:2 ? ");
    repl.presses("s").sees("skip\n   Exit: (2) door(a, b)  by labyrinth.pl:1 ? ");
    repl.presses("a").sees("abort\n");
    repl.at("[trace] ?- ", "notrace.\r").sees("true.");
    repl.at("?- ", CTRL_D);
    repl.exits_with(0);
}

#[test]
fn one_key_asks_for_the_next_answer_or_all_or_none() {
    let home = home();
    let mut repl = Terminal::start(home.path(), &[]);
    repl.sees("Hornbook");
    repl.asks("between(1, 15, X).").sees("X = 1");
    repl.presses(";").sees(" ;\nX = 2");
    repl.presses(" ").sees(" ;\nX = 3");
    repl.presses("?").sees("Enter to stop.\nX = 3");
    repl.presses("a").sees("X = 14 ;\nX = 15.\n");
    repl.asks("repeat.").sees("true");
    repl.presses("\r").sees(" .\n");
    repl.asks("member(X, [1, 2]), X < 2.").sees("X = 1");
    repl.presses(";").sees(" ;\nfalse.\n");
    repl.at("?- ", CTRL_D);
    repl.exits_with(0);
}

#[test]
fn queries_span_lines_and_may_be_pasted() {
    let home = home();
    let mut repl = Terminal::start(home.path(), &["-q"]);
    repl.asks("?- between(1,").at("|    ", "\r").sees("full stop");
    repl.at("|    ", "inf, X) {2}.\r").sees("X = 1 ;\nX = 2 .\n");
    repl.asks("X is 1 + 1.\rY is 2 +\r2.").sees("X = 2.");
    repl.sees("Y = 4.");
    repl.asks("abandoned(").at("|    ", CTRL_C);
    repl.asks("halt(3).");
    repl.exits_with(3);
}

#[test]
fn only_a_flood_is_shortened() {
    let home = home();
    let mut repl = Terminal::start(home.path(), &["-q"]);
    repl.asks("numlist(1, 300, L).").sees("299, 300].");
    let shown = repl.asks("numlist(1, 9000, L).").sees("add `, print(L)`");
    assert!(shown.contains(", ...") && !shown.contains("8999"), "{shown}");
}

#[test]
fn history_outlives_the_session_and_names_complete() {
    let home = home();
    let mut first = Terminal::start(home.path(), &["-q"]);
    first.asks("[laby\t].").sees("true.");
    first.asks("doo\t(a, X).").sees("X = b.");
    first.asks("X is 6 *").at("|    ", "7.\r").sees("X = 42.");
    first.at("?- ", CTRL_D);
    first.exits_with(0);
    Terminal::start(home.path(), &["-q"]).asks(UP).sees("X = 42.");
}

#[test]
fn brackets_light_up_unless_colour_is_off() {
    let home = home();
    let mut coloured = Terminal::start_with(home.path(), &["-q"], "");
    coloured.at("?- ", "X = f(')')").sees("f\x1b[36m\x1b[1m(\x1b[0m')')");
    let mut plain = Terminal::start(home.path(), &[]);
    let shown = plain.sees("?- ") + &plain.presses("X = f(a), fail. foo.\r").sees("foo/0");
    let mut escapes = shown.split("\x1b[").skip(1);
    assert!(escapes.all(|rest| rest.chars().find(char::is_ascii_alphabetic) != Some('m')), "{shown:?}");
}

#[test]
fn a_loop_gets_a_hint_and_ctrl_c_keeps_the_database() {
    let home = home();
    let mut repl = Terminal::start(home.path(), &["-q", "labyrinth.pl"]);
    repl.asks("assertz(kept(1)), wander(a).").sees("still running");
    repl.presses(CTRL_C).sees("interrupted: `wander(");
    repl.asks("kept(X).").sees("X = 1.");
    repl.asks("read(X).").at("|: ", CTRL_C).sees("interrupted");
    repl.asks("kept(X).").sees("X = 1.");
}

#[test]
fn ctrl_c_ends_a_command_that_has_no_prompt() {
    let home = home();
    let mut command = Terminal::start(home.path(), &["-e", "writeln(go), repeat, fail", "-e", "true"]);
    command.sees("go\n");
    command.presses(CTRL_C).sees("interrupted");
    command.exits_with(130);
}

#[test]
fn programs_read_terms_clauses_and_keys() {
    let home = home();
    let mut repl = Terminal::start(home.path(), &["-q"]);
    repl.asks("write('Name? '), read(X).").at("Name? ", "f(\r").at("|: ", "ann).\r").sees("X = f(ann).");
    repl.asks("read(X).").at("|: ", CTRL_D).sees("X = end_of_file.");
    repl.asks("[user].").at("|: ", "twice(X, Y) :- Y is 2*X.\r").at("|: ", CTRL_D).sees("true.");
    repl.asks("time(listing(twice)).").sees("twice(");
    repl.sees("inferences");
    repl.asks("twice(2, N), writeln(N), get_single_char(C).").sees("4\n");
    repl.presses("y").sees("C = 121.");
}

#[test]
fn errors_and_runaway_recursion_return_to_the_prompt() {
    let home = home();
    let file = home.path().join("work.pl");
    fs::write(&file, "up(N) :- M is N + 1, up(M), true(M).\ntrue(_).").unwrap();
    let mut repl = Terminal::start(home.path(), &["-q", "--memory-limit", "8M", "work.pl"]);
    repl.asks("up(0).").sees("memory");
    repl.asks("likes(ann, bob).").sees("does not add a fact");
    fs::write(&file, "up(done).").unwrap();
    let later = SystemTime::now() + Duration::from_secs(5);
    fs::File::options().write(true).open(&file).unwrap().set_modified(later).unwrap();
    repl.asks("make, up(X).").sees("X = done.");
    repl.asks("halt.");
    repl.exits_with(0);
}

#[test]
fn the_tracer_takes_one_key_at_each_port() {
    let home = home();
    let mut repl = Terminal::start(home.path(), &["-q", "labyrinth.pl"]);
    repl.asks("trace, door(a, X).").sees("door(a, X) ? ");
    assert_eq!(repl.presses(" ").sees("creep\n"), "");
    repl.sees("door(a, b)");
    repl.sees(" ? ");
    repl.presses("n").sees("X = b");
}
