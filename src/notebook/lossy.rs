//! Decides whether text that the `jswipl` kernel printed stands for a given term.
//!
//! That text quotes nothing, so `a, b` may be one atom or two, and it cannot be parsed. Instead the
//! term leads: each of its parts must be the next thing in the text. No choice is ever taken back,
//! so the time is linear, and the work list is bounded by the text, so cyclic terms end.

use rustc_hash::FxHashMap;

use crate::term::{LIST_FUNCTOR, NodeId, Number, Shape, Term, TermView};

/// Whether `text` shows these bindings, in any order. Names that start with `_` may be left out.
pub fn is_answer(text: &str, bindings: &[(&str, &Term)]) -> bool {
    let mut text = Matcher::new(text);
    let mut unseen: Vec<_> = bindings.iter().collect();
    while !text.rest.trim().is_empty() {
        if unseen.len() < bindings.len() && !text.skip(",") {
            return false;
        }
        let name = text.take_while(|c| c.is_alphanumeric() || c == '_');
        let Some(index) = unseen.iter().position(|(known, _)| *known == name) else {
            return false;
        };
        if !(text.skip("=") && text.term(unseen.swap_remove(index).1)) {
            return false;
        }
    }
    unseen.iter().all(|(name, _)| name.starts_with('_'))
}

/// Whether `text` shows this exception. The context of an error does not count, nor do the details
/// of a resource error or a syntax error.
pub fn is_exception(text: &str, ball: &Term) -> bool {
    let mut text = Matcher::new(text);
    let Some([formal, _]) = ball.as_compound("error") else {
        return text.term(ball) && text.rest.is_empty();
    };
    text.skip("error(")
        && match formal.name() {
            Some(kind @ ("resource_error" | "syntax_error")) => text.skip(kind),
            _ => text.term(&formal) && text.skip(","),
        }
}

/// What must come next in the text.
enum Part<'t> {
    Text(&'t str),
    Term(NodeId),
    /// The left operand of an operator written infix.
    LeftOperand(NodeId),
    /// What follows an item of a list, given the list's tail.
    ListRest(NodeId),
}

struct Matcher<'a> {
    rest: &'a str,
    /// The text after each pair of parentheses, by the length of the text from its `(` on.
    after_group: FxHashMap<usize, &'a str>,
    variable_of: FxHashMap<&'a str, u64>,
    name_of: FxHashMap<u64, &'a str>,
}

impl<'a> Matcher<'a> {
    fn new(text: &'a str) -> Self {
        let mut after_group = FxHashMap::default();
        let mut open = Vec::new();
        for (at, parenthesis) in text.match_indices(['(', ')']) {
            if parenthesis == "(" {
                open.push(text.len() - at);
            } else if let Some(start) = open.pop() {
                after_group.insert(start, &text[at + 1..]);
            }
        }
        let (variable_of, name_of) = Default::default();
        Matcher { rest: text, after_group, variable_of, name_of }
    }

    fn term(&mut self, term: &Term) -> bool {
        let mut pending = vec![Part::Term(term.root())];
        while let Some(part) = pending.pop() {
            let found = match part {
                Part::Text(text) => self.skip(text),
                Part::Term(node) => self.opaque() || self.top(term, node, true, &mut pending),
                Part::LeftOperand(node) => self.top(term, node, false, &mut pending),
                Part::ListRest(tail) => self.list_rest(term, tail, &mut pending),
            };
            if !found || pending.len() > 2 * self.rest.len() + 2 {
                return false;
            }
        }
        true
    }

    /// Matches the start of the term at `node`, and queues the rest of it.
    fn top<'t>(&mut self, term: &'t Term, node: NodeId, stands_alone: bool, pending: &mut Vec<Part<'t>>) -> bool {
        let arg = |index| TermView::arg(term, node, index);
        match term.shape(node) {
            Shape::Var(variable) => self.variable(variable),
            Shape::Nil => self.skip("[") && self.skip("]"),
            Shape::Atom(text) | Shape::String(text) => self.skip(text),
            Shape::Number(Number::Int(value)) => self.skip(&value.to_string()),
            Shape::Number(Number::Big(value)) => self.skip(&value.to_string()),
            Shape::Number(Number::Float(value)) => self.float(value),
            Shape::Compound(LIST_FUNCTOR, 2) => {
                pending.extend([Part::ListRest(arg(1)), Part::Term(arg(0))]);
                self.skip("[")
            }
            Shape::Compound(name, 2) if self.is_infix(term, node, name, stands_alone) => {
                pending.extend([Part::Term(arg(1)), Part::Text(name), Part::LeftOperand(arg(0))]);
                true
            }
            Shape::Compound(name, arity) => {
                pending.push(Part::Text(")"));
                for index in (0..arity).rev() {
                    pending.push(Part::Term(arg(index)));
                    pending.extend((index > 0).then_some(Part::Text(",")));
                }
                self.skip(name) && self.skip("(")
            }
        }
    }

    /// `-(1, 2)-3` starts like the prefix form, but the operator follows the parentheses.
    fn is_infix(&self, term: &Term, node: NodeId, name: &str, stands_alone: bool) -> bool {
        let group = self.rest.trim_start().strip_prefix(name.trim_start());
        let Some(group) = group.filter(|group| group.starts_with('(')) else {
            return true;
        };
        let follows = |after: &&str| after.starts_with(name) && !after.starts_with(", ");
        stands_alone
            && term.shape(TermView::arg(term, node, 0)) == Shape::Compound(name, 2)
            && self.after_group.get(&group.len()).is_some_and(follows)
    }

    fn list_rest(&mut self, term: &Term, tail: NodeId, pending: &mut Vec<Part>) -> bool {
        match term.shape(tail) {
            Shape::Compound(LIST_FUNCTOR, 2) => {
                let [item, rest] = [0, 1].map(|index| TermView::arg(term, tail, index));
                pending.extend([Part::ListRest(rest), Part::Term(item)]);
                self.skip(",")
            }
            Shape::Nil => self.skip("]"),
            Shape::Var(_) if self.skip("]") => true,
            _ => {
                pending.extend([Part::Text("]"), Part::Term(tail)]);
                self.skip("|")
            }
        }
    }

    /// Skips a handle such as `Atom('282629')`, which the kernel printed for want of the term.
    fn opaque(&mut self) -> bool {
        let rest = self.rest.trim_start();
        let group = ["Atom", "Functor"].iter().find_map(|kind| rest.strip_prefix(kind));
        let is_handle = |group: &&str| group.trim_start_matches(['(', '\'']).starts_with(|c: char| c.is_ascii_digit());
        let after = |group: &str| self.after_group.get(&group.len()).copied();
        let Some(rest) = group.filter(is_handle).and_then(after) else {
            return false;
        };
        // The handle may be the name of a compound.
        self.rest = after(rest).unwrap_or(rest);
        true
    }

    /// Names and variables must correspond one to one.
    fn variable(&mut self, variable: u64) -> bool {
        let is_call = self.skip("Variable(");
        if !(is_call || self.skip("_G") || self.skip("_")) {
            return false;
        }
        let name = self.take_while(|c| c.is_ascii_digit());
        !name.is_empty()
            && (!is_call || self.skip(")"))
            && *self.variable_of.entry(name).or_insert(variable) == variable
            && *self.name_of.entry(variable).or_insert(name) == name
    }

    /// The float must round to the digits shown.
    fn float(&mut self, value: f64) -> bool {
        if !value.is_finite() {
            return self.skip(&value.to_string().to_lowercase());
        }
        let text = self.rest.trim_start();
        let Ok((rest, shown)) = nom::number::complete::recognize_float::<_, ()>(text) else {
            return false;
        };
        self.rest = rest;
        let (digits, exponent) = shown.split_once(['e', 'E']).unwrap_or((shown, ""));
        let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len().min(400));
        let rounded = match exponent {
            "" if decimals == 0 => return false,
            "" => format!("{value:.decimals$}"),
            _ => format!("{value:.decimals$e}"),
        };
        [Ok(value), rounded.parse()].contains(&shown.parse::<f64>())
    }

    /// Skips `expected` if it is next. Kernel versions differ on spaces between parts.
    fn skip(&mut self, expected: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(expected.trim());
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(wanted);
        &text[..text.len() - self.rest.len()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shows(text: &str, term: &str) -> bool {
        is_answer(&format!("X = {text}"), &[("X", &term.parse().unwrap())])
    }

    #[test]
    fn every_recorded_form_matches_its_term() {
        for (text, term) in [
            ("[ a, [  ], [ 1, -2 ] ]", "[a, [], [1, -2|_]]"),
            ("+(1, ,(a, b))", "1+(a,b)"),
            ("[ a-b, -(c, d), e,f ]", "[a-b, c-d, (e,f)]"),
            ("[ -(-(2, 2), 1)-r, -(-(2, 2)-1, r), 2-2-1-r ]", "[2-2-1-r, 2-2-1-r, 2-2-1-r]"),
            ("[ ,(,(a, b), c), ,(a, b),c ]", "[((a,b),c), ((a,b),c)]"),
            ("f(It's a, b :), Jaws)", "f('It''s a, b :)', \"Jaws\")"),
            ("f(_1, _G2, Variable(3), _1)", "f(A, _, _, A)"),
            ("[ 7.31515151515, 2.0, 1e+20, 1.5e-07 ]", "[7.315151515151515, 2.0, 1.0e20, 1.5e-7]"),
            ("[ 123456789012345678901234567890|b ]", "[123456789012345678901234567890|b]"),
            ("f(Atom('28'), Atom('9')(1, 2), Functor(53,1,a))", "f(a, g(b), h(c))"),
            ("[ , a ]", "['', a]"),
        ] {
            assert!(shows(text, term), "{text} should show {term}");
        }
    }

    #[test]
    fn a_near_miss_is_a_difference() {
        for (text, term) in [
            ("10", "1"),
            ("1", "1.0"),
            ("1.0", "1"),
            ("7.31515251515", "7.315151515151515"),
            ("One", "one"),
            ("[ a, b ]", "[a]"),
            ("[ a ]", "[a, b]"),
            ("[ a ]", "[a|b]"),
            ("f(_1, _1)", "f(_, _)"),
            ("f(_1, _2)", "f(A, A)"),
            ("_1", "a"),
            ("a", "_"),
            ("-(1, -(2, 3))", "1-2-3"),
        ] {
            assert!(!shows(text, term), "{text} should not show {term}");
        }
    }

    #[test]
    fn bindings_come_in_any_order_but_all_must_come() {
        let values: Term = "v('a, b', f(V), V)".parse().unwrap();
        let values = Vec::from_iter(values.args());
        let bindings = Vec::from_iter(["A", "B", "_C"].into_iter().zip(&values));
        assert!(is_answer("B = f(_1), A = a, b", &bindings));
        assert!(is_answer("_C = _1, A = a, b, B = f(_1)", &bindings));
        assert!(!is_answer("_C = _2, A = a, b, B = f(_1)", &bindings));
        assert!(!is_answer("A = a, b", &bindings));
        assert!(!is_answer("A = a, b, B = f(_1), D = 1", &bindings));
    }

    #[test]
    fn errors_are_compared_by_their_formal_term() {
        let raised = |text, ball: &str| is_exception(text, &ball.parse().unwrap());
        let recorded = "error(type_error(evaluable, /(power, 0)), context(x, _1))";
        assert!(raised(recorded, "error(type_error(evaluable, power/0), _)"));
        assert!(!raised(recorded, "error(type_error(evaluable, money/0), _)"));
        assert!(raised("error(resource_error(stack), x)", "error(resource_error(memory), _)"));
        assert!(raised("oops(1)", "oops(1)") && !raised("oops(1)", "oops"));
    }

    #[test]
    fn depth_takes_no_native_stack() {
        let nested = format!("{}a{}", "-(".repeat(100_000), ", b)".repeat(100_000));
        assert!(shows(&nested, &nested));
    }
}
