//! What text reads as.

use super::{read_all, term, written};
use crate::syntax::*;
use crate::term::{Number, Span, Term, TermBuilder};

fn outline(text: &str) -> Vec<String> {
    let show = |read: Result<Term, SyntaxError>| read.map_or("error".into(), |t| t.to_string());
    read_all(text, &Operators::new()).into_iter().map(show).collect()
}

#[test]
fn reads_the_dialect() {
    for (text, canonical) in [
        (r"[0'a,0''',0' ,0'\n,0'\x41\,0'']", "[97,39,32,10,65,39]"),
        ("[1 000,1_000,1_\n 0,0x1_f,0o17,0b11,36'z]", "[1000,1000,10,31,15,3,35]"),
        ("[1e10,1.0E-5,1.0Inf,-1.0Inf,1.5NaN]", "[10000000000.0,1.0e-5,1.0Inf,-1.0Inf,1.5NaN]"),
        ("[-9223372036854775808,18446744073709551616]", "[-9223372036854775808,18446744073709551616]"),
        (r"['\101','\x41\','\u0041','\c  a','a''b','\s']", r"['A','A','A',a,'a\'b',' ']"),
        ("f(\"s\",`ab`,{a,b},foo(),[ ],{ })", "f(\"s\",[97,98],{}(','(a,b)),foo(),[],{})"),
        ("[- 1,-1,-(1),a-1,a - -1,+1,-1^2]", "[-(1),-1,-(1),-(a,1),-(a,-1),+(1),^(-1,2)]"),
        ("f(a:-b,c|d,dynamic e,-,[-|-])", "f(:-(a,b),'|'(c,d),dynamic(e),-,[-|-])"),
        ("- = * , \\+ a = b ; c", ";(','(=(-,*),\\+(=(a,b))),c)"),
        ("a=(b,c)", "=(a,','(b,c))"),
        ("/* a /* b */ c */ é(Éa,Éa,_,×+) % d", "é(A,A,_,×+)"),
    ] {
        assert_eq!(written(&term(text), WriteOptions::CANONICAL), canonical);
    }
}

#[test]
fn errors_have_formal_names() {
    for (text, formal) in [
        ("a b", "operator_expected"),
        ("a '=' b", "operator_expected"),
        ("a=b=c", "operator_clash"),
        ("a *", "operator_balance"),
        ("(a,)", "punct(',',')')"),
        ("f(a]", "cannot_start_term"),
        ("f(,a)", "quoted_punctuation"),
        ("[a|b,c]", "list_rest"),
        ("\"a", "end_of_file_in_quoted('\"')"),
        ("/* /* */ a", "end_of_file_in_block_comment"),
        (r"'\z'", "undefined_char_escape(z)"),
        (r"'\xD800\'", "'Illegal character code'"),
        ("0xg", "illegal_number"),
        ("1e400", "float_overflow"),
        ("X.y", "dicts_not_supported"),
        ("_{a:1}", "dicts_not_supported"),
        ("1r3", "rationals_not_supported"),
        ("a. b", "end_of_clause_expected"),
    ] {
        let error = text.parse::<Term>().unwrap_err();
        assert_eq!(error.formal().to_string(), formal, "{text}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "#!/bin/prolog\na('x\ny', \"p\\\n  q\", 0'\n). % c\nb.\n";
    let expected = [r#"a('x\ny',"pq",10)"#, "b"];
    assert_eq!(outline(clean), expected);
    assert_eq!(outline(&clean.replace('\n', "\r\n")), expected);
    assert_eq!(outline(clean.trim_end()), expected);
    assert_eq!(outline("\u{feff}a."), ["a"]);
}

#[test]
fn an_error_loses_one_clause() {
    for bad in ["f(a b, '. ', 0'.).", r"f('\z. x').", "f(a.", "f('x).", "f(\"x),\n g.", "f('don't')."] {
        assert_eq!(outline(&format!("a.\n{bad}\nb('c').\nd.")), ["a", "error", "b(c)", "d"], "{bad}");
    }
    assert_eq!(outline("f('one.\ntwo', a b).\nc."), ["error", "c"]);
}

#[test]
fn reports_variables_and_spans() {
    let text = " p(X, [a, Y|_]) :- (X + 1), q. ";
    let options = ReadOptions { spans: true, ..ReadOptions::default() };
    let read = Reader::new().read(text, &mut 0, &mut TermBuilder::new(), &Operators::new(), &options);
    let clause = read.unwrap().unwrap();
    let variables: Vec<_> = clause.variables.iter().map(|v| (v.name, v.occurrences, v.first)).collect();
    assert_eq!(variables, [("X", 2, Span::new(3, 4)), ("Y", 1, Span::new(10, 11))]);
    let tree = clause.spans.unwrap();
    let at = |path: &[usize]| {
        let id = path.iter().fold(tree.root(), |id, &index| tree.arg(id, index).unwrap());
        &text[tree.span(id).range()]
    };
    assert_eq!(at(&[]), &text[clause.span.range()]);
    assert_eq!([at(&[0, 1]), at(&[0, 1, 1, 0]), at(&[1]), at(&[1, 0])], ["[a, Y|_]", "Y", "(X + 1), q", "X + 1"]);
}

#[test]
fn many_variables_keep_their_identity() {
    let names: Vec<_> = (0..100).map(|n| format!("V{n}")).collect();
    let list = Term::list(names.iter().map(|name| Term::var(name)));
    assert_eq!(term(&format!("{list}-{list}")), Term::compound("-", [list.clone(), list]));
}

#[test]
fn double_quotes_follow_the_flag() {
    for (flag, expected) in [("codes", "[97,98]"), ("chars", "[a,b]"), ("atom", "ab"), ("string", "\"ab\"")] {
        let double_quotes = Quotes::from_name(flag).unwrap();
        let options = ReadOptions { double_quotes, ..ReadOptions::default() };
        let mut builder = TermBuilder::new();
        let read = Reader::new().read("\"ab\".", &mut 0, &mut builder, &Operators::new(), &options);
        assert_eq!(builder.finish(read.unwrap().unwrap().term).to_string(), expected);
    }
}

#[test]
fn the_scanner_waits_for_a_full_stop() {
    let (mut scanner, mut text) = (ClauseScanner::default(), String::new());
    for (line, expected) in [
        ("% a.\n", Scan::Blank),
        ("/* b. /*\n", Scan::Partial),
        ("*/ c. */\n", Scan::Blank),
        ("X =.. 0'., 'd.\n", Scan::Partial),
        ("', 1.5. e.\n", Scan::Complete(45)),
        ("", Scan::Complete(48)),
        ("", Scan::Blank),
    ] {
        text += line;
        assert_eq!(scanner.scan(&text), expected, "{text}");
    }
}

#[test]
fn converts_text_to_numbers() {
    assert_eq!(parse_number("+0x1A"), Ok(Number::Int(26)));
    assert_eq!(parse_number("-0'a"), Ok(Number::Int(-97)));
    assert_eq!(parse_number_after_layout("\n 1e2"), Ok(Number::Float(100.0)));
    for text in ["", " 1", "1 ", "- 1", "--1", "1.", "inf", "1e"] {
        assert_eq!(parse_number(text), Err(SyntaxErrorKind::IllegalNumber), "{text}");
    }
}

#[test]
fn op_has_rules() {
    let mut operators = Operators::new();
    let xfx = OperatorType::Xfx;
    assert_eq!(operators.define(1201, xfx, "a"), Err(OperatorError::Priority(1201)));
    assert_eq!(operators.define(200, xfx, ","), Err(OperatorError::ModifyComma));
    assert_eq!(operators.define(200, xfx, "|"), Err(OperatorError::CreateBar));
    operators.define(0, xfx, "mod").unwrap();
    assert!(!operators.contains("mod"));
}
