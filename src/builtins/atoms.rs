//! Converting between atoms, strings, numbers and lists of characters.

use super::numbers::unify_number;
use super::text::{self, Kind};
use super::{args, builtins};
use crate::heap::{Cell, View};
use crate::syntax::{SyntaxErrorKind, parse_number, parse_number_after_layout};
use crate::vm::{Exception, Machine, Throws};

builtins! { "Converting text";
    "atom_codes(?Atom, ?Codes)" => |m, args| spell(m, args, Kind::Atom, Kind::Codes),
        "Codes are the character codes of Atom.", "atom_codes(ab, Codes), Codes == [97, 98]";
    "atom_chars(?Atom, ?Chars)" => |m, args| spell(m, args, Kind::Atom, Kind::Chars),
        "Chars are the characters of Atom.", "atom_chars(Atom, [a, b]), Atom == ab";
    "string_codes(?String, ?Codes)" => |m, args| spell(m, args, Kind::String, Kind::Codes),
        "Codes are the character codes of String.", "string_codes(\"ab\", Codes), Codes == [97, 98]";
    "string_chars(?String, ?Chars)" => |m, args| spell(m, args, Kind::String, Kind::Chars),
        "Chars are the characters of String.", "string_chars(String, [a, b]), String == \"ab\"";
    "char_code(?Char, ?Code)" => char_code, "Code is the Unicode number of the character Char.", "char_code(a, Code), Code == 97";
    "number_codes(?Number, ?Codes)" => |m, args| spell_number(m, args, Kind::Codes),
        "Codes spell Number. Codes that spell no number are a syntax error.", "number_codes(N, `42`), N == 42";
    "number_chars(?Number, ?Chars)" => |m, args| spell_number(m, args, Kind::Chars),
        "Chars spell Number. Characters that spell no number are a syntax error.", "number_chars(N, ['4', '2']), N == 42";
    "number_string(?Number, ?String)" => |m, args| spell_number(m, args, Kind::String),
        "String spells Number. Fails if it spells no number.", "number_string(N, \"42\"), N == 42";
    "atom_number(?Atom, ?Number)" => atom_number, "Atom spells Number. Fails if it spells no number.", "atom_number('1.5', N), N == 1.5";
    "name(?Atomic, ?Codes)" => name, "Codes spell Atomic, which is a number if it can be and else an atom.", "name(X, `42`), X == 42";
    "atom_string(?Atom, ?String)" => atom_string, "Atom and String have the same characters.", "atom_string(ab, S), S == \"ab\"";
    "text_to_string(+Text, -String)" => text_to_string,
        "String has the characters of an atom, a string or a list.", "text_to_string([a, b], S), S == \"ab\"";
    "upcase_atom(+Text, -Upper)" => |m, args| change_case(m, args, Kind::Atom, to_upper),
        "Upper is the atom with the letters of Text in upper case.", "upcase_atom('a b', U), U == 'A B'";
    "downcase_atom(+Text, -Lower)" => |m, args| change_case(m, args, Kind::Atom, to_lower),
        "Lower is the atom with the letters of Text in lower case.", "downcase_atom('AB', L), L == ab";
    "string_upper(+Text, -Upper)" => |m, args| change_case(m, args, Kind::String, to_upper),
        "Upper is the string with the letters of Text in upper case.", "string_upper(\"ab\", U), U == \"AB\"";
    "string_lower(+Text, -Lower)" => |m, args| change_case(m, args, Kind::String, to_lower),
        "Lower is the string with the letters of Text in lower case.", "string_lower(\"AB\", L), L == \"ab\"";
}

/// Relates an atom or a string to a list of its characters.
#[inline(always)]
fn spell(m: &mut Machine, [whole, list]: [Cell; 2], kind: Kind, items: Kind) -> Throws<bool> {
    if whole.is_var() {
        let text = text::listed(&m.heap, list)?;
        return kind.unify(m, whole, &text);
    }
    if kind == Kind::String {
        let text = text::any(&m.heap, whole, "text")?;
        return items.matches(m, list, &text);
    }
    let text = text::atomic(&m.heap, whole, "atom")?;
    let is_open = !list.is_ground();
    let unified = items.unify(m, list, &text)?;
    if unified || is_open {
        return Ok(unified);
    }
    let given = text::listed(&m.heap, list)?;
    Ok(whole.as_atom().is_some() && *given == *text)
}

fn char_code(m: &mut Machine, [character, code]: [Cell; 2]) -> Throws<bool> {
    let given = text::as_char(&m.heap, character);
    if given.is_none() && !character.is_var() {
        return Err(Exception::type_error("character", character));
    }
    if let Some(given) = given.filter(|_| code.is_var()) {
        return Ok(m.unify(code, text::code(given)));
    }
    args::integer(code)?;
    let coded = text::as_code(code).ok_or_else(|| Exception::type_error("character_code", code))?;
    let coded = m.heap.char(coded)?;
    Ok(m.unify(character, coded))
}

fn syntax_error(kind: SyntaxErrorKind) -> Exception {
    Exception::formal("syntax_error", [kind.formal().into()])
}

#[inline(always)]
fn spell_number(m: &mut Machine, [number, spelling]: [Cell; 2], kind: Kind) -> Throws<bool> {
    if !number.is_var() && !number.is_number() {
        return Err(Exception::type_error("number", number));
    }
    if number.is_number() && !spelling.is_ground() {
        let text = text::atomic(&m.heap, number, "number")?;
        return kind.unify(m, spelling, &text);
    }
    match parse_number_after_layout(&text::listed(&m.heap, spelling)?) {
        Ok(value) => unify_number(m, number, &value),
        Err(_) if kind == Kind::String => Ok(false),
        Err(SyntaxErrorKind::EndOfFile) => Err(syntax_error(SyntaxErrorKind::IllegalNumber)),
        Err(error) => Err(syntax_error(error)),
    }
}

fn atom_number(m: &mut Machine, [atom, number]: [Cell; 2]) -> Throws<bool> {
    match atom.view() {
        View::Atom(_) | View::String(_) => parse_number(&text::atomic(&m.heap, atom, "atom")?)
            .map_or(Ok(false), |value| unify_number(m, number, &value)),
        _ if number.is_number() => {
            let text = text::atomic(&m.heap, number, "number")?;
            Kind::Atom.unify(m, atom, &text)
        }
        _ if number.is_var() => Err(Exception::expected("atom", atom)),
        _ => Err(Exception::type_error("number", number)),
    }
}

fn name(m: &mut Machine, [atomic, codes]: [Cell; 2]) -> Throws<bool> {
    if !atomic.is_var() {
        let text = text::atomic(&m.heap, atomic, "atomic")?;
        let is_open = !codes.is_ground();
        let unified = Kind::Codes.unify(m, codes, &text)?;
        if unified || is_open {
            return Ok(unified);
        }
    }
    let text = text::listed(&m.heap, codes)?;
    match parse_number(&text) {
        Ok(value) => unify_number(m, atomic, &value),
        Err(_) => Kind::Atom.unify(m, atomic, &text),
    }
}

fn atom_string(m: &mut Machine, [atom, string]: [Cell; 2]) -> Throws<bool> {
    if atom.is_var() {
        let text = text::any(&m.heap, string, "string")?;
        return Kind::Atom.unify(m, atom, &text);
    }
    let text = text::any(&m.heap, atom, "atom")?;
    Kind::String.matches(m, string, &text)
}

fn text_to_string(m: &mut Machine, [text, string]: [Cell; 2]) -> Throws<bool> {
    let text = text::not_number(&m.heap, text)?;
    Kind::String.matches(m, string, &text)
}

/// A letter whose capital is several letters, as that of ß is, stays as it is.
#[inline(always)]
pub(super) fn to_upper(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_uppercase();
    }
    let mut upper = letter.to_uppercase();
    upper.next().filter(|_| upper.len() == 0).unwrap_or(letter)
}

#[inline(always)]
pub(super) fn to_lower(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_lowercase();
    }
    letter.to_lowercase().next().unwrap_or(letter)
}

fn change_case(m: &mut Machine, [text, result]: [Cell; 2], kind: Kind, change: impl Fn(char) -> char) -> Throws<bool> {
    let text = text::atomic(&m.heap, text, "atomic")?;
    m.heap.ensure_room(2 * text.len())?;
    text::with_buffer(m, |m, changed| {
        text.chars().for_each(|letter| changed.push(change(letter)));
        match result.is_var() {
            true => kind.unify(m, result, changed),
            false => Ok(*kind.operand(&m.heap, result)? == **changed),
        }
    })
}
