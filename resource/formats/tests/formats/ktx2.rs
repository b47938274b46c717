use ktx2::Format;
use kulisse_resource::{Code, Image, PixelFormat};

use crate::support::*;

/// Red and blue as the end points; each row has the indices 0, 1, 0, 1.
const BC1_BLOCK: [u8; 8] = [0x00, 0xF8, 0x1F, 0x00, 0x44, 0x44, 0x44, 0x44];

/// `shape` is width, height, depth, layers and faces.
fn file(format: Format, shape: [u32; 5], levels: &[&[u8]], key_and_value: &str) -> Vec<u8> {
    let descriptor = 80 + 24 * levels.len() as u32;
    let pairs = [&(key_and_value.len() as u32).to_le_bytes(), key_and_value.as_bytes()].concat();
    let sections = [descriptor, 16, descriptor + 16, pairs.len() as u32, 0, 0, 0, 0];
    let header = [&[format.value(), 1][..], &shape, &[levels.len() as u32, 0], &sections].concat();

    let mut file = ktx2::MAGIC.to_vec();
    file.extend(header.iter().flat_map(|field| field.to_le_bytes()));
    let mut offset = descriptor as usize + 16 + pairs.len();
    for level in levels {
        file.extend([offset, level.len(), level.len()].iter().flat_map(|&field| (field as u64).to_le_bytes()));
        offset += level.len();
    }
    [file, vec![0; 16], pairs, levels.concat()].concat()
}

fn texel(format: Format, stored: &[u8], key_and_value: &str) -> Vec<u8> {
    faultless::<Image>(file(format, [1, 0, 0, 0, 1], &[stored], key_and_value)).data().to_vec()
}

fn without_bc() -> Setting {
    Setting::sampling_all(false)
}

#[test]
fn floats_stay_floats_and_become_finite() {
    let floats = [0.25_f32, -1e9, f32::NAN, 7.0].map(f32::to_le_bytes).concat();
    // 4, 0.25 and 0.5 with five bits of exponent, biased by 15.
    let small_floats = (17_u32 << 6 | 13 << 17 | 14 << 27).to_le_bytes();
    let cases: [(Format, &[u8], [f32; 4]); 5] = [
        (Format::R16G16B16_SFLOAT, &[0, 0x3A, 0, 0xBC, 0, 0x7C], [0.75, -1.0, 65_504.0, 1.0]),
        (Format::R16G16_SFLOAT, &[1, 0, 1, 0x7E], [1.0 / 16_777_216.0, 0.0, 0.0, 1.0]),
        (Format::R32G32B32A32_SFLOAT, &floats, [0.25, -65_504.0, 0.0, 7.0]),
        (Format::B10G11R11_UFLOAT_PACK32, &small_floats, [4.0, 0.25, 0.5, 1.0]),
        (Format::E5B9G9R9_UFLOAT_PACK32, &(18_u32 << 27 | 128 << 9 | 384).to_le_bytes(), [6.0, 2.0, 0.0, 1.0]),
    ];
    for (format, stored, expected) in cases {
        let image = faultless::<Image>(file(format, [1, 0, 0, 0, 1], &[stored], ""));
        assert_eq!(image.floats().map(|texel| texel.to_array()).collect::<Vec<_>>(), [expected], "{format:?}");
    }
}

#[test]
fn decoded_bc6h_keeps_light_beyond_white() {
    // Mode 11, with 10 bits for each end and every index 0. The half is (64 * end + 32) * 31 / 64, and 561 gives 0x43FE.
    let block = (0b00011 | 561_u128 << 5).to_le_bytes();
    let image = without_bc().faultless::<Image>(file(Format::BC6H_UFLOAT_BLOCK, [1, 1, 0, 0, 1], &[&block], ""));
    assert_eq!(image.floats().next().unwrap().to_array(), [2.0 + 1022.0 / 512.0, 0.0, 0.0, 1.0]);
}

#[test]
fn uncompressed_formats_become_rgba8() {
    let cases: [(Format, &[u8], [u8; 4]); 11] = [
        (Format::R8_UNORM, &[9], [9, 0, 0, 255]),
        (Format::R8G8_SNORM, &[0x81, 0x7F], [0, 255, 0, 255]),
        (Format::R8G8B8_SRGB, &[1, 2, 3], [1, 2, 3, 255]),
        (Format::B8G8R8A8_UNORM, &[1, 2, 3, 4], [3, 2, 1, 4]),
        (Format::R16G16_UINT, &[7, 0, 0, 1], [7, 255, 0, 255]),
        (Format::R8G8_SINT, &[7, 0xFF], [7, 0, 0, 255]),
        (Format::R5G6B5_UNORM_PACK16, &0xF810_u16.to_le_bytes(), [255, 0, 132, 255]),
        (Format::R4G4B4A4_UNORM_PACK16, &0x1234_u16.to_le_bytes(), [17, 34, 51, 68]),
        (Format::A1R5G5B5_UNORM_PACK16, &0x801F_u16.to_le_bytes(), [0, 0, 255, 255]),
        (Format::A2B10G10R10_UNORM_PACK32, &0x4000_03FF_u32.to_le_bytes(), [255, 0, 0, 85]),
        (Format::R16G16_UNORM, &[0x33, 0x33, 0xFF, 0xFF], [51, 255, 0, 255]),
    ];
    for (format, stored, expected) in cases {
        assert_eq!(texel(format, stored, ""), expected, "{format:?}");
    }
}

#[test]
fn no_format_panics_at_any_texel_size() {
    let loads = |format, size| without_bc().load(file(format, [1, 1, 0, 0, 1], &[&[0xFF; 32][..size]], "")).0.is_some();
    for &format in Format::ALL {
        assert!((1..=32).filter(|&size| loads(format, size)).count() <= 1, "{format:?}");
    }
}

#[test]
fn swizzle_and_premultiplied_alpha_are_resolved() {
    assert_eq!(texel(Format::R8G8_UNORM, &[1, 2], "KTXswizzle\0rrrg\0"), [1, 1, 1, 2]);
    assert_eq!(texel(Format::R8_UNORM, &[7], "KTXswizzle\x00101r\0"), [255, 0, 255, 7]);

    let mut premultiplied = file(Format::R8G8B8A8_UNORM, [1, 1, 0, 0, 1], &[&[51, 10, 0, 51]], "");
    premultiplied[80 + 24 + 15] = 1;
    assert_eq!(faultless::<Image>(premultiplied).data(), [255, 50, 0, 51]);
}

#[test]
fn each_axis_of_each_layer_is_turned_the_right_way() {
    let stored: Vec<u8> = (0..16).collect();
    for (orientation, flipped_bits) in [("rdi", 0), ("ldi", 1), ("rui", 2), ("rdo", 4), ("luo", 7)] {
        let file = file(Format::R8_UNORM, [2, 2, 2, 2, 1], &[&stored], &format!("KTXorientation\0{orientation}\0"));
        let red: Vec<_> = faultless::<Image>(file).data().iter().step_by(4).copied().collect();
        assert_eq!(red, stored.iter().map(|index| index ^ flipped_bits).collect::<Vec<_>>(), "{orientation}");
    }
}

fn cube_array(key_and_value: &str) -> Vec<u8> {
    file(Format::BC1_RGB_SRGB_BLOCK, [6, 6, 0, 2, 6], &[&BC1_BLOCK.repeat(48), &BC1_BLOCK.repeat(12)], key_and_value)
}

#[test]
fn blocks_are_kept_only_where_they_can_be_sampled_as_they_are() {
    let kept = faultless::<Image>(cube_array("KTXswizzle\0rgba\0"));
    let layout = kept.layout();
    assert_eq!((layout.format, layout.levels, layout.layers, layout.faces), (PixelFormat::Bc1Rgb, 2, 2, 6));
    assert_eq!(kept.data(), BC1_BLOCK.repeat(60));

    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    let expected = [[red, blue].repeat(3 * 6 * 12), [red, blue, red].repeat(3 * 12)].concat();
    assert_eq!(without_bc().faultless::<Image>(cube_array("")).data(), expected.as_flattened());
    assert_eq!(faultless::<Image>(cube_array("KTXorientation\0ru\0")).data(), expected.as_flattened());
}

#[test]
fn decoded_blocks_have_the_channels_that_a_gpu_gives() {
    let transparent = [0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF];
    let (first, second) = ([70, 0, 0, 0, 0, 0, 0, 0], [90, 0, 0, 0, 0, 0, 0, 0]);
    for (format, block, expected) in [
        (Format::BC1_RGB_UNORM_BLOCK, &transparent[..], [0, 0, 0, 255]),
        (Format::BC1_RGBA_UNORM_BLOCK, &transparent, [0, 0, 0, 0]),
        (Format::BC2_UNORM_BLOCK, &[first, BC1_BLOCK].concat(), [255, 0, 0, 6 * 17]),
        (Format::BC3_UNORM_BLOCK, &[first, BC1_BLOCK].concat(), [255, 0, 0, 70]),
        (Format::BC4_UNORM_BLOCK, &first, [70, 0, 0, 255]),
        (Format::BC5_UNORM_BLOCK, &[first, second].concat(), [70, 90, 0, 255]),
        // Mode 6 with every end point at its maximum.
        (Format::BC7_UNORM_BLOCK, &[&[0xC0][..], &[0xFF; 15]].concat(), [255; 4]),
    ] {
        let image = without_bc().faultless::<Image>(file(format, [1, 1, 0, 0, 1], &[block], ""));
        assert_eq!(image.data(), expected, "{format:?}");
    }
}

#[test]
fn supercompressed_levels_are_unpacked_and_cannot_lie() {
    // A stored block of each kind; zlib ends with the Adler-32 of the bytes 1 to 4.
    let zstd = [0x28, 0xB5, 0x2F, 0xFD, 0x20, 4, 4 << 3 | 1, 0, 0, 1, 2, 3, 4];
    let zlib = [0x78, 0x01, 1, 4, 0, 0xFB, 0xFF, 1, 2, 3, 4, 0, 24, 0, 11];
    for (scheme, level) in [(2, &zstd[..]), (3, &zlib)] {
        let packed = |width| {
            let mut file = file(Format::R8G8B8A8_UNORM, [width, 1, 0, 0, 1], &[level], "");
            file[44] = scheme;
            file
        };
        assert_eq!(faultless::<Image>(packed(1)).data(), [1, 2, 3, 4]);
        assert!(only_fault(packed(16_000)).message().ends_with("needs 64000 bytes, but has 4"));
        survives_damage(&packed(1));
    }
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    for (offset, value, name) in [(12, 0, "UASTC"), (44, 9, "supercompression"), (12, 126, "D32_SFLOAT")] {
        let mut file = cube_array("");
        file[offset] = value;
        let error = only_fault(file);
        assert!(error.code() == Code::UNSUPPORTED && error.message().contains(name), "{error}");
    }
}

#[test]
fn lies_and_truncation_are_errors() {
    let fault = |shape| only_fault(file(Format::R8_UNORM, shape, &[&[0; 4]], "")).code();
    assert_eq!([[2, 3, 0, 0, 1], [2, 1, 0, 0, 2], [0, 1, 0, 0, 1]].map(fault), [Code::CORRUPT_FILE; 3]);
    assert_eq!([[16_385, 1, 0, 0, 1], [2, 2, 0, u32::MAX, 1]].map(fault), [Code::LIMIT; 2]);

    let whole = cube_array("KTXswizzle\0bgr1\0");
    (12..whole.len()).for_each(|length| assert_eq!(only_fault(&whole[..length]).code(), Code::CORRUPT_FILE));
    survives_damage(&whole);
    survives_damage(&file(Format::R16G16_SFLOAT, [2, 1, 0, 0, 1], &[&[1; 8], &[2; 4]], "KTXorientation\0lu\0"));
}
