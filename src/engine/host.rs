//! Rust closures as predicates. The host's code runs only inside `shielded`, so a panic there
//! becomes an exception and never unwinds through the machine.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use super::convert::import_all;
use super::{Engine, Error, FromTerm, Result, ToTerm};
use crate::builtins::define;
use crate::compile::Callee;
use crate::database::Definition;
use crate::heap::{Atom, Functor};
use crate::term::Term;
use crate::vm::{Attempt, Exception, Machine, Native, Outcome, Throws};

/// What a host predicate does when it is called.
type Body = RefCell<Box<dyn FnMut(&mut Machine) -> Outcome + Send>>;

impl Engine {
    /// Defines a predicate that succeeds when `test` returns true. A tuple takes several arguments.
    ///
    /// An argument that does not fit its type raises a type error or an instantiation error. An
    /// `Err` is thrown in Prolog, and so is a panic, as `error(host_panic(Message), _)`.
    ///
    /// ```
    /// # let mut engine = hornbook::Engine::new()?;
    /// engine.define_test("divides", |(d, n): (u64, u64)| Ok(n.checked_rem(d) == Some(0)))?;
    /// assert!(engine.query("divides(3, 12), \\+ divides(5, 12)").holds()?);
    /// # Ok::<(), hornbook::Error>(())
    /// ```
    pub fn define_test<In: FromTerm>(
        &mut self,
        name: &str,
        mut test: impl FnMut(In) -> Result<bool> + Send + 'static,
    ) -> Result<()> {
        self.define(name, In::ARITY, move |m| Ok(call(m, &mut test)?.into()))
    }

    /// Defines a predicate whose first arguments are `function`'s input, and whose last are unified
    /// with its result. Tuples give several of either, and `()` gives none.
    ///
    /// ```
    /// # let mut engine = hornbook::Engine::new()?;
    /// engine.define_function("shout", |text: String| Ok(text.to_uppercase()))?;
    /// assert!(engine.query("shout(hello, 'HELLO')").holds()?);
    /// # Ok::<(), hornbook::Error>(())
    /// ```
    pub fn define_function<In: FromTerm, Out: ToTerm>(
        &mut self,
        name: &str,
        mut function: impl FnMut(In) -> Result<Out> + Send + 'static,
    ) -> Result<()> {
        self.define(name, In::ARITY + Out::ARITY, move |m| {
            let results = call(m, |input| function(input)?.to_arguments())?;
            Ok(unify_results(m, &results)?.into())
        })
    }

    /// The same, with a solution for each item of an iterator, taken only when Prolog backtracks.
    /// An `Option` gives at most one solution.
    ///
    /// ```
    /// # let mut engine = hornbook::Engine::new()?;
    /// engine.define_relation("multiple", |n: u64| Ok((1..).map(move |k| k * n)))?;
    /// assert_eq!(engine.query("multiple(7, M), M > 20").value("M")?, Some(21));
    /// # Ok::<(), hornbook::Error>(())
    /// ```
    pub fn define_relation<In: FromTerm, Solutions>(
        &mut self,
        name: &str,
        mut relation: impl FnMut(In) -> Result<Solutions> + Send + 'static,
    ) -> Result<()>
    where
        Solutions: IntoIterator<Item: ToTerm + 'static, IntoIter: Send + 'static>,
    {
        self.define_fallible_relation(name, move |input| Ok(relation(input)?.into_iter().map(Ok)))
    }

    /// The same, for an iterator that can fail, such as the rows of a database. An item that is an
    /// `Err` is thrown.
    pub fn define_fallible_relation<In: FromTerm, Out: ToTerm, Solutions>(
        &mut self,
        name: &str,
        mut relation: impl FnMut(In) -> Result<Solutions> + Send + 'static,
    ) -> Result<()>
    where
        Solutions: IntoIterator<Item = Result<Out>, IntoIter: Send + 'static>,
    {
        self.define(name, In::ARITY + Out::ARITY, move |m| {
            let solutions = call(m, |input| Ok(relation(input)?.into_iter()))?;
            let mut solutions = ShieldedDrop(Some(solutions));
            m.generate(move |m: &mut Machine| {
                m.labour(1)?;
                let (results, more) = shielded(m, || solutions.next_arguments())?;
                let found = results.map_or(Ok(false), |results| unify_results(m, &results))?;
                let step = found.into();
                Ok(Attempt { step, more })
            })
        })
    }

    fn define(
        &mut self,
        name: &str,
        arity: usize,
        body: impl FnMut(&mut Machine) -> Outcome + Send + 'static,
    ) -> Result<()> {
        let m = &mut *self.m;
        install(m, name, arity, RefCell::new(Box::new(body))).map_err(|error| Error::raised(m, error))
    }
}

pub(super) fn user_predicate(m: &mut Machine, name: &str, arity: usize) -> Throws<Callee> {
    Ok(Callee { module: Atom::USER, functor: Functor::new(m.heap.intern(name)?, arity) })
}

fn install(m: &mut Machine, name: &str, arity: usize, body: Body) -> Throws<()> {
    let callee = user_predicate(m, name, arity)?;
    let procedure = m.procedure(callee);
    // This refuses the names that no program may take, and displaces the library's definition.
    define::own_procedure(m, callee)?;
    procedure.declare(|properties| properties.dynamic = false);
    let native = Native { function: run_body, state: Box::new(body) };
    m.db.define(&procedure, Definition::Native(Rc::new(native)));
    Ok(())
}

/// The built-in behind every host predicate.
fn run_body(m: &mut Machine) -> Outcome {
    let callee = m.running().callee;
    if let Some(Definition::Native(native)) = m.resolve_loaded(callee).map(|own| own.definition())
        && let Some(native) = native.downcast_ref::<Native>()
        && let Some(body) = native.state.downcast_ref::<Body>()
    {
        let outcome = body.borrow_mut()(m)?;
        // The closure may have been slow, and limits are otherwise checked only now and then.
        m.poll()?;
        return Ok(outcome);
    }
    Err(Exception::existence("procedure", callee.functor))
}

/// Gives `function` the running predicate's first arguments.
fn call<In: FromTerm, T>(m: &mut Machine, function: impl FnOnce(In) -> Result<T>) -> Throws<T> {
    let inputs = m.arg_slice()[..In::ARITY].iter().map(|arg| arg.deref());
    let inputs = Term::from_view_all(&m.heap, inputs)?;
    shielded(m, || function(In::from_arguments(&inputs)?))
}

/// Unifies the running predicate's last arguments with `results`.
fn unify_results(m: &mut Machine, results: &[Term]) -> Throws<bool> {
    let results = import_all(&mut m.heap, results.iter())?;
    let first = m.arg_slice().len().saturating_sub(results.len());
    let mut results = results.into_iter().zip(first..);
    Ok(results.all(|(result, index)| m.unify(m.arg_slice()[index], result)))
}

fn shielded<T>(m: &mut Machine, host_code: impl FnOnce() -> Result<T>) -> Throws<T> {
    let result = catch_unwind(AssertUnwindSafe(host_code)).unwrap_or_else(|panic| {
        let message =
            (panic.downcast_ref::<String>().map(String::as_str)).or_else(|| panic.downcast_ref::<&str>().copied());
        let message = Term::string(message.unwrap_or_default());
        Err(Error::formal(Term::compound("host_panic", [message])))
    });
    result.map_err(|error| error.into_exception(m))
}

/// A host's iterator, which the machine drops in the middle of a cut.
struct ShieldedDrop<I>(Option<I>);

impl<Out: ToTerm, I: Iterator<Item = Result<Out>>> ShieldedDrop<I> {
    /// The next solution, and whether there may be another.
    fn next_arguments(&mut self) -> Result<(Option<Vec<Term>>, bool)> {
        let next = self.0.as_mut().and_then(Iterator::next).transpose()?;
        let is_spent = (self.0.as_ref()).is_none_or(|rest| rest.size_hint().1 == Some(0));
        let more = next.is_some() && !is_spent;
        Ok((next.map(|item| item.to_arguments()).transpose()?, more))
    }
}

impl<I> Drop for ShieldedDrop<I> {
    fn drop(&mut self) {
        // The panic hook has reported it, and a cut has no way to throw.
        let _ = catch_unwind(AssertUnwindSafe(|| self.0 = None));
    }
}
