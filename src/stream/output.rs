//! A destination for bytes, with its buffer. Dropping it writes what is left.

use std::fs::File;
use std::io::{self, Write};

const FULL: usize = 8192;

/// When buffered output is passed on.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Buffering {
    /// When the buffer is full.
    Full,
    /// At the end of each line.
    Line,
    /// After each write.
    None,
}

pub(super) enum Sink {
    Host(Box<dyn Write + Send>),
    File(File),
    /// The buffer keeps every byte.
    Memory,
}

pub(super) struct Output {
    pub sink: Sink,
    pub buffer: Vec<u8>,
}

impl Output {
    pub fn new(sink: Sink) -> Self {
        Self { sink, buffer: Vec::new() }
    }

    /// Flushes if `buffering` asks for it, now that the buffer has grown beyond `old_length`.
    #[inline]
    pub fn settle(&mut self, buffering: Buffering, old_length: usize) -> io::Result<()> {
        let due = match buffering {
            Buffering::Full => false,
            Buffering::Line => self.buffer[old_length..].contains(&b'\n'),
            Buffering::None => true,
        };
        if due || self.buffer.len() >= FULL { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let writer: &mut dyn Write = match &mut self.sink {
            Sink::Host(writer) if !self.buffer.is_empty() => writer,
            Sink::File(file) => file,
            _ => return Ok(()),
        };
        let result = writer.write_all(&self.buffer).and_then(|()| writer.flush());
        // After a failure some bytes may be out already, so none can be sent again.
        self.buffer.clear();
        self.buffer.shrink_to(2 * FULL);
        result
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // There is nobody to tell of a failure here; `close` and `flush` report theirs.
        let _ = self.flush();
    }
}
