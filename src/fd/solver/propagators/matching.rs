//! Matching variables with values when all the values fit one word of bits, as in most puzzles.
//! It prunes exactly what the general method of `flow` does, several times faster.

use crate::fd::solver::set::members;
use crate::fd::solver::{Halt, Outcome};

/// Keeps the bits of each domain that are part of a choice of a different bit for every domain.
pub fn keep_matchable(domains: &mut [u64]) -> Outcome {
    if domains.len() > 64 {
        return Err(Halt::Fail);
    }
    let mut matching = Matching { domains, owners: [0; 64], taken: 0 };
    for index in 0..domains.len() {
        if !matching.place(index, &mut 0) {
            return Err(Halt::Fail);
        }
    }
    let Matching { owners, taken, .. } = matching;
    // The values that a chain of moves can lead to when a value's owner has to give it up.
    let mut reach = [0; 64];
    members(taken).for_each(|value| reach[value] = domains[usize::from(owners[value])]);
    for via in members(taken) {
        for value in members(taken) {
            reach[value] |= reach[via] * (reach[value] >> via & 1);
        }
    }
    for own in members(taken) {
        let domain = &mut domains[usize::from(owners[own])];
        for other in members(*domain & taken) {
            if reach[other] & (!taken | 1 << own) == 0 {
                *domain ^= 1 << other;
            }
        }
    }
    Ok(())
}

struct Matching<'a> {
    domains: &'a [u64],
    owners: [u8; 64],
    taken: u64,
}

impl Matching<'_> {
    /// Finds a value for a domain, moving others if need be. Each level of recursion visits a bit.
    fn place(&mut self, index: usize, visited: &mut u64) -> bool {
        let domain = self.domains[index];
        let fresh = domain & !*visited;
        *visited |= domain;
        let free = members(domain & !self.taken).next();
        let found = free.or_else(|| members(fresh).find(|&value| self.place(self.owners[value].into(), visited)));
        if let Some(value) = found {
            self.owners[value] = index as u8;
            self.taken |= 1 << value;
        }
        found.is_some()
    }
}
