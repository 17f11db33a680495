//! `hornbook kernel`: registers the Jupyter kernel, and is what Jupyter then starts.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use super::batch::{exit, refusal};
use super::limits::LimitOptions;
use crate::kernel::{self, Installed};
use crate::repl::Status;

/// Installs or runs the Jupyter kernel
#[derive(Parser)]
#[command(name = "hornbook kernel", bin_name = "hornbook kernel")]
enum Command {
    /// Register this executable as a kernel
    Install {
        /// The kernel's name. With `jswipl`, notebooks made for that kernel open on this one
        #[arg(long, default_value = "hornbook")]
        name: String,

        /// Install under DIR/share/jupyter [default: JUPYTER_DATA_DIR, or your Jupyter data folder]
        #[arg(long, value_name = "DIR")]
        prefix: Option<PathBuf>,
    },
    /// Serve a front end, as Jupyter asks it to
    Run {
        /// The addresses and the key
        connection_file: PathBuf,

        #[command(flatten)]
        limits: LimitOptions,
    },
}

pub fn main(arguments: &[OsString]) -> ExitCode {
    let done = Command::parse_from(arguments).perform();
    exit(done.map(|()| Status::Success).map_err(|error| refusal(error.to_string())))
}

impl Command {
    fn perform(self) -> Result<(), Box<dyn Error>> {
        match self {
            Command::Run { connection_file, limits } => kernel::run(&connection_file, limits.builder().build()?)?,
            Command::Install { name, prefix } => {
                let data = prefix.map_or_else(kernel::user_data_folder, |prefix| Ok(prefix.join("share/jupyter")))?;
                let Installed { folder, displaced } = kernel::install(&name, &data)?;
                let kept =
                    displaced.map(|file| format!("The kernel that had this name is kept as {}\n", file.display()));
                // The work is done, whether or not anyone reads this.
                let _ = write!(
                    io::stdout(),
                    "Installed the kernel {name} in {}\n{}",
                    folder.display(),
                    kept.unwrap_or_default()
                );
            }
        }
        Ok(())
    }
}
