//! Constraints as plain data: a kind, variables and integers. This is the form that is kept between
//! propagations, and from which propagators are made.

use smallvec::SmallVec;

use super::{Function, Int, Store, Var};

/// How a sum compares with a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    AtMost,
}

/// What a constraint says. The comments give its variables and, after a semicolon, its integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `x…; c, a…`: the sum of each `a·x` stands in the relation to `c`.
    Linear(Relation),
    /// `b, x…; c, a…`: `b` is the truth of the linear constraint.
    Reified(Relation),
    /// `x, y, z`: `x + y = z`.
    Plus,
    /// `x, y; c`: `|x - y| ≠ c`.
    NotApart,
    /// `x, y; c`: `|x - y| ≥ c`.
    Apart,
    /// `x, y, z`: `z = f(x, y)`. A function of one argument has it twice. With a fourth variable,
    /// that is the truth of "`f(x, y)` is defined", and `z` is 0 where it is not.
    Function(Function),
    /// `s, x, y`: `s` is the sign of `x - y`.
    Compare,
    /// `b, p, q`: `b` is the truth of "`p` and `q`".
    And,
    /// `b, p, q`: `b` is the truth of "`p` or `q`".
    Or,
    /// `b, p, q`: `b` is the truth of "`p` implies `q`".
    Implies,
    /// `b, p`: `b` is the truth of "not `p`".
    Not,
    /// `b, x; min, max, …`: `b` is the truth of "`x` is in one of the intervals".
    Member,
    /// `x…`: no two are equal, as seen from those that are fixed.
    AllDifferent,
    /// `x…`: no two are equal, and each value left is part of a solution.
    AllDistinct,
    /// `x…`: the successors of the nodes 1, 2, … form one cycle.
    Circuit,
    /// `i, v, x…`: `v` is the `i`th `x`.
    Element,
    /// `x…; rows`: the variables equal one of the rows.
    Table,
    /// `x…, n…; k…`: each key `k` occurs `n` times among the `x`. The keys ascend.
    Cardinality,
    /// The same, with reasoning by counts alone.
    Counts,
    /// `x…, y…`: the first half is lexicographically at most the second.
    Lexicographic,
    /// `start, end, use, …; limit`: at no time do the tasks use more than the limit.
    Cumulative,
    /// `start…; duration…`: no two tasks overlap.
    Serialized,
}

/// A constraint on variables of a store.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub kind: Kind,
    pub vars: SmallVec<[Var; 12]>,
    pub ints: SmallVec<[Int; 4]>,
}

impl Constraint {
    pub fn new(kind: Kind, vars: &[Var], ints: &[Int]) -> Constraint {
        Constraint { kind, vars: vars.into(), ints: ints.into() }
    }

    /// Whether it can do nothing until one of its variables is fixed.
    pub fn waits_for_values(&self) -> bool {
        matches!(self.kind, Kind::Linear(Relation::Unequal) | Kind::NotApart | Kind::Apart | Kind::AllDifferent)
    }

    /// What it adds to the degree of the variable at `place`: the number of propagators that
    /// SWI-Prolog puts there, which shows in the order of `ffc`.
    pub fn weight(&self, place: usize, store: &Store) -> usize {
        let vars = &self.vars;
        match (self.kind, place) {
            (Kind::Function(Function::Min | Function::Max), 2) => {
                1 + vars[..2].iter().filter(|&&var| !store.is_fixed(var)).count()
            }
            (Kind::Function(Function::Min | Function::Max), _) => 2,
            (Kind::Function(_), 1) if vars[0] == vars[1] => 0,
            // The two variables are about to become one.
            (Kind::Linear(Relation::Equal), _) if self.ints[..] == [0, 1, -1].map(Int::Small) => 0,
            (Kind::Element, 0) => vars.len() - 1,
            (Kind::Element, 1) => vars.len() - 2,
            (Kind::Element | Kind::AllDistinct | Kind::Circuit | Kind::Cardinality, _) => 2,
            (Kind::Serialized, _) => vars.len() - 1,
            (Kind::Lexicographic, 1..) if place < vars.len() / 2 => 0,
            (Kind::Lexicographic, _) if place == vars.len() / 2 => 2,
            _ => 1,
        }
    }

    /// Whether it has the variables and integers that its kind calls for.
    pub fn is_well_formed(&self) -> bool {
        let (vars, ints) = (self.vars.len(), self.ints.len());
        let shaped = match self.kind {
            Kind::Linear(_) => ints == vars + 1,
            Kind::Reified(_) => vars > 0 && ints == vars,
            Kind::Plus | Kind::Compare | Kind::And | Kind::Or | Kind::Implies => vars == 3,
            Kind::NotApart | Kind::Apart => vars == 2 && ints == 1,
            Kind::Function(_) => vars == 3 || vars == 4,
            Kind::Not => vars == 2,
            Kind::Member => return vars == 2 && ints % 2 == 0,
            Kind::AllDifferent | Kind::AllDistinct | Kind::Circuit => true,
            Kind::Element => vars >= 2,
            Kind::Table => vars > 0 && ints % vars == 0,
            Kind::Cardinality | Kind::Counts => vars >= ints,
            Kind::Lexicographic => vars % 2 == 0,
            Kind::Cumulative => vars % 3 == 0 && ints == 1,
            Kind::Serialized => vars == ints,
        };
        shaped && self.ints.iter().all(Int::is_finite)
    }
}
