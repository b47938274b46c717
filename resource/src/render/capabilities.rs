//! What a device can do, as far as content cares.

use crate::PixelFormat;

crate::keywords! {
    /// A family of block-compressed texture formats.
    #[non_exhaustive]
    pub enum Compression {
        /// BC1 to BC7.
        Bc = "bc",
        /// PVRTC.
        Pvrtc = "pvrtc",
        /// ETC2 and EAC.
        Etc2 = "etc2",
        /// ASTC, in low dynamic range.
        Astc = "astc",
    }
}

/// What a device can do.
///
/// The default stands in where there is no device: a desktop GPU with BC and textures of 16,384 texels a side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Capabilities {
    /// The most texels along one side of a texture.
    pub max_texture_side: u32,
    /// The highest degree of anisotropic filtering; 1 for none.
    pub max_anisotropy: f32,
    compression: u8,
}

impl Default for Capabilities {
    fn default() -> Self {
        Self { max_texture_side: 16_384, max_anisotropy: 16.0, compression: 0 }.with(Compression::Bc, true)
    }
}

impl Capabilities {
    /// The same, with or without a family of formats.
    #[must_use]
    pub fn with(self, family: Compression, supported: bool) -> Self {
        let others = self.compression & !(1 << family as u8);
        Self { compression: others | u8::from(supported) << family as u8, ..self }
    }

    /// Whether the device samples a family of formats as it is.
    pub fn has(&self, family: Compression) -> bool {
        self.compression & 1 << family as u8 != 0
    }

    /// Whether an image in this format can be uploaded as it is. Loaders decode the others.
    pub fn can_sample(&self, format: PixelFormat) -> bool {
        format == PixelFormat::Rgba8 || self.has(Compression::Bc)
    }
}
