//! Pictures, for a front end that can show more than text.

use crate::vm::Extension;

/// Takes a MIME type, such as `image/svg+xml`, and a document of that type.
pub type ShowRich = Box<dyn FnMut(&str, &str) + Send>;

/// The front end's way to show a picture. Without one, predicates print text instead.
#[derive(Default)]
pub struct RichOutput(pub Option<ShowRich>);

impl Extension for RichOutput {}
