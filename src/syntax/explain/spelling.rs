//! Mistakes within one token: quotes, pasted characters, and operators of other languages.

use super::{Cause, Fault, Kind, Scene, Span, Token, TokenKind};

/// Characters that word processors and PDFs put in: themselves, their name, and what to type.
const TYPOGRAPHY: &[(&str, &str, &str)] = &[
    ("‘’‚′´", "quote", "'"),
    ("“”„″«»", "quote", "\""),
    ("‐‑‒–—―−", "dash", "-"),
    ("≤", "symbol", "=<"),
    ("≥", "symbol", ">="),
    ("≠", "symbol", "\\="),
    ("←", "arrow", ":-"),
    ("→", "arrow", "->"),
    ("¬", "symbol", "\\+"),
    ("×∗", "symbol", "*"),
    ("÷", "symbol", "/"),
    ("∧，", "symbol", ","),
    ("∨；", "symbol", ";"),
    ("∣", "symbol", "|"),
    ("（", "bracket", "("),
    ("）", "bracket", ")"),
];

const UNEQUAL: &str = "write `\\=` (does not unify), `\\==` (not identical) or `=\\=` (different numbers)";
const CONDITIONAL: &str = "a conditional is written `( Condition -> Then ; Else )`";
const COMMENT: &str = "start a comment with `%`, or put it between `/*` and `*/`";

/// Operators of other languages, and what Prolog has instead.
const FOREIGN: &[(&[&str], &str)] = &[
    (&["<="], "write `=<` for \"less than or equal\""),
    (&["!=", "!==", "<>", "/=", "=/=", "~=", "=!"], UNEQUAL),
    (&["&&", "&", "and"], "write `,` for \"and\", or declare your own operator with op/3"),
    (&["||", "or"], "write `;` for \"or\", or declare your own operator with op/3"),
    (&["/+", "!"], "write `\\+` for \"not\""),
    (&["then", "else"], CONDITIONAL),
    (&["==="], "write `==` (identical) or `=:=` (equal numbers)"),
    (&["<-", "-:", "if"], "write `:-` between the head of a rule and its body"),
    (&["+=", "-=", "++"], "a variable never changes: use a new one, as in `M is N + 1`"),
];

const CLPFD: &[&str] =
    &["#=", "#\\=", "#<", "#>", "#=<", "#>=", "#<==>", "#==>", "#<==", "#\\/", "#/\\", "#\\", "in", "ins", ".."];

impl Scene<'_> {
    /// `'don't'`
    pub(super) fn apostrophe(&self) -> Option<Cause> {
        let (before, token) = (self.previous()?, self.token());
        let within_word = before.kind == TokenKind::Quoted(b'\'')
            && before.span.end == token.span.start
            && self.spelling(token).starts_with(char::is_alphabetic);
        let span = Span::new(before.span.end - 1, before.span.end);
        within_word.then(|| {
            Cause::new("an apostrophe ends the quoted atom too early", span, "the atom ends here")
                .help("write an apostrophe inside quotes as `\\'` or `''`")
        })
    }

    pub(super) fn unclosed_quote(&self) -> Option<Cause> {
        let start = self.runaway.filter(|&start| start <= self.fault.span.start)?;
        let quote = &self.text[start..=start];
        let help = if quote == "'" && self.text[..start].ends_with(char::is_alphabetic) {
            "to use an apostrophe in an atom, quote the atom and double it, as in `'o''brien'`".into()
        } else {
            format!("add the closing {quote} where the text ends")
        };
        let span = Span::new(start, start + 1);
        Some(Cause::new("this quote is never closed", span, "opened here").help(help))
    }

    pub(super) fn typography(&self) -> Option<Cause> {
        let nearby = [self.previous(), Some(self.token())].into_iter().flatten();
        let names = nearby.filter(|&token| self.is_undeclared(token));
        let (at, c, (_, name, plain)) = names
            .flat_map(|token| {
                let chars = self.spelling(token).char_indices();
                chars.map(move |(at, c)| (token.span.start + at, c))
            })
            .find_map(|(at, c)| Some((at, c, TYPOGRAPHY.iter().find(|row| row.0.contains(c))?)))?;
        let message = format!("`{c}` is a typographic {name}, which Prolog does not understand");
        let span = Span::new(at, at + c.len_utf8());
        let cause = Cause::new(message, span, format!("type `{plain}` instead"));
        Some(cause.help("text pasted from a PDF or a word processor often has such characters"))
    }

    pub(super) fn bad_token(&self) -> Option<Cause> {
        let Fault { kind, span } = self.fault;
        let plain = |label| Cause::new(kind.to_string(), span, label);
        Some(match kind {
            Kind::EndOfFileInBlockComment => {
                plain("opened here").help("end it with `*/`; comments nest, so each `/*` inside it needs its own")
            }
            Kind::UndefinedCharEscape(_) | Kind::IllegalUnicodeEscape => {
                plain("").help("for a backslash itself, write `\\\\`")
            }
            Kind::IllegalCharacter => {
                let code = u32::from(self.text[span.range()].chars().next()?);
                Cause::new(kind.to_string(), span, format!("the character U+{code:04X}"))
                    .help("delete it; it may be invisible in your editor")
            }
            Kind::Rational => plain("").help("write a division, such as `1/3`, or a float"),
            Kind::Dict if self.is_squeezed_full_stop() && !self.open_brackets(self.at).is_empty() => {
                Cause::new("a name with a dot in it needs quotes", span, "")
                    .help("put single quotes around the whole name, as in `'family.pl'`")
            }
            Kind::Dict if self.is_squeezed_full_stop() => {
                Cause::new("a full stop needs a space or a new line after it", span, "")
                    .help("add one, or put quotes around an atom that contains a dot")
            }
            Kind::Dict => {
                plain("this is the syntax of dicts").help("use a list of `Key-Value` pairs, or library(assoc)")
            }
            _ => return None,
        })
    }

    fn is_squeezed_full_stop(&self) -> bool {
        self.spelling(self.token()) == "." && self.previous().is_some_and(|before| before.kind != TokenKind::Variable)
    }

    pub(super) fn foreign_operator(&self) -> Option<Cause> {
        let token = self.token();
        if let Some(cause) =
            self.arrow_for_comparison().or_else(|| self.foreign_comment()).or_else(|| self.foreign_prefix())
        {
            return Some(cause);
        }
        // `!=` and `||` are two tokens each.
        let span = match self.following() {
            Some(next) if matches!(self.spelling(token), "!" | "|") => token.span.to(next.span),
            _ if self.is_undeclared(token) && self.fault.kind == Kind::OperatorExpected => token.span,
            _ => return None,
        };
        let doubled = self.previous().filter(|before| (before.kind, token.kind) == (TokenKind::Bar, TokenKind::Bar));
        let span = doubled.map_or(span, |before| before.span.to(token.span));
        let spelling = &self.text[span.range()];
        if CLPFD.contains(&spelling) {
            let message = format!("`{spelling}` is an operator of library(clpfd), which is not loaded");
            let help = "load it first: `:- use_module(library(clpfd)).` in a file, and without `:-` as a query";
            return Some(Cause::new(message, span, "").help(help));
        }
        self.no_such_operator(span)
    }

    /// `X => 3` in the body of a rule, whose priority clashes with the neck's.
    fn arrow_for_comparison(&self) -> Option<Cause> {
        let neck = (self.tokens.iter()).position(|&token| matches!(self.spelling(token), ":-" | "?-" | "=>"))?;
        let arrow = (self.tokens[neck + 1..].iter())
            .find(|&&token| self.spelling(token) == "=>")
            .filter(|_| self.fault.kind == Kind::OperatorClash)?;
        let cause = Cause::new("`=>` does not compare numbers", arrow.span, "");
        Some(cause.help("write `>=` for \"greater than or equal\""))
    }

    /// `!goal`, `if X > 0` and `X =! 0`, where reading stops only at the operand.
    fn foreign_prefix(&self) -> Option<Cause> {
        let before = (self.previous()).filter(|_| self.fault.kind == Kind::OperatorExpected)?;
        let glued = (self.at.checked_sub(2).map(|at| self.tokens[at]))
            .filter(|&equals| self.spelling(equals) == "=" && equals.span.end == before.span.start);
        let span = glued.map_or(before.span, |equals| equals.span.to(before.span));
        let is_attached = span.end == self.token().span.start;
        match &self.text[span.range()] {
            "if" if self.at > 1 => Some(Cause::new("Prolog has no `if` statement", span, "").help(CONDITIONAL)),
            "!" if is_attached => self.no_such_operator(span),
            "=!" | "/+" => self.no_such_operator(span),
            _ => None,
        }
    }

    fn no_such_operator(&self, span: Span) -> Option<Cause> {
        let spelling = &self.text[span.range()];
        let (_, help) = (FOREIGN.iter()).find(|(names, _)| names.contains(&spelling))?;
        Some(Cause::new(format!("Prolog has no `{spelling}` operator"), span, "").help(*help))
    }

    fn foreign_comment(&self) -> Option<Cause> {
        let first = self.tokens[0];
        let marker = self.spelling(first);
        let comment = self.at == 1 && (marker.starts_with("//") || matches!(marker, "#" | "##" | "--"));
        comment.then(|| {
            let message = format!("`{}` does not start a comment", self.brief(first));
            Cause::new(message, first.span, "").help(COMMENT)
        })
    }

    fn is_undeclared(&self, token: Token) -> bool {
        token.kind == TokenKind::Name && !self.operators.contains(self.spelling(token))
    }
}
