//! Pixels, with their levels, layers and faces.

use crate::ResourceType;

crate::keywords! {
    /// How texels are stored. Whether they are colour or data is decided by their use.
    #[non_exhaustive]
    pub enum PixelFormat {
        /// Red, green, blue and straight alpha, a byte each.
        Rgba8 = "RGBA8",
        /// BC1 (DXT1), opaque.
        Bc1Rgb = "BC1_RGB",
        /// BC1 (DXT1) with one bit of alpha.
        Bc1Rgba = "BC1_RGBA",
        /// BC2 (DXT3).
        Bc2 = "BC2",
        /// BC3 (DXT5).
        Bc3 = "BC3",
        /// BC4: red.
        Bc4 = "BC4",
        /// BC4 from -1 to 1.
        Bc4Signed = "BC4_SIGNED",
        /// BC5: red and green.
        Bc5 = "BC5",
        /// BC5 from -1 to 1.
        Bc5Signed = "BC5_SIGNED",
        /// BC6H: unsigned floats.
        Bc6h = "BC6H",
        /// BC6H: signed floats.
        Bc6hSigned = "BC6H_SIGNED",
        /// BC7.
        Bc7 = "BC7",
    }
}

impl PixelFormat {
    /// The width and height of a block, in texels.
    pub const fn block_size(self) -> (u32, u32) {
        if matches!(self, Self::Rgba8) { (1, 1) } else { (4, 4) }
    }

    /// The bytes in a block.
    pub const fn block_bytes(self) -> u32 {
        match self {
            Self::Rgba8 => 4,
            Self::Bc1Rgb | Self::Bc1Rgba | Self::Bc4 | Self::Bc4Signed => 8,
            _ => 16,
        }
    }
}

/// The shape of an [`Image`].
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
        let blocks = u64::from(width.div_ceil(across)) * u64::from(height.div_ceil(down));
        blocks.saturating_mul(self.format.block_bytes().into())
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
    /// There are too many or too few bytes.
    #[error("the image needs {expected} bytes of texels, but has {found}")]
    WrongLength {
        /// What the layout needs.
        expected: u64,
        /// What was given.
        found: u64,
    },
}

/// Texels in the order level, layer, face, slice, row. The top row comes first, and nothing is padded.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    layout: ImageLayout,
    data: Vec<u8>,
}

impl Image {
    /// Checks that `data` is exactly what `layout` needs.
    pub fn new(layout: ImageLayout, data: Vec<u8>) -> Result<Self, ImageError> {
        let (expected, found) = (layout.total_bytes()?, data.len() as u64);
        if expected == found { Ok(Self { layout, data }) } else { Err(ImageError::WrongLength { expected, found }) }
    }

    /// One flat picture in [`PixelFormat::Rgba8`].
    pub fn rgba8(width: u32, height: u32, data: Vec<u8>) -> Result<Self, ImageError> {
        Self::new(ImageLayout::new(PixelFormat::Rgba8, width, height), data)
    }

    /// Format, size and counts.
    pub fn layout(&self) -> &ImageLayout {
        &self.layout
    }

    /// All texels.
    pub fn data(&self) -> &[u8] {
        &self.data
    }

    /// The first slice of the first face and layer of a level: all there is to a flat picture.
    pub fn surface(&self, level: u32) -> Option<&[u8]> {
        (level < self.layout.levels).then(|| {
            let start: u64 = (0..level).map(|earlier| self.layout.level_bytes(earlier)).sum();
            &self.data[start as usize..][..self.layout.surface_bytes(level) as usize]
        })
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Image").field(&self.layout).finish()
    }
}

impl ResourceType for Image {
    const KIND: &'static str = "image";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_halved_before_they_are_rounded_to_blocks() {
        let layout = ImageLayout { levels: 4, ..ImageLayout::new(PixelFormat::Bc1Rgb, 10, 6) };
        let image = Image::new(layout, vec![0; 80]).unwrap();
        assert_eq!([0, 1, 2, 3].map(|level| image.surface(level).unwrap().len()), [48, 16, 8, 8]);
        assert_eq!(Image::new(layout, vec![0; 79]), Err(ImageError::WrongLength { expected: 80, found: 79 }));
    }

    #[test]
    fn absurd_shapes_are_refused_without_overflow() {
        let huge = ImageLayout { layers: u32::MAX, ..ImageLayout::new(PixelFormat::Rgba8, u32::MAX, u32::MAX) };
        assert_eq!(huge.total_bytes(), Ok(u64::MAX));
        assert!(matches!(ImageLayout { levels: 33, ..huge }.total_bytes(), Err(ImageError::TooManyLevels { .. })));
        assert_eq!(Image::rgba8(0, 1, Vec::new()), Err(ImageError::Empty));
    }
}
