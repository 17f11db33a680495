//! What can go wrong in arithmetic, with the parts of each ISO error term.

use thiserror::Error;

use super::Function;
use crate::term::Number;

/// Why a function has no result.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum ArithError {
    /// `type_error(Expected, Culprit)`.
    #[error("{function} needs an argument of type {expected}")]
    Type {
        /// The name of the type.
        expected: &'static str,
        /// The argument.
        culprit: Box<Number>,
        /// The function that refused it.
        function: Function,
    },
    /// `domain_error(Domain, Culprit)`.
    #[error("{function} needs an argument that is {domain}")]
    Domain {
        /// The name of the domain.
        domain: &'static str,
        /// The argument.
        culprit: Box<Number>,
        /// The function that refused it.
        function: Function,
    },
    /// `evaluation_error(What)`, where `What` is [`Evaluation::name`].
    #[error("evaluation error: {}", .0.name())]
    Evaluation(Evaluation),
    /// A resource error: the result would take more memory than allowed.
    #[error("the result is too large for the memory limit")]
    TooLarge,
    /// The named feature is not supported.
    #[error("{0} are not supported")]
    Unsupported(&'static str),
}

/// The kinds of evaluation error.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Evaluation {
    /// This function divided by zero.
    ZeroDivisor(Function),
    /// The result is not a number.
    Undefined,
    /// The result is infinite.
    FloatOverflow,
}

impl Evaluation {
    /// The atom in the error term.
    pub fn name(self) -> &'static str {
        match self {
            Self::ZeroDivisor(_) => "zero_divisor",
            Self::Undefined => "undefined",
            Self::FloatOverflow => "float_overflow",
        }
    }
}

impl ArithError {
    pub(super) const UNDEFINED: Self = Self::Evaluation(Evaluation::Undefined);
    pub(super) const OVERFLOW: Self = Self::Evaluation(Evaluation::FloatOverflow);

    /// The function to name in the error's context. With `None`, name the running predicate.
    pub fn function(&self) -> Option<Function> {
        match self {
            Self::Type { function, .. }
            | Self::Domain { function, .. }
            | Self::Evaluation(Evaluation::ZeroDivisor(function)) => Some(*function),
            _ => None,
        }
    }

    pub(super) fn zero_divisor(function: Function) -> Self {
        Self::Evaluation(Evaluation::ZeroDivisor(function))
    }

    #[cold]
    pub(super) fn not_a(expected: &'static str, culprit: &Number, function: Function) -> Self {
        Self::Type { expected, culprit: Box::new(culprit.clone()), function }
    }

    #[cold]
    pub(super) fn outside(domain: &'static str, culprit: &Number, function: Function) -> Self {
        Self::Domain { domain, culprit: Box::new(culprit.clone()), function }
    }
}
