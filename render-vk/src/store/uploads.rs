//! The first contents of buffers and images, staged now and copied at the start of the next submission.
//!
//! A destination must be retained or in the garbage from then on, so staging is the last step in making one.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;

use super::upload_plan::UploadPlan;
use crate::error::Result;
use crate::gpu::{Buffer, Commands, Device, Garbage, Image, Use};

/// Small uploads share staging buffers of this size.
const CHUNK_BYTES: usize = 256 << 10;
/// A multiple of every format's block.
const ALIGNMENT: usize = 16;

enum Copy {
    Buffer(vk::Buffer, vk::BufferCopy),
    Image(vk::Image, Vec<vk::BufferImageCopy>),
}

pub(crate) struct Uploads {
    device: Arc<Device>,
    chunks: Vec<Buffer>,
    used_of_last: usize,
    /// Each with the chunk that it reads.
    copies: Vec<(vk::Buffer, Copy)>,
    /// Each with the value for all its channels.
    fills: Vec<(vk::Image, vk::ImageAspectFlags, f32)>,
    bytes: u64,
}

impl Uploads {
    pub(crate) fn new(device: &Arc<Device>) -> Self {
        Self {
            device: device.clone(),
            chunks: Vec::new(),
            used_of_last: 0,
            copies: Vec::new(),
            fills: Vec::new(),
            bytes: 0,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.copies.is_empty() && self.fills.is_empty()
    }

    /// Returns the place in which to write the first `size` bytes of a buffer.
    pub(crate) fn buffer(&mut self, buffer: &Buffer, size: usize) -> Result<&mut [u8]> {
        let (chunk, start) = self.reserve(size)?;
        let region = vk::BufferCopy { src_offset: start as u64, dst_offset: 0, size: size as u64 };
        self.copies.push((self.chunks[chunk].raw(), Copy::Buffer(buffer.raw(), region)));
        Ok(&mut self.chunks[chunk].bytes()[start..start + size])
    }

    /// Stages all levels of an image.
    pub(crate) fn image(&mut self, image: &Image, plan: &UploadPlan<'_>) -> Result<()> {
        let (chunk, start) = self.reserve(plan.levels.iter().map(|texels| texels.len()).sum())?;
        let (chunk, mut regions) = (&mut self.chunks[chunk], plan.regions.clone());
        for (region, texels) in regions.iter_mut().zip(&plan.levels) {
            region.buffer_offset += start as u64;
            chunk.bytes()[region.buffer_offset as usize..][..texels.len()].copy_from_slice(texels);
        }
        self.copies.push((chunk.raw(), Copy::Image(image.raw(), regions)));
        Ok(())
    }

    /// Sets all channels of an image of one level to `value`, from 0 to 1.
    pub(crate) fn fill(&mut self, image: &Image, value: f32) {
        self.fills.push((image.raw(), image.aspect(), value));
    }

    /// Finds room, as a chunk and an offset in it.
    fn reserve(&mut self, size: usize) -> Result<(usize, usize)> {
        let mut start = self.used_of_last.next_multiple_of(ALIGNMENT);
        if self.chunks.last().is_none_or(|chunk| start + size > chunk.size()) {
            let (usage, location) = (vk::BufferUsageFlags::TRANSFER_SRC, MemoryLocation::CpuToGpu);
            self.chunks.push(Buffer::new(&self.device, c"staging", size.max(CHUNK_BYTES), usage, location)?);
            start = 0;
        }
        self.used_of_last = start + size;
        self.bytes += size as u64;
        Ok((self.chunks.len() - 1, start))
    }

    /// Records all that is staged, and returns its size in bytes. It stays staged, since submitting may fail.
    pub(crate) fn record(&self, commands: Commands<'_>) -> u64 {
        if self.is_empty() {
            return 0;
        }
        let Commands { device, raw } = commands;
        for &(chunk, ref copy) in &self.copies {
            match *copy {
                // SAFETY: the region lies within both buffers, which outlive the submission.
                Copy::Buffer(buffer, region) => unsafe { device.cmd_copy_buffer(raw, chunk, buffer, &[region]) },
                Copy::Image(image, ref regions) => {
                    commands.transition(image, Use::NOTHING, Use::COPY_TO);
                    // SAFETY: each region is one whole level, and the chunk and the image outlive the submission.
                    unsafe { device.cmd_copy_buffer_to_image(raw, chunk, image, Use::COPY_TO.layout(), regions) };
                    commands.transition(image, Use::COPY_TO, Use::TEXTURE);
                }
            }
        }
        self.fills.iter().for_each(|&(image, aspect, value)| fill(commands, image, aspect, value));
        commands.barrier(Use::COPY_TO, Use::GEOMETRY.or(Use::TABLE));
        self.bytes
    }

    /// Forgets what has been recorded and submitted. `garbage` is that submission's.
    pub(crate) fn submitted(&mut self, garbage: &mut Garbage) {
        self.copies.clear();
        self.fills.clear();
        self.bytes = 0;
        garbage.extend(self.chunks.drain(..));
    }
}

fn fill(commands: Commands<'_>, image: vk::Image, aspect: vk::ImageAspectFlags, value: f32) {
    let (Commands { device, raw }, layout) = (commands, Use::COPY_TO.layout());
    let all = vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(1);
    let all = [all.layer_count(vk::REMAINING_ARRAY_LAYERS)];
    commands.transition_aspect(image, aspect, Use::NOTHING, Use::COPY_TO);
    if aspect == vk::ImageAspectFlags::DEPTH {
        let depth = vk::ClearDepthStencilValue { depth: value, stencil: 0 };
        // SAFETY: the image is in this layout, holds depth, and outlives the submission.
        unsafe { device.cmd_clear_depth_stencil_image(raw, image, layout, &depth, &all) };
    } else {
        // SAFETY: as above; it holds colours that are not compressed.
        unsafe { device.cmd_clear_color_image(raw, image, layout, &vk::ClearColorValue { float32: [value; 4] }, &all) };
    }
    commands.transition_aspect(image, aspect, Use::COPY_TO, Use::TEXTURE);
}
