//! What the declarations say of each predicate and function, for help/1 and the reference.

use super::{Entry, Head, Implementation, PreludeFile, entries};
use crate::arith::Function;

/// The title of the arithmetic functions.
pub const FUNCTIONS: &str = "Arithmetic functions";

/// One predicate or function.
pub struct Topic {
    pub name: &'static str,
    pub arity: usize,
    /// The name with its arguments.
    pub head: String,
    /// The chapter or library that it is in.
    pub section: String,
    pub help: String,
    /// A goal that succeeds. A function has none.
    pub example: String,
    /// The library that a program has to load first.
    pub import: Option<&'static str>,
}

/// Everything that a program can use, in the order of the manual.
pub fn topics() -> impl Iterator<Item = Topic> {
    topics_where(|_| true)
}

/// The same, for the names that are `wanted`.
pub fn topics_where(wanted: impl Fn(&str) -> bool + Copy) -> impl Iterator<Item = Topic> {
    let predicates = entries().filter(move |entry| !entry.head.is_internal() && wanted(entry.head.name));
    let functions = Function::ALL.iter().filter(move |function| wanted(function.name)).map(|function| Topic {
        name: function.name,
        arity: function.arity,
        head: match function.arity {
            0 => function.name.into(),
            arity => format!("{}({})", function.name, ["X", "Y", "Z"][..arity].join(", ")),
        },
        section: FUNCTIONS.into(),
        help: function.help.into(),
        example: String::new(),
        import: None,
    });
    predicates.map(predicate).chain(functions)
}

fn predicate(entry: Entry) -> Topic {
    let Head { text, name, arity, .. } = entry.head;
    let (section, (help, example), import) = match entry.implementation {
        Implementation::Rust(chapter, builtin) => {
            (chapter.title.into(), (builtin.help.into(), builtin.example.into()), None)
        }
        Implementation::Prolog(file) => {
            let library = file.library();
            let section = file.name.strip_prefix("system/").map_or_else(
                || format!("library({library})"),
                |topic| topic[..1].to_uppercase() + &topic[1..].replace('_', " "),
            );
            (section, comment(file, text), entry.needs_import().then_some(library))
        }
    };
    Topic { name, arity, head: text.into(), section, help, example, import }
}

/// The help and the example in the comment under a head.
fn comment(file: &PreludeFile, head: &str) -> (String, String) {
    let from_head = file.text.lines().skip_while(|line| line.strip_prefix("%! ") != Some(head));
    let lines =
        from_head.skip_while(|line| line.starts_with("%!")).map_while(|line| Some(line.strip_prefix('%')?.trim()));
    let lines: Vec<&str> = lines.collect();
    let (help, example) = lines.split_at(lines.iter().position(|line| line.starts_with("?- ")).unwrap_or(lines.len()));
    let example = example.join(" ");
    let goal = example.strip_prefix("?- ").unwrap_or_default();
    (help.join(" "), goal.strip_suffix('.').unwrap_or(goal).into())
}
