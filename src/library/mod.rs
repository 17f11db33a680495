//! Everything that comes with Hornbook, in Rust or in the prelude, handed to a machine on demand.

mod catalogue;
mod head;
mod help;
pub mod manual;
mod names;
mod prelude;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod tests;

pub use catalogue::{Entry, Implementation, entries, find};
pub use head::Head;
pub use help::help_text;
pub use prelude::PreludeFile;

use std::rc::Rc;

use crate::builtins::define::define_hook;
use crate::compile::Callee;
use crate::database::{Definition, Procedure};
use crate::heap::Atom;
use crate::vm::{Declared, Effect, Exception, Library, Machine, Native, Offered, Throws};

/// The library that every engine has.
pub struct Standard;

impl Library for Standard {
    fn declared(&self, name: &str, arity: usize) -> Option<Declared> {
        find(name, arity).map(|entry| Declared { meta_args: entry.head.meta_args, head: entry.head.text })
    }

    fn effect(&self, name: &str, arity: usize) -> Effect {
        match find(name, arity).map(|entry| entry.implementation) {
            Some(Implementation::Rust(chapter, _)) => crate::builtins::effect(chapter, name, arity),
            _ => Effect::None,
        }
    }

    fn offered(&self) -> Vec<Offered> {
        let offer = |entry: Entry| Offered {
            name: entry.head.name,
            arity: entry.head.arity,
            import: match entry.implementation {
                Implementation::Prolog(file) if entry.needs_import() => Some(file.library()),
                _ => None,
            },
        };
        let public = entries().filter(|entry| !entry.head.is_internal());
        public.map(offer).collect()
    }

    fn define(&self, m: &mut Machine, procedure: &Rc<Procedure>) -> Throws<()> {
        let functor = procedure.callee.functor;
        let Some(entry) = find(&m.heap.text(functor.name()), functor.arity()) else {
            define_hook(m, procedure);
            return Ok(());
        };
        let definition = match entry.implementation {
            Implementation::Rust(_, builtin) => {
                procedure.declare(|properties| properties.meta_args = entry.head.meta_args);
                Definition::Native(Rc::new(Native { function: builtin.function, state: Box::new(()) }))
            }
            Implementation::Prolog(file) => {
                let module = file.load(m)?;
                Definition::Import(m.procedure(Callee { module, functor }))
            }
        };
        m.db.define(procedure, definition);
        Ok(())
    }

    fn module(&self, m: &mut Machine, name: Atom) -> Throws<Option<Atom>> {
        PreludeFile::named(&m.heap.text(name)).map(|file| file.load(m)).transpose()
    }

    fn has(&self, name: &str) -> bool {
        let name = names::own_name(name);
        PreludeFile::named(name).is_some() || names::is_built_in(name)
    }

    fn open(&self, m: &mut Machine, name: &str) -> Throws<Option<Vec<Atom>>> {
        let name = names::own_name(name);
        if self.has(name) {
            return prelude::open(m, name).map(Some);
        }
        match names::unsupported_library(name) {
            Some(feature) => Err(Exception::unsupported(feature).with_message(format!("library({name})"))),
            None => Ok(None),
        }
    }

    fn unasked(&self, name: &str) -> Vec<(&'static str, usize)> {
        let file = PreludeFile::named(names::own_name(name)).filter(|file| !file.needs_import());
        let heads = file.into_iter().flat_map(|file| file.heads).copied().map(Head::parse);
        heads.filter(|head| !head.is_internal()).map(|head| (head.name, head.arity)).collect()
    }

    fn unsupported(&self, name: &str, arity: usize) -> Option<&'static str> {
        names::unsupported_predicate(name, arity)
    }
}
