//! PVR, in the versions 2 and 3.

use kulisse_resource::{Diagnostic, Image, LoadContext, PixelFormat};

use super::texels::Number;
use super::{Adjustments, Plan, Storage, Texels, shape, words};
use crate::fault::{CUT_SHORT, damaged, unsupported};
use crate::image::blocks::codes;

const PVR: &str = "PVR";

const TWIDDLED: u32 = 0x200;
const CUBE: u32 = 0x1000;
const VOLUME: u32 = 0x4000;
const ALPHA: u32 = 0x8000;
const BOTTOM_FIRST: u32 = 0x1_0000;

pub(crate) fn decode(bytes: &[u8], context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    let (header, data) = words(PVR, bytes)?;
    if bytes.starts_with(b"PVR") { version_3(header, data, context) } else { version_2(header, data, context) }
}

fn version_3(header: [u32; 13], rest: &[u8], context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    let [_, flags, format, bits, _, channel_type, height, width, depth, layers, faces, levels, metadata] = header;
    // Integers come unsigned and signed, normalised and whole, in three sizes.
    let number = match channel_type {
        12.. => Number::Float,
        _ => [Number::Unit, Number::SignedUnit, Number::Whole, Number::SignedWhole][channel_type as usize % 4],
    };
    let mut adjustments = Adjustments { premultiplied: flags & 2 != 0, ..Adjustments::default() };
    let storage = if bits == 0 {
        // DXT2 and DXT4 are the premultiplied forms of the formats after them.
        let is_premultiplied_twin = matches!(format, 8 | 10);
        adjustments.premultiplied |= is_premultiplied_twin;
        let is_signed = matches!(number, Number::SignedUnit | Number::SignedWhole) || channel_type == 12;
        let blocks = codes::from_pvr(format + u32::from(is_premultiplied_twin), is_signed).map(Storage::Blocks);
        blocks.ok_or_else(|| unsupported(format_args!("PVR in the format {format}")))?
    } else {
        let (letters, bits) = (format.to_le_bytes(), bits.to_le_bytes());
        let letters = &letters[..letters.iter().take_while(|&&letter| letter != 0).count()];
        let texels = Texels::named(letters, &bits[..letters.len()], number).map(Storage::Texels);
        texels.ok_or_else(|| {
            unsupported(format_args!("PVR with the channels `{}` of {bits:?} bits", letters.escape_ascii()))
        })?
    };
    let plan =
        Plan::new(PVR, shape([width, height, depth], levels, layers, faces.max(1)), storage, adjustments, context)?;
    let levels = plan.split_by_level(rest.get(metadata as usize..).ok_or_else(|| damaged(PVR, CUT_SHORT))?)?;
    plan.finish(&levels)
}

fn version_2(header: [u32; 13], data: &[u8], context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    use PixelFormat::*;
    let [_, height, width, smaller_levels, flags, _, _, _, _, _, alpha_mask, _, surfaces] = header;
    let has_alpha = flags & ALPHA != 0 || alpha_mask != 0;
    let texels = |letters: &[u8], bits: &[u8]| Texels::named(letters, bits, Number::Unit).map(Storage::Texels);
    let storage = match flags & 0xFF {
        0x0C | 0x18 => Some(Storage::Blocks(if has_alpha { Pvrtc2BppRgba } else { Pvrtc2BppRgb })),
        0x0D | 0x19 => Some(Storage::Blocks(if has_alpha { Pvrtc4BppRgba } else { Pvrtc4BppRgb })),
        0x20 => Some(Storage::Blocks(Bc1Rgba)),
        0x22 => Some(Storage::Blocks(Bc2)),
        0x24 => Some(Storage::Blocks(Bc3)),
        0x36 => Some(Storage::Blocks(Etc1)),
        _ if flags & TWIDDLED != 0 => return Err(unsupported("PVR with twiddled pixels")),
        0x10 => texels(b"rgba", &[4; 4]),
        0x11 => texels(b"rgba", &[5, 5, 5, 1]),
        0x12 => texels(b"rgba", &[8; 4]),
        0x13 => texels(b"rgb", &[5, 6, 5]),
        0x15 => texels(b"rgb", &[8; 3]),
        0x16 => texels(b"l", &[8]),
        0x17 => texels(b"la", &[8; 2]),
        0x1A => texels(b"bgra", &[8; 4]),
        0x1B => texels(b"a", &[8]),
        _ => None,
    };
    let storage = storage.ok_or_else(|| unsupported(format_args!("PVR of the type {:#04x}", flags & 0xFF)))?;

    let levels = smaller_levels.saturating_add(1);
    let shape = match flags {
        _ if flags & CUBE != 0 => shape([width, height, 1], levels, surfaces / 6, 6),
        _ if flags & VOLUME != 0 && levels == 1 => shape([width, height, surfaces], 1, 1, 1),
        _ => shape([width, height, 1], levels, surfaces, 1),
    };
    let adjustments = Adjustments { reversed: [false, flags & BOTTOM_FIRST != 0, false], ..Adjustments::default() };
    let plan = Plan::new(PVR, shape, storage, adjustments, context)?;
    let levels = plan.split_by_surface(data)?;
    plan.finish(&levels)
}
