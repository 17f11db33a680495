//! Pictures and tables, for a front end that can show more than text.

use crate::vm::Extension;

/// Takes a MIME type, such as `image/svg+xml`, and a document of that type.
pub type ShowRich = Box<dyn FnMut(&str, &str) + Send>;

/// The front end's way to show a picture. Without one, predicates print text instead.
#[derive(Default)]
pub struct RichOutput(pub Option<ShowRich>);

impl Extension for RichOutput {}

/// Text that stays text in XML and HTML, in an attribute too.
pub fn escape_markup(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            // XML has no way to write these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            other => escaped.push(other),
        }
    }
    escaped
}
