//! A serde deserializer over a term.
//!
//! serde recurses on the native stack and unfolds what a term shares, so both are bounded here: a
//! stranger's program may answer with a term that is cyclic, or deep, or tiny and unfolds to no end.

use std::cell::Cell;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use super::atom_name;
use crate::engine::convert::split_tuple;
use crate::engine::{Error, FromTerm, Result};
use crate::term::{Number, Shape, Term};

const MAX_DEPTH: usize = 128;

/// A term may unfold to this many values, or to this many times its size.
const MAX_VALUES: usize = 1 << 20;
const MAX_UNFOLDING: usize = 64;

pub(super) fn from_term<T: DeserializeOwned>(term: &Term) -> Result<T> {
    let values_left = &Cell::new(MAX_VALUES.max(term.node_count().saturating_mul(MAX_UNFOLDING)));
    T::deserialize(Reader { term: term.clone(), depth: 0, values_left })
}

struct Reader<'a> {
    term: Term,
    depth: usize,
    values_left: &'a Cell<usize>,
}

impl<'a> Reader<'a> {
    /// Readers for parts of this term.
    fn enter(&self, parts: Vec<Term>) -> Result<impl Iterator<Item = Reader<'a>> + use<'a>> {
        let (depth, values_left) = (self.depth + 1, self.values_left);
        if depth > MAX_DEPTH {
            return Err(Error::Serde(format!("the term is nested more than {MAX_DEPTH} deep")));
        }
        let left = values_left.get().checked_sub(parts.len());
        values_left.set(left.ok_or_else(|| Error::Serde("the term unfolds to too many values".into()))?);
        Ok(parts.into_iter().map(move |term| Reader { term, depth, values_left }))
    }

    fn expected(&self, what: &str) -> Error {
        Error::expected(what, &self.term)
    }

    fn only_argument(&self, what: &str) -> Result<Reader<'a>> {
        let only = self.enter(self.term.args().collect())?.next();
        (only.filter(|_| self.term.arity() == 1)).ok_or_else(|| self.expected(what))
    }

    /// The name of this term, which must be that of the type `name`.
    fn named(&self, name: &str) -> Result<String> {
        let name = atom_name(name);
        match self.term.name() == Some(&name) {
            true => Ok(name),
            false => Err(self.expected(&name)),
        }
    }

    fn items(&self) -> Result<Vec<Term>> {
        self.term.as_list().ok_or_else(|| self.expected("list"))
    }

    fn sequence<'de, V: Visitor<'de>>(&self, parts: Vec<Term>, visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_any(SeqDeserializer::new(self.enter(parts)?), visitor)
    }

    /// The arguments as fields, in order. An unbound one is a field that was left out.
    fn fields<'de, V: Visitor<'de>>(&self, names: &[&'static str], visitor: V) -> Result<V::Value> {
        let args: Vec<Term> = self.term.args().collect();
        if args.len() != names.len() || !args.iter().any(Term::is_var) {
            return self.sequence(args, visitor);
        }
        let fields = names.iter().copied().zip(self.enter(args)?);
        visitor.visit_map(MapDeserializer::new(fields.filter(|(_, value)| !value.term.is_var())))
    }
}

impl IntoDeserializer<'_, Error> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Reads these types as [`FromTerm`] does.
macro_rules! scalars {
    ($($method:ident $visit:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(FromTerm::from_term(&self.term)?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Error;

    scalars! {
        deserialize_i8 visit_i8, deserialize_i16 visit_i16, deserialize_i32 visit_i32, deserialize_i64 visit_i64,
        deserialize_u8 visit_u8, deserialize_u16 visit_u16, deserialize_u32 visit_u32, deserialize_u64 visit_u64,
        deserialize_i128 visit_i128, deserialize_u128 visit_u128, deserialize_f32 visit_f32, deserialize_f64 visit_f64,
        deserialize_bool visit_bool, deserialize_char visit_char, deserialize_str visit_string,
        deserialize_string visit_string, deserialize_identifier visit_string,
        deserialize_bytes visit_byte_buf, deserialize_byte_buf visit_byte_buf
    }

    /// For a type that takes whatever comes, such as an untagged enum.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.term.top() {
            Shape::Var(_) => Err(self.expected("value")),
            Shape::Number(Number::Int(value)) => visitor.visit_i64(value),
            Shape::Number(Number::Float(value)) => visitor.visit_f64(value),
            Shape::Number(Number::Big(value)) => match u64::try_from(value) {
                Ok(value) => visitor.visit_u64(value),
                Err(_) => self.deserialize_i128(visitor),
            },
            Shape::Atom("true" | "false") => self.deserialize_bool(visitor),
            Shape::Atom("none") | Shape::Compound("some", 1) => self.deserialize_option(visitor),
            Shape::Atom(text) | Shape::String(text) => visitor.visit_str(text),
            Shape::Nil | Shape::Compound("[|]", 2) => self.deserialize_seq(visitor),
            Shape::Compound(..) => self.sequence(self.term.args().collect(), visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match Option::<Term>::from_term(&self.term)? {
            Some(_) => visitor.visit_some(self.only_argument("option")?),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        <()>::from_term(&self.term).and_then(|()| visitor.visit_unit())
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value> {
        self.named(name)?;
        de::VariantAccess::unit_variant(self).and_then(|()| visitor.visit_unit())
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self.only_argument(&self.named(name)?)?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.sequence(self.items()?, visitor)
    }

    /// An array comes here too, and so a list will do for two or more parts.
    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let parts = split_tuple(&self.term, length).or_else(|error| self.term.as_list().ok_or(error));
        self.sequence(parts?, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, name: &str, _: usize, visitor: V) -> Result<V::Value> {
        self.named(name).and_then(|_| self.fields(&[], visitor))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, name: &str, fields: &[&'static str], visitor: V) -> Result<V::Value> {
        self.named(name).and_then(|_| self.fields(fields, visitor))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let pairs = self.items()?.into_iter().map(|pair| <(Term, Term)>::from_term(&pair));
        let (keys, values) = pairs.collect::<Result<_>>()?;
        visitor.visit_map(MapDeserializer::new(self.enter(keys)?.zip(self.enter(values)?)))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, name: &str, variants: &[&'static str], visitor: V) -> Result<V::Value> {
        let given = self.term.name().or(self.term.as_str());
        match variants.iter().find(|variant| given == Some(&atom_name(variant))) {
            Some(variant) => visitor.visit_enum(Variant(variant, self)),
            None => Err(self.expected(&atom_name(name))),
        }
    }
}

/// The name that a variant has in Rust, and its term.
struct Variant<'a>(&'static str, Reader<'a>);

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Reader<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Reader<'a>)> {
        let name = IntoDeserializer::<Error>::into_deserializer(self.0);
        Ok((seed.deserialize(name)?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<()> {
        (self.term.as_str().map(drop)).ok_or_else(|| self.expected("atom"))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.only_argument("compound")?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.fields(&[], visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &[&'static str], visitor: V) -> Result<V::Value> {
        self.fields(fields, visitor)
    }
}
