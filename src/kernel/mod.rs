//! A Jupyter kernel. `sockets` and `wire` speak the messaging protocol on one thread; `worker`
//! answers requests on another, where it runs cells through the same code as `hornbook check`.

mod connection;
mod info;
mod install;
mod keyboard;
mod sockets;
mod wire;
mod words;
mod worker;

use std::io;
use std::path::{Path, PathBuf};

use crate::engine::Engine;
use connection::Connection;
pub use install::{Installed, install, user_data_folder};

/// Why the kernel could not be installed or started.
#[derive(Debug, thiserror::Error)]
pub enum KernelError {
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("{} is not a usable connection file: {reason}", path.display())]
    Connection { path: PathBuf, reason: String },
    #[error("cannot listen on {address}: {reason}")]
    Listen { address: String, reason: String },
    #[error("cannot start the kernel: {0}")]
    Start(#[from] io::Error),
    #[error("`{0}` cannot name a kernel: use letters, digits, `-`, `_` and `.`, but no leading `.`")]
    Name(String),
    #[error("cannot find Jupyter's data folder: set JUPYTER_DATA_DIR")]
    NoDataFolder,
}

impl KernelError {
    fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |source| KernelError::File { path: path.to_owned(), source }
    }
}

/// Serves the front ends of a connection file until one of them shuts the kernel down.
///
/// A query may still be running on another thread when this returns: end the process.
pub fn run(connection_file: &Path, engine: Engine) -> Result<(), KernelError> {
    let connection = Connection::read(connection_file)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(sockets::serve(&connection, worker::spawn(engine)?))
}
