//! A colour image that stays on the device until its pixels are asked for.

use std::sync::Arc;

use ash::vk;
use glam::UVec2;
use gpu_allocator::MemoryLocation;

use crate::VulkanError;
use crate::error::{Attempt, Result};
use crate::gpu::{Buffer, Commands, Device, Garbage, Image, ImageShape, Use};

pub(super) const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;

#[derive(Clone, Copy, Default, PartialEq)]
enum Picture {
    #[default]
    Missing,
    InImage,
    InReadback,
}

#[derive(Default)]
pub(crate) struct Offscreen {
    image: Option<Image>,
    /// Made by the first read, and kept for those that follow.
    readback: Option<Buffer>,
    picture: Picture,
}

impl Offscreen {
    pub(super) fn prepare(&mut self, device: &Arc<Device>, size: UVec2, garbage: &mut Garbage) -> Result<()> {
        if let Some(old) = self.image.take_if(|image| image.size() != size) {
            garbage.extend([(old, self.readback.take())]);
            self.picture = Picture::Missing;
        }
        if self.image.is_none() {
            let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
            self.image = Some(Image::new(device, c"offscreen colour", ImageShape::color(FORMAT, size), usage)?);
        }
        Ok(())
    }

    pub(super) fn image(&self) -> Option<&Image> {
        self.image.as_ref()
    }

    /// A frame has been submitted.
    pub(super) fn present(&mut self) {
        self.picture = Picture::InImage;
    }

    /// The last picture. `run` submits the commands that it is given and waits for them.
    pub(crate) fn read(
        &mut self,
        device: &Arc<Device>,
        run: impl FnOnce(&dyn Fn(Commands<'_>)) -> Result<()>,
    ) -> Result<kulisse_resource::Image> {
        let image =
            self.image.as_ref().filter(|_| self.picture != Picture::Missing).ok_or(VulkanError::NothingToRead)?;
        let size = image.size();
        let readback = match &mut self.readback {
            Some(readback) => readback,
            empty => {
                let (bytes, usage) = (size.x as usize * size.y as usize * 4, vk::BufferUsageFlags::TRANSFER_DST);
                empty.insert(Buffer::new(device, c"readback", bytes, usage, MemoryLocation::GpuToCpu)?)
            }
        };
        if self.picture == Picture::InImage {
            run(&|commands| copy(commands, image, readback))?;
            self.picture = Picture::InReadback;
        }
        kulisse_resource::Image::rgba8(size.x, size.y, readback.bytes().to_vec()).to("read the pixels")
    }
}

fn copy(commands: Commands<'_>, image: &Image, buffer: &Buffer) {
    let color = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
    let extent = vk::Extent3D { width: image.size().x, height: image.size().y, depth: 1 };
    let all = [vk::BufferImageCopy::default().image_subresource(color).image_extent(extent)];
    commands.transition(image.raw(), Use::COLOR, Use::COPY_FROM);
    let layout = Use::COPY_FROM.layout();
    // SAFETY: the image is in this layout, and the buffer has room for all of it.
    unsafe { commands.device.cmd_copy_image_to_buffer(commands.raw, image.raw(), layout, buffer.raw(), &all) };
    // If waiting fails, the same picture is copied again.
    commands.transition(image.raw(), Use::COPY_FROM, Use::COLOR);
    commands.barrier(Use::COPY_TO, Use::HOST_READ.or(Use::COPY_TO));
}
