//! Files, folders and the environment, all reached through the engine's sandbox.

use super::handles::file_error;
use super::options::{count, give, named};
use super::streams::file_name;
use crate::builtins::{builtins, text};
use crate::heap::Cell;
use crate::stream::{FileError, Files};
use crate::term::Number;
use crate::vm::{Exception, Extension, Machine, Throws};

builtins! { "Files";
    "exists_file(+File)" => |m, [file]| Ok(m.files.is_file(file_name(m, file)?)),
        "There is a file of this name.", "tmp_file_stream(text, F, S), close(S), exists_file(F)";
    "exists_directory(+Directory)" => |m, [directory]| Ok(m.files.is_directory(file_name(m, directory)?)),
        "There is a folder of this name.", "exists_directory('.')";
    "access_file(+File, +Mode)" => access_file,
        "File can be used in this mode: read, write, append, exist, search or none.", "tmp_file(new, F), access_file(F, write), \\+ access_file(F, read)";
    "same_file(+File1, +File2)" => same_file, "The two names lead to one file.", "same_file('.', './.')";
    "size_file(+File, -Bytes)" => size_file,
        "File has this many bytes.", "tmp_file_stream(text, F, S), write(S, abc), close(S), size_file(F, 3)";
    "time_file(+File, -Stamp)" => time_file, "File was last changed at this time.", "time_file('.', T), float(T)";
    "delete_file(+File)" => |m, [file]| attempt(m, file, "delete", "file", |files, path| files.delete_file(path)).map(|()| true),
        "Deletes a file.", "tmp_file_stream(text, F, S), close(S), delete_file(F), \\+ exists_file(F)";
    "rename_file(+Old, +New)" => rename_file,
        "Renames a file.", "tmp_file_stream(text, F, S), close(S), tmp_file(new, G), rename_file(F, G), exists_file(G)";
    "make_directory(+Directory)" => |m, [name]| attempt(m, name, "create", "directory", |files, path| files.make_directory(path)).map(|()| true),
        "Makes a folder.", "tmp_file(new, D), make_directory(D), exists_directory(D), delete_directory(D)";
    "delete_directory(+Directory)" => |m, [name]| attempt(m, name, "delete", "directory", |files, path| files.delete_directory(path)).map(|()| true),
        "Deletes an empty folder.", "tmp_file(new, D), make_directory(D), delete_directory(D), \\+ exists_directory(D)";
    "directory_files(+Directory, -Names)" => directory_files,
        "Names are the entries of a folder, with . and .. among them.",
        "tmp_file(new, D), make_directory(D), directory_files(D, Names), delete_directory(D), msort(Names, ['.', '..'])";
    "working_directory(-Old, +New)" => working_directory,
        "Old is the folder that relative names start from, and New is from now on.", "working_directory(D, D), exists_directory(D)";
    "tmp_file(+Base, -File)" => tmp_file,
        "File is a new name for a temporary file, which is deleted when the program ends.", "tmp_file(note, F), \\+ exists_file(F)";
    "$tmp_file(+Suffix, -File)" => |m, [suffix, file]| temporary(m, "", &text::any(&m.heap, suffix, "text")?, file), "", "";
    "getenv(+Name, -Value)" => getenv, "An environment variable has this value.", "setenv(colour, red), getenv(colour, red)";
    "setenv(+Name, +Value)" => |m, [name, value]| set_variable(m, name, Some(&text::any(&m.heap, value, "text")?)),
        "Sets an environment variable, for this engine only.", "setenv(level, 3), getenv(level, '3')";
    "unsetenv(+Name)" => |m, [name]| set_variable(m, name, None),
        "Removes an environment variable, for this engine only.", "setenv(level, 3), unsetenv(level), \\+ getenv(level, _)";
}

/// Does `action` to the `kind` of thing that `term` names.
fn attempt<T>(
    m: &mut Machine,
    term: Cell,
    action: &'static str,
    kind: &'static str,
    operation: impl FnOnce(&mut Files, String) -> Result<T, FileError>,
) -> Throws<T> {
    let path = file_name(m, term)?;
    operation(&mut m.files, path.clone()).map_err(|error| {
        // The fault may be with a second name.
        let is_other = matches!(&error, FileError::Denied(denied) if *denied != *path);
        file_error(&error, action, kind, (!is_other).then_some(term))
    })
}

fn access_file(m: &mut Machine, [file, mode]: [Cell; 2]) -> Throws<bool> {
    let (path, files) = (file_name(m, file)?, &m.files);
    named(m, mode, "io_mode", |mode| match mode {
        "none" => Some(true),
        "exist" | "read" => Some(files.metadata(&path).is_ok()),
        "write" | "append" | "update" => Some(files.is_writable(&path)),
        "search" | "execute" => Some(files.is_directory(&path)),
        _ => None,
    })
}

fn same_file(m: &mut Machine, [first, second]: [Cell; 2]) -> Throws<bool> {
    let real = |path: String| m.files.canonical(&path).unwrap_or_else(|_| path.into());
    Ok(real(file_name(m, first)?) == real(file_name(m, second)?))
}

fn size_file(m: &mut Machine, [file, bytes]: [Cell; 2]) -> Throws<bool> {
    let size = attempt(m, file, "size", "file", |files, path| files.size(path))?;
    give(m, bytes, count(size))
}

fn time_file(m: &mut Machine, [file, stamp]: [Cell; 2]) -> Throws<bool> {
    let time = attempt(m, file, "time", "file", |files, path| files.modified(path))?;
    give(m, stamp, Number::Float(time))
}

fn rename_file(m: &mut Machine, [old, new]: [Cell; 2]) -> Throws<bool> {
    let new = file_name(m, new)?;
    attempt(m, old, "rename", "file", |files, old| files.rename(old, new)).map(|()| true)
}

fn directory_files(m: &mut Machine, [directory, names]: [Cell; 2]) -> Throws<bool> {
    let found = attempt(m, directory, "open", "file", |files, path| files.list_directory(path))?;
    let all = [".", ".."].into_iter().chain(found.iter().map(String::as_str));
    let list = m.heap.list_of(all, |heap, name| heap.atom(name))?;
    Ok(m.unify(names, list))
}

fn working_directory(m: &mut Machine, [old, new]: [Cell; 2]) -> Throws<bool> {
    let current = m.files.directory().join("").display().to_string();
    if !give(m, old, current.clone())? {
        return Ok(false);
    }
    attempt(m, new, "chdir", "directory", |files, path| match path.is_empty() || path == current {
        true => Ok(true),
        false => files.set_directory(path).map(|()| true),
    })
}

/// The memory taken by names of temporary files and by environment variables.
#[derive(Default)]
struct Kept(usize);

impl Extension for Kept {
    fn bytes(&self) -> usize {
        self.0
    }
}

fn keep(m: &mut Machine, text_bytes: usize) -> Throws<()> {
    const OVERHEAD: usize = 96;
    m.ensure_lasting_room(text_bytes + OVERHEAD)?;
    m.extensions.get::<Kept>().0 += text_bytes + OVERHEAD;
    Ok(())
}

fn tmp_file(m: &mut Machine, [base, file]: [Cell; 2]) -> Throws<bool> {
    temporary(m, &text::any(&m.heap, base, "text")?, "", file)
}

fn temporary(m: &mut Machine, base: &str, suffix: &str, file: Cell) -> Throws<bool> {
    keep(m, base.len() + suffix.len())?;
    let path = m.files.tmp_file(base, suffix).map_err(|error| file_error(&error, "create", "file", None))?;
    give(m, file, path.display().to_string())
}

pub(super) fn environment_error(error: FileError) -> Exception {
    file_error(&error, "access", "environment", None)
}

fn getenv(m: &mut Machine, [name, value]: [Cell; 2]) -> Throws<bool> {
    let found = m.files.getenv(&text::any(&m.heap, name, "text")?).map_err(environment_error)?;
    found.map_or(Ok(false), |found| give(m, value, found))
}

fn set_variable(m: &mut Machine, name: Cell, value: Option<&str>) -> Throws<bool> {
    let name = text::any(&m.heap, name, "text")?;
    keep(m, name.len() + value.map_or(0, str::len))?;
    m.files.setenv(&name, value).map_err(environment_error)?;
    Ok(true)
}
