//! KTX 1, in either byte order. Rows are taken as stored unless `KTXorientation` says otherwise.

use std::borrow::Cow;

use ktx2::Format;
use kulisse_resource::{Diagnostic, Image, LoadContext};

use super::texels::Number;
use super::{Adjustments, Plan, Storage, Texels, shape, words};
use crate::fault::{CUT_SHORT, damaged, unsupported};
use crate::image::blocks::codes;

const KTX: &str = "KTX";
const SAME_ORDER: u32 = 0x0403_0201;

/// What is left of the file.
struct Reader<'a> {
    rest: &'a [u8],
    is_swapped: bool,
}

impl<'a> Reader<'a> {
    fn word(&mut self) -> Option<u32> {
        let word = u32::from_le_bytes(*self.rest.split_off(..4)?.first_chunk()?);
        Some(if self.is_swapped { word.swap_bytes() } else { word })
    }

    /// So many bytes, and the padding after them, which the last part of a file may lack.
    fn padded(&mut self, length: u64) -> Option<&'a [u8]> {
        let part = self.rest.split_off(..usize::try_from(length).ok()?)?;
        self.rest = self.rest.get(part.len().next_multiple_of(4) - part.len()..).unwrap_or_default();
        Some(part)
    }
}

pub(crate) fn decode(bytes: &[u8], context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    let (header, rest) = words::<16>(KTX, bytes)?;
    let mut reader = Reader { rest, is_swapped: header[3] == SAME_ORDER.swap_bytes() };
    let [.., order, kind, kind_bytes, format, internal, _, width, height, depth, layers, faces, levels, pairs] =
        header.map(|word| if reader.is_swapped { word.swap_bytes() } else { word });
    if order != SAME_ORDER {
        return Err(damaged(KTX, "its mark of the byte order is wrong"));
    }

    let storage = match kind {
        0 => codes::from_gl(internal).map(Storage::Blocks),
        _ => texels(format, kind).map(Storage::Texels),
    };
    let storage = storage
        .ok_or_else(|| unsupported(format_args!("KTX in the format {internal:#06x} of the type {kind:#06x}")))?;
    let pairs = Reader { rest: reader.padded(pairs.into()).ok_or_else(|| damaged(KTX, CUT_SHORT))?, ..reader };
    let plan =
        Plan::new(KTX, shape([width, height, depth], levels, layers, faces), storage, adjustments(pairs), context)?;

    let swapped_unit = if reader.is_swapped && kind != 0 { kind_bytes.clamp(1, 4) as usize } else { 1 };
    let read = |level| read_level(&mut reader, &plan, level, swapped_unit);
    let levels = (0..plan.layout.levels).map(read).collect::<Result<_, _>>()?;
    plan.finish(&levels)
}

fn read_level<'a>(
    reader: &mut Reader<'a>,
    plan: &Plan,
    level: u32,
    swapped_unit: usize,
) -> Result<Cow<'a, [u8]>, Diagnostic> {
    let row = match &plan.storage {
        Storage::Texels(texels) => plan.layout.level_size(level)[0] as usize * texels.bytes,
        Storage::Blocks(_) => 4,
    };
    let stride = row.next_multiple_of(4);
    let needed = plan.stored_bytes(level) / row as u64 * stride as u64;
    // A cube that is no array gives the size of one face.
    let given = u64::from(reader.word().ok_or_else(|| plan.ends_in(level))?);
    if given != needed && given * u64::from(plan.layout.faces) != needed {
        return Err(damaged(KTX, format_args!("level {level} needs {needed} bytes, but has {given}")));
    }

    let mut data = Cow::from(reader.padded(needed).ok_or_else(|| plan.ends_in(level))?);
    if stride != row {
        data = data.chunks_exact(stride).flat_map(|padded| &padded[..row]).copied().collect();
    }
    if swapped_unit > 1 {
        data.to_mut().chunks_exact_mut(swapped_unit).for_each(<[u8]>::reverse);
    }
    Ok(data)
}

fn adjustments(mut pairs: Reader<'_>) -> Adjustments {
    let mut next = || pairs.word().and_then(|length| pairs.padded(length.into()));
    let orientation = std::iter::from_fn(&mut next).find_map(|pair| pair.strip_prefix(b"KTXorientation\0"));
    let says = |part: &[u8; 3]| orientation.is_some_and(|value| value.windows(3).any(|window| window == part));
    Adjustments { reversed: [b"S=l", b"T=u", b"R=o"].map(says), ..Adjustments::default() }
}

/// By OpenGL's numbers for the channels and for their type.
fn texels(format: u32, kind: u32) -> Option<Texels> {
    let letters: &[u8] = match format {
        0x1903 => b"r",
        0x1906 => b"a",
        0x1907 | 0x8C40 => b"rgb",
        0x1908 | 0x8C42 => b"rgba",
        0x1909 => b"l",
        0x190A => b"la",
        0x80E0 => b"bgr",
        0x80E1 => b"bgra",
        0x8227 => b"rg",
        _ => return None,
    };
    let (bits, number) = match kind {
        0x1400 => ([8; 4], Number::SignedUnit),
        0x1401 => ([8; 4], Number::Unit),
        0x1402 => ([16; 4], Number::SignedUnit),
        0x1403 => ([16; 4], Number::Unit),
        0x1406 => ([32; 4], Number::Float),
        0x140B | 0x8D61 => ([16; 4], Number::Float),
        0x8033 => ([4; 4], Number::Unit),
        0x8034 => ([5, 5, 5, 1], Number::Unit),
        0x8363 => ([5, 6, 5, 0], Number::Unit),
        0x8368 => return Texels::of(Format::A2B10G10R10_UNORM_PACK32),
        0x8C3B => return Texels::of(Format::B10G11R11_UFLOAT_PACK32),
        0x8C3E => return Texels::of(Format::E5B9G9R9_UFLOAT_PACK32),
        _ => return None,
    };
    Texels::named(letters, &bits[..letters.len()], number)
}
