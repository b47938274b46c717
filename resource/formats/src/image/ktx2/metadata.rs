//! What a KTX2 file says about reading its texels: orientation, swizzle and premultiplied alpha.

use ktx2::dfd::DataFormatFlags;
use ktx2::{Index, KeyValueDataIterator};
use kulisse_resource::Diagnostic;

use super::section;
use crate::image::{CUT_SHORT, damaged};

/// The flags follow the descriptor's length, the header of its first block, and three bytes.
const FLAGS_OFFSET: usize = 15;

#[derive(Default, PartialEq)]
pub(super) struct Metadata {
    /// Whether X, Y and Z run against right, down and in.
    reversed: [bool; 3],
    /// For each channel, its source among red, green, blue, alpha, 0 and 1.
    swizzle: Option<[usize; 4]>,
    premultiplied: bool,
}

impl Metadata {
    pub(super) fn read(file: &[u8], index: &Index) -> Result<Self, Diagnostic> {
        let part = |offset: u32, length: u32| {
            section(file, offset.into(), length.into()).ok_or_else(|| damaged("KTX2", CUT_SHORT))
        };
        let flags = part(index.dfd_byte_offset, index.dfd_byte_length)?.get(FLAGS_OFFSET);
        let flags = DataFormatFlags::from_bits_truncate(flags.copied().unwrap_or_default());
        let mut metadata =
            Self { premultiplied: flags.contains(DataFormatFlags::ALPHA_PREMULTIPLIED), ..Self::default() };
        for (key, value) in KeyValueDataIterator::new(part(index.kvd_byte_offset, index.kvd_byte_length)?) {
            match key {
                "KTXorientation" => metadata.reversed = [0, 1, 2].map(|axis| value.get(axis) == Some(&b"luo"[axis])),
                "KTXswizzle" => metadata.swizzle = Some(swizzle(value)?).filter(|&sources| sources != [0, 1, 2, 3]),
                _ => {}
            }
        }
        Ok(metadata)
    }

    pub(super) fn changes_nothing(&self) -> bool {
        *self == Self::default()
    }

    /// Brings the decoded pixels of a level into the form of an `Image`.
    pub(super) fn apply(&self, pixels: &mut [[u8; 4]], sides: [u32; 3]) {
        if self.premultiplied {
            for [color @ .., alpha] in pixels.iter_mut().filter(|pixel| pixel[3] > 0) {
                *color = color.map(|value| (f32::from(value) * 255.0 / f32::from(*alpha)).round() as u8);
            }
        }
        if let Some(sources) = self.swizzle {
            for pixel in pixels.iter_mut() {
                let [red, green, blue, alpha] = *pixel;
                *pixel = sources.map(|source| [red, green, blue, alpha, 0, u8::MAX][source]);
            }
        }
        let mut stride = 1;
        for (side, reversed) in sides.into_iter().zip(self.reversed) {
            let run = stride * side as usize;
            if reversed {
                // Reversing a run also reverses the inside of each of its parts, which is then undone.
                pixels.chunks_exact_mut(run).for_each(<[_]>::reverse);
                pixels.chunks_exact_mut(stride).for_each(<[_]>::reverse);
            }
            stride = run;
        }
    }
}

fn swizzle(value: &[u8]) -> Result<[usize; 4], Diagnostic> {
    let sources = value.iter().map_while(|letter| b"rgba01".iter().position(|known| known == letter));
    let sources: Vec<_> = sources.collect();
    sources.try_into().map_err(|_| damaged("KTX2", "`KTXswizzle` is not four of the characters `rgba01`"))
}
