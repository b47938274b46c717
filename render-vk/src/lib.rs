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
//! options.pipeline_cache = CacheLocation::Off;
//! let mut renderer = VulkanRenderer::offscreen(UVec2::new(64, 64), &options)?;
//!
//! let mut frame = Frame::new(Identity::unique());
//! frame.background = Color::rgb(1.0, 0.0, 0.0);
//! renderer.render(&frame)?;
//! assert_eq!(renderer.read_pixels()?.data()[..4], [255, 0, 0, 255]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `gpu` | instance, device, memory and submissions; owners that destroy what they hold |
//! | `target` | the offscreen image, the swapchain or a caller's image, with depth and samples |
//! | [`embed`] | a caller's device and images |
//! | `store` | meshes, textures and programs by id, and their uploads |
//! | `tables` | the retained rows of a frame's tables |
//! | `pipeline` | shader variants, layouts, pipelines and their cache on disk |
//! | `shading` | what content's shaders read: uniforms, texture units, vertex inputs and posed vertices |
//! | `environment` | prefilters the light from all around, and keeps the result on disk |
//! | `sections` | debug labels, counts and timestamps of the parts of a frame |
//! | `lighting` | what fragments read of a pass's lights: lamps, clusters and shadows |
//! | `hdr` | the floats of HDR passes, their bloom and their tone mapping |
//! | `draw` | checks a frame and records its passes |

#![warn(clippy::exhaustive_enums, clippy::exhaustive_structs)]
#![allow(unsafe_code, reason = "every call to Vulkan is unsafe")]

mod background;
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
