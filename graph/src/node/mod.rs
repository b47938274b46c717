//! Writing node types. The built-in ones use nothing but what is here.
//!
//! A type declares its attributes once; that table serves parsing, "did you mean", animation, saving and
//! [`Scene::set_attribute`](crate::Scene::set_attribute). What a node does to the scene it states as [`Effects`].
//!
//! ```
//! use kulisse_graph::node::{Declaration, Drawable, Effects, Node, Shape};
//! use kulisse_graph::{NodeBuilder, Registry, Scene, SceneOptions, field, glam::Vec3};
//!
//! #[derive(Default)]
//! struct Fence {
//!     posts: u8,
//! }
//!
//! impl Node for Fence {
//!     fn declare(node: &mut Declaration<Self>) {
//!         node.transform();
//!         node.attribute("posts", field!(posts), "How many posts stand in a row.");
//!     }
//!
//!     fn resolve(&self, effects: &mut Effects) {
//!         for post in 0..self.posts {
//!             let mut drawable = Drawable::new(Shape::Cube);
//!             drawable.offset = Vec3::X * 2.0 * f32::from(post);
//!             effects.draw(drawable);
//!         }
//!     }
//! }
//!
//! let mut registry = Registry::with_built_in_nodes();
//! registry.register::<Fence>("MyApp::Fence");
//! let mut scene = Scene::with_options(SceneOptions::new(registry));
//! scene.spawn(scene.root(), &NodeBuilder::new("Fence").with("posts", 3))?;
//! assert_eq!(scene.bounds().map(|bounds| bounds.max.x), Some(4.5));
//! # Ok::<(), kulisse_graph::SceneError>(())
//! ```

pub mod definition;

pub(crate) mod attribute;
pub(crate) mod character;
pub(crate) mod column;
pub(crate) mod common;
pub(crate) mod declaration;
pub(crate) mod drawable;
pub(crate) mod effects;
pub(crate) mod label;
pub(crate) mod layout;
pub(crate) mod register;
pub(crate) mod registry;
pub(crate) mod scaling;
pub(crate) mod tick;
pub(crate) mod touch;
pub(crate) mod value;

pub use attribute::{Attribute, AttributeGroup, Field};
pub use character::ModelInstance;
pub use declaration::Declaration;
pub use definition::{Definition, DefinitionKind};
pub use drawable::{Drawable, Shape, Slots};
pub use effects::{Child, Effects, Pattern, Sequence};
use kulisse_resource::{Diagnostic, Library};
pub use label::{Label, Typeface};
pub use layout::{Align, Axis, Row, Tracking};
pub use register::Register;
pub use registry::{NodeType, Registry};
pub use scaling::Scaling;
pub use tick::Tick;
pub use touch::{Outline, PointerState, TouchArea};
pub use value::{AttributeValue, ResourceKind, Value, ValueKind};

/// The data and the meaning of one type of node.
pub trait Node: Sized + Send + Sync + 'static {
    /// Declares the attributes and hooks. Called once, on registering.
    ///
    /// Every node has `id`, `active`, `visible` and `controller.*` without asking.
    fn declare(node: &mut Declaration<Self>);

    /// States what the node does. Called whenever the scene needs to know, so it must depend on nothing but `self`
    /// and what `effects` tells it.
    fn resolve(&self, _effects: &mut Effects) {}

    /// Finds faults that no single attribute has. Called once, on spawning; the scene adds the location.
    fn check(&self, _library: &Library) -> Option<Diagnostic> {
        None
    }
}
