//! Writes terms from any [`TermView`] as SWI-Prolog does, on an explicit stack.
//!
//! Writing stops at the first error from the output, which is how callers bound it.

use std::fmt::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::chars::is_variable_name;
use super::cycles::cycle_points_until;
use super::operators::{ARGUMENT_PRIORITY, MAX_PRIORITY};
use super::output::{After, Output};
use super::{Fixity, Operator, Operators};
use crate::term::{LIST_FUNCTOR, Number, Shape, Term, TermView};

/// The options of `write_term/2`. The default is that of `write_term(T, [])`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WriteOptions {
    /// Quote atoms and strings so that they read back.
    pub quoted: bool,
    /// Write operators as ordinary compounds.
    pub ignore_ops: bool,
    /// Write `'$VAR'(1)` as `B`, and `'$VAR'('Name')` as `Name`.
    pub numbervars: bool,
    /// Put a space after each comma, as `spacing(next_argument)` does.
    pub spacing: bool,
    /// Write `...` for what is nested deeper. 0 is no limit.
    pub max_depth: usize,
    /// Bracket a term whose priority is higher.
    pub priority: u16,
    /// Treat the term as an operand, so that an atom that is an operator gets brackets.
    pub operand: bool,
    /// Write `{a}` rather than `{}(a)`.
    pub brace_terms: bool,
    /// Write list cells as `.(a,[])`.
    pub dotlists: bool,
    /// Write list cells as `'[|]'(a,[])`.
    pub no_lists: bool,
    /// Escape control characters as `\u001B` rather than `\x1B\`.
    pub unicode_escapes: bool,
    /// Quote atoms that have characters beyond Latin-1.
    pub quote_wide: bool,
    /// Call variables `A`, `B` and so on, and those that occur once `_`.
    pub letter_variables: bool,
    /// End with a full stop, apart from the last token if need be.
    pub full_stop: bool,
}

impl WriteOptions {
    const PLAIN: Self = WriteOptions {
        quoted: false,
        ignore_ops: false,
        numbervars: false,
        spacing: false,
        max_depth: 0,
        priority: MAX_PRIORITY,
        operand: false,
        brace_terms: true,
        dotlists: false,
        no_lists: false,
        unicode_escapes: true,
        quote_wide: false,
        letter_variables: false,
        full_stop: false,
    };
    /// As `write/1`.
    pub const WRITE: Self = WriteOptions {
        numbervars: true,
        ..Self::PLAIN
    };
    /// As `print/1`.
    pub const PRINT: Self = WriteOptions {
        quoted: true,
        ..Self::WRITE
    };
    /// As `writeq/1`.
    pub const WRITEQ: Self = WriteOptions {
        unicode_escapes: false,
        ..Self::PRINT
    };
    /// As `write_canonical/1`.
    pub const CANONICAL: Self = WriteOptions {
        ignore_ops: true,
        numbervars: false,
        brace_terms: false,
        quote_wide: true,
        letter_variables: true,
        ..Self::WRITEQ
    };
    /// As the value in an answer, after `X = `.
    pub const ANSWER: Self = WriteOptions {
        spacing: true,
        priority: 699,
        operand: true,
        ..Self::PRINT
    };
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// Names for variables. A compound may have one too, and is then written in full only when it is
/// the whole term: naming its [`cycle_points`](super::cycle_points) gives `X = f(X)`.
pub type Names<N> = FxHashMap<N, String>;

/// Writes the terms of one view.
pub struct Writer<'a, V: TermView> {
    pub(super) view: &'a V,
    pub(super) operators: &'a Operators,
    pub(super) options: WriteOptions,
    pub(super) names: Option<&'a Names<V::Node>>,
}

impl<'a, V: TermView> Writer<'a, V> {
    /// A writer that calls variables `_123`.
    pub fn new(view: &'a V, operators: &'a Operators, options: WriteOptions) -> Self {
        Writer {
            view,
            operators,
            options,
            names: None,
        }
    }

    /// Uses `names` for the nodes that have one.
    pub fn with_names(mut self, names: &'a Names<V::Node>) -> Self {
        self.names = Some(names);
        self
    }

    /// Writes `node`. A cyclic term is written as `@(Template, Substitutions)`.
    pub fn write(&self, out: &mut dyn Write, node: V::Node) -> fmt::Result {
        let mut names = match self.options.letter_variables {
            true => self.letter_names(node),
            false => Names::default(),
        };
        let cycles = match self.options.max_depth {
            0 => cycle_points_until(self.view, &[node], |arg| self.name(arg).is_some()),
            _ => Vec::new(),
        };
        let prefix = if self.options.numbervars { "S_" } else { "_S" };
        names.extend((cycles.iter().zip(1..)).map(|(&point, n)| (point, format!("{prefix}{n}"))));
        let mut run = Run::new(self, out, &names);
        if cycles.is_empty() {
            run.whole(node, Place::of(&self.options))?;
        } else {
            run.cyclic(node, &cycles)?;
        }
        if self.options.full_stop {
            run.out.token(".")?;
        }
        Ok(())
    }

    /// The text of `node`. A term with much sharing can be huge: [`Writer::write`] can be bounded.
    pub fn text(&self, node: V::Node) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = self.write(&mut text, node);
        text
    }

    pub(super) fn name(&self, node: V::Node) -> Option<&'a str> {
        self.names?.get(&node).map(String::as_str)
    }

    /// Letters for the unnamed variables of `root` in order, and `_` for those that occur once.
    pub(super) fn letter_names(&self, root: V::Node) -> Names<V::Node> {
        // A compound is entered at most twice, which is enough to see its variables repeat.
        let mut visits: FxHashMap<V::Node, u8> = FxHashMap::default();
        let mut variables = Vec::new();
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            let shape = self.view.shape(node);
            if let Shape::Var(_) | Shape::Compound(..) = shape {
                let count = visits.entry(node).or_default();
                *count = count.saturating_add(1);
                match (shape, *count) {
                    (Shape::Var(_), 1) if self.name(node).is_none() => variables.push(node),
                    (Shape::Compound(_, arity), 1 | 2) => {
                        pending.extend((0..arity).rev().map(|index| self.view.arg(node, index)));
                    }
                    _ => {}
                }
            }
        }
        let taken: FxHashSet<&String> = self.names.into_iter().flat_map(Names::values).collect();
        let mut letters = (0..).map(letter_name).filter(|name| !taken.contains(name));
        let name = |variable| {
            let letter = (visits[&variable] > 1).then(|| letters.next()).flatten();
            (variable, letter.unwrap_or_else(|| "_".to_owned()))
        };
        variables.into_iter().map(name).collect()
    }

    /// The operator with which a compound is written, if any.
    pub(super) fn operator(&self, name: &str, arity: usize) -> Option<Operator> {
        // With a dot the term would read as a dict, and `{}` never reads as an operator.
        if self.options.ignore_ops || !(1..=2).contains(&arity) || matches!(name, "." | "{}") {
            return None;
        }
        let definitions = self.operators.definitions(name);
        match arity {
            1 => definitions.prefix.or(definitions.postfix),
            _ => definitions.infix,
        }
    }
}

/// `A` to `Z`, then `A1` and so on.
fn letter_name(number: u64) -> String {
    let letter = char::from(b'A' + (number % 26) as u8);
    match number / 26 {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Argument,
    LeftOperand,
    RightOperand,
}

/// Where a term stands.
#[derive(Clone, Copy)]
struct Place {
    priority: u16,
    role: Role,
    /// The priority of the operator that it is an operand of.
    parent: u16,
    depth: usize,
}

impl Place {
    fn of(options: &WriteOptions) -> Place {
        let role = match options.operand {
            true => Role::RightOperand,
            false => Role::Argument,
        };
        Place {
            priority: options.priority,
            role,
            ..Place::argument(1)
        }
    }

    fn argument(depth: usize) -> Place {
        Place {
            priority: ARGUMENT_PRIORITY,
            role: Role::Argument,
            parent: 0,
            depth,
        }
    }

    fn operand(operator: Operator, role: Role, depth: usize) -> Place {
        let priority = match role {
            Role::LeftOperand => operator.left_priority(),
            _ => operator.right_priority(),
        };
        let parent = operator.priority;
        Place {
            priority,
            role,
            parent,
            depth,
        }
    }
}

enum Task<'a, N> {
    Term(N, Place),
    Close(&'static str),
    Operator(&'a str, Fixity),
    /// The arguments of a compound from `next` on.
    Arguments {
        node: N,
        next: usize,
        arity: usize,
        depth: usize,
    },
    /// What follows an item of a list that stood at `depth`.
    Tail {
        node: N,
        depth: usize,
    },
}

/// One call of the writer.
struct Run<'a, V: TermView> {
    writer: &'a Writer<'a, V>,
    out: Output<'a>,
    /// Names made up for this term alone.
    names: &'a Names<V::Node>,
    tasks: SmallVec<[Task<'a, V::Node>; 16]>,
}

impl<'a, V: TermView> Run<'a, V> {
    fn new(writer: &'a Writer<'a, V>, out: &'a mut dyn Write, names: &'a Names<V::Node>) -> Self {
        Run {
            writer,
            out: Output::new(out, &writer.options),
            names,
            tasks: SmallVec::new(),
        }
    }

    fn name(&self, node: V::Node) -> Option<&'a str> {
        let own = || self.names.get(&node).map(String::as_str);
        self.writer.name(node).or_else(own)
    }

    fn comma(&mut self) -> fmt::Result {
        let spacing = self.writer.options.spacing;
        self.out.punctuation(if spacing { ", " } else { "," })
    }

    fn cyclic(&mut self, root: V::Node, cycles: &[V::Node]) -> fmt::Result {
        self.out.punctuation("@(")?;
        match self.names.get(&root) {
            Some(name) => self.out.token(name)?,
            None => self.whole(root, Place::argument(1))?,
        }
        for (index, &point) in cycles.iter().enumerate() {
            self.comma()?;
            self.out.punctuation(if index == 0 { "[" } else { "" })?;
            self.out.token(&self.names[&point])?;
            self.out.token("=")?;
            self.whole(point, Place::of(&WriteOptions::ANSWER))?;
        }
        self.out.punctuation("])")
    }

    /// Writes `node`, in full even if it is a compound with a name.
    fn whole(&mut self, node: V::Node, place: Place) -> fmt::Result {
        match self.writer.view.shape(node) {
            Shape::Compound(name, arity) => self.compound(node, name, arity, place)?,
            _ => self.term(node, place)?,
        }
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Term(node, place) => self.term(node, place)?,
                Task::Close(text) => self.out.punctuation(text)?,
                Task::Operator(name, fixity) => self.operator(name, fixity)?,
                Task::Arguments {
                    node,
                    next,
                    arity,
                    depth,
                } => {
                    if next == arity {
                        self.out.punctuation(")")?;
                        continue;
                    }
                    if next > 0 {
                        self.comma()?;
                    }
                    self.tasks.push(Task::Arguments {
                        node,
                        next: next + 1,
                        arity,
                        depth,
                    });
                    self.term(self.writer.view.arg(node, next), Place::argument(depth))?;
                }
                Task::Tail { node, depth } => self.tail(node, depth)?,
            }
        }
        Ok(())
    }

    fn too_deep(&self, depth: usize) -> bool {
        (1..depth).contains(&self.writer.options.max_depth)
    }

    /// Writes the start of `node`, and leaves tasks for the rest.
    fn term(&mut self, node: V::Node, place: Place) -> fmt::Result {
        if self.too_deep(place.depth) {
            return self.out.token("...");
        }
        match self.writer.view.shape(node) {
            Shape::Var(_) | Shape::Compound(..) if self.name(node).is_some() => {
                self.out.token(self.name(node).unwrap_or_default())
            }
            Shape::Var(number) => self.out.numbered("_", Some(number)),
            Shape::Nil => self.out.token("[]"),
            Shape::Number(number) => self.out.number(&number),
            Shape::String(text) => self.out.string(text),
            Shape::Atom(name) => {
                if place.role != Role::Argument && self.writer.operators.contains(name) {
                    self.bracket()?;
                }
                self.out.atom(name)
            }
            Shape::Compound(name, arity) => self.compound(node, name, arity, place),
        }
    }

    fn bracket(&mut self) -> fmt::Result {
        self.tasks.push(Task::Close(")"));
        self.out.token("(")
    }

    fn compound(
        &mut self,
        node: V::Node,
        name: &'a str,
        arity: usize,
        place: Place,
    ) -> fmt::Result {
        let Writer { view, options, .. } = self.writer;
        let depth = place.depth + 1;
        match (name, arity) {
            (LIST_FUNCTOR, 2) if options.dotlists => self.out.token(".")?,
            (LIST_FUNCTOR, 2) if !options.no_lists => {
                self.item(node, depth);
                return self.out.token("[");
            }
            ("{}", 1) if options.brace_terms => {
                let inside = Place {
                    priority: MAX_PRIORITY,
                    ..Place::argument(depth)
                };
                self.tasks.push(Task::Close("}"));
                self.tasks.push(Task::Term(view.arg(node, 0), inside));
                return self.out.token("{");
            }
            _ => {
                if (name, arity) == ("$VAR", 1)
                    && let Some(variable) = self.writer.numbered_variable(node)
                {
                    return self.out.token(&variable);
                }
                match self.writer.operator(name, arity) {
                    Some(operator) => return self.operation(node, name, operator, place),
                    None => self.out.atom(name)?,
                }
            }
        }
        self.tasks.push(Task::Arguments {
            node,
            next: 0,
            arity,
            depth,
        });
        self.out.punctuation("(")
    }

    fn item(&mut self, cell: V::Node, depth: usize) {
        let view = self.writer.view;
        let node = view.arg(cell, 1);
        self.tasks.push(Task::Tail { node, depth });
        self.tasks
            .push(Task::Term(view.arg(cell, 0), Place::argument(depth)));
    }

    fn tail(&mut self, node: V::Node, depth: usize) -> fmt::Result {
        match self.writer.view.shape(node) {
            Shape::Nil => self.out.punctuation("]"),
            _ if self.too_deep(depth + 1) => self.out.punctuation("|...]"),
            Shape::Compound(LIST_FUNCTOR, 2) if self.name(node).is_none() => {
                self.item(node, depth + 1);
                self.comma()
            }
            _ => {
                self.tasks.push(Task::Close("]"));
                self.tasks
                    .push(Task::Term(node, Place::argument(depth + 1)));
                self.out.punctuation("|")
            }
        }
    }

    fn operation(
        &mut self,
        node: V::Node,
        name: &'a str,
        operator: Operator,
        place: Place,
    ) -> fmt::Result {
        let fixity = operator.kind.fixity();
        // Two cases would read back differently although the priorities allow them: the operator
        // would take its parent as its left operand, or a postfix one would be taken for infix.
        let captures_parent = place.role == Role::RightOperand
            && fixity != Fixity::Prefix
            && operator.left_priority() == place.parent;
        let looks_infix = fixity == Fixity::Postfix
            && place.role != Role::Argument
            && self.writer.operators.get(name, Fixity::Infix).is_some();
        if operator.priority > place.priority || captures_parent || looks_infix {
            self.bracket()?;
        }
        let operand = |index, role| {
            let place = Place::operand(operator, role, place.depth + 1);
            Task::Term(self.writer.view.arg(node, index), place)
        };
        if fixity != Fixity::Postfix {
            let last = usize::from(fixity == Fixity::Infix);
            self.tasks.push(operand(last, Role::RightOperand));
        }
        self.tasks.push(Task::Operator(name, fixity));
        if fixity != Fixity::Prefix {
            self.tasks.push(operand(0, Role::LeftOperand));
        }
        Ok(())
    }

    fn operator(&mut self, name: &str, fixity: Fixity) -> fmt::Result {
        match name {
            "," => return self.comma(),
            "|" if self.writer.options.spacing => return self.out.punctuation("| "),
            "|" => return self.out.punctuation("|"),
            _ => self.out.atom(name)?,
        }
        self.out.after = match fixity {
            Fixity::Prefix if name == "-" => After::PrefixMinus,
            Fixity::Prefix => After::PrefixOperator,
            Fixity::Infix if self.out.spaced => After::SpacedOperator,
            _ => After::Token,
        };
        Ok(())
    }
}

impl<V: TermView> Writer<'_, V> {
    /// The variable that the `'$VAR'/1` term at `node` stands for.
    fn numbered_variable(&self, node: V::Node) -> Option<String> {
        match self.view.shape(self.view.arg(node, 0)) {
            _ if !self.options.numbervars => None,
            Shape::Number(Number::Int(n @ 0..)) => Some(letter_name(n.unsigned_abs())),
            Shape::Number(Number::Int(n)) => Some(format!("S_{}", n.unsigned_abs())),
            Shape::Atom(name) if is_variable_name(name) => Some(name.to_owned()),
            _ => None,
        }
    }
}

impl fmt::Display for Term {
    /// Writes the term as `writeq/1` does with the default operators.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = (self.named_variables())
            .map(|(node, name)| (node, name.to_owned()))
            .collect();
        Writer::new(self, &Operators::new(), WriteOptions::WRITEQ)
            .with_names(&names)
            .write(f, self.root())
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
