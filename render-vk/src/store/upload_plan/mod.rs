//! The Vulkan format of a texture, and the copies that fill it. Nothing here touches a device, so it is tested for
//! GPUs that are not at hand.

mod formats;

use std::borrow::Cow;

use ash::vk;
use kulisse_resource::render::{Capabilities, Mipmaps, Texture, TextureKind, texture_levels};
use kulisse_resource::value::Keyword;
use kulisse_resource::{Encoding, Image, ImageLayout, PixelFormat};

use self::formats::{components, srgb_twin, vulkan_format};
use crate::VulkanError;
use crate::error::{Attempt, Result};
use crate::gpu::Form;

/// What the samples of a texture stand for, as far as the metallic-roughness program cares.
#[derive(Clone, Copy, Default)]
pub(crate) struct Texels {
    /// It holds floats or decodes sRGB.
    pub are_light: bool,
    pub lack_blue: bool,
    pub are_signed: bool,
}

pub(crate) struct UploadPlan<'a> {
    pub format: vk::Format,
    pub form: Form,
    pub components: vk::ComponentMapping,
    pub levels: Vec<Cow<'a, [u8]>>,
    /// One for each level, with the levels end to end. Each is a whole number of blocks, so each begins aligned.
    pub regions: Vec<vk::BufferImageCopy>,
    /// Its format can only store invisible texels as black, so the shader must divide that out.
    pub premultiplied: bool,
    pub texels: Texels,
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
        let form = match texture.kind {
            TextureKind::Cube => Form::Cube,
            TextureKind::Volume => Form::Volume { slices: layout.depth },
            TextureKind::Array => Form::Array { layers: layout.layers },
            _ => Form::Flat,
        };
        let (mut levels, mut vulkan) = (levels(image, texture, form)?, vulkan_format(format)?);
        if format == PixelFormat::Rgba8 && stored.is_signed() {
            levels.iter_mut().for_each(|level| make_signed(level.to_mut(), stored.channels()));
            vulkan = vk::Format::R8G8B8A8_SNORM;
        }
        // What was decoded from blocks is read as the blocks would be.
        let decodes_srgb = texture.decodes_srgb && srgb_twin(vulkan_format(stored)?).is_some();
        if decodes_srgb {
            vulkan = srgb_twin(vulkan).unwrap_or(vulkan);
        }
        let mut components = components(texture.swizzle)?;
        // Vulkan has PVRTC only with alpha.
        if matches!(format, PixelFormat::Pvrtc2BppRgb | PixelFormat::Pvrtc4BppRgb) {
            components.a = vk::ComponentSwizzle::ONE;
        }
        let has_holes = matches!(stored, PixelFormat::Bc1Rgba | PixelFormat::Etc2RgbA1);
        let (regions, premultiplied) =
            (regions(layout, &levels, form), has_holes && texture.swizzle.keeps_color_and_alpha());
        let (are_light, are_signed) = (decodes_srgb || format.is_float(), stored.is_signed() && !format.is_float());
        let texels = Texels { are_light, lack_blue: stored.channels() < 3, are_signed };
        Ok(Self { format: vulkan, form, components, levels, regions, premultiplied, texels })
    }

    pub(crate) fn swizzles(&self) -> bool {
        let vk::ComponentMapping { r, g, b, a } = self.components;
        [r, g, b, a] != [vk::ComponentSwizzle::IDENTITY; 4]
    }
}

/// The texels of each level, with its faces, layers or slices end to end.
fn levels<'a>(image: &'a Image, texture: &Texture, form: Form) -> Result<Vec<Cow<'a, [u8]>>> {
    match form {
        Form::Flat => Ok(texture_levels(image, texture)),
        Form::Cube => {
            let lacking = || VulkanError::Unsupported("a cube map needs six faces".into());
            joined_levels((0..6).map(|face| image.face(face).ok_or_else(lacking)), texture)
        }
        Form::Array { layers } => joined_levels((0..layers).map(|index| layer(image, index)), texture),
        Form::Volume { .. } => {
            let (layout, count) = (image.layout(), if texture.mipmaps == Mipmaps::None { 1 } else { u32::MAX });
            let bytes = |level| (layout.surface_bytes(level) * u64::from(layout.level_size(level)[2])) as usize;
            Ok((0..count).map_while(|level| Some(image.level(level)?[..bytes(level)].into())).collect())
        }
    }
}

fn joined_levels(pictures: impl Iterator<Item = Result<Image>>, texture: &Texture) -> Result<Vec<Cow<'static, [u8]>>> {
    let mut levels: Vec<Cow<'_, [u8]>> = Vec::new();
    for picture in pictures {
        let picture = picture?;
        let of_picture = texture_levels(&picture, texture);
        levels.resize(of_picture.len(), Cow::default());
        levels.iter_mut().zip(of_picture).for_each(|(level, texels)| level.to_mut().extend_from_slice(&texels));
    }
    Ok(levels)
}

/// The first surface of a layer, with its levels.
fn layer(image: &Image, layer: u32) -> Result<Image> {
    let whole = image.layout();
    let mut flat = ImageLayout::new(whole.format, whole.width, whole.height);
    flat.levels = whole.levels.min(flat.full_levels());
    let surface =
        |level| image.surfaces(level).nth(layer as usize * (whole.faces * whole.level_size(level)[2]) as usize);
    let texels = (0..flat.levels).filter_map(surface).collect::<Vec<_>>().concat();
    let layer = Image::new(flat, texels).to("take a layer from an image")?;
    Ok(layer.with_encoding(image.encoding()).with_hidden_color_kept(image.keeps_hidden_color()))
}

fn regions(layout: &ImageLayout, levels: &[Cow<'_, [u8]>], form: Form) -> Vec<vk::BufferImageCopy> {
    let (mut offset, color) = (0, vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR));
    let region = |(level, texels): (u32, &Cow<'_, [u8]>)| {
        let ([width, height, _], start) = (layout.level_size(level), offset);
        offset += texels.len() as u64;
        vk::BufferImageCopy::default()
            .buffer_offset(start)
            .image_subresource(color.layer_count(form.layers()).mip_level(level))
            .image_extent(vk::Extent3D { width, height, depth: (form.slices() >> level).max(1) })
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

#[cfg(test)]
mod tests;
