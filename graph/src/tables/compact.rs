//! Ways to keep a row of a large table small.

/// An `Option<u32>` in four bytes, for the number of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(u32);

impl Link {
    pub(crate) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn get(self) -> Option<u32> {
        (self != Self::NONE).then_some(self.0)
    }
}

impl Default for Link {
    fn default() -> Self {
        Self::NONE
    }
}

impl From<Option<u32>> for Link {
    #[inline]
    fn from(row: Option<u32>) -> Self {
        row.map_or(Self::NONE, Self)
    }
}

/// A column that takes no memory beyond the last row that has ever differed from the default.
#[derive(Default)]
pub(crate) struct Sparse<T>(Vec<T>);

impl<T: Copy + Default + PartialEq> Sparse<T> {
    #[inline]
    pub(crate) fn get(&self, row: usize) -> T {
        self.0.get(row).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn set(&mut self, row: usize, value: T) {
        if row < self.0.len() || value != T::default() {
            *self.get_mut(row) = value;
        }
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, row: usize) -> &mut T {
        if row >= self.0.len() {
            self.0.resize(row + 1, T::default());
        }
        &mut self.0[row]
    }
}
