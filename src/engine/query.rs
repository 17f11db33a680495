//! A query as an iterator. Its goal is opened by the first request for an answer.

use smallvec::SmallVec;

use super::convert::import_all;
use super::running::Running;
use super::{Answer, Engine, Error, FromTerm, Prepared, Result, ToTerm};
use crate::heap::{Atom, Cell, Heap};
use crate::lint;
use crate::term::{OutOfMemory, Term};
use crate::vm::{Machine, Stop, Throws};

/// The answers to a goal, each found when it is asked for. An error is the last item.
///
/// Dropping the query cuts the goal and runs its cleanups.
#[must_use = "a query does nothing until an answer is asked for"]
pub struct Query<'a> {
    engine: &'a mut Engine,
    state: State,
}

enum State {
    /// Not started, with the values that some of its variables have been given.
    Ready(Prepared, Parameters),
    Open(Prepared, Running),
    Refused(Error),
    Over,
}

type Parameters = SmallVec<[(usize, Term); 4]>;

impl<'a> Query<'a> {
    pub(super) fn new(engine: &'a mut Engine, prepared: Result<Prepared>) -> Self {
        let ready = |prepared| State::Ready(prepared, Parameters::new());
        let state = prepared.map_or_else(State::Refused, ready);
        Query { engine, state }
    }

    /// Gives one of the query's variables a value. It is bound as a term and never read as text,
    /// so it needs no quoting.
    pub fn bind(mut self, name: &str, value: impl ToTerm) -> Self {
        let bound = match &mut self.state {
            State::Ready(prepared, parameters) => prepared.index_of(name).and_then(|index| {
                parameters.retain(|(earlier, _)| *earlier != index);
                parameters.push((index, value.to_term()?));
                Ok(())
            }),
            State::Open(..) | State::Over => Err(Error::Started(name.to_owned())),
            State::Refused(_) => Ok(()),
        };
        if let Err(error) = bound {
            self.state = State::Refused(self.finish().err().unwrap_or(error));
        }
        self
    }

    /// The first answer, if there is one.
    pub fn first(mut self) -> Result<Option<Answer>> {
        let answer = self.next().transpose()?;
        self.finish().map(|()| answer)
    }

    /// Whether there is an answer.
    pub fn holds(mut self) -> Result<bool> {
        let solved = self.advance()?;
        self.finish().map(|()| solved)
    }

    /// The value of a variable in the first answer, if there is an answer.
    pub fn value<T: FromTerm>(mut self, name: &str) -> Result<Option<T>> {
        let value = self.next_value(name)?;
        self.finish().map(|()| value)
    }

    /// The values of a variable in all the answers.
    pub fn values<T: FromTerm>(mut self, name: &str) -> Result<Vec<T>> {
        std::iter::from_fn(|| self.next_value(name).transpose()).collect()
    }

    /// Whether it is certain, without any more search, that no answer is left.
    pub fn is_finished(&self) -> bool {
        match &self.state {
            State::Open(_, running) => running.run.is_finished(&self.engine.m),
            State::Ready(..) | State::Refused(_) => false,
            State::Over => true,
        }
    }

    /// Cuts the goal as dropping it does, and reports an error from its cleanups.
    pub fn close(mut self) -> Result<()> {
        self.finish()
    }

    pub(crate) fn machine(&mut self) -> &mut Machine {
        &mut self.engine.m
    }

    /// The next answer, and the same with the text of the program's portray/1 in it, if it has one.
    #[cfg(feature = "cli")]
    pub(crate) fn next_portrayed(&mut self) -> Result<Option<(Answer, Option<Answer>)>> {
        self.next_with(|m, query, running| {
            let plain = answer(m, query, running)?;
            let is_portrayed = plain.bytes() > 0 && crate::builtins::io::write::portray_module(m).is_some();
            Ok((plain, if is_portrayed { answer_by("$portrayed_answer", m, query, running)? } else { None }))
        })
    }

    pub(crate) fn finish(&mut self) -> Result<()> {
        let State::Open(prepared, running) = std::mem::replace(&mut self.state, State::Over) else {
            return Ok(());
        };
        let m = &mut *self.engine.m;
        (running.close(m)).map_err(|stop| Error::stopped(m, stop, prepared.place()))
    }

    /// Ends the query with the error for `stop`, which wins over any from the cleanups.
    fn abandon(&mut self, stop: Stop) -> Error {
        let place = match &self.state {
            State::Open(prepared, _) => prepared.place(),
            _ => None,
        };
        let error = Error::stopped(&mut self.engine.m, stop, place);
        let _ = self.finish();
        error
    }

    /// Finds the next solution. Unless there is one, the query is over.
    fn advance(&mut self) -> Result<bool> {
        if !matches!(self.state, State::Open(..)) {
            match std::mem::replace(&mut self.state, State::Over) {
                State::Ready(prepared, parameters) => {
                    let build = |engine: &mut Engine| goal(engine, &prepared, &parameters);
                    let opened = Running::open(self.engine, build);
                    self.state = State::Open(prepared, opened.map_err(|stop| self.abandon(stop))?);
                }
                State::Refused(error) => return Err(error),
                State::Open(..) | State::Over => {}
            }
        }
        let State::Open(_, running) = &mut self.state else {
            return Ok(false);
        };
        let solved = running.next_solution(&mut self.engine.m);
        // The query may have loaded files.
        lint::check_program(&mut self.engine.m);
        match solved {
            Ok(true) => Ok(true),
            Ok(false) => self.finish().map(|()| false),
            Err(stop) => Err(self.abandon(stop)),
        }
    }

    /// What `read` makes of the next solution.
    fn next_with<T>(
        &mut self,
        read: impl FnOnce(&mut Machine, &Prepared, &mut Running) -> Result<T, Stop>,
    ) -> Result<Option<T>> {
        self.advance()?;
        let State::Open(prepared, running) = &mut self.state else {
            return Ok(None);
        };
        let solution = read(&mut self.engine.m, prepared, running);
        solution.map(Some).map_err(|stop| self.abandon(stop))
    }

    /// Copies only one variable's value out of the next solution.
    fn next_value<T: FromTerm>(&mut self, name: &str) -> Result<Option<T>> {
        let index = match &self.state {
            State::Ready(prepared, _) | State::Open(prepared, _) => prepared.index_of(name)?,
            State::Refused(_) | State::Over => return self.advance().map(|_| None),
        };
        let value = self.next_with(|m, _, running| {
            let value = running.run.kept().arg(index).unwrap_or(Cell::NIL);
            (m.heap.export(value)).map_err(|error| m.uncaught(error.into()))
        })?;
        value.as_ref().map(T::from_term).transpose()
    }
}

impl Iterator for Query<'_> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Result<Answer>> {
        self.next_with(answer).transpose()
    }
}

impl std::iter::FusedIterator for Query<'_> {}

impl Drop for Query<'_> {
    fn drop(&mut self) {
        // There is nobody to tell; `close` is for a host that wants to know.
        let _ = self.finish();
    }
}

/// The goal, and a compound of its variables.
fn goal(engine: &mut Engine, query: &Prepared, parameters: &Parameters) -> Throws<(Cell, Cell)> {
    let heap = &mut engine.m.heap;
    let mut values = (query.variables().map(|_| heap.var())).collect::<Result<SmallVec<[Cell; 8]>, _>>()?;
    let given = import_all(heap, parameters.iter().map(|(_, value)| value))?;
    for (&(index, _), value) in parameters.iter().zip(given) {
        values[index] = value;
    }
    let variables = heap.compound(Atom::CALL, &values)?;
    Ok((query.instantiate(engine, &values)?, variables))
}

/// Copies the solution that `running` has just found.
fn answer(m: &mut Machine, query: &Prepared, running: &mut Running) -> Result<Answer, Stop> {
    let values = running.run.kept();
    let is_constrained = m.has_coroutines() && values.subterms().any(|term| term.attributes().is_some());
    if is_constrained && let Some(answer) = answer_by("$answer_goals", m, query, running)? {
        return Ok(answer);
    }
    let terms = export(&m.heap, running.run.kept(), Cell::NIL).map_err(|error| m.uncaught(error.into()))?;
    Ok(Answer::new(query.clone(), terms))
}

/// The same as the system's `name(Values, Copy, Goals)` gives it, unless that fails.
fn answer_by(
    name: &'static str,
    m: &mut Machine,
    query: &Prepared,
    running: &mut Running,
) -> Result<Option<Answer>, Stop> {
    let values = running.run.kept();
    let terms = running.aside(m, |m| {
        let goal = copying_goal(m, name, values).map_err(|error| m.uncaught(error))?;
        m.once(goal, goal, |m, goal| {
            let part = |index| goal.arg(1).and_then(|call| call.arg(index));
            export(&m.heap, part(1).unwrap_or(Cell::NIL), part(2).unwrap_or(Cell::NIL))
        })
    })?;
    let terms = terms.transpose().map_err(|error| m.uncaught(error.into()))?;
    Ok(terms.map(|terms| Answer::new(query.clone(), terms)))
}

fn export(heap: &Heap, values: Cell, goals: Cell) -> Result<Vec<Term>, OutOfMemory> {
    let values = values.as_compound().into_iter().flat_map(|all| all.args());
    Term::from_view_all(heap, values.chain(goals.items()))
}

/// `system:name(Values, _, _)`.
fn copying_goal(m: &mut Machine, name: &'static str, values: Cell) -> Throws<Cell> {
    let args = [values, m.heap.var()?, m.heap.var()?];
    let call = m.heap.structure(name, &args)?;
    Ok(m.heap.compound(Atom::COLON, &[Atom::SYSTEM.cell(), call])?)
}
