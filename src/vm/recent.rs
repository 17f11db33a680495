//! A small cache in front of a table whose entries never change.

use crate::compile::Callee;
use crate::heap::Functor;

const SIZE: usize = 128;

/// The value last looked up for each of a few keys.
pub(super) struct Recent<K, V>(Box<[Option<(K, V)>; SIZE]>);

/// A key that gives a word with variety in the low bits of either half.
pub(super) trait Key: Copy + Eq {
    fn word(self) -> u64;

    #[inline(always)]
    fn place(self) -> usize {
        (self.word() >> 32 ^ self.word()) as usize % SIZE
    }
}

impl Key for Functor {
    #[inline(always)]
    fn word(self) -> u64 {
        self.header().bits()
    }
}

impl Key for Callee {
    #[inline(always)]
    fn word(self) -> u64 {
        self.functor.word() ^ self.module.cell().bits() << 2
    }
}

impl Key for (usize, usize, usize) {
    #[inline(always)]
    fn word(self) -> u64 {
        self.0 as u64
    }
}

impl<K: Key, V: Copy> Recent<K, V> {
    pub fn new() -> Self {
        Recent(Box::new([None; SIZE]))
    }

    #[inline(always)]
    pub fn get(&self, key: K) -> Option<V> {
        self.0[key.place()].and_then(|(known, value)| (known == key).then_some(value))
    }

    pub fn put(&mut self, key: K, value: V) {
        self.0[key.place()] = Some((key, value));
    }
}
