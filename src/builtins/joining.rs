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
    "atomic_list_concat(+Parts, -Atom)" => |m, [parts, whole]| join(m, parts, whole, Kind::Atom),
        "Atom is the atoms, strings and numbers in Parts, joined.", "atomic_list_concat([a, 1, \"b\"], A), A == a1b";
    "atomic_list_concat(?Parts, +Separator, ?Atom)" => |m, args| join_or_split(m, args, Kind::Atom),
        "Atom is Parts with Separator between them. If Parts is not known, splits Atom.", "atomic_list_concat(Parts, ',', 'a,b'), Parts == [a, b]";
    "atomics_to_string(+Parts, -String)" => |m, [parts, whole]| join(m, parts, whole, Kind::String),
        "As atomic_list_concat/2, with a string.", "atomics_to_string([a, 1], S), S == \"a1\"";
    "atomics_to_string(?Parts, +Separator, ?String)" => |m, args| join_or_split(m, args, Kind::String),
        "As atomic_list_concat/3, with a string.", "atomics_to_string([a, 1], \"-\", S), S == \"a-1\"";
    "split_string(+Text, +Separators, +Padding, -Strings)" => split_string,
        "Splits Text at each character in Separators, and strips the characters in Padding from both ends of each part.",
        "split_string(\"a, b\", \",\", \" \", Parts), Parts == [\"a\", \"b\"]";
}

/// The text of an operand of atom_concat/3, unless it is unbound.
#[inline(always)]
fn operand(heap: &Heap, term: Cell) -> Throws<Option<Chars>> {
    match text::as_atomic(heap, term) {
        None if term.is_nil() => Err(Exception::type_error("atom", term)),
        None if !term.is_var() => Err(Exception::type_error("atomic", term)),
        known => Ok(known),
    }
}

/// Adds to `text`, which will be held twice over once it becomes a term.
#[inline(always)]
fn append(heap: &Heap, text: &mut String, more: &str) -> Result<(), OutOfMemory> {
    heap.ensure_room(2 * (text.len() + more.len()))?;
    text.push_str(more);
    Ok(())
}

fn concat(m: &mut Machine, [front, back, whole]: [Cell; 3], kind: Kind) -> Outcome {
    let given = (operand(&m.heap, front)?, operand(&m.heap, back)?, operand(&m.heap, whole)?);
    let (target, rest) = match &given {
        (Some(front), Some(back), Some(whole)) => {
            return Ok((whole.strip_prefix(&**front) == Some(back)).into());
        }
        (Some(front), Some(back), None) => {
            return text::with_buffer(m, |m, text| {
                append(&m.heap, text, front)?;
                append(&m.heap, text, back)?;
                kind.unify(m, whole, text).map(Step::from)
            });
        }
        (Some(front), None, Some(whole)) => (back, whole.strip_prefix(&**front)),
        (None, Some(back), Some(whole)) => (front, whole.strip_suffix(&**back)),
        (None, None, Some(_)) => return each_split(m, kind),
        _ => return Err(Exception::instantiation()),
    };
    rest.map_or(Ok(false), |rest| kind.unify(m, target, rest)).map(Step::from)
}

fn each_split(m: &mut Machine, kind: Kind) -> Outcome {
    let mut offset = 0;
    m.generate(move |m: &mut Machine| {
        let [front, back, whole] = m.args();
        let whole = text::atomic(&m.heap, whole, "atomic")?;
        let (left, right) = whole.split_at_checked(offset).unwrap_or((&whole, ""));
        offset += right.chars().next().map_or(0, char::len_utf8);
        let unified = kind.unify(m, front, left)? && kind.unify(m, back, right)?;
        Ok(Attempt { step: Step::from(unified), more: !right.is_empty() })
    })
}

fn atomic_concat(m: &mut Machine, [front, back, whole]: [Cell; 3]) -> Outcome {
    if front.is_var() || back.is_var() {
        return Err(Exception::instantiation());
    }
    concat(m, [front, back, whole], Kind::Atom)
}

/// Unifies `whole` with the text of `parts`. `None` if that has a hole.
fn try_join(m: &mut Machine, parts: Cell, separator: &str, whole: Cell, kind: Kind) -> Throws<Option<bool>> {
    text::with_buffer(m, |m, text| {
        let mut items = parts.items();
        for (index, item) in items.by_ref().enumerate() {
            if item.is_var() {
                return Ok(None);
            }
            if index > 0 && !separator.is_empty() {
                append(&m.heap, text, separator)?;
            }
            append(&m.heap, text, &text::atomic(&m.heap, item, "text")?)?;
        }
        match items.rest() {
            Cell::NIL => kind.unify(m, whole, text).map(Some),
            rest if rest.is_var() => Ok(None),
            rest => Err(Exception::type_error("list", rest)),
        }
    })
}

fn join(m: &mut Machine, parts: Cell, whole: Cell, kind: Kind) -> Throws<bool> {
    try_join(m, parts, "", whole, kind)?.ok_or_else(Exception::instantiation)
}

fn join_or_split(m: &mut Machine, [parts, separator, whole]: [Cell; 3], kind: Kind) -> Throws<bool> {
    let between = text::atomic(&m.heap, separator, "text")?;
    if let Some(unified) = try_join(m, parts, &between, whole, kind)? {
        return Ok(unified);
    }
    if between.is_empty() {
        return Err(Exception::domain("non_empty_atom", separator));
    }
    let whole = text::atomic(&m.heap, whole, "atomic")?;
    let found = m.heap.list_of(whole.split(&*between), Heap::atom)?;
    Ok(m.unify(parts, found))
}

/// A set of characters. One that has only ASCII is asked about bytes, with no decoding.
#[derive(Default)]
struct CharSet {
    /// A bit for each byte that is a member on its own.
    bytes: [u64; 4],
    others: Vec<char>,
}

impl CharSet {
    #[inline(always)]
    fn add(&mut self, heap: &Heap, term: Cell) -> Throws<()> {
        for c in text::not_number(heap, term)?.chars() {
            match c.is_ascii() {
                true => self.bytes[c as usize / 64] |= 1 << (c as usize % 64),
                false => self.others.push(c),
            }
        }
        self.others.sort_unstable();
        Ok(())
    }

    #[inline(always)]
    fn has_byte(&self, byte: u8) -> bool {
        self.bytes[usize::from(byte / 64)] >> (byte % 64) & 1 == 1
    }

    #[inline(always)]
    fn has(&self, c: char) -> bool {
        match c.is_ascii() {
            true => self.has_byte(c as u8),
            false => self.others.binary_search(&c).is_ok(),
        }
    }

    /// Splits `text` after the characters at its start that are `members`, or that are not.
    #[inline(always)]
    fn span<'t>(&self, text: &'t str, members: bool) -> (&'t str, &'t str) {
        let end = match self.others.is_empty() {
            true => text.bytes().position(|byte| self.has_byte(byte) != members),
            false => text.find(|c| self.has(c) != members),
        };
        text.split_at(end.unwrap_or(text.len()))
    }

    /// `text` without members at its ends.
    #[inline(always)]
    fn strip<'t>(&self, text: &'t str) -> &'t str {
        let text = self.span(text, true).1;
        match text.bytes().last() {
            Some(last) if last.is_ascii() && !self.has_byte(last) => text,
            _ => text.trim_end_matches(|c| self.has(c)),
        }
    }
}

fn split_string(m: &mut Machine, [text, between, around, strings]: [Cell; 4]) -> Throws<bool> {
    let text = text::not_number(&m.heap, text)?;
    let (mut separators, mut padding) = (CharSet::default(), CharSet::default());
    separators.add(&m.heap, between)?;
    padding.add(&m.heap, around)?;
    let mut rest = Some(padding.strip(&text));
    let fields = std::iter::from_fn(|| {
        let mut text = rest.take()?;
        if text.starts_with(|c| padding.has(c) && !separators.has(c)) {
            text = padding.span(text, true).1;
        }
        let (field, after) = separators.span(text, false);
        // A separator that is also padding takes the padding after it along.
        rest = after.chars().next().map(|separator| match padding.has(separator) {
            true => padding.span(after, true).1,
            false => &after[separator.len_utf8()..],
        });
        Some(field)
    });
    let found = (m.heap).list_of(fields, |heap, field| heap.string(padding.strip(field)))?;
    unify_list(m, strings, found)
}
