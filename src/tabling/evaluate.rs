//! What happens at a tabled call, at an answer, and when a call has run out of clauses.
//!
//! A *template* is a compound of a call's variables, with the moded arguments last. An answer
//! frame holds the template and the position of the table that it fills.

use std::cell::{OnceCell, RefCell, RefMut};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::modes::Cells;
use super::refusals::{cannot_wait, unfit, unfit_answer};
use super::schedule::{Consumer, Filling, Schedule};
use super::table::{Charge, Meter, Predicate, Table};
use crate::compile::Callee;
use crate::heap::{Atom, AtomMarks, CELL_BYTES, Cell, Compound, Flat, Unfit, hash_of_row, same_row};
use crate::vm::{Continuation, Exception, Extension, Machine, Obstacle, Outcome, Step, Tabler, Throws};

/// The library whose predicates count or remember solutions in terms that a consumer would copy.
const COUNTING: &str = "$solution_sequences";

/// An engine's tables. The machine shares them, as its tabler.
#[derive(Default, Clone)]
pub struct Tables(Rc<Shared>);

#[derive(Default)]
struct Shared {
    meter: Meter,
    state: RefCell<State>,
}

#[derive(Default)]
pub struct State {
    pub predicates: FxHashMap<Callee, Rc<Predicate>>,
    schedule: Schedule,
    meter: Meter,
    /// The call or the answer that is being looked up.
    flat: Flat,
}

impl Tables {
    /// The machine's tables, which are made if it has none.
    pub fn of(m: &mut Machine) -> Tables {
        if let Some(tables) = m.extensions.find::<Tables>() {
            return tables.clone();
        }
        let tables = m.extensions.get::<Tables>().clone();
        tables.state().meter = tables.0.meter.clone();
        m.set_tabler(tables.0.clone());
        tables
    }

    pub fn state(&self) -> RefMut<'_, State> {
        self.0.state.borrow_mut()
    }
}

impl Extension for Tables {
    fn bytes(&self) -> usize {
        self.0.meter.get()
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        let state = self.state();
        state.schedule.mark_atoms(marks);
        (state.predicates.values()).for_each(|predicate| predicate.mark_atoms(marks));
    }
}

impl Tabler for Shared {
    fn call(&self, m: &mut Machine, callee: Callee) -> Outcome {
        self.state.borrow_mut().call(m, callee)
    }

    #[inline(always)]
    fn answer(&self, m: &mut Machine) -> Outcome {
        let [template, position] = m.held();
        (self.state.borrow_mut()).answer(m, parts(template), position.int_value() as usize)
    }

    fn retry(&self, m: &mut Machine) -> Outcome {
        self.state.borrow_mut().retry(m)
    }

    #[inline(always)]
    fn feed(&self, m: &mut Machine) -> Outcome {
        self.state.borrow_mut().feed(m)
    }

    fn unwound(&self, depth: usize) {
        self.state.borrow_mut().schedule.unwind(depth);
    }

    fn outdated(&self) {
        if self.meter.get() > 0 {
            self.state.borrow_mut().abolish(|_| true, |_| true);
        }
    }

    fn is_filling(&self) -> bool {
        !self.state.borrow().schedule.tables.is_empty()
    }

    fn largest_incomplete(&self) -> Option<(Callee, usize)> {
        let tables = &self.state.borrow().schedule.tables;
        let sizes = (tables.iter()).map(|table| (table.predicate.callee, table.answers.taken()));
        sizes.max_by_key(|&(_, size)| size)
    }

    fn each_continuation(&self, visit: &mut dyn FnMut(&Continuation)) {
        let consumers = &self.state.borrow().schedule.consumers;
        (consumers.iter()).for_each(|consumer| visit(&consumer.continuation));
    }
}

#[inline(always)]
fn parts(template: Cell) -> Compound {
    template.as_compound().expect("a template is a compound")
}

impl State {
    /// Removes the chosen tables of the chosen predicates. An incomplete one stays until it is
    /// complete, so that its consumers miss nothing.
    pub fn abolish(&mut self, has_chosen: impl Fn(Callee) -> bool, mut is_chosen: impl FnMut(&Table) -> bool) {
        let predicates = self.predicates.values();
        for predicate in predicates.filter(|predicate| has_chosen(predicate.callee)) {
            predicate.retain(|table| {
                let (is_chosen, is_complete) = (is_chosen(table), table.answers.get().is_some());
                if is_chosen && !is_complete {
                    self.schedule.tables[table.position].is_abolished = true;
                }
                !(is_chosen && is_complete)
            });
        }
    }

    fn call(&mut self, m: &mut Machine, callee: Callee) -> Outcome {
        let predicate = self.predicates[&callee].clone();
        let (given, modes) = (Cells::from_slice(m.arg_slice()), &predicate.modes);
        // The clauses get a new variable for each moded argument, which nothing else can share.
        let mut args = given.clone();
        for position in modes.positions() {
            match given[position].deref() {
                arg if arg.attributes().is_some() => {
                    return Err(unfit(m, Unfit::Attributed, callee, &given));
                }
                arg if arg.is_var() => args[position] = m.heap.var()?,
                arg => return Err(Exception::uninstantiation(arg)),
            }
        }
        let flattened = m.heap.flatten(&args, &mut self.flat);
        flattened.map_err(|why| unfit(m, why, callee, &given))?;
        let mut variables = Cells::from_slice(&self.flat.variables);
        modes.put_last(&mut variables, &args, &given);
        let hash = hash_of_row(&self.flat.cells);
        if let Some(table) = predicate.find(hash, &self.flat.cells) {
            return self.consume(m, table, &variables);
        }

        let template = m.heap.compound(Atom::CALL, &variables)?;
        let mut own_template = template;
        if !modes.is_empty() {
            let mut variables = Cells::from_slice(&self.flat.variables);
            modes.put_last(&mut variables, &args, &args);
            own_template = m.heap.compound(Atom::CALL, &variables)?;
        }
        let (call, position) = (&self.flat.cells, self.schedule.tables.len());
        let table = Rc::new(Table {
            charge: Charge::new(m, &self.meter, Table::bytes_for(call) + Filling::BYTES)?,
            call: call[..].into(),
            position,
            answers: OnceCell::new(),
        });
        predicate.add(hash, table.clone());
        let depth = m.delimit(template);
        (self.schedule).begin(table, predicate, variables.is_empty(), depth);
        Ok(m.run_clauses([own_template, Cell::count(position)], &args))
    }

    /// Ends a call by giving its `variables` the answers of `table`, now or as they come.
    fn consume(&mut self, m: &mut Machine, table: Rc<Table>, variables: &[Cell]) -> Outcome {
        let Some(answers) = table.answers.get() else {
            return self.wait_for(m, table.position, variables);
        };
        match answers.len() {
            0 => Ok(Step::Fail),
            1 => Ok(m.heap.unify_row(variables.iter().copied(), answers.row(0))?.into()),
            _ => {
                let template = m.heap.compound(Atom::CALL, variables)?;
                Ok(m.give_answers(template, table))
            }
        }
    }

    /// Ends a call by making it a consumer of the table at `source`.
    fn wait_for(&mut self, m: &mut Machine, source: usize, variables: &[Cell]) -> Outcome {
        let filling = &self.schedule.tables[source];
        if filling.is_settled() {
            return Ok(Step::Succeed);
        }
        let template = m.heap.compound(Atom::CALL, variables)?;
        let captured = m.capture(template)?.and_then(|continuation| {
            let counts = |callee: Callee| *m.heap.text(callee.module) == *COUNTING;
            let is_counted = continuation.predicates().any(counts);
            (!is_counted).then_some(continuation).ok_or(Obstacle::Collection)
        });
        let callee = filling.predicate.callee;
        let continuation = captured.map_err(|obstacle| cannot_wait(m, obstacle, callee))?;
        let bytes = size_of::<Consumer>() + 4 * CELL_BYTES + continuation.bytes();
        let target = self.schedule.target();
        self.schedule.add_consumer(Consumer {
            _charge: Charge::new(m, &self.meter, bytes)?,
            continuation,
            source,
            target,
            cursor: 0,
        });
        Ok(Step::Fail)
    }

    /// Adds an answer to the table at `position`.
    #[inline(always)]
    fn answer(&mut self, m: &mut Machine, template: Compound, position: usize) -> Outcome {
        let (filling, values) = (&mut self.schedule.tables[position], template.raw_args());
        if filling.is_moded {
            return self.offer(m, values, position);
        }
        m.heap.flatten(values, &mut self.flat).map_err(|why| unfit_answer(m, why, filling, values))?;
        if !filling.is_awaited() && filling.answers.keys.defer(&self.flat.cells) {
            filling.charge(m)?;
        } else if filling.answers.keys.insert(&self.flat.cells).is_none() {
            filling.charge(m)?;
            if filling.is_ground {
                m.prune()?;
            }
            self.schedule.announce(position);
        }
        Ok(Step::Fail)
    }

    /// The same for a table with modes, which may have a better answer already.
    #[inline(never)]
    fn offer(&mut self, m: &mut Machine, new: &[Cell], position: usize) -> Outcome {
        let filling = &mut self.schedule.tables[position];
        let key = &new[..new.len() - filling.predicate.modes.positions().len()];
        m.heap.flatten(key, &mut self.flat).map_err(|why| unfit_answer(m, why, filling, new))?;
        let (count, last) = (filling.answers.keys.len(), new.len() - 1);
        let index = filling.answers.keys.insert(&self.flat.cells).unwrap_or(count);
        let old = filling.answers.best(index);
        match old.map_or(Some(false), |old| filling.predicate.modes.plainly_keeps(old[last], new[last].deref())) {
            Some(true) => {}
            Some(false) => self.set_best(m, new, position, index)?,
            None => return self.join(m, new, position, index),
        }
        Ok(Step::Fail)
    }

    /// Joins an answer with the one at `index`, which has the same key.
    #[inline(never)]
    fn join(&mut self, m: &mut Machine, new: &[Cell], position: usize, index: usize) -> Outcome {
        let filling = &self.schedule.tables[position];
        let modes = &filling.predicate.modes;
        let old = filling.answers.best(index).expect("a key has an answer");
        let old: Cells = m.heap.load_flat(old, new.len())?.collect();
        let (mut kept, key) = (Cells::from_slice(new), new.len() - modes.positions().len());
        // The old values may share variables with their key.
        for index in 0..key {
            m.unify(old[index], kept[index]);
        }
        let goals = modes.join(m, &old[key..], &mut kept[key..])?;
        if !goals.is_empty() {
            let (goals, kept) = (m.heap.list(&goals)?, m.heap.compound(Atom::CALL, &kept)?);
            let place = [position, index].map(Cell::count);
            return m.call_system("$$join_answers", &[goals, kept, place[0], place[1]]);
        }
        if !same_row(&old[key..], &kept[key..]) {
            self.set_best(m, &kept, position, index)?;
        }
        Ok(Step::Fail)
    }

    /// Makes `values` the answer at `index` of the table at `position`, whose predicate has modes.
    pub fn set_best(&mut self, m: &mut Machine, values: &[Cell], position: usize, index: usize) -> Throws<()> {
        let filling = &mut self.schedule.tables[position];
        let flattened = m.heap.flatten(values, &mut self.flat);
        flattened.map_err(|why| unfit_answer(m, why, filling, values))?;
        let (old, new) = (filling.answers.best(index), &self.flat.cells[..]);
        if !old.is_some_and(|old| same_row(old, new)) {
            filling.answers.set_best(index, new);
            filling.charge(m)?;
            self.schedule.announce(position);
        }
        Ok(())
    }

    /// Goes on with the current evaluation, when all that it has started has failed.
    fn retry(&mut self, m: &mut Machine) -> Outcome {
        if let Some(consumer) = self.schedule.next_consumer() {
            m.restore(&self.schedule.consumers[consumer].continuation, Cell::count(consumer))?;
            self.schedule.current().feeding = Some(consumer);
            return Ok(Step::Fail);
        }
        let [template] = m.held();
        m.undelimit();
        let table = self.schedule.end();
        self.consume(m, table, &Cells::from_slice(parts(template).raw_args()))
    }

    /// Resumes the consumer that is being fed with its next answer, if it has one.
    #[inline(always)]
    fn feed(&mut self, m: &mut Machine) -> Outcome {
        let [template, consumer] = m.held();
        let Schedule { consumers, tables, .. } = &mut self.schedule;
        let consumer = &mut consumers[consumer.int_value() as usize];
        let is_wanted = !tables[consumer.target].is_settled();
        let answer = tables[consumer.source].answers.next(&mut consumer.cursor);
        let Some(answer) = answer.filter(|_| is_wanted) else {
            m.undelimit();
            self.schedule.stop_feeding();
            return Ok(Step::Fail);
        };
        m.count_inferences(1);
        match m.heap.unify_row(parts(template).cells(), answer)? {
            true => m.resume(&consumer.continuation),
            false => Ok(Step::Fail),
        }
    }
}
