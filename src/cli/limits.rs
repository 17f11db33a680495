//! The options that limit a program, for any subcommand to flatten into its own.

use std::time::Duration;

use crate::engine::{Builder, Engine};
use crate::stream::Access;

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// Stop each load, goal or query after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,

    /// Stop each load, goal or query after this many calls
    #[arg(long, value_name = "N")]
    pub inference_limit: Option<u64>,

    /// The most memory to use, such as 128M or 4G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = size, aliases = ["stack-limit", "stack_limit"])]
    pub memory_limit: Option<usize>,

    /// Deny the program all files and the environment
    #[arg(long)]
    pub sandbox: bool,

    /// Collect garbage at every step, to test the collector
    #[arg(long, hide = true)]
    pub stress: bool,
}

impl LimitOptions {
    /// An engine with these limits, which may reach every file unless it is sandboxed.
    pub fn builder(&self) -> Builder {
        let mut builder = Engine::builder().constant_collection(self.stress);
        if !self.sandbox {
            builder = builder.access(Access::Everything);
        }
        if let Some(limit) = self.time_limit {
            builder = builder.time_limit(limit);
        }
        if let Some(limit) = self.inference_limit {
            builder = builder.inference_limit(limit);
        }
        if let Some(limit) = self.memory_limit {
            builder = builder.memory_limit(limit);
        }
        builder
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    (text.parse().ok())
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a positive number of seconds, such as 10 or 0.5")
}

/// Bytes, with an optional K, M, G or T for powers of 1024.
pub fn size(text: &str) -> Result<usize, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match &*unit.to_ascii_uppercase() {
        "" | "B" => Some(0),
        "K" | "KB" | "KIB" => Some(1),
        "M" | "MB" | "MIB" => Some(2),
        "G" | "GB" | "GIB" => Some(3),
        "T" | "TB" | "TIB" => Some(4),
        _ => None,
    };
    let number = number.trim().parse().ok().filter(|&number: &f64| number > 0.0);
    (number.zip(power))
        .map(|(number, power)| (number * 1024_f64.powi(power)) as usize)
        .ok_or("expected a size, such as 128M or 4G")
}
