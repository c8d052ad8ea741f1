//! A table that gives equal keys one index, shared by all threads.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, OnceLock, PoisonError};

const EARLY: usize = 128;

/// Keys with data derived from them. Reading takes no lock.
pub(super) struct Interner<Key, Derived> {
    /// The earliest entries, which are most of those that passes ask for, are quicker to get at than the later ones.
    early: Box<[OnceLock<(Key, Derived)>]>,
    later: boxcar::Vec<(Key, Derived)>,
    indices: Mutex<HashTable<(u64, u32)>>,
}

impl<Key: Hash + Eq, Derived> Interner<Key, Derived> {
    pub fn new() -> Self {
        let early = (0..EARLY).map(|_| OnceLock::new()).collect();
        Self { early, later: boxcar::Vec::new(), indices: Mutex::new(HashTable::with_capacity(EARLY / 2)) }
    }

    /// The index of `key`. `derive` runs under the lock, so it may read this table but not add to it.
    pub fn intern(&self, key: Key, derive: impl FnOnce(&Key) -> Derived) -> u32 {
        let hash = FxBuildHasher.hash_one(&key);
        let mut indices = self.indices.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, index)) = indices.find(hash, |&(other, index)| other == hash && self.get(index).0 == key) {
            return index;
        }
        let (derived, index) = (derive(&key), indices.len() as u32);
        match self.early.get(index as usize) {
            Some(slot) => _ = slot.set((key, derived)),
            None => _ = self.later.push((key, derived)),
        }
        indices.insert_unique(hash, (hash, index), |&(hash, _)| hash);
        index
    }

    pub fn count(&self) -> usize {
        self.early.partition_point(|slot| slot.get().is_some()) + self.later.count()
    }

    #[inline]
    pub fn get(&self, index: u32) -> &(Key, Derived) {
        self.early.get(index as usize).and_then(OnceLock::get).unwrap_or_else(|| self.get_later(index))
    }

    #[inline(never)]
    fn get_later(&self, index: u32) -> &(Key, Derived) {
        &self.later[(index as usize).wrapping_sub(EARLY)]
    }
}
