//! EAC R11 and RG11. (texture2ddecoder reads their indices in the wrong byte order.)

use kulisse_resource::PixelFormat;

use super::Pixel;

/// The steps below the base value in each table. The four above it are each one shorter.
const STEPS: [[i32; 4]; 16] = [
    [3, 6, 9, 15],
    [3, 7, 10, 13],
    [2, 5, 8, 13],
    [2, 4, 6, 13],
    [3, 6, 8, 12],
    [3, 7, 9, 11],
    [4, 7, 8, 11],
    [3, 5, 8, 11],
    [2, 6, 8, 10],
    [2, 5, 8, 10],
    [2, 4, 8, 10],
    [2, 5, 7, 10],
    [3, 4, 7, 10],
    [1, 2, 3, 10],
    [4, 6, 8, 9],
    [3, 5, 7, 9],
];

pub(super) fn decode(format: PixelFormat, blocks: &[u8], [width, height]: [usize; 2], pixels: &mut [Pixel]) {
    let (channels, across) = (format.channels(), width.div_ceil(4));
    for (index, &block) in blocks.as_chunks().0.iter().enumerate() {
        let (place, channel) = (index / channels, index % channels);
        // Texels run down each column first.
        for (texel, value) in values(block, format.is_signed()).into_iter().enumerate() {
            let (x, y) = (place % across * 4 + texel / 4, place / across * 4 + texel % 4);
            if x < width && y < height {
                pixels[y * width + x][channel] = value;
            }
        }
    }
}

fn values(block: [u8; 8], is_signed: bool) -> [u8; 16] {
    let (steps, scale) = (STEPS[usize::from(block[1] & 15)], (i32::from(block[1] >> 4) * 8).max(1));
    let (base, top) = match is_signed {
        true => (i32::from(block[0].cast_signed().max(-127)) * 8 + 1023, 2046),
        false => (i32::from(block[0]) * 8 + 4, 2047),
    };
    std::array::from_fn(|texel| {
        let index = (u64::from_be_bytes(block) >> (45 - 3 * texel) & 7) as usize;
        let step = if index < 4 { -steps[index] } else { steps[index - 4] - 1 };
        (((base + step * scale).clamp(0, top) * 255 + top / 2) / top) as u8
    })
}
