//! How an image is sampled.

crate::keywords! {
    /// How a value between texels, or between levels, is found.
    #[non_exhaustive]
    pub enum Filter {
        /// The nearest one.
        Nearest = "NEAREST",
        /// A weighted mean.
        Linear = "LINEAR",
    }

    /// What lies outside the coordinates 0 to 1.
    #[non_exhaustive]
    pub enum Wrap {
        /// The texels at the edge.
        ClampToEdge = "CLAMP_TO_EDGE",
        /// The image again.
        Repeat = "REPEAT",
        /// The image again, mirrored each time.
        MirroredRepeat = "MIRRORED_REPEAT",
        /// The [border](Sampler::border).
        ClampToBorder = "CLAMP_TO_BORDER",
    }

    /// What lies around a texture.
    #[non_exhaustive]
    pub enum Border {
        Transparent = "TRANSPARENT",
        Black = "BLACK",
        White = "WHITE",
    }

    /// The texels of a texture that is drawn into.
    #[non_exhaustive]
    pub enum TargetFormat {
        /// Four bytes, from 0 to 1.
        Rgba8 = "RGBA8",
        /// Four floats of 16 bits.
        Rgba16Float = "RGBA16_FLOAT",
        /// Depth, which programs read as red, without filtering.
        Depth = "DEPTH",
    }
}

/// Where a texture's smaller levels come from. A compressed image has no others than its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mipmaps {
    /// Only the first level is used.
    None,
    /// The image's own levels, however many.
    Stored,
    /// Levels are computed down to one texel.
    Generated {
        /// Averages light rather than the stored sRGB values.
        gamma_correct: bool,
        /// Uses the image's own levels instead, if it has more than one.
        keep_stored: bool,
    },
}

/// What a program reads for a texel (r, g, b, a).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Swizzle {
    /// (r, g, b, a).
    Rgba,
    /// (r, g, b, 1).
    Rgb,
    /// (r, g, 0, 1).
    RedGreen,
    /// (r, 0, 0, 1).
    Red,
    /// (r, r, r, 1).
    Luminance,
    /// (r, r, r, a).
    LuminanceAlpha,
    /// (0, 0, 0, a).
    Alpha,
}

impl Swizzle {
    /// Whether the colour under an invisible texel could leak into visible pixels.
    pub const fn keeps_color_and_alpha(self) -> bool {
        matches!(self, Self::Rgba | Self::LuminanceAlpha)
    }
}

/// Filtering and wrapping. The default is trilinear and clamped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sampler {
    /// Where a texel covers several pixels.
    pub magnify: Filter,
    /// Where a pixel covers several texels.
    pub minify: Filter,
    /// Between levels.
    pub mip: Filter,
    /// Across.
    pub wrap_x: Wrap,
    /// Down.
    pub wrap_y: Wrap,
    /// Through a volume.
    pub wrap_z: Wrap,
    /// For [`Wrap::ClampToBorder`].
    pub border: Border,
    /// Added to the number of the level that would be read.
    pub level_bias: f32,
    /// 1 or less is off; more than the device has is its most.
    pub max_anisotropy: f32,
}

impl Default for Sampler {
    fn default() -> Self {
        let (filter, wrap) = (Filter::Linear, Wrap::ClampToEdge);
        Self {
            magnify: filter,
            minify: filter,
            mip: filter,
            wrap_x: wrap,
            wrap_y: wrap,
            wrap_z: wrap,
            border: Border::Black,
            level_bias: 0.0,
            max_anisotropy: 1.0,
        }
    }
}

/// What the texels of a texture stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextureKind {
    /// A picture: the first layer, face and slice of the image.
    #[default]
    Flat,
    /// The six faces of the first layer. The fixed program looks along the way from the mesh's origin to the fragment.
    Cube,
    /// All slices, for a [shader](super::Program::Shader). An image that has one is a volume too.
    Volume,
    /// All layers, for a shader.
    Array,
    /// A flat picture whose alpha is the distance to an outline, which stays sharp at any size.
    ///
    /// Alpha is one half on the outline, and rises inward by 1 over [`TextureKind::FIELD_RANGE`] texels. Programs
    /// read the share of the pixel that lies inside.
    DistanceField,
    /// The light from all directions, for an [`Environment`](super::Environment), which the renderer prefilters.
    ///
    /// An image with six faces is a cube map, and any other an equirectangular picture with +Y at the top and -Z in the
    /// middle. It is sRGB unless it holds floats. The other settings of the texture have no effect.
    Environment,
}

impl TextureKind {
    /// The texels over which the alpha of a [`TextureKind::DistanceField`] goes from 0 to 1.
    pub const FIELD_RANGE: f32 = 16.0;
}

/// How an image becomes a texture. Programs read its stored values, without gamma conversion.
///
/// Where the swizzle keeps alpha, the colour under the invisible texels of an uncompressed image must not darken
/// their visible neighbours, neither in filtering nor in generated levels. [`texture_levels`](super::texture_levels)
/// sees to that.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// What its texels stand for.
    pub kind: TextureKind,
    /// Filtering and wrapping.
    pub sampler: Sampler,
    /// Where the smaller levels come from.
    pub mipmaps: Mipmaps,
    /// Which channels are read.
    pub swizzle: Swizzle,
    /// Programs read the light that the colours stand for as sRGB, and not the stored values.
    pub decodes_srgb: bool,
}

impl Default for Texture {
    fn default() -> Self {
        let mipmaps = Mipmaps::Generated { gamma_correct: false, keep_stored: true };
        Self {
            kind: TextureKind::Flat,
            sampler: Sampler::default(),
            mipmaps,
            swizzle: Swizzle::Rgba,
            decodes_srgb: false,
        }
    }
}
