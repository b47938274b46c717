//! The ways in which texels are stored.

use std::fmt;

use crate::render::Compression::{self, Astc, Bc, Etc2, Pvrtc};
use crate::value::Keyword;

macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident = $word:literal,
       $family:expr, $block:expr, $bytes:literal, $channels:literal;)*) => {
        crate::keywords! {
            /// How texels are stored. Whether they are colour or data is decided by their use.
            #[non_exhaustive]
            pub enum PixelFormat { $($(#[$doc])* $variant = $word),* }
        }

        impl PixelFormat {
            /// The family of a compressed format.
            pub const fn family(self) -> Option<Compression> {
                match self { $(Self::$variant => $family),* }
            }

            /// The width and height of a block, in texels.
            pub const fn block_size(self) -> (u32, u32) {
                match self { $(Self::$variant => $block),* }
            }

            /// The bytes in a block.
            pub const fn block_bytes(self) -> u32 {
                match self { $(Self::$variant => $bytes),* }
            }

            /// How many of red, green, blue and alpha it has. The other colours read as 0, and alpha as 1.
            pub const fn channels(self) -> usize {
                match self { $(Self::$variant => $channels),* }
            }
        }
    };
}

// The name, the family, the size of a block, its bytes, and the channels.
formats! {
    /// Red, green, blue and straight alpha, a byte each.
    Rgba8 = "RGBA8", None, (1, 1), 4, 4;
    /// Red, green, blue and straight alpha as little-endian floats of 16 bits. As colours they are linear.
    Rgba16Float = "RGBA16_FLOAT", None, (1, 1), 8, 4;
    /// BC1 (DXT1), opaque.
    Bc1Rgb = "BC1_RGB", Some(Bc), (4, 4), 8, 3;
    /// BC1 (DXT1) with one bit of alpha.
    Bc1Rgba = "BC1_RGBA", Some(Bc), (4, 4), 8, 4;
    /// BC2 (DXT3).
    Bc2 = "BC2", Some(Bc), (4, 4), 16, 4;
    /// BC3 (DXT5).
    Bc3 = "BC3", Some(Bc), (4, 4), 16, 4;
    /// BC4: red.
    Bc4 = "BC4", Some(Bc), (4, 4), 8, 1;
    /// BC4 from -1 to 1.
    Bc4Signed = "BC4_SIGNED", Some(Bc), (4, 4), 8, 1;
    /// BC5: red and green.
    Bc5 = "BC5", Some(Bc), (4, 4), 16, 2;
    /// BC5 from -1 to 1.
    Bc5Signed = "BC5_SIGNED", Some(Bc), (4, 4), 16, 2;
    /// BC6H: unsigned floats.
    Bc6h = "BC6H", Some(Bc), (4, 4), 16, 3;
    /// BC6H: signed floats.
    Bc6hSigned = "BC6H_SIGNED", Some(Bc), (4, 4), 16, 3;
    /// BC7.
    Bc7 = "BC7", Some(Bc), (4, 4), 16, 4;
    /// PVRTC at two bits a texel, opaque.
    Pvrtc2BppRgb = "PVRTC_2BPP_RGB", Some(Pvrtc), (8, 4), 8, 3;
    /// PVRTC at two bits a texel.
    Pvrtc2BppRgba = "PVRTC_2BPP_RGBA", Some(Pvrtc), (8, 4), 8, 4;
    /// PVRTC at four bits a texel, opaque.
    Pvrtc4BppRgb = "PVRTC_4BPP_RGB", Some(Pvrtc), (4, 4), 8, 3;
    /// PVRTC at four bits a texel.
    Pvrtc4BppRgba = "PVRTC_4BPP_RGBA", Some(Pvrtc), (4, 4), 8, 4;
    /// PVRTC2, the second generation, at two bits a texel.
    PvrtcII2Bpp = "PVRTC2_2BPP", Some(Pvrtc), (8, 4), 8, 4;
    /// PVRTC2 at four bits a texel.
    PvrtcII4Bpp = "PVRTC2_4BPP", Some(Pvrtc), (4, 4), 8, 4;
    /// ETC1, which is a subset of ETC2.
    Etc1 = "ETC1", Some(Etc2), (4, 4), 8, 3;
    /// ETC2, opaque.
    Etc2Rgb = "ETC2_RGB", Some(Etc2), (4, 4), 8, 3;
    /// ETC2 with one bit of alpha.
    Etc2RgbA1 = "ETC2_RGB_A1", Some(Etc2), (4, 4), 8, 4;
    /// ETC2 with EAC for alpha.
    Etc2Rgba = "ETC2_RGBA", Some(Etc2), (4, 4), 16, 4;
    /// EAC: red.
    EacR11 = "EAC_R11", Some(Etc2), (4, 4), 8, 1;
    /// EAC: red from -1 to 1.
    EacR11Signed = "EAC_R11_SIGNED", Some(Etc2), (4, 4), 8, 1;
    /// EAC: red and green.
    EacRg11 = "EAC_RG11", Some(Etc2), (4, 4), 16, 2;
    /// EAC: red and green from -1 to 1.
    EacRg11Signed = "EAC_RG11_SIGNED", Some(Etc2), (4, 4), 16, 2;
    /// ASTC in blocks of 4 by 4.
    Astc4x4 = "ASTC_4x4", Some(Astc), (4, 4), 16, 4;
    /// ASTC in blocks of 5 by 4.
    Astc5x4 = "ASTC_5x4", Some(Astc), (5, 4), 16, 4;
    /// ASTC in blocks of 5 by 5.
    Astc5x5 = "ASTC_5x5", Some(Astc), (5, 5), 16, 4;
    /// ASTC in blocks of 6 by 5.
    Astc6x5 = "ASTC_6x5", Some(Astc), (6, 5), 16, 4;
    /// ASTC in blocks of 6 by 6.
    Astc6x6 = "ASTC_6x6", Some(Astc), (6, 6), 16, 4;
    /// ASTC in blocks of 8 by 5.
    Astc8x5 = "ASTC_8x5", Some(Astc), (8, 5), 16, 4;
    /// ASTC in blocks of 8 by 6.
    Astc8x6 = "ASTC_8x6", Some(Astc), (8, 6), 16, 4;
    /// ASTC in blocks of 8 by 8.
    Astc8x8 = "ASTC_8x8", Some(Astc), (8, 8), 16, 4;
    /// ASTC in blocks of 10 by 5.
    Astc10x5 = "ASTC_10x5", Some(Astc), (10, 5), 16, 4;
    /// ASTC in blocks of 10 by 6.
    Astc10x6 = "ASTC_10x6", Some(Astc), (10, 6), 16, 4;
    /// ASTC in blocks of 10 by 8.
    Astc10x8 = "ASTC_10x8", Some(Astc), (10, 8), 16, 4;
    /// ASTC in blocks of 10 by 10.
    Astc10x10 = "ASTC_10x10", Some(Astc), (10, 10), 16, 4;
    /// ASTC in blocks of 12 by 10.
    Astc12x10 = "ASTC_12x10", Some(Astc), (12, 10), 16, 4;
    /// ASTC in blocks of 12 by 12.
    Astc12x12 = "ASTC_12x12", Some(Astc), (12, 12), 16, 4;
}

impl PixelFormat {
    /// The fewest blocks along each side of a level.
    pub const fn least_blocks(self) -> u32 {
        if self.needs_powers_of_two() { 2 } else { 1 }
    }

    /// Whether width and height must be powers of two, as for the first generation of PVRTC.
    pub const fn needs_powers_of_two(self) -> bool {
        matches!(self, Self::Pvrtc2BppRgb | Self::Pvrtc2BppRgba | Self::Pvrtc4BppRgb | Self::Pvrtc4BppRgba)
    }

    /// Whether it holds floats, which may lie beyond 0 and 1.
    pub const fn is_float(self) -> bool {
        matches!(self, Self::Rgba16Float | Self::Bc6h | Self::Bc6hSigned)
    }

    /// The plain format that its blocks are decoded to.
    #[must_use]
    pub const fn decoded(self) -> Self {
        if self.is_float() { Self::Rgba16Float } else { Self::Rgba8 }
    }

    /// Whether its values run from -1 to 1. Decoded to RGBA8, they are spread over 0 to 255.
    pub const fn is_signed(self) -> bool {
        matches!(self, Self::Bc4Signed | Self::Bc5Signed | Self::EacR11Signed | Self::EacRg11Signed)
    }
}

/// How a file holds an image, which need not be how a device is given it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// In a format that some GPUs sample. Plain pixels count as [`PixelFormat::Rgba8`] or [`PixelFormat::Rgba16Float`].
    Format(PixelFormat),
    /// Basis Universal in its small mode.
    Etc1s {
        /// Whether it has alpha.
        alpha: bool,
    },
    /// Basis Universal in its fine mode.
    Uastc {
        /// Whether it has alpha.
        alpha: bool,
    },
}

impl Encoding {
    /// Whether the file holds blocks rather than plain pixels.
    pub fn is_compressed(self) -> bool {
        !matches!(self, Self::Format(format) if format.family().is_none())
    }

    /// Whether it can hold alpha.
    pub const fn has_alpha(self) -> bool {
        match self {
            Self::Format(format) => format.channels() == 4,
            Self::Etc1s { alpha } | Self::Uastc { alpha } => alpha,
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Format(format) => format.keyword(),
            Self::Etc1s { alpha: false } => "BASIS_ETC1S_RGB",
            Self::Etc1s { alpha: true } => "BASIS_ETC1S_RGBA",
            Self::Uastc { alpha: false } => "BASIS_UASTC_RGB",
            Self::Uastc { alpha: true } => "BASIS_UASTC_RGBA",
        })
    }
}
