//! Text that refuses to grow past a size, which stops whoever is writing it.

use std::fmt;

pub struct Bounded {
    text: String,
    most_bytes: usize,
}

impl Bounded {
    pub fn new(most_bytes: usize) -> Bounded {
        let text = String::new();
        Bounded { text, most_bytes }
    }

    /// The text, with an ellipsis if the writing was cut short.
    pub fn finish(self, written: fmt::Result) -> String {
        self.text + if written.is_ok() { "" } else { "..." }
    }
}

impl fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = text.floor_char_boundary(self.most_bytes - self.text.len());
        self.text.push_str(&text[..end]);
        (end == text.len()).then_some(()).ok_or(fmt::Error)
    }
}
