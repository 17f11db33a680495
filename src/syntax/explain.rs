//! Works out the cause of a syntax error and where to go on reading.

use super::error::{Cause, Fault, SyntaxError};
use super::{ClauseScanner, Operators, Scan};
use crate::term::Span;

pub(super) fn explain(text: &str, start: usize, fault: Fault, _: &Operators) -> SyntaxError {
    let end = match ClauseScanner::new(start).scan(text) {
        Scan::Complete(end) => end,
        _ => text.len(),
    };
    let cause = Box::new(Cause {
        message: fault.kind.to_string(),
        span: fault.span,
        label: String::new(),
        related: None,
        help: None,
    });
    SyntaxError {
        kind: fault.kind,
        clause: Span::new(start, end),
        cause,
    }
}
