//! What the word before the cursor could become: the name of a predicate, a file or a library.

use std::collections::BTreeSet;
use std::path::Path;

use crate::database::Definition;
use crate::engine::Engine;
use crate::library::{self, PreludeFile};
use crate::stream::Files;
use crate::syntax::{ClauseScanner, Scan, atom_needs_quotes, is_alphanumeric};
use crate::term::Term;

/// The predicates whose first argument is a file to load.
const LOADERS: &[&str] = &["consult", "reconsult", "ensure_loaded", "use_module", "load_files"];

/// Texts that can each replace all from `start` to the cursor.
#[derive(Debug, PartialEq, Eq)]
pub struct Completions {
    pub start: usize,
    pub candidates: Vec<String>,
}

/// The names that an engine knew when this was made, and its view of the files.
pub struct Completer {
    predicates: BTreeSet<String>,
    files: Files,
}

impl Completer {
    pub fn new(engine: &Engine) -> Completer {
        let m = &engine.m;
        let own = m.db.procedures().filter(|procedure| {
            !m.db.is_library(procedure.callee.module)
                && !matches!(procedure.definition(), Definition::Undefined)
                && !m.heap.text(procedure.callee.module).starts_with('$')
        });
        let own = own.map(|procedure| m.heap.text(procedure.callee.functor.name()).to_string());
        let offered = library::entries().filter(|entry| !entry.needs_import());
        let names = own.chain(offered.map(|entry| entry.head.name.to_owned()));
        let mut files = Files::new(m.files.access().clone());
        // If the sandbox refuses the folder, it also refuses to list it.
        let _ = files.set_directory(m.files.directory());
        Completer { predicates: names.filter(|name| !atom_needs_quotes(name)).collect(), files }
    }

    /// Completes `typed`, which is all the text before the cursor.
    pub fn complete(&self, typed: &str) -> Completions {
        let (mut scanner, mut clause) = (ClauseScanner::new(0), 0);
        while let Scan::Complete(end) = scanner.scan(typed) {
            clause = end;
        }
        if let Some(quote) = scanner.open_quote() {
            let start = typed.rfind(quote).map_or(0, |offset| offset + 1);
            let candidates = self.quoted_paths(&typed[start..], quote);
            return Completions { start, candidates };
        }
        let before = typed.trim_end_matches(|c| is_alphanumeric(c) || c == '/');
        let (mut start, context) = (before.len(), before.get(clause..).unwrap_or_default());
        let candidates = if context.trim_end().ends_with("library(") {
            let libraries = PreludeFile::ALL.iter().map(|file| file.name);
            let public = libraries.filter(|name| !name.starts_with("system/") && !name.starts_with("clpfd/"));
            starting_with(&typed[start..], public)
        } else if wants_source(context) {
            self.sources(&typed[start..])
        } else {
            start = typed.trim_end_matches(is_alphanumeric).len();
            let names = self.predicates.iter().filter(|_| start < typed.len());
            starting_with(&typed[start..], names.map(String::as_str))
        };
        Completions { start, candidates }
    }

    /// The paths that start with `prefix`. A folder's ends in `/`.
    fn paths(&self, prefix: &str) -> impl Iterator<Item = String> {
        let (folder, start) = prefix.split_at(prefix.rfind('/').map_or(0, |slash| slash + 1));
        let names = self.files.list_directory(Path::new(".").join(folder));
        (names.into_iter().flatten())
            .filter(move |name| name.starts_with(start) && !(start.is_empty() && name.starts_with('.')))
            .map(move |name| format!("{folder}{name}"))
            .map(|path| if self.files.is_directory(&path) { path + "/" } else { path })
    }

    /// Any file, with the closing quotation mark.
    fn quoted_paths(&self, prefix: &str, quote: char) -> Vec<String> {
        let close = |path: String| {
            let escaped = path.replace('\\', r"\\").replace(quote, &format!("\\{quote}"));
            match path.ends_with('/') {
                true => escaped,
                false => format!("{escaped}{quote}"),
            }
        };
        self.paths(prefix).map(close).collect()
    }

    /// Prolog files and folders, quoted only if they have to be.
    fn sources(&self, prefix: &str) -> Vec<String> {
        let written = |path: String| {
            let stem = path.strip_suffix(".pl").or(path.strip_suffix('/'))?;
            let is_plain = |part: &str| !atom_needs_quotes(part) && part.chars().all(is_alphanumeric);
            Some(match (stem.split('/').all(is_plain), path.ends_with('/')) {
                (true, false) => stem.to_owned(),
                (true, true) => path,
                (false, false) => Term::atom(&path).to_string(),
                (false, true) => Term::atom(&path).to_string().strip_suffix('\'')?.to_owned(),
            })
        };
        let library = starting_with(prefix, ["library("]).into_iter().filter(|_| !prefix.is_empty());
        self.paths(prefix).filter_map(written).chain(library).collect()
    }
}

fn starting_with<'a>(prefix: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let matching = names.into_iter().filter(|name| name.starts_with(prefix));
    matching.map(str::to_owned).collect()
}

/// Whether a file to load comes next in a query that starts with `context`.
fn wants_source(context: &str) -> bool {
    let context = context.trim().trim_start_matches("?-").trim_start();
    let outside_list = context.rsplit_once('[').filter(|(_, items)| !items.contains([']', '(']));
    let call = outside_list.map_or(context, |(before, _)| before.trim_end());
    let is_loader = |name: &str| LOADERS.contains(&&name[name.trim_end_matches(is_alphanumeric).len()..]);
    (outside_list.is_some() && call.is_empty()) || call.strip_suffix('(').is_some_and(is_loader)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stream::Access;

    fn completed(engine: &Engine, typed: &str) -> Vec<String> {
        let Completions { start, candidates } = Completer::new(engine).complete(typed);
        (candidates.iter().map(|end| format!("{}{end}", &typed[..start]))).collect()
    }

    #[test]
    fn completes_predicates_and_libraries() {
        let mut engine = Engine::new().unwrap();
        engine.consult("élan_vital(1). q :- élan_missing.").unwrap();
        assert_eq!(completed(&engine, "X = [a], él"), ["X = [a], élan_vital"]);
        assert_eq!(completed(&engine, "listing(1/numl"), ["listing(1/numlist"]);
        assert_eq!(completed(&engine, "use_module(library(clpf"), ["use_module(library(clpfd"]);
        assert_eq!(completed(&engine, "foo("), [""; 0]);
    }

    #[test]
    fn completes_the_files_that_the_engine_may_see() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("week")).unwrap();
        for name in ["week/maze.pl", "week/map.txt", "it's.pl"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let mut engine = Engine::builder().access(Access::Everything).build().unwrap();
        engine.m.files.set_directory(folder.path()).unwrap();
        assert_eq!(completed(&engine, "true. [we"), ["true. [week/"]);
        assert_eq!(completed(&engine, "?- [a, week/m"), ["?- [a, week/maze"]);
        assert_eq!(completed(&engine, "consult(it"), [r"consult('it\'s.pl'"]);
        assert_eq!(completed(&engine, "open('week/map"), ["open('week/map.txt'"]);
        let outside = format!("open('{}/", folder.path().display());
        assert_eq!(completed(&Engine::new().unwrap(), &outside), [""; 0]);
    }
}
