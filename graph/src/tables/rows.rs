//! Shared rows that a renderer keeps a copy of, and so must hear about when they change.

use std::hash::Hash;
use std::ops::Range;

use kulisse_resource::render::Table;

use super::Interner;

/// An [`Interner`] that remembers which rows the renderer has not seen.
pub(crate) struct SharedRows<K, V> {
    rows: Interner<K, V>,
    unsent: Vec<u32>,
    is_unsent: Vec<bool>,
    ranges: Vec<Range<u32>>,
}

impl<K, V> Default for SharedRows<K, V> {
    fn default() -> Self {
        Self { rows: Interner::default(), unsent: Vec::new(), is_unsent: Vec::new(), ranges: Vec::new() }
    }
}

impl<K: Copy + Eq + Hash, V: PartialEq> SharedRows<K, V> {
    /// Takes hold of the row for `key`, in place of `held`.
    pub(crate) fn exchange(&mut self, held: Option<u32>, key: K, make: impl FnOnce() -> V) -> u32 {
        match held {
            Some(row) if self.rows.key(row) == Some(key) => return row,
            Some(row) => self.release(row),
            None => {}
        }
        let (row, is_new) = self.rows.acquire(key, make);
        if is_new {
            self.is_unsent.resize(self.rows.values().len(), false);
            self.touch(row);
        }
        row
    }

    pub(crate) fn key(&self, row: u32) -> Option<K> {
        self.rows.key(row)
    }

    pub(crate) fn get(&self, row: u32) -> &V {
        &self.rows[row]
    }

    pub(crate) fn release(&mut self, row: u32) {
        self.rows.release(row);
    }

    /// Changes the row for `key`, if anyone holds one.
    pub(crate) fn set(&mut self, key: K, value: V) {
        if let Some(row) = self.rows.find(key) {
            self.set_row(row, value);
        }
    }

    /// Computes every held row anew, but for those that it `skips`.
    pub(crate) fn set_each(&mut self, skips: impl Fn(u32) -> bool, value: impl Fn(K) -> V) {
        for row in (0..self.rows.values().len() as u32).filter(|&row| !skips(row)) {
            if let Some(key) = self.rows.key(row) {
                self.set_row(row, value(key));
            }
        }
    }

    pub(crate) fn holders(&self, row: u32) -> u32 {
        self.rows.holders(row)
    }

    pub(crate) fn table(&mut self) -> Table<'_, V> {
        self.unsent.sort_unstable();
        self.ranges.clear();
        self.unsent.iter().for_each(|&row| extend_ranges(&mut self.ranges, row..row + 1));
        Table::new(self.rows.values(), &self.ranges)
    }

    /// Notes that the renderer has taken the last table.
    pub(crate) fn mark_sent(&mut self) {
        self.unsent.drain(..).for_each(|row| self.is_unsent[row as usize] = false);
    }

    pub(crate) fn set_row(&mut self, row: u32, value: V) {
        if self.rows[row] != value {
            self.rows[row] = value;
            self.touch(row);
        }
    }

    fn touch(&mut self, row: u32) {
        if !std::mem::replace(&mut self.is_unsent[row as usize], true) {
            self.unsent.push(row);
        }
    }
}

/// Adds rows that lie beyond all of `ranges`.
#[inline]
pub(crate) fn extend_ranges(ranges: &mut Vec<Range<u32>>, rows: Range<u32>) {
    match ranges.last_mut() {
        Some(last) if last.end == rows.start => last.end = rows.end,
        _ => ranges.push(rows),
    }
}
