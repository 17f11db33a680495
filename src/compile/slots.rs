//! Where each value of a clause is live, and which slot of the frame it gets.
//!
//! Values share a slot when their spans of code do not overlap, with one exception: backtracking
//! can come back to any call or alternative, so a value that is live there keeps its slot to the
//! end. A value that a last call passes on is put straight into that argument's slot if it can be.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::{Entry, Instr, Operand, Var};
use crate::heap::Cell;

#[derive(Clone, Default)]
struct VarSet(Vec<u64>);

impl VarSet {
    fn set(&mut self, var: Var, member: bool) {
        let (word, bit) = (&mut self.0[var.0 as usize / 64], 1 << (var.0 % 64));
        *word = if member { *word | bit } else { *word & !bit };
    }

    fn contains(&self, var: Var) -> bool {
        self.0[var.0 as usize / 64] >> (var.0 % 64) & 1 == 1
    }

    fn members(&self) -> Vec<Var> {
        let occupied = self.0.iter().zip(0..).filter(|&(&word, _)| word != 0);
        occupied.flat_map(|(_, index)| index * 64..index * 64 + 64).map(Var).filter(|&var| self.contains(var)).collect()
    }
}

/// The use that a clause makes of its frame.
pub struct Layout {
    slots: Vec<u32>,
    /// For each instruction: the values that are live after a call, a wake or an alternative, or
    /// before arithmetic.
    live: Vec<Vec<Var>>,
    /// For each instruction, how many slots it and those after it use.
    sizes: Vec<u32>,
    /// The calls and wakes that are in a condition, in order.
    conditions: Vec<usize>,
    /// The last call that puts its arguments in this very frame, or 0.
    last_reuse: usize,
    read: VarSet,
}

/// The span of code in which a value needs its slot. Instruction `i` reads at `2i + 1` and writes
/// at `2i + 2`.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    end: usize,
}

const FOREVER: usize = usize::MAX;

impl Layout {
    /// Lays out the frame, and drops from `code` the assignments that nothing reads.
    pub(super) fn new(code: &mut Vec<(Instr, Cell)>, var_count: usize, arity: usize, entry: Entry) -> Layout {
        let live = liveness(code, var_count);
        let slots = assign_slots(code, &spans(code, &live, var_count, arity, entry), arity);
        let mut sizes = vec![0; code.len() + 1];
        let mut read = VarSet(vec![0; var_count.div_ceil(64)]);
        for (index, (instr, _)) in code.iter().enumerate().rev() {
            for operand in instr.operands() {
                if let Operand::Value(var) = operand {
                    read.set(var, true);
                }
            }
            let used = instr.operands().into_iter().filter_map(var_of).map(|var| slots[var.0 as usize] + 1);
            sizes[index] = used.fold(sizes[index + 1], u32::max);
        }
        let reuses = |(instr, _): &(Instr, Cell)| matches!(instr, Instr::LastCall { exclusive: true, .. });
        let last_reuse = code.iter().rposition(reuses).unwrap_or(0);
        Layout { conditions: conditions(code, &live, var_count), last_reuse, slots, live, read, sizes }
    }

    /// Whether the call at `index` is part of a negation or of the condition of an if-then-else.
    pub fn is_in_condition(&self, index: usize) -> bool {
        self.conditions.binary_search(&index).is_ok()
    }

    /// Whether the code after `index` may hand the frame over to a last call, as it can after a cut.
    pub fn is_reused_after(&self, index: usize) -> bool {
        index < self.last_reuse
    }

    pub fn slot(&self, var: Var) -> usize {
        self.slots[var.0 as usize] as usize
    }

    pub fn is_read(&self, var: Var) -> bool {
        self.read.contains(var)
    }

    /// The values that matter where the instruction at `index` may pause or raise an error.
    pub fn live(&self, index: usize) -> &[Var] {
        &self.live[index]
    }

    /// How many slots the code from `index` on uses.
    pub fn size_from(&self, index: usize) -> usize {
        self.sizes[index] as usize
    }
}

fn var_of(operand: Operand) -> Option<Var> {
    match operand {
        Operand::Fresh(var) | Operand::Value(var) => Some(var),
        Operand::Const(_) => None,
    }
}

fn is_resumed(instr: &Instr) -> bool {
    matches!(instr, Instr::Call { .. } | Instr::Wake | Instr::Alternative(_))
}

/// In a condition, the level that it will cut to is live. `Goal, !, fail` is a negation as well.
fn conditions(code: &[(Instr, Cell)], live: &[Vec<Var>], var_count: usize) -> Vec<usize> {
    let mut levels = VarSet(vec![0; var_count.div_ceil(64)]);
    let mut found = Vec::new();
    for (index, (instr, _)) in code.iter().enumerate() {
        match instr {
            Instr::Try { level, .. } | Instr::Level { target: level, .. } => levels.set(*level, true),
            Instr::Call { .. } | Instr::Wake
                if live[index].iter().any(|&var| levels.contains(var))
                    || matches!(code[index + 1..], [(Instr::Cut(_), _), (Instr::Fail, _), ..]) =>
            {
                found.push(index)
            }
            _ => {}
        }
    }
    found
}

/// One backward pass is enough, since all jumps go forward.
fn liveness(code: &mut Vec<(Instr, Cell)>, var_count: usize) -> Vec<Vec<Var>> {
    let mut live = VarSet(vec![0; var_count.div_ceil(64)]);
    let mut at_label = FxHashMap::<u32, VarSet>::default();
    let mut kept = Vec::with_capacity(code.len());
    let mut noted = Vec::with_capacity(code.len());
    for (instr, goal) in code.drain(..).rev() {
        if !instr.falls_through() {
            live.0.fill(0);
        }
        match instr {
            Instr::Assign { target, .. } | Instr::Level { target, .. } if !live.contains(target) => {
                continue;
            }
            Instr::Label(label) | Instr::Alternative(label) => drop(at_label.insert(label.0, live.clone())),
            _ => {}
        }
        let mut here = if is_resumed(&instr) { live.members() } else { Vec::new() };
        if let Some(there) = instr.branch().and_then(|label| at_label.get(&label.0)) {
            live.0.iter_mut().zip(&there.0).for_each(|(word, other)| *word |= other);
        }
        for operand in instr.operands().into_iter().rev() {
            if let Some(var) = var_of(operand) {
                live.set(var, operand == Operand::Value(var));
            }
        }
        if matches!(instr, Instr::Evaluate { .. } | Instr::Compare { .. }) {
            here = live.members();
        }
        kept.push((instr, goal));
        noted.push(here);
    }
    code.extend(kept.into_iter().rev());
    noted.reverse();
    noted
}

fn spans(code: &[(Instr, Cell)], live: &[Vec<Var>], var_count: usize, arity: usize, entry: Entry) -> Vec<Option<Span>> {
    // Only a cut that no branch can go round frees the arguments from the other clauses' claim.
    let mut straight = code.iter().take_while(|(instr, _)| instr.branch().is_none());
    let claimed_until = match entry {
        Entry::Exclusive => 0,
        Entry::Preserving => FOREVER,
        Entry::Shared => {
            straight.position(|(instr, _)| matches!(instr, Instr::Cut(None))).map_or(FOREVER, |cut| 2 * cut + 1)
        }
    };
    let mut spans = vec![None; var_count];
    spans[..arity].fill(Some(Span { start: 0, end: claimed_until }));
    for (index, (instr, _)) in code.iter().enumerate() {
        let (reading, writing) = (2 * index + 1, 2 * index + 2);
        let operands = instr.operands();
        // An instruction may start again on its slow path, so it overwrites nothing that it reads
        // until it has passed its last operand that is not fresh. A call reads after it writes.
        let settled = match instr {
            Instr::Call { .. } | Instr::LastCall { .. } => operands.len(),
            _ => operands.iter().rposition(|operand| !matches!(operand, Operand::Fresh(_))).unwrap_or(0),
        };
        for (position, &operand) in operands.iter().enumerate() {
            let Some(var) = var_of(operand) else { continue };
            let (start, end) = match operand {
                Operand::Fresh(_) if position < settled => (reading, writing),
                Operand::Fresh(_) => (writing, writing),
                _ => (reading, reading),
            };
            let span = spans[var.0 as usize].get_or_insert(Span { start, end });
            span.end = span.end.max(end);
        }
        for var in live[index].iter().filter(|_| is_resumed(instr)) {
            spans[var.0 as usize].iter_mut().for_each(|span| span.end = FOREVER);
        }
    }
    spans
}

fn assign_slots(code: &[(Instr, Cell)], spans: &[Option<Span>], arity: usize) -> Vec<u32> {
    let mut wanted = vec![None; spans.len()];
    // Slots that a last call's arguments want are kept from other values.
    let mut reserved = 0;
    for (instr, _) in code {
        if let Instr::LastCall { args, exclusive: true, .. } = instr {
            reserved = reserved.max(args.len());
            for (slot, var) in args.iter().enumerate().filter_map(|(slot, &arg)| Some((slot, var_of(arg)?))) {
                wanted[var.0 as usize].get_or_insert(slot);
            }
        }
    }
    let mut busy_until: Vec<usize> = spans[..arity].iter().flatten().map(|span| span.end).collect();
    busy_until.resize(arity.max(reserved), 0);
    let mut by_end: BinaryHeap<_> = (reserved..arity).map(|slot| Reverse((busy_until[slot], slot))).collect();
    let mut free = BinaryHeap::new();

    let mut slots: Vec<u32> = (0..spans.len() as u32).collect();
    let mut order: Vec<_> = (arity..spans.len()).filter_map(|var| Some((spans[var]?, var))).collect();
    order.sort_by_key(|(span, _)| span.start);
    for (span, var) in order {
        if let Some(slot) = wanted[var].filter(|&slot| busy_until[slot] < span.start) {
            busy_until[slot] = span.end;
            slots[var] = slot as u32;
            continue;
        }
        while let Some(&Reverse((_, slot))) = by_end.peek().filter(|first| first.0.0 < span.start) {
            by_end.pop();
            free.push(Reverse(slot));
        }
        let slot = free.pop().map_or(reserved + by_end.len(), |Reverse(slot)| slot);
        by_end.push(Reverse((span.end, slot)));
        slots[var] = slot as u32;
    }
    slots
}
