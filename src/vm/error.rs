//! Errors on their way to becoming terms, and the other ways for a goal to stop.

use super::{Limit, Machine};
use crate::arith::ArithError;
use crate::heap::{Atom, Cell, Functor, Heap};
use crate::term::{Number, OutOfMemory, Term};

/// The result of something that can raise an exception.
pub type Throws<T> = Result<T, Exception>;

/// Why a goal has stopped without succeeding or failing.
#[derive(Clone, Debug)]
pub enum Stop {
    /// Nothing caught this ball.
    Uncaught(Term),
    /// The program called halt/1.
    Halt(i32),
    /// One of the host's limits was reached.
    Limit(Limit),
    /// Whoever was reading standard output has gone.
    OutputClosed,
}

/// An exception that is about to be thrown. It may hold cells, so it is never kept.
pub struct Exception(pub(super) Box<Fault>);

pub(super) enum Fault {
    Ball(Cell),
    /// `error(Formal, context(Culprit, Message))`.
    Error {
        formal: Part,
        culprit: Option<Part>,
        message: Option<Part>,
    },
    /// Something that catch/3 cannot catch.
    Stop(Stop),
}

/// A term, described so that making an error needs no access to the heap.
#[derive(Clone)]
pub enum Part {
    Cell(Cell),
    Atom(std::borrow::Cow<'static, str>),
    Term(Term),
    Compound(&'static str, Vec<Part>),
}

impl From<Cell> for Part {
    fn from(cell: Cell) -> Part {
        Part::Cell(cell)
    }
}

impl From<Atom> for Part {
    fn from(atom: Atom) -> Part {
        Part::Cell(atom.cell())
    }
}

impl From<&'static str> for Part {
    fn from(name: &'static str) -> Part {
        Part::Atom(name.into())
    }
}

impl From<String> for Part {
    fn from(name: String) -> Part {
        Part::Atom(name.into())
    }
}

impl From<Term> for Part {
    fn from(term: Term) -> Part {
        Part::Term(term)
    }
}

impl From<Number> for Part {
    fn from(number: Number) -> Part {
        Part::Term(Term::number(number))
    }
}

impl From<Functor> for Part {
    /// `Name/Arity`.
    fn from(functor: Functor) -> Part {
        Part::indicator(functor.name(), functor.arity())
    }
}

impl Part {
    /// `Name/Arity`.
    pub fn indicator(name: impl Into<Part>, arity: usize) -> Part {
        Part::Compound("/", vec![name.into(), Cell::count(arity).into()])
    }

    /// `Module:Part`.
    #[must_use]
    pub fn qualified(self, module: Atom) -> Part {
        Part::Compound(":", vec![module.into(), self])
    }

    pub fn build(&self, heap: &mut Heap) -> Result<Cell, OutOfMemory> {
        match self {
            Part::Cell(cell) => Ok(*cell),
            Part::Atom(name) => heap.atom(name),
            Part::Term(term) => heap.import(term),
            Part::Compound(name, args) => {
                let args = args.iter().map(|arg| arg.build(heap)).collect::<Result<Vec<_>, _>>()?;
                heap.structure(name, &args)
            }
        }
    }
}

impl Exception {
    /// Any term, as by throw/1.
    pub fn ball(ball: Cell) -> Exception {
        Exception(Box::new(Fault::Ball(ball)))
    }

    /// `error(Formal, _)`. The machine names the running built-in in the context.
    #[cold]
    pub fn error(formal: impl Into<Part>) -> Exception {
        Exception(Box::new(Fault::Error { formal: formal.into(), culprit: None, message: None }))
    }

    /// An error whose formal term is `name(args...)`.
    #[cold]
    pub fn formal<const N: usize>(name: &'static str, args: [Part; N]) -> Exception {
        Exception::error(Part::Compound(name, args.into()))
    }

    pub fn instantiation() -> Exception {
        Exception::error("instantiation_error")
    }

    pub fn uninstantiation(culprit: Cell) -> Exception {
        Exception::formal("uninstantiation_error", [culprit.into()])
    }

    pub fn type_error(expected: &'static str, culprit: impl Into<Part>) -> Exception {
        Exception::formal("type_error", [expected.into(), culprit.into()])
    }

    /// A type error, or an instantiation error if the culprit is unbound.
    #[cold]
    pub fn expected(expected: &'static str, culprit: Cell) -> Exception {
        if culprit.is_var() { Exception::instantiation() } else { Exception::type_error(expected, culprit) }
    }

    pub fn domain(domain: &'static str, culprit: impl Into<Part>) -> Exception {
        Exception::formal("domain_error", [domain.into(), culprit.into()])
    }

    pub fn existence(kind: &'static str, culprit: impl Into<Part>) -> Exception {
        Exception::formal("existence_error", [kind.into(), culprit.into()])
    }

    pub fn permission(action: &'static str, kind: &'static str, culprit: impl Into<Part>) -> Exception {
        Exception::formal("permission_error", [action.into(), kind.into(), culprit.into()])
    }

    pub fn representation(what: &'static str) -> Exception {
        Exception::formal("representation_error", [what.into()])
    }

    pub fn resource(what: &'static str) -> Exception {
        Exception::formal("resource_error", [what.into()])
    }

    /// `unsupported(Feature)`, for a part of SWI-Prolog that Hornbook leaves out.
    pub fn unsupported(feature: impl Into<Part>) -> Exception {
        Exception::formal("unsupported", [feature.into()])
    }

    /// Whether a built-in raised it over what it was given, as against running out of something.
    pub(super) fn is_about_arguments(&self) -> bool {
        matches!(&*self.0, Fault::Error { formal, .. } if !matches!(formal, Part::Compound("resource_error", _)))
    }

    pub(super) fn is_resource_error(&self) -> bool {
        matches!(&*self.0, Fault::Error { .. }) && !self.is_about_arguments()
    }

    /// Adds the message of the error's context.
    #[must_use]
    pub fn with_message(self, text: impl Into<String>) -> Exception {
        self.with_detail(text.into().into())
    }

    /// Adds a term in the place of that message.
    #[must_use]
    pub fn with_detail(mut self, detail: Part) -> Exception {
        if let Fault::Error { message, .. } = &mut *self.0 {
            *message = Some(detail);
        }
        self
    }

    /// Names the built-in in the error's context, unless one is named already.
    #[must_use]
    pub fn blaming(self, indicator: impl Into<Part>) -> Exception {
        self.in_context(indicator.into().qualified(Atom::SYSTEM))
    }

    /// The same, for something that is not in the module `system`.
    #[must_use]
    pub(super) fn in_context(mut self, indicator: Part) -> Exception {
        if let Fault::Error { culprit: culprit @ None, .. } = &mut *self.0 {
            *culprit = Some(indicator);
        }
        self
    }
}

impl From<Stop> for Exception {
    fn from(stop: Stop) -> Exception {
        Exception(Box::new(Fault::Stop(stop)))
    }
}

impl From<OutOfMemory> for Exception {
    #[cold]
    fn from(_: OutOfMemory) -> Exception {
        Exception::resource("memory")
    }
}

impl From<ArithError> for Exception {
    #[cold]
    fn from(error: ArithError) -> Exception {
        let function = error.function();
        let exception = match error {
            ArithError::Type { expected, culprit, .. } => Exception::type_error(expected, *culprit),
            ArithError::Domain { domain, culprit, .. } => Exception::domain(domain, *culprit),
            ArithError::Evaluation(what) => Exception::formal("evaluation_error", [what.name().into()]),
            ArithError::TooLarge => {
                Exception::from(OutOfMemory).with_message("the integer is too large for this operation")
            }
            ArithError::Unsupported(feature) => Exception::unsupported(feature),
        };
        match function {
            Some(function) => exception.in_context(Part::indicator(function.name(), function.arity())),
            None => exception,
        }
    }
}

impl Machine {
    /// The ball that `exception` stands for, or why it is not one.
    pub fn ball_of(&mut self, exception: Exception) -> Result<Result<Cell, Stop>, OutOfMemory> {
        let (formal, culprit, message) = match *exception.0 {
            Fault::Ball(ball) => return Ok(Ok(ball)),
            Fault::Stop(stop) => return Ok(Err(stop)),
            Fault::Error { formal, culprit, message } => (formal, culprit, message),
        };
        let heap = &mut self.heap;
        let mut build = |part: Option<Part>| match part {
            Some(part) => part.build(heap),
            None => heap.var(),
        };
        let (formal, context) = (build(Some(formal))?, [build(culprit)?, build(message)?]);
        let context = heap.compound(Atom::CONTEXT, &context)?;
        heap.compound(Atom::ERROR, &[formal, context]).map(Ok)
    }
}
