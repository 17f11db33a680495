//! The built-ins that load files, and how a load begins.

use super::imports::{self, Imports};
use super::locate::{Specification, has_library, loaded_name, path_text, resolve, source_path};
use super::state::{File, Input, Load, Queue, Settings, current, loader, set_module};
use super::texts::{open, read_keyboard};
use super::{cells, clauses, reading, warnings};
use crate::builtins::io::options::{name_in, one_of};
use crate::builtins::{args, builtins};
use crate::heap::{Atom, Cell};
use crate::report::Sources;
use crate::stream::Encoding;
use crate::term::Source;
use crate::vm::{Exception, Machine, Outcome, Step, Throws, strip_module};

builtins! { "Loading programs";
    "consult(:Files)" => |m, [files]| load(m, files, When::Always, Imports::all(m.context())),
        "Loads a file in place of what it defined before. The file user is the keyboard. In a list of files, one that cannot be loaded is reported and passed over.",
        "consult(library(lists))";
    "reconsult(:Files)" => |m, [files]| load(m, files, When::Always, Imports::all(m.context())),
        "The same as consult/1.", "reconsult(library(lists))";
    "[|](:File, +Files)" => consult_list, "A list as a goal consults the files in it.", "[library(lists)]";
    "ensure_loaded(:Files)" => |m, [files]| load(m, files, When::NotLoaded, Imports::all(m.context())),
        "Loads the files that have not been loaded yet.", "ensure_loaded(library(lists))";
    "use_module(:Files)" => |m, [files]| load(m, files, When::NotLoaded, Imports::all(m.context())),
        "Loads modules if need be, and imports all that they export.",
        "use_module(library(dcg/basics)), phrase(integer(N), `42`), N == 42";
    "use_module(:File, +Imports)" => |m, [file, list]| use_listed(m, file, list, false),
        "Imports only some predicates: a list of Name/Arity and Name/Arity as NewName, or except(List).",
        "use_module(library(lists), [append/3 as join]), join([a], [b], [a, b])";
    "autoload(:Files)" => |m, [files]| load(m, files, When::NotLoaded, Imports::all(m.context())),
        "The same as use_module/1.", "autoload(library(lists))";
    "autoload(:File, +Imports)" => |m, [file, list]| use_listed(m, file, list, false),
        "The same as use_module/2.", "autoload(library(lists), [append/3])";
    "reexport(:Files)" => |m, [files]| load(m, files, When::NotLoaded, Imports::all(m.context()).reexported()),
        "As use_module/1, and exports what it imports.", "m:reexport(library(lists))";
    "reexport(:File, +Imports)" => |m, [file, list]| use_listed(m, file, list, true),
        "As use_module/2, and exports what it imports.",
        "m:reexport(library(lists), [last/2]), module_property(m, exports([last/2]))";
    "unload_file(+File)" => unload_file, "Removes all that a file has defined.", "unload_file(never_loaded)";
    "$load_file(+File, +When, +Imports, +Reexport)" => load_file, "", "";
    "$load_string(+Name, +Text)" => load_string, "", "";
    "$load_text(+Number)" => load_text, "", "";
    "$load_cell(+Index, +Start, +End)" => cells::load_cell, "", "";
    "$changed_files(-Files)" => changed_files, "", "";
    "$has_library(+File)" => has_library, "", "";
    "$source_path(+File, -Path)" => source_path, "", "";
}

/// Files that load each other deeper than this are taken to do so for ever.
const MAX_DEPTH: usize = 1000;

/// When to load a file.
#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    Always,
    Changed,
    NotLoaded,
}

impl When {
    /// As load_files/2 names them.
    const NAMES: [(&str, When); 3] =
        [("true", When::Always), ("changed", When::Changed), ("not_loaded", When::NotLoaded)];
}

fn consult_list(m: &mut Machine, [first, rest]: [Cell; 2]) -> Outcome {
    // A file on its own raises its error, and one of several only reports it.
    let files = if rest.is_nil() { first } else { m.heap.compound(Atom::CONS, &[first, rest])? };
    load(m, files, When::Always, Imports::all(m.context()))
}

fn use_listed(m: &mut Machine, file: Cell, list: Cell, reexport: bool) -> Outcome {
    let mut imports = Imports::listed(m, list)?;
    imports.reexport = reexport;
    load(m, file, When::NotLoaded, imports)
}

fn load_file(m: &mut Machine, [file, when, list, reexport]: [Cell; 4]) -> Outcome {
    let when = one_of(m, when, "load_condition", &When::NAMES)?;
    let mut imports = Imports::listed(m, list)?;
    imports.reexport = reexport == Atom::TRUE.cell();
    load(m, file, when, imports)
}

/// Ends a built-in by loading what `files` names.
fn load(m: &mut Machine, files: Cell, when: When, mut imports: Imports) -> Outcome {
    let (file, module) = strip_module(files, m.context());
    imports.target = module;
    if file == Atom::USER.cell() {
        let text = read_keyboard(m)?;
        let name = format!("user://{}", loader(m).files.len() + 1);
        return start_text(m, Source::new(name, text), imports);
    }
    let path = match Specification::of(m, file)? {
        Specification::Path(path) => resolve(m, &path),
        Specification::Library(name) if imports::import_library(m, &name, &imports)? => {
            return Ok(Step::Succeed);
        }
        // Prolog goes through lists, and asks file_search_path/2 about aliases.
        _ => {
            let when = m.heap.atom(name_in(&When::NAMES, when))?;
            let reexport = if imports.reexport { Atom::TRUE } else { Atom::FALSE };
            let list = imports.to_term(&mut m.heap)?;
            return m.call_system("$load_files", &[file, module.cell(), when, list, reexport.cell()]);
        }
    };
    let name = path.display().to_string();
    let is_wanted = when == When::Always
        || !loader(m).files.contains_key(&name)
        || (when == When::Changed && has_changed(m, &name));
    if !is_wanted || loader(m).is_loading(&name) {
        if let Some(module) = loader(m).files.get(&name).and_then(|file| file.module) {
            imports::import(m, &[module], &imports)?;
        }
        return Ok(Step::Succeed);
    }
    let (input, stamp) = open(m, &path, Encoding::Utf8, file)?;
    start(m, name, input, Some(stamp), imports)
}

fn load_string(m: &mut Machine, [name, text]: [Cell; 2]) -> Outcome {
    let text_of = |term| path_text(m, term).ok_or_else(|| Exception::expected("text", term));
    let source = Source::new(text_of(name)?, text_of(text)?);
    start_text(m, source, Imports::all(m.context()))
}

fn load_text(m: &mut Machine, [number]: [Cell; 1]) -> Outcome {
    let number = u32::try_from(args::natural(number)?).unwrap_or(0);
    let is_loaded = loader(m).files.values().any(|file| file.texts.contains(&number));
    let Some(source) = m.extensions.get::<Sources>().get(number).filter(|_| !is_loaded).cloned() else {
        return Ok(Step::Fail);
    };
    start(m, source.name().into(), Input::new(source, number, false), None, Imports::all(m.context()))
}

fn start_text(m: &mut Machine, source: Source, imports: Imports) -> Outcome {
    m.ensure_lasting_room(source.text().len())?;
    let number = m.extensions.get::<Sources>().add(source.clone());
    start(m, source.name().into(), Input::new(source, number, false), None, imports)
}

/// Ends a built-in by loading `input` in place of the file `name`.
fn start(m: &mut Machine, name: String, mut input: Input, stamp: Option<(String, f64)>, imports: Imports) -> Outcome {
    let (number, context) = (input.place.number, imports.target);
    if loader(m).loads.len() >= MAX_DEPTH {
        m.extensions.get::<Sources>().remove(number);
        return Err(Exception::resource("load_depth"));
    }
    input.offset = warnings::hash_line_end(m, &input.place.source);
    let is_reload = clauses::unload(m, &name);
    let file = File {
        texts: vec![number],
        stamps: stamp.into_iter().collect(),
        context,
        module: None,
        predicates: Default::default(),
    };
    loader(m).files.insert(name.clone(), file);
    push_load(m, name, input, imports).is_reload = is_reload;
    reading::run(m)
}

/// Makes `input` the text that is being read.
pub(super) fn push_load(m: &mut Machine, name: String, input: Input, imports: Imports) -> &mut Load {
    let context = imports.target;
    m.extensions.get::<crate::report::Reports>().is_loading = true;
    let loader = loader(m);
    loader.loads.push(Load {
        name,
        number: input.place.number,
        input,
        outer: Vec::new(),
        expanded: Queue::new(),
        conditions: Default::default(),
        layout: Default::default(),
        initializations: Queue::new(),
        imports,
        saved: Some(Settings { module: loader.module, style: loader.style }),
        is_reload: false,
        is_cell: false,
        has_begun: false,
        is_at_end: false,
    });
    set_module(m, context);
    current(m)
}

fn unload_file(m: &mut Machine, [file]: [Cell; 1]) -> Throws<bool> {
    let name = loaded_name(m, file)?;
    if loader(m).is_loading(&name) {
        return Err(Exception::permission("unload", "source_sink", file));
    }
    clauses::unload(m, &name);
    Ok(true)
}

fn has_changed(m: &mut Machine, name: &str) -> bool {
    let stamps = loader(m).files.get(name).map(|file| file.stamps.clone()).unwrap_or_default();
    stamps.iter().any(|(path, then)| m.files.modified(path).is_ok_and(|now| now != *then))
}

/// Each is `Module:File`.
fn changed_files(m: &mut Machine, [files]: [Cell; 1]) -> Throws<bool> {
    let mut loaded: Vec<_> = loader(m).files.iter().map(|(name, file)| (name.clone(), file.context)).collect();
    loaded.retain(|(name, _)| has_changed(m, name));
    let list = m.heap.list_of(loaded, |heap, (name, module)| {
        let name = heap.atom(&name)?;
        heap.compound(Atom::COLON, &[module.cell(), name])
    })?;
    Ok(m.unify(files, list))
}
