//! Prolog flags.
//!
//! A few flags are views of the machine's own settings. The rest are kept for programs that set or
//! test them.

use indexmap::IndexMap;

use super::options::{boolean, count, name, name_in, named, one_of, settings, truth};
use crate::builtins::{args, builtins};
use crate::heap::{Atom, AtomMarks, Attributes, Cell, OccursCheck, Stored};
use crate::stream::StreamId;
use crate::syntax::Quotes;
use crate::term::Term;
use crate::vm::{Exception, Extension, Machine, Outcome, Part, Throws, Unknown, strip_module};

builtins! { "Flags";
    "current_prolog_flag(?Flag, ?Value)" => current,
        "Flag has this value. Among the flags are argv, bounded, dialect, double_quotes, occurs_check, unknown and version.",
        "current_prolog_flag(bounded, false)";
    "set_prolog_flag(+Flag, +Value)" => |m, [flag, value]| set(m, flag_name(m, flag)?, value).map(|()| true),
        "Changes a flag. The flags double_quotes, back_quotes, occurs_check and unknown change what Hornbook does.",
        "set_prolog_flag(occurs_check, true), \\+ X = f(X), set_prolog_flag(occurs_check, false)";
    "set_prolog_stack(+Stack, +Setting)" => |_, [_, _]| Ok(true),
        "Has no effect: the stacks grow as far as the memory limit.", "set_prolog_stack(global, limit(1000000000))";
    "create_prolog_flag(+Flag, +Value, +Options)" => create,
        "Makes a flag of the program's own. The options are access(read_only) and keep(true).",
        "create_prolog_flag(level, 3, []), current_prolog_flag(level, 3)";
}

/// The flags that the machine holds.
const LIVE: [&str; 6] = ["color_term", "double_quotes", "back_quotes", "occurs_check", "unknown", "stack_limit"];

/// The flags that cannot change, with their values as Prolog text.
const FIXED: &[(&str, &str)] = &[
    ("bounded", "false"),
    ("max_integer", "9223372036854775807"),
    ("min_integer", "-9223372036854775808"),
    ("max_tagged_integer", "72057594037927935"),
    ("min_tagged_integer", "-72057594037927936"),
    ("max_arity", "unbounded"),
    ("max_char_code", "1114111"),
    ("integer_rounding_function", "toward_zero"),
    ("float_max", "1.7976931348623157e308"),
    ("float_min", "2.2250738585072014e-308"),
    ("dialect", "swi"),
    ("version", "90209"),
    ("version_data", "swi(9, 2, 9, [])"),
    ("hornbook_version", concat!("'", env!("CARGO_PKG_VERSION"), "'")),
    ("threads", "false"),
    ("cpu_count", "1"),
    (std::env::consts::FAMILY, "true"),
];

/// The other flags, with the values that they start with.
const INITIAL: &[(&str, &str)] = &[
    ("argv", "[hornbook]"),
    ("os_argv", "[hornbook]"),
    ("answer_write_options", "[quoted(true), portray(true), spacing(next_argument)]"),
    ("print_write_options", "[portray(true), numbervars(true), quoted(true)]"),
    ("debugger_write_options", "[quoted(true), portray(true), max_depth(10), spacing(next_argument)]"),
    ("autoload", "true"),
    ("char_conversion", "false"),
    ("character_escapes", "true"),
    ("debug", "false"),
    ("debug_on_error", "false"),
    ("encoding", "utf8"),
    ("float_overflow", "error"),
    ("float_undefined", "error"),
    ("float_zero_div", "error"),
    ("gc", "true"),
    ("generate_debug_info", "true"),
    ("iso", "false"),
    ("last_call_optimisation", "true"),
    ("optimise", "false"),
    ("prefer_rationals", "false"),
    ("toplevel_print_anon", "false"),
    ("tty_control", "false"),
    ("verbose", "normal"),
    ("verbose_load", "silent"),
];

const OCCURS_CHECKS: &[(&str, OccursCheck)] =
    &[("false", OccursCheck::Off), ("true", OccursCheck::Fail), ("error", OccursCheck::Error)];

const UNKNOWNS: &[(&str, Unknown)] =
    &[("error", Unknown::Error), ("warning", Unknown::Warning), ("fail", Unknown::Fail)];

/// What a flag costs beyond its value.
const FLAG_BYTES: usize = 64;

/// The flags that have been set, and whether each is read-only.
#[derive(Default)]
struct Flags {
    values: IndexMap<Atom, (Stored, bool)>,
    bytes: usize,
}

impl Extension for Flags {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        for (&name, (value, _)) in &self.values {
            marks.atom(name);
            value.mark_atoms(marks);
        }
    }
}

/// A flag's name, and the module for which it is meant.
fn flag_name(m: &Machine, term: Cell) -> Throws<(Atom, Atom)> {
    let (name, module) = strip_module(term, m.scopes.source_module());
    Ok((args::atom(name)?, module))
}

fn look_up(table: &[(&str, &'static str)], flag: &str) -> Option<&'static str> {
    Some(table.iter().find(|(name, _)| *name == flag)?.1)
}

/// The value of a flag.
fn get(m: &mut Machine, (flag, module): (Atom, Atom)) -> Throws<Option<Cell>> {
    if let Some((value, _)) = m.extensions.get::<Flags>().values.get(&flag) {
        return Ok(Some(m.heap.load(value)?));
    }
    let value: Part = match &*m.heap.text(flag) {
        "double_quotes" => m.read_options.double_quotes.name().into(),
        "back_quotes" => m.read_options.back_quotes.name().into(),
        "occurs_check" => name_in(OCCURS_CHECKS, m.heap.occurs_check).into(),
        "unknown" => name_in(UNKNOWNS, m.unknown_in(module)).into(),
        "color_term" => truth(m.streams.get(StreamId::STDOUT)?.settings.colour),
        "stack_limit" => count(m.memory_limit() as u64),
        other => match look_up(FIXED, other).or_else(|| look_up(INITIAL, other)) {
            Some(text) => text.parse::<Term>().expect("the flags' values are well formed").into(),
            None => return Ok(None),
        },
    };
    Ok(Some(value.build(&mut m.heap)?))
}

/// Whether answers list the variables whose names start with `_`.
pub fn prints_anonymous(m: &mut Machine) -> bool {
    let flag = m.heap.atoms.constant("toplevel_print_anon");
    (m.extensions.get::<Flags>().values.get(&flag)).is_some_and(|(value, _)| value.term().deref() == Atom::TRUE.cell())
}

/// Does what set_prolog_flag/2 does.
fn set(m: &mut Machine, (flag, module): (Atom, Atom), value: Cell) -> Throws<()> {
    let text = m.heap.text(flag);
    let read_only = m.extensions.get::<Flags>().values.get(&flag).is_some_and(|&(_, read_only)| read_only);
    if read_only || look_up(FIXED, &text).is_some() {
        return Err(Exception::permission("modify", "flag", flag));
    }
    match &*text {
        _ if value.is_var() => return Err(Exception::instantiation()),
        "double_quotes" => {
            let quotes = named(m, value, "double_quotes", Quotes::from_name)?;
            m.change_read_options(|options| options.double_quotes = quotes);
        }
        "back_quotes" => {
            let quotes = named(m, value, "back_quotes", Quotes::from_name)?;
            m.change_read_options(|options| options.back_quotes = quotes);
        }
        "occurs_check" => m.heap.occurs_check = one_of(m, value, "occurs_check", OCCURS_CHECKS)?,
        "unknown" => {
            let action = one_of(m, value, "unknown", UNKNOWNS)?;
            m.db.module(module);
            m.unknown.insert(module, action);
        }
        // Ignoring these would change a program's meaning without a word.
        "prefer_rationals" if boolean(m, value)? => {
            return Err(Exception::unsupported("rational numbers"));
        }
        "var_prefix" if boolean(m, value)? => return Err(Exception::unsupported("var_prefix")),
        "character_escapes" if !boolean(m, value)? => {
            return Err(Exception::unsupported("text without escapes"));
        }
        "color_term" => m.streams.get_mut(StreamId::STDOUT)?.settings.colour = boolean(m, value)?,
        // The memory limit is the host's to set.
        "stack_limit" => _ = args::integer(value)?,
        other if matches!(look_up(INITIAL, other), Some("true" | "false")) && other != "autoload" => {
            let value = truth(boolean(m, value)?).build(&mut m.heap)?;
            keep(m, flag, value, false)?;
        }
        _ => keep(m, flag, value, false)?,
    }
    Ok(())
}

/// Sets the flag `argv` or `os_argv`.
pub fn set_arguments(m: &mut Machine, flag: &str, arguments: &[String]) -> Throws<()> {
    let list = m.heap.list_of(arguments, |heap, argument| heap.atom(argument))?;
    let flag = m.heap.intern(flag)?;
    keep(m, flag, list, false)
}

fn keep(m: &mut Machine, flag: Atom, value: Cell, read_only: bool) -> Throws<()> {
    let value = m.heap.store(value, Attributes::Drop)?;
    let bytes = value.bytes() + FLAG_BYTES;
    m.ensure_lasting_room(bytes)?;
    let flags = m.extensions.get::<Flags>();
    flags.bytes += bytes;
    flags.bytes -= flags.values.insert(flag, (value, read_only)).map_or(0, |(old, _)| old.bytes() + FLAG_BYTES);
    Ok(())
}

fn create(m: &mut Machine, [flag, value, options]: [Cell; 3]) -> Throws<bool> {
    let (flag, mut read_only) = (flag_name(m, flag)?, false);
    for setting in settings(m, options)? {
        match &*setting.name {
            "keep" if boolean(m, setting.value)? && get(m, flag)?.is_some() => return Ok(true),
            "access" => read_only = &*name(m, setting.value)? == "read_only",
            _ => {}
        }
    }
    set(m, flag, value)?;
    if let Some((_, fixed)) = m.extensions.get::<Flags>().values.get_mut(&flag.0) {
        *fixed = read_only;
    }
    Ok(true)
}

fn current(m: &mut Machine, [flag, value]: [Cell; 2]) -> Outcome {
    if !flag.is_var() {
        let Some(found) = get(m, flag_name(m, flag)?)? else {
            return Ok(false.into());
        };
        // A switch also answers to ISO's `on` and `off`.
        let holds = match (boolean(m, found), boolean(m, value)) {
            (Ok(found), Ok(wanted)) => found == wanted,
            _ => m.unify(value, found),
        };
        return Ok(holds.into());
    }
    let known = FIXED.iter().chain(INITIAL).map(|&(name, _)| name).chain(LIVE);
    let mut names: indexmap::IndexSet<Atom> = known.map(|name| m.heap.atoms.constant(name)).collect();
    names.extend(m.extensions.get::<Flags>().values.keys());
    let mut pairs = Vec::new();
    for name in names {
        if let Some(found) = get(m, (name, m.scopes.source_module()))? {
            pairs.push(m.heap.compound(Atom::MINUS, &[name.cell(), found])?);
        }
    }
    let pattern = m.heap.compound(Atom::MINUS, &[flag, value])?;
    m.unify_each(pattern, &pairs)
}
