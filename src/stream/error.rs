//! What can go wrong with streams and files, with the parts of each ISO error term.

use std::io;
use std::path::PathBuf;

use thiserror::Error;

use super::StreamId;

/// Why an operation on a stream failed.
#[derive(Debug, Error)]
pub enum StreamError {
    /// `existence_error(stream, S)`.
    #[error("the stream is closed")]
    Closed(StreamId),
    /// `permission_error(Action, Kind, S)`.
    #[error("no permission to {action} this {kind}")]
    Permission {
        /// `input`, `output` or `reposition`.
        action: &'static str,
        /// `stream`, `text_stream` or `past_end_of_stream`.
        kind: &'static str,
        /// The stream.
        stream: StreamId,
    },
    /// `permission_error(open, source_sink, alias(A))`.
    #[error("another stream has the alias {0}")]
    AliasInUse(String),
    /// `io_error(Operation, S)`.
    #[error("cannot {operation}: {source}")]
    Io {
        /// `read`, `write` or `seek`.
        operation: &'static str,
        /// The stream.
        stream: StreamId,
        /// The cause.
        source: io::Error,
    },
    /// Whoever was reading the output has gone.
    #[error("the output pipe is closed")]
    BrokenPipe(StreamId),
    /// The person at the terminal pressed Ctrl-C. A host's reader gives this inside an `io::Error`.
    #[error("interrupted")]
    Interrupted,
    /// A resource error: the stream would hold more memory than allowed.
    #[error("the text is too large for the memory limit")]
    TooLarge,
    /// The file could not be opened.
    #[error(transparent)]
    File(#[from] FileError),
}

impl StreamError {
    pub(super) fn permission(action: &'static str, kind: &'static str, stream: StreamId) -> Self {
        Self::Permission { action, kind, stream }
    }

    /// Makes the error for a failure of `operation` on `stream`.
    pub(super) fn during(operation: &'static str, stream: StreamId) -> impl Fn(io::Error) -> Self {
        move |source| match source.kind() {
            io::ErrorKind::BrokenPipe => Self::BrokenPipe(stream),
            io::ErrorKind::OutOfMemory => Self::TooLarge,
            _ if source.get_ref().is_some_and(|inner| matches!(inner.downcast_ref(), Some(Self::Interrupted))) => {
                Self::Interrupted
            }
            _ => Self::Io { operation, stream, source },
        }
    }
}

/// Why the file system or the environment could not be used.
#[derive(Debug, Error)]
pub enum FileError {
    /// A permission error: the sandbox does not allow this path.
    #[error("the sandbox does not allow access to {}", .0.display())]
    Denied(PathBuf),
    /// A permission error: the sandbox does not allow this environment variable.
    #[error("the sandbox does not allow access to the environment variable {0}")]
    EnvironmentDenied(String),
    /// The operating system refused.
    #[error("{}: {}", path.display(), self.reason())]
    Io {
        /// The path as it was given.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
}

impl FileError {
    /// Whether Prolog calls this an existence error. The others are permission errors.
    pub fn is_existence(&self) -> bool {
        use io::ErrorKind::{AlreadyExists, IsADirectory, NotADirectory, NotFound};
        matches!(self, Self::Io { source, .. }
            if matches!(source.kind(), NotFound | NotADirectory | IsADirectory | AlreadyExists))
    }

    /// Whether a file was larger than its reader had room for.
    pub fn is_too_large(&self) -> bool {
        matches!(self, Self::Io { source, .. } if source.kind() == io::ErrorKind::FileTooLarge)
    }

    /// The message for the error's context, such as `No such file or directory`.
    pub fn reason(&self) -> String {
        let Self::Io { source, .. } = self else {
            return "Not allowed by the sandbox".into();
        };
        let mut message = source.to_string();
        message.truncate(message.find(" (os error").unwrap_or(message.len()));
        message
    }
}
