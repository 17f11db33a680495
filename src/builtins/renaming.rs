//! Copying a term for the sake of new variables, as copy_term/2 and lambdas do.
//!
//! The copy shares the parts that have no variables, so that a lambda does not duplicate the data
//! that it closes over, and setarg/3 inside it reaches the original. A term whose variables are
//! very many or lie very deep is left to the heap, which copies all of it.

use smallvec::SmallVec;

use crate::heap::{Atom, Attributes, Cell, Heap, Tag};
use crate::term::OutOfMemory;

const MAX_DEPTH: usize = 48;
const MAX_VARIABLES: usize = 64;
const MAX_COMPOUNDS: usize = 512;

struct Renaming<'h> {
    heap: &'h mut Heap,
    attributes: Attributes,
    /// Each variable met so far, and what stands for it in the copy.
    variables: SmallVec<[(Cell, Cell); 16]>,
    /// The variables and compounds that stay as they are.
    kept: &'h [Cell],
    compounds: usize,
}

impl Renaming<'_> {
    #[inline(always)]
    fn copy(&mut self, term: Cell, depth: usize) -> Option<Cell> {
        match term.tag() {
            Tag::Ref | Tag::Attributed => self.copy_variable(term),
            Tag::List | Tag::Struct => self.copy_compound(term, depth),
            _ => Some(term),
        }
    }

    #[inline(always)]
    fn copy_variable(&mut self, var: Cell) -> Option<Cell> {
        if let Some(&(_, new)) = self.variables.iter().find(|&&(old, _)| old == var) {
            return Some(new);
        }
        let has_attributes = var.is(Tag::Attributed) && self.attributes == Attributes::Keep;
        if has_attributes || self.variables.len() >= MAX_VARIABLES {
            return None;
        }
        let new = self.heap.var().ok()?;
        self.variables.push((var, new));
        Some(new)
    }

    fn copy_compound(&mut self, term: Cell, depth: usize) -> Option<Cell> {
        if self.kept.contains(&term) {
            return Some(term);
        }
        self.compounds += 1;
        if depth > MAX_DEPTH || self.compounds > MAX_COMPOUNDS {
            return term.is_ground().then_some(term);
        }
        let compound = term.as_compound()?;
        // Lists and operators make up most of a goal.
        if compound.arity() == 2 {
            let old = [compound.arg(0), compound.arg(1)];
            let new = [self.copy(old[0], depth + 1)?, self.copy(old[1], depth + 1)?];
            return match new[0] == old[0] && new[1] == old[1] {
                true => Some(term),
                false => self.heap.compound(compound.name(), &new).ok(),
            };
        }
        let mut arguments = SmallVec::<[Cell; 8]>::new();
        let mut changed = false;
        for argument in compound.args() {
            let copy = self.copy(argument, depth + 1)?;
            changed |= copy != argument;
            arguments.push(copy);
        }
        match changed {
            true => self.heap.compound(compound.name(), &arguments).ok(),
            false => Some(term),
        }
    }
}

/// `term` with new variables, except that the variables and compounds in `kept` stay as they are.
pub(super) fn renamed(heap: &mut Heap, term: Cell, kept: &[Cell], attributes: Attributes) -> Result<Cell, OutOfMemory> {
    let mut renaming = Renaming { heap, attributes, variables: SmallVec::new(), kept, compounds: 0 };
    if kept.len() < MAX_VARIABLES {
        kept.iter().for_each(|&var| renaming.variables.push((var, var)));
        let copy = renaming.copy(term.deref(), 0);
        renaming.heap.fuel.spend(renaming.compounds / 16);
        if let Some(copy) = copy {
            return Ok(copy);
        }
    }
    let kept = heap.list(kept)?.variables();
    let kept_list = heap.list(&kept)?;
    let both = heap.compound(Atom::MINUS, &[kept_list, term])?;
    let copy = heap.copy(both, attributes)?;
    let [copies, copy] = copy.unpack(Atom::MINUS).expect("a copy has the same functor");
    let copies: Vec<Cell> = copies.items().collect();
    for (new, old) in copies.into_iter().zip(kept) {
        heap.bind_silently(new, old);
    }
    Ok(copy)
}
