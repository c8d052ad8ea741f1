//! A table that gives equal keys one index, shared by all threads.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

/// Keys with data derived from them. Reading takes no lock.
pub(super) struct Interner<Key, Derived> {
    entries: boxcar::Vec<(Key, Derived)>,
    indices: Mutex<HashTable<(u64, u32)>>,
}

impl<Key: Hash + Eq, Derived> Interner<Key, Derived> {
    pub fn new() -> Self {
        Self { entries: boxcar::Vec::new(), indices: Mutex::default() }
    }

    /// The index of `key`. `derive` runs under the lock, so it may read this table but not add to it.
    pub fn intern(&self, key: Key, derive: impl FnOnce(&Key) -> Derived) -> u32 {
        let hash = FxBuildHasher.hash_one(&key);
        let mut indices = self.indices.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, index)) = indices.find(hash, |&(other, index)| other == hash && self.get(index).0 == key) {
            return index;
        }
        let derived = derive(&key);
        let index = self.entries.push((key, derived)) as u32;
        indices.insert_unique(hash, (hash, index), |&(hash, _)| hash);
        index
    }

    pub fn count(&self) -> usize {
        self.entries.count()
    }

    #[inline]
    pub fn get(&self, index: u32) -> &(Key, Derived) {
        &self.entries[index as usize]
    }
}
