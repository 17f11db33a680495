//! How terms are written.

use std::fmt;

use super::{term, written};
use crate::syntax::*;
use crate::term::{Shape, Term, TermBuilder, TermSink, TermView};

#[test]
fn writes_operators_and_quotes() {
    for text in [
        "[- 1,- - 1,- -1,-a,1- -1,(- 1)^2,-1^2,- 1^2,- (a+b),- {a},- (-),1*(-),\\+[a]]",
        "[a is b,(a+b)mod(c+d),a mod (c+d),f(x)is[a],'A'is'B',@ = a,a= \\b,1-(2-3)]",
        "f((a:-b),(a,b),(a|b),(dynamic a),:-,;,'|',',',{a,b},{}(a,b),'[]',[],f())",
        r#"['a b','','.','/*','É',é,→,'a\'"','\x1B\\n',"a'\""]"#,
        "[1.0e+15,100000000000000.0,0.0001,1.0e-5,-0.0,1234567890123456.5,1.0e+100]",
    ] {
        assert_eq!(term(text).to_string(), text);
    }
}

#[test]
fn follows_the_options() {
    let sample = term("f([a,'B'|c],{a,b},1+2,'$VAR'(27))");
    let plain = WriteOptions::default();
    for (options, expected) in [
        (plain, "f([a,B|c],{a,b},1+2,$VAR(27))"),
        (WriteOptions::ANSWER, "f([a, 'B'|c], {a, b}, 1+2, B1)"),
        (WriteOptions { dotlists: true, ..plain }, "f(.(a,.(B,c)),{a,b},1+2,$VAR(27))"),
        (WriteOptions { max_depth: 2, ..plain }, "f([...|...],{...},... + ...,$VAR(...))"),
    ] {
        assert_eq!(written(&sample, options), expected);
    }
    assert_eq!(written(&term("a=b"), WriteOptions::ANSWER), "(a=b)");
    assert_eq!(written(&term("+"), WriteOptions { full_stop: true, ..plain }), "+ .");
}

/// Node 0 is `g(L)`, where `L = [a|L]`.
struct Loop;

impl TermView for Loop {
    type Node = usize;

    fn shape(&self, node: usize) -> Shape<'_> {
        [Shape::Compound("g", 1), Shape::Compound("[|]", 2), Shape::Atom("a")][node].clone()
    }

    fn arg(&self, node: usize, index: usize) -> usize {
        if (node, index) == (1, 0) { 2 } else { 1 }
    }
}

#[test]
fn cyclic_terms_end() {
    let owned = Term::from_view(&Loop, 0).unwrap();
    assert_eq!(owned.to_string(), "@(g(S_1),[S_1=[a|S_1]])");
    assert_eq!(owned, Term::from_view(&owned, owned.root()).unwrap());
    assert_eq!(owned.arg(0).unwrap().as_list(), None);
    assert_eq!(cycle_points(&Loop, &[0]), [1]);
    let (operators, names) = (Operators::new(), Names::from_iter([(1, "L".to_owned())]));
    let writer = Writer::new(&Loop, &operators, WriteOptions::ANSWER).with_names(&names);
    assert_eq!([0, 1].map(|node| writer.text(node, 80)), ["g(L)", "[a|L]"]);
}

#[test]
fn stops_when_the_output_is_full() {
    struct Full(usize);
    impl fmt::Write for Full {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 = self.0.checked_sub(text.len()).ok_or(fmt::Error)?;
            Ok(())
        }
    }
    let mut builder = TermBuilder::new();
    let leaf = builder.var().unwrap();
    let huge = (0..200).fold(leaf, |half, _| builder.compound("f", &[half, half]).unwrap());
    let operators = Operators::new();
    let writer = Writer::new(&builder, &operators, WriteOptions::CANONICAL);
    assert!(writer.write(&mut Full(1000), huge).is_err());
    assert!(writer.write_clause(&mut Full(1000), huge).is_err());
    assert!(Term::from_view(&builder, huge).unwrap().node_count() < 300);
}

#[test]
fn lays_out_clauses() {
    let rule = "\
p(A, _, [1, 2|B]) :-
    (   c
    ->  d
    ;   e,
        f
    *-> g
    ;   \\+ h
    ),
    \\+ ( a,
         b
       ),
    findall(A,
            ( a,
              b
            ),
            B),
    f(a_rather_long_atom_as_an_argument,
      [ a_rather_long_atom_as_an_argument,
        another_rather_long_atom_as_an_argument
      | B
      ]),
    A is B+1.
";
    for text in [
        rule,
        "a -->\n    b,\n    { c\n    }.\n",
        ":- module(m,\n          [ p/1\n          ]).\n",
        ":- (dynamic p/1).\n",
        "p :-\n    (   a\n    ->  (   b\n        ->  c\n        )\n    ;   d\n    ).\n",
        ":- a,\n   b.\n",
        "f('A', \"s\").\n",
        "- .\n",
    ] {
        let (clause, operators, mut out) = (term(text), Operators::new(), String::new());
        let writer = Writer::new(&clause, &operators, WriteOptions::default());
        writer.write_clause(&mut out, clause.root()).unwrap();
        assert_eq!(out, text);
    }
}
