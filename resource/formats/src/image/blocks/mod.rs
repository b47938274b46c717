//! Decodes blocks for a device that cannot sample them, to the values that a GPU would give.

pub(super) mod codes;
mod eac;

use kulisse_resource::PixelFormat;

type Pixel = [u8; 4];
type BgraDecoder = fn(&[u8], usize, usize, &mut [u32]) -> Result<(), &'static str>;

/// What a GPU samples for the channels that a format lacks.
pub(super) const ABSENT: Pixel = [0, 0, 0, u8::MAX];

/// Decodes one surface. `blocks` and `pixels` have the lengths that the size calls for.
pub(super) fn decode(
    format: PixelFormat,
    blocks: &[u8],
    [width, height]: [u32; 2],
    pixels: &mut [Pixel],
) -> Result<(), String> {
    use PixelFormat::*;
    let size = [width as usize, height as usize];
    let mut through_bgra = |decoder: BgraDecoder| decode_bgra(decoder, format, blocks, size, pixels);
    match format {
        Pvrtc2BppRgb | Pvrtc2BppRgba => through_bgra(texture2ddecoder::decode_pvrtc_2bpp)?,
        Pvrtc4BppRgb | Pvrtc4BppRgba => through_bgra(texture2ddecoder::decode_pvrtc_4bpp)?,
        // As ETC2, which is how it is uploaded.
        Etc1 | Etc2Rgb => through_bgra(texture2ddecoder::decode_etc2_rgb)?,
        Etc2RgbA1 => through_bgra(texture2ddecoder::decode_etc2_rgba1)?,
        Etc2Rgba => through_bgra(texture2ddecoder::decode_etc2_rgba8)?,
        EacR11 | EacR11Signed | EacRg11 | EacRg11Signed => eac::decode(format, blocks, size, pixels),
        _ => through_dds(format, blocks, [width, height], pixels.as_flattened_mut(), dds::ColorFormat::RGBA_U8)?,
    }
    // The codecs fill in what is absent or invisible in their own ways.
    match format.channels() {
        4 if format == Etc2RgbA1 => pixels.iter_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = [0; 4]),
        4 => {}
        channels => pixels.iter_mut().for_each(|pixel| pixel[channels..].copy_from_slice(&ABSENT[channels..])),
    }
    Ok(())
}

/// Decodes one surface of BC6H.
pub(super) fn decode_floats(
    format: PixelFormat,
    blocks: &[u8],
    size: [u32; 2],
    pixels: &mut [[f32; 4]],
) -> Result<(), String> {
    through_dds(format, blocks, size, bytemuck::cast_slice_mut(pixels), dds::ColorFormat::RGBA_F32)
}

fn through_dds(
    format: PixelFormat,
    mut blocks: &[u8],
    [width, height]: [u32; 2],
    pixels: &mut [u8],
    color: dds::ColorFormat,
) -> Result<(), String> {
    let codec = codec(format).ok_or("there is no decoder for its format")?;
    let view = dds::ImageViewMut::new(pixels, dds::Size::new(width, height), color).ok_or("a level is too large")?;
    dds::decode(&mut blocks, view, codec, &<_>::default()).map_err(|error| error.to_string())
}

/// The smallest levels of PVRTC are the corner of a larger picture.
fn decode_bgra(
    decoder: BgraDecoder,
    format: PixelFormat,
    blocks: &[u8],
    [width, height]: [usize; 2],
    pixels: &mut [Pixel],
) -> Result<(), &'static str> {
    let (across, down) = format.block_size();
    let [least_width, least_height] = [across, down].map(|side| (side * format.least_blocks()) as usize);
    let (stride, rows) = (width.max(least_width), height.max(least_height));
    let mut whole = vec![0; stride * rows];
    decoder(blocks, stride, rows, &mut whole)?;
    for (row, decoded) in pixels.chunks_exact_mut(width).zip(whole.chunks_exact(stride)) {
        for (pixel, word) in row.iter_mut().zip(decoded) {
            let [blue, green, red, alpha] = word.to_le_bytes();
            *pixel = [red, green, blue, alpha];
        }
    }
    Ok(())
}

/// The codec for BC and ASTC.
pub(super) fn codec(format: PixelFormat) -> Option<dds::Format> {
    let number = codes::dxgi_of(format).or(codes::astc_index(format).map(|index| codes::DXGI_ASTC + 4 * index))?;
    dds::Format::from_dxgi(number.try_into().ok()?)
}
