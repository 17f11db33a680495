//! format/2, and sending output to text instead of a stream.

use super::handles::{self, metered};
use super::write::{Request, append_term, portray_module, put_with};
use crate::builtins::text::{self, Kind};
use crate::builtins::{args, builtins};
use crate::format::{self, FormatError, Style};
use crate::heap::{Atom, Cell};
use crate::stream::StreamId;
use crate::syntax::WriteOptions;
use crate::term::Number;
use crate::vm::{Exception, Machine, Outcome, Throws, strip_module};

builtins! { "Formatted output";
    "format(+Format)" => |m, [template]| format(m, Target::current(m), template, Cell::NIL),
        "As format/2, with no arguments.", "with_output_to(string(S), format(\"a~n\")), S == \"a\\n\"";
    "format(+Format, :Arguments)" => |m, [template, arguments]| format(m, Target::current(m), template, arguments),
        "Writes Format with its directives filled in: ~w writes, ~q quotes, ~p prints, ~a and ~s are text, ~d and ~2f are numbers, ~n is a new line, and ~t and ~20| make columns.",
        "with_output_to(string(S), format(\"~w is ~2f\", [pi, 3.14159])), S == \"pi is 3.14\"";
    "format(+Output, +Format, :Arguments)" => |m, [output, template, arguments]| format(m, Target::parse(m, output)?, template, arguments),
        "As format/2, to a stream or to atom(A), string(S), codes(Codes) or chars(Chars).",
        "format(atom(A), \"~a~t~6|~d\", [ab, 12]), A == 'ab    12'";
    "$format_rendered(+Output, +Format, +Arguments)" => format_rendered, "", "";
    "$begin_capture(+Output, -Previous, -Stream)" => begin_capture, "", "";
    "$captured(+Stream, +Output)" => captured, "", "";
}

/// Where output goes.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Stream(StreamId),
    /// A term such as `atom(A)` or `codes(Codes, Tail)`.
    Text(crate::heap::Compound, Cell),
}

impl Target {
    fn current(m: &Machine) -> Target {
        Target::Stream(m.streams.current_output())
    }

    pub fn parse(m: &Machine, output: Cell) -> Throws<Target> {
        let Some(sink) = output.as_compound() else {
            return handles::output(m, output).map(Target::Stream);
        };
        match (&*m.heap.text(sink.name()), sink.arity()) {
            ("atom" | "string", 1) | ("codes" | "chars", 1 | 2) => Ok(Target::Text(sink, output)),
            _ => Err(Exception::type_error("output", output)),
        }
    }

    pub fn deliver(self, m: &mut Machine, text: &str) -> Throws<bool> {
        let sink = match self {
            Target::Stream(id) => return handles::put(m, id, text),
            Target::Text(sink, _) => sink,
        };
        let kind = match &*m.heap.text(sink.name()) {
            "atom" => Kind::Atom,
            "string" => Kind::String,
            "codes" => Kind::Codes,
            _ => Kind::Chars,
        };
        let mut value = kind.build(&mut m.heap, text)?;
        if let Some(tail) = sink.args().nth(1) {
            value = m.heap.list_with_tail(&args::list(value)?, tail)?;
        }
        Ok(m.unify(sink.arg(0), value))
    }
}

/// The arguments of one call.
struct Arguments<'a> {
    m: &'a mut Machine,
    terms: &'a [Cell],
    /// Whether Prolog has replaced the arguments of `~p` and `~@` by their text.
    rendered: bool,
}

enum Fault {
    Template(FormatError),
    Argument(Exception),
}

impl From<FormatError> for Fault {
    fn from(error: FormatError) -> Fault {
        Fault::Template(error)
    }
}

impl Arguments<'_> {
    fn append(&self, index: usize, style: Style, out: &mut String) -> Throws<bool> {
        let (m, term) = (&*self.m, self.terms[index]);
        let options = match style {
            Style::Quoted => WriteOptions::WRITEQ,
            Style::Canonical => WriteOptions::CANONICAL,
            Style::Print if !self.rendered => WriteOptions::PRINT,
            Style::Atomic if !term.is_atomic() || term.is_nil() => return Ok(false),
            Style::Write | Style::Print | Style::Call | Style::Atomic => WriteOptions::WRITE,
            Style::Options => {
                return Request::parse(m, self.terms[index + 1])?.append(m, out, term).map(|()| true);
            }
            Style::Text => {
                return Ok(text::not_number(&m.heap, term).map(|text| out.push_str(&text)).is_ok());
            }
        };
        match term.as_atom() {
            Some(atom) if !options.quoted => out.push_str(&m.heap.text(atom)),
            _ => append_term(m, out, term, options)?,
        }
        Ok(true)
    }

    fn fill(mut self, template: &str, column: usize, out: &mut String) -> Throws<()> {
        let room = self.m.heap.room() / 2;
        format::format(template, &mut self, column, room, out).map_err(|fault| match fault {
            Fault::Argument(exception) => exception,
            Fault::Template(error) => match error {
                FormatError::Format(message) => Exception::formal("format", [message.into()]),
                FormatError::ArgumentType { directive, index } => {
                    Exception::formal("format_argument_type", [directive.to_string().into(), self.terms[index].into()])
                }
                FormatError::UnknownDirective(letter) => Exception::existence("format_character", letter.to_string()),
                FormatError::Radix(radix) => Exception::domain("radix", Number::Int(radix as i64)),
                FormatError::CodePoint => Exception::representation("code_point"),
                FormatError::TooLarge => Exception::resource("memory"),
            },
        })
    }

    fn send(self, target: Target, template: &str) -> Throws<bool> {
        let Arguments { m, terms, rendered } = self;
        let Target::Stream(id) = target else {
            return text::with_buffer(m, |m, text| {
                Arguments { m, terms, rendered }.fill(template, 0, text)?;
                target.deliver(m, text)
            });
        };
        let column = m.streams.position(id)?.column;
        let mut result = Ok(());
        // The text that comes before a fault in the template is written.
        put_with(m, id, |m, text| {
            result = Arguments { m, terms, rendered }.fill(template, column, text);
            Ok(())
        })?;
        result.map(|()| true)
    }
}

impl format::Arguments for Arguments<'_> {
    type Error = Fault;

    fn count(&self) -> usize {
        self.terms.len()
    }

    fn integer(&self, index: usize) -> Option<i64> {
        self.terms[index].as_i64()
    }

    #[inline]
    fn evaluate(&mut self, index: usize) -> Result<Number, Fault> {
        self.m.evaluate(self.terms[index]).map_err(Fault::Argument)
    }

    fn write(&mut self, index: usize, style: Style, out: &mut String, _: usize) -> Result<bool, Fault> {
        self.append(index, style, out).map_err(Fault::Argument)
    }
}

fn format(m: &mut Machine, target: Target, template: Cell, arguments: Cell) -> Outcome {
    let text = text::not_number(&m.heap, template)?;
    let (arguments, module) = strip_module(arguments, m.context());
    let terms: smallvec::SmallVec<[Cell; 8]> = match arguments.is_list() {
        true => arguments.items().collect(),
        false => smallvec::smallvec![arguments],
    };
    let callbacks = match memchr::memchr2(b'p', b'@', text.as_bytes()).is_some() {
        true => format::callbacks(&text),
        false => Vec::new(),
    };
    let portrayer = callbacks.iter().any(|&(_, style)| style != Style::Call).then(|| portray_module(m)).flatten();
    if portrayer.is_none() && !callbacks.iter().any(|&(_, style)| style == Style::Call) {
        return Arguments { m, terms: &terms, rendered: false }.send(target, &text).map(Into::into);
    }
    let mut callbacks = callbacks.into_iter().peekable();
    let jobs = m.heap.list_of(terms.iter().enumerate(), |heap, (index, &term)| {
        match callbacks.next_if(|&(wanted, _)| wanted == index) {
            Some((_, Style::Call)) => heap.compound(Atom::CALL, &[module.cell(), term]),
            Some(_) if let Some(module) = portrayer => heap.structure("print", &[module.cell(), term]),
            Some(_) => heap.structure("print", &[term]),
            None => heap.structure("keep", &[term]),
        }
    })?;
    let output = match target {
        Target::Stream(id) => handles::term(m, id)?,
        Target::Text(_, output) => output,
    };
    m.call_system("$format_calling", &[output, template, jobs])
}

fn format_rendered(m: &mut Machine, [output, template, arguments]: [Cell; 3]) -> Throws<bool> {
    let (target, template) = (Target::parse(m, output)?, text::not_number(&m.heap, template)?);
    Arguments { m, terms: &args::list(arguments)?, rendered: true }.send(target, &template)
}

/// Makes current the stream that collects the text for `output`, or `output` if it is a stream.
fn begin_capture(m: &mut Machine, [output, previous, stream]: [Cell; 3]) -> Throws<bool> {
    let id = match Target::parse(m, output)? {
        Target::Stream(id) => id,
        Target::Text(..) => metered(m, |streams| Ok(streams.open_memory()))?,
    };
    let (old, new) = (handles::term(m, m.streams.current_output())?, handles::term(m, id)?);
    m.streams.set_output(id)?;
    Ok(m.unify(previous, old) && m.unify(stream, new))
}

fn captured(m: &mut Machine, [stream, output]: [Cell; 2]) -> Throws<bool> {
    let target @ Target::Text(..) = Target::parse(m, output)? else {
        return Ok(true);
    };
    let text = m.streams.close_memory(handles::output(m, stream)?)?;
    target.deliver(m, &text)
}
