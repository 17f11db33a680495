//! The two ends of print_message/2 that are not Prolog. The rest is in `prelude/system/messages.pl`.

use super::{args, builtins, text};
use crate::heap::Cell;
use crate::report;
use crate::term::{Diagnostic, Severity};
use crate::vm::{Machine, Throws};

builtins! { "Messages";
    "$report_text(+Kind, +Text)" => report_text, "", "";
    "$report_exception(+Kind, +Ball)" => report_exception, "", "";
    "$exception_text(+Ball, -Text)" => exception_text, "", "";
}

fn severity(m: &Machine, kind: Cell) -> Throws<Severity> {
    Ok(match &*m.heap.text(args::atom(kind)?) {
        "error" => Severity::Error,
        "warning" => Severity::Warning,
        _ => Severity::Note,
    })
}

fn report_text(m: &mut Machine, [kind, message]: [Cell; 2]) -> Throws<bool> {
    let message = text::any(&m.heap, message, "text")?;
    report::emit(m, Diagnostic::new(severity(m, kind)?, message.trim_end()));
    Ok(true)
}

fn report_exception(m: &mut Machine, [kind, ball]: [Cell; 2]) -> Throws<bool> {
    let (severity, ball) = (severity(m, kind)?, m.heap.export(ball)?);
    let diagnostic = report::describe_error(m, &ball);
    report::emit(m, Diagnostic { severity, ..diagnostic });
    Ok(true)
}

/// The one line that says what is wrong. The backtrace stays, for printing the error later.
fn exception_text(m: &mut Machine, [ball, text]: [Cell; 2]) -> Throws<bool> {
    let (ball, backtrace) = (m.heap.export(ball)?, m.backtrace.take());
    let message = report::describe_error(m, &ball).message;
    m.backtrace = backtrace;
    let message = m.heap.string(&message)?;
    Ok(m.unify(text, message))
}
