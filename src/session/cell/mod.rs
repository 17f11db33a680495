//! Runs the cells of a notebook, for the kernel and for `check` alike.
//!
//! `split` cuts a cell at its queries. The loader takes the text between them, and each query is
//! asked as at the toplevel. All that the cell shows leaves through the `outlet`, in order, and
//! the results also come back as [`Step`]s, with their terms.

mod answers;
mod outlet;
mod output;
mod split;

pub use outlet::Outlet;
pub use output::{INTERRUPTED, LIMIT, Output, saved_text};
pub use split::{Kind, Piece, only, pieces};

use super::{AnswerLimit, Event, Question};
use crate::engine::{Answer, Engine, Error};
use crate::load;
use crate::report::words::{counted, series};
use crate::report::{Reports, RichOutput};
use crate::stream::{Buffering, StreamId};
use crate::syntax::{Operators, WriteOptions, Writer};
use crate::term::{Diagnostic, Source, Span, Term};
use crate::vm::Limit;
use answers::Answers;
use outlet::Channel;

/// An engine that runs cells.
pub struct CellRunner {
    pub engine: Engine,
    pub outlet: Outlet,
}

/// What came of running a cell.
#[derive(Default)]
pub struct CellRun {
    pub steps: Vec<Step>,
    /// How many clauses were new.
    pub added: usize,
    pub directives: usize,
}

/// A query, or an error in the text between queries.
pub struct Step {
    /// The query, or the clause or directive at fault.
    pub text: String,
    pub answers: Vec<Answer>,
    pub end: End,
    /// The answers and the error, as they were shown.
    pub shown: Vec<Output>,
}

#[derive(Debug, PartialEq)]
pub enum End {
    Finished,
    Raised(Term),
    /// By a limit of the host's, and so with no result that could be compared.
    Stopped,
}

impl CellRun {
    /// The errors that the cell showed.
    pub fn errors(&self) -> impl DoubleEndedIterator<Item = &Output> {
        let shown = self.steps.iter().flat_map(|step| &step.shown);
        shown.filter(|output| matches!(output, Output::Error { .. }))
    }

    /// Whether the rest of the cell is not to run.
    fn is_cut_short(&self) -> bool {
        let last = self.steps.last().and_then(|step| step.shown.last());
        matches!(last, Some(Output::Error { name, .. }) if name == INTERRUPTED || name == HALT)
    }
}

const HALT: &str = "halt";

impl CellRunner {
    /// Takes over the engine's output, and hands all that cells show to `show`.
    pub fn new(mut engine: Engine, show: impl FnMut(Output) + Send + 'static) -> CellRunner {
        let (outlet, streams) = (Outlet::new(show), &mut engine.m.streams);
        streams.set_stdout(Box::new(outlet.stream(Channel::Stdout)), Buffering::None);
        streams.set_stderr(Box::new(outlet.stream(Channel::Stderr)));
        let easel = outlet.clone();
        let draw = move |format: &str, picture: &str| easel.draw(format, picture);
        engine.m.extensions.get::<RichOutput>().0 = Some(Box::new(draw));
        engine.m.extensions.get::<Reports>().in_notebook = true;
        CellRunner { engine, outlet }
    }

    /// Runs the cell that is `count`th in the session. If one of this `id` has run before, the new
    /// clauses replace its old ones.
    pub fn run(&mut self, code: &str, count: u64, id: Option<&str>) -> CellRun {
        let code = code.strip_prefix('\u{feff}').unwrap_or(code);
        let (source, mut run) = (Source::new(format!("In [{count}]"), code), CellRun::default());
        self.outlet.start_cell();
        let m = &mut *self.engine.m;
        // A full memory is for the cell to meet: it may be the one that frees some.
        let _ = m.tidy();
        if let Err(error) = load::begin_cell(m, id, std::slice::from_ref(&source)) {
            let error = Error::raised(m, error);
            run.steps.push(self.failed(code, error));
            return run;
        }
        let pieces: Vec<Piece> = pieces(code).collect();
        let is_query = |piece: &Piece| piece.kind() == Kind::Query;
        for stretch in pieces.chunk_by(|a, b| !is_query(a) && !is_query(b)) {
            match stretch {
                _ if run.is_cut_short() => break,
                [query] if is_query(query) => run.steps.push(self.ask(&source, query)),
                _ => self.load(&source, stretch, &mut run),
            }
        }
        let loaded = load::running_cell(&mut self.engine.m);
        run.added = loaded.added;
        if loaded.clauses > 0 && run.steps.is_empty() {
            let names = series(loaded.predicates.values().cloned(), "and");
            self.outlet.remark(&format!("{} for {names}", counted(loaded.clauses, "clause")));
        }
        self.outlet.flush();
        run
    }

    fn load(&mut self, source: &Source, stretch: &[Piece], run: &mut CellRun) {
        let span = stretch[0].span.to(stretch[stretch.len() - 1].span);
        run.directives += stretch.iter().filter(|piece| piece.kind() == Kind::Directive).count();
        load::running_cell(&mut self.engine.m).errors = Some(Vec::new());
        let loaded = self.engine.run(|m| load::cell_goal(m, 0, span));
        let errors = load::running_cell(&mut self.engine.m).errors.take();
        let errors = errors
            .into_iter()
            .flatten()
            .map(|(ball, diagnostic)| Error::Exception { ball, diagnostic: diagnostic.into() });
        for error in errors.chain(loaded.err()) {
            let label = error.diagnostic().and_then(|diagnostic| diagnostic.primary.as_ref());
            let culprit = label.filter(|label| label.source == *source).and_then(|label| {
                let index = stretch.partition_point(|piece| piece.span.end <= label.span.start);
                stretch.get(index).map(|piece| piece.span)
            });
            let Span { start, end } = culprit.unwrap_or(span);
            run.steps.push(self.failed(&source.text()[start..end], error));
        }
    }

    fn ask(&mut self, source: &Source, query: &Piece) -> Step {
        let question = match Question::read(&self.engine, source, query.span) {
            Ok(question) => question,
            Err(error) => return self.failed(query.text, error),
        };
        let (mut answers, memory_limit) = (Answers::default(), self.engine.m.memory_limit());
        let mut events = question.ask(&mut self.engine, AnswerLimit::DEFAULT);
        let ending = loop {
            match events.next() {
                Some(Event::Answer { answer, more }) => {
                    answers.push(answer);
                    if more && let Some(megabytes) = answers.excess(memory_limit) {
                        break Some(Event::Stopped(too_many_answers(megabytes)));
                    }
                }
                ending => break ending,
            }
        };
        drop(events);
        self.end_line();
        let shown = answers.output(ending.as_ref());
        shown.iter().for_each(|output| self.outlet.show(output.clone()));
        let mut step = Step { text: query.text.to_owned(), answers: Vec::new(), end: End::Finished, shown: Vec::new() };
        match ending {
            Some(Event::Stopped(error)) => step = self.failed(query.text, error),
            Some(Event::Enough(count)) if question.limit.is_none() => self.outlet.remark(&format!(
                "Stopped after {count} answers. For more, end the query with {{100}}, or {{-1}} for all"
            )),
            _ => {}
        }
        step.answers = answers.into_terms();
        step.shown.splice(..0, shown);
        step
    }

    /// Has the program count columns from 0, as it does after an answer at the toplevel.
    fn end_line(&mut self) {
        if let Ok(position) = self.engine.m.streams.position_mut(StreamId::STDOUT) {
            position.column = 0;
        }
    }

    /// Shows an error, as the end of the step `text`.
    fn failed(&self, text: &str, error: Error) -> Step {
        let stopped = |name: &str, value: &str| (End::Stopped, name.to_owned(), value.to_owned());
        let (end, name, value) = match (&error, error.ball()) {
            (_, Some(ball)) => {
                let formal = ball.as_compound("error").map(|[formal, _]| formal);
                let name = formal.as_ref().and_then(Term::name).unwrap_or("exception");
                (End::Raised(ball.clone()), name.to_owned(), summary(formal.as_ref().unwrap_or(ball)))
            }
            (&Error::Halt(status), _) => {
                let ball = Term::compound(HALT, [Term::int(status.into())]);
                (End::Raised(ball.clone()), HALT.to_owned(), summary(&ball))
            }
            (Error::Limit { limit: Limit::Interrupt, .. }, _) => stopped(INTERRUPTED, "the cell was stopped"),
            _ => stopped(LIMIT, "a limit was reached"),
        };
        let report = match error {
            Error::Halt(_) => "halt ends the cell, and the kernel keeps running".to_owned(),
            error => error.to_string(),
        };
        let output = Output::Error { name, value, report };
        self.outlet.show(output.clone());
        Step { text: text.to_owned(), answers: Vec::new(), end, shown: vec![output] }
    }
}

fn too_many_answers(megabytes: usize) -> Error {
    let message = format!("stopped after {megabytes} MB of answers");
    let diagnostic = Diagnostic::error(message).with_help("ask for fewer, as in `{100}`");
    Error::Limit { limit: Limit::Inferences, diagnostic: diagnostic.into() }
}

/// One line for a term of any size.
fn summary(term: &Term) -> String {
    let options = WriteOptions { max_depth: 20, ..WriteOptions::WRITEQ };
    Writer::new(term, &Operators::new(), options).text(term.root(), 10_000)
}
