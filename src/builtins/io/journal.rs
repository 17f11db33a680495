//! The files of library(persistency). Each change is one built-in, so no limit or halt can cut it in two.
//!
//! A crash still can. The entry that it leaves *torn* was never acknowledged, and becomes a comment.

use std::io::ErrorKind;

use super::handles::file_error;
use super::streams::file_name;
use crate::builtins::{builtins, text};
use crate::heap::Cell;
use crate::stream::FileError;
use crate::syntax::{ClauseScanner, Scan, first_token};
use crate::vm::{Exception, Machine, Throws};

builtins! { "Files";
    "$journal_torn(+File, -Text)" => torn, "", "";
    "$journal_add(+File, +Text)" => add, "", "";
    "$journal_replace(+File, +Text)" => replace, "", "";
}

/// The exception for a failure to do `operation`, which is `read` or `write`.
fn refusal(operation: &'static str, file: Cell) -> impl Fn(FileError) -> Exception {
    move |error| match &error {
        _ if operation == "read" && error.is_too_large() => Exception::resource("memory"),
        FileError::Io { source, .. } if !error.is_existence() && source.kind() != ErrorKind::PermissionDenied => {
            Exception::formal("io_error", [operation.into(), file.into()]).with_message(error.reason())
        }
        _ => file_error(&error, "open", "source_sink", Some(file)),
    }
}

/// Gives `None` for a file that has not been made yet.
fn if_made<T>(result: Result<T, FileError>, file: Cell) -> Throws<Option<T>> {
    match result {
        Err(FileError::Io { source, .. }) if source.kind() == ErrorKind::NotFound => Ok(None),
        _ => result.map(Some).map_err(refusal("read", file)),
    }
}

/// A journal's text, and where its torn entry starts. Without one, that is at the end.
fn contents(m: &Machine, file: Cell) -> Throws<Option<(String, usize)>> {
    let Some(bytes) = if_made(m.files.read(file_name(m, file)?, m.heap.room() / 2), file)? else {
        return Ok(None);
    };
    // Only the last character can have been cut short.
    if str::from_utf8(&bytes).is_err_and(|error| error.error_len().is_some()) {
        return Err(Exception::formal("io_error", ["read".into(), file.into()]).with_message("The file is not UTF-8"));
    }
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let start = if text.ends_with('\n') { text.len() } else { torn_start(&text) };
    Ok(Some((text, start)))
}

fn torn_start(text: &str) -> usize {
    let mut whole = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut scanner = ClauseScanner::new(whole);
    // The last dot may be that of a float, as in `assert(size(1.`.
    while let Scan::Complete(end) = scanner.scan(text)
        && (end < text.len() || text.trim_end().ends_with(")."))
    {
        whole = end;
    }
    let start = first_token(text, whole);
    // An entry is written on one line. Anything longer is other damage, which reading reports.
    if text[start..].contains('\n') { text.len() } else { start }
}

/// Fails if there is no such file.
fn torn(m: &mut Machine, [file, entry]: [Cell; 2]) -> Throws<bool> {
    let Some((text, start)) = contents(m, file)? else { return Ok(false) };
    let text = m.heap.string(&text[start..])?;
    Ok(m.unify(entry, text))
}

fn add(m: &mut Machine, [file, lines]: [Cell; 2]) -> Throws<bool> {
    let (path, lines) = (file_name(m, file)?, text::any(&m.heap, lines, "text")?);
    let has_open_line = if_made(m.files.last_byte(&path), file)?.flatten().is_some_and(|last| last != b'\n');
    let written = match if has_open_line { contents(m, file)? } else { None } {
        None => m.files.append(path, lines.as_bytes()),
        Some((text, start)) if start == text.len() => m.files.append(path, ["\n", &lines].concat().as_bytes()),
        Some((text, start)) => {
            m.files.replace(path, [&text[..start], "% ", &text[start..], "\n", &lines].concat().as_bytes())
        }
    };
    written.map(|()| true).map_err(refusal("write", file))
}

fn replace(m: &mut Machine, [file, lines]: [Cell; 2]) -> Throws<bool> {
    let lines = text::any(&m.heap, lines, "text")?;
    m.files.replace(file_name(m, file)?, lines.as_bytes()).map(|()| true).map_err(refusal("write", file))
}
