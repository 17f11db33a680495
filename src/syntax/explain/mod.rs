//! Works out the cause of a syntax error and where to go on reading.
//!
//! This runs only after an error. It splits the clause into tokens again and tries the known
//! mistakes in order, the most specific first.

mod spelling;
mod structure;

use super::error::{Cause, Fault, SyntaxError, SyntaxErrorKind as Kind};
use super::lexer::{Lexer, Token, TokenKind, skip_line};
use super::{ClauseScanner, Operators, Scan};
use crate::term::Span;

/// The most characters of a token that a message repeats.
const QUOTED_LENGTH: usize = 40;

/// Explains `fault` in the clause that starts at `start`.
pub(super) fn explain(text: &str, start: usize, fault: Fault, operators: &Operators) -> SyntaxError {
    let scene = Scene::new(text, start, fault, operators);
    let mistakes = [
        Scene::apostrophe,
        Scene::unclosed_quote,
        Scene::typography,
        Scene::bad_token,
        Scene::foreign_operator,
        Scene::comma_for_full_stop,
        Scene::missing_full_stop,
        Scene::unbalanced_bracket,
        Scene::misplaced_bracket,
        Scene::operator_as_atom,
        Scene::missing_operator,
        Scene::missing_operand,
    ];
    let cause = (mistakes.iter().find_map(|mistake| mistake(&scene)))
        .unwrap_or_else(|| Cause::new(fault.kind.to_string(), fault.span, ""));
    let first = scene.tokens[0].span.start.min(fault.span.start).max(start);
    SyntaxError { kind: fault.kind, clause: Span::new(first, scene.end), cause: Box::new(cause) }
}

impl Cause {
    fn new(message: impl Into<String>, span: Span, label: impl Into<String>) -> Cause {
        Cause { message: message.into(), span, label: label.into(), related: None, help: None }
    }

    fn help(mut self, help: impl Into<String>) -> Cause {
        self.help = Some(help.into());
        self
    }

    fn related(mut self, span: Span, label: &'static str) -> Cause {
        self.related = Some((span, label));
        self
    }
}

/// A faulty clause.
struct Scene<'a> {
    text: &'a str,
    operators: &'a Operators,
    fault: Fault,
    /// Never empty: the last is a full stop, the end of the text or an unclosed quote.
    tokens: Vec<Token>,
    /// The token at which reading stopped.
    at: usize,
    /// The opening quote that seems to lack its partner.
    runaway: Option<usize>,
    /// Where reading goes on.
    end: usize,
}

impl<'a> Scene<'a> {
    fn new(text: &'a str, start: usize, fault: Fault, operators: &'a Operators) -> Self {
        let mut lexer = Lexer::new(text, start);
        let mut tokens = Vec::new();
        let runaway = loop {
            let lexed = lexer.next();
            let token = lexed.unwrap_or_else(|Fault { span, .. }| Token { kind: TokenKind::Name, span });
            tokens.push(token);
            match (lexed.map_err(|fault| fault.kind), token.kind) {
                (Err(Kind::EndOfFileInQuoted(_)), _) => break Some(token.span.start),
                (_, TokenKind::Quoted(_)) if runs_away(text, token.span) => {
                    break Some(token.span.start);
                }
                (_, TokenKind::FullStop | TokenKind::EndOfText) => break None,
                _ => {}
            }
        };
        let at = tokens.partition_point(|token| token.span.end <= fault.span.start);
        Scene {
            text,
            operators,
            fault,
            at: at.min(tokens.len() - 1),
            tokens,
            runaway,
            end: runaway.map_or(lexer.offset(), |quote| end_despite_quote(text, quote)),
        }
    }

    fn token(&self) -> Token {
        self.tokens[self.at]
    }

    fn previous(&self) -> Option<Token> {
        Some(self.tokens[self.at.checked_sub(1)?])
    }

    fn following(&self) -> Option<Token> {
        self.tokens.get(self.at + 1).copied()
    }

    fn spelling(&self, token: Token) -> &'a str {
        &self.text[token.span.range()]
    }

    /// The start of a token, short enough for a message.
    fn brief(&self, token: Token) -> String {
        let whole = self.spelling(token);
        let start: String = (whole.chars().take_while(|c| !c.is_control())).take(QUOTED_LENGTH).collect();
        let rest = if start.len() < whole.len() { "..." } else { "" };
        start + rest
    }

    /// The brackets that are open just before token `index`, outermost first.
    fn open_brackets(&self, index: usize) -> Vec<Token> {
        let mut open = Vec::new();
        for &token in &self.tokens[..index] {
            match token.kind {
                TokenKind::Open(_) => open.push(token),
                TokenKind::Close(_) => drop(open.pop()),
                _ => {}
            }
        }
        open
    }
}

/// Whether quoted text seems to have been closed by a quote that belongs to a later line.
fn runs_away(text: &str, span: Span) -> bool {
    let Some((first_line, _)) = text[span.range()].split_once('\n') else {
        return false;
    };
    let first_line = first_line.trim_end();
    let fits = text[span.end..].trim_start().starts_with([')', ']', '}', ',', '|', '.']);
    let continued = first_line.ends_with('\\') || first_line.ends_with("\\c");
    !continued && (!fits || first_line.ends_with(").") || first_line.ends_with("),"))
}

/// The end of the clause, supposing that the quote at `quote` should have closed on its own line.
fn end_despite_quote(text: &str, quote: usize) -> usize {
    let line_end = text.len() - skip_line(&text[quote..]).len();
    let line = &text[quote..line_end];
    let before_comments = line.match_indices('%').map(|(at, _)| &line[..at]);
    if before_comments.chain([line]).any(|code| code.trim_end().ends_with('.')) {
        return line_end;
    }
    match ClauseScanner::new(line_end).scan(text) {
        Scan::Complete(end) => end,
        _ => text.len(),
    }
}
