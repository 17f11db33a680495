//! Prolog text: operators, reading terms and writing them, in SWI-Prolog's dialect.

mod brackets;
mod chars;
mod cycles;
mod error;
mod explain;
mod lexer;
mod numbers;
mod operators;
mod parser;
mod quoted;
mod reader;
mod scanner;
mod spans;
#[cfg(test)]
mod tests;
mod writer;

pub use brackets::bracket_pairs;
pub use chars::{
    atom_needs_quotes, is_alphanumeric, is_printable, is_symbol_char, is_variable_name, starts_name, starts_variable,
};
pub use cycles::cycle_points;
pub use error::{SyntaxError, SyntaxErrorKind};
pub use numbers::{parse_number, parse_number_after_layout};
pub use operators::{Fixity, Operator, OperatorError, OperatorType, Operators};
pub use reader::{Clause, Quotes, ReadOptions, Reader, Variable};
pub use scanner::{ClauseScanner, Scan, first_token};
pub use spans::{SpanId, SpanTree};
pub use writer::{Names, WriteOptions, Writer, most_text_bytes, write_bounded};
