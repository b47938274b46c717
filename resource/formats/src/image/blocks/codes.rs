//! The numbers that containers have for each block format. Where several stand for one, the first is written.

use kulisse_resource::PixelFormat::{self, *};

/// In the order in which every container numbers them.
const ASTC: [PixelFormat; 14] = [
    Astc4x4, Astc5x4, Astc5x5, Astc6x5, Astc6x6, Astc8x5, Astc8x6, Astc8x8, Astc10x5, Astc10x6, Astc10x8, Astc10x10,
    Astc12x10, Astc12x12,
];
pub(crate) const DXGI_ASTC: u32 = 134;
const VULKAN_ASTC: u32 = 157;
const PVR_ASTC: u32 = 27;
const GL_ASTC: u32 = 0x93B0;
const GL_ASTC_SRGB: u32 = 0x93D0;

struct Codes {
    format: PixelFormat,
    vulkan: &'static [u32],
    gl: &'static [u32],
    dxgi: &'static [u32],
    /// A signed format shares the number of its twin, and differs in the channel type.
    pvr: u32,
}

const fn row(format: PixelFormat, vulkan: &'static [u32], gl: &'static [u32], dxgi: &'static [u32], pvr: u32) -> Codes {
    Codes { format, vulkan, gl, dxgi, pvr }
}

/// Where two formats share a number, it reads as the first.
const CODES: &[Codes] = &[
    row(Bc1Rgba, &[133, 134], &[0x83F1, 0x8C4D], &[71, 70, 72], 7),
    row(Bc1Rgb, &[131, 132], &[0x83F0, 0x8C4C], &[71], 7),
    row(Bc2, &[135, 136], &[0x83F2, 0x8C4E], &[74, 73, 75], 9),
    row(Bc3, &[137, 138], &[0x83F3, 0x8C4F], &[77, 76, 78], 11),
    row(Bc4, &[139], &[0x8DBB], &[80, 79], 12),
    row(Bc4Signed, &[140], &[0x8DBC], &[81], 12),
    row(Bc5, &[141], &[0x8DBD], &[83, 82], 13),
    row(Bc5Signed, &[142], &[0x8DBE], &[84], 13),
    row(Bc6h, &[143], &[0x8E8F], &[95, 94], 14),
    row(Bc6hSigned, &[144], &[0x8E8E], &[96], 14),
    row(Bc7, &[145, 146], &[0x8E8C, 0x8E8D], &[98, 97, 99], 15),
    row(Etc2Rgb, &[147, 148], &[0x9274, 0x9275], &[], 22),
    row(Etc1, &[147], &[0x8D64], &[], 6),
    row(Etc2RgbA1, &[149, 150], &[0x9276, 0x9277], &[], 24),
    row(Etc2Rgba, &[151, 152], &[0x9278, 0x9279], &[], 23),
    row(EacR11, &[153], &[0x9270], &[], 25),
    row(EacR11Signed, &[154], &[0x9271], &[], 25),
    row(EacRg11, &[155], &[0x9272], &[], 26),
    row(EacRg11Signed, &[156], &[0x9273], &[], 26),
    row(Pvrtc2BppRgba, &[1_000_054_000, 1_000_054_004], &[0x8C03, 0x8A56], &[], 1),
    row(Pvrtc2BppRgb, &[1_000_054_000], &[0x8C01, 0x8A54], &[], 0),
    row(Pvrtc4BppRgba, &[1_000_054_001, 1_000_054_005], &[0x8C02, 0x8A57], &[], 3),
    row(Pvrtc4BppRgb, &[1_000_054_001], &[0x8C00, 0x8A55], &[], 2),
    row(PvrtcII2Bpp, &[1_000_054_002, 1_000_054_006], &[0x9137, 0x93F0], &[], 4),
    row(PvrtcII4Bpp, &[1_000_054_003, 1_000_054_007], &[0x9138, 0x93F1], &[], 5),
];

fn find(is_meant: impl Fn(&Codes) -> bool) -> Option<PixelFormat> {
    CODES.iter().find(|codes| is_meant(codes)).map(|codes| codes.format)
}

fn codes_of(format: PixelFormat) -> Option<&'static Codes> {
    CODES.iter().find(|codes| codes.format == format)
}

fn astc(number: u32, first: u32, step: u32) -> Option<PixelFormat> {
    ASTC.get((number.checked_sub(first)? / step) as usize).copied()
}

pub(crate) fn astc_index(format: PixelFormat) -> Option<u32> {
    ASTC.iter().position(|&known| known == format).map(|index| index as u32)
}

pub(crate) fn from_vulkan(number: u32) -> Option<PixelFormat> {
    find(|codes| codes.vulkan.contains(&number)).or(astc(number, VULKAN_ASTC, 2))
}

pub(crate) fn vulkan_of(format: PixelFormat) -> Option<u32> {
    codes_of(format).map(|codes| codes.vulkan[0]).or(astc_index(format).map(|index| VULKAN_ASTC + 2 * index))
}

pub(crate) fn from_gl(number: u32) -> Option<PixelFormat> {
    find(|codes| codes.gl.contains(&number)).or(astc(number, GL_ASTC, 1)).or(astc(number, GL_ASTC_SRGB, 1))
}

pub(crate) fn from_dxgi(number: u32) -> Option<PixelFormat> {
    // Each size of ASTC begins with its typeless format.
    find(|codes| codes.dxgi.contains(&number)).or(astc(number, DXGI_ASTC - 1, 4))
}

/// Only BC has numbers that Direct3D knows.
pub(crate) fn dxgi_of(format: PixelFormat) -> Option<u32> {
    codes_of(format)?.dxgi.first().copied()
}

pub(crate) fn from_pvr(number: u32, is_signed: bool) -> Option<PixelFormat> {
    let exact = find(|codes| codes.pvr == number && is_signed_in_pvr(codes.format) == is_signed);
    exact.or(find(|codes| codes.pvr == number)).or(astc(number, PVR_ASTC, 1))
}

pub(crate) fn pvr_of(format: PixelFormat) -> Option<u32> {
    codes_of(format).map(|codes| codes.pvr).or(astc_index(format).map(|index| PVR_ASTC + index))
}

pub(crate) fn is_signed_in_pvr(format: PixelFormat) -> bool {
    format.is_signed() || format == Bc6hSigned
}
