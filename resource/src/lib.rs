//! Where the parts of Kulisse meet: plain data, diagnostics, loading and the backend traits.
//!
//! Parsers, the scene graph, renderers and mixers all depend on this crate and never on each other.
//!
//! ```text
//! files ─► Vfs ─► dyn Loader ─► Library ─► Scene ─► Frame ──► dyn Renderer
//!                                            └────► voices ─► dyn AudioOutput
//! ```
//!
//! Everything is right-handed, Y up, in seconds and radians.
//!
//! ```
//! use kulisse_resource::{Library, Mesh, glam::Vec3};
//!
//! let mut library = Library::new();
//! let sail = library.insert("boat:sail", Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![0, 1, 2])?);
//! assert_eq!(library.find::<Mesh>("boat:sail"), Ok(sail));
//!
//! // A handle outlasts what it names.
//! library.replace(sail, Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y * 2.0], vec![0, 1, 2])?);
//! assert_eq!(library.get(sail).unwrap().positions()[2].y, 2.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]
#![warn(clippy::exhaustive_enums, clippy::exhaustive_structs)]

pub mod audio;
pub mod conditions;
pub mod config;
pub mod render;
pub mod shader;
pub mod value;
pub mod vfs;

mod data;
mod diagnostic;
mod library;
mod load;

pub use data::*;
pub use diagnostic::{Code, Diagnostic, Diagnostics, Location, Severity, Source, Span, suggest};
pub use glam;
pub use kulisse_animation as animation;
pub use library::{AnyHandle, Handle, Library, LookupError, Resource, ResourceType};
pub use load::{File, Limit, Limits, LoadContext, Loader, Loaders, ModelOptions, Progress, Trail, XRotation};
