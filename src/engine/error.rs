//! All that can go wrong for a host, as values.

use crate::report;
use crate::syntax::SyntaxError;
use crate::term::{Diagnostic, Position, Severity, Source, Term};
use crate::vm::{Exception, Limit, Machine, Part, Stop};

/// The result of using an engine.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. The engine is usable after any of these.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text of a query is not a term.
    #[error("{diagnostic}")]
    Syntax {
        /// `error(syntax_error(What), _)`.
        ball: Term,
        /// The place, the cause and the fix.
        diagnostic: Box<Diagnostic>,
    },
    /// Nothing caught this exception.
    #[error("{diagnostic}")]
    Exception {
        /// What was thrown.
        ball: Term,
        /// What it means, and where it came from.
        diagnostic: Box<Diagnostic>,
    },
    /// A consulted text has errors. The rest of it has been loaded.
    #[error("{}", render_all(diagnostics))]
    Load {
        /// The errors and the warnings, in order.
        diagnostics: Vec<Diagnostic>,
    },
    /// The query was cancelled, or reached the limit on time or inferences.
    #[error("{diagnostic}")]
    Limit {
        /// Which of these it was.
        limit: Limit,
        /// What the query was doing.
        diagnostic: Box<Diagnostic>,
    },
    /// The program called `halt/0` or `halt/1`.
    #[error("the program halted with status {0}")]
    Halt(i32),
    /// Standard output is a pipe that nobody reads any more.
    #[error("standard output is closed")]
    OutputClosed,
    /// A term does not fit the Rust type that was asked for.
    #[error("expected {expected}, found {}", abridged(found))]
    Conversion {
        /// The type, as `type_error/2` names it.
        expected: String,
        /// The term, or the part of it, that does not fit.
        found: Term,
    },
    /// A serde type refused a term, or could not be written as one.
    #[cfg(feature = "serde")]
    #[error("{0}")]
    Serde(String),
    /// The query has no variable of this name.
    #[error("the query has no variable named {0}")]
    UnknownVariable(String),
    /// A parameter was bound after the query's first answer.
    #[error("{0} cannot be bound, because the query has started")]
    Started(String),
    /// An engine with this memory limit cannot be made.
    #[error("cannot set a memory limit of {bytes} bytes: {source}")]
    MemoryLimit {
        /// The limit.
        bytes: usize,
        /// Why not.
        source: std::io::Error,
    },
}

fn render_all(diagnostics: &[Diagnostic]) -> String {
    let rendered: Vec<String> = diagnostics.iter().map(Diagnostic::to_string).collect();
    rendered.join("\n")
}

/// The top of a term, however large it is.
fn abridged(term: &Term) -> String {
    use crate::syntax::{Operators, WriteOptions, Writer};
    let options = WriteOptions { max_depth: 8, ..WriteOptions::WRITEQ };
    Writer::new(term, &Operators::new(), options).text(term.root(), 1000)
}

impl Error {
    /// An exception for a host predicate to raise, as by `throw/1`.
    pub fn throw(ball: Term) -> Error {
        let message = format!("unhandled exception: {}", abridged(&ball));
        let diagnostic = Box::new(Diagnostic::error(message));
        Error::Exception { ball, diagnostic }
    }

    /// `error(Formal, _)`, for a host predicate to raise.
    pub fn formal(formal: Term) -> Error {
        Error::throw(error_term(formal))
    }

    /// `error(host_error(Message), _)`, for passing on an error of the host's own.
    pub fn host(error: impl std::fmt::Display) -> Error {
        let message = Term::string(&error.to_string());
        Error::formal(Term::compound("host_error", [message]))
    }

    /// A failed conversion. From a host predicate, it is a type error or an instantiation error.
    pub fn expected(expected: impl Into<String>, found: &Term) -> Error {
        let (expected, found) = (expected.into(), found.clone());
        Error::Conversion { expected, found }
    }

    /// The term that was thrown, if this is an exception or a syntax error.
    pub fn ball(&self) -> Option<&Term> {
        match self {
            Error::Syntax { ball, .. } | Error::Exception { ball, .. } => Some(ball),
            _ => None,
        }
    }

    /// The full report. For a consulted text, it is that of the first error.
    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        match self {
            Error::Syntax { diagnostic, .. }
            | Error::Exception { diagnostic, .. }
            | Error::Limit { diagnostic, .. } => Some(diagnostic),
            Error::Load { diagnostics } => {
                (diagnostics.iter()).find(|diagnostic| diagnostic.severity == Severity::Error)
            }
            _ => None,
        }
    }

    /// The line and column at fault, where that is known. [`Error::diagnostic`] names the text.
    pub fn position(&self) -> Option<Position> {
        Some(self.diagnostic()?.primary.as_ref()?.position())
    }

    pub(super) fn syntax(error: &SyntaxError, source: &Source) -> Error {
        Error::Syntax { ball: error.ball(), diagnostic: Box::new(error.to_diagnostic(source)) }
    }

    /// Why a goal stopped. `query` is where its text starts, if it has one.
    pub(super) fn stopped(m: &mut Machine, stop: Stop, query: Option<(&Source, usize)>) -> Error {
        match stop {
            Stop::Uncaught(ball) => {
                let diagnostic = Box::new(report::describe_error_in(m, &ball, query));
                Error::Exception { ball, diagnostic }
            }
            Stop::Limit(limit) => {
                let diagnostic = Box::new(report::describe_limit(m, limit, query));
                Error::Limit { limit, diagnostic }
            }
            Stop::Halt(status) => Error::Halt(status),
            Stop::OutputClosed => Error::OutputClosed,
        }
    }

    /// An exception that was raised outside any goal.
    pub(crate) fn raised(m: &mut Machine, exception: impl Into<Exception>) -> Error {
        let stop = m.uncaught(exception.into());
        Error::stopped(m, stop, None)
    }

    /// What a host predicate that returns this error throws.
    pub(super) fn into_exception(self, m: &mut Machine) -> Exception {
        match self {
            Error::Syntax { ball, .. } | Error::Exception { ball, .. } => {
                match ball.as_compound("error") {
                    // The machine then names the predicate in the context.
                    Some([formal, context]) if context.is_var() => Exception::error(formal),
                    _ => (m.heap.import(&ball)).map_or_else(Exception::from, Exception::ball),
                }
            }
            Error::Conversion { found, .. } if found.is_var() => Exception::instantiation(),
            Error::Conversion { expected, found } => {
                Exception::formal("type_error", [Part::from(expected), found.into()])
            }
            Error::Halt(status) => Stop::Halt(status).into(),
            Error::Limit { limit, .. } => Stop::Limit(limit).into(),
            other => Error::host(other).into_exception(m),
        }
    }
}

fn error_term(formal: Term) -> Term {
    Term::compound("error", [formal, Term::var("_")])
}
