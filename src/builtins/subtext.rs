//! The length of a text, and its parts by position.

use super::atoms::to_lower;
use super::positions::Positions;
use super::text::{self, Kind};
use super::{args, builtins};
use crate::heap::{Cell, Tag};
use crate::vm::{Attempt, Exception, Machine, Outcome, Step, Throws};

builtins! { "Parts of text";
    "atom_length(+Text, -Length)" => length, "Text has Length characters.", "atom_length(hello, N), N == 5";
    "string_length(+Text, -Length)" => length, "The same as atom_length/2.", "string_length(\"héllo\", N), N == 5";
    "sub_atom(+Text, ?Before, ?Length, ?After, ?Part)" => |m, args| sub_text(m, args, Kind::Atom),
        "Part is an atom of Length characters of Text, with Before characters before it and After after it.",
        "sub_atom(hello, 1, 3, After, Part), After-Part == 1-ell";
    "sub_string(+Text, ?Before, ?Length, ?After, ?Part)" => |m, args| sub_text(m, args, Kind::String),
        "As sub_atom/5, with a string.", "findall(At, sub_string(\"banana\", At, _, _, \"an\"), [1, 3])";
    "sub_atom_icasechk(+Text, ?Before, +Part)" => find_ignoring_case,
        "Part first comes after Before characters of Text. A small letter in Part also matches its capital.",
        "sub_atom_icasechk('aBc', At, bc), At == 1";
    "string_code(?Index, +Text, ?Code)" => string_code,
        "Code is that of the character at Index, counted from 1.", "string_code(2, \"abc\", Code), Code == 98";
    "get_string_code(+Index, +Text, -Code)" => get_string_code,
        "As string_code/3, and an Index outside Text is an error.", "get_string_code(1, \"abc\", Code), Code == 97";
}

fn length(m: &mut Machine, [text, length]: [Cell; 2]) -> Throws<bool> {
    let text = text::any(&m.heap, text, "text")?;
    if !length.is_var() && !length.is_integer() {
        return Err(Exception::type_error("integer", length));
    }
    let count = Positions::of(m, &text).count;
    Ok(m.unify(length, Cell::count(count)))
}

/// A number of characters, unless it is unbound.
#[inline(always)]
fn position(term: Cell) -> Throws<Option<usize>> {
    match term.as_i64() {
        _ if term.is_var() => Ok(None),
        Some(value @ 0..) if term.is(Tag::Int) => Ok(Some(value as usize)),
        _ => Err(args::integer(term).map_or_else(
            |error| error,
            |value| match value < 0 {
                true => Exception::domain("not_less_than_zero", term),
                false => Exception::representation("size_t"),
            },
        )),
    }
}

/// Unifies the three numbers of sub_atom/5.
#[inline(always)]
fn unify_span(m: &mut Machine, args: &[Cell; 5], [before, length, total]: [usize; 3]) -> bool {
    before + length <= total
        && m.unify(args[1], Cell::count(before))
        && m.unify(args[2], Cell::count(length))
        && m.unify(args[3], Cell::count(total - before - length))
}

/// Gives the solution of sub_atom/5 that has this place.
#[inline(always)]
fn extract(
    m: &mut Machine,
    args: &[Cell; 5],
    text: &Positions,
    kind: Kind,
    (before, length): (usize, usize),
) -> Throws<bool> {
    let Some(found) = text.slice(before, length) else {
        return Ok(false);
    };
    Ok(unify_span(m, args, [before, length, text.count]) && kind.matches(m, args[4], found)?)
}

/// The same on backtracking, when the text may have moved.
fn extract_again(m: &mut Machine, kind: Kind, place: (usize, usize)) -> Throws<bool> {
    let args = m.args();
    let text = kind.operand(&m.heap, args[0])?;
    let text = Positions::of(m, &text);
    extract(m, &args, &text, kind, place)
}

/// The first byte of the first `part` in `text`.
fn find(text: &str, part: &str) -> Option<usize> {
    /// In no more bytes than this, preparing a search costs more than it saves.
    const SHORT: usize = 64;
    let (text, part) = (text.as_bytes(), part.as_bytes());
    match part.first() {
        Some(&first) if text.len() <= SHORT || part.len() == 1 => {
            memchr::memchr_iter(first, text).find(|&at| text[at..].starts_with(part))
        }
        _ => memchr::memmem::find(text, part),
    }
}

#[inline(always)]
fn sub_text(m: &mut Machine, args @ [text, before, length, after, part]: [Cell; 5], kind: Kind) -> Outcome {
    let text = kind.operand(&m.heap, text)?;
    let (before, mut length, after) = (position(before)?, position(length)?, position(after)?);
    let positions = Positions::of(m, &text);
    let total = positions.count;
    if !part.is_var() {
        let part = kind.operand(&m.heap, part)?;
        let own = Positions::of(m, &part).count;
        if before.is_none() && after.is_none() {
            return search(m, kind, find(&text, &part), own, total);
        }
        length = Some(own);
    }
    let known: usize = [before, length, after].into_iter().flatten().sum();
    let Some(slack) = total.checked_sub(known) else {
        return Ok(Step::Fail);
    };
    let solution = move |m: &mut Machine, place| extract_again(m, kind, place);
    let only = match (before, length, after) {
        (Some(before), Some(length), _) => (before, length),
        (Some(before), None, Some(_)) => (before, slack),
        (None, Some(length), Some(_)) => (slack, length),
        (Some(before), None, None) => {
            return m.for_each((0..slack + 1).map(move |n| (before, n)), solution);
        }
        (None, Some(length), None) => {
            return m.for_each((0..slack + 1).map(move |n| (n, length)), solution);
        }
        (None, None, Some(_)) => {
            return m.for_each((0..slack + 1).map(move |n| (n, slack - n)), solution);
        }
        (None, None, None) => {
            let from = move |before| (0..total - before + 1).map(move |length| (before, length));
            return m.for_each((0..total + 1).flat_map(from), solution);
        }
    };
    extract(m, &args, &positions, kind, only).map(Step::from)
}

/// Gives each place where a part of `length` characters occurs, the first being at byte `first`.
fn search(m: &mut Machine, kind: Kind, mut first: Option<usize>, length: usize, total: usize) -> Outcome {
    if first.is_none() {
        return Ok(Step::Fail);
    }
    // Characters are counted from one occurrence to the next.
    let (mut from, mut counted, mut before) = (0, 0, 0);
    m.generate(move |m: &mut Machine| {
        let args @ [text, _, _, _, part] = m.args();
        let (text, part) = (kind.operand(&m.heap, text)?, kind.operand(&m.heap, part)?);
        let found = (first.take()).or_else(|| Some(from + find(text.get(from..)?, &part)?));
        let Some((at, skipped)) = found.and_then(|at| Some((at, text.get(counted..at)?))) else {
            return Ok(Attempt { step: Step::Fail, more: false });
        };
        before += skipped.chars().count();
        counted = at;
        from = at + text[at..].chars().next().map_or(1, char::len_utf8);
        Ok(Attempt { step: unify_span(m, &args, [before, length, total]).into(), more: before + length < total })
    })
}

fn find_ignoring_case(m: &mut Machine, [text, before, part]: [Cell; 3]) -> Throws<bool> {
    let (text, part) = (text::any(&m.heap, text, "text")?, text::any(&m.heap, part, "text")?);
    let starts_with_part = |rest: &str| {
        let mut rest = rest.chars();
        (part.chars()).all(|wanted| rest.next().is_some_and(|c| c == wanted || to_lower(c) == wanted))
    };
    if let Some(before) = position(before)? {
        return Ok(Positions::of(m, &text).from(before).is_some_and(starts_with_part));
    }
    let offsets = text.char_indices().map(|(offset, _)| offset).chain([text.len()]);
    for (count, offset) in offsets.enumerate() {
        if starts_with_part(&text[offset..]) {
            return Ok(m.unify(before, Cell::count(count)));
        }
        if count % 1024 == 1023 {
            m.poll()?;
        }
    }
    Ok(false)
}

/// Gives the solution of string_code/3 for this index.
fn code_at(m: &mut Machine, index: usize) -> Throws<bool> {
    let [given, text, code] = m.args();
    let text = text::not_number(&m.heap, text)?;
    let rest = index.checked_sub(1).and_then(|before| Positions::of(m, &text).from(before));
    let found = rest.and_then(|rest| rest.chars().next());
    Ok(found.is_some_and(|c| m.unify(code, text::code(c)) && m.unify(given, Cell::count(index))))
}

fn string_code(m: &mut Machine, [index, text, _]: [Cell; 3]) -> Outcome {
    if let Some(index) = position(index)? {
        return code_at(m, index).map(Step::from);
    }
    let count = text::not_number(&m.heap, text)?.chars().count();
    m.for_each(1..count + 1, code_at)
}

fn get_string_code(m: &mut Machine, [index, text, _]: [Cell; 3]) -> Throws<bool> {
    let text = text::not_number(&m.heap, text)?;
    let count = Positions::of(m, &text).count;
    match usize::try_from(args::integer(index)?) {
        Ok(index) if (1..=count).contains(&index) => code_at(m, index),
        _ => {
            let range = m.heap.structure("range", &[Cell::count(1), Cell::count(count)])?;
            Err(Exception::formal("domain_error", [range.into(), index.into()]))
        }
    }
}
