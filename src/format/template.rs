//! Splits a template into literal text and directives.

use super::FormatError;

pub(super) enum Piece<'a> {
    Text(&'a str),
    Directive(Parameter, char),
}

/// What stands between a tilde and its letter.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Parameter {
    Absent,
    /// Digits, or the code of the character after a backquote.
    Given(usize),
    /// `*`: the next argument.
    Argument,
}

/// The pieces of a template, up to its first fault.
pub(super) struct Pieces<'a>(pub &'a str);

impl<'a> Iterator for Pieces<'a> {
    type Item = Result<Piece<'a>, FormatError>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let template = std::mem::take(&mut self.0);
        if let Some(directive) = template.strip_prefix('~') {
            return Some(self.directive(directive));
        }
        let length = template.bytes().position(|byte| byte == b'~').unwrap_or(template.len());
        self.0 = &template[length..];
        (length > 0).then(|| Ok(Piece::Text(&template[..length])))
    }
}

impl<'a> Pieces<'a> {
    #[inline(always)]
    fn directive(&mut self, text: &'a str) -> Result<Piece<'a>, FormatError> {
        let mut rest = text.chars();
        let parameter = match rest.next() {
            Some('*') => Parameter::Argument,
            Some('`') => Parameter::Given(rest.next().unwrap_or('\0') as usize),
            Some('0'..='9') => {
                let (digits, after) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
                rest = after.chars();
                Parameter::Given(digits.parse().map_err(|_| FormatError::TooLarge)?)
            }
            _ => {
                rest = text.chars();
                Parameter::Absent
            }
        };
        // A colon asks for the locale's digit groups, and the default locale has none.
        let letter = match rest.next() {
            Some(':') => rest.next(),
            letter => letter,
        };
        self.0 = rest.as_str();
        Ok(Piece::Directive(parameter, letter.unwrap_or('\0')))
    }
}
