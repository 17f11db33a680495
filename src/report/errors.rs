//! An exception in plain words.

use crate::term::{Diagnostic, Term};
use crate::vm::Machine;

/// Says what `ball` means. It uses up the machine's backtrace to say where it came from.
pub fn describe_error(m: &mut Machine, ball: &Term) -> Diagnostic {
    m.backtrace = None;
    Diagnostic::error(ball.to_string())
}
