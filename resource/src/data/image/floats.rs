//! Images of half floats, and the way from them to bytes.

use glam::Vec4;
use half::f16;

use super::{Encoding, Image, ImageError, ImageLayout, PixelFormat};
use crate::Color;

/// A texel of [`PixelFormat::Rgba16Float`].
pub(crate) type Halves = [u8; 8];

/// Keeps one bad texel from spreading through every mean that it is part of.
fn finite(texel: Vec4) -> Vec4 {
    let most = Vec4::splat(f16::MAX.to_f32_const());
    Vec4::select(texel.is_nan_mask(), Vec4::ZERO, texel).clamp(-most, most)
}

pub(crate) fn packed(texel: Vec4) -> Halves {
    bytemuck::cast(finite(texel).to_array().map(|value| f16::from_f32(value).to_le_bytes()))
}

pub(crate) fn unpacked(texel: Halves) -> Vec4 {
    finite(bytemuck::cast::<_, [[u8; 2]; 4]>(texel).map(|half| f16::from_le_bytes(half).to_f32()).into())
}

impl Image {
    /// An image of this shape in [`PixelFormat::Rgba16Float`]. NaN becomes 0, and nothing goes beyond ±65,504.
    ///
    /// ```
    /// # use kulisse_resource::{Image, ImageLayout, PixelFormat, glam::Vec4};
    /// let layout = ImageLayout::new(PixelFormat::Rgba16Float, 1, 1);
    /// let image = Image::from_floats(layout, [Vec4::new(2.5, 1e9, f32::NAN, 1.0)])?;
    /// assert_eq!(image.floats().next(), Some(Vec4::new(2.5, 65_504.0, 0.0, 1.0)));
    /// # Ok::<(), kulisse_resource::ImageError>(())
    /// ```
    pub fn from_floats(layout: ImageLayout, texels: impl IntoIterator<Item = Vec4>) -> Result<Self, ImageError> {
        let texels: Vec<_> = texels.into_iter().map(packed).collect();
        Self::new(layout.with_format(PixelFormat::Rgba16Float), texels.into_flattened())
    }

    /// All texels, made finite, if it is in [`PixelFormat::Rgba16Float`]; otherwise none.
    pub fn floats(&self) -> impl ExactSizeIterator<Item = Vec4> + Clone {
        let bytes = if self.layout.format == PixelFormat::Rgba16Float { &*self.data } else { &[] };
        bytes.as_chunks().0.iter().copied().map(unpacked)
    }

    /// The light of an image in [`PixelFormat::Rgba16Float`] as sRGB in [`PixelFormat::Rgba8`], cut off at white.
    ///
    /// Any other image gives `None`.
    pub fn floats_as_srgb(&self) -> Option<Self> {
        let bytes = |light: Vec4| {
            let [r, g, b] = light.truncate().to_array().map(Color::encode_srgb);
            [r, g, b, light.w].map(|share| (share * 255.0 + 0.5) as u8)
        };
        (self.layout.format == PixelFormat::Rgba16Float).then(|| Self {
            layout: self.layout.with_format(PixelFormat::Rgba8),
            data: self.floats().map(bytes).collect::<Vec<_>>().into_flattened(),
            encoding: Encoding::Format(PixelFormat::Rgba8),
            ..*self
        })
    }
}
