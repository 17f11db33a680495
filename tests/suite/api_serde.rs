//! The host's own types as terms.
#![cfg(feature = "serde")]

use std::collections::BTreeMap;

use hornbook::{Engine, Error, FromTerm, Result, Serde};
use serde::{Deserialize, Serialize};

use crate::api::{converts, term};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct LineItem {
    name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    count: Option<u128>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Tree {
    Leaf,
    Mb,
    MB,
    Label(char),
    Fork(Box<Tree>, Box<Tree>),
    #[serde(rename = "at")]
    Place {
        corner: [f32; 2],
        sizes: BTreeMap<String, (bool, ())>,
    },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Id(u8);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Loose {
    Number(i64),
    Text(String),
    Many(Vec<Loose>),
}

#[test]
fn structs_and_enums_convert_both_ways() {
    let item = |tags, count| Serde(LineItem { name: "Nut".into(), tags, count });
    converts(item(vec!["m4".into()], Some(1 << 64)), "line_item('Nut', [m4], some(18446744073709551616))");
    converts(item(vec![], None), "line_item('Nut', _, none)");
    converts(Serde(Tree::Fork(Tree::Leaf.into(), Tree::Label('x').into())), "fork(leaf, label(x))");
    converts(Serde(vec![Tree::MB, Tree::Mb]), "[m_b, mb]");
    let sizes = BTreeMap::from([("s".into(), (true, ()))]);
    converts(Serde(Tree::Place { corner: [0.5, 1.0], sizes }), "at(0.5-1.0, [s-(true-[])])");
    converts(Serde(Id(7)), "id(7)");
    converts(Serde(Loose::Many(vec![Loose::Number(1), Loose::Text("a".into())])), "[1, a]");
}

#[test]
fn a_term_of_another_shape_is_refused() {
    for text in ["twig", "leaf(1)", "label", "label(a, b)", "fork(leaf)", "fork(leaf, leaf, leaf)", "_", "3"] {
        assert!(Serde::<Tree>::from_term(&term(text)).is_err(), "{text}");
    }
    for text in ["item(a, [], none)", "line_item(_, [], none)", "line_item(a, [], 3)"] {
        assert!(Serde::<LineItem>::from_term(&term(text)).is_err(), "{text}");
    }
    assert!(Serde::<Id>::from_term(&term("id(256)")).is_err());
}

#[test]
fn cyclic_and_exploding_answers_are_refused() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.consult("double(_, Tree, fork(Tree, Tree)).")?;
    for goal in ["T = fork(T, leaf)", "numlist(1, 60, L), foldl(double, L, leaf, T)"] {
        assert!(matches!(engine.query(goal).value::<Serde<Tree>>("T"), Err(Error::Serde(_))));
    }
    Ok(())
}

#[test]
fn closures_take_and_give_them() -> Result<()> {
    let mut engine = Engine::new()?;
    engine.define_function("successor", |Serde(Id(n))| Ok(Serde(Id(n + 1))))?;
    engine.add_clause(Serde(Id(1)))?;
    assert!(engine.query("id(N), successor(id(N), id(2))").holds()?);
    assert!(engine.query("catch(successor(7, _), error(type_error(id, 7), _), true)").holds()?);
    Ok(())
}
