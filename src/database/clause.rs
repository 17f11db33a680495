//! A clause: its term, where it came from, and the generations in which it exists.

use std::cell;

use super::{Code, CodePointer};
use crate::compile::head_and_body;
use crate::heap::{Cell, Compound, Stored};

/// What a clause costs beyond its term: itself, its place in a list and the allocator's share.
const CLAUSE_BYTES: usize = size_of::<Clause>() + 56;

/// Where a clause was read.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
pub struct Origin {
    /// The loader's number for the text, or 0 for a clause that was asserted.
    pub source: u32,
    /// Where the clause starts in that text, in bytes.
    pub offset: u32,
}

/// How much work it is to run a clause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClauseKind {
    /// A fact whose arguments are all atoms or small integers.
    Flat,
    Fact,
    Rule,
}

pub struct Clause {
    /// `Head` or `Head :- Body`.
    pub stored: Stored,
    pub origin: Origin,
    pub kind: ClauseKind,
    /// The generation that added the clause, which no other clause shares.
    pub born: u64,
    erased: cell::Cell<u64>,
    code: cell::Cell<Option<Box<(CodePointer, Code)>>>,
}

impl Clause {
    pub fn new(stored: Stored, origin: Origin, born: u64) -> Clause {
        let (head, _) = head_and_body(stored.term());
        let kind = if head != stored.term() {
            ClauseKind::Rule
        } else if head.as_compound().is_none_or(|head| head.raw_args().iter().all(|arg| arg.is_immediate())) {
            ClauseKind::Flat
        } else {
            ClauseKind::Fact
        };
        Clause { stored, origin, kind, born, erased: u64::MAX.into(), code: None.into() }
    }

    /// The head, for reading only.
    #[inline(always)]
    pub fn head(&self) -> Compound {
        let term = self.stored.term();
        let head = if self.kind == ClauseKind::Rule { head_and_body(term).0 } else { term };
        head.as_callable().expect("a clause's head is callable")
    }

    /// The head's arguments, perhaps with more cells after them.
    #[inline(always)]
    pub fn arguments(&self) -> &[Cell] {
        self.stored.fields().unwrap_or_else(|| self.head().into_raw_args())
    }

    /// Whether a call with these arguments is worth trying on this clause.
    #[inline(always)]
    pub fn may_match(&self, args: &[Cell]) -> bool {
        self.arguments().iter().zip(args).all(|(&own, &arg)| {
            let arg = arg.deref();
            own == arg || arg.is_reference() || (!own.is_immediate() && own.may_unify(arg))
        })
    }

    #[inline]
    pub fn exists_in(&self, generation: u64) -> bool {
        self.born <= generation && generation < self.erased.get()
    }

    #[inline]
    pub fn is_erased(&self) -> bool {
        self.erased.get() != u64::MAX
    }

    pub(super) fn erase(&self, generation: u64) {
        self.erased.set(generation);
    }

    pub(super) fn bytes(&self) -> usize {
        CLAUSE_BYTES + self.stored.bytes()
    }

    /// Where the clause's own code starts, if it has any.
    #[inline]
    pub fn entry(&self) -> Option<CodePointer> {
        let code = self.code.take()?;
        let entry = code.0;
        self.code.set(Some(code));
        Some(entry)
    }

    pub(super) fn set_code(&self, entry: CodePointer, code: Code) {
        self.code.set(Some(Box::new((entry, code))));
    }

    pub(super) fn take_code(&self) -> Option<Code> {
        self.code.take().map(|code| code.1)
    }
}
