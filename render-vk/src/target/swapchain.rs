//! One swapchain, with the semaphores that pass its images to and fro.

use std::ffi::CStr;
use std::sync::Arc;

use ash::prelude::VkResult;
use ash::{khr, vk};
use glam::UVec2;

use crate::error::{Attempt, Result};
use crate::gpu::{Device, FRAMES_IN_FLIGHT, ImageShape, Owned};

/// In nanoseconds. A hidden window may never give an image back, and its program must still answer.
const ACQUIRE_TIMEOUT: u64 = 250_000_000;

/// How a submission takes an image from the swapchain and gives it back.
#[derive(Clone, Copy)]
pub(super) struct Handover {
    pub acquired: [vk::SemaphoreSubmitInfo<'static>; 1],
    pub drawn: [vk::SemaphoreSubmitInfo<'static>; 1],
}

/// An image that is ours until it is presented.
#[derive(Clone, Copy)]
pub(super) struct Acquired {
    pub raw: vk::Image,
    pub view: vk::ImageView,
    pub handover: Handover,
}

struct SwapchainImage {
    raw: vk::Image,
    view: Owned<vk::ImageView>,
    /// One for each image: only getting the image back shows that its presentation is done with the semaphore.
    drawn: Owned<vk::Semaphore>,
}

/// Must be dropped only while the device is idle.
pub(super) struct Swapchain {
    raw: vk::SwapchainKHR,
    api: khr::swapchain::Device,
    size: UVec2,
    images: Vec<SwapchainImage>,
    /// One for each submission slot, whose fence shows that the wait on it is over.
    acquired: Vec<Owned<vk::Semaphore>>,
    current: u32,
    device: Arc<Device>,
}

impl Swapchain {
    pub(super) fn new(device: &Arc<Device>, info: vk::SwapchainCreateInfoKHR<'_>, old: Option<Self>) -> Result<Self> {
        let api = khr::swapchain::Device::new(&device.instance.raw, &device.raw);
        let info = info.old_swapchain(old.as_ref().map(|old| old.raw).unwrap_or_default());
        // SAFETY: `info` follows what the surface reported, and `old` is the surface's only other swapchain.
        let raw = unsafe { api.create_swapchain(&info, None) }.to("create a swapchain")?;
        let size = UVec2::new(info.image_extent.width, info.image_extent.height);
        let mut this = Self { raw, api, size, images: vec![], acquired: vec![], current: 0, device: device.clone() };

        // SAFETY: the swapchain is alive.
        for raw in unsafe { this.api.get_swapchain_images(raw) }.to("list the swapchain's images")? {
            device.name(raw, c"window colour");
            let view = ImageShape::color(info.image_format, size).view(device, raw, c"window colour")?;
            this.images.push(SwapchainImage { raw, view, drawn: semaphore(device, c"image drawn")? });
        }
        this.acquired = (0..FRAMES_IN_FLIGHT).map(|_| semaphore(device, c"image acquired")).collect::<Result<_>>()?;
        Ok(this)
    }

    pub(super) fn size(&self) -> UVec2 {
        self.size
    }

    pub(super) fn acquire(&mut self, slot: usize) -> VkResult<Acquired> {
        let acquired = self.acquired[slot].raw();
        // SAFETY: the slot is free, so the submission that last waited on its semaphore has finished.
        (self.current, _) =
            unsafe { self.api.acquire_next_image(self.raw, ACQUIRE_TIMEOUT, acquired, vk::Fence::null()) }?;
        let image = &self.images[self.current as usize];
        let [acquired, drawn] = [acquired, image.drawn.raw()].map(|semaphore| {
            let stage = vk::PipelineStageFlags2::COLOR_ATTACHMENT_OUTPUT;
            [vk::SemaphoreSubmitInfo::default().semaphore(semaphore).stage_mask(stage)]
        });
        Ok(Acquired { raw: image.raw, view: image.view.raw(), handover: Handover { acquired, drawn } })
    }

    /// Returns whether the swapchain has become suboptimal.
    pub(super) fn present(&mut self) -> VkResult<bool> {
        let (drawn, swapchains, indices) =
            ([self.images[self.current as usize].drawn.raw()], [self.raw], [self.current]);
        let info =
            vk::PresentInfoKHR::default().wait_semaphores(&drawn).swapchains(&swapchains).image_indices(&indices);
        // SAFETY: the image was acquired, and a submission that leaves it presentable signals the semaphore.
        unsafe { self.api.queue_present(self.device.queue, &info) }
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        // The views go before their images, and the semaphores after the presentations that wait on them.
        let _semaphores: Vec<_> = self.images.drain(..).map(|image| image.drawn).collect();
        // SAFETY: the device is idle, and the surface lives as long as the device.
        unsafe { self.api.destroy_swapchain(self.raw, None) };
    }
}

fn semaphore(device: &Arc<Device>, name: &CStr) -> Result<Owned<vk::Semaphore>> {
    // SAFETY: the default asks for nothing.
    let raw = unsafe { device.raw.create_semaphore(&Default::default(), None) }.to("create a semaphore")?;
    Ok(Owned::new(device, raw, name))
}
