//! A source of bytes, with a buffer that grows as far as its reader looks ahead.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

const CHUNK: usize = 8192;

pub(super) enum Source {
    Host(Box<dyn Read + Send>),
    File(File),
    /// The buffer holds every byte.
    Memory,
}

pub(super) struct Input {
    pub source: Source,
    buffer: Vec<u8>,
    /// How much of the buffer has been consumed.
    start: usize,
    /// The source has reported its end. It is not asked again, since a terminal would wait.
    pub exhausted: bool,
    /// The program has read the end.
    pub past_end: bool,
}

impl Input {
    pub fn new(source: Source, buffer: Vec<u8>) -> Self {
        Self { source, buffer, start: 0, exhausted: false, past_end: false }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    #[inline]
    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    pub fn bytes_held(&self) -> usize {
        self.buffer.capacity()
    }

    /// Adds to the unread bytes, and says whether there were any more.
    pub fn fill(&mut self) -> io::Result<bool> {
        let reader: &mut dyn Read = match &mut self.source {
            Source::Host(reader) if !self.exhausted => reader,
            Source::File(file) if !self.exhausted => file,
            _ => return Ok(false),
        };
        self.buffer.drain(..std::mem::take(&mut self.start));
        let mut chunk = [0; CHUNK];
        let count = loop {
            match reader.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.buffer.extend_from_slice(&chunk[..count]);
        self.exhausted = count == 0;
        Ok(count > 0)
    }

    pub fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let unread = self.unread().len() as i64;
        let offset = if let Source::File(file) = &mut self.source {
            let offset = file.seek(match to {
                SeekFrom::Current(step) => SeekFrom::Current(step.saturating_sub(unread)),
                _ => to,
            })?;
            self.start = self.buffer.len();
            offset
        } else {
            let mut cursor = io::Cursor::new(&self.buffer);
            cursor.set_position(self.start as u64);
            self.start = cursor.seek(to)?.min(self.buffer.len() as u64) as usize;
            self.start as u64
        };
        (self.exhausted, self.past_end) = (false, false);
        Ok(offset)
    }
}
