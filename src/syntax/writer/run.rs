//! The walk over one term: what is still to be written waits on a stack of tasks.

use std::fmt::{self, Write};

use smallvec::SmallVec;

use super::output::{After, Output};
use super::{Names, WriteOptions, Writer};
use crate::syntax::operators::{ARGUMENT_PRIORITY, MAX_PRIORITY};
use crate::syntax::{Fixity, Operator};
use crate::term::{LIST_FUNCTOR, Shape, TermView};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Argument,
    LeftOperand,
    RightOperand,
}

/// Where a term stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    priority: u16,
    role: Role,
    /// The priority of the operator that it is an operand of.
    parent: u16,
    depth: usize,
}

impl Place {
    pub(super) fn of(options: &WriteOptions) -> Place {
        let role = match options.operand {
            true => Role::RightOperand,
            false => Role::Argument,
        };
        Place { priority: options.priority, role, ..Place::argument(1) }
    }

    fn argument(depth: usize) -> Place {
        Place { priority: ARGUMENT_PRIORITY, role: Role::Argument, parent: 0, depth }
    }

    fn operand(operator: Operator, role: Role, depth: usize) -> Place {
        let priority = match role {
            Role::LeftOperand => operator.left_priority(),
            _ => operator.right_priority(),
        };
        let parent = operator.priority;
        Place { priority, role, parent, depth }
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
pub(super) struct Run<'a, V: TermView> {
    writer: &'a Writer<'a, V>,
    pub(super) out: Output<'a>,
    /// Names made up for this term alone.
    names: &'a Names<V::Node>,
    tasks: SmallVec<[Task<'a, V::Node>; 16]>,
}

impl<'a, V: TermView> Run<'a, V> {
    pub(super) fn new(writer: &'a Writer<'a, V>, out: &'a mut dyn Write, names: &'a Names<V::Node>) -> Self {
        Run { writer, out: Output::new(out, &writer.options), names, tasks: SmallVec::new() }
    }

    #[inline(always)]
    fn name(&self, node: V::Node) -> Option<&'a str> {
        let own = || self.names.get(&node).map(String::as_str);
        self.writer.name(node).or_else(own)
    }

    fn comma(&mut self) -> fmt::Result {
        let spacing = self.writer.options.spacing;
        self.out.punctuation(if spacing { ", " } else { "," })
    }

    pub(super) fn cyclic(&mut self, root: V::Node, cycles: &[V::Node]) -> fmt::Result {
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
    pub(super) fn whole(&mut self, node: V::Node, place: Place) -> fmt::Result {
        match self.writer.view.shape(node) {
            Shape::Compound(name, arity) => self.compound(node, name, arity, place)?,
            _ => self.term(node, place)?,
        }
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Term(node, place) => self.term(node, place)?,
                Task::Close(text) => self.out.punctuation(text)?,
                Task::Operator(name, fixity) => self.operator(name, fixity)?,
                Task::Arguments { node, next, arity, depth } => {
                    if next == arity {
                        self.out.punctuation(")")?;
                        continue;
                    }
                    if next > 0 {
                        self.comma()?;
                    }
                    self.tasks.push(Task::Arguments { node, next: next + 1, arity, depth });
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
            Shape::Var(_) | Shape::Compound(..) if let Some(name) = self.name(node) => self.out.token(name),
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

    fn compound(&mut self, node: V::Node, name: &'a str, arity: usize, place: Place) -> fmt::Result {
        let Writer { view, options, .. } = self.writer;
        let depth = place.depth + 1;
        match (name, arity) {
            (LIST_FUNCTOR, 2) if options.dotlists => self.out.token(".")?,
            (LIST_FUNCTOR, 2) if !options.no_lists => {
                self.item(node, depth);
                return self.out.token("[");
            }
            ("{}", 1) if options.brace_terms => {
                let inside = Place { priority: MAX_PRIORITY, ..Place::argument(depth) };
                self.tasks.push(Task::Close("}"));
                self.tasks.push(Task::Term(view.arg(node, 0), inside));
                return self.out.token("{");
            }
            ("$portrayed", 1)
                if options.portrayed
                    && let Shape::Atom(text) = view.shape(view.arg(node, 0)) =>
            {
                return self.out.token(text);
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
        self.tasks.push(Task::Arguments { node, next: 0, arity, depth });
        self.out.punctuation("(")
    }

    fn item(&mut self, cell: V::Node, depth: usize) {
        let view = self.writer.view;
        let node = view.arg(cell, 1);
        self.tasks.push(Task::Tail { node, depth });
        self.tasks.push(Task::Term(view.arg(cell, 0), Place::argument(depth)));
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
                self.tasks.push(Task::Term(node, Place::argument(depth + 1)));
                self.out.punctuation("|")
            }
        }
    }

    fn operation(&mut self, node: V::Node, name: &'a str, operator: Operator, place: Place) -> fmt::Result {
        let fixity = operator.kind.fixity();
        // Two cases would read back differently although the priorities allow them: the operator
        // would take its parent as its left operand, or a postfix one would be taken for infix.
        let captures_parent =
            place.role == Role::RightOperand && fixity != Fixity::Prefix && operator.left_priority() == place.parent;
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
            // A space before an infix operator is matched by one after it.
            Fixity::Infix if self.out.spaced => return self.out.punctuation(" "),
            _ => After::Token,
        };
        Ok(())
    }
}
