//! Streams as terms, and their errors as exceptions.
//!
//! A stream is an atom such as `'<stream>(0x3)'`. Numbers are never reused, so the atom of a closed
//! stream stays invalid.

use crate::heap::Cell;
use crate::stream::{FileError, Mode, StreamError, StreamId, Streams};
use crate::vm::{Exception, Machine, Part, Stop, Throws};

const PREFIX: &str = "<stream>(0x";

pub(super) fn name(id: StreamId) -> String {
    format!("{PREFIX}{:x})", id.0)
}

/// A stream's alias, or else its handle.
pub(super) fn known_as(streams: &Streams, id: StreamId) -> String {
    streams.aliases(id).next().map_or_else(|| name(id), Into::into)
}

/// The term that stands for a stream.
pub fn term(m: &mut Machine, id: StreamId) -> Throws<Cell> {
    Ok(m.heap.atom(&name(id))?)
}

/// The open stream that a handle or an alias names.
pub fn stream(m: &Machine, term: Cell) -> Throws<StreamId> {
    let Some(atom) = term.as_atom() else {
        return Err(match term.is_var() {
            true => Exception::instantiation(),
            false => Exception::domain("stream_or_alias", term),
        });
    };
    let text = m.heap.text(atom);
    let id = match text.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(')')) {
        Some(number) => u64::from_str_radix(number, 16).ok().map(StreamId),
        None => match &*text {
            "current_input" => Some(m.streams.current_input()),
            "current_output" => Some(m.streams.current_output()),
            alias => m.streams.by_alias(alias),
        },
    };
    id.filter(|&id| m.streams.get(id).is_ok()).ok_or_else(|| Exception::existence("stream", term))
}

/// A stream that can be read.
pub fn input(m: &Machine, term: Cell) -> Throws<StreamId> {
    directed(m, term, "input", m.streams.user_input())
}

/// A stream that can be written.
pub fn output(m: &Machine, term: Cell) -> Throws<StreamId> {
    directed(m, term, "output", m.streams.user_output())
}

fn directed(m: &Machine, term: Cell, direction: &'static str, user: StreamId) -> Throws<StreamId> {
    if term.as_atom() == Some(crate::heap::Atom::USER) {
        return Ok(user);
    }
    let id = stream(m, term)?;
    if (m.streams.get(id)?.mode() == Mode::Read) != (direction == "input") {
        return Err(Exception::permission(direction, "stream", term));
    }
    Ok(id)
}

/// Does something that may make the streams hold more memory, within the engine's limit.
#[inline]
pub fn metered<T>(m: &mut Machine, action: impl FnOnce(&mut Streams) -> Result<T, StreamError>) -> Throws<T> {
    let held = m.streams.bytes_held();
    // A buffer that grows is briefly there twice.
    m.streams.max_bytes = held + m.spare_room() / 2;
    let result = action(&mut m.streams).map_err(|error| exception(error, |id| known_as(&m.streams, id)))?;
    let grown = m.streams.bytes_held().saturating_sub(held);
    if grown > 0 {
        m.heap.charge(grown)?;
    }
    Ok(result)
}

/// Writes text, and succeeds.
#[inline]
pub fn put(m: &mut Machine, id: StreamId, text: &str) -> Throws<bool> {
    metered(m, |streams| streams.put_str(id, text))?;
    Ok(true)
}

/// The exception for a failure to do `action` to a `kind` of file. It names the file as it was `given`, if it was.
pub fn file_error(error: &FileError, action: &'static str, kind: &'static str, given: Option<Cell>) -> Exception {
    let culprit: Part = match (given, error) {
        (Some(given), _) => given.into(),
        (None, FileError::Denied(path) | FileError::Io { path, .. }) => path.display().to_string().into(),
        (None, FileError::EnvironmentDenied(name)) => name.clone().into(),
    };
    match error.is_existence() {
        true => Exception::existence(kind, culprit),
        false => Exception::permission(action, kind, culprit),
    }
    .with_message(error.reason())
}

impl From<StreamError> for Exception {
    fn from(error: StreamError) -> Exception {
        exception(error, name)
    }
}

#[cold]
fn exception(error: StreamError, name: impl Fn(StreamId) -> String) -> Exception {
    let io_error = |operation: &'static str, id| Exception::formal("io_error", [operation.into(), name(id).into()]);
    match error {
        StreamError::Closed(id) => Exception::existence("stream", name(id)),
        StreamError::Permission { action, kind, stream } => Exception::permission(action, kind, name(stream)),
        StreamError::AliasInUse(alias) => {
            Exception::permission("open", "source_sink", Part::Compound("alias", vec![alias.into()]))
        }
        StreamError::Io { operation, stream, source } => io_error(operation, stream).with_message(source.to_string()),
        StreamError::BrokenPipe(StreamId::STDOUT) => Stop::OutputClosed.into(),
        StreamError::BrokenPipe(id) => io_error("write", id).with_message("Broken pipe"),
        StreamError::Interrupted => Stop::Limit(crate::vm::Limit::Interrupt).into(),
        StreamError::TooLarge => Exception::resource("memory"),
        StreamError::File(error) => file_error(&error, "open", "source_sink", None),
    }
}
