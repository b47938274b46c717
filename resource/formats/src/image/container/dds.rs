//! DDS, with the legacy header or that of Direct3D 10. Its pitch and its flags are ignored: writers get them wrong.

use ktx2::Format;
use kulisse_resource::{Diagnostic, Image, LoadContext, PixelFormat};

use super::texels::Number;
use super::{Adjustments, Plan, Storage, Texels, shape, words};
use crate::fault::{damaged, unsupported};
use crate::image::blocks::codes;

const DDS: &str = "DDS";

const ALPHA_ONLY: u32 = 0x2;
const FOUR_CC: u32 = 0x4;
const RGB: u32 = 0x40;
const LUMINANCE: u32 = 0x2_0000;
const SIGNED: u32 = 0x8_0000;

const CUBE: u32 = 0x200;
const ALL_FACES: u32 = 0xFC00;
const VOLUME: u32 = 0x20_0000;

pub(crate) fn decode(bytes: &[u8], context: &LoadContext<'_>) -> Result<Image, Diagnostic> {
    let (header, mut data) = words::<32>(DDS, bytes)?;
    let [_, _, _, height, width, _, depth, levels, ..] = header;
    let [.., flags, four_cc, bits, red, green, blue, alpha, _, caps, _, _, _] = header;
    if height == 0 {
        return Err(damaged(DDS, "its height is 0"));
    }

    let (mut is_cube, mut is_volume, mut layers) = (caps & CUBE != 0, caps & VOLUME != 0, 1);
    let mut adjustments = Adjustments::default();
    let storage = match &four_cc.to_le_bytes() {
        _ if flags & FOUR_CC == 0 => masked(flags, bits, [red, green, blue, alpha])?,
        b"DX10" => {
            let ([format, dimension, misc, array, alpha_mode], rest) = words(DDS, data)?;
            (is_cube, is_volume, layers, data) = (misc & 4 != 0, dimension == 4, array, rest);
            adjustments.premultiplied = alpha_mode & 7 == 2;
            dxgi(format).ok_or_else(|| unsupported(format_args!("DDS in the DXGI format {format}")))?
        }
        _ if is_cube && caps & ALL_FACES != ALL_FACES => return Err(unsupported("a DDS cube map that lacks faces")),
        code => {
            adjustments.premultiplied = matches!(code, b"DXT2" | b"DXT4");
            coded(code).ok_or_else(|| unsupported(format_args!("DDS in the format `{}`", code.escape_ascii())))?
        }
    };
    let shape = shape([width, height, if is_volume { depth } else { 1 }], levels, layers, if is_cube { 6 } else { 1 });
    let plan = Plan::new(DDS, shape, storage, adjustments, context)?;
    let levels = plan.split_by_surface(data)?;
    plan.finish(&levels)
}

fn masked(flags: u32, bits: u32, masks @ [red, _, _, alpha]: [u32; 4]) -> Result<Storage, Diagnostic> {
    let texels = match flags {
        _ if flags & LUMINANCE != 0 => Texels::masked(bits, [red, red, red, alpha], Number::Unit),
        _ if flags & SIGNED != 0 => Texels::masked(bits, masks, Number::SignedUnit),
        _ if flags & RGB != 0 => Texels::masked(bits, masks, Number::Unit),
        _ if flags & ALPHA_ONLY != 0 => Texels::masked(bits, [0, 0, 0, alpha], Number::Unit),
        _ => return Err(unsupported("DDS with a palette or in YUV")),
    };
    texels.map(Storage::Texels).ok_or_else(|| damaged(DDS, format_args!("its masks do not fit texels of {bits} bits")))
}

fn coded(code: &[u8; 4]) -> Option<Storage> {
    Some(Storage::Blocks(match code {
        b"DXT1" => PixelFormat::Bc1Rgba,
        b"DXT2" | b"DXT3" => PixelFormat::Bc2,
        b"DXT4" | b"DXT5" => PixelFormat::Bc3,
        b"ATI1" | b"BC4U" => PixelFormat::Bc4,
        b"BC4S" => PixelFormat::Bc4Signed,
        b"ATI2" | b"BC5U" => PixelFormat::Bc5,
        b"BC5S" => PixelFormat::Bc5Signed,
        // The numbers of Direct3D 9, and those of their successors.
        &[old, 0, 0, 0] => {
            let successors = [(36, 11), (110, 13), (111, 54), (112, 34), (113, 10), (114, 41), (115, 16), (116, 2)];
            return successors.into_iter().find(|&(known, _)| known == old).and_then(|(_, new)| dxgi(new));
        }
        _ => return None,
    }))
}

fn dxgi(number: u32) -> Option<Storage> {
    let format = match number {
        2 => Format::R32G32B32A32_SFLOAT,
        6 => Format::R32G32B32_SFLOAT,
        10 => Format::R16G16B16A16_SFLOAT,
        11 => Format::R16G16B16A16_UNORM,
        13 => Format::R16G16B16A16_SNORM,
        16 => Format::R32G32_SFLOAT,
        24 => Format::A2B10G10R10_UNORM_PACK32,
        26 => Format::B10G11R11_UFLOAT_PACK32,
        27..=30 => Format::R8G8B8A8_UNORM,
        31 => Format::R8G8B8A8_SNORM,
        34 => Format::R16G16_SFLOAT,
        35 => Format::R16G16_UNORM,
        37 => Format::R16G16_SNORM,
        41 => Format::R32_SFLOAT,
        48..=50 => Format::R8G8_UNORM,
        51 => Format::R8G8_SNORM,
        54 => Format::R16_SFLOAT,
        56 => Format::R16_UNORM,
        58 => Format::R16_SNORM,
        60..=62 => Format::R8_UNORM,
        63 => Format::R8_SNORM,
        65 => Format::A8_UNORM,
        67 => Format::E5B9G9R9_UFLOAT_PACK32,
        85 => Format::R5G6B5_UNORM_PACK16,
        86 => Format::A1R5G5B5_UNORM_PACK16,
        87 | 90 | 91 => Format::B8G8R8A8_UNORM,
        88 | 92 | 93 => return Texels::named(b"bgrx", &[8; 4], Number::Unit).map(Storage::Texels),
        115 => return Texels::named(b"argb", &[4; 4], Number::Unit).map(Storage::Texels),
        _ => return codes::from_dxgi(number).map(Storage::Blocks),
    };
    Texels::of(format).map(Storage::Texels)
}
