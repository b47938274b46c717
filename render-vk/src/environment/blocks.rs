//! Has the device decode compressed blocks, by a blit into floats that are then read back.

use std::sync::Arc;

use ash::vk::{self, ImageUsageFlags as Usage};
use glam::UVec2;
use gpu_allocator::MemoryLocation;
use kulisse_resource::render::{Mipmaps, TextureKind};
use kulisse_resource::value::Keyword;
use kulisse_resource::{Color, ImageLayout, PixelFormat};

use crate::error::{Attempt, Result};
use crate::gpu::{Buffer, Commands, Device, Image, ImageShape, Submissions, Use};
use crate::renderer::finish;
use crate::store::{UploadPlan, Uploads};

pub(crate) struct Decoder<'a> {
    pub device: &'a Arc<Device>,
    pub submissions: &'a mut Submissions,
    pub uploads: &'a mut Uploads,
}

impl Decoder<'_> {
    /// The first picture of an image, or its six faces, as linear light. It waits for the device.
    pub(super) fn decode(self, image: &kulisse_resource::Image) -> Result<kulisse_resource::Image> {
        let (Self { device, submissions, uploads }, whole) = (self, image.layout());
        let mut layout = ImageLayout::new(PixelFormat::Rgba16Float, whole.width, whole.height);
        layout.faces = whole.faces;
        let mut texture = super::texture(if whole.faces == 6 { TextureKind::Cube } else { TextureKind::Flat });
        texture.mipmaps = Mipmaps::None;
        let plan = UploadPlan::new(&device.adapter.info.capabilities, image, &texture)?;
        // SAFETY: the adapter came from this instance.
        let abilities =
            unsafe { device.instance.raw.get_physical_device_format_properties(device.adapter.raw, plan.format) };
        // Vulkan promises it for all but PVRTC.
        if !abilities.optimal_tiling_features.contains(vk::FormatFeatureFlags::BLIT_SRC) {
            let cause = format!("the device cannot make an environment of {}", whole.format.keyword());
            return Err(crate::VulkanError::Unsupported(cause));
        }

        let new = |format| {
            let shape =
                ImageShape { form: plan.form, ..ImageShape::color(format, UVec2::new(whole.width, whole.height)) };
            Image::new(device, c"environment source", shape, Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST)
        };
        let (blocks, floats) = (new(plan.format)?, new(vk::Format::R16G16B16A16_SFLOAT)?);
        let (bytes, usage) = (layout.level_bytes(0) as usize, vk::BufferUsageFlags::TRANSFER_DST);
        let mut readback = Buffer::new(device, c"environment readback", bytes, usage, MemoryLocation::GpuToCpu)?;
        uploads.image(&blocks, &plan)?;
        let record = |commands: Commands<'_>| copy(commands, [&blocks, &floats], &readback, plan.regions[0]);
        let done = finish(submissions, uploads, &record);
        let data = done.map(|()| readback.bytes().to_vec());
        // After a failure, the uploads or a submission may still name them.
        submissions.garbage.extend([blocks, floats]);
        submissions.garbage.extend([readback]);

        let stored = kulisse_resource::Image::new(layout, data?).to("decode an environment")?;
        if whole.format.is_float() {
            return Ok(stored);
        }
        let lights = stored.floats().map(|texel| texel.map(Color::decode_srgb));
        kulisse_resource::Image::from_floats(layout, lights).to("decode an environment")
    }
}

fn copy(commands: Commands<'_>, [blocks, floats]: [&Image; 2], buffer: &Buffer, all: vk::BufferImageCopy) {
    let (Commands { device, raw }, size) = (commands, blocks.size());
    let corners = [vk::Offset3D::default(), vk::Offset3D { x: size.x as i32, y: size.y as i32, z: 1 }];
    let blit = vk::ImageBlit::default().src_offsets(corners).dst_offsets(corners);
    let blit = [blit.src_subresource(all.image_subresource).dst_subresource(all.image_subresource)];
    let (from, to) = (Use::COPY_FROM.layout(), Use::COPY_TO.layout());
    commands.transition(blocks.raw(), Use::TEXTURE, Use::COPY_FROM);
    commands.transition(floats.raw(), Use::NOTHING, Use::COPY_TO);
    // SAFETY: the images have this size and these layouts, and their formats can be blitted from and to.
    unsafe { device.cmd_blit_image(raw, blocks.raw(), from, floats.raw(), to, &blit, vk::Filter::NEAREST) };
    commands.transition(floats.raw(), Use::COPY_TO, Use::COPY_FROM);
    // SAFETY: the image is in this layout, and the buffer has room for all of it.
    unsafe { device.cmd_copy_image_to_buffer(raw, floats.raw(), from, buffer.raw(), &[all]) };
    commands.barrier(Use::COPY_TO, Use::HOST_READ);
}
