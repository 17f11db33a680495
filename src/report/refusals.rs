//! Errors about things outside the goal: what does not exist, is not allowed, or has run out.

use super::errors::{Error, name_and_arity, unqualified};
use super::phrases::words;
use super::words::indicator;
use crate::term::{Diagnostic, Term};

/// `existence_error(Kind, Culprit)`.
pub(super) fn missing(error: &Error, kind: &Term, culprit: &Term) -> Diagnostic {
    let name = error.quote(culprit);
    let (title, help) = match kind.as_atom().unwrap_or_default() {
        "source_sink" | "file" if culprit.as_compound::<1>("library").is_some() => {
            (format!("there is no {name}"), "`apropos(Word)` searches the libraries that Hornbook has")
        }
        "source_sink" | "file" => (
            format!("the file {name} does not exist"),
            "check the name and the folder, which `working_directory(D, D)` shows",
        ),
        "stream" => {
            (format!("there is no open stream {name}"), "use the stream that `open/3` gave, before it is closed")
        }
        "variable" => {
            (format!("the global variable {name} has no value"), "set it first with `nb_setval/2` or `b_setval/2`")
        }
        "matching_rule" => (
            format!("no `=>` rule matches {}", error.quote(&unqualified(culprit))),
            "the head of a `=>` rule binds no variable of the call: add a rule for this case",
        ),
        "format_character" => (
            format!("`~{}` is not a format directive", words(error.m, culprit)),
            "`~w` prints a term, `~n` a new line and `~~` a tilde",
        ),
        _ => {
            return error.blaming(culprit, format!("existence error: there is no {} {name}", words(error.m, kind)));
        }
    };
    Diagnostic::error(format!("existence error: {title}")).with_help(help)
}

/// `permission_error(Action, Kind, Culprit)`.
pub(super) fn forbidden(error: &Error, action: &Term, kind: &Term, culprit: &Term) -> Diagnostic {
    let (action, kind, name) = (words(error.m, action), words(error.m, kind), error.quote(culprit));
    let refuse = |title: String| Diagnostic::error(format!("permission error: {title}"));
    match (&*action, &*kind, name_and_arity(&unqualified(culprit))) {
        ("modify", "static procedure", Some((name, 2))) if name == "," => {
            refuse("a clause cannot be several goals joined by commas".to_owned())
                .with_help("end each fact with a full stop, and start a rule's body with `:-`")
        }
        ("modify" | "access", "static procedure" | "private procedure" | "procedure", Some((name, arity))) => {
            let (verb, predicate) = (if action == "access" { "read" } else { "changed" }, indicator(&name, arity));
            let is_declared = error.m.declared_as(&name, arity).is_some() || name.starts_with('$');
            if is_declared && !is_own(error.m, &name, arity) {
                refuse(format!("{predicate} is built in, and cannot be {verb}"))
                    .with_help("give your own predicate another name")
            } else {
                refuse(format!("{predicate} is static, and cannot be {verb} while the program runs"))
                    .with_help(format!("add `:- dynamic {predicate}.` before its clauses"))
            }
        }
        (_, "incomplete table", Some((name, arity))) => incomplete_table(&action, &indicator(&name, arity)),
        ("tnot", _, Some((name, arity))) => {
            let predicate = indicator(&name, arity);
            refuse(format!("tnot/1 needs a tabled goal, and {predicate} is not tabled"))
                .with_help(format!("use `\\+`, or add `:- table {predicate}.`"))
        }
        ("input", "past end of stream", _) => {
            refuse(format!("{name} has been read to its end")).with_help("stop reading once you get `end_of_file`")
        }
        ("input" | "output", "stream", _) => refuse(format!("{name} is not open for {action}"))
            .with_help("open a file with the mode `read` to read it, and `write` or `append` to write it"),
        ("input" | "output", "binary stream" | "text stream", _) => refuse(format!("{name} is a {kind}"))
            .with_help("bytes need a stream of `type(binary)`, and characters one of `type(text)`"),
        (_, "source sink", _) => refuse(format!("cannot {action} the file {name}")),
        _ => error.blaming(culprit, format!("permission error: cannot {action} the {kind} {name}")),
    }
}

/// A tabled predicate depends on itself in a way that needs all of its answers at once.
fn incomplete_table(action: &str, predicate: &str) -> Diagnostic {
    let (through, help) = match action {
        "negate" => (
            "negation or a condition",
            "move the recursive call out of the `\\+`, `->`, `once` or `forall`, or make sure that it never leads back to a call that is still running",
        ),
        "aggregate" => (
            "a goal that collects its answers",
            "collect the answers outside the recursion, or let a mode pick the best, as in `:- table path(_, _, min).`",
        ),
        _ => ("a goal with a cleanup or a limit", "put that goal around the outermost call instead"),
    };
    Diagnostic::error(format!("the tabled predicate {predicate} depends on itself through {through}"))
        .with_note("this call leads back to one whose answers are not all known yet")
        .with_help(help)
}

/// `resource_error(What)`.
pub(super) fn exhausted(error: &Error, what: &Term) -> Diagnostic {
    if what.as_atom() != Some("memory") {
        return error.plain(format!("resource error: not enough {}", words(error.m, what)));
    }
    let limit = match error.m.memory_limit() {
        bytes if bytes % (1 << 30) == 0 => format!("{} GB", bytes >> 30),
        bytes if bytes >= 1 << 20 => format!("{} MB", bytes >> 20),
        bytes => format!("{} KB", bytes >> 10),
    };
    Diagnostic::error(format!("resource error: out of memory (the limit is {limit})"))
}

/// Whether the program has clauses of its own for a name, which the library may have too.
fn is_own(m: &crate::vm::Machine, name: &str, arity: usize) -> bool {
    m.db.procedures().any(|procedure| {
        let callee = procedure.callee;
        procedure.has_clause_store()
            && !m.db.is_library(callee.module)
            && (&*m.heap.text(callee.functor.name()), callee.functor.arity()) == (name, arity)
    })
}
