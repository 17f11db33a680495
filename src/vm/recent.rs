//! A small cache in front of a table whose entries never change.

const SIZE: usize = 128;

/// The value last looked up for each of a few keys.
pub(super) struct Recent<K, V>(Box<[Option<(K, V)>; SIZE]>);

impl<K: Copy + Eq, V: Copy> Recent<K, V> {
    pub fn new() -> Self {
        Recent(Box::new([None; SIZE]))
    }

    #[inline(always)]
    fn place(hash: u64) -> usize {
        (hash >> 32 ^ hash) as usize % SIZE
    }

    /// `hash` is any word that equal keys share, with variety in the low bits of either half.
    #[inline(always)]
    pub fn get(&self, hash: u64, key: K) -> Option<V> {
        self.0[Self::place(hash)].and_then(|(known, value)| (known == key).then_some(value))
    }

    pub fn put(&mut self, hash: u64, key: K, value: V) -> V {
        self.0[Self::place(hash)] = Some((key, value));
        value
    }
}
