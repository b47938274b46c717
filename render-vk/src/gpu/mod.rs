//! Vulkan itself: instance, device, memory and submissions.
//!
//! Every object has an owner that keeps its parent alive and destroys it when dropped. Whatever a submission may
//! still use is not dropped but handed to [`Garbage`], and the renderer waits for its submissions before its own drop.

mod adapter;
mod commands;
mod device;
mod device_info;
mod features;
mod image;
mod instance;
mod memory;
mod offer;
mod owned;
mod submissions;
mod validation;

pub(crate) use adapter::Adapter;
pub(crate) use commands::{Commands, Use};
pub(crate) use device::Device;
pub use device_info::{DeviceInfo, DeviceKind, Version, chosen_device, devices};
pub use features::Features;
pub(crate) use image::{Form, Image, ImageShape};
pub(crate) use instance::{Instance, Surface, Window};
pub(crate) use memory::Buffer;
pub(crate) use offer::Offer;
pub(crate) use owned::Owned;
pub(crate) use submissions::{FRAMES_IN_FLIGHT, Garbage, Semaphores, Submissions};
pub use validation::ValidationLog;
