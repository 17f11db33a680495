//! Owned terms, as a host builds and inspects them.

use std::hash::{BuildHasher, RandomState};

use super::{Position, Source, Term};

fn term(text: &str) -> Term {
    text.parse().unwrap()
}

#[test]
fn hosts_build_and_take_apart_terms() {
    let items = Term::list([Term::int(1), Term::float(2.5), Term::string("s")]);
    let built = Term::compound("f", [Term::atom("a b"), items]);
    assert_eq!(built.to_string(), "f('a b',[1,2.5,\"s\"])");
    let [atom, list] = built.as_compound("f").unwrap();
    let items = list.as_list().unwrap();
    assert_eq!((atom.as_atom(), items[2].as_str()), (Some("a b"), Some("s")));
    assert_eq!((items[0].as_i64(), items[1].as_f64()), (Some(1), Some(2.5)));
}

#[test]
fn variables_of_one_name_are_one_variable() {
    let inner = Term::compound("g", [Term::var("X"), Term::var("_")]);
    let built = Term::list_with_tail([inner, Term::var("_")], Term::var("X"));
    assert_eq!(built, term("[g(A,B),C|A]"));
    assert_ne!(built, term("[g(A,B),B|A]"));
    let hasher = RandomState::new();
    assert_eq!(hasher.hash_one(built), hasher.hash_one(term("[g(A,B),C|A]")));
}

#[test]
fn roots_captured_together_share_variables() {
    let whole = term("f(X,Y)-g(Y)");
    let parts = Term::from_view_all(&whole, whole.args().map(|part| part.root())).unwrap();
    assert_eq!(Term::compound("-", parts), whole);
}

#[test]
fn positions_count_characters() {
    let source = Source::new("t.pl", "a\r\néb\n");
    assert_eq!(source.position(5), Position { line: 2, column: 2 });
    assert_eq!(source.position(99), Position { line: 3, column: 1 });
}
