//! State that the layers above keep in a machine, which does not know what it is.

use std::any::Any;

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
pub struct Extensions(Vec<Box<dyn Extension>>);

impl Extensions {
    pub fn get<T: Extension + Default>(&mut self) -> &mut T {
        if self.find::<T>().is_none() {
            self.0.push(Box::<T>::default());
        }
        let mut all = self
            .0
            .iter_mut()
            .map(|extension| &mut **extension as &mut dyn Any);
        all.find_map(|extension| extension.downcast_mut())
            .expect("the extension was just added")
    }

    /// The extension, if it has been made.
    pub fn find<T: Extension>(&self) -> Option<&T> {
        self.iter()
            .find_map(|extension| (extension as &dyn Any).downcast_ref())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &dyn Extension> {
        self.0.iter().map(|extension| &**extension)
    }
}
