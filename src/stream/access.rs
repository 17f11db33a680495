//! The sandbox: which paths a program may reach.
//!
//! A path is judged by where it really leads, after `..` and symbolic links, and that real path is
//! the one then used. A program cannot make links, so it cannot change the answer in between.

use std::io;
use std::path::{Component, Path, PathBuf};

/// What a program may do with files and the environment.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub enum Access {
    /// Nothing.
    #[default]
    None,
    /// Read files under these folders.
    Read(Vec<PathBuf>),
    /// Read and write files under these folders.
    ReadWrite(Vec<PathBuf>),
    /// All that the process may do, including use of the environment.
    Everything,
}

/// What is about to be done with a path.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Intent {
    Read,
    Write,
    /// Delete or rename the name itself, which may be a link.
    Unlink,
}

impl Access {
    /// Replaces each folder by its real path, so that later changes of directory or of links do
    /// not move the sandbox.
    pub(super) fn anchor(&mut self, directory: &Path) {
        if let Self::Read(folders) | Self::ReadWrite(folders) = self {
            *folders = folders.iter().filter_map(|folder| real(&directory.join(folder))).collect();
        }
    }

    /// The path to use for the absolute `path`, if it is allowed.
    pub(super) fn permit(&self, path: PathBuf, intent: Intent) -> Option<PathBuf> {
        let folders = match self {
            Self::Everything => return Some(path),
            Self::ReadWrite(folders) => folders,
            Self::Read(folders) if intent == Intent::Read => folders,
            Self::Read(_) | Self::None => return None,
        };
        let inside = |path: &PathBuf| folders.iter().any(|folder| path.starts_with(folder));
        let path = normalize(&path);
        match intent {
            Intent::Unlink => Some(real(path.parent()?).filter(inside)?.join(path.file_name()?)),
            Intent::Read | Intent::Write => real(&path).filter(inside),
        }
    }
}

/// Removes `.` and `..` from an absolute path, without asking the file system.
pub(super) fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(normal.pop()),
            _ => normal.push(component),
        }
    }
    normal
}

/// Where `path` leads, even if its last parts do not exist yet. `None` if that cannot be known,
/// as for a dangling link.
fn real(path: &Path) -> Option<PathBuf> {
    use io::ErrorKind::{NotADirectory, NotFound};
    let missing = |error: io::Error| matches!(error.kind(), NotFound | NotADirectory);
    let existing = path.ancestors().find(|part| !part.symlink_metadata().is_err_and(missing))?;
    let mut real = existing.canonicalize().ok()?;
    real.extend(path.strip_prefix(existing).ok()?);
    Some(real)
}
