//! KTX2 with its levels, layers, faces and slices.
//!
//! BC blocks are kept if the device can sample them just as they are. Everything else becomes RGBA8.

mod blocks;
mod metadata;
mod texels;

use ktx2::{Format, Header, LevelIndex, SupercompressionScheme};
use kulisse_resource::{Code, Diagnostic, File, Image, ImageLayout, LoadContext, Location, PixelFormat};

use self::blocks::Blocks;
use self::metadata::Metadata;
use self::texels::Texels;
use super::{CUT_SHORT, damaged, permitted_bytes};

enum Encoding {
    Blocks(Blocks),
    Texels(Texels),
}

// `ktx2::Reader` panics on some damaged format descriptors, so the file is read with the crate's smaller parts.
pub(crate) fn decode(file: &File, context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    let bytes = &**file.bytes();
    let header = bytes.first_chunk().ok_or_else(|| damaged("KTX2", CUT_SHORT))?;
    let header = Header::from_bytes(header).map_err(|error| damaged("KTX2", error))?;
    let encoding = encoding(&header)?;
    let metadata = Metadata::read(bytes, &header.index)?;

    let kept = match &encoding {
        Encoding::Blocks(blocks) => Some(blocks.format),
        Encoding::Texels(_) => None,
    };
    let kept = kept.filter(|&format| metadata.changes_nothing() && context.capabilities().can_sample(format));
    let layout = layout(&header, kept.unwrap_or(PixelFormat::Rgba8))?;
    let size = permitted_bytes(&layout, context.limits())?;
    let levels = (0..layout.levels).map(|level| stored_level(file, level, encoding.level_bytes(layout, level)));
    let levels = levels.collect::<Result<Vec<_>, _>>()?;

    let data = if kept.is_some() { levels.concat() } else { to_rgba8(&levels, &encoding, &metadata, &layout, size)? };
    Image::new(layout, data).map_err(|error| damaged("KTX2", error))
}

fn encoding(header: &Header) -> Result<Encoding, Diagnostic> {
    let refuse = |what: &str| {
        let error = Diagnostic::error(Code::UNSUPPORTED, format!("KTX2 with {what} is not supported"));
        Err(error.with_help("save it uncompressed or as BC1 to BC7, without supercompression".to_owned()))
    };
    match (header.format, header.supercompression_scheme) {
        (None, _) => refuse("Basis Universal"),
        (_, Some(SupercompressionScheme::Zstandard)) => refuse("Zstandard supercompression"),
        (_, Some(scheme)) => refuse(&format!("{scheme:?} supercompression")),
        (Some(format), None) => Encoding::of(format).map_or_else(|| refuse(&format!("the format {format:?}")), Ok),
    }
}

/// A header has 0 for a dimension that is not used.
fn layout(header: &Header, format: PixelFormat) -> Result<ImageLayout, Diagnostic> {
    let mut layout = ImageLayout::new(format, header.pixel_width, header.pixel_height.max(1));
    layout.depth = header.pixel_depth.max(1);
    layout.levels = header.level_count.max(1);
    layout.layers = header.layer_count.max(1);
    layout.faces = header.face_count;
    match layout.faces {
        1 => Ok(layout),
        6 if layout.width == layout.height && layout.depth == 1 => Ok(layout),
        _ => Err(damaged("KTX2", "an image has either one face or six flat, square ones")),
    }
}

fn stored_level(file: &File, level: u32, needed: u64) -> Result<&[u8], Diagnostic> {
    let entry = (Header::LENGTH + level as usize * LevelIndex::LENGTH) as u64;
    let fault = |cause: &str| damaged("KTX2", cause).at(Location::byte(file.name(), entry));
    let index = section(file.bytes(), entry, LevelIndex::LENGTH as u64).and_then(<[u8]>::first_chunk);
    let LevelIndex { byte_offset, byte_length, .. } = LevelIndex::from_bytes(index.ok_or_else(|| fault(CUT_SHORT))?);
    if byte_length != needed {
        return Err(fault(&format!("level {level} needs {needed} bytes, but has {byte_length}")));
    }
    section(file.bytes(), byte_offset, byte_length).ok_or_else(|| fault(&format!("it ends before level {level} does")))
}

fn section(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

fn to_rgba8(
    levels: &[&[u8]],
    encoding: &Encoding,
    metadata: &Metadata,
    layout: &ImageLayout,
    size: usize,
) -> Result<Vec<u8>, Diagnostic> {
    let mut data = vec![0; size];
    let mut rest = data.as_chunks_mut::<4>().0;
    for (level, stored) in (0..).zip(levels) {
        let (pixels, later) = rest.split_at_mut(layout.level_bytes(level) as usize / 4);
        let sides = layout.level_size(level);
        match encoding {
            Encoding::Blocks(blocks) => blocks.decode(stored, sides, pixels)?,
            Encoding::Texels(texels) => texels.decode(stored, pixels),
        }
        metadata.apply(pixels, sides);
        rest = later;
    }
    Ok(data)
}

impl Encoding {
    fn of(format: Format) -> Option<Self> {
        Blocks::of(format).map(Self::Blocks).or_else(|| Texels::of(format).map(Self::Texels))
    }

    /// The bytes that a level takes in the file.
    fn level_bytes(&self, mut layout: ImageLayout, level: u32) -> u64 {
        match self {
            Self::Blocks(blocks) => {
                layout.format = blocks.format;
                layout.level_bytes(level)
            }
            Self::Texels(texels) => (layout.level_bytes(level) / 4).saturating_mul(texels.bytes as u64),
        }
    }
}
