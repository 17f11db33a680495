//! Runs Hornbook beside `swipl -O` and `gplc`, one process for each row and system, and prints
//! the results as Markdown. benches/README.md describes the options and how to add rows.

mod groups;
mod measure;
mod program;
mod report;
mod systems;

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use groups::Row;
use measure::{Measurement, Outcome};
use report::Comparison;
use systems::System;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: cargo bench --bench peers -- [FILTER...] [--scale N] [--best-of N] \
                     [--timeout SECONDS] [--saved-peers] [--commands]";

struct Options {
    filters: Vec<String>,
    scale: f64,
    best_of: u32,
    timeout: Duration,
    saved_peers: bool,
    print_commands: bool,
}

impl Options {
    fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let mut options = Options {
            filters: Vec::new(),
            scale: 1.0,
            best_of: 1,
            timeout: Duration::from_secs(120),
            saved_peers: false,
            print_commands: false,
        };
        while let Some(argument) = arguments.next() {
            let mut number = || {
                let value = arguments.next().and_then(|text| text.parse::<f64>().ok());
                value
                    .filter(|value| value.is_finite() && *value > 0.0)
                    .ok_or_else(|| format!("{argument} needs a positive number\n{USAGE}"))
            };
            match argument.as_str() {
                "--bench" => {}
                "--scale" => options.scale = number()?,
                "--best-of" => options.best_of = number()?.ceil() as u32,
                "--timeout" => options.timeout = Duration::try_from_secs_f64(number()?)?,
                "--saved-peers" => options.saved_peers = true,
                "--commands" => options.print_commands = true,
                _ if argument.starts_with('-') => return Err(USAGE.into()),
                _ => options.filters.push(argument),
            }
        }
        Ok(options)
    }

    fn selects(&self, row: &Row) -> bool {
        let id = row.id();
        self.filters.is_empty() || self.filters.iter().any(|filter| id.contains(filter))
    }
}

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this program too, but without `--bench`.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}

/// Runs the selected rows, and tells whether no system failed or gave a different answer.
fn run() -> Result<bool> {
    let options = Options::parse(std::env::args().skip(1))?;
    let mut groups = groups::load(&benches_folder().join("groups"), options.scale)?;
    for group in &mut groups {
        group.rows.retain(|row| options.selects(row));
    }
    groups.retain(|group| !group.rows.is_empty());
    if groups.is_empty() {
        return Err(format!("no GROUP/ROW contains {}", options.filters.join(" or ")).into());
    }
    if options.print_commands {
        groups.iter().flat_map(|group| &group.rows).for_each(print_commands);
        return Ok(true);
    }
    let mut sound = true;
    for group in &groups {
        report::print_heading(&group.title);
        let mut comparisons = Vec::new();
        for row in &group.rows {
            let comparison = Comparison {
                name: row.name.clone(),
                outcomes: System::ALL.map(|system| outcome(system, row, &options)),
            };
            report::print_row(&comparison);
            sound &= comparison.is_sound();
            comparisons.push(comparison);
        }
        report::print_summary(&comparisons);
    }
    Ok(sound)
}

fn benches_folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/benches"))
}

fn print_commands(row: &Row) {
    println!("# {}", row.id());
    for system in System::ALL {
        match system.prepare(row).and_then(|job| job.build().map(|()| job)) {
            Ok(job) => println!("{}", job.shell_line()),
            Err(gap) => println!("# {}: {gap}", system.name()),
        }
    }
}

fn outcome(system: System, row: &Row, options: &Options) -> Outcome {
    let job = system.prepare(row)?;
    let is_peer = system != System::Hornbook;
    if is_peer
        && options.saved_peers
        && let Some(saved) = Measurement::saved(&job)
    {
        return Ok(saved);
    }
    job.build()?;
    let best = measure::best_of(&job, options.best_of, options.timeout)?;
    if is_peer {
        best.save(&job)?;
    }
    Ok(best)
}
