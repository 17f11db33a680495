//! What can be asked of the writer, and the combinations that the built-ins use.

use crate::syntax::operators::MAX_PRIORITY;

/// The options of `write_term/2`. The default is that of `write_term(T, [])`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WriteOptions {
    /// Quote atoms and strings so that they read back.
    pub quoted: bool,
    /// Write operators as ordinary compounds.
    pub ignore_ops: bool,
    /// Write `'$VAR'(1)` as `B`, and `'$VAR'('Name')` as `Name`.
    pub numbervars: bool,
    /// Put a space after each comma, as `spacing(next_argument)` does.
    pub spacing: bool,
    /// Write `...` for what is nested deeper. 0 is no limit.
    pub max_depth: usize,
    /// Bracket a term whose priority is higher.
    pub priority: u16,
    /// Treat the term as an operand, so that an atom that is an operator gets brackets.
    pub operand: bool,
    /// Write `{a}` rather than `{}(a)`.
    pub brace_terms: bool,
    /// Write list cells as `.(a,[])`.
    pub dotlists: bool,
    /// Write list cells as `'[|]'(a,[])`.
    pub no_lists: bool,
    /// Escape control characters as `\u001B` rather than `\x1B\`.
    pub unicode_escapes: bool,
    /// Quote atoms that have characters beyond Latin-1.
    pub quote_wide: bool,
    /// Call variables `A`, `B` and so on, and those that occur once `_`.
    pub letter_variables: bool,
    /// Write `'$portrayed'(Text)` as the bare text.
    pub portrayed: bool,
    /// End with a full stop, apart from the last token if need be.
    pub full_stop: bool,
}

impl WriteOptions {
    const PLAIN: Self = WriteOptions {
        quoted: false,
        ignore_ops: false,
        numbervars: false,
        spacing: false,
        max_depth: 0,
        priority: MAX_PRIORITY,
        operand: false,
        brace_terms: true,
        dotlists: false,
        no_lists: false,
        unicode_escapes: true,
        quote_wide: false,
        letter_variables: false,
        portrayed: false,
        full_stop: false,
    };
    /// As `write/1`.
    pub const WRITE: Self = WriteOptions { numbervars: true, ..Self::PLAIN };
    /// As `print/1`.
    pub const PRINT: Self = WriteOptions { quoted: true, ..Self::WRITE };
    /// As `writeq/1`.
    pub const WRITEQ: Self = WriteOptions { unicode_escapes: false, ..Self::PRINT };
    /// As `write_canonical/1`.
    pub const CANONICAL: Self = WriteOptions {
        ignore_ops: true,
        numbervars: false,
        brace_terms: false,
        quote_wide: true,
        letter_variables: true,
        ..Self::WRITEQ
    };
    /// As the value in an answer, after `X = `.
    pub const ANSWER: Self = WriteOptions { spacing: true, priority: 699, operand: true, ..Self::PRINT };
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self::PLAIN
    }
}
