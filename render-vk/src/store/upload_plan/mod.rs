//! The Vulkan format of a texture, and the copies that fill it. Nothing here touches a device, so it is tested for
//! GPUs that are not at hand.

use std::borrow::Cow;

use ash::vk;
use kulisse_resource::render::{Capabilities, Swizzle, Texture, TextureKind, texture_levels};
use kulisse_resource::value::Keyword;
use kulisse_resource::{Encoding, Image, ImageLayout, PixelFormat};

use crate::VulkanError;
use crate::error::Result;

pub(crate) struct UploadPlan<'a> {
    pub format: vk::Format,
    pub components: vk::ComponentMapping,
    pub levels: Vec<Cow<'a, [u8]>>,
    /// One for each level, with the levels end to end. Each is a whole number of blocks, so each begins aligned.
    pub regions: Vec<vk::BufferImageCopy>,
    /// Its format can only store invisible texels as black, so the shader must divide that out.
    pub premultiplied: bool,
}

impl<'a> UploadPlan<'a> {
    pub(crate) fn new(capabilities: &Capabilities, image: &'a Image, texture: &Texture) -> Result<Self> {
        let layout @ &ImageLayout { format, width, height, .. } = image.layout();
        let most = capabilities.max_texture_side;
        if !capabilities.can_sample(format) {
            let cause =
                format!("the device cannot sample {}: load it with the device's capabilities", format.keyword());
            return Err(VulkanError::Unsupported(cause));
        } else if width.max(height) > most {
            let cause = format!("a texture of {width}x{height} is too large: the device allows {most} texels a side");
            return Err(VulkanError::Unsupported(cause));
        }

        let stored = if let Encoding::Format(stored) = image.encoding() { stored } else { format };
        let (mut levels, mut vulkan) = (levels(image, texture)?, vulkan_format(format)?);
        if format == PixelFormat::Rgba8 && stored.is_signed() {
            levels.iter_mut().for_each(|level| make_signed(level.to_mut(), stored.channels()));
            vulkan = vk::Format::R8G8B8A8_SNORM;
        }
        let mut components = components(texture.swizzle)?;
        // Vulkan has PVRTC only with alpha.
        if matches!(format, PixelFormat::Pvrtc2BppRgb | PixelFormat::Pvrtc4BppRgb) {
            components.a = vk::ComponentSwizzle::ONE;
        }
        let has_holes = matches!(stored, PixelFormat::Bc1Rgba | PixelFormat::Etc2RgbA1);
        let (regions, premultiplied) = (
            regions(layout, &levels, if texture.kind == TextureKind::Cube { 6 } else { 1 }),
            has_holes && texture.swizzle.keeps_color_and_alpha(),
        );
        Ok(Self { format: vulkan, components, levels, regions, premultiplied })
    }

    pub(crate) fn swizzles(&self) -> bool {
        let vk::ComponentMapping { r, g, b, a } = self.components;
        [r, g, b, a] != [vk::ComponentSwizzle::IDENTITY; 4]
    }
}

/// The texels of each level; for a cube, those of its faces end to end.
fn levels<'a>(image: &'a Image, texture: &Texture) -> Result<Vec<Cow<'a, [u8]>>> {
    if texture.kind != TextureKind::Cube {
        return Ok(texture_levels(image, texture));
    }
    let mut levels: Vec<Cow<'_, [u8]>> = Vec::new();
    for face in 0..6 {
        let face = image.face(face).ok_or_else(|| VulkanError::Unsupported("a cube map needs six faces".into()))?;
        let of_face = texture_levels(&face, texture);
        levels.resize(of_face.len(), Cow::default());
        levels.iter_mut().zip(of_face).for_each(|(level, texels)| level.to_mut().extend_from_slice(&texels));
    }
    Ok(levels)
}

fn regions(layout: &ImageLayout, levels: &[Cow<'_, [u8]>], faces: u32) -> Vec<vk::BufferImageCopy> {
    let (mut offset, color) = (0, vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR));
    let region = |(level, texels): (u32, &Cow<'_, [u8]>)| {
        let ([width, height, _], start) = (layout.level_size(level), offset);
        offset += texels.len() as u64;
        vk::BufferImageCopy::default()
            .buffer_offset(start)
            .image_subresource(color.layer_count(faces).mip_level(level))
            .image_extent(vk::Extent3D { width, height, depth: 1 })
    };
    (0..).zip(levels).map(region).collect()
}

/// Takes texels that were spread over 0 to 255 back to -1 to 1, as their blocks would be sampled.
fn make_signed(texels: &mut [u8], channels: usize) {
    for texel in texels.as_chunks_mut::<4>().0 {
        let spread = texel.map(|value| ((i32::from(value) * 254 + 127) / 255 - 127) as u8);
        *texel =
            std::array::from_fn(|channel| if channel < channels { spread[channel] } else { [0, 0, 0, 127][channel] });
    }
}

/// Vulkan requires linear filtering of all these, given the feature or the extension of their family.
fn vulkan_format(format: PixelFormat) -> Result<vk::Format> {
    use {PixelFormat::*, vk::Format as F};
    Ok(match format {
        Rgba8 => F::R8G8B8A8_UNORM,
        Bc1Rgb => F::BC1_RGB_UNORM_BLOCK,
        Bc1Rgba => F::BC1_RGBA_UNORM_BLOCK,
        Bc2 => F::BC2_UNORM_BLOCK,
        Bc3 => F::BC3_UNORM_BLOCK,
        Bc4 => F::BC4_UNORM_BLOCK,
        Bc4Signed => F::BC4_SNORM_BLOCK,
        Bc5 => F::BC5_UNORM_BLOCK,
        Bc5Signed => F::BC5_SNORM_BLOCK,
        Bc6h => F::BC6H_UFLOAT_BLOCK,
        Bc6hSigned => F::BC6H_SFLOAT_BLOCK,
        Bc7 => F::BC7_UNORM_BLOCK,
        Pvrtc2BppRgb | Pvrtc2BppRgba => F::PVRTC1_2BPP_UNORM_BLOCK_IMG,
        Pvrtc4BppRgb | Pvrtc4BppRgba => F::PVRTC1_4BPP_UNORM_BLOCK_IMG,
        PvrtcII2Bpp => F::PVRTC2_2BPP_UNORM_BLOCK_IMG,
        PvrtcII4Bpp => F::PVRTC2_4BPP_UNORM_BLOCK_IMG,
        Etc1 | Etc2Rgb => F::ETC2_R8G8B8_UNORM_BLOCK,
        Etc2RgbA1 => F::ETC2_R8G8B8A1_UNORM_BLOCK,
        Etc2Rgba => F::ETC2_R8G8B8A8_UNORM_BLOCK,
        EacR11 => F::EAC_R11_UNORM_BLOCK,
        EacR11Signed => F::EAC_R11_SNORM_BLOCK,
        EacRg11 => F::EAC_R11G11_UNORM_BLOCK,
        EacRg11Signed => F::EAC_R11G11_SNORM_BLOCK,
        Astc4x4 => F::ASTC_4X4_UNORM_BLOCK,
        Astc5x4 => F::ASTC_5X4_UNORM_BLOCK,
        Astc5x5 => F::ASTC_5X5_UNORM_BLOCK,
        Astc6x5 => F::ASTC_6X5_UNORM_BLOCK,
        Astc6x6 => F::ASTC_6X6_UNORM_BLOCK,
        Astc8x5 => F::ASTC_8X5_UNORM_BLOCK,
        Astc8x6 => F::ASTC_8X6_UNORM_BLOCK,
        Astc8x8 => F::ASTC_8X8_UNORM_BLOCK,
        Astc10x5 => F::ASTC_10X5_UNORM_BLOCK,
        Astc10x6 => F::ASTC_10X6_UNORM_BLOCK,
        Astc10x8 => F::ASTC_10X8_UNORM_BLOCK,
        Astc10x10 => F::ASTC_10X10_UNORM_BLOCK,
        Astc12x10 => F::ASTC_12X10_UNORM_BLOCK,
        Astc12x12 => F::ASTC_12X12_UNORM_BLOCK,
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

#[cfg(test)]
mod tests;
