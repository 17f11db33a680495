//! Seeded laws, checked through the whole engine.

use std::fmt::Write;

use fastrand::Rng;
use hornbook::Engine;

/// The functions that have a quick form, each with its meaning where 128 bits hold the result.
type Meaning = fn(i128, i128) -> Option<i128>;
const FUNCTIONS: &[(&str, Meaning)] = &[
    ("X + Y", i128::checked_add),
    ("X - Y", i128::checked_sub),
    ("X * Y", i128::checked_mul),
    ("X // Y", i128::checked_div),
    ("X rem Y", i128::checked_rem),
    ("X mod Y", modulo),
    ("X div Y", |x, y| Some(x.checked_sub(modulo(x, y)?)? / y)),
    ("X / Y", |x, y| (x.checked_rem(y)? == 0).then(|| x / y)),
    ("X /\\ Y", |x, y| Some(x & y)),
    ("X \\/ Y", |x, y| Some(x | y)),
    ("X xor Y", |x, y| Some(x ^ y)),
    ("min(X, Y)", |x, y| Some(x.min(y))),
    ("max(X, Y)", |x, y| Some(x.max(y))),
    ("X << Y", |x, y| x.checked_mul(1 << small(y)?)),
    ("X >> Y", |x, y| Some(x >> small(y)?)),
    ("X ^ Y", |x, y| x.checked_pow(small(y)?)),
    ("-(X)", |x, _| x.checked_neg()),
    ("\\(X)", |x, _| Some(!x)),
    ("abs(X)", |x, _| x.checked_abs()),
    ("sign(X)", |x, _| Some(x.signum())),
];

fn modulo(x: i128, y: i128) -> Option<i128> {
    Some(x.checked_rem(y)?.checked_add(y)? % y)
}

fn small(count: i128) -> Option<u32> {
    u32::try_from(count).ok().filter(|&count| count < 100)
}

/// An integer near a power of two at which it, or a product, changes its representation.
fn near_an_edge(rng: &mut Rng) -> i128 {
    let edges = [0, 0, 1, 6, 30, 31, 32, 59, 59, 60, 60, 61, 62, 63, 64];
    let value = (1 << edges[rng.usize(..edges.len())]) + rng.i128(-2..=2);
    if rng.bool() { value } else { -value }
}

/// A case is wrong if any way of working it out gives another integer, or another form of it.
const CHECK_CASES: &str = "
    wrong(Way-Built) :-
        case(Name, X, Y, Built, Value),
        member(Way, [call(Name, both, X, Y, Got), call(Name, left, X, Y, Got), call(Name, right, X, Y, Got),
                     call(Name, compared(Value), X, Y, Got), call(is, Got, Built), built(Built, Got),
                     call((Built =:= Value, Built < Value + 1, Got is Built))]),
        \\+ ( call(Way), Got == Value, Got = Value ).
    built(Expression, Value) :- Value is Expression + 0.
";

#[test]
fn integers_are_right_across_the_small_big_boundary() {
    let (mut rng, mut program) = (Rng::with_seed(1), CHECK_CASES.to_owned());
    let mut cases = String::new();
    for (index, (general, meaning)) in FUNCTIONS.iter().enumerate() {
        let pairs = std::iter::repeat_with(|| (near_an_edge(&mut rng), near_an_edge(&mut rng)));
        let defined = pairs.filter_map(|(x, y)| Some((x, y, meaning(x, y)?)));
        for (number, (x, y, value)) in defined.take(60).enumerate() {
            let name = format!("f{index}_{number}");
            let (left, right) = (format!("({x})"), format!("({y})"));
            let (left_known, right_known) = (general.replace('X', &left), general.replace('Y', &right));
            let built = left_known.replace('Y', &right);
            writeln!(cases, "case({name}, {x}, {y}, {built}, {value}).").unwrap();
            writeln!(
                program,
                "{name}(both, X, Y, Z) :- integer(Y), Z is {general}.
                 {name}(left, _, Y, Z) :- integer(Y), Z is {left_known}.
                 {name}(right, X, _, Z) :- Z is {right_known}.
                 {name}(compared(Z), X, Y, Z) :- integer(Y), {general} =:= Z, {general} > Z - 1, {general} =< {value}."
            )
            .unwrap();
        }
    }
    let mut engine = Engine::new().unwrap();
    engine.consult(&(program + &cases)).unwrap();
    let count = engine.query("aggregate_all(count, case(_, _, _, _, _), N)");
    assert_eq!(count.values::<usize>("N").unwrap(), [60 * FUNCTIONS.len()]);
    let wrong = engine.query("wrong(Case), term_string(Case, Text)");
    assert_eq!(wrong.values::<String>("Text").unwrap(), [""; 0]);
}

/// The syntax layer has a test like this. Here op/3, the heap and the built-ins take part.
const ROUND_TRIPS: &str = r#"
    name(Name) :- random_member(Name, [a, e, x1, -, +, *, \+, :-, ',', '|', ;, !, mod, 'A b', '', {}, '[]', '.', '/*', é, \]).

    term(Depth, Variables, Term) :-
        ( Depth =:= 0 -> random_between(1, 3, Kind) ; random_between(1, 12, Kind) ),
        Below is Depth - 1,
        (   Kind =:= 1 -> name(Term)
        ;   Kind =:= 2 -> random_member(Term, [0, 1, -1, 1.5, -0.0, 1.0e100, 1.0Inf, -123456789012345678901234, "a\"", []])
        ;   Kind =:= 3 -> random_member(Term, Variables)
        ;   Kind =:= 4 -> Term = [Head|Tail], maplist(term(Below, Variables), [Head, Tail])
        ;   name(Name), random_member(Arguments, [[], [_], [_], [_], [_, _], [_, _], [_, _], [_, _, _]]),
            maplist(term(Below, Variables), Arguments),
            compound_name_arguments(Term, Name, Arguments)
        ).

    change_operator :-
        name(Name),
        random_member(Priority, [0, 1, 200, 200, 500, 700, 999, 1000, 1100, 1200]),
        random_member(Type, [xfx, xfy, yfx, fy, fx, xf, yf]),
        catch(op(Priority, Type, Name), error(permission_error(_, _, _), _), true).

    misread(Text) :-
        set_random(seed(1)),
        between(1, 300, _), change_operator,
        member(Format, ["~q", "~q", "~q", "~k"]),
        term(3, [_, _], Term),
        format(string(Text), Format, [Term]),
        \+ ( catch(term_string(Read, Text), error(syntax_error(_), _), fail), Read =@= Term ).
"#;

#[test]
fn quoted_terms_read_back_as_operators_change() {
    let mut engine = Engine::new().unwrap();
    engine.consult(ROUND_TRIPS).unwrap();
    let misread = engine.query("misread(Text)").values::<String>("Text");
    assert_eq!(misread.unwrap(), [""; 0]);
}
