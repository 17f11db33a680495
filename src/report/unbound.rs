//! Instantiation errors: which variable had no value, and why not.

use super::scene::{Mention, Scene, subterms};
use super::words::{nearest, series, show};
use crate::compile::Relation;
use crate::term::{Diagnostic, Term};
use crate::vm::Machine;

/// Whether the goal evaluates its arguments.
pub fn is_arithmetic(name: &str, arity: usize) -> bool {
    arity == 2 && (name == "is" || Relation::named(name).is_some())
}

pub fn describe(m: &Machine, scene: &Scene) -> Diagnostic {
    let (name, arity) = scene.called.clone().unwrap_or_default();
    let arithmetic = is_arithmetic(&name, arity);
    let head = m.declared_as(&name, arity).map(|declared| declared.head);
    let blamed = blamed(scene, &name, arithmetic, head);
    let usage = head.filter(|_| !arithmetic).map(|head| {
        if head.contains(['+', ':']) {
            format!("the call is `{head}`, where `+` and `:` mark what must have a value")
        } else {
            format!("`{head}` needs values for enough of its arguments to work out the others")
        }
    });
    let Some(first) = blamed.first() else {
        let title = format!("instantiation error: a variable is unbound{}", scene.in_goal());
        let mut diagnostic = Diagnostic::error(title);
        // The fault may be that of a goal which it ran, and then its own modes only mislead.
        if head.is_some_and(|head| !head.contains(':')) {
            diagnostic.notes.extend(usage);
        }
        return diagnostic.with_help("Prolog runs goals left to right: bind the variable earlier");
    };
    let partial = first.value.as_ref().filter(|value| !value.is_var());
    let names = series(blamed.iter().map(|one| format!("`{}`", one.name)), "and");
    let state = match (partial, blamed.len()) {
        (Some(_), 1) => "holds an unbound variable",
        (Some(_), _) => "hold unbound variables",
        (None, 1) => "is unbound",
        (None, _) => "are unbound",
    };
    let label = |one: &Mention| match one.value.as_ref().filter(|value| !value.is_var()) {
        Some(value) => format!("this is `{}`", show(m, value)),
        None => "this has no value yet".to_owned(),
    };
    let title = format!("instantiation error: {names} {state}{}", scene.in_goal());
    let mut diagnostic = scene.point(Diagnostic::error(title), Some(first.span), &label(first));
    for other in &blamed[1..] {
        diagnostic = scene.label(diagnostic, other.span, "");
    }
    diagnostic.notes.extend(usage);
    advise(scene, first, arithmetic, diagnostic)
}

/// The variables of the goal that had to have values and did not.
fn blamed<'a>(scene: &'a Scene, name: &str, arithmetic: bool, head: Option<&str>) -> Vec<&'a Mention> {
    const MOST: usize = 4;
    let modes: Vec<&str> = (head.and_then(|head| head.rsplit_once('(')))
        .map(|(_, args)| args.split(',').map(str::trim).collect())
        .unwrap_or_default();
    let marked = |index: usize, marks: &[char]| modes.get(index).is_some_and(|m| m.starts_with(marks));
    let is_input = |index: usize| match arithmetic {
        true => index == 1 || name != "is",
        false => marked(index, &['+', ':']),
    };
    let is_open = |value: &Term| {
        let nodes = subterms(value, value.root());
        nodes.into_iter().any(|node| value.at(node).is_var())
    };
    // A variable whose value is lost was unbound if the goal is the first to name it.
    let is_new = |one: &Mention| {
        let earlier =
            |other: &Mention| other.name == one.name && other.argument.is_none() && other.span.start < one.span.start;
        one.name == "_" || !scene.mentions.iter().any(earlier)
    };
    let is_unbound = |one: &Mention| one.value.as_ref().map_or_else(|| is_new(one), Term::is_var);
    let among = |wanted: &dyn Fn(usize) -> bool, lacks: &dyn Fn(&Mention) -> bool| {
        let found = (scene.variables()).filter(|one| one.argument.is_some_and(wanted) && lacks(one));
        Some(found.take(MOST).collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };
    let either_way = |index| !arithmetic && !scene.arguments.is_empty() && marked(index, &['?']);
    among(&is_input, &is_unbound)
        .or_else(|| among(&is_input, &|one| one.value.as_ref().is_some_and(is_open)))
        .or_else(|| among(&either_way, &is_unbound))
        .or_else(|| among(&|_| name.is_empty(), &|_| true))
        .unwrap_or_default()
}

fn advise(scene: &Scene, blamed: &Mention, arithmetic: bool, diagnostic: Diagnostic) -> Diagnostic {
    let name = &blamed.name;
    let outside = || scene.mentions.iter().filter(|one| one.argument.is_none());
    let elsewhere: Vec<&Mention> = outside().filter(|one| one.name == *name).collect();
    let both_ways = "to compute in either direction, use `#=` from library(clpfd)";
    let assigns_itself = scene.is_call_of(&["is"], 2)
        && (scene.mentions.iter())
            .any(|one| one.name == *name && Some(one.span.start) == scene.place.as_ref().map(|place| place.1.start));
    if name == "_" {
        diagnostic.with_help("each `_` is a new variable: name it, and give it a value earlier")
    } else if assigns_itself {
        diagnostic.with_help(format!("a variable has one value only: put the result in a new one, such as `{name}1`"))
    } else if let Some(head) = elsewhere.first().filter(|one| one.in_head) {
        let diagnostic = scene.label(diagnostic, head.span, "the caller gave no value for it");
        match elsewhere.iter().find(|one| one.span.start > blamed.span.start) {
            Some(later) => bound_later(scene, later, diagnostic),
            None if arithmetic => diagnostic.with_help(format!("call it with `{name}` bound; {both_ways}")),
            None => diagnostic.with_help(format!("call it with `{name}` bound")),
        }
    } else if let Some(other) = elsewhere.first() {
        if other.span.start > blamed.span.start {
            return bound_later(scene, other, diagnostic);
        }
        scene.label(diagnostic, other.span, "this left it unbound")
    } else if let Some(meant) = nearest(name, outside(), |one| &one.name) {
        diagnostic.with_help(format!("nothing else names `{name}`: did you mean `{}`?", meant.name))
    } else if arithmetic {
        diagnostic.with_help(format!("give `{name}` a value in an earlier goal; {both_ways}"))
    } else {
        diagnostic.with_help(format!("give `{name}` a value in an earlier goal"))
    }
}

fn bound_later(scene: &Scene, later: &Mention, diagnostic: Diagnostic) -> Diagnostic {
    let help = format!("goals run left to right: put the goal that binds `{}` first", later.name);
    (scene.label(diagnostic, later.span, "this comes too late")).with_help(help)
}
