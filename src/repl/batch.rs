//! Answers for queries that nobody is typing: those of `-e` and of a pipe.

use super::{Exit, Status, Toplevel, reset_column};
use crate::engine::Error;
use crate::session::{Event, Question, query_spans};
use crate::stream::{Lookahead, StreamError, StreamId, Streams};
use crate::syntax::{ClauseScanner, Scan};
use crate::term::{Diagnostic, Severity, Source};

impl Toplevel {
    /// Prints the answers to each query in `text`.
    pub fn answer_all(&mut self, text: &str) -> Result<Status, Exit> {
        let (source, mut worst) = (Source::new("query", text), Status::Success);
        for span in query_spans(text) {
            worst = worst.max(match Question::read(&self.engine, &source, span) {
                Ok(question) => self.answer(&question)?,
                Err(error) => self.report(error)?,
            });
        }
        Ok(worst)
    }

    /// The same for standard input. A query that reads gets the input that follows it.
    pub fn answer_piped(&mut self) -> Result<Status, Exit> {
        let mut worst = Status::Success;
        loop {
            let text = match next_query(&mut self.engine.m.streams) {
                Ok(Some(text)) => text,
                Ok(None) => return Ok(worst),
                Err(error) => {
                    let error = Error::raised(&mut self.engine.m, error);
                    return self.report(error);
                }
            };
            reset_column(&mut self.engine.m);
            worst = worst.max(self.answer_all(text.trim_start_matches('\u{feff}').trim())?);
        }
    }

    pub(super) fn answer(&mut self, question: &Question) -> Result<Status, Exit> {
        let (console, mut events) = (&self.console, question.ask(&mut self.engine, self.limit));
        let (mut status, mut full_stop) = (Status::Failure, ".");
        let ending = loop {
            match events.next() {
                Some(Event::Answer { answer, .. }) => {
                    console.open_answer(&answer.to_string())?;
                    reset_column(events.machine());
                    (status, full_stop) = (Status::Success, answer.full_stop());
                }
                ending => break ending,
            }
        };
        reset_column(events.machine());
        drop(events);
        match ending {
            Some(Event::Stopped(error)) => {
                console.close_answer(" ;")?;
                return self.report(error);
            }
            Some(Event::Enough(count)) => {
                console.close_answer(" .")?;
                self.say(enough(count));
            }
            _ if console.close_answer(full_stop)? => {}
            _ => {
                console.fresh_line()?;
                console.put("false.\n")?;
            }
        }
        Ok(status)
    }
}

fn enough(count: usize) -> Diagnostic {
    let answers = if count == 1 { "answer" } else { "answers" };
    let message = format!("stopped after {count} {answers}, and there may be more");
    Diagnostic::new(Severity::Note, message)
        .with_help("use `--limit N` or `--limit all`, or end the query with `{N}`")
}

/// Takes the next query from standard input, with the rest of its line if that is blank.
fn next_query(streams: &mut Streams) -> Result<Option<String>, StreamError> {
    let mut ahead = Lookahead::default();
    while streams.look_ahead(StreamId::STDIN, &mut ahead)? {
        if let Scan::Complete(end) = ClauseScanner::new(0).scan(&ahead.text)
            && (end < ahead.text.len())
        {
            let line = ahead.text[end..].split_inclusive('\n').next();
            let blank = line
                .filter(|rest| rest.trim().is_empty())
                .map_or(0, str::len);
            ahead.text.truncate(end + blank);
            break;
        }
    }
    streams.consume(StreamId::STDIN, &ahead.text)?;
    Ok(Some(ahead.text).filter(|text| !text.is_empty()))
}
