//! The output of `jswipl`, the kernel that many course notebooks were recorded with: a count of
//! added clauses, then one record for each query.

use super::lossy;
use crate::session::cell::{End, Output, Step};

/// What a cell printed.
#[derive(Debug, Default, PartialEq)]
pub struct Printout {
    /// The number in `Added 15 clauses(s).`
    pub added: Option<usize>,
    /// The lines printed for each query, in order.
    pub records: Vec<String>,
}

impl Printout {
    /// Reads the outputs of a cell, unless they are of kinds that only our own kernel makes.
    pub fn read(outputs: &[Output]) -> Option<Self> {
        let mut printout = Printout::default();
        let mut is_open = false;
        for output in outputs {
            let text = match output {
                Output::Stdout(text) => text,
                Output::Error { name, report, .. } if name.is_empty() => report,
                Output::Error { report, .. } if report.contains(ERROR_START) => report,
                Output::Stderr(_) => continue,
                _ => return None,
            };
            for line in text.lines().map(str::trim_end) {
                let count = added(line);
                match printout.records.last_mut() {
                    Some(record) if is_open => record.extend(["\n", line]),
                    _ if line.is_empty() => continue,
                    _ if count.is_some() => {
                        printout.added = count.map(|n| n.saturating_add(printout.added.unwrap_or(0)));
                        continue;
                    }
                    _ => printout.records.push(line.to_owned()),
                }
                is_open = !printout.records.last().is_some_and(|record| is_complete(record));
            }
        }
        Some(printout)
    }
}

const ERROR_START: &str = "ERROR: Caused by: '";

/// Whether a record is of an exception.
pub fn is_error(record: &str) -> bool {
    record.starts_with(ERROR_START)
}

/// The number in a line such as `Added 15 clauses(s).`
pub fn added(line: &str) -> Option<usize> {
    line.strip_prefix("Added ")?.split_once(' ')?.0.parse().ok()
}

/// Whether a record starts with this line.
pub fn starts_record(line: &str) -> bool {
    let is_variable = |name: &str| {
        name.starts_with(|c: char| c.is_uppercase() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    let binds = line.split_once(" = ").is_some_and(|(name, _)| is_variable(name));
    matches!(line, "true." | "false." | " ;" | "true ;")
        || is_error(line)
        || binds && (line.ends_with(" ;") || line.ends_with(" ."))
}

/// Whether `text` is a whole record. A query, and so an error's cause, may span lines.
pub fn is_complete(text: &str) -> bool {
    if is_error(text) {
        return text.ends_with("'.");
    }
    matches!(text, "true." | "false.") || text.ends_with(" .")
}

/// Whether `record` is what that kernel would print for this step.
pub fn matches(record: &str, step: &Step) -> bool {
    match (&step.end, record.strip_prefix(ERROR_START)) {
        (End::Finished, None) => matches_answers(record, step),
        // That kernel dropped the answers that came before an error.
        (End::Raised(ball), Some(error)) => error
            .split_once("'. Returned: '")
            .and_then(|(_, returned)| returned.strip_suffix("'."))
            .is_some_and(|returned| lossy::is_exception(returned, ball)),
        _ => false,
    }
}

fn matches_answers(record: &str, step: &Step) -> bool {
    let recorded: Vec<&str> = match (record, record.strip_suffix(" .")) {
        ("false.", _) => Vec::new(),
        ("true.", _) => vec![""],
        (_, Some(answers)) => answers.split(" ;\n").collect(),
        (_, None) => return false,
    };
    recorded.len() == step.answers.len()
        && recorded.iter().zip(&step.answers).all(|(&text, answer)| {
            let bindings: Vec<_> = answer.bindings().collect();
            lossy::is_answer(if text == "true" { "" } else { text }, &bindings)
        })
}
