//! Mistakes between tokens: full stops, commas, brackets and operands.

use super::{Cause, Fault, Kind, Scene, Span, Token, TokenKind};
use crate::syntax::{Fixity, is_symbol_char};

fn closer(opening: Token) -> char {
    match opening.kind {
        TokenKind::Open(b'(') => ')',
        TokenKind::Open(b'[') => ']',
        _ => '}',
    }
}

impl Scene<'_> {
    fn is_neck(&self, token: Token) -> bool {
        matches!(self.spelling(token), ":-" | "-->")
    }

    fn is_at_end(&self) -> bool {
        matches!(self.token().kind, TokenKind::FullStop | TokenKind::EndOfText)
    }

    fn on_new_line(&self) -> bool {
        let gap = |before: Token| &self.text[before.span.end..self.token().span.start];
        self.previous().is_some_and(|before| gap(before).contains('\n'))
    }

    /// The white space before a token, if it is the first of its line.
    fn indent(&self, token: Token) -> Option<usize> {
        let before = &self.text[..token.span.start];
        let code = before.trim_end_matches([' ', '\t']);
        (code.is_empty() || code.ends_with('\n')).then_some(before.len() - code.len())
    }

    /// The tokens outside all brackets, with their indices.
    fn outermost(&self) -> impl Iterator<Item = (usize, Token)> {
        let mut depth = 0_usize;
        (self.tokens.iter().copied().enumerate()).filter(move |(_, token)| {
            match token.kind {
                TokenKind::Open(_) => depth += 1,
                TokenKind::Close(_) => depth = depth.saturating_sub(1),
                _ => return depth == 0,
            }
            false
        })
    }

    pub(super) fn comma_for_full_stop(&self) -> Option<Cause> {
        let message = "a clause ends with a comma instead of a full stop";
        let cause = |comma: Token| {
            Cause::new(message, comma.span, "this should be `.`")
                .help("a comma joins goals within a clause, and a full stop ends the clause")
        };
        if self.fault.kind == Kind::OperatorClash {
            let mut necks = self.outermost().filter(|&(_, token)| self.is_neck(token));
            let (second, neck) = necks.nth(1)?;
            // Only the name of the next head stands outside brackets, between comma and neck.
            let before: Vec<_> = self.outermost().take_while(|&(at, _)| at < second).collect();
            let comma = (before.iter().rev().take(2)).find(|(_, t)| t.kind == TokenKind::Comma)?;
            return Some(cause(comma.1).related(neck.span, "a new clause has begun by here"));
        }
        let comma = self.previous().filter(|token| token.kind == TokenKind::Comma)?;
        (self.token().kind == TokenKind::EndOfText && self.open_brackets(self.at).is_empty()).then(|| cause(comma))
    }

    pub(super) fn missing_full_stop(&self) -> Option<Cause> {
        let cause = |last: Token| {
            Cause::new("missing full stop at the end of a clause", Span::at(last.span.end), "add `.` here")
        };
        if self.fault.kind == Kind::OperatorClash {
            // A directive follows, and its `:-` was taken for this clause's.
            let mut necks = self.outermost().filter(|&(_, token)| self.is_neck(token));
            let (at, neck) = necks.nth(1).filter(|&(_, neck)| self.indent(neck).is_some())?;
            return Some(cause(self.tokens[at - 1]).related(neck.span, "a directive starts here"));
        }
        let (last, token) = (self.previous()?, self.token());
        if !self.open_brackets(self.at).is_empty() {
            return None;
        }
        if self.fault.kind == Kind::EndOfFile {
            return Some(cause(last));
        }
        if self.fault.kind != Kind::OperatorExpected || !self.on_new_line() {
            return None;
        }
        let has_neck = self.outermost().any(|(at, token)| at < self.at && self.is_neck(token));
        let neck_follows = self.outermost().find(|&(at, _)| at > self.at);
        let starts_clause = neck_follows.is_some_and(|(_, token)| self.is_neck(token))
            || self.indent(token) <= self.indent(self.tokens[0]).or(Some(0));
        if starts_clause {
            Some(cause(last).related(token.span, "the next clause starts here"))
        } else if has_neck {
            let cause = Cause::new("missing comma between two goals", Span::at(last.span.end), "add `,` here");
            Some(cause.related(token.span, "the next goal starts here"))
        } else {
            None
        }
    }

    pub(super) fn unbalanced_bracket(&self) -> Option<Cause> {
        let token = self.token();
        let open = self.open_brackets(self.at);
        let unclosed = |opening: Token, label| {
            let message = format!("this `{}` is never closed", self.spelling(opening));
            Cause::new(message, opening.span, "opened here")
                .related(token.span, label)
                .help(format!("add the missing `{}`", closer(opening)))
        };
        match (token.kind, open.last()) {
            (TokenKind::Close(byte), None) => {
                let message = format!("this `{}` closes nothing", char::from(byte));
                Some(Cause::new(message, token.span, "").help("remove it, or add the opening bracket"))
            }
            (TokenKind::Close(byte), Some(&opening)) if closer(opening) != char::from(byte) => {
                Some(unclosed(opening, "this is a different kind of bracket"))
            }
            (_, Some(&opening)) if self.is_at_end() => Some(unclosed(opening, "the clause ends here")),
            (_, Some(&opening)) if self.on_new_line() => {
                let never_closed = self.open_brackets(self.tokens.len());
                (never_closed.iter().any(|other| other.span == opening.span))
                    .then(|| unclosed(opening, "still open here"))
            }
            _ => None,
        }
    }

    /// `likes (a, b)` and `Likes(a, b)`
    pub(super) fn misplaced_bracket(&self) -> Option<Cause> {
        let (before, bracket) = (self.previous()?, self.token());
        if bracket.kind != TokenKind::Open(b'(') || self.fault.kind != Kind::OperatorExpected {
            return None;
        }
        let name = self.brief(before);
        match before.kind {
            TokenKind::Variable => {
                let mut chars = name.trim_start_matches('_').chars();
                let lower: String = chars.next()?.to_lowercase().chain(chars).collect();
                let message = format!("`{name}` is a variable, so it cannot name a predicate or a term");
                let label = "a name that starts with a capital or `_` is a variable";
                Some(
                    Cause::new(message, before.span, label)
                        .help(format!("write `{lower}(...)`, or `call({name}, ...)` to call the goal in `{name}`")),
                )
            }
            TokenKind::Name | TokenKind::Quoted(b'\'') if before.span.end < bracket.span.start => {
                let gap = Span::new(before.span.end, bracket.span.start);
                let message = format!("there is a space between `{name}` and its `(`");
                Some(Cause::new(message, gap, "remove this space").help(format!("write `{name}(...)`")))
            }
            _ => None,
        }
    }

    /// `table/2`, where a prefix operator takes what follows for its operand.
    pub(super) fn operator_as_atom(&self) -> Option<Cause> {
        let back = match self.fault.kind {
            Kind::OperatorExpected => 2,
            Kind::QuotedPunctuation => 1,
            _ => return None,
        };
        let index = self.at.checked_sub(back)?;
        let (word, next) = (self.tokens[index], self.spelling(self.tokens[index + 1]));
        let name = self.spelling(word);
        self.operators.get(next, Fixity::Infix)?;
        self.operators.get(name, Fixity::Prefix)?;
        self.operators.get(name, Fixity::Infix).is_none().then(|| {
            Cause::new(format!("`{name}` is a prefix operator"), word.span, "")
                .help(format!("to use it as an atom, write `({name})`"))
        })
    }

    pub(super) fn missing_operator(&self) -> Option<Cause> {
        let (before, token) = (self.previous()?, self.token());
        if self.fault.kind != Kind::OperatorExpected {
            return None;
        }
        let (left, right) = (self.brief(before), self.brief(token));
        if left == "not" {
            let cause = Cause::new("`not` needs brackets around its goal", before.span, "");
            return Some(cause.help("write `\\+ Goal` or `not(Goal)`"));
        }
        if before.kind == TokenKind::Name && self.operators.get(&left, Fixity::Infix).is_some() {
            let message = format!("`{left}` has nothing on its left");
            return Some(Cause::new(message, before.span, "expected a term before this"));
        }
        if before.kind == TokenKind::Name && left.starts_with(is_symbol_char) {
            let message = format!("`{left}` is not a prefix operator");
            return Some(
                Cause::new(message, before.span, "")
                    .help(format!("write `{left}(A)`, or declare it first with `:- op(200, fy, {left}).`")),
            );
        }
        let operand_follows = self.following().is_some_and(|next| match next.kind {
            TokenKind::Open(b'(') => next.span.start > token.span.end,
            TokenKind::Close(_) | TokenKind::Comma | TokenKind::Bar => false,
            TokenKind::FullStop | TokenKind::EndOfText => false,
            _ => self.operators.get(self.spelling(next), Fixity::Infix).is_none(),
        });
        if token.kind == TokenKind::Name && operand_follows {
            let message = format!("`{right}` is not an infix operator");
            return Some(
                Cause::new(message, token.span, "")
                    .help(format!("write `{right}(A, B)`, or declare it first with `:- op(700, xfx, {right}).`")),
            );
        }
        let message = format!("missing comma or operator between `{left}` and `{right}`");
        let cause = Cause::new(message, Span::at(before.span.end), "expected `,` or an operator here");
        Some(match (before.kind, token.kind) {
            (TokenKind::Name, TokenKind::Name) if left.starts_with(char::is_alphabetic) => {
                cause.help(format!("an atom with a space in it needs quotes, as in `'{left} {right}'`"))
            }
            _ => cause,
        })
    }

    pub(super) fn missing_operand(&self) -> Option<Cause> {
        let Fault { kind, span } = self.fault;
        let here = self.brief(self.token());
        match kind {
            Kind::OperatorClash => {
                let message = format!("`{here}` cannot be combined with the operator beside it");
                let cause = Cause::new(message, span, "their priorities clash");
                Some(cause.help("add brackets to show what belongs together, or separate goals with `,`"))
            }
            Kind::ListRest => Some(
                Cause::new(kind.to_string(), span, "expected `]`")
                    .help("put the items first and the rest of the list last, as in `[A, B|Rest]`"),
            ),
            Kind::OperatorBalance | Kind::Punctuation(..) | Kind::CannotStartTerm | Kind::QuotedPunctuation => {
                let before = self.previous()?;
                let left = self.brief(before);
                let message = format!("expected a term between `{left}` and `{here}`");
                let cause = Cause::new(message, before.span, "nothing follows this");
                Some(cause.help(format!("add the missing term, or remove the `{left}`")))
            }
            _ => None,
        }
    }
}
