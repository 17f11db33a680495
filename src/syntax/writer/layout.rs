//! The layout of clauses for `portray_clause/1` and `listing/1`: one goal a line, control
//! constructs indented, and goals that are too wide broken at their arguments.

use std::fmt::{self, Write};

use super::{Names, WriteOptions, Writer};
use crate::syntax::chars::is_symbol_char;
use crate::syntax::cycles::cycle_points;
use crate::syntax::operators::{ARGUMENT_PRIORITY, MAX_PRIORITY};
use crate::term::{LIST_FUNCTOR, Shape, TermView};

const RIGHT_MARGIN: usize = 78;
/// Past this column nothing is broken, or deep terms would need quadratic indentation.
const DEEPEST_INDENT: usize = 400;
const BODY_INDENT: usize = 4;
const CONJUNCTION_PRIORITY: u16 = 1000;
const DISJUNCTION_PRIORITY: u16 = 1100;

/// Whether an argument of a well-known predicate is a goal.
fn is_goal_argument(name: &str, arity: usize, index: usize) -> bool {
    match name {
        "forall" | "concurrent_forall" | "foreach" | "assertion" | "setup_call_cleanup" | "call_cleanup" => true,
        "catch" | "catch_with_backtrace" => arity == 3 && index != 1,
        "call"
        | "once"
        | "ignore"
        | "not"
        | "time"
        | "maplist"
        | "initialization"
        | "call_with_depth_limit"
        | "call_with_inference_limit" => index == 0,
        "findall" | "aggregate_all" | "with_output_to" | "call_with_time_limit" | "freeze" | "when" | "limit" => {
            index == 1
        }
        "findnsols" => index == 2,
        _ => false,
    }
}

/// The priority of a control construct that branches, and how its line starts.
fn branch(shape: &Shape) -> Option<(u16, &'static str)> {
    match shape {
        Shape::Compound(";", 2) => Some((DISJUNCTION_PRIORITY, ";   ")),
        Shape::Compound("->", 2) => Some((1050, "->  ")),
        Shape::Compound("*->", 2) => Some((1050, "*-> ")),
        _ => None,
    }
}

impl<V: TermView> Writer<'_, V> {
    /// Writes `clause` as `portray_clause/1` does, with the full stop and a newline.
    ///
    /// Variables without a name get letters. The writer's own options are not used.
    pub fn write_clause(&self, out: &mut dyn Write, clause: V::Node) -> fmt::Result {
        let mut names = self.letter_names(clause);
        names.extend(self.names.into_iter().flat_map(Names::clone));
        let long_names = (names.iter()).map(|(&node, name)| (node, numbered_form(name))).collect();
        let ruler = Writer::new(self.view, self.operators, WriteOptions::default());
        let mut layout = Layout {
            ruler: ruler.with_names(&long_names),
            writer: Writer::new(self.view, self.operators, WriteOptions::PRINT).with_names(&names),
            page: Page { out, column: 0, last: ' ' },
            steps: Vec::new(),
        };
        if cycle_points(self.view, &[clause]).is_empty() {
            layout.clause(clause)?;
        } else {
            layout.flat(clause, MAX_PRIORITY)?;
        }
        let joins = is_symbol_char(layout.page.last);
        layout.page.write_str(if joins { " .\n" } else { ".\n" })
    }
}

/// An output that knows its column. Quoted text never holds a raw newline.
struct Page<'a> {
    out: &'a mut dyn Write,
    column: usize,
    last: char,
}

impl Write for Page<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.column += text.chars().count();
        self.last = text.chars().next_back().unwrap_or(self.last);
        self.out.write_str(text)
    }
}

/// An output that fails once it is given more than this many characters.
struct Room(usize);

impl Write for Room {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.checked_sub(text.chars().count()).ok_or(fmt::Error)?;
        Ok(())
    }
}

/// Something still to write, starting at whatever column the page has reached by then.
#[derive(Clone, Copy)]
enum Step<N> {
    Text(&'static str),
    /// A new line, indented to this column.
    Line(usize),
    /// A body, in a place of this priority.
    Body(N, u16),
    /// Alternatives within a bracket at this column, in a place of this priority.
    Branches(N, usize, u16),
    /// An argument, on one line if it fits.
    Data(N),
    /// A list, one item a line.
    Items(N),
    /// What follows an item of a list whose bracket is at this column.
    Tail(N, usize),
    /// A term on one line, in a place of this priority.
    Flat(N, u16),
}

use Step::{Body, Branches, Data, Flat, Items, Line, Tail, Text};

struct Layout<'a, V: TermView> {
    writer: Writer<'a, V>,
    /// Measures as SWI-Prolog does: without quotes or spacing, and with `$VAR(0)` for `A`.
    ruler: Writer<'a, V>,
    page: Page<'a>,
    /// The next step is last.
    steps: Vec<Step<V::Node>>,
}

impl<V: TermView> Layout<'_, V> {
    fn then(&mut self, steps: &[Step<V::Node>]) {
        self.steps.extend(steps.iter().rev());
    }

    fn clause(&mut self, node: V::Node) -> fmt::Result {
        let view = self.writer.view;
        let arg = |index| view.arg(node, index);
        let inner = MAX_PRIORITY - 1;
        let rule = |neck| [Flat(arg(0), inner), Text(neck), Line(BODY_INDENT), Body(arg(1), inner)];
        match view.shape(node) {
            Shape::Compound(":-", 2) if view.shape(arg(1)) == Shape::Atom("true") => {
                self.then(&[Flat(arg(0), inner)]);
            }
            Shape::Compound(":-", 2) => self.then(&rule(" :-")),
            Shape::Compound("-->", 2) => self.then(&rule(" -->")),
            Shape::Compound("=>", 2) => self.then(&rule(" =>")),
            Shape::Compound(":-", 1) if view.shape(arg(0)) == Shape::Compound("module", 2) => {
                let part = |index| view.arg(arg(0), index);
                let (opening, name) = (":- module(", Flat(part(0), ARGUMENT_PRIORITY));
                self.then(&[Text(opening), name, Text(","), Line(opening.len()), Items(part(1)), Text(")")]);
            }
            Shape::Compound(":-", 1) => self.then(&[Text(":- "), Body(arg(0), inner)]),
            Shape::Compound("?-", 1) => self.then(&[Text("?- "), Body(arg(0), inner)]),
            shape if is_block(&shape) => self.then(&[Body(node, inner)]),
            _ => self.then(&[Flat(node, MAX_PRIORITY)]),
        }
        while let Some(step) = self.steps.pop() {
            match step {
                Text(text) => self.page.write_str(text)?,
                Line(column) => {
                    self.page.write_char('\n')?;
                    (0..column).try_for_each(|_| self.page.write_char(' '))?;
                    self.page.column = column;
                }
                Body(node, _) | Data(node) if self.page.column > DEEPEST_INDENT => {
                    self.flat(node, ARGUMENT_PRIORITY)?;
                }
                Body(node, priority) => self.body(node, priority)?,
                Branches(node, column, priority) => self.branches(node, column, priority),
                Data(node) => self.data(node)?,
                Items(node) => self.items(node),
                Tail(node, column) => self.tail(node, column),
                Flat(node, priority) => self.flat(node, priority)?,
            }
        }
        Ok(())
    }

    fn flat(&mut self, node: V::Node, priority: u16) -> fmt::Result {
        let options = WriteOptions { spacing: true, priority, ..self.writer.options };
        Writer { options, ..self.writer }.write(&mut self.page, node)
    }

    fn fits(&self, node: V::Node) -> bool {
        let mut room = Room(RIGHT_MARGIN.saturating_sub(self.page.column));
        self.ruler.write_finite(&mut room, node).is_ok()
    }

    fn body(&mut self, node: V::Node, priority: u16) -> fmt::Result {
        let (view, column) = (self.writer.view, self.page.column);
        let arg = |index| view.arg(node, index);
        let bracketed = |inside| [Text("( "), inside, Line(column), Text(")")];
        match view.shape(node) {
            Shape::Compound(",", 2) if priority < CONJUNCTION_PRIORITY => {
                self.then(&bracketed(Body(node, CONJUNCTION_PRIORITY)));
            }
            Shape::Compound(",", 2) => {
                let then = |rest| [Text(","), Line(column), Body(rest, CONJUNCTION_PRIORITY)];
                self.then(&then(arg(1)));
                // One level of nesting to the left goes without brackets.
                let mut first = arg(0);
                if view.shape(first) == Shape::Compound(",", 2) {
                    self.then(&then(view.arg(first, 1)));
                    first = view.arg(first, 0);
                }
                self.then(&[Body(first, ARGUMENT_PRIORITY)]);
            }
            shape if branch(&shape).is_some() => {
                let inside = Branches(node, column, MAX_PRIORITY);
                self.then(&[Text("(   "), inside, Line(column), Text(")")]);
            }
            Shape::Compound("\\+", 1) => self.then(&[Text("\\+ "), Body(arg(0), 900)]),
            Shape::Compound("{}", 1) => self.braces(node),
            Shape::Compound(":", 2) if self.is_control(arg(1)) => {
                return self.arguments(node, ":", 2, |index| index == 1);
            }
            Shape::Compound(name, arity) => {
                let is_goal = |index| is_goal_argument(name, arity, index);
                if (0..arity).any(|index| is_goal(index) && self.is_control(arg(index))) {
                    return self.arguments(node, name, arity, is_goal);
                }
                let Some(operator) = self.writer.operator(name, arity) else {
                    return self.data(node);
                };
                // Declarations keep their brackets, as in `:- (dynamic a/1).`
                let bare = arity == 2 || name == "meta_predicate";
                let inside = Flat(node, if bare { MAX_PRIORITY } else { ARGUMENT_PRIORITY });
                if operator.priority > priority {
                    self.then(&bracketed(inside));
                } else {
                    self.then(&[inside]);
                }
            }
            _ => return self.data(node),
        }
        Ok(())
    }

    fn is_control(&self, node: V::Node) -> bool {
        let shape = self.writer.view.shape(node);
        shape == Shape::Compound(",", 2) || branch(&shape).is_some()
    }

    fn branches(&mut self, node: V::Node, column: usize, limit: u16) {
        let view = self.writer.view;
        match branch(&view.shape(node)) {
            Some((priority, marker)) if priority <= limit => self.then(&[
                Branches(view.arg(node, 0), column, priority - 1),
                Line(column),
                Text(marker),
                // Before a `;`, a second `->` gets brackets of its own.
                Branches(view.arg(node, 1), column, priority - u16::from(limit == DISJUNCTION_PRIORITY - 1)),
            ]),
            _ => self.then(&[Body(node, CONJUNCTION_PRIORITY)]),
        }
    }

    fn braces(&mut self, node: V::Node) {
        let inside = Body(self.writer.view.arg(node, 0), MAX_PRIORITY - 1);
        self.then(&[Text("{ "), inside, Line(self.page.column), Text("}")]);
    }

    fn data(&mut self, node: V::Node) -> fmt::Result {
        let view = self.writer.view;
        match view.shape(node) {
            Shape::Compound("{}", 1) => self.braces(node),
            Shape::Compound(LIST_FUNCTOR, 2) if !self.fits(node) => self.items(node),
            Shape::Compound(name, arity @ 1..)
                if name != "$VAR" && self.writer.operator(name, arity).is_none() && !self.fits(node) =>
            {
                return self.arguments(node, name, arity, |_| false);
            }
            _ => return self.flat(node, ARGUMENT_PRIORITY),
        }
        Ok(())
    }

    fn items(&mut self, node: V::Node) {
        let view = self.writer.view;
        if view.shape(node) == Shape::Compound(LIST_FUNCTOR, 2) {
            let rest = Tail(view.arg(node, 1), self.page.column);
            self.then(&[Text("[ "), Data(view.arg(node, 0)), rest]);
        } else {
            self.then(&[Data(node)]);
        }
    }

    fn tail(&mut self, node: V::Node, column: usize) {
        let view = self.writer.view;
        match view.shape(node) {
            Shape::Nil => self.then(&[Line(column), Text("]")]),
            Shape::Compound(LIST_FUNCTOR, 2) => {
                let (item, rest) = (view.arg(node, 0), view.arg(node, 1));
                self.then(&[Text(","), Line(column + 2), Data(item), Tail(rest, column)]);
            }
            _ => self.then(&[Line(column), Text("| "), Data(node), Line(column), Text("]")]),
        }
    }

    /// Writes a compound with one argument a line.
    fn arguments(&mut self, node: V::Node, name: &str, arity: usize, is_goal: impl Fn(usize) -> bool) -> fmt::Result {
        super::output::Output::new(&mut self.page, &self.writer.options).atom(name)?;
        self.page.write_char('(')?;
        self.then(&[Text(")")]);
        for index in (0..arity).rev() {
            let arg = self.writer.view.arg(node, index);

            self.then(&[if is_goal(index) { Body(arg, ARGUMENT_PRIORITY) } else { Data(arg) }]);
            if index > 0 {
                self.then(&[Text(","), Line(self.page.column)]);
            }
        }
        Ok(())
    }
}

/// Whether a term that is not a rule is still laid out as a body.
fn is_block(shape: &Shape) -> bool {
    matches!(shape, Shape::Compound(",", 2) | Shape::Compound("\\+" | "{}", 1)) || branch(shape).is_some()
}

/// The `$VAR` term that is written as the variable `name`.
fn numbered_form(name: &str) -> String {
    let number = match name.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(u32::from(letter - b'A')),
        [letter @ b'A'..=b'Z', ..] => {
            (name[1..].parse::<u16>().ok()).map(|round| u32::from(round) * 26 + u32::from(letter - b'A'))
        }
        _ => None,
    };
    number.map_or_else(|| format!("$VAR({name})"), |number| format!("$VAR({number})"))
}
