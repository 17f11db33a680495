//! Labeling: depth-first search that yields one solution at a time, and branch and bound.

use super::network::holds;
use super::{Halt, Host, Int, Network, Outcome, Store, Var};

/// Which variable to branch on. Ties go to the leftmost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Leftmost,
    SmallestDomain,
    /// The smallest domain, then the most constraints.
    MostConstrained,
    LeastMin,
    GreatestMax,
}

/// How to split a domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branching {
    /// One value, or else any other.
    Step,
    /// Each value in turn, before another variable is chosen.
    Enumerate,
    /// One half, or else the other.
    Bisect,
}

/// The options of labeling.
#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    pub selection: Selection,
    pub descending: bool,
    pub branching: Branching,
}

/// A variable to label, and the number of constraints on it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub var: Var,
    pub degree: u32,
}

impl Selection {
    /// The position of the variable to branch on, unless all are fixed.
    pub fn choose(self, store: &Store, candidates: &[Candidate]) -> Option<usize> {
        let mut open = candidates.iter().enumerate().filter(|(_, it)| !store.is_fixed(it.var));
        let chosen = match self {
            Selection::Leftmost => open.next(),
            Selection::SmallestDomain => {
                let mut best = (Int::Sup, None);
                for (position, it) in open {
                    let size = store.size(it.var);
                    if size == Int::Small(2) {
                        return Some(position);
                    } else if size < best.0 || best.1.is_none() {
                        best = (size, Some(position));
                    }
                }
                return best.1;
            }
            Selection::MostConstrained => open.min_by_key(|(_, it)| (store.size(it.var), !it.degree)),
            Selection::LeastMin => open.min_by_key(|(_, it)| store.min(it.var)),
            Selection::GreatestMax => open.min_by_key(|(_, it)| -&store.max(it.var)),
        };
        chosen.map(|(position, _)| position)
    }
}

impl Strategy {
    /// The range of values to try first for a finite variable that is not fixed.
    pub fn first_range(self, store: &Store, var: Var) -> (Int, Int) {
        let (min, max) = store.bounds(var);
        if self.branching == Branching::Bisect {
            let middle = (&min + &max).div_trunc(&Int::Small(2)).min(max.previous());
            if self.descending { (middle.next(), max) } else { (min, middle) }
        } else if self.descending {
            (max.clone(), max)
        } else {
            (min.clone(), min)
        }
    }
}

/// A branch whose alternative is still to be tried.
struct Choice {
    var: Var,
    /// The bound of the values that are left for the alternative.
    rest: Int,
    first_open: usize,
}

/// The state of a search, which owns the levels of its network.
pub struct Search {
    candidates: Vec<Candidate>,
    strategy: Strategy,
    choices: Vec<Choice>,
    /// The candidates before this one are fixed.
    first_open: usize,
    started: bool,
    /// A variable, and the most that it may be in further solutions.
    ceiling: Option<(Var, Int)>,
}

impl Search {
    /// A search over finite variables of a network that is at its fixed point.
    pub fn new(candidates: Vec<Candidate>, strategy: Strategy) -> Search {
        Search { candidates, strategy, choices: Vec::new(), first_open: 0, started: false, ceiling: None }
    }

    /// Moves the network to the next solution, or fails.
    pub fn next(&mut self, network: &mut Network, host: &mut impl Host) -> Outcome {
        let mut preferred = None;
        if std::mem::replace(&mut self.started, true) {
            preferred = self.backtrack(network, host)?;
        } else {
            network.seal();
            network.push_level();
        }
        while let Some(var) = preferred.take().or_else(|| self.choose(&network.store)) {
            if self.strategy.selection != Selection::Leftmost {
                network.spend(self.candidates.len() - self.first_open, host)?;
            }
            let (min, max) = self.strategy.first_range(&network.store, var);
            let rest = if self.strategy.descending { min.previous() } else { max.next() };
            self.choices.push(Choice { var, rest, first_open: self.first_open });
            network.push_level();
            network.store.clamp(var, &min, &max)?;
            if !holds(network.propagate(host))? {
                preferred = self.backtrack(network, host)?;
            }
        }
        Ok(())
    }

    /// Whether there is certainly no solution after the present one.
    pub fn is_exhausted(&self) -> bool {
        self.choices.is_empty()
    }

    /// The least value of `cost` in any solution. Each solution must fix it.
    pub fn minimum(&mut self, network: &mut Network, cost: Var, host: &mut impl Host) -> Outcome<Int> {
        let mut best = None;
        while holds(self.next(network, host))? {
            let value = network.store.value(cost).ok_or(Halt::OpenCost)?;
            self.ceiling = Some((cost, value.previous()));
            best = Some(value);
        }
        best.ok_or(Halt::Fail)
    }

    fn choose(&mut self, store: &Store) -> Option<Var> {
        self.first_open += Selection::Leftmost.choose(store, &self.candidates[self.first_open..])?;
        let open = &self.candidates[self.first_open..];
        Some(open[self.strategy.selection.choose(store, open)?].var)
    }

    /// Takes the latest alternative that is consistent. Gives the variable to go on with, if the
    /// strategy stays with it.
    fn backtrack(&mut self, network: &mut Network, host: &mut impl Host) -> Outcome<Option<Var>> {
        while let Some(Choice { var, rest, first_open }) = self.choices.pop() {
            network.pop_level();
            self.first_open = first_open;
            let store = &mut network.store;
            if self.strategy.descending { store.at_most(var, &rest) } else { store.at_least(var, &rest) }?;
            if let Some((cost, ceiling)) = &self.ceiling
                && !holds(store.at_most(*cost, ceiling))?
            {
                store.settle();
            } else if holds(network.propagate(host))? {
                let stays = self.strategy.branching == Branching::Enumerate && !network.store.is_fixed(var);
                return Ok(stays.then_some(var));
            }
        }
        Err(Halt::Fail)
    }
}
