//! Names for what a renderer holds.

use std::sync::atomic::{AtomicU64, Ordering};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name {
            index: u32,
            generation: u32,
        }

        impl $name {
            /// For renderers: a place in their table, and how often that place has been reused.
            pub const fn new(index: u32, generation: u32) -> Self {
                Self { index, generation }
            }

            /// The place in the renderer's table.
            pub const fn index(self) -> u32 {
                self.index
            }

            /// How often the place had been reused.
            pub const fn generation(self) -> u32 {
                self.generation
            }
        }
    )*};
}

ids! {
    /// A mesh that a [`Renderer`](super::Renderer) holds.
    MeshId,
    /// A texture that a [`Renderer`](super::Renderer) holds.
    TextureId,
    /// A program that a [`Renderer`](super::Renderer) holds.
    ProgramId,
}

/// A token that is equal only to its own copies.
///
/// Renderers and makers of frames each have one, so that either notices when its partner has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity(u64);

impl Identity {
    /// A token that this process has not seen before.
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
