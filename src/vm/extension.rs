//! State that the layers above keep in a machine, which does not know what it is.

use std::any::{Any, TypeId};

use crate::heap::AtomMarks;

/// One layer's state. It holds no cells: see the heap's rule for holding a term.
pub trait Extension: Any {
    /// The memory that a program has made it take. This is asked often, so keep a running count.
    fn bytes(&self) -> usize {
        0
    }

    /// Marks the atoms that it holds, alone or in stored terms.
    fn mark_atoms(&self, _marks: &mut AtomMarks) {}
}

/// At most one extension of each type, made when it is first needed.
#[derive(Default)]
pub struct Extensions(Vec<(TypeId, Box<dyn Extension>)>);

impl Extensions {
    fn position<T: Extension>(&self) -> Option<usize> {
        self.0.iter().position(|(id, _)| *id == TypeId::of::<T>())
    }

    pub fn get<T: Extension + Default>(&mut self) -> &mut T {
        let position = self.position::<T>().unwrap_or_else(|| {
            self.0.push((TypeId::of::<T>(), Box::<T>::default()));
            self.0.len() - 1
        });
        (&mut *self.0[position].1 as &mut dyn Any).downcast_mut().expect("an extension is listed under its type")
    }

    /// The extension, if it has been made.
    pub fn find<T: Extension>(&self) -> Option<&T> {
        (&*self.0[self.position::<T>()?].1 as &dyn Any).downcast_ref()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &dyn Extension> {
        self.0.iter().map(|(_, extension)| &**extension)
    }
}
