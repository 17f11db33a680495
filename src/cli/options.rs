//! The options for loading files and running goals. Those that swipl has mean the same here.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches, Parser, ValueEnum};

use super::SUBCOMMANDS;
use super::limits::LimitOptions;
use crate::session::AnswerLimit;

/// Loads Prolog files, and answers queries from -e, a pipe or the terminal
#[derive(Parser)]
#[command(name = "hornbook", version, args_override_self = true)]
pub struct Options {
    /// Files to load. Words after the last `.pl` file are arguments for the program
    #[arg(value_name = "FILE")]
    words: Vec<PathBuf>,

    /// Print the answers to QUERY, then exit
    #[arg(short = 'e', value_name = "QUERY", allow_hyphen_values = true)]
    pub queries: Vec<String>,

    /// The most answers to print for a query, or `all`
    #[arg(long, value_name = "N", default_value = "10", allow_negative_numbers = true)]
    pub limit: AnswerLimit,

    /// Run GOAL after loading, and exit if it fails
    #[arg(short = 'g', value_name = "GOAL", allow_hyphen_values = true)]
    pub goals: Vec<String>,

    /// Run GOAL in place of the REPL, such as `halt`
    #[arg(short = 't', value_name = "GOAL", allow_hyphen_values = true)]
    toplevel: Option<String>,

    /// Load FILE, whatever its name
    #[arg(short = 's', short_alias = 'l', value_name = "FILE")]
    scripts: Vec<PathBuf>,

    /// Load FILE before the others, unless it is `none`
    #[arg(short = 'f', value_name = "FILE")]
    init_file: Option<PathBuf>,

    /// Print no banner
    #[arg(
        short, long, action = clap::ArgAction::Set, num_args = 0..=1, require_equals = true, value_name = "BOOL",
        default_value = "false", default_missing_value = "true", hide_default_value = true, hide_possible_values = true,
    )]
    pub quiet: bool,

    /// What a reported error does [default: errors while loading give status 2]
    #[arg(long, value_name = "ACTION", alias = "on_error")]
    pub on_error: Option<Action>,

    /// What a warning does
    #[arg(long, value_name = "ACTION", alias = "on_warning", default_value = "print")]
    pub on_warning: Action,

    /// Options of swipl that change nothing here.
    #[arg(
        short = 'O', long = "no-tty", hide = true, action = clap::ArgAction::Count,
        aliases = ["nosignals", "no-signals", "no-packs", "no-pce", "no-threads", "no-debug", "nodebug"],
    )]
    _ignored: u8,

    #[arg(
        long = "tty", hide = true, num_args = 0..=1, require_equals = true,
        aliases = ["signals", "packs", "pce", "threads", "debug", "debug-on-error", "table-space", "table_space"],
    )]
    _ignored_setting: Option<Option<String>>,

    /// Arguments for the program, in the flag argv
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,

    #[command(flatten)]
    pub limits: LimitOptions,

    /// The flag os_argv.
    #[arg(skip)]
    pub command_line: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Action {
    /// Nothing more
    Print,
    /// Do not exit with status 0
    Status,
    /// The same, and run no goal after a load that had one
    Halt,
}

impl Options {
    /// Exits with a message if the arguments are wrong, or ask for help.
    pub fn from_arguments(arguments: &[OsString]) -> Options {
        let lines = (SUBCOMMANDS.iter()).map(|(name, about, _)| format!("\n  {name:<9}{about}"));
        let commands = format!("Commands, each with its own --help:{}", String::from_iter(lines));
        let mut command = Options::command().after_help(commands);
        let mut parse = |count: usize| {
            let matches = command.try_get_matches_from_mut(&arguments[..count])?;
            Ok((Options::from_arg_matches(&matches)?, count))
        };
        // All that follows a script is its own, as is an option that Hornbook does not have
        // once the program's arguments have begun.
        let script = (1..arguments.len()).find(|&index| is_script(&arguments[index]));
        let up_to_script = script.and_then(|index| parse(index + 1).ok());
        let (mut options, count) = up_to_script
            .filter(|(options, _)| options.words.len() == 1 && options.arguments.is_empty())
            .map_or_else(|| parse(arguments.len()), Ok)
            .unwrap_or_else(|error: clap::Error| {
                let longest = (1..arguments.len()).rev().find_map(|count| parse(count).ok());
                let is_unknown = error.kind() == clap::error::ErrorKind::UnknownArgument;
                (longest.filter(|(options, _)| is_unknown && !options.split_words().1.is_empty()))
                    .unwrap_or_else(|| error.exit())
            });
        options.command_line = arguments.iter().map(|word| word.to_string_lossy().into_owned()).collect();
        let rest = &options.command_line[count..];
        let rest = rest.strip_prefix(&["--".to_owned()]).unwrap_or(rest);
        options.arguments.extend_from_slice(rest);
        options
    }

    /// The goal that takes the place of the REPL.
    pub fn toplevel_goal(&self) -> Option<&str> {
        self.toplevel.as_deref().filter(|&goal| goal != "prolog")
    }

    /// The words that name files, and the rest.
    fn split_words(&self) -> (&[PathBuf], &[PathBuf]) {
        let is_source = |word: &Path| {
            let extension = word.extension().unwrap_or_default().to_ascii_lowercase();
            ["pl", "plt", "pro", "prolog"].iter().any(|&known| extension == known)
        };
        let sources = self.words.iter().take_while(|word| is_source(word)).count();
        self.words.split_at(sources.max(1).min(self.words.len()))
    }

    /// The files to load, in order.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let init_file = (self.init_file.iter()).filter(|file| file.as_os_str() != "none");
        init_file.chain(&self.scripts).chain(self.split_words().0)
    }

    /// The flag argv.
    pub fn argv(&self) -> Vec<String> {
        let words = self.split_words().1.iter().map(|word| word.to_string_lossy().into_owned());
        words.chain(self.arguments.clone()).collect()
    }
}

/// Whether `word` names a file whose `#!` line runs Hornbook.
fn is_script(word: &OsStr) -> bool {
    // Reading from a pipe would take away what is then to be loaded.
    let file = Path::new(word).is_file().then(|| File::open(word));
    let first = file.and_then(|file| BufReader::new(file.ok()?.take(256)).lines().next()?.ok());
    first.is_some_and(|line| line.starts_with("#!") && line.contains("hornbook"))
}
