//! A call to a predicate that does not exist, and what may have been meant. The run-time error and
//! the warning after loading both come from here.

use super::Located;
use super::words::{counted, indicator, nearest, predicate, series};
use crate::compile::Callee;
use crate::database::{Definition, Procedure};
use crate::term::{Diagnostic, Term};
use crate::vm::{Machine, Offered};

/// How the names start of SWI-Prolog's predicates that Hornbook leaves out, and what they are for.
#[rustfmt::skip]
const UNSUPPORTED: &[(&[&str], &str)] = &[
    (&["thread_", "mutex_", "message_queue_", "with_mutex"], "threads"),
    (&["get_dict", "put_dict", "del_dict", "dict_", "is_dict"], "dicts"),
    (&["http_"], "HTTP"),
    (&["tcp_", "udp_"], "sockets"),
    (&["shell", "process_create"], "shell commands"),
    (&["chr_"], "CHR"),
    (&["pce_"], "XPCE"),
];

/// Names from other languages, and what Prolog has for them.
#[rustfmt::skip]
const FOREIGN: &[(&[&str], &str)] = &[
    (&["println", "printf", "puts", "echo"], "print with `writeln(Term)` or `format(Format, Arguments)`"),
    (&["exit", "quit"], "`halt.` leaves Prolog"),
    (&["if", "else", "then"], "a conditional is written `( Condition -> Then ; Else )`"),
    (&["return"], "a predicate gives its result by binding one of its arguments"),
    (&["len", "size"], "`length(List, Length)` measures a list"),
];

/// The advice when nothing is near.
pub fn define_it(name: &str, arity: usize) -> String {
    let predicate = indicator(name, arity);
    format!("define it, or declare `:- dynamic {predicate}.` if it has no facts yet")
}

/// The predicates that programs have defined or imported.
pub struct Vocabulary<'a> {
    m: &'a Machine,
    own: Vec<(String, &'a Procedure)>,
    offered: Vec<Offered>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(m: &'a Machine) -> Self {
        let own = m.db.procedures().filter(|procedure| {
            !m.db.is_library(procedure.callee.module) && !matches!(procedure.definition(), Definition::Undefined)
        });
        let name = |procedure: &Procedure| m.heap.text(procedure.callee.functor.name()).to_string();
        Vocabulary { m, own: own.map(|procedure| (name(procedure), &**procedure)).collect(), offered: m.offered() }
    }

    /// The arities that the program's own predicates of this name have.
    pub fn own_arities(&self, name: &str) -> impl Iterator<Item = usize> {
        let namesakes = self.own.iter().filter(move |(own, _)| own == name);
        namesakes.map(|(_, procedure)| procedure.callee.functor.arity())
    }

    /// Adds what the call of `name/arity` may have meant, or gives the diagnostic back as an error
    /// if nothing comes to mind.
    pub fn suggest(&self, name: &str, arity: usize, diagnostic: Diagnostic) -> Result<Diagnostic, Box<Diagnostic>> {
        let namesakes: Vec<&Procedure> =
            (self.own.iter()).filter_map(|(own, procedure)| (own == name).then_some(*procedure)).collect();
        let offered: Vec<&Offered> = self.offered.iter().filter(|one| one.name == name).collect();
        let arity_of = |procedure: &Procedure| procedure.callee.functor.arity();
        if let Some(hidden) = namesakes.iter().find(|one| arity_of(one) == arity) {
            let Callee { module, .. } = hidden.callee;
            let module = Term::atom(&self.m.heap.text(module));
            return Ok(diagnostic
                .with_help(format!("module `{module}` has one: export it from there, or call `{module}:{name}`")));
        }
        if let Some(library) = offered.iter().find(|one| one.arity == arity).and_then(|one| one.import) {
            return Ok(diagnostic.with_help(format!(
                "it is in library({library}): add `:- use_module(library({library})).` at the top"
            )));
        }
        if let Some(closest) = namesakes.iter().min_by_key(|one| arity_of(one).abs_diff(arity)) {
            let names = series(namesakes.iter().map(|one| predicate(self.m, one.callee)), "and");
            let help = format!("there is {names}, but this call has {}", counted(arity, "argument"));
            let (diagnostic, is_grammar) = self.show_definition(closest, diagnostic.with_help(help));
            if is_grammar && arity_of(closest) > arity {
                return Ok(diagnostic.with_help("run a grammar rule with `phrase(Rule, List)`"));
            }
            return Ok(diagnostic);
        }
        if let Some(help) = self.advice(name, arity, &offered) {
            return Ok(diagnostic.with_help(help));
        }
        let mut own: Vec<_> = self.own.iter().collect();
        own.sort_by_key(|(_, procedure)| arity_of(procedure) != arity);
        if let Some((_, meant)) = nearest(name, own, |(name, _)| name) {
            let help = format!("did you mean {}?", predicate(self.m, meant.callee));
            return Ok(self.show_definition(meant, diagnostic.with_help(help)).0);
        }
        let same_arity = self.offered.iter().filter(|one| one.arity == arity && one.import.is_none());
        // Most short words are one letter away from some built-in.
        let starts_alike = |one: &&Offered| name.len() > 4 || one.name.get(..1) == name.get(..1);
        match nearest(name, same_arity.filter(starts_alike), |one| one.name) {
            Some(meant) => Ok(diagnostic.with_help(format!("did you mean {}?", indicator(meant.name, arity)))),
            None => Err(Box::new(diagnostic)),
        }
    }

    /// What there is to say of a name that is known, though not as this predicate.
    fn advice(&self, name: &str, arity: usize, offered: &[&Offered]) -> Option<String> {
        let heads = offered.iter().filter_map(|one| self.m.declared_as(name, one.arity));
        let heads = series(heads.take(4).map(|one| format!("`{}`", one.head)), "and");
        let lacking = UNSUPPORTED.iter().find(|(starts, _)| starts.iter().any(|start| name.starts_with(start)));
        let foreign = FOREIGN.iter().find(|(names, _)| names.contains(&name));
        if !heads.is_empty() {
            Some(format!("there is {heads}, but this call has {}", counted(arity, "argument")))
        } else if let Some((_, feature)) = lacking {
            Some(format!("this is unsupported: Hornbook has no {feature}"))
        } else if let Some((_, help)) = foreign {
            Some((*help).to_owned())
        } else if arity == 2 && matches!(name, "+" | "-" | "*" | "/" | "//" | "mod" | "**") {
            Some("an expression is not a goal: get its value with `X is Expression`".to_owned())
        } else if (name, arity) == ("^", 2) {
            Some("`Variable^Goal` has a meaning only inside bagof/3 and setof/3".to_owned())
        } else {
            None
        }
    }

    /// Adds a label on a predicate's first clause. Says whether that is a grammar rule.
    fn show_definition(&self, procedure: &Procedure, diagnostic: Diagnostic) -> (Diagnostic, bool) {
        let first = procedure.clauses().into_iter().next();
        let Some((located, clause)) = first.and_then(|one| Some((Located::clause(self.m, &one)?, one))) else {
            return (diagnostic, false);
        };
        let head = located.span_or_whole(crate::compile::head_and_body(clause.stored.term()).0);
        let rest = &located.source.text()[head.end..];
        let label = format!("{} is defined here", predicate(self.m, procedure.callee));
        (diagnostic.with_label(&located.source, head, label), rest.trim_start().starts_with("-->"))
    }
}
