//! Compares what a cell does now with what its notebook recorded. The kinds of its outputs tell
//! which kernel recorded a cell, so a notebook may mix both.

use rustc_hash::FxHashMap;

use super::document::Cell;
use super::jswipl::{self, Printout};
use crate::session::cell::{CellRun, End, LIMIT, Output, Step};

/// One thing that a cell no longer does as recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The query, or a few words on what else was compared.
    pub subject: String,
    /// What the notebook holds, which is empty if it holds nothing for the subject.
    pub recorded: String,
    /// What happens now, as the REPL prints it.
    pub actual: String,
}

impl Difference {
    fn new(subject: &str, recorded: impl Into<String>, actual: impl Into<String>) -> Self {
        Difference { subject: subject.to_owned(), recorded: recorded.into(), actual: actual.into() }
    }
}

const NO_QUERY: &str = "output that belongs to no query";

/// The differences, or `None` if the cell has neither a result nor a record of one.
pub fn compare(cell: &Cell, run: &CellRun, outputs: &[Output]) -> Option<Vec<Difference>> {
    let (was_written, written) = (stdout(&cell.outputs), stdout(outputs));
    // A cell of directives leaves nothing but written text, whichever kernel ran it.
    let only_wrote = run.steps.is_empty() && run.directives > 0;
    match Printout::read(&cell.outputs) {
        Some(printout) if !only_wrote || printout.added.is_some() => with_jswipl(&printout, run),
        _ => {
            let mut differences = with_our_results(&cell.outputs, &run.steps);
            if renumbered(&was_written) != renumbered(&written) {
                let subject = match &run.steps[..] {
                    [step] => format!("text written by {}", step.text),
                    _ => "written text".to_owned(),
                };
                differences.push(Difference::new(&subject, was_written, &written));
            }
            let had_results = !(run.steps.is_empty() && written.is_empty());
            (had_results || !differences.is_empty()).then_some(differences)
        }
    }
}

fn with_jswipl(printout: &Printout, run: &CellRun) -> Option<Vec<Difference>> {
    let mut differences = Vec::new();
    // That kernel took directives for clauses. A lower count means the cell had been run before.
    if let Some(count) = printout.added.filter(|&count| count > run.added + run.directives) {
        differences.push(Difference::new("clauses added", count.to_string(), run.added.to_string()));
    }
    let mut records = printout.records.iter();
    for step in &run.steps {
        let record = records.next().map_or("", String::as_str);
        if !jswipl::matches(record, step) {
            differences.push(Difference::new(&step.text, record, shown(&step.shown)));
        }
    }
    differences.extend(records.map(|record| Difference::new(NO_QUERY, record, "")));
    (*printout != Printout::default() || !run.steps.is_empty()).then_some(differences)
}

fn with_our_results(recorded: &[Output], steps: &[Step]) -> Vec<Difference> {
    let mut results = recorded.iter().filter(|output| essence(output).is_some());
    let mut differences = Vec::new();
    for step in steps {
        let recorded: Vec<_> = results.by_ref().take(step.shown.len()).collect();
        let is_same = recorded.iter().copied().map(essence).eq(step.shown.iter().map(essence));
        if !is_same || step.end == End::Stopped {
            differences.push(Difference::new(&step.text, shown(recorded), shown(&step.shown)));
        }
    }
    differences.extend(results.map(|result| Difference::new(NO_QUERY, shown([result]), "")));
    differences
}

/// The part of an answer or an error that must stay the same. Wording and pictures may improve.
fn essence(output: &Output) -> Option<(&str, String)> {
    match output {
        Output::Answers { text, .. } => Some(("", renumbered(text))),
        Output::Error { name, value, .. } => Some(match name.as_str() {
            "resource_error" | "syntax_error" => (name, String::new()),
            _ => (name, renumbered(value)),
        }),
        _ => None,
    }
}

fn shown<'a>(results: impl IntoIterator<Item = &'a Output>) -> String {
    let texts = results.into_iter().filter_map(|result| match result {
        Output::Answers { text, .. } => Some(text.clone()),
        Output::Error { name, report, .. } if name == LIMIT => Some(report.clone()),
        Output::Error { value, report, .. } => Some(format!("{value}\n{report}")),
        _ => None,
    });
    texts.collect::<Vec<_>>().join("\n")
}

fn stdout(outputs: &[Output]) -> String {
    let texts = outputs.iter().filter_map(|output| match output {
        Output::Stdout(text) => Some(text.as_str()),
        _ => None,
    });
    texts.collect::<String>().replace("\r\n", "\n")
}

/// `text` with variables such as `_123` and `_G45` numbered from 0 in each line, since their
/// numbers depend on all that the engine did before.
fn renumbered(text: &str) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut result = String::with_capacity(text.len());
    let mut numbers = FxHashMap::default();
    for piece in text.split_inclusive(|c| !is_word(c)) {
        let word = piece.trim_end_matches(|c| !is_word(c));
        let digits = word.strip_prefix("_G").or(word.strip_prefix('_')).unwrap_or_default();
        if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            let next = numbers.len();
            result += &format!("_{}{}", numbers.entry(word).or_insert(next), &piece[word.len()..]);
        } else {
            result += piece;
        }
        if piece.ends_with('\n') && !numbers.is_empty() {
            numbers = FxHashMap::default();
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use super::renumbered;

    #[test]
    fn renumbering_keeps_sharing_and_other_words() {
        assert_eq!(renumbered("f(_17,_G9,_17) a_1 _x\n_9"), "f(_0,_1,_0) a_1 _x\n_0");
    }
}
