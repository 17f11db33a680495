//! Rust values as terms, and terms as Rust values.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

use dashu_int::IBig;
use smallvec::SmallVec;

use super::{Error, Result};
use crate::heap::{Cell, Heap};
use crate::term::{Number, OutOfMemory, Term};

/// A value that can be a parameter, part of a fact, or a host predicate's result.
///
/// | Rust | Prolog |
/// |---|---|
/// | integers, floats | numbers |
/// | `&str`, `String`, `char` | an atom (see [`Term::string`] for a string) |
/// | `bool` | `true`, `false` |
/// | `Vec`, slices, arrays | a list |
/// | `(a, b, c)` | `A-B-C`, or three arguments where a fact or a predicate takes several |
/// | `Option` | `some(X)`, `none` |
/// | `HashMap`, `BTreeMap` | a list of `Key-Value` |
pub trait ToTerm {
    /// How many arguments of a predicate the value fills.
    #[doc(hidden)]
    const ARITY: usize = 1;

    /// The value as a term.
    fn to_term(&self) -> Result<Term>;

    /// The value as a predicate's arguments.
    #[doc(hidden)]
    fn to_arguments(&self) -> Result<Vec<Term>> {
        Ok(vec![self.to_term()?])
    }
}

/// A type that an answer or a host predicate's argument can be read as.
///
/// The forms are those of [`ToTerm`]. A `String` is also read from a string, and a float from an
/// integer. A term that does not fit is an [`Error::Conversion`].
pub trait FromTerm: Sized {
    /// How many arguments of a predicate the value takes.
    #[doc(hidden)]
    const ARITY: usize = 1;

    /// The value that `term` stands for.
    fn from_term(term: &Term) -> Result<Self>;

    /// The value that `ARITY` arguments stand for.
    #[doc(hidden)]
    fn from_arguments(arguments: &[Term]) -> Result<Self> {
        Self::from_term(&arguments[0])
    }
}

/// Copies terms to the heap. Variables that they share, or that have one name, stay one variable.
pub(super) fn import_all<'a>(
    heap: &mut Heap,
    terms: impl Iterator<Item = &'a Term> + Clone,
) -> Result<SmallVec<[Cell; 8]>, OutOfMemory> {
    let may_share = |term: &&Term| term.is_var() || term.arity() > 0;
    if terms.clone().filter(may_share).count() < 2 {
        return terms.map(|term| heap.import(term)).collect();
    }
    Ok(heap.import(&Term::list(terms.cloned()))?.items().collect())
}

impl ToTerm for Term {
    fn to_term(&self) -> Result<Term> {
        Ok(self.clone())
    }
}

impl FromTerm for Term {
    fn from_term(term: &Term) -> Result<Term> {
        Ok(term.clone())
    }
}

impl<T: ToTerm + ?Sized> ToTerm for &T {
    const ARITY: usize = T::ARITY;

    fn to_term(&self) -> Result<Term> {
        T::to_term(self)
    }

    fn to_arguments(&self) -> Result<Vec<Term>> {
        T::to_arguments(self)
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl ToTerm for $integer {
            fn to_term(&self) -> Result<Term> {
                Ok(i64::try_from(*self).map_or_else(|_| Term::big_int(*self), Term::int))
            }
        }

        impl FromTerm for $integer {
            fn from_term(term: &Term) -> Result<Self> {
                let fitting = match term.as_number() {
                    Some(Number::Int(value)) => Self::try_from(value).ok(),
                    Some(Number::Big(value)) => Self::try_from(value).ok(),
                    _ => return Err(Error::expected("integer", term)),
                };
                fitting.ok_or_else(|| Error::expected(stringify!($integer), term))
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl ToTerm for IBig {
    fn to_term(&self) -> Result<Term> {
        Ok(Term::big_int(self.clone()))
    }
}

impl FromTerm for IBig {
    fn from_term(term: &Term) -> Result<IBig> {
        match term.as_number() {
            Some(Number::Int(value)) => Ok(value.into()),
            Some(Number::Big(value)) => Ok(value),
            _ => Err(Error::expected("integer", term)),
        }
    }
}

impl ToTerm for f64 {
    fn to_term(&self) -> Result<Term> {
        Ok(Term::float(*self))
    }
}

impl FromTerm for f64 {
    fn from_term(term: &Term) -> Result<f64> {
        match term.as_number() {
            Some(Number::Float(value)) => Ok(value),
            Some(Number::Int(value)) => Ok(value as f64),
            Some(Number::Big(value)) => Some(value.to_f64().value())
                .filter(|value| value.is_finite())
                .ok_or_else(|| Error::expected("f64", term)),
            None => Err(Error::expected("number", term)),
        }
    }
}

impl ToTerm for f32 {
    fn to_term(&self) -> Result<Term> {
        f64::from(*self).to_term()
    }
}

impl FromTerm for f32 {
    fn from_term(term: &Term) -> Result<f32> {
        let wide = f64::from_term(term)?;
        Some(wide as f32)
            .filter(|narrow| narrow.is_finite() == wide.is_finite())
            .ok_or_else(|| Error::expected("f32", term))
    }
}

impl ToTerm for bool {
    fn to_term(&self) -> Result<Term> {
        Ok(Term::atom(if *self { "true" } else { "false" }))
    }
}

impl FromTerm for bool {
    fn from_term(term: &Term) -> Result<bool> {
        (term.as_atom().and_then(|name| name.parse().ok())).ok_or_else(|| Error::expected("bool", term))
    }
}

impl ToTerm for char {
    fn to_term(&self) -> Result<Term> {
        self.encode_utf8(&mut [0; 4]).to_term()
    }
}

impl FromTerm for char {
    fn from_term(term: &Term) -> Result<char> {
        (term.as_str().and_then(|text| text.parse().ok())).ok_or_else(|| Error::expected("character", term))
    }
}

impl ToTerm for str {
    fn to_term(&self) -> Result<Term> {
        Ok(Term::atom(self))
    }
}

impl ToTerm for String {
    fn to_term(&self) -> Result<Term> {
        Ok(Term::atom(self))
    }
}

impl FromTerm for String {
    fn from_term(term: &Term) -> Result<String> {
        (term.as_str().map(str::to_owned)).ok_or_else(|| Error::expected("text", term))
    }
}

impl<T: ToTerm> ToTerm for Option<T> {
    fn to_term(&self) -> Result<Term> {
        Ok(match self {
            Some(value) => Term::compound("some", [value.to_term()?]),
            None => Term::atom("none"),
        })
    }
}

impl<T: FromTerm> FromTerm for Option<T> {
    fn from_term(term: &Term) -> Result<Self> {
        match term.as_compound("some") {
            Some([value]) => T::from_term(&value).map(Some),
            None if term.as_atom() == Some("none") => Ok(None),
            None => Err(Error::expected("option", term)),
        }
    }
}

fn list_of(items: impl IntoIterator<Item: ToTerm>) -> Result<Term> {
    let terms = items.into_iter().map(|item| item.to_term());
    Ok(Term::list(terms.collect::<Result<Vec<_>>>()?))
}

fn items_of<T: FromTerm, C: FromIterator<T>>(list: &Term) -> Result<C> {
    let items = (list.as_list()).ok_or_else(|| Error::expected("list", list))?;
    items.iter().map(T::from_term).collect()
}

impl<T: ToTerm> ToTerm for [T] {
    fn to_term(&self) -> Result<Term> {
        list_of(self)
    }
}

impl<T: ToTerm, const N: usize> ToTerm for [T; N] {
    fn to_term(&self) -> Result<Term> {
        list_of(self)
    }
}

impl<T: ToTerm> ToTerm for Vec<T> {
    fn to_term(&self) -> Result<Term> {
        list_of(self)
    }
}

impl<T: FromTerm> FromTerm for Vec<T> {
    fn from_term(term: &Term) -> Result<Self> {
        items_of(term)
    }
}

impl<K: ToTerm, V: ToTerm> ToTerm for BTreeMap<K, V> {
    fn to_term(&self) -> Result<Term> {
        list_of(self)
    }
}

impl<K: FromTerm + Ord, V: FromTerm> FromTerm for BTreeMap<K, V> {
    fn from_term(term: &Term) -> Result<Self> {
        items_of::<(K, V), _>(term)
    }
}

impl<K: ToTerm, V: ToTerm, S> ToTerm for HashMap<K, V, S> {
    fn to_term(&self) -> Result<Term> {
        list_of(self)
    }
}

impl<K: FromTerm + Eq + Hash, V: FromTerm, S: BuildHasher + Default> FromTerm for HashMap<K, V, S> {
    fn from_term(term: &Term) -> Result<Self> {
        items_of::<(K, V), _>(term)
    }
}

/// The `count` parts of `A-B-C`. No parts are `[]`.
pub(super) fn split_tuple(term: &Term, count: usize) -> Result<Vec<Term>> {
    if count == 0 {
        return (term.is_nil().then(Vec::new)).ok_or_else(|| Error::expected("empty_list", term));
    }
    let (mut parts, mut rest) = (Vec::with_capacity(count), term.clone());
    while parts.len() + 1 < count {
        let [left, right] = (rest.as_compound("-")).ok_or_else(|| Error::expected("pair", &rest))?;
        parts.push(right);
        rest = left;
    }
    parts.push(rest);
    parts.reverse();
    Ok(parts)
}

macro_rules! tuples {
    ($($arity:literal: ($($part:ident $index:tt)*))*) => {$(
        impl<$($part: ToTerm),*> ToTerm for ($($part,)*) {
            const ARITY: usize = $arity;

            fn to_term(&self) -> Result<Term> {
                let parts = self.to_arguments()?.into_iter();
                let joined = parts.reduce(|left, right| Term::compound("-", [left, right]));
                Ok(joined.unwrap_or_else(Term::nil))
            }

            fn to_arguments(&self) -> Result<Vec<Term>> {
                Ok(vec![$(self.$index.to_term()?),*])
            }
        }

        impl<$($part: FromTerm),*> FromTerm for ($($part,)*) {
            const ARITY: usize = $arity;

            fn from_term(term: &Term) -> Result<Self> {
                Self::from_arguments(&split_tuple(term, $arity)?)
            }

            fn from_arguments(_arguments: &[Term]) -> Result<Self> {
                Ok(($($part::from_term(&_arguments[$index])?,)*))
            }
        }
    )*};
}

tuples! {
    0: ()
    1: (A 0)
    2: (A 0 B 1)
    3: (A 0 B 1 C 2)
    4: (A 0 B 1 C 2 D 3)
    5: (A 0 B 1 C 2 D 3 E 4)
    6: (A 0 B 1 C 2 D 3 E 4 F 5)
    7: (A 0 B 1 C 2 D 3 E 4 F 5 G 6)
    8: (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
    9: (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8)
    10: (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9)
}
