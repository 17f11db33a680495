//! Constraints given by listing: a set of values, the elements of a list, the rows of a table.

use super::order::equate;
use super::{Status, entailed_if};
use crate::fd::solver::set::{Interval, rebase};
use crate::fd::solver::{Event, Halt, Int, IntSet, Outcome, Store, Var};

/// Gathers the values of a variable that have support, to drop the others.
struct Support {
    var: Var,
    /// Where `bits` count from, if the domain is a word of bits.
    base: Option<i64>,
    bits: u64,
    intervals: Vec<Interval>,
}

impl Support {
    fn new(var: Var, store: &Store) -> Support {
        Support { var, base: store.bits(var).map(|(base, _)| base), bits: 0, intervals: Vec::new() }
    }

    #[inline]
    fn add_value(&mut self, value: &Int) {
        match self.base {
            Some(base) => self.bits |= rebase(1, value.saturated(), base),
            None => self.intervals.push((value.clone(), value.clone())),
        }
    }

    fn add_domain(&mut self, other: Var, store: &Store) {
        match (self.base, store.bits(other)) {
            (Some(base), Some((from, bits))) => self.bits |= rebase(bits, from, base),
            (Some(base), None) => self.bits |= store.set(other).to_bits(base),
            (None, _) => self.intervals.extend_from_slice(store.set(other).intervals()),
        }
    }

    fn keep(self, store: &mut Store) -> Outcome {
        match self.base {
            Some(base) => store.keep_bits(self.var, base, self.bits),
            None => store.intersect(self.var, &self.intervals.into_iter().collect()),
        }
    }
}

/// `truth` tells whether `var` is in `set`.
pub fn member(truth: Var, var: Var, set: &IntSet, store: &mut Store) -> Outcome<Status> {
    match store.small_bounds(truth) {
        (1, 1) => store.intersect(var, set)?,
        (0, 0) => store.intersect(var, &set.complement())?,
        _ => match store.set(var).intersection(set) {
            common if common.bounds().is_none() => store.fix(truth, &Int::ZERO)?,
            common if common == *store.set(var) => store.fix(truth, &Int::ONE)?,
            _ => return Ok(Status::Stable(Event::ANY)),
        },
    }
    Ok(Status::Entailed)
}

/// `value` is the element at `index`, counted from 1.
pub fn element(index: Var, value: Var, elements: &[Var], store: &mut Store) -> Outcome<Status> {
    store.clamp(index, &Int::ONE, &Int::Small(elements.len() as i64))?;
    if let Some((position, 1)) = store.bits(index) {
        return equate(value, elements[position as usize - 1], false, &Int::ZERO, store);
    }
    let (mut positions, mut values) = (Support::new(index, store), Support::new(value, store));
    store.each_value(index, |position| {
        let element = elements[position as usize - 1];
        if may_be_equal(element, value, store) {
            positions.add_value(&position.into());
            values.add_domain(element, store);
        }
    });
    positions.keep(store)?;
    values.keep(store)?;
    Ok(Status::Active(Event::ANY))
}

fn may_be_equal(x: Var, y: Var, store: &Store) -> bool {
    match (store.bounds(x), store.bounds(y)) {
        ((min, max), _) if min == max => store.contains(y, &min),
        (_, (min, max)) if min == max => store.contains(x, &min),
        ((a, b), (c, d)) => a <= d && c <= b,
    }
}

/// Variables that must equal one of some rows.
pub struct Table {
    vars: Vec<Var>,
    cells: Vec<Int>,
    /// Where each row starts in `cells`. The rows that are ruled out come first.
    rows: Vec<usize>,
}

impl Table {
    pub fn new(vars: &[Var], cells: &[Int]) -> Table {
        let rows = (0..cells.len()).step_by(vars.len()).collect();
        Table { vars: vars.to_vec(), cells: cells.to_vec(), rows }
    }

    /// `ruled_out` counts the rows that no longer fit.
    pub fn run(&mut self, store: &mut Store, ruled_out: &mut u32) -> Outcome<Status> {
        let open = self.vars.iter().filter(|&&var| !store.is_fixed(var)).count();
        let mut supports: Vec<_> = self.vars.iter().map(|&var| Support::new(var, store)).collect();
        for at in *ruled_out as usize..self.rows.len() {
            let row = &self.cells[self.rows[at]..][..self.vars.len()];
            if self.vars.iter().zip(row).all(|(&var, cell)| store.contains(var, cell)) {
                supports.iter_mut().zip(row).for_each(|(support, cell)| support.add_value(cell));
            } else {
                self.rows.swap(at, *ruled_out as usize);
                *ruled_out += 1;
            }
        }
        if *ruled_out as usize == self.rows.len() {
            return Err(Halt::Fail);
        }
        supports.into_iter().try_for_each(|support| support.keep(store))?;
        Ok(entailed_if(open <= 1, Event::ANY))
    }
}
