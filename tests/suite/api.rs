//! The library as a host sees it.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use hornbook::{Access, Engine, Error, FromTerm, IBig, Limit, OutputBuffer, Result, Severity, Term, ToTerm};

pub fn term(text: &str) -> Term {
    text.parse().unwrap()
}

/// Checks that `value` is `text` in Prolog, and comes back from an engine unchanged.
pub fn converts<T: ToTerm + FromTerm + PartialEq + Debug>(value: T, text: &str) {
    assert_eq!(value.to_term().unwrap(), term(text));
    let mut engine = Engine::new().unwrap();
    let back = engine.query("Out = In").bind("In", &value).value("Out");
    assert_eq!(back.unwrap(), Some(value));
}

/// The formal part of the error that `goal` raises.
fn formal(engine: &mut Engine, goal: &str) -> Term {
    let error = engine.query(goal).holds().unwrap_err();
    error.ball().and_then(|ball| ball.arg(0)).unwrap()
}

fn with_output() -> (Engine, OutputBuffer) {
    let output = OutputBuffer::default();
    (Engine::builder().stdout(output.clone()).build().unwrap(), output)
}

#[test]
fn values_convert_both_ways() {
    converts(i64::MIN, "-9223372036854775808");
    converts(u128::MAX, "340282366920938463463374607431768211455");
    converts(IBig::from(10).pow(20), "100000000000000000000");
    converts(-0.5, "-0.5");
    converts(String::from("It's []"), "'It\\'s []'");
    converts(('é', true, ()), "é-true-[]");
    converts(vec![Some(vec![1]), Some(vec![]), None], "[some([1]), some([]), none]");
    converts((1, (2, 3)), "1-(2-3)");
    converts(BTreeMap::from([((1, 2), 3)]), "[1-2-3]");
}

#[test]
fn a_value_that_does_not_fit_is_an_error() -> Result<()> {
    let mut engine = Engine::new()?;
    let answer = engine.query("N = 256, F = 1.0, L = [a|L], P = [a|_]").first()?.unwrap();
    assert_eq!(answer.get::<u8>("N").unwrap_err().to_string(), "expected u8, found 256");
    assert!(answer.get::<i64>("F").is_err());
    assert!(answer.get::<Vec<String>>("L").is_err());
    assert!(answer.get::<Vec<String>>("P").is_err());
    assert!(matches!(answer.get::<i64>("M"), Err(Error::UnknownVariable(_))));
    assert!(matches!(engine.query("true").bind("X", 1).holds(), Err(Error::UnknownVariable(_))));
    Ok(())
}

#[test]
fn formatting_a_term_with_much_sharing_ends() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.consult(
        "wide(0, S) :- format(string(S), '~*c', [100000, 0'x]).
        wide(N, T) :- succ(M, N), wide(M, S), T = f(S, S, S, S, S, S, S, S, S).",
    )?;
    let answer = engine.query("wide(30, T), U = T").first()?.unwrap();
    let error = answer.get::<i64>("T").unwrap_err();
    for text in [answer.term("T")?.to_string(), format!("{answer:?}"), error.to_string()] {
        assert!(text.ends_with("...") && text.len() < 20 << 20);
    }
    Ok(())
}

#[test]
fn consulting_returns_diagnostics_and_loads_the_rest() -> Result<()> {
    let mut engine = Engine::new()?;
    let warnings = engine.consult("p(Lonely).")?;
    assert_eq!(Vec::from_iter(warnings.iter().map(|one| one.severity)), [Severity::Warning]);
    let error = engine.consult_named("q.pl", "\u{feff}q(1).\r\n  q(a b).\r\nq(4).").unwrap_err();
    assert!(error.to_string().contains("q.pl:2:"), "{error}");
    assert_eq!(engine.query("q(X)").values::<i64>("X")?, [1, 4]);
    engine.consult_named("q.pl", "q(5).")?;
    assert_eq!(engine.query("q(X)").values::<i64>("X")?, [5]);
    Ok(())
}

#[test]
fn errors_carry_the_ball_and_the_position() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.consult("half(N, H) :-\n    H is N / 2.")?;
    let error = engine.query("half(_, H)").holds().unwrap_err();
    assert_eq!(error.ball().unwrap().arg(0), Some(term("instantiation_error")));
    assert_eq!(error.position().map(|at| at.line), Some(2));
    let mut unreadable = engine.query("half(a b)");
    assert!(matches!(unreadable.next(), Some(Err(Error::Syntax { .. }))));
    assert!(unreadable.next().is_none());
    Ok(())
}

#[test]
fn a_query_is_lazy_and_dropping_it_cleans_up() -> Result<()> {
    let (mut engine, output) = with_output();
    let mut query = engine.query("setup_call_cleanup(true, (between(1, inf, X), write(X)), write(done))");
    assert_eq!(output.take(), "");
    let answers = query.by_ref().take(2).collect::<Result<Vec<_>>>()?;
    assert_eq!(output.take(), "12");
    drop(query);
    assert_eq!(output.take(), "done");
    drop(engine);
    assert_eq!(answers[1].get::<i64>("X")?, 2);
    Ok(())
}

#[test]
fn a_forgotten_query_leaves_the_engine_usable() -> Result<()> {
    let mut engine = Engine::new()?;
    let mut query = engine.query("member(X, [f(1), f(2)])");
    query.next().unwrap()?;
    std::mem::forget(query);
    engine.add_fact("p", [1, 2])?;
    assert_eq!(engine.query("garbage_collect, p(L), member(X, L)").values::<i64>("X")?, [1, 2]);
    Ok(())
}

#[test]
fn a_parameter_is_never_read_as_text() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.add_facts("owns", [("ann", 1), ("O'Neil, Jr.", 2)])?;
    let owns = engine.prepare("owns(Who, What)")?;
    for (name, things) in [("O'Neil, Jr.", vec![2]), ("_", vec![]), ("Who", vec![])] {
        assert_eq!(engine.query(&owns).bind("Who", name).values::<i64>("What")?, things);
    }
    Ok(())
}

#[test]
fn facts_cannot_replace_the_control_constructs() {
    let mut engine = Engine::new().unwrap();
    assert!(matches!(engine.add_fact(",", (1, 2)), Err(Error::Exception { .. })));
    assert!(matches!(engine.add_clause(3), Err(Error::Exception { .. })));
    assert!(engine.define_test(";", |_: (Term, Term)| Ok(true)).is_err());
}

#[test]
fn answers_carry_residual_goals() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.consult(":- use_module(library(clpfd)).")?;
    let answer = engine.query("X #> 3, X #< 6").first()?.unwrap();
    let [goal] = answer.residual_goals() else {
        panic!("{answer:?}");
    };
    assert!(goal.to_string().contains("..(4,5)"), "{goal}");
    Ok(())
}

#[test]
fn an_answer_shows_what_project_attributes_leaves() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.consult("note:project_attributes(Xs, _) :- maplist([X]>>del_attr(X, note), Xs).")?;
    let answer = engine.query("put_attr(X, note, 1), freeze(Y, true)").first()?.unwrap();
    let goals: Vec<String> = answer.residual_goals().iter().map(ToString::to_string).collect();
    assert!(matches!(&goals[..], [goal] if goal.starts_with("freeze(")), "{goals:?}");
    Ok(())
}

#[test]
fn closures_check_their_arguments_and_raise_errors() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.define_function("divide", |(n, d): (i64, i64)| match d {
        0 => Err(Error::formal(term("evaluation_error(zero_divisor)"))),
        _ => Ok((n / d, n % d)),
    })?;
    assert!(engine.query("divide(7, 2, 3, 1), \\+ divide(7, 2, _, 0)").holds()?);
    assert_eq!(formal(&mut engine, "divide(1, 0, _, _)"), term("evaluation_error(zero_divisor)"));
    assert_eq!(formal(&mut engine, "divide(a, 1, _, _)"), term("type_error(integer, a)"));
    assert_eq!(formal(&mut engine, "divide(_, 1, _, _)"), term("instantiation_error"));
    Ok(())
}

#[test]
fn an_iterator_is_advanced_on_demand_and_dropped_by_a_cut() -> Result<()> {
    let (mut engine, taken) = (Engine::new()?, Arc::new(AtomicUsize::new(0)));
    let counter = Arc::clone(&taken);
    engine.define_relation("next", move |()| {
        let counter = Arc::clone(&counter);
        Ok(std::iter::repeat_with(move || counter.fetch_add(1, Ordering::Relaxed)))
    })?;
    assert!(engine.query("next(2), !").holds()?);
    assert_eq!((taken.load(Ordering::Relaxed), Arc::strong_count(&taken)), (3, 2));
    engine.define_relation("upto", |n: u32| Ok(1..=n))?;
    assert_eq!(engine.query("upto(2, A), upto(A, B)").values::<u32>("B")?, [1, 1, 2]);
    engine.define_fallible_relation("row", |()| Ok([Ok(1), Err(Error::host("lost"))]))?;
    assert_eq!(formal(&mut engine, "row(2)"), term("host_error(\"lost\")"));
    Ok(())
}

#[test]
fn a_panic_in_a_closure_leaves_the_engine_usable() -> Result<()> {
    let mut engine = Engine::new()?;
    let fussy = |n: u32| if n == 2 { panic!("two") } else { n };
    engine.define_function("fussy", move |n| Ok(fussy(n)))?;
    engine.define_relation("each", move |()| Ok((1..).map(fussy)))?;
    for goal in ["fussy(2, _)", "each(3)"] {
        assert_eq!(formal(&mut engine, goal), term("host_panic(\"two\")"));
        assert!(engine.query("fussy(1, 1), each(1)").holds()?);
    }
    Ok(())
}

#[test]
fn the_host_supplies_the_streams_and_survives_halt() -> Result<()> {
    let (output, errors) = (OutputBuffer::default(), OutputBuffer::default());
    let streams = Engine::builder().stdin(&b"f(x).\n"[..]).stdout(output.clone());
    let mut engine = streams.stderr(errors.clone()).build()?;
    let halted = engine.query("read(T), print(T), write(user_error, no), catch(halt(4), _, true)").holds();
    assert!(matches!(halted, Err(Error::Halt(4))));
    assert_eq!((&*output.take(), &*errors.take()), ("f(x)", "no"));
    assert!(matches!(engine.consult(":- halt."), Err(Error::Halt(0))));
    assert!(engine.query("read(end_of_file)").holds()?);
    Ok(())
}

#[test]
fn engines_are_independent_and_move_between_threads() -> Result<()> {
    let (mut first, mut second) = (Engine::new()?, Engine::new()?);
    first.consult(":- op(700, xfx, likes). :- nb_setval(key, 1). ann likes bob.")?;
    assert!(matches!(second.query("a likes b").holds(), Err(Error::Syntax { .. })));
    assert!(!second.query("nb_current(key, _)").holds()?);
    let answer = std::thread::spawn(move || first.query("ann likes Who").first());
    assert_eq!(answer.join().unwrap()?.unwrap().get::<String>("Who")?, "bob");
    Ok(())
}

#[test]
fn each_query_gets_the_whole_allowance() -> Result<()> {
    let mut engine = Engine::builder().inference_limit(5000).build()?;
    engine.consult("down(0) :- !. down(N) :- M is N - 1, down(M).")?;
    for _ in 0..10 {
        assert!(engine.query("down(1000)").holds()?);
    }
    let last = engine.query("repeat, down(1000)").last();
    assert!(matches!(last, Some(Err(Error::Limit { limit: Limit::Inferences, .. }))));
    engine.set_inference_limit(None);
    engine.set_time_limit(Some(Duration::from_millis(10)));
    assert!(matches!(engine.query("down(-1)").holds(), Err(Error::Limit { limit: Limit::Time, .. })));
    Ok(())
}

#[test]
fn files_are_out_of_reach_until_granted() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("facts.pl");
    std::fs::write(&file, "fact(1).").unwrap();
    let consult = |engine: &mut Engine| engine.query("consult(F)").bind("F", file.to_str().unwrap()).holds();
    let mut closed = Engine::new()?;
    assert!(consult(&mut closed).is_err());
    closed.consult_file(&file)?;
    assert!(closed.query("fact(1)").holds()?);
    assert!(closed.consult_file(folder.path().join("missing.pl")).is_err());
    assert!(consult(&mut Engine::builder().access(Access::Read(vec![folder.path().into()])).build()?)?);
    Ok(())
}
