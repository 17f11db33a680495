//! Seeded properties of the reader and the writer.

use fastrand::Rng;

use super::{read_all, term, written};
use crate::syntax::*;
use crate::term::{Source, Term};

const NAMES: &[&str] = &[
    "a", "e", "x1", "-", "+", "*", "\\+", ":-", ",", "|", ";", "!", "mod", "dynamic", "A b", "", "{}", "[]", "[|]",
    ".", "/", "/*", "é", "→", "'", "\n", "\r\n", "\\", "%", "=..", "²", "#", "0",
];

fn name(rng: &mut Rng) -> &'static str {
    NAMES[rng.usize(..NAMES.len())]
}

fn random_term(rng: &mut Rng, depth: u32) -> Term {
    match rng.u32(..if depth == 0 { 8 } else { 30 }) {
        0 => Term::int(rng.i64(-2..3)),
        1 => Term::float(Some(f64::from_bits(rng.u64(..))).filter(|x| !x.is_nan()).unwrap_or(0.0)),
        2 => Term::big_int(rng.i128(..)),
        3 => Term::string(&format!("{}{}", name(rng), rng.char(..))),
        4 => Term::var(["X", "Y", "_"][rng.usize(..3)]),
        5 => Term::nil(),
        6 => Term::atom(&rng.char(..'\u{3000}').to_string()),
        7..10 => Term::atom(name(rng)),
        _ => {
            let (name, arity) = (name(rng), [0, 1, 1, 1, 2, 2, 2, 3][rng.usize(..8)]);
            Term::compound(name, (0..arity).map(|_| random_term(rng, depth - 1)))
        }
    }
}

fn random_operators(rng: &mut Rng) -> Operators {
    let mut operators = Operators::new();
    for _ in 0..rng.u32(..40) {
        let priority = [0, 1, 200, 200, 500, 999, 1000, 1100, 1200][rng.usize(..9)];
        // A refused definition leaves the table as it was.
        let _ = operators.define(priority, OperatorType::ALL[rng.usize(..7)], name(rng));
    }
    operators
}

#[test]
fn quoted_terms_read_back_under_any_operators() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let operators = random_operators(&mut rng);
        for options in [WriteOptions::WRITEQ, WriteOptions::ANSWER, WriteOptions::CANONICAL].repeat(3) {
            let original = random_term(&mut rng, 3);
            let options = WriteOptions { full_stop: true, ..options };
            let text = Writer::new(&original, &operators, options).text(original.root(), usize::MAX);
            assert_eq!(read_all(&text, &operators), [Ok(original)], "{text}");
        }
    }
}

#[test]
fn any_text_reads_or_gives_diagnostics() {
    let pieces =
        ["(", ")", "[", "]", "{", "}", " ", ". ", "\"", "`", "X", "_", "1", "0'", "*/", "“", "\0", "not", "=>"];
    let mut rng = Rng::with_seed(2);
    for _ in 0..5000 {
        let length = rng.usize(..14);
        let piece = |_| {
            if rng.bool() { name(&mut rng) } else { pieces[rng.usize(..pieces.len())] }
        };
        let text: String = (0..length).map(piece).collect();
        let source = Source::new("t.pl", &text);
        let clauses = read_all(&text, &Operators::new());
        if let (Some(Ok(_)), scan) = (clauses.first(), ClauseScanner::default().scan(&text)) {
            assert!(matches!(scan, Scan::Complete(_)), "{text:?}");
        }
        for error in clauses.into_iter().filter_map(Result::err) {
            assert!(error.to_diagnostic(&source).to_string().contains("t.pl:"), "{text:?}");
        }
    }
}

#[test]
fn depth_needs_no_native_stack() {
    const DEPTH: usize = 1_000_000;
    let check = || {
        for (before, after) in [("f(", ")"), ("[", "]"), ("a^", ""), ("", "-a")] {
            let text = format!("{}a{}", before.repeat(DEPTH), after.repeat(DEPTH));
            assert!(written(&term(&text), WriteOptions::WRITEQ) == text);
        }
        let list = term(&format!("[{}a]", "a,".repeat(DEPTH)));
        assert!(Term::from_view(&list, list.root()).unwrap() == list);
    };
    let thread = std::thread::Builder::new().stack_size(256 * 1024).spawn(check);
    thread.unwrap().join().unwrap();
}
