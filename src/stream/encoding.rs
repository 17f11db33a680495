//! The text encodings of streams. A stream may change encoding between any two characters, so
//! they are decoded one at a time.

use std::borrow::Cow;
use std::io;

/// How a stream's characters are stored as bytes.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Encoding {
    /// UTF-8, the default for text.
    Utf8,
    /// One byte a character, the default for binary streams.
    Octet,
    /// ISO 8859-1.
    Latin1,
    /// ASCII.
    Ascii,
    /// Little-endian UTF-16.
    Utf16Le,
    /// Big-endian UTF-16.
    Utf16Be,
}

impl Encoding {
    /// The encoding with this name in Prolog.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "utf8" | "utf-8" | "UTF-8" | "text" | "default" => Self::Utf8,
            "octet" => Self::Octet,
            "iso_latin_1" | "iso-8859-1" | "ISO-8859-1" => Self::Latin1,
            "ascii" => Self::Ascii,
            "utf16le" | "unicode_le" | "UTF-16LE" => Self::Utf16Le,
            "utf16be" | "unicode_be" | "UTF-16BE" => Self::Utf16Be,
            _ => return None,
        })
    }

    /// The encoding's name in Prolog.
    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf8",
            Self::Octet => "octet",
            Self::Latin1 => "iso_latin_1",
            Self::Ascii => "ascii",
            Self::Utf16Le => "utf16le",
            Self::Utf16Be => "utf16be",
        }
    }

    /// The library's form of a Unicode encoding. `None` if a character is one byte.
    pub(super) fn unicode(self) -> Option<&'static encoding_rs::Encoding> {
        match self {
            Self::Utf8 => Some(encoding_rs::UTF_8),
            Self::Utf16Le => Some(encoding_rs::UTF_16LE),
            Self::Utf16Be => Some(encoding_rs::UTF_16BE),
            Self::Octet | Self::Latin1 | Self::Ascii => None,
        }
    }

    /// The first character of `bytes` and its length, or `None` if it needs more bytes.
    /// Invalid bytes read as U+FFFD.
    #[inline]
    pub(super) fn decode(self, bytes: &[u8]) -> Option<(char, usize)> {
        let first = *bytes.first()?;
        let head = &bytes[..bytes.len().min(4)];
        match self {
            Self::Utf8 if !first.is_ascii() => match head.utf8_chunks().next()?.valid().chars().next() {
                Some(character) => Some((character, character.len_utf8())),
                None => Some((char::REPLACEMENT_CHARACTER, str::from_utf8(head).err()?.error_len()?)),
            },
            Self::Utf16Le => decode_utf16(head, u16::from_le_bytes),
            Self::Utf16Be => decode_utf16(head, u16::from_be_bytes),
            _ => Some((first.into(), 1)),
        }
    }

    /// The text of `bytes`, in which invalid ones read as U+FFFD.
    pub fn decode_all(self, bytes: &[u8]) -> Cow<'_, str> {
        let unicode = self.unicode().map(|unicode| unicode.decode_without_bom_handling(bytes).0);
        unicode.unwrap_or_else(|| encoding_rs::mem::decode_latin1(bytes))
    }

    /// Appends `text` to `bytes`, as far as the encoding can represent it.
    #[inline]
    pub fn encode(self, text: &str, bytes: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Utf8 => bytes.extend_from_slice(text.as_bytes()),
            Self::Utf16Le => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Self::Utf16Be => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Self::Octet | Self::Latin1 | Self::Ascii => {
                for character in text.chars() {
                    match u8::try_from(character) {
                        Ok(byte) if byte.is_ascii() || self != Self::Ascii => bytes.push(byte),
                        _ => return Err(io::Error::other("Encoding cannot represent character")),
                    }
                }
            }
        }
        Ok(())
    }
}

fn decode_utf16(head: &[u8], unit: fn([u8; 2]) -> u16) -> Option<(char, usize)> {
    match char::decode_utf16(head.as_chunks().0.iter().copied().map(unit)).next()? {
        Ok(character) => Some((character, 2 * character.len_utf16())),
        Err(_) => (head.len() == 4).then_some((char::REPLACEMENT_CHARACTER, 2)),
    }
}
