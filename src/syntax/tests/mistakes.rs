//! The mistakes that the reader names, and the fixes that it offers.

use super::read_all;
use crate::syntax::{Operators, SyntaxError};
use crate::term::Source;

fn first_error(text: &str) -> SyntaxError {
    let mut clauses = read_all(text, &Operators::new()).into_iter();
    clauses.find_map(Result::err).expect(text)
}

/// In each text, `§` marks where the caret belongs.
#[test]
fn names_the_cause_and_the_fix() {
    for (marked, cause, fix) in [
        ("p(a)§\np(b).", "missing full stop", "add `.`"),
        ("p :-\n  q§\n\nr :- s.", "missing full stop", "add `.`"),
        ("p :- q§\n:- r.", "missing full stop", "add `.`"),
        ("p :- q§\n% end\n", "missing full stop", "add `.`"),
        ("p :-\n  q§\n  r.", "missing comma", "add `,`"),
        ("p :- q§,\nr(X) :- s.", "comma instead of a full stop", "should be `.`"),
        ("p :- q§,\n", "comma instead of a full stop", "should be `.`"),
        ("likes§ (a, b).", "space between", "`likes(...)`"),
        ("§Likes(a, b).", "is a variable", "`likes(...)`"),
        ("p :- X §<= 3.", "no `<=`", "`=<`"),
        ("p :- X §!= 3.", "no `!=`", "`\\=`"),
        ("p :- X §=> 3, q.", "does not compare", "`>=`"),
        ("p :- q §|| r.", "no `||`", "`;`"),
        ("p :- write(§“a b”).", "typographic quote", "type `\"`"),
        ("p(§‘a’).", "typographic quote", "type `'`"),
        ("p :§– q.", "typographic dash", "type `-`"),
        ("p :- X is 2 §− 1.", "typographic dash", "type `-`"),
        ("p :- write(§'a), nl.\nq :- write('b').", "quote is never closed", "closing '"),
        ("p(§\"a).", "quote is never closed", "closing \""),
        ("p('don§'t').", "apostrophe", "`''`"),
        ("p :- q§(a,\n  b.", "`(` is never closed", "missing `)`"),
        ("p§(a\nq(b).", "`(` is never closed", "missing `)`"),
        ("p(§[a, b).", "`[` is never closed", "missing `]`"),
        ("p(a)§).", "closes nothing", "remove it"),
        ("§/* a\np.", "comment is never closed", "`*/`"),
        ("§// a\np.", "does not start a comment", "`%`"),
        ("p :- §not q(X).", "needs brackets", "`\\+ Goal`"),
        ("p :- X §#= 1 + 2.", "library(clpfd)", "use_module"),
        ("john §likes mary.", "not an infix operator", "op(700, xfx, likes)"),
        ("p(§~X).", "not a prefix operator", "op(200, fy, ~)"),
        ("p(§table/2).", "prefix operator", "`(table)`"),
        ("p(a)§.q(b).", "needs a space", "add one"),
        ("p(X§.y).", "dicts are not supported", "pairs"),
        ("p(new§ york).", "missing comma", "'new york'"),
        ("p :- q§,.", "expected a term", "remove the `,`"),
        ("p('C:§\\dir').", "not an escape", "`\\\\`"),
    ] {
        for marked in [marked.to_owned(), marked.replace('\n', "\r\n")] {
            let text = marked.replace('§', "");
            let error = first_error(&text);
            let shown = error.to_diagnostic(&Source::new("t.pl", &text)).to_string();
            assert_eq!(Some(error.span().start), marked.find('§'), "{shown}");
            assert!(error.to_string().contains(cause) && shown.contains(fix), "{shown}");
        }
    }
}

#[test]
fn renders_like_rustc() {
    let text = "ok.\nparent(a, b)\nparent(b, c).\n";
    let expected = "\
error: syntax error: missing full stop at the end of a clause
 --> family.pl:2:13
  |
2 | parent(a, b)
  |             ^ add `.` here
3 | parent(b, c).
  | ------ the next clause starts here";
    let diagnostic = first_error(text).to_diagnostic(&Source::new("family.pl", text));
    assert_eq!(diagnostic.to_string(), expected);
}

#[test]
fn a_very_long_line_is_shown_in_part() {
    for count in [300, 100_000] {
        let items = "é,".repeat(count);
        let text = format!("p([{items}a b,{items}c]).");
        let shown = first_error(&text).to_diagnostic(&Source::new("t.pl", &text)).to_string();
        assert!(shown.contains(&format!("t.pl:1:{}", 2 * count + 5)), "{shown}");
        assert!(shown.len() < 1000 && shown.contains("a b"), "{shown}");
    }
}
