//! Writing terms.
//!
//! A term becomes text in memory before any of it is written. Shared subterms can make that text
//! vast, so it is bounded by the memory limit and watched for the host's other limits.

use std::fmt;

use super::handles::{self, put};
use super::options::{boolean, name, one_of, settings};
use crate::builtins::text::with_buffer;
use crate::builtins::{args, builtins};
use crate::compile::Callee;
use crate::heap::{Atom, Cell, Functor, Heap, View};
use crate::stream::StreamId;
use crate::syntax::{Names, Operators, WriteOptions, Writer, is_variable_name};
use crate::term::OutOfMemory;
use crate::vm::{Exception, Machine, Outcome, Throws};

builtins! { "Writing terms";
    "write(@Term)" => |m, [term]| write(m, m.streams.current_output(), term, WriteOptions::WRITE),
        "Writes Term, without quotes.", "with_output_to(string(S), write('a b'+1)), S == \"a b+1\"";
    "write(+Stream, @Term)" => |m, [stream, term]| write(m, handles::output(m, stream)?, term, WriteOptions::WRITE),
        "As write/1, to Stream.", "with_output_to(string(S), write(current_output, [a])), S == \"[a]\"";
    "writeln(@Term)" => |m, [term]| write_line(m, m.streams.current_output(), term),
        "Writes Term and starts a new line.", "with_output_to(string(S), writeln(a)), S == \"a\\n\"";
    "writeln(+Stream, @Term)" => |m, [stream, term]| write_line(m, handles::output(m, stream)?, term),
        "As writeln/1, to Stream.", "with_output_to(string(S), writeln(current_output, a)), S == \"a\\n\"";
    "writeq(@Term)" => |m, [term]| write(m, m.streams.current_output(), term, WriteOptions::WRITEQ),
        "Writes Term so that it can be read back.", "with_output_to(string(S), writeq('a b')), S == \"'a b'\"";
    "writeq(+Stream, @Term)" => |m, [stream, term]| write(m, handles::output(m, stream)?, term, WriteOptions::WRITEQ),
        "As writeq/1, to Stream.", "with_output_to(string(S), writeq(current_output, 'A')), S == \"'A'\"";
    "write_canonical(@Term)" => |m, [term]| write(m, m.streams.current_output(), term, WriteOptions::CANONICAL),
        "Writes Term so that it can be read back whatever the operators are.",
        "with_output_to(string(S), write_canonical(X+_+X)), S == \"+(+(A,_),A)\"";
    "write_canonical(+Stream, @Term)" => |m, [stream, term]| write(m, handles::output(m, stream)?, term, WriteOptions::CANONICAL),
        "As write_canonical/1, to Stream.", "with_output_to(string(S), write_canonical(current_output, 1+2)), S == \"+(1,2)\"";
    "print(@Term)" => |m, [term]| print(m, m.streams.current_output(), term),
        "As writeq/1, except that the program's portray/1 writes each subterm for which it succeeds.",
        "assertz((portray(secret(_)) :- write(hidden))), with_output_to(string(S), print([secret(1)])), S == \"[hidden]\"";
    "print(+Stream, @Term)" => |m, [stream, term]| print(m, handles::output(m, stream)?, term),
        "As print/1, to Stream.", "with_output_to(string(S), print(current_output, 'A')), S == \"'A'\"";
    "write_term(@Term, +Options)" => |m, [term, options]| write_term(m, m.streams.current_output(), term, options),
        "Writes Term. The options are quoted, ignore_ops, numbervars, portray, max_depth, priority, spacing, variable_names, fullstop, nl, dotlists and no_lists.",
        "with_output_to(string(S), write_term(f(X, 'a b'), [quoted(true), variable_names(['X'=X])])), S == \"f(X,'a b')\"";
    "write_term(+Stream, @Term, +Options)" => |m, [stream, term, options]| write_term(m, handles::output(m, stream)?, term, options),
        "As write_term/2, to Stream.", "with_output_to(string(S), write_term(current_output, 1+2, [ignore_ops(true)])), S == \"+(1,2)\"";
    "$write_portrayed(+Stream, @Term, +Options, +Texts)" => write_portrayed, "", "";
}

/// How much text is made between two looks at the limits.
const POLL_BYTES: usize = 1 << 16;

/// A string that refuses to grow past the engine's limits.
struct Bounded<'a> {
    m: &'a Machine,
    text: &'a mut String,
    next_poll: usize,
    fault: Option<Exception>,
}

impl Bounded<'_> {
    #[cold]
    fn admit(&mut self, length: usize) -> Throws<()> {
        self.next_poll = length + POLL_BYTES;
        // The text is copied once it is complete.
        self.m.heap.ensure_room(2 * length)?;
        self.m.poll()
    }
}

impl fmt::Write for Bounded<'_> {
    #[inline]
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let length = self.text.len() + more.len();
        if length > self.next_poll
            && let Err(fault) = self.admit(length)
        {
            self.fault = Some(fault);
            return Err(fmt::Error);
        }
        match *more.as_bytes() {
            // Most tokens are one character, which is not worth a call to copy.
            [code] => self.text.push(char::from(code)),
            _ => self.text.push_str(more),
        }
        Ok(())
    }
}

/// Appends to `text` what `produce` writes, within the engine's limits.
pub fn bounded(m: &Machine, text: &mut String, produce: impl FnOnce(&mut dyn fmt::Write) -> fmt::Result) -> Throws<()> {
    let mut out = Bounded { m, next_poll: text.len() + POLL_BYTES, text, fault: None };
    produce(&mut out).map_err(|_| out.fault.unwrap_or_else(|| OutOfMemory.into()))
}

/// Appends `term` to `text`.
pub fn append_term(m: &Machine, text: &mut String, term: Cell, options: WriteOptions) -> Throws<()> {
    match term.view() {
        View::Int(value) => text.push_str(itoa::Buffer::new().format(value)),
        _ => bounded(m, text, |out| Writer::new(&m.heap, m.writing_operators(), options).write(out, term.deref()))?,
    }
    Ok(())
}

/// Writes what `produce` appends to a string. If that raises an error, nothing is written.
#[inline]
pub fn put_with(
    m: &mut Machine,
    id: StreamId,
    produce: impl FnOnce(&mut Machine, &mut String) -> Throws<()>,
) -> Throws<bool> {
    with_buffer(m, |m, text| {
        produce(m, text)?;
        m.heap.fuel.spend(text.len() / 64);
        put(m, id, text)
    })
}

fn write(m: &mut Machine, id: StreamId, term: Cell, options: WriteOptions) -> Throws<bool> {
    match term.view() {
        View::Atom(atom) if !options.quoted => put(m, id, &m.heap.text(atom)),
        View::String(text) if !options.quoted => put(m, id, &text),
        _ => put_with(m, id, |m, text| append_term(m, text, term, options)),
    }
}

fn write_line(m: &mut Machine, id: StreamId, term: Cell) -> Throws<bool> {
    write(m, id, term, WriteOptions::WRITE)?;
    put(m, id, "\n")
}

/// The module of the program's portray/1, if it has one. Sealed tests do not get a submission's
/// unasked: it could make a wrong answer print like the right one.
pub fn portray_module(m: &Machine) -> Option<Atom> {
    let functor = Functor::new(m.heap.atoms.find("portray")?, 1);
    let is_guarded = m.is_called_under_seal() && !m.db.released.contains(&functor);
    let hook = m.resolve_loaded(Callee { module: if is_guarded { m.context() } else { Atom::USER }, functor })?;
    (hook.clause_count() > 0 && (!is_guarded || hook.sealed.get())).then_some(hook.callee.module)
}

fn print(m: &mut Machine, id: StreamId, term: Cell) -> Outcome {
    if let Some(module) = portray_module(m) {
        let stream = handles::term(m, id)?;
        return m.call_system("$print", &[module.cell(), stream, term]);
    }
    write(m, id, term, WriteOptions::PRINT).map(Into::into)
}

/// What the options of write_term/2 ask for.
#[derive(Default)]
pub(super) struct Request {
    pub options: WriteOptions,
    pub names: Names<Cell>,
    pub portray: bool,
    /// Those of the option `module`.
    operators: Option<Operators>,
    newline: bool,
}

impl Request {
    pub fn parse(m: &Machine, list: Cell) -> Throws<Request> {
        Request::over(m, WriteOptions::default(), list)
    }

    /// The same, starting from `options`.
    pub fn over(m: &Machine, options: WriteOptions, list: Cell) -> Throws<Request> {
        let mut request = Request { options, ..Request::default() };
        let mut numbervars = None;
        for setting in settings(m, list)? {
            let (options, value) = (&mut request.options, setting.value);
            match &*setting.name {
                "quoted" => options.quoted = boolean(m, value)?,
                "ignore_ops" => options.ignore_ops = boolean(m, value)?,
                "numbervars" => numbervars = Some(boolean(m, value)?),
                "dotlists" => options.dotlists = boolean(m, value)?,
                "no_lists" => options.no_lists = boolean(m, value)?,

                "quote_non_ascii" => options.quote_wide = boolean(m, value)?,
                "character_escapes_unicode" => options.unicode_escapes = boolean(m, value)?,
                "fullstop" => options.full_stop = boolean(m, value)?,
                "nl" => request.newline = boolean(m, value)?,
                "module" => request.operators = Some(m.operators_of(args::atom(value)?)),
                "portray" | "portrayed" => request.portray = boolean(m, value)?,
                "max_depth" => options.max_depth = args::integer(value)?.try_into().unwrap_or(0),
                "spacing" => {
                    options.spacing = one_of(m, value, "spacing", &[("standard", false), ("next_argument", true)])?
                }
                "priority" => options.priority = super::operators::priority(value)?,
                "variable_names" => request.name_variables(m, value)?,
                _ => {}
            }
        }
        request.options.numbervars = numbervars.unwrap_or(request.portray);
        Ok(request)
    }

    fn name_variables(&mut self, m: &Machine, bindings: Cell) -> Throws<()> {
        for binding in args::list(bindings)? {
            let [label, variable] =
                binding.unpack(Atom::EQUALS).ok_or_else(|| Exception::expected("variable_assignment", binding))?;
            let text = name(m, label)?;
            if !is_variable_name(&text) {
                return Err(Exception::domain("variable_name", label));
            }
            if variable.is_var() {
                self.names.entry(variable.deref()).or_insert_with(|| text.to_string());
            }
        }
        Ok(())
    }

    pub fn writer<'a>(&'a self, m: &'a Machine) -> Writer<'a, Heap> {
        let operators = self.operators.as_ref().unwrap_or(m.writing_operators());
        Writer::new(&m.heap, operators, self.options).with_names(&self.names)
    }

    pub fn append(&self, m: &Machine, text: &mut String, term: Cell) -> Throws<()> {
        bounded(m, text, |out| self.writer(m).write(out, term.deref()))?;
        if self.newline {
            text.push('\n');
        } else if self.options.full_stop {
            text.push(' ');
        }
        Ok(())
    }
}

fn write_term(m: &mut Machine, id: StreamId, term: Cell, options: Cell) -> Outcome {
    let request = Request::parse(m, options)?;
    if request.portray
        && let Some(module) = portray_module(m)
    {
        let stream = handles::term(m, id)?;
        return m.call_system("$portray", &[module.cell(), stream, term, options]);
    }
    put_with(m, id, |m, text| request.append(m, text, term)).map(Into::into)
}

/// Writes a term in which variables stand for the subterms that portray/1 has made into text.
fn write_portrayed(m: &mut Machine, [stream, term, options, texts]: [Cell; 4]) -> Throws<bool> {
    let mut request = Request::parse(m, options)?;
    for [variable, text] in texts.items().filter_map(|pair| pair.unpack(Atom::MINUS)) {
        request.names.insert(variable.deref(), name(m, text)?.to_string());
    }
    put_with(m, handles::output(m, stream)?, |m, text| request.append(m, text, term))
}
