//! Opening, closing and choosing streams.

use super::handles::{self, input, metered, output, stream};
use super::options::{boolean, give, name, named, one_of, settings};
use super::properties::{BUFFERINGS, EOF_ACTIONS, MODES, NEWLINES};
use crate::builtins::builtins;
use crate::builtins::text;
use crate::heap::Cell;
use crate::stream::{Buffering, Encoding, Mode, OpenOptions, StreamError, StreamId};
use crate::vm::{Exception, Machine, Throws};

builtins! { "Streams";
    "open(+File, +Mode, -Stream)" => |m, [file, mode, stream]| open(m, [file, mode, stream, Cell::NIL]),
        "Opens File to read, write, append or update.", "tmp_file(note, F), open(F, write, S), write(S, hi), close(S), size_file(F, 2)";
    "open(+File, +Mode, -Stream, +Options)" => open,
        "As open/3. The options are alias, type, encoding, bom, eof_action, buffer and newline.",
        "tmp_file(note, F), open(F, write, _, [alias(log)]), write(log, hi), close(log), size_file(F, 2)";
    "open_string(+Text, -Stream)" => open_string,
        "Opens a stream that reads Text.", "open_string(\"a.\", S), read(S, a), close(S)";
    "open_null_stream(-Stream)" => open_null_stream,
        "Opens a stream that counts its output and discards it.", "open_null_stream(S), write(S, abc), character_count(S, 3), close(S)";
    "close(+Stream)" => |m, [stream]| close(m, [stream, Cell::NIL]),
        "Writes what is left in the buffer of Stream, and closes it.", "open_string(\"\", S), close(S), \\+ is_stream(S)";
    "close(+Stream, +Options)" => close,
        "As close/1. With force(true), errors are ignored.", "open_string(\"\", S), close(S), close(S, [force(true)])";
    "is_stream(@Term)" => |m, [term]| Ok(stream(m, term).is_ok()), "Term is an open stream or an alias.", "is_stream(user_error)";
    "current_input(?Stream)" => |m, [stream]| current(m, stream, m.streams.current_input()),
        "Stream is where read/1 reads.", "current_input(S), stream_property(S, input)";
    "current_output(?Stream)" => |m, [stream]| current(m, stream, m.streams.current_output()),
        "Stream is where write/1 writes.", "current_output(S), stream_property(S, output)";
    "set_input(+Stream)" => |m, [stream]| Ok(m.streams.set_input(input(m, stream)?).map(|()| true)?),
        "Makes Stream the current input.", "open_string(\"a\", S), set_input(S), get_char(a), close(S)";
    "set_output(+Stream)" => |m, [stream]| Ok(m.streams.set_output(output(m, stream)?).map(|()| true)?),
        "Makes Stream the current output.", "open_null_stream(S), set_output(S), current_output(S), close(S)";
    "flush_output" => |m, []| flush(m, m.streams.current_output()), "Passes on the output that is waiting in the buffer.", "flush_output";
    "flush_output(+Stream)" => |m, [stream]| flush(m, output(m, stream)?),
        "As flush_output/0, for Stream.", "tmp_file_stream(text, F, S), write(S, hi), flush_output(S), size_file(F, 2), close(S)";
    "ttyflush" => |m, []| flush(m, m.streams.user_output()), "As flush_output/0, for user_output.", "ttyflush";
    "prompt(-Old, +New)" => prompt,
        "Sets what a terminal shows when the program waits for input.", "prompt(Old, '> '), prompt('> ', Old)";
    "prompt1(+Text)" => prompt1, "Sets the prompt for the next line of input only.", "prompt1('Name? ')";
}

/// The name of a file: text, or `folder/name`.
pub(super) fn file_name(m: &Machine, term: Cell) -> Throws<String> {
    let (mut parts, mut rest) = (Vec::new(), term);
    while let Some([folder, last]) = rest.unpack(crate::heap::Atom::SLASH).filter(|_| parts.len() < MAX_PARTS) {
        parts.push(last);
        rest = folder;
    }
    let mut path = text::not_number(&m.heap, rest)?.to_string();
    for &part in parts.iter().rev() {
        path = path + "/" + &text::not_number(&m.heap, part)?;
        m.heap.ensure_room(2 * path.len())?;
    }
    Ok(path)
}

/// No file system has a path with more parts, and a cyclic term has no end of them.
const MAX_PARTS: usize = 4096;

fn open(m: &mut Machine, [file, mode, target, list]: [Cell; 4]) -> Throws<bool> {
    // Every argument is checked before the file is opened, which may empty it.
    let (mut options, mut buffering, mut crlf) = (OpenOptions::default(), Buffering::Full, false);
    for setting in settings(m, list)? {
        let value = setting.value;
        match &*setting.name {
            "alias" => options.alias = Some(name(m, value)?.to_string()),
            "bom" => options.bom = Some(boolean(m, value)?),
            "encoding" => options.encoding = Some(named(m, value, "encoding", Encoding::from_name)?),
            "eof_action" => options.eof_action = one_of(m, value, "eof_action", EOF_ACTIONS)?,
            "type" => match &*name(m, value)? {
                kind @ ("text" | "binary") => options.binary = kind == "binary",
                _ => return Err(Exception::domain("stream_option", setting.whole)),
            },
            "buffer" => buffering = one_of(m, value, "buffer", BUFFERINGS)?,
            "newline" => crlf = one_of(m, value, "newline", NEWLINES)?,
            _ => {}
        }
    }
    let mode: Mode = one_of(m, mode, "io_mode", MODES)?;
    if file.as_compound().is_some_and(|spec| &*m.heap.text(spec.name()) == "pipe") {
        return Err(Exception::unsupported("shell commands"));
    }
    let path = file_name(m, file)?;
    // An atom in the place of the stream is its alias.
    match target.as_atom() {
        Some(alias) => options.alias = Some(m.heap.text(alias).to_string()),
        None if !target.is_var() => return Err(Exception::uninstantiation(target)),
        None => {}
    }
    let id = m.streams.open(&m.files, path, mode, &options).map_err(|error| match error {
        StreamError::File(error) => handles::file_error(&error, "open", "source_sink", Some(file)),
        other => other.into(),
    })?;
    let settings = &mut m.streams.get_mut(id)?.settings;
    (settings.buffering, settings.crlf) = (buffering, crlf);
    Ok(!target.is_var() || give(m, target, handles::known_as(&m.streams, id))?)
}

fn open_string(m: &mut Machine, [source, stream]: [Cell; 2]) -> Throws<bool> {
    let text = text::any(&m.heap, source, "text")?.to_string();
    let id = metered(m, |streams| streams.open_string(text))?;
    give(m, stream, handles::name(id))
}

fn open_null_stream(m: &mut Machine, [stream]: [Cell; 1]) -> Throws<bool> {
    let id = metered(m, |streams| Ok(streams.open_null()))?;
    give(m, stream, handles::name(id))
}

fn close(m: &mut Machine, [term, options]: [Cell; 2]) -> Throws<bool> {
    let mut force = false;
    for setting in settings(m, options)?.iter().filter(|setting| &*setting.name == "force") {
        force = boolean(m, setting.value)?;
    }
    match stream(m, term).and_then(|id| Ok(m.streams.close(id)?)) {
        Err(error) if !force || term.is_var() => Err(error),
        _ => Ok(true),
    }
}

fn current(m: &mut Machine, term: Cell, id: StreamId) -> Throws<bool> {
    if term.is_var() { give(m, term, handles::name(id)) } else { Ok(stream(m, term)? == id) }
}

fn flush(m: &mut Machine, id: StreamId) -> Throws<bool> {
    m.streams.flush(id)?;
    Ok(true)
}

fn prompt(m: &mut Machine, [old, new]: [Cell; 2]) -> Throws<bool> {
    if !give(m, old, m.streams.prompt.clone())? {
        return Ok(false);
    }
    m.streams.prompt = text::any(&m.heap, new, "text")?.to_string();
    Ok(true)
}

fn prompt1(m: &mut Machine, [prompt]: [Cell; 1]) -> Throws<bool> {
    m.streams.next_prompt = Some(text::any(&m.heap, prompt, "text")?.to_string());
    Ok(true)
}
