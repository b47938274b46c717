//! KTX2: plain or supercompressed levels in a Vulkan format, or Basis Universal.

#[cfg(feature = "basis")]
mod basis;
#[cfg(feature = "basis")]
mod codebooks;
mod levels;

use ktx2::dfd::DataFormatFlags;
use ktx2::{Header, Index, KeyValueDataIterator};
use kulisse_resource::{Diagnostic, File, Image, LoadContext};

use super::{Adjustments, Plan, Storage, Texels, section, shape};
use crate::fault::{CUT_SHORT, damaged, unsupported};
use crate::image::blocks::codes;

const KTX2: &str = "KTX2";
/// In the format descriptor, the flags follow its length, the header of its first block, and three bytes.
const FLAGS_OFFSET: usize = 15;

// `ktx2::Reader` panics on some damaged format descriptors, so the file is read with the crate's smaller parts.
pub(crate) fn decode(file: &File, context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    let header = file.bytes().first_chunk().ok_or_else(|| damaged(KTX2, CUT_SHORT))?;
    let header = Header::from_bytes(header).map_err(|error| damaged(KTX2, error))?;
    let size = [header.pixel_width, header.pixel_height, header.pixel_depth];
    let shape = shape(size, header.level_count, header.layer_count, header.face_count);
    let adjustments = adjustments(file.bytes(), &header.index)?;

    let Some(format) = header.format else {
        #[cfg(feature = "basis")]
        return basis::transcode(file, header, shape, &adjustments, context);
        #[cfg(not(feature = "basis"))]
        return Err(crate::fault::needs_feature("reading Basis Universal", "basis"));
    };
    let storage =
        codes::from_vulkan(format.value()).map(Storage::Blocks).or_else(|| Texels::of(format).map(Storage::Texels));
    let storage = storage.ok_or_else(|| unsupported(format_args!("KTX2 in the format {format:?}")))?;
    let plan = Plan::new(KTX2, shape, storage, adjustments, context)?;
    let levels = levels::read(file, &header, |level| plan.stored_bytes(level), context.limits())?;
    plan.finish(&levels)
}

fn part(file: &[u8], offset: u32, length: u32) -> Result<&[u8], Diagnostic> {
    section(file, offset.into(), length.into()).ok_or_else(|| damaged(KTX2, CUT_SHORT))
}

fn adjustments(file: &[u8], index: &Index) -> Result<Adjustments, Diagnostic> {
    let flags = part(file, index.dfd_byte_offset, index.dfd_byte_length)?.get(FLAGS_OFFSET);
    let flags = DataFormatFlags::from_bits_truncate(flags.copied().unwrap_or_default());
    let mut found =
        Adjustments { premultiplied: flags.contains(DataFormatFlags::ALPHA_PREMULTIPLIED), ..<_>::default() };
    for (key, value) in KeyValueDataIterator::new(part(file, index.kvd_byte_offset, index.kvd_byte_length)?) {
        match key {
            "KTXorientation" => found.reversed = [0, 1, 2].map(|axis| value.get(axis) == Some(&b"luo"[axis])),
            "KTXswizzle" => found.swizzle = Some(swizzle(value)?).filter(|&sources| sources != [0, 1, 2, 3]),
            _ => {}
        }
    }
    Ok(found)
}

fn swizzle(value: &[u8]) -> Result<[usize; 4], Diagnostic> {
    let sources = value.iter().map_while(|letter| b"rgba01".iter().position(|known| known == letter));
    let sources: Vec<_> = sources.collect();
    sources.try_into().map_err(|_| damaged(KTX2, "`KTXswizzle` is not four of the characters `rgba01`"))
}
