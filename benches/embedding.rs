//! What the API costs a host, and one goal through each way in. It prints a Markdown table.

use std::error::Error;
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use cpu_time::ThreadTime;
use hornbook::{Access, Engine};
use wait4::Wait4;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FACTS: u64 = 1_000_000;
const PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/programs/eightpuzzle.pl");
const MAZE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/programs/maze.pl");
const GOAL: &str = "between(1, 100, _), once(bfs([8,1,3,7,0,2,6,5,4], _)), fail ; true";

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this program too, but without `--bench`.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    println!("| Row | CPU time |\n|---|---:|");
    row("The first engine in a process, and a small query", mean(1, small_query)?);
    row("A new engine and a small query", mean(1000, small_query)?);
    lookups()?;
    host_calls()?;
    let through_api = mean(1, |_| {
        let mut engine = Engine::builder().access(Access::Everything).build()?;
        engine.consult_file(PROGRAM)?;
        check(engine.query(GOAL).holds()?)
    });
    row("A search, through the API", through_api?);
    row("The same, with -e", process(&[PROGRAM, "-e", GOAL], "")?);
    row("The same, piped to the REPL", process(&[PROGRAM], GOAL)?);
    let runs = (0..200).map(|_| process(&[MAZE, "-e", "solve(L)"], ""));
    row("A whole process that solves the maze", runs.sum::<Result<Duration>>()? / 200);
    Ok(())
}

fn small_query(_: u64) -> Result<()> {
    let mut engine = Engine::new()?;
    check(engine.query("append(X, [3], [1, 2, 3])").value("X")? == Some(vec![1, 2]))
}

fn lookups() -> Result<()> {
    let mut engine = Engine::new()?;
    let adding = mean(1, |_| Ok(engine.add_facts("square", (0..FACTS).map(|n| (n, n * n)))?));
    row("Adding one of a million facts", adding? / FACTS as u32);
    let square = engine.prepare("square(N, Square)")?;
    let mut look_up = |n: u64| check(engine.query(&square).bind("N", n).value("Square")? == Some(n * n));
    row("The first lookup among them, which builds the index", mean(1, &mut look_up)?);
    // The factor is prime, so that each key comes up once and the caches are of little help.
    let scattered = mean(FACTS, |round| look_up(round * 611_953 % FACTS));
    row("A prepared lookup, of every key in scattered order", scattered?);
    row("A prepared lookup, among a thousand keys", mean(FACTS, |round| look_up(round % 1000))?);
    let from_text = mean(FACTS, |n| check(engine.query("square(N, _)").bind("N", n).holds()?));
    row("A lookup whose text is read each time", from_text?);
    Ok(())
}

fn host_calls() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.define_function("double", |n: u64| Ok(2 * n))?;
    let calls = "forall(between(1, Count, N), double(N, _))";
    let all = mean(1, |_| check(engine.query(calls).bind("Count", FACTS).holds()?));
    row("A call from Prolog to a closure", all? / FACTS as u32);
    Ok(())
}

fn check(is_right: bool) -> Result<()> {
    is_right.then_some(()).ok_or_else(|| "a wrong answer".into())
}

fn mean(rounds: u64, mut work: impl FnMut(u64) -> Result<()>) -> Result<Duration> {
    let start = ThreadTime::now();
    (0..rounds).try_for_each(|round| work(black_box(round)))?;
    Ok(start.elapsed() / rounds as u32)
}

/// The CPU time of one run of the command.
fn process(arguments: &[&str], input: &str) -> Result<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hornbook"));
    let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
    child.stdin.take().ok_or("no pipe")?.write_all(input.as_bytes())?;
    let used = child.wait4()?;
    check(used.status.success())?;
    Ok(used.rusage.utime + used.rusage.stime)
}

fn row(name: &str, time: Duration) {
    println!("| {name} | {time:.2?} |");
}
