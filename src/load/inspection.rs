//! What a program can have reported about itself.

use crate::builtins::args;
use crate::builtins::builtins;
use crate::builtins::io::handles::put;
use crate::heap::Cell;
use crate::vm::{Machine, Throws};
use crate::{lint, report};

builtins! { "Checking a program";
    "list_undefined" => list_undefined, "Warns of each predicate that the program calls and does not define.", "list_undefined";
    "check" => list_undefined, "The same as list_undefined/0. The other checks are made as a file loads.", "check";
    "backtrace(+Depth)" => backtrace,
        "Lists on user_error the innermost Depth of the goals that are running. A last call has left no trace.", "backtrace(5)";
}

fn list_undefined(m: &mut Machine, []: [Cell; 0]) -> Throws<bool> {
    lint::list_undefined(m);
    Ok(true)
}

fn backtrace(m: &mut Machine, [depth]: [Cell; 1]) -> Throws<bool> {
    let (depth, backtrace) = (args::natural(depth)?, m.running_goals());
    let lines =
        backtrace.points.iter().take(depth).map(|point| format!("  in {}\n", report::waiting(m, &backtrace, point)));
    let text = String::from_iter(lines);
    put(m, m.streams.user_error(), &text)
}
