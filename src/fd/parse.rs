//! Reading arithmetic relations and domains from terms, at any depth.

use smallvec::{SmallVec, smallvec};

use super::session::{Done, Session, integer};
use super::solver::{Constraint, Function, Int, IntSet, Kind, Relation};
use crate::heap::{Atom, Cell, Compound, View};
use crate::vm::{Exception, Throws};

/// After visiting so many subterms, it is worth checking that the term is not cyclic.
const CYCLE_CHECK: usize = 1 << 12;

/// What is left to do for an expression. A flag tells whether the value is to be negated.
enum Task {
    Visit(Cell, bool),
    Add,
    Apply(Function, bool),
}

/// What is left to do for a domain.
enum DomainTask {
    Visit(Cell),
    /// The members of `{...}`.
    Listed(Cell),
    /// Take the complement of the intervals from this one on.
    Complement(usize),
}

/// The integer and the variable of a product, if it is that simple.
#[inline]
fn multiple(product: Compound) -> Option<(Cell, Cell)> {
    let (a, b) = (product.arg(0), product.arg(1));
    [(a, b), (b, a)].into_iter().find(|(factor, var)| factor.is_integer() && var.is_var())
}

impl Session<'_> {
    /// Reads `left name right` as an expression that stands in the returned relation to zero.
    pub fn read_relation(&mut self, name: Cell, left: Cell, right: Cell, reified: bool) -> Done<Relation> {
        let text = name.as_atom().map(|name| self.bridge.m.heap.text(name));
        let (relation, swapped, gap) = match text.as_deref() {
            Some("#=") => (Relation::Equal, false, 0),
            Some("#\\=") => (Relation::Unequal, false, 0),
            Some("#=<") => (Relation::AtMost, false, 0),
            Some("#<") => (Relation::AtMost, false, 1),
            Some("#>=") => (Relation::AtMost, true, 0),
            Some("#>") => (Relation::AtMost, true, 1),
            _ => return Err(Exception::domain("clpfd_relation", name).into()),
        };
        self.expression.begin(reified);
        self.expression.push_int(gap.into());
        for (side, negated) in [(left, swapped), (right, !swapped)] {
            self.read_expression(side, negated)?;
            self.expression.add();
        }
        Ok(relation)
    }

    /// The constraint for `result #= X+Y`, `X-Y`, `X*Y` or `-X` on variables and integers. It keeps the
    /// shape that the program gave it, for answers to show.
    pub fn read_simple_equation(&mut self, operation: Cell, result: Cell) -> Throws<Option<Constraint>> {
        let is_simple = |term: Cell| term.is_var() || term.is_integer();
        let simple = operation.as_compound().filter(|it| is_simple(result) && it.args().all(is_simple));
        let Some(operation) = simple else {
            return Ok(None);
        };
        let (heap, times) = (&mut self.bridge.m.heap, Kind::Function(Function::Times));
        let (kind, terms) = match (&*heap.text(operation.name()), operation.arity()) {
            ("+", 2) => (Kind::Plus, [operation.arg(0), operation.arg(1), result]),
            ("-", 2) => (Kind::Plus, [result, operation.arg(1), operation.arg(0)]),
            ("*", 2) => (times, [operation.arg(0), operation.arg(1), result]),
            ("-", 1) => (times, [heap.int(-1)?, operation.arg(0), result]),
            _ => return Ok(None),
        };
        let vars = [self.var(terms[0])?, self.var(terms[1])?, self.var(terms[2])?];
        Ok(Some(Constraint::new(kind, &vars, &[])))
    }

    fn read_expression(&mut self, whole: Cell, negated: bool) -> Done {
        let mut tasks: SmallVec<[Task; 32]> = smallvec![Task::Visit(whole, negated)];
        let mut visits = 0;
        while let Some(task) = tasks.pop() {
            match task {
                Task::Visit(term, negated) => {
                    self.count_visit(&mut visits, whole, "clpfd_expression", self.expression.bytes())?;
                    self.visit(term, negated, &mut tasks)?;
                }
                Task::Add => self.expression.add(),
                Task::Apply(function, negated) => {
                    self.expression.apply(function, &mut self.network.store)?;
                    if negated {
                        self.expression.scale(&Int::MINUS_ONE);
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn visit(&mut self, term: Cell, negated: bool, tasks: &mut SmallVec<[Task; 32]>) -> Done {
        let invalid = || Exception::domain("clpfd_expression", term);
        let compound = match term.view() {
            View::Compound(compound) => compound,
            View::Var | View::Int(_) | View::Big => return self.push_operand(term, negated),
            _ => return Err(invalid().into()),
        };
        let mut schedule = |last, signs: [bool; 2]| {
            tasks.push(last);
            for place in (0..compound.arity()).rev() {
                tasks.push(Task::Visit(compound.arg(place), signs[place]));
            }
        };
        match (&*self.bridge.m.heap.text(compound.name()), compound.arity()) {
            ("+", 2) => schedule(Task::Add, [negated, negated]),
            ("-", 2) => schedule(Task::Add, [negated, !negated]),
            ("-", 1) => tasks.push(Task::Visit(compound.arg(0), !negated)),
            ("*", 2) if let Some((factor, var)) = multiple(compound) => {
                let (factor, var) = (integer(factor)?, self.var(var)?);
                self.expression.push_var(if negated { -&factor } else { factor }, var);
            }
            ("?" | "#", 1) => self.push_operand(compound.arg(0), negated)?,
            (name, arity) => {
                let function = Function::named(name).filter(|it| it.arity() == arity).ok_or_else(invalid)?;
                schedule(Task::Apply(function, negated), [false, false]);
            }
        }
        Ok(())
    }

    #[inline]
    fn push_operand(&mut self, term: Cell, negated: bool) -> Done {
        if term.is_var() {
            let var = self.var(term)?;
            self.expression.push_var(if negated { Int::MINUS_ONE } else { Int::ONE }, var);
        } else {
            let value = integer(term)?;
            self.expression.push_int(if negated { -&value } else { value });
        }
        Ok(())
    }

    /// The values of a domain such as `1..3 \/ 7`.
    pub fn read_domain(&mut self, whole: Cell) -> Done<IntSet> {
        let invalid = || {
            if whole.is_ground() { Exception::domain("clpfd_domain", whole) } else { Exception::instantiation() }
        };
        let mut tasks: SmallVec<[DomainTask; 8]> = smallvec![DomainTask::Visit(whole)];
        let mut intervals: SmallVec<[(Int, Int); 4]> = SmallVec::new();
        let mut visits = 0;
        while let Some(task) = tasks.pop() {
            self.count_visit(&mut visits, whole, "clpfd_domain", size_of_val(&intervals[..]))?;
            let term = match task {
                DomainTask::Visit(term) => term,
                DomainTask::Listed(members) => match members.unpack(Atom::COMMA) {
                    Some([first, rest]) => {
                        tasks.extend([rest, first].map(DomainTask::Listed));
                        continue;
                    }
                    None if members.is_integer() => members,
                    None => return Err(invalid().into()),
                },
                DomainTask::Complement(start) => {
                    let set: IntSet = intervals.drain(start..).collect();
                    intervals.extend(set.complement().intervals().iter().cloned());
                    continue;
                }
            };
            let Some(compound) = term.as_compound() else {
                let value = integer(term).map_err(|_| invalid())?;
                intervals.push((value.clone(), value));
                continue;
            };
            match (&*self.bridge.m.heap.text(compound.name()), compound.arity()) {
                ("..", 2) => {
                    let bound =
                        |place, wrong| self.bridge.names.read_bound(compound.arg(place)).filter(|it| *it != wrong);
                    intervals.push(bound(0, Int::Sup).zip(bound(1, Int::Inf)).ok_or_else(invalid)?);
                }
                ("\\/", 2) => tasks.extend(compound.args().rev().map(DomainTask::Visit)),
                ("\\", 1) => {
                    tasks.extend([DomainTask::Complement(intervals.len()), DomainTask::Visit(compound.arg(0))])
                }
                ("{}", 1) => tasks.push(DomainTask::Listed(compound.arg(0))),
                _ => return Err(invalid().into()),
            }
        }
        Ok(intervals.into_iter().collect())
    }

    /// Keeps a walk from going on for ever in a term that is cyclic, or huge through sharing.
    #[inline]
    fn count_visit(&mut self, visits: &mut usize, whole: Cell, domain: &'static str, bytes: usize) -> Done {
        *visits += 1;
        if *visits == CYCLE_CHECK && !whole.is_acyclic() {
            return Err(Exception::domain(domain, whole).into());
        }
        self.bridge.m.heap.ensure_room(bytes)?;
        Ok(self.network.spend(1, &mut self.bridge)?)
    }
}
