//! Turns arithmetic relations into constraints.
//!
//! An expression arrives in postfix order. Each operand on the stack is a linear sum; any other
//! function of operands that are not constant gets a new variable for its value.

use super::propagators::{Terms, merge_terms};
use super::{Constraint, Function, Halt, Int, IntSet, Kind, Outcome, Relation, Store, Var};

/// A constant plus the terms from `start` up to the next operand's.
struct Operand {
    start: usize,
    constant: Int,
}

/// A relation under construction.
#[derive(Default)]
pub struct Expression {
    terms: Vec<(Int, Var)>,
    operands: Vec<Operand>,
    /// Whether a function without a value makes the relation false, rather than failing.
    reified: bool,
    /// The truth values of "this function has a value".
    guards: Vec<Var>,
    /// What has to be posted, once the relation is finished.
    pub constraints: Vec<Constraint>,
}

impl Expression {
    /// Starts a new relation.
    pub fn begin(&mut self, reified: bool) {
        self.terms.clear();
        self.operands.clear();
        self.guards.clear();
        self.constraints.clear();
        self.reified = reified;
    }

    pub fn push_int(&mut self, constant: Int) {
        self.operands.push(Operand { start: self.terms.len(), constant });
    }

    pub fn push_var(&mut self, coefficient: Int, var: Var) {
        self.push_int(Int::ZERO);
        self.terms.push((coefficient, var));
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        (self.terms.capacity() + self.operands.capacity()) * size_of::<Operand>()
            + self.constraints.capacity() * size_of::<Constraint>()
    }

    /// Replaces the top two operands with their sum.
    #[inline]
    pub fn add(&mut self) {
        if let (Some(right), Some(left)) = (self.operands.pop(), self.operands.last_mut())
            && !right.constant.is_zero()
        {
            left.constant = &left.constant + &right.constant;
        }
    }

    /// Multiplies the top operand.
    pub fn scale(&mut self, factor: &Int) {
        if let Some(top) = self.operands.last_mut() {
            top.constant = &top.constant * factor;
            for (coefficient, _) in &mut self.terms[top.start..] {
                *coefficient = &*coefficient * factor;
            }
        }
    }

    /// Replaces the function's operands with its value.
    pub fn apply(&mut self, function: Function, store: &mut Store) -> Outcome {
        let arity = function.arity();
        let first = self.operands.len() - arity;
        let (left, right) = (&self.operands[first], &self.operands[first + arity - 1]);
        let (left_is_constant, right_is_constant) = (left.start == right.start, right.start == self.terms.len());
        if left_is_constant && right_is_constant {
            let value = function.apply(&left.constant, &right.constant, &mut store.arith)?;
            if value.is_none() && !self.reified {
                return Err(Halt::Fail);
            } else if value.is_none() {
                self.guards.push(store.constant(Int::ZERO));
            }
            self.operands.truncate(first);
            self.push_int(value.unwrap_or(Int::ZERO));
        } else if function == Function::Times && (left_is_constant || right_is_constant) {
            let factor = self.operands.remove(first + usize::from(right_is_constant)).constant;
            self.scale(&factor);
        } else {
            let y = self.pop_var(store);
            let x = if arity == 1 { y } else { self.pop_var(store) };
            let value = store.new_var(IntSet::all());
            let mut constraint = Constraint::new(Kind::Function(function), &[x, y, value], &[]);
            if self.reified && !function.is_total_for(store.value(y)) {
                let guard = store.new_bits(0, 0b11);
                self.guards.push(guard);
                constraint.vars.push(guard);
            }
            self.constraints.push(constraint);
            self.push_var(Int::ONE, value);
        }
        Ok(())
    }

    /// Takes the top operand off, with its terms merged.
    fn pop(&mut self) -> (Terms, Int) {
        let Operand { start, constant } = self.operands.pop().unwrap_or(Operand { start: 0, constant: Int::ZERO });
        let mut terms = self.terms.drain(start..).collect();
        merge_terms(&mut terms);
        (terms, constant)
    }

    /// Takes the top operand off, as a variable that equals it.
    fn pop_var(&mut self, store: &mut Store) -> Var {
        let (mut terms, constant) = self.pop();
        match terms[..] {
            [] => store.constant(constant),
            [(Int::Small(1), var)] if constant.is_zero() => var,
            _ => {
                let value = store.new_var(IntSet::all());
                terms.push((Int::MINUS_ONE, value));
                self.constraints.push(equation(terms, constant, store));
                value
            }
        }
    }

    /// Finishes with: the one operand left stands in `relation` to zero.
    pub fn enforce(&mut self, relation: Relation, store: &mut Store) -> Outcome {
        let (terms, constant) = self.pop();
        let absorbed = match relation {
            Relation::Equal => self.name_last_value(&terms, &constant, store),
            Relation::Unequal => self.keep_distance(Kind::NotApart, &terms, &constant, store),
            Relation::AtMost => {
                self.keep_distance(Kind::Apart, &terms, &constant, store)
                    || self.bound_magnitude(&terms, &constant, store)?
            }
        };
        if absorbed {
            return Ok(());
        } else if relation != Relation::Equal {
            self.constraints.push(linear(Kind::Linear(relation), terms, &constant));
        } else if let Some(sum) = plain_sum(&terms, &constant).filter(|_| !self.constraints.is_empty()) {
            self.constraints.push(sum);
        } else {
            self.constraints.push(equation(terms, constant, store));
            self.note_multiples(store);
        }
        Ok(())
    }

    /// Makes `X` even, if the last constraint is such as `X #= 2*Y + 4*Z`.
    fn note_multiples(&mut self, store: &mut Store) {
        let Some(Constraint { kind: Kind::Linear(_), vars, ints }) = self.constraints.last() else {
            return;
        };
        let coefficients = &ints[1..];
        if !ints[0].is_zero() || coefficients.iter().filter(|it| matches!(it, Int::Small(1 | -1))).count() > 1 {
            return;
        }
        // The greatest common divisor of each suffix.
        let mut later = vec![Int::ZERO; vars.len() + 1];
        (0..vars.len()).rev().for_each(|place| later[place] = later[place + 1].gcd(&coefficients[place]));
        let (mut earlier, mut multiples) = (Int::ZERO, Vec::new());
        for (place, &var) in vars.iter().enumerate() {
            let factor = earlier.gcd(&later[place + 1]).div_trunc(&later[0]);
            if factor > Int::ONE {
                let vars = [store.constant(factor), store.new_var(IntSet::all()), var];
                multiples.push(Constraint::new(Kind::Function(Function::Times), &vars, &[]));
            }
            earlier = earlier.gcd(&coefficients[place]);
        }
        self.constraints.append(&mut multiples);
    }

    /// Finishes with: `truth` tells whether the operand is in `relation` to zero.
    pub fn reify(&mut self, relation: Relation, mut truth: Var, store: &mut Store) {
        for guard in self.guards.drain(..) {
            let rest = store.new_bits(0, 0b11);
            self.constraints.push(Constraint::new(Kind::And, &[truth, guard, rest], &[]));
            truth = rest;
        }
        let (terms, constant) = self.pop();
        let mut constraint = linear(Kind::Reified(relation), terms, &constant);
        constraint.vars.insert(0, truth);
        self.constraints.push(constraint);
    }

    /// In `Z #= f(X, Y)`, lets `Z` itself be the value of the function.
    fn name_last_value(&mut self, terms: &[(Int, Var)], constant: &Int, store: &mut Store) -> bool {
        let Some(Constraint { kind: Kind::Function(_), vars, .. }) = self.constraints.last_mut() else {
            return false;
        };
        vars[2] = match terms {
            [(a, x)] if *x == vars[2] && a.abs() == Int::ONE => store.constant(-&(a * constant)),
            [(a, x), (b, y)] if constant.is_zero() && *a == -b && *x == vars[2] => *y,
            [(a, x), (b, y)] if constant.is_zero() && *a == -b && *y == vars[2] => *x,
            _ => return false,
        };
        true
    }

    /// Makes a domain of `abs(X) #=< C` or `abs(X) #>= C`.
    fn bound_magnitude(&mut self, terms: &[(Int, Var)], constant: &Int, store: &mut Store) -> Outcome<bool> {
        let abs = Kind::Function(Function::Abs);
        let (Some(last), [(sign, value)]) = (self.constraints.last(), terms) else {
            return Ok(false);
        };
        if last.kind != abs || last.vars[2] != *value {
            return Ok(false);
        }
        let magnitudes = match sign {
            Int::Small(1) => IntSet::range(Int::ZERO, -constant),
            Int::Small(-1) => IntSet::range(constant.clone().max(Int::ZERO), Int::Sup),
            _ => return Ok(false),
        };
        store.intersect(last.vars[0], &magnitudes.mirrored())?;
        self.constraints.pop();
        Ok(true)
    }

    /// Makes one constraint of `abs(X - Y) #\= C` or of `abs(X - Y) #>= C`, as `kind` says.
    fn keep_distance(&mut self, kind: Kind, terms: &[(Int, Var)], constant: &Int, store: &mut Store) -> bool {
        let ([(sign, value)], [difference, abs]) = (terms, &self.constraints[..]) else {
            return false;
        };
        let fits = *sign == Int::MINUS_ONE || *sign == Int::ONE && kind == Kind::NotApart;
        if !fits || abs.kind != Kind::Function(Function::Abs) || abs.vars[2] != *value {
            return false;
        }
        let (x, y) = match (difference.kind, &difference.vars[..], &difference.ints[..]) {
            (Kind::Linear(_), &[x, y, _], [Int::Small(0), Int::Small(1), Int::Small(-1), _]) => (x, y),
            (Kind::Linear(_), &[x, _], [offset, unit @ Int::Small(1 | -1), _]) => (x, store.constant(offset * unit)),
            _ => return false,
        };
        let matches = difference.vars.last() == Some(&abs.vars[0]);
        if matches {
            self.constraints = vec![Constraint::new(kind, &[x, y], &[-&(sign * constant)])];
        }
        matches
    }
}

/// The constraint `x + y = z`, if that is what it means for the terms plus the constant to be zero.
fn plain_sum(terms: &[(Int, Var)], constant: &Int) -> Option<Constraint> {
    let vars = match terms {
        [(Int::Small(1), x), (Int::Small(1), y), (Int::Small(-1), z)]
        | [(Int::Small(1), z), (Int::Small(-1), x), (Int::Small(-1), y)] => [*x, *y, *z],
        _ => return None,
    };
    constant.is_zero().then(|| Constraint::new(Kind::Plus, &vars, &[]))
}

/// The terms plus the constant are zero. A plain multiple is a product, which keeps holes.
fn equation(terms: Terms, constant: Int, store: &mut Store) -> Constraint {
    if let [first, second] = &terms[..]
        && constant.is_zero()
        && first.0 != -&second.0
    {
        let ((factor, x), (unit, product)) = if second.0.abs() == Int::ONE { (first, second) } else { (second, first) };
        if unit.abs() == Int::ONE {
            let factor = store.constant(-&(factor * unit));
            return Constraint::new(Kind::Function(Function::Times), &[factor, *x, *product], &[]);
        }
    }
    linear(Kind::Linear(Relation::Equal), terms, &constant)
}

fn linear(kind: Kind, terms: Terms, constant: &Int) -> Constraint {
    let vars = terms.iter().map(|&(_, var)| var).collect();
    let ints = [-constant].into_iter().chain(terms.into_iter().map(|(coefficient, _)| coefficient)).collect();
    Constraint { kind, vars, ints }
}
