//! Turns a picture of all directions into the cube map that lights metallic-roughness surfaces.
//!
//! Its first level is the picture itself. The last holds what a surface of roughness 1 reflects, which is also the
//! irradiance over π, and each level above it has [`ROUGHNESS_STEP`] times the roughness. All of it is computed on the
//! CPU, so it is the same on every device and needs no shader.

mod blocks;
mod cache;
mod cube;
mod filter;
mod source;
mod studio;

use std::path::Path;

use glam::Vec4;
use kulisse_resource::render::{Mipmaps, Texture, TextureKind};
use kulisse_resource::{Image, ImageLayout, PixelFormat};

pub(crate) use self::blocks::Decoder;
use self::cache::Entry;
use self::cube::Cube;
use self::filter::Sources;
use crate::error::{Attempt, Result};

/// This and the next are also in `prefiltered.wgsl`.
const ROUGHNESS_STEP: f32 = 0.6;
/// Any others are plain means, since filtering them would take long and show little.
const FILTERED_LEVELS: u32 = 5;
/// Fine enough for the edge of a sun's light.
const LAST_SIDE: usize = 16;

/// How what this module makes is uploaded.
pub(crate) fn texture(kind: TextureKind) -> Texture {
    let mut texture = Texture::default();
    (texture.kind, texture.mipmaps) = (kind, Mipmaps::Stored);
    texture
}

/// From the cache in `folder`, if it is there.
pub(crate) fn prefiltered(image: &Image, folder: Option<&Path>, decoder: Decoder<'_>) -> Result<Image> {
    let (entry, side) = (folder.map(|folder| Entry::of(image, folder)), source::side_for(image.layout()));
    let known = entry.as_ref().and_then(Entry::read).and_then(|data| Image::new(layout(side, LAST_SIDE), data).ok());
    if let Some(known) = known {
        return Ok(known);
    }
    let decoded = image.layout().format.family().map(|_| decoder.decode(image)).transpose()?;
    let made = with_levels(source::cube_of(decoded.as_ref().unwrap_or(image), side), LAST_SIDE)?;
    entry.iter().for_each(|entry| entry.write(made.data()));
    Ok(made)
}

/// The built-in environment. It has no sun, so half the sizes do.
pub(crate) fn studio() -> Result<Image> {
    with_levels(Cube::from_fn(studio::SIDE, |face, place| studio::light(cube::direction(face, place))), LAST_SIDE / 2)
}

/// What the build script has integrated: the factor on F0 and the addend, by n·v across and roughness down.
pub(crate) fn split_sum() -> Result<Image> {
    let (numbers, _) = include_bytes!(concat!(env!("OUT_DIR"), "/split_sum.bin")).as_chunks();
    let (pairs, side) = (numbers.as_chunks().0, (numbers.len() as u32 / 2).isqrt());
    let texels = pairs.iter().map(|pair| pair.map(f32::from_le_bytes)).map(|[a, b]| Vec4::new(a, b, 0.0, 1.0));
    Image::from_floats(ImageLayout::new(PixelFormat::Rgba16Float, side, side), texels).to("make a table")
}

fn layout(side: usize, last_side: usize) -> ImageLayout {
    let mut layout = ImageLayout::new(PixelFormat::Rgba16Float, side as u32, side as u32);
    (layout.faces, layout.levels) = (6, (side / last_side).ilog2() + 1);
    layout
}

fn with_levels(sharp: Cube, last_side: usize) -> Result<Image> {
    let layout = layout(sharp.side, last_side);
    let filtered = FILTERED_LEVELS.min(layout.levels - 1);
    let mut levels = vec![sharp];
    (0..(layout.levels - filtered) as usize).for_each(|above| levels.push(levels[above].halved()));
    let sources = levels.pop().map(|finest| Sources::new(&finest)).unwrap_or_default();
    let blurred = |steps: u32| sources.filtered(last_side << steps, ROUGHNESS_STEP.powi(steps as i32));
    levels.extend((0..filtered).rev().map(blurred));
    let texels = levels.into_iter().flat_map(|level| level.texels).map(|light| light.extend(1.0));
    Image::from_floats(layout, texels).to("prefilter an environment")
}
