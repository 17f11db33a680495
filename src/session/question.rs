//! A query as people type it, and what comes of asking it.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::ShownAnswer;
use crate::engine::{Engine, Error, Prepared, Query, Result};
use crate::syntax::{ClauseScanner, Scan};
use crate::term::{Source, Span};

/// How many answers to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerLimit {
    AtMost(NonZeroUsize),
    All,
}

impl AnswerLimit {
    /// The limit where nobody has chosen one.
    pub const DEFAULT: AnswerLimit = AnswerLimit::AtMost(NonZeroUsize::new(10).unwrap());
}

impl std::str::FromStr for AnswerLimit {
    type Err = &'static str;

    /// A count. `all`, 0 and -1 remove the limit.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "all" | "0" | "-1" => Ok(AnswerLimit::All),
            _ => (text.parse().map(AnswerLimit::AtMost)).map_err(|_| "expected a count or `all`"),
        }
    }
}

/// Where each query in `text` is. The last need not have its full stop.
pub fn query_spans(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let end = match ClauseScanner::new(start).scan(text) {
            Scan::Blank => return None,
            Scan::Partial => text.len(),
            Scan::Complete(end) => end,
        };
        Some(Span::new(std::mem::replace(&mut start, end), end))
    })
}

/// A query that has been read.
pub struct Question {
    pub query: Prepared,
    /// What its `{N}` suffix asks for.
    pub limit: Option<AnswerLimit>,
}

impl Question {
    /// Reads the query at `span`. The `?-`, the `{N}` suffix and the full stop are optional.
    pub fn read(engine: &Engine, source: &Source, span: Span) -> Result<Question> {
        let whole = Prepared::read(engine, source.clone(), span.range());
        // Braces are a suffix only where they are not part of the goal, as they are in `X = {3}`.
        let (Err(_), Some((braces, limit))) = (&whole, suffix(source.text(), span)) else {
            return whole.map(|query| Question { query, limit: None });
        };
        let mut text = source.text().to_owned();
        text.replace_range(braces.clone(), &" ".repeat(braces.len()));
        Ok(Question {
            query: Prepared::read(engine, Source::new(source.name(), text), span.range())?,
            limit: Some(limit),
        })
    }

    /// Starts the query. `limit` holds unless the question has its own.
    pub fn ask<'a>(&self, engine: &'a mut Engine, limit: AnswerLimit) -> Events<'a> {
        Events { query: engine.query(&self.query), limit: self.limit.unwrap_or(limit), count: 0, is_over: false }
    }
}

/// The `{N}` that ends the text at `span`.
fn suffix(text: &str, span: Span) -> Option<(Range<usize>, AnswerLimit)> {
    let query = text[span.range()].trim_end();
    let query = query.strip_suffix('.').unwrap_or(query).trim_end();
    let (goal, count) = query.strip_suffix('}')?.rsplit_once('{')?;
    let braces = span.start + goal.len()..span.start + query.len();
    Some((braces, count.trim().parse().ok()?))
}

/// What happens next in a query. Each but an answer with `more` is the last.
pub enum Event {
    Answer {
        answer: ShownAnswer,
        /// Whether the goal has choices left.
        more: bool,
    },
    /// The search has found no answer, or no further one.
    NoMore,
    /// This many answers were the limit, and the goal had choices left.
    Enough(usize),
    /// An exception, a limit or a halt.
    Stopped(Error),
}

/// The events of a query. Dropping it cuts the goal.
pub struct Events<'a> {
    query: Query<'a>,
    limit: AnswerLimit,
    count: usize,
    is_over: bool,
}

impl Events<'_> {
    /// The machine, whose streams and reports a front end may use between events.
    pub fn machine(&mut self) -> &mut crate::vm::Machine {
        self.query.machine()
    }

    /// Cuts the goal, and reports an error from its cleanups.
    pub fn close(self) -> Result<()> {
        self.query.close()
    }

    fn advance(&mut self) -> Event {
        if matches!(self.limit, AnswerLimit::AtMost(limit) if self.count == limit.get()) {
            let closed = self.query.finish();
            return closed.map_or_else(Event::Stopped, |()| Event::Enough(self.count));
        }
        match self.query.next_portrayed() {
            Ok(Some((answer, portrayed))) => {
                self.count += 1;
                Event::Answer {
                    answer: ShownAnswer::new(&answer, portrayed.as_ref(), self.query.machine()),
                    more: !self.query.is_finished(),
                }
            }
            Ok(None) => Event::NoMore,
            Err(error) => Event::Stopped(error),
        }
    }
}

impl Iterator for Events<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let event = (!self.is_over).then(|| self.advance())?;
        self.is_over = !matches!(event, Event::Answer { more: true, .. });
        Some(event)
    }
}
