//! The sizes and counts of an image, and the bytes that they come to.

use super::PixelFormat;

/// The shape of an [`Image`](crate::Image).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageLayout {
    /// How texels are stored.
    pub format: PixelFormat,
    /// The width of the first level.
    pub width: u32,
    /// The height of the first level.
    pub height: u32,
    /// The slices of a volume's first level; otherwise 1.
    pub depth: u32,
    /// The number of mipmap levels, the first included.
    pub levels: u32,
    /// The length of an array; otherwise 1.
    pub layers: u32,
    /// 6 for a cube map; otherwise 1.
    pub faces: u32,
}

impl ImageLayout {
    /// One flat picture without mipmaps.
    pub const fn new(format: PixelFormat, width: u32, height: u32) -> Self {
        Self { format, width, height, depth: 1, levels: 1, layers: 1, faces: 1 }
    }

    /// The same shape in another format.
    #[must_use]
    pub const fn with_format(self, format: PixelFormat) -> Self {
        Self { format, ..self }
    }

    /// The number of levels down to a single texel.
    pub fn full_levels(&self) -> u32 {
        self.width.max(self.height).max(self.depth).max(1).ilog2() + 1
    }

    /// Width, height and depth of a level, in texels.
    pub fn level_size(&self, level: u32) -> [u32; 3] {
        [self.width, self.height, self.depth].map(|side| side.unbounded_shr(level).max(1))
    }

    /// The bytes in one slice of one face and layer of a level.
    pub fn surface_bytes(&self, level: u32) -> u64 {
        let ([width, height, _], (across, down)) = (self.level_size(level), self.format.block_size());
        let blocks = |texels: u32, side| u64::from(texels.div_ceil(side).max(self.format.least_blocks()));
        (blocks(width, across) * blocks(height, down)).saturating_mul(self.format.block_bytes().into())
    }

    /// The bytes in a whole level.
    pub fn level_bytes(&self, level: u32) -> u64 {
        let counts = [self.level_size(level)[2], self.faces, self.layers];
        counts.into_iter().map(u64::from).fold(self.surface_bytes(level), u64::saturating_mul)
    }

    /// The bytes in all levels, or why no image can have this shape.
    pub fn total_bytes(&self) -> Result<u64, ImageError> {
        if [self.width, self.height, self.depth, self.levels, self.layers, self.faces].contains(&0) {
            return Err(ImageError::Empty);
        }
        if self.levels > self.full_levels() {
            return Err(ImageError::TooManyLevels { found: self.levels, possible: self.full_levels() });
        }
        if self.faces != 1 && (self.faces != 6 || self.width != self.height || self.depth != 1) {
            return Err(ImageError::BadFaces);
        }
        if self.format.needs_powers_of_two() && !(self.width.is_power_of_two() && self.height.is_power_of_two()) {
            return Err(ImageError::NotPowersOfTwo);
        }
        Ok((0..self.levels).map(|level| self.level_bytes(level)).fold(0, u64::saturating_add))
    }
}

/// Why bytes and a layout make no image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// A size or count is 0.
    #[error("the image has a size or a count of 0")]
    Empty,
    /// There are levels beyond the one with a single texel.
    #[error("the image has {found} levels, but its size allows only {possible}")]
    TooManyLevels {
        /// The number given.
        found: u32,
        /// The most that the size allows.
        possible: u32,
    },
    /// The faces make no cube.
    #[error("an image has either one face or six flat, square ones")]
    BadFaces,
    /// The format cannot have this size.
    #[error("the sides of a PVRTC image must be powers of two")]
    NotPowersOfTwo,
    /// There are too many or too few bytes.
    #[error("the image needs {expected} bytes of texels, but has {found}")]
    WrongLength {
        /// What the layout needs.
        expected: u64,
        /// What was given.
        found: u64,
    },
}
