//! An engine's open streams, their aliases, and which are current.
//!
//! The host's three streams are always open and share one position, as they share one screen.
//! Aliases and the current streams always name open streams.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::input::{Input, Source};
use super::output::{Output, Sink};
use super::state::Device;
use super::{Buffering, EofAction, Files, Mode, OpenOptions, Position, Stream, StreamError, StreamId};

/// The aliases of the standard streams, in the order of their numbers.
const STANDARD_ALIASES: [&str; 3] = ["user_input", "user_output", "user_error"];

/// What a stream and an alias cost, in tables whose nodes may be half empty.
const STREAM_BYTES: usize = 3 * size_of::<Stream>();
const ALIAS_BYTES: usize = 128;

/// The table of an engine's streams.
pub struct Streams {
    /// The most that in-memory streams may hold together, and the most that one read may take.
    pub max_bytes: usize,
    /// What a terminal shows when the program waits for a new line of input.
    pub prompt: String,
    /// Replaces the prompt once, for `prompt1/1`.
    pub next_prompt: Option<String>,
    /// An empty string to make output in, kept to spare its allocation.
    pub spare_text: String,
    /// Reads one key from the terminal without waiting for a line, if the host can.
    pub key_reader: Option<fn() -> io::Result<char>>,
    pub(super) open: BTreeMap<StreamId, Stream>,
    pub(super) console: Position,
    pub(super) held: usize,
    /// The streams that the standard aliases name.
    user: [StreamId; 3],
    aliases: BTreeMap<String, StreamId>,
    /// What each collector held when it was closed.
    collected: BTreeMap<StreamId, Vec<u8>>,
    input: StreamId,
    output: StreamId,
    next_id: u64,
}

impl Default for Streams {
    fn default() -> Self {
        Self::new()
    }
}

impl Streams {
    /// A table whose standard input is empty and whose standard outputs are discarded.
    pub fn new() -> Self {
        let discard = || Stream::writing(Sink::Host(Box::new(io::sink())));
        let mut stdin = Stream::reading(Source::Host(Box::new(io::empty())), Vec::new());
        stdin.settings.eof_action = EofAction::Reset;
        let mut stderr = discard();
        stderr.settings.buffering = Buffering::None;
        let user = [StreamId::STDIN, StreamId::STDOUT, StreamId::STDERR];
        Self {
            max_bytes: 1 << 30,
            prompt: "|: ".into(),
            next_prompt: None,
            key_reader: None,
            spare_text: String::new(),
            open: user.into_iter().zip([stdin, discard(), stderr]).collect(),
            console: Position::START,
            held: 0,
            user,
            aliases: BTreeMap::new(),
            collected: BTreeMap::new(),
            input: StreamId::STDIN,
            output: StreamId::STDOUT,
            next_id: 3,
        }
    }

    /// Replaces the host's input. Only a `terminal` is prompted.
    pub fn set_stdin(&mut self, reader: Box<dyn Read + Send>, terminal: bool) {
        let stream = self.standard(StreamId::STDIN);
        stream.device = Device::Input(Input::new(Source::Host(reader), Vec::new()));
        stream.settings.terminal = terminal;
    }

    /// Replaces the host's output. The old one receives what was written before.
    pub fn set_stdout(&mut self, writer: Box<dyn Write + Send>, buffering: Buffering) {
        let stream = self.standard(StreamId::STDOUT);
        stream.device = Device::Output(Output::new(Sink::Host(writer)));
        stream.settings.buffering = buffering;
    }

    /// Replaces the host's error output.
    pub fn set_stderr(&mut self, writer: Box<dyn Write + Send>) {
        self.standard(StreamId::STDERR).device = Device::Output(Output::new(Sink::Host(writer)));
    }

    fn standard(&mut self, id: StreamId) -> &mut Stream {
        self.open.get_mut(&id).expect("the standard streams are never removed")
    }

    /// Opens a file.
    pub fn open(
        &mut self,
        files: &Files,
        path: impl AsRef<Path>,
        mode: Mode,
        options: &OpenOptions,
    ) -> Result<StreamId, StreamError> {
        // Checked first, so that a refused call does not empty the file.
        if let Some(alias) = &options.alias
            && self.by_alias(alias).is_some()
        {
            return Err(StreamError::AliasInUse(alias.clone()));
        }
        let id = self.add(Stream::open(files, path.as_ref(), mode, options)?);
        if let Some(alias) = &options.alias {
            self.set_alias(id, alias)?;
        }
        Ok(id)
    }

    /// Opens a stream that reads `text`.
    pub fn open_string(&mut self, text: String) -> Result<StreamId, StreamError> {
        self.open_bytes(text.into_bytes())
    }

    pub fn open_bytes(&mut self, bytes: Vec<u8>) -> Result<StreamId, StreamError> {
        if self.held + bytes.capacity() > self.max_bytes {
            return Err(StreamError::TooLarge);
        }
        Ok(self.add(Stream::reading(Source::Memory, bytes)))
    }

    /// Opens a stream that collects its output, for [`Streams::close_memory`].
    pub fn open_memory(&mut self) -> StreamId {
        self.add(Stream::writing(Sink::Memory))
    }

    /// Opens a stream whose output is kept when it is closed, for [`Streams::take_collected`].
    pub fn open_collector(&mut self) -> StreamId {
        let id = self.open_memory();
        self.collected.insert(id, Vec::new());
        self.held += ALIAS_BYTES;
        id
    }

    pub fn take_collected(&mut self, id: StreamId) -> Vec<u8> {
        let bytes = self.collected.remove(&id);
        self.held -= bytes.as_ref().map_or(0, |bytes| ALIAS_BYTES + bytes.len());
        bytes.unwrap_or_default()
    }

    /// Opens a stream that discards its output.
    pub fn open_null(&mut self) -> StreamId {
        self.add(Stream::writing(Sink::Host(Box::new(io::sink()))))
    }

    fn add(&mut self, stream: Stream) -> StreamId {
        let id = StreamId(self.next_id);
        self.next_id += 1;
        self.held += STREAM_BYTES + stream.bytes_held();
        self.open.insert(id, stream);
        id
    }

    /// Flushes and closes a stream; it is closed even if the flush fails. A standard stream is
    /// only flushed.
    pub fn close(&mut self, id: StreamId) -> Result<(), StreamError> {
        let flushed = if self.get(id)?.mode() == Mode::Read { Ok(()) } else { self.flush(id) };
        if let Some(Device::Output(mut output)) = self.remove(id).map(|stream| stream.device)
            && let Some(collected) = self.collected.get_mut(&id)
        {
            *collected = std::mem::take(&mut output.buffer);
            self.held += collected.len();
        }
        flushed
    }

    /// Closes a stream from [`Streams::open_memory`] and returns its text.
    pub fn close_memory(&mut self, id: StreamId) -> Result<String, StreamError> {
        match self.remove(id).map(|stream| stream.device) {
            Some(Device::Output(mut output)) => Ok(String::from_utf8(std::mem::take(&mut output.buffer))
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())),
            _ => Err(StreamError::Closed(id)),
        }
    }

    fn remove(&mut self, id: StreamId) -> Option<Stream> {
        if id.is_standard() {
            return None;
        }
        let stream = self.open.remove(&id)?;
        self.held -= STREAM_BYTES + stream.bytes_held();
        for (alias, _) in self.aliases.extract_if(.., |_, named| *named == id) {
            self.held -= ALIAS_BYTES + alias.len();
        }
        for (named, standard) in self.user.iter_mut().zip(0..).filter(|(named, _)| **named == id) {
            *named = StreamId(standard);
        }
        if self.input == id {
            self.input = self.user_input();
        }
        if self.output == id {
            self.output = self.user_output();
        }
        Some(stream)
    }

    /// The memory that the program's streams hold.
    pub fn bytes_held(&self) -> usize {
        self.held
    }

    /// An open stream.
    pub fn get(&self, id: StreamId) -> Result<&Stream, StreamError> {
        self.open.get(&id).ok_or(StreamError::Closed(id))
    }

    /// An open stream, to change its settings.
    pub fn get_mut(&mut self, id: StreamId) -> Result<&mut Stream, StreamError> {
        self.open.get_mut(&id).ok_or(StreamError::Closed(id))
    }

    /// The open streams, oldest first.
    pub fn ids(&self) -> impl Iterator<Item = StreamId> {
        self.open.keys().copied()
    }

    /// The stream with this alias.
    pub fn by_alias(&self, alias: &str) -> Option<StreamId> {
        match STANDARD_ALIASES.iter().position(|name| *name == alias) {
            Some(index) => Some(self.user[index]),
            None => self.aliases.get(alias).copied(),
        }
    }

    /// The aliases of a stream.
    pub fn aliases(&self, id: StreamId) -> impl Iterator<Item = &str> {
        let own = self.aliases.iter().map(|(alias, named)| (alias.as_str(), *named));
        let all = STANDARD_ALIASES.into_iter().zip(self.user).chain(own);
        all.filter(move |(_, named)| *named == id).map(|(alias, _)| alias)
    }

    /// Gives a stream an alias, taking it from any stream that had it.
    pub fn set_alias(&mut self, id: StreamId, alias: &str) -> Result<(), StreamError> {
        self.get(id)?;
        match STANDARD_ALIASES.iter().position(|name| *name == alias) {
            Some(index) => self.user[index] = id,
            None => {
                if self.aliases.insert(alias.into(), id).is_none() {
                    self.held += ALIAS_BYTES + alias.len();
                }
            }
        }
        Ok(())
    }

    /// The stream with the alias `user_input`.
    pub fn user_input(&self) -> StreamId {
        self.user[0]
    }

    /// The stream with the alias `user_output`.
    pub fn user_output(&self) -> StreamId {
        self.user[1]
    }

    /// The stream with the alias `user_error`.
    pub fn user_error(&self) -> StreamId {
        self.user[2]
    }

    /// The stream that `read/1` reads.
    pub fn current_input(&self) -> StreamId {
        self.input
    }

    /// The stream that `write/1` writes.
    pub fn current_output(&self) -> StreamId {
        self.output
    }

    /// Makes an input stream current.
    pub fn set_input(&mut self, id: StreamId) -> Result<(), StreamError> {
        self.reader(id)?;
        self.input = id;
        Ok(())
    }

    /// Makes an output stream current.
    pub fn set_output(&mut self, id: StreamId) -> Result<(), StreamError> {
        self.writer(id)?;
        self.output = id;
        Ok(())
    }

    /// Where a stream is.
    pub fn position(&self, id: StreamId) -> Result<Position, StreamError> {
        if id.is_standard() { Ok(self.console) } else { Ok(self.get(id)?.position) }
    }

    /// A stream's counts, to change them without moving the stream.
    pub fn position_mut(&mut self, id: StreamId) -> Result<&mut Position, StreamError> {
        if id.is_standard() { Ok(&mut self.console) } else { Ok(&mut self.get_mut(id)?.position) }
    }

    /// Moves to a byte offset and returns it. The line and column are known only at the start.
    pub fn seek(&mut self, id: StreamId, to: SeekFrom) -> Result<u64, StreamError> {
        let stream = self.get_mut(id)?;
        let allowed = stream.can_reposition();
        let offset = match &mut stream.device {
            Device::Input(input) if allowed => input.seek(to),
            Device::Output(output) if allowed => output.flush().and_then(|()| match &mut output.sink {
                Sink::File(file) => file.seek(to),
                _ => Err(io::ErrorKind::NotSeekable.into()),
            }),
            _ => return Err(StreamError::permission("reposition", "stream", id)),
        }
        .map_err(StreamError::during("seek", id))?;
        if offset == 0 {
            stream.position = Position::START;
        } else if offset != stream.position.bytes {
            (stream.position.bytes, stream.position.chars) = (offset, offset);
        }
        Ok(offset)
    }

    /// Returns to an earlier position.
    pub fn reposition(&mut self, id: StreamId, position: Position) -> Result<(), StreamError> {
        self.seek(id, SeekFrom::Start(position.bytes))?;
        *self.position_mut(id)? = position;
        Ok(())
    }
}
