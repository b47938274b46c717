//! Files that hold GPU formats, with levels, layers, faces and slices.
//!
//! Each reader finds the shape and the bytes of each level. A [`Plan`] takes them on from there: blocks are kept if
//! the device can sample them just as they are, and everything else becomes bytes or half floats.

mod adjustments;
#[cfg(feature = "dds")]
pub(crate) mod dds;
#[cfg(feature = "ktx1")]
pub(crate) mod ktx1;
#[cfg(feature = "ktx2")]
pub(crate) mod ktx2;
#[cfg(feature = "pvr")]
pub(crate) mod pvr;
mod texels;

use std::borrow::Cow;

use kulisse_resource::glam::Vec4;
use kulisse_resource::render::TexturePath;
use kulisse_resource::value::Keyword;
use kulisse_resource::{Code, Diagnostic, Encoding, Image, ImageLayout, LoadContext, PixelFormat};

use self::adjustments::{Adjustments, Channel};
use self::texels::Texels;
use super::{CUT_SHORT, blocks, damaged, permitted_bytes};

enum Storage {
    Blocks(PixelFormat),
    Texels(Texels),
}

/// The bytes of each level, in the order of an `Image`.
type Levels<'a> = Vec<Cow<'a, [u8]>>;

/// A header whose image is within the limits, and what will become of it.
struct Plan {
    container: &'static str,
    storage: Storage,
    adjustments: Adjustments,
    /// In the format that the device will be given.
    layout: ImageLayout,
}

/// A header has 0 for a dimension that is not used.
fn shape([width, height, depth]: [u32; 3], levels: u32, layers: u32, faces: u32) -> ImageLayout {
    let mut shape = ImageLayout::new(PixelFormat::Rgba8, width, height.max(1));
    (shape.depth, shape.levels, shape.layers, shape.faces) = (depth.max(1), levels.max(1), layers.max(1), faces);
    shape
}

/// The first `N` little-endian words, and what follows them.
fn words<'a, const N: usize>(container: &str, bytes: &'a [u8]) -> Result<([u32; N], &'a [u8]), Diagnostic> {
    let (header, rest) = bytes.split_at_checked(N * 4).ok_or_else(|| damaged(container, CUT_SHORT))?;
    Ok((std::array::from_fn(|index| u32::from_le_bytes(header.as_chunks().0[index])), rest))
}

fn section(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

impl Plan {
    fn new(
        container: &'static str,
        shape: ImageLayout,
        storage: Storage,
        adjustments: Adjustments,
        context: &LoadContext<'_>,
    ) -> Result<Self, Diagnostic> {
        let mut layout = shape;
        if let Storage::Blocks(format) = storage {
            permitted_bytes(&shape.with_format(format), context.limits())?;
            let device = context.capabilities().clone();
            let device = if adjustments.change_nothing() { device } else { device.with_all(false) };
            match device.path(Encoding::Format(format), shape.width, shape.height) {
                TexturePath::Native => layout.format = format,
                TexturePath::Refuse => return Err(cannot_decode(format)),
                _ => layout.format = format.decoded(),
            }
        } else if matches!(&storage, Storage::Texels(texels) if texels.has_floats()) {
            layout.format = PixelFormat::Rgba16Float;
        }
        permitted_bytes(&layout, context.limits())?;
        Ok(Self { container, storage, adjustments, layout })
    }

    /// The bytes that a level takes in the file, without padding.
    fn stored_bytes(&self, level: u32) -> u64 {
        match &self.storage {
            Storage::Blocks(format) => self.layout.with_format(*format).level_bytes(level),
            Storage::Texels(texels) => self.pixels_in(level) * texels.bytes as u64,
        }
    }

    /// Of a level that is decoded.
    fn pixels_in(&self, level: u32) -> u64 {
        self.layout.level_bytes(level) / u64::from(self.layout.format.block_bytes())
    }

    fn ends_in(&self, level: u32) -> Diagnostic {
        damaged(self.container, format_args!("it ends before level {level} does"))
    }

    /// The levels of data that has them one after the other.
    fn split_by_level<'a>(&self, mut data: &'a [u8]) -> Result<Levels<'a>, Diagnostic> {
        let mut take = |level| data.split_off(..self.stored_bytes(level) as usize).ok_or_else(|| self.ends_in(level));
        (0..self.layout.levels).map(|level| take(level).map(Cow::from)).collect()
    }

    /// The levels of data that has a whole chain of them for each layer and face.
    fn split_by_surface<'a>(&self, data: &'a [u8]) -> Result<Levels<'a>, Diagnostic> {
        let (levels, chains) = (self.split_by_level(data)?, self.layout.layers as usize * self.layout.faces as usize);
        if chains == 1 || levels.len() == 1 {
            return Ok(levels);
        }
        let (chain, mut start) = (levels.iter().map(|level| level.len() / chains).sum(), 0);
        let gather = |level: &Cow<'_, [u8]>| {
            let part = start..start + level.len() / chains;
            start = part.end;
            data.chunks_exact(chain).take(chains).map(|chain| &chain[part.clone()]).collect::<Vec<_>>().concat().into()
        };
        Ok(levels.iter().map(gather).collect())
    }

    fn finish(self, levels: &Levels<'_>) -> Result<Image, Diagnostic> {
        let image = match self.layout.format {
            PixelFormat::Rgba8 => {
                Image::new(self.layout, self.decoded(levels, Texels::decode, blocks::decode)?.into_flattened())
            }
            PixelFormat::Rgba16Float => {
                let pixels = self.decoded(levels, Texels::decode_floats, blocks::decode_floats)?;
                Image::from_floats(self.layout, pixels.into_iter().map(Vec4::from))
            }
            _ => Image::new(self.layout, levels.concat()),
        };
        let image = image.map_err(|error| damaged(self.container, error))?;
        Ok(match self.storage {
            Storage::Blocks(format) => image.with_encoding(Encoding::Format(format)),
            Storage::Texels(_) => image,
        })
    }

    fn decoded<T: Channel>(
        &self,
        levels: &Levels<'_>,
        of_texels: impl Fn(&Texels, &[u8], &mut [[T; 4]]),
        of_blocks: impl Fn(PixelFormat, &[u8], [u32; 2], &mut [[T; 4]]) -> Result<(), String>,
    ) -> Result<Vec<[T; 4]>, Diagnostic> {
        let mut data = vec![[T::default(); 4]; (0..self.layout.levels).map(|it| self.pixels_in(it) as usize).sum()];
        let mut rest = &mut data[..];
        for (level, stored) in (0..).zip(levels) {
            let (pixels, later) = rest.split_at_mut(self.pixels_in(level) as usize);
            let sides @ [width, height, _] = self.layout.level_size(level);
            match &self.storage {
                Storage::Texels(texels) => of_texels(texels, stored, pixels),
                &Storage::Blocks(format) => {
                    let surfaces = stored.chunks_exact(self.layout.with_format(format).surface_bytes(level) as usize);
                    for (surface, pixels) in surfaces.zip(pixels.chunks_exact_mut(width as usize * height as usize)) {
                        of_blocks(format, surface, [width, height], pixels)
                            .map_err(|cause| damaged(self.container, cause))?;
                    }
                }
            }
            self.adjustments.apply(pixels, sides);
            rest = later;
        }
        Ok(data)
    }
}

fn cannot_decode(format: PixelFormat) -> Diagnostic {
    let message =
        format!("PVRTC2 ({}) is an unsupported format here: only a PowerVR GPU can read it", format.keyword());
    let help = r#"save it as PVRTC, or list it with `includeForGpus="POWERVR"` before a fallback of the same id"#;
    Diagnostic::error(Code::UNSUPPORTED, message).with_help(help.to_owned())
}
