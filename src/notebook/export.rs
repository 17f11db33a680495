//! Reads a notebook's web page that was saved as text. Only the prompt, such as `In [7]:`, marks a
//! cell. Where its code, its output and the prose after it begin is told from their form.

use super::document::{Cell, NotebookError};
use super::jswipl;
use crate::session::cell::{Kind, Output, Piece, pieces};
use crate::term::Term;

/// The code cells of a text export.
pub fn read(text: &str) -> Result<Vec<Cell>, NotebookError> {
    // Browsers write no-break spaces in prompts and in indentation.
    let text = text.replace('\u{a0}', " ").replace("\r\n", "\n").replace('\r', "\n");
    let mut sections: Vec<(Option<u64>, String)> = Vec::new();
    for line in text.lines() {
        if let Some((count, code)) = prompt(line) {
            sections.push((count, format!("{code}\n")));
        } else if let Some((_, section)) = sections.last_mut() {
            section.extend([line, "\n"]);
        }
    }
    if sections.is_empty() {
        return Err(NotebookError::NoCells);
    }
    let cells = (1..).zip(sections).map(|(number, (count, section))| {
        let (code, rest) = section.split_at(code_length(&section));
        let outputs = Vec::from_iter(output(rest).map(Output::Stdout));
        Cell { number, count, source: code.trim().to_owned(), outputs, outputs_at: None }
    });
    Ok(cells.collect())
}

/// The execution count in a prompt, and the code after it on the same line.
fn prompt(line: &str) -> Option<(Option<u64>, &str)> {
    let bracketed = line.trim_start().strip_prefix("In")?.trim_start().strip_prefix('[')?;
    let (count, code) = bracketed.split_once("]:")?;
    match count.trim() {
        "" | "*" => Some((None, code)),
        digits => Some((Some(digits.parse().ok()?), code)),
    }
}

/// Code ends where output begins. If there is none, it ends with the last piece that reads as Prolog.
fn code_length(section: &str) -> usize {
    let mut prose_at = None;
    let mut has_query = false;
    let mut end = 0;
    for piece in pieces(section) {
        let line = piece.text.lines().next().unwrap_or_default();
        let is_count = jswipl::added(line).is_some();
        if is_count || jswipl::starts_record(line) {
            // Prose may quote an answer, but an answer needs a query. Code may have syntax errors.
            if is_count || has_query || jswipl::is_error(line) {
                return end;
            }
            break;
        }
        has_query |= prose_at.is_none() && piece.kind() == Kind::Query;
        if !is_prolog(&piece) {
            prose_at.get_or_insert(end);
        }
        end = piece.span.end;
    }
    prose_at.unwrap_or(end)
}

fn is_prolog(piece: &Piece) -> bool {
    let is_clause = || piece.text.parse::<Term>().is_ok_and(|term| term.name().is_some());
    piece.is_complete && (piece.kind() != Kind::Clause || is_clause())
}

/// The lines at the start of `text` that have the form of output.
fn output(text: &str) -> Option<String> {
    let mut output = String::new();
    let mut record = String::new();
    let lines = text.lines().map(str::trim_end);
    for line in lines.filter(|line| !line.is_empty() && !line.trim_start().starts_with('%')) {
        let is_count = record.is_empty() && jswipl::added(line).is_some();
        if record.is_empty() && !is_count && !jswipl::starts_record(line) {
            break;
        }
        record.extend([line, "\n"]);
        if is_count || jswipl::is_complete(record.trim_end()) {
            output += &std::mem::take(&mut record);
        }
    }
    Some(output + &record).filter(|output| !output.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The code and the output of a cell whose prompt is followed by `section`.
    fn cell(section: &str) -> (String, String) {
        let cell = read(&format!("Title\nIn\u{a0}[3]:{section}\nIn [ ]:\n?- x.")).unwrap().remove(0);
        assert_eq!(cell.count, Some(3));
        let output = match &cell.outputs[..] {
            [Output::Stdout(text)] => text.trim_end(),
            _ => "",
        };
        (cell.source, output.to_owned())
    }

    #[test]
    fn code_output_and_prose_are_told_apart() {
        for (code, output, prose) in [
            ("a(1).\n\nb :-\nX = 1 ;\nX = 2 .", "Added 2 clauses(s).", "It's done."),
            ("?- a(X).\n?- b.", "X = 1 ;\nX = it's .\ntrue.", "X = 1 is the first."),
            ("john likes mary.", "Added 1 rule(s).", ""),
            ("a(1).", "", "Exercise.\n\nfalse."),
            ("a(1).", "", "member(X,L) holds if X is in L."),
            ("?- a,\n b(.", "ERROR: Caused by: ' a,\n b('. Returned: 'error(e, _1)'.", "Oops."),
        ] {
            for gap in ["\n", "\r\n\r\n"] {
                let found = cell(&["", code, output, prose].join(gap));
                assert_eq!(found, (code.to_owned(), output.to_owned()));
            }
        }
    }

    #[test]
    fn code_may_share_the_line_of_its_prompt() {
        assert_eq!(cell(" ?- a. % why\ntrue."), ("?- a.".into(), "true.".into()));
    }
}
