//! Getting the text to load: from a file, from the keyboard, or as a directive asks.

use std::path::Path;

use super::locate::{resolve_term, short_name};
use super::state::{Input, current, loader};
use crate::builtins::args;
use crate::heap::Cell;
use crate::report::Sources;
use crate::stream::{Encoding, FileError, SourceText};
use crate::syntax::{ClauseScanner, Scan};
use crate::term::Source;
use crate::vm::{Exception, Machine, Throws};

/// Reads a file, which the program calls `culprit`. Also gives its name and the time of its last change.
pub(super) fn open(m: &mut Machine, path: &Path, encoding: Encoding, culprit: Cell) -> Throws<(Input, (String, f64))> {
    let refusal = |error: FileError| match error.is_existence() {
        true => Exception::existence("source_sink", culprit),
        false if error.is_too_large() => Exception::resource("memory"),
        false => Exception::permission("open", "source_sink", culprit).with_message(error.reason()),
    };
    m.ensure_lasting_room(m.files.size(path).map_err(refusal)? as usize)?;
    let modified = m.files.modified(path).map_err(refusal)?;
    let SourceText { text, replaced } = m.files.read_source(path, encoding, m.heap.room() / 2).map_err(refusal)?;
    let name = path.display().to_string();
    let source = Source::of_file(name.clone(), short_name(m, path, culprit), text);
    let number = m.extensions.get::<Sources>().add(source.clone());
    Ok((Input::new(source, number, replaced), (name, modified)))
}

/// What is typed up to `end_of_file.` or the end of the input.
pub(super) fn read_keyboard(m: &mut Machine) -> Throws<String> {
    let (mut text, mut start, mut scanner) = (String::new(), 0, ClauseScanner::new(0));
    while let Some(line) = m.streams.read_line(m.streams.user_input())? {
        m.poll()?;
        m.heap.charge(line.len() + 1)?;
        text.extend([&line, "\n"]);
        while let Scan::Complete(end) = scanner.scan(&text) {
            if text[start..end].lines().last().is_some_and(|last| last.trim() == "end_of_file.") {
                return Ok(text);
            }
            (start, scanner) = (end, ClauseScanner::new(end));
        }
    }
    Ok(text)
}

/// The directive include/1.
pub(super) fn include(m: &mut Machine, file: Cell) -> Throws<()> {
    let path = resolve_term(m, file)?;
    let load = current(m);
    if load.outer.iter().chain([&load.input]).any(|input| Path::new(input.place.source.name()) == path) {
        return Err(Exception::permission("include", "source_sink", file).with_message("the file includes itself"));
    }
    let (input, stamp) = open(m, &path, Encoding::Utf8, file)?;
    if let Some(file) = loader(m).file() {
        file.texts.push(input.place.number);
        file.stamps.push(stamp);
    }
    let load = current(m);
    load.outer.push(std::mem::replace(&mut load.input, input));
    Ok(())
}

/// The directive encoding/1, which has the rest of the file decoded again.
pub(super) fn set_encoding(m: &mut Machine, name: Cell) -> Throws<()> {
    let encoding =
        Encoding::from_name(&m.heap.text(args::atom(name)?)).ok_or_else(|| Exception::domain("encoding", name))?;
    let old = current(m).input.place.source.clone();
    let is_file = loader(m).file().is_some_and(|file| file.stamps.iter().any(|(path, _)| path == old.name()));
    if !is_file || !matches!(encoding, Encoding::Latin1 | Encoding::Octet) {
        return Ok(());
    }
    let (mut input, _) = open(m, Path::new(old.name()), encoding, name)?;
    // Full stops are the same in both encodings, so they tell how far the text has been read.
    let stops = old.text()[..current(m).input.offset].matches('.').count();
    let last_stop = input.place.source.text().match_indices('.').take(stops).last();
    input.offset = last_stop.map_or(0, |(offset, _)| offset + 1);
    if let Some(file) = loader(m).file() {
        file.texts.push(input.place.number);
    }
    current(m).input = input;
    Ok(())
}
