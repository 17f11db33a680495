//! Turns a row into the command that runs it on each Prolog system.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::groups::Row;
use crate::measure::Gap;
use crate::{benches_folder, program};

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Hornbook,
    Swipl,
    Gplc,
}

/// GNU Prolog neither collects garbage nor grows its stacks (sizes in KB) or its atom table.
/// The stacks must stay under 2 GB in all.
const GNU_LIMITS: [(&str, &str); 5] = [
    ("GLOBALSZ", "1200000"),
    ("LOCALSZ", "400000"),
    ("TRAILSZ", "250000"),
    ("CSTRSZ", "100000"),
    ("MAX_ATOM", "1000000"),
];

/// A command, and the scratch folder that it runs in.
pub struct Job {
    system: System,
    pub folder: PathBuf,
    pub words: Vec<String>,
    /// How many processes one measurement averages over.
    pub processes: u32,
}

impl System {
    pub const ALL: [System; 3] = [System::Hornbook, System::Swipl, System::Gplc];

    pub fn name(self) -> &'static str {
        match self {
            System::Hornbook => "hornbook",
            System::Swipl => "swipl",
            System::Gplc => "gplc",
        }
    }

    /// Writes the row's program for this system, and gives the command that runs it.
    pub fn prepare(self, row: &Row) -> Result<Job, Gap> {
        let field = |name: &str| row.field(&format!("{}-{name}", self.name())).or(row.field(name));
        if let Some(reason) = field("skip") {
            return Err(Gap::Absent(reason));
        }
        let folder = scratch_folder().join(row.id()).join(self.name());
        fs::create_dir_all(&folder)?;
        let mut sources = field("sources").unwrap_or_default();
        if self == System::Gplc {
            sources.push_str(" drivers/gplc.pl");
        }
        let goal = field("goal").unwrap_or_else(|| "true".into());
        program::write(&folder, &field("preamble").unwrap_or_default(), &sources, &goal)?;
        let words = field("command")
            .unwrap_or_else(|| self.usual_command())
            .split_whitespace()
            .map(|word| expand(word, &folder))
            .collect::<Result<_, _>>()?;
        let processes = field("processes").map_or(Ok(1), |count| count.parse());
        let processes = processes.map_err(|error| Gap::Failed(format!("processes: {error}")))?;
        Ok(Job { system: self, folder, words, processes })
    }

    fn usual_command(self) -> String {
        let arguments = format!("-q -g bench_main -t halt {}", program::FILE);
        match self {
            System::Hornbook => format!("$HORNBOOK {arguments}"),
            System::Swipl => format!("swipl -O {arguments}"),
            System::Gplc => "$SCRATCH/program".into(),
        }
    }
}

pub fn scratch_folder() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers")
}

fn expand(word: &str, folder: &Path) -> Result<String, Gap> {
    if word == "$HORNBOOK" {
        let built = option_env!("CARGO_BIN_EXE_hornbook").map(Into::into);
        let path = std::env::var_os("HORNBOOK").or(built);
        let path = path.ok_or_else(|| Gap::Absent("no binary; set $HORNBOOK".into()))?;
        return Ok(std::path::absolute(path)?.display().to_string());
    }
    if word == "$CORES" {
        return Ok(std::thread::available_parallelism()?.to_string());
    }
    Ok(word.replace("$SCRATCH", &folder.to_string_lossy()).replace("$BENCHES", &benches_folder().to_string_lossy()))
}

impl Job {
    /// Compiles the program, on the system that does so ahead of the timed run.
    pub fn build(&self) -> Result<(), Gap> {
        if self.system != System::Gplc {
            return Ok(());
        }
        let output = Command::new("gplc")
            .args(["--no-top-level", "--no-redef-error", "--no-singl-warn", "-o", "program"])
            .arg(program::FILE)
            .current_dir(&self.folder)
            .output()
            .map_err(|error| Gap::cannot_start("gplc", &error))?;
        if output.status.success() {
            return Ok(());
        }
        let log = self.folder.join("build.log");
        fs::write(&log, [output.stdout, output.stderr].concat())?;
        Err(Gap::Failed(format!("does not compile; see {}", log.display())))
    }

    pub fn environment(&self) -> &'static [(&'static str, &'static str)] {
        if self.system == System::Gplc { &GNU_LIMITS } else { &[] }
    }

    /// The command as a line to paste into a shell.
    pub fn shell_line(&self) -> String {
        let quote = |word: &str| {
            let is_plain = word.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
            if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
        };
        let settings = self.environment().iter().map(|(name, value)| format!("{name}={value}"));
        let words: Vec<String> = settings.chain(self.words.iter().map(|word| quote(word))).collect();
        format!("cd {} && {}", quote(&self.folder.to_string_lossy()), words.join(" "))
    }
}
