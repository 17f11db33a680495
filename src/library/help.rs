//! help/1 and apropos/1.

use super::manual::{FUNCTIONS, Topic, topics, topics_where};
use crate::builtins::io::handles::put;
use crate::builtins::{args, builtins, text};
use crate::heap::{Atom, Cell};
use crate::vm::{Machine, Throws, strip_module};

builtins! { "Help";
    "help" => |m, []| put(m, m.streams.current_output(), OVERVIEW),
        "Says how to get started.", "with_output_to(string(S), help), sub_string(S, _, _, _, apropos)";
    "help(+What)" => help,
        "Explains a predicate or function, given as Name or Name/Arity.",
        "with_output_to(string(S), help(append/3)), sub_string(S, 0, _, _, \"append(\")";
    "apropos(+Word)" => apropos,
        "Lists the predicates and functions whose name or description has Word.",
        "with_output_to(string(S), apropos(reverse)), sub_string(S, _, _, _, \"reverse/2\")";
}

const OVERVIEW: &str = "\
Type a query and end it with a full stop, as in  member(X, [a, b]).

  [maze].           load maze.pl
  make.             load the files that have changed
  listing(route).   show a predicate's clauses
  help(append).     explain a predicate or function
  apropos(sort).    search the manual for a word
  halt.             leave
";

/// The width at which help is wrapped.
const WIDTH: usize = 78;

/// The help for each predicate and function of this name, and arity if one is given.
pub fn help_text(name: &str, arity: Option<usize>) -> Option<String> {
    let found =
        topics_where(|candidate| candidate == name).filter(|topic| arity.is_none_or(|arity| arity == topic.arity));
    let entries: Vec<String> = found.map(|topic| entry(&topic)).collect();
    (!entries.is_empty()).then(|| entries.join("\n"))
}

fn entry(topic: &Topic) -> String {
    let mut text = topic.head.clone();
    if topic.section == FUNCTIONS {
        text += "  (an arithmetic function)";
    }
    let mut column = WIDTH;
    for word in topic.help.split(' ') {
        if column + 1 + word.len() > WIDTH {
            text += "\n   ";
            column = 3;
        }
        text = text + " " + word;
        column += 1 + word.len();
    }
    if let Some(library) = topic.import {
        text += &format!("\n    :- use_module(library({library})).");
    }
    if !topic.example.is_empty() {
        text += &format!("\n    ?- {}.", topic.example);
    }
    text + "\n"
}

fn help(m: &mut Machine, [what]: [Cell; 1]) -> Throws<bool> {
    let (what, _) = strip_module(what, Atom::USER);
    let (name, arity) = match (what.unpack(Atom::SLASH), what.unpack(Atom::DOUBLE_SLASH), what.as_compound()) {
        (Some([name, arity]), ..) | (_, Some([name, arity]), _) if arity.is_var() => (name, None),
        (Some([name, arity]), ..) => (name, Some(args::natural(arity)?)),
        (_, Some([name, arity]), _) => (name, Some(args::natural(arity)? + 2)),
        (.., Some(goal)) => (goal.name().cell(), Some(goal.arity())),
        _ => (what, None),
    };
    let name = text::atomic(&m.heap, strip_module(name, Atom::USER).0, "atom")?;
    let text = help_text(&name, arity).or_else(|| help_text(&name, None));
    let text = text.unwrap_or_else(|| format!("There is no help for {}. {}", &*name, search(&name)));
    put(m, m.streams.current_output(), &text)
}

fn apropos(m: &mut Machine, [word]: [Cell; 1]) -> Throws<bool> {
    let text = search(&text::any(&m.heap, word, "text")?);
    put(m, m.streams.current_output(), &text)
}

/// A line for each topic that mentions `word`, starting with those that have it in their name.
fn search(word: &str) -> String {
    let lower = word.to_lowercase();
    let mut found: Vec<Topic> =
        topics().filter(|topic| topic.name.contains(&lower) || topic.help.to_lowercase().contains(&lower)).collect();
    if found.is_empty() {
        return format!("Nothing in the manual mentions {word}.\n");
    }
    found.sort_by_key(|topic| (!topic.name.contains(&lower), topic.name, topic.arity));
    let lines = found.iter().map(|topic| {
        let summary = topic.help.split_inclusive(". ").next().unwrap_or_default().trim_end();
        format!("  {:<24} {summary}\n", format!("{}/{}", topic.name, topic.arity))
    });
    format!("These mention {word}:\n") + &lines.collect::<String>()
}
