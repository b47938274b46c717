//! The scene graph of Kulisse.
//!
//! A scene means what a depth-first walk through its nodes would make of it. That walk happens on edit, and only
//! over what the edit affects. It leaves flat tables, and a frame is a few linear passes over them.
//!
//! ```
//! use kulisse_graph::{NodeBuilder, Scene, glam::Vec3};
//!
//! let mut scene = Scene::new();
//! let arm = scene.spawn(scene.root(), &NodeBuilder::new("Transform").with("angleZ", "90deg"))?;
//! let hand = scene.spawn(arm, &NodeBuilder::new("CubeGeometry").with("id", "hand"))?;
//! assert_eq!(scene.find("/hand")?, hand);
//!
//! scene.set_translation(hand, Vec3::X)?;
//! scene.update(1.0 / 60.0);
//! assert!(Vec3::from(scene.world_transform(hand)?.translation).abs_diff_eq(Vec3::Y, 1e-6));
//! # Ok::<(), kulisse_graph::SceneError>(())
//! ```
//!
//! [`Scene::draw`] and [`Scene::play_audio`] hand the result to any renderer and any audio output. The [`node`]
//! module is for writing node types, and [`nodes`] has the built-in ones.
//!
//! The cargo feature `text`, which is on by default, adds outline fonts and the embedded one.

#![warn(clippy::exhaustive_enums, clippy::exhaustive_structs)]

pub mod node;
pub mod nodes;

mod builder;
mod draw;
mod error;
mod event;
mod id;
mod prefetch;
mod query;
mod scene;
mod tables;
mod text;
mod workers;

pub use builder::NodeBuilder;
pub use draw::DrawReport;
pub use error::SceneError;
pub use event::Event;
pub use glam;
pub use id::{NodeId, Typed};
pub use kulisse_animation as animation;
pub use kulisse_resource as resource;
pub use node::{Registry, Value};
pub use query::{Hit, Ray};
pub use scene::{
    Changes, Cue, DrawnBox, ModelMut, ModelRef, Playtime, Revision, Scene, SceneOptions, Selection, SoundId, Viewpoint,
};
pub use tables::PartMaterial;
