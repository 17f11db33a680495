//! Hashes and sizes of terms. A hash depends on the term alone, so it is the same in every run.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use sha1_smol::Sha1;
use smallvec::SmallVec;

use super::text::{self, Kind};
use super::{args, builtins};
use crate::heap::{Atom, Cell, View};
use crate::term::Number;
use crate::vm::{Exception, Machine, Throws};

builtins! { "Hashing and measuring terms";
    "term_hash(@Term, -Hash)" => |m, [term, hash]| term_hash(m, term, usize::MAX, HASHES, hash),
        "Hash is an integer that equal terms share. It stays unbound if Term has a variable.", "term_hash(f(a), H), term_hash(f(a), H), integer(H)";
    "term_hash(@Term, +Depth, +Range, -Hash)" => shallow_hash,
        "As term_hash/2, for the top Depth levels of Term, with Hash below Range.", "term_hash(f(_), 1, 10, H), H < 10";
    "variant_hash(@Term, -Hash)" => variant_hash,
        "Hash is an integer that the variants of Term share.", "variant_hash(f(_), H), variant_hash(f(_), H)";
    "variant_sha1(@Term, -Hash)" => variant_sha1,
        "Hash is an atom of 40 hexadecimal digits that only the variants of Term share.", "variant_sha1(f(X, X), H), \\+ variant_sha1(f(_, _), H)";
    "term_size(@Term, -Cells)" => |m, [term, cells]| Ok(m.unify(cells, Cell::count(size(term)))),
        "Cells is the size of Term: a compound counts one more than its arguments, and a shared part counts once.", "term_size(f(a, g(b)), N), N == 5";
}

const HASHES: usize = 1 << 24;

/// How much of a cyclic term is hashed.
const CYCLIC_DEPTH: usize = 3;

/// Feeds `sink` the top `depth` levels of a term, in prefix form and with its variables numbered.
/// Returns whether there was a variable.
fn serialise(m: &mut Machine, term: Cell, depth: usize, mut sink: impl FnMut(&[u8])) -> Throws<bool> {
    let mut variables = FxHashMap::default();
    let steps = std::cell::Cell::new(0);
    let mut write = |tag: u8, number: usize, text: &str| {
        sink(&((text.len() as u64) << 8 | u64::from(tag)).to_le_bytes());
        sink(&(number as u64).to_le_bytes());
        sink(text.as_bytes());
        steps.update(|steps| steps + 1 + text.len() as u64 / 64);
    };
    let mut pending = SmallVec::<[_; 16]>::from_slice(&[(term, depth)]);
    while let Some((term, depth)) = pending.pop() {
        match term.view() {
            _ if depth == 0 => {}
            View::Var => {
                let next = variables.len();
                write(b'v', *variables.entry(term).or_insert(next), "");
            }
            View::Int(value) => write(b'i', value as usize, ""),
            View::Atom(atom) => write(b'a', usize::from(atom == Atom::NIL), &m.heap.text(atom)),
            View::String(text) => write(b's', 0, &text),
            View::Big | View::Float(_) => write(b'n', 0, &text::atomic(&m.heap, term, "number")?),
            View::Compound(compound) => {
                let tag = if compound.name() == Atom::NIL { b'C' } else { b'c' };
                write(tag, compound.arity(), &m.heap.text(compound.name()));
                for argument in compound.args().rev() {
                    pending.push((argument, depth - 1));
                }
            }
        }
        if steps.get() >= 4096 {
            m.labour(steps.take())?;
        }
    }
    Ok(!variables.is_empty())
}

fn hash_below(m: &mut Machine, term: Cell, depth: usize, range: usize) -> Throws<(Cell, bool)> {
    let mut hasher = FxHasher::default();
    let has_variable = serialise(m, term, depth, |bytes| hasher.write(bytes))?;
    Ok((Cell::count(hasher.finish() as usize % range), has_variable))
}

fn term_hash(m: &mut Machine, term: Cell, depth: usize, range: usize, hash: Cell) -> Throws<bool> {
    if depth == usize::MAX && !term.is_ground() {
        return Ok(true);
    }
    let depth = if depth <= CYCLIC_DEPTH || term.is_acyclic() { depth } else { CYCLIC_DEPTH };
    let (own, has_variable) = hash_below(m, term, depth, range)?;
    Ok(has_variable || m.unify(hash, own))
}

fn shallow_hash(m: &mut Machine, [term, depth, range, hash]: [Cell; 4]) -> Throws<bool> {
    let levels = usize::try_from(args::integer(depth)?).map_err(|_| Exception::domain("not_less_than_zero", depth))?;
    match args::integer(range)? {
        count @ 1.. => term_hash(m, term, levels, count as usize, hash),
        _ => Err(Exception::domain("not_less_than_one", range)),
    }
}

fn check_plain(term: Cell) -> Throws<()> {
    if !term.is_acyclic() {
        return Err(Exception::type_error("acyclic_term", term));
    }
    if term.subterms().any(|part| part.attributes().is_some()) {
        return Err(Exception::type_error("free_of_attvar", term));
    }
    Ok(())
}

fn variant_hash(m: &mut Machine, [term, hash]: [Cell; 2]) -> Throws<bool> {
    check_plain(term)?;
    let (own, _) = hash_below(m, term, usize::MAX, HASHES)?;
    Ok(m.unify(hash, own))
}

fn variant_sha1(m: &mut Machine, [term, hash]: [Cell; 2]) -> Throws<bool> {
    check_plain(term)?;
    let mut sha = Sha1::new();
    serialise(m, term, usize::MAX, |bytes| sha.update(bytes))?;
    Kind::Atom.unify(m, hash, &sha.digest().to_string())
}

/// Counts cells as SWI-Prolog lays them out, so that programs get the numbers that they expect.
fn size(term: Cell) -> usize {
    let mut seen = FxHashSet::default();
    let parts = term.subterms().filter(|&part| !part.is_immediate() && seen.insert(part));
    let cells = |part: Cell| match (part.view(), part.number()) {
        (View::Compound(compound), _) => 1 + compound.arity(),
        (View::String(text), _) => 3 + (text.len() + 1) / 8,
        (_, Some(Number::Big(value))) => 3 + value.as_sign_words().1.len(),
        (_, Some(_)) => 3,
        _ => 0,
    };
    parts.map(cells).sum()
}
