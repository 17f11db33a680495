//! Instructions that choose among a predicate's clauses.

use super::operand::{Arg, Kind};
use crate::compile::{Path, Reach};
use crate::heap::{Cell, Tag};
use crate::vm::Machine;
use crate::vm::code::Pc;
use crate::vm::dispatch::{Flow, Instruction, Registers};

/// Reads the operands `argument, steps` and follows them. The steps are 0 unless `DEEP`.
#[inline(always)]
fn term_at<const DEEP: bool>(r: &mut Registers, kind: Kind) -> Option<Cell> {
    let (argument, steps) = (r.operand::<Arg>().get(kind, r), r.operand());
    match Path::follow_steps(argument, if DEEP { steps } else { 0 }) {
        Reach::Term(term) => Some(term),
        _ => None,
    }
}

/// The layout of a [`Switch`]'s hash table: open addressing, with 0 for no key.
pub struct SwitchTable {
    pub shift: usize,
    pub keys: Vec<u64>,
}

impl SwitchTable {
    pub fn new(keys: &[u64]) -> SwitchTable {
        let size = (4 * keys.len()).next_power_of_two().max(2);
        let mut table = SwitchTable {
            shift: (u64::BITS - size.ilog2()) as usize,
            keys: vec![0; size],
        };
        for &key in keys {
            // A search never wraps round: the table just gets longer.
            let mut place = SwitchTable::home(key, table.shift);
            while table.keys.get(place).is_some_and(|&taken| taken != 0) {
                place += 1;
            }
            table.keys.resize(table.keys.len().max(place + 2), 0);
            table.keys[place] = key;
        }
        table
    }

    #[inline(always)]
    fn home(key: u64, shift: usize) -> usize {
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> shift) as usize
    }
}

/// `argument, steps, unknown, shift, (key, target)...`: goes by a term's key. A place in the
/// table with no key has the target for all other keys.
pub struct Switch<const DEEP: bool>;

impl<const DEEP: bool> Instruction for Switch<DEEP> {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let term = term_at::<DEEP>(r, Kind::Value);
        let unknown = r.operands(1);
        let key = match term.and_then(if SLOW { Cell::key } else { Cell::unboxed_key }) {
            None if !SLOW && term.is_some_and(|term| term.is(Tag::Boxed)) => return Flow::Slow,
            key => key,
        };
        let Some(key) = key else {
            return Flow::Jump(unknown.read());
        };
        let shift = r.operand();
        let mut place = r.pc.skip(2 * SwitchTable::home(key, shift));
        while place.read::<u64>() != key && place.read::<u64>() != 0 {
            place = place.skip(2);
        }
        Flow::Jump(place.skip(1).read())
    }
}

/// `argument, otherwise`: a shortcut past a [`Switch`], to the code for a list cell that follows.
pub struct IfList;

impl Instruction for IfList {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let (argument, otherwise) = (r.term(), r.operand());
        r.branch(argument.is(Tag::List), otherwise)
    }
}

/// `left, steps, right, steps, less, equal, greater, unknown`: goes by the order of small integers.
pub struct SwitchOnOrder<const DEEP: bool>;

impl<const DEEP: bool> Instruction for SwitchOnOrder<DEEP> {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let outcome = match (term_at::<DEEP>(r, Kind::Any), term_at::<DEEP>(r, Kind::Any)) {
            (Some(left), Some(right)) if left.is(Tag::Int) && right.is(Tag::Int) => {
                (left.int_value().cmp(&right.int_value()) as isize + 1) as usize
            }
            _ => 3,
        };
        Flow::Jump(r.pc.skip(outcome).read::<Pc>())
    }
}
