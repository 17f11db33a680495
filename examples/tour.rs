//! A guided tour of the API. Run it with `cargo run --example tour`.

use std::time::Duration;

use hornbook::{Engine, Error, Limit, OutputBuffer, Result, Term};

fn main() -> Result<()> {
    // An engine reaches nothing outside itself unless the builder says so.
    let output = OutputBuffer::default();
    let mut engine =
        Engine::builder().stdout(output.clone()).memory_limit(64 << 20).time_limit(Duration::from_secs(10)).build()?;

    // Data goes in as Rust values, and rules as text.
    let roads = [("York", "Leeds", 24), ("Leeds", "Hull", 60), ("York", "Hull", 38)];
    engine.add_facts("road", roads)?;
    engine.consult(
        "trip(Town, Town, [Town], 0).
         trip(From, To, [From|Rest], Miles) :-
             road(From, Next, Leg), trip(Next, To, Rest, More), Miles is Leg + More.",
    )?;

    // A query is a lazy iterator. Parameters are bound as terms, so they need no quoting.
    let trips = engine.query("trip(From, To, Towns, Miles)");
    for answer in trips.bind("From", "York").bind("To", "Hull") {
        let answer = answer?;
        let (towns, miles): (Vec<String>, u32) = (answer.get("Towns")?, answer.get("Miles")?);
        println!("{}: {miles} miles", towns.join(", "));
    }

    // A prepared query is read once. `holds`, `value` and `values` cover the usual questions.
    let shortest = engine.prepare("aggregate_all(min(M), trip(From, 'Hull', _, M), Miles)")?;
    for (from, miles) in [("York", Some(38)), ("Leeds", Some(60)), ("Bath", None)] {
        assert_eq!(engine.query(&shortest).bind("From", from).value("Miles")?, miles);
    }

    // Closures become predicates: a function of the first arguments, or an iterator of solutions.
    engine.define_function("kilometres", |miles: f64| Ok((miles * 1.609).round() as i64))?;
    engine.define_relation("word", |text: String| Ok(text.split_whitespace().map(String::from).collect::<Vec<_>>()))?;
    let query = engine.query("word('Bath Leeds', Town), road(Town, _, M), kilometres(M, Km)");
    assert_eq!(query.values::<i64>("Km")?, [97]);

    // A closure's error is an exception in Prolog, and an uncaught exception is an error in Rust.
    engine.define_function("parse", |text: String| text.parse::<i64>().map_err(Error::host))?;
    assert!(engine.query("catch(parse(ten, _), error(host_error(_), _), true)").holds()?);
    let error = engine.query("throw(no_road(hull))").holds().unwrap_err();
    assert_eq!(error.ball(), Some(&Term::compound("no_road", [Term::atom("hull")])));

    // Mistakes in a program come back as values, which print with the line and the fix.
    let error = engine.consult("fast(Miles) :- Miles <= 30.").unwrap_err();
    assert_eq!(error.position().map(|at| at.line), Some(1));
    println!("{error}");

    // Output is the host's, and halting is only a value.
    assert!(matches!(engine.query("write(bye), halt(3)").holds(), Err(Error::Halt(3))));
    assert_eq!(output.take(), "bye");

    // An engine can move to another thread and be stopped from this one, whatever it catches.
    let cancel = engine.cancel_handle();
    let worker = std::thread::spawn(move || engine.query("catch((repeat, fail), _, true)").holds());
    cancel.cancel();
    let stopped = worker.join().expect("queries do not panic");
    assert!(matches!(stopped, Err(Error::Limit { limit: Limit::Interrupt, .. })));
    Ok(())
}

#[test]
fn the_tour_runs() -> Result<()> {
    main()
}
