//! Drawing with another engine's Vulkan device, into that engine's images.
//!
//! 1. Create the device with at least [`Features::required`], and best with [`Features::wanted`].
//! 2. Describe it in a [`Host`], and [adopt](VulkanRenderer::adopt) it.
//! 3. For each frame, describe a [`Destination`] and draw [onto](VulkanRenderer::onto) it.
//!
//! ```no_run
//! use kulisse_render_vk::ash::{self, vk};
//! use kulisse_render_vk::embed::{Destination, Features, Host};
//! use kulisse_render_vk::{Options, VulkanRenderer};
//! use kulisse_resource::render::{Frame, Renderer};
//!
//! # fn run(instance: &ash::Instance, physical_device: vk::PhysicalDevice, device: &ash::Device, queue: vk::Queue,
//! #     (image, view, extent): (vk::Image, vk::ImageView, vk::Extent2D), frame: &Frame<'_>,
//! #     [acquired, drawn]: [vk::SemaphoreSubmitInfo<'_>; 2]) -> Result<(), Box<dyn std::error::Error>> {
//! let host = Host::new(instance, physical_device, device, 0, queue, Features::required());
//! let mut renderer = unsafe { VulkanRenderer::adopt(&host, &Options::default()) }?;
//!
//! let (waits, signals) = ([acquired], [drawn]);
//! let destination = Destination::new(image, view, vk::Format::B8G8R8A8_UNORM, extent)
//!     .layouts(vk::ImageLayout::UNDEFINED, vk::ImageLayout::PRESENT_SRC_KHR)
//!     .wait(&waits)
//!     .signal(&signals);
//! unsafe { renderer.onto(destination) }?.render(frame)?;
//! # Ok(()) }
//! ```
//!
//! `docs/embedding.md` explains layouts, synchronisation and lifetimes, and `examples/embed.rs` is a whole program.

mod destination;
mod onto;

use std::fmt;

use ash::vk;
use glam::UVec2;

pub use self::destination::Destination;
pub use self::onto::Onto;
pub use crate::gpu::Features;
use crate::gpu::{Adapter, Device, Instance};
use crate::{Options, VulkanError, VulkanRenderer};

/// A caller's Vulkan objects, for [`VulkanRenderer::adopt`]. They stay the caller's.
#[derive(Clone)]
pub struct Host<'a> {
    instance: &'a ash::Instance,
    physical_device: vk::PhysicalDevice,
    device: &'a ash::Device,
    queue_family: u32,
    queue: vk::Queue,
    enabled: Features,
    has_debug_utils: bool,
}

impl<'a> Host<'a> {
    /// The queue must be able to draw and compute. The renderer uses no feature or extension beyond those `enabled`.
    pub fn new(
        instance: &'a ash::Instance,
        physical_device: vk::PhysicalDevice,
        device: &'a ash::Device,
        queue_family: u32,
        queue: vk::Queue,
        enabled: Features,
    ) -> Self {
        Self { instance, physical_device, device, queue_family, queue, enabled, has_debug_utils: false }
    }

    /// Says whether the instance has `VK_EXT_debug_utils` enabled. With it, objects and passes are named.
    #[must_use]
    pub fn debug_utils(self, is_enabled: bool) -> Self {
        Self { has_debug_utils: is_enabled, ..self }
    }
}

impl fmt::Debug for Host<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Host");
        fields.field("device", &self.device.handle()).field("queue", &self.queue).finish_non_exhaustive()
    }
}

impl Features {
    /// All that the renderer can make use of and the physical device has. Fails if the device cannot run it at all.
    ///
    /// # Safety
    ///
    /// The instance is alive and was created for Vulkan 1.3 or later, and the physical device is one of its own.
    pub unsafe fn wanted(instance: &ash::Instance, physical_device: vk::PhysicalDevice) -> Result<Self, VulkanError> {
        let instance = Instance::adopted(instance, false);
        Ok(Adapter::new(&instance, physical_device, None, &Options::default()).usable()?.enabled)
    }
}

impl VulkanRenderer {
    /// A renderer on a caller's device. It draws [onto](Self::onto) the caller's images; and once it has been given a
    /// [size](Self::resize), also offscreen.
    ///
    /// It destroys only what it creates, and waits only for its own submissions. The options `validation`, `device`
    /// and `vsync` have no effect.
    ///
    /// # Safety
    ///
    /// - The instance was created for Vulkan 1.3 or later, the device from that physical device with all that `host`
    ///   calls enabled, and the queue is the device's and of that family.
    /// - The Vulkan library, the instance and the device outlive the renderer.
    /// - No other thread uses the queue, or waits for the device to be idle, during a call that takes the renderer or
    ///   an [`Onto`] by `&mut`.
    pub unsafe fn adopt(host: &Host<'_>, options: &Options) -> Result<Self, VulkanError> {
        let instance = Instance::adopted(host.instance, host.has_debug_utils);
        let adapter = Adapter::adopted(&instance, host.physical_device, host.queue_family, &host.enabled, options)?;
        Self::on(Device::around(instance, adapter, host.device.clone(), host.queue)?, UVec2::ZERO, options)
    }

    /// This renderer, with its next frame going into a caller's image.
    ///
    /// That frame is one submission to the queue. Unless its outcome is `Ok`, the image and the semaphores are
    /// untouched, or the device is lost. Fails if the format, the size or the usage does not do.
    ///
    /// # Safety
    ///
    /// - The image, its view and the semaphores belong to the renderer's device and are as `destination` describes
    ///   them. The image has one sample, and is concurrent or owned by the queue's family.
    /// - They stay alive until the submission has finished, which a signalled semaphore or [`finish`](Self::finish)
    ///   shows.
    /// - Whatever else uses the image is on the same queue, or is ordered by the semaphores.
    /// - The semaphores are in states in which `vkQueueSubmit2` may wait for and signal them.
    pub unsafe fn onto<'a>(&'a mut self, destination: Destination<'a>) -> Result<Onto<'a>, VulkanError> {
        self.check(&destination)?;
        Ok(Onto::new(self, destination))
    }
}
