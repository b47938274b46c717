//! Basis Universal, transcoded to the best blocks that the device has.

use basisu::{DecodeFlags, TargetFormat, Transcoder};
use ktx2::{Header, LevelIndex};
use kulisse_resource::render::TexturePath;
use kulisse_resource::{Diagnostic, Encoding, File, Image, ImageLayout, LoadContext, PixelFormat};

use super::{KTX2, codebooks, levels, part};
use crate::fault::{CUT_SHORT, damaged, unsupported};
use crate::image::container::{Adjustments, section};
use crate::image::permitted_bytes;

/// Where the format descriptor has its colour model, and the models of the two modes.
const MODEL_OFFSET: usize = 12;
const ETC1S: u8 = 163;
const UASTC: u8 = 166;

pub(super) fn transcode(
    file: &File,
    header: Header,
    shape: ImageLayout,
    adjustments: &Adjustments,
    context: &LoadContext<'_>,
) -> Result<Image, Diagnostic> {
    permitted_bytes(&shape.with_format(PixelFormat::Bc7), context.limits())?;
    let model = part(file.bytes(), header.index.dfd_byte_offset, header.index.dfd_byte_length)?.get(MODEL_OFFSET);
    let checked = match model {
        _ if shape.depth > 1 => return Err(unsupported("a volume in Basis Universal")),
        Some(&ETC1S) => checked_etc1s(file, header, shape)?,
        Some(&UASTC) => unpacked(file, header, shape, context)?,
        _ => {
            return Err(unsupported(
                "KTX2 without a Vulkan format that is neither ETC1S nor UASTC in low dynamic range",
            ));
        }
    };
    let transcoder = Transcoder::new(&checked).map_err(explain)?;
    let alpha = transcoder.has_alpha();
    let encoding = if model == Some(&ETC1S) { Encoding::Etc1s { alpha } } else { Encoding::Uastc { alpha } };
    let layout = match context.capabilities().path(encoding, shape.width, shape.height) {
        TexturePath::Transcode(format) if adjustments.change_nothing() => shape.with_format(format),
        _ => shape,
    };
    permitted_bytes(&layout, context.limits())?;

    let mut data = Vec::new();
    for level in 0..layout.levels {
        let start = data.len();
        for (layer, face) in (0..layout.layers).flat_map(|layer| (0..layout.faces).map(move |face| (layer, face))) {
            let surface = transcoder.transcode_image(level, layer, face, target(layout.format), DecodeFlags::NONE);
            let surface = surface.map_err(explain)?;
            // One block of PVRTC, which wraps around, looks as the four do that a level must have.
            let copies = (layout.surface_bytes(level) as usize).checked_div(surface.len()).unwrap_or_default();
            (0..copies).for_each(|_| data.extend_from_slice(&surface));
        }
        if layout.format == PixelFormat::Rgba8 {
            adjustments.apply(data[start..].as_chunks_mut().0, layout.level_size(level));
        }
    }
    Ok(Image::new(layout, data).map_err(|error| damaged(KTX2, error))?.with_encoding(encoding))
}

/// A copy of the file with this header, less the pairs of keys and values, which can make the transcoder panic.
fn copy_with(file: &File, mut header: Header) -> Vec<u8> {
    (header.index.kvd_byte_offset, header.index.kvd_byte_length) = (0, 0);
    [&header.as_bytes(), &file.bytes()[Header::LENGTH..]].concat()
}

/// The transcoder trusts the offsets of the header, and the tables of the global data.
fn checked_etc1s(file: &File, header: Header, shape: ImageLayout) -> Result<Vec<u8>, Diagnostic> {
    let global_data = section(file.bytes(), header.index.sgd_byte_offset, header.index.sgd_byte_length)
        .ok_or_else(|| damaged(KTX2, CUT_SHORT))?;
    (0..shape.levels).try_for_each(|level| levels::stored(file, level).map(drop))?;
    let surfaces = shape.levels as usize * shape.layers as usize * shape.faces as usize;
    codebooks::check(global_data, surfaces).ok_or_else(|| explain(basisu::Error::InvalidData))?;
    Ok(copy_with(file, header))
}

/// The same file without supercompression. The transcoder would unpack a level anew for each of its surfaces.
fn unpacked(file: &File, header: Header, shape: ImageLayout, context: &LoadContext<'_>) -> Result<Vec<u8>, Diagnostic> {
    let blocks = shape.with_format(PixelFormat::Astc4x4);
    let levels = levels::read(file, &header, |level| blocks.level_bytes(level), context.limits())?;
    let mut plain = copy_with(file, Header { supercompression_scheme: None, ..header });
    for (level, data) in (0..).zip(levels).filter(|_| header.supercompression_scheme.is_some()) {
        let (byte_offset, byte_length) = (plain.len() as u64, data.len() as u64);
        let entry = LevelIndex { byte_offset, byte_length, uncompressed_byte_length: byte_length };
        plain[levels::entry_of(level)..][..LevelIndex::LENGTH].copy_from_slice(&entry.as_bytes());
        plain.extend_from_slice(&data);
    }
    Ok(plain)
}

fn target(format: PixelFormat) -> TargetFormat {
    match format {
        PixelFormat::Astc4x4 => TargetFormat::Astc4x4Rgba,
        PixelFormat::Bc7 => TargetFormat::Bc7Rgba,
        PixelFormat::Etc1 => TargetFormat::Etc1Rgb,
        PixelFormat::Etc2Rgba => TargetFormat::Etc2Rgba,
        PixelFormat::Pvrtc4BppRgb => TargetFormat::Pvrtc1_4Rgb,
        PixelFormat::Pvrtc4BppRgba => TargetFormat::Pvrtc1_4Rgba,
        _ => TargetFormat::Rgba32,
    }
}

fn explain(error: basisu::Error) -> Diagnostic {
    match error {
        basisu::Error::VideoRequiresState => unsupported("video in Basis Universal"),
        basisu::Error::Truncated => damaged(KTX2, CUT_SHORT),
        _ => damaged(KTX2, "its Basis Universal data does not decode"),
    }
}
