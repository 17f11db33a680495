//! Instructions that choose among a predicate's clauses.
//!
//! They branch rather than compute their target wherever they can: the processor can guess its way
//! past a branch, but it cannot read the next instruction's operands until it has a computed address.

use super::operand::{Arg, Kind};
use crate::compile::{Path, Reach, Test};
use crate::heap::{Cell, Tag};
use crate::vm::Machine;
use crate::vm::code::Word;
use crate::vm::dispatch::{Flow, Instruction, Registers, jump, opcode};

/// The most keys that a switch compares one by one.
pub const FEW_KEYS: usize = 8;

/// For `DEPTH`: any number of steps.
const DEEP: u32 = 2;

/// Reads the operands `argument, steps` and follows the steps, of which there are `DEPTH`.
#[inline(always)]
fn term_at<const DEPTH: u32>(r: &mut Registers, kind: Kind) -> Option<Cell> {
    let (argument, steps) = (r.operand::<Arg>().get(kind, r).deref(), r.operand());
    match DEPTH {
        0 => Some(argument),
        1 => argument.arg(steps as usize - 1),
        _ => match Path::follow_steps(argument, steps) {
            Reach::Term(term) => Some(term),
            _ => None,
        },
    }
}

/// The layout of a [`Switch`]'s hash table: open addressing, with 0 for no key.
pub struct SwitchTable {
    pub shift: usize,
    pub keys: Vec<u64>,
}

impl SwitchTable {
    pub fn new(keys: &[u64]) -> SwitchTable {
        let size = (4 * keys.len()).next_power_of_two();
        let mut table = SwitchTable { shift: (u64::BITS - size.ilog2()) as usize, keys: vec![0; size] };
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

/// `argument, steps, unknown, other, (key, target)...`: goes by a term's key, to one of `KEYS` cases.
/// With no `KEYS`, the cases are a hash table and `other` is its shift. A place in the table with no
/// key has the target for all other keys.
pub struct Switch<const KEYS: usize, const DEPTH: u32>;

impl<const KEYS: usize, const DEPTH: u32> Instruction for Switch<KEYS, DEPTH> {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let term = term_at::<DEPTH>(r, Kind::Value);
        let (unknown, other) = (r.operands(1), r.operands(1));
        let is_boxed = |case| Cell::from_bits(r.pc.skip(2 * case).read()).is(Tag::Boxed);
        let key = match term.map(|term| if SLOW { term.key() } else { term.unboxed_key() }) {
            Some(Some(key)) => key,
            _ if !SLOW && term.is_some_and(|term| term.is(Tag::Boxed)) => {
                // A float, a big integer or a string is hashed only if it might be a case.
                return match KEYS == 0 || (0..KEYS).any(is_boxed) {
                    true => Flow::Slow,
                    false => jump(other),
                };
            }
            _ => return jump(unknown),
        };
        if KEYS == 0 {
            let mut place = r.pc.skip(2 * SwitchTable::home(key, other.read()));
            while place.read::<u64>() != key && place.read::<u64>() != 0 {
                place = place.skip(2);
            }
            return jump(place.skip(1));
        }
        for case in 0..KEYS {
            if r.pc.skip(2 * case).read::<u64>() == key {
                return jump(r.pc.skip(2 * case + 1));
            }
        }
        jump(other)
    }
}

/// Up to [`FEW_KEYS`] cases are padded to a power of two, and at least two.
pub fn switch_opcode(keys: usize, depth: u32) -> Word {
    fn by_depth<const KEYS: usize>(depth: u32) -> Word {
        [opcode::<Switch<KEYS, 0>>(), opcode::<Switch<KEYS, 1>>(), opcode::<Switch<KEYS, DEEP>>()]
            [depth.min(DEEP) as usize]
    }
    match keys {
        0..=2 => by_depth::<2>(depth),
        3..=4 => by_depth::<4>(depth),
        5..=FEW_KEYS => by_depth::<FEW_KEYS>(depth),
        _ => by_depth::<0>(depth),
    }
}

/// `argument, otherwise`: a shortcut past a [`Switch`], to the code for a list cell that follows.
pub struct IfList;

impl Instruction for IfList {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let argument = r.slot().deref_expecting(Tag::List);
        let otherwise = r.operands(1);
        if argument.is(Tag::List) { Flow::Next } else { jump(otherwise) }
    }
}

/// `left, steps, right, steps, less, equal, greater, unknown`: goes by the order of small integers.
pub struct SwitchOnOrder<const LEFT: u32, const RIGHT: u32>;

impl<const LEFT: u32, const RIGHT: u32> Instruction for SwitchOnOrder<LEFT, RIGHT> {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let integer = |term: Option<Cell>| term.filter(|term| term.is(Tag::Int)).map(|term| term.bits() as i64);
        let left = integer(term_at::<LEFT>(r, Kind::Any));
        match (left, integer(term_at::<RIGHT>(r, Kind::Any))) {
            (Some(left), Some(right)) if left < right => jump(r.pc),
            (Some(left), Some(right)) if left > right => jump(r.pc.skip(2)),
            (Some(_), Some(_)) => jump(r.pc.skip(1)),
            _ => jump(r.pc.skip(3)),
        }
    }
}

pub fn order_switch_opcode(depths: [u32; 2]) -> Word {
    match depths {
        [0, 0] => opcode::<SwitchOnOrder<0, 0>>(),
        [0, 1] => opcode::<SwitchOnOrder<0, 1>>(),
        [1, 0] => opcode::<SwitchOnOrder<1, 0>>(),
        [1, 1] => opcode::<SwitchOnOrder<1, 1>>(),
        _ => opcode::<SwitchOnOrder<DEEP, DEEP>>(),
    }
}

/// `left, steps, right, steps, apart, alike`: goes by whether one of two terms is an atom or a
/// small integer that cannot unify with the other.
pub struct Glance<const LEFT: u32, const RIGHT: u32>;

impl<const LEFT: u32, const RIGHT: u32> Instruction for Glance<LEFT, RIGHT> {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        let (left, right) = (term_at::<LEFT>(r, Kind::Value), term_at::<RIGHT>(r, Kind::Value));
        let are_apart = left.zip(right).is_some_and(|(left, right)| {
            left != right
                && !left.is_reference()
                && !right.is_reference()
                && (left.is_immediate() || right.is_immediate())
        });
        if are_apart { jump(r.pc) } else { jump(r.pc.skip(1)) }
    }
}

pub fn glance_opcode(depths: [u32; 2]) -> Word {
    match depths {
        [0, 0] => opcode::<Glance<0, 0>>(),
        [0, 1] => opcode::<Glance<0, 1>>(),
        [0, _] => opcode::<Glance<0, DEEP>>(),
        _ => opcode::<Glance<DEEP, DEEP>>(),
    }
}

/// `argument, steps, passes, fails, unknown`: goes by the test at index `TEST` of [`Test::ALL`].
pub struct SwitchOnType<const TEST: usize, const DEPTH: u32>;

impl<const TEST: usize, const DEPTH: u32> Instruction for SwitchOnType<TEST, DEPTH> {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        match term_at::<DEPTH>(r, Kind::Value).filter(|term| !term.is_reference()) {
            Some(term) if const { Test::ALL[TEST].0 }.holds(term) => jump(r.pc),
            Some(_) => jump(r.pc.skip(1)),
            None => jump(r.pc.skip(2)),
        }
    }
}

pub fn type_switch_opcode(test: Test, depth: u32) -> Word {
    macro_rules! table {
        ($($test:literal)*) => { [$([opcode::<SwitchOnType<$test, 0>>(), opcode::<SwitchOnType<$test, DEEP>>()]),*] };
    }
    let opcodes: [_; Test::ALL.len()] = table!(0 1 2 3 4 5 6 7 8);
    opcodes[test as usize][usize::from(depth > 0)]
}
