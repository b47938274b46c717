//! DDS, PVR, KTX 1, BMP and TGA, from headers that are written out here by their specifications.

use kulisse_resource::{Code, Encoding, Image, PixelFormat};

use crate::support::*;

/// `shape` is width, height, depth and levels; `pixel` the flags, the code, the bits and the four masks.
fn dds([width, height, depth, levels]: [u32; 4], pixel: [u32; 7], caps: u32, data: &[u8]) -> Vec<u8> {
    let header =
        [&[124, 0, height, width, 0, depth, levels][..], &[0; 11], &[32], &pixel, &[0, caps, 0, 0, 0]].concat();
    [b"DDS ", &words(&header)[..], data].concat()
}

fn coded(code: &[u8; 4]) -> [u32; 7] {
    [4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0]
}

const GREY: [u32; 7] = [0x2_0000, 0, 8, 0xFF, 0, 0, 0];

/// `shape` is width, height, depth, layers, faces and levels.
fn pvr3(
    format: [u32; 2],
    channel_type: u32,
    [width, height, depth, layers, faces, levels]: [u32; 6],
    data: &[u8],
) -> Vec<u8> {
    let header = [0, format[0], format[1], 0, channel_type, height, width, depth, layers, faces, levels, 3];
    [b"PVR\x03", &words(&header)[..], b"???", data].concat()
}

fn pvr2(flags: u32, [width, height, levels, surfaces]: [u32; 4], data: &[u8]) -> Vec<u8> {
    [&words(&[52, height, width, levels - 1, flags, 0, 0, 0, 0, 0, 0])[..], b"PVR!", &words(&[surfaces]), data].concat()
}

/// `format` is the type, its size, the format and the internal one; `shape` as for [`pvr3`].
fn ktx(
    to_bytes: fn(u32) -> [u8; 4],
    format: [u32; 4],
    shape: [u32; 6],
    pair: &[u8],
    levels: &[(u32, &[u8])],
) -> Vec<u8> {
    let pairs =
        [&to_bytes(pair.len() as u32)[..], pair, &[0; 3][..pair.len().next_multiple_of(4) - pair.len()]].concat();
    let header = [&[0x0403_0201][..], &format, &[0], &shape, &[pairs.len() as u32]].concat();
    let levels = levels.iter().flat_map(|(size, data)| [&to_bytes(*size)[..], data].concat());
    b"\xabKTX 11\xbb\r\n\x1a\n"
        .iter()
        .copied()
        .chain(header.into_iter().flat_map(to_bytes))
        .chain(pairs)
        .chain(levels)
        .collect()
}

fn reds(file: impl AsRef<[u8]>) -> Vec<u8> {
    faultless::<Image>(file).data().iter().step_by(4).copied().collect()
}

#[test]
fn each_container_has_its_own_order_of_levels_and_surfaces() {
    // Six faces, or three layers, of 2 by 2 with a level of 1 by 1. A texel is its surface, plus 100 on that level.
    let by_level =
        |count: u8| [(0..count).flat_map(|one| [one; 4]).collect(), Vec::from_iter(100..100 + count)].concat();
    let by_surface = |count: u8| (0..count).flat_map(|one| [one, one, one, one, 100 + one]).collect::<Vec<_>>();
    let grey = [u32::from(b'l'), 8];
    for file in [
        dds([2, 2, 0, 2], GREY, 0xFE00, &by_surface(6)),
        pvr2(0x1116, [2, 2, 2, 6], &by_surface(6)),
        pvr3(grey, 0, [2, 2, 1, 1, 6, 2], &by_level(6)),
    ] {
        assert_eq!((faultless::<Image>(&file).layout().faces, reds(file)), (6, by_level(6)));
    }
    let array = [words(&[61, 3, 0, 3, 0]), by_surface(3)].concat();
    for file in [dds([2, 2, 0, 2], coded(b"DX10"), 0, &array), pvr2(0x116, [2, 2, 2, 3], &by_surface(3))] {
        assert_eq!((faultless::<Image>(&file).layout().layers, reds(file)), (3, by_level(3)));
    }
    let volume: Vec<_> = (0..9).collect();
    for file in [dds([2, 2, 2, 2], GREY, 0x20_0000, &volume), pvr3(grey, 0, [2, 2, 2, 1, 1, 2], &volume)] {
        let image = faultless::<Image>(file);
        assert_eq!(
            (image.layout().depth, image.picture(0, 0, 0, 1).unwrap().data()[0], image.level(1).unwrap()[0]),
            (2, 4, 8)
        );
    }
}

#[test]
fn channels_are_found_by_masks_and_by_names() {
    let one = |pixel, data: &[u8]| dds([1, 1, 0, 0], pixel, 0, data);
    let named =
        |letters: &[u8; 4], bits, kind, data: &[u8]| pvr3([*letters, bits].map(u32::from_le_bytes), kind, [1; 6], data);
    let cases = [
        (one([0x40, 0, 24, 0xFF_0000, 0xFF00, 0xFF, 0], &[1, 2, 3]), [3, 2, 1, 255]),
        (one([0x41, 0, 16, 0xF00, 0xF0, 0xF, 0xF000], &0x4123_u16.to_le_bytes()), [17, 34, 51, 68]),
        (one([0x2_0001, 0, 16, 0xFF, 0, 0, 0xFF00], &[7, 9]), [7, 7, 7, 9]),
        (one([0x2, 0, 8, 0, 0, 0, 0xFF], &[9]), [0, 0, 0, 9]),
        (one(coded(b"DX10"), &[words(&[88, 3, 0, 1, 0]), vec![1, 2, 3, 4]].concat()), [3, 2, 1, 255]),
        (one(coded(b"DX10"), &[words(&[65, 3, 0, 1, 0]), vec![4]].concat()), [0, 0, 0, 4]),
        (one(coded(b"DX10"), &[words(&[28, 3, 0, 1, 2]), vec![51, 10, 0, 51]].concat()), [255, 50, 0, 51]),
        (named(b"bgra", [8; 4], 0, &[1, 2, 3, 4]), [3, 2, 1, 4]),
        (named(b"rgba", [5, 5, 5, 1], 4, &0xF801_u16.to_le_bytes()), [255, 0, 0, 255]),
        (pvr2(0x13, [1, 1, 1, 0], &0x001F_u16.to_le_bytes()), [0, 0, 255, 255]),
    ];
    for (index, (file, expected)) in cases.into_iter().enumerate() {
        assert_eq!(faultless::<Image>(file).data(), expected, "case {index}");
    }
    let floats = |file| faultless::<Image>(file).floats().next().unwrap().to_array();
    assert_eq!(floats(one(coded(b"\x71\0\0\0"), &[0, 0x3C, 0, 0x38, 0, 0, 0, 0x34])), [1.0, 0.5, 0.0, 0.25]);
    assert_eq!(
        floats(named(b"rg\0\0", [32, 32, 0, 0], 12, &words(&[0.25, 2.0].map(f32::to_bits)))),
        [0.25, 2.0, 0.0, 1.0]
    );
    assert_eq!(reds(pvr2(0x1_0016, [1, 2, 1, 1], &[1, 2])), [2, 1]);
}

#[test]
fn ktx_has_padded_rows_either_byte_order_and_an_orientation() {
    let rgb = |pair: &[u8]| {
        ktx(u32::to_le_bytes, [0x1401, 1, 0x1907, 0x8051], [1, 2, 0, 0, 1, 0], pair, &[(8, &[1, 0, 0, 9, 2, 0, 0, 9])])
    };
    assert_eq!(
        [&b""[..], b"KTXorientation\0S=r,T=d\0", b"KTXorientation\0S=r,T=u\0"].map(|pair| reds(rgb(pair))),
        [[1, 2], [1, 2], [2, 1]]
    );

    let big_endian =
        ktx(u32::to_be_bytes, [0x8363, 2, 0x1907, 0x8D62], [2, 0, 0, 0, 1, 1], b"", &[(4, &[0xF8, 0, 0, 0x1F])]);
    assert_eq!(faultless::<Image>(big_endian).data(), [255, 0, 0, 255, 0, 0, 255, 255]);
    let faces: Vec<_> = (0..6).flat_map(|face| [face, 9, 9, 9]).collect();
    assert_eq!(
        reds(ktx(u32::to_le_bytes, [0x1401, 1, 0x1909, 0x8040], [1, 1, 0, 0, 6, 1], b"", &[(4, &faces)])),
        [0, 1, 2, 3, 4, 5]
    );
}

fn blocks(number: u32, side: u32, data: &[u8]) -> Vec<u8> {
    pvr3([number, 0], 0, [side, side, 1, 1, 1, 1], data)
}

#[test]
fn blocks_decode_to_the_colours_that_their_specifications_give() {
    // Opaque red as colour A and opaque blue as colour B; the modulation picks A everywhere, or B.
    let pvrtc = |modulation| words(&[modulation, 0x801F_FC00]).repeat(4);
    // Both halves have the base colour 8, 4, 2 of 15, and every texel adds 2.
    let etc = [0x88, 0x44, 0x22, 0, 0, 0, 0, 0];
    // A block of ASTC that has one colour.
    let astc = [0xFC, 0xFD, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x80, 0x80, 0, 0, 0x40, 0x40];
    let cases = [
        (blocks(3, 8, &pvrtc(0)), [255, 0, 0, 255]),
        (blocks(2, 2, &pvrtc(u32::MAX)), [0, 0, 255, 255]),
        (blocks(0, 1, &pvrtc(0)), [255, 0, 0, 255]),
        (blocks(6, 3, &etc), [138, 70, 36, 255]),
        (blocks(23, 4, &[[100, 0x20, 0, 0, 0, 0, 0, 0], etc].concat()), [138, 70, 36, 94]),
        (blocks(31, 6, &astc), [255, 128, 0, 64]),
    ];
    for (index, (file, expected)) in cases.into_iter().enumerate() {
        let (decoded, kept) = (faultless::<Image>(&file), Setting::sampling_all(true).faultless::<Image>(&file));
        assert!(decoded.data().chunks(4).all(|pixel| pixel == expected), "case {index}: {:?}", decoded.data());
        assert!(
            file.ends_with(kept.data()) && decoded.encoding() == Encoding::Format(kept.layout().format),
            "case {index}"
        );
    }
}

#[test]
fn eac_agrees_with_the_alpha_of_etc2_which_has_the_same_blocks() {
    for table in 0..16 {
        let block = [120, 0x50 | table, 0x05, 0x39, 0x77, 0xFA, 0xC6, 0x88];
        let with_alpha = faultless::<Image>(blocks(23, 4, &[block, [0; 8]].concat()));
        let (alphas, reds) = (with_alpha.data().iter().skip(3).step_by(4), reds(blocks(25, 4, &block)));
        assert!(alphas.zip(&reds).all(|(alpha, red)| alpha.abs_diff(*red) <= 1), "table {table}");
    }
    // -127 and 127 are -1 and 1.
    let signed =
        pvr3([26, 0], 1, [1; 6], &[[0x81, 0x10, 0, 0, 0, 0, 0, 0], [0x7F, 0x10, 0x80, 0, 0, 0, 0, 0]].concat());
    assert_eq!(faultless::<Image>(signed).data(), [0, 255, 0, 255]);
}

#[test]
fn pvrtc2_is_only_for_a_device_that_has_it() {
    let file = blocks(5, 4, &[0; 8]);
    assert_eq!(Setting::sampling_all(true).faultless::<Image>(&file).layout().format, PixelFormat::PvrtcII4Bpp);
    let refusal = only_fault(file);
    assert!(refusal.code() == Code::UNSUPPORTED && refusal.message().contains("PVRTC2"), "{refusal}");
}

fn bmp(width: u32, height: i32) -> Vec<u8> {
    let header = words(&[62, 0, 54, 40, width, height.cast_unsigned(), 24 << 16 | 1, 0, 0, 0, 0, 0, 0]);
    [b"BM", &header[..], &[3, 2, 1, 0, 6, 5, 4, 0]].concat()
}

fn tga(kind: u8, side: u8, flags: u8, data: &[u8]) -> Vec<u8> {
    [&[0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, side, 2, side, 32, flags], data].concat()
}

#[test]
fn bmp_and_tga_begin_with_the_bottom_row_unless_they_say_otherwise() {
    assert_eq!([reds(bmp(1, 2)), reds(bmp(1, -2))], [[4, 1], [1, 4]]);
    assert_eq!(faultless::<Image>(tga(2, 0, 8, &[3, 2, 1, 7, 6, 5, 4, 8])).data(), [4, 5, 6, 8, 1, 2, 3, 7]);
    assert_eq!(faultless::<Image>(tga(10, 0, 0x28, &[0x81, 3, 2, 1, 7])).data(), [1, 2, 3, 7, 1, 2, 3, 7]);
}

#[test]
fn a_header_that_lies_is_refused_for_that() {
    let lies = [
        (dds([16_000, 16_000, 0, 1], coded(b"DXT1"), 0, &[0; 8]), "ends before level 0"),
        (dds([4, 4, 0, 9], coded(b"DXT1"), 0, &[0; 72]), "9 levels"),
        (dds([4, 2, 0, 1], GREY, 0xFE00, &[0; 48]), "square"),
        (dds([1, 1, 0, 1], [0x40, 0, 8, 0xFF00, 0, 0, 0], 0, &[0]), "masks"),
        (dds([1, 1, 0, 1], coded(b"DX10"), 0, &words(&[28, 3, 0, u32::MAX, 0])), "limit"),
        (pvr2(0x19, [12, 12, 1, 1], &[0; 72]), "powers of two"),
        (pvr2(0x12, [1, 1, 1, 9_000_000], &[0; 4]), "ends before level 0"),
        (
            ktx(u32::to_le_bytes, [0, 1, 0, 0x8D64], [8000, 8000, 0, 0, 1, 1], b"", &[(8, &[0; 8])]),
            "needs 32000000 bytes",
        ),
        (bmp(9000, 9000), "too early for 9000x9000"),
        (tga(10, 30, 0, &[0xFF; 5]), "too early for 7681x7682"),
    ];
    for (file, cause) in lies {
        let error = only_fault(file);
        assert!(error.message().contains(cause) && error.location().unwrap().file_name() == "test:/main", "{error}");
    }
}

#[test]
fn every_cut_is_an_error_and_damage_causes_no_panic() {
    let noise: Vec<_> = (0..160_u32).map(|index| (index.wrapping_mul(0x9E37_79B1) >> 24) as u8).collect();
    let files = [
        dds([8, 4, 0, 2], coded(b"DX10"), 0, &[&words(&[98, 3, 0, 2, 0]), &noise[..96]].concat()),
        dds([2, 2, 2, 2], [0x41, 0, 16, 0xF00, 0xF0, 0xF, 0xF000], 0x20_0000, &noise[..18]),
        pvr3([1, 0], 0, [16, 8, 1, 1, 1, 5], &noise),
        pvr3([27, 0], 0, [8, 8, 1, 1, 1, 1], &noise[..64]),
        pvr2(0x8219, [8, 8, 2, 1], &noise[..64]),
        ktx(
            u32::to_le_bytes,
            [0, 1, 0, 0x9276],
            [8, 4, 0, 2, 1, 2],
            b"KTXorientation\0T=u\0",
            &[(32, &noise[..32]), (16, &noise[..16])],
        ),
        ktx(u32::to_be_bytes, [0x1403, 2, 0x1907, 0], [1, 2, 0, 0, 1, 1], b"", &[(16, &noise[..16])]),
        bmp(1, 2),
        tga(10, 0, 0, &[1, 3, 2, 1, 7, 6, 5, 4, 8]),
    ];
    for file in files {
        faultless::<Image>(&file);
        (0..file.len()).for_each(|length| _ = only_fault(&file[..length]));
        survives_damage(&file);
    }
}
