//! The engine's file system and environment. Every operation passes the [`Access`] policy.
//!
//! The working directory and changes to the environment are the engine's own, never the process's.

use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::access::{Intent, normalize};
use super::{Access, Encoding, FileError, Mode};

/// The text of a source file.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct SourceText {
    /// The text, without a byte-order mark.
    pub text: String,
    /// Whether invalid bytes were replaced by U+FFFD.
    pub replaced: bool,
}

impl SourceText {
    /// Decodes the bytes of a source file.
    pub fn decode(bytes: &[u8], encoding: Encoding) -> Self {
        let (text, replaced) = match encoding.unicode().map(|unicode| unicode.decode(bytes)) {
            Some((text, _, replaced)) => (text, replaced),
            None => (encoding_rs::mem::decode_latin1(bytes), false),
        };
        // With only carriage returns for line ends, the first comment would be the whole text.
        let text = match text.contains('\n') {
            true => text.into_owned(),
            false => text.replace('\r', "\n"),
        };
        Self { text, replaced }
    }
}

/// An engine's view of files and the environment.
#[derive(Debug)]
pub struct Files {
    access: Access,
    directory: PathBuf,
    /// Variables that the program has set or unset.
    environment: BTreeMap<String, Option<String>>,
    /// Names from `tmp_file`, whose files are deleted with the engine.
    temporary: Vec<PathBuf>,
    has_refused: std::cell::Cell<bool>,
}

impl Default for Files {
    fn default() -> Self {
        Self::new(Access::None)
    }
}

impl Files {
    /// Starts in the process's working directory.
    pub fn new(mut access: Access) -> Self {
        let directory = std::env::current_dir().unwrap_or_else(|_| "/".into());
        access.anchor(&directory);
        Self { access, directory, environment: BTreeMap::new(), temporary: Vec::new(), has_refused: false.into() }
    }

    /// The policy in force.
    pub fn access(&self) -> &Access {
        &self.access
    }

    /// Replaces the policy. Its relative folders start from the working directory.
    pub fn set_access(&mut self, mut access: Access) {
        access.anchor(&self.directory);
        self.access = access;
    }

    /// The working directory.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Changes the working directory to a folder that the program may read.
    pub fn set_directory(&mut self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.attempt(&path, Intent::Read, fs::read_dir)?;
        self.directory = self.absolute(path);
        Ok(())
    }

    /// The absolute name of `path`, without `.` and `..`. The file need not exist.
    pub fn absolute(&self, path: impl AsRef<Path>) -> PathBuf {
        normalize(&self.directory.join(path))
    }

    fn permit(&self, path: &Path, intent: Intent) -> Result<PathBuf, FileError> {
        // Joining an empty name would give the directory itself.
        if path.as_os_str().is_empty() {
            return Err(FileError::Io { path: path.into(), source: io::ErrorKind::NotFound.into() });
        }
        let allowed = self.access.permit(self.directory.join(path), intent);
        allowed.ok_or_else(|| self.refuse(FileError::Denied(path.into())))
    }

    fn refuse(&self, error: FileError) -> FileError {
        self.has_refused.set(true);
        error
    }

    /// Whether the sandbox has ever made a difference to the program.
    pub fn has_refused(&self) -> bool {
        self.has_refused.get()
    }

    pub(super) fn attempt<T>(
        &self,
        path: impl AsRef<Path>,
        intent: Intent,
        operation: impl FnOnce(PathBuf) -> io::Result<T>,
    ) -> Result<T, FileError> {
        let path = path.as_ref();
        operation(self.permit(path, intent)?).map_err(|source| FileError::Io { path: path.into(), source })
    }

    pub(super) fn open(&self, path: &Path, mode: Mode) -> Result<File, FileError> {
        if mode == Mode::Read {
            return self.attempt(path, Intent::Read, File::open);
        }
        let mut options = File::options();
        options.write(true).create(true).truncate(mode == Mode::Write).append(mode == Mode::Append);
        self.attempt(path, Intent::Write, |path| options.open(path))
    }

    /// Reads a whole file of at most `max_bytes`. A device may be endless, whatever its size says.
    pub fn read(&self, path: impl AsRef<Path>, max_bytes: usize) -> Result<Vec<u8>, FileError> {
        self.attempt(path, Intent::Read, |path| {
            let mut bytes = Vec::new();
            let mut file = File::open(path)?.take(max_bytes as u64 + 1);
            file.read_to_end(&mut bytes)?;
            if file.limit() == 0 { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
        })
    }

    /// Reads a source file as text.
    pub fn read_source(
        &self,
        path: impl AsRef<Path>,
        encoding: Encoding,
        max_bytes: usize,
    ) -> Result<SourceText, FileError> {
        Ok(SourceText::decode(&self.read(path, max_bytes)?, encoding))
    }

    /// What the file system knows of a file or folder.
    pub fn metadata(&self, path: impl AsRef<Path>) -> Result<Metadata, FileError> {
        self.attempt(path, Intent::Read, fs::metadata)
    }

    /// Whether this is a file that the program may see.
    pub fn is_file(&self, path: impl AsRef<Path>) -> bool {
        self.metadata(path).is_ok_and(|found| found.is_file())
    }

    /// Whether this is a folder that the program may see.
    pub fn is_directory(&self, path: impl AsRef<Path>) -> bool {
        self.metadata(path).is_ok_and(|found| found.is_dir())
    }

    /// Whether the program may write this file, or create it.
    pub fn is_writable(&self, path: impl AsRef<Path>) -> bool {
        let writable = self.attempt(path, Intent::Write, |path| {
            let found = fs::metadata(&path).or_else(|_| fs::metadata(path.with_file_name("")))?;
            Ok(!found.permissions().readonly())
        });
        writable.unwrap_or(false)
    }

    /// A file's size in bytes.
    pub fn size(&self, path: impl AsRef<Path>) -> Result<u64, FileError> {
        Ok(self.metadata(path)?.len())
    }

    /// When a file was last changed, in seconds since the start of 1970.
    pub fn modified(&self, path: impl AsRef<Path>) -> Result<f64, FileError> {
        let time = self.attempt(path, Intent::Read, |path| fs::metadata(path)?.modified())?;
        Ok(time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64())
    }

    /// The name of a file with all links followed: equal for two names of one file.
    pub fn canonical(&self, path: impl AsRef<Path>) -> Result<PathBuf, FileError> {
        self.attempt(path, Intent::Read, fs::canonicalize)
    }

    /// Deletes a file.
    pub fn delete_file(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.attempt(path, Intent::Unlink, fs::remove_file)
    }

    /// Renames a file or folder.
    pub fn rename(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<(), FileError> {
        let to = self.permit(to.as_ref(), Intent::Unlink)?;
        self.attempt(from, Intent::Unlink, |from| fs::rename(from, to))
    }

    /// Makes a folder in an existing one.
    pub fn make_directory(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.attempt(path, Intent::Write, fs::create_dir)
    }

    /// Deletes an empty folder.
    pub fn delete_directory(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.attempt(path, Intent::Unlink, fs::remove_dir)
    }

    /// The names in a folder, sorted, without `.` and `..`.
    pub fn list_directory(&self, path: impl AsRef<Path>) -> Result<Vec<String>, FileError> {
        let mut names: Vec<String> = self.attempt(path, Intent::Read, |path| {
            fs::read_dir(path)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
        })?;
        names.sort();
        Ok(names)
    }

    /// An unguessable name for a temporary file, in a folder that the program may write.
    /// The file is deleted with the engine.
    pub fn tmp_file(&mut self, base: &str, suffix: &str) -> Result<PathBuf, FileError> {
        let folder = match &self.access {
            Access::ReadWrite(folders) if !folders.is_empty() => folders[0].clone(),
            _ => std::env::temp_dir(),
        };
        let name = format!("hornbook_{base}_{:016x}{suffix}", fastrand::Rng::new().u64(..));
        let path = self.permit(&folder.join(name), Intent::Write)?;
        self.temporary.push(path.clone());
        Ok(path)
    }

    fn permit_variable(&self, name: &str) -> Result<(), FileError> {
        match self.access {
            Access::Everything => Ok(()),
            _ => Err(self.refuse(FileError::EnvironmentDenied(name.into()))),
        }
    }

    /// The value of an environment variable.
    pub fn getenv(&self, name: &str) -> Result<Option<String>, FileError> {
        self.permit_variable(name)?;
        let inherited = || Some(std::env::var_os(name)?.to_string_lossy().into());
        Ok(self.environment.get(name).cloned().unwrap_or_else(inherited))
    }

    /// Sets an environment variable for this engine, or with `None` unsets it.
    pub fn setenv(&mut self, name: &str, value: Option<&str>) -> Result<(), FileError> {
        self.permit_variable(name)?;
        self.environment.insert(name.into(), value.map(Into::into));
        Ok(())
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        for path in &self.temporary {
            // The program may never have made the file.
            let _ = self.delete_file(path);
        }
    }
}
