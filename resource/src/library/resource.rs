//! Loaded things of any type.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use kulisse_animation::Animation;

/// A type that a [`Library`](crate::Library) can hold. Implement it for resources of your own.
pub trait ResourceType: Any + Send + Sync {
    /// One lower-case word for messages and listings, such as `image`.
    const KIND: &'static str;
}

impl ResourceType for Animation {
    const KIND: &'static str = "animation";
}

/// A resource of any type. Clones share it.
#[derive(Clone)]
pub struct Resource {
    value: Arc<dyn Any + Send + Sync>,
    kind: &'static str,
}

impl Resource {
    /// Wraps a value.
    pub fn new<T: ResourceType>(value: T) -> Self {
        Self { value: Arc::new(value), kind: T::KIND }
    }

    /// The [`ResourceType::KIND`] of what is inside.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// What is inside, if it is a `T`.
    pub fn get<T: ResourceType>(&self) -> Option<&T> {
        self.value.downcast_ref()
    }

    /// A share in what is inside, if it is a `T`.
    pub fn share<T: ResourceType>(&self) -> Option<Arc<T>> {
        self.value.clone().downcast().ok()
    }

    /// Whether both are shares in one value.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.value, &other.value)
    }
}

impl fmt::Debug for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Resource").field(&self.kind).finish()
    }
}
