//! Joining texts and splitting them.

use super::builtins;
use super::inspection::unify_list;
use super::text::{self, Chars, Kind};
use crate::heap::{Cell, Heap};
use crate::term::OutOfMemory;
use crate::vm::{Attempt, Exception, Machine, Outcome, Step, Throws};

builtins! { "Joining and splitting text";
    "atom_concat(?Front, ?Back, ?Whole)" => |m, args| concat(m, args, Kind::Atom),
        "The atom Whole is Front followed by Back. Given Whole alone, gives each way to split it.", "atom_concat(Front, lo, hello), Front == hel";
    "string_concat(?Front, ?Back, ?Whole)" => |m, args| concat(m, args, Kind::String),
        "As atom_concat/3, with strings.", "string_concat(\"ab\", 1, S), S == \"ab1\"";
    "atomic_concat(+Front, +Back, -Whole)" => atomic_concat,
        "The atom Whole is Front followed by Back.", "atomic_concat(a, 1, Whole), Whole == a1";
    "atomic_list_concat(+Parts, -Atom)" => |m, [parts, whole]| join(m, parts, "", whole, Kind::Atom),
        "Atom is the atoms, strings and numbers in Parts, joined.", "atomic_list_concat([a, 1, \"b\"], A), A == a1b";
    "atomic_list_concat(?Parts, +Separator, ?Atom)" => |m, args| join_or_split(m, args, Kind::Atom),
        "Atom is Parts with Separator between them. If Parts is not known, splits Atom.", "atomic_list_concat(Parts, ',', 'a,b'), Parts == [a, b]";
    "atomics_to_string(+Parts, -String)" => |m, [parts, whole]| join(m, parts, "", whole, Kind::String),
        "As atomic_list_concat/2, with a string.", "atomics_to_string([a, 1], S), S == \"a1\"";
    "atomics_to_string(?Parts, +Separator, ?String)" => |m, args| join_or_split(m, args, Kind::String),
        "As atomic_list_concat/3, with a string.", "atomics_to_string([a, 1], \"-\", S), S == \"a-1\"";
    "split_string(+Text, +Separators, +Padding, -Strings)" => split_string,
        "Splits Text at each character in Separators, and strips the characters in Padding from both ends of each part.",
        "split_string(\"a, b\", \",\", \" \", Parts), Parts == [\"a\", \"b\"]";
}

/// The text of an operand of atom_concat/3, unless it is unbound.
#[inline]
fn operand(heap: &Heap, term: Cell) -> Throws<Option<Chars>> {
    match text::as_atomic(heap, term) {
        None if term.is_nil() => Err(Exception::type_error("atom", term)),
        None if !term.is_var() => Err(Exception::type_error("atomic", term)),
        known => Ok(known),
    }
}

/// Adds to `text`, which will be held twice over once it becomes a term.
#[inline]
fn append(heap: &Heap, text: &mut String, more: &str) -> Result<(), OutOfMemory> {
    heap.ensure_room(2 * (text.len() + more.len()))?;
    text.push_str(more);
    Ok(())
}

fn concat(m: &mut Machine, [front, back, whole]: [Cell; 3], kind: Kind) -> Outcome {
    let heap = &m.heap;
    let (target, found) = match &(
        operand(heap, front)?,
        operand(heap, back)?,
        operand(heap, whole)?,
    ) {
        (Some(front), Some(back), Some(whole)) => {
            return Ok((whole.strip_prefix(&**front) == Some(back)).into());
        }
        (Some(front), Some(back), None) => {
            heap.ensure_room(2 * (front.len() + back.len()))?;
            (
                whole,
                Some(kind.build(&mut m.heap, &[&**front, back].concat())),
            )
        }
        (Some(front), None, Some(whole)) => (
            back,
            whole
                .strip_prefix(&**front)
                .map(|rest| kind.build(&mut m.heap, rest)),
        ),
        (None, Some(back), Some(whole)) => (
            front,
            whole
                .strip_suffix(&**back)
                .map(|rest| kind.build(&mut m.heap, rest)),
        ),
        (None, None, Some(_)) => return each_split(m, kind),
        _ => return Err(Exception::instantiation()),
    };
    Ok(found
        .transpose()?
        .is_some_and(|found| m.unify(target, found))
        .into())
}

fn each_split(m: &mut Machine, kind: Kind) -> Outcome {
    let mut offset = 0;
    m.generate(move |m: &mut Machine| {
        let [front, back, whole] = m.args();
        let whole = text::atomic(&m.heap, whole, "atomic")?;
        let (left, right) = whole.split_at_checked(offset).unwrap_or((&whole, ""));
        offset += right.chars().next().map_or(0, char::len_utf8);
        let unified = kind.unify(m, front, left)? && kind.unify(m, back, right)?;
        Ok(Attempt {
            step: Step::from(unified),
            more: !right.is_empty(),
        })
    })
}

fn atomic_concat(m: &mut Machine, [front, back, whole]: [Cell; 3]) -> Outcome {
    if front.is_var() || back.is_var() {
        return Err(Exception::instantiation());
    }
    concat(m, [front, back, whole], Kind::Atom)
}

/// The text of `parts`, unless it has a hole.
fn joined(heap: &Heap, parts: Cell, separator: &str) -> Throws<Option<String>> {
    let (mut text, mut items) = (String::with_capacity(64), parts.items());
    for (index, item) in items.by_ref().enumerate() {
        if item.is_var() {
            return Ok(None);
        }
        if index > 0 {
            append(heap, &mut text, separator)?;
        }
        append(heap, &mut text, &text::atomic(heap, item, "text")?)?;
    }
    match items.rest() {
        Cell::NIL => Ok(Some(text)),
        rest if rest.is_var() => Ok(None),
        rest => Err(Exception::type_error("list", rest)),
    }
}

fn join(m: &mut Machine, parts: Cell, separator: &str, whole: Cell, kind: Kind) -> Throws<bool> {
    let text = joined(&m.heap, parts, separator)?.ok_or_else(Exception::instantiation)?;
    kind.unify(m, whole, &text)
}

fn join_or_split(
    m: &mut Machine,
    [parts, separator, whole]: [Cell; 3],
    kind: Kind,
) -> Throws<bool> {
    let between = text::atomic(&m.heap, separator, "text")?;
    if let Some(text) = joined(&m.heap, parts, &between)? {
        return kind.unify(m, whole, &text);
    }
    if between.is_empty() {
        return Err(Exception::domain("non_empty_atom", separator));
    }
    let whole = text::atomic(&m.heap, whole, "atomic")?;
    let found = m.heap.list_of(whole.split(&*between), Heap::atom)?;
    Ok(m.unify(parts, found))
}

/// A set of characters that is quick to ask about ASCII.
struct CharSet {
    ascii: u128,
    others: Vec<char>,
}

impl CharSet {
    fn of(heap: &Heap, term: Cell) -> Throws<CharSet> {
        let mut set = CharSet {
            ascii: 0,
            others: Vec::new(),
        };
        for c in text::not_number(heap, term)?.chars() {
            if c.is_ascii() {
                set.ascii |= 1 << u32::from(c);
            } else if let Err(place) = set.others.binary_search(&c) {
                set.others.insert(place, c);
            }
        }
        Ok(set)
    }

    #[inline]
    fn has(&self, c: char) -> bool {
        match c.is_ascii() {
            true => self.ascii >> u32::from(c) & 1 == 1,
            false => self.others.binary_search(&c).is_ok(),
        }
    }
}

fn split_string(m: &mut Machine, [text, separators, padding, strings]: [Cell; 4]) -> Throws<bool> {
    let text = text::not_number(&m.heap, text)?;
    let (separators, padding) = (
        CharSet::of(&m.heap, separators)?,
        CharSet::of(&m.heap, padding)?,
    );
    let is_padding = |c| padding.has(c);
    let mut rest = Some(text.trim_matches(is_padding));
    let fields = std::iter::from_fn(|| {
        let mut text = rest.take()?;
        if text.starts_with(|c| is_padding(c) && !separators.has(c)) {
            text = text.trim_start_matches(is_padding);
        }
        let Some((end, separator)) = text.char_indices().find(|&(_, c)| separators.has(c)) else {
            return Some(text);
        };
        // A separator that is also padding takes the padding after it along.
        rest = Some(match is_padding(separator) {
            true => text[end..].trim_start_matches(is_padding),
            false => &text[end + separator.len_utf8()..],
        });
        Some(&text[..end])
    });
    let found = (m.heap).list_of(fields, |heap, field| {
        heap.string(field.trim_matches(is_padding))
    })?;
    unify_list(m, strings, found)
}
