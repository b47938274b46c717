//! Names for the entries of a library.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

/// An entry of a [`Library`](crate::Library), of any type. It never comes to mean another entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyHandle(pub(super) u32);

impl AnyHandle {
    /// Says what the entry holds. With the wrong type the library finds nothing under the handle.
    pub fn typed<T>(self) -> Handle<T> {
        Handle(self, PhantomData)
    }
}

/// An entry of a [`Library`](crate::Library) that holds a `T`. It survives the replacement of that value.
pub struct Handle<T>(AnyHandle, PhantomData<fn() -> T>);

impl<T> From<Handle<T>> for AnyHandle {
    fn from(handle: Handle<T>) -> Self {
        handle.0
    }
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.0.0).finish()
    }
}
