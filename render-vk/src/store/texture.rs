//! A texture on the device.

use std::sync::Arc;

use ash::vk;
use glam::UVec2;
use kulisse_resource::render::{Swizzle, Texture};
use kulisse_resource::{ImageLayout, PixelFormat};

use super::sampling::TextureSet;
use super::{Sampling, Uploads, levels};
use crate::VulkanError;
use crate::error::Result;
use crate::gpu::{Device, Image, ImageShape};
use crate::pipeline::SetLayout;

pub(crate) struct GpuTexture {
    set: TextureSet,
    _image: Image,
    /// Its format can only store invisible texels as black, so the shader must divide that out.
    pub premultiplied: bool,
}

impl GpuTexture {
    pub(crate) fn new(
        device: &Arc<Device>,
        uploads: &mut Uploads,
        sampling: &mut Sampling,
        layout: &SetLayout,
        source: &kulisse_resource::Image,
        texture: &Texture,
    ) -> Result<Self> {
        check(device, source.layout(), texture.swizzle)?;
        let &ImageLayout { format, width, height, .. } = source.layout();
        let levels = levels::of(source, texture);
        let shape = ImageShape {
            levels: levels.len() as u32,
            components: components(texture.swizzle)?,
            ..ImageShape::color(vulkan_format(format)?, UVec2::new(width, height))
        };
        let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST;
        let image = Image::new(device, c"texture", shape, usage)?;
        let set = sampling.describe(device, layout, &image, &texture.sampler)?;
        uploads.image(&image, &levels)?;
        let premultiplied = format == PixelFormat::Bc1Rgba && levels::shows_color_with_alpha(texture.swizzle);
        Ok(Self { set, _image: image, premultiplied })
    }

    pub(crate) fn set(&self) -> vk::DescriptorSet {
        self.set.raw
    }
}

fn check(device: &Device, &ImageLayout { format, width, height, .. }: &ImageLayout, swizzle: Swizzle) -> Result<()> {
    let capabilities = &device.adapter.info.capabilities;
    let most = capabilities.max_texture_side;
    let swizzles = device.adapter.subset.is_none_or(|subset| subset.image_view_format_swizzle == vk::TRUE);
    Err(VulkanError::Unsupported(if !capabilities.can_sample(format) {
        format!("the device cannot sample {format:?} textures: decode the image to RGBA8 first")
    } else if width.max(height) > most {
        format!("a texture of {width}x{height} is too large: the device allows {most} texels a side")
    } else if swizzle != Swizzle::Rgba && !swizzles {
        format!("the device cannot read a texture's channels as {swizzle:?}")
    } else {
        return Ok(());
    }))
}

/// Vulkan requires linear filtering of all these, given the feature for BC.
fn vulkan_format(format: PixelFormat) -> Result<vk::Format> {
    Ok(match format {
        PixelFormat::Rgba8 => vk::Format::R8G8B8A8_UNORM,
        PixelFormat::Bc1Rgb => vk::Format::BC1_RGB_UNORM_BLOCK,
        PixelFormat::Bc1Rgba => vk::Format::BC1_RGBA_UNORM_BLOCK,
        PixelFormat::Bc2 => vk::Format::BC2_UNORM_BLOCK,
        PixelFormat::Bc3 => vk::Format::BC3_UNORM_BLOCK,
        PixelFormat::Bc4 => vk::Format::BC4_UNORM_BLOCK,
        PixelFormat::Bc4Signed => vk::Format::BC4_SNORM_BLOCK,
        PixelFormat::Bc5 => vk::Format::BC5_UNORM_BLOCK,
        PixelFormat::Bc5Signed => vk::Format::BC5_SNORM_BLOCK,
        PixelFormat::Bc6h => vk::Format::BC6H_UFLOAT_BLOCK,
        PixelFormat::Bc6hSigned => vk::Format::BC6H_SFLOAT_BLOCK,
        PixelFormat::Bc7 => vk::Format::BC7_UNORM_BLOCK,
        other => return Err(VulkanError::unknown("pixel format", other)),
    })
}

fn components(swizzle: Swizzle) -> Result<vk::ComponentMapping> {
    use vk::ComponentSwizzle as C;
    let [r, g, b, a] = match swizzle {
        Swizzle::Rgba => [C::IDENTITY; 4],
        Swizzle::Rgb => [C::R, C::G, C::B, C::ONE],
        Swizzle::RedGreen => [C::R, C::G, C::ZERO, C::ONE],
        Swizzle::Red => [C::R, C::ZERO, C::ZERO, C::ONE],
        Swizzle::Luminance => [C::R, C::R, C::R, C::ONE],
        Swizzle::LuminanceAlpha => [C::R, C::R, C::R, C::A],
        Swizzle::Alpha => [C::ZERO, C::ZERO, C::ZERO, C::A],
        other => return Err(VulkanError::unknown("swizzle", other)),
    };
    Ok(vk::ComponentMapping { r, g, b, a })
}
