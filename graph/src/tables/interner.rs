//! Shared, counted rows: equal keys get one row, which lives as long as anyone holds it.

use std::hash::Hash;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;

/// Values under keys, each in a row whose number stays the same while it is held.
pub(crate) struct Interner<K, V> {
    by_key: HashMap<K, u32>,
    /// The key and the number of holders, which is 0 in a free row.
    holders: Vec<(K, u32)>,
    values: Vec<V>,
    free: Vec<u32>,
}

impl<K, V> Default for Interner<K, V> {
    fn default() -> Self {
        Self { by_key: HashMap::default(), holders: Vec::new(), values: Vec::new(), free: Vec::new() }
    }
}

impl<K: Copy + Eq + Hash, V> Interner<K, V> {
    /// Takes hold of the row for `key`. Also says whether `make` had to fill it.
    pub(crate) fn acquire(&mut self, key: K, make: impl FnOnce() -> V) -> (u32, bool) {
        if let Some(row) = self.hold(key) {
            return (row, false);
        }
        let row = if let Some(row) = self.free.pop() {
            (self.holders[row as usize], self.values[row as usize]) = ((key, 1), make());
            row
        } else {
            self.holders.push((key, 1));
            self.values.push(make());
            self.values.len() as u32 - 1
        };
        self.by_key.insert(key, row);
        (row, true)
    }

    /// Takes hold of the row for `key`, if there is one.
    pub(crate) fn hold(&mut self, key: K) -> Option<u32> {
        self.find(key).inspect(|&row| self.holders[row as usize].1 += 1)
    }

    /// Lets go of a row. Says whether that was the last hold.
    pub(crate) fn release(&mut self, row: u32) -> bool {
        let (key, holders) = &mut self.holders[row as usize];
        *holders -= 1;
        if *holders == 0 {
            self.by_key.remove(key);
            self.free.push(row);
        }
        *holders == 0
    }

    pub(crate) fn find(&self, key: K) -> Option<u32> {
        self.by_key.get(&key).copied()
    }

    pub(crate) fn holders(&self, row: u32) -> u32 {
        self.holders[row as usize].1
    }

    /// The key of a row that is held.
    pub(crate) fn key(&self, row: u32) -> Option<K> {
        let (key, holders) = self.holders[row as usize];
        (holders > 0).then_some(key)
    }

    /// The rows that are held.
    pub(crate) fn held(&self) -> impl Iterator<Item = (u32, K)> {
        (0..self.values.len() as u32).filter_map(|row| Some((row, self.key(row)?)))
    }

    /// Every row; a free one keeps its last value.
    pub(crate) fn values(&self) -> &[V] {
        &self.values
    }

    pub(crate) fn values_mut(&mut self) -> &mut [V] {
        &mut self.values
    }
}

impl<K, V> Index<u32> for Interner<K, V> {
    type Output = V;

    fn index(&self, row: u32) -> &V {
        &self.values[row as usize]
    }
}

impl<K, V> IndexMut<u32> for Interner<K, V> {
    fn index_mut(&mut self, row: u32) -> &mut V {
        &mut self.values[row as usize]
    }
}
