//! Declaring a built-in once, for the machine, help/1, completion, the reference and a test.

use crate::vm::NativeFn;

/// A predicate written in Rust.
pub struct Builtin {
    /// The name and the arguments with their modes, as in `atom_length(+Text, -Length)`. The mode
    /// `:` marks a goal. A name that starts with `$` is internal, and is left out of the manual.
    pub head: &'static str,
    pub help: &'static str,
    /// A goal that succeeds.
    pub example: &'static str,
    pub function: NativeFn,
}

/// Built-ins that belong together.
pub struct Chapter {
    pub title: &'static str,
    pub builtins: &'static [Builtin],
}

/// Defines a file's `CHAPTER`. Each function takes the machine and an array of its arguments, and
/// returns a `Throws` of a `bool` or of a `Step`.
macro_rules! builtins {
    ($title:literal; $($head:literal => $function:expr, $help:literal, $example:literal;)*) => {
        pub const CHAPTER: $crate::builtins::Chapter = $crate::builtins::Chapter {
            title: $title,
            builtins: &[$($crate::builtins::Builtin {
                head: $head,
                help: $help,
                example: $example,
                function: |m| $crate::builtins::args::apply(m, $function),
            }),*],
        };
    };
}
pub(crate) use builtins;
