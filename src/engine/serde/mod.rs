//! The host's own structs and enums as terms, through serde.

mod read;
mod write;

use ::serde::Serialize;
use ::serde::de::DeserializeOwned;

use super::{Error, FromTerm, Result, ToTerm};
use crate::term::Term;

/// Makes any serde type a parameter, a fact, a host predicate's argument or result, or an answer.
///
/// | Rust | Prolog |
/// |---|---|
/// | `Point { x: 1, y: 2 }`, `Point(1, 2)` | `point(1, 2)` |
/// | `Role::TeamLead`, a unit struct | `team_lead` |
/// | `Shape::Circle { radius: 1.5 }` | `circle(1.5)` |
/// | a field that `skip_serializing_if` leaves out | a variable |
///
/// The rest is as for [`ToTerm`], except that serde takes an array for a tuple. A name that starts
/// with a capital is put in snake case. Reading refuses a term that is nested more than 128 deep,
/// or whose shared parts would unfold to over a million values and 64 times its size.
///
/// ```
/// use hornbook::{Engine, Serde};
///
/// #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct Point { x: i32, y: i32 }
///
/// let mut engine = Engine::new()?;
/// engine.consult("mirror(point(X, Y), point(Y, X)).")?;
/// let query = engine.query("mirror(P, Q)").bind("P", Serde(Point { x: 1, y: 2 }));
/// assert_eq!(query.value("Q")?, Some(Serde(Point { x: 2, y: 1 })));
/// # Ok::<(), hornbook::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Serde<T>(pub T);

impl<T: Serialize> ToTerm for Serde<T> {
    fn to_term(&self) -> Result<Term> {
        write::to_term(&self.0)
    }
}

impl<T: DeserializeOwned> FromTerm for Serde<T> {
    fn from_term(term: &Term) -> Result<Self> {
        read::from_term(term).map(Serde)
    }
}

impl ::serde::ser::Error for Error {
    fn custom<T: std::fmt::Display>(message: T) -> Error {
        Error::Serde(message.to_string())
    }
}

impl ::serde::de::Error for Error {
    fn custom<T: std::fmt::Display>(message: T) -> Error {
        Error::Serde(message.to_string())
    }
}

/// The atom for a type or a variant. As in serde's own snake case, each capital starts a word, so
/// that `Mb` and `MB` stay apart.
fn atom_name(name: &str) -> String {
    if !name.starts_with(char::is_uppercase) {
        return name.to_owned();
    }
    let mut atom = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && atom.ends_with(char::is_alphanumeric) {
            atom.push('_');
        }
        atom.extend(letter.to_lowercase());
    }
    atom
}
