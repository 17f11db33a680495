//! Deep, cyclic and heavily shared terms, on a small native stack.

use std::thread;

use hornbook::{Engine, Term};

use super::{engine, holds, raises};

const PROGRAM: &str = "
    nest(0, Term, Term) :- !.
    nest(N, Inner, Term) :- M is N - 1, nest(M, Inner + 1, Term).

    shared(0, _, Leaf, Leaf) :- !.
    shared(N, Name, Leaf, Term) :- M is N - 1, Term =.. [Name, Half, Half], shared(M, Name, Leaf, Half).

    count(0, 0) :- !.
    count(N, Count) :- M is N - 1, count(M, Fewer), Count is Fewer + 1.
";

fn on_a_small_stack(test: fn(&mut Engine)) {
    let small = thread::Builder::new().stack_size(256 << 10);
    let run = move || test(&mut engine(Engine::builder(), PROGRAM));
    small.spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_term_a_million_deep_is_written_and_read() {
    on_a_small_stack(|engine| {
        let text = format!("{}a{}", "f(".repeat(1_000_000), ")".repeat(1_000_000));
        let query = engine.query("term_string(_Term, Text), format(string(Again), '~q', [_Term])");
        let again = query.bind("Text", &*text).value::<String>("Again");
        assert!(again.unwrap() == Some(text));
    });
}

#[test]
fn a_term_a_million_deep_is_unified_compared_copied_asserted_evaluated_and_dropped() {
    on_a_small_stack(|engine| {
        let goal = "nest(1000000, _X, _Open), copy_term(_Open, _Copy), _Open @< _Copy,
                    assertz(deep(_Open)), deep(Term), Term = _Open, _X = 0, Sum is Term";
        let answer = engine.query(goal).first().unwrap().unwrap();
        assert_eq!(answer.get::<i64>("Sum").unwrap(), 1_000_000);
        let term: Term = answer.get("Term").unwrap();
        assert_eq!(term.name(), Some("+"));
    });
}

#[test]
fn recursion_three_million_deep_returns() {
    on_a_small_stack(|engine| holds(engine, "count(3000000, 3000000)"));
}

#[test]
fn cyclic_terms_unify_compare_copy_and_print() {
    on_a_small_stack(|engine| {
        let goal = "X = f(X, V), Y = f(f(Y, V), V), X = Y, X == Y, compare(=, X, Y),
                    copy_term(X, Copy), Copy =@= X, Copy \\== X, V = a, with_output_to(string(Text), print(X))";
        let answer = engine.query(goal).first().unwrap().unwrap();
        let text: String = answer.get("Text").unwrap();
        assert_eq!(text, "@(S_1,[S_1=f(S_1,a)])");
    });
}

#[test]
fn a_shared_term_costs_its_cells_and_not_its_tree() {
    on_a_small_stack(|engine| {
        let goal = "shared(99, f, a, A), shared(99, f, V, B), ground(A), term_variables(B, [V]), A @> B,
                    copy_term(B, C), C =@= B, assertz(kept(B)), kept(A), findall(B, true, [A]), A = B,
                    shared(99, ',', p/1, Declared), dynamic(Declared)";
        holds(engine, goal);
    });
}

#[test]
fn the_text_of_a_shared_term_is_bounded() {
    let mut engine = engine(Engine::builder().memory_limit(2 << 20), PROGRAM);
    for goal in ["write(T)", "term_to_atom(T, _)", "format('~p', [T])"] {
        let goal = format!("shared(99, f, a, T), {goal}");
        raises(&mut engine, &goal, "resource_error(_)");
    }
}
