//! A table from keyed hashes to numbers. Building an index waits mostly for its look-ups, so an entry is 12 bytes.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

#[derive(Default)]
pub struct Numbers(HashMap<Key, u32, BuildHasherDefault<Unchanged>>);

impl Numbers {
    #[inline(always)]
    pub fn get(&self, hash: u64) -> Option<u32> {
        self.0.get(&Key(hash)).copied()
    }

    pub fn get_or_insert(&mut self, hash: u64, number: u32) -> u32 {
        *self.0.entry(Key(hash)).or_insert(number)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(4))]
struct Key(u64);

#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is one u64");
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
