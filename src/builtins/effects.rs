//! Which built-ins leave the world as they found it. Loop diagnosis trusts only those.

use super::*;
use crate::vm::Effect;

/// The chapters whose results depend on their arguments alone.
const PURE_CHAPTERS: &[Chapter] = &[
    arithmetic::CHAPTER,
    atoms::CHAPTER,
    characters::CHAPTER,
    comparison::CHAPTER,
    control::CHAPTER,
    grouping::CHAPTER,
    hashing::CHAPTER,
    inspection::CHAPTER,
    joining::CHAPTER,
    lambda::CHAPTER,
    lists::CHAPTER,
    numbers::CHAPTER,
    sorting::CHAPTER,
    subtext::CHAPTER,
    variables::CHAPTER,
];

/// What a built-in of `chapter` may do.
pub fn effect(chapter: &Chapter, name: &str, arity: usize) -> Effect {
    match name {
        "halt" | "setarg" | "nb_setarg" | "nb_linkarg" | "set_random" => Effect::Lasting,
        // It may write to an atom, which the program can then look at.
        "format" if arity == 3 => Effect::None,
        // These read only what a lasting effect would have to change.
        "clause" | "b_getval" | "nb_getval" | "phrase" => Effect::None,
        "write" | "writeln" | "writeq" | "write_canonical" | "write_term" | "print" | "format" | "nl" | "tab"
        | "put_char" | "flush_output" => Effect::Output,
        _ if PURE_CHAPTERS.iter().any(|pure| pure.title == chapter.title) => Effect::None,
        _ => Effect::Lasting,
    }
}
