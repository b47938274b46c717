//! What is decided when a scene is made.

use std::num::NonZeroUsize;
use std::sync::Arc;

use kulisse_animation::InstructionSet;
use kulisse_resource::Limits;
use kulisse_resource::conditions::Profile;
use kulisse_resource::render::Capabilities;

use crate::Registry;

/// More threads than this only queue for memory.
const USEFUL_THREADS: usize = 16;

/// The settings of a [`Scene`](crate::Scene).
#[derive(Clone)]
#[non_exhaustive]
pub struct SceneOptions {
    /// The node types. Default: the built-in ones.
    pub registry: Arc<Registry>,
    /// The threads that large scenes are updated and culled on, the caller's included. Results do not depend on it.
    /// Default: one for each processor, up to 16. No more than 256 are used.
    pub threads: usize,
    /// The vector instructions to use. Default: the best that the processor has.
    pub instruction_set: InstructionSet,
    /// The most nodes and drawables, how deeply they may nest, and (as `decoded_bytes`) the most text that one spawn
    /// may copy.
    pub limits: Limits,
    /// The language and whatever else the conditions on nodes ask about.
    pub profile: Profile,
    /// The device that they are held against.
    pub capabilities: Capabilities,
}

impl Default for SceneOptions {
    fn default() -> Self {
        Self::new(Registry::with_built_in_nodes())
    }
}

impl SceneOptions {
    /// The defaults, with these node types.
    pub fn new(registry: impl Into<Arc<Registry>>) -> Self {
        Self {
            registry: registry.into(),
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(USEFUL_THREADS),
            instruction_set: InstructionSet::best(),
            limits: Limits::default(),
            profile: Profile::default(),
            capabilities: Capabilities::default(),
        }
    }

    /// The same with another number of threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }
}
