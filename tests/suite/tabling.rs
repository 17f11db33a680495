//! Tabling against plain graph algorithms, and against limits and reloading.

use hornbook::{Engine, Error};

use crate::support::engine_with;

/// Every way of writing reachability and shortest paths that is tested, over `edge/3`.
const GRAPHS: &str = "
    :- dynamic edge/3.
    :- table left/2, right/2, double/2, ping/2, pong/2.
    left(X, Z) :- left(X, Y), edge(Y, Z, _).
    left(X, Y) :- edge(X, Y, _).
    right(X, Y) :- edge(X, Y, _).
    right(X, Z) :- edge(X, Y, _), right(Y, Z).
    double(X, Z) :- double(X, Y), double(Y, Z).
    double(X, Y) :- edge(X, Y, _).
    ping(X, Z) :- step(X, Y), ( Z = Y ; catch(pong(Y, Z), never, true) ).
    pong(X, Z) :- ping(X, Y), step(Y, Z).
    pong(X, Y) :- step(X, Y).
    step(X, Y) :- edge(X, Y, _).

    :- table near(_, _, min), far(_, _, min), halves(_, _, lattice(least/3)).
    near(X, Z, D) :- near(X, Y, A), edge(Y, Z, B), D is A + B.
    near(X, Y, D) :- edge(X, Y, D).
    far(X, Z, D) :- edge(X, Y, A), far(Y, Z, B), D is A + B.
    far(X, Y, D) :- edge(X, Y, D).
    halves(X, Y, D) :- edge(X, Y, D).
    halves(X, Z, D) :- halves(X, Y, A), halves(Y, Z, B), D is A + B.
    least(A, B, C) :- C is min(A, B).
";

fn holds(engine: &mut Engine, goal: &str) -> bool {
    engine.query(goal).holds().unwrap()
}

fn answers(engine: &mut Engine, goal: &str) -> Vec<i64> {
    engine.query(goal).values("X").unwrap()
}

/// `[From, To, Distance]` for each pair with a path of one edge or more, by Floyd and Warshall.
fn distances(nodes: usize, edges: &[[usize; 3]]) -> Vec<[usize; 3]> {
    let mut best = vec![vec![None; nodes]; nodes];
    let improve = |known: &mut Option<usize>, new| *known = Some(known.unwrap_or(new).min(new));
    for &[from, to, length] in edges {
        improve(&mut best[from][to], length);
    }
    let pairs = || (0..nodes).flat_map(|from| (0..nodes).map(move |to| (from, to)));
    for via in 0..nodes {
        for (from, to) in pairs() {
            if let (Some(first), Some(second)) = (best[from][via], best[via][to]) {
                improve(&mut best[from][to], first + second);
            }
        }
    }
    let found = pairs().filter_map(|(from, to)| Some([from, to, best[from][to]?]));
    found.collect()
}

fn check_random_graphs(count: u64, most_nodes: usize, constant_collection: bool) {
    let builder = Engine::builder().constant_collection(constant_collection);
    let mut engine = engine_with(GRAPHS, builder);
    for seed in 0..count {
        let mut random = fastrand::Rng::with_seed(seed);
        let nodes = random.usize(1..=most_nodes);
        let edges: Vec<[usize; 3]> =
            (0..random.usize(..=2 * nodes)).map(|_| [nodes, nodes, 9].map(|bound| random.usize(..bound))).collect();
        let reset = format!(
            "abolish_all_tables, retractall(edge(_, _, _)),
             forall(member([X, Y, D], {edges:?}), assertz(edge(X, Y, D)))"
        );
        assert!(holds(&mut engine, &reset));
        let expected = distances(nodes, &edges);
        for name in ["left", "right", "double", "ping", "near", "far", "halves"] {
            let has_distance = matches!(name, "near" | "far" | "halves");
            let (extra, width) = if has_distance { (", D", 3) } else { ("", 2) };
            // Later calls meet the tables that earlier ones have left.
            for _ in 0..3 {
                let bound = [(); 2].map(|()| random.bool().then(|| random.usize(..nodes)));
                let [x, y] = bound.map(|node| node.map_or("_".into(), |node| node.to_string()));
                let fits = |row: &&[usize; 3]| (0..2).all(|i| bound[i].is_none_or(|n| n == row[i]));
                let rows = expected.iter().filter(fits).map(|row| &row[..width]);
                let goal = format!(
                    "X = {x}, Y = {y}, findall([X, Y{extra}], {name}(X, Y{extra}), L), msort(L, {:?})",
                    rows.collect::<Vec<_>>()
                );
                assert!(holds(&mut engine, &goal), "seed {seed}, {edges:?}: {goal}");
            }
        }
    }
}

#[test]
fn graphs_agree_with_floyd_and_warshall() {
    check_random_graphs(40, 10, false);
}

#[test]
fn graphs_agree_with_a_collection_at_every_step() {
    check_random_graphs(8, 5, true);
}

#[test]
fn a_large_table_has_each_answer_once_and_in_order() {
    let program = ":- table step/1. step(f(0)).
        step(New) :- step(Old), arg(1, Old, N), N < 3000, member(D, [1, 1, 2]), M is N + D,
                     ( New = f(M) ; New = g(M, [_]) ).";
    let mut engine = engine_with(program, Engine::builder());
    let expected: Vec<i64> = (0..=3001).flat_map(|n| [n, n]).skip(1).collect();
    assert_eq!(answers(&mut engine, "step(T), arg(1, T, X)"), expected);
}

#[test]
fn a_large_table_of_constants_drops_repeats_and_takes_a_late_compound() {
    let program = ":- table pair/2.
        pair(A, B) :- between(1, 6000, N), member(D, [0, 1, 0]), A is N + D, B is A mod 7.
        pair(0, f(_)).
        pair(A, 0) :- between(6000, 6010, A).";
    let mut engine = engine_with(program, Engine::builder());
    let late = (6000..=6010).filter(|&n| n > 6001 || n % 7 != 0);
    let expected: Vec<i64> = (1..=6001).chain([0]).chain(late).collect();
    assert_eq!(answers(&mut engine, "pair(X, _)"), expected);
}

#[test]
fn a_limit_at_any_point_leaves_no_half_filled_table() {
    let mut engine = engine_with(GRAPHS, Engine::builder());
    let cycle = "forall(between(0, 3, X), (Y is (X + 1) mod 4, assertz(edge(X, Y, 1))))";
    assert!(holds(&mut engine, cycle));
    for limit in 1.. {
        assert!(holds(&mut engine, "abolish_all_tables"));
        engine.set_inference_limit(Some(limit));
        let stopped = engine.query("ping(0, _)").holds().is_err();
        engine.set_inference_limit(None);
        let all = "between(0, 3, N), aggregate_all(count, ping(N, _), X)";
        assert_eq!(answers(&mut engine, all), [4; 4], "limit {limit}");
        if !stopped {
            return assert!(limit > 20);
        }
    }
}

const ENDLESS: &str = "
    :- table natural/1, deeper/1.
    natural(0).
    natural(N) :- natural(M), N is M + 1.
    deeper(N) :- M is N + 1, deeper(M).
";

#[test]
fn endless_tables_reach_the_memory_limit_and_are_freed() {
    let mut engine = engine_with(ENDLESS, Engine::builder().memory_limit(4 << 20));
    for goal in ["natural(_)", "deeper(0)"] {
        let caught = format!("catch(({goal}, fail), error(resource_error(memory), _), true)");
        assert!(holds(&mut engine, &format!("{caught}, garbage_collect")));
        assert!(engine.memory_used() < 1 << 20);
    }
}

#[test]
fn an_endless_table_is_named_when_a_limit_stops_it() {
    let mut engine = engine_with(ENDLESS, Engine::builder().inference_limit(5000));
    let error = engine.query("natural(_)").holds().unwrap_err();
    assert!(matches!(error, Error::Limit { .. }));
    assert!(error.to_string().contains("the table of natural/1"), "{error}");
}

#[test]
fn deep_recursion_needs_no_native_stack() {
    let program = ":- table depth/2. depth(0, 0).
        depth(N, D) :- N > 0, M is N - 1, depth(M, E), D is E + 1.";
    let mut engine = engine_with(program, Engine::builder());
    assert_eq!(answers(&mut engine, "depth(50000, X)"), [50000]);
}

#[test]
fn atoms_in_tables_survive_collection() {
    let program = ":- table name/1. name(n).
        name(A) :- atom_concat(x, y, End), name(B), atom_length(B, N), N < 5,
                   garbage_collect, atom_concat(B, End, A).";
    let mut engine = engine_with(program, Engine::builder());
    let goal = "name(A), abolish_all_tables, garbage_collect, atom_concat(A, '!', X)";
    let names: Vec<String> = engine.query(goal).values("X").unwrap();
    assert_eq!(names, ["n!", "nxy!", "nxyxy!"]);
}

#[test]
fn reloading_drops_the_tables_that_depend_on_a_text() {
    let mut engine = engine_with(":- table p/1. :- multifile q/1. p(X) :- p(X). p(X) :- q(X).", Engine::builder());
    for (text, expected) in [("q(1).", &[1][..]), ("q(2). q(3).", &[2, 3])] {
        engine.consult_named("facts", text).unwrap();
        assert_eq!(answers(&mut engine, "p(X)"), expected);
    }
}

#[test]
fn a_declaration_belongs_to_the_text_that_makes_it() {
    let mut engine = Engine::new().unwrap();
    engine.consult_named("table", ":- table p/1.").unwrap();
    for _ in 0..2 {
        engine.consult_named("clauses", "p(1). p(1).").unwrap();
        assert_eq!(answers(&mut engine, "p(X)"), [1]);
    }
    engine.consult_named("table", "").unwrap();
    assert_eq!(answers(&mut engine, "p(X)"), [1, 1]);
}
