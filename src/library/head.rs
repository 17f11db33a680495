//! Reading a declaration's head, such as `maplist(:Goal, ?List)` or `digits(-Codes)//`.

/// What a head says of its predicate.
#[derive(Clone, Copy)]
pub struct Head {
    pub text: &'static str,
    pub name: &'static str,
    /// Counting the two hidden arguments of a grammar rule.
    pub arity: usize,
    /// Bit `i` is set if argument `i` has the mode `:`.
    pub meta_args: u64,
}

impl Head {
    pub fn parse(text: &'static str) -> Head {
        let (call, hidden) = text.strip_suffix("//").map_or((text, 0), |call| (call, 2));
        let (name, args) = call.strip_suffix(')').and_then(|open| open.rsplit_once('(')).unwrap_or((call, ""));
        let mut head = Head { text, name: name.trim_matches('\''), arity: 0, meta_args: 0 };
        for arg in args.split_terminator(',') {
            head.meta_args |= u64::from(arg.trim_start().starts_with(':')) << head.arity;
            head.arity += 1;
        }
        Head { arity: head.arity + hidden, ..head }
    }

    /// Whether the predicate is for the library's own use, and so not in the manual.
    pub fn is_internal(&self) -> bool {
        self.name.starts_with('$') && self.name != "$"
    }
}
