//! Reading terms from streams and from text.

use super::handles::{self, metered};
use super::options::{count, give, named, one_of, settings};
use super::properties::position_term;
use super::write::Request;
use crate::builtins::text;
use crate::builtins::{args, builtins};
use crate::heap::{Atom, Cell};
use crate::report;
use crate::stream::{Lookahead, Position, StreamId};
use crate::syntax::{
    Clause, ClauseScanner, Operators, Quotes, ReadOptions, Reader, Scan, SyntaxError, SyntaxErrorKind, Variable,
    WriteOptions,
};
use crate::term::Source;
use crate::vm::{Exception, Machine, Part, Throws};

builtins! { "Reading terms";
    "read(-Term)" => |m, [term]| read(m, m.streams.current_input(), term, Cell::NIL),
        "Reads the next term, which ends with a full stop. After the last, Term is end_of_file.",
        "open_string(\"a+b.\", S), set_input(S), read(T), close(S), T == a+b";
    "read(+Stream, -Term)" => |m, [stream, term]| read(m, handles::input(m, stream)?, term, Cell::NIL),
        "As read/1, from Stream.", "open_string(\"a.\", S), read(S, a), read(S, end_of_file), close(S)";
    "read_term(-Term, +Options)" => |m, [term, options]| read(m, m.streams.current_input(), term, options),
        "As read/1. The options are variable_names, variables, singletons, term_position, double_quotes, back_quotes and syntax_errors.",
        "open_string(\"f(X).\", S), set_input(S), read_term(f(V), [variable_names(Names)]), close(S), Names == ['X'=V]";
    "read_term(+Stream, -Term, +Options)" => |m, [stream, term, options]| read(m, handles::input(m, stream)?, term, options),
        "As read_term/2, from Stream.", "open_string(\"f(X, X, Y).\", S), read_term(S, _, [singletons(['Y'=_])]), close(S)";
    "read_term_from_atom(+Text, -Term, +Options)" => |m, [text, term, options]| parse(m, text, term, options),
        "As read_term/2, from Text, which needs no full stop.", "read_term_from_atom('f(x)', T, []), T == f(x)";
    "term_to_atom(?Term, ?Atom)" => |m, [term, atom]| convert(m, term, atom, Cell::NIL, false),
        "Atom reads as Term. If Atom is unbound, it becomes Term written with quotes.", "term_to_atom(T, '1 + 2'), term_to_atom(T, A), A == '1+2'";
    "term_string(?Term, ?String)" => |m, [term, string]| convert(m, term, string, Cell::NIL, true),
        "As term_to_atom/2, with a string.", "term_string(f('A'), S), S == \"f('A')\"";
    "term_string(?Term, ?String, +Options)" => |m, [term, string, options]| convert(m, term, string, options, true),
        "As term_string/2, with the options of read_term/2 or write_term/2.", "term_string(T, \"f(X)\", [variable_names(['X'=1])]), T == f(1)";
    "atom_to_term(+Atom, -Term, -Bindings)" => atom_to_term,
        "Atom reads as Term, and Bindings has Name = Variable for each of its variables.", "atom_to_term('X+Y', A+B, Names), Names == ['X'=A, 'Y'=B]";
}

/// What to do about a syntax error.
#[derive(Clone, Copy, PartialEq)]
enum Recovery {
    Throw,
    ReportAndFail,
    Fail,
    ReportAndGoOn,
}

const RECOVERIES: &[(&str, Recovery)] = &[
    ("error", Recovery::Throw),
    ("fail", Recovery::ReportAndFail),
    ("quiet", Recovery::Fail),
    ("dec10", Recovery::ReportAndGoOn),
];

/// The options that say how to read.
fn manner(m: &Machine, list: Cell) -> Throws<(ReadOptions, Option<Operators>, Recovery)> {
    let (mut options, mut operators) = m.reading_notation();
    let mut recovery = Recovery::Throw;
    for setting in settings(m, list)? {
        match &*setting.name {
            "double_quotes" => options.double_quotes = named(m, setting.value, "double_quotes", Quotes::from_name)?,
            "back_quotes" => options.back_quotes = named(m, setting.value, "back_quotes", Quotes::from_name)?,
            "module" => operators = Some(m.operators_of(args::atom(setting.value)?)),
            "syntax_errors" => recovery = one_of(m, setting.value, "syntax_errors", RECOVERIES)?,
            _ => {}
        }
    }
    Ok((options, operators, recovery))
}

fn bindings<'a>(m: &mut Machine, variables: impl Iterator<Item = &'a Variable<'a, Cell>>) -> Throws<Cell> {
    Ok(m.heap.list_of(variables, |heap, variable| {
        let name = heap.atom(variable.name)?;
        heap.compound(Atom::EQUALS, &[name, variable.node])
    })?)
}

/// Unifies what was read, from `text` at `start`, with `target` and the options that ask about it.
fn answer(
    m: &mut Machine,
    clause: Option<Clause<Cell>>,
    (text, start): (&str, Position),
    target: Cell,
    options: Cell,
) -> Throws<bool> {
    let (term, variables, offset) = match &clause {
        Some(clause) => (clause.term, &clause.variables[..], clause.span.start),
        None => (Atom::END_OF_FILE.cell(), &[][..], text.len()),
    };
    let mut answers = Vec::new();
    for setting in settings(m, options)? {
        let value = match &*setting.name {
            "variable_names" => bindings(m, variables.iter())?,
            "singletons" if setting.value.as_atom().is_some_and(|atom| atom != Atom::NIL) => {
                continue;
            }
            "singletons" => bindings(m, variables.iter().filter(|variable| variable.occurrences == 1))?,
            "variables" => m.heap.list(&term.variables())?,
            "term_position" => position_term(start.after(&text[..offset])).build(&mut m.heap)?,
            "subterm_positions" | "comments" => {
                return Err(Exception::unsupported(setting.name.to_string()));
            }
            _ => continue,
        };
        answers.push((setting.value, value));
    }
    Ok(m.unify(target, term) && answers.into_iter().all(|(wanted, value)| m.unify(wanted, value)))
}

/// `error(syntax_error(What), Place)`.
fn syntax_error(m: &mut Machine, error: &SyntaxError, place: Part) -> Exception {
    if error.kind == SyntaxErrorKind::OutOfMemory {
        return Exception::resource("memory");
    }
    let formal = Part::Compound("syntax_error", vec![error.formal().into()]);
    Part::Compound("error", vec![formal, place]).build(&mut m.heap).map_or_else(Into::into, Exception::ball)
}

/// Takes the text of the next clause from a stream, or all that is left if no clause ends there.
fn take_clause(m: &mut Machine, id: StreamId) -> Throws<String> {
    let mut ahead = Lookahead::default();
    while metered(m, |streams| streams.look_ahead(id, &mut ahead))? {
        if let Scan::Complete(end) = ClauseScanner::new(0).scan(&ahead.text) {
            ahead.text.truncate(end);
            m.streams.consume(id, &ahead.text)?;
            return Ok(ahead.text);
        }
        m.poll()?;
    }
    m.streams.consume(id, &ahead.text)?;
    m.streams.get_char(id)?;
    Ok(ahead.text)
}

fn read(m: &mut Machine, id: StreamId, target: Cell, list: Cell) -> Throws<bool> {
    let (options, chosen, recovery) = manner(m, list)?;
    loop {
        let start = m.streams.position(id)?;
        let text = take_clause(m, id)?;
        let operators = chosen.as_ref().unwrap_or(m.scopes.for_reading());
        let error = match Reader::new().read(&text, &mut 0, &mut m.heap, operators, &options) {
            Ok(clause) => return answer(m, clause, (&text, start), target, list),
            Err(error) => error,
        };
        let file = m.streams.get(id)?.settings.file_name.as_ref().map(|path| path.display().to_string());
        if recovery == Recovery::Throw || error.kind == SyntaxErrorKind::OutOfMemory {
            let at = start.after(text.get(..error.span().start).unwrap_or(&text));
            let (kind, name) =
                file.map_or_else(|| ("stream", handles::known_as(&m.streams, id)), |file| ("file", file));
            let place = vec![name.into(), count(at.line), count(at.column as u64), count(at.chars)];
            return Err(syntax_error(m, &error, Part::Compound(kind, place)));
        }
        if recovery != Recovery::Fail {
            let name = format!("the text from line {} of {}", start.line, file.as_deref().unwrap_or("the input"));
            report::emit(m, error.to_diagnostic(&Source::new(name, text)));
        }
        if recovery != Recovery::ReportAndGoOn {
            return Ok(false);
        }
        m.poll()?;
    }
}

/// Reads the first term of a text.
fn parse(m: &mut Machine, source: Cell, target: Cell, list: Cell) -> Throws<bool> {
    let (options, chosen, recovery) = manner(m, list)?;
    let options = ReadOptions { optional_full_stop: true, ..options };
    let text = text::any(&m.heap, source, "text")?;
    let operators = chosen.as_ref().unwrap_or(m.scopes.for_reading());
    let error = match Reader::new().read(&text, &mut 0, &mut m.heap, operators, &options) {
        Ok(clause) => return answer(m, clause, (&text, Position::START), target, list),
        Err(error) => error,
    };
    match recovery {
        Recovery::Throw => {
            let at = text.get(..error.span().start).unwrap_or(&text).chars().count();
            let shown = m.heap.string(&format!("{} . ", &*text))?;
            return Err(syntax_error(m, &error, Part::Compound("string", vec![shown.into(), count(at as u64)])));
        }
        Recovery::Fail => {}
        _ => report::emit(m, error.to_diagnostic(&Source::new("the text", &*text))),
    }
    Ok(false)
}

fn convert(m: &mut Machine, term: Cell, text: Cell, options: Cell, as_string: bool) -> Throws<bool> {
    if !text.is_var() {
        return parse(m, text, term, options);
    }
    let quoted = WriteOptions { quoted: true, ..WriteOptions::default() };
    let mut written = String::new();
    Request::over(m, quoted, options)?.append(m, &mut written, term)?;
    let value = if as_string { m.heap.string(&written)? } else { m.heap.atom(&written)? };
    give(m, text, value)
}

fn atom_to_term(m: &mut Machine, [atom, term, bindings]: [Cell; 3]) -> Throws<bool> {
    let option = m.heap.structure("variable_names", &[bindings])?;
    let options = m.heap.list(&[option])?;
    parse(m, atom, term, options)
}
