//! Answers for queries that nobody is typing: those of `-e` and of a pipe.

use super::answers::Audience;
use super::{Exit, Status, Toplevel};
use crate::engine::Error;
use crate::stream::{Lookahead, StreamError, StreamId, Streams};
use crate::syntax::{ClauseScanner, Scan};

impl Toplevel {
    /// Prints the answers to each query in `text`. `None` if it has no query.
    pub fn answer_all(&mut self, text: &str) -> Result<Option<Status>, Exit> {
        self.answer_each(text, Audience::Script)
    }

    /// The same for standard input. A query that reads gets the input that follows it.
    pub(super) fn answer_piped(&mut self) -> Result<Status, Exit> {
        let mut worst = Status::Success;
        loop {
            // This shows only if the queries come from a terminal and the answers go elsewhere.
            self.engine.m.streams.next_prompt = Some("?- ".into());
            let text = match next_query(&mut self.engine.m.streams) {
                Ok(Some(text)) => text,
                Ok(None) => return Ok(worst),
                Err(error) => {
                    let error = Error::raised(&mut self.engine.m, error);
                    return self.report(error);
                }
            };
            let status = self.answer_all(text.trim_start_matches('\u{feff}').trim())?;
            worst = status.map_or(worst, |status| worst.max(status));
        }
    }
}

/// Takes the next query from standard input, with the rest of its line if that is blank.
fn next_query(streams: &mut Streams) -> Result<Option<String>, StreamError> {
    let mut ahead = Lookahead::default();
    while streams.look_ahead(StreamId::STDIN, &mut ahead)? {
        if let Scan::Complete(end) = ClauseScanner::new(0).scan(&ahead.text)
            && (end < ahead.text.len())
        {
            let line = ahead.text[end..].split_inclusive('\n').next();
            let blank = line.filter(|rest| rest.trim().is_empty()).map_or(0, str::len);
            ahead.text.truncate(end + blank);
            break;
        }
    }
    streams.consume(StreamId::STDIN, &ahead.text)?;
    Ok(Some(ahead.text).filter(|text| !text.is_empty()))
}
