//! One open stream: its identity, its settings and how it is opened.

use std::io;
use std::path::{Path, PathBuf};

use super::input::{Input, Source};
use super::output::{Output, Sink};
use super::{Buffering, Encoding, Files, Position, StreamError};

/// Names a stream in its engine. The number of a closed stream is never used again.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct StreamId(pub u64);

impl StreamId {
    /// The host's input.
    pub const STDIN: Self = Self(0);
    /// The host's output.
    pub const STDOUT: Self = Self(1);
    /// The host's error output.
    pub const STDERR: Self = Self(2);

    /// Whether this is one of the host's three streams, which are always open.
    pub fn is_standard(self) -> bool {
        self <= Self::STDERR
    }
}

/// What a stream is opened for.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Mode {
    /// Reading.
    Read,
    /// Writing, in place of the old contents.
    Write,
    /// Writing after the old contents.
    Append,
    /// Writing over the old contents, from the start.
    Update,
}

/// What happens on reading again after the end.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum EofAction {
    /// The end is read again.
    #[default]
    EofCode,
    /// A permission error.
    Error,
    /// The source is asked for more.
    Reset,
}

/// The options of `open/4`.
#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    /// `type(binary)`.
    pub binary: bool,
    /// By default UTF-8 for text and octets for binary.
    pub encoding: Option<Encoding>,
    /// Whether to look for, or write, a byte-order mark. By default, text input looks for one.
    pub bom: Option<bool>,
    /// `eof_action(A)`.
    pub eof_action: EofAction,
    /// A name that no other stream has.
    pub alias: Option<String>,
}

/// The properties that `set_stream/2` changes.
#[derive(Clone, Debug)]
pub struct Settings {
    /// `type(binary)`.
    pub binary: bool,
    /// `encoding(E)`.
    pub encoding: Encoding,
    /// `eof_action(A)`.
    pub eof_action: EofAction,
    /// `buffer(B)`.
    pub buffering: Buffering,
    /// `newline(dos)`: carriage returns are added on output and dropped on input.
    pub crlf: bool,
    /// `tty(true)`. Standard input prompts only when this is set.
    pub terminal: bool,
    /// Whether a terminal shows colours.
    pub colour: bool,
    /// `file_name(F)`.
    pub file_name: Option<PathBuf>,
}

pub(super) enum Device {
    Input(Input),
    Output(Output),
}

/// An open stream.
pub struct Stream {
    /// What the program may change.
    pub settings: Settings,
    pub(super) device: Device,
    pub(super) position: Position,
    mode: Mode,
    bom: bool,
}

impl Stream {
    pub(super) fn reading(source: Source, bytes: Vec<u8>) -> Self {
        Self::new(Mode::Read, Device::Input(Input::new(source, bytes)))
    }

    pub(super) fn writing(sink: Sink) -> Self {
        Self::new(Mode::Write, Device::Output(Output::new(sink)))
    }

    fn new(mode: Mode, device: Device) -> Self {
        let settings = Settings {
            binary: false,
            encoding: Encoding::Utf8,
            eof_action: EofAction::EofCode,
            buffering: Buffering::Full,
            crlf: false,
            terminal: false,
            colour: false,
            file_name: None,
        };
        Self { settings, device, position: Position::START, mode, bom: false }
    }

    pub(super) fn open(files: &Files, path: &Path, mode: Mode, options: &OpenOptions) -> Result<Self, StreamError> {
        let file = files.open(path, mode)?;
        let continues = mode == Mode::Append && file.metadata().is_ok_and(|file| file.len() > 0);
        let mut stream = match mode {
            Mode::Read => Self::reading(Source::File(file), Vec::new()),
            _ => Self::writing(Sink::File(file)),
        };
        let default = if options.binary { Encoding::Octet } else { Encoding::Utf8 };
        stream.mode = mode;
        stream.settings.binary = options.binary;
        stream.settings.encoding = options.encoding.unwrap_or(default);
        stream.settings.eof_action = options.eof_action;
        stream.settings.file_name = Some(path.into());
        let unicode = stream.settings.encoding.unicode().is_some();
        if options.bom.unwrap_or(mode == Mode::Read && unicode) && !continues {
            stream.pass_bom().map_err(|source| super::FileError::Io { path: path.into(), source })?;
        }
        Ok(stream)
    }

    /// Writes a byte-order mark, or skips one and adopts its encoding.
    fn pass_bom(&mut self) -> io::Result<()> {
        let encoding = &mut self.settings.encoding;
        let length = match &mut self.device {
            Device::Output(output) if encoding.unicode().is_some() => {
                encoding.encode("\u{feff}", &mut output.buffer)?;
                output.buffer.len()
            }
            Device::Output(_) => 0,
            Device::Input(input) => {
                input.fill()?;
                let Some((marked, length)) = encoding_rs::Encoding::for_bom(input.unread()) else {
                    return Ok(());
                };
                *encoding = Encoding::from_name(marked.name()).unwrap_or(*encoding);
                input.consume(length);
                length
            }
        };
        self.bom = length > 0;
        self.position.bytes = length as u64;
        Ok(())
    }

    /// What the stream was opened for.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether the stream began with a byte-order mark.
    pub fn has_bom(&self) -> bool {
        self.bom
    }

    /// Whether the stream can seek.
    pub fn can_reposition(&self) -> bool {
        match &self.device {
            Device::Input(input) => !matches!(input.source, Source::Host(_)),
            Device::Output(output) => matches!(output.sink, Sink::File(_)),
        }
    }

    /// The memory that an in-memory stream holds.
    pub(super) fn bytes_held(&self) -> usize {
        match &self.device {
            Device::Input(input) if matches!(input.source, Source::Memory) => input.bytes_held(),
            Device::Output(output) if matches!(output.sink, Sink::Memory) => output.buffer.len(),
            _ => 0,
        }
    }
}
