//! A serde serializer that builds a term from the leaves up.

use serde::ser::{self, Serialize};

use super::atom_name;
use crate::engine::{Error, Result};
use crate::term::{NodeId, Number, OutOfMemory, Term, TermBuilder, TermSink};

pub(super) fn to_term(value: &impl Serialize) -> Result<Term> {
    let mut graph = TermBuilder::new();
    let root = value.serialize(Writer(&mut graph))?;
    Ok(graph.finish(root))
}

fn built(node: Result<NodeId, OutOfMemory>) -> Result<NodeId> {
    node.map_err(|_| Error::Serde("the value is too large for a term".into()))
}

struct Writer<'g>(&'g mut TermBuilder);

impl<'g> Writer<'g> {
    fn open(self, form: Form) -> Result<Parts<'g>> {
        Ok(Parts { graph: self.0, form, parts: Vec::new() })
    }

    fn wrap(self, name: &'static str, value: &(impl Serialize + ?Sized)) -> Result<NodeId> {
        let mut parts = self.open(Form::Compound(name))?;
        parts.push(value)?;
        parts.finish()
    }
}

macro_rules! integers {
    ($($method:ident: $integer:ty),*) => {$(
        fn $method(self, value: $integer) -> Result<NodeId> {
            built(self.0.number(&dashu_int::IBig::from(value).into()))
        }
    )*};
}

impl<'g> ser::Serializer for Writer<'g> {
    type Ok = NodeId;
    type Error = Error;
    type SerializeSeq = Parts<'g>;
    type SerializeTuple = Parts<'g>;
    type SerializeTupleStruct = Parts<'g>;
    type SerializeTupleVariant = Parts<'g>;
    type SerializeMap = Parts<'g>;
    type SerializeStruct = Parts<'g>;
    type SerializeStructVariant = Parts<'g>;

    integers! {
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128
    }

    fn serialize_f32(self, value: f32) -> Result<NodeId> {
        self.serialize_f64(value.into())
    }

    fn serialize_f64(self, value: f64) -> Result<NodeId> {
        built(self.0.number(&Number::Float(value)))
    }

    fn serialize_bool(self, value: bool) -> Result<NodeId> {
        self.collect_str(&value)
    }

    fn serialize_char(self, value: char) -> Result<NodeId> {
        self.collect_str(&value)
    }

    fn serialize_str(self, text: &str) -> Result<NodeId> {
        built(self.0.atom(text))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<NodeId> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<NodeId> {
        self.serialize_str("none")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<NodeId> {
        self.wrap("some", value)
    }

    fn serialize_unit(self) -> Result<NodeId> {
        Ok(self.0.nil())
    }

    fn serialize_unit_struct(self, name: &'static str) -> Result<NodeId> {
        self.serialize_str(&atom_name(name))
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &'static str) -> Result<NodeId> {
        self.serialize_unit_struct(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Result<NodeId> {
        self.wrap(name, value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<NodeId> {
        self.wrap(variant, value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts<'g>> {
        self.open(Form::List)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts<'g>> {
        self.open(Form::List)
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts<'g>> {
        self.open(Form::Tuple)
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Result<Parts<'g>> {
        self.open(Form::Compound(name))
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Parts<'g>> {
        self.open(Form::Compound(name))
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Parts<'g>> {
        self.open(Form::Compound(variant))
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Parts<'g>> {
        self.open(Form::Compound(variant))
    }
}

/// What the parts of a value become.
enum Form {
    List,
    Tuple,
    Compound(&'static str),
}

struct Parts<'g> {
    graph: &'g mut TermBuilder,
    form: Form,
    parts: Vec<NodeId>,
}

impl Parts<'_> {
    fn push(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        self.parts.push(value.serialize(Writer(self.graph))?);
        Ok(())
    }

    fn finish(self) -> Result<NodeId> {
        let Parts { graph, form, parts } = self;
        let nil = graph.nil();
        built(match (form, &parts[..]) {
            (Form::Tuple, [first, rest @ ..]) => {
                (rest.iter()).try_fold(*first, |left, &right| graph.compound("-", &[left, right]))
            }
            (Form::List | Form::Tuple, items) => graph.list(items, nil),
            (Form::Compound(name), []) => graph.atom(&atom_name(name)),
            (Form::Compound(name), args) => graph.compound(&atom_name(name), args),
        })
    }
}

/// Implements serde's traits for values with parts, which differ in little but their names.
macro_rules! parts {
    ($($kind:ident: $method:ident($($key:ty)?) $($skip:ident)?;)*) => {$(
        impl ser::$kind for Parts<'_> {
            type Ok = NodeId;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Result<()> {
                self.push(value)
            }

            $(fn $skip(&mut self, _: &str) -> Result<()> {
                self.parts.push(built(self.graph.var())?);
                Ok(())
            })?

            fn end(self) -> Result<NodeId> {
                self.finish()
            }
        }
    )*};
}

parts! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeStruct: serialize_field(&str) skip_field;
    SerializeStructVariant: serialize_field(&str) skip_field;
}

impl ser::SerializeMap for Parts<'_> {
    type Ok = NodeId;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.push(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.push(value)?;
        let entry = self.parts.split_off(self.parts.len().saturating_sub(2));
        self.parts.push(built(self.graph.compound("-", &entry))?);
        Ok(())
    }

    fn end(self) -> Result<NodeId> {
        self.finish()
    }
}
