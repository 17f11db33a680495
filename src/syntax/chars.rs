//! The classes of characters, shared by the lexer and the writer so that they agree.

use unicode_ident::{is_xid_continue, is_xid_start};

/// Whether `c` may continue a name or a variable.
#[inline]
pub fn is_alphanumeric(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphanumeric() || c == '_' } else { c != '·' && is_xid_continue(c) }
}

/// Whether `c` joins its like into an atom such as `=..`.
#[inline]
pub fn is_symbol_char(c: char) -> bool {
    match c {
        '#' | '$' | '&' | '*' | '+' | '-' | '.' | '/' | ':' | '<' | '=' | '>' | '?' | '@' | '^' | '~' | '\\' => true,
        _ => !c.is_ascii() && !is_alphanumeric(c) && !c.is_numeric() && is_printable(c),
    }
}

/// Whether `c` is an atom by itself, whatever follows.
pub(super) fn is_solo(c: char) -> bool {
    matches!(c, '!' | ';') || (c.is_numeric() && !is_alphanumeric(c))
}

#[inline]
pub(super) fn is_layout(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

pub fn starts_variable(c: char) -> bool {
    c == '_' || (c.is_uppercase() && is_xid_start(c))
}

pub fn starts_name(c: char) -> bool {
    is_xid_start(c) && !c.is_uppercase()
}

/// Whether `c` can stand for itself between quotes.
pub fn is_printable(c: char) -> bool {
    if c.is_ascii() {
        return !c.is_ascii_control();
    }
    // The standard library shows its table of printable characters only through its escapes.
    is_xid_continue(c) || c.escape_debug().len() == 1
}

/// Whether `text` reads as a variable.
pub fn is_variable_name(text: &str) -> bool {
    text.starts_with(starts_variable) && text.chars().all(is_alphanumeric)
}

/// Whether the atom `name` reads back only when quoted.
pub fn atom_needs_quotes(name: &str) -> bool {
    let mut chars = name.chars();
    let bare = match chars.next() {
        Some(first) if starts_name(first) => chars.all(is_alphanumeric),
        Some(first) if is_symbol_char(first) => chars.all(is_symbol_char) && name != "." && !name.starts_with("/*"),
        Some(first) if is_solo(first) => chars.next().is_none(),
        _ => name == "{}",
    };
    !bare
}
