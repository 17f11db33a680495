//! What can go wrong in `format/2`, with the parts of each error term.

use thiserror::Error;

/// Why a template could not be filled.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum FormatError {
    /// `format(Message)`.
    #[error("{0}")]
    Format(&'static str),
    /// `format_argument_type(Directive, Argument)`.
    #[error("the argument of ~{directive} has the wrong type")]
    ArgumentType {
        /// The directive's letter.
        directive: char,
        /// The argument's index, from 0.
        index: usize,
    },
    /// `existence_error(format_character, C)`.
    #[error("~{0} is not a directive")]
    UnknownDirective(char),
    /// `domain_error(radix, N)`.
    #[error("the radix {0} is not between 2 and 36")]
    Radix(usize),
    /// `representation_error(code_point)`.
    #[error("no character has this code")]
    CodePoint,
    /// A resource error: the text would take more memory than allowed.
    #[error("the text is too large for the memory limit")]
    TooLarge,
}
