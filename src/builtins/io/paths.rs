//! Taking file names apart, and finding those that match a pattern.

use std::path::Path;

use glob::{MatchOptions, Pattern};

use super::files::environment_error;
use super::options::give;
use super::streams::file_name;
use crate::builtins::builtins;
use crate::builtins::text::{self, Kind};
use crate::heap::Cell;
use crate::vm::{Exception, Machine, Throws};

builtins! { "File names";
    "file_base_name(+Path, -Name)" => |m, [path, name]| part(m, path, name, base_name),
        "Name is the last part of Path.", "file_base_name('/home/maze.pl', 'maze.pl')";
    "file_directory_name(+Path, -Directory)" => |m, [path, directory]| part(m, path, directory, directory_name),
        "Directory is Path without its last part.", "file_directory_name('/home/maze.pl', '/home')";
    "file_name_extension(?Base, ?Extension, ?Name)" => file_name_extension,
        "Name is Base with Extension after a dot.", "file_name_extension(B, E, 'maze.pl'), B-E == maze-pl";
    "is_absolute_file_name(@Path)" => |m, [path]| Ok(file_name(m, path).is_ok_and(|path| Path::new(&path).is_absolute())),
        "Path does not depend on the working directory.", "\\+ is_absolute_file_name('maze.pl')";
    "expand_file_name(+Pattern, -Files)" => expand_file_name,
        "Files are the names that match a pattern with *, ?, [...] and {a,b}, sorted. A leading ~ or $NAME comes from the environment.",
        "tmp_file_stream(text, F, S), close(S), atom_concat(F, *, Pattern), expand_file_name(Pattern, [F])";
    "wildcard_match(+Pattern, +Text)" => wildcard_match, "Text matches a pattern with *, ?, [...] and {a,b}.", "wildcard_match(\"*.pl\", 'maze.pl')";
    "$absolute_path(+Directory, +Name, -Path)" => absolute_path, "", "";
}

fn part(m: &mut Machine, path: Cell, target: Cell, select: fn(&str) -> &str) -> Throws<bool> {
    let path = file_name(m, path)?;
    Kind::Atom.matches(m, target, select(&path))
}

fn base_name(path: &str) -> &str {
    match path.trim_end_matches('/') {
        "" => path.get(..1).unwrap_or(""),
        trimmed => trimmed.rsplit_once('/').map_or(trimmed, |(_, name)| name),
    }
}

fn directory_name(path: &str) -> &str {
    let directory = path.trim_end_matches('/').rsplit_once('/').map_or("", |(directory, _)| directory);
    match directory.trim_end_matches('/') {
        "" if path.starts_with('/') => "/",
        "" => ".",
        directory => directory,
    }
}

fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).unwrap_or((name, ""))
}

fn file_name_extension(m: &mut Machine, [base, extension, name]: [Cell; 3]) -> Throws<bool> {
    let given =
        |m: &Machine| Ok::<_, Exception>(text::any(&m.heap, extension, "text")?.trim_start_matches('.').to_string());
    if name.is_var() {
        let (base, extension) = (text::any(&m.heap, base, "text")?, given(m)?);
        let complete = extension.is_empty() || split_extension(&base).1 == extension;
        return give(m, name, if complete { base.to_string() } else { format!("{}.{extension}", &*base) });
    }
    let name = file_name(m, name)?;
    let (stem, found) = split_extension(&name);
    let agrees = if extension.is_var() { Kind::Atom.unify(m, extension, found)? } else { given(m)? == found };
    Ok(agrees && Kind::Atom.matches(m, base, stem)?)
}

/// `path` with a leading `~` or `$NAME` replaced.
fn expand_start(m: &Machine, path: String) -> Throws<String> {
    let (first, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
    let Some(variable) = (first == "~").then_some("HOME").or_else(|| first.strip_prefix('$')) else {
        return Ok(path);
    };
    let value = m.files.getenv(variable).map_err(environment_error)?;
    Ok(value.ok_or_else(|| Exception::existence("variable", variable.to_string()))? + rest)
}

/// The patterns that `text` stands for: one for each way to choose in its `{a,b}` parts.
fn patterns(text: &str) -> Throws<Vec<Pattern>> {
    /// The most text that the choices may add up to, and the longest pattern.
    const MAX_BYTES: usize = 1 << 18;
    const MAX_LENGTH: usize = 4096;
    let refuse = |why| Exception::domain("pattern", text.to_string()).with_message(why);
    let (mut pending, mut all) = (vec![text.to_string()], Vec::new());
    while let Some(next) = pending.pop() {
        let braces = next.split_once('}').and_then(|(open, after)| Some((open.rsplit_once('{')?, after)));
        match braces {
            _ if text.len() > MAX_LENGTH || (pending.len() + all.len()) * text.len() > MAX_BYTES => {
                return Err(refuse("the pattern is too large"));
            }
            Some(((before, choices), after)) => {
                pending.extend(choices.split(',').map(|choice| [before, choice, after].concat()))
            }
            None => all.push(Pattern::new(&next).map_err(|error| refuse(error.msg))?),
        }
    }
    Ok(all)
}

fn wildcard_match(m: &mut Machine, [wildcard, subject]: [Cell; 2]) -> Throws<bool> {
    let subject = text::any(&m.heap, subject, "text")?;
    Ok(patterns(&text::any(&m.heap, wildcard, "text")?)?.iter().any(|pattern| pattern.matches(&subject)))
}

fn expand_file_name(m: &mut Machine, [wildcard, files]: [Cell; 2]) -> Throws<bool> {
    const SPECIAL: [char; 4] = ['*', '?', '[', '{'];
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let wildcard = expand_start(m, file_name(m, wildcard)?)?;
    let mut found = vec![String::new()];
    for step in wildcard.split_inclusive('/') {
        let name = step.trim_end_matches('/');
        if !name.contains(SPECIAL) {
            found.iter_mut().for_each(|path| path.push_str(step));
            continue;
        }
        let patterns = patterns(name)?;
        for folder in std::mem::take(&mut found) {
            let entries = m.files.list_directory(format!("{folder}.")).unwrap_or_default().into_iter();
            for entry in entries.filter(|entry| patterns.iter().any(|pattern| pattern.matches_with(entry, options))) {
                m.heap.charge(size_of::<String>() + folder.len() + entry.len() + wildcard.len())?;
                found.push(format!("{folder}{entry}{}", &step[name.len()..]));
            }
            m.poll()?;
        }
    }
    found.retain(|path| !wildcard.contains(SPECIAL) || m.files.metadata(path).is_ok());
    let list = m.heap.list_of(&found, |heap, path| heap.atom(path))?;
    Ok(m.unify(files, list))
}

fn absolute_path(m: &mut Machine, [directory, name, path]: [Cell; 3]) -> Throws<bool> {
    let joined = Path::new(&file_name(m, directory)?).join(file_name(m, name)?);
    let absolute = m.files.absolute(&joined);
    let is_folder = file_name(m, name)?.ends_with('/');
    give(m, path, if is_folder { absolute.join("") } else { absolute }.display().to_string())
}
