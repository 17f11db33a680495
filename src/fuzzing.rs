//! What the targets in `fuzz/` do with an input. Each panics if something is wrong.

use std::time::Duration;

use crate::notebook::Notebook;
use crate::session::{AnswerLimit, Event, Question, query_spans};
use crate::syntax::{Operators, ReadOptions, Reader, WriteOptions, Writer};
use crate::term::TermBuilder;
use crate::{Engine, Source, Term};

/// Reads every clause. An error must render, and a term must read back as it is written.
pub fn read(bytes: &[u8]) {
    let source = Source::new("input.pl", String::from_utf8_lossy(bytes).into_owned());
    let (mut reader, operators, mut offset) = (Reader::new(), Operators::new(), 0);
    let options = ReadOptions { spans: true, ..ReadOptions::default() };
    let written = |term: &Term, options| Writer::new(term, &operators, options).text(term.root(), usize::MAX);
    loop {
        let (mut builder, start) = (TermBuilder::new(), offset);
        match reader.read(source.text(), &mut offset, &mut builder, &operators, &options) {
            Ok(None) => return,
            Ok(Some(clause)) => {
                let term = builder.finish(clause.term);
                let options = WriteOptions { numbervars: false, ..WriteOptions::WRITEQ };
                let again: Term = written(&term, options).parse().expect("it reads back");
                assert_eq!(written(&again, WriteOptions::CANONICAL), written(&term, WriteOptions::CANONICAL));
            }
            Err(error) => drop(error.to_diagnostic(&source).render(false)),
        }
        assert!(offset > start, "the reader moves on");
    }
}

/// Reads a notebook in either format.
pub fn read_notebook(bytes: &[u8]) {
    match Notebook::decode(bytes, false) {
        Ok(notebook) => notebook.cells.iter().for_each(|cell| drop(cell.label())),
        Err(error) => drop(error.to_string()),
    }
}

/// Loads the text up to the first `?-` in a sandbox, and answers the queries from there on, or else
/// runs the text's tests. One input in eight has a collection at every step.
pub fn run(bytes: &[u8]) {
    const MOST_QUERIES: usize = 4;
    let text = String::from_utf8_lossy(bytes);
    let (program, queries) = text.split_once("?-").unwrap_or((&text, "run_tests"));
    let mut engine = Engine::builder()
        .memory_limit(8 << 20)
        .inference_limit(5000)
        .time_limit(Duration::from_millis(250))
        .constant_collection(bytes.len().is_multiple_of(8))
        .build()
        .expect("there is address space");
    if let Err(error) = engine.consult(program) {
        drop(error.to_string());
    }
    let source = Source::new("query", queries);
    for span in query_spans(queries).take(MOST_QUERIES) {
        let Ok(question) = Question::read(&engine, &source, span) else {
            continue;
        };
        for event in question.ask(&mut engine, AnswerLimit::DEFAULT) {
            match event {
                Event::Answer { answer, .. } => drop(answer.to_string()),
                Event::Stopped(error) => drop(error.to_string()),
                Event::NoMore | Event::Enough(_) => {}
            }
        }
    }
}
