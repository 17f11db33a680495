//! The options for loading files and running goals. Those that swipl has mean the same here.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches, Parser, ValueEnum};

use super::SUBCOMMANDS;
use super::limits::LimitOptions;
use crate::session::AnswerLimit;

/// Loads Prolog files, and answers queries from -e, a pipe or the terminal
#[derive(Parser)]
#[command(name = "hornbook", version, args_override_self = true)]
pub struct Options {
    /// Files to load. From the first later word that is not named like one, arguments for the program
    #[arg(value_name = "FILE")]
    words: Vec<PathBuf>,

    /// Print the answers to QUERY, then exit
    #[arg(short = 'e', value_name = "QUERY", allow_hyphen_values = true)]
    pub queries: Vec<String>,

    /// The most answers to print for a query, or `all`
    #[arg(
        long,
        value_name = "N",
        default_value = "10",
        allow_negative_numbers = true
    )]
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
    #[arg(short, long)]
    pub quiet: bool,

    /// What a reported error does [default: errors while loading give status 2]
    #[arg(long, value_name = "ACTION", alias = "on_error")]
    pub on_error: Option<Action>,

    /// What a warning does
    #[arg(
        long,
        value_name = "ACTION",
        alias = "on_warning",
        default_value = "print"
    )]
    pub on_warning: Action,

    /// Options of swipl that change nothing here.
    #[arg(
        short = 'O', long = "no-tty", hide = true, action = clap::ArgAction::Count,
        aliases = ["nosignals", "no-signals", "no-packs", "no-pce", "no-threads", "no-debug", "nodebug"],
    )]
    _ignored: u8,

    /// Arguments for the program, in the flag argv
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,

    #[command(flatten)]
    pub limits: LimitOptions,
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
        let commands = format!(
            "Commands, each with its own --help:{}",
            String::from_iter(lines)
        );
        let command = Options::command().after_help(commands);
        Options::from_arg_matches(&command.get_matches_from(arguments)).unwrap_or_else(|e| e.exit())
    }

    /// The goal that takes the place of the REPL.
    pub fn toplevel_goal(&self) -> Option<&str> {
        self.toplevel.as_deref().filter(|&goal| goal != "prolog")
    }

    /// The words that name files, and the rest.
    fn split_words(&self) -> (&[PathBuf], &[PathBuf]) {
        let is_source = |word: &Path| {
            let extension = word.extension().unwrap_or_default().to_ascii_lowercase();
            ["pl", "plt", "pro", "prolog"]
                .iter()
                .any(|&known| extension == known)
        };
        let words = self.words.iter().enumerate();
        let files = words.take_while(|&(index, word)| index == 0 || is_source(word));
        self.words.split_at(files.count())
    }

    /// The files to load, in order.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let init_file = (self.init_file.iter()).filter(|file| file.as_os_str() != "none");
        init_file.chain(&self.scripts).chain(self.split_words().0)
    }

    /// The flag argv. As in swipl, it has the name of the command only if no file is loaded.
    pub fn argv(&self) -> Vec<String> {
        let program = self.files().next().is_none().then(|| "hornbook".to_owned());
        let words = self
            .split_words()
            .1
            .iter()
            .map(|word| word.to_string_lossy().into_owned());
        (program
            .into_iter()
            .chain(words)
            .chain(self.arguments.clone()))
        .collect()
    }
}
