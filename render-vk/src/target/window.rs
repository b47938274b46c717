//! Keeps a window supplied with a swapchain that fits it.

use std::sync::Arc;

use ash::vk;
use glam::UVec2;

use super::swapchain::{Acquired, Swapchain};
use crate::VulkanError;
use crate::error::{Attempt, Result};
use crate::gpu::{Device, Surface};

/// Programs give stored values, so the format must not encode them again.
const FORMATS: [vk::Format; 5] = [
    vk::Format::B8G8R8A8_UNORM,
    vk::Format::R8G8B8A8_UNORM,
    vk::Format::A8B8G8R8_UNORM_PACK32,
    vk::Format::A2B10G10R10_UNORM_PACK32,
    vk::Format::A2R10G10B10_UNORM_PACK32,
];

pub(super) struct WindowTarget {
    format: vk::SurfaceFormatKHR,
    /// The best mode that does not wait for the display, where there is one.
    unpaced_mode: vk::PresentModeKHR,
    vsync: bool,
    swapchain: Option<Swapchain>,
    /// An image that has not been presented yet. It outlasts a frame whose submission fails.
    held: Option<Acquired>,
    /// The swapchain no longer fits the window.
    pub outdated: bool,
}

fn surface(device: &Device) -> &Surface {
    device.instance.surface.as_ref().expect("only an instance with a surface gets a window target")
}

impl WindowTarget {
    pub(super) fn new(device: &Device, vsync: bool) -> Result<Self> {
        let (surface, adapter) = (surface(device), device.adapter.raw);
        // SAFETY: the adapter was chosen for supporting this surface.
        let formats = unsafe { surface.api.get_physical_device_surface_formats(adapter, surface.raw) }
            .to("list the window's formats")?;
        // SAFETY: as above.
        let modes = unsafe { surface.api.get_physical_device_surface_present_modes(adapter, surface.raw) }
            .to("list the window's present modes")?;

        let format = FORMATS
            .into_iter()
            .map(|format| vk::SurfaceFormatKHR { format, color_space: vk::ColorSpaceKHR::SRGB_NONLINEAR })
            .find(|format| formats.contains(format))
            .ok_or_else(|| VulkanError::Unsupported("the window offers no UNORM colour format".into()))?;
        let unpaced_mode = [vk::PresentModeKHR::MAILBOX, vk::PresentModeKHR::IMMEDIATE]
            .into_iter()
            .find(|mode| modes.contains(mode))
            .unwrap_or(vk::PresentModeKHR::FIFO);
        Ok(Self { format, unpaced_mode, vsync, swapchain: None, held: None, outdated: false })
    }

    pub(super) fn set_vsync(&mut self, vsync: bool) {
        self.outdated |= std::mem::replace(&mut self.vsync, vsync) != vsync;
    }

    pub(super) fn format(&self) -> vk::Format {
        self.format.format
    }

    /// Returns the size of the swapchain, on which the window has the last word; `None` if it has no area.
    pub(super) fn prepare(&mut self, device: &Arc<Device>, wanted: UVec2) -> Result<Option<UVec2>> {
        if let Some(swapchain) = self.swapchain.as_ref().filter(|_| !self.outdated || self.held.is_some()) {
            return Ok(Some(swapchain.size()));
        }
        device.wait_for_presentation()?;
        let surface = surface(device);
        // SAFETY: the adapter was chosen for supporting this surface.
        let limits = unsafe { surface.api.get_physical_device_surface_capabilities(device.adapter.raw, surface.raw) }
            .to("measure the window")?;
        let Some(extent) = extent(&limits, wanted) else { return Ok(None) };

        let most_images = if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        let upright = vk::SurfaceTransformFlagsKHR::IDENTITY;
        let transform = if limits.supported_transforms.contains(upright) { upright } else { limits.current_transform };
        // The lowest bit is OPAQUE, where the window offers that.
        let alpha_modes = limits.supported_composite_alpha.as_raw();
        let alpha = vk::CompositeAlphaFlagsKHR::from_raw(alpha_modes & alpha_modes.wrapping_neg());
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface.raw)
            .min_image_count((limits.min_image_count + 1).min(most_images))
            .image_format(self.format.format)
            .image_color_space(self.format.color_space)
            .image_extent(extent)
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(transform)
            .composite_alpha(alpha)
            .present_mode(if self.vsync { vk::PresentModeKHR::FIFO } else { self.unpaced_mode })
            .clipped(true);
        let swapchain = Swapchain::new(device, info, self.swapchain.take())?;
        self.outdated = false;
        Ok(Some(self.swapchain.insert(swapchain).size()))
    }

    /// The next image, of the prepared size; `None` if the window has another size by now, or holds all images back.
    pub(super) fn acquire(&mut self, device: &Arc<Device>, wanted: UVec2, slot: usize) -> Result<Option<Acquired>> {
        if self.held.is_some() {
            // Its semaphore may be that of another slot, and so must not be used again.
            self.outdated = true;
            return Ok(self.held);
        }
        let prepared = self.swapchain.as_ref().map(Swapchain::size);
        self.held = self.next_image(slot)?;
        // A swapchain may turn out to be out of date; then its successor gets one try.
        if self.held.is_none() && self.prepare(device, wanted)? == prepared {
            self.held = self.next_image(slot)?;
        }
        Ok(self.held)
    }

    fn next_image(&mut self, slot: usize) -> Result<Option<Acquired>> {
        let Some(swapchain) = &mut self.swapchain else { return Ok(None) };
        match swapchain.acquire(slot) {
            Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => Ok(None),
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => {
                self.outdated = true;
                Ok(None)
            }
            // A suboptimal image is drawn all the same, and presenting it reports the misfit again.
            other => other.map(Some).to("get an image from the window"),
        }
    }

    pub(super) fn present(&mut self) -> Result<()> {
        self.held = None;
        let outcome = self.swapchain.as_mut().map_or(Ok(false), Swapchain::present);
        self.outdated |= outcome != Ok(false);
        if outcome == Err(vk::Result::ERROR_OUT_OF_DATE_KHR) { Ok(()) } else { outcome.map(drop).to("show a frame") }
    }
}

fn extent(limits: &vk::SurfaceCapabilitiesKHR, wanted: UVec2) -> Option<vk::Extent2D> {
    let [current, least, most] = [limits.current_extent, limits.min_image_extent, limits.max_image_extent]
        .map(|extent| UVec2::new(extent.width, extent.height));
    // Where the window takes its size from the swapchain, as on Wayland, it reports none.
    let size = if current == UVec2::MAX { wanted } else { current }.max(least).min(most);
    (size.min(current).min_element() > 0).then_some(vk::Extent2D { width: size.x, height: size.y })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_decides_the_extent_if_it_has_one() {
        let square = |side| vk::Extent2D { width: side, height: side };
        let extent_for = |current| {
            let limits =
                vk::SurfaceCapabilitiesKHR::default().min_image_extent(square(1)).max_image_extent(square(500));
            extent(&limits.current_extent(square(current)), UVec2::new(640, 480))
        };
        assert!(extent_for(300) == Some(square(300)));
        assert!(extent_for(u32::MAX) == Some(vk::Extent2D { width: 500, height: 480 }));
        assert!(extent_for(0).is_none());
    }
}
