//! Pixels, with their levels, layers and faces.

pub(crate) mod floats;
mod format;
mod layout;

pub use format::{Encoding, PixelFormat};
pub use layout::{ImageError, ImageLayout};

use crate::ResourceType;

/// Texels in the order level, layer, face, slice, row. The top row comes first, and nothing is padded.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    layout: ImageLayout,
    data: Vec<u8>,
    encoding: Encoding,
    keeps_hidden_color: bool,
}

impl Image {
    /// Checks that `data` is exactly what `layout` needs.
    pub fn new(layout: ImageLayout, data: Vec<u8>) -> Result<Self, ImageError> {
        let (expected, found) = (layout.total_bytes()?, data.len() as u64);
        if expected != found {
            return Err(ImageError::WrongLength { expected, found });
        }
        Ok(Self { layout, data, encoding: Encoding::Format(layout.format), keeps_hidden_color: false })
    }

    /// One flat picture in [`PixelFormat::Rgba8`].
    pub fn rgba8(width: u32, height: u32, data: Vec<u8>) -> Result<Self, ImageError> {
        Self::new(ImageLayout::new(PixelFormat::Rgba8, width, height), data)
    }

    /// A cube map of the first surfaces of six images, in the order +X, -X, +Y, -Y, +Z, -Z.
    ///
    /// They must be squares of one size and format. It has the levels that all of them have.
    pub fn cube(faces: [&Self; 6]) -> Result<Self, ImageError> {
        let shape = |face: &Self| ImageLayout::new(face.layout.format, face.layout.width, face.layout.height);
        if faces.iter().any(|face| shape(face) != shape(faces[0])) {
            return Err(ImageError::BadFaces);
        }
        let levels = faces.iter().fold(shape(faces[0]).full_levels(), |levels, face| levels.min(face.layout.levels));
        let surfaces = (0..levels).flat_map(|level| faces.map(|face| face.surface(level).unwrap_or_default()));
        let layout = ImageLayout { levels, faces: 6, ..shape(faces[0]) };
        let Self { data, .. } = Self::new(layout, surfaces.collect::<Vec<_>>().concat())?;
        Ok(Self { layout, data, ..*faces[0] })
    }

    /// Says what it was decoded or transcoded from, so that it is drawn as that would be.
    #[must_use]
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Says whether the colour of invisible texels is meant. If not, a renderer replaces it to avoid dark rims.
    #[must_use]
    pub fn with_hidden_color_kept(self, keeps_hidden_color: bool) -> Self {
        Self { keeps_hidden_color, ..self }
    }

    /// Format, size and counts.
    pub fn layout(&self) -> &ImageLayout {
        &self.layout
    }

    /// How its file holds it.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// See [`Image::with_hidden_color_kept`].
    pub fn keeps_hidden_color(&self) -> bool {
        self.keeps_hidden_color
    }

    /// Whether no texel can show what lies behind it. Blocks are judged by their format.
    pub fn is_opaque(&self) -> bool {
        match self.layout.format {
            PixelFormat::Rgba8 => self.data.as_chunks::<4>().0.iter().all(|texel| texel[3] == u8::MAX),
            PixelFormat::Rgba16Float => self.floats().all(|texel| texel.w >= 1.0),
            _ => !self.encoding.has_alpha(),
        }
    }

    /// All texels.
    pub fn data(&self) -> &[u8] {
        &self.data
    }

    /// All texels, to change.
    pub fn data_mut(&mut self) -> &mut [u8] {
        &mut self.data
    }

    /// The first slice of the first face and layer of a level: all there is to a flat picture.
    pub fn surface(&self, level: u32) -> Option<&[u8]> {
        self.surfaces(level).next()
    }

    /// Every slice of every face and layer of a level; none if there is no such level.
    pub fn surfaces(&self, level: u32) -> std::slice::ChunksExact<'_, u8> {
        self.level(level).unwrap_or_default().chunks_exact(self.layout.surface_bytes(level) as usize)
    }

    /// The texels of a whole level.
    pub fn level(&self, level: u32) -> Option<&[u8]> {
        (level < self.layout.levels).then(|| {
            let start: u64 = (0..level).map(|earlier| self.layout.level_bytes(earlier)).sum();
            &self.data[start as usize..][..self.layout.level_bytes(level) as usize]
        })
    }

    /// One face of the first layer of a cube map, with all its levels.
    pub fn face(&self, face: u32) -> Option<Self> {
        let ImageLayout { levels, faces, .. } = self.layout;
        let surfaces = (0..levels).filter_map(|level| self.surfaces(level).nth(face as usize));
        let layout = ImageLayout { layers: 1, faces: 1, ..self.layout };
        (faces == 6 && face < 6).then(|| Self { layout, data: surfaces.collect::<Vec<_>>().concat(), ..*self })
    }

    /// One slice of one face and layer of a level, as a flat picture.
    pub fn picture(&self, level: u32, layer: u32, face: u32, slice: u32) -> Option<Self> {
        let (ImageLayout { format, layers, faces, .. }, [width, height, depth]) =
            (self.layout, self.layout.level_size(level));
        let index = (layer < layers && face < faces && slice < depth)
            .then(|| (layer as usize * faces as usize + face as usize) * depth as usize + slice as usize)?;
        let data = self.surfaces(level).nth(index)?.to_vec();
        Some(Self { layout: ImageLayout::new(format, width, height), data, ..*self })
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
    fn no_level_of_pvrtc_has_fewer_than_two_blocks_each_way() {
        let chain = |format| [0, 1, 2, 3, 4].map(|level| ImageLayout::new(format, 16, 16).level_bytes(level));
        assert_eq!(chain(PixelFormat::Pvrtc4BppRgba), [128, 32, 32, 32, 32]);
        assert_eq!(chain(PixelFormat::Pvrtc2BppRgb), [64, 32, 32, 32, 32]);
    }

    #[test]
    fn absurd_shapes_are_refused_without_overflow() {
        let huge = ImageLayout { layers: u32::MAX, ..ImageLayout::new(PixelFormat::Rgba8, u32::MAX, u32::MAX) };
        assert_eq!(huge.total_bytes(), Ok(u64::MAX));
        assert!(matches!(ImageLayout { levels: 33, ..huge }.total_bytes(), Err(ImageError::TooManyLevels { .. })));
        assert_eq!(Image::rgba8(0, 1, Vec::new()), Err(ImageError::Empty));
    }
}
