//! What `check` and `test` share: refusals, finding files and writing reports.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::repl::{Status, has_colour};
use crate::term::Diagnostic;

/// Why a command could not do its work.
pub type Refusal = Vec<Diagnostic>;

pub fn refusal(message: impl Into<String>) -> Refusal {
    vec![Diagnostic::error(message)]
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Refusal {
    refusal(format!("cannot write {}: {error}", path.display()))
}

pub fn tell(diagnostic: &Diagnostic) {
    write_diagnostic(diagnostic, "\n\n");
}

/// Writes a diagnostic and then `ending` to standard error.
pub fn write_diagnostic(diagnostic: &Diagnostic, ending: &str) {
    let text = diagnostic.render(has_colour(&io::stderr()));
    // If this fails, there is nowhere left to say so.
    let _ = write!(io::stderr(), "{text}{ending}");
}

/// Tells of a refusal, and gives the exit status.
pub fn exit(ending: Result<Status, Refusal>) -> ExitCode {
    let status = ending.unwrap_or_else(|refusal| {
        refusal.iter().for_each(tell);
        Status::Error
    });
    ExitCode::from(status as u8)
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    (path.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The files with these extensions at any depth under `folder`, in order, but for hidden ones.
/// What cannot be listed is among them, so that it is reported.
pub fn files_in(folder: &Path, extensions: &[&str]) -> impl Iterator<Item = PathBuf> {
    let walk = walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    visible.filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => Some(entry.into_path()).filter(|file| extensions.iter().any(|known| has_extension(file, known))),
        Err(error) => error.path().map(Path::to_owned),
    })
}

/// Opens a report before the work starts, so that a wrong path costs no time.
pub fn create(path: &Option<PathBuf>) -> Result<Option<(&Path, File)>, Refusal> {
    let Some(path) = path else { return Ok(None) };
    if ["pl", "plt", "ipynb"].iter().any(|source| has_extension(path, source)) {
        return Err(refusal(format!(
            "a report will not be written over {}, which is named like a program",
            path.display()
        )));
    }
    let file = File::create(path).map_err(|error| cannot_write(path, &error))?;
    Ok(Some((path, file)))
}

pub fn write_junit(target: Option<(&Path, File)>, report: impl FnOnce() -> quick_junit::Report) -> Result<(), Refusal> {
    let Some((path, file)) = target else {
        return Ok(());
    };
    let mut out = BufWriter::new(file);
    let written = report().serialize(&mut out).map_err(io::Error::other);
    (written.and_then(|()| out.flush())).map_err(|error| cannot_write(path, &error))
}
