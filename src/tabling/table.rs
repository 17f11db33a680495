//! Tabled predicates, their tables, and the memory that those take.

use std::cell::{self, OnceCell, RefCell};
use std::rc::Rc;

use smallvec::SmallVec;

use super::modes::Modes;
use crate::compile::Callee;
use crate::heap::{AtomMarks, BulkTable, CELL_BYTES, Cell, Rows, hash_of_row, same_row};
use crate::vm::{Complete, Machine, Throws};

/// The bytes that all of an engine's tables and consumers take.
pub type Meter = Rc<cell::Cell<usize>>;

/// Bytes that count against the memory limit until this is dropped.
pub struct Charge {
    meter: Meter,
    bytes: cell::Cell<usize>,
}

impl Charge {
    pub fn new(m: &mut Machine, meter: &Meter, bytes: usize) -> Throws<Charge> {
        let charge = Charge { meter: meter.clone(), bytes: 0.into() };
        charge.raise(m, bytes).map(|()| charge)
    }

    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    /// Makes it at least `bytes`. It goes a little ahead, so that most answers find it enough.
    #[inline(always)]
    pub fn cover(&self, m: &mut Machine, bytes: usize) -> Throws<()> {
        if bytes > self.bytes.get() { self.raise(m, bytes + bytes / 32) } else { Ok(()) }
    }

    #[inline(never)]
    fn raise(&self, m: &mut Machine, bytes: usize) -> Throws<()> {
        let growth = bytes - self.bytes.get();
        m.ensure_lasting_room(growth)?;
        m.heap.charge(growth)?;
        self.set(bytes);
        Ok(())
    }

    #[inline]
    fn set(&self, bytes: usize) {
        let others = self.meter.get() - self.bytes.replace(bytes);
        self.meter.set(others + bytes);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.set(0);
    }
}

/// A call, and its answers once they are all known.
pub struct Table {
    /// The call's arguments, flattened.
    pub call: SmallVec<[Cell; 5]>,
    /// Its place in the schedule, until it is complete.
    pub position: usize,
    pub answers: OnceCell<Rows>,
    pub charge: Charge,
}

impl Table {
    /// What a table for `call` costs with no answers, its place in its predicate included.
    pub fn bytes_for(call: &[Cell]) -> usize {
        size_of::<Table>() + 64 + call.len() * CELL_BYTES
    }

    pub fn complete(&self, answers: Rows) {
        let bytes = Table::bytes_for(&self.call) + answers.bytes();
        self.charge.set(bytes);
        self.answers.get_or_init(|| answers);
    }
}

impl Complete for Table {
    fn answers(&self) -> &Rows {
        self.answers.get().expect("the table is complete")
    }

    fn mark_atoms(&self, marks: &mut AtomMarks) {
        marks.cells(&self.call);
        self.answers.get().inspect(|rows| rows.mark_atoms(marks));
    }
}

/// A tabled predicate.
pub struct Predicate {
    pub callee: Callee,
    pub modes: Modes,
    /// Each with the hash of its call.
    tables: RefCell<BulkTable<(u64, Rc<Table>)>>,
}

impl Predicate {
    pub fn new(callee: Callee, modes: Modes) -> Rc<Predicate> {
        let tables = RefCell::default();
        Rc::new(Predicate { callee, modes, tables })
    }

    pub fn find(&self, hash: u64, call: &[Cell]) -> Option<Rc<Table>> {
        let tables = self.tables.borrow();
        let found = tables.find(hash, |entry| entry.0 == hash && same_row(&entry.1.call, call));
        found.map(|(_, table)| table.clone())
    }

    pub fn tables(&self) -> Vec<Rc<Table>> {
        let tables = self.tables.borrow();
        tables.iter().map(|(_, table)| table.clone()).collect()
    }

    pub fn add(&self, hash: u64, table: Rc<Table>) {
        let mut tables = self.tables.borrow_mut();
        tables.insert_unique(hash, (hash, table), |entry| entry.0);
    }

    pub fn remove(&self, table: &Rc<Table>) {
        let mut tables = self.tables.borrow_mut();
        let hash = hash_of_row(&table.call);
        if let Ok(found) = tables.find_entry(hash, |entry| Rc::ptr_eq(&entry.1, table)) {
            found.remove();
        }
        shrink(&mut tables);
    }

    pub fn retain(&self, mut keep: impl FnMut(&Table) -> bool) {
        let mut tables = self.tables.borrow_mut();
        tables.retain(|(_, table)| keep(table));
        shrink(&mut tables);
    }

    pub fn mark_atoms(&self, marks: &mut AtomMarks) {
        let tables = self.tables.borrow();
        tables.iter().for_each(|(_, table)| table.mark_atoms(marks));
    }
}

fn shrink(tables: &mut BulkTable<(u64, Rc<Table>)>) {
    if tables.len() < tables.capacity() / 8 {
        tables.shrink_to_fit(|entry| entry.0);
    }
}
