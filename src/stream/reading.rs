//! Reading from streams. `None` is the end of the stream.
//!
//! Before standard input waits for the host, standard output is flushed and a terminal is prompted.

use super::input::Input;
use super::position::is_plain;
use super::state::Device;
use super::{Encoding, EofAction, Position, Settings, StreamError, StreamId, Streams};

/// The property `end_of_stream(E)`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum EndOfStream {
    /// The end has not been met.
    Not,
    /// The next read gives the end.
    At,
    /// The end has been read.
    Past,
}

/// Text seen ahead in a stream and not yet consumed. Any read from the stream makes it stale.
#[derive(Debug, Default)]
pub struct Lookahead {
    /// The text, from the stream's position on.
    pub text: String,
    bytes: usize,
}

/// A look ahead may stop in a line once it has this many bytes.
const LONG_LINE: usize = 256;

impl Streams {
    #[inline]
    pub(super) fn reader(&mut self, id: StreamId) -> Result<(&mut Input, &Settings, &mut Position), StreamError> {
        let Some(stream) = self.open.get_mut(&id) else {
            return Err(StreamError::Closed(id));
        };
        let position = if id.is_standard() { &mut self.console } else { &mut stream.position };
        match &mut stream.device {
            Device::Input(input) => Ok((input, &stream.settings, position)),
            Device::Output(_) => Err(StreamError::permission("input", "stream", id)),
        }
    }

    /// Applies the `eof_action` of a stream that is past its end.
    #[inline]
    fn begin_read(&mut self, id: StreamId) -> Result<(), StreamError> {
        let (input, settings, _) = self.reader(id)?;
        match settings.eof_action {
            EofAction::Error if input.past_end => {
                return Err(StreamError::permission("input", "past_end_of_stream", id));
            }
            EofAction::Reset if input.past_end => (input.past_end, input.exhausted) = (false, false),
            _ => {}
        }
        Ok(())
    }

    /// Buffers more input, and says whether there was any.
    #[cold]
    fn fill(&mut self, id: StreamId) -> Result<bool, StreamError> {
        let max_bytes = self.max_bytes;
        let (input, settings, _) = self.reader(id)?;
        // The bytes are held twice: in the buffer, and as the text made from them.
        if input.unread().len() > max_bytes / 2 {
            return Err(StreamError::TooLarge);
        }
        if id == StreamId::STDIN && !input.exhausted {
            let last = input.unread().last().copied();
            if settings.terminal && last.is_none_or(|byte| byte == b'\n') {
                // What the program has written on this line is prompt enough.
                let is_needed = last.is_some() || self.console.column == 0;
                let usual = is_needed.then(|| self.prompt.clone());
                let prompt = self.next_prompt.take().or(usual).unwrap_or_default();
                self.put_str(StreamId::STDOUT, &prompt)?;
            }
            self.flush(StreamId::STDOUT)?;
        }
        self.reader(id)?.0.fill().map_err(StreamError::during("read", id))
    }

    /// The character that begins `offset` bytes ahead, and the offset of its end.
    #[inline(always)]
    fn char_at(&mut self, id: StreamId, mut offset: usize) -> Result<Option<(char, usize)>, StreamError> {
        loop {
            let (input, settings, _) = self.reader(id)?;
            let available = input.unread().len();
            match settings.encoding.decode(input.unread().get(offset..).unwrap_or_default()) {
                Some(('\r', length)) if settings.crlf => offset += length,
                Some((character, length)) => return Ok(Some((character, offset + length))),
                None if self.fill(id)? => {}
                None => {
                    return Ok((available > offset).then_some((char::REPLACEMENT_CHARACTER, available)));
                }
            }
        }
    }

    /// Consumes a character of some length, or the end.
    #[inline]
    fn take(&mut self, id: StreamId, next: Option<(char, usize)>) -> Result<(), StreamError> {
        let (input, _, position) = self.reader(id)?;
        match next {
            Some((character, length)) => {
                input.consume(length);
                position.advance([character], length);
            }
            None => input.past_end = true,
        }
        Ok(())
    }

    /// Reads at most `limit` of the plain characters that are in the buffer, up to a `stop`, and
    /// gives them to `use_text`. Text is mostly such runs, which need no decoding.
    #[inline]
    fn take_plain(
        &mut self,
        id: StreamId,
        limit: usize,
        stop: impl Fn(char) -> bool,
        use_text: impl FnOnce(&str),
    ) -> Result<usize, StreamError> {
        let (input, settings, position) = self.reader(id)?;
        let run = plain_run(input.unread(), settings.encoding, limit, stop);
        let length = run.len();
        use_text(run);
        position.advance_over(run, length);
        input.consume(length);
        Ok(length)
    }

    /// The next character, left unread.
    pub fn peek_char(&mut self, id: StreamId) -> Result<Option<char>, StreamError> {
        self.begin_read(id)?;
        Ok(self.char_at(id, 0)?.map(|(character, _)| character))
    }

    /// At most `length` characters, left unread.
    pub fn peek_text(&mut self, id: StreamId, length: usize) -> Result<String, StreamError> {
        self.begin_read(id)?;
        let (mut text, mut offset) = (String::new(), 0);
        for _ in 0..length {
            let Some((character, end)) = self.char_at(id, offset)? else {
                break;
            };
            text.push(character);
            offset = end;
        }
        Ok(text)
    }

    /// Reads one key, if `user_input` is a terminal whose host can, with no whole line waiting.
    pub fn read_key(&mut self) -> Result<Option<char>, StreamError> {
        let id = self.user_input();
        let Some(read) = self.key_reader.filter(|_| id == StreamId::STDIN) else {
            return Ok(None);
        };
        if !self.reader(id)?.0.unread().trim_ascii().is_empty() {
            return Ok(None);
        }
        self.flush(StreamId::STDOUT)?;
        read().map(Some).map_err(StreamError::during("read", id))
    }

    /// Reads a character.
    pub fn get_char(&mut self, id: StreamId) -> Result<Option<char>, StreamError> {
        self.begin_read(id)?;
        let next = self.char_at(id, 0)?;
        self.take(id, next)?;
        Ok(next.map(|(character, _)| character))
    }

    /// The next byte of a stream whose characters are bytes, left unread.
    pub fn peek_byte(&mut self, id: StreamId) -> Result<Option<u8>, StreamError> {
        if !self.reader(id)?.1.takes_bytes() {
            return Err(StreamError::permission("input", "text_stream", id));
        }
        self.begin_read(id)?;
        self.at_end(id)?;
        Ok(self.reader(id)?.0.unread().first().copied())
    }

    /// Reads a byte from a stream whose characters are bytes.
    pub fn get_byte(&mut self, id: StreamId) -> Result<Option<u8>, StreamError> {
        let byte = self.peek_byte(id)?;
        self.take(id, byte.map(|byte| (byte.into(), 1)))?;
        Ok(byte)
    }

    /// Reads at most `limit` characters, up to one that is a `stop`. Returns the text and that
    /// character, which is consumed.
    pub fn read_until(
        &mut self,
        id: StreamId,
        mut limit: usize,
        stop: impl Fn(char) -> bool,
    ) -> Result<(String, Option<char>), StreamError> {
        let mut text = String::with_capacity(64);
        while limit > 0 {
            match self.get_char(id)? {
                None => break,
                Some(character) if stop(character) => return Ok((text, Some(character))),
                Some(_) if text.len() >= self.max_bytes => return Err(StreamError::TooLarge),
                Some(character) => text.push(character),
            }
            limit -= 1 + self.take_plain(id, limit - 1, &stop, |run| text.push_str(run))?;
        }
        Ok((text, None))
    }

    /// Reads a line, without its LF or CRLF.
    pub fn read_line(&mut self, id: StreamId) -> Result<Option<String>, StreamError> {
        let (mut line, end) = self.read_until(id, usize::MAX, |character| character == '\n')?;
        if end.is_some() && line.ends_with('\r') {
            line.pop();
        }
        Ok((end.is_some() || !line.is_empty()).then_some(line))
    }

    /// Adds more text to `ahead` without consuming it, and says whether there was any.
    ///
    /// The text ends after white space or at the end of the stream, so a full stop in it is truly
    /// one. This never waits for more than one line. It doubles the text when that needs no
    /// waiting, so that parsing all of it after each call takes linear time.
    pub fn look_ahead(&mut self, id: StreamId, ahead: &mut Lookahead) -> Result<bool, StreamError> {
        let start = ahead.bytes;
        if start == 0 {
            self.begin_read(id)?;
        }
        while let Some((character, end)) = self.char_at(id, ahead.bytes)? {
            ahead.text.push(character);
            ahead.bytes = end;
            let enough = match character {
                '\n' => end >= 2 * start || id == StreamId::STDIN && self.reader(id)?.0.unread().len() == end,
                ' ' | '\t' | '\r' => end >= LONG_LINE.max(2 * start),
                _ => false,
            };
            if enough {
                break;
            }
            let (input, settings, _) = self.reader(id)?;
            let wanted = LONG_LINE.max(2 * start).saturating_sub(end);
            let run = plain_run(&input.unread()[end..], settings.encoding, wanted, |_| false);
            ahead.text.push_str(run);
            ahead.bytes += run.len();
        }
        Ok(ahead.bytes > start)
    }

    /// Consumes `text`, which is the start of a [`Lookahead`]. To consume the end of the stream
    /// after it, call [`Streams::get_char`].
    pub fn consume(&mut self, id: StreamId, text: &str) -> Result<(), StreamError> {
        let mut left = text.chars().count();
        while left > 0 {
            self.get_char(id)?;
            left -= 1 + self.take_plain(id, left - 1, |_| false, |_| ())?;
        }
        Ok(())
    }

    /// Whether nothing is left to read. This may wait for input.
    pub fn at_end(&mut self, id: StreamId) -> Result<bool, StreamError> {
        Ok(self.reader(id)?.0.unread().is_empty() && !self.fill(id)?)
    }

    /// Where an input stream is, relative to its end. This never waits for the host.
    pub fn end_of_stream(&mut self, id: StreamId) -> Result<EndOfStream, StreamError> {
        let input = self.reader(id)?.0;
        Ok(if input.past_end {
            EndOfStream::Past
        } else if (id != StreamId::STDIN || input.exhausted) && self.at_end(id)? {
            EndOfStream::At
        } else {
            EndOfStream::Not
        })
    }
}

/// The plain characters that `bytes` start with: at most `limit`, and none that is a `stop`.
#[inline]
fn plain_run(bytes: &[u8], encoding: Encoding, limit: usize, stop: impl Fn(char) -> bool) -> &str {
    if matches!(encoding, Encoding::Utf16Le | Encoding::Utf16Be) {
        return "";
    }
    let belongs = |&&byte: &&u8| is_plain(byte) && !stop(byte.into());
    let length = bytes.iter().take(limit).take_while(belongs).count();
    str::from_utf8(&bytes[..length]).unwrap_or_default()
}
