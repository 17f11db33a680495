//! Finds the word at the cursor. Jupyter counts positions in code points.

use crate::syntax::is_alphanumeric;

/// A cell's code, cut at the cursor.
pub struct Cursor<'a> {
    code: &'a str,
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(code: &'a str, position: usize) -> Self {
        let offset = code.char_indices().nth(position).map_or(code.len(), |(offset, _)| offset);
        Cursor { code, offset }
    }

    /// The code before the cursor.
    pub fn before(&self) -> &'a str {
        &self.code[..self.offset]
    }

    /// The names worth explaining: the word at the cursor, then the calls that enclose it.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let code = self.code;
        let word_before = move |end: usize| &code[code[..end].trim_end_matches(is_alphanumeric).len()..end];
        let word_end = code.len() - code[self.offset..].trim_start_matches(is_alphanumeric).len();
        let mut closed = 0;
        let unclosed = code[..self.offset].rmatch_indices(['(', ')']).filter(move |&(_, mark)| {
            closed += if mark == ")" { 1 } else { -1 };
            let is_open = closed < 0;
            closed = closed.max(0);
            is_open
        });
        let ends = [word_end].into_iter().chain(unclosed.map(|(at, _)| at));
        ends.map(word_before).filter(|word| word.starts_with(char::is_lowercase))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_code_points() {
        assert_eq!(Cursor::new("'😀', appé(X)", 9).before(), "'😀', appé");
        assert_eq!(Cursor::new("ab", 7).before(), "ab");
    }

    #[test]
    fn the_word_at_the_cursor_comes_before_the_calls_around_it() {
        let names = |position| Vec::from_iter(Cursor::new("a(b(X), cd(Y", position).names());
        assert_eq!(names(9), ["cd", "a"]);
        assert_eq!(names(12), ["cd", "a"]);
        assert_eq!(names(7), ["a"]);
    }
}
