//! What frames are drawn into: a colour image, offscreen or from a swapchain, and a depth buffer.
//!
//! Images are made when a frame needs them, so resizing costs nothing and a target without area holds nothing new.

mod offscreen;
mod swapchain;
mod window;

use std::sync::Arc;

use ash::vk;
use glam::UVec2;

use self::offscreen::Offscreen;
use self::window::WindowTarget;
use crate::VulkanError;
use crate::error::Result;
use crate::gpu::{Commands, Device, Garbage, Handover, Image, ImageShape, Use};

/// The images of one frame.
pub(crate) struct Canvas {
    pub size: UVec2,
    pub color: vk::ImageView,
    pub depth: vk::ImageView,
    pub handover: Option<Handover>,
    color_image: vk::Image,
    depth_image: vk::Image,
}

impl Canvas {
    /// Makes the images drawable once earlier frames and reads are done with them.
    pub(crate) fn open(&self, commands: Commands<'_>) {
        let earlier = if self.handover.is_some() { Use::PRESENT } else { Use::COLOR.or(Use::COPY_FROM) };
        commands.transition(self.color_image, earlier.discarded(), Use::COLOR);
        commands.transition(self.depth_image, Use::DEPTH.discarded(), Use::DEPTH);
    }

    /// Lets a rendering go on from where an earlier one of this frame ended.
    pub(crate) fn resume(&self, commands: Commands<'_>) {
        commands.barrier(Use::COLOR.or(Use::DEPTH), Use::COLOR.or(Use::DEPTH));
    }

    pub(crate) fn close(&self, commands: Commands<'_>) {
        if self.handover.is_some() {
            commands.transition(self.color_image, Use::COLOR, Use::PRESENT);
        }
    }
}

enum Output {
    Offscreen(Box<Offscreen>),
    Window(Box<WindowTarget>),
}

pub(crate) struct Target {
    device: Arc<Device>,
    size: UVec2,
    output: Output,
    depth: Option<Image>,
}

impl Target {
    /// A window's target if the device's instance has a surface, and otherwise an offscreen one.
    pub(crate) fn new(device: &Arc<Device>, size: UVec2, vsync: bool) -> Result<Self> {
        let output = match device.instance.surface {
            Some(_) => Output::Window(Box::new(WindowTarget::new(device, vsync)?)),
            None => Output::Offscreen(Box::default()),
        };
        check_size(device, size)?;
        Ok(Self { device: device.clone(), size, output, depth: None })
    }

    pub(crate) fn set_vsync(&mut self, vsync: bool) {
        if let Output::Window(window) = &mut self.output {
            window.set_vsync(vsync);
        }
    }

    pub(crate) fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn format(&self) -> vk::Format {
        match &self.output {
            Output::Offscreen(_) => offscreen::FORMAT,
            Output::Window(window) => window.format(),
        }
    }

    pub(crate) fn resize(&mut self, size: UVec2) -> Result<()> {
        check_size(&self.device, size)?;
        if let Output::Window(window) = &mut self.output {
            window.outdated |= size != self.size;
        }
        self.size = size;
        Ok(())
    }

    /// Makes images of the right size. Returns false if there is no area.
    pub(crate) fn prepare(&mut self, garbage: &mut Garbage) -> Result<bool> {
        if self.size.min_element() == 0 {
            return Ok(false);
        }
        let size = match &mut self.output {
            Output::Offscreen(offscreen) => offscreen.prepare(&self.device, self.size, garbage).map(|()| self.size)?,
            Output::Window(window) => match window.prepare(&self.device, self.size)? {
                Some(size) => size,
                None => return Ok(false),
            },
        };
        if self.depth.as_ref().is_none_or(|depth| depth.size() != size) {
            let shape = ImageShape::depth(self.device.adapter.depth_format, size);
            let depth = Image::new(&self.device, c"depth", shape, vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT)?;
            garbage.extend(self.depth.replace(depth));
        }
        Ok(true)
    }

    /// The images for the submission in `slot`, which must follow; `None` if the window has none to give.
    pub(crate) fn acquire(&mut self, slot: usize, garbage: &mut Garbage) -> Result<Option<Canvas>> {
        // A swapchain may turn out to be out of date; then its successor gets one try.
        for _ in 0..2 {
            if !self.prepare(garbage)? {
                break;
            }
            let color = match &mut self.output {
                Output::Offscreen(offscreen) => offscreen.acquire().map(|image| (image.raw(), image.view(), None)),
                Output::Window(window) => window.acquire(slot)?.map(|next| (next.raw, next.view, Some(next.handover))),
            };
            if let Some(((color_image, color, handover), depth)) = color.zip(self.depth.as_ref()) {
                let (size, depth_image, depth) = (depth.size(), depth.raw(), depth.view());
                return Ok(Some(Canvas { size, color, depth, handover, color_image, depth_image }));
            }
        }
        Ok(None)
    }

    /// Shows the canvas that has just been submitted.
    pub(crate) fn present(&mut self) -> Result<()> {
        match &mut self.output {
            Output::Offscreen(_) => Ok(()),
            Output::Window(window) => window.present(),
        }
    }

    pub(crate) fn offscreen(&mut self) -> Option<&mut Offscreen> {
        match &mut self.output {
            Output::Offscreen(offscreen) => Some(offscreen),
            Output::Window(_) => None,
        }
    }
}

/// Refuses a size that the device cannot draw.
pub(crate) fn check_size(device: &Device, size: UVec2) -> Result<()> {
    let limits = device.limits();
    let most = UVec2::new(limits.max_framebuffer_width, limits.max_framebuffer_height)
        .min(limits.max_viewport_dimensions.into())
        .min(UVec2::splat(limits.max_image_dimension2_d));
    if size.cmpgt(most).any() {
        let message = format!("cannot draw {}x{} pixels: the device allows {}x{}", size.x, size.y, most.x, most.y);
        return Err(VulkanError::Unsupported(message));
    }
    Ok(())
}
