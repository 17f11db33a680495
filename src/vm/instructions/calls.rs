//! Instructions that call and return.

use super::operand::{Arg, MAX_SHAPED, SHAPES, Shape, shaped};
use crate::compile::Callee;
use crate::heap::{Atom, Cell, Functor, Tag};
use crate::vm::Machine;
use crate::vm::code::{Pc, ProcedureRef, Slot, Word};
use crate::vm::dispatch::{Flow, Instruction, Pause, Registers, opcode};

/// Goes into a predicate whose frame is ready.
#[inline(always)]
pub(super) fn enter(m: &mut Machine, procedure: ProcedureRef) -> Flow {
    if m.heap.fuel.call() {
        return Flow::Jump(Pc(procedure.entry.get()));
    }
    m.callee = procedure;
    Flow::Pause(Pause::Calling)
}

#[inline(always)]
pub(super) fn leave(m: &mut Machine, r: &mut Registers) -> Flow {
    (r.pc, r.frame) = (r.frame.continuation(), r.frame.parent());
    if m.heap.fuel.step() { Flow::Next } else { Flow::Pause(Pause::Returning) }
}

/// Reads the operands `procedure, args...` and calls the procedure, in this frame's place if it is
/// the `LAST` call.
#[inline(always)]
fn call<const S: usize, const LAST: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
    let procedure: ProcedureRef = r.operand();
    if let Some(count) = const { SHAPES[S].count } {
        pass::<S, LAST>(m, r, &mut [Cell::NIL; MAX_SHAPED][..count]);
    } else {
        let mut terms = std::mem::take(&mut m.arguments);
        terms.resize(procedure.callee.functor.arity(), Cell::NIL);
        pass::<S, LAST>(m, r, &mut terms);
        m.arguments = terms;
    }
    enter(m, procedure)
}

/// Moves to a new frame with the arguments, by way of `terms`, since the frames may overlap.
#[inline(always)]
fn pass<const S: usize, const LAST: bool>(m: &Machine, r: &mut Registers, terms: &mut [Cell]) {
    gather::<S>(r, terms);
    r.frame = if LAST { r.frame.replace(m.choice) } else { r.frame.push(r.pc.read(), r.pc.skip(2), m.choice) };
    for (index, &term) in terms.iter().enumerate() {
        r.frame.set(Slot::at(index), term);
    }
}

#[inline(always)]
fn gather<const S: usize>(r: &mut Registers, terms: &mut [Cell]) {
    for (index, term) in terms.iter_mut().enumerate() {
        *term = r.operand::<Arg>().term(const { &SHAPES[S] }.kind(index), r);
    }
}

/// `procedure, args..., bytes, site`, where `bytes` is how much of this frame to keep.
pub struct Call<const S: usize>;

impl<const S: usize> Instruction for Call<S> {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        call::<S, false>(m, r)
    }
}

pub fn call_opcode(args: &[Arg]) -> Word {
    shaped!(Call, Shape::of(args, false))
}

/// `procedure, args...`
pub struct LastCall<const S: usize>;

impl<const S: usize> Instruction for LastCall<S> {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        call::<S, true>(m, r)
    }
}

pub fn last_call_opcode(args: &[Arg]) -> Word {
    shaped!(LastCall, Shape::of(args, false))
}

/// `procedure, args..., targets...`: a last call in a frame that no choice point needs. It moves
/// only the arguments that are not in place already.
pub struct Shuffle<const S: usize>;

impl<const S: usize> Instruction for Shuffle<S> {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let procedure: ProcedureRef = r.operand();
        let terms = &mut [Cell::NIL; MAX_SHAPED][..const { SHAPES[S].count }.unwrap_or(0)];
        gather::<S>(r, terms);
        for &mut term in terms {
            let target = r.operand();
            r.frame.set(target, term);
        }
        enter(m, procedure)
    }
}

/// For at most [`MAX_SHAPED`] moves.
pub fn shuffle_opcode(args: &[Arg]) -> Word {
    shaped!(Shuffle, Shape::of(args, false))
}

/// No operands.
pub struct Return;

impl Instruction for Return {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        leave(m, r)
    }
}

/// `site`: pauses if there are woken goals to run.
pub struct Wake;

impl Instruction for Wake {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        r.operands(1);
        if m.heap.woken.is_empty() { Flow::Next } else { Flow::Pause(Pause::Returning) }
    }
}

/// `module, positions, entry`: makes the arguments at the set bits `Module:Argument`, unless they
/// name a module already.
pub struct Qualify;

impl Instruction for Qualify {
    #[inline(always)]
    fn run<const SLOW: bool>(_: &mut Machine, r: &mut Registers) -> Flow {
        const COLON: Cell = Functor::new(Atom::COLON, 2).header();
        let (module, mut positions): (Cell, u64) = (r.operand(), r.operand());
        while positions != 0 {
            let slot = Slot::at(positions.trailing_zeros() as usize);
            positions &= positions - 1;
            let arg = r.frame.get(slot).deref();
            if !(arg.is(Tag::Struct) && arg.target() == COLON) {
                r.frame.set(slot, Cell::pointer(Tag::Struct, r.top));
                [COLON, module, arg].into_iter().for_each(|cell| r.push(cell));
            }
        }
        Flow::Jump(r.operand())
    }
}

/// `module, count`: does call/N with `count` extra arguments, if it has called the same predicate
/// lately and the closure is small. Otherwise the built-in follows.
struct CallClosure<const COUNT: usize>;

/// For `COUNT`: look at the operand.
const ANY_COUNT: usize = 4;

impl<const COUNT: usize> Instruction for CallClosure<COUNT> {
    #[inline(always)]
    fn run<const SLOW: bool>(m: &mut Machine, r: &mut Registers) -> Flow {
        let (module, count): (Cell, usize) = (r.operand(), r.operand());
        let count = if COUNT == ANY_COUNT { count } else { COUNT };
        let closure = r.frame.get(Slot::at(0));
        let [module, closure] = closure.unpack(Atom::COLON).unwrap_or([module, closure]);
        let (Some(module), Some(closure)) = (module.as_atom(), closure.as_callable()) else {
            return Flow::Next;
        };
        let own = closure.raw_args();
        let functor = Functor::new(closure.name(), own.len() + count);
        let Some(procedure) = m.called.get(Callee { module, functor }) else {
            return Flow::Next;
        };
        if COUNT == ANY_COUNT {
            r.frame.shift(1, own.len(), count);
        } else {
            let extra: [Cell; COUNT] = std::array::from_fn(|index| r.frame.get(Slot::at(1 + index)));
            r.frame.fill(own.len(), &extra);
        }
        r.frame.fill(0, own);
        enter(m, procedure)
    }
}

pub fn call_closure_opcode(count: usize) -> Word {
    macro_rules! table {
        ($($count:tt)*) => { [$(opcode::<CallClosure<$count>>()),*] };
    }
    table!(0 1 2 3 ANY_COUNT)[count.min(ANY_COUNT)]
}
