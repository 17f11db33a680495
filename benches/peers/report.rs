//! Prints a group's results as a Markdown table. Ratios compare CPU times, which other work on
//! the machine disturbs less than wall times.

use std::collections::BTreeMap;

use crate::measure::{Gap, Measurement, Outcome};
use crate::systems::System;

/// One row's outcomes, in the order of [`System::ALL`].
pub struct Comparison {
    pub name: String,
    pub outcomes: [Outcome; 3],
}

const PEERS: [System; 2] = [System::Swipl, System::Gplc];

impl Comparison {
    pub fn is_sound(&self) -> bool {
        let failed = |outcome: &Outcome| matches!(outcome, Err(Gap::Failed(_) | Gap::Io(_)));
        self.answers_agree() && !self.outcomes.iter().any(failed)
    }

    fn on(&self, system: System) -> Option<&Measurement> {
        self.outcomes[system as usize].as_ref().ok()
    }

    fn answers_agree(&self) -> bool {
        let answers: Vec<u64> = self.outcomes.iter().flatten().map(|run| run.answer).collect();
        answers.windows(2).all(|pair| pair[0] == pair[1])
    }

    /// How many times faster Hornbook is than `peer`, where both gave the same answer.
    fn speedup(&self, peer: System) -> Option<f64> {
        let (ours, theirs) = (self.on(System::Hornbook)?, self.on(peer)?);
        (ours.answer == theirs.answer).then(|| theirs.cpu_seconds / ours.cpu_seconds)
    }
}

pub fn print_heading(title: &str) {
    println!("### {title}\n");
    println!("CPU time (wall time) in ms, and peak memory in MB.\n");
    println!("| Row | Hornbook | MB | swipl -O | MB | gplc | MB | vs swipl | vs gplc | Answers |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|---|");
}

pub fn print_row(comparison: &Comparison) {
    let figures = comparison.outcomes.each_ref().map(|outcome| match outcome {
        Ok(run) => format!(
            "{} ({}) | {:.0}",
            milliseconds(run.cpu_seconds),
            milliseconds(run.wall_seconds),
            run.peak_bytes as f64 / 1e6
        ),
        Err(Gap::Absent(_)) => "- | -".into(),
        Err(_) => "FAILED | -".into(),
    });
    let speedups = PEERS.map(|peer| comparison.speedup(peer).map_or("-".into(), times));
    let answers = match comparison.outcomes.iter().flatten().count() {
        0 | 1 => "unchecked",
        _ if comparison.answers_agree() => "agree",
        _ => "DIFFER",
    };
    let (name, figures, speedups) = (&comparison.name, figures.join(" | "), speedups.join(" | "));
    println!("| {name} | {figures} | {speedups} | {answers} |");
}

/// Prints the geometric means, then the reason for every gap in the table.
pub fn print_summary(comparisons: &[Comparison]) {
    let means = PEERS.map(|peer| {
        let logs: Vec<f64> = comparisons.iter().filter_map(|row| row.speedup(peer)).map(f64::ln).collect();
        if logs.is_empty() {
            return "-".into();
        }
        let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        format!("**{}** ({} of {})", times(mean), logs.len(), comparisons.len())
    });
    println!("| **Geometric mean** | | | | | | | {} | |\n", means.join(" | "));

    let mut gaps: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for comparison in comparisons {
        for (system, outcome) in System::ALL.iter().zip(&comparison.outcomes) {
            if let Err(gap) = outcome {
                let reason = format!("{} {gap}", system.name());
                gaps.entry(reason).or_default().push(&comparison.name);
            }
        }
    }
    for (reason, names) in &gaps {
        let rows = if names.len() == comparisons.len() { "all rows".into() } else { names.join(", ") };
        println!("- {reason} ({rows})");
    }
    if !gaps.is_empty() {
        println!();
    }
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.*}", usize::from(seconds < 0.1), seconds * 1e3)
}

fn times(ratio: f64) -> String {
    format!("{ratio:.2}x")
}
