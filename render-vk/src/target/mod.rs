//! What frames are drawn into: a colour image, offscreen, from a swapchain or a caller's, and a depth buffer.
//!
//! Images are made when a frame needs them, so resizing costs nothing and a target without area holds nothing new.

mod canvas;
mod loan;
mod offscreen;
mod swapchain;
mod window;

use std::ffi::CStr;
use std::sync::Arc;

use ash::vk::{self, ImageUsageFlags as Usage};
use glam::UVec2;

pub(crate) use self::canvas::Canvas;
use self::canvas::Route;
use self::loan::Loan;
use self::offscreen::Offscreen;
use self::window::WindowTarget;
use crate::draw::CanvasShape;
use crate::embed::Destination;
use crate::error::Result;
use crate::gpu::{Device, Garbage, Image, ImageShape};
use crate::{Options, VulkanError};

enum Output {
    Offscreen(Box<Offscreen>),
    Window(Box<WindowTarget>),
}

/// An image that is made anew whenever a frame needs another size or format.
#[derive(Default)]
struct Fitted(Option<(Image, vk::Format)>);

impl Fitted {
    fn fit(
        &mut self,
        device: &Arc<Device>,
        name: &CStr,
        shape: ImageShape,
        usage: Usage,
        garbage: &mut Garbage,
    ) -> Result<()> {
        // The old one goes first, so that its memory can be had back if the new one lacks it.
        garbage.extend(self.0.take_if(|(image, format)| (image.size(), *format) != (shape.size, shape.format)));
        if self.0.is_none() {
            self.0 = Some((Image::new(device, name, shape, usage)?, shape.format));
        }
        Ok(())
    }

    fn image(&self) -> Option<&Image> {
        self.0.as_ref().map(|(image, _)| image)
    }
}

pub(crate) struct Target {
    device: Arc<Device>,
    size: UVec2,
    samples: vk::SampleCountFlags,
    output: Output,
    multisampled: Fitted,
    depth: Fitted,
    /// See [`Loan`].
    relay: Fitted,
}

impl Target {
    /// A window's target if the device's instance has a surface, and otherwise an offscreen one.
    pub(crate) fn new(device: &Arc<Device>, size: UVec2, options: &Options) -> Result<Self> {
        let output = match device.instance.surface {
            Some(_) => Output::Window(Box::new(WindowTarget::new(device, options.vsync)?)),
            None => Output::Offscreen(Box::default()),
        };
        check_size(device, size)?;
        // A flag's value is its count.
        let samples = vk::SampleCountFlags::from_raw(device.adapter.info.nearest_samples(options.samples));
        let (multisampled, depth, relay) = Default::default();
        Ok(Self { device: device.clone(), size, samples, output, multisampled, depth, relay })
    }

    pub(crate) fn set_vsync(&mut self, vsync: bool) {
        if let Output::Window(window) = &mut self.output {
            window.set_vsync(vsync);
        }
    }

    pub(crate) fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn samples(&self) -> vk::SampleCountFlags {
        self.samples
    }

    pub(crate) fn resize(&mut self, size: UVec2) -> Result<()> {
        check_size(&self.device, size)?;
        if let Output::Window(window) = &mut self.output {
            window.outdated |= size != self.size;
        }
        self.size = size;
        Ok(())
    }

    /// Makes the images for a frame into our own output or a checked `destination`. Returns `None` if it has no area.
    pub(crate) fn prepare(
        &mut self,
        destination: Option<&Destination<'_>>,
        garbage: &mut Garbage,
    ) -> Result<Option<CanvasShape>> {
        let (device, samples) = (&self.device, self.samples);
        let size = match (destination, &mut self.output) {
            (Some(destination), _) => destination.size,
            _ if self.size.min_element() == 0 => return Ok(None),
            (None, Output::Offscreen(offscreen)) => {
                offscreen.prepare(device, self.size, garbage).map(|()| self.size)?
            }
            (None, Output::Window(window)) => match window.prepare(device, self.size)? {
                Some(size) => size,
                None => return Ok(None),
            },
        };
        let format = destination.map_or(self.output.format(), Destination::drawn_format);
        let (color, depth) = (ImageShape::color(format, size), ImageShape::depth(device.adapter.depth_format, size));
        self.depth.fit(device, c"depth", ImageShape { samples, ..depth }, Usage::DEPTH_STENCIL_ATTACHMENT, garbage)?;
        if samples != vk::SampleCountFlags::TYPE_1 {
            let shape = ImageShape { samples, ..color };
            self.multisampled.fit(device, c"multisampled colour", shape, Usage::COLOR_ATTACHMENT, garbage)?;
        }
        if destination.is_some_and(|it| it.is_copied_to() || it.is_copied_from(samples)) {
            let usage = Usage::COLOR_ATTACHMENT | Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
            self.relay.fit(device, c"relay to the caller's image", color, usage, garbage)?;
        }
        let is_spread = samples != vk::SampleCountFlags::TYPE_1 && destination.is_some_and(|it| it.is_kept);
        let picture_to_spread = self.relay.image().filter(|_| is_spread).map(Image::view);
        Ok(Some(CanvasShape { size, format, samples, is_transparent: false, picture_to_spread }))
    }

    /// The prepared images, for the submission in `slot`; `None` if the window has none to give.
    pub(crate) fn acquire<'a>(
        &'a mut self,
        destination: Option<&'a Destination<'a>>,
        slot: usize,
    ) -> Result<Option<Canvas<'a>>> {
        let (picture, route) = match (destination, &mut self.output) {
            (Some(destination), _) => {
                let loan = Loan { destination, relay: self.relay.image() };
                (loan.picture(), Route::Caller(loan))
            }
            (None, Output::Offscreen(offscreen)) => {
                let Some(image) = offscreen.image() else { return Ok(None) };
                (image.view(), Route::Offscreen(image.raw()))
            }
            (None, Output::Window(window)) => {
                let Some(next) = window.acquire(&self.device, self.size, slot)? else { return Ok(None) };
                (next.view, Route::Window(next.raw, next.handover))
            }
        };
        let multisampled = self.multisampled.image();
        Ok(self.depth.image().map(|depth| Canvas {
            size: depth.size(),
            samples: self.samples,
            color: multisampled.map_or(picture, Image::view),
            depth: depth.view(),
            resolve: multisampled.map(|_| picture),
            is_kept: destination.is_some_and(|destination| destination.is_kept),
            route,
            multisampled_image: multisampled.map(Image::raw),
            depth_image: depth.raw(),
        }))
    }

    /// Shows the canvas of our own output that has just been submitted.
    pub(crate) fn present(&mut self) -> Result<()> {
        match &mut self.output {
            Output::Offscreen(offscreen) => offscreen.present(),
            Output::Window(window) => window.present()?,
        }
        Ok(())
    }

    pub(crate) fn offscreen(&mut self) -> Option<&mut Offscreen> {
        match &mut self.output {
            Output::Offscreen(offscreen) => Some(offscreen),
            Output::Window(_) => None,
        }
    }
}

impl Output {
    fn format(&self) -> vk::Format {
        match self {
            Self::Offscreen(_) => offscreen::FORMAT,
            Self::Window(window) => window.format(),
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
