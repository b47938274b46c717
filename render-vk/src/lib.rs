//! The Vulkan 1.3 [`Renderer`](kulisse_resource::render::Renderer) of the Kulisse scene engine.
//!
//! A [`VulkanRenderer`] draws into a window, into an image that can be read back, or [into another engine's](embed).
//! [`devices`] lists what it could run on. Vulkan is loaded at run time, so a machine without it gets an error that
//! says what to install.
//!
//! ```
//! use kulisse_render_vk::{CacheLocation, Options, VulkanRenderer};
//! use kulisse_resource::render::{Frame, Identity, Renderer};
//! use kulisse_resource::{Color, glam::UVec2};
//!
//! let mut options = Options::default();
//! options.cache = CacheLocation::Off;
//! let mut renderer = VulkanRenderer::offscreen(UVec2::new(64, 64), &options)?;
//!
//! let mut frame = Frame::new(Identity::unique());
//! frame.background = Color::rgb(1.0, 0.0, 0.0);
//! renderer.render(&frame)?;
//! assert_eq!(renderer.read_pixels()?.data()[..4], [255, 0, 0, 255]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(clippy::exhaustive_enums, clippy::exhaustive_structs)]
#![allow(unsafe_code, reason = "every call to Vulkan is unsafe")]

mod background;
mod bounded;
mod cache_file;
mod draw;
pub mod embed;
mod environment;
mod error;
mod gpu;
mod hdr;
mod lighting;
mod options;
mod pipeline;
mod renderer;
mod sections;
mod shading;
mod statistics;
mod store;
mod tables;
mod target;

pub use ash;
pub use error::VulkanError;
pub use gpu::{DeviceInfo, DeviceKind, ValidationLog, Version, chosen_device, devices};
pub use kulisse_resource as resource;
pub use options::{CacheLocation, DeviceChoice, Options};
pub use renderer::VulkanRenderer;
pub use statistics::{PassStatistics, Statistics};
