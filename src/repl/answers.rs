//! Printing the answers to a query, and asking a person whether to look for more.

use console::Style;

use super::console::{Console, paint};
use super::keyboard::read_key;
use super::{Exit, Status, Toplevel};
use crate::session::{AnswerLimit, Event, Question, query_spans};
use crate::stream::StreamId;
use crate::term::{Diagnostic, Severity, Source};
use crate::vm::Machine;

pub(super) const KEYS: &str = "; or space for the next answer, a for all of them, Enter to stop";

/// An answer longer than this floods the screen, so each of its values is cut to `SHORTENED`.
const FLOOD: usize = 10_000;
const SHORTENED: usize = 1000;

/// Whom the answers are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    Person,
    Script,
}

/// What is wanted after an answer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wish {
    Next,
    All,
    Stop,
}

impl Toplevel {
    /// Answers the queries in `text`, and gives the worst status if there are any.
    pub(super) fn answer_each(&mut self, text: &str, audience: Audience) -> Result<Option<Status>, Exit> {
        let (source, mut worst) = (Source::new("query", text), None);
        for span in query_spans(text) {
            worst = worst.max(Some(match Question::read(&self.engine, &source, span) {
                Ok(question) => self.answer(&question, audience)?,
                Err(error) => self.report(error)?,
            }));
            if self.has_session && self.ctrl_c.was_pressed() {
                break;
            }
        }
        Ok(worst)
    }

    fn answer(&mut self, question: &Question, audience: Audience) -> Result<Status, Exit> {
        let (limit, mut wish) = match (audience, question.limit) {
            (Audience::Person, None) => (AnswerLimit::All, Wish::Next),
            _ => (self.limit, Wish::All),
        };
        reset_column(&mut self.engine.m);
        let (console, mut events) = (&self.console, question.ask(&mut self.engine, limit));
        let (mut status, mut full_stop, mut shortened) = (Status::Failure, ".", None);
        let ending = loop {
            let (mut answer, more) = match events.next() {
                Some(Event::Answer { answer, more }) => (answer, more),
                ending => break ending,
            };
            let mut text = answer.to_string();
            if audience == Audience::Person && text.chars().count() > FLOOD {
                shortened = answer.shorten(SHORTENED).or(shortened);
                text = answer.to_string();
            } else if audience == Audience::Person && text == "true" {
                text = paint(&text, Style::new().bold());
            }
            (status, full_stop) = (Status::Success, answer.full_stop());
            console.open_answer(&text)?;
            reset_column(events.machine());
            if more && wish == Wish::Next {
                wish = ask(console, &text)?;
            }
            if wish == Wish::Stop {
                break None;
            }
        };
        reset_column(events.machine());
        let closed = events.close();
        match ending {
            Some(Event::Stopped(error)) => {
                console.close_answer(" ;")?;
                status = self.report(error)?;
            }
            Some(Event::Enough(count)) => {
                console.close_answer(" .")?;
                self.say(enough(count, question));
            }
            Some(_) if audience == Audience::Person => {
                console.fresh_line()?;
                console.put(&(paint("false", Style::new().bold().red()) + ".\n"))?;
            }
            _ if console.close_answer(full_stop)? || wish == Wish::Stop => {}
            _ => {
                console.fresh_line()?;
                console.put("false.\n")?;
            }
        }
        if let Some(name) = shortened {
            self.say(too_long(&name));
        }
        closed.map_or_else(|error| self.report(error), |()| Ok(status))
    }
}

/// Waits for a key after `answer`, and ends its line. The keys are SWI-Prolog's, and `a`.
fn ask(console: &Console, answer: &str) -> std::io::Result<Wish> {
    loop {
        let wish = match read_key() {
            Ok(';' | ' ' | '\t' | 'n' | 'r') => Wish::Next,
            Ok('a' | '*') => Wish::All,
            Ok('\r' | '.' | 'c' | 'q' | '\x1b' | '\x04') | Err(_) => Wish::Stop,
            Ok(_) => {
                console.close_answer("")?;
                console.remark(&format!("Press {KEYS}."))?;
                console.open_answer(answer)?;
                continue;
            }
        };
        console.close_answer(if wish == Wish::Stop { " ." } else { " ;" })?;
        return Ok(wish);
    }
}

fn enough(count: usize, question: &Question) -> Diagnostic {
    let answers = crate::report::words::counted(count, "answer");
    let note = Diagnostic::new(Severity::Note, format!("stopped after {answers}, and there may be more"));
    match question.limit {
        Some(_) => note,
        None => note.with_help("use `--limit N` or `--limit all`, or end the query with `{N}`"),
    }
}

fn too_long(name: &str) -> Diagnostic {
    Diagnostic::new(Severity::Note, format!("`{name}` was shortened to fit the screen"))
        .with_help(format!("to see it all, add `, print({name})` to the query"))
}

/// Tells the program's streams that the toplevel has ended the line, so that columns count from 0.
fn reset_column(m: &mut Machine) {
    if let Ok(position) = m.streams.position_mut(StreamId::STDOUT) {
        position.column = 0;
    }
}
