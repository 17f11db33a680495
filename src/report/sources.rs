//! The texts that clauses were read from.

use crate::term::Source;
use crate::vm::Extension;

/// Each text that has been loaded, by the number in its clauses' `Origin`.
#[derive(Default)]
pub struct Sources {
    texts: Vec<Option<Source>>,
    bytes: usize,
}

impl Extension for Sources {
    fn bytes(&self) -> usize {
        self.bytes
    }
}

/// What a text takes, with the loader's record of it, which repeats its name.
fn cost(source: &Source) -> usize {
    source.text().len() + 4 * source.name().len() + 512
}

impl Sources {
    /// Keeps a text, and returns its number, which is never 0.
    pub fn add(&mut self, source: Source) -> u32 {
        self.bytes += cost(&source);
        self.texts.push(Some(source));
        self.texts.len() as u32
    }

    pub fn get(&self, number: u32) -> Option<&Source> {
        self.texts.get((number as usize).checked_sub(1)?)?.as_ref()
    }

    /// Lets go of every text. Their numbers are not used again.
    pub fn clear(&mut self) {
        self.texts.fill(None);
        self.bytes = 0;
    }

    /// Lets go of a text whose clauses are gone.
    pub fn remove(&mut self, number: u32) {
        let removed = (number as usize).checked_sub(1).and_then(|index| self.texts.get_mut(index)?.take());
        self.bytes -= removed.map_or(0, |source| cost(&source));
    }
}
