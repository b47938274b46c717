//! What a device can do, as far as content cares, and the path that a texture therefore takes.

use std::fmt;

use crate::conditions::GpuFamily;
use crate::value::Keyword;
use crate::{Encoding, PixelFormat};

crate::keywords! {
    /// A family of block-compressed texture formats.
    #[non_exhaustive]
    pub enum Compression {
        /// BC1 to BC7.
        Bc = "bc",
        /// PVRTC, in both generations.
        Pvrtc = "pvrtc",
        /// ETC1, ETC2 and EAC.
        Etc2 = "etc2",
        /// ASTC, in low dynamic range.
        Astc = "astc",
    }
}

impl Compression {
    /// What `includeForFeatures` calls it.
    pub const fn feature(self) -> &'static str {
        match self {
            Self::Bc => "TEXTURE_COMPRESSION_BC",
            Self::Pvrtc => "TEXTURE_COMPRESSION_PVRTC",
            Self::Etc2 => "TEXTURE_COMPRESSION_ETC2",
            Self::Astc => "TEXTURE_COMPRESSION_ASTC",
        }
    }
}

/// What a device can do.
///
/// The default stands in where there is no device: a generic desktop GPU with BC and textures of 16,384 texels a side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Capabilities {
    /// What `includeForGpus` is held against.
    pub family: GpuFamily,
    /// The most texels along one side of a texture.
    pub max_texture_side: u32,
    /// The highest degree of anisotropic filtering; 1 for none.
    pub max_anisotropy: f32,
    /// It is a program on the processor, so what GPUs do almost for free is better left off.
    pub is_software: bool,
    compression: u8,
}

/// How an image gets from its file to a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TexturePath {
    /// As it is.
    Native,
    /// Turned into these blocks.
    Transcode(PixelFormat),
    /// [Decoded](PixelFormat::decoded) on the CPU.
    Decode,
    /// Not at all: the device lacks the format, and there is no decoder for it.
    Refuse,
}

impl Default for Capabilities {
    fn default() -> Self {
        let family = GpuFamily::Generic;
        Self { family, max_texture_side: 16_384, max_anisotropy: 16.0, is_software: false, compression: 0 }
            .with(Compression::Bc, true)
    }
}

impl Capabilities {
    /// The same, with or without a family of formats.
    #[must_use]
    pub fn with(self, family: Compression, supported: bool) -> Self {
        let others = self.compression & !(1 << family as u8);
        Self { compression: others | u8::from(supported) << family as u8, ..self }
    }

    /// The same, with or without every family of formats.
    #[must_use]
    pub fn with_all(self, supported: bool) -> Self {
        Compression::VALUES.iter().fold(self, |capabilities, &family| capabilities.with(family, supported))
    }

    /// Whether the device samples a family of formats as it is.
    pub fn has(&self, family: Compression) -> bool {
        self.compression & 1 << family as u8 != 0
    }

    /// Whether an image in this format can be uploaded as it is.
    pub fn can_sample(&self, format: PixelFormat) -> bool {
        format.family().is_none_or(|family| self.has(family))
    }

    /// The first path that the device allows for an image of this size. Loaders carry it out.
    ///
    /// ```
    /// # use kulisse_resource::{Encoding, PixelFormat, render::*};
    /// let desktop = Capabilities::default();
    /// assert_eq!(desktop.path(Encoding::Format(PixelFormat::Astc6x6), 64, 64), TexturePath::Decode);
    /// assert_eq!(desktop.path(Encoding::Uastc { alpha: true }, 64, 64), TexturePath::Transcode(PixelFormat::Bc7));
    /// ```
    pub fn path(&self, encoding: Encoding, width: u32, height: u32) -> TexturePath {
        use PixelFormat::*;
        let [etc, pvrtc] = if encoding.has_alpha() { [Etc2Rgba, Pvrtc4BppRgba] } else { [Etc1, Pvrtc4BppRgb] };
        // Each mode of Basis is a subset of its first choice, and PVRTC loses the most.
        let choices = match encoding {
            Encoding::Format(format) if self.can_sample(format) => return TexturePath::Native,
            Encoding::Format(PvrtcII2Bpp | PvrtcII4Bpp) => return TexturePath::Refuse,
            Encoding::Format(_) => return TexturePath::Decode,
            Encoding::Etc1s { .. } => [etc, Bc7, Astc4x4, pvrtc],
            Encoding::Uastc { .. } => [Astc4x4, Bc7, etc, pvrtc],
        };
        let fits = |format: PixelFormat| !format.needs_powers_of_two() || width == height && width.is_power_of_two();
        let best = choices.into_iter().find(|&format| self.can_sample(format) && fits(format));
        best.map_or(TexturePath::Decode, TexturePath::Transcode)
    }
}

impl fmt::Display for TexturePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Native => f.write_str("uploaded as it is"),
            Self::Transcode(format) => write!(f, "transcoded to {}", format.keyword()),
            Self::Decode => f.write_str("decoded on the CPU"),
            Self::Refuse => f.write_str("refused"),
        }
    }
}
