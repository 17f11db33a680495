//! Turning a clause's instructions into words.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::assembler::Assembler;
use super::code::{Live, Pc, Ref, Site, Slot, Unit, Word};
use super::dispatch::opcode;
use super::instructions::{self as op, Arg, MAX_PICKED, MAX_SHAPED};
use super::stack::{CHOICE_BYTES, frame_bytes};
use super::surroundings::Surroundings;
use super::{Machine, Throws};
use crate::compile::{Branch, Callee, Compiled, Entry, Instr, Layout, MAX_SKELETON, Operand, Settled, Var, compile};
use crate::heap::{CELL_BYTES, Cell, Functor};

/// The cells of heap and stack that a clause may take between two steps without reserving them.
/// A slice of fuel's worth of these must fit the margin.
pub const CELLS_PER_STEP: usize = 256;

struct Encoder<'a> {
    m: &'a mut Machine,
    assembler: Assembler,
    layout: Layout,
    names: FxHashMap<u32, Cell>,
    unit: &'a Unit,
    clause: usize,
    /// What to reserve wherever the clause starts or resumes, if it needs more than its share.
    reserve: Option<usize>,
    /// The instruction being encoded, and its goal.
    index: usize,
    goal: Cell,
}

impl Machine {
    /// Compiles a clause of `unit` into it, after any instructions that `assembler` holds.
    pub(super) fn compile_clause(
        &mut self,
        unit: &Unit,
        clause: usize,
        entry: Entry,
        settled: Settled,
        assembler: Assembler,
    ) -> Throws<Pc> {
        let module = unit.callee.module;
        let mut surroundings = Surroundings::of(self, unit.callee);
        let Compiled { code, layout, variables } =
            compile(&mut surroundings, unit.clauses[clause].stored.term(), module, entry, settled)?;
        let cells = layout.size_from(0) + code.iter().map(|(instr, _)| cells_taken(instr)).sum::<usize>();
        let mut encoder = Encoder {
            m: self,
            assembler,
            layout,
            names: variables.into_iter().map(|(variable, var)| (var.0, variable)).collect(),
            unit,
            clause,
            reserve: Some(cells).filter(|&cells| cells > CELLS_PER_STEP),
            index: 0,
            goal: Cell::NIL,
        };
        encoder.reserve();
        for (index, (instr, goal)) in code.into_iter().enumerate() {
            (encoder.index, encoder.goal) = (index, goal);
            encoder.encode(instr);
        }
        Ok(unit.add(encoder.assembler.finish()))
    }
}

/// At least as many cells as the instruction takes without checking.
fn cells_taken(instr: &Instr) -> usize {
    match instr {
        Instr::Try { .. } => CHOICE_BYTES / CELL_BYTES,
        Instr::Evaluate { .. } | Instr::Load { .. } => 2,
        Instr::Build { args, .. }
        | Instr::Match { args, .. }
        | Instr::Call { args, .. }
        | Instr::LastCall { args, .. } => 1 + args.len(),
        Instr::Assign { .. } => 1,
        Instr::Inspect { .. } => 1 + MAX_SKELETON,
        _ => 0,
    }
}

impl Encoder<'_> {
    fn slot(&self, var: Var) -> Slot {
        Slot::at(self.layout.slot(var))
    }

    fn arg(&self, operand: Operand) -> Arg {
        match operand {
            Operand::Fresh(var) => Arg::fresh(self.slot(var)),
            Operand::Value(var) => Arg::value(self.slot(var)),
            Operand::Const(cell) => Arg::constant(cell),
        }
    }

    fn args(&self, operands: &[Operand]) -> SmallVec<[Arg; 8]> {
        operands.iter().map(|&operand| self.arg(operand)).collect()
    }

    /// The size of the frame that the code after this instruction needs.
    fn bytes_after(&self) -> usize {
        frame_bytes(self.layout.size_from(self.index + 1))
    }

    fn describe_site(&self) -> Site {
        let live = self.layout.live(self.index).iter();
        let live = live
            .map(|&var| Live { slot: self.slot(var), variable: self.names.get(&var.0).copied().unwrap_or(Cell::NIL) });
        let (unit, goal) = (Some(Ref::new(self.unit)), Some((self.clause, self.goal)));
        Site {
            bytes: self.bytes_after(),
            live: live.collect(),
            overdue: Box::default(),
            in_condition: self.layout.is_in_condition(self.index),
            is_reused: self.layout.is_reused_after(self.index),
            unit,
            goal,
        }
    }

    fn site(&mut self) {
        let site = self.describe_site();
        self.assembler.site(site);
    }

    /// A site that the clause resumes from.
    fn continuation(&mut self) {
        self.site();
        self.reserve();
    }

    fn reserve(&mut self) {
        if let Some(cells) = self.reserve {
            self.assembler.op::<op::Reserve>().word(cells);
        }
    }

    /// An opcode, and where to go otherwise.
    fn test(&mut self, opcode: Word, otherwise: Branch) -> &mut Assembler {
        self.assembler.opcode(opcode);
        match otherwise {
            Some(label) => self.assembler.label(label.0 as usize),
            None => self.assembler.word(0),
        }
    }

    fn pattern(&mut self, opcode: fn(Functor, &[Arg]) -> Word, var: Var, functor: Functor, args: &[Operand]) {
        let (slot, args) = (self.slot(var), self.args(args));
        self.assembler.opcode(opcode(functor, &args)).word(slot.0).word(functor.header().bits() as Word);
        self.assembler.words(args.iter().map(|arg| arg.0));
    }

    fn match_or_pick(&mut self, subject: Var, functor: Functor, args: &[Operand]) {
        let matters = |&(_, arg): &(usize, Operand)| !matches!(arg, Operand::Fresh(var) if !self.layout.is_read(var));
        let (positions, picked): (Vec<_>, Vec<_>) = args.iter().copied().enumerate().filter(matters).unzip();
        if picked.len() <= MAX_PICKED && picked.len() + 2 <= args.len() && functor != Functor::LIST {
            self.pattern(op::pick_opcode, subject, functor, &picked);
            self.assembler.words(positions);
        } else {
            self.pattern(op::match_opcode, subject, functor, args);
        }
    }

    fn call(&mut self, opcode: fn(&[Arg]) -> Word, callee: Callee, args: &[Arg]) -> &mut Assembler {
        let procedure = self.m.procedure_ref(callee);
        self.assembler.opcode(opcode(args)).word(procedure.word()).words(args.iter().map(|arg| arg.0))
    }

    fn last_call(&mut self, callee: Callee, args: &[Arg], exclusive: bool) {
        let moves = args.iter().enumerate().map(|(index, &arg)| (arg, Slot::at(index)));
        let (sources, targets): (Vec<_>, Vec<_>) = moves.filter(|&(arg, target)| arg != Arg::value(target)).unzip();
        if exclusive && sources.len() <= MAX_SHAPED {
            self.call(op::shuffle_opcode, callee, &sources).words(targets.iter().map(|target| target.0));
        } else {
            self.call(op::last_call_opcode, callee, args);
        }
    }

    fn encode(&mut self, instr: Instr) {
        // In the order of `Instr::operands`, with what an instruction writes as a plain slot.
        let operands = instr.operands();
        let word = |index: usize| match operands[index] {
            Operand::Fresh(var) => self.slot(var).0,
            other => self.arg(other).0,
        };
        let words: SmallVec<[Word; 4]> = (0..operands.len().min(3)).map(word).collect();
        match instr {
            Instr::Assign { target, source } => {
                let (target, source) = (self.slot(target), self.arg(source));
                if source != Arg::value(target) {
                    self.assembler.op::<op::Assign>().word(target.0).word(source.0);
                }
            }
            Instr::Build { target, functor, args } => self.pattern(op::build_opcode, target, functor, &args),
            Instr::Match { subject, functor, args } => self.match_or_pick(subject, functor, &args),
            Instr::Load { term, .. } => match term.term().float_value() {
                Some(value) => _ = self.assembler.op::<op::LoadFloat>().words(words).word(value.to_bits() as Word),
                None => _ = self.assembler.op::<op::Load>().words(words).term(term),
            },
            Instr::Unify { .. } => _ = self.assembler.opcode(op::unify_opcode(Arg(words[1]))).words(words),
            Instr::Evaluate { target, function, args, overdue } => {
                let unused = Operand::Const(Cell::count(0));
                let args = [args.first(), args.last()].map(|arg| self.arg(*arg.unwrap_or(&unused)));
                let target = self.slot(target);
                self.assembler.opcode(op::evaluate_opcode(function, args)).words([
                    target.0,
                    function as Word,
                    args[0].0,
                    args[1].0,
                ]);
                let overdue = overdue.into_iter().map(|var| self.slot(var)).collect();
                let site = Site { overdue, ..self.describe_site() };
                self.assembler.site(site);
            }
            Instr::Compare { relation, otherwise, .. } => {
                let opcode = op::compare_opcode(relation, [Arg(words[0]), Arg(words[1])]);
                self.test(opcode, otherwise).word(relation as Word).words(words);
                self.site();
            }
            Instr::Test { test, expected, otherwise, .. } => {
                _ = self.test(op::type_test_opcode(test, expected), otherwise).words(words)
            }
            Instr::Identical { expected, otherwise, .. } => {
                _ = self.test(op::identical_opcode(expected), otherwise).words(words)
            }
            Instr::Distinct { otherwise, .. } => _ = self.test(opcode::<op::Distinct>(), otherwise).words(words),
            Instr::Inspect { inspection, done, .. } => {
                _ = self.test(op::inspection_opcode(inspection), Some(done)).words(words)
            }
            Instr::Order { .. } => _ = self.assembler.op::<op::Order>().words(words),
            Instr::Call { callee, args } => {
                let bytes = self.bytes_after();
                self.call(op::call_opcode, callee, &self.args(&args)).word(bytes);
                self.continuation();
            }
            Instr::LastCall { callee, args, exclusive } => self.last_call(callee, &self.args(&args), exclusive),
            Instr::Wake => {
                self.assembler.op::<op::Wake>();
                self.continuation();
            }
            Instr::Return => _ = self.assembler.op::<op::Return>(),
            Instr::Fail => _ = self.assembler.op::<op::Fail>(),
            Instr::Jump(label) => _ = self.test(opcode::<op::Jump>(), Some(label)),
            Instr::Label(label) => _ = self.assembler.place(label.0 as usize),
            Instr::Try { alternative, .. } => {
                let bytes = self.bytes_after();
                self.test(opcode::<op::Try>(), Some(alternative)).words(words).word(bytes);
            }
            Instr::Alternative(label) => {
                self.site();
                self.assembler.place(label.0 as usize).op::<op::Discard>();
                self.reserve();
            }
            Instr::Level { entry: true, .. } => _ = self.assembler.op::<op::Level<true>>().words(words),
            Instr::Level { entry: false, .. } => _ = self.assembler.op::<op::Level<false>>().words(words),
            Instr::Cut(None) => _ = self.assembler.op::<op::Cut<true>>(),
            Instr::Cut(Some(_)) => _ = self.assembler.op::<op::Cut<false>>().words(words),
            Instr::SoftCut(_) => _ = self.assembler.op::<op::SoftCut>().words(words),
        }
    }
}
