//! Moded arguments, as in `:- table path(_, _, min)`: reading them, and joining two values.

use smallvec::SmallVec;

use crate::builtins::args;
use crate::compile::Callee;
use crate::heap::{Atom, Cell, Compound, Functor, Tag};
use crate::vm::{Exception, Machine, Throws, strip_module};

/// What becomes of an argument when a second answer has the same key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    First,
    Last,
    Min,
    Max,
    Sum,
    /// The program's predicate gives the new value.
    Lattice(Callee),
    /// The program's predicate says whether the old value stays.
    Order(Callee),
}

/// A predicate's moded arguments, each with its position. The other arguments are the key.
#[derive(Default, PartialEq, Eq)]
pub struct Modes(Vec<(usize, Mode)>);

pub type Cells = SmallVec<[Cell; 8]>;

impl Modes {
    /// The modes in `head`, which is declared in `module`.
    pub fn of(m: &mut Machine, head: Compound, module: Atom) -> Throws<Modes> {
        let mut modes = Vec::new();
        for (position, arg) in head.args().enumerate() {
            modes.extend(mode_of(m, arg, module)?.map(|mode| (position, mode)));
        }
        Ok(Modes(modes))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn positions(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.0.iter().map(|&(position, _)| position)
    }

    /// Takes the moded arguments in `args` out of `variables`, and adds those in `last`.
    #[inline]
    pub fn put_last(&self, variables: &mut Cells, args: &[Cell], last: &[Cell]) {
        for position in self.positions() {
            variables.retain(|variable| *variable != args[position]);
            variables.push(last[position]);
        }
    }

    /// Whether the `old` value stays, if there is one moded argument and a glance shows it.
    #[inline]
    pub fn plainly_keeps(&self, old: Cell, new: Cell) -> Option<bool> {
        let are_small = old.both_are(Tag::Int, new);
        match self.0[..] {
            [(_, Mode::First)] => Some(true),
            [(_, Mode::Min)] if are_small => Some(old.int_value() <= new.int_value()),
            [(_, Mode::Max)] if are_small => Some(old.int_value() >= new.int_value()),
            _ => None,
        }
    }

    /// Replaces each of the `new` values with the one to keep, given the `old` ones. Returns the
    /// goals that have yet to work some of them out.
    pub fn join(&self, m: &mut Machine, old: &[Cell], new: &mut [Cell]) -> Throws<Cells> {
        let mut goals = Cells::new();
        for ((&(_, mode), &old), new) in self.0.iter().zip(old).zip(new) {
            *new = match mode {
                Mode::Min if m.heap.compare(*new, old).is_lt() => *new,
                Mode::Max if m.heap.compare(*new, old).is_gt() => *new,
                Mode::First | Mode::Min | Mode::Max => old,
                Mode::Last => *new,
                Mode::Sum => {
                    let sum = m.heap.compound(Atom::PLUS, &[old, *new])?;
                    let sum = m.evaluate(sum)?;
                    m.heap.number(&sum)?
                }
                Mode::Lattice(callee) | Mode::Order(callee) => {
                    let parts = [callee.module.cell(), callee.functor.name().cell()];
                    let (closure, kept) = (m.heap.compound(Atom::COLON, &parts)?, m.heap.var()?);
                    let is_order = mode == Mode::Order(callee);
                    let name = if is_order { "po" } else { "lattice" };
                    goals.push(m.heap.structure(name, &[closure, old, *new, kept])?);
                    kept
                }
            };
        }
        Ok(goals)
    }
}

fn mode_of(m: &mut Machine, term: Cell, module: Atom) -> Throws<Option<Mode>> {
    if term.is_var() {
        return Ok(None);
    }
    let unknown = || Exception::domain("tabled_mode", term);
    let mode = term.as_callable().ok_or_else(unknown)?;
    Ok(Some(match (&*m.heap.text(mode.name()), mode.arity()) {
        ("index" | "+", 0) => return Ok(None),
        ("first" | "-", 0) => Mode::First,
        ("last", 0) => Mode::Last,
        ("min", 0) => Mode::Min,
        ("max", 0) => Mode::Max,
        ("sum", 0) => Mode::Sum,
        ("lattice", 1) => Mode::Lattice(joiner(m, mode.arg(0), module, 3, "lattice_arity")?),
        ("po", 1) => Mode::Order(joiner(m, mode.arg(0), module, 2, "po_arity")?),
        _ => return Err(unknown()),
    }))
}

/// The predicate that a name, an indicator or a head means, which has to have this `arity`.
fn joiner(m: &mut Machine, term: Cell, module: Atom, arity: usize, domain: &'static str) -> Throws<Callee> {
    let (term, module) = strip_module(term, module);
    let callee = match term.as_atom() {
        Some(name) => Callee { module, functor: Functor::new(name, arity) },
        None if term.unpack::<2>(Atom::SLASH).is_some() => args::indicator(term, module)?,
        None => args::head(term, module)?.1,
    };
    if callee.functor.arity() != arity {
        let found = Cell::count(callee.functor.arity());
        let message = format!("the predicate of this mode takes {arity} arguments");
        return Err(Exception::domain(domain, found).with_message(message));
    }
    // Its entry in the database keeps its atoms alive.
    Ok(m.procedure(callee).callee)
}
