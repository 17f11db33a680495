//! Everything that comes with Hornbook, in Rust or in the prelude, handed to a machine on demand.

mod catalogue;
mod head;
mod prelude;

pub use catalogue::{Entry, Implementation, entries, find};
pub use head::Head;
pub use prelude::{PreludeFile, import, library_name};

use std::rc::Rc;

use crate::compile::Callee;
use crate::database::{Definition, Procedure};
use crate::heap::Atom;
use crate::vm::{Declared, Library, Machine, Native, Throws};

/// The library that every engine has.
pub struct Standard;

impl Library for Standard {
    fn declared(&self, name: &str, arity: usize) -> Option<Declared> {
        find(name, arity).map(|entry| Declared {
            meta_args: entry.head.meta_args,
        })
    }

    fn define(&self, m: &mut Machine, procedure: &Rc<Procedure>) -> Throws<()> {
        let functor = procedure.callee.functor;
        let Some(entry) = find(&m.heap.text(functor.name()), functor.arity()) else {
            return Ok(());
        };
        let definition = match entry.implementation {
            Implementation::Rust(_, builtin) => {
                procedure.declare(|properties| properties.meta_args = entry.head.meta_args);
                Definition::Native(Rc::new(Native {
                    function: builtin.function,
                    state: Box::new(()),
                }))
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
        PreludeFile::named(&m.heap.text(name))
            .map(|file| file.load(m))
            .transpose()
    }
}
