//! Shared, immutable file contents.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

/// The contents of a file. Clones and slices share them, and embedded bytes are never copied.
#[derive(Clone)]
pub struct Bytes {
    owner: Arc<dyn AsRef<[u8]> + Send + Sync>,
    range: Range<usize>,
}

impl Bytes {
    /// Takes over whatever holds the bytes: a vector, a static slice, a string.
    pub fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self::shared(Arc::new(owner))
    }

    pub(super) fn shared(owner: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Self {
        Self { range: 0..(*owner).as_ref().len(), owner }
    }

    /// A part, which keeps the whole alive. `None` if it does not lie within.
    pub fn slice(&self, range: Range<usize>) -> Option<Self> {
        self.get(range.clone())?;
        Some(Self { owner: self.owner.clone(), range: self.range.start + range.start..self.range.start + range.end })
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &(*self.owner).as_ref()[self.range.clone()]
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}
