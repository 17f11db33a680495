//! The units and tests of an engine.

use std::rc::Rc;

use indexmap::IndexMap;

use super::options;
use crate::compile::{Callee, head_and_body};
use crate::database::{Clause, Definition, Procedure};
use crate::heap::{Atom, AtomMarks, Attributes, Cell, Functor, Heap, Stored};
use crate::report::{self, Sources};
use crate::syntax::{ReadOptions, Reader};
use crate::term::{Diagnostic, OutOfMemory, Source, Span, TermBuilder};
use crate::vm::{Exception, Extension, Machine, Throws};

/// A clause of test/1 or test/2.
pub struct Test {
    /// `unit:name`.
    pub title: String,
    pub clause: Rc<Clause>,
    source: Option<Source>,
}

/// What is between a begin_tests/1 and its end_tests/1.
pub struct Unit {
    pub module: Atom,
    pub options: Stored,
    pub tests: Vec<Rc<Test>>,
}

#[derive(Default)]
pub struct Registry {
    pub(super) units: IndexMap<Atom, Unit>,
    /// The units that have begun and not ended, each with the module that was being loaded before.
    open: Vec<(Atom, Atom)>,
    /// Goes in the name of each unit's module, after `plunit_`.
    pub module_prefix: String,
    /// The host will run the tests once they are loaded, so run_tests/0 need not.
    pub deferred: bool,
    /// It only grows, so a program cannot take back a failure by catching its exception.
    pub(super) failed_assertions: usize,
    bytes: usize,
}

impl Extension for Registry {
    fn bytes(&self) -> usize {
        self.bytes
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.open.iter().for_each(|&(_, outer)| marks.atom(outer));
        for (&name, unit) in &self.units {
            marks.atom(name);
            unit.mark_atoms(marks);
        }
    }
}

impl Registry {
    pub fn has_units(&self) -> bool {
        !self.units.is_empty()
    }
}

impl Unit {
    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.options.mark_atoms(marks);
        for test in &self.tests {
            test.clause.stored.mark_atoms(marks);
        }
    }

    fn bytes(&self) -> usize {
        let tests = self.tests.iter().map(|test| test.clause.stored.bytes());
        self.options.bytes() + tests.sum::<usize>()
    }
}

impl Test {
    /// A fresh `test(Name, Line, Options, Body)`, where Options is a list.
    pub fn to_term(&self, heap: &mut Heap) -> Result<Cell, OutOfMemory> {
        let (head, body) = head_and_body(heap.load(&self.clause.stored)?);
        let options = heap.list(&options::each(head.arg(1).unwrap_or(Cell::NIL)))?;
        let offset = self.clause.origin.offset as usize;
        let line = self.source.as_ref().map_or(0, |source| source.line(offset));
        let name = head.arg(0).unwrap_or(Cell::NIL);
        heap.structure("test", &[name, Cell::count(line), options, body])
    }

    /// The body, and the goals among the options. They are read-only.
    pub fn goals(&self, m: &Machine) -> Vec<Cell> {
        let (head, body) = head_and_body(self.clause.stored.term());
        let options = options::each(head.arg(1).unwrap_or(Cell::NIL));
        let goals = options.into_iter().filter_map(|option| options::goal(m, option));
        goals.chain([body]).collect()
    }

    /// Where the test's head is, or else the goal of its body with this number, counted from 1.
    pub fn place(&self, m: &Machine, goal: Option<usize>) -> Option<(&Source, Span)> {
        let source = self.source.as_ref()?;
        let mut offset = self.clause.origin.offset as usize;
        let options = ReadOptions { spans: true, ..ReadOptions::default() };
        let mut builder = TermBuilder::new();
        let read = Reader::new().read(source.text(), &mut offset, &mut builder, &m.operators, &options);
        let Ok(Some(read)) = read else {
            return Some((source, Span::at(self.clause.origin.offset as usize)));
        };
        let (term, spans) = (builder.finish(read.term), read.spans?);
        let Some([_, mut body]) = term.as_compound(":-") else {
            return Some((source, read.span));
        };
        let (mut goals, mut rest) = (Vec::new(), spans.arg(spans.root(), 1)?);
        while let Some([_, more]) = body.as_compound(",") {
            goals.push(spans.arg(rest, 0)?);
            (body, rest) = (more, spans.arg(rest, 1)?);
        }
        goals.push(rest);
        // Expansion may have given the clause other goals than its text has.
        let body = head_and_body(self.clause.stored.term()).1;
        let loaded = std::iter::successors(Some(body), |goal| Some(goal.unpack::<2>(Atom::COMMA)?[1]));
        let goal = goal.filter(|_| loaded.count() == goals.len());
        let part = goal.and_then(|number| goals.get(number.checked_sub(1)?).copied());
        Some((source, spans.span(part.or(spans.arg(spans.root(), 0))?)))
    }

    /// Has `diagnostic` point at the test, or at one of its goals.
    pub fn blame(&self, m: &Machine, diagnostic: Diagnostic, goal: Option<usize>, label: &str) -> Diagnostic {
        match self.place(m, goal) {
            Some((source, span)) => diagnostic.at(source, span, label),
            None => diagnostic,
        }
    }
}

/// Starts the unit `name` inside `outer`, in place of any that had the name. Returns its module.
pub(super) fn begin(m: &mut Machine, name: Atom, options: Cell, outer: Atom) -> Throws<Atom> {
    let options = options::each(options);
    if let Some(&unknown) = options.iter().find(|&&option| !options::suits_unit(m, option)) {
        return Err(Exception::domain("test_unit_option", unknown));
    }
    let options = m.heap.list(&options)?;
    let options = m.heap.store(options, Attributes::Drop)?;
    let prefix = &m.extensions.get::<Registry>().module_prefix;
    let module = format!("plunit_{prefix}{}", &*m.heap.text(name));
    let module = m.heap.intern(&module)?;
    if module != outer {
        m.db.module(module).parent = Some(outer);
    }
    for procedure in test_procedures(m, module) {
        procedure.declare(|properties| properties.discontiguous = true);
    }
    let (registry, tests) = (m.extensions.get::<Registry>(), Vec::new());
    registry.bytes += options.bytes();
    let replaced = registry.units.insert(name, Unit { module, options, tests });
    registry.bytes -= replaced.map_or(0, |unit| unit.bytes());
    registry.open.retain(|&(open, _)| open != name);
    registry.open.push((name, outer));
    Ok(module)
}

/// Ends the innermost unit, which has to be `name`. Returns the module around it.
pub(super) fn end(m: &mut Machine, name: Atom) -> Throws<Atom> {
    let open = &mut m.extensions.get::<Registry>().open;
    let Some((_, outer)) = open.pop_if(|&mut (innermost, _)| innermost == name) else {
        let message = match open.last() {
            Some(&(innermost, _)) => {
                format!("the unit that is open is {}", &*m.heap.text(innermost))
            }
            None => "no unit is open".to_owned(),
        };
        return Err(Exception::permission("end", "test_unit", name).with_message(message));
    };
    gather(m, name);
    Ok(outer)
}

/// Gathers the tests of the units that have no end_tests/1 so far.
pub(super) fn gather_open(m: &mut Machine) {
    for (name, _) in m.extensions.get::<Registry>().open.clone() {
        gather(m, name);
    }
}

/// Takes every unit away from the program. The caller has to keep their atoms marked.
pub fn take_units(m: &mut Machine) -> Vec<Unit> {
    gather_open(m);
    let registry = std::mem::take(m.extensions.get::<Registry>());
    registry.units.into_values().collect()
}

fn test_procedures(m: &mut Machine, module: Atom) -> [Rc<Procedure>; 2] {
    let name = m.heap.atoms.constant("test");
    [1, 2].map(|arity| {
        let functor = Functor::new(name, arity);
        m.procedure(Callee { module, functor })
    })
}

/// Moves a unit's tests out of its module, where they would hide the program's own test/1,2.
fn gather(m: &mut Machine, name: Atom) {
    let module = m.extensions.get::<Registry>().units[&name].module;
    let mut clauses = Vec::new();
    for procedure in test_procedures(m, module) {
        clauses.extend(procedure.clauses());
        m.db.define(&procedure, Definition::Undefined);
    }
    clauses.sort_by_key(|clause| clause.born);
    for clause in clauses {
        let head = head_and_body(clause.stored.term()).0;
        let own_name = super::outcome::name(m, head.arg(0).unwrap_or(Cell::NIL));
        let test = Test {
            title: format!("{}:{own_name}", &*m.heap.text(name)),
            source: m.extensions.get::<Sources>().get(clause.origin.source).cloned(),
            clause,
        };
        if let Some(fault) = options::fault(m, head.arg(1).unwrap_or(Cell::NIL)) {
            let diagnostic = test.blame(m, fault, None, "this test is left out");
            report::emit(m, diagnostic);
            continue;
        }
        let registry = m.extensions.get::<Registry>();
        registry.bytes += test.clause.stored.bytes();
        registry.units[&name].tests.push(Rc::new(test));
    }
}
