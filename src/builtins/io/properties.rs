//! The properties and positions of streams.

use std::io::SeekFrom;

use super::handles::{self, stream};
use super::options::{Setting, boolean, build_all, count, give, name, name_in, named, one_of, truth};
use super::streams::file_name;
use crate::builtins::{args, builtins};
use crate::heap::{Atom, Cell};
use crate::stream::{Buffering, Encoding, EndOfStream, EofAction, Mode, Position, StreamId};
use crate::vm::{Exception, Machine, Outcome, Part, Throws};

builtins! { "Properties of streams";
    "stream_property(?Stream, ?Property)" => stream_property,
        "An open stream has a property: input, output, mode, alias, file_name, position, end_of_stream, eof_action, reposition, type, encoding, bom, newline, buffer or tty.",
        "stream_property(S, alias(user_error)), stream_property(S, output)";
    "set_stream(+Stream, +Property)" => |m, [term, property]| change(m, stream(m, term)?, &Setting::parse(m, property)?).map(|()| true),
        "Changes a stream's alias, type, encoding, eof_action, buffer, newline, tty, file_name or line_position.",
        "open_string(\"a\", S), set_stream(S, alias(text)), get_char(text, a), close(text)";
    "tty_size(-Rows, -Columns)" => tty_size,
        "The size of the terminal. It is an error if standard output is not one.", "catch(tty_size(_, _), error(system_error, _), true)";
    "line_count(+Stream, -Line)" => |m, [stream, line]| measure(m, stream, line, |at| at.line),
        "The line that Stream is on, counted from 1.", "open_null_stream(S), nl(S), line_count(S, 2), close(S)";
    "line_position(+Stream, -Column)" => |m, [stream, column]| measure(m, stream, column, |at| at.column as u64),
        "The column that Stream is at, counted from 0.", "open_null_stream(S), write(S, ab), line_position(S, 2), close(S)";
    "character_count(+Stream, -Count)" => |m, [stream, count]| measure(m, stream, count, |at| at.chars),
        "How many characters have been read or written.", "open_null_stream(S), writeln(S, ab), character_count(S, 3), close(S)";
    "byte_count(+Stream, -Count)" => |m, [stream, count]| measure(m, stream, count, |at| at.bytes),
        "How many bytes have been read or written.", "open_null_stream(S), put_code(S, 955), byte_count(S, 2), close(S)";
    "set_stream_position(+Stream, +Position)" => set_stream_position,
        "Returns to a position that stream_property/2 gave.",
        "open_string(\"ab\", S), stream_property(S, position(P)), get_char(S, a), set_stream_position(S, P), get_char(S, a), close(S)";
    "seek(+Stream, +Offset, +From, -Position)" => seek,
        "Moves Offset bytes from bof, current or eof.", "open_string(\"abc\", S), seek(S, -1, eof, 2), get_char(S, c), close(S)";
}

pub(super) const MODES: &[(&str, Mode)] =
    &[("read", Mode::Read), ("write", Mode::Write), ("append", Mode::Append), ("update", Mode::Update)];
pub(super) const EOF_ACTIONS: &[(&str, EofAction)] =
    &[("eof_code", EofAction::EofCode), ("error", EofAction::Error), ("reset", EofAction::Reset)];
pub(super) const BUFFERINGS: &[(&str, Buffering)] =
    &[("full", Buffering::Full), ("line", Buffering::Line), ("false", Buffering::None)];
const TYPES: &[(&str, bool)] = &[("text", false), ("binary", true)];
pub(super) const NEWLINES: &[(&str, bool)] = &[("posix", false), ("dos", true), ("detect", true)];
const ENDS: &[(&str, EndOfStream)] = &[("not", EndOfStream::Not), ("at", EndOfStream::At), ("past", EndOfStream::Past)];
const POSITION: &str = "$stream_position";

pub(super) fn position_term(at: Position) -> Part {
    Part::Compound(POSITION, [at.chars, at.line, at.column as u64, at.bytes].map(count).into())
}

/// A stream's properties. Finding its end may read from it, so that is done only `with_end`.
fn properties(m: &mut Machine, id: StreamId, with_end: bool) -> Throws<Vec<Part>> {
    let is_input = m.streams.get(id)?.mode() == Mode::Read;
    let end = (is_input && with_end).then(|| m.streams.end_of_stream(id)).transpose()?;
    let stream = m.streams.get(id)?;
    let settings = &stream.settings;
    let mut all: Vec<(&str, Part)> = Vec::new();
    all.extend(
        settings.file_name.iter().map(|path| ("file_name", m.files.absolute(path).display().to_string().into())),
    );
    all.push(("mode", name_in(MODES, stream.mode()).into()));
    all.extend(m.streams.aliases(id).map(|alias| ("alias", alias.to_string().into())));
    all.push(("position", position_term(m.streams.position(id)?)));
    all.extend(end.map(|end| ("end_of_stream", name_in(ENDS, end).into())));
    all.extend([
        ("eof_action", name_in(EOF_ACTIONS, settings.eof_action).into()),
        ("reposition", truth(stream.can_reposition())),
        ("type", name_in(TYPES, settings.binary).into()),
        ("encoding", settings.encoding.name().into()),
        ("newline", name_in(NEWLINES, settings.crlf).into()),
    ]);
    all.extend(id.is_standard().then(|| ("file_no", count(id.0))));
    all.push(("buffer", name_in(BUFFERINGS, settings.buffering).into()));
    all.extend(stream.has_bom().then(|| ("bom", truth(true))));
    all.extend(settings.terminal.then(|| ("tty", truth(true))));
    let direction = if is_input { "input" } else { "output" };
    Ok(all.into_iter().map(|(name, value)| Part::Compound(name, vec![value])).chain([direction.into()]).collect())
}

fn stream_property(m: &mut Machine, [term, property]: [Cell; 2]) -> Outcome {
    let with_end = property.as_callable().is_none_or(|wanted| &*m.heap.text(wanted.name()) == "end_of_stream");
    if !term.is_var() {
        let all = properties(m, stream(m, term)?, with_end)?;
        let all = build_all(m, all)?;
        return m.unify_each(property, &all);
    }
    let mut pairs = Vec::new();
    for id in m.streams.ids().collect::<Vec<_>>() {
        let all = properties(m, id, with_end)?.into_iter();
        pairs.extend(build_all(m, all.map(|found| Part::Compound("-", vec![handles::name(id).into(), found])))?);
    }
    let pattern = m.heap.compound(Atom::MINUS, &[term, property])?;
    m.unify_each(pattern, &pairs)
}

fn change(m: &mut Machine, id: StreamId, setting: &Setting) -> Throws<()> {
    let (mut new, value) = (m.streams.get(id)?.settings.clone(), setting.value);
    match &*setting.name {
        "alias" => {
            let alias = name(m, value)?;
            m.ensure_lasting_room(alias.len())?;
            m.heap.charge(alias.len())?;
            m.streams.set_alias(id, &alias)?;
        }
        "line_position" => m.streams.position_mut(id)?.column = args::natural(value)?,
        "buffer" => new.buffering = one_of(m, value, "buffer", BUFFERINGS)?,
        "encoding" => new.encoding = named(m, value, "encoding", Encoding::from_name)?,
        "eof_action" => new.eof_action = one_of(m, value, "eof_action", EOF_ACTIONS)?,
        "file_name" => new.file_name = Some(file_name(m, value)?.into()),
        "newline" => new.crlf = one_of(m, value, "newline", NEWLINES)?,
        "tty" => new.terminal = boolean(m, value)?,
        "type" => {
            new.binary = one_of(m, value, "type", TYPES)?;
            new.encoding = if new.binary { Encoding::Octet } else { Encoding::Utf8 };
        }
        "buffer_size"
        | "close_on_abort"
        | "close_on_exec"
        | "record_position"
        | "representation_errors"
        | "write_errors" => {}
        _ => return Err(Exception::domain("stream_attribute", setting.whole)),
    }
    m.streams.get_mut(id)?.settings = new;
    Ok(())
}

fn measure(m: &mut Machine, term: Cell, target: Cell, part: fn(Position) -> u64) -> Throws<bool> {
    let at = m.streams.position(stream(m, term)?)?;
    give(m, target, count(part(at)))
}

fn set_stream_position(m: &mut Machine, [term, position]: [Cell; 2]) -> Throws<bool> {
    let id = stream(m, term)?;
    if position.is_var() {
        return Err(Exception::instantiation());
    }
    let parts = position.unpack::<4>(m.heap.atoms.constant(POSITION));
    let Some([Some(chars), Some(line), Some(column), Some(bytes)]) =
        parts.map(|parts| parts.map(|part| u64::try_from(part.as_i64()?).ok()))
    else {
        return Err(Exception::domain("stream_position", position));
    };
    m.streams.reposition(id, Position { chars, line, column: column as usize, bytes })?;
    Ok(true)
}

fn seek(m: &mut Machine, [term, offset, from, position]: [Cell; 4]) -> Throws<bool> {
    let step = args::integer(offset)?;
    let to = match &*name(m, from)? {
        "bof" => SeekFrom::Start(step.try_into().map_err(|_| Exception::domain("position", offset))?),
        "current" => SeekFrom::Current(step),
        "eof" => SeekFrom::End(step),
        _ => return Err(Exception::domain("seek_method", from)),
    };
    let reached = m.streams.seek(stream(m, term)?, to)?;
    give(m, position, count(reached))
}

fn tty_size(m: &mut Machine, [rows, columns]: [Cell; 2]) -> Throws<bool> {
    #[cfg(feature = "cli")]
    let size = console::Term::stdout().size_checked();
    #[cfg(not(feature = "cli"))]
    let size = None::<(u16, u16)>;
    let is_terminal = m.streams.get(m.streams.user_output())?.settings.terminal;
    let (height, width) = size
        .filter(|_| is_terminal)
        .ok_or_else(|| Exception::error("system_error").with_message("there is no terminal"))?;
    Ok(give(m, rows, count(height.into()))? && give(m, columns, count(width.into()))?)
}
