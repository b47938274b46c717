//! The nodes of one type, side by side.

use std::any::Any;

use kulisse_resource::{Diagnostic, Library};

use super::{Effects, Node};

/// A column whose type only its node type knows.
pub(crate) trait Column: Send + Sync {
    /// Adds a fresh node and returns its row.
    fn insert(&mut self) -> u32;
    fn remove(&mut self, row: u32);
    fn get(&self, row: u32) -> &dyn Any;
    fn get_mut(&mut self, row: u32) -> &mut dyn Any;
    fn resolve(&self, row: u32, effects: &mut Effects);
    fn check(&self, row: u32, library: &Library) -> Option<Diagnostic>;
}

pub(super) struct ColumnOf<N> {
    factory: fn() -> N,
    /// A free row holds a fresh node. All nodes of a type without fields share the first.
    rows: Vec<N>,
    free: Vec<u32>,
}

impl<N> ColumnOf<N> {
    pub(super) fn new(factory: fn() -> N) -> Self {
        Self { factory, rows: Vec::new(), free: Vec::new() }
    }
}

impl<N: Node> Column for ColumnOf<N> {
    fn insert(&mut self) -> u32 {
        if size_of::<N>() == 0 && !self.rows.is_empty() {
            return 0;
        }
        self.free.pop().unwrap_or_else(|| {
            self.rows.push((self.factory)());
            self.rows.len() as u32 - 1
        })
    }

    fn remove(&mut self, row: u32) {
        self.rows[row as usize] = (self.factory)();
        self.free.extend((size_of::<N>() > 0).then_some(row));
    }

    fn get(&self, row: u32) -> &dyn Any {
        &self.rows[row as usize]
    }

    fn get_mut(&mut self, row: u32) -> &mut dyn Any {
        &mut self.rows[row as usize]
    }

    fn resolve(&self, row: u32, effects: &mut Effects) {
        self.rows[row as usize].resolve(effects);
    }

    fn check(&self, row: u32, library: &Library) -> Option<Diagnostic> {
        self.rows[row as usize].check(library)
    }
}
