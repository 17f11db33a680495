//! Sorting lists in the standard order of terms.
//!
//! Keys are first sorted by a number that abbreviates them, which for most lists settles nearly
//! everything. Only keys with the same abbreviation are then compared as terms.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{args, builtins};
use crate::heap::{Atom, CELL_BYTES, Cell, Functor, Heap, Tag, View};
use crate::vm::{Exception, Machine, Throws};

builtins! { "Sorting";
    "sort(+List, -Sorted)" => |m, args| sort_with(m, args, Order::SET, Ok),
        "Sorted is List in the standard order, without duplicates.", "sort([b, a, b], S), S == [a, b]";
    "msort(+List, -Sorted)" => |m, args| sort_with(m, args, Order::BAG, Ok),
        "Sorted is List in the standard order, with its duplicates.", "msort([b, a, b], S), S == [a, b, b]";
    "keysort(+Pairs, -Sorted)" => |m, args| sort_with(m, args, Order::BAG, pair_key),
        "Sorts Key-Value pairs by key. Pairs with equal keys keep their order.", "keysort([b-1, a-2, b-0], S), S == [a-2, b-1, b-0]";
    "sort(+Key, +Order, +List, -Sorted)" => sort_on_key,
        "Sorts by the argument Key, or by the whole element if Key is 0. Order is @< or @>, which drop equal keys, or @=< or @>=.",
        "sort(2, @>=, [a-1, b-2], S), S == [b-2, a-1]";
}

#[derive(Clone, Copy)]
pub(super) struct Order {
    descending: bool,
    unique: bool,
}

impl Order {
    const SET: Order = Order { descending: false, unique: true };
    pub(super) const BAG: Order = Order { descending: false, unique: false };

    fn apply(self, ordering: Ordering) -> Ordering {
        if self.descending { ordering.reverse() } else { ordering }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    abbreviation: i64,
    pub key: Cell,
    pub item: Cell,
}

pub(super) fn pair_key(pair: Cell) -> Throws<Cell> {
    let [key, _] = (pair.unpack(Atom::MINUS)).ok_or_else(|| Exception::expected("pair", pair))?;
    Ok(key)
}

fn sort_on_key(m: &mut Machine, [key, order, list, sorted]: [Cell; 4]) -> Throws<bool> {
    let step = |step: Cell| match step.as_i64() {
        Some(index @ 1..) => Ok(index as usize),
        Some(_) => Err(Exception::domain("not_less_than_one", step)),
        None => Err(Exception::expected("sort_key", step)),
    };
    let path: Vec<usize> = match key.view() {
        View::Int(0) => Vec::new(),
        _ if key.is_list() => key.items().map(step).collect::<Throws<_>>()?,
        _ => vec![step(key)?],
    };
    let (descending, unique) = match &*m.heap.text(args::atom(order)?) {
        "@<" | "<" => (false, true),
        "@=<" | "=<" => (false, false),
        "@>" | ">" => (true, true),
        "@>=" | ">=" => (true, false),
        _ => return Err(Exception::domain("order", order)),
    };
    sort_with(m, [list, sorted], Order { descending, unique }, |item| {
        path.iter().try_fold(item, |term, &index| {
            args::compound(term)?;
            term.arg(index - 1).ok_or_else(|| {
                let culprit = ["argument".into(), Cell::count(index).into(), term.into()];
                Exception::formal("existence_error", culprit)
            })
        })
    })
}

fn sort_with(
    m: &mut Machine,
    [list, result]: [Cell; 2],
    order: Order,
    key: impl Fn(Cell) -> Throws<Cell>,
) -> Throws<bool> {
    let entries = sorted(m, list, order, key)?;
    let list = m.heap.list_of(&entries, |_, entry| Throws::Ok(entry.item))?;
    Ok(m.unify(result, list))
}

/// The elements of `list`, sorted stably by `key`.
pub(super) fn sorted(
    m: &mut Machine,
    list: Cell,
    order: Order,
    key: impl Fn(Cell) -> Throws<Cell>,
) -> Throws<Vec<Entry>> {
    let (length, rest) = list.skip_list();
    args::list_end(list, rest)?;
    m.heap.ensure_room(length * (size_of::<Entry>() + CELL_BYTES))?;
    m.heap.fuel.spend(length);
    let mut entries = Vec::with_capacity(length);
    for item in list.items() {
        entries.push(Entry { abbreviation: 0, key: key(item)?, item });
    }
    if abbreviate(&m.heap, &mut entries).is_some() {
        match order.descending {
            true => entries.sort_by_key(|entry| !entry.abbreviation),
            false => entries.sort_by_key(|entry| entry.abbreviation),
        }
    } else {
        entries.iter_mut().for_each(|entry| entry.abbreviation = 0);
    }
    let mut spare = Vec::new();
    for tied in entries.chunk_by_mut(|a, b| a.abbreviation == b.abbreviation) {
        if tied.iter().any(|entry| entry.key != tied[0].key) {
            merge_sort(m, tied, order, &mut spare)?;
        }
    }
    if order.unique {
        entries.dedup_by(|a, b| a.abbreviation == b.abbreviation && m.heap.identical(a.key, b.key));
    }
    Ok(entries)
}

/// Abbreviates each key by its leftmost constant. That keeps their order if all the keys reach it
/// through the same functors and the constants are of one type; otherwise this gives up.
fn abbreviate(heap: &Heap, entries: &mut [Entry]) -> Option<()> {
    const MAX_DEPTH: usize = 4;
    let mut functors = SmallVec::<[Functor; MAX_DEPTH]>::new();
    let mut model = entries.first()?.key;
    while let Some(compound) = model.as_compound().filter(|_| functors.len() < MAX_DEPTH) {
        functors.push(compound.functor);
        model = model.arg(0)?;
    }
    let of_text = |text: &str| {
        let mut bytes = [0; 8];
        bytes.iter_mut().zip(text.bytes()).for_each(|(place, byte)| *place = byte);
        i64::from_be_bytes(bytes) ^ i64::MIN
    };
    for entry in entries {
        let constant = functors.iter().try_fold(entry.key, |term, &functor| {
            let compound = term.as_compound().filter(|own| own.functor == functor)?;
            Some(compound.arg(0))
        })?;
        entry.abbreviation = match (constant.view(), model.view()) {
            (View::Int(value), _) if model.is(Tag::Int) => value,
            (View::Float(value), View::Float(_)) if !value.is_nan() => {
                let magnitude = value.abs().to_bits() as i64;
                if value < 0.0 { -magnitude } else { magnitude }
            }
            (View::Atom(Atom::NIL), View::Atom(_)) => i64::MIN,
            (View::Atom(atom), View::Atom(_)) => of_text(&heap.text(atom)),
            (View::String(text), View::String(_)) => of_text(&text),
            _ => return None,
        };
    }
    Some(())
}

/// The standard library's sorts may panic on an order that is not total, as that of cyclic terms is
/// not, and cannot be interrupted.
fn merge_sort(m: &mut Machine, entries: &mut [Entry], order: Order, spare: &mut Vec<Entry>) -> Throws<()> {
    const POLL_FROM: usize = 512;
    if entries.len() < 2 {
        return Ok(());
    }
    if entries.len() >= POLL_FROM {
        m.poll()?;
    }
    let middle = entries.len() / 2;
    merge_sort(m, &mut entries[..middle], order, spare)?;
    merge_sort(m, &mut entries[middle..], order, spare)?;
    let after = |a: &Entry, b: &Entry| order.apply(m.heap.compare(a.key, b.key)).is_gt();
    if !after(&entries[middle - 1], &entries[middle]) {
        return Ok(());
    }
    if entries.len() == 2 {
        entries.swap(0, 1);
        return Ok(());
    }
    spare.clear();
    spare.extend_from_slice(&entries[..middle]);
    let (mut place, mut right) = (0, middle);
    for left in spare.iter() {
        while right < entries.len() && after(left, &entries[right]) {
            entries[place] = entries[right];
            (place, right) = (place + 1, right + 1);
        }
        entries[place] = *left;
        place += 1;
    }
    Ok(())
}
