//! Handlers that do several instructions without a jump between them.
//!
//! Fusing changes only the first instruction's opcode. The others stay where they are, so a jump
//! or a slow path can still arrive at any of them.

use std::marker::PhantomData;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::IfList;
use super::calls::Shuffle;
use super::operand::shape;
use super::terms::Match;
use crate::vm::Machine;
use crate::vm::code::Word;
use crate::vm::dispatch::{Flow, Handler, Instruction, Registers, opcode};

/// `A`, and `B` if that comes next.
struct Then<A, B>(PhantomData<(A, B)>);

impl<A: Instruction, B: Instruction> Instruction for Then<A, B> {
    const SLOW: Handler = A::SLOW;

    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        match A::run::<false>(m, r) {
            Flow::Next => {}
            other => return other,
        }
        let start = r.operands(1);
        match B::run::<false>(m, r) {
            Flow::Slow => Flow::SlowAt(B::SLOW, start),
            other => other,
        }
    }
}

/// For a handler and the opcode that follows what it does, the handler that does that too.
type Table = FxHashMap<(Word, Word), Word>;

/// Adds every sequence that takes one instruction from each of the lists, and their beginnings.
macro_rules! fuse {
    ($table:ident, [$($first:ty),*] $($rest:tt)*) => { fuse!(@each $table, [$($first),*] {$($rest)*}) };
    (@each $table:ident, [$($first:ty),*] $rest:tt) => {{ $(fuse!(@after $table, $first, $rest);)* }};
    (@after $table:ident, $done:ty, {}) => {};
    (@after $table:ident, $done:ty, {[$($next:ty),*] $($rest:tt)*}) => {{
        $($table.insert((opcode::<$done>(), opcode::<$next>()), opcode::<Then<$done, $next>>());)*
        fuse!(@each $table, [$(Then<$done, $next>),*] {$($rest)*})
    }};
}

type Unpack = Match<{ shape("[ff]") }>;
type Extend = Match<{ shape("[vf]") }>;

fn table() -> Table {
    let mut table = Table::default();
    fuse!(table, [IfList] [Unpack] [Extend] [Shuffle<{ shape("") }>]);
    table
}

/// The opcode for the longest run at the start of `opcodes` that one handler does.
pub fn fused(opcodes: &[Word]) -> Word {
    static TABLE: LazyLock<Table> = LazyLock::new(table);
    let mut handler = opcodes[0];
    for &next in &opcodes[1..] {
        let Some(&longer) = TABLE.get(&(handler, next)) else {
            break;
        };
        handler = longer;
    }
    handler
}
