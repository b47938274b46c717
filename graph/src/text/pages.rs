//! The images that hold the glyphs of outline fonts. A glyph keeps its place for as long as the scene lives.
#![cfg_attr(not(feature = "text"), allow(dead_code))]

use glam::{UVec2, Vec2};
use kulisse_resource::Image;
use kulisse_resource::render::{Mipmaps, Region, Texture, TextureKind};

/// 256 MB, and some 20,000 glyphs.
const MOST_PAGES: usize = 64;

#[derive(Default)]
pub(crate) struct Pages {
    /// Each with the number of its glyphs, which tells when it must be uploaded again.
    images: Vec<(Image, u32)>,
    /// Where the next glyph goes on the last page, and where the next shelf begins.
    pen: UVec2,
    bottom: u32,
    has_overflowed: bool,
    has_grown: bool,
}

impl Pages {
    pub(super) const SIDE: u32 = 1024;

    pub(crate) fn sampling() -> Texture {
        let mut texture = Texture::default();
        (texture.kind, texture.mipmaps) = (TextureKind::DistanceField, Mipmaps::None);
        texture
    }

    /// A page and its version.
    pub(crate) fn get(&self, page: u16) -> &(Image, u32) {
        &self.images[usize::from(page)]
    }

    /// Whether a glyph has been added since the last call.
    pub(crate) fn take_growth(&mut self) -> bool {
        std::mem::take(&mut self.has_grown)
    }

    /// Whether a glyph has found no room since the last call.
    pub(super) fn take_overflow(&mut self) -> bool {
        std::mem::take(&mut self.has_overflowed)
    }

    /// Puts rows of alpha, no larger than a page, on the last shelf or a new one.
    pub(super) fn add(&mut self, size: UVec2, alpha: &[u8]) -> Option<(u16, Region)> {
        if self.pen.x + size.x > Self::SIDE {
            self.pen = UVec2::new(0, self.bottom);
        }
        if self.images.is_empty() || self.pen.y + size.y > Self::SIDE {
            if self.images.len() == MOST_PAGES {
                self.has_overflowed = true;
                return None;
            }
            let blank = [u8::MAX, u8::MAX, u8::MAX, 0].repeat((Self::SIDE * Self::SIDE) as usize);
            self.images.push((Image::rgba8(Self::SIDE, Self::SIDE, blank).ok()?.with_hidden_color_kept(true), 0));
            (self.pen, self.bottom) = (UVec2::ZERO, 0);
        }
        let (page, corner) = (self.images.len() - 1, self.pen);
        let (image, version) = &mut self.images[page];
        let texels = image.data_mut().as_chunks_mut::<4>().0;
        for (y, row) in (corner.y..).zip(alpha.chunks_exact(size.x as usize)) {
            let start = (y * Self::SIDE + corner.x) as usize;
            texels[start..].iter_mut().zip(row).for_each(|(texel, &alpha)| texel[3] = alpha);
        }
        (*version, self.has_grown) = (*version + 1, true);
        (self.pen.x, self.bottom) = (corner.x + size.x, self.bottom.max(corner.y + size.y));
        let share = |texels: UVec2| texels.as_vec2() / Vec2::splat(Self::SIDE as f32);
        Some((page as u16, Region { offset: share(corner), size: share(size) }))
    }
}
