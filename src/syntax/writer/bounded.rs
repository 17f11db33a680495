//! Text that refuses to grow past a size, which stops whoever is writing it.

use std::fmt::{self, Write};

struct Bounded<'a> {
    out: &'a mut dyn Write,
    /// How many more bytes fit, or `None` once some did not.
    room: Option<usize>,
}

impl Write for Bounded<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.room.ok_or(fmt::Error)?;
        self.out.write_str(&text[..text.floor_char_boundary(room)])?;
        self.room = room.checked_sub(text.len());
        self.room.map(drop).ok_or(fmt::Error)
    }
}

/// Passes on at most `most_bytes` of what `produce` writes, and an ellipsis if that is not all.
pub fn write_bounded(
    out: &mut dyn Write,
    most_bytes: usize,
    produce: impl FnOnce(&mut dyn Write) -> fmt::Result,
) -> fmt::Result {
    let mut bounded = Bounded { out, room: Some(most_bytes) };
    let written = produce(&mut bounded);
    if bounded.room.is_none() { bounded.out.write_str("...") } else { written }
}
