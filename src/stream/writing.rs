//! Writing to streams. Standard output is flushed before standard error is written, so that the
//! two appear in the order the program wrote them.

use std::io;

use super::output::{Output, Sink};
use super::state::Device;
use super::{Mode, Position, Settings, StreamError, StreamId, Streams};

impl Streams {
    #[inline]
    pub(super) fn writer(&mut self, id: StreamId) -> Result<(&mut Output, &Settings, &mut Position), StreamError> {
        let Some(stream) = self.open.get_mut(&id) else {
            return Err(StreamError::Closed(id));
        };
        let position = if id.is_standard() { &mut self.console } else { &mut stream.position };
        match &mut stream.device {
            Device::Output(output) => Ok((output, &stream.settings, position)),
            Device::Input(_) => Err(StreamError::permission("output", "stream", id)),
        }
    }

    /// Writes text.
    pub fn put_str(&mut self, id: StreamId, text: &str) -> Result<(), StreamError> {
        self.put(id, text, |settings, bytes| {
            if settings.crlf {
                settings.encoding.encode(&text.replace('\n', "\r\n"), bytes)
            } else {
                settings.encoding.encode(text, bytes)
            }
        })
    }

    /// Writes a byte to a stream whose characters are bytes.
    pub fn put_byte(&mut self, id: StreamId, byte: u8) -> Result<(), StreamError> {
        if !self.writer(id)?.1.takes_bytes() {
            return Err(StreamError::permission("output", "text_stream", id));
        }
        self.put(id, char::from(byte).encode_utf8(&mut [0; 4]), |_, bytes| {
            bytes.push(byte);
            Ok(())
        })
    }

    /// Writes `text` as the bytes that `encode` appends.
    #[inline]
    fn put(
        &mut self,
        id: StreamId,
        text: &str,
        encode: impl FnOnce(&Settings, &mut Vec<u8>) -> io::Result<()>,
    ) -> Result<(), StreamError> {
        if id == StreamId::STDERR {
            // A message must get through even when standard output is broken.
            let _ = self.flush(StreamId::STDOUT);
        }
        let room = self.max_bytes.saturating_sub(self.held);
        let (output, settings, position) = self.writer(id)?;
        let in_memory = matches!(output.sink, Sink::Memory);
        if in_memory && text.len() > room {
            return Err(StreamError::TooLarge);
        }
        let old_length = output.buffer.len();
        if let Err(error) = encode(settings, &mut output.buffer) {
            output.buffer.truncate(old_length);
            return Err(StreamError::during("write", id)(error));
        }
        let written = output.buffer.len() - old_length;
        position.advance_over(text, written);
        if in_memory {
            self.held += written;
            return Ok(());
        }
        output.settle(settings.buffering, old_length).map_err(StreamError::during("write", id))
    }

    /// Passes on a stream's buffered output.
    pub fn flush(&mut self, id: StreamId) -> Result<(), StreamError> {
        self.writer(id)?.0.flush().map_err(StreamError::during("write", id))
    }

    /// Flushes every output stream, and returns the first failure.
    pub fn flush_all(&mut self) -> Result<(), StreamError> {
        let outputs = self.open.iter().filter(|(_, stream)| stream.mode() != Mode::Read);
        let outputs: Vec<_> = outputs.map(|(id, _)| *id).collect();
        let results: Vec<_> = outputs.into_iter().map(|id| self.flush(id)).collect();
        results.into_iter().collect()
    }
}

impl Settings {
    /// Whether single bytes may be read and written.
    pub(super) fn takes_bytes(&self) -> bool {
        self.binary || self.encoding.unicode().is_none()
    }
}
