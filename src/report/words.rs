//! Terms, names and counts as they stand in a sentence: on one line, and never very long.

use std::fmt::{self, Write};

use crate::compile::Callee;
use crate::syntax::{Names, WriteOptions, Writer, is_symbol_char};
use crate::term::{Shape, Term, TermView};
use crate::vm::Machine;

/// The most characters of a term in a message.
const WIDTH: usize = 120;

const OPTIONS: WriteOptions = WriteOptions { spacing: true, max_depth: 12, ..WriteOptions::WRITEQ };

/// A text that refuses to grow past [`WIDTH`].
#[derive(Default)]
struct Line {
    text: String,
    width: usize,
}

impl Write for Line {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if self.width == WIDTH {
                self.text.push_str("...");
                return Err(fmt::Error);
            }
            self.width += 1;
            self.text.push(character);
        }
        Ok(())
    }
}

/// A subterm of any view, with `names` for its variables and `_` for the others.
pub fn show_named<V: TermView>(m: &Machine, view: &V, node: V::Node, names: Names<V::Node>) -> String {
    write(m, view, node, names, OPTIONS)
}

/// The same, with brackets where it needs them as an operand of this priority.
pub fn show_operand<V: TermView>(m: &Machine, view: &V, node: V::Node, names: Names<V::Node>, priority: u16) -> String {
    let options = WriteOptions { priority, ..OPTIONS };
    write(m, view, node, names, options)
}

/// A goal in a list of goals, where spaces after its own commas would be confusing.
pub fn show_goal(m: &Machine, name: &str, args: Vec<Term>) -> String {
    let goal = match args[..] {
        [] => Term::atom(name),
        _ => Term::compound(name, args),
    };
    let options = WriteOptions { spacing: false, max_depth: 8, ..OPTIONS };
    write(m, &goal, goal.root(), Names::default(), options)
}

fn write<V: TermView>(
    m: &Machine,
    view: &V,
    node: V::Node,
    mut names: Names<V::Node>,
    options: WriteOptions,
) -> String {
    names.retain(|&node, _| matches!(view.shape(node), Shape::Var(_)));
    let (mut queue, mut next) = (vec![node], 0);
    while let Some(&node) = queue.get(next).filter(|_| next < 50 * WIDTH) {
        next += 1;
        match view.shape(node) {
            Shape::Var(_) => _ = names.entry(node).or_insert_with(|| "_".to_owned()),
            Shape::Compound(_, arity) => {
                queue.extend((0..arity.min(WIDTH)).map(|index| view.arg(node, index)));
            }
            _ => {}
        }
    }
    let mut line = Line::default();
    // An error means that the line is full.
    let _ = (Writer::new(view, &m.operators, options).with_names(&names)).write(&mut line, node);
    line.text
}

pub fn show(m: &Machine, term: &Term) -> String {
    let names = term.named_variables();
    let names = names.map(|(node, name)| (node, name.to_owned())).collect();
    show_named(m, term, term.root(), names)
}

/// Source text on one line.
pub fn excerpt(text: &str) -> String {
    let mut line = Line::default();
    let _ = (text.lines().enumerate())
        .try_for_each(|(number, text)| write!(line, "{}{}", if number == 0 { "" } else { " " }, text.trim()));
    line.text
}

/// `name/arity`.
pub fn indicator(name: &str, arity: usize) -> String {
    let shown = excerpt(&Term::atom(name).to_string());
    match shown.ends_with(is_symbol_char) {
        true => format!("({shown})/{arity}"),
        false => format!("{shown}/{arity}"),
    }
}

/// The same, with the module in front if it is one of the program's other than `user`.
pub fn predicate(m: &Machine, Callee { module, functor }: Callee) -> String {
    let plain = indicator(&m.heap.text(functor.name()), functor.arity());
    if !m.db.is_named_in_errors(module) {
        return plain;
    }
    format!("{}:{plain}", Term::atom(&m.heap.text(module)))
}

/// `a`, `a and b`, `a, b and c`, with `conjunction` for "and".
pub fn series(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// `1 argument`, `12,000 arguments`.
pub fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The candidate that `name` is most likely a slip for, if any is near. The first wins a tie.
pub fn nearest<T>(name: &str, candidates: impl IntoIterator<Item = T>, name_of: impl Fn(&T) -> &str) -> Option<T> {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let wanted = plain(name);
    let slips = match wanted.chars().count() {
        0..=2 | WIDTH.. => 0,
        3..=7 => 1,
        _ => 2,
    };
    let near = candidates.into_iter().filter_map(|candidate| {
        let other = plain(name_of(&candidate));
        let close = name_of(&candidate) != name && other.len().abs_diff(wanted.len()) <= 2 * slips;
        let distance = close.then(|| strsim::osa_distance(&wanted, &other))?;
        (distance <= slips).then_some((distance, candidate))
    });
    near.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}
