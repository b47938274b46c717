//! The Vulkan 1.3 [`Renderer`](kulisse_resource::render::Renderer) of the Kulisse scene engine.
//!
//! A [`VulkanRenderer`] draws into a window or into an image that can be read back, and [`devices`] lists what it
//! could run on. Vulkan is loaded at run time, so a machine without it gets an error that says what to install.
//!
//! | Module | Job |
//! |---|---|
//! | `gpu` | instance, device, memory and submissions; owners that destroy what they hold |
//! | `target` | the offscreen image or the swapchain, and the depth buffer |
//! | `store` | meshes, textures and programs by id, and their uploads |
//! | `tables` | the retained rows of a frame's tables |
//! | `pipeline` | shader variants, layouts, pipelines and their cache on disk |
//! | `shading` | what content's shaders read: uniforms, texture units, vertex inputs and posed vertices |
//! | `draw` | checks a frame and records its passes |

#![allow(unsafe_code, reason = "every call to Vulkan is unsafe")]

mod draw;
mod error;
mod gpu;
mod options;
mod pipeline;
mod renderer;
mod shading;
mod statistics;
mod store;
mod tables;
mod target;

pub use error::VulkanError;
pub use gpu::{DeviceInfo, DeviceKind, ValidationLog, Version, chosen_device, devices};
pub use options::{CacheLocation, DeviceChoice, Options};
pub use renderer::VulkanRenderer;
pub use statistics::Statistics;
