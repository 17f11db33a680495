//! The answers to a query as one output: text as the toplevel prints it, and a table.

use super::Output;
use super::outlet::MAX_MEGABYTES;
use crate::engine::Answer;
use crate::report::escape_markup;
use crate::session::{Event, ShownAnswer};

/// A longer table is slower to draw than it is useful.
const MAX_ROWS: usize = 1000;

#[derive(Default)]
pub struct Answers {
    terms: Vec<Answer>,
    /// What the terms take, which may be far more than is shown of them.
    term_bytes: usize,
    /// Without what follows the last answer.
    text: String,
    /// The first answers, for the table.
    rows: Vec<ShownAnswer>,
    full_stop: &'static str,
}

impl Answers {
    pub fn push(&mut self, answer: ShownAnswer) {
        self.text += if self.terms.is_empty() { "" } else { " ;\n" };
        self.text += &answer.to_string();
        self.full_stop = answer.full_stop();
        self.term_bytes += answer.terms.bytes();
        self.terms.push(answer.terms.clone());
        if self.rows.len() < MAX_ROWS {
            self.rows.push(answer);
        }
    }

    /// The limit in megabytes that the answers have passed, if any.
    pub fn excess(&self, memory_limit: usize) -> Option<usize> {
        let text = (self.text.len() > MAX_MEGABYTES << 20).then_some(MAX_MEGABYTES);
        text.or((self.term_bytes > memory_limit).then_some(memory_limit >> 20))
    }

    pub fn into_terms(self) -> Vec<Answer> {
        self.terms
    }

    /// What to show, given the event after the last answer. An error alone shows nothing here.
    pub fn output(&self, ending: Option<&Event>) -> Option<Output> {
        let last = match (ending, self.terms.is_empty()) {
            (Some(Event::Stopped(_)), true) => return None,
            (Some(Event::Stopped(_)), false) => " ;",
            (_, true) => "false.",
            (Some(Event::Enough(_)), false) => " .",
            (_, false) => self.full_stop,
        };
        Some(Output::Answers { text: self.text.clone() + last, table: self.table() })
    }

    /// A column for each of several variables, and one for residual goals if there are any.
    fn table(&self) -> Option<String> {
        let mut heads: Vec<&str> = self.rows.first()?.values().map(|(name, _)| name).collect();
        if heads.len() < 2 || self.terms.len() > MAX_ROWS {
            return None;
        }
        let has_goals = self.rows.iter().any(|answer| answer.goals().next().is_some());
        heads.extend(has_goals.then_some("where"));
        let rows = self.rows.iter().map(|answer| {
            let goals = has_goals.then(|| Vec::from_iter(answer.goals()).join(", "));
            row("td", answer.values().map(|(_, value)| value).chain(goals.as_deref()))
        });
        let (head, body) = (row("th", heads), String::from_iter(rows));
        Some(format!("<table>\n<thead>\n{head}</thead>\n<tbody>\n{body}</tbody>\n</table>"))
    }
}

fn row<'a>(tag: &str, cells: impl IntoIterator<Item = &'a str>) -> String {
    let cells = cells.into_iter().map(|cell| {
        let text = escape_markup(cell);
        // Inside <code>, a front end does not take dollar signs for mathematics.
        format!("<{tag} style=\"text-align: left\"><code>{text}</code></{tag}>")
    });
    format!("<tr>{}</tr>\n", String::from_iter(cells))
}
