//! Changes to a file that happen in full or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::access::Intent;
use super::{FileError, Files};

impl Files {
    /// The last byte of a file, unless it is empty.
    pub fn last_byte(&self, path: impl AsRef<Path>) -> Result<Option<u8>, FileError> {
        self.attempt(path, Intent::Read, |path| {
            let (mut file, mut last) = (File::open(path)?, [0]);
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(1)))?;
            Ok((file.read(&mut last)? > 0).then_some(last[0]))
        })
    }

    /// Adds all of `bytes` to a file, or none. The file is made if need be.
    pub fn append(&self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), FileError> {
        self.attempt(path, Intent::Write, |path| {
            let mut file = File::options().create(true).append(true).open(path)?;
            let length = file.metadata()?.len();
            file.write_all(bytes).inspect_err(|_| _ = file.set_len(length))
        })
    }

    /// Gives a file new contents. It keeps its permissions and the symbolic links to it, and its old
    /// contents until the new ones are on the disk.
    pub fn replace(&self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), FileError> {
        self.attempt(self.canonical(path)?, Intent::Write, |path| {
            // Renaming would get round a file's being read-only.
            let permissions = File::options().append(true).open(&path)?.metadata()?.permissions();
            let draft = path.with_file_name(format!(".hornbook_{:016x}", fastrand::Rng::new().u64(..)));
            let mut file = File::create_new(&draft)?;
            let mut fill = || -> io::Result<()> {
                file.set_permissions(permissions.clone())?;
                file.write_all(bytes)?;
                file.sync_all()?;
                fs::rename(&draft, &path)
            };
            fill().inspect_err(|_| _ = fs::remove_file(&draft))
        })
    }
}
