//! The `hornbook` command: its arguments and its exit status.

mod batch;
mod check;
mod explain;
#[cfg(feature = "jupyter")]
mod kernel;
mod limits;
mod options;
mod parallel;
mod run;
mod test;

use std::ffi::OsString;
use std::process::ExitCode;

/// A subcommand's name, its line in `--help`, and its function. That gets the arguments from the
/// name on, as a `clap::Parser` expects them.
type Subcommand = (&'static str, &'static str, fn(&[OsString]) -> ExitCode);

const SUBCOMMANDS: &[Subcommand] = &[
    ("check", "Compare notebooks with their recorded output", check::main),
    ("explain", "Show why a goal succeeds or fails, or its search tree", explain::main),
    #[cfg(feature = "jupyter")]
    ("kernel", "Install or run the Jupyter kernel", kernel::main),
    ("test", "Run plunit tests, or grade submissions with them", test::main),
];

/// Runs the command with the process's arguments.
pub fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().collect();
    let is_asked_for = |(name, ..): &&Subcommand| arguments.get(1).is_some_and(|word| word == name);
    match SUBCOMMANDS.iter().find(is_asked_for) {
        Some((_, _, subcommand)) => subcommand(&arguments[1..]),
        None => run::main(&options::Options::from_arguments(&arguments)),
    }
}
