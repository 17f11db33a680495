//! Tests of reading and writing. Expected texts are SWI-Prolog's unless a test says otherwise.

mod mistakes;
mod properties;
mod reading;
mod writing;

use super::{Operators, ReadOptions, Reader, SyntaxError, WriteOptions, Writer};
use crate::term::{Term, TermBuilder};

fn term(text: &str) -> Term {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn written(term: &Term, options: WriteOptions) -> String {
    Writer::new(term, &Operators::new(), options).text(term.root(), usize::MAX)
}

fn read_all(text: &str, operators: &Operators) -> Vec<Result<Term, SyntaxError>> {
    let (mut reader, mut offset, options) = (Reader::new(), 0, ReadOptions::default());
    let next = || {
        let mut builder = TermBuilder::new();
        let clause = reader.read(text, &mut offset, &mut builder, operators, &options);
        Some(clause.transpose()?.map(|clause| builder.finish(clause.term)))
    };
    std::iter::from_fn(next).collect()
}
