//! Syntax errors: what programs catch, and what people are told.

use crate::term::{Diagnostic, OutOfMemory, Source, Span, Term};

/// The class of a syntax error, as SWI-Prolog divides them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxErrorKind {
    /// Two terms stand side by side.
    #[error("expected an operator or a comma")]
    OperatorExpected,
    /// An operand's priority is too high for its operator.
    #[error("these operators cannot be combined without brackets")]
    OperatorClash,
    /// An infix operator has nothing on its right.
    #[error("this operator has nothing on its right")]
    OperatorBalance,
    /// The first character, a comma, bar or semicolon, stands right before the second.
    #[error("expected something between `{0}` and `{1}`")]
    Punctuation(char, char),
    /// A closing bracket stands where it closes nothing, or where a term should.
    #[error("expected a term")]
    CannotStartTerm,
    /// A comma or a bar stands where a term should.
    #[error("expected a term before this")]
    QuotedPunctuation,
    /// A list goes on after its tail.
    #[error("only one term can follow `|` in a list")]
    ListRest,
    /// A full stop stands where a term should.
    #[error("expected a term before the full stop")]
    EndOfClause,
    /// More text follows what should be the only term.
    #[error("expected only one term")]
    EndOfClauseExpected,
    /// The text ends within a clause.
    #[error("the text ends in the middle of a clause")]
    EndOfFile,
    /// The text ends before this closing quote.
    #[error("this quote is never closed")]
    EndOfFileInQuoted(char),
    /// The text ends before `*/`.
    #[error("this comment is never closed")]
    EndOfFileInBlockComment,
    /// A backslash stands before a character that it gives no meaning.
    #[error("`\\{0}` is not an escape sequence")]
    UndefinedCharEscape(char),
    /// `\u` or `\U` has too few digits.
    #[error("`\\u` takes four hexadecimal digits, and `\\U` eight")]
    IllegalUnicodeEscape,
    /// An escape sequence names no character.
    #[error("no character has this code")]
    IllegalCharacterCode,
    /// A control character stands outside quotes.
    #[error("this character cannot be used outside quotes")]
    IllegalCharacter,
    /// Text that should be a number is not.
    #[error("this is not a number")]
    IllegalNumber,
    /// A float is too large.
    #[error("this number is too large for a float")]
    FloatOverflow,
    /// `X.key` or `tag{...}`.
    #[error("dicts are not supported")]
    Dict,
    /// `1r3`.
    #[error("rational numbers are not supported")]
    Rational,
    /// The term does not fit in memory. This calls for a resource error.
    #[error("not enough memory to read this term")]
    OutOfMemory,
}

impl SyntaxErrorKind {
    /// The argument of `syntax_error/1`.
    pub fn formal(self) -> Term {
        let with = |name, chars: &[char]| Term::compound(name, chars.iter().map(|c| Term::atom(&c.to_string())));
        Term::atom(match self {
            Self::Punctuation(first, second) => return with("punct", &[first, second]),
            Self::EndOfFileInQuoted(quote) => return with("end_of_file_in_quoted", &[quote]),
            Self::UndefinedCharEscape(c) => return with("undefined_char_escape", &[c]),
            Self::OperatorExpected => "operator_expected",
            Self::OperatorClash => "operator_clash",
            Self::OperatorBalance => "operator_balance",
            Self::CannotStartTerm => "cannot_start_term",
            Self::QuotedPunctuation => "quoted_punctuation",
            Self::ListRest => "list_rest",
            Self::EndOfClause => "end_of_clause",
            Self::EndOfClauseExpected => "end_of_clause_expected",
            Self::EndOfFile => "end_of_file",
            Self::EndOfFileInBlockComment => "end_of_file_in_block_comment",
            Self::IllegalUnicodeEscape => "Illegal \\u or \\U sequence",
            Self::IllegalCharacterCode => "Illegal character code",
            Self::IllegalCharacter => "illegal_character",
            Self::IllegalNumber => "illegal_number",
            Self::FloatOverflow => "float_overflow",
            Self::Dict => "dicts_not_supported",
            Self::Rational => "rationals_not_supported",
            Self::OutOfMemory => "out_of_memory",
        })
    }
}

/// Where reading stopped and why, before any search for the cause.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub(super) kind: SyntaxErrorKind,
    pub(super) span: Span,
}

impl SyntaxErrorKind {
    pub(super) fn at(self, span: Span) -> Fault {
        Fault { kind: self, span }
    }
}

impl From<OutOfMemory> for Fault {
    fn from(_: OutOfMemory) -> Fault {
        SyntaxErrorKind::OutOfMemory.at(Span::default())
    }
}

/// The likely cause of a fault, in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cause {
    pub(super) message: String,
    pub(super) span: Span,
    pub(super) label: String,
    pub(super) related: Option<(Span, &'static str)>,
    pub(super) help: Option<String>,
}

/// Text that is not a term.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("syntax error: {}", cause.message)]
pub struct SyntaxError {
    /// The class of the error.
    pub(crate) kind: SyntaxErrorKind,
    /// The text that was skipped because of it.
    pub clause: Span,
    pub(super) cause: Box<Cause>,
}

impl SyntaxError {
    /// The argument of `syntax_error/1`.
    pub fn formal(&self) -> Term {
        self.kind.formal()
    }

    /// The place to correct.
    pub fn span(&self) -> Span {
        self.cause.span
    }

    /// `error(syntax_error(What), _)`.
    pub fn ball(&self) -> Term {
        let formal = Term::compound("syntax_error", [self.formal()]);
        Term::compound("error", [formal, Term::var("_")])
    }

    /// The cause and the fix, shown in `source`, which holds the text that was read.
    pub fn to_diagnostic(&self, source: &Source) -> Diagnostic {
        let cause = &*self.cause;
        let mut diagnostic = Diagnostic::error(self.to_string()).at(source, cause.span, &cause.label);
        if let Some((span, label)) = cause.related {
            diagnostic = diagnostic.with_label(source, span, label);
        }
        diagnostic.help.extend(cause.help.clone());
        diagnostic
    }
}
