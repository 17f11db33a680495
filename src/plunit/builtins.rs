//! What the Prolog half of library(plunit) asks of this one.

use super::outcome::brief;
use super::{Finding, Registry, registry};
use crate::builtins::{args, builtins};
use crate::heap::{Atom, Cell};
use crate::report;
use crate::stream::StreamId;
use crate::vm::{Extension, Machine, Throws};

builtins! { "Unit tests";
    "$begin_unit(+Name, +Options, +Outer, -Module)" => begin_unit, "", "";
    "$end_unit(+Name, -Outer)" => end_unit, "", "";
    "$test_units(-Units)" => test_units, "", "";
    "$tests_deferred" => |m, []| Ok(m.extensions.get::<Registry>().deferred), "", "";
    "$report_test(+Unit, +Index, +Result, -Verdict)" => report_test, "", "";
    "$note_failed_assertion(+Goal, -Text)" => note_failed_assertion, "", "";
    "$failed_assertions(?Count)" => failed_assertions, "", "";
    "$capture_output" => capture_output, "", "";
    "$release_output(-Text)" => release_output, "", "";
}

fn begin_unit(m: &mut Machine, [name, options, outer, module]: [Cell; 4]) -> Throws<bool> {
    let own = registry::begin(m, args::atom(name)?, options, args::atom(outer)?)?;
    Ok(m.unify(module, own.cell()))
}

fn end_unit(m: &mut Machine, [name, outer]: [Cell; 2]) -> Throws<bool> {
    let around = registry::end(m, args::atom(name)?)?;
    Ok(m.unify(outer, around.cell()))
}

/// Each is `unit(Name, Module, Options, Tests)`, with a list of `Index-Test`.
fn test_units(m: &mut Machine, [units]: [Cell; 1]) -> Throws<bool> {
    registry::gather_open(m);
    let list = m.heap.list_of(&m.extensions.get::<Registry>().units, |heap, (name, unit)| {
        let tests = heap.list_of(unit.tests.iter().enumerate(), |heap, (index, test)| {
            let test = test.to_term(heap)?;
            heap.compound(Atom::MINUS, &[Cell::count(index), test])
        })?;
        let options = heap.load(&unit.options)?;
        heap.structure("unit", &[name.cell(), unit.module.cell(), options, tests])
    })?;
    Ok(m.unify(units, list))
}

fn report_test(m: &mut Machine, [unit, index, result, verdict]: [Cell; 4]) -> Throws<bool> {
    let (unit, index) = (args::atom(unit)?, args::natural(index)?);
    let unit = m.extensions.get::<Registry>().units.get(&unit);
    let Some(test) = unit.and_then(|unit| unit.tests.get(index)).cloned() else {
        return Ok(false);
    };
    let finding = Finding::read(m, &test, result);
    if let Some(diagnostic) = finding.diagnostic {
        report::emit(m, diagnostic);
    }
    let word = m.heap.atom(finding.verdict.word())?;
    Ok(m.unify(verdict, word))
}

fn note_failed_assertion(m: &mut Machine, [goal, text]: [Cell; 2]) -> Throws<bool> {
    m.extensions.get::<Registry>().failed_assertions += 1;
    let shown = m.heap.string(&brief(m, goal))?;
    Ok(m.unify(text, shown))
}

fn failed_assertions(m: &mut Machine, [count]: [Cell; 1]) -> Throws<bool> {
    let so_far = m.extensions.get::<Registry>().failed_assertions;
    Ok(m.unify(count, Cell::count(so_far)))
}

/// The captures in progress, innermost last.
#[derive(Default)]
struct Captures(Vec<Capture>);

impl Extension for Captures {
    fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<Capture>()
    }
}

struct Capture {
    stream: StreamId,
    user_output: StreamId,
    current_output: StreamId,
}

/// Unlike with_output_to/2, this also takes what is written to `user_output` by name.
fn capture_output(m: &mut Machine, []: [Cell; 0]) -> Throws<bool> {
    let capture = Capture {
        user_output: m.streams.user_output(),
        current_output: m.streams.current_output(),
        stream: m.streams.open_memory(),
    };
    redirect(m, capture.stream, capture.stream);
    m.extensions.get::<Captures>().0.push(capture);
    Ok(true)
}

fn release_output(m: &mut Machine, [text]: [Cell; 1]) -> Throws<bool> {
    /// More than is ever shown.
    const KEPT_CHARACTERS: usize = 4000;
    let mut written = String::new();
    if let Some(capture) = m.extensions.get::<Captures>().0.pop() {
        // The test may have closed the stream, as told/0 does.
        let all = m.streams.close_memory(capture.stream).unwrap_or_default();
        written.extend(all.chars().take(KEPT_CHARACTERS));
        redirect(m, capture.user_output, capture.current_output);
    }
    let written = m.heap.string(&written)?;
    Ok(m.unify(text, written))
}

/// A stream that has been closed meanwhile leaves standard output in its place.
fn redirect(m: &mut Machine, user_output: StreamId, current_output: StreamId) {
    let _ = m.streams.set_alias(user_output, "user_output");
    let _ = m.streams.set_output(current_output);
}
