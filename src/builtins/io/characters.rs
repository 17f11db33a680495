//! Reading and writing characters, bytes and lines.

use super::handles::{input, metered, output, put};
use super::options::give;
use crate::builtins::text::{self, Kind};
use crate::builtins::{args, builtins};
use crate::heap::{Atom, Cell};
use crate::stream::{StreamError, StreamId, Streams};
use crate::term::Number;
use crate::vm::{Exception, Machine, Throws};

builtins! { "Characters and lines";
    "nl" => |m, []| put(m, m.streams.current_output(), "\n"), "Starts a new line.", "with_output_to(string(S), nl), S == \"\\n\"";
    "nl(+Stream)" => |m, [stream]| put(m, output(m, stream)?, "\n"),
        "As nl/0, on Stream.", "with_output_to(string(S), nl(current_output)), S == \"\\n\"";
    "tab(+Count)" => |m, [count]| tab(m, m.streams.current_output(), count),
        "Writes Count spaces. Count is evaluated.", "with_output_to(string(S), tab(1+1)), S == \"  \"";
    "tab(+Stream, +Count)" => |m, [stream, count]| tab(m, output(m, stream)?, count),
        "As tab/1, to Stream.", "with_output_to(string(S), tab(current_output, 1)), S == \" \"";
    "put_char(+Char)" => |m, [char]| put_char(m, m.streams.current_output(), char),
        "Writes a character.", "with_output_to(string(S), put_char(a)), S == \"a\"";
    "put_char(+Stream, +Char)" => |m, [stream, char]| put_char(m, output(m, stream)?, char),
        "As put_char/1, to Stream.", "with_output_to(string(S), put_char(current_output, a)), S == \"a\"";
    "put_code(+Code)" => |m, [code]| put_char(m, m.streams.current_output(), code),
        "Writes the character that has this code.", "with_output_to(string(S), put_code(97)), S == \"a\"";
    "put_code(+Stream, +Code)" => |m, [stream, code]| put_char(m, output(m, stream)?, code),
        "As put_code/1, to Stream.", "with_output_to(string(S), put_code(current_output, 97)), S == \"a\"";
    "put_byte(+Byte)" => |m, [byte]| put_byte(m, m.streams.current_output(), byte),
        "Writes a byte.", "tmp_file_stream(binary, F, S), set_output(S), put_byte(200), close(S), size_file(F, 1)";
    "put_byte(+Stream, +Byte)" => |m, [stream, byte]| put_byte(m, output(m, stream)?, byte),
        "As put_byte/1, to Stream.", "tmp_file_stream(binary, F, S), put_byte(S, 200), close(S), size_file(F, 1)";
    "get_char(-Char)" => |m, [char]| next_char(m, m.streams.current_input(), Streams::get_char, char),
        "Reads a character. After the last, Char is end_of_file.", "open_string(\"a\", S), set_input(S), get_char(a), get_char(end_of_file), close(S)";
    "get_char(+Stream, -Char)" => |m, [stream, char]| next_char(m, input(m, stream)?, Streams::get_char, char),
        "As get_char/1, from Stream.", "open_string(\"ab\", S), get_char(S, a), get_char(S, b), close(S)";
    "peek_char(-Char)" => |m, [char]| next_char(m, m.streams.current_input(), Streams::peek_char, char),
        "As get_char/1, leaving the character unread.", "open_string(\"ab\", S), set_input(S), peek_char(a), get_char(a), close(S)";
    "peek_char(+Stream, -Char)" => |m, [stream, char]| next_char(m, input(m, stream)?, Streams::peek_char, char),
        "As peek_char/1, from Stream.", "open_string(\"ab\", S), peek_char(S, a), get_char(S, a), close(S)";
    "get_code(-Code)" => |m, [code]| next_code(m, m.streams.current_input(), Streams::get_char, code),
        "Reads a character and gives its code. After the last, Code is -1.", "open_string(\"a\", S), set_input(S), get_code(97), get_code(-1), close(S)";
    "get_code(+Stream, -Code)" => |m, [stream, code]| next_code(m, input(m, stream)?, Streams::get_char, code),
        "As get_code/1, from Stream.", "open_string(\"a\", S), get_code(S, 97), close(S)";
    "peek_code(-Code)" => |m, [code]| next_code(m, m.streams.current_input(), Streams::peek_char, code),
        "As get_code/1, leaving the character unread.", "open_string(\"a\", S), set_input(S), peek_code(97), get_code(97), close(S)";
    "peek_code(+Stream, -Code)" => |m, [stream, code]| next_code(m, input(m, stream)?, Streams::peek_char, code),
        "As peek_code/1, from Stream.", "open_string(\"a\", S), peek_code(S, 97), get_code(S, 97), close(S)";
    "get_byte(-Byte)" => |m, [byte]| next_code(m, m.streams.current_input(), Streams::get_byte, byte),
        "Reads a byte. After the last, Byte is -1.", "open_string(\"a\", S), set_stream(S, type(binary)), set_input(S), get_byte(97), close(S)";
    "get_byte(+Stream, -Byte)" => |m, [stream, byte]| next_code(m, input(m, stream)?, Streams::get_byte, byte),
        "As get_byte/1, from Stream.", "open_string(\"a\", S), set_stream(S, type(binary)), get_byte(S, 97), get_byte(S, -1), close(S)";
    "peek_byte(-Byte)" => |m, [byte]| next_code(m, m.streams.current_input(), Streams::peek_byte, byte),
        "As get_byte/1, leaving the byte unread.", "open_string(\"a\", S), set_stream(S, type(binary)), set_input(S), peek_byte(97), get_byte(97), close(S)";
    "peek_byte(+Stream, -Byte)" => |m, [stream, byte]| next_code(m, input(m, stream)?, Streams::peek_byte, byte),
        "As peek_byte/1, from Stream.", "open_string(\"a\", S), set_stream(S, type(binary)), peek_byte(S, 97), get_byte(S, 97), close(S)";
    "peek_string(+Stream, +Length, -String)" => peek_string,
        "String is the next Length characters, or as many as there are, left unread.", "open_string(\"abc\", S), peek_string(S, 2, \"ab\"), get_char(S, a), close(S)";
    "get_single_char(-Code)" => get_single_char,
        "Reads one key from the terminal. From a pipe, reads a line and gives its first character that is not a blank.",
        "open_string(\" yes\\n\", S), set_stream(S, alias(user_input)), get_single_char(0'y), close(S)";
    "skip(+Char)" => |m, [char]| skip(m, m.streams.current_input(), char),
        "Reads up to and including a character, given as itself or its code.", "open_string(\"a b\", S), set_input(S), skip(32), get_char(b), close(S)";
    "skip(+Stream, +Char)" => |m, [stream, char]| skip(m, input(m, stream)?, char),
        "As skip/1, on Stream.", "open_string(\"a,b\", S), skip(S, ','), get_char(S, b), close(S)";
    "at_end_of_stream" => |m, []| Ok(m.streams.at_end(m.streams.current_input())?),
        "Nothing is left to read.", "open_string(\"\", S), set_input(S), at_end_of_stream, close(S)";
    "at_end_of_stream(+Stream)" => |m, [stream]| Ok(m.streams.at_end(input(m, stream)?)?),
        "Nothing is left to read from Stream.", "open_string(\"a\", S), \\+ at_end_of_stream(S), close(S)";
    "read_line_to_string(+Stream, -String)" => |m, [stream, string]| give_line(m, stream, Kind::String, string),
        "Reads a line, without its line ending. After the last, String is end_of_file.",
        "open_string(\"a b\\nc\", S), read_line_to_string(S, Line), close(S), Line == \"a b\"";
    "read_line_to_codes(+Stream, -Codes)" => |m, [stream, codes]| give_line(m, stream, Kind::Codes, codes),
        "As read_line_to_string/2, giving codes. After the last line, Codes is end_of_file.",
        "open_string(\"ab\\nc\", S), read_line_to_codes(S, Line), close(S), Line == [97, 98]";
    "read_string(+Stream, ?Length, -String)" => read_string,
        "Reads Length characters, or all that are left if Length is unbound.", "open_string(\"abc\", S), read_string(S, 2, \"ab\"), read_string(S, N, \"c\"), close(S), N == 1";
    "read_string(+Stream, +Separators, +Padding, -Separator, -String)" => read_field,
        "Reads up to one of Separators, whose code is Separator, or -1 at the end. String has no Padding around it.",
        "open_string(\" a ,b\", S), read_string(S, \",\", \" \", 0',, Field), close(S), Field == \"a\"";
}

/// How many characters are read or written between two looks at the limits.
const BATCH: usize = 1 << 16;

/// A character, given as itself, its code, or a text that has only it.
pub(super) fn character(m: &Machine, term: Cell) -> Throws<char> {
    let found = match term.as_i64() {
        Some(code) => u32::try_from(code).ok().and_then(char::from_u32),
        None => text::not_number(&m.heap, term).ok().and_then(|text| text.parse().ok()),
    };
    found.ok_or_else(|| Exception::expected("character", term))
}

fn put_char(m: &mut Machine, id: StreamId, term: Cell) -> Throws<bool> {
    put(m, id, character(m, term)?.encode_utf8(&mut [0; 4]))
}

fn put_byte(m: &mut Machine, id: StreamId, term: Cell) -> Throws<bool> {
    let byte = term.as_i64().and_then(|byte| byte.try_into().ok()).ok_or_else(|| Exception::expected("byte", term))?;
    metered(m, |streams| streams.put_byte(id, byte))?;
    Ok(true)
}

fn tab(m: &mut Machine, id: StreamId, count: Cell) -> Throws<bool> {
    const SPACES: &str = "                                                                ";
    let Number::Int(count) = m.evaluate(count)? else {
        return Err(Exception::type_error("integer_expression", count));
    };
    let mut left = usize::try_from(count).unwrap_or(0);
    while left > SPACES.len() {
        put(m, id, SPACES)?;
        m.labour(1)?;
        left -= SPACES.len();
    }
    put(m, id, &SPACES[..left])
}

/// A way to get or to peek at what comes next.
type Next<T> = fn(&mut Streams, StreamId) -> Result<Option<T>, StreamError>;

fn next_char(m: &mut Machine, id: StreamId, next: Next<char>, target: Cell) -> Throws<bool> {
    let value = match metered(m, |streams| next(streams, id))? {
        Some(character) => m.heap.char(character)?,
        None => Atom::END_OF_FILE.cell(),
    };
    Ok(m.unify(target, value))
}

fn give_code(m: &mut Machine, target: Cell, found: Option<impl Into<u32>>) -> Throws<bool> {
    let code = m.heap.int(found.map_or(-1, |found| found.into().into()))?;
    Ok(m.unify(target, code))
}

fn next_code<T: Into<u32>>(m: &mut Machine, id: StreamId, next: Next<T>, target: Cell) -> Throws<bool> {
    let found = metered(m, |streams| next(streams, id))?;
    give_code(m, target, found)
}

fn peek_string(m: &mut Machine, [stream, length, string]: [Cell; 3]) -> Throws<bool> {
    let (id, length) = (input(m, stream)?, args::natural(length)?);
    let text = metered(m, |streams| streams.peek_text(id, length))?;
    Kind::String.unify(m, string, &text)
}

fn skip(m: &mut Machine, id: StreamId, term: Cell) -> Throws<bool> {
    let last = character(m, term)?;
    while metered(m, |streams| streams.get_char(id))?.is_some_and(|next| next != last) {
        m.labour(1)?;
    }
    Ok(true)
}

/// Reads at most `limit` characters, up to one that is a `stop`, which is also returned.
fn read_until(
    m: &mut Machine,
    id: StreamId,
    mut limit: usize,
    stop: impl Fn(char) -> bool,
) -> Throws<(String, Option<char>)> {
    let mut text = String::new();
    loop {
        let batch = limit.min(BATCH);
        let (more, end) = metered(m, |streams| streams.read_until(id, batch, &stop))?;
        let finished = end.is_some() || batch == limit || more.chars().count() < batch;
        if text.is_empty() {
            text = more
        } else {
            text.push_str(&more)
        }
        if finished {
            return Ok((text, end));
        }
        limit -= batch;
        m.heap.ensure_room(2 * text.len())?;
        m.poll()?;
    }
}

fn read_line(m: &mut Machine, stream: Cell) -> Throws<Option<String>> {
    let (mut line, end) = read_until(m, input(m, stream)?, usize::MAX, |character| character == '\n')?;
    if end.is_some() && line.ends_with('\r') {
        line.pop();
    }
    Ok((end.is_some() || !line.is_empty()).then_some(line))
}

fn give_line(m: &mut Machine, stream: Cell, kind: Kind, target: Cell) -> Throws<bool> {
    match read_line(m, stream)? {
        Some(line) => kind.unify(m, target, &line),
        None => give(m, target, Atom::END_OF_FILE),
    }
}

fn get_single_char(m: &mut Machine, [code]: [Cell; 1]) -> Throws<bool> {
    let key = read_key(m)?;
    give_code(m, code, key)
}

/// Takes a key from the host, or else the first character of a line that is not a blank.
pub fn read_key(m: &mut Machine) -> Throws<Option<char>> {
    Ok(match m.streams.read_key()? {
        Some(key) => Some(key),
        None => {
            let (line, end) = read_until(m, m.streams.user_input(), usize::MAX, |character| character == '\n')?;
            line.trim_start().chars().next().or(end)
        }
    })
}

fn read_string(m: &mut Machine, [stream, length, string]: [Cell; 3]) -> Throws<bool> {
    let limit = if length.is_var() { usize::MAX } else { args::natural(length)? };
    let (text, _) = read_until(m, input(m, stream)?, limit, |_| false)?;
    Ok((!length.is_var() || m.unify(length, Cell::count(text.chars().count())))
        && Kind::String.unify(m, string, &text)?)
}

fn read_field(m: &mut Machine, [stream, separators, padding, separator, string]: [Cell; 5]) -> Throws<bool> {
    let (id, separators, padding) =
        (input(m, stream)?, text::any(&m.heap, separators, "text")?, text::any(&m.heap, padding, "text")?);
    while metered(m, |streams| streams.peek_char(id))?.is_some_and(|next| padding.contains(next)) {
        m.streams.get_char(id)?;
        m.labour(1)?;
    }
    let (field, end) = read_until(m, id, usize::MAX, |character| separators.contains(character))?;
    Ok(give_code(m, separator, end)?
        && Kind::String.unify(m, string, field.trim_end_matches(|character| padding.contains(character)))?)
}
