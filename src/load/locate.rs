//! From what a program calls a file to the file's absolute name.

use std::path::{Path, PathBuf};

use super::state::loader;
use crate::heap::{Atom, Cell, View};
use crate::report::Sources;
use crate::term::Source;
use crate::vm::{Exception, Machine, Throws};

/// A path with more parts than this can only be a cyclic term.
const MAX_FOLDERS: usize = 1000;

/// How a program names a file.
pub(super) enum Specification {
    Path(String),
    Library(String),
    /// A list, or `Alias(Path)`.
    Other,
}

impl Specification {
    pub fn of(m: &Machine, file: Cell) -> Throws<Specification> {
        if file.is_var() {
            return Err(Exception::instantiation());
        }
        let alias = file.as_compound().filter(|alias| alias.arity() == 1);
        match (alias, path_text(m, alias.map_or(file, |alias| alias.arg(0)))) {
            _ if file.is_list() => Ok(Specification::Other),
            (None, Some(path)) => Ok(Specification::Path(path)),
            (Some(alias), Some(path)) if &*m.heap.text(alias.name()) == "library" => {
                Ok(Specification::Library(path.trim_end_matches(".pl").into()))
            }
            (Some(_), Some(_)) => Ok(Specification::Other),
            _ if file.is_ground() => Err(Exception::existence("source_sink", file)),
            _ => Err(Exception::instantiation()),
        }
    }
}

/// The text of a name, or of names with `/` between them.
pub(super) fn path_text(m: &Machine, mut path: Cell) -> Option<String> {
    let text = |part: Cell| match part.view() {
        View::Atom(atom) => Some(m.heap.text(atom).to_string()),
        View::String(text) => Some(text.to_string()),
        View::Int(number) => Some(number.to_string()),
        _ => None,
    };
    let mut parts = Vec::new();
    while let Some([folder, last]) = path.unpack(Atom::SLASH).filter(|_| parts.len() < MAX_FOLDERS) {
        parts.push(text(last)?);
        path = folder;
    }
    parts.push(text(path)?);
    parts.reverse();
    Some(parts.join("/"))
}

/// The absolute name of a source file: beside the file being loaded or else in the working
/// directory, with an extension if there is such a file.
pub(super) fn resolve(m: &mut Machine, path: &str) -> PathBuf {
    let loading = loader(m).location().map(|(source, _)| m.files.absolute(source.name()));
    let folders = loading.as_deref().and_then(Path::parent).into_iter().chain([m.files.directory()]);
    let candidates =
        folders.flat_map(|folder| [".pl", ".prolog", ""].map(|extension| folder.join(format!("{path}{extension}"))));
    let found = candidates.map(|candidate| m.files.absolute(candidate)).find(|candidate| m.files.is_file(candidate));
    found.unwrap_or_else(|| m.files.absolute(path))
}

/// The way from the working directory to `path`, if the user thinks of the file by a relative name:
/// they gave one now or when it was last loaded, and likewise for the file that is loading it.
pub(super) fn short_name(m: &mut Machine, path: &Path, given: Cell) -> Option<String> {
    let is_short = |source: &Source| Path::new(source.shown_name()).is_relative();
    let earlier = loader(m).files.get(&path.display().to_string()).and_then(|file| file.texts.first().copied());
    let was_short = earlier.and_then(|number| m.extensions.get::<Sources>().get(number)).is_some_and(is_short);
    let is_given_short = path_text(m, given).is_some_and(|given| Path::new(&given).is_relative())
        && loader(m).location().is_none_or(|(source, _)| is_short(&source));
    let mut folders = m.files.directory().ancestors().enumerate().filter(|_| was_short || is_given_short);
    let (steps_up, rest) = folders.find_map(|(steps, folder)| Some((steps, path.strip_prefix(folder).ok()?)))?;
    Some(PathBuf::from_iter(std::iter::repeat_n("..", steps_up)).join(rest).display().to_string())
}

/// The absolute name of the file that `file` names without an alias.
pub(super) fn resolve_term(m: &mut Machine, file: Cell) -> Throws<PathBuf> {
    match Specification::of(m, file)? {
        Specification::Path(path) => Ok(resolve(m, &path)),
        _ => Err(Exception::existence("source_sink", file)),
    }
}

pub(super) fn source_path(m: &mut Machine, [file, path]: [Cell; 2]) -> Throws<bool> {
    let found = resolve_term(m, file)?;
    let name = m.heap.atom(&found.display().to_string())?;
    Ok(m.files.is_file(found) && m.unify(path, name))
}

/// The name under which `file` is or would be loaded.
pub(super) fn loaded_name(m: &mut Machine, file: Cell) -> Throws<String> {
    match path_text(m, file).filter(|name| loader(m).files.contains_key(name)) {
        Some(name) => Ok(name),
        None => Ok(resolve_term(m, file)?.display().to_string()),
    }
}

pub(super) fn has_library(m: &mut Machine, [file]: [Cell; 1]) -> Throws<bool> {
    Ok(matches!(Specification::of(m, file)?, Specification::Library(name) if m.has_library(&name)))
}
