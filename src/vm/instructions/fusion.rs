//! Handlers that do several instructions without a jump between them.
//!
//! Fusing changes only the first instruction's opcode. The others stay where they are, so a jump
//! or a slow path can still arrive at any of them.

use std::marker::PhantomData;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::arithmetic::{Compare, Evaluate};
use super::calls::{Call, LastCall, Return, Shuffle};
use super::checks::Identical;
use super::choices::{Cut, Discard, Fail, RetryClause, Try, TryClause};
use super::copying::CopyLoop;
use super::inspection::Order;
use super::operand::shape;
use super::switches::{IfList, Switch, SwitchOnOrder};
use super::terms::{Assign, Build, Match, Pick, Unify};
use crate::arith::Function;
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

/// A set of instructions: one, or a pair of sets.
trait Set {
    /// Adds each member, followed by what `Rest` allows.
    fn begin<Rest: Sequel>(table: &mut Table);

    /// The same, after `Done`.
    fn extend<Done: Instruction, Rest: Sequel>(table: &mut Table);
}

impl<I: Instruction> Set for I {
    fn begin<Rest: Sequel>(table: &mut Table) {
        Rest::follow::<I>(table);
    }

    fn extend<Done: Instruction, Rest: Sequel>(table: &mut Table) {
        table.insert((opcode::<Done>(), opcode::<I>()), opcode::<Then<Done, I>>());
        Rest::follow::<Then<Done, I>>(table);
    }
}

impl<A: Set, B: Set> Set for (A, B) {
    fn begin<Rest: Sequel>(table: &mut Table) {
        A::begin::<Rest>(table);
        B::begin::<Rest>(table);
    }

    fn extend<Done: Instruction, Rest: Sequel>(table: &mut Table) {
        A::extend::<Done, Rest>(table);
        B::extend::<Done, Rest>(table);
    }
}

/// What may follow an instruction: nothing, or a member of a set and then more.
trait Sequel {
    fn follow<Done: Instruction>(_: &mut Table) {}
}

impl Sequel for () {}

impl<Next: Set, Rest: Sequel> Sequel for (Next, Rest) {
    fn follow<Done: Instruction>(table: &mut Table) {
        Next::extend::<Done, Rest>(table);
    }
}

/// The set of these instructions and sets.
macro_rules! any {
    ($only:ty) => { $only };
    ($first:ty, $($rest:ty),+) => { ($first, any![$($rest),+]) };
}

/// The set of an instruction's instances for these shapes.
macro_rules! shapes {
    ($instruction:ident: $($letters:literal)+) => { any![$($instruction<{ shape($letters) }>),+] };
}

/// The set of the instances of `Evaluate` for these functions, on a slot and a slot or a constant.
macro_rules! functions {
    ($($name:ident)+) => {
        any![$(Evaluate<{ Function::$name as usize }, 0>, Evaluate<{ Function::$name as usize }, 1>),+]
    };
}

/// A table of every sequence that takes one instruction from each set in a row, and their beginnings.
macro_rules! fuse {
    ($($first:ty $(=> $rest:ty)+;)+) => {{
        let mut table = Table::with_capacity_and_hasher(800, Default::default());
        $(<$first>::begin::<any![$($rest,)+ ()]>(&mut table);)+
        table
    }};
}

type Unpack = shapes!(Match: "[ff]");
type Extend = shapes!(Match: "[vf]");
type Again = shapes!(Shuffle: "");
type Unifications = any![Unify<false>, Unify<true>];
type CommonMatches = any![shapes!(Match: "[ff]" "[vf]" "[vv]" "[cf]" "ff" "vf" "fv"), Unifications];
type Matches = any![CommonMatches, shapes!(Match: "[fv]" "[fc]" "[cv]" "vv" "f" "v" "fff"), shapes!(Pick: "v" "vv")];
type Attempts = any![TryClause, RetryClause, Discard];
type Calls = shapes!(Call: "v" "vv" "vf" "vvv" "vvf" "vvvf");
type LastCalls = any![shapes!(Shuffle: "" "v" "vv"), shapes!(LastCall: "vvv")];
type Builds = shapes!(Build: "[vv]" "v" "vv");
type Sums = functions!(Add Subtract);
type Arithmetic = any![Sums, functions!(Multiply), Evaluate<{ Function::Mod as usize }, 1>];
type Equalities<const K: usize> = any![Compare<2, K>, Compare<3, K>];
type Comparisons<const K: usize> = any![Compare<0, K>, Compare<1, K>, Equalities<K>, Compare<4, K>, Compare<5, K>];

/// The rows are the kinds of sequence that programs run most often.
fn table() -> Table {
    fuse! {
        Attempts => Matches => Return;
        Attempts => Unify<true> => Unify<true> => Return;
        TryClause => CommonMatches => Cut<true>;
        any![Discard, IfList] => Unpack => any![CommonMatches, LastCalls, Calls];
        any![Discard, IfList] => Unpack => Extend => Again;
        Discard => Sums => Again;
        IfList => any![TryClause, Switch<2, 0>, Switch<2, 1>, SwitchOnOrder<1, 0>];
        Matches => any![Return, Again, Cut<true>];
        CommonMatches => CommonMatches;
        any![Unpack, shapes!(Match: "ff")] => CommonMatches => any![Return, Again];
        any![Unpack, Extend, shapes!(Match: "ff"), Builds, Sums, Cut<true>] => any![Calls, LastCalls];
        Arithmetic => any![Arithmetic, Comparisons<0>, Equalities<1>];
        Arithmetic => Unify<false> => Return;
        Compare<3, 0> => any![Compare<3, 0>, Sums];
        any![Try, Assign] => Calls;
        Order => Identical<true>;
        Cut<true> => Return;
        Cut<false> => Fail;
    }
}

/// The opcode for the longest run of instructions that one handler does. `code` starts with the run,
/// and `opcodes` are those of its instructions.
pub fn fused(opcodes: &[Word], code: &[Word]) -> Word {
    type Step = Then<Then<Then<IfList, Unpack>, Extend>, Again>;
    static TABLE: LazyLock<Table> = LazyLock::new(table);
    let mut handler = opcodes[0];
    for &next in &opcodes[1..] {
        let Some(&longer) = TABLE.get(&(handler, next)) else {
            break;
        };
        handler = longer;
    }
    if handler == opcode::<Step>() && CopyLoop::<Step>::fits(code) {
        return opcode::<CopyLoop<Step>>();
    }
    handler
}
