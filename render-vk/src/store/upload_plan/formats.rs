//! What Vulkan calls a format and a swizzle.

use ash::vk;
use kulisse_resource::PixelFormat;
use kulisse_resource::render::Swizzle;

use crate::VulkanError;
use crate::error::Result;

/// Vulkan requires linear filtering of all these, given the feature or the extension of their family.
pub(super) fn vulkan_format(format: PixelFormat) -> Result<vk::Format> {
    use {PixelFormat::*, vk::Format as F};
    Ok(match format {
        Rgba8 => F::R8G8B8A8_UNORM,
        Rgba16Float => F::R16G16B16A16_SFLOAT,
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

/// The format that decodes the same texels as sRGB. Those with one or two channels, a sign or floats have none.
pub(super) fn srgb_twin(format: vk::Format) -> Option<vk::Format> {
    use vk::Format as F;
    let distance = match format {
        F::R8G8B8A8_UNORM => return Some(F::R8G8B8A8_SRGB),
        F::BC1_RGB_UNORM_BLOCK | F::BC1_RGBA_UNORM_BLOCK | F::BC2_UNORM_BLOCK | F::BC3_UNORM_BLOCK => 1,
        F::BC7_UNORM_BLOCK => 1,
        _ if (F::ETC2_R8G8B8_UNORM_BLOCK..=F::ETC2_R8G8B8A8_UNORM_BLOCK).contains(&format) => 1,
        _ if (F::ASTC_4X4_UNORM_BLOCK..=F::ASTC_12X12_UNORM_BLOCK).contains(&format) => 1,
        _ if (F::PVRTC1_2BPP_UNORM_BLOCK_IMG..=F::PVRTC2_4BPP_UNORM_BLOCK_IMG).contains(&format) => 4,
        _ => return None,
    };
    Some(F::from_raw(format.as_raw() + distance))
}

pub(super) fn components(swizzle: Swizzle) -> Result<vk::ComponentMapping> {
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
