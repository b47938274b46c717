//! BC1 to BC7, and their decoding for a device that cannot sample them.

use ktx2::Format;
use kulisse_resource::{Diagnostic, PixelFormat};

use crate::image::damaged;

pub(super) struct Blocks {
    pub(super) format: PixelFormat,
    codec: dds::Format,
}

impl Blocks {
    pub(super) fn of(format: Format) -> Option<Self> {
        use {PixelFormat as Ours, dds::Format as Codec};
        let (format, codec) = match format {
            Format::BC1_RGB_UNORM_BLOCK | Format::BC1_RGB_SRGB_BLOCK => (Ours::Bc1Rgb, Codec::BC1_UNORM),
            Format::BC1_RGBA_UNORM_BLOCK | Format::BC1_RGBA_SRGB_BLOCK => (Ours::Bc1Rgba, Codec::BC1_UNORM),
            Format::BC2_UNORM_BLOCK | Format::BC2_SRGB_BLOCK => (Ours::Bc2, Codec::BC2_UNORM),
            Format::BC3_UNORM_BLOCK | Format::BC3_SRGB_BLOCK => (Ours::Bc3, Codec::BC3_UNORM),
            Format::BC4_UNORM_BLOCK => (Ours::Bc4, Codec::BC4_UNORM),
            Format::BC4_SNORM_BLOCK => (Ours::Bc4Signed, Codec::BC4_SNORM),
            Format::BC5_UNORM_BLOCK => (Ours::Bc5, Codec::BC5_UNORM),
            Format::BC5_SNORM_BLOCK => (Ours::Bc5Signed, Codec::BC5_SNORM),
            Format::BC6H_UFLOAT_BLOCK => (Ours::Bc6h, Codec::BC6H_UF16),
            Format::BC6H_SFLOAT_BLOCK => (Ours::Bc6hSigned, Codec::BC6H_SF16),
            Format::BC7_UNORM_BLOCK | Format::BC7_SRGB_BLOCK => (Ours::Bc7, Codec::BC7_UNORM),
            _ => return None,
        };
        Some(Self { format, codec })
    }

    /// Decodes every surface of a level.
    pub(super) fn decode(&self, mut stored: &[u8], sides: [u32; 3], pixels: &mut [[u8; 4]]) -> Result<(), Diagnostic> {
        let [width, height, _] = sides;
        for surface in pixels.chunks_exact_mut(width as usize * height as usize) {
            let size = dds::Size::new(width, height);
            let view = dds::ImageViewMut::new(surface.as_flattened_mut(), size, dds::ColorFormat::RGBA_U8);
            let view = view.ok_or_else(|| damaged("KTX2", "a level is too large"))?;
            dds::decode(&mut stored, view, self.codec, &<_>::default()).map_err(|error| damaged("KTX2", error))?;
        }
        // The codec fills absent channels in its own way, and these pixels must look like the blocks on a GPU.
        let channels = match self.format {
            PixelFormat::Bc4 | PixelFormat::Bc4Signed => 1,
            PixelFormat::Bc5 | PixelFormat::Bc5Signed => 2,
            PixelFormat::Bc1Rgb => 3,
            _ => return Ok(()),
        };
        pixels.iter_mut().for_each(|pixel| pixel[channels..].copy_from_slice(&super::texels::ABSENT[channels..]));
        Ok(())
    }
}
